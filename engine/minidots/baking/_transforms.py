"""Which transform components each baked entity gets, from the usage flags of the whole hierarchy."""

from collections.abc import Iterable

from minidots._types.entity import Entity
from minidots._types.layout import layout_of
from minidots.baking._authoring import GameObject
from minidots.baking._flags import TransformUsageFlags as Flags
from minidots.mathematics import float3, float4x4, length, mul, quaternion
from minidots.transforms import LocalToWorld, LocalTransform, Parent, PostTransformMatrix

_UNIFORM = 1e-5


def _ancestry(game_object: GameObject | None) -> Iterable[GameObject]:
    while game_object:
        yield game_object
        game_object = game_object.parent


def _vector(value: object) -> float3:
    vector: float3 = layout_of(float3).coerce(value)
    return vector


def world_matrix(game_object: GameObject) -> float4x4:
    local = float4x4.trs(_vector(game_object.position), game_object.rotation, _vector(game_object.scale))
    return mul(world_matrix(game_object.parent), local) if game_object.parent else local


def is_carried(parent: GameObject | None, usage: dict[GameObject, Flags]) -> bool:
    """Whether something from `parent` upwards may move, and so takes its children along."""
    for ancestor in _ancestry(parent):
        flags = usage.get(ancestor, Flags.NONE)
        if flags & (Flags.DYNAMIC | Flags.MANUAL_OVERRIDE):
            return True
        if flags & Flags.WORLD_SPACE:
            break
    return False


def keeps_parent(flags: Flags, parent: GameObject | None, usage: dict[GameObject, Flags]) -> bool:
    return bool(flags) and not flags & (Flags.WORLD_SPACE | Flags.MANUAL_OVERRIDE) and is_carried(parent, usage)


def fill_gaps(usage: dict[GameObject, Flags], hanging: list[tuple[Flags, GameObject | None]]) -> None:
    """An object between a moving ancestor and a child that follows it needs a transform, even if nobody asked."""
    for flags, parent in hanging:
        if keeps_parent(flags, parent, usage):
            for ancestor in _ancestry(parent):
                if usage.get(ancestor):
                    break
                usage[ancestor] = Flags.RENDERABLE


def transform_components(
    game_object: GameObject, flags: Flags, parent: Entity | None, additional: bool
) -> list[object]:
    """`parent` is given if the entity is to keep one. An additional entity sits exactly at its GameObject."""
    if not flags or flags & Flags.MANUAL_OVERRIDE:
        return []
    matrix = world_matrix(game_object)
    if parent is None:
        position, rotation = matrix.c3.xyz, quaternion.identity
        for ancestor in _ancestry(game_object):
            rotation = mul(ancestor.rotation, rotation)
        scale = float3(length(matrix.c0.xyz), length(matrix.c1.xyz), length(matrix.c2.xyz))
    elif additional:
        position, rotation, scale = float3.zero, quaternion.identity, float3.one
    else:
        position, rotation, scale = _vector(game_object.position), game_object.rotation, _vector(game_object.scale)

    components: list[object] = [LocalToWorld(matrix)]
    moves = parent is not None or bool(flags & Flags.DYNAMIC)
    uneven = max(abs(scale.x - scale.y), abs(scale.x - scale.z)) > _UNIFORM * abs(scale.x)
    stretched = bool(flags & Flags.NON_UNIFORM_SCALE) or (moves and uneven)
    if moves:
        components.append(LocalTransform(position, 1.0 if stretched else scale.x, rotation))
    if stretched:
        components.append(PostTransformMatrix(float4x4.scale(scale)))
    if parent is not None:
        components.append(Parent(parent))
    return components
