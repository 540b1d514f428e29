"""Loops. A variable that a loop assigns becomes a parameter of it, with the widest type that it is ever given."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._ir.nodes import Op
from .buffers import as_blob
from .builtins import sequence
from .flow import Arrival, Label, Unreachable, conflict, widest
from .memory import present
from .numbers import convert, negate
from .statements import Statements
from .values import Cursor, Handle, Mismatch, Nested, Range, Unusable, Value, combine


def _assigned(node: ast.AST) -> set[str]:
    """The names that are assigned inside, whole or in part."""
    names = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Name | ast.Attribute | ast.Subscript) and isinstance(each.ctx, ast.Store):
            while isinstance(each, ast.Attribute | ast.Subscript):
                each = each.value
            if isinstance(each, ast.Name):
                names.add(each.id)
    return names


def _numbers(value: Value) -> list[Op]:
    found: list[Op] = []

    def note(values: Sequence[Op]) -> Op:
        found.append(values[0])
        return values[0]

    combine([value], note)
    return found


def _give(arrival: Arrival, pair: Sequence[Op]) -> Op:
    """Passes a number round the loop, with the type of the parameter that receives it."""
    param, number = pair
    arrival.give(number, param.type)
    return param


class Translator(Statements):
    """The whole front end."""

    def _Break(self, node: ast.Break) -> None:
        self.clean_up(len(self.frames[-1].loops))
        raise self.jump(self.frames[-1].loops[-1][0])

    def _Continue(self, node: ast.Continue) -> None:
        self.clean_up(len(self.frames[-1].loops))
        raise self.jump(self.frames[-1].loops[-1][1])

    def _While(self, node: ast.While) -> None:
        self._loop_statement(
            node, lambda exit: self._until(node, exit, lambda: self.condition(node.test), lambda _: None)
        )

    def _For(self, node: ast.For) -> None:
        items = self.expression(ast.Tuple(node.iter.elts) if isinstance(node.iter, ast.List) else node.iter)
        self.locate(node)
        items = present(self, items)
        items = as_blob(items) or items
        if isinstance(items, Handle):
            items = items.iterate(self)
        if isinstance(items, Range):
            self._loop_statement(node, partial(self._count, node, items))
        elif isinstance(items, Nested):
            self._loop_statement(node, partial(self._count_nested, node, items))
        elif isinstance(items, Cursor):
            self._loop_statement(node, partial(self._follow, node, items))
        elif any(isinstance(each, ast.Break | ast.Continue) for each in ast.walk(node)):
            self._loop_statement(node, partial(self._unroll, node, sequence(items)))
        else:
            for item in sequence(items):
                self.assign(node.target, item)
                self.statements(node.body)
            self.statements(node.orelse)

    def _loop_statement(self, node: ast.For | ast.While, run: Callable[[Label], None]) -> None:
        self.prepare_for_return(node)
        exit = self.open("block")

        def whole() -> None:
            run(exit)
            self.statements(node.orelse)

        self.run_region(exit, whole)
        self.close(exit)

    def _body(self, node: ast.For | ast.While, exit: Label, again: Label) -> None:
        loops = self.frames[-1].loops
        loops.append((exit, again))
        try:
            self.statements(node.body)
        finally:
            loops.pop()

    def _unroll(self, node: ast.For, items: Sequence[Value], exit: Label) -> None:
        for item in items:
            self.assign(node.target, item)
            again = self.open("block")
            self.run_region(again, partial(self._body, node, exit, again))
            self.close(again)

    def _count(self, node: ast.For, items: Range, exit: Label) -> None:
        def body(exits: list[Label], again: Label) -> None:
            index = again.op.params[0]
            if items.more:
                self.skip_if(negate(self, items.more(index)), exits[-1])
            if items.skip:
                self.skip_if(items.skip(index), again)
            self.assign(node.target, items.item(index) if items.item else index)
            self._body(node, exit, again)

        if not items.more:
            self.loop(items, _assigned(node), partial(body, []), [exit])
            return
        done = self.open("block")
        self.run_region(done, lambda: self.loop(items, _assigned(node), partial(body, [done]), [exit, done]))
        self.close(done)

    def _count_nested(self, node: ast.For, items: Nested, exit: Label) -> None:
        def body(again: Label) -> None:
            again.op.location = None  # The source has no such loop, so it gets no remark.
            self._count(node, items.inner(again.op.params[0]), exit)

        self.loop(items.outer, _assigned(node), body, [exit])

    def _follow(self, node: ast.For, items: Cursor, exit: Label) -> None:
        position = f"<position {node.lineno}>"
        self.variables[position] = items.start

        def advance(again: Label) -> None:
            here = self.variables[position]
            item, self.variables[position] = items.read(here)
            if items.skip:
                self.skip_if(items.skip(here), again)
            self.assign(node.target, item)

        self._until(node, exit, lambda: items.more(self.variables[position]), advance, position)

    def skip_if(self, condition: Op, label: Label) -> None:
        def leave() -> None:
            raise self.jump(label)

        self.when(condition, leave)

    def _until(
        self,
        node: ast.For | ast.While,
        exit: Label,
        more: Callable[[], Op],
        advance: Callable[[Label], None],
        *names: str,
    ) -> None:
        done = self.open("block")

        def body(again: Label) -> None:
            self.skip_if(negate(self, more()), done)
            advance(again)
            self._body(node, exit, again)

        self.run_region(done, lambda: self.loop(None, _assigned(node) | set(names), body, [exit, done]))
        self.close(done)

    def loop(
        self, counted: Range | None, names: set[str], body: Callable[[Label], None], exits: Sequence[Label] = ()
    ) -> None:
        """Emits a `for` over `counted`, or else a `loop`. If a variable's type turns out too narrow, starts again."""
        entry, location = self.variables, self.builder.location
        carried = [name for name in entry if name in names or type(name) is tuple]
        exits = [*exits, *[frame.exit for frame in self.frames[-1:] if frame.exit]]
        counts = [len(exit.arrivals) for exit in exits]
        while True:
            self.builder.location = location
            initial = [number for name in carried for number in _numbers(entry[name])]
            if counted:
                op = self.builder.control("for", [counted.start, counted.stop, *initial], counted.step)
            else:
                op = self.builder.control("loop", initial)
            again = Label(op, self._rebound(entry, carried, op.params[bool(counted) :]))
            self.variables = dict(again.entry)
            self.builder.enter(op)
            self.run_region(again, partial(body, again))
            self.builder.location = location
            wider = self._widen(entry, carried, again)
            if not wider:
                break
            entry = entry | wider
            for exit, count in zip(exits, counts, strict=True):
                del exit.arrivals[count:]
        for name in carried:
            for number in _numbers(again.entry[name]):
                number.detail = name if isinstance(name, str) else "the Random" if name[1] == "state" else None
            if not isinstance(entry[name], Unusable):
                for arrival in again.arrivals:
                    combine([entry[name], arrival.variables[name]], partial(_give, arrival), self.optional)
        self.builder.finish(op)
        if not counted:
            raise Unreachable
        self.variables = self._rebound(entry, carried, op.results[1:])

    @staticmethod
    def _rebound(entry: dict[Any, Value], carried: list[Any], numbers: Sequence[Op]) -> dict[Any, Value]:
        remaining = iter(numbers)
        return entry | {name: combine([entry[name]], lambda _: next(remaining)) for name in carried}

    def _widen(self, entry: dict[Any, Value], carried: list[Any], again: Label) -> dict[Any, Value]:
        """New starting values for the variables that come round with another type."""
        wider = {}
        for name in carried:
            if isinstance(entry[name], Unusable):
                continue
            values = [entry[name], *[arrival.variables[name] for arrival in again.arrivals]]
            try:
                value = combine(values, lambda numbers: convert(self, numbers[0], widest(numbers)), self.optional)
            except Mismatch:
                wider[name] = conflict(name, values)
                continue
            if _numbers(value) != _numbers(entry[name]):
                wider[name] = value
        return wider
