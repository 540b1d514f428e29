"""Arrays, lists, queues and references. `DynamicBuffer` shares the members that a list has."""

import copy
import operator
from typing import Any

from minidots import DynamicBuffer, NativeArray, NativeList, NativeQueue, NativeReference, size_of
from minidots._memory.linear import address_of, copied
from minidots._types.layout import layout_of
from minidots.values import compiles_as, element_place, store, zero

from ...declarations import LibraryType, Namespace
from ...runtime.exceptions import ArgumentException, ArgumentOutOfRangeException, InvalidOperationException
from ...runtime.objects import iterate
from .._declaring import itself, nothing
from . import searching
from .allocators import ALLOCATOR, allocator_for, array_of, declare_lifetime

api, unsafe = Namespace("Unity.Collections"), Namespace("Unity.Collections.LowLevel.Unsafe")

_OPTIONS = "NativeArrayOptions options = NativeArrayOptions.ClearMemory"
_INDEXER = "One element, as a copy. To change a field, store a whole new value."


def _container(header: str, summary: str, cls: Any, **options: Any) -> LibraryType:
    walks = ", System.Collections.Generic.IEnumerable<T>" * ("element" in options)
    header = f"struct {header} : System.IDisposable{walks} where T : unmanaged"
    declared = api.type(header, summary, python=lambda kind: cls[kind], handle=True, **options)
    declare_lifetime(declared)
    return declared


def _length(this: Any) -> int:
    return 0 if this is None else len(this)


def _copy(source: Any, start: int, target: Any, at: int, length: int) -> None:
    if min(start, at, length) < 0 or start + length > len(source) or at + length > len(target):
        raise ArgumentException(f"The {length} elements to copy do not lie within both arrays.")
    backwards = at > start  # In case they are one array.
    for step in range(length):
        offset = length - 1 - step if backwards else step
        target[at + offset] = source[start + offset]


def _copy_all(source: Any, target: Any) -> None:
    if len(source) != len(target):
        raise ArgumentException(f"The arrays differ in length: {len(source)} and {len(target)}.")
    _copy(source, 0, target, 0, len(source))


@compiles_as(lambda this, kind: this._reinterpret(kind))
def reinterpret(this: Any, kind: Any) -> Any:
    """The same memory, read as another type of the same size."""
    is_buffer = isinstance(this, DynamicBuffer)
    alias, holder = copy.copy(this), copy.copy(this._component if is_buffer else this._block)
    if holder.layout.size != size_of(kind):
        sizes = f"{holder.layout.name} has {holder.layout.size} bytes and {layout_of(kind).name} has {size_of(kind)}"
        raise InvalidOperationException(f"Reinterpret needs types of one size, but {sizes}.")
    holder.layout = layout_of(kind)
    setattr(alias, "_component" if is_buffer else "_block", holder)
    return alias


def sub_array(this: Any, start: int, length: int) -> Any:
    if start < 0 or length < 0 or start + length > len(this):
        raise ArgumentOutOfRangeException(f"{length} elements from {start} do not lie within {len(this)}.")
    if isinstance(this, DynamicBuffer):
        raise InvalidOperationException("Here a buffer has no sub-arrays. Use ToNativeArray first.")
    return _part(this, start, length)


@compiles_as(lambda this, start, length: this._part(start, length))
def _part(this: Any, start: int, length: int) -> Any:
    part, block = copy.copy(this), copy.copy(this._block)
    block.bytes = block.bytes[start * block.layout.size :]
    block.header = copied(block.header)
    block.header[:] = length, length, address_of(block.bytes)
    block.memory, block.numbers, block.header_address = block.bytes.data, block.header.data, address_of(block.header)
    part._block = block
    return part


array = _container("NativeArray<T>", "A fixed number of elements, which jobs can be given.", NativeArray, element="T")
_call: Any
for _signature, _summary, _call in (
    (
        f"NativeArray(int length, {ALLOCATOR}, {_OPTIONS})",
        "Allocates that many elements, all zero.",
        lambda kind, length, allocator, options: NativeArray(kind, length, allocator_for(allocator)),
    ),
    (f"NativeArray(T[] array, {ALLOCATOR})", "Allocates a copy.", array_of),
    (f"NativeArray(NativeArray<T> array, {ALLOCATOR})", "Allocates a copy.", array_of),
    ("int Length { get; }", "How many elements it has.", _length),
    ("T[] ToArray()", "A managed copy.", list),
    ("NativeArray<U> Reinterpret<U>() where U : unmanaged", reinterpret.__doc__ or "", reinterpret),
    ("NativeArray<T> GetSubArray(int start, int length)", "A part of the same memory.", sub_array),
    ("NativeArray<T>.ReadOnly AsReadOnly()", "The same memory, for reading.", itself),
):
    array.add(_signature, _summary, _call)
array.add("T this[int index] { get; set; }", _INDEXER, operator.getitem, set=operator.setitem)
for _other in ("NativeArray<T>", "T[]"):
    array.add(f"void CopyFrom({_other} array)", "Copies in an array of the same length.", lambda a, b: _copy_all(b, a))
    array.add(f"void CopyTo({_other} array)", "Copies out to an array of the same length.", _copy_all)
for _from, _to in (("NativeArray<T>", "NativeArray<T>"), ("T[]", "NativeArray<T>"), ("NativeArray<T>", "T[]")):
    for _parameters, _call in (
        (f"{_from} src, {_to} dst", lambda kind, source, target: _copy_all(source, target)),
        (f"{_from} src, {_to} dst, int length", lambda kind, source, target, n: _copy(source, 0, target, 0, n)),
        (f"{_from} src, int srcIndex, {_to} dst, int dstIndex, int length", lambda kind, *rest: _copy(*rest)),
    ):
        array.add(f"static void Copy({_parameters})", "Copies elements from one array to another.", _call)

read_only = array.type(
    "struct ReadOnly", "An array that can only be read.", python=array.python, handle=True, element="T"
)
read_only.add("int Length { get; }", "How many elements it has.", _length)
read_only.add("T this[int index] { get; }", "One element.", operator.getitem)


def _add_range(this: Any, values: Any) -> None:
    for index in range(len(values)):
        this.add(values[index])


def _refill(this: Any, values: Any) -> None:
    this.clear()
    _add_range(this, values)


def _remove_range(this: Any, index: int, count: int) -> None:
    if index < 0 or count < 0 or index + count > len(this):
        raise ArgumentOutOfRangeException(f"{count} elements from {index} do not lie within {len(this)}.")
    for place in range(index, len(this) - count):
        this[place] = this[place + count]
    this.resize(len(this) - count)


def declare_growing(owner: LibraryType) -> None:
    """What lists and dynamic buffers both have."""
    owner.add("T this[int index] { get; set; }", _INDEXER, operator.getitem, set=operator.setitem)
    owner.add("int Length { get; set; }", "How many elements it has.", len, set=lambda this, n: this.resize(n))
    owner.add(
        "int Capacity { get; set; }",
        "How many elements fit before it has to move them.",
        lambda this: this.capacity,
        set=lambda this, capacity: this.reserve(capacity),
    )
    for signature, summary, call in (
        ("bool IsEmpty { get; }", "Whether it has no elements.", lambda this: _length(this) == 0),
        ("ref T ElementAt(int index)", "One element itself, whose fields can be assigned to.", element_place),
        ("void AddRange(NativeArray<T> array)", "Adds elements at the end.", _add_range),
        ("void RemoveAt(int index)", "Removes an element, and keeps the order.", lambda this, i: this.remove_at(i)),
        (
            "void RemoveAtSwapBack(int index)",
            "Removes an element quickly, by moving the last into its place.",
            lambda this, index: this.remove_at_swap_back(index),
        ),
        ("void RemoveRange(int index, int count)", "Removes elements, and keeps the order.", _remove_range),
        ("void Clear()", "Removes every element.", lambda this: this.clear()),
        ("void Resize(int length, NativeArrayOptions options)", "Sets the length.", lambda this, n, _: this.resize(n)),
        ("void ResizeUninitialized(int length)", "Sets the length.", lambda this, length: this.resize(length)),
        ("void CopyFrom(NativeArray<T> other)", "Replaces the elements.", _refill),
    ):
        owner.add(signature, summary, call)


@compiles_as(lambda this: this._element_type())
def element_type(this: Any) -> Any:
    return (this._component if isinstance(this, DynamicBuffer) else this._block).layout.type


@compiles_as(lambda this, allocator: array_of(element_type(this), this, allocator))
def copy_of(this: Any, allocator: int) -> Any:
    return array_of(element_type(this), [*this], allocator)


def _add_without_growing(this: Any, value: Any) -> None:
    if len(this) == this.capacity:
        raise InvalidOperationException(f"AddNoResize found the list full, at its capacity of {this.capacity}.")
    this.add(value)


def _insert_range(this: Any, index: int, count: int) -> None:
    length = len(this)
    if index < 0 or count < 0 or index > length:
        raise ArgumentOutOfRangeException(f"{count} elements cannot go in at {index} of {length}.")
    this.resize(length + count)
    for step in range(length - index):
        this[length + count - 1 - step] = this[length - 1 - step]


def _add_copies(this: Any, value: Any, count: int) -> None:
    for _ in range(count):
        this.add(value)


def _add(this: Any, value: Any) -> None:
    this.add(value)


def declare_writer(owner: LibraryType, parameters: str) -> LibraryType:
    """Declares `AsParallelWriter`, and returns the type that it gives."""
    summary = "What a parallel job needs in order to add. It cannot read."
    signature = f"{owner.name}<{parameters}>.ParallelWriter AsParallelWriter()"
    owner.add(signature, summary, lambda this: this.as_parallel_writer())
    return owner.type("struct ParallelWriter", summary, python=owner.python, handle=True)


def _new_list(kind: Any, capacity: int, allocator: int) -> Any:
    return NativeList(kind, allocator_for(allocator), capacity=capacity)


listed = _container("NativeList<T>", "A list that grows, which jobs can be given.", NativeList, element="T")
declare_growing(listed)
for _signature, _summary, _call in (
    (f"NativeList({ALLOCATOR})", "Allocates an empty list.", lambda kind, allocator: _new_list(kind, 16, allocator)),
    (f"NativeList(int initialCapacity, {ALLOCATOR})", "Allocates an empty list with room for this many.", _new_list),
    ("void Add(in T value)", "Adds an element at the end.", _add),
    ("void AddNoResize(T value)", "Adds an element, for which there has to be room.", _add_without_growing),
    ("void AddReplicate(in T value, int count)", "Adds copies of an element at the end.", _add_copies),
    ("void InsertRange(int index, int count)", "Opens a gap, whose elements you then have to set.", _insert_range),
    (
        "void InsertRangeWithBeginEnd(int begin, int end)",
        "Opens a gap, whose elements you then have to set.",
        lambda this, begin, end: _insert_range(this, begin, end - begin),
    ),
    ("void TrimExcess()", "Here a list keeps its spare room.", nothing),
    ("void SetCapacity(int capacity)", "Makes room for this many elements.", lambda this, n: this.reserve(n)),
    ("NativeArray<T> AsArray()", "The same memory, as an array.", lambda this: this.as_array()),
    (
        "NativeArray<T> AsDeferredJobArray()",
        "An array whose length is read when its job runs.",
        lambda this: this.as_array(),
    ),
    ("NativeArray<T>.ReadOnly AsReadOnly()", "The same memory, for reading.", lambda this: this.as_array()),
    (f"NativeArray<T> ToArray({ALLOCATOR})", "Allocates a copy.", copy_of),
):
    listed.add(_signature, _summary, _call)
declare_writer(listed, "T").add("void AddNoResize(T value)", "Adds an element, for which there has to be room.", _add)


def _try_dequeue(this: Any, place: Any) -> bool:
    if len(this) == 0:
        return False
    store(place, this.dequeue())
    return True


queue = _container("NativeQueue<T>", "Gives its elements back in the order of adding.", NativeQueue)
for _signature, _summary, _call in (
    (f"NativeQueue({ALLOCATOR})", "Allocates an empty queue.", lambda kind, a: NativeQueue(kind, allocator_for(a))),
    ("int Count { get; }", "How many elements it has.", len),
    ("bool IsEmpty()", "Whether it has no elements.", lambda this: _length(this) == 0),
    ("void Enqueue(T value)", "Adds an element at the back.", _add),
    ("T Dequeue()", "Takes out the element at the front.", lambda this: this.dequeue()),
    ("bool TryDequeue(out T item)", "Takes out the element at the front, if there is one.", _try_dequeue),
    ("T Peek()", "The element at the front.", lambda this: this.peek()),
    ("void Clear()", "Removes every element.", lambda this: this.clear()),
    (f"NativeArray<T> ToArray({ALLOCATOR})", "Allocates a copy.", copy_of),
):
    queue.add(_signature, _summary, _call)
declare_writer(queue, "T").add("void Enqueue(T value)", "Adds an element at the back.", _add)


def _new_reference(kind: Any, value: Any, allocator: int) -> Any:
    made = NativeReference(kind, allocator_for(allocator))
    made[0] = value
    return made


reference = _container("NativeReference<T>", "One value, which is how a job hands back a result.", NativeReference)
reference.add(f"NativeReference(T value, {ALLOCATOR})", "Allocates it with this value.", _new_reference)
reference.add(
    f"NativeReference({ALLOCATOR}, {_OPTIONS})",
    "Allocates it with a value that is all zero.",
    lambda kind, allocator, options: _new_reference(kind, zero(kind), allocator),
)
reference.add(
    "T Value { get; set; }", "The value.", lambda this: this[0], set=lambda this, v: operator.setitem(this, 0, v)
)

helper = api.type("static class CollectionHelper", "Makes containers with any allocator.")
helper.add(
    f"static NativeArray<T> CreateNativeArray<T>(int length, {ALLOCATOR}, {_OPTIONS}) where T : unmanaged",
    "Allocates that many elements, all zero.",
    lambda kind, length, allocator, options: NativeArray(kind, length, allocator_for(allocator)),
)
helper.add(
    f"static NativeArray<T> CreateNativeArray<T>(T[] array, {ALLOCATOR}) where T : unmanaged", "A copy.", array_of
)


extensions = api.type("static class NativeArrayExtensions", "Searches and sorts arrays and lists.")
for _name in ("NativeArray", "NativeList"):
    _this, _where = f"this {_name}<T> container", "where T : unmanaged"
    for _signature, _summary, _call in (
        (
            f"int IndexOf<T>({_this}, T value) {_where}",
            "The index of the first equal element, or -1.",
            searching.index_of,
        ),
        (
            f"bool Contains<T>({_this}, T value) {_where}",
            "Whether it has an equal element.",
            lambda *given: searching.index_of(*given) >= 0,
        ),
        (
            f"int BinarySearch<T>({_this}, T value) {_where}, System.IComparable<T>",
            "In a sorted container, the index of an equal element, or else the complement (~) of where it would go.",
            searching.binary_search,
        ),
        (
            f"void Sort<T>({_this}) {_where}, System.IComparable<T>",
            "Sorts from the smallest up.",
            searching.sort,
        ),
        (
            f"void Sort<T, U>({_this}, U comp) {_where} where U : System.Collections.Generic.IComparer<T>",
            "Sorts in a comparer's order.",
            searching.sort_with,
        ),
    ):
        extensions.add(f"static {_signature}", _summary, _call, described=True)

api.type("static class ListExtensions", "Copies managed lists.").add(
    f"static NativeArray<T> ToNativeArray<T>(this System.Collections.Generic.List<T> list, {ALLOCATOR}) "
    "where T : unmanaged",
    "Allocates a copy.",
    lambda kind, items, allocator: array_of(kind, [*iterate(items)], allocator),
    managed=True,
)

utility = unsafe.type("static class UnsafeUtility", "Facts about memory.")
utility.add("static int SizeOf<T>() where T : struct", "The size in bytes.", lambda kind: max(size_of(kind), 1))
utility.add("static int AlignOf<T>() where T : struct", "The alignment in bytes.", lambda kind: layout_of(kind).align)
