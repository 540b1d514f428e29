"""Collects the statements of one function.

C# can assign in the middle of an expression, and Python cannot do all of that. So lowering an expression may emit
statements, which run before the Python expression that it returns. `in_order` keeps the order of evaluation right.
"""

from __future__ import annotations

import ast
import keyword
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, Protocol

from minidots import values

from ..binding import builtin as b
from ..binding import tree
from ..binding.symbols import Local, Method, Type, TypeArguments
from ..runtime.types import NUMBER_CLASSES, info_for
from . import nodes as py

Thunk = Callable[[], ast.expr]
# Python's compiler recurses along `elif`, so a longer chain than this is written as separate `if`s with a flag.
_LONGEST_CHAIN = 40


class Globals(Protocol):
    """What lowering one function needs of the whole program. `linker.Linker` provides it."""

    burst: Mapping[Method, Method]

    def loop_name(self, method: Method, parameters: Sequence[str], body: list[ast.stmt], line: int) -> str: ...
    def name_of(self, value: Any, key: object = None) -> str: ...
    def function_name(self, method: Method, around: TypeArguments) -> str: ...
    def dispatcher_name(self, method: Method) -> str: ...
    def statics_name(self, type: Type) -> str: ...
    def captured_by(self, method: Method) -> Sequence[Local]: ...


class Emitter:
    def __init__(self, globals: Globals, method: Method, arguments: TypeArguments) -> None:
        self.globals, self.method, self.arguments = globals, method, arguments
        self.out: list[ast.stmt] = []
        self.line = method.at.line
        # Set when a local turns out to need a cell after it was lowered without one. The function is lowered again.
        self.is_outdated = False
        self._names: dict[Local, str] = {}
        self._taken: set[str] = set()
        self._fixed: set[str] = set()  # Temporaries, which keep the value that they are given.

    def expression(self, node: tree.Expression) -> ast.expr:
        raise NotImplementedError

    def type(self, type: Type) -> Type:
        """A type with this function's type arguments filled in."""
        return type.substitute(self.arguments) if type.is_open else type

    def emit(self, statement: ast.stmt) -> None:
        statement.lineno = getattr(statement, "lineno", self.line)
        self.out.append(statement)

    @contextmanager
    def aside(self) -> Iterator[list[ast.stmt]]:
        """Collects what is emitted in a list of its own."""
        outer, self.out = self.out, []
        try:
            yield self.out
        finally:
            self.out = outer

    def constant(self, value: Any) -> ast.expr:
        """Any Python object, as a literal or as a global."""
        if value is None or type(value) in (bool, int, float, str):
            return py.constant(value)
        key = (type(value), repr(value)) if isinstance(value, int | float) else None
        return py.name(self.globals.name_of(value, key))

    def literal(self, value: Any, type: Type) -> ast.expr:
        kind = NUMBER_CLASSES.get(b.underlying(type))
        if type is b.DECIMAL:
            value = Decimal(value)
        return self.constant(kind(value) if kind and value is not None else value)

    def info(self, type: Type) -> ast.expr:
        return self.constant(info_for(self.type(type)))

    def default(self, type: Type) -> ast.expr:
        return self.constant(info_for(self.type(type)).default)

    def apply(self, function: ast.expr, arguments: Iterable[ast.expr]) -> ast.expr:
        return ast.Call(function, list(arguments), [], lineno=self.line)

    def helper(self, function: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
        return self.apply(self.constant(function), arguments)

    def _fresh(self, hint: str) -> str:
        """Globals start with an underscore, and no local does."""
        name = hint = hint.lstrip("_") or "t"
        while name in self._taken or keyword.iskeyword(name) or not name[0].isalpha():
            name = f"{hint if hint[0].isalpha() else 'v'}_{len(self._taken) + len(name)}"
        self._taken.add(name)
        return name

    def variable(self, hint: str = "t") -> ast.Name:
        return py.name(self._fresh(hint))

    def local(self, local: Local) -> ast.Name:
        if local not in self._names:
            self._names[local] = self._fresh(local.name)
        return py.name(self._names[local])

    @staticmethod
    def is_cell(local: Local) -> bool:
        return not local.ref_kind and (local.is_referenced or (local.is_captured and local.name != "this"))

    def declare(self, local: Local, value: ast.expr) -> None:
        self.emit(py.assign(self.local(local), self.helper(values.Cell, value) if self.is_cell(local) else value))

    def is_fixed(self, value: ast.expr) -> bool:
        """Whether nothing that runs later can change what this expression gives."""
        if isinstance(value, ast.Name):
            return value.id[0] == "_" or value.id in self._fixed
        return isinstance(value, ast.Constant)

    def held(self, value: ast.expr) -> ast.expr:
        """Evaluates now, and returns an expression that can be read later and more than once."""
        if self.is_fixed(value):
            return value
        temporary = self.variable()
        self._fixed.add(temporary.id)
        self.emit(py.assign(temporary, value))
        return temporary

    def in_order(self, thunks: Iterable[Thunk]) -> list[ast.expr]:
        """Lowers operands from left to right. If one emits statements, those before it are evaluated first."""
        results: list[ast.expr] = []
        settled = 0
        for thunk in thunks:
            mark = len(self.out)
            value = thunk()
            if len(self.out) > mark:
                with self.aside() as earlier:
                    results[settled:] = map(self.held, results[settled:])
                self.out[mark:mark], settled = earlier, len(results)
            results.append(value)
        return results

    def operands(self, *nodes: tree.Expression) -> list[ast.expr]:
        return self.in_order(lambda node=node: self.expression(node) for node in nodes)

    def lowered(self, node: tree.Expression) -> tuple[list[ast.stmt], ast.expr]:
        """For an expression that may not run: its statements, which are not emitted, and its value."""
        with self.aside() as statements:
            return statements, self.expression(node)

    def emit_chain(
        self, branches: Sequence[tuple[list[ast.stmt], ast.expr, list[ast.stmt]]], otherwise: list[ast.stmt]
    ) -> None:
        """`if`, `elif` and `else`. Each branch has the statements that its test needs, the test, and its body."""
        if len(branches) > _LONGEST_CHAIN:
            waiting = self.variable("waiting")
            self.emit(py.assign(waiting, py.constant(True)))
            for before, test, body in branches:
                taken = py.when(test, [py.assign(waiting, py.constant(False)), *body])
                self.emit(py.when(waiting, [*before, taken]))
            self.emit(py.when(waiting, otherwise))
            return
        for before, test, body in reversed(branches):
            statement = py.when(test, body, otherwise)
            statement.lineno = getattr(test, "lineno", self.line)
            otherwise = [*before, statement]
        self.out += otherwise
