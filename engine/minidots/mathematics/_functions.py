"""Functions of numbers and vectors. Those that take a number also take a vector, component by component."""
# mypy: disable-error-code="no-any-return"

import builtins
import math
from typing import Any, TypeVar

from minidots._types import arithmetic as _arithmetic
from minidots._types.scalars import uint

from ._vectors import components, float2, float3, float4, int2, int3, int4, vector

F = TypeVar("F", float, float2, float3, float4)
N = TypeVar("N", int, float, float2, float3, float4, int2, int3, int4)
V = TypeVar("V", float2, float3, float4)

PI = math.pi
TAU = math.tau
EPSILON = 2.0**-23
INFINITY = math.inf
_SMALLEST_NORMAL = 2.0**-126


def _each(function: Any, x: Any) -> Any:
    return vector([function(part) for part in x]) if isinstance(x, tuple) else function(x)


def _each_pair(function: Any, a: Any, b: Any) -> Any:
    if not isinstance(a, tuple) and not isinstance(b, tuple):
        return function(a, b)
    count = len(a) if isinstance(a, tuple) else len(b)
    return vector([function(x, y) for x, y in zip(components(a, count), components(b, count), strict=True)])


def sqrt(x: F) -> F:
    """NaN for a negative number."""
    return _each(_arithmetic.sqrt, x)


def rsqrt(x: F) -> F:
    return 1.0 / sqrt(x)


def sin(x: F) -> F:
    return _each(_arithmetic.sin, x)


def cos(x: F) -> F:
    return _each(_arithmetic.cos, x)


def tan(x: F) -> F:
    return _each(_arithmetic.tan, x)


def asin(x: F) -> F:
    return _each(_arithmetic.asin, x)


def acos(x: F) -> F:
    return _each(_arithmetic.acos, x)


def atan(x: F) -> F:
    return _each_pair(_arithmetic.atan2, x, 1.0)


def atan2(y: F, x: F) -> F:
    return _each_pair(_arithmetic.atan2, y, x)


def exp(x: F) -> F:
    return _each(_arithmetic.exp, x)


def log(x: F) -> F:
    return _each(_arithmetic.log, x)


def pow(x: F, y: F | float, modulus: int | None = None) -> F:
    """In a job it gives a float. Elsewhere it treats ints as Python's `pow` does, which `import *` hides."""
    if not _arithmetic.in_job() and isinstance(x, int) and isinstance(y, int) and (y >= 0 or modulus is not None):
        return builtins.pow(x, y, modulus)  # type: ignore[return-value]
    if modulus is not None:
        raise TypeError("pow takes a modulus only for ints, and only outside a job. Use % on the result.")
    return _each_pair(_arithmetic.power, x, y)


def floor(x: F) -> F:
    """A float, as in Unity; `math.floor` gives an int."""
    return _each(_arithmetic.floor, x)


def ceil(x: F) -> F:
    return _each(_arithmetic.ceil, x)


def trunc(x: F) -> F:
    return _each(_arithmetic.trunc, x)


def round(x: F, ndigits: int | None = None) -> F:
    """Halves go to the even neighbour.

    In a job it gives a float. Elsewhere it treats a finite number as Python's `round` does, which `import *` hides.
    """
    number: Any = x
    if not _arithmetic.in_job() and not isinstance(x, tuple) and math.isfinite(number):
        return builtins.round(number, ndigits)
    if ndigits is not None and (_arithmetic.in_job() or isinstance(x, tuple)):
        raise TypeError("round takes digits only for a number, and only outside a job. Write round(x * 100) / 100.")
    return _each(_arithmetic.nearest, x)


def frac(x: F) -> F:
    return x - floor(x)


def _sign(x: float) -> float:
    return (1.0 if x > 0 else 0.0) - (1.0 if x < 0 else 0.0)


def sign(x: F) -> F:
    return _each(_sign, x)


def radians(degrees: F) -> F:
    return degrees * 0.017453292519943295


def degrees(radians: F) -> F:
    return radians * 57.29577951308232


def _least(a: float, b: float) -> float:
    return min(a, b) if isinstance(a, int) and isinstance(b, int) else min(a, b) * 1.0


def _greatest(a: float, b: float) -> float:
    return max(a, b) if isinstance(a, int) and isinstance(b, int) else max(a, b) * 1.0


def minimum(a: N, b: N | float) -> N:
    """Unity's `math.min`."""
    return _each_pair(_least, a, b)


def maximum(a: N, b: N | float) -> N:
    """Unity's `math.max`."""
    return _each_pair(_greatest, a, b)


def clamp(x: N, low: N | float, high: N | float) -> N:
    return _each_pair(_greatest, _each_pair(_least, x, high), low)


def saturate(x: F) -> F:
    return clamp(x, 0.0, 1.0)


def lerp(start: F, end: F, t: float) -> F:
    return start + (end - start) * t


def unlerp(start: F, end: F, x: F) -> F:
    return (x - start) / (end - start)


def remap(from_start: F, from_end: F, to_start: F, to_end: F, x: F) -> F:
    return to_start + (to_end - to_start) * unlerp(from_start, from_end, x)


def smoothstep(start: F, end: F, x: F) -> F:
    t = saturate(unlerp(start, end, x))
    return t * t * (3.0 - 2.0 * t)


def select(if_false: N, if_true: N, test: bool) -> N:
    """In Unity's order: the value for a false test comes first."""
    return if_true if test else if_false


def csum(x: Any) -> Any:
    """The sum of a vector's components."""
    return sum(x[1:], x[0])


def cmin(x: Any) -> Any:
    return min(x)


def cmax(x: Any) -> Any:
    return max(x)


def dot(a: Any, b: Any) -> float:
    """Of two vectors, or of two quaternions."""
    if type(a) is float3 and type(b) is float3:
        return a.x * b.x + a.y * b.y + a.z * b.z
    if hasattr(a, "value"):
        return dot(a.value, b.value)
    return csum([x * y for x, y in zip(a, components(b, len(a)), strict=True)])


def cross(a: float3, b: float3) -> float3:
    ax, ay, az = a
    bx, by, bz = b
    return float3(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def length_sq(x: Any) -> float:
    return dot(x, x)


def length(x: Any) -> float:
    return _arithmetic.sqrt(dot(x, x))


def distance_sq(a: V, b: V) -> float:
    return length_sq(b - a)


def distance(a: V, b: V) -> float:
    return length(b - a)


T = TypeVar("T")


def _scaled(x: Any, factor: float) -> Any:
    return type(x)(x.value * factor) if hasattr(x, "value") else x * factor


def normalize(x: T) -> T:
    """A vector or quaternion of length 1. In a job, a zero vector gives NaNs; see `normalize_safe`."""
    return _scaled(x, 1.0 / length(x))


def normalize_safe(x: T, default: T | None = None) -> T:
    """As `normalize`, but what is too short gives `default`: by default zero, or the identity rotation."""
    squared = dot(x, x)
    if squared > _SMALLEST_NORMAL:
        return _scaled(x, 1.0 / _arithmetic.sqrt(squared))
    kind: Any = type(x)
    return (kind.identity if hasattr(x, "value") else kind.zero) if default is None else default


def reflect(direction: V, normal: V) -> V:
    return direction - normal * (2.0 * dot(direction, normal))


def project(a: V, onto: V) -> V:
    return onto * (dot(a, onto) / dot(onto, onto))


def hash_of(cell: int2 | int3 | int4) -> int:
    """A well-mixed, non-negative int, for a spatial hash. Its values are not those of Unity's `math.hash`."""
    mixed = uint(0x9E3779B9)
    for part in cell:
        mixed = (mixed ^ uint(part)) * uint(0x85EBCA6B)
        mixed ^= mixed >> 15
    return int(mixed >> 1)
