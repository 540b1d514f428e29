"""A chunk's arrays, reached through a lookup. This is how a chunk job that is compiled gets at its data.

The lookup plays the part of Unity's type handle: it names the type, and carries the right to read or write it.
"""

from typing import Any

from minidots._containers.sequences import NativeArray, array_over
from minidots._memory.pool import ROW_BITS, STRIDE
from minidots._queries.lookup import ComponentLookup, LookupData, data_of_lookup
from minidots._safety.guard import read_only_error
from minidots._types.capacity import HEADER_SIZE
from minidots._types.components import component_type
from minidots._types.entity import Entity
from minidots._types.layout import Layout, layout_of


def _array(data: LookupData, layout: Layout, start: int, count: int, writes: bool) -> NativeArray[Any]:
    return array_over(layout, data.store.pool.bytes[start : start + count * layout.size], count, writes)


def array_in_chunk(lookup: ComponentLookup[Any], chunk: int, count: int) -> NativeArray[Any]:
    """The chunk's own array of the lookup's type, not a copy. It is empty if the chunk lacks the type."""
    data = data_of_lookup(lookup)
    if data.job_version is None:
        data.tables.guard.check(data.writes)
    offset = data.store.partition_at(chunk << ROW_BITS).archetype.offsets.get(data.component)
    if offset is None:
        return _array(data, data.component.layout, 0, 0, data.writes)
    if data.writes:
        data.tables.versions[chunk] = data.version
    return _array(data, data.component.layout, chunk * STRIDE + offset, count, data.writes)


def entities_in_chunk(lookup: ComponentLookup[Any], chunk: int, count: int) -> NativeArray[Entity]:
    """The chunk's own array of entities, for reading. The lookup only says which world is meant."""
    return _array(data_of_lookup(lookup), layout_of(Entity), chunk * STRIDE + HEADER_SIZE, count, False)


def set_chunk_value(lookup: ComponentLookup[Any], chunk: int, value: Any) -> None:
    """Sets a chunk component that the chunk has. The lookup gives the right to write."""
    data = data_of_lookup(lookup)
    if not data.writes:
        raise read_only_error(f"The chunk component {data.component.name}", "RW")
    data.store.pool.tables[component_type(type(value))].chunk_values[chunk] = value
