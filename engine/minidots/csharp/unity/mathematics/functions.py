"""The class `math`: its constants, and its functions of numbers and vectors. `rotations.py` adds the rest."""

import math as python_math
from collections.abc import Callable
from typing import Any

from minidots import mathematics as engine
from minidots._types import arithmetic
from minidots._types.scalars import double, uint
from minidots.values import convert, divide, float32, int32, remainder, store

from ...declarations import Implementation, Namespace
from .._declaring import constant, rounded
from . import scalars
from .scalars import SIZES, Shape, clamp, each, fitting, greatest, least, rsqrt, shapes
from .vectors import constructors, hash_of

api = Namespace("Unity.Mathematics")
math = api.type("static class math", "Functions of numbers, vectors, quaternions and matrices.")

_FLOATS = "float double"
_VECTORS = "float double int uint"
_NUMBERS = "float double int uint long ulong"
_SMALLEST_NORMAL = 2.0**-126
_DEGREE = python_math.pi / 180

for _name, _value, _summary in (
    ("E", python_math.e, "The base of natural logarithms."),
    ("LOG2E", python_math.log2(python_math.e), "The logarithm of e to base 2."),
    ("LOG10E", python_math.log10(python_math.e), "The logarithm of e to base 10."),
    ("LN2", python_math.log(2), "The natural logarithm of 2."),
    ("LN10", python_math.log(10), "The natural logarithm of 10."),
    ("PI", python_math.pi, "Half a turn, in radians."),
    ("PI2", python_math.tau, "A whole turn, in radians."),
    ("TAU", python_math.tau, "A whole turn, in radians."),
    ("PIHALF", python_math.pi / 2, "A quarter of a turn, in radians."),
    ("TODEGREES", 1 / _DEGREE, "The degrees in one radian."),
    ("TORADIANS", _DEGREE, "The radians in one degree."),
    ("SQRT2", python_math.sqrt(2), "The square root of 2."),
):
    math.add(f"const float {_name} = {_value}f", _summary)
    math.add(f"const double {_name}_DBL = {_value}", _summary)
math.add(f"const float EPSILON = {2.0**-23}f", "The gap between 1 and the next float.")
math.add(f"const double EPSILON_DBL = {2.0**-52}", "The gap between 1 and the next double.")
math.add(f"const float FLT_MIN_NORMAL = {_SMALLEST_NORMAL}f", "The smallest float that has full precision.")
math.add("const float INFINITY = 1f / 0f", "Greater than every other float.")
math.add("const float NAN = 0f / 0f", "Not a number.")

for _name, _axis in {
    "right": (1, 0, 0),
    "left": (-1, 0, 0),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
    "forward": (0, 0, 1),
    "back": (0, 0, -1),
}.items():
    math.add(f"static float3 {_name}()", f"The direction {_axis}.", constant(engine.float3(_axis)))


def _family(kinds: list[Shape], signature: str, summary: str, make: Callable[[Shape], Implementation]) -> None:
    """Declares an overload for each shape. In `signature`, T is the shape, S its number type and B its bools."""
    for shape in kinds:
        filled = signature.format(T=shape, S=shape.scalar, B=shape.of("bool"), I=shape.of("int"), U=shape.of("uint"))
        math.add(f"static {filled}", summary, make(shape))


def _parameters(names: str) -> str:
    return ", ".join(f"{{T}} {name}" for name in names.split())


def _by_component(kinds: str, name: str, parameters: str, summary: str, function: Implementation) -> None:
    """`function` takes numbers, and its result is rounded or wrapped once."""

    def make(shape: Shape) -> Implementation:
        fit = fitting(shape.scalar)
        return each(shape, lambda *numbers: fit(function(*numbers)))

    _family(shapes(kinds), f"{{T}} {name}({_parameters(parameters)})", summary, make)


def _formula(kinds: str, name: str, parameters: str) -> Callable[[Implementation], None]:
    """The function below takes numbers, and each of its steps is rounded or wrapped."""

    def declare(function: Implementation) -> None:
        signature, one = f"{{T}} {name}({_parameters(parameters)})", rounded(function)
        _family(shapes(kinds), signature, function.__doc__ or "", lambda shape: each(shape, one))

    return declare


def _test(kinds: str, name: str, summary: str, function: Implementation) -> None:
    _family(shapes(kinds), f"{{B}} {name}({{T}} x)", summary, lambda shape: each(shape.of("bool"), function))


def _scaling(factor: float) -> Callable[[float], float]:
    wide, narrow = double(factor), float32(factor)
    return lambda x: x * wide if isinstance(x, double) else x * narrow


_function: Any
for _name, _summary, _function in (
    ("sqrt", "The square root.", arithmetic.sqrt),
    ("rsqrt", "One over the square root.", rsqrt),
    ("rcp", "One over the number.", lambda x: divide(type(x)(1.0), x)),
    ("sin", "The sine of an angle in radians.", arithmetic.sin),
    ("cos", "The cosine of an angle in radians.", arithmetic.cos),
    ("tan", "The tangent of an angle in radians.", arithmetic.tan),
    ("asin", "The angle that has this sine.", arithmetic.asin),
    ("acos", "The angle that has this cosine.", arithmetic.acos),
    ("atan", "The angle that has this tangent.", lambda x: arithmetic.atan2(x, 1.0)),
    ("sinh", "The hyperbolic sine.", scalars.sinh),
    ("cosh", "The hyperbolic cosine.", scalars.cosh),
    ("tanh", "The hyperbolic tangent.", scalars.tanh),
    ("exp", "e to this power.", arithmetic.exp),
    ("exp2", "2 to this power.", lambda x: arithmetic.power(2.0, x)),
    ("exp10", "10 to this power.", lambda x: arithmetic.power(10.0, x)),
    ("log", "The natural logarithm.", arithmetic.log),
    ("log2", "The logarithm to base 2.", lambda x: arithmetic.log(x) / 0.6931471805599453),
    ("log10", "The logarithm to base 10.", lambda x: arithmetic.log(x) / 2.302585092994046),
    ("floor", "Rounds down. The result is not an int.", arithmetic.floor),
    ("ceil", "Rounds up. The result is not an int.", arithmetic.ceil),
    ("round", "Rounds to the nearest whole number. Halves go to the even one.", arithmetic.nearest),
    ("trunc", "Rounds towards zero.", arithmetic.trunc),
    ("frac", "What is left above the floor, from 0 up to 1.", lambda x: x - arithmetic.floor(x)),
    ("saturate", "Clamps to the range from 0 to 1.", lambda x: clamp(x, 0.0, 1.0)),
    ("radians", "Converts degrees to radians.", _scaling(_DEGREE)),
    ("degrees", "Converts radians to degrees.", _scaling(1 / _DEGREE)),
):
    _by_component(_FLOATS, _name, "x", _summary, _function)

_by_component(_FLOATS, "atan2", "y x", "The angle of the direction (x, y), from -PI to PI.", arithmetic.atan2)
_by_component(_FLOATS, "pow", "x y", "x to the power y.", arithmetic.power)
_by_component(_FLOATS, "fmod", "x y", "The remainder of x / y, with the sign of x.", remainder)
_by_component(_FLOATS, "step", "threshold x", "1 from the threshold up, and 0 below.", lambda t, x: 1 if x >= t else 0)
_by_component(
    "float", "chgsign", "x y", "x, negated if y is negative.", lambda x, y: -x if arithmetic.as_int(y) < 0 else x
)
_by_component("float double int long", "abs", "x", "The size of a number, without its sign.", abs)
_by_component("float double int", "sign", "x", "-1, 0 or 1.", lambda x: (1 if x > 0 else 0) - (1 if x < 0 else 0))
_by_component(_VECTORS, "square", "x", "x times x.", lambda x: x * x)
_by_component("int uint", "ceilpow2", "x", "The first power of two that is not less.", scalars.next_power_of_two)

for _name, _names, _summary, _function in (
    ("min", "x y", "The smaller of the two.", least),
    ("max", "x y", "The greater of the two.", greatest),
    ("clamp", "valueToClamp lowerBound upperBound", "The nearest value between the bounds.", clamp),
):
    for _shape in shapes(_NUMBERS):
        math.add(f"static {{T}} {_name}({_parameters(_names)})".format(T=_shape), _summary, each(_shape, _function))

_test(_FLOATS, "isfinite", "Whether it is neither infinite nor NaN.", scalars.is_finite)
_test(_FLOATS, "isinf", "Whether it is infinite.", lambda x: abs(x) == python_math.inf)
_test(_FLOATS, "isnan", "Whether it is NaN.", lambda x: x != x)
_test("int uint", "ispow2", "Whether it is a power of two.", lambda x: x > 0 and x & (x - 1) == 0)

for _name, _summary, _function in (
    ("countbits", "How many bits are 1.", scalars.count_bits),
    ("lzcnt", "How many bits are 0 above the highest 1.", scalars.leading_zeros),
    ("tzcnt", "How many bits are 0 below the lowest 1.", scalars.trailing_zeros),
    ("floorlog2", "The logarithm to base 2, rounded down.", lambda x: 31 - scalars.leading_zeros(x)),
    ("ceillog2", "The logarithm to base 2, rounded up.", lambda x: 32 - scalars.leading_zeros(uint(x) - 1)),
):
    for _shape in shapes("int uint"):
        math.add(f"static {_shape.of('int')} {_name}({_shape} x)", _summary, each(_shape.of("int"), _function))

for _source, _target, _function in (
    ("float", "int", arithmetic.as_int),
    ("float", "uint", lambda x: uint(arithmetic.as_int(x))),
    ("int", "float", arithmetic.as_float),
    ("uint", "float", lambda x: arithmetic.as_float(convert(x, int))),
    ("int", "uint", uint),
    ("uint", "int", lambda x: convert(x, int)),
):
    for _shape in shapes(_target):
        _signature = f"static {_shape} as{_target}({_shape.of(_source)} x)"
        math.add(_signature, "The same bits, read as another type.", each(_shape, _function))


def lerp(start: Any, end: Any, t: Any) -> Any:
    """Goes from `start` at t = 0 to `end` at t = 1, and on beyond them."""
    return start + t * (end - start)


_formula(_FLOATS, "lerp", "start end t")(lerp)
_family(shapes(_FLOATS, SIZES), "{T} lerp({T} start, {T} end, {S} t)", lerp.__doc__ or "", constant(lerp))


@_formula(_FLOATS, "unlerp", "start end x")
def _unlerp(start: float, end: float, x: float) -> float:
    """How far x is along the way: 0 at `start` and 1 at `end`."""
    return (x - start) / (end - start)


@_formula(_FLOATS, "remap", "srcStart srcEnd dstStart dstEnd x")
def _remap(start: float, end: float, new_start: float, new_end: float, x: float) -> float:
    """Carries x from its place in one range to the same place in another."""
    return new_start + (x - start) / (end - start) * (new_end - new_start)


@_formula(_FLOATS, "smoothstep", "xMin xMax x")
def _smoothstep(low: float, high: float, x: float) -> Any:
    """Rises smoothly from 0 to 1 as x crosses the range."""
    t = clamp((x - low) / (high - low), 0.0, 1.0)
    return type(x)(t * t * (3.0 - 2.0 * t))


@_formula(_NUMBERS, "mad", "mulA mulB addC")
def _multiply_and_add(a: float, b: float, c: float) -> float:
    """Multiplies the first two, and adds the third."""
    return a * b + c


def _sine_and_cosine(shape: Shape) -> Implementation:
    fit = fitting(shape.scalar)
    sine, cosine = each(shape, lambda x: fit(arithmetic.sin(x))), each(shape, lambda x: fit(arithmetic.cos(x)))

    def both(x: Any, first: Any, second: Any) -> None:
        store(first, sine(x))
        store(second, cosine(x))

    return both


def _choose(if_false: Any, if_true: Any, test: bool) -> Any:
    return if_true if test else if_false


_SELECT = "The second value where the test is true, and the first where it is false."
_family(shapes(_FLOATS), "void sincos({T} x, out {T} s, out {T} c)", "The sine and the cosine.", _sine_and_cosine)
_family(shapes(_NUMBERS), "{T} select({T} falseValue, {T} trueValue, bool test)", _SELECT, constant(_choose))
_family(
    shapes(_VECTORS, SIZES), "{T} select({T} falseValue, {T} trueValue, {B} test)", _SELECT, lambda s: each(s, _choose)
)
_family(
    shapes(f"bool {_VECTORS}", SIZES), "bool any({T} x)", "Whether some component is true, or not 0.", constant(any)
)
_family(
    shapes(f"bool {_VECTORS}", SIZES), "bool all({T} x)", "Whether every component is true, or not 0.", constant(all)
)
_family(shapes("float int uint", SIZES), "uint hash({T} v)", "A number that is the same for equal vectors.", hash_of)


def _fit(x: Any) -> Any:
    """Rounds a float and wraps an int. The other number types keep themselves in range."""
    return float32(x) if type(x) is float else int32(x) if type(x) is int else x


def _reduce(function: Implementation, x: Any) -> Any:
    """Combines a vector's components in Unity's order, which for four is in pairs."""
    first = function(x[0], x[1])
    if len(x) == 2:
        return first
    return function(first, x[2]) if len(x) == 3 else function(first, function(x[2], x[3]))


def dot(a: Any, b: Any) -> Any:
    """The sum of the products of the components."""
    products = a * b
    if not isinstance(products, tuple):
        return _fit(products)
    total = products[0]
    for product in products[1:]:
        total = _fit(total + product)
    return total


def length(x: Any) -> Any:
    """The length of a vector."""
    return _fit(arithmetic.sqrt(dot(x, x))) if isinstance(x, tuple) else abs(x)


def distance_squared(a: Any, b: Any) -> Any:
    """The square of the distance, which spares the square root."""
    way = _fit(b - a)
    return dot(way, way)


def normalize(x: Any) -> Any:
    """The same direction with a length of 1. A zero vector gives NaNs."""
    return x * rsqrt(dot(x, x))


def normalize_safely(x: Any, otherwise: Any) -> Any:
    """The same direction with a length of 1, or the default if the vector is too short to have one."""
    squared = dot(x, x)
    return x * rsqrt(squared) if squared > _SMALLEST_NORMAL else otherwise


def cross(a: Any, b: Any) -> Any:
    """A vector at right angles to both."""
    cls = type(a)
    return cls(a.y, a.z, a.x) * cls(b.z, b.x, b.y) - cls(a.z, a.x, a.y) * cls(b.y, b.z, b.x)


def reflect(direction: Any, normal: Any) -> Any:
    """The direction after a bounce off a surface. The normal must have a length of 1."""
    return direction - normal * 2.0 * dot(direction, normal)


def project(a: Any, onto: Any) -> Any:
    """The part of the first vector that lies along the second."""
    return onto * divide(dot(a, onto), dot(onto, onto))


def _project_safely(a: Any, onto: Any, otherwise: Any) -> Any:
    """The part of the first vector that lies along the second, or the default if that is not finite."""
    found = project(a, onto)
    return found if all(tuple(scalars.is_finite(part) for part in found)) else otherwise


for _kinds, _signature, _function in (
    (shapes(_VECTORS), "{S} dot({T} x, {T} y)", dot),
    (shapes(_FLOATS), "{S} length({T} x)", length),
    (shapes(_FLOATS), "{S} distancesq({T} x, {T} y)", distance_squared),
    (shapes(_FLOATS, SIZES), "{T} normalize({T} x)", normalize),
    (shapes(_FLOATS, SIZES), "{T} normalizesafe({T} x, {T} defaultvalue = default)", normalize_safely),
    (shapes(_FLOATS, (3,)), "{T} cross({T} x, {T} y)", cross),
    (shapes(_FLOATS, SIZES), "{T} reflect({T} i, {T} n)", reflect),
    (shapes(_FLOATS, SIZES), "{T} project({T} a, {T} ontoB)", project),
    (shapes(_FLOATS, SIZES), "{T} projectsafe({T} a, {T} ontoB, {T} defaultValue = default)", _project_safely),
):
    _family(_kinds, _signature, _function.__doc__ or "", constant(_function))

for _kinds, _signature, _summary, _function in (
    (shapes(_FLOATS), "{S} lengthsq({T} x)", "The square of the length.", lambda x: dot(x, x)),
    (
        shapes(_FLOATS),
        "{S} distance({T} x, {T} y)",
        "The distance between two points.",
        lambda a, b: length(_fit(b - a)),
    ),
    (shapes(_VECTORS, SIZES), "{S} cmin({T} x)", "The smallest component.", lambda x: _reduce(least, x)),
    (shapes(_VECTORS, SIZES), "{S} cmax({T} x)", "The greatest component.", lambda x: _reduce(greatest, x)),
    (shapes(_VECTORS, SIZES), "{S} csum({T} x)", "The sum of the components.", lambda x: _reduce(_add, x)),
):
    _family(_kinds, _signature, _summary, constant(_function))


def _add(a: Any, b: Any) -> Any:
    return _fit(a + b)


for _shape in shapes(f"bool {_VECTORS}", SIZES):
    for _names, _function in constructors(_shape):
        math.add(f"static {_shape} {_shape}({_names})", f"The same as `new {_shape}`.", _function)
