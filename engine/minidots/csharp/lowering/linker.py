"""Lowers a program's methods as they are needed, and holds the globals through which they reach each other."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from minidots.burst import BurstError
from minidots.burst._direct import Compiled
from minidots.values import compiles_as, with_definition

from ..binding import tree
from ..binding.rules.burst import entry_attribute, is_direct_call, is_discarded, reorders_floats
from ..binding.symbols import Home, Local, Method, Type, TypeArguments
from ..diagnostics import CompileError, Diagnostic
from ..runtime import objects
from ..runtime.exceptions import IN_LOOP, METHOD_NAMES
from ..runtime.notes import IS_BURST, note_uncompiled
from ..runtime.types import LINK, Function, dispatcher, info_for
from . import nodes as py
from .statements import Lowering

# `void F<T>() => F<List<T>>();` would need a new function for each of endlessly many types.
_DEEPEST_TYPE, _MOST_GENERIC_FUNCTIONS = 24, 20_000


class Linker:
    def __init__(self, home: Home, burst: Mapping[Method, Method]) -> None:
        """`burst` has the methods that Burst compiles, each with the marked one that leads to it."""
        self.burst = burst
        home[LINK] = self.function
        self._method_names: dict[str, str] = {}
        self._globals: dict[str, Any] = {"__name__": "csharp", "__builtins__": {}, METHOD_NAMES: self._method_names}
        self._names: dict[object, str] = {}
        self._waiting: list[tuple[str, Method, TypeArguments]] = []
        self._loops: list[tuple[str, ast.FunctionDef]] = []  # Those of the method that is being lowered.
        self._captured: dict[Method, list[Local]] = {}
        self._statics: list[objects.Statics] = []
        self._generic_functions = 0

    def _new_name(self, key: object, hint: str) -> str:
        name = self._names[key] = f"_{re.sub(r'[^A-Za-z0-9]+', '_', hint).strip('_')}_{len(self._names)}"
        return name

    def name_of(self, value: Any, key: object = None) -> str:
        """The global that holds an object. Objects with the same `key` share one."""
        is_bound = hasattr(value, "__func__")  # Python makes a bound method anew each time it is asked for.
        key = key or (value if is_bound else id(value))
        if key not in self._names:
            self._globals[self._new_name(key, getattr(value, "__name__", type(value).__name__))] = value
        return self._names[key]

    def dispatcher_name(self, method: Method) -> str:
        key = ("dispatch", method.definition, method.owner, method.type_arguments)
        return self._names.get(key) or self.name_of(dispatcher(method), key)

    def statics_name(self, type: Type) -> str:
        key = ("statics", type.erased)
        if key not in self._names:
            self._statics.append(objects.Statics(info_for(type)))
            self._globals[self._new_name(key, "statics")] = self._statics[-1]
        return self._names[key]

    def reset_statics(self) -> None:
        for each in self._statics:
            objects.reset(each)

    def captured_by(self, method: Method) -> Sequence[Local]:
        """The variables from outside that a lambda or a local function uses, itself or through those that it calls."""
        root = method.definition
        if root not in self._captured:
            functions, found = [root], dict[Local, None]()
            for function in functions:
                for node in tree.walk(function.body):
                    if isinstance(node, tree.Variable) and not _is_inside(node.local.function, function):
                        found[node.local] = None
                    elif isinstance(node, tree.Call | tree.NewDelegate) and node.method.enclosing:
                        callee = node.method.definition
                        functions += [callee] if callee not in functions and not _is_inside(callee, function) else []
            self._captured[root] = [each for each in found if not _is_inside(each.function, root)]
        return self._captured[root]

    def function_name(self, method: Method, around: TypeArguments) -> str:
        """The global that holds a method. `around` has the type arguments of the function that mentions it."""
        arguments = {**method.owner.arguments, **dict(zip(method.type_parameters, method.type_arguments, strict=True))}
        outer = method.enclosing
        while outer:
            arguments |= {each: around[each] for each in outer.type_parameters}
            outer = outer.enclosing
        key = (method.definition, *(each.erased for each in arguments.values()))
        if key not in self._names:
            self._generic_functions += bool(arguments)
            if self._generic_functions > _MOST_GENERIC_FUNCTIONS or any(map(_is_too_deep, arguments.values())):
                raise _refusal(
                    method, "CW0132", f"'{method.name}' needs ever larger type arguments, which cannot run here."
                )
            name = self._new_name(key, f"{method.owner.name}_{(method.property or method).name}")
            self._method_names[name] = _shown(method)
            self._waiting.append((name, method, arguments))
        return self._names[key]

    def function(self, method: Method) -> Function:
        name = self.function_name(method, {})
        self._lower_waiting()
        return self._globals[name]  # type: ignore[no-any-return]

    def lower_all(self, methods: Iterable[Method]) -> None:
        """Lowers these methods and all that they call. A generic one waits until a call gives its type arguments."""
        for method in methods:
            if not method.owner.is_open and not method.type_parameters:
                self.function_name(method, {})
        self._lower_waiting()

    def _lower_waiting(self) -> None:
        while self._waiting:
            name, method, arguments = self._waiting.pop()
            definition = self._lower(name, method, arguments)
            module = ast.Module([definition, *[loop for _, loop in self._loops]], [])
            py.fill_in_lines(module, method.at.line or 1)
            try:
                code = compile(module, method.file, "exec", dont_inherit=True)
            except (SyntaxError, RecursionError):  # Python allows twenty loops and `try` blocks inside each other.
                message = (
                    "This method nests too many loops, 'try', 'using' and 'switch' blocks to run here. Split it up."
                )
                raise _refusal(method, "CW0133", message) from None
            exec(code, self._globals)
            function = with_definition(self._globals[name], definition)
            vars(function)[IS_BURST] = method.definition in self.burst
            self._globals[name] = objects.iterator(function) if method.definition.body.is_iterator else function
            if method.definition in self.burst and is_direct_call(method.definition):
                self._compile(name, self._method_names[name], method)
            elif self.burst and is_discarded(method.definition):
                compiles_as(_discarded)(function)
            for what, loop in self._loops:
                with_definition(self._globals[loop.name], loop)
                self._compile(loop.name, what, method)

    def loop_name(self, method: Method, parameters: Sequence[str], body: list[ast.stmt], line: int) -> str:
        """The global for a function that is made of one of the method's loops. `query_loops.py` says why."""
        name = self._new_name(object(), "loop")
        self._method_names[name] = IN_LOOP + _shown(method)
        definition = py.function(name, parameters, body)
        definition.lineno = line
        self._loops.append((f"The foreach of line {line}", definition))
        return name

    def _compile(self, name: str, what: str, method: Method) -> None:
        """Makes a function run compiled from its first call, or else plain, after one note."""
        function = self._globals[name]

        def refused(refusal: BurstError) -> None:
            self._globals[name] = function
            note_uncompiled(what, method, refusal)

        is_fast = reorders_floats(entry_attribute(self.burst[method.definition]))
        self._globals[name] = Compiled(function, refused, name=_shown(method), reorders_floats=is_fast)

    def _lower(self, name: str, method: Method, arguments: TypeArguments) -> ast.FunctionDef:
        while True:
            self._loops = []
            lowering = Lowering(self, method, arguments)
            definition = lowering.function(name)
            if not lowering.is_outdated:
                return definition


def _discarded(*arguments: Any) -> None:
    """What compiled code runs in the place of a [BurstDiscard] method."""


def _is_inside(function: Method | None, outer: Method) -> bool:
    while function and function is not outer:
        function = function.enclosing
    return function is outer


def _is_too_deep(type: Type) -> bool:
    level = {type}
    for _ in range(_DEEPEST_TYPE):
        level = {part for each in level for part in each.parts}
    return bool(level)


def _shown(method: Method) -> str:
    """A method's name in a stack trace."""
    while method.name == tree.LAMBDA and method.enclosing:
        method = method.enclosing
    name = (method.property or method).name
    if name == "<initializer>":
        name = getattr(method.at, "name", name)
    owner = "Program" if method.owner.name[0] == "<" else method.owner
    return f"{owner}.{method.owner.name if name in ('.ctor', '.cctor') else name.strip('<>')}"


def _refusal(method: Method, code: str, message: str) -> CompileError:
    return CompileError([Diagnostic(method.file, method.at.line, method.at.column, code, message)])
