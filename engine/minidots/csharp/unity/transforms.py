"""Unity.Transforms."""

from typing import Any

from minidots import transforms
from minidots.mathematics import conjugate, float3, quaternion
from minidots.transforms import LocalToWorld, LocalTransform
from minidots.values import divide, float32, make

from ..declarations import Implementation, Namespace
from ..runtime.formats import format_number
from ._declaring import constant, rounded
from .entities.systems import declare_group
from .mathematics.functions import length
from .mathematics.rotations import multiply, orthonormalize, rotate, rotation_of, trs, upper_left
from .mathematics.vectors import all_equal

api = Namespace("Unity.Transforms")

declare_group(api, transforms.TransformSystemGroup, "Keeps `Child` and `LocalToWorld` up to date.")
api.type(
    "struct ParentSystem : ISystem", "Keeps `Child` in step with `Parent`.", python=transforms.ParentSystem, handle=True
)
api.type(
    "struct LocalToWorldSystem : ISystem",
    "Works out `LocalToWorld`.",
    python=transforms.LocalToWorldSystem,
    handle=True,
)

for _header, _summary, _field, _about in (
    ("Parent : IComponentData", "Makes a transform relative to another entity's.", "Entity Value", "The parent."),
    ("Child : ICleanupBufferElementData", "Lists an entity's children. Set `Parent`.", "Entity Value", "One child."),
    ("PostTransformMatrix : IComponentData", "Adds a scale that is not uniform.", "float4x4 Value", "Applied first."),
):
    _cls = getattr(transforms, _header.split()[0])
    api.type(f"struct {_header}", _summary, python=_cls).field(_field, _about, "value")

local = api.type(
    "struct LocalTransform : IComponentData",
    "Position, uniform scale and rotation, relative to the parent if there is one.",
    python=LocalTransform,
)
local.field("float3 Position", "Where it is.", "position")
local.field("float Scale", "Its size. `new LocalTransform()` leaves this 0, which makes it invisible.", "scale")
local.field("quaternion Rotation", "How it is turned.", "rotation")


def _of(position: Any = float3.zero, rotation: Any = quaternion.identity, scale: float = 1.0) -> Any:
    return make(LocalTransform, position, scale, rotation)


def _shrunk(vector: Any, scale: float) -> Any:
    return make(float3, *[divide(part, scale) for part in vector])


def _point(this: Any, point: Any) -> Any:
    return this.position + rotate(this.rotation, point) * this.scale


def _point_back(this: Any, point: Any) -> Any:
    return _shrunk(rotate(conjugate(this.rotation), point - this.position), this.scale)


def _inverse(this: Any) -> Any:
    back, scale = conjugate(this.rotation), divide(1.0, this.scale)
    return _of(-rotate(back, this.position) * scale, back, scale)


def _turned(this: Any, by: Any) -> Any:
    return _of(this.position, multiply(this.rotation, by), this.scale)


def _turning(about: Implementation) -> Implementation:
    by = rounded(about)
    return lambda this, angle: _turned(this, by(angle))


def _matrix(this: Any) -> Any:
    return trs(this.position, this.rotation, this.scale)


def rotation_in(matrix: Any) -> Any:
    return rotation_of(orthonormalize(upper_left(matrix)))


def _from_matrix(matrix: Any) -> Any:
    scale = max(length(matrix.c0.xyz), length(matrix.c1.xyz), length(matrix.c2.xyz))
    return _of(matrix.c3.xyz, rotation_in(matrix), scale)


def _text(this: Any) -> str:
    numbers = [format_number(each, "") for each in (*this.position, *this.rotation.value, this.scale)]
    return "Position=float3({}f, {}f, {}f) Rotation=quaternion({}f, {}f, {}f, {}f) Scale={}".format(*numbers)


_AT, _COPY = "A transform at this position.", "It returns a changed copy, which you have to store."
for _signature, _summary, _call in (
    ("static LocalTransform Identity { get; }", "At the origin, not turned, with a scale of 1.", constant(_of())),
    ("static LocalTransform FromPosition(float3 position)", _AT, _of),
    ("static LocalTransform FromPosition(float x, float y, float z)", _AT, lambda *xyz: _of(make(float3, *xyz))),
    ("static LocalTransform FromPositionRotation(float3 position, quaternion rotation)", _AT, _of),
    ("static LocalTransform FromPositionRotationScale(float3 position, quaternion rotation, float scale)", _AT, _of),
    (
        "static LocalTransform FromRotation(quaternion rotation)",
        "A transform that is turned.",
        lambda r: _of(rotation=r),
    ),
    ("static LocalTransform FromScale(float scale)", "A transform that is scaled.", lambda scale: _of(scale=scale)),
    (
        "static LocalTransform FromMatrix(float4x4 matrix)",
        "The transform of a matrix that scales evenly.",
        _from_matrix,
    ),
    ("float3 Right()", "The direction of its x axis.", lambda this: rotate(this.rotation, float3.right)),
    ("float3 Up()", "The direction of its y axis.", lambda this: rotate(this.rotation, float3.up)),
    ("float3 Forward()", "The direction of its z axis.", lambda this: rotate(this.rotation, float3.forward)),
    ("float3 TransformPoint(float3 point)", "Takes a point from its own space to its parent's.", _point),
    ("float3 InverseTransformPoint(float3 point)", "Takes a point from its parent's space to its own.", _point_back),
    ("float3 TransformDirection(float3 direction)", "Turns a direction.", lambda this, way: rotate(this.rotation, way)),
    (
        "float3 InverseTransformDirection(float3 direction)",
        "Turns a direction back.",
        lambda this, way: rotate(conjugate(this.rotation), way),
    ),
    (
        "quaternion TransformRotation(quaternion rotation)",
        "Turns a rotation.",
        lambda this, r: multiply(this.rotation, r),
    ),
    (
        "quaternion InverseTransformRotation(quaternion rotation)",
        "Turns a rotation back.",
        lambda this, rotation: multiply(conjugate(this.rotation), rotation),
    ),
    ("float TransformScale(float scale)", "Multiplies by its scale.", lambda this, scale: float32(scale * this.scale)),
    (
        "float InverseTransformScale(float scale)",
        "Divides by its scale.",
        lambda this, scale: divide(scale, this.scale),
    ),
    (
        "LocalTransform TransformTransform(in LocalTransform transformData)",
        "Takes a child's transform to this one's parent's space.",
        lambda a, b: _of(_point(a, b.position), multiply(a.rotation, b.rotation), float32(b.scale * a.scale)),
    ),
    (
        "LocalTransform InverseTransformTransform(in LocalTransform transformData)",
        "Takes a transform from the parent's space to this one's.",
        lambda a, b: _of(
            _point_back(a, b.position), multiply(conjugate(a.rotation), b.rotation), divide(b.scale, a.scale)
        ),
    ),
    ("LocalTransform Inverse()", "The transform that undoes this one.", _inverse),
    ("float4x4 ToMatrix()", "The same as a matrix.", _matrix),
    ("float4x4 ToInverseMatrix()", "The matrix that undoes it.", lambda this: _matrix(_inverse(this))),
    ("LocalTransform WithPosition(float3 position)", f"Moves it. {_COPY}", lambda t, at: _of(at, t.rotation, t.scale)),
    (
        "LocalTransform WithPosition(float x, float y, float z)",
        f"Moves it. {_COPY}",
        lambda this, *xyz: _of(make(float3, *xyz), this.rotation, this.scale),
    ),
    (
        "LocalTransform WithRotation(quaternion rotation)",
        f"Turns it. {_COPY}",
        lambda t, r: _of(t.position, r, t.scale),
    ),
    ("LocalTransform WithScale(float scale)", f"Sets the scale. {_COPY}", lambda t, s: _of(t.position, t.rotation, s)),
    (
        "LocalTransform Translate(float3 translation)",
        f"Moves it by an offset. {_COPY}",
        lambda this, offset: _of(this.position + offset, this.rotation, this.scale),
    ),
    (
        "LocalTransform ApplyScale(float scale)",
        f"Multiplies the scale. {_COPY}",
        lambda this, scale: _of(this.position, this.rotation, float32(this.scale * scale)),
    ),
    ("LocalTransform Rotate(quaternion rotation)", f"Turns it further. {_COPY}", _turned),
    (
        "LocalTransform RotateX(float angle)",
        f"Turns it by radians about its x axis. {_COPY}",
        _turning(quaternion.rotate_x),
    ),
    (
        "LocalTransform RotateY(float angle)",
        f"Turns it by radians about its y axis. {_COPY}",
        _turning(quaternion.rotate_y),
    ),
    (
        "LocalTransform RotateZ(float angle)",
        f"Turns it by radians about its z axis. {_COPY}",
        _turning(quaternion.rotate_z),
    ),
    (
        "bool Equals(in LocalTransform other)",
        "Whether every number is equal.",
        lambda a, b: all_equal((*a.position, a.scale, *a.rotation.value), (*b.position, b.scale, *b.rotation.value)),
    ),
    ("override string ToString()", "The three fields as text.", _text),
):
    local.add(_signature, _summary, _call)

placed = api.type(
    "struct LocalToWorld : IComponentData",
    "Where the entity is in the world. It is stale until `TransformSystemGroup` has run.",
    python=LocalToWorld,
)
placed.field("float4x4 Value", "The matrix.", "value")
placed.add("float3 Right { get; }", "Its x axis, scaled.", lambda this: this.value.c0.xyz)
placed.add("float3 Up { get; }", "Its y axis, scaled.", lambda this: this.value.c1.xyz)
placed.add("float3 Forward { get; }", "Its z axis, scaled.", lambda this: this.value.c2.xyz)
placed.add("float3 Position { get; }", "Its position in the world.", lambda this: this.value.c3.xyz)
placed.add("quaternion Rotation { get; }", "Its rotation in the world.", lambda this: rotation_in(this.value))
