"""Structural changes to many entities at once. They do what `single.py` does, with a few NumPy calls in all.

A chunk holds at most 128 entities, so even one Python call for each chunk would cost more than the copying does.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from minidots._memory.heap import Contents, initial_bytes
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE, invalidate
from minidots._storage.archetype import Partition
from minidots._storage.rows import ROWS, Rows
from minidots._storage.store import Store
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE, MAX_CAPACITY
from minidots._types.entity import EntityArray

# Large batches go in slices: temporaries stay in the cache, and chunks that one slice empties serve the next.
_SMALLEST_SLICE, _LARGEST_SLICE = 4_096, 16_384


def create(store: Store, partition: Partition, contents: Contents, number: int) -> EntityArray:
    archetype, table = partition.archetype, store.entities
    indices = table.take_many(number)
    pairs = np.empty((number, 2), np.int32)
    pairs[:, 0], pairs[:, 1] = indices, table.versions[indices]
    slots, chunks = _claim(store, partition, number)
    table.slots[indices] = slots
    for start in range(0, number, _LARGEST_SLICE):
        rows = Rows(store.pool, slots[start : start + _LARGEST_SLICE])
        rows.write(HEADER_SIZE, ENTITY_SIZE, pairs[start : start + _LARGEST_SLICE])
        for component, raw in contents.items():
            rows.write(archetype.offsets[component], component.size, raw)
    for tables in archetype.tables:
        tables.versions[chunks] = store.version
    for tables in archetype.enableable:
        tables.bits.reshape(-1)[slots] = True
    store.counters.created += number
    return EntityArray(pairs)


def by_partition(store: Store, indices: NDArray[np.intp]) -> Iterator[tuple[Partition, NDArray[np.intp]]]:
    """Groups entities by their partition. A large batch is also sorted by address, which makes copying quicker."""
    slots = store.entities.slots[indices]
    if len(indices) > 4 * _LARGEST_SLICE and (slots[1:] < slots[:-1]).sum() > len(slots) // 16:
        order = np.argsort(slots)
        indices, slots = indices[order], slots[order]
    owners = store.pool.owners[slots >> ROW_BITS]
    if (owners[1:] != owners[:-1]).any():
        order = np.argsort(owners, kind="stable")
        indices, owners = indices[order], owners[order]
    starts = [0, *(np.flatnonzero(owners[1:] != owners[:-1]) + 1).tolist()] if len(indices) else []
    groups = np.split(indices, starts[1:])
    return zip([store.partitions[owners[start]] for start in starts], groups, strict=False)


def move(
    store: Store, indices: NDArray[np.intp], source: Partition, target: Partition | None, contents: Contents
) -> None:
    """Copies distinct entities of one partition to chunks of `target`, or destroys them when there is no target."""
    while len(indices):
        room = (len(store.pool.free) - 1) * target.archetype.capacity if target else _LARGEST_SLICE
        size = min(max(room, _SMALLEST_SLICE), _LARGEST_SLICE)
        _move_slice(store, indices[:size], source, target, contents)
        indices = indices[size:]


def _move_slice(
    store: Store, indices: NDArray[np.intp], source: Partition, target: Partition | None, contents: Contents
) -> None:
    pool, plan = store.pool, source.archetype.move_to(target.archetype if target else None)
    old = Rows(pool, store.entities.slots[indices])
    for component in plan.dropped:
        addresses = old.chunks * STRIDE + source.archetype.offsets[component] + (old.slots & ROW_MASK) * component.size
        for address in addresses.tolist():
            store.heap.release(pool.memory, address, component)
    if target is None:
        store.entities.release_many(indices)
        store.counters.destroyed += len(indices)
    else:
        slots, chunks = _claim(store, target, len(indices))
        new = Rows(pool, slots)
        store.entities.slots[indices] = slots
        for offset, new_offset, size in plan.copies:
            new.write(new_offset, size, old.read(offset, size))
        for offset, component in plan.added:
            new.write(offset, component.size, contents.get(component) or initial_bytes(component))
        for tables in plan.kept_tables:
            _carry_versions(tables.versions, old, new)
            if tables.component.enableable:
                tables.bits.reshape(-1)[slots] = tables.bits.reshape(-1)[old.slots]
        for tables in plan.new_tables:
            tables.versions[chunks] = store.version
            if tables.component.enableable:
                tables.bits.reshape(-1)[slots] = True
        store.counters.migrations += len(indices)
        store.counters.bytes_moved += plan.bytes * len(indices)
    _vacate(store, source, old)


def _carry_versions(versions: NDArray[np.uint32], old: Rows, new: Rows) -> None:
    """Gives each new chunk the highest change version among the chunks that its entities came from."""
    carried = versions[old.touched]
    if (carried == carried[0]).all():
        versions[new.touched] = np.maximum(versions[new.touched], carried[0])
    else:
        np.maximum.at(versions, new.chunks, versions[old.chunks])


def move_chunks(
    store: Store, chunks: NDArray[np.intp], source: Partition, target: Partition, contents: Contents
) -> None:
    """Hands whole chunks to a partition of the same capacity, so that no entity changes its slot.

    With the same layout they are only relabelled. Otherwise each array is copied out, and back in at its new offset.
    """
    pool, plan, capacity = store.pool, source.archetype.move_to(target.archetype), target.archetype.capacity
    if plan.same_layout:
        store.counters.chunks_relabelled += len(chunks)
    else:
        for component in plan.dropped:
            for start in (chunks * STRIDE + source.archetype.offsets[component]).tolist():
                for address in range(start, start + capacity * component.size, component.size):
                    store.heap.release(pool.memory, address, component)
        for start in range(0, len(chunks), _LARGEST_SLICE // MAX_CAPACITY):
            some = chunks[start : start + _LARGEST_SLICE // MAX_CAPACITY]
            arrays = [(new, pool.arrays(old, capacity * size)[some]) for old, new, size in plan.copies]
            for offset, component in plan.added:
                raw = contents.get(component) or initial_bytes(component)
                arrays.append((offset, np.frombuffer(raw * capacity, np.uint8)))
            for offset, array in arrays:
                pool.arrays(offset, array.shape[-1])[some] = array
        store.counters.migrations += capacity * len(chunks)
        store.counters.bytes_moved += capacity * len(chunks) * plan.bytes
    listed = chunks.tolist()
    target.chunks.update(dict.fromkeys(listed))
    target.open.update(dict.fromkeys(chunks[pool.counts[chunks] < capacity].tolist()))
    pool.owners[chunks] = target.number
    for tables in plan.new_tables:
        tables.versions[chunks] = store.version
        tables.bits[chunks] = True
    store.detach(source, listed, target.archetype.types)
    invalidate(target.archetype.watchers)


def _claim(store: Store, partition: Partition, number: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Reserves slots for `number` entities, filling existing chunks first. Returns the slots and their chunks."""
    capacity, listed, room = partition.archetype.capacity, [], 0
    for chunk in partition.open:
        if room >= number:
            break
        listed.append(chunk)
        room += capacity - store.pool.count_at[chunk]
    for chunk in listed:
        del partition.open[chunk]
    reused = len(listed)
    if room < number:
        fresh = -(-(number - room) // capacity)
        listed += store.add_chunks(partition, fresh)
        room += fresh * capacity
    counts, chunks = store.pool.counts, np.array(listed, np.intp)
    grid = (chunks << ROW_BITS)[:, None] + ROWS[:capacity]
    slots = grid.reshape(-1)
    if reused:
        slots = np.concatenate([grid[:reused][ROWS[:capacity] >= counts[chunks[:reused], None]], grid[reused:].ravel()])
    counts[chunks] = capacity
    if room > number:
        counts[listed[-1]] -= room - number
        partition.open[listed[-1]] = None
    invalidate(partition.archetype.watchers)
    return slots[:number], chunks


def _vacate(store: Store, partition: Partition, gone: Rows) -> None:
    """Closes the gaps that entities have left, by moving the last remaining entities of each chunk into them."""
    pool, archetype = store.pool, partition.archetype
    leaving = gone.per_chunk()
    chunks = np.flatnonzero(leaving)
    before = pool.counts[chunks]
    after = before - leaving[chunks]
    pool.counts[chunks] = after
    staying = after > 0
    if staying.any():
        partial = chunks[staying]
        rank = np.full(len(leaving), len(partial), np.intp)  # Emptied chunks share one spare row.
        rank[partial] = np.arange(len(partial))
        marks = np.zeros((len(partial) + 1, MAX_CAPACITY), np.bool_)
        marks.reshape(-1)[rank[gone.chunks] << ROW_BITS | gone.slots & ROW_MASK] = True
        left, inside = marks[:-1], after[staying, None] > ROWS
        grid = (partial << ROW_BITS)[:, None] + ROWS
        gaps = Rows(pool, grid[left & inside])
        if len(gaps.slots):
            fillers = Rows(pool, grid[~left & ~inside & (before[staying, None] > ROWS)])
            for offset, size in archetype.columns:
                gaps.write(offset, size, fillers.read(offset, size))
            for tables in archetype.enableable:
                tables.bits.reshape(-1)[gaps.slots] = tables.bits.reshape(-1)[fillers.slots]
            store.entities.slots[gaps.read(HEADER_SIZE, ENTITY_SIZE).view(np.int32)[::2]] = gaps.slots
            store.counters.bytes_backfilled += archetype.entity_size * len(gaps.slots)
        partition.open.update(dict.fromkeys(partial.tolist()))
    store.free_chunks(partition, chunks[~staying].tolist())
