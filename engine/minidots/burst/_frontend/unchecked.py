"""The arithmetic of `minidots.values` in compiled code. It is C#'s, which is nearly the processor's own."""

from collections.abc import Callable
from functools import partial
from math import inf, nan
from typing import Any

from minidots import values
from minidots._types.arithmetic import DIVISION_BY_ZERO, DIVISION_OVERFLOW, INTEGER_RANGES, floor

from .._ir.folding import typed_constant
from .._ir.nodes import FLOATS, WIDE, Op, constant, zero
from .flow import Flow
from .numbers import arithmetic, convert, negate, number, promote
from .operations import Operations
from .values import Value, known


def _operands(flow: Flow, *operands: Value) -> list[Op]:
    return promote(flow, *[number(each, "An operand") for each in operands])


def _quotient(flow: Flow, left: Value, right: Value) -> Op:
    a, b = _operands(flow, left, right)
    kind, pure = a.type, flow.pure
    signed = kind in ("int", "long")
    if b.name == "const" and b.detail > 0 and b.detail.bit_count() == 1:
        # A shift rounds down, so a negative number is first raised by the divisor less one.
        if signed:
            sign = pure("shr", kind, a, constant(kind, 63 if kind in WIDE else 31))
            a = pure("add", kind, a, pure("and", kind, sign, constant(kind, b.detail - 1)))
        return pure("shr", kind, a, constant(kind, b.detail.bit_length() - 1))
    unsafe = pure("eq", "bool", b, zero(kind))
    flow.check(negate(flow, unsafe), lambda _: ZeroDivisionError(DIVISION_BY_ZERO))
    if signed:
        smallest = pure("eq", "bool", a, constant(kind, INTEGER_RANGES[kind][0]))
        overflows = pure("and", "bool", smallest, pure("eq", "bool", b, constant(kind, -1)))
        flow.check(negate(flow, overflows), lambda _: OverflowError(DIVISION_OVERFLOW))
        unsafe = pure("or", "bool", unsafe, overflows)
    # The optimiser may move the division above those checks, where it must still not trap.
    return pure("quotient", kind, a, pure("select", kind, unsafe, constant(kind, 1), b))


def _with_sign_of(a: float, size: float) -> float:
    return -size if a < 0 else size if a else a


def _remainder_by_power_of_two(a: float, b: float) -> float:
    """Dividing and multiplying by a power of two round nothing."""
    return _with_sign_of(a, abs(a) - floor(abs(a) / b) * b)


def _float_remainder(a: float, b: float) -> float:
    """Long division. Each subtraction is exact, since it takes away at least half of what is left."""
    rest, size = abs(a), abs(b)
    if not (rest < inf and size > 0):
        return nan
    step = size
    while step + step <= rest:
        step += step
    while rest >= size:
        rest = rest - step if rest >= step else rest
        step *= 0.5
    return _with_sign_of(a, rest)


def _remainder(flow: Operations, left: Value, right: Value) -> Value:
    a, b = _operands(flow, left, right)
    if a.type in FLOATS:
        simple = b.name == "const" and 1 <= b.detail < inf and b.detail % 1 == 0 and int(b.detail).bit_count() == 1
        return flow.inline(_remainder_by_power_of_two if simple else _float_remainder, [a, b])  # type: ignore[arg-type]
    return flow.pure("sub", a.type, a, flow.pure("mul", a.type, _quotient(flow, a, b), b))


def _to(kind: str, flow: Flow, value: Value) -> Op:
    value = number(value, "What is converted")
    if value.name == "const" and kind == "float":
        return typed_constant(kind, values.convert(value.detail, float))
    return convert(flow, value, kind)


def _operator(symbol: str, flow: Flow, left: Value, right: Value) -> Op:
    return arithmetic(flow, symbol, number(left, "An operand"), number(right, "An operand"))


ARITHMETIC_FUNCTIONS: dict[Any, Callable[..., Value]] = {
    values.int32: partial(_to, "int"),
    values.float32: partial(_to, "float"),
    values.convert: lambda flow, value, kind: _to(known(kind, type, "convert() needs a type").__name__, flow, value),
    values.quotient: _quotient,
    values.remainder: _remainder,
    values.divide: partial(_operator, "truediv"),
    values.shift_left: partial(_operator, "lshift"),
    values.shift_right: partial(_operator, "rshift"),
}
