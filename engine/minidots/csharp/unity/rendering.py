"""Entities Graphics: the components that say how an entity looks, and the call that adds them. Nothing is rendered."""

from typing import Any

from minidots import Entity, World, component, struct, uint, ushort
from minidots.mathematics import float3, float4
from minidots.transforms import LocalToWorld
from minidots.values import make, zero

from ..declarations import Namespace
from ..runtime.exceptions import IndexOutOfRangeException, NullReferenceException
from . import running
from ._declaring import attribute
from .mathematics.bounds import AABB
from .unityengine.parts import CAPSULE, CYLINDER, PLANE, QUAD
from .unityengine.statics import logging

api, pipeline = Namespace("Unity.Rendering"), Namespace("UnityEngine.Rendering")

_EXTENTS = {
    CAPSULE: float3(0.5, 1, 0.5),
    CYLINDER: float3(0.5, 1, 0.5),
    PLANE: float3(5, 0, 5),
    QUAD: float3(0.5, 0.5, 0),
}


@component
class URPMaterialPropertyBaseColor:
    value: float4


@component(enableable=True)
class MaterialMeshInfo:
    """As in Unity, index n of a `RenderMeshArray` is stored as -n - 1. Here, baking stores a `PrimitiveType`."""

    material: int
    mesh: int
    sub_mesh: ushort = 0


@component
class DisableRendering: ...


@component
class RenderBounds:
    value: AABB


@component(shared=True)
class RenderFilterSettings:
    shadow_casting_mode: int
    receive_shadows: bool
    motion_mode: int
    layer: int
    rendering_layer_mask: uint
    static_shadow_caster: bool


@struct
class RenderMeshDescription:
    filter_settings: RenderFilterSettings


@component(shared=True)
class RenderMeshArray:
    """A shared value holds only bytes, so this is the number of its materials and meshes in `_arrays()`."""

    number: int


def _arrays() -> list[tuple[list[Any], list[Any]]]:
    arrays: list[tuple[list[Any], list[Any]]] = running.session.statics.setdefault("RenderMeshArray", [([], [])])
    return arrays


api.type(
    "struct URPMaterialPropertyBaseColor : IComponentData",
    "The entity's own colour.",
    python=URPMaterialPropertyBaseColor,
).field("float4 Value", "Red, green, blue and alpha, from 0 to 1, in linear space.", "value")
api.type("struct DisableRendering : IComponentData", "A tag that stops an entity being drawn.", python=DisableRendering)
attribute(
    api,
    "MaterialProperty",
    "Makes a component the entity's own value for the shader property of this name.",
    ["string materialPropertyName, short overrideSizeGPU = -1"],
)

api.type(
    "struct RenderBounds : IComponentData", "The box round the mesh, by which it is culled.", python=RenderBounds
).field("AABB Value", "The box, in the entity's own space.", "value")

info = api.type(
    "struct MaterialMeshInfo : IComponentData, IEnableableComponent",
    "Says which material and mesh to draw. Disabling it hides the entity.",
    python=MaterialMeshInfo,
)
info.field("int Material", "The material. An index into a `RenderMeshArray` is stored below zero.", "material")
info.field("int Mesh", "The mesh, stored in the same way. Here, a baked entity has its `PrimitiveType`.", "mesh")
info.field("ushort SubMesh", "Which part of the mesh to draw.", "sub_mesh")


@info.member("static int ArrayIndexToStaticIndex(int index)")
def _stored(index: int) -> int:
    """What `Material` or `Mesh` has to hold for this index into a `RenderMeshArray`."""
    return index if index < 0 else -index - 1


@info.member("static int StaticIndexToArrayIndex(int staticIndex)")
def _index(stored: int) -> int:
    """The index into a `RenderMeshArray` that a value of `Material` or `Mesh` stands for."""
    return abs(stored) - 1


@info.member(
    "static MaterialMeshInfo FromRenderMeshArrayIndices("
    "int materialIndexInRenderMeshArray, int meshIndexInRenderMeshArray, ushort submeshIndex = 0)"
)
def _from_indices(material: int, mesh: int, sub_mesh: int) -> Any:
    """Chooses a material and a mesh from the entity's `RenderMeshArray`. The material comes first."""
    return make(MaterialMeshInfo, _stored(material), _stored(mesh), sub_mesh)


array = api.type(
    "struct RenderMeshArray : ISharedComponentData",
    "The materials and meshes that the entities of a chunk choose from.",
    python=RenderMeshArray,
)


@array.member("RenderMeshArray(UnityEngine.Material[] materials, Mesh[] meshes)", managed=True)
def _new_array(materials: list[Any] | None, meshes: list[Any] | None) -> Any:
    """Copies both lists. Two arrays with the same contents are one shared value."""
    if materials is None or meshes is None:
        raise NullReferenceException("A RenderMeshArray needs an array of materials and an array of meshes.")
    arrays, contents = _arrays(), ([*materials], [*meshes])
    if contents not in arrays:
        arrays.append(contents)
    return make(RenderMeshArray, arrays.index(contents))


def _chosen(assets: list[Any], stored: int, what: str) -> Any:
    if stored >= 0:  # Unity takes this for the ID of an asset that was registered with the renderer.
        return None
    if _index(stored) >= len(assets):
        raise IndexOutOfRangeException(f"The RenderMeshArray has no {what} {_index(stored)}. It has {len(assets)}.")
    return assets[_index(stored)]


@array.member("UnityEngine.Material GetMaterial(MaterialMeshInfo materialMeshInfo)", managed=True)
def _material(this: RenderMeshArray, chosen: MaterialMeshInfo) -> Any:
    """The material that was chosen, or null if the choice is not an index into an array."""
    return _chosen(_arrays()[this.number][0], chosen.material, "material")


@array.member("Mesh GetMesh(MaterialMeshInfo materialMeshInfo)", managed=True)
def _mesh(this: RenderMeshArray, chosen: MaterialMeshInfo) -> Any:
    """The mesh that was chosen, or null if the choice is not an index into an array."""
    return _chosen(_arrays()[this.number][1], chosen.mesh, "mesh")


pipeline.type("enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }", "Whether and how a mesh casts shadows.")
pipeline.type(
    "enum LightProbeUsage { Off, BlendProbes, UseProxyVolume, CustomProvided = 4 }", "How light probes light a mesh."
)
settings = api.type("struct RenderMeshDescription", "The settings for drawing an entity.", python=RenderMeshDescription)


@settings.member(
    "RenderMeshDescription(ShadowCastingMode shadowCastingMode, bool receiveShadows = false, "
    "MotionVectorGenerationMode motionVectorGenerationMode = MotionVectorGenerationMode.Camera, int layer = 0, "
    "uint renderingLayerMask = 0xffffffff, LightProbeUsage lightProbeUsage = LightProbeUsage.Off, "
    "bool staticShadowCaster = false)"
)
def _describe(casts: int, receives: bool, motion: int, layer: int, mask: int, probes: int, is_static: bool) -> Any:
    """Sets shadows, motion and layers, which become a shared value. Light probes have no effect here."""
    return RenderMeshDescription(make(RenderFilterSettings, casts, receives, motion, layer, mask, is_static))


utility = api.type("static class RenderMeshUtility", "Makes entities drawable at run time.")


@utility.member(
    "static void AddComponents(Entity entity, EntityManager entityManager, "
    "in RenderMeshDescription renderMeshDescription, RenderMeshArray renderMeshArray, "
    "MaterialMeshInfo materialMeshInfo = default)",
    managed=True,
)
def _add_components(
    entity: Entity, world: World, description: RenderMeshDescription, assets: RenderMeshArray, chosen: MaterialMeshInfo
) -> None:
    """Adds what Entities Graphics needs to draw an entity, with a `LocalToWorld` but no `LocalTransform`."""
    _material(assets, chosen)
    mesh = _mesh(assets, chosen)
    if mesh is None or chosen.material >= 0:
        logging("Error")(
            f"materialMeshInfo does not point to a valid {'mesh' if mesh is None else 'material'}, so nothing "
            "was added. Make it with MaterialMeshInfo.FromRenderMeshArrayIndices."
        )
        return
    bounds = RenderBounds(AABB(float3.zero, _EXTENTS.get(mesh.shape, float3(0.5))))
    placed = LocalToWorld if world.has(entity, LocalToWorld) else zero(LocalToWorld)
    world.add(entity, placed, bounds, chosen, description.filter_settings, assets)
