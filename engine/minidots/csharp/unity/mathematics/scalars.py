"""The number types of Unity.Mathematics, and its operations on one number, with C#'s rounding and wrapping."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from minidots import mathematics as engine
from minidots._types import arithmetic
from minidots._types.scalars import double, long, uint, ulong
from minidots.values import convert, divide, float32, int32, make

from ...declarations import Implementation

NUMBERS: dict[str, Any] = {"float": float, "double": double, "int": int, "uint": uint, "long": long, "ulong": ulong}
SIZES = (2, 3, 4)


class Shape(NamedTuple):
    """A number, which has size 1, or a vector of them."""

    scalar: str
    size: int

    def __str__(self) -> str:
        return self.scalar if self.size == 1 else f"{self.scalar}{self.size}"

    @property
    def python(self) -> Any:
        return NUMBERS.get(self.scalar, bool) if self.size == 1 else getattr(engine, str(self))

    def of(self, scalar: str) -> "Shape":
        return Shape(scalar, self.size)


def shapes(scalars: str, sizes: tuple[int, ...] = (1, *SIZES)) -> list[Shape]:
    """Every shape of the number types that `scalars` lists. There are no vectors of 64-bit integers."""
    return [Shape(name, size) for name in scalars.split() for size in sizes if size == 1 or "long" not in name]


def each(result: Shape, function: Implementation) -> Implementation:
    """Applies a function of numbers to each component of vectors that have the size of `result`."""
    if result.size == 1:
        return function
    cls = result.python
    return lambda *vectors: make(cls, *[function(*parts) for parts in zip(*vectors, strict=True)])


def fitting(scalar: str) -> Callable[[Any], Any]:
    """What brings the result of one Python operation back into the type."""
    return {"float": float32, "int": int32}.get(scalar) or NUMBERS[scalar]


def cast(scalar: str) -> Callable[[Any], Any]:
    """C#'s cast to this type. As in Unity's vectors, true becomes 1."""
    kind = NUMBERS[scalar]
    return lambda x: convert((1 if x else 0) if isinstance(x, bool) else x, kind)


def least(x: Any, y: Any) -> Any:
    """As in Unity, a NaN loses to any number."""
    return x if (y != y) | (x < y) else y


def greatest(x: Any, y: Any) -> Any:
    return x if (y != y) | (x > y) else y


def clamp(x: Any, low: Any, high: Any) -> Any:
    return greatest(low, least(high, x))


def rsqrt(x: float) -> float:
    if isinstance(x, double):
        return divide(double(1.0), double(arithmetic.sqrt(x)))
    return divide(1.0, float32(arithmetic.sqrt(x)))


def sinh(x: float) -> float:
    return x if abs(x) < 1e-4 else (arithmetic.exp(x) - arithmetic.exp(-x)) * 0.5


def cosh(x: float) -> float:
    return (arithmetic.exp(x) + arithmetic.exp(-x)) * 0.5


def tanh(x: float) -> float:
    return x if abs(x) < 1e-4 else 1.0 - 2.0 / (arithmetic.exp(x + x) + 1.0)


def is_finite(x: float) -> bool:
    return abs(x) < math.inf


def count_bits(number: int) -> int:
    bits, count = uint(number), 0
    while bits != 0:
        bits &= bits - 1
        count += 1
    return count


def leading_zeros(number: int) -> int:
    bits, count = uint(number), 32
    while bits != 0:
        bits >>= 1
        count -= 1
    return count


def trailing_zeros(number: int) -> int:
    bits = uint(number)
    return count_bits(~bits & (bits - 1))


def next_power_of_two(number: int) -> int:
    bits = uint(number) - 1
    for shift in (1, 2, 4, 8, 16):
        bits |= bits >> shift
    return bits + 1
