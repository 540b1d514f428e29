"""What single operations mean inside a job. The plain run calls these, and compiled code has to agree with them."""

import math
from array import array
from collections.abc import Callable
from typing import Any, TypeVar

from minidots._errors import message
from minidots._types.scalars import double, long, uint, ulong

F = TypeVar("F", bound=Callable[..., Any])

# An operation on two numbers converts both to whichever of their types comes later here.
NUMBER_TYPES: dict[str, Any] = {
    "int": int,
    "uint": uint,
    "long": long,
    "ulong": ulong,
    "float": float,
    "double": double,
}
RANKED_TYPES = tuple(NUMBER_TYPES)
OPERATOR_NAMES = {
    "Add": "add",
    "Sub": "sub",
    "Mult": "mul",
    "Div": "truediv",
    "FloorDiv": "floordiv",
    "Mod": "mod",
    "Pow": "pow",
    "LShift": "lshift",
    "RShift": "rshift",
    "BitAnd": "and",
    "BitOr": "or",
    "BitXor": "xor",
    "MatMult": "matmul",
}
DIVISION_BY_ZERO = message("division_by_zero")
DIVISION_OVERFLOW = message("division_overflow")
INTEGER_RANGES = {
    "int": (-(1 << 31), (1 << 31) - 1),
    "uint": (0, (1 << 32) - 1),
    "long": (-(1 << 63), (1 << 63) - 1),
    "ulong": (0, (1 << 64) - 1),
}


def exact(function: F) -> F:
    """Marks a function that gives 32-bit results as it stands, so that the plain run need not slow it down."""
    function._as_32_bit = (function, function)  # type: ignore[attr-defined]
    return function


def in_job() -> bool:
    """False on the main thread. A plain job and the compiler each put True in the place of this call."""
    return False


def wrap(value: int, type: str) -> int:
    """Keeps the low bits, as unchecked C# does."""
    low, high = INTEGER_RANGES[type]
    return ((int(value) - low) & (high - low)) + low


def truncate(value: float, type: str) -> int:
    """Drops the fraction. What does not fit becomes the nearest value that does, and NaN becomes 0."""
    low, high = INTEGER_RANGES[type]
    return 0 if value != value else int(max(low, min(high, value)))


def literal_type(value: int) -> str:
    """The first integer type that holds `value`, which is how C# types a literal."""
    return next((type for type, (low, high) in INTEGER_RANGES.items() if low <= value <= high), "ulong")


def divide_floats(a: float, b: float) -> float:
    if b:
        return a / b
    return math.nan if a == 0 or a != a else math.copysign(math.inf, a) * math.copysign(1.0, b)


def _same_width(result: float, x: float) -> float:
    return double(result) if type(x) is double else result


def _whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: _same_width(math.copysign(function(x), x), x) if math.isfinite(x) else x


def _or_nan(function: Callable[[float], float]) -> Callable[[float], float]:
    def total(x: float) -> float:
        try:
            return function(x)
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return total


# Like a processor, and unlike the `math` module, these give NaN or infinity instead of raising, and always a float.
floor, ceil, trunc, nearest = _whole(math.floor), _whole(math.ceil), _whole(math.trunc), _whole(round)
sin, cos, tan, asin, acos, exp = map(_or_nan, (math.sin, math.cos, math.tan, math.asin, math.acos, math.exp))


def sqrt(x: float) -> float:
    return _same_width(math.sqrt(x) if x >= 0 else math.nan, x)


def log(x: float) -> float:
    return math.log(x) if x > 0 else -math.inf if x == 0 else math.nan


def atan2(y: float, x: float) -> float:
    return math.atan2(y, x)


def power(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (ValueError, OverflowError):
        if x < 0 and y % 1:
            return math.nan
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf


def as_float(bits: int) -> float:
    """The float with these bits."""
    return array("f", array("I", [bits & 0xFFFFFFFF]).tobytes())[0]


def as_int(value: float) -> int:
    """The bits of this float."""
    return array("i", array("f", [value]).tobytes())[0]


def _finite(x: float) -> bool:
    return abs(x) < math.inf


def _infinite(x: float) -> bool:
    return abs(x) == math.inf


def _not_a_number(x: float) -> bool:
    return x != x


def _copy_sign(x: float, y: float) -> float:
    return as_float(as_int(x) & 0x7FFFFFFF | as_int(y) & -0x80000000)


def _floor_to_int(x: float) -> int:
    return x if isinstance(x, int) else int(floor(x))


def _ceil_to_int(x: float) -> int:
    return x if isinstance(x, int) else int(ceil(x))


def _trunc_to_int(x: float) -> int:
    return int(x)


def _round(x: float, ndigits: int | None = None) -> float:
    if ndigits is not None:
        return nearest(x * 10.0**ndigits) / 10.0**ndigits
    return x if isinstance(x, int) else int(nearest(x))


def _hypot(*sides: float) -> float:
    return sqrt(sum([float(side) * side for side in sides]))


def _atan(x: float) -> float:
    return atan2(x, 1.0)


def _log(x: float, base: float | None = None) -> float:
    return log(x) if base is None else log(x) / log(base)


def _log2(x: float) -> float:
    return log(x) * 1.4426950408889634


def _log10(x: float) -> float:
    return log(x) * 0.4342944819032518


def _radians(x: float) -> float:
    return x * (math.pi / 180)


def _degrees(x: float) -> float:
    return x * (180 / math.pi)


def _fabs(x: float) -> float:
    return abs(x * 1.0)


def _divmod(a: Any, b: Any) -> tuple[Any, Any]:
    return a // b, a % b


def _sum(values: Any, /, start: Any = 0) -> Any:
    for value in values:
        start = start + value
    return start


# Inside a job, a call of a `math` function is replaced by its counterpart in these tables. The compiler has its own
# code for each of the PRIMITIVES, and compiles the COMPOSED ones from their source above.
PRIMITIVES: dict[object, Callable[..., Any]] = {
    math.sqrt: sqrt,
    math.sin: sin,
    math.cos: cos,
    math.tan: tan,
    math.asin: asin,
    math.acos: acos,
    math.atan2: atan2,
    math.exp: exp,
    math.pow: power,
}
COMPOSED: dict[object, Callable[..., Any]] = {
    math.floor: _floor_to_int,
    math.ceil: _ceil_to_int,
    math.trunc: _trunc_to_int,
    round: _round,
    sum: _sum,
    divmod: _divmod,
    math.isfinite: _finite,
    math.isinf: _infinite,
    math.isnan: _not_a_number,
    math.copysign: _copy_sign,
    math.hypot: _hypot,
    math.atan: _atan,
    math.log: _log,
    math.log2: _log2,
    math.log10: _log10,
    math.radians: _radians,
    math.degrees: _degrees,
    math.fabs: _fabs,
}
