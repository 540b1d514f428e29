"""The interfaces of collections, and the default comparers. Their calls serve arrays and the library's collections."""

from functools import partial
from typing import Any

from ..declarations import Namespace
from ..runtime.objects import Sequence, index, iterate
from ..runtime.types import box, info_for, instance, type_of

untyped = Namespace("System.Collections")
api = Namespace("System.Collections.Generic")


def enumerator_of(collection: Any) -> Sequence:
    return Sequence(lambda: iterate(collection))


def boxed_items(collection: Any) -> Any:
    """The items of a collection as objects."""
    info = type_of(collection)
    element = next((info_for(each.type) for each in info.symbol.members("<element>")), None)
    element = element or next(iter(info.arguments), None)
    return (box(each, element) for each in iterate(collection)) if element else iterate(collection)


_STARTS = "Starts a walk through the items."
untyped.type("interface IEnumerable", "Has items.", element="object", iterate=boxed_items).add(
    "abstract IEnumerator GetEnumerator()", _STARTS, lambda this: Sequence(lambda: boxed_items(this))
)
walker = untyped.type("interface IEnumerator", "A walk through some items.")
walker.add("abstract bool MoveNext()", "Goes to the next item, and says whether there is one.", Sequence.move_next)
walker.add("abstract object Current { get; }", "The item that the walk is at.", lambda this: this.current)
walker.add("void Reset()", "Goes back to the start.")

enumerable = api.type(
    "interface IEnumerable<out T> : System.Collections.IEnumerable",
    "Has items for foreach.",
    element="T",
    iterate=iterate,
)
enumerable.add("abstract IEnumerator<T> GetEnumerator()", _STARTS, enumerator_of)
api.type(
    "interface IEnumerator<out T> : System.Collections.IEnumerator, IDisposable", "A walk through some items."
).add("abstract T Current { get; }", "The item that the walk is at.", lambda this: this.current)

_COUNT = ("abstract int Count { get; }", "The number of items.", len)
api.type("interface IReadOnlyCollection<out T> : IEnumerable<T>", "Items that can be counted.").add(*_COUNT)
api.type("interface IReadOnlyList<out T> : IReadOnlyCollection<T>", "Items that can be read by position.").add(
    "abstract T this[int index] { get; }", "The item at a position.", lambda this, position: this[index(position)]
)
collection = api.type("interface ICollection<T> : IEnumerable<T>", "Items that can be added and removed.")
collection.add(*_COUNT)
collection.add("void Add(T item)", "Adds an item.")
collection.add("void Clear()", "Removes every item.")
collection.add("bool Remove(T item)", "Removes an item, and says whether it was there.")
collection.add(
    "abstract bool Contains(T item)",
    "Whether the item is in it.",
    lambda this, info, item: any(info.equals(each, item) for each in this),
    typed=True,
)
indexed = api.type("interface IList<T> : ICollection<T>", "Items that can be read and written by position.")
indexed.add(
    "abstract T this[int index] { get; set; }",
    "The item at a position.",
    lambda this, position: this[index(position)],
    set=lambda this, position, value: this.__setitem__(index(position), value),
)
indexed.add("int IndexOf(T item)", "The item's position, or -1.")
indexed.add("void Insert(int index, T item)", "Adds an item at a position.")
indexed.add("void RemoveAt(int index)", "Removes the item at a position.")

_COMPARES = "Negative if the first comes first, and positive if the second does."
api.type("interface IComparer<in T>", "Puts values in order.").add("int Compare(T x, T y)", _COMPARES)
equality = api.type("interface IEqualityComparer<in T>", "Says which values are equal.")
equality.add("bool Equals(T x, T y)", "Whether both are equal.")
equality.add("int GetHashCode(T obj)", "A number that is the same for equal values.")


class Standard:
    """A type's own order or equality."""


order = api.type("class Comparer<T> : IComparer<T>", "A type's own order.", python=lambda kind: Standard)
order.add("int Compare(T x, T y)", _COMPARES, lambda this, info, x, y: info.compare(x, y), typed=True)
same = api.type(
    "class EqualityComparer<T> : IEqualityComparer<T>", "A type's own equality.", python=lambda kind: Standard
)
same.add("bool Equals(T x, T y)", "Whether both are equal.", lambda this, info, x, y: info.equals(x, y), typed=True)
same.add("int GetHashCode(T obj)", "The value's hash code.", lambda this, info, x: info.hash(x), typed=True)
for _type in (order, same):
    _type.add(
        f"static {_type.name}<T> Default {{ get; }}",
        "The one that the type itself defines.",
        partial(instance, _type),
        typed=True,
    )
