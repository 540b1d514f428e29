"""Fixed lists: a few elements inside a struct, so that a component can hold them. A copy is a list of its own.

As in Unity, the bytes are the length, padding up to the alignment of the elements, and then the elements.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

from minidots import Allocator, NativeArray, struct, ulong
from minidots._types.layout import layout_of
from minidots.values import Place, calls_python, compiles_as, load, make, store

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import IndexOutOfRangeException
from . import searching

api = Namespace("Unity.Collections")


@cache
def _list_type(size: int, element: Any) -> Any:
    layout, fields = layout_of(element), {"head": ulong, "rest": Annotated[bytes, size - 8]}
    made: Any = struct(type(f"FixedList{size}Bytes[{layout.name}]", (), {"__annotations__": fields}))
    made.ELEMENT, made.START = layout, max(2, min(8, layout.size & -layout.size))
    made.CAPACITY = (size - made.START) // layout.size
    return made


def _length(this: Any) -> int:
    return int(this.head & 0xFFFF)


def _as_array(this: Any) -> NativeArray[Any]:
    made = NativeArray(this.ELEMENT.type, _length(this), Allocator.TEMP)
    for index in range(len(made)):
        made[index] = _get(this, index)
    return made


@compiles_as(_as_array)
def _items(this: Any) -> list[Any]:
    memory, layout = memoryview(int(this.head).to_bytes(8, "little") + this.rest), this.ELEMENT
    return [layout.read(memory, this.START + index * layout.size) for index in range(_length(this))]


def _holding(like: Any, items: list[Any]) -> Any:
    if len(items) > like.CAPACITY:
        raise IndexOutOfRangeException(f"This fixed list holds {like.CAPACITY} elements at most. Use a larger one.")
    memory = memoryview(bytearray(8 + len(like.rest)))
    memory[:2] = len(items).to_bytes(2, "little")
    for index, item in enumerate(items):
        like.ELEMENT.write(memory, like.START + index * like.ELEMENT.size, item)
    return make(type(like), ulong(int.from_bytes(memory[:8], "little")), bytes(memory[8:]))


def _checked(items: list[Any], index: int) -> int:
    if not 0 <= index < len(items):
        raise IndexOutOfRangeException(f"Index {index} is outside the fixed list, whose length is {len(items)}.")
    return index


def _changing(change: Callable[..., Any]) -> Implementation:
    @calls_python(returns=1)
    def changed(before: Any, kind: Any, *arguments: Any) -> Any:
        items = _items(before)
        change(items, *arguments)
        return _holding(before, items)

    def call(place: Any, *arguments: Any) -> None:
        store(place, changed(load(place), type(load(place)), *arguments))

    return call


@calls_python(returns=1)
def _read(this: Any, element: Any, index: int) -> Any:
    items = _items(this)
    return items[_checked(items, index)]


def _get(this: Any, index: int) -> Any:
    return _read(this, this.ELEMENT.type, index)


@calls_python(bool)
def _contains(this: Any, value: Any) -> bool:
    return value in _items(this)


def _put(items: list[Any], index: int, value: Any) -> None:
    items[_checked(items, index)] = value


def _swap_back(items: list[Any], index: int) -> None:
    _put(items, index, items[-1] if items else None)
    items.pop()


def _insert(items: list[Any], index: int, value: Any) -> None:
    items.insert(_checked([*items, value], index), value)


def _sort(place: Any, info: Any) -> None:
    items = _as_array(load(place))
    searching.sort(info, items)
    for index in range(len(items)):
        _store_at(place, index, items[index])
    items.dispose()


_store_at = _changing(_put)


def _resize(place: Any, length: int) -> None:
    before = load(place)
    _checked([None] * (before.CAPACITY + 1), length)
    blank = before.ELEMENT.read(memoryview(bytes(before.ELEMENT.size)), 0)
    store(place, _holding(before, (_items(before) + [blank] * length)[:length]))


class _Element(Place):
    def __init__(self, whole: Any, index: int) -> None:
        self._whole, self._index = whole, index

    def _load(self) -> Any:
        return _get(load(self._whole), self._index)

    def _store(self, value: Any) -> None:
        _store_at(self._whole, self._index, value)


for _size in (32, 64, 128, 512, 4096):
    _list = api.type(
        f"struct FixedList{_size}Bytes<T> : System.Collections.Generic.IEnumerable<T> where T : unmanaged",
        f"A list that lies inside its own {_size} bytes.",
        python=partial(_list_type, _size),
        element="T",
        iterate=_items,
    )
    _list.add("T this[int index] { get; set; }", "One element, as a copy.", _get, set=_store_at)
    _list.add("int Length { get; set; }", "How many elements it has.", _length, set=_resize)
    _list.add("int Capacity { get; }", "How many elements fit.", lambda this: this.CAPACITY)
    _list.add("bool IsEmpty { get; }", "Whether it has no elements.", lambda this: _length(this) == 0)
    _list.add("bool Contains(T value)", "Whether it has an equal element.", _contains)
    _list.add("ref T ElementAt(int index)", "One element itself.", _Element, mutates=True)
    _list.add("void Sort()", "Sorts from the smallest up.", _sort, mutates=True, typed=True)
    for _signature, _summary, _change in (
        ("Add(in T item)", "Adds an element, for which there has to be room.", list.append),
        ("RemoveAt(int index)", "Removes an element, and keeps the order.", lambda xs, i: xs.pop(_checked(xs, i))),
        ("RemoveAtSwapBack(int index)", "Removes an element, by moving the last into its place.", _swap_back),
        ("Insert(int index, in T item)", "Adds an element before the one at this index.", _insert),
        ("Clear()", "Removes every element.", list.clear),
    ):
        _list.add(f"void {_signature}", _summary, _changing(_change), mutates=True)
