"""What an expression can be while it is being compiled.

A number or a bool is an IR operation. A tuple is a tuple of values, and `**keywords` a dictionary of them. The rest
are below. None is changed once it is made; they are not frozen only because that slows both importing and compiling.
"""

import dataclasses
import enum
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from minidots._types.access import Access
from minidots._types.arithmetic import NUMBER_TYPES, literal_type
from minidots._types.layout import FixedBytes, Layout, layout_of
from minidots._types.scalars import byte
from minidots._types.structs import Struct
from minidots.values import Record as PlainRecord

from .._ir.folding import typed_constant
from .._ir.nodes import FALSE, TRUE, Op, zero

# The class `flow.Flow`, which is built on this module. The methods here only pass it on to their subclasses.
Flow = Any

Value = Any

CALLABLE_OBJECTS = (partial, operator.attrgetter, operator.itemgetter, operator.methodcaller)
_STATIC_TYPES = (FunctionType, type, BuiltinFunctionType, ModuleType, str, Layout, Access, *CALLABLE_OBJECTS)


class Refusal(Exception):
    """Something outside the subset. Whoever catches it knows the line.

    `cause` is one word for the kind of refusal, from which a front end for another language words its own message.
    """

    def __init__(self, reason: str, fix: str, cause: str = "") -> None:
        self.reason, self.fix, self.cause = reason, fix, cause


@dataclass(repr=False)
class Static:
    """Something that exists only while compiling: None, a string, a function, a class or a module."""

    value: Any


NONE = Static(None)


@dataclass(eq=False, repr=False)
class Record:
    """A struct, as the values of its fields."""

    layout: Layout
    fields: tuple[Value, ...]


@dataclass(eq=False, repr=False)
class Bundle:
    """A `minidots.values.Record`: a struct that has no layout, because a field holds a container or the like."""

    cls: Any
    fields: tuple[Value, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.cls.__match_args__  # type: ignore[no-any-return]


@dataclass(eq=False, repr=False)
class Maybe:
    """A value that is None on some paths. Where it is None, its numbers are zero."""

    is_present: Op
    value: Value


@dataclass(eq=False, repr=False)
class Postponed:
    """A Python object, such as a string, that `function(*args)` makes if Python comes to need it.

    The last arguments are passed by these `names`.
    """

    function: Callable[..., Any]
    args: tuple[Value, ...]
    names: tuple[str, ...] = ()


@dataclass(repr=False)
class Outside:
    """A Python object that compiled code can only pass on. `place` is where it lies among the run's arguments."""

    place: int
    cls: type


@dataclass(eq=False, repr=False)
class Method:
    function: Callable[..., Any]
    owner: Value


@dataclass(eq=False, repr=False)
class Intrinsic:
    """A function that the compiler carries out itself. It is given the `Flow`, then the arguments."""

    name: str
    emit: Callable[..., Value]


@dataclass(eq=False, repr=False)
class Unusable:
    """What a variable holds when the paths to this point disagree. It is an error only if it is read."""

    reason: str
    fix: str


@dataclass(eq=False, repr=False)
class Instance:
    """An object that can change, such as a `Random`. Its attributes are among the `Flow`'s cells."""

    cls: type
    born: int  # How many calls had been inlined when it was made.
    is_changed: bool = False  # Whether anything has been assigned to it since.


@dataclass(eq=False, repr=False)
class Range:
    """A counted loop. `item` turns the index into the loop's variable. The loop ends early unless `more(index)`."""

    start: Op
    stop: Op
    step: int = 1
    item: Callable[[Op], Value] | None = None
    more: Callable[[Op], Op] | None = None
    skip: Callable[[Op], Op] | None = None  # Whether to pass over the item at an index.


@dataclass(eq=False, repr=False)
class Nested:
    """Two counted loops that the source writes as one, such as those over a query's chunks and their entities."""

    outer: Range
    inner: Callable[[Op], Range]


@dataclass(eq=False, repr=False)
class Cursor:
    """A loop that goes on while `more(position)`. `read(position)` gives the item and the next position."""

    start: Value
    more: Callable[[Value], Op]
    read: Callable[[Value], tuple[Value, Value]]
    skip: Callable[[Value], Op] | None = None  # Whether to pass over the item at a position.


@dataclass(eq=False, repr=False)
class Handle:
    """Something of the engine's: a reference, a container, a lookup. A method `call_x` is offered to jobs as `.x()`.

    If `x` starts with an underscore, the plain class lacks it, and only a `compiles_as` substitute may call it.
    """

    declared: type | None = field(default=None, kw_only=True)  # A container's class.

    @property
    def name(self) -> str:
        raise NotImplementedError

    def inlined(self, name: str) -> Any:
        """A member that a class such as NativeQueue writes in terms of its base, and so lists in `_inlined`."""
        return getattr(self.declared, name) if name in getattr(self.declared, "_inlined", ()) else None

    def _cannot(self, action: str) -> Refusal:
        offered = [name[5:] + "()" for name in dir(self) if name.startswith("call_") and name[5] != "_"]
        offered += [name[4:] for name in dir(self) if name.startswith("get_")]
        fix = f"Inside a job it offers: {', '.join(sorted(offered))}." if offered else "Do that outside the job."
        return Refusal(f"Compiled code cannot {action} {self.name}.", fix)

    def attribute(self, flow: Flow, name: str) -> Value:
        if member := self.inlined(name):
            return flow.inline(member.fget, [self]) if isinstance(member, property) else Method(member, self)
        if hasattr(self, "call_" + name):
            return Intrinsic(name, getattr(self, "call_" + name))
        if hasattr(self, "get_" + name):
            return getattr(self, "get_" + name)(flow)
        raise self._cannot(f"use .{name} of")

    def assign_attribute(self, flow: Flow, name: str, value: Value) -> None:
        if not isinstance(member := self.inlined(name), property):
            raise self._cannot(f"assign to .{name} of")
        flow.inline(member.fset, [self, value])

    def item(self, flow: Flow, key: Value) -> Value:
        raise self._cannot("index")

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        raise self._cannot("assign to an element of")

    def length(self, flow: Flow) -> Op:
        raise self._cannot("take the length of")

    def contains(self, flow: Flow, key: Value) -> Op:
        raise self._cannot("use `in` with")

    def iterate(self, flow: Flow) -> Range | Cursor | Nested:
        raise self._cannot("loop over")


def describe(value: Value) -> str:
    """For a message, with its article."""
    if isinstance(value, Handle):
        return value.name
    if isinstance(value, Postponed):
        return "a string or another Python object"
    if isinstance(value, Static):
        return (
            "None"
            if value.value is None
            else "a string"
            if isinstance(value.value, str)
            else getattr(value.value, "__name__", str(value.value))
        )
    name = value.type if isinstance(value, Op) else python_type(value).__name__
    return ("an " if name[0] in "aeioAEIO" else "a ") + name


def python_type(value: Value) -> type:
    """The class that the value has in the plain run."""
    if isinstance(value, Op):
        return bool if value.type == "bool" else NUMBER_TYPES[value.type]
    if isinstance(value, Record):
        return value.layout.type  # type: ignore[no-any-return]
    if isinstance(value, Instance | Bundle | Outside):
        return value.cls
    if isinstance(value, Maybe):
        return python_type(value.value)
    if isinstance(value, Static):
        return type(value.value)
    return {Range: range, Method: MethodType, Intrinsic: MethodType}.get(type(value), type(value))


def known(value: Value, kind: type, need: str) -> Any:
    """The Python object that a value is while compiling, which has to be of this kind."""
    if not isinstance(value, Static) or not isinstance(value.value, kind):
        raise Refusal(f"{need}, but is given {describe(value)}.", "Check its arguments.")
    return value.value


def own_method(value: Value, name: str) -> FunctionType | None:
    """The method with which a struct overrides what every struct does, if it has one."""
    method = vars(value.layout.type).get(name) if isinstance(value, Record) else None
    return method if isinstance(method, FunctionType) else None


def parts_of(layout: Layout) -> list[tuple[Layout, int]]:
    """The layout and the offset of each field, or of each byte of a fixed array."""
    if isinstance(layout, FixedBytes):
        return [(layout_of(byte), offset) for offset in range(layout.size)]
    return [(field.layout, field.offset) for field in layout.fields]


def lift(value: object, name: str) -> Value:
    """A Python object from outside the job, frozen as it is now."""
    if value is None or isinstance(value, _STATIC_TYPES):
        return Static(value)
    if isinstance(value, bool):
        return typed_constant("bool", value)
    if isinstance(value, int | float):
        kind = type(value).__name__
        if kind not in NUMBER_TYPES or kind == "int":
            kind = "float" if isinstance(value, float) else literal_type(value)
        return typed_constant(kind, value.value if isinstance(value, enum.Enum) else value)
    if isinstance(value, Struct):
        return Record(value._layout, tuple(lift(part, name) for part in tuple.__iter__(value)))
    if isinstance(value, PlainRecord):
        return Bundle(type(value), tuple(lift(part, name) for part in tuple.__iter__(value)))
    if isinstance(value, bytes):
        return Record(FixedBytes(len(value)), tuple(lift(part, name) for part in value))
    if type(value) in (tuple, range):
        return tuple(lift(part, name) for part in value)  # type: ignore[attr-defined]
    if hasattr(type(value), "as_constant"):
        return lift(value.as_constant(), name)  # type: ignore[attr-defined]
    if isinstance(value, MethodType):
        return Method(value.__func__, lift(value.__self__, name))
    if isinstance(value, enum.Enum) or getattr(value, "is_constant", None) is True:
        return Static(value)
    if type(value).__module__.startswith("numpy"):
        raise Refusal(
            f"`{name}` belongs to NumPy, which needs Python to run.", "Use a NativeArray and a loop, or a @chunk_job."
        )
    raise Refusal(
        f"`{name}` is a {type(value).__name__} from outside the job, and compiled code cannot reach managed objects.",
        "Pass what the job needs as an argument: a number, a struct or a native container. A constant can be a tuple.",
    )


class Mismatch(Exception):
    """Values that one variable cannot hold."""


def _as_maybes(values: Sequence[Value]) -> list[Maybe]:
    given = [value if type(value) is Maybe else None if value == NONE else Maybe(TRUE, value) for value in values]
    example = next(filter(None, given)).value
    if isinstance(example, Unusable) or not (None in given or any(type(value) is Maybe for value in values)):
        raise Mismatch
    absent = Maybe(FALSE, combine([example], lambda numbers: zero(numbers[0].type)))
    return [each or absent for each in given]


def combine(values: Sequence[Value], leaf: Callable[[Sequence[Op]], Op], optional: bool = False) -> Value:
    """A value of the same shape as all of `values`, with `leaf` of their numbers in each number's place.

    If `optional`, None and another value give a `Maybe`.
    """
    first = values[0]
    kind = type(first)
    for value in values:
        if type(value) is not kind:
            if not optional:
                raise Mismatch
            return combine(_as_maybes(values), leaf, True)
    if kind is Op:
        return leaf(values)
    if kind is tuple:
        if any(len(value) != len(first) for value in values):
            raise Mismatch
        return tuple([combine(parts, leaf, optional) for parts in zip(*values, strict=True)])
    if kind in (Record, Bundle, Maybe, Postponed, Method, Range) or isinstance(first, Handle):
        names = [each.name for each in dataclasses.fields(first)]
        return kind(**{name: combine([getattr(value, name) for value in values], leaf, optional) for name in names})
    if any(value != first and not (kind is FixedBytes and value.size == first.size) for value in values):
        raise Mismatch
    return first
