"""UnityEngine's vectors, rotations, colours and matrices."""

import math
import operator
from functools import partial
from typing import Any

from minidots import mathematics as engine
from minidots._types import arithmetic
from minidots.mathematics import float2, float3, float4, float4x4, quaternion
from minidots.values import divide, float32, load, make, store

from ...declarations import Implementation, LibraryType, Namespace
from .._declaring import constant, itself, rounded
from .._text import declare_text
from ..mathematics.functions import cross, distance_squared, dot, length, lerp, reflect
from ..mathematics.rotations import angle_between, invert, multiply, rotate, trs
from ..mathematics.scalars import Shape, clamp, each, greatest, least
from ..mathematics.vectors import all_equal, part_at, set_part_at

api = Namespace("UnityEngine")

DEGREE = float32(math.pi / 180)
_TINY = 1e-5


def _shrunk(vector: Any, by: float) -> Any:
    return make(type(vector), *[divide(part, by) for part in vector])


def normalized(vector: Any) -> Any:
    size = length(vector)
    return _shrunk(vector, size) if size > _TINY else type(vector).zero


def _is_near(a: Any, b: Any) -> bool:
    return bool(distance_squared(a, b) < _TINY * _TINY)


def _move_towards(start: Any, end: Any, most: float) -> Any:
    away = length(end - start)
    return end if away == 0 or most >= away else start + _shrunk(end - start, away) * most


@rounded
def _angle(a: Any, b: Any) -> Any:
    sizes = arithmetic.sqrt(dot(a, a) * dot(b, b))
    return 0.0 if sizes < 1e-15 else arithmetic.acos(clamp(dot(a, b) / sizes, -1.0, 1.0)) * 57.29578


def _converts(owner: LibraryType, other: str, there: Implementation = itself, back: Implementation = itself) -> None:
    owner.add(f"static implicit operator {other}({owner.name} v)", f"The same as a {other}.", there)
    owner.add(f"static implicit operator {owner.name}({other} v)", f"The same as a {owner.name}.", back)


def _numbers(name: str, summary: str, cls: Any, fields: str, template: str, usual: str) -> LibraryType:
    """What vectors, colours and quaternions share."""
    declared = api.type(f"struct {name} : System.IEquatable<{name}>", summary, python=cls)
    for field, axis in zip(fields, "xyzw", strict=False):
        declared.field(f"float {field}", f"The {field} component.", axis)
    declared.add(f"{name}({', '.join(f'float {field}' for field in fields)})", "Takes the numbers.", partial(make, cls))
    declared.add("float this[int index] { get; set; }", "A component, counted from 0.", part_at, set=set_part_at)
    declared.add(f"bool Equals({name} other)", "Whether every number is exactly equal.", all_equal)
    declare_text(declared, template.format(", ".join(["{}"] * len(fields))), usual=usual)
    return declared


def _add_all(owner: LibraryType, *members: tuple[str, str, Implementation]) -> None:
    """In a signature, `$` stands for the type."""
    for signature, summary, call in members:
        owner.add(signature.replace("$", owner.name), summary, call)


_LINEAR: list[tuple[str, str, Implementation]] = [
    ("static $ operator +($ a, $ b)", "Adds each component.", operator.add),
    ("static $ operator -($ a, $ b)", "Subtracts each component.", operator.sub),
    ("static $ operator *($ a, float d)", "Multiplies each component.", operator.mul),
    ("static $ operator *(float d, $ a)", "Multiplies each component.", operator.mul),
    ("static $ operator /($ a, float d)", "Divides each component.", _shrunk),
    ("static bool operator ==($ lhs, $ rhs)", "Whether they are very nearly equal.", _is_near),
    ("static bool operator !=($ lhs, $ rhs)", "Whether they differ.", lambda a, b: not _is_near(a, b)),
    (
        "static $ Lerp($ a, $ b, float t)",
        "Blends, with t held from 0 to 1.",
        lambda a, b, t: lerp(a, b, clamp(t, 0.0, 1.0)),
    ),
    ("static $ LerpUnclamped($ a, $ b, float t)", "Blends, and goes on beyond both ends.", lerp),
]


def _vector(cls: Any, **named: tuple[float, ...]) -> LibraryType:
    size = len(cls.zero)
    vector = _numbers(f"Vector{size}", f"UnityEngine's vector of {size} floats.", cls, "xyzw"[:size], "({})", "F2")
    _converts(vector, f"float{size}")
    for name, value in {"zero": (0,) * size, "one": (1,) * size, **named}.items():
        vector.add(f"static {vector.name} {name} {{ get; }}", f"The vector {value}.", constant(cls(*value)))
    _add_all(
        vector,
        *_LINEAR,
        ("static $ operator -($ a)", "The opposite vector.", operator.neg),
        ("float magnitude { get; }", "The length.", length),
        ("float sqrMagnitude { get; }", "The square of the length.", lambda this: dot(this, this)),
        ("$ normalized { get; }", "The same direction with a length of 1, or zero.", normalized),
        ("static $ Normalize($ value)", "The same direction with a length of 1, or zero.", normalized),
        ("static float Dot($ lhs, $ rhs)", "The dot product.", dot),
        ("static float Distance($ a, $ b)", "The distance between two points.", lambda a, b: length(b - a)),
        ("static float Angle($ from, $ to)", "The degrees between two directions.", _angle),
        ("static $ Scale($ a, $ b)", "Multiplies component by component.", operator.mul),
        ("static $ Min($ lhs, $ rhs)", "The smaller of each component.", each(Shape("float", size), least)),
        ("static $ Max($ lhs, $ rhs)", "The greater of each component.", each(Shape("float", size), greatest)),
        ("static $ Reflect($ inDirection, $ inNormal)", "The direction after a bounce.", reflect),
        ("static $ MoveTowards($ current, $ target, float maxDistanceDelta)", "Takes one step.", _move_towards),
        (
            "static $ ClampMagnitude($ vector, float maxLength)",
            "Shortens a vector that is too long.",
            lambda vector, most: normalized(vector) * most if length(vector) > most else vector,
        ),
    )
    vector.add(
        "void Normalize()", "Gives it a length of 1.", lambda this: store(this, normalized(load(this))), mutates=True
    )
    return vector


flat = _vector(float2, right=(1, 0), left=(-1, 0), up=(0, 1), down=(0, -1))
_converts(flat, "Vector3", lambda v: float3(v, 0.0), lambda v: v.xy)
solid = _vector(
    float3, right=(1, 0, 0), left=(-1, 0, 0), up=(0, 1, 0), down=(0, -1, 0), forward=(0, 0, 1), back=(0, 0, -1)
)
solid.add("Vector3(float x, float y)", "Leaves z at 0.", lambda x, y: make(float3, x, y, 0.0))
solid.add("static Vector3 Cross(Vector3 lhs, Vector3 rhs)", "A vector at right angles to both.", cross)


@solid.member("static Vector3 Project(Vector3 vector, Vector3 onNormal)")
def _project(vector: Any, onto: Any) -> Any:
    """The part of a vector that lies along another."""
    return _shrunk(onto * dot(vector, onto), dot(onto, onto)) if dot(onto, onto) > 0 else float3.zero


_add_all(
    solid,
    (
        "static $ ProjectOnPlane($ vector, $ planeNormal)",
        "The part that lies in a plane.",
        lambda v, n: v - _project(v, n),
    ),
    (
        "static float SignedAngle($ from, $ to, $ axis)",
        "The degrees between two directions, from -180 to 180 about the axis.",
        lambda a, b, axis: _angle(a, b) if dot(axis, cross(a, b)) >= 0 else -_angle(a, b),
    ),
)
flat.add(
    "static float SignedAngle(Vector2 from, Vector2 to)",
    "The degrees between two directions, from -180 to 180, anticlockwise.",
    lambda a, b: _angle(a, b) if a.x * b.y >= a.y * b.x else -_angle(a, b),
)
_converts(_vector(float4), "Vector3", lambda v: v.xyz, lambda v: float4(v, 0.0))

colour = _numbers("Color", "Red, green, blue and alpha, from 0 to 1.", float4, "rgba", "RGBA({})", "F3")
colour.add("Color(float r, float g, float b)", "An opaque colour.", lambda *rgb: make(float4, *rgb, 1.0))
colour.add("static Color operator *(Color a, Color b)", "Multiplies each component.", operator.mul)
_converts(colour, "Vector4")
_add_all(colour, *_LINEAR)
for _name, _value in {
    "red": (1, 0, 0, 1),
    "green": (0, 1, 0, 1),
    "blue": (0, 0, 1, 1),
    "white": (1, 1, 1, 1),
    "black": (0, 0, 0, 1),
    "yellow": (1, 235 / 255, 4 / 255, 1),
    "cyan": (0, 1, 1, 1),
    "magenta": (1, 0, 1, 1),
    "gray": (0.5, 0.5, 0.5, 1),
    "grey": (0.5, 0.5, 0.5, 1),
    "clear": (0, 0, 0, 0),
}.items():
    colour.add(f"static Color {_name} {{ get; }}", f"The colour {_name}.", constant(float4(_value)))


@colour.member("static Color HSVToRGB(float H, float S, float V)")
@rounded
def _from_hue(hue: float, saturation: float, value: float) -> float4:
    """An opaque colour from its hue, saturation and brightness, each from 0 to 1."""
    turns = float3(*[(start + hue * 6.0) % 6.0 for start in (5.0, 3.0, 1.0)])
    return float4((1.0 - engine.saturate(engine.minimum(turns, 4.0 - turns)) * saturation) * value, 1.0)


_euler, _axis_angle = rounded(quaternion.euler), rounded(quaternion.axis_angle)
look, _between = rounded(quaternion.look_rotation_safe), rounded(angle_between)


def from_degrees(*angles: Any) -> Any:
    return _euler(float3(*angles) * DEGREE).value


def to_degrees(turn: Any) -> float3:
    """The angles about x, y and z, each from 0 up to 360, that `from_degrees` would make this rotation from."""
    right, up, forward = (rotate(quaternion(turn), axis) for axis in (float3.right, float3.up, float3.forward))
    pitch = math.asin(clamp(-forward.y, -1.0, 1.0))
    if abs(forward.y) > 0.999999:  # Looking straight up or down, the other two turns are about one axis.
        angles = math.copysign(math.pi / 2, pitch), math.atan2(-right.z, right.x), 0.0
    else:
        angles = pitch, math.atan2(forward.x, forward.z), math.atan2(right.y, up.y)
    return float3(*[round(math.degrees(angle), 4) % 360 for angle in angles])


def _blending(blend: Implementation) -> Implementation:
    call = rounded(blend)
    return lambda a, b, t: call(quaternion(a), quaternion(b), clamp(t, 0.0, 1.0)).value


rotation = _numbers("Quaternion", "UnityEngine's rotation. Its angles are in degrees.", float4, "xyzw", "({})", "F5")
_converts(rotation, "quaternion", partial(make, quaternion), lambda turn: turn.value)
_EULER = "Turns by degrees about z, then x, then y."
_add_all(
    rotation,
    ("static $ identity { get; }", "No rotation.", constant(quaternion.identity.value)),
    ("Vector3 eulerAngles { get; }", "The degrees about each axis.", to_degrees),
    ("static $ Euler(float x, float y, float z)", _EULER, from_degrees),
    ("static $ Euler(Vector3 euler)", _EULER, from_degrees),
    (
        "static $ AngleAxis(float angle, Vector3 axis)",
        "Turns by degrees about an axis.",
        lambda angle, axis: _axis_angle(normalized(axis), float32(angle * DEGREE)).value,
    ),
    ("static $ LookRotation(Vector3 forward)", "Faces that way.", lambda forward: look(forward, float3.up).value),
    ("static $ LookRotation(Vector3 forward, Vector3 upwards)", "Faces that way.", lambda *ways: look(*ways).value),
    ("static $ Inverse($ rotation)", "The opposite rotation.", lambda turn: engine.conjugate(quaternion(turn)).value),
    ("static $ Slerp($ a, $ b, float t)", "Blends at an even speed.", _blending(engine.slerp)),
    ("static $ Lerp($ a, $ b, float t)", "Blends cheaply.", _blending(engine.nlerp)),
    (
        "static float Angle($ a, $ b)",
        "The degrees between two rotations.",
        lambda a, b: divide(_between(quaternion(a), quaternion(b)), DEGREE),
    ),
    (
        "static $ operator *($ lhs, $ rhs)",
        "Turns by the right one, then by the left.",
        lambda a, b: multiply(quaternion(a), quaternion(b)).value,
    ),
    ("static Vector3 operator *($ rotation, Vector3 point)", "Turns a vector.", lambda a, v: rotate(quaternion(a), v)),
    ("static bool operator ==($ lhs, $ rhs)", "Whether they are very nearly equal.", lambda a, b: dot(a, b) > 0.999999),
    ("static bool operator !=($ lhs, $ rhs)", "Whether they differ.", lambda a, b: not dot(a, b) > 0.999999),
)


@rotation.member("static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)")
@rounded
def _from_to(start: Any, end: Any) -> Any:
    """The shortest turn that takes one direction to the other."""
    start, end = normalized(start), normalized(end)
    if dot(start, end) < -0.999999:  # Half a turn, about any axis at right angles.
        return float4(normalized(cross(start, float3.up if abs(start.x) > 0.9 else float3.right)), 0.0)
    return normalized(float4(cross(start, end), 1.0 + dot(start, end)))


@rotation.member("static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)")
@rounded
def _rotate_towards(start: Any, end: Any, most: float) -> Any:
    """Takes one step towards a rotation, without passing it."""
    away = angle_between(quaternion(start), quaternion(end)) / DEGREE
    return end if away <= most else engine.slerp(quaternion(start), quaternion(end), most / away).value


matrix = api.type("struct Matrix4x4", "UnityEngine's matrix.", python=float4x4)
_converts(matrix, "float4x4")
_add_all(
    matrix,
    ("static $ identity { get; }", "Changes nothing.", constant(float4x4.identity)),
    ("$ inverse { get; }", "The matrix that undoes this one.", invert),
    (
        "static $ TRS(Vector3 pos, Quaternion q, Vector3 s)",
        "Scales, turns, then moves.",
        lambda position, turn, scale: trs(position, quaternion(turn), scale),
    ),
    ("static $ operator *($ lhs, $ rhs)", "Applies the right one, then the left.", multiply),
    ("Vector3 MultiplyPoint3x4(Vector3 point)", "Applies it to a point.", engine.transform),
    ("Vector3 MultiplyVector(Vector3 vector)", "Applies it to a direction.", engine.rotate),
    ("Vector3 GetPosition()", "The translation.", lambda this: this.c3.xyz),
    ("Vector4 GetColumn(int index)", "A column, counted from 0.", part_at),
)
