"""Colliders, with their filters and materials. C#'s `Collider` is the engine's `PhysicsCollider`, inside a blob."""

from typing import Any

from minidots import Blob, physics, struct
from minidots.mathematics import float3, quaternion
from minidots.physics import CollisionFilter, Material, PhysicsCollider
from minidots.values import load, store, with_field, zero

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import NotSupportedException
from .._declaring import constant, itself

api = Namespace("Unity.Physics")

filters = api.type(
    "struct CollisionFilter : System.IEquatable<CollisionFilter>",
    "Says which colliders meet. A new one is all zero, and meets nothing.",
    python=CollisionFilter,
)
filters.field("uint BelongsTo", "One bit for each layer that it is in.", "belongs_to")
filters.field("uint CollidesWith", "One bit for each layer that it is willing to meet.", "collides_with")
filters.field("int GroupIndex", "Within one group, positive always meets and negative never does.", "group_index")
for _signature, _summary, _call in (
    ("static CollisionFilter Default { get; }", "Meets everything.", constant(CollisionFilter())),
    ("static CollisionFilter Zero { get; }", "Meets nothing.", constant(zero(CollisionFilter))),
    (
        "static bool IsCollisionEnabled(CollisionFilter filterA, CollisionFilter filterB)",
        "Whether each is willing to meet the other.",
        CollisionFilter.is_collision_enabled,
    ),
    (
        "bool IsEmpty { get; }",
        "Whether it meets nothing.",
        lambda this: (this.belongs_to == 0 or this.collides_with == 0) and this.group_index <= 0,
    ),
    ("bool Equals(CollisionFilter other)", "Whether all three fields are equal.", lambda a, b: a == b),
):
    filters.add(_signature, _summary, _call)

api.type(
    "enum CollisionResponsePolicy { Collide = 0, CollideRaiseCollisionEvents = 1, RaiseTriggerEvents = 3, None = 254 }",
    "What a collider does on contact. For a pair, the greater value applies.",
)
material = api.type("struct Material", "How a collider behaves on contact.", python=Material)
material.field("float Friction", "How much it resists sliding.", "friction")
material.field("float Restitution", "How much it bounces, from 0 to 1. Both of a pair need some.", "restitution")
material.field("CollisionResponsePolicy CollisionResponse", "What it does on contact.", "collision_response")
material.add("static Material Default { get; }", "Collides, with a friction of 0.5.", constant(Material()))

masses = api.type("struct MassProperties", "How a shape's mass is spread.", python=PhysicsCollider)
_UNIT_SPHERE = PhysicsCollider.sphere(1.0)
masses.add("static MassProperties UnitSphere { get; }", "That of a ball of radius 1.", constant(_UNIT_SPHERE))

api.type("enum ColliderType { Sphere = 1, Capsule = 2, Box = 5 }", "The shapes that there are here.")
collider = api.type("struct Collider", "A shape, a filter and a material, in a blob asset.", python=PhysicsCollider)
collider.add("ColliderType Type { get; }", "Its shape.", lambda this: 5 if this.type == 3 else this.type)
collider.add("MassProperties MassProperties { get; }", "How its mass is spread.", itself)


def blob_of(shape: PhysicsCollider) -> Any:
    return Blob[PhysicsCollider].create([shape])


collider.add("BlobAssetReference<Collider> Clone()", "A copy, which can be changed by itself.", blob_of)


def _change(place: Any, changed: Any) -> None:
    """Unlike other blobs a collider may be changed, and the change shows on each body that shares it."""
    blob = getattr(place, "container", None)
    if isinstance(blob, Blob[PhysicsCollider]):  # type: ignore[misc]
        blob._element.write(blob._memory(), 0, changed)
    else:
        store(place, changed)


def _declare_setting(name: str, kind: str, get: Implementation, changed: Implementation) -> None:
    collider.add(f"{kind} Get{name}()", "Reads this setting.", get)
    collider.add(
        f"void Set{name}({kind} value)",
        "Changes it, for every body that shares this collider.",
        lambda place, value: _change(place, changed(load(place), value)),
        mutates=True,
    )


def _declare_material_setting(name: str, kind: str, field: str) -> None:
    def changed(this: Any, value: Any) -> Any:
        return with_field(this, "material", with_field(this.material, field, value))

    _declare_setting(name, kind, lambda this: getattr(this.material, field), changed)


_declare_setting("CollisionFilter", "CollisionFilter", lambda it: it.filter, lambda it, x: with_field(it, "filter", x))
_declare_material_setting("Friction", "float", "friction")
_declare_material_setting("Restitution", "float", "restitution")
_declare_material_setting("CollisionResponse", "CollisionResponsePolicy", "collision_response")

held = api.type("struct PhysicsCollider : IComponentData", "Gives an entity a shape.", python=physics.SharedCollider)
held.field("BlobAssetReference<Collider> Value", "The shape, which other bodies may share.", "value")
held.add("bool IsValid { get; }", "Whether it has a shape.", lambda this: this.value.is_created)
held.add(
    "MassProperties MassProperties { get; }",
    "How the shape's mass is spread.",
    lambda this: this.value[0] if this.value.is_created else _UNIT_SPHERE,
)


@struct
class SphereGeometry:
    center: float3
    radius: float


@struct
class BoxGeometry:
    center: float3
    orientation: quaternion
    size: float3
    bevel_radius: float


@struct
class CapsuleGeometry:
    vertex0: float3
    vertex1: float3
    radius: float


_CENTER, _RADIUS = ("float3 Center", "Here it has to be zero.", "center"), ("float Radius", "The radius.", "radius")
for _cls, _fields in (
    (SphereGeometry, [_CENTER, _RADIUS]),
    (
        BoxGeometry,
        [
            _CENTER,
            ("quaternion Orientation", "Here it has to be the identity.", "orientation"),
            ("float3 Size", "The whole length of each side.", "size"),
            ("float BevelRadius", "Here the edges are always sharp.", "bevel_radius"),
        ],
    ),
    (
        CapsuleGeometry,
        [
            ("float3 Vertex0", "The centre of one cap. Here it has to be on the y axis.", "vertex0"),
            ("float3 Vertex1", "The centre of the other. Here it has to be opposite the first.", "vertex1"),
            _RADIUS,
        ],
    ),
):
    _geometry = api.type(f"struct {_cls.__name__}", "The measures of a shape.", python=_cls)
    for _field in _fields:
        _geometry.field(*_field)


def require_centred(*offsets: float) -> None:
    if any(offsets):
        raise NotSupportedException(
            "A collider that is offset or turned against its entity is valid in Unity, but not here. "
            "Leave it centred, with a capsule along y, and move or turn the entity."
        )


def _sphere(given: SphereGeometry, **options: Any) -> PhysicsCollider:
    require_centred(*given.center)
    return PhysicsCollider.sphere(given.radius, **options)


def _box(given: BoxGeometry, **options: Any) -> PhysicsCollider:
    require_centred(*given.center, *given.orientation.value.xyz)
    return PhysicsCollider.box(given.size, **options)


def _capsule(given: CapsuleGeometry, **options: Any) -> PhysicsCollider:
    require_centred(*given.vertex0.xz, *(given.vertex0 + given.vertex1))
    return PhysicsCollider.capsule(given.radius, 2 * (abs(given.vertex0.y) + given.radius), **options)


def _declare_shape(name: str, make: Implementation) -> None:
    def create(geometry: Any, *settings: Any) -> Any:
        return blob_of(make(geometry, **dict(zip(("filter", "material"), settings, strict=False))))

    shape = api.type(f"static class {name}Collider", f"Makes a {name.lower()}.")
    for more in ("", ", CollisionFilter filter", ", CollisionFilter filter, Material material"):
        signature = f"static BlobAssetReference<Collider> Create({name}Geometry geometry{more})"
        shape.add(signature, "A new collider, which lasts until it is disposed of.", create)


_declare_shape("Sphere", _sphere)
_declare_shape("Box", _box)
_declare_shape("Capsule", _capsule)
