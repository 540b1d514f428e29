"""Calls and attributes. Every function is inlined, and so is compiled anew for the types of each call."""

import ast
import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any
from weakref import WeakKeyDictionary

from minidots._errors import message
from minidots._errors.origin import Origin, origin_of
from minidots._types.arithmetic import COMPOSED
from minidots._types.layout import Field, Layout, layout_of
from minidots._types.source import carried_definition, find_definition, find_lambda
from minidots._types.structs import Struct, _first_construction
from minidots.values._python import MARK

from .._ir.nodes import Location, Op
from .buffers import as_blob
from .builtins import INTRINSICS, replace
from .commands import for_python
from .flow import RESULT, Label, Unreachable
from .functions import OPERATOR_FUNCTIONS, call_object
from .host import call_python, postpone
from .iterators import ITERATOR_FUNCTIONS
from .memory import Reference, coerce, field_index, present
from .operations import Operations
from .places import PLACE_FUNCTIONS
from .unchecked import ARITHMETIC_FUNCTIONS
from .values import (
    CALLABLE_OBJECTS,
    NONE,
    Bundle,
    Handle,
    Instance,
    Intrinsic,
    Maybe,
    Method,
    Outside,
    Postponed,
    Record,
    Refusal,
    Static,
    Value,
    describe,
    known,
    lift,
)

_BUILT_IN = INTRINSICS | ITERATOR_FUNCTIONS | OPERATOR_FUNCTIONS | PLACE_FUNCTIONS | ARITHMETIC_FUNCTIONS
# These may be given a value that is None on some paths. Any other built-in function needs the value itself.
_TAKE_NONE = {*PLACE_FUNCTIONS, *OPERATOR_FUNCTIONS, bool, print, isinstance, type}
_MOST_CALLS = 50_000
_DEEPEST_CALLS = 32
_MISSING = object()


class Returned(Exception):
    """A `return` that every path through the function reaches, so that it needs no jump."""

    def __init__(self, value: Value) -> None:
        self.value = value


@dataclass(eq=False, repr=False)
class Frame:
    """One inlined call."""

    function: FunctionType
    line: int = 0
    callee: Any = None  # What the function is calling at the moment.
    exit: Label | None = None
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # Where `break` and `continue` go.
    # The `finally` blocks that are open, each with the number of loops around it.
    cleanups: list[tuple[Sequence[ast.stmt], int]] = field(default_factory=list)

    @cached_property
    def is_generated(self) -> bool:
        """Whether a compiler wrote the function. Such code may format text, and use `finally`."""
        return carried_definition(self.function) is not None

    @cached_property
    def is_library(self) -> bool:
        """Whether an error or an instruction in it is put down to the user's line that called it."""
        return not self.is_generated and origin_of(self.function.__globals__) in (Origin.CORE, Origin.JOB_LIBRARY)


_definitions: WeakKeyDictionary[FunctionType, ast.FunctionDef] = WeakKeyDictionary()


def _definition(frame: Frame) -> ast.FunctionDef:
    function = frame.function
    definition = _definitions.get(function) or find_definition(function)
    if definition is None and frame.is_library:
        definition = find_lambda(function)
    if definition is None:
        raise Refusal(
            f"The source of {function.__name__} cannot be found, or it is a lambda or a coroutine.",
            "Define it with `def`, in a file or in source that is registered with linecache.",
        )
    _definitions[function] = definition
    return definition


def _bind(function: FunctionType, args: Sequence[Value], named: dict[str, Value]) -> dict[Any, Value]:
    code = function.__code__
    simple = not code.co_kwonlyargcount and not code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if simple and not named and len(args) == code.co_argcount:
        return dict(zip(code.co_varnames, args, strict=False))
    count = code.co_argcount
    if code.co_flags & inspect.CO_VARARGS and not named and not code.co_kwonlyargcount and len(args) >= count:
        rest = [tuple(args[count:]), *([{}] if code.co_flags & inspect.CO_VARKEYWORDS else [])]
        return dict(zip(code.co_varnames, [*args[:count], *rest], strict=False))
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        given = signature.bind(*args, **named).arguments
    except TypeError as error:
        names = ", ".join(signature.parameters)
        raise Refusal(f"The call to {function.__name__} is wrong: {error}.", f"Its parameters are: {names}.") from None
    for name, parameter in signature.parameters.items():
        if name not in given:
            empty: dict[object, Value] = {parameter.VAR_POSITIONAL: (), parameter.VAR_KEYWORD: {}}
            given[name] = empty[parameter.kind] if parameter.kind in empty else lift(parameter.default, name)
    return given


def _fits(value: Value, field: Field) -> bool:
    return type(value) is Op and value.type == field.layout.name


def _may_hold_instance(value: Value) -> bool:
    if isinstance(value, tuple | Bundle):
        return any(map(_may_hold_instance, value.fields if isinstance(value, Bundle) else value))
    if isinstance(value, Handle):
        return hasattr(value, "holds_places")
    return not isinstance(value, Op | Record | Static | Postponed | Outside)


def member(cls: type, name: str) -> Any:
    """What the class or one of its bases defines, without running descriptors. None if nothing does."""
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)


class Calls(Operations):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self.frames: list[Frame] = []
        self._calls = 0

    def statements(self, nodes: Sequence[ast.stmt]) -> None:
        raise NotImplementedError

    def open_calls(self) -> tuple[tuple[Any, int], ...]:
        return tuple([(each.function, each.line) for each in self.frames if each.line and each.is_generated])

    def cells(self) -> dict[Any, Value]:
        return {name: value for name, value in self.variables.items() if type(name) is tuple}

    def inline(self, function: FunctionType, args: Sequence[Value], named: dict[str, Value] | None = None) -> Value:
        self._calls += 1
        if self._calls > _MOST_CALLS:
            raise Refusal(
                f"Inlining makes the job too large: over {_MOST_CALLS:,} calls.", "Use loops, or split it up.", "size"
            )
        frame = Frame(function)
        again = sum(each.function is function for each in self.frames)
        if len(self.frames) >= _DEEPEST_CALLS or again > (8 if frame.is_library else 0):
            raise Refusal(
                f"{function.__name__} calls itself, or calls nest over {_DEEPEST_CALLS} deep, but calls are inlined.",
                "Use a loop, with a NativeList as the stack if one is needed.",
                "recursion",
            )
        definition = _definition(frame)
        caller, location, number = self.variables, self.builder.location, self._calls
        self.variables = _bind(function, args, named or {}) | self.cells()
        self.frames.append(frame)
        try:
            result = self._run_body(frame, definition)
        except Unreachable:
            self.frames.pop()
            raise
        self.frames.pop()
        caller.update(self._surviving_cells(caller, result, number))
        self.variables, self.builder.location = caller, location
        return result

    def _surviving_cells(self, caller: dict[Any, Value], result: Value, call: int) -> dict[Any, Value]:
        """The cells that outlive a call. Every later branch and loop would have to carry the others along."""
        cells = self.cells()
        older = {name: value for name, value in cells.items() if name[0].born < call}
        escaping = [result, *[value for name, value in older.items() if value is not caller.get(name)]]
        return cells if len(older) < len(cells) and any(map(_may_hold_instance, escaping)) else older

    def new_instance(self, cls: type) -> Instance:
        return Instance(cls, self._calls)

    def read_beforehand(self, function: Any, args: Sequence[Value]) -> Value:
        """The result of a call that Python makes before the compiled code starts."""
        name = describe(Static(function))
        raise Refusal(f"{name}() needs the main thread.", "Call it before the job, and pass the result.")

    def _run_body(self, frame: Frame, definition: ast.FunctionDef) -> Value:
        try:
            self.statements(definition.body)
            raise self.leave_function(NONE)
        except Returned as returned:
            return returned.value
        except Unreachable:
            if frame.exit is None:
                raise
        self.builder.leave()
        return self.close(frame.exit)

    def leave_function(self, value: Value) -> Exception:
        exit = self.frames[-1].exit
        return Returned(value) if exit is None else self.jump(exit, self.cells() | {RESULT: value})

    def call(self, callee: Value, args: Sequence[Value], named: dict[str, Value] | None = None) -> Value:
        named, takes_none = named or {}, False
        if isinstance(callee, Method):
            return self.call(Static(callee.function), [callee.owner, *args], named)
        if isinstance(callee, Static):
            function = COMPOSED.get(callee.value, callee.value)
            if function in _BUILT_IN:
                callee = Intrinsic(function.__name__, _BUILT_IN[function])
                takes_none = function in _TAKE_NONE
            elif mark := ("makes_object", None) if function is message else getattr(function, MARK, None):
                return self._call_marked(function, mark[0], mark[1], args, named)
            elif isinstance(function, CALLABLE_OBJECTS):
                return call_object(self, function, [*args], named)
            elif isinstance(function, type):
                return self._construct(function, args, named)
            elif isinstance(function, FunctionType) and function.__code__.co_varnames[:1] == ("_cls",):
                return self.build(args[0].value._layout, args[1:], named)
            elif isinstance(function, FunctionType) and origin_of(function.__globals__) is not Origin.FOREIGN:
                return self.inline(function, args, named)
            elif callable(function):
                raise Refusal(
                    f"{function.__name__}() needs Python to run.",
                    "Work it out before the job and pass the result, or use minidots.mathematics (Random, for chance).",
                )
        if not isinstance(callee, Intrinsic):
            raise Refusal(f"This is {describe(callee)}, which cannot be called.", "Remove the brackets.")
        if self.optional and not takes_none:
            args = [present(self, each) for each in args]
        try:
            return callee.emit(self, *args, **named)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise Refusal(f"{callee.name}() cannot take these arguments in compiled code.", "Check them.") from None

    def _call_marked(
        self, function: Any, mark: str, detail: Any, args: Sequence[Value], named: dict[str, Value]
    ) -> Value:
        """Calls a function that has one of the marks in `minidots.values`."""
        if mark == "compiles_as":
            return self.call(Static(detail), args, named)
        if mark == "read_beforehand":
            return self.read_beforehand(function, args)
        if mark == "makes_object":
            return postpone(self, function, args, named)
        if mark == "while_compiling":
            constants = [known(each, object, f"{function.__name__}() takes only constants") for each in args]
            return lift(function(*constants), function.__name__)
        args = [for_python(self, each) for each in args]
        result = detail and layout_of(args[detail].value if type(detail) is int else detail)
        return call_python(self, lambda _, /, *values, **options: function(*values, **options), args, named, result)

    def _construct(self, cls: Any, args: Sequence[Value], named: dict[str, Value]) -> Value:
        if issubclass(cls, Struct):
            layout = cls._layout
            # Most constructions are of a float vector from its components, which needs no look at `__new__`.
            spelt_out = layout.is_vector and len(args) == len(layout.fields) and layout.code == "f" * len(args)
            if not spelt_out and cls.__new__ not in (layout.build, _first_construction):
                return self.inline(cls.__new__, [Static(cls), *args], named)
            return self.build(layout, args, named)
        if issubclass(cls, int) and hasattr(cls, "__members__"):  # An IntEnum is only ever its number.
            return self.call(Static(int), args, named)
        if self.optional and issubclass(cls, Exception | str):
            return postpone(self, cls, args, named)
        if not getattr(cls, "_compilable", False):
            raise Refusal(
                f"{cls.__name__} is a managed type: making one needs Python's heap and its garbage collector.",
                "Use a @struct or a tuple; for a collection, pass in a NativeArray or a NativeList.",
            )
        instance = self.new_instance(cls)
        self.inline(cls.__init__, [instance, *args], named)
        return instance

    def build(self, layout: Layout, args: Sequence[Value], named: dict[str, Value]) -> Record:
        if not named and len(args) == len(layout.fields) and all(map(_fits, args, layout.fields)):
            return Record(layout, tuple(args))
        given = dict(enumerate(args)) | {field_index(layout, name): value for name, value in named.items()}
        if len(args) > len(layout.fields) or len(given) < len(args) + len(named):
            names = ", ".join(field.name for field in layout.fields)
            raise Refusal(f"{layout.name} is given too many values.", f"Its fields are: {names or 'none'}.")

        def value(index: int, field: Field) -> Value:
            if index not in given:
                return lift(field.default, field.name)
            return coerce(self, given[index], field.layout, f"{layout.name}.{field.name}")

        return Record(layout, tuple([value(*pair) for pair in enumerate(layout.fields)]))

    def attribute(self, owner: Value, name: str) -> Value:
        if type(owner) is Maybe or type(owner) is Outside:
            owner = present(self, owner)
        if isinstance(owner, Reference) and name not in owner.layout.by_name and hasattr(owner.layout.type, name):  # type: ignore[attr-defined]
            owner = owner.load(self)
        if isinstance(owner, Record):
            for each, value in zip(owner.layout.fields, owner.fields, strict=False):
                if each.name == name:
                    return value
            if blob := as_blob(owner):
                return blob.attribute(self, name)
            if name == "replace" and owner.layout.type.replace is Struct.replace:
                return Intrinsic(name, lambda flow, /, **changes: replace(flow, owner, changes))
            if member(owner.layout.type, name) is None:
                field_index(owner.layout, name)
            return self._class_member(owner, owner.layout.type, name)
        if isinstance(owner, Handle):
            return owner.attribute(self, name)
        if isinstance(owner, Bundle):
            if name in owner.names:
                return owner.fields[owner.names.index(name)]
            if member(owner.cls, name) is not None:
                return self._class_member(owner, owner.cls, name)
        if isinstance(owner, Instance):
            if (owner, name) in self.variables:
                return self.variables[owner, name]
            if isinstance(member(owner.cls, name), MemberDescriptorType):
                raise Refusal(f"This {owner.cls.__name__} was made on only some paths.", "Make it before the branch.")
            if member(owner.cls, name) is not None:
                return self._class_member(owner, owner.cls, name)
        if isinstance(owner, Static) and not isinstance(owner.value, str):
            if isinstance(owner.value, Layout) and name == "fields":
                return tuple([Static(each) for each in owner.value.fields])
            if hasattr(type(owner.value), "may_change") and owner.value.may_change(name):
                raise Refusal(f".{name} may change, but compiled code reads it only once.", "Pass it in.", "static")
            found = getattr(owner.value, name, _MISSING)
            if found is not _MISSING:
                return lift(found, f"{describe(owner)}.{name}")
        raise Refusal(
            f"This is {describe(owner)}, which has no .{name} in compiled code.", "Check the name and the type."
        )

    def _class_member(self, owner: Value, cls: type, name: str) -> Value:
        found = member(cls, name)
        if isinstance(found, property):
            return self.call(lift(found.fget, name), [owner])
        if isinstance(found, FunctionType):
            return Method(found, owner)
        return lift(getattr(cls, name), f"{cls.__name__}.{name}")
