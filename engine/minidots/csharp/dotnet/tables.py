"""`Dictionary<K, V>` and `HashSet<T>`.

As in .NET, a loop goes through the entries in the order of their slots, and a new entry takes the slot that was freed
last. So the order is that of insertion until something is removed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from minidots.values import make, record, store

from ..binding import builtin as b
from ..runtime.exceptions import ArgumentException, ArgumentNullException, KeyNotFoundException
from ..runtime.objects import iterate
from ..runtime.types import TypeInfo, instance, type_of
from .lists import Collection, api, declare

Pair = record("KeyValuePair", ("Key", "Value"))


class _Key:
    """A key that C# code compares, in the form that a Python dictionary takes."""

    __slots__ = ("equals", "hash", "value")

    def __init__(self, equals: Callable[[Any, Any], bool], hash: Callable[[Any], int], value: Any) -> None:
        self.value, self.equals, self.hash = value, equals, hash(value)

    def __hash__(self) -> int:
        return self.hash

    def __eq__(self, other: Any) -> bool:
        return self.equals(self.value, other.value)


class Table(Collection):
    """`_items` gives the slot of each key, and `_slots` holds a pair or None."""

    def _start(self, key: TypeInfo, comparer: Any) -> None:
        self._items, self._slots, self._free, self._info = {}, list[Any](), list[int](), key
        self._key: Callable[[Any], Any] = lambda value: value
        if comparer is not None:
            info = type_of(comparer)
            equals, hash = (
                info.find(name, *[key.symbol] * count) for name, count in (("Equals", 2), ("GetHashCode", 1))
            )
            assert equals and hash
            self._key = partial(_Key, partial(info.function(equals), comparer), partial(info.function(hash), comparer))
        elif b.underlying(key.symbol) not in b.INTEGERS and key.symbol is not b.STRING:
            self._key = partial(_Key, key.equals, key.hash)

    def _pairs(self) -> Iterator[Any]:
        return self._watching(filter(None, self._slots))

    def __iter__(self) -> Iterator[Any]:
        return (pair.Key for pair in self._pairs())

    def _find(self, key: Any) -> Any:
        slot = self._items.get(self._key(key))
        return None if slot is None else self._slots[slot]

    def _put(self, key: Any, value: Any = None, *, replaces: bool = False) -> bool:
        """Returns whether the key is new."""
        slot = self._items.get(wrapped := self._key(key))
        if slot is not None:
            self._slots[slot] = make(Pair, self._slots[slot].Key, value) if replaces else self._slots[slot]
            return False
        slot = self._changed()[wrapped] = self._free.pop() if self._free else len(self._slots)
        self._slots[slot : slot + 1] = [make(Pair, key, value)]
        return True

    def _remove(self, key: Any) -> bool:
        slot = self._items.pop(self._key(key), None)
        if slot is not None:
            self._changed()
            self._slots[slot] = None
            self._free.append(slot)
        return slot is not None

    def _clear(self) -> None:
        for part in (self._changed(), self._slots, self._free):
            part.clear()


class Dictionary(Table):
    def __iter__(self) -> Iterator[Any]:
        return self._pairs()

    def _find(self, key: Any) -> Any:
        return super()._find(_present(key))


class View:
    """The keys or the values of a dictionary."""

    _table: Table
    _part: int

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Any]:
        return (pair[self._part] for pair in self._table._pairs())


def _present(key: Any) -> Any:
    if key is None:
        error = ArgumentNullException()
        error.parameter = "key"
        raise error
    return key


pair = api.type("readonly struct KeyValuePair<K, V>", "A key and its value.", python=lambda *kinds: Pair, complete=True)
pair.field("readonly K Key", "The key.", "Key")
pair.field("readonly V Value", "The value.", "Value")
pair.add("KeyValuePair(K key, V value)", "Makes a pair.", lambda k, v, key, value: make(Pair, key, value))
pair.add(
    "override string ToString()",
    "As [key, value].",
    lambda x, k, v: f"[{k.text(x.Key)}, {v.text(x.Value)}]",
    typed=True,
)


@pair.member("void Deconstruct(out K key, out V value)")
def _deconstruct(this: Any, key: Any, value: Any) -> None:
    """Lets a foreach write `var (key, value)`."""
    store(key, this.Key)
    store(value, this.Value)


view = declare("DictionaryView<T> : IReadOnlyCollection<T>", "The keys or the values of a dictionary.", View)
table = declare(
    "Dictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>>",
    "Values that are found by their keys. Burst needs a NativeHashMap.",
    Dictionary,
    "KeyValuePair<K, V>",
)


@table.member(
    "Dictionary()",
    "Dictionary(int capacity)",
    "Dictionary(IEnumerable<KeyValuePair<K, V>> collection)",
    typed=True,
    managed=True,
)
def _start_table(this: Table, key: TypeInfo, value: TypeInfo, start: Any = 0) -> None:
    """Starts empty, or with these entries."""
    this._start(key, None)
    for each in () if isinstance(start, int) else iterate(start):
        _add(this, *each)


@table.member("void Add(K key, V value)")
def _add(this: Table, key: Any, value: Any) -> None:
    """Adds an entry, and throws if the key has one."""
    if not this._put(_present(key), value):
        raise ArgumentException(f"An item with the same key has already been added. Key: {this._info.text(key)}")


def _get(this: Table, key: Any) -> Any:
    if not (found := this._find(key)):
        raise KeyNotFoundException(f"The given key '{this._info.text(key)}' was not present in the dictionary.")
    return found.Value


@table.member("bool TryGetValue(K key, out V value)", typed=True)
def _try_get(this: Table, keys: TypeInfo, values: TypeInfo, key: Any, result: Any) -> bool:
    """Gives the key's value, and says whether it has one."""
    found = this._find(key)
    store(result, found.Value if found else values.default)
    return bool(found)


@table.member("V GetValueOrDefault(K key, V defaultValue = default)")
def _get_or(this: Table, key: Any, otherwise: Any) -> Any:
    """The key's value, or another if it has none."""
    return found.Value if (found := this._find(key)) else otherwise


def _view(part: int, this: Table, *infos: TypeInfo) -> View:
    made: View = instance(view, infos[part])
    made._table, made._part = this, part
    return made


_COMPARER = "Starts empty, and compares with this."
table.add(
    "Dictionary(IEqualityComparer<K> comparer)", _COMPARER, lambda x, k, v, c: x._start(k, c), typed=True, managed=True
)
table.add(
    "V this[K key] { get; set; }", "The key's value.", _get, set=lambda x, k, v: x._put(_present(k), v, replaces=True)
)
table.add(
    "bool TryAdd(K key, V value)", "Adds an entry unless the key has one.", lambda x, k, v: x._put(_present(k), v)
)
table.add("bool ContainsKey(K key)", "Whether the key has an entry.", lambda this, key: bool(this._find(key)))
table.add(
    "bool ContainsValue(V value)",
    "Whether an entry has it.",
    lambda x, k, v, y: any(v.equals(p.Value, y) for p in x),
    typed=True,
)
table.add("bool Remove(K key)", "Removes the key's entry, and says whether it had one.", Table._remove)
table.add(
    "bool Remove(K key, out V value)",
    "Takes out the key's value.",
    lambda x, *y: _try_get(x, *y) and x._remove(y[2]),
    typed=True,
)
table.add("void Clear()", "Removes every entry.", Table._clear)
table.add("DictionaryView<K> Keys { get; }", "The keys.", partial(_view, 0), typed=True)
table.add("DictionaryView<V> Values { get; }", "The values.", partial(_view, 1), typed=True)

unique = declare("HashSet<T> : ICollection<T>, IReadOnlyCollection<T>", "Items of which no two are equal.", Table)


@unique.member("HashSet()", "HashSet(int capacity)", "HashSet(IEnumerable<T> collection)", typed=True, managed=True)
def _start_set(this: Table, info: TypeInfo, start: Any = 0) -> None:
    """Starts empty, or with these items."""
    this._start(info, None)
    _unite(this, [] if isinstance(start, int) else start)


@unique.member("void UnionWith(IEnumerable<T> other)")
def _unite(this: Table, other: Any) -> None:
    """Adds these items."""
    for each in list(iterate(other)):
        this._put(each)


def _remove_where(this: Table, test: Callable[[Any], bool]) -> int:
    return sum(this._remove(each) for each in list(this) if test(each))


def _among(this: Table, other: Any) -> Callable[[Any], bool]:
    keys = set(map(this._key, iterate(other)))
    return lambda item: this._key(item) in keys


def _is_superset(this: Table, other: Any) -> bool:
    return all(map(this._find, iterate(other)))


@unique.member("void IntersectWith(IEnumerable<T> other)")
def _intersect(this: Table, other: Any) -> None:
    """Keeps only the items that are among these."""
    is_among = _among(this, other)
    _remove_where(this, lambda item: not is_among(item))


unique.add("HashSet(IEqualityComparer<T> comparer)", _COMPARER, Table._start, typed=True, managed=True)
unique.add("bool Add(T item)", "Adds the item, and says whether it is new.", Table._put)
unique.add("bool Remove(T item)", "Removes the item, and says whether it was there.", Table._remove)
unique.add("bool Contains(T item)", "Whether the item is in it.", lambda this, item: bool(this._find(item)))
unique.add("void Clear()", "Removes every item.", Table._clear)
unique.add("int RemoveWhere(Predicate<T> match)", "Removes the matches.", lambda x, f: _remove_where(x, f.call))
for _signature, _summary, _function in (
    ("void ExceptWith", "Removes these items.", lambda x, ys: _remove_where(x, _among(x, ys))),
    ("bool Overlaps", "Whether it has any of these.", lambda x, ys: any(map(x._find, iterate(ys)))),
    ("bool IsSupersetOf", "Whether it has all of these.", _is_superset),
    ("bool IsSubsetOf", "Whether all its items are among these.", lambda x, ys: all(map(_among(x, ys), x))),
    ("bool SetEquals", "Whether it has just these.", lambda x, ys: _is_superset(x, ys) and all(map(_among(x, ys), x))),
):
    unique.add(f"{_signature}(IEnumerable<T> other)", _summary, _function)
