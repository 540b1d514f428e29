"""Python's ways to pass an operation around, such as `operator.add`, `attrgetter` and `partial`, in compiled code."""

import ast
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from minidots._plain import as_32_bit
from minidots._types.arithmetic import OPERATOR_NAMES

from .builtins import sequence, truth
from .numbers import negate
from .operations import Operations
from .values import NONE, Value, known, lift

_RELATIONS = {"eq": ast.Eq, "ne": ast.NotEq, "lt": ast.Lt, "le": ast.LtE, "gt": ast.Gt, "ge": ast.GtE}
_RELATIONS |= {"is_": ast.Is, "is_not": ast.IsNot}


def _binary(op: ast.operator, flow: Operations, left: Value, right: Value) -> Value:
    return flow.binary(op, left, right)


def _relation(op: ast.cmpop, flow: Operations, left: Value, right: Value) -> Value:
    return flow.relation(op, left, right)


def _unary(name: str, flow: Operations, value: Value) -> Value:
    return flow.unary(name, value)


def _setitem(flow: Operations, owner: Value, key: Value, value: Value) -> Value:
    flow.set_item(owner, key, value)
    return NONE


def _setattr(flow: Operations, owner: Value, name: Value, value: Value) -> Value:
    flow.set_attribute(owner, known(name, str, "setattr() needs a string"), value)
    return NONE


def _map(flow: Operations, function: Value, *columns: Value) -> Value:
    return tuple([flow.call(function, row) for row in zip(*map(sequence, columns), strict=False)])


def call_object(flow: Operations, function: Any, args: list[Value], named: dict[str, Value]) -> Value:
    """Calls a `partial`, an `attrgetter`, an `itemgetter` or a `methodcaller`."""
    if isinstance(function, partial):
        fixed = {name: lift(value, name) for name, value in function.keywords.items()}
        return flow.call(lift(function.func, "partial"), [*lift(function.args, "partial"), *args], fixed | named)
    (owner,), held = args, function.__reduce__()[1]  # Pickling is the only way to ask what one of these holds.
    if isinstance(function, operator.methodcaller):
        return flow.call(flow.attribute(owner, held[0]), lift(held[1:], "methodcaller"))
    found = []
    for step in held:
        value = owner
        for name in step.split(".") if isinstance(function, operator.attrgetter) else ():
            value = flow.attribute(value, name)
        found.append(flow.item(owner, lift(step, "key")) if isinstance(function, operator.itemgetter) else value)
    return found[0] if len(found) == 1 else tuple(found)


OPERATOR_FUNCTIONS: dict[Any, Callable[..., Value]] = {
    **{getattr(operator, f"__{name}__"): partial(_binary, getattr(ast, op)()) for op, name in OPERATOR_NAMES.items()},
    **{getattr(operator, name): partial(_relation, op()) for name, op in _RELATIONS.items()},
    **{getattr(operator, name): partial(_unary, name) for name in ("neg", "pos", "invert")},
    operator.not_: lambda flow, value: negate(flow, truth(flow, value)),
    operator.contains: lambda flow, owner, key: flow.relation(ast.In(), key, owner),
    operator.getitem: lambda flow, owner, key: flow.item(owner, key),
    operator.setitem: _setitem,
    getattr: lambda flow, owner, name: flow.attribute(owner, known(name, str, "getattr() needs a string")),
    setattr: _setattr,
    map: _map,
    as_32_bit: lambda flow, function: function,  # Compiled code is 32-bit as it is.
}
