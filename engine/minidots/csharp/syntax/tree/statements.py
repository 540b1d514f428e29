"""Statements."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .node import Expression, Node, Pattern, Statement, Type

if TYPE_CHECKING:
    from .declarations import Method


@dataclass(slots=True, eq=False, repr=False)
class Block(Statement):
    """`{ statements }`."""

    statements: list[Statement]


@dataclass(slots=True, eq=False, repr=False)
class Empty(Statement):
    """A lone `;`."""


@dataclass(slots=True, eq=False, repr=False)
class ExpressionStatement(Statement):
    """`value;`. `var (a, b) = pair;` is one too: it assigns to a `DeclarationExpression`."""

    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Declarator(Node):
    """`name = value` in a local or field declaration. Only a `fixed` buffer has a `size`."""

    name: str
    value: Expression | None
    size: Expression | None = None


@dataclass(slots=True, eq=False, repr=False)
class LocalDeclaration(Statement):
    """`int a = 1, b;`. Its modifiers may hold "const", "using" and "await"."""

    type: Type
    declarators: list[Declarator]
    modifiers: list[str]


@dataclass(slots=True, eq=False, repr=False)
class LocalFunction(Statement):
    """A method declared among statements."""

    method: Method


@dataclass(slots=True, eq=False, repr=False)
class If(Statement):
    """`if`. In `else if`, `otherwise` is the next `If`, and such a chain may be thousands deep."""

    condition: Expression
    then: Statement
    otherwise: Statement | None


@dataclass(slots=True, eq=False, repr=False)
class While(Statement):
    """`while (condition) body`."""

    condition: Expression
    body: Statement


@dataclass(slots=True, eq=False, repr=False)
class DoWhile(Statement):
    """`do body while (condition);`."""

    body: Statement
    condition: Expression


@dataclass(slots=True, eq=False, repr=False)
class For(Statement):
    """`for`. It starts with one `LocalDeclaration` or any number of `ExpressionStatement`s."""

    initializers: list[Statement]
    condition: Expression | None
    steps: list[Expression]
    body: Statement


@dataclass(slots=True, eq=False, repr=False)
class ForEach(Statement):
    """`foreach (target in collection) body`.

    The target is a `DeclarationExpression`, as in `var x` and `var (a, b)`, or a `Tuple` of them, as in `(var a,
    int b)`.
    """

    target: Expression
    collection: Expression
    body: Statement
    is_await: bool = False


@dataclass(slots=True, eq=False, repr=False)
class SwitchLabel(Node):
    """`case pattern when guard:`, or `default:`, which has no pattern."""

    pattern: Pattern | None
    guard: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class SwitchSection(Node):
    """Labels and the statements that they share."""

    labels: list[SwitchLabel]
    statements: list[Statement]


@dataclass(slots=True, eq=False, repr=False)
class Switch(Statement):
    """`switch (value) { sections }`."""

    value: Expression
    sections: list[SwitchSection]


@dataclass(slots=True, eq=False, repr=False)
class Break(Statement):
    """`break;`."""


@dataclass(slots=True, eq=False, repr=False)
class Continue(Statement):
    """`continue;`."""


@dataclass(slots=True, eq=False, repr=False)
class Return(Statement):
    """`return value;`."""

    value: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Throw(Statement):
    """`throw value;`. With no value it throws the caught exception again."""

    value: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Goto(Statement):
    """`goto label;`."""

    label: str


@dataclass(slots=True, eq=False, repr=False)
class GotoCase(Statement):
    """`goto case value;`, or `goto default;`, which has no value."""

    value: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Labeled(Statement):
    """`label: statement`."""

    label: str
    statement: Statement


@dataclass(slots=True, eq=False, repr=False)
class Yield(Statement):
    """`yield return value;`, or `yield break;`, which has no value."""

    value: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Catch(Node):
    """`catch (type name) when (filter) { }`."""

    type: Type | None
    name: str | None
    filter: Expression | None
    body: Block


@dataclass(slots=True, eq=False, repr=False)
class Try(Statement):
    """`try { } catch { } finally { }`."""

    body: Block
    catches: list[Catch]
    finally_body: Block | None


@dataclass(slots=True, eq=False, repr=False)
class Using(Statement):
    """`using (resource) body`. `using var x = ...;` is a `LocalDeclaration`."""

    resource: LocalDeclaration | Expression
    body: Statement
    is_await: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Lock(Statement):
    """`lock (value) body`."""

    value: Expression
    body: Statement


@dataclass(slots=True, eq=False, repr=False)
class Fixed(Statement):
    """`fixed (declaration) body`."""

    declaration: LocalDeclaration
    body: Statement


@dataclass(slots=True, eq=False, repr=False)
class CheckedBlock(Statement):
    """`checked { }` or `unchecked { }`."""

    checked: bool
    body: Block


@dataclass(slots=True, eq=False, repr=False)
class UnsafeBlock(Statement):
    """`unsafe { }`."""

    body: Block
