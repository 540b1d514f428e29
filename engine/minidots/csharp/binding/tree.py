"""The typed tree: what a body means, with every name, overload and conversion resolved.

It is much smaller than the syntax tree, because the binder spells out patterns, initialisers, `using`, `?.` and
deconstruction in simpler nodes. Each node's `at` is the syntax that it came from.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, dataclass_transform

from ..syntax import tree as syntax
from .symbols import Field, Local, Method, Property, Type

LAMBDA = "<lambda>"  # The name of the method that a lambda becomes.


@dataclass_transform(eq_default=False)
class Node:
    """Each subclass is a dataclass."""

    __match_args__: tuple[str, ...]

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)


class Expression(Node):
    at: syntax.Node
    type: Type


class Statement(Node):
    at: syntax.Node


class Wrong(Expression):
    """Stands where an error has been reported. `parts` are what could be bound inside it."""

    parts: list[Expression]


class Constant(Expression):
    """A number, bool, string or None. A char or an enum is its number, and a decimal is its digits."""

    value: Any


class Default(Expression):
    """The all-zero value of a struct or a type parameter."""


class TypeOf(Expression):
    operand: Type


class Variable(Expression):
    local: Local


class FieldAccess(Expression):
    target: Expression | None
    field: Field


class TupleElement(Expression):
    target: Expression
    index: int


class ArrayElement(Expression):
    target: Expression
    indices: list[Expression]


class Call(Expression):
    """A call of a method, an operator or a delegate's `Invoke`. It is a variable if the method returns `ref`.

    `arguments` has one for each parameter. `order` lists their indices as they were written, if that differs.
    """

    target: Expression | None
    method: Method
    arguments: list[Expression]
    order: list[int] | None = None
    is_base: bool = False


class PropertyAccess(Expression):
    """A property or an indexer, which is read unless it is the target of an assignment."""

    target: Expression | None
    property: Property
    arguments: list[Expression]
    order: list[int] | None = None
    is_base: bool = False


class New(Expression):
    """`new T(...)`. The constructor is None for a type parameter."""

    constructor: Method | None
    arguments: list[Expression]
    order: list[int] | None = None


class NewArray(Expression):
    """`elements` lists the rows one after another, and is None if all start as zero."""

    sizes: list[Expression]
    elements: list[Expression] | None


class NewTuple(Expression):
    elements: list[Expression]


class NewDelegate(Expression):
    """A delegate for a method, a local function or a lambda. A lambda's body is that of its `method`."""

    target: Expression | None
    method: Method
    is_base: bool = False


class Unary(Expression):
    """`-`, `~` or `!`."""

    operator: str
    operand: Expression
    checked: bool = False


class Binary(Expression):
    """One of the language's own operators. The operands have one type, except in a shift."""

    operator: str
    left: Expression
    right: Expression
    checked: bool = False


class Logical(Expression):
    """A chain of `&&` or of `||`."""

    operator: str
    operands: list[Expression]


class Convert(Expression):
    """`kind` is "number", "box", "unbox", "downcast", or "same" if only the type changes. It is never a variable."""

    kind: str
    operand: Expression
    checked: bool = False


class IsNull(Expression):
    operand: Expression


class IsType(Expression):
    operand: Expression
    tested: Type


class Hole(Node):
    """A value in a string, with the width and the format that it is shown in."""

    value: Expression
    alignment: int = 0
    format: str = ""


class Text(Expression):
    """An interpolated string, or strings joined with `+`."""

    parts: list[Hole]


class Arm(Node):
    condition: Expression
    value: Expression


class Choice(Expression):
    """`?:` or a `switch` expression: the value of the first arm whose condition holds.

    With `by_reference` it is the variable of that arm, as in `c ? ref a : ref b`. `untyped` gives a `switch` as it was
    before its arms got one type, since `byte b = n switch { 2 => 1, _ => 0 }` converts each arm by itself.
    """

    arms: list[Arm]
    otherwise: Expression
    by_reference: bool = False
    untyped: Callable[[], Expression] | None = None


class Assign(Expression):
    """`target = value`. With `by_reference`, a ref local comes to point at the value."""

    target: Expression
    value: Expression
    by_reference: bool = False


class Update(Expression):
    """`x += 1`, `x++` or `x ??= y`. The target is evaluated once, and `value` reads what it held from `old`."""

    target: Expression
    old: Local
    value: Expression
    gives_old: bool = False
    only_if_null: bool = False


class Sequence(Expression):
    """Evaluates `steps` for their effects, then `value`."""

    steps: list[Expression]
    value: Expression


class Throw(Expression):
    """Throws a value, or with None the exception that was caught."""

    value: Expression | None


class Evaluate(Statement):
    value: Expression


class Declare(Statement):
    """Gives a local its first value. A ref local comes to point at the value."""

    local: Local
    value: Expression


class Block(Statement):
    """Each entry to the block makes its `locals` anew."""

    locals: list[Local]
    statements: list[Statement]


class LocalFunction(Statement):
    method: Method


class Branch(Node):
    """One arm of an `If`, or one section of a `Switch`."""

    condition: Expression
    body: Statement


class If(Statement):
    """`if`, with all its `else if`s."""

    branches: list[Branch]
    otherwise: Statement | None


class Switch(Statement):
    """Runs the first section whose condition holds, or else the one whose index is `default`."""

    sections: list[Branch]
    default: int | None


class Loop(Statement):
    """`while`, `for` or, with `tests_last`, `do`."""

    condition: Expression
    body: Statement
    steps: list[Expression]
    tests_last: bool = False


class ForEach(Statement):
    """A loop over an array, a string or a library collection. The body declares the program's variables from `item`."""

    collection: Expression
    item: Local
    body: Statement


class Break(Statement):
    pass


class GotoSection(Statement):
    """`goto case` or `goto default`, in the nearest switch. No loop stands between the two."""

    index: int


class Continue(Statement):
    pass


class Return(Statement):
    value: Expression | None


class Yield(Statement):
    """`yield return`. `yield break` is a `Return`."""

    value: Expression


class Catch(Node):
    """`local` holds the exception, and its type is the one that is caught."""

    local: Local
    filter: Expression | None
    body: Statement


class Try(Statement):
    body: Statement
    catches: list[Catch]
    cleanup: Statement | None


class Body(Node):
    """A function's code, with the locals that stand for `this` and for its parameters."""

    this: Local | None
    parameters: list[Local]
    block: Block
    is_iterator: bool = False


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in node.__match_args__:
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is list:
            found += [item for item in value if isinstance(item, Node)]
    return found


def walk(node: Node) -> Iterator[Node]:
    """Yields the node and all inside it, parents first, including the bodies of lambdas and local functions."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))
        if isinstance(node, LocalFunction) or (isinstance(node, NewDelegate) and node.method.name == LAMBDA):
            pending += [node.method.body] if node.method.body else []
