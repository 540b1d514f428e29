"""Expressions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .node import Expression, Node, Pattern, Type

if TYPE_CHECKING:
    from .declarations import Parameter
    from .statements import Block


@dataclass(slots=True, eq=False, repr=False)
class Literal(Expression):
    """A decoded literal. It is never negative: `-1` is a `Unary`.

    `type` is "int", "uint", "long", "ulong", "float", "double", "decimal", "char", "string", "bool" or "null". A
    float is already rounded to single precision. A char is a string of length 1, and a decimal is its digits as a
    string.
    """

    value: int | float | str | bool | None
    type: str


@dataclass(slots=True, eq=False, repr=False)
class Interpolation(Node):
    """`{value,alignment:format}` in an interpolated string."""

    value: Expression
    alignment: Expression | None
    format: str | None


@dataclass(slots=True, eq=False, repr=False)
class InterpolatedString(Expression):
    """`$"..."`. Its text parts are decoded."""

    parts: list[str | Interpolation]


@dataclass(slots=True, eq=False, repr=False)
class Name(Expression):
    """`speed` or `Query<A, B>`. `nameof` and the discard `_` are names too."""

    name: str
    type_arguments: list[Type]


@dataclass(slots=True, eq=False, repr=False)
class TypeExpression(Expression):
    """What can only be a type or namespace before a dot: `int.MaxValue`, `global::Unity.Jobs`."""

    type: Type


@dataclass(slots=True, eq=False, repr=False)
class This(Expression):
    """`this`."""


@dataclass(slots=True, eq=False, repr=False)
class Base(Expression):
    """`base`."""


@dataclass(slots=True, eq=False, repr=False)
class Parenthesized(Expression):
    """`(value)`."""

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Argument(Node):
    """`name: ref value`, in a call, an indexer or a tuple. `modifier` is "ref", "in" or "out"."""

    value: Expression
    modifier: str | None = None
    name: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class Tuple(Expression):
    """`(a, speed: b)`."""

    elements: list[Argument]


@dataclass(slots=True, eq=False, repr=False)
class MemberAccess(Expression):
    """`target.member`. Errors about the member belong at the position of `member`."""

    target: Expression
    member: Name


@dataclass(slots=True, eq=False, repr=False)
class PointerAccess(Expression):
    """`target->member`."""

    target: Expression
    member: Name


@dataclass(slots=True, eq=False, repr=False)
class ConditionalAccess(Expression):
    """`target?.a.b()` or `target?[0]`. `access` is the whole chain that null skips.

    The innermost target of `access` is a `ConditionalReceiver`.
    """

    target: Expression
    access: Expression


@dataclass(slots=True, eq=False, repr=False)
class ConditionalReceiver(Expression):
    """The target of the enclosing `ConditionalAccess`, known not to be null."""


@dataclass(slots=True, eq=False, repr=False)
class Call(Expression):
    """`target(arguments)`."""

    target: Expression
    arguments: list[Argument]


@dataclass(slots=True, eq=False, repr=False)
class Index(Expression):
    """`target[arguments]`."""

    target: Expression
    arguments: list[Argument]


@dataclass(slots=True, eq=False, repr=False)
class Unary(Expression):
    """A prefix operator: `+`, `-`, `!`, `~`, `++`, `--`, `^` (from the end), `&` (address) or `*` (pointer)."""

    operator: str
    operand: Expression


@dataclass(slots=True, eq=False, repr=False)
class Postfix(Expression):
    """`x++`, `x--` or the null-forgiving `x!`."""

    operator: str
    operand: Expression


@dataclass(slots=True, eq=False, repr=False)
class Binary(Expression):
    """`left operator right`, including `&&`, `||` and `??`.

    A chain such as `a + b + c` nests to the left, and may be thousands deep.
    """

    operator: str
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False, repr=False)
class Assignment(Expression):
    """`target = value`, or a compound form whose operator is `+=`, `??=` and so on."""

    operator: str
    target: Expression
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Conditional(Expression):
    """`condition ? when_true : when_false`."""

    condition: Expression
    when_true: Expression
    when_false: Expression


@dataclass(slots=True, eq=False, repr=False)
class Range(Expression):
    """`low..high`."""

    low: Expression | None
    high: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Cast(Expression):
    """`(type)value`."""

    type: Type
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class As(Expression):
    """`value as type`."""

    value: Expression
    type: Type


@dataclass(slots=True, eq=False, repr=False)
class Is(Expression):
    """`value is pattern`."""

    value: Expression
    pattern: Pattern


@dataclass(slots=True, eq=False, repr=False)
class MemberInitializer(Expression):
    """`Name = value` in an object initialiser. The value may be a nested `Initializer`."""

    name: str
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class IndexInitializer(Expression):
    """`[arguments] = value` in an object initialiser."""

    arguments: list[Argument]
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Initializer(Expression):
    """`{ a, b }`, for an object, a collection or an array. Also the value in `int[] a = { 1 };`.

    An element is a `MemberInitializer`, an `IndexInitializer`, a nested `Initializer` (a row, or the arguments of
    one `Add`), or any other expression.
    """

    elements: list[Expression]


@dataclass(slots=True, eq=False, repr=False)
class New(Expression):
    """`new T(arguments) { ... }`. The target-typed `new()` has no type."""

    type: Type | None
    arguments: list[Argument]
    initializer: Initializer | None


@dataclass(slots=True, eq=False, repr=False)
class NewArray(Expression):
    """`new T[sizes] { ... }`. `new[] { ... }` has no element type.

    `new int[3][]` has the element type `int[]`. `sizes` is empty if none is written.
    """

    element: Type | None
    rank: int
    sizes: list[Expression]
    initializer: Initializer | None


@dataclass(slots=True, eq=False, repr=False)
class NewAnonymous(Expression):
    """`new { A = 1, b }`."""

    initializer: Initializer


@dataclass(slots=True, eq=False, repr=False)
class StackAlloc(Expression):
    """`stackalloc T[size] { ... }`."""

    element: Type | None
    size: Expression | None
    initializer: Initializer | None


@dataclass(slots=True, eq=False, repr=False)
class With(Expression):
    """`value with { A = 1 }`."""

    value: Expression
    initializer: Initializer


@dataclass(slots=True, eq=False, repr=False)
class TypeOf(Expression):
    """`typeof(T)`."""

    type: Type


@dataclass(slots=True, eq=False, repr=False)
class SizeOf(Expression):
    """`sizeof(T)`."""

    type: Type


@dataclass(slots=True, eq=False, repr=False)
class Default(Expression):
    """`default(T)`, or the literal `default`, which has no type."""

    type: Type | None


@dataclass(slots=True, eq=False, repr=False)
class Checked(Expression):
    """`checked(value)` or `unchecked(value)`."""

    checked: bool
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Lambda(Expression):
    """`(a, b) => body` or `delegate (int a) { }`. `delegate { }` has None for its parameters."""

    parameters: list[Parameter] | None
    body: Expression | Block
    modifiers: list[str]


@dataclass(slots=True, eq=False, repr=False)
class Ref(Expression):
    """`ref place`: the value of a ref local, a ref return or a ref assignment."""

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class ThrowExpression(Expression):
    """`throw value`, after `??` or `=>`, or in `?:`."""

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Await(Expression):
    """`await value`."""

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Variable(Node):
    """A name that a pattern or a declaration expression introduces. `_` discards."""

    name: str


@dataclass(slots=True, eq=False, repr=False)
class VariableGroup(Node):
    """The `(a, (b, _))` of `var (a, (b, _))`."""

    variables: list[Variable | VariableGroup]


@dataclass(slots=True, eq=False, repr=False)
class DeclarationExpression(Expression):
    """`out var x`, `var (a, b)`, or each half of `(int a, int b) = ...`."""

    type: Type
    variable: Variable | VariableGroup


@dataclass(slots=True, eq=False, repr=False)
class SwitchArm(Node):
    """`pattern when guard => value`."""

    pattern: Pattern
    guard: Expression | None
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class SwitchExpression(Expression):
    """`value switch { arms }`."""

    value: Expression
    arms: list[SwitchArm]


@dataclass(slots=True, eq=False, repr=False)
class QueryClause(Node):
    """One clause of a LINQ query, named by its keyword, such as "from" or "where"."""

    keyword: str
    type: Type | None
    variable: str | None
    values: list[Expression]


@dataclass(slots=True, eq=False, repr=False)
class Query(Expression):
    """A LINQ query: `from x in xs select x`."""

    clauses: list[QueryClause]


@dataclass(slots=True, eq=False, repr=False)
class ErrorExpression(Expression):
    """Stands for an expression of a later C#, which the parser has reported."""
