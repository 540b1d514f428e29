"""Structural changes to one entity, in plain Python. `batch` does the same to many, with NumPy."""

import struct

from minidots._memory.heap import Contents, initial_bytes
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE, invalidate
from minidots._storage.archetype import Partition
from minidots._storage.store import Store
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE
from minidots._types.entity import Entity, entity_at

_ID = struct.Struct("<ii")


def create(store: Store, partition: Partition, contents: Contents) -> Entity:
    index = store.entities.take()
    chunk, row = _claim(store, partition, index)
    memory, base, archetype = store.pool.memory, chunk * STRIDE, partition.archetype
    version = store.entities.version_at[index]
    _ID.pack_into(memory, base + HEADER_SIZE + row * ENTITY_SIZE, index, version)
    for component, raw in contents.items():
        start = base + archetype.offsets[component] + row * component.size
        memory[start : start + component.size] = raw
    for tables in archetype.tables:
        tables.versions[chunk] = store.version
    for tables in archetype.enableable:
        tables.bits[chunk, row] = True
    store.counters.created += 1
    return entity_at(index, version)


def move(store: Store, index: int, source: Partition, target: Partition | None, contents: Contents) -> None:
    """Copies an entity to a chunk of `target`, or destroys it when there is no target."""
    slot = store.entities.slot_at[index]
    chunk, row = slot >> ROW_BITS, slot & ROW_MASK
    plan, base = source.archetype.move_to(target.archetype if target else None), chunk * STRIDE
    for component in plan.dropped:
        address = base + source.archetype.offsets[component] + row * component.size
        store.heap.release(store.pool.memory, address, component)
    if target is None:
        store.entities.release(index)
        store.counters.destroyed += 1
    else:
        new_chunk, new_row = _claim(store, target, index)
        memory, new_base = store.pool.memory, new_chunk * STRIDE
        for offset, new_offset, size in plan.copies:
            start, new_start = base + offset + row * size, new_base + new_offset + new_row * size
            memory[new_start : new_start + size] = memory[start : start + size]
        for offset, component in plan.added:
            start = new_base + offset + new_row * component.size
            memory[start : start + component.size] = contents.get(component) or initial_bytes(component)
        for tables in plan.kept_tables:
            versions = tables.versions
            if versions[chunk] > versions[new_chunk]:
                versions[new_chunk] = versions[chunk]
            if tables.component.enableable:
                tables.bits[new_chunk, new_row] = tables.bits[chunk, row]
        for tables in plan.new_tables:
            tables.versions[new_chunk] = store.version
            if tables.component.enableable:
                tables.bits[new_chunk, new_row] = True
        store.counters.migrations += 1
        store.counters.bytes_moved += plan.bytes
    _vacate(store, source, chunk, row)


def _claim(store: Store, partition: Partition, index: int) -> tuple[int, int]:
    if not partition.open:
        partition.open[store.add_chunks(partition, 1)[0]] = None
    chunk = next(iter(partition.open))
    counts = store.pool.count_at
    row = counts[chunk]
    counts[chunk] = row + 1
    if row + 1 == partition.archetype.capacity:
        del partition.open[chunk]
    store.entities.slot_at[index] = chunk << ROW_BITS | row
    if partition.archetype.watchers:
        invalidate(partition.archetype.watchers)
    return chunk, row


def _vacate(store: Store, partition: Partition, chunk: int, row: int) -> None:
    """Closes the gap that an entity has left, by moving the chunk's last entity into it."""
    pool, archetype = store.pool, partition.archetype
    last = pool.count_at[chunk] = pool.count_at[chunk] - 1
    if not last:
        store.free_chunks(partition, [chunk])
        return
    if row != last:
        memory, base = pool.memory, chunk * STRIDE
        for offset, size in archetype.columns:
            gap, filler = base + offset + row * size, base + offset + last * size
            memory[gap : gap + size] = memory[filler : filler + size]
            store.counters.bytes_backfilled += size
        for tables in archetype.enableable:
            tables.bits[chunk, row] = tables.bits[chunk, last]
        index, _ = _ID.unpack_from(memory, base + HEADER_SIZE + row * ENTITY_SIZE)
        store.entities.slot_at[index] = chunk << ROW_BITS | row
    partition.open[chunk] = None
    if archetype.watchers:
        invalidate(archetype.watchers)
