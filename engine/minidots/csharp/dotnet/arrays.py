"""The members of every array, and the static methods of `Array`."""

from typing import Any

from minidots._types.scalars import long
from minidots.values import convert, load, store

from ..binding.conversions import standard
from ..binding.symbols import array_of as array_type
from ..declarations import Namespace
from ..runtime.exceptions import ArgumentException
from ..runtime.objects import Array, array_of, cast, index, new_array
from ..runtime.types import NUMBER_CLASSES, TypeInfo, box, info_for
from . import searching
from .interfaces import boxed_items
from .strings import check_range

api = Namespace("System")
array = api.type(
    "abstract class Array : System.Collections.IEnumerable",
    "The base of every array.",
    element="object",
    iterate=boxed_items,
)


def typed_array(element: TypeInfo, items: Any) -> Any:
    items = list(items)
    return array_of(info_for(array_type(element.symbol)), (len(items),), items)


def _sizes(this: Any) -> tuple[int, ...]:
    return getattr(this, "sizes", (len(this),))


def _like(this: Any, items: list[Any], sizes: tuple[int, ...]) -> Any:
    return array_of(this.cs_type, sizes, items) if hasattr(this, "cs_type") else items


@array.member(
    "static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)"
)
def copy(source: list[Any], start: int, target: list[Any], at: int, count: int) -> None:
    """Copies a run of elements."""
    if start + count > len(source) or at + count > len(target):
        raise ArgumentException("An array is not long enough for this copy.")
    check_range(min(start, at), count, len(source) + len(target))
    items = source[start : start + count]
    given, wanted = (each.cs_type.arguments[0] if isinstance(each, Array) else None for each in (source, target))
    target[at : at + count] = items if not given or not wanted or given is wanted else _converted(items, given, wanted)


def _converted(items: list[Any], given: TypeInfo, wanted: TypeInfo) -> list[Any]:
    """Between arrays of two types, .NET widens numbers, boxes values and casts objects."""
    if given.symbol in NUMBER_CLASSES and wanted.symbol in NUMBER_CLASSES and standard(given.symbol, wanted.symbol):
        return [convert(each, NUMBER_CLASSES[wanted.symbol]) for each in items]
    return [cast(box(each, given) if given.symbol.is_value else each, wanted) for each in items]


@array.member("Array __Slice(int start, int end)")
def _slice(this: Any, start: int, end: int) -> Any:
    """What a range in brackets gives."""
    check_range(start, end - start, len(this))
    return _like(this, this[start:end], (end - start,))


@array.member("static void Clear<T>(T[] array, int index, int length)", described=True)
def _clear(info: TypeInfo, items: list[Any], start: int, count: int) -> None:
    """Sets a run of elements to their default."""
    check_range(start, count, len(items))
    items[start : start + count] = [info.default] * count


@array.member("static void Resize<T>(ref T[] array, int newSize)", described=True)
def _resize(info: TypeInfo, place: Any, size: int) -> None:
    """Replaces the array with one of another length that starts with the same elements."""
    kept, made = (load(place) or [])[:size], new_array(info_for(array_type(info.symbol)), size)
    made[: len(kept)] = kept
    store(place, made)


@array.member("static void Fill<T>(T[] array, T value)")
def _fill(kind: Any, items: list[Any], value: Any) -> None:
    """Sets every element to the value."""
    items[:] = [value] * len(items)


@array.member("static void Fill<T>(T[] array, T value, int startIndex, int count)")
def _fill_run(kind: Any, items: list[Any], value: Any, start: int, count: int) -> None:
    """Sets a run of elements to the value."""
    check_range(start, count, len(items))
    items[start : start + count] = [value] * count


array.add("int Length { get; }", "The number of elements.", len)
array.add("long LongLength { get; }", "The number of elements.", lambda this: long(len(this)))
array.add("int Rank { get; }", "The number of dimensions.", lambda this: len(_sizes(this)))
array.add("int GetLength(int dimension)", "The length of one dimension.", lambda x, n: int(_sizes(x)[index(n)]))
array.add("int GetUpperBound(int dimension)", "A dimension's last index.", lambda x, n: int(_sizes(x)[index(n)]) - 1)
array.add("int GetLowerBound(int dimension)", "A dimension's first index, which is 0.", lambda this, dimension: 0)
array.add("object Clone()", "A new array with the same elements.", lambda this: _like(this, this[:], _sizes(this)))
array.add("void CopyTo(Array array, int index)", "Copies every element.", lambda x, y, at: copy(x, 0, y, at, len(x)))
array.add(
    "static void Copy(Array sourceArray, Array destinationArray, int length)",
    "Copies the first elements.",
    lambda source, target, count: copy(source, 0, target, 0, count),
)
for _signature, _summary, _function in (
    ("T[] Empty<T>()", "An array with no elements.", lambda info: typed_array(info, ())),
    (
        "T[] FindAll<T>(T[] array, Predicate<T> match)",
        "The matches.",
        lambda t, xs, f: typed_array(t, filter(f.call, xs)),
    ),
    (
        "R[] ConvertAll<T, R>(T[] array, Func<T, R> converter)",
        "Each element, converted.",
        lambda t, r, xs, f: typed_array(r, map(f.call, xs)),
    ),
):
    array.add(f"static {_signature}", _summary, _function, described=True)
for _signature, _summary, _function in searching.METHODS:
    _signature = _signature.replace("(", "<T>(T[] array, ").replace(", )", ")")
    array.add(
        f"static {_signature}", _summary, lambda info, items, *rest, f=_function: f(items, info, *rest), described=True
    )
