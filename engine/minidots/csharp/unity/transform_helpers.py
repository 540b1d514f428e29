"""`TransformHelpers`: reading a matrix, and working one out without waiting for `TransformSystemGroup`."""

from typing import Any

from minidots import Entity
from minidots.mathematics import float3, float4x4, quaternion, transform
from minidots.values import load, make, store

from ..declarations import Namespace
from ..runtime.exceptions import InvalidOperationException
from ._declaring import rounded
from .mathematics.functions import length
from .mathematics.rotations import invert, multiply, rotate, trs
from .transforms import rotation_in

api = Namespace("Unity.Transforms")
helpers = api.type("static class TransformHelpers", "Works with the matrices of transforms.")
_look = rounded(quaternion.look_rotation_safe)

for _result, _name, _more, _summary, _call in (
    ("float3", "Right", "", "Its x axis, scaled.", lambda m: m.c0.xyz),
    ("float3", "Up", "", "Its y axis, scaled.", lambda m: m.c1.xyz),
    ("float3", "Forward", "", "Its z axis, scaled.", lambda m: m.c2.xyz),
    ("float3", "Translation", "", "Its position.", lambda m: m.c3.xyz),
    ("quaternion", "Rotation", "", "Its rotation.", rotation_in),
    ("float3", "Scale", "", "Its scale.", lambda m: make(float3, length(m.c0.xyz), length(m.c1.xyz), length(m.c2.xyz))),
    ("float3", "TransformPoint", ", in float3 p", "Applies it to a point.", transform),
    ("float3", "TransformDirection", ", in float3 d", "Applies it to a direction.", rotate),
    ("float3", "InverseTransformPoint", ", in float3 p", "Undoes it.", lambda m, p: transform(invert(m), p)),
    ("float3", "InverseTransformDirection", ", in float3 d", "Undoes it.", lambda m, d: rotate(invert(m), d)),
):
    helpers.add(f"static {_result} {_name}(in this float4x4 m{_more})", _summary, _call)
helpers.add(
    "static quaternion LookAtRotation(in float3 eyeWorldPosition, float3 targetWorldPosition, float3 worldUp)",
    "The rotation that faces the target.",
    lambda eye, target, up: _look(target - eye, up),
)


@helpers.member(
    "static void ComputeWorldTransformMatrix(in Entity entity, out float4x4 outputMatrix, "
    "ref ComponentLookup<LocalTransform> localTransformLookup, ref ComponentLookup<Parent> parentLookup, "
    "ref ComponentLookup<PostTransformMatrix> scaleLookup)"
)
def _world_matrix(entity: Entity, result: Any, *places: Any) -> None:
    """What `LocalToWorld` will be, from the transforms of the entity and its ancestors as they are now."""
    transforms, parents, stretches = load(places[0]), load(places[1]), load(places[2])
    matrix = float4x4.identity
    while entity != Entity.NULL:
        if entity not in transforms:
            raise InvalidOperationException("The entity, or one of its ancestors, has no LocalTransform.")
        if entity in stretches:
            matrix = multiply(stretches[entity].value, matrix)
        local = transforms[entity]
        matrix = multiply(trs(local.position, local.rotation, local.scale), matrix)
        entity = parents[entity].value if entity in parents else Entity.NULL
    store(result, matrix)
