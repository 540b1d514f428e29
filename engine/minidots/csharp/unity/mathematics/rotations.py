"""Quaternions, matrices and rigid transforms, with the functions of `math` that take them."""

from functools import partial
from typing import Any

from minidots import mathematics as engine
from minidots._types.structs import struct
from minidots.mathematics import float2, float3, float3x3, float4, float4x4, quaternion
from minidots.values import Place, divide, load, make, zero

from ...declarations import Implementation, LibraryType, Namespace
from .._declaring import constant, rounded
from .._text import declare_text
from .functions import cross, dot, length, math, normalize, normalize_safely
from .vectors import all_equal, part_at, set_part_at

api = Namespace("Unity.Mathematics")

multiply, rotate = rounded(engine.mul), rounded(engine.rotate)
trs, axes_to_rotation = rounded(float4x4.trs), rounded(quaternion.from_axes)


def _constructor(owner: LibraryType, parameters: str, summary: str, call: Implementation) -> None:
    """Declares it as a method of `math` too, as Unity does."""
    owner.add(f"{owner.name}({parameters})", summary, call)
    math.add(f"static {owner.name} {owner.name}({parameters})", f"The same as `new {owner.name}`.", call)


def rotation_of(matrix: Any) -> Any:
    return axes_to_rotation(*[make(float3, *column[:3]) for column in matrix[:3]])


rotation = api.type("struct quaternion : System.IEquatable<quaternion>", "A rotation.", python=quaternion)
rotation.field("float4 value", "The four numbers. The default, all zeros, is not a rotation.", "value")
rotation.add("static readonly quaternion identity", "No rotation.", constant(quaternion.identity))
rotation.add("static implicit operator quaternion(float4 v)", "Takes the four numbers.", partial(make, quaternion))
rotation.add(
    "bool Equals(quaternion x)", "Whether all four numbers are equal.", lambda a, b: all_equal(a.value, b.value)
)
declare_text(rotation, "quaternion({}f, {}f, {}f, {}f)")
_constructor(rotation, "float x, float y, float z, float w", "Takes the four numbers.", quaternion)
_constructor(rotation, "float4 value", "Takes the four numbers.", partial(make, quaternion))
_constructor(rotation, "float3x3 m", "The rotation of a matrix that does not scale.", rotation_of)
_constructor(rotation, "float4x4 m", "The rotation of a matrix that does not scale.", rotation_of)

# Each way to make a rotation. The matrices have them too.
_ROTATIONS: list[tuple[str, str, Implementation]] = [
    ("AxisAngle(float3 axis, float angle)", "Turns by radians about an axis of length 1.", quaternion.axis_angle),
    ("RotateX(float angle)", "Turns by radians about the x axis.", quaternion.rotate_x),
    ("RotateY(float angle)", "Turns by radians about the y axis.", quaternion.rotate_y),
    ("RotateZ(float angle)", "Turns by radians about the z axis.", quaternion.rotate_z),
    ("LookRotation(float3 forward, float3 up)", "Faces `forward`. Both need a length of 1.", quaternion.look_rotation),
    ("LookRotationSafe(float3 forward, float3 up)", "Faces `forward`, of any length.", quaternion.look_rotation_safe),
]
_ABOUT = {"X": quaternion.rotate_x, "Y": quaternion.rotate_y, "Z": quaternion.rotate_z}


def _euler(order: str) -> Implementation:
    first, second, third = (_ABOUT[axis] for axis in order)
    a, b, c = map("XYZ".index, order)

    def turn(*angles: Any) -> quaternion:
        each = float3(*angles)
        return engine.mul(third(each[c]), engine.mul(second(each[b]), first(each[a])))

    return turn


for _order in ("", "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"):
    _summary = "Turns by radians about {}, then {}, then {}.".format(*(_order or "ZXY").lower())
    _turn = _euler(_order or "ZXY")
    _ROTATIONS += [(f"Euler{_order}({each})", _summary, _turn) for each in ("float3 xyz", "float x, float y, float z")]


class _Column(Place):
    """The place of a matrix's column, whose index need not be a constant in compiled code."""

    __slots__ = ("_index", "_matrix")
    _compilable = True

    def __init__(self, matrix: Any, index: int) -> None:
        self._matrix, self._index = matrix, index

    def _load(self) -> Any:
        return part_at(load(self._matrix), self._index)

    def _store(self, value: Any) -> None:
        set_part_at(self._matrix, self._index, value)


def _matrix(name: str, cls: Any, size: int) -> LibraryType:
    column: Any = (float2, float3, float4)[size - 2]
    matrix = api.type(f"struct {name} : System.IEquatable<{name}>", f"A matrix of {size} columns.", python=cls)
    for place in range(size):
        matrix.field(f"float{size} c{place}", f"Column {place}.", f"c{place}")
    unit = cls(*[column(*[float(row == place) for row in range(size)]) for place in range(size)])
    matrix.add(f"static readonly {name} identity", "Changes nothing.", constant(unit))
    matrix.add(f"static readonly {name} zero", "All zeros.", constant(zero(cls)))
    matrix.add(f"ref float{size} this[int index] {{ get; }}", "A column, counted from 0.", _Column, mutates=True)
    _constructor(matrix, ", ".join(f"float{size} c{n}" for n in range(size)), "Takes the columns.", partial(make, cls))
    cells, places = [f"float m{row}{place}" for row in range(size) for place in range(size)], tuple(range(size))
    _constructor(
        matrix,
        ", ".join(cells),
        "Takes the numbers row by row.",
        lambda *rows: make(cls, *[make(column, *rows[place::size]) for place in places]),
    )
    for symbol, call in {
        "+": lambda a, b: make(cls, *[x + y for x, y in zip(a, b, strict=True)]),
        "-": lambda a, b: make(cls, *[x - y for x, y in zip(a, b, strict=True)]),
        "*": lambda a, b: make(cls, *[x * y for x, y in zip(a, b, strict=True)]),
    }.items():
        summary = "Works on each number by itself. The matrix product is `math.mul`."
        matrix.add(f"static {name} operator {symbol}({name} lhs, {name} rhs)", summary, call)
    scale = f"static {name} operator *({name} lhs, float rhs)"
    matrix.add(scale, "Multiplies each number.", lambda a, b: make(cls, *[x * b for x in a]))
    matrix.add(
        f"bool Equals({name} rhs)",
        "Whether every number is equal.",
        lambda a, b: all(tuple(all_equal(x, y) for x, y in zip(a, b, strict=True))),
    )
    declare_text(matrix, f"{name}({',  '.join([', '.join(['{}f'] * size)] * size)})", lambda m: _transpose(m))
    math.add(f"static {name} transpose({name} v)", "Swaps rows and columns.", lambda m: _transpose(m))
    math.add(f"static float{size} mul({name} a, float{size} b)", "Applies a matrix to a vector.", lambda *x: _apply(*x))
    product = f"static {name} mul({name} a, {name} b)"
    math.add(product, "Applies `b`, then `a`.", lambda a, b: make(cls, *[_apply(a, each) for each in b]))
    return matrix


def _transpose(m: Any) -> Any:
    return make(type(m), *[make(type(m.c0), *row) for row in zip(*m, strict=True)])


def _apply(m: Any, v: Any) -> Any:
    total = m.c0 * v.x + m.c1 * v.y
    total = total + m.c2 * v.z if len(v) > 2 else total
    return total + m.c3 * v.w if len(v) == 4 else total


def upper_left(m: Any) -> Any:
    return make(float3x3, m.c0.xyz, m.c1.xyz, m.c2.xyz)


def _placed(m: Any, translation: Any) -> Any:
    return float4x4(float4(m.c0, 0.0), float4(m.c1, 0.0), float4(m.c2, 0.0), float4(translation, 1.0))


def _turning(turn: Any) -> Any:
    return trs(float3.zero, turn, float3.one)


def _determinant(m: Any) -> Any:
    return dot(m.c0, cross(m.c1, m.c2))


def _inverse(m: Any) -> Any:
    scale = divide(1.0, _determinant(m))
    return _transpose(float3x3(cross(m.c1, m.c2) * scale, cross(m.c2, m.c0) * scale, cross(m.c0, m.c1) * scale))


def orthonormalize(m: Any) -> Any:
    right = normalize_safely(m.c0, float3.right)
    up = normalize_safely(m.c1 - right * dot(m.c1, right), float3.up)
    return make(float3x3, right, up, cross(right, up))


small, large = _matrix("float3x3", float3x3, 3), _matrix("float4x4", float4x4, 4)
_constructor(small, "quaternion q", "The matrix of a rotation.", lambda turn: upper_left(_turning(turn)))
_constructor(small, "float4x4 f4x4", "Leaves out the translation.", upper_left)
small.add("static explicit operator float3x3(float4x4 f4x4)", "Leaves out the translation.", upper_left)
_constructor(large, "float3x3 rotation, float3 translation", "Rotates, then moves.", _placed)
_constructor(large, "quaternion rotation, float3 translation", "Rotates, then moves.", lambda q, t: trs(t, q, 1.0))
_constructor(large, "RigidTransform transform", "Rotates, then moves.", lambda t: trs(t.pos, t.rot, 1.0))
large.add(
    "static float4x4 TRS(float3 translation, quaternion rotation, float3 scale)", "Scales, turns, then moves.", trs
)
large.add("static float4x4 Translate(float3 vector)", "Moves.", lambda by: trs(by, quaternion.identity, 1.0))


@struct
class float2x2:
    c0: float2
    c1: float2


flat = _matrix("float2x2", float2x2, 2)


@flat.member("static float2x2 Rotate(float angle)")
@rounded
def _turn_flat(angle: float) -> Any:
    """Turns anticlockwise, by radians."""
    sine, cosine = engine.sin(angle), engine.cos(angle)
    return make(float2x2, float2(cosine, sine), float2(-sine, cosine))


def _stretch(*factors: Any) -> Any:
    x, y, z = float3(*factors)
    return float3x3(float3(x, 0.0, 0.0), float3(0.0, y, 0.0), float3(0.0, 0.0, z))


for _parameters in ("float s", "float x, float y, float z", "float3 scales"):
    small.add(f"static float3x3 Scale({_parameters})", "Stretches along the axes.", _stretch)
    _signature = f"static float4x4 Scale({_parameters})"
    large.add(_signature, "Stretches along the axes.", lambda *factors: _placed(_stretch(*factors), float3.zero))


def _declare_rotation(signature: str, summary: str, turn: Implementation) -> None:
    rotation.add(f"static quaternion {signature}", summary, turn)
    small.add(f"static float3x3 {signature}", summary, lambda *given: upper_left(_turning(turn(*given))))
    if not signature.startswith("Look"):
        large.add(f"static float4x4 {signature}", summary, lambda *given: _turning(turn(*given)))


for _signature, _summary, _turn in _ROTATIONS:
    _declare_rotation(_signature, _summary, rounded(_turn))


@struct
class RigidTransform:
    rot: quaternion
    pos: float3


def _move(by: Any, point: Any) -> Any:
    return rotate(by.rot, point) + by.pos


def _undo(by: Any) -> Any:
    back = invert(by.rot)
    return make(RigidTransform, back, rotate(back, -by.pos))


invert = rounded(engine.inverse)
rigid = api.type("struct RigidTransform", "A rotation, and then a move.", python=RigidTransform)
rigid.field("quaternion rot", "The rotation.", "rot")
rigid.field("float3 pos", "The move.", "pos")
rigid.add(
    "static readonly RigidTransform identity",
    "Changes nothing.",
    constant(RigidTransform(quaternion.identity, float3.zero)),
)
_constructor(rigid, "quaternion rotation, float3 translation", "Takes both parts.", partial(make, RigidTransform))
_constructor(rigid, "float4x4 transform", "Reads a matrix.", lambda m: make(RigidTransform, rotation_of(m), m.c3.xyz))


def angle_between(a: quaternion, b: quaternion) -> float:
    return 2.0 * engine.asin(engine.length(engine.normalize(engine.mul(engine.conjugate(a), b)).value.xyz))


@math.member("static float3 Euler(quaternion q)", "static float3 EulerZXY(quaternion q)")
@rounded
def _angles_of(turn: quaternion) -> float3:
    """The radians about x, y and z from which `quaternion.Euler` would make this rotation."""
    right, up, forward = rotate(turn, float3.right), rotate(turn, float3.up), rotate(turn, float3.forward)
    pitch = engine.asin(engine.clamp(-forward.y, -1.0, 1.0))
    if abs(forward.y) > 0.999998:  # Looking straight up or down, the other two turns are about one axis.
        return float3(pitch, 0.0, engine.atan2(-right.z * engine.sign(forward.y), right.x))
    return float3(pitch, engine.atan2(forward.x, forward.z), engine.atan2(right.y, up.y))


def _normalize_safely(q: Any, otherwise: Any = quaternion.identity) -> Any:
    return make(quaternion, normalize_safely(q.value, otherwise.value))


_SAFELY = "Scales it to a length of 1, or gives the default if it is too short."
for _signature, _summary, _call in (
    ("quaternion mul(quaternion a, quaternion b)", "Turns by `b`, then by `a`.", multiply),
    ("float3 mul(quaternion q, float3 v)", "Turns a vector.", rotate),
    ("float3 rotate(quaternion q, float3 v)", "Turns a vector.", rotate),
    ("float3 forward(quaternion q)", "Where the rotation takes the z axis.", rounded(engine.forward)),
    ("quaternion conjugate(quaternion q)", "The opposite rotation, if the length is 1.", engine.conjugate),
    ("quaternion inverse(quaternion q)", "The opposite rotation.", invert),
    ("float dot(quaternion a, quaternion b)", "The dot product of their numbers.", lambda a, b: dot(a.value, b.value)),
    ("float length(quaternion q)", "The length, which is 1 for a rotation.", lambda q: length(q.value)),
    ("float lengthsq(quaternion q)", "The square of the length.", lambda q: dot(q.value, q.value)),
    ("quaternion normalize(quaternion q)", "Scales it to a length of 1.", lambda q: quaternion(normalize(q.value))),
    ("quaternion normalizesafe(quaternion q)", _SAFELY, _normalize_safely),
    ("quaternion normalizesafe(quaternion q, quaternion defaultvalue)", _SAFELY, _normalize_safely),
    ("quaternion nlerp(quaternion q1, quaternion q2, float t)", "Blends two rotations cheaply.", rounded(engine.nlerp)),
    ("quaternion slerp(quaternion q1, quaternion q2, float t)", "Blends at an even speed.", rounded(engine.slerp)),
    ("float angle(quaternion q1, quaternion q2)", "The radians between two rotations.", rounded(angle_between)),
    ("float3 rotate(float4x4 a, float3 b)", "Applies a matrix to a direction, which does not move.", engine.rotate),
    ("float3 transform(float4x4 a, float3 b)", "Applies a matrix to a point.", engine.transform),
    ("float4x4 inverse(float4x4 m)", "The matrix that undoes this one.", invert),
    ("float4x4 fastinverse(float4x4 m)", "The inverse of a matrix that does not scale.", invert),
    ("float3x3 inverse(float3x3 m)", "The matrix that undoes this one.", _inverse),
    ("float determinant(float3x3 m)", "The factor by which it changes volumes.", _determinant),
    ("float3x3 orthonormalize(float3x3 i)", "Takes out scale and shear, and leaves the rotation.", orthonormalize),
    ("float3 transform(RigidTransform a, float3 pos)", "Turns and moves a point.", _move),
    ("float3 rotate(RigidTransform a, float3 dir)", "Turns a direction.", lambda by, way: rotate(by.rot, way)),
    ("RigidTransform inverse(RigidTransform t)", "The transform that undoes this one.", _undo),
    (
        "RigidTransform mul(RigidTransform a, RigidTransform b)",
        "Applies `b`, then `a`.",
        lambda a, b: make(RigidTransform, multiply(a.rot, b.rot), _move(a, b.pos)),
    ),
):
    math.add(f"static {_signature}", _summary, _call)
