"""UnityEngine's `Mathf`."""

import math
from typing import Any

from minidots._types import arithmetic
from minidots.values import convert, float32, int32

from ...declarations import Implementation, Namespace
from .._declaring import rounded
from ..mathematics.scalars import clamp, next_power_of_two

api = Namespace("UnityEngine")

mathf = api.type("static class Mathf", "Functions of floats. Code for Burst usually uses `math`.")
mathf.add(f"const float PI = {math.pi}f", "Half a turn, in radians.")
mathf.add(f"const float Deg2Rad = {math.pi / 180}f", "The radians in one degree.")
mathf.add(f"const float Rad2Deg = {180 / math.pi}f", "The degrees in one radian.")
mathf.add("const float Infinity = 1f / 0f", "Greater than every other float.")
mathf.add("const float NegativeInfinity = -1f / 0f", "Less than every other float.")
mathf.add("const float Epsilon = 1.401298E-45f", "The smallest float above 0.")


def _single(function: Implementation) -> Implementation:
    return lambda *numbers: float32(function(*numbers))


for _name, _summary, _function in (
    ("Sin", "The sine of an angle in radians.", arithmetic.sin),
    ("Cos", "The cosine of an angle in radians.", arithmetic.cos),
    ("Tan", "The tangent of an angle in radians.", arithmetic.tan),
    ("Asin", "The angle that has this sine.", arithmetic.asin),
    ("Acos", "The angle that has this cosine.", arithmetic.acos),
    ("Atan", "The angle that has this tangent.", lambda x: arithmetic.atan2(x, 1.0)),
    ("Sqrt", "The square root.", arithmetic.sqrt),
    ("Exp", "e to this power.", arithmetic.exp),
    ("Log", "The natural logarithm.", arithmetic.log),
    ("Log10", "The logarithm to base 10.", lambda x: arithmetic.log(x) / 2.302585092994046),
    ("Abs", "The size of a number, without its sign.", abs),
    ("Sign", "-1 below zero, and otherwise 1.", lambda x: 1.0 if x >= 0 else -1.0),
    ("Clamp01", "Clamps to the range from 0 to 1.", lambda x: clamp(x, 0.0, 1.0)),
):
    mathf.add(f"static float {_name}(float f)", _summary, _single(_function))


def _declare_rounding(name: str, summary: str, function: Implementation) -> None:
    mathf.add(f"static float {name}(float f)", summary, function)
    mathf.add(f"static int {name}ToInt(float f)", summary, lambda x: convert(function(x), int))


_declare_rounding("Floor", "Rounds down.", arithmetic.floor)
_declare_rounding("Ceil", "Rounds up.", arithmetic.ceil)
_declare_rounding("Round", "Rounds to the nearest whole number. Halves go to the even one.", arithmetic.nearest)

for _kind in ("float", "int"):
    mathf.add(f"static {_kind} Min({_kind} a, {_kind} b)", "The smaller of the two.", lambda a, b: a if a < b else b)
    mathf.add(f"static {_kind} Max({_kind} a, {_kind} b)", "The greater of the two.", lambda a, b: a if a > b else b)
    mathf.add(
        f"static {_kind} Clamp({_kind} value, {_kind} min, {_kind} max)",
        "The nearest value between the bounds.",
        lambda x, low, high: low if x < low else high if x > high else x,
    )
mathf.add("static int Abs(int value)", "The size of a number, without its sign.", lambda x: int32(abs(x)))
mathf.add("static float Pow(float f, float p)", "f to the power p.", _single(arithmetic.power))
mathf.add("static float Atan2(float y, float x)", "The angle of the direction (x, y).", _single(arithmetic.atan2))


@mathf.member("static float Lerp(float a, float b, float t)")
@rounded
def _lerp(start: float, end: float, t: float) -> Any:
    """Blends, with t held from 0 to 1."""
    return start + (end - start) * clamp(t, 0.0, 1.0)


@mathf.member("static float InverseLerp(float a, float b, float value)")
@rounded
def _unlerp(start: float, end: float, x: float) -> Any:
    """How far the value is along the way, from 0 to 1."""
    return 0.0 if start == end else clamp((x - start) / (end - start), 0.0, 1.0)


@mathf.member("static float MoveTowards(float current, float target, float maxDelta)")
@rounded
def _move_towards(start: float, end: float, most: float) -> float:
    """Takes one step towards the target, without passing it."""
    return end if abs(end - start) <= most else start + (most if end >= start else -most)


@mathf.member("static float Repeat(float t, float length)")
@rounded
def _repeat(t: float, length: float) -> Any:
    """Wraps into the range from 0 to `length`."""
    return clamp(t - arithmetic.floor(t / length) * length, 0.0, length)


@mathf.member("static float PingPong(float t, float length)")
@rounded
def _ping_pong(t: float, length: float) -> Any:
    """Goes back and forth between 0 and `length`."""
    return length - abs(_repeat(t, length * 2.0) - length)


@mathf.member("static bool Approximately(float a, float b)")
@rounded
def _is_near(a: float, b: float) -> bool:
    """Whether they differ by no more than rounding would explain."""
    return abs(b - a) < max(1e-6 * max(abs(a), abs(b)), 1e-44)


@mathf.member("static float LerpUnclamped(float a, float b, float t)")
@rounded
def _lerp_beyond(start: float, end: float, t: float) -> float:
    """Blends, and goes on beyond both ends."""
    return start + (end - start) * t


@mathf.member("static float SmoothStep(float from, float to, float t)")
@rounded
def _smooth_step(start: float, end: float, t: float) -> Any:
    """Blends, slowly at both ends."""
    t = clamp(t, 0.0, 1.0)
    return _lerp_beyond(start, end, t * t * (3.0 - 2.0 * t))


@mathf.member("static float DeltaAngle(float current, float target)")
@rounded
def _turn(start: float, end: float) -> Any:
    """The shortest turn from one angle to the other, from -180 to 180 degrees."""
    turn = _repeat(end - start, 360.0)
    return turn - 360.0 if turn > 180.0 else turn


@mathf.member("static float LerpAngle(float a, float b, float t)")
@rounded
def _lerp_angle(start: float, end: float, t: float) -> Any:
    """Blends two angles in degrees, by the shorter way round."""
    return start + _turn(start, end) * clamp(t, 0.0, 1.0)


@mathf.member("static float MoveTowardsAngle(float current, float target, float maxDelta)")
@rounded
def _turn_towards(start: float, end: float, most: float) -> Any:
    """Takes one step towards an angle in degrees, by the shorter way round."""
    turn = _turn(start, end)
    return end if abs(turn) < most else _move_towards(start, start + turn, most)


mathf.add("static bool IsPowerOfTwo(int value)", "Whether at most one bit is set.", lambda x: x & int32(x - 1) == 0)
mathf.add(
    "static int NextPowerOfTwo(int value)", "Rounds up to a power of two.", lambda x: convert(next_power_of_two(x), int)
)
for _kind, _zero in (("float", 0.0), ("int", 0)):
    _values = f"(params {_kind}[] values)"
    mathf.add(f"static {_kind} Min{_values}", "The smallest.", lambda values, zero=_zero: min(values, default=zero))
    mathf.add(f"static {_kind} Max{_values}", "The greatest.", lambda values, zero=_zero: max(values, default=zero))
