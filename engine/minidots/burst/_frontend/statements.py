"""Statements other than loops."""

import ast
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minidots._types.arithmetic import NUMBER_TYPES

from .._ir.nodes import Op, constant
from .buffers import as_blob
from .builtins import sequence
from .expressions import Expressions
from .host import package
from .memory import field_index, present, replace_field
from .numbers import convert, negate
from .refusals import refuse_syntax
from .values import NONE, Handle, Instance, Postponed, Record, Refusal, Static, Value, describe, lift


class Place(NamedTuple):
    """Something that can be assigned to, with its indices already evaluated."""

    get: Callable[[], Value]
    set: Callable[[Value], None]


def _returns(node: ast.AST) -> bool:
    if not hasattr(node, "returns_inside"):
        node.returns_inside = any(isinstance(each, ast.Return) for each in ast.walk(node))  # type: ignore[attr-defined]
    return node.returns_inside  # type: ignore[attr-defined,no-any-return]


class Statements(Expressions):
    def statements(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            self.locate(node)
            method = getattr(self, "_" + type(node).__name__, None)
            if method is None:
                raise refuse_syntax(node)
            method(node)

    def prepare_for_return(self, node: ast.stmt) -> None:
        """A function needs a block to leave only once control can part ways with a `return` on one of them."""
        frame = self.frames[-1]
        if frame.exit is None and _returns(node):
            frame.exit = self.open("block")

    def _Pass(self, node: ast.Pass) -> None:
        pass

    def _Expr(self, node: ast.Expr) -> None:
        self.expression(node.value, discarded=True)

    def _Return(self, node: ast.Return) -> None:
        value = self.expression(node.value) if node.value else NONE
        self.clean_up(0)
        raise self.leave_function(value)

    def _Try(self, node: ast.Try) -> None:
        """As in Burst, an error ends the job at once, so `finally` runs only on the other ways out."""
        frame = self.frames[-1]
        if node.handlers or not frame.is_generated:
            raise refuse_syntax(node)
        frame.cleanups.append((node.finalbody, len(frame.loops)))
        try:
            self.statements(node.body)
        finally:
            frame.cleanups.pop()
        self.statements(node.finalbody)

    def clean_up(self, loops: int) -> None:
        """Runs the `finally` blocks that a jump leaves: those that lie inside at least this many loops."""
        frame = self.frames[-1]
        opened, frame.cleanups = frame.cleanups, [*frame.cleanups]
        try:
            while frame.cleanups and frame.cleanups[-1][1] >= loops:
                self.statements(frame.cleanups.pop()[0])
        finally:
            frame.cleanups = opened

    def _If(self, node: ast.If) -> None:
        test = self.condition(node.test)
        if test.name != "const":
            self.prepare_for_return(node)
        self.locate(node)
        self.branch(test, lambda: self.statements(node.body), lambda: self.statements(node.orelse))

    def _raise(self, kind: type[BaseException], nodes: Sequence[ast.expr]) -> Exception:
        handler, numbers = package(self, lambda _, *args: kind(*args), [self.expression(each) for each in nodes], {})
        if kind is TypeError and self.frames[-1].is_library:  # Types are known now, so this need not wait.
            reason, _, fix = str(handler([], *[each.detail for each in numbers])).partition(". ")
            return Refusal(reason.removesuffix(".") + ".", fix or "Check the types.")
        return self.fail(handler, *numbers)

    def _Raise(self, node: ast.Raise) -> None:
        call = node.exc if isinstance(node.exc, ast.Call) else None
        kind = self.expression(call.func if call else node.exc) if node.exc else NONE
        if isinstance(kind, Static) and isinstance(kind.value, type) and issubclass(kind.value, Exception):
            raise self._raise(kind.value, call.args if call else ())
        error = self.expression(call) if call else kind
        if not isinstance(error, Postponed):
            raise Refusal("Compiled code can only raise a new exception.", 'Write `raise ValueError("why")`.')
        handler, numbers = package(self, lambda _, made: made, [error], {})
        raise self.fail(handler, *numbers)

    def _Assert(self, node: ast.Assert) -> None:
        def fail() -> None:
            raise self._raise(AssertionError, [node.msg] if node.msg else [])

        self.when(negate(self, self.condition(node.test)), fail)

    def _Assign(self, node: ast.Assign) -> None:
        unpacked = all(isinstance(target, ast.Tuple | ast.List) for target in node.targets)
        value = self.argument(node.value) if unpacked else self.expression(node.value)
        self.locate(node)
        for target in node.targets:
            self.assign(target, value)

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value is not None:
            value = self.expression(node.value)
            if isinstance(node.annotation, ast.Name) and node.annotation.id in NUMBER_TYPES and isinstance(value, Op):
                value = convert(self, value, node.annotation.id)
            self.assign(node.target, value)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        place = self._place(node.target)
        before, operand = place.get(), self.expression(node.value)
        self.locate(node)
        place.set(self.binary(node.op, before, operand))

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.variables[target.id] = value
        elif isinstance(target, ast.Tuple | ast.List):
            items = sequence(value)
            if starred := [each for each in target.elts if isinstance(each, ast.Starred)]:
                raise refuse_syntax(starred[0])
            if len(items) != len(target.elts):
                raise Refusal(f"{len(items)} values cannot go into {len(target.elts)} names.", "Name each one.")
            for each, item in zip(target.elts, items, strict=True):
                self.assign(each, item)
        else:
            self._place(target).set(value)

    def _place(self, node: ast.expr, *, is_owner: bool = False) -> Place:
        if isinstance(node, ast.Attribute):
            owner, name = self._place(node.value, is_owner=True), node.attr
            return Place(lambda: self.attribute(owner.get(), name), lambda new: self._set_attribute(owner, name, new))
        if isinstance(node, ast.Subscript):
            owner, key = self._place(node.value, is_owner=True), self.expression(node.slice)
            return Place(lambda: self.item(owner.get(), key), lambda new: self._set_item(owner, key, new))
        if isinstance(node, ast.Name) and node.id in self.variables and not (is_owner and node.id == "self"):
            return Place(lambda: self.expression(node), lambda new: self.assign(node, new))
        value = self.expression(node)

        def refuse(new: Value) -> None:
            raise Refusal(
                f"`{ast.unparse(node)}` is a copy or a constant, so changing it here would change nothing outside.",
                "Return a changed copy, made with .replace(...), and store that.",
            )

        return Place(lambda: value, refuse)

    def _set_attribute(self, place: Place, name: str, value: Value) -> None:
        owner = place.get()
        if isinstance(owner, Record):
            place.set(replace_field(self, owner, field_index(owner.layout, name), value))
        else:
            self.set_attribute(owner, name, value)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        """Assigns to an attribute of something that is changed where it lies, unlike a struct."""
        owner = present(self, owner)
        if isinstance(owner, Handle):
            owner.assign_attribute(self, name, value)
        elif isinstance(owner, Instance) and isinstance(found := getattr(owner.cls, name, None), property):
            self.call(lift(found.fset, name), [owner, value])
        elif isinstance(owner, Instance):
            self.variables[owner, name], owner.is_changed = value, True
        else:
            raise Refusal(
                f"A job cannot assign to .{name} of {describe(owner)}.", "Write to a component or a container."
            )

    def set_item(self, owner: Value, key: Value, value: Value) -> None:
        """Assigns to an element of a container."""
        owner = present(self, owner)
        owner = as_blob(owner) or owner
        if not isinstance(owner, Handle):
            raise Refusal(f"This is {describe(owner)}, whose items cannot change.", "Use a vector or a NativeArray.")
        owner.assign_item(self, key, value)

    def _set_item(self, place: Place, key: Value, value: Value) -> None:
        owner = place.get()
        if not isinstance(owner, Record) or not owner.layout.fields or as_blob(owner):
            self.set_item(owner, key, value)
            return
        index, changed = self.position(owner, key), owner
        for each in [index.detail] if index.name == "const" else range(len(owner.fields)):
            here = self.pure("eq", "bool", index, constant("int", each))
            changed = self.choose(here, replace_field(self, changed, each, value), changed)
        place.set(changed)
