"""UnityEngine's own components. Nothing is rendered or simulated on GameObjects: these are data for bakers to read."""

from typing import Any

from minidots.mathematics import float3, float4
from minidots.values import store

from ...declarations import LibraryType, Namespace
from ...runtime.exceptions import ArgumentException
from .. import running
from .._declaring import itself, nothing, stored
from ..objects import Asset, Component, GameObject, first
from .game_objects import game_object, require_layer

api, ui, text_mesh = Namespace("UnityEngine"), Namespace("UnityEngine.UI"), Namespace("TMPro")
rendering = Namespace("Unity.Rendering")

_SHAPES = ("Sphere", "Capsule", "Cylinder", "Cube", "Plane", "Quad")
api.type(f"enum PrimitiveType {{ {', '.join(_SHAPES)} }}", "The shapes that Unity has built in.")
api.type("enum MotionVectorGenerationMode { Camera, Object, ForceNoMotion }", "Which movement blurs a mesh.")
SPHERE, CAPSULE, CYLINDER, CUBE, PLANE, QUAD = range(6)


class Mesh(Asset):
    shape = CUBE


class Material(Asset):
    color = float4.one
    is_instanced = False


class MeshFilter(Component):
    mesh: Any = None


class Renderer(Component):
    material: Any = None


class MeshRenderer(Renderer):
    pass


class BaseColorAuthoring(Component):
    color = float4.zero


class Collider(Component):
    is_trigger = provides_contacts = False
    include_layers = exclude_layers = 0
    center = float3.zero
    material: Any = None


class PhysicsMaterial(Asset):
    friction, bounciness = 0.6000000238418579, 0.0


class BoxCollider(Collider):
    size = float3.one


class SphereCollider(Collider):
    radius = 0.5


class CapsuleCollider(Collider):
    radius, height = 0.5, 2.0


class Rigidbody(Component):
    mass, linear_damping, angular_damping = 1.0, 0.0, 0.05000000074505806
    use_gravity, is_kinematic, freeze_rotation = True, False, False
    include_layers = exclude_layers = 0


class Camera(Component):
    pass


class Text(Component):
    text = ""


def declare_part(
    namespace: Namespace, header: str, summary: str, cls: type, *fields: tuple[str, str, str]
) -> LibraryType:
    """Each field is a C# type and name, the Python attribute, and a sentence."""
    declared = namespace.type(f"class {header}", summary, python=cls)
    for signature, name, about in fields:
        stored(declared, signature, about, name)
    return declared


_RADIUS, _COLOUR = ("float radius", "radius", "The radius."), ("Color color", "color", "The colour.")
_INSTANCING = ("bool enableInstancing", "is_instanced", "In Unity, `DrawMeshInstanced` needs it.")
_CENTER = ("Vector3 center", "center", "Here it has to be zero.")
_ENABLED = ("bool enabled", "_enabled", "One that is off is not baked.")
_LAYERS = [
    ("LayerMask includeLayers", "include_layers", "Layers that it meets, whatever `IgnoreLayerCollision` says."),
    ("LayerMask excludeLayers", "exclude_layers", "Layers that it never meets."),
]
_MESHES = [(f"Mesh {name}", "mesh", "The mesh.") for name in ("mesh", "sharedMesh")]
_MATERIALS = [(f"Material {name}", "material", "The material.") for name in ("material", "sharedMaterial")]
declare_part(api, "Mesh : UnityEngine.Object", "A shape to draw.", Mesh).add("Mesh()", "An empty mesh.", nothing)
declare_part(api, "Material : UnityEngine.Object", "How a mesh looks.", Material, _COLOUR, _INSTANCING).add(
    "Material(Material source)", "A copy of a material.", lambda this, source: setattr(this, "color", source.color)
)
declare_part(api, "MeshFilter : Component", "Holds the mesh to draw.", MeshFilter, *_MESHES)
declare_part(api, "Renderer : Component", "Makes an object visible.", Renderer, *_MATERIALS, _ENABLED)
declare_part(api, "MeshRenderer : Renderer", "Makes an object visible.", MeshRenderer)
declare_part(
    rendering,
    "URPMaterialPropertyBaseColorAuthoring : UnityEngine.Behaviour",
    "Is baked into a `URPMaterialPropertyBaseColor`.",
    BaseColorAuthoring,
    _COLOUR,
)
declare_part(
    api,
    "Collider : Component",
    "A shape for physics.",
    Collider,
    ("bool isTrigger", "is_trigger", "Whether bodies pass through."),
    ("bool providesContacts", "provides_contacts", "Whether it raises collision events."),
    *[(f"PhysicsMaterial {name}", "material", "Its friction and bounce.") for name in ("material", "sharedMaterial")],
    _ENABLED,
    *_LAYERS,
)
declare_part(
    api,
    "PhysicsMaterial : UnityEngine.Object",
    "A collider's friction and bounce. Here a pair takes the geometric mean of each.",
    PhysicsMaterial,
    ("float dynamicFriction", "friction", "How much it resists sliding."),
    ("float bounciness", "bounciness", "From 0 to 1."),
).add("PhysicsMaterial()", "One that does not bounce.", nothing)
mask = api.type("struct LayerMask", "One bit for each layer.", python=int)
mask.add("int value { get; set; }", "The bits.", itself, set=store)
mask.add("static implicit operator int(LayerMask mask)", "The bits.", itself)
mask.add("static implicit operator LayerMask(int intVal)", "Takes the bits.", itself)


def ignored_layers() -> list[int]:
    """For each layer, the bits of those that it does not meet."""
    return running.session.statics.setdefault("UnityEngine.Physics", [0] * 32)  # type: ignore[no-any-return]


@api.type("static class Physics", "The settings that colliders are baked with.").member(
    "static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true)"
)
def _ignore(first: int, second: int, is_ignored: bool) -> None:
    """Stands for the project's collision matrix. Call it in a scene's method."""
    layers = ignored_layers()
    for own, other in ((require_layer(first), require_layer(second)), (second, first)):
        layers[own] = layers[own] & ~(1 << other) | is_ignored << other


declare_part(
    api, "BoxCollider : Collider", "A box.", BoxCollider, ("Vector3 size", "size", "The length of each side."), _CENTER
)
declare_part(api, "SphereCollider : Collider", "A sphere.", SphereCollider, _RADIUS, _CENTER)
declare_part(
    api,
    "CapsuleCollider : Collider",
    "A capsule.",
    CapsuleCollider,
    _RADIUS,
    ("float height", "height", "From tip to tip."),
    _CENTER,
)
declare_part(
    api,
    "Rigidbody : Component",
    "Is baked into a body that Unity Physics moves.",
    Rigidbody,
    ("float mass", "mass", "In kilograms."),
    ("float linearDamping", "linear_damping", "How quickly it slows down."),
    ("float angularDamping", "angular_damping", "How quickly it stops turning."),
    ("bool useGravity", "use_gravity", "Whether it falls."),
    ("bool isKinematic", "is_kinematic", "Whether it ignores gravity and contacts."),
    ("bool freezeRotation", "freeze_rotation", "Whether contacts cannot turn it."),
    *_LAYERS,
)
declare_part(api, "Camera : Behaviour", "The point of view.", Camera).add(
    "static Camera main { get; }",
    "The first camera that a GameObject has been given, or null.",
    lambda: first([found for each in running.session.objects if (found := each.get_component(Camera))]),
)
_TEXT = ("string text", "text", "The text. The playground shows it over its picture.")
declare_part(ui, "Text : UnityEngine.Behaviour", "A label.", Text, _TEXT)
declare_part(text_mesh, "TMP_Text : UnityEngine.Behaviour", "A label.", Text, _TEXT)
declare_part(text_mesh, "TextMeshProUGUI : TMP_Text", "A label.", Text)


@game_object.member("static GameObject CreatePrimitive(PrimitiveType type)")
def _primitive(shape: int) -> GameObject:
    """Makes an object with a mesh, a renderer and a collider."""
    if not SPHERE <= shape <= QUAD:
        raise ArgumentException(f"{shape} is not a PrimitiveType.")
    made, mesh = GameObject(_SHAPES[shape]), Mesh()
    mesh.shape = shape
    made.attach(MeshFilter()).mesh = mesh
    made.attach(MeshRenderer()).material = Material()
    collider = made.attach(
        SphereCollider() if shape == SPHERE else CapsuleCollider() if shape < CUBE else BoxCollider()
    )
    if shape > CUBE:
        collider.size = float3(10, 0.01, 10) if shape == PLANE else float3(1, 1, 0.01)
    return made


_MOST_INSTANCES = 1023
graphics = api.type("static class Graphics", "Draws meshes without GameObjects.")


@graphics.member(
    "static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count)"
)
def _draw(mesh: Any, part: int, material: Any, matrices: list[Any], count: int) -> None:
    """Draws the mesh once for each of the first `count` matrices, in this frame."""
    if not 0 <= count <= min(len(matrices), _MOST_INSTANCES):
        raise ArgumentException(f"The count is {count}, but can be at most the array's length, and at most 1023.")
    running.session.drawn += matrices[:count]
