"""Containers that a job allocates for itself with `Allocator.TEMP`. They are made, grown and freed in compiled code.

Their memory comes from a *slab*, front to back. No container outlives the call of the job that made it, so the slab
starts again for each entity or index. Python is called only for a larger slab, and the slabs are freed with the run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH
from minidots._containers.hash_map import NativeHashMap, NativeHashSet
from minidots._containers.multi_hash_map import SMALLEST_GROWN, require_key
from minidots._containers.sequences import NativeQueue, NativeReference
from minidots._errors import SafetyError, message
from minidots._memory.allocator import Allocator
from minidots._memory.linear import address_of, zeros
from minidots._types.layout import Layout, find_layout, layout_of

from .._ir.nodes import FALSE, TRUE, Access, Location, Op, constant
from .flow import Flow
from .hash_map import BLOCKS, HashMap
from .memory import load, store
from .numbers import convert, integer
from .sequences import ZERO, Array, List, each, require_length
from .values import NONE, Handle, Refusal, Static, Value, describe

_DEFAULT_CAPACITY = constant("int", 16)
_NO_PLACE = constant("int", -1)
_ALIGNMENT = _HEADER_SIZE = 16
_SMALLEST_SLAB = 16_384
_IS_CREATED = 3  # A header has a `Block`'s three numbers, and then this.
_START, _TOP, _END = [Access("slab", offset, "int") for offset in (0, 4, 8)]


def _new_slab(arguments: list[Any], needed: int, last_size: int) -> tuple[int, int]:
    size = max(needed, 2 * last_size, _SMALLEST_SLAB)
    slab = zeros(size + _ALIGNMENT, np.uint8)  # The spare bytes are for SIMD loads that start on the last element.
    arguments.insert(-1, slab)  # The run's arguments keep it alive. The selection has to stay last.
    return address_of(slab), address_of(slab) + size


def _bytes_for(flow: Flow, count: Op, size: int) -> Op:
    exact = flow.pure("mul", "long", convert(flow, count, "long"), constant("long", size))
    padded = flow.pure("add", "long", exact, constant("long", _ALIGNMENT - 1))
    return flow.pure("and", "long", padded, constant("long", -_ALIGNMENT))


def _allocate(flow: Flow, count: Op, size: int) -> Op:
    """The address of room for so many elements. It may hold what an earlier call of the job left there."""
    builder, slab, needed = flow.builder, flow.slab, _bytes_for(flow, count, size)
    flow.allocates = True

    def up_to_end(field: Access) -> Op:
        return convert(flow, flow.pure("sub", "int", builder.load(slab, _END), builder.load(slab, field)), "uint")

    def replace() -> None:
        start, end = flow.host(_new_slab, [needed, up_to_end(_START)], ("uint", "uint"))
        for field, address in ((_START, start), (_TOP, start), (_END, end)):
            builder.store(slab, field, convert(flow, address, "int"))

    flow.when(flow.pure("lt", "bool", convert(flow, up_to_end(_TOP), "long"), needed), replace)
    top = builder.load(slab, _TOP)
    builder.store(slab, _TOP, flow.pure("add", "int", top, convert(flow, needed, "int")))
    return top


def free_all(flow: Flow) -> None:
    """Ends one call of the job."""
    if flow.allocates:
        flow.builder.store(flow.slab, _TOP, flow.builder.load(flow.slab, _START))


@dataclass(eq=False, repr=False)
class _Block:
    """The compiled form of a `Block`, whose header and elements are in these two regions."""

    header: Op
    layout: Layout
    header_region: str
    region: str

    def number(self, which: int) -> tuple[Op, Access]:
        return self.header, Access(self.header_region, 4 * which, "int", always_valid=True)

    def begin(self, flow: Flow, capacity: Op) -> Op:
        """Fills in the header, and gives the address of the elements."""
        address = _allocate(flow, capacity, self.layout.size)
        for which, value in ((LENGTH, ZERO), (CAPACITY, capacity), (ADDRESS, address), (_IS_CREATED, TRUE)):
            flow.builder.store(*self.number(which), convert(flow, value, "int"))
        return address

    def free(self, flow: Flow) -> None:
        """Gives the elements' memory back if nothing was allocated after it. The header stays, to catch later uses."""
        builder = flow.builder
        address, capacity = builder.load(*self.number(ADDRESS)), builder.load(*self.number(CAPACITY))
        end = flow.pure("add", "int", address, convert(flow, _bytes_for(flow, capacity, self.layout.size), "int"))
        is_last = flow.pure("eq", "bool", end, builder.load(flow.slab, _TOP))
        flow.when(is_last, lambda: builder.store(flow.slab, _TOP, address))

    def reserve(self, flow: Flow, capacity: Op, used: Op) -> None:
        builder, layout = flow.builder, self.layout
        old = builder.load(*self.number(ADDRESS))
        self.free(flow)  # So the last block of a slab grows where it lies.
        new = _allocate(flow, capacity, layout.size)

        def copy(index: Op) -> None:
            value = load(flow, builder.element(old, index, layout.size), layout, self.region)
            store(flow, builder.element(new, index, layout.size), layout, self.region, value)

        each(flow, ZERO, flow.pure("select", "int", flow.pure("eq", "bool", old, new), ZERO, used), copy)
        builder.store(*self.number(ADDRESS), new)
        builder.store(*self.number(CAPACITY), capacity)


class _Temporary:
    """What the three temporary containers add to those that a job is given."""

    title: str
    region: str

    def blocks(self) -> list[_Block]:
        raise NotImplementedError

    def get_is_created(self, flow: Flow) -> Op:
        return convert(flow, flow.builder.load(*self.blocks()[0].number(_IS_CREATED)), "bool")

    def require_created(self, flow: Flow) -> None:
        name, site = self.title[0].upper() + self.title[1:], self.region.partition(" at ")[2]

        def disposed(_: object) -> Exception:
            return SafetyError(message("used_when_gone", name=name, gone=message("gone_disposed", site=site)))

        flow.check(self.get_is_created(flow), disposed)

    def call_dispose(self, flow: Flow) -> Value:
        self.require_created(flow)
        for block in reversed(self.blocks()):
            block.free(flow)
        flow.builder.store(*self.blocks()[0].number(_IS_CREATED), ZERO)
        return NONE


@dataclass(eq=False, repr=False)
class _TemporaryArray(_Temporary, Array):
    header: Op

    def blocks(self) -> list[_Block]:
        return [_Block(self.header, self.layout, f"{self.region}.header", self.region)]


@dataclass(eq=False, repr=False)
class _TemporaryList(_Temporary, List):
    def blocks(self) -> list[_Block]:
        return [_Block(self.header, self.layout, f"{self.region}.header", self.region)]

    def grow(self, flow: Flow, length: Op) -> None:
        doubled = flow.pure("mul", "int", self.get_capacity(flow), constant("int", 2))
        self.blocks()[0].reserve(flow, flow.pure("max", "int", length, doubled), self.length(flow))


def _bucket_count(capacity: int) -> int:
    """As the plain map has: a power of two, and at least two for each entry."""
    count = 2
    while count // 2 < capacity and count < 1 << 30:
        count *= 2
    return count


@dataclass(eq=False, repr=False)
class _TemporaryMap(_Temporary, HashMap):
    def blocks(self) -> list[_Block]:
        layouts = (self.key_layout, self.layout, layout_of(int), layout_of(int))
        return [
            _Block(header, layout, f"{self.region}.{name}.header", f"{self.region}.{name}")
            for header, layout, name in zip(self.headers, layouts, BLOCKS, strict=True)
        ]

    def grow(self, flow: Any) -> None:
        (keys, values, following, buckets), length = self.blocks(), self.length(flow)
        doubled = flow.pure("mul", "int", length, constant("int", 2))
        capacity = flow.pure("max", "int", doubled, constant("int", SMALLEST_GROWN))
        buckets.reserve(flow, flow.inline(_bucket_count, [capacity]), ZERO)
        for block, used in ((keys, length), (values, length), (following, ZERO)):
            block.reserve(flow, capacity, used)
        self.empty_buckets(flow)
        each(flow, ZERO, length, lambda entry: self.link(flow, entry, self.key_at(flow, entry)))


def _element(kind: Value, allocator: Value) -> Layout:
    if allocator != Static(Allocator.TEMP):
        raise Refusal("A job can allocate only with Allocator.TEMP.", "Use that, or pass the container in.")
    layout = find_layout(kind.value) if isinstance(kind, Static) else None
    if layout is None or not layout.size:
        raise Refusal(f"A native container cannot hold {describe(kind)}.", "Use a number type or a @struct.")
    return layout


def _begin(flow: Flow, capacity: Value, headers: int = 1) -> tuple[str, Op, Op]:
    """A new container's region, which also says where it was made, its checked capacity, and its first header."""
    checked = integer(flow, capacity, "A temporary container's size")
    require_length(flow, checked)
    header = _allocate(flow, constant("int", headers), _HEADER_SIZE)
    file, line = flow.builder.location or Location("", 0)
    return f"temporary {len(flow.sites)} at {file.rpartition('/')[2]}, line {line}", checked, header


def temporary_array(flow: Flow, element: Value, values: Value, allocator: Value) -> Array:
    layout = _element(element, allocator)
    region, length, header = _begin(flow, values)
    pointer = _Block(header, layout, f"{region}.header", region).begin(flow, length)
    title = f"a temporary NativeArray[{layout.name}]"
    made = _TemporaryArray(title, region, layout, True, pointer, length, None, header)
    made.clear_range(flow, ZERO, length)
    return made


def temporary_list(flow: Flow, element: Value, allocator: Value, *, capacity: Value = _DEFAULT_CAPACITY) -> List:
    layout = _element(element, allocator)
    region, room, header = _begin(flow, capacity)
    made = _TemporaryList(f"a temporary NativeList[{layout.name}]", region, layout, True, header, _NO_PLACE, FALSE)
    made.blocks()[0].begin(flow, room)
    return made


def temporary_map(
    flow: Any, key: Value, value: Value, capacity: Value, allocator: Value, *, any_key: Value = FALSE
) -> HashMap:
    keys, values = _element(key, allocator), _element(value, allocator)
    try:
        if any_key is FALSE:
            require_key(keys)
    except TypeError:
        raise Refusal(f"{keys.name} cannot be a key.", "Use integers of up to 32 bits, or a struct of them.") from None
    region, room, first = _begin(flow, capacity, len(BLOCKS))
    headers = tuple([flow.builder.offset(first, _HEADER_SIZE * place) for place in range(len(BLOCKS))])
    title = f"a temporary NativeParallelMultiHashMap[{keys.name}, {values.name}]"
    made = _TemporaryMap(title, region, keys, values, True, headers, -1, FALSE)
    buckets = flow.inline(_bucket_count, [room])
    for block, size in zip(made.blocks(), (room, room, room, buckets), strict=True):
        block.begin(flow, size)
    made.empty_buckets(flow)
    return made


def _as(cls: type, handle: Handle) -> Handle:
    handle.declared = cls
    return handle


def _unique_map(cls: type, flow: Flow, *given: Value) -> Handle:
    return _as(cls, temporary_map(flow, *given, any_key=TRUE))


# The containers that are built on those three.
DERIVED: dict[object, Callable[..., Value]] = {
    NativeHashMap: partial(_unique_map, NativeHashMap),
    NativeHashSet: lambda flow, key, *rest: _unique_map(NativeHashSet, flow, key, Static(bool), *rest),
    NativeQueue: lambda flow, *given: _as(NativeQueue, temporary_list(flow, *given)),
    NativeReference: lambda flow, kind, allocator: _as(
        NativeReference, temporary_array(flow, kind, constant("int", 1), allocator)
    ),
}
