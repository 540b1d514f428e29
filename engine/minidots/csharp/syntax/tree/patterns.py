"""The patterns that `is` and `switch` match a value against."""

from __future__ import annotations

from dataclasses import dataclass

from .expressions import Variable, VariableGroup
from .node import Expression, Node, Pattern, Type


@dataclass(slots=True, eq=False, repr=False)
class DiscardPattern(Pattern):
    """`_`."""


@dataclass(slots=True, eq=False, repr=False)
class ConstantPattern(Pattern):
    """`3`, `null` or `Mode.Idle`.

    A bare or dotted name is parsed as this even if it names a type, as in `x is Enemy`. Only binding can tell which
    it is.
    """

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class TypePattern(Pattern):
    """`Enemy enemy`, or with no variable what can only be a type, such as `int` or `List<T>`."""

    type: Type
    variable: Variable | None


@dataclass(slots=True, eq=False, repr=False)
class VarPattern(Pattern):
    """`var x` or `var (a, b)`."""

    variable: Variable | VariableGroup


@dataclass(slots=True, eq=False, repr=False)
class RelationalPattern(Pattern):
    """`< 3`, and likewise `<=`, `>` and `>=`."""

    operator: str
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class NotPattern(Pattern):
    """`not pattern`."""

    pattern: Pattern


@dataclass(slots=True, eq=False, repr=False)
class BinaryPattern(Pattern):
    """`left and right` or `left or right`. A chain nests to the left."""

    operator: str
    left: Pattern
    right: Pattern


@dataclass(slots=True, eq=False, repr=False)
class Subpattern(Node):
    """`Name: pattern` inside a recursive pattern."""

    name: str | None
    pattern: Pattern


@dataclass(slots=True, eq=False, repr=False)
class RecursivePattern(Pattern):
    """`Point(1, var y) { Z: 0 } point`, where each part may be left out."""

    type: Type | None
    positional: list[Subpattern] | None
    properties: list[Subpattern] | None
    variable: Variable | None
