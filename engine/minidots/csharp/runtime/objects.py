"""The operations on objects that lowered code calls: casts, arrays, delegates, iterators, text and static fields."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from minidots.values import Place, calls_python, convert, load, makes_object, store

from ..binding import builtin as b
from ..binding.conversions import standard
from ..binding.symbols import Field, Method, NamedType
from . import exceptions
from .formats import aligned
from .types import Box as Box
from .types import Function, TypeInfo, attribute_of, function_for, info_for, type_of

# An array takes eight bytes for each element here, whatever its type, and a browser tab has to hold it.
LONGEST_ARRAY = 50_000_000


def not_null(value: Any) -> Any:
    if value is None:
        raise exceptions.NullReferenceException
    return value


@makes_object
def construct(info: TypeInfo, constructor: Function, *arguments: Any) -> Any:
    """`new` for a library's class, whose constructor fills in the object that it is given."""
    constructor(made := info.allocate(), *arguments)
    return made


def is_instance(value: Any, info: TypeInfo) -> bool:
    if value is None:
        return False
    actual = type_of(value)
    if isinstance(value, list | Sequence) and actual.symbol is b.OBJECT:  # The library's results carry no type.
        wanted = info.symbol
        return wanted.keyword == "interface" or wanted is b.OBJECT or (info.python is list and isinstance(value, list))
    return actual is info or standard(actual.symbol, b.inside_nullable(info.symbol) or info.symbol) in ("same", "box")


def cast(value: Any, info: TypeInfo) -> Any:
    """`(T)value`, for a value that is an object."""
    if value is None and not (info.symbol.is_value and not b.inside_nullable(info.symbol)):
        return None
    is_same_number = isinstance(value, Box) and b.underlying(value.info.symbol) is b.underlying(info.symbol)
    if not is_same_number and not is_instance(not_null(value), info):
        raise exceptions.InvalidCastException(f"Unable to cast object of type '{type_of(value)}' to type '{info}'.")
    return value.value if info.symbol.is_value else value


@calls_python(returns=1)
def checked(exact: Any, kind: Any) -> Any:
    """A number as the integer type `kind`, which has to be able to hold it."""
    if not math.isfinite(exact) or (result := convert(int(exact), kind)) != int(exact):
        raise exceptions.OverflowException
    return result


@calls_python(returns=3)
def checked_operation(symbol: str, left: int, right: int, kind: Any) -> Any:
    x, y = int(left), int(right)
    return checked(x + y if symbol == "+" else x - y if symbol == "-" else x * y, kind)


@makes_object
def text(value: Any, info: TypeInfo, alignment: int, style: str) -> str:
    return aligned(info.text(value, style), alignment)


@makes_object
def joined(*texts: str | None) -> str:
    return "".join(filter(None, texts))


@makes_object
def text_of(value: Any, style: str | None = "") -> str:
    """What `Console.WriteLine` prints for an object."""
    return info_for(b.OBJECT).text(value, style)


class Array(list[Any]):
    """`sizes` has the length of each dimension. The elements of `T[,]` lie row after row."""

    __slots__ = ("cs_type", "sizes")
    cs_type: TypeInfo
    sizes: tuple[int, ...]

    def as_constant(self) -> tuple[Any, ...]:
        """Compiled code can reach only an array in a `static readonly` field. Like Burst, it reads that once."""
        return tuple(self)


@makes_object
def array_of(info: TypeInfo, sizes: tuple[int, ...], elements: Iterable[Any]) -> Array:
    made = Array(elements)
    made.cs_type, made.sizes = info, sizes
    return made


def new_array(info: TypeInfo, *sizes: int) -> Array:
    if min(sizes) < 0:
        raise exceptions.OverflowException
    if (count := math.prod(map(int, sizes))) > LONGEST_ARRAY:
        raise exceptions.OutOfMemoryException(f"An array holds at most {LONGEST_ARRAY:,} elements here, not {count:,}.")
    made = array_of(info, sizes, [info.arguments[0].default])
    made *= count
    return made


def index(position: int) -> int:
    """Python would count a negative index from the end."""
    if position < 0:
        raise exceptions.IndexOutOfRangeException
    return position


def flat_index(array: Array, *positions: int) -> int:
    flat = 0
    for position, size in zip(positions, array.sizes, strict=True):
        if not 0 <= position < size:
            raise exceptions.IndexOutOfRangeException
        flat = flat * size + position
    return flat


def with_element(whole: tuple[Any, ...], position: int, value: Any) -> tuple[Any, ...]:
    return (*whole[:position], value, *whole[position + 1 :])


class TuplePlace(Place):
    """The place of one element of the tuple in another place."""

    __slots__ = ("_position", "_whole")
    _compilable = True

    def __init__(self, whole: Any, position: int) -> None:
        self._whole, self._position = whole, position

    def _load(self) -> Any:
        return load(self._whole)[self._position]

    def _store(self, value: Any) -> None:
        store(self._whole, with_element(load(self._whole), self._position, value))


class Delegate:
    """`call` runs it. `parts` has what each of its methods runs, and what tells that method and its object apart."""

    __slots__ = ("call", "cs_type", "parts")

    def __init__(self, info: TypeInfo, parts: tuple[tuple[Function, object], ...]) -> None:
        self.cs_type, self.parts = info, parts
        self.call: Function = parts[0][0] if len(parts) == 1 else lambda *given: [run(*given) for run, _ in parts][-1]

    @property
    def keys(self) -> list[object]:
        return [key for _, key in self.parts]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Delegate) and self.keys == other.keys

    def __hash__(self) -> int:
        return hash(tuple(self.keys))


def delegate(info: TypeInfo, function: Function, *bound: Any) -> Delegate:
    """`bound` is the object that a method runs on, or the variables that a lambda has captured."""
    return Delegate(info, ((partial(function, *bound) if bound else function, (function, *map(id, bound))),))


class Sequence:
    """An IEnumerable or an IEnumerator that Python code provides. `start` gives its items, anew for each loop."""

    def __init__(self, start: Callable[[], Iterable[Any]]) -> None:
        self._start = start
        self._items: Iterator[Any] | None = None
        self.current: Any = None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._start())

    def move_next(self) -> bool:
        self._items = self._items or iter(self)
        for self.current in self._items:  # noqa: B020
            return True
        return False

    def dispose(self) -> None:
        getattr(self._items, "close", bool)()


def iterator(generator: Function) -> Function:
    """Makes a generator function into a C# method with `yield`."""
    return lambda *arguments: Sequence(partial(generator, *arguments))


def iterate(value: Any) -> Iterable[Any]:
    """The items of an IEnumerable."""
    info = type_of(value)
    start = info.find("GetEnumerator")
    if start and not start.library:
        return _enumerate(info.function(start)(value), info_for(start.type))
    inner = value.value if isinstance(value, Box) else value
    return info.library.iterate(inner) if info.library and info.library.iterate else inner  # type: ignore[no-any-return]


def _enumerate(enumerator: Any, declared: TypeInfo) -> Iterator[Any]:
    if declared.symbol.is_value:
        enumerator = Box(enumerator, declared)
    info = type_of(enumerator)
    move_next = info.method("MoveNext") or Sequence.move_next
    current = info.method("Current") or (lambda this: this.current)
    try:
        while move_next(enumerator):
            yield current(enumerator)
    finally:
        if dispose := Sequence.dispose if isinstance(enumerator, Sequence) else info.method("Dispose"):
            dispose(enumerator)


class Statics:
    """A type's static fields, as attributes. The first use of any runs the initialisers and the static constructor."""

    __slots__ = ("__dict__", "cs_type")
    is_constant = True  # Compiled code reads a field once, while it is compiled, unless the field `may_change`.

    def __init__(self, info: TypeInfo) -> None:
        self.cs_type = info
        reset(self)

    def may_change(self, attribute: str) -> bool:
        members = self.cs_type.symbol.all_members()  # type: ignore[attr-defined]
        fields = [each for each in members if isinstance(each, Field) and attribute_of(each) == attribute]
        return any("readonly" not in each.modifiers for each in fields)


def reset(statics: Statics) -> None:
    vars(statics).clear()
    object.__setattr__(statics, "__class__", _UnsetStatics)


class _UnsetStatics(Statics):
    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # No field's attribute does. Python's own tools ask for such names.
            raise AttributeError(name)
        _set_up(self)
        return getattr(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _set_up(self)
        setattr(self, name, value)


def _set_up(statics: Statics) -> None:
    object.__setattr__(statics, "__class__", Statics)
    type = statics.cs_type.symbol
    assert isinstance(type, NamedType)
    members = [each for each in type.all_members() if each.is_static]
    fields = [each for each in members if isinstance(each, Field) and not each.constant]
    vars(statics).update({attribute_of(each): info_for(each.type).default for each in fields}, cs_ready=True)
    for field in fields:
        if field.initializer:
            setattr(statics, attribute_of(field), function_for(field.initializer)())
    for each in members:
        if each.name == ".cctor" and isinstance(each, Method):
            function_for(each)()
