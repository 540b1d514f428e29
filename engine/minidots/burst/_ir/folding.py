"""Constant folding and algebraic identities. No rule here may change a result."""

import math
import operator
import struct
from collections.abc import Callable, Sequence
from typing import Any

from minidots._types.arithmetic import divide_floats, truncate, wrap
from minidots._types.scalars import round_to_float

from .nodes import FALSE, FLOATS, INTEGERS, TRUE, WIDE, Op, constant, is_vector, zero

Pure = Callable[..., Op]
"""`Builder.pure`, which makes an operation or finds an equal one that has been made."""

_COMMUTATIVE = frozenset({"add", "mul", "and", "or", "xor", "eq", "ne"})
_FORMATS = {"int": "<i", "uint": "<I", "float": "<f"}


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _rounding(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


_EVALUATORS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs", "xor", "eq", "ne", "lt", "le")},
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "min": min,
    "max": max,
    "div": divide_floats,
    "quotient": _quotient,
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else math.nan,
    "floor": _rounding(math.floor),
    "ceil": _rounding(math.ceil),
    "trunc": _rounding(math.trunc),
    "nearest": _rounding(round),
}


def typed_constant(type: str, value: Any) -> Op:
    """`value`, rounded or wrapped to fit `type`."""
    if type == "bool":
        return TRUE if value else FALSE
    if type in FLOATS:
        return constant(type, round_to_float(value) if type == "float" else float(value))
    return constant(type, truncate(value, type) if isinstance(value, float) else wrap(value, type))


def _evaluate(name: str, type: str, args: Sequence[Op]) -> Op | None:
    values = [arg.detail for arg in args]
    if name == "convert":
        return typed_constant(type, values[0])
    if name == "bitcast":
        return constant(type, struct.unpack(_FORMATS[type], struct.pack(_FORMATS[args[0].type], values[0]))[0])
    if name in ("shl", "shr"):
        values[1] &= 63 if type in WIDE else 31
    evaluator = _EVALUATORS.get(name)
    return None if evaluator is None else typed_constant(type, evaluator(*values))


def _with_constant(pure: Pure, name: str, type: str, left: Op, right: Op) -> Op | None:
    value = right.detail
    if type == "bool" and name in ("and", "or"):
        return left if value == (name == "and") else right
    if name in ("mul", "div", "quotient") and value == 1:
        return left
    if type in INTEGERS:
        if value == 0 and name in ("add", "sub", "or", "xor", "shl", "shr"):
            return left
        if value == 0 and name in ("mul", "and"):
            return right
        if name == "sub":  # So that `i - 1` is known to advance with `i`, as `i + 1` is.
            return pure("add", type, left, typed_constant(type, -value))
        if name == "add" and left.name == "add" and left.args[1].name == "const":
            return pure("add", type, left.args[0], typed_constant(type, left.args[1].detail + value))
    elif name == "div" and 2.0**-64 < abs(value) < 2.0**64 and abs(math.frexp(value)[0]) == 0.5:
        return pure("mul", type, left, constant(type, 1 / value))  # Exact for a power of two.
    return None


def _select(pure: Pure, type: str, condition: Op, chosen: Op, other: Op) -> Op | None:
    if condition.name == "const":
        return chosen if condition.detail else other
    if chosen is other:
        return chosen
    if is_vector(type):
        return None
    if type == "bool":
        if other is FALSE or other is condition:
            return pure("and", type, condition, chosen)
        if chosen is TRUE or chosen is condition:
            return pure("or", type, condition, other)
    nothing = zero(type)
    if other is nothing:
        if chosen.name == "select" and chosen.args[2] is nothing:
            both = pure("and", "bool", condition, chosen.args[0])
            return pure("select", type, both, chosen.args[1], nothing)
    elif chosen is nothing or condition.name == "not":
        return pure("select", type, pure("not", "bool", condition), other, chosen)
    if condition.name == "lt":
        # `min` and `max` keep their first operand on a tie or a NaN, exactly as these two selections do.
        low, high = condition.args
        if chosen is low and other is high:
            return pure("min", type, high, low)
        if chosen is high and other is low:
            return pure("max", type, low, high)
    return None


def fold(pure: Pure, name: str, type: str, args: Sequence[Op]) -> Op | None:
    """A simpler value equal to this operation, if there is one."""
    first = args[0]
    if name == "select":
        return _select(pure, type, *args)
    if len(args) == 1:
        if name in ("convert", "bitcast") and first.type == type:
            return first
        if name in ("not", "neg") and first.name == name:
            return first.args[0]
        if name == "lane" and first.name == "splat":
            return first.args[0]
        return _evaluate(name, type, args) if first.name == "const" else None
    second = args[1]
    if second.name == "const" and not is_vector(type):
        if first.name == "const":
            return _evaluate(name, type, args)
        return _with_constant(pure, name, type, first, second)
    if first.name == "const" and name in _COMMUTATIVE:
        return pure(name, type, second, first)
    if name == "or" and first.name == second.name == "le" and first.args[0] is second.args[0]:
        limit = first.args[0]
        if limit.type == "uintx4":  # Indices that are checked against one length: only the greatest matters.
            return pure("le", type, limit, pure("max", limit.type, first.args[1], second.args[1]))
    if first is second and name in ("and", "or", "min", "max"):
        return first
    if first is second and first.type in INTEGERS and name in ("eq", "ne", "lt", "le"):
        return TRUE if name in ("eq", "le") else FALSE
    return None
