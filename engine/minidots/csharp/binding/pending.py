"""Expressions that get their type from the place where they are used, and the arguments of a call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..syntax import tree as syntax
from . import builtin as b
from . import conversions
from .symbols import Method, NamedType, TupleType, Type
from .tree import Choice, Constant, Expression, NewTuple


class Pending(Expression):
    """`null`, `default`, `new()`, `throw`, `out var x`, a lambda or a method's name. None is left in a finished tree.

    `fits` says whether it can become a type, and `finish` makes it so, or reports why it cannot.
    """

    description: str
    fits: Callable[[Type], bool]
    finish: Callable[[Type], Expression]
    # For a lambda or a method's name: what it returns when given these types, and the types that it spells out.
    result: Callable[[Sequence[Type]], Type | None] | None = None
    parameter_types: Sequence[Type] = ()


@dataclass(eq=False, slots=True)
class Argument:
    """`modifier` is "", "ref", "in" or "out"."""

    value: Expression
    modifier: str = ""
    name: str | None = None


def is_null(value: Expression) -> bool:
    return isinstance(value, Pending) and value.description == "null"


def without_type(value: Expression) -> Expression:
    """A `switch` as its place may type it, if its own type does not convert. Any other value as it is."""
    return value.untyped() if isinstance(value, Choice) and value.untyped else value


def lacks_type(type: Type) -> bool:
    """Whether this is the type of a `Pending`, or of a tuple that holds one."""
    return type is b.UNTYPED or (isinstance(type, TupleType) and any(map(lacks_type, type.parts)))


def describe(value: Expression) -> str:
    return value.description if isinstance(value, Pending) else f"'{value.type}'"


def invoke_of(type: Type) -> Method | None:
    """The method that stands for calling a delegate type."""
    found = type.members("Invoke") if isinstance(type, NamedType) and type.keyword == "delegate" else ()
    return found[0] if found and isinstance(found[0], Method) else None


def constant_fits(value: Expression, target: Type) -> bool:
    """An `int` constant converts to any integer type that can hold it, and a zero to any enum."""
    if not isinstance(value, Constant) or value.type not in b.INTEGERS or value.type is b.CHAR:
        return False
    if target.keyword == "enum":
        return bool(value.value == 0)
    narrows = value.type is b.INT or (value.type is b.LONG and target is b.ULONG)
    return narrows and target in b.INTEGERS and target is not b.CHAR and value.value in b.range_of(target)


def fits_as_it_is(value: Expression, target: Type) -> bool:
    """Whether a value converts to a type without a cast, and without an operator that a type declares."""
    if isinstance(value, Pending):
        return target.is_error or value.fits(target)
    inner = b.inside_nullable(target) or target
    if isinstance(value, NewTuple) and isinstance(inner, TupleType):
        return len(value.elements) == len(inner.parts) and all(map(fits, value.elements, inner.parts))
    if isinstance(value, NewTuple) and lacks_type(value.type):
        return target.is_error
    return bool(conversions.standard(value.type, target)) or constant_fits(value, inner)


def operator_for(value: Expression, target: Type, *, cast: bool = False) -> Method | None:
    return conversions.declared(value.type, target, cast=cast, accepts=lambda type: fits_as_it_is(value, type))


def fits(value: Expression, target: Type) -> bool:
    """Whether a value converts to a type without a cast."""
    if value.type is target or fits_as_it_is(value, target):
        return True
    return (is_null(value) or not isinstance(value, Pending)) and operator_for(value, target) is not None


def position(node: syntax.Node) -> syntax.Node:
    """Where an error about a call or a member belongs: at the name after the last dot."""
    if isinstance(node, syntax.Call):
        node = node.target
    return node.member if isinstance(node, syntax.MemberAccess) else node
