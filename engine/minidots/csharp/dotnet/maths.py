"""`Math` and `MathF`. They are written with the engine's functions, so Burst compiles them."""

import math
import re
from typing import Any

import numpy as np

from minidots import mathematics
from minidots._plain import as_32_bit
from minidots._types.scalars import double
from minidots.values import compiles_as, convert, divide

from ..declarations import Implementation, LibraryType, Namespace
from ..runtime.exceptions import ArgumentException, ArithmeticException, OverflowException

api = Namespace("System")
api.type("enum MidpointRounding { ToEven, AwayFromZero }", "Which way a number that ends in a half is rounded.")
wide = api.type("static class Math", "Mathematics on doubles and whole numbers.")
narrow = api.type("static class MathF", "Mathematics on floats.")

_ENGINE = {
    "Sqrt(x)": ("sqrt", "The square root."),
    "Floor(x)": ("floor", "The nearest whole number that is not above it."),
    "Ceiling(x)": ("ceil", "The nearest whole number that is not below it."),
    "Truncate(x)": ("trunc", "The number without its fraction."),
    "Round(x)": ("round", "The nearest whole number. A half goes to the even one."),
    "Sin(x)": ("sin", "The sine of an angle in radians."),
    "Cos(x)": ("cos", "The cosine of an angle in radians."),
    "Tan(x)": ("tan", "The tangent of an angle in radians."),
    "Asin(x)": ("asin", "The angle with this sine."),
    "Acos(x)": ("acos", "The angle with this cosine."),
    "Atan(x)": ("atan", "The angle with this tangent."),
    "Atan2(y, x)": ("atan2", "The angle of the point (x, y)."),
    "Exp(x)": ("exp", "The number e to this power."),
    "Log(x)": ("log", "The natural logarithm."),
    "Log10(x)": ("log10", "The logarithm to base 10."),
    "Pow(x, y)": ("pow", "The number x to the power y."),
}


def _engine(name: str, kind: Any) -> Implementation:
    if name in ("sqrt", "floor", "ceil", "trunc", "round"):  # These keep a double's width, and never raise.
        same_width = getattr(mathematics, name)
        return lambda x: as_32_bit(same_width)(x)
    exact, total = getattr(math, name), getattr(np, {"pow": "power"}.get(name, re.sub("^a", "arc", name)))

    @compiles_as(lambda *arguments: convert(exact(*arguments), kind))
    def function(*arguments: float) -> Any:
        try:
            return convert(exact(*arguments), kind)
        except (ValueError, OverflowError):  # NumPy gives NaN or infinity, as C# does.
            with np.errstate(all="ignore"):
                return convert(float(total(*map(float, arguments))), kind)

    return function


def _smaller(x: Any, y: Any) -> Any:
    return x if x < y or x != x else y


def _larger(x: Any, y: Any) -> Any:
    return x if x > y or x != x else y


def _clamp(value: Any, low: Any, high: Any) -> Any:
    if low > high:
        raise ArgumentException("The minimum cannot be greater than the maximum.")
    return low if value < low else high if value > high else value


def _sign(x: Any) -> int:
    if x != x:
        raise ArithmeticException("NaN has no sign.")
    return 1 if x > 0 else -1 if x < 0 else 0


def _absolute(smallest: int) -> Implementation:
    def absolute(x: Any) -> Any:
        if x == smallest:
            raise OverflowException("Negating the minimum value of a twos complement number is invalid.")
        return -x if x < 0 else x

    return absolute


def _rounding(kind: Any) -> Implementation:
    nearest, floor, power = (_engine(name, kind) for name in ("round", "floor", "pow"))

    def rounded(x: Any, digits: int, mode: int) -> Any:
        scale = power(convert(10, kind), convert(digits, kind))
        size = convert((-x if x < 0 else x) * scale, kind)
        whole = nearest(size)
        if mode == 1 and size - floor(size) == 0.5:
            whole = convert(floor(size) + 1, kind)
        return x if size > 1e15 else divide(-whole if x < 0 else whole, scale)

    return rounded


def _add_ordering(owner: LibraryType, type: str) -> None:
    owner.add(f"static {type} Min({type} a, {type} b)", "The smaller of the two.", _smaller)
    owner.add(f"static {type} Max({type} a, {type} b)", "The larger of the two.", _larger)
    if owner is wide:
        owner.add(f"static {type} Clamp({type} value, {type} min, {type} max)", "The value, kept in a range.", _clamp)
    if type in ("float", "double", "decimal", "int", "long"):
        smallest = {"int": -(1 << 31), "long": -(1 << 63)}.get(type)
        absolute = _absolute(smallest) if smallest else abs
        owner.add(f"static {type} Abs({type} value)", "The value without its sign.", absolute)
        owner.add(f"static int Sign({type} value)", "-1, 0 or 1, as the value is negative, zero or positive.", _sign)


def _add_reals(owner: LibraryType, type: str, kind: Any) -> None:
    suffix = "f" * (kind is float)
    owner.add(f"const {type} PI = 3.141592653589793{suffix}", "Half a turn, in radians.")
    owner.add(f"const {type} E = 2.718281828459045{suffix}", "The base of natural logarithms.")
    for call, (name, summary) in _ENGINE.items():
        signature = call.replace("(", f"({type} ").replace(", ", f", {type} ")
        owner.add(f"static {type} {signature}", summary, _engine(name, kind))
    rounded, log = _rounding(kind), _engine("log", kind)
    summary = "The nearest number with this many decimals, or none."
    owner.add(f"static {type} Round({type} x, int digits, MidpointRounding mode = 0)", summary, rounded)
    owner.add(f"static {type} Round({type} x, MidpointRounding mode)", summary, lambda x, mode: rounded(x, 0, mode))
    owner.add(f"static {type} Log({type} x, {type} b)", "The logarithm to a base.", lambda x, y: divide(log(x), log(y)))


_add_reals(wide, "double", double)
_add_reals(narrow, "float", float)
_add_ordering(narrow, "float")
for _type in ("int", "float", "double", "uint", "long", "ulong", "byte", "sbyte", "short", "ushort", "decimal"):
    _add_ordering(wide, _type)
wide.add("static decimal Round(decimal x, int digits = 0)", "The nearest decimal with this many places.", round)
