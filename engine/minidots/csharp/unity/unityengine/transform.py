"""`Transform`. Each function here takes the GameObject, which holds the numbers."""

from typing import Any

from minidots.baking._transforms import world_matrix
from minidots.mathematics import conjugate, float3, quaternion, transform
from minidots.values import divide

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import ArgumentException
from .._declaring import itself
from ..mathematics.functions import length
from ..mathematics.rotations import invert, multiply, rotate
from ..objects import Transform, refresh_all
from .vectors import from_degrees, look, to_degrees

api = Namespace("UnityEngine")
api.type("enum Space { World, Self }", "Whose axes a direction is measured along.")
placing = api.type(
    "class Transform : Component",
    "A GameObject's position, rotation, scale and parent. `foreach` gives its children.",
    python=Transform,
    element="Transform",
    iterate=lambda this: [child.transform for child in this._owner.children],
)


def _rotation(owner: Any) -> Any:
    return multiply(_rotation(owner.parent), owner.rotation) if owner else quaternion.identity


def world_position(owner: Any) -> Any:
    return world_matrix(owner).c3.xyz if owner.parent else owner.position


def _scale(owner: Any) -> Any:
    matrix = world_matrix(owner)
    return float3(length(matrix.c0.xyz), length(matrix.c1.xyz), length(matrix.c2.xyz))


def _move(owner: Any, position: Any) -> None:
    owner.position = transform(invert(world_matrix(owner.parent)), position) if owner.parent else position


def _turn(owner: Any, rotation: Any) -> None:
    owner.rotation = multiply(conjugate(_rotation(owner.parent)), quaternion(rotation))


def _place(owner: Any, position: Any, rotation: Any) -> None:
    _move(owner, position)
    _turn(owner, rotation)


def _set_parent(owner: Any, parent: Any, stays_put: bool = True) -> None:
    position, rotation, scale = world_position(owner), _rotation(owner).value, _scale(owner)
    owner.set_parent(parent and parent._owner)
    if stays_put:
        _place(owner, position, rotation)
        owner.scale = float3(*map(divide, scale, _scale(owner.parent) if parent else float3.one))
    refresh_all(owner)


def _translate(owner: Any, offset: Any, is_own: int = 1) -> None:
    _move(owner, world_position(owner) + (rotate(_rotation(owner), offset) if is_own else offset))


def _rotate(owner: Any, degrees: Any, is_own: int = 1) -> None:
    turns = _rotation(owner), quaternion(from_degrees(degrees))
    _turn(owner, multiply(*(turns if is_own else turns[::-1])).value)


def _face(owner: Any, way: Any) -> None:
    _turn(owner, look(way, float3.up).value)


def _look_at(owner: Any, point: Any) -> None:
    _face(owner, point - world_position(owner))


def _child(owner: Any, index: int) -> Any:
    if not 0 <= index < len(owner.children):
        raise ArgumentException(f"{owner.name} has {len(owner.children)} children, so none has the index {index}.")
    return owner.children[index].transform


def _on_owner(call: Implementation | None) -> Implementation | None:
    return call and (lambda this, *rest: call(this._owner, *rest))


def _setting(name: str, convert: Implementation = itself) -> Implementation:
    return lambda owner, value: setattr(owner, name, convert(value))


def _axis(axis: float3) -> Implementation:
    return lambda owner: rotate(_rotation(owner), axis)


_PROPERTIES: list[tuple[str, str, Implementation, Implementation | None]] = [
    ("Vector3 position", "Where it is in the world.", world_position, _move),
    (
        "Vector3 localPosition",
        "Where it is, relative to its parent.",
        lambda owner: owner.position,
        _setting("position"),
    ),
    ("Quaternion rotation", "How it is turned in the world.", lambda owner: _rotation(owner).value, _turn),
    (
        "Quaternion localRotation",
        "How it is turned, relative to its parent.",
        lambda owner: owner.rotation.value,
        _setting("rotation", quaternion),
    ),
    (
        "Vector3 eulerAngles",
        "Its rotation in the world, in degrees.",
        lambda owner: to_degrees(_rotation(owner).value),
        lambda owner, degrees: _turn(owner, from_degrees(degrees)),
    ),
    ("Vector3 localScale", "Its size, relative to its parent.", lambda owner: owner.scale, _setting("scale")),
    ("Vector3 lossyScale", "Its size in the world.", _scale, None),
    ("Vector3 right", "The direction of its x axis.", _axis(float3.right), None),
    ("Vector3 up", "The direction of its y axis.", _axis(float3.up), None),
    ("Vector3 forward", "The direction of its z axis.", _axis(float3.forward), _face),
    ("Matrix4x4 localToWorldMatrix", "Takes its own space to the world's.", world_matrix, None),
    ("Transform parent", "The transform above it, or null.", lambda it: it.parent and it.parent.transform, _set_parent),
    ("int childCount", "How many children it has.", lambda owner: len(owner.children), None),
]
for _signature, _summary, _get, _set in _PROPERTIES:
    placing.add(f"{_signature} {{ get; {'set; ' * bool(_set)}}}", _summary, _on_owner(_get), set=_on_owner(_set))

_MOVES, _TURNS, _FACES = "Moves it, by default along its own axes.", "Turns it by degrees.", "Turns it to face a point."
for _signature, _summary, _call in (
    ("void SetParent(Transform parent, bool worldPositionStays = true)", "Makes it a child.", _set_parent),
    ("Transform GetChild(int index)", "A child, counted from 0.", _child),
    ("void Translate(Vector3 translation, Space relativeTo = Space.Self)", _MOVES, _translate),
    ("void Translate(float x, float y, float z)", _MOVES, lambda owner, *xyz: _translate(owner, float3(*xyz))),
    ("void Rotate(Vector3 eulers, Space relativeTo = Space.Self)", _TURNS, _rotate),
    ("void Rotate(float xAngle, float yAngle, float zAngle)", _TURNS, lambda owner, *xyz: _rotate(owner, float3(*xyz))),
    ("void LookAt(Vector3 worldPosition)", _FACES, _look_at),
    ("void LookAt(Transform target)", _FACES, lambda owner, target: _look_at(owner, world_position(target._owner))),
    ("void SetPositionAndRotation(Vector3 position, Quaternion rotation)", "Moves and turns it, in the world.", _place),
    (
        "Vector3 TransformPoint(Vector3 position)",
        "Takes a point from its own space to the world's.",
        lambda owner, point: transform(world_matrix(owner), point),
    ),
):
    placing.add(_signature, _summary, _on_owner(_call))
