"""C#'s unchecked arithmetic. An `int` or a `float` is Python's own; the other types are the engine's classes."""

import math
from typing import Any

from minidots._types.arithmetic import DIVISION_BY_ZERO, DIVISION_OVERFLOW, divide_floats, exact, truncate
from minidots._types.scalars import FLOAT_CELL, double, long, uint, ulong

_WIDE = (uint, long, ulong)
_SMALLEST = {int: -(1 << 31), long: -(1 << 63)}


@exact
def int32(x: int) -> int:
    """Wraps the result of an operation on ints, as in `int32(a + b)`."""
    return x if -0x80000000 <= x <= 0x7FFFFFFF else ((x + 0x80000000) & 0xFFFFFFFF) - 0x80000000


@exact
def float32(x: float) -> float:
    """Rounds the result of an operation on floats, as in `float32(a * b)`."""
    FLOAT_CELL[0] = x
    return FLOAT_CELL[0]


def _check_division(a: int, b: int) -> None:
    if not b:
        raise ZeroDivisionError(DIVISION_BY_ZERO)
    if b == -1 and a == _SMALLEST.get(type(a)):
        raise OverflowError(DIVISION_OVERFLOW)


@exact
def quotient(a: int, b: int) -> int:
    """Divides two integers of one type, and rounds towards zero."""
    if b > 0 and a >= 0:
        return a // b
    _check_division(a, b)
    whole = abs(a) // abs(b)
    return type(a)(whole if (a < 0) == (b < 0) else -whole)


@exact
def remainder(a: Any, b: Any) -> Any:
    """What is left after `quotient`, with the sign of `a`. It takes two floats or two doubles as well."""
    if isinstance(a, float):
        return type(a)(math.fmod(a, b) if b and not math.isinf(a) else math.nan)
    if b > 0 and a >= 0:
        return a % b
    _check_division(a, b)
    left = abs(a) % abs(b)
    return type(a)(-left if a < 0 else left)


@exact
def divide(a: float, b: float) -> float:
    """Divides two floats or two doubles. A divisor of zero gives infinity or NaN."""
    if type(a) is double:
        return a / b if b else double(divide_floats(a, b))
    FLOAT_CELL[0] = a / b if b else divide_floats(a, b)
    return FLOAT_CELL[0]


@exact
def shift_left(a: int, n: int) -> int:
    """Shifts by the low five bits of `n`, or the low six for a 64-bit `a`. The result has the type of `a`."""
    if type(a) is int:
        return int32(a << (n & 31))
    return a << (n & (31 if type(a) is uint else 63))


@exact
def shift_right(a: int, n: int) -> int:
    """Like `shift_left`. A signed type keeps its sign."""
    return a >> (n & (31 if type(a) is int or type(a) is uint else 63))


def _sticky(x: int) -> int:
    """Shortens a 64-bit integer to what a double holds, in a way that leaves its nearest float the same.

    Python can only reach a float through a double, and rounding twice may end on the wrong side of a tie.
    """
    size = abs(x)
    kept = size >> 11 << 11 | (size & 0x7FF != 0) << 11
    return kept if x > 0 else -kept


@exact
def convert(x: Any, kind: Any) -> Any:
    """C#'s unchecked cast of a number to the type `kind`.

    An integer keeps its low bits. A float loses its fraction; if it is out of range it becomes the nearest value, and
    NaN becomes 0. A type narrower than `int` is reached through `int`.
    """
    if kind is float:
        FLOAT_CELL[0] = _sticky(x) if isinstance(x, int) and abs(x) > 1 << 53 else x
        return FLOAT_CELL[0]
    if kind is double:
        return double(x)
    if isinstance(x, float):
        x = truncate(x, kind.__name__ if kind in _WIDE else "int")
    return int32(int(x)) if kind is int else kind(x)
