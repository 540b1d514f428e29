"""What the binder knows at one point of a body: the function that it is in, and the local variables in sight."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import tree
from ..missing import Refusal, feature
from ..scopes import Namespace, Scope
from ..symbols import Local, Method, Type

Meaning = tree.Expression | Type | Namespace


@dataclass(eq=False)
class Function:
    """A method, a local function or a lambda whose body is being bound."""

    method: Method
    this: Local | None
    parent: Function | None = None
    # None while a lambda's return type is being inferred from `returned`.
    returns: Type | None = None
    returned: list[Type] = field(default_factory=list)
    is_iterator: bool = False


@dataclass(eq=False)
class Locals:
    """The names of one block. `later` has those that it declares further down, which are already taken."""

    parent: Locals | None
    function: Function
    names: dict[str, Local | Method] = field(default_factory=dict)
    later: set[str] = field(default_factory=set)
    made: list[Local] = field(default_factory=list)
    functions: dict[syntax.LocalFunction, tuple[Method, Scope]] = field(default_factory=dict)

    def chain(self) -> Iterator[Locals]:
        locals: Locals | None = self
        while locals:
            yield locals
            locals = locals.parent


@dataclass(frozen=True)
class Place:
    """Everything that changes as the binder moves into and out of parts of a body."""

    scope: Scope
    locals: Locals
    checked: bool | None = None  # None unless `checked` or `unchecked` is written.
    can_break: bool = False
    can_continue: bool = False
    # In a switch, and not in a loop inside it: the type of its value, and each `goto case` with its constant.
    gotos: tuple[Type, list[tuple[tree.GotoSection, object]]] | None = None
    in_catch: bool = False
    in_finally: bool = False
    receiver: tree.Expression | None = None  # What stands before the nearest `?.`.
    initializing: Local | None = None  # The object whose initialiser this is.


class Context:
    def __init__(self, scope: Scope, method: Method, this: Local | None = None) -> None:
        self.member, self.owner = method, method.owner
        self.place = Place(scope, Locals(None, Function(method, this, returns=method.type)))

    @property
    def scope(self) -> Scope:
        return self.place.scope

    @property
    def function(self) -> Function:
        return self.place.locals.function

    # The layers above provide these.

    def meaning(self, node: syntax.Expression) -> Meaning:
        """What an expression stands for, which may also be a type or a namespace."""
        raise NotImplementedError

    def block(self, node: syntax.Block) -> tree.Block:
        raise NotImplementedError

    def returning(self, at: syntax.Node, value: syntax.Expression | None) -> tree.Statement:
        raise NotImplementedError

    def effect(self, node: syntax.Expression) -> tree.Expression:
        """An expression that stands as a statement."""
        raise NotImplementedError

    def error(self, at: syntax.Node, code: str, message: str, cause: object = None) -> tree.Wrong:
        self.scope.error(at, code, message, cause)
        return wrong(at)

    def refuse(self, at: syntax.Node, refusal: Refusal) -> tree.Wrong:
        return self.error(at, *refusal)

    def lacks(self, at: syntax.Node, key: str) -> tree.Wrong:
        """Refuses a feature of C# that does not run here."""
        return self.refuse(at, feature(key))

    @contextmanager
    def at_place(self, place: Place) -> Iterator[None]:
        before, self.place = self.place, place
        try:
            yield
        finally:
            self.place = before

    def nested(self, *, own_block: bool = True) -> Place:
        """A place with new names of its own. Without a block, its variables live in the block around it."""
        outer = self.place.locals
        return replace(self.place, locals=Locals(outer, outer.function, made=[] if own_block else outer.made))

    def name_local(self, name: str, symbol: Local | Method, at: syntax.Node) -> None:
        locals = self.place.locals
        outer = [each for each in locals.chain() if each is not locals and each.function is locals.function]
        if name in locals.names:
            self.error(at, "CS0128", f"This block has a '{name}' already. Choose another name, or leave out the type.")
            return
        if any(name in each.names or name in each.later for each in outer):
            self.error(at, "CS0136", f"'{name}' is also declared around this block. Choose another name.")
        locals.names[name] = symbol

    def declare(self, name: str, type: Type, at: syntax.Node, *, starts_unset: bool = False) -> Local:
        local = Local(name, type, self.function.method, starts_unset=starts_unset, at=at)
        self.name_local(name, local, at)
        self.scope.table.watcher.finds(at, local)
        self.place.locals.made.append(local)
        return local

    def declare_unset(self, variable: syntax.Variable, type: Type) -> tree.Variable:
        """The variable of a pattern, an `out` argument or a deconstruction. Any number may be called `_`."""
        if variable.name != "_":
            return read(self.declare(variable.name, type, variable, starts_unset=True), variable)
        self.place.locals.made.append(Local("_", type, self.function.method, starts_unset=True))
        return read(self.place.locals.made[-1], variable)

    def temporary(self, at: syntax.Node, type: Type) -> tree.Variable:
        return read(Local("", type, self.function.method), at)

    def hold(self, value: tree.Expression, steps: list[tree.Expression]) -> tree.Expression:
        """Adds a step that evaluates a value, and returns an expression that can be read any number of times."""
        if isinstance(value, tree.Constant) or (isinstance(value, tree.Variable) and not value.local.name):
            return value
        held = self.temporary(value.at, value.type)
        steps.append(assign(held, value))
        return held


def wrong(at: syntax.Node, *parts: tree.Expression) -> tree.Wrong:
    return tree.Wrong(at, b.ERROR, list(parts))


def discard(at: syntax.Node) -> syntax.Variable:
    """A variable called `_`, placed where an error about it should point."""
    return syntax.Variable("_", line=at.line, column=at.column)


def read(local: Local, at: syntax.Node) -> tree.Variable:
    return tree.Variable(at, local.type, local)


def assign(target: tree.Expression, value: tree.Expression) -> tree.Expression:
    return tree.Assign(value.at, target.type, target, value)


def truth(at: syntax.Node, value: bool) -> tree.Constant:
    return tree.Constant(at, b.BOOL, value)


def negated(value: tree.Expression) -> tree.Expression:
    if isinstance(value, tree.Constant):
        return truth(value.at, not value.value)
    return tree.Unary(value.at, b.BOOL, "!", value)


def after(steps: Sequence[tree.Expression], value: tree.Expression) -> tree.Expression:
    return tree.Sequence(value.at, value.type, list(steps), value) if steps else value


def all_of(at: syntax.Node, tests: Sequence[tree.Expression], operator: str = "&&") -> tree.Expression:
    if len(tests) > 1:
        return tree.Logical(at, b.BOOL, operator, list(tests))
    return tests[0] if tests else truth(at, operator == "&&")


def choose(condition: tree.Expression, yes: tree.Expression, no: tree.Expression) -> tree.Expression:
    return tree.Choice(condition.at, no.type, [tree.Arm(condition, yes)], no)


def is_null_test(value: tree.Expression) -> tree.Expression:
    return tree.IsNull(value.at, b.BOOL, value)


def retyped(value: tree.Expression, type: Type) -> tree.Expression:
    """The same value, seen as another type."""
    return tree.Convert(value.at, type, "same", value)


def default_of(at: syntax.Node, type: Type) -> tree.Expression:
    stored = b.underlying(type)
    if stored in b.NUMBERS or type is b.BOOL:
        return tree.Constant(at, type, False if type is b.BOOL else 0 if stored in b.INTEGERS else 0.0)
    if type.is_error:
        return wrong(at)
    return tree.Constant(at, type, None) if type.is_reference or b.inside_nullable(type) else tree.Default(at, type)
