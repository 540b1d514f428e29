"""Hash maps and sets. Unity's parallel and single-threaded kinds are the same container here."""

import operator
from functools import partial
from typing import Any

from minidots import Allocator, NativeArray, NativeHashMap, NativeHashSet, NativeParallelMultiHashMap, struct
from minidots.values import compiles_as, load, make, record, store

from ...declarations import LibraryType, Namespace
from . import searching
from .allocators import ALLOCATOR, allocator_for, declare_lifetime
from .sequences import declare_writer

api, unsafe = Namespace("Unity.Collections"), Namespace("Unity.Collections.LowLevel.Unsafe")

_PAIRS = "where TKey : unmanaged, System.IEquatable<TKey> where TValue : unmanaged"
Pair = record("KVPair", ("map", "entry"))

for _namespace, _name in ((api, "KVPair"), (unsafe, "KeyValue")):
    _pair = _namespace.type(f"struct {_name}<TKey, TValue>", "One entry of a hash map.", handle=True)
    _pair.add("TKey Key { get; }", "The entry's key.", lambda this: this.map.key_at(this.entry))
    _pair.add(
        "TValue Value { get; set; }",
        "The entry's value.",
        lambda this: this.map.value_at(this.entry),
        set=lambda this, value: this.map.set_value_at(this.entry, value),
    )


def _pair_at(this: Any, entry: int) -> Any:
    return make(Pair, this, entry)


@compiles_as(lambda this: this._entries(_pair_at))
def _pairs(this: Any) -> Any:
    return (_pair_at(this, entry) for entry in range(len(this)))


@compiles_as(lambda this: this._entry_types())
def _entry_types(this: Any) -> Any:
    return this._keys.layout.type, this._values.layout.type


def _column(kind: Any, length: int, read: Any, allocator: int) -> Any:
    made = NativeArray(kind, length, allocator_for(allocator))
    for entry in range(length):
        made[entry] = read(entry)
    return made


def _keys(this: Any, allocator: int) -> Any:
    return _column(_entry_types(this)[0], len(this), this.key_at, allocator)


def _values(this: Any, allocator: int) -> Any:
    return _column(_entry_types(this)[1], len(this), this.value_at, allocator)


Columns = record("NativeKeyValueArrays", ("keys", "values"))
columns = api.type(
    "struct NativeKeyValueArrays<TKey, TValue> : System.IDisposable where TKey : unmanaged where TValue : unmanaged",
    "A copy of a hash map's entries, as two arrays in one order.",
    handle=True,
)
columns.add("NativeArray<TKey> Keys { get; }", "Each entry's key.", lambda this: this.keys)
columns.add("NativeArray<TValue> Values { get; }", "Each entry's value.", lambda this: this.values)
columns.add("int Length { get; }", "How many entries there are.", lambda this: len(this.keys))


@columns.member("void Dispose()")
def _dispose_columns(this: Any) -> None:
    """Frees both arrays."""
    this.keys.dispose()
    this.values.dispose()


def _declare_common(owner: LibraryType) -> None:
    declare_lifetime(owner)
    # Unity's parallel containers have to count their entries, so for them it is a method.
    owner.add("int Count()" if "Parallel" in owner.name else "int Count { get; }", "How many entries it has.", len)
    owner.add("bool IsEmpty { get; }", "Whether it has no entries.", lambda this: this is None or len(this) == 0)
    owner.add("void Clear()", "Removes every entry.", lambda this: this.clear())
    owner.add(
        "int Capacity { get; set; }",
        "How many entries fit before it has to grow.",
        lambda this: this.capacity,
        set=lambda this, capacity: this.reserve(capacity),
    )


def _declare_map(name: str, summary: str, cls: Any, **options: Any) -> LibraryType:
    new = partial(cls, **options)
    declared = api.type(
        f"struct {name}<TKey, TValue> : System.IDisposable {_PAIRS}",
        summary,
        python=lambda key, value: cls[key, value],
        handle=True,
        element=f"{'KeyValue' if 'Parallel' in name else 'KVPair'}<TKey, TValue>",
        iterate=_pairs,
    )
    _declare_common(declared)
    declared.add(
        f"{name}(int capacity, {ALLOCATOR})",
        "Allocates an empty map with room for this many entries.",
        lambda key, value, capacity, allocator: new(key, value, capacity, allocator_for(allocator)),
    )
    declared.add("bool ContainsKey(TKey key)", "Whether it has this key.", lambda this, key: key in this)
    declared.add(f"NativeArray<TKey> GetKeyArray({ALLOCATOR})", "A copy of each entry's key.", _keys)
    declared.add(f"NativeArray<TValue> GetValueArray({ALLOCATOR})", "A copy of each entry's value.", _values)
    declared.add(
        f"NativeKeyValueArrays<TKey, TValue> GetKeyValueArrays({ALLOCATOR})",
        "A copy of each entry.",
        lambda this, allocator: make(Columns, _keys(this, allocator), _values(this, allocator)),
    )
    return declared


def _read(this: Any, entry: int, place: Any) -> bool:
    if entry < 0:
        return False
    store(place, this.value_at(entry))
    return True


def _add(this: Any, *entry: Any) -> Any:
    return this.add(*entry)


_TRY_ADD = ("bool TryAdd(TKey key, TValue item)", "Adds an entry, unless the key is there.")
for _name in ("NativeHashMap", "NativeParallelHashMap"):
    _map = _declare_map(_name, "One value for each key.", NativeHashMap)
    _map.add("TValue this[TKey key] { get; set; }", "A key's value.", operator.getitem, set=operator.setitem)
    _map.add("void Add(TKey key, TValue item)", "Adds an entry. The key must be new.", _add)
    _map.add(*_TRY_ADD, lambda this, key, value: this.try_add(key, value))
    _map.add("bool Remove(TKey key)", "Removes a key, if it is there.", lambda this, key: this.remove(key) > 0)
    _map.add(
        "bool TryGetValue(TKey key, out TValue item)",
        "Gets a key's value, if it is there.",
        lambda this, key, place: _read(this, this.first_entry(key), place),
    )
declare_writer(_map, "TKey, TValue").add(*_TRY_ADD, lambda this, key, value: this.try_add(key, value))


def _union(this: Any, others: Any) -> None:
    for each in others:
        this.add(each)


def _difference(this: Any, others: Any) -> None:
    for each in others:
        this.remove(each)


_ADD = ("bool Add(T item)", "Adds an element, and says whether it was new.", _add)
for _name in ("NativeHashSet", "NativeParallelHashSet"):
    _set = api.type(
        f"struct {_name}<T> : System.IDisposable where T : unmanaged, System.IEquatable<T>",
        "Holds each element once.",
        python=lambda kind: NativeHashSet[kind],  # type: ignore[valid-type]
        handle=True,
        element="T",
    )
    _declare_common(_set)
    _set.add(
        f"{_name}(int capacity, {ALLOCATOR})",
        "Allocates an empty set with room for this many elements.",
        lambda kind, capacity, allocator: NativeHashSet(kind, capacity, allocator_for(allocator)),
    )
    _set.add(*_ADD)
    for _other in ("NativeHashSet<T>", "NativeParallelHashSet<T>", "NativeArray<T>", "NativeList<T>"):
        _set.add(f"void UnionWith({_other} other)", "Adds each of the other's elements.", _union)
        _set.add(f"void ExceptWith({_other} other)", "Removes each of the other's elements.", _difference)
    _set.add("bool Contains(T item)", "Whether it has this element.", lambda this, key: key in this)
    _set.add("bool Remove(T item)", "Removes an element, if it is there.", lambda this, key: this.remove(key) > 0)
    _set.add(f"NativeArray<T> ToNativeArray({ALLOCATOR})", "A copy of the elements.", _keys)
declare_writer(_set, "T").add(*_ADD)


@struct
class Cursor:
    entry: int


def _step(this: Any, entry: int, value: Any, cursor: Any) -> bool:
    store(cursor, make(Cursor, entry))
    return _read(this, entry, value)


def _next_value(this: Any, value: Any, cursor: Any) -> bool:
    entry = load(cursor, "entry")
    return entry >= 0 and _step(this, this.next_entry(entry), value, cursor)


_CURSOR = "NativeParallelMultiHashMapIterator<TKey>"
api.type(f"struct {_CURSOR}", "Remembers how far a walk over one key's values has got.", python=lambda key: Cursor)
many = _declare_map("NativeParallelMultiHashMap", "Many values for each key.", NativeParallelMultiHashMap, any_key=True)
Walk = record("Enumerator", ("map", "key", "entry", "following"))
walk = many.type(
    "struct Enumerator",
    "One key's values, for `foreach` or `MoveNext`.",
    handle=True,
    element="TValue",
    iterate=lambda this: this.map.values_for_key(this.key),
)
walk.add("TValue Current { get; }", "The value that `MoveNext` reached.", lambda this: this.map.value_at(this.entry))


@walk.member("bool MoveNext()", mutates=True)
def _move_next(this: Any) -> bool:
    """Goes on to the key's next value, or returns false if there is none."""
    now = load(this)
    if now.following < 0:
        return False
    store(this, make(Walk, now.map, now.key, now.following, now.map.next_entry(now.following)))
    return True


declare_writer(many, "TKey, TValue").add("void Add(TKey key, TValue item)", "Adds a value to a key.", _add)
for _signature, _summary, _call in (
    ("void Add(TKey key, TValue item)", "Adds a value to a key.", _add),
    ("int Remove(TKey key)", "Removes a key's values, and counts them.", lambda this, key: this.remove(key)),
    ("int CountValuesForKey(TKey key)", "How many values a key has.", lambda this, key: this.count_values_for_key(key)),
    (
        "NativeParallelMultiHashMap<TKey, TValue>.Enumerator GetValuesForKey(TKey key)",
        "A key's values, newest first.",
        lambda this, key: make(Walk, this, key, -1, this.first_entry(key)),
    ),
    (
        f"bool TryGetFirstValue(TKey key, out TValue item, out {_CURSOR} it)",
        "Gets a key's newest value, if it has any.",
        lambda this, key, value, cursor: _step(this, this.first_entry(key), value, cursor),
    ),
    (f"bool TryGetNextValue(out TValue item, ref {_CURSOR} it)", "Gets the key's next value, if any.", _next_value),
):
    many.add(_signature, _summary, _call)


@many.member("void Remove(TKey key, TValue value)", typed=True)
def _remove_value(this: Any, key_info: Any, info: Any, key: Any, value: Any) -> None:
    """Removes those of a key's values that equal this one."""
    kept, count = NativeArray(_entry_types(this)[1], this.count_values_for_key(key), Allocator.TEMP), 0
    for each in this.values_for_key(key):
        if not searching.equality(info)(each, value):
            kept[count] = each
            count += 1
    this.remove(key)
    for step in range(count):  # From the oldest, so that they keep their order.
        this.add(key, kept[count - 1 - step])
    kept.dispose()


@many.member(f"(NativeArray<TKey>, int) GetUniqueKeyArray({ALLOCATOR})", typed=True)
def _unique_keys(this: Any, info: Any, value_info: Any, allocator: int) -> Any:
    """An array that starts with each key once, from the smallest up, and how many those are."""
    keys, count = _keys(this, allocator), 0
    searching.sort(info, keys)
    for index in range(len(keys)):
        if count == 0 or not searching.equality(info)(keys[index], keys[count - 1]):
            keys[count] = keys[index]
            count += 1
    return keys, count
