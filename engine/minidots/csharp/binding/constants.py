"""Works out operators and casts on constants, as the program would while running.

In checked code a result that does not fit raises OverflowError. An integer divided by zero raises ZeroDivisionError.
"""

import operator
from collections.abc import Callable
from typing import Any

from minidots import values
from minidots._types.scalars import double, long, uint, ulong, wrap

from . import builtin as b
from .symbols import Type

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_EXACT: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "%": values.remainder,
}
_WIDE: dict[Type, Any] = {b.UINT: uint, b.LONG: long, b.ULONG: ulong}


def convert(value: Any, type: Type, *, checked: bool) -> Any:
    if type is b.BOOL:
        return value
    if type is b.FLOAT:
        return values.convert(value, float)
    if type is b.DOUBLE:
        return float(value)
    if checked and (value != value or int(value) not in b.range_of(type)):
        raise OverflowError
    if isinstance(value, float):
        value = values.convert(value, _WIDE.get(type, int))
    return wrap(int(value), *b.INTEGERS[type])


def unary(symbol: str, value: Any, type: Type, *, checked: bool) -> Any:
    if symbol == "!":
        return not value
    return convert(~value, type, checked=False) if symbol == "~" else convert(-value, type, checked=checked)


def binary(symbol: str, left: Any, right: Any, type: Type, *, checked: bool) -> Any:
    """`type` is that of the left operand."""
    if symbol in COMPARISONS:
        return COMPARISONS[symbol](left, right)
    if symbol in ("<<", ">>"):
        count = right & b.INTEGERS[type][0] - 1
        return convert(left << count if symbol == "<<" else left >> count, type, checked=False)
    if type is b.LONG and symbol in ("/", "%"):  # As plain ints, int.MinValue / -1 would overflow.
        left, right = long(left), long(right)
    if symbol == "/":
        exact = values.quotient(left, right) if type in b.INTEGERS else values.divide(double(left), double(right))
    else:
        exact = _EXACT[symbol](left, right)
    return convert(exact, type, checked=checked)
