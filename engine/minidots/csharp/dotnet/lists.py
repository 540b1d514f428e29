"""`List<T>`, `Queue<T>` and `Stack<T>`."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from minidots.values import store

from ..declarations import Implementation, LibraryType, Namespace
from ..runtime.exceptions import ArgumentOutOfRangeException, InvalidOperationException
from ..runtime.objects import iterate
from ..runtime.types import TypeInfo, instance
from . import searching
from .arrays import copy, typed_array
from .interfaces import enumerator_of
from .strings import check_range

api = Namespace("System.Collections.Generic")
_function: Any


class Collection:
    """`_version` counts the changes, so that a loop can notice one. No name here can clash with a program's field."""

    _items: Any
    _version = 0

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        return self._watching(list(self._items))

    def _watching(self, items: Iterable[Any]) -> Iterator[Any]:
        version = self._version
        for item in items:
            yield item
            if self._version != version:
                raise InvalidOperationException("Collection was modified; enumeration operation may not execute.")

    def _changed(self) -> Any:
        self._version += 1
        return self._items


class Stack(Collection):
    def __iter__(self) -> Iterator[Any]:
        return self._watching(list(reversed(self._items)))


def declare(header: str, summary: str, python: type, element: str = "T") -> LibraryType:
    type = api.type(f"class {header}", summary, python=lambda *kinds: python, element=element)
    type.add("int Count { get; }", "The number of items.", len)
    type.add(f"IEnumerator<{element}> GetEnumerator()", "Starts a walk through the items.", enumerator_of)
    return type


def _sequence(header: str, summary: str, python: type, storage: Implementation) -> LibraryType:
    def construct(this: Collection, kind: Any, start: Any = 0) -> None:
        this._items = storage(() if isinstance(start, int) else iterate(start))

    type = declare(header, summary, python)
    for parameter in ("", "int capacity", "IEnumerable<T> collection"):
        type.add(f"{type.name}({parameter})", "Starts empty, or with these items.", construct, managed=True)
    type.add("void Clear()", "Removes every item.", lambda this: this._changed().clear())
    type.add("T[] ToArray()", "The items in a new array.", lambda this, info: typed_array(info, this), typed=True)
    type.add(
        "bool Contains(T item)",
        "Whether the item is in it.",
        lambda this, info, item: any(info.equals(each, item) for each in this._items),
        typed=True,
    )
    return type


items = _sequence(
    "List<T> : IList<T>, IReadOnlyList<T>", "A list that grows. Burst needs a NativeList.", Collection, list
)


def _at(this: Collection, position: int, *, may_be_end: bool = False) -> int:
    if not 0 <= position < len(this._items) + may_be_end:
        error = ArgumentOutOfRangeException(
            "Index was out of range. Must be non-negative and less than the size of the collection."
        )
        error.parameter = "index"
        raise error
    return position


def _part(this: Collection, start: int, count: int) -> slice:
    check_range(start, count, len(this))
    return slice(start, start + count)


def _new_list(info: TypeInfo, values: Iterable[Any]) -> Collection:
    made: Collection = instance(items, info)
    made._items += values
    return made


@items.member("bool Remove(T item)", typed=True)
def _remove(this: Collection, info: TypeInfo, item: Any) -> bool:
    """Removes the first item that is equal, and says whether there was one."""
    position = searching.index_of(this._items, info, item)
    if position >= 0:
        del this._changed()[position]
    return position >= 0


@items.member("int RemoveAll(Predicate<T> match)")
def _remove_all(this: Collection, match: Any) -> int:
    """Removes every item that matches, and gives their number."""
    before = len(this)
    this._changed()[:] = [each for each in this._items if not match.call(each)]
    return before - len(this)


@items.member("void InsertRange(int index, IEnumerable<T> collection)")
def _insert_range(this: Collection, position: int, values: Any) -> None:
    """Adds items at a position."""
    position, added = _at(this, position, may_be_end=True), list(iterate(values))
    this._changed()[position:position] = added


items.add(
    "T this[int index] { get; set; }",
    "The item at a position. For a struct, that is a copy.",
    lambda this, position: this._items[_at(this, position)],
    set=lambda this, position, value: this._changed().__setitem__(_at(this, position), value),
)
items.add("int Capacity { get; set; }", "Room for items, which is always just enough here.", len, set=lambda *_: None)
items.add(
    "int IndexOf(T item)", "The item's position, or -1.", lambda x, t, y: searching.index_of(x._items, t, y), typed=True
)
for _signature, _summary, _function in (
    ("Add(T item)", "Adds an item at the end.", lambda this, item: this._changed().append(item)),
    ("AddRange(IEnumerable<T> collection)", "Adds items at the end.", lambda x, ys: _insert_range(x, len(x), ys)),
    ("Insert(int index, T item)", "Adds an item at a position.", lambda x, at, y: _insert_range(x, at, [y])),
    ("RemoveAt(int index)", "Removes the item at a position.", lambda x, at: x._changed().pop(_at(x, at))),
    (
        "RemoveRange(int index, int count)",
        "Removes a run of items.",
        lambda x, *run: x._changed().__delitem__(_part(x, *run)),
    ),
    ("CopyTo(T[] array, int arrayIndex = 0)", "Copies the items.", lambda x, ys, at: copy(x._items, 0, ys, at, len(x))),
):
    items.add(f"void {_signature}", _summary, _function)
for _signature, _summary, _function in (
    (
        "List<T> GetRange(int index, int count)",
        "A run of items.",
        lambda x, t, *run: _new_list(t, x._items[_part(x, *run)]),
    ),
    ("List<T> FindAll(Predicate<T> match)", "The matches.", lambda x, t, f: _new_list(t, filter(f.call, x._items))),
    (
        "List<R> ConvertAll<R>(Func<T, R> converter)",
        "Each, converted.",
        lambda x, t, r, f: _new_list(r, map(f.call, x)),
    ),
):
    items.add(_signature, _summary, _function, typed=True)
for _signature, _summary, _function in searching.METHODS:
    _signature = _signature.replace("startIndex = 0", "startIndex")
    items.add(_signature, _summary, lambda this, *rest, f=_function: f(this._items, *rest), typed=True)


def _next(end: int, removes: bool, this: Collection) -> Any:
    if not this._items:
        raise InvalidOperationException("Stack empty." if end else "Queue empty.")
    item = this._items[end]
    if removes:
        del this._changed()[end]
    return item


def _try_next(end: int, removes: bool, this: Collection, info: TypeInfo, result: Any) -> bool:
    has_item = bool(this._items)
    store(result, _next(end, removes, this) if has_item else info.default)
    return has_item


for _name, _summary, _python, _put, _take, _end in (
    ("Queue", "Items that leave in the order in which they came.", Collection, "Enqueue", "Dequeue", 0),
    ("Stack", "Items of which the newest leaves first.", Stack, "Push", "Pop", -1),
):
    _type = _sequence(f"{_name}<T> : IReadOnlyCollection<T>", _summary, _python, deque)
    _type.add(f"void {_put}(T item)", "Adds an item.", lambda this, item: this._changed().append(item))
    for _method, _summary in ((_take, "Takes out the next item"), ("Peek", "Gives the next item and leaves it")):
        _type.add(f"T {_method}()", f"{_summary}.", partial(_next, _end, _method == _take))
        _function = partial(_try_next, _end, _method == _take)
        _type.add(f"bool Try{_method}(out T result)", f"{_summary}, if there is one.", _function, typed=True)
