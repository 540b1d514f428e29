"""The argument block and the chunk table: everything that a kernel is told, and so every pointer that it starts from.

    argument block   chunk table's address | stop | each argument, in declared order | scratch space
    a table's row    count | chunk index | first entity index | mask's address | an address for each column

Both sides of this agreement are here: `ArgumentBlock.offsets` for the front end, `numbers` and `chunk_table` for the
launcher.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._containers.container import ADDRESS, LENGTH, Container, blocks_of
from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter, stream_of
from minidots._jobs.signature import Parameter, Signature, base_of
from minidots._memory.linear import address_of, copied, zeros
from minidots._queries.buffer import DynamicBuffer, address_of_buffer
from minidots._queries.chunk import summaries_of
from minidots._queries.lookup import ComponentLookup, data_of_lookup
from minidots._queries.terms import Term, value_at
from minidots._safety.guard import is_parallel_writer
from minidots._storage.selection import Selection
from minidots._types.capacity import MAX_CAPACITY

TABLE_OFFSET, STOP_OFFSET = 0, 4
SLAB_BYTES = 16  # Just before the block, temporary containers keep track of their memory. A run starts with zeros.
COUNT, CHUNK_INDEX, FIRST_INDEX, MASK, COLUMNS = range(5)


def _lookup_numbers(given: ComponentLookup[Any]) -> Iterable[int]:
    """In the order of `LookupTables`."""
    lookup = data_of_lookup(given)
    store, tables = lookup.store, lookup.tables
    entities, pool, offsets = store.entities, store.pool, store.offsets(lookup.component)
    # Asking NumPy for an address is slow. An array that grows is replaced, and the old one is kept so that its id is.
    key = (id(entities.versions), id(pool.owners), id(offsets), id(tables.bits), pool.address)
    if key != lookup.addresses[0]:
        arrays = (entities.versions, entities.slots, pool.owners, copied(offsets), tables.bits, tables.versions)
        addresses = (len(entities.versions), *map(address_of, arrays[:4]), pool.address, *map(address_of, arrays[4:]))
        lookup.addresses = key, (arrays, offsets), addresses
    return (*lookup.addresses[2], lookup.version)


def _array_words(array: NativeArray[Any]) -> Iterable[int]:
    numbers = blocks_of(array)[0].numbers
    return numbers[ADDRESS] & 0xFFFFFFFF, numbers[LENGTH]


def _growable_words(container: Container) -> Iterable[int]:
    return *[block.header_address for block in blocks_of(container)], is_parallel_writer(container)


def _stream_address(commands: EntityCommandBuffer | ParallelWriter) -> Iterable[int]:
    return (stream_of(commands).address,)


# For each kind of container: how many 32-bit words stand for it, and how to get them.
_CONTAINERS: dict[type | None, tuple[int, Callable[[Any], Iterable[int]]]] = {
    NativeArray: (2, _array_words),
    NativeList: (2, _growable_words),
    NativeParallelMultiHashMap: (5, _growable_words),
    EntityCommandBuffer: (1, _stream_address),
    ParallelWriter: (1, _stream_address),
    DynamicBuffer: (1, lambda buffer: (address_of_buffer(buffer),)),
    ComponentLookup: (9, _lookup_numbers),
}
_NOTHING = (0, lambda _: ())


def words_for(parameter: Parameter) -> int:
    return _CONTAINERS.get(parameter.container, _NOTHING)[0]


def words_of(container: Any) -> Iterable[int]:
    return _CONTAINERS.get(base_of(type(container)), _NOTHING)[1](container)


def flatten(value: Any) -> list[Any]:
    """The numbers in a struct, in order."""
    if not isinstance(value, tuple):
        return [value]
    leaves: list[Any] = []
    for part in tuple.__iter__(value):
        if isinstance(part, tuple):
            leaves += flatten(part)
        else:
            leaves.append(part)
    return leaves


class ArgumentBlock:
    """Where each of a job's arguments lies."""

    def __init__(self, signature: Signature) -> None:
        code = "<II"
        self.offsets: list[int] = []
        self._readers: list[Callable[[Any], Iterable[Any]]] = []
        for parameter in signature.arguments:
            self.offsets.append(struct.calcsize(code))
            if parameter.container or parameter.layout is None:
                words, reader = _CONTAINERS.get(parameter.container, _NOTHING)
                code += "I" * words
            else:
                reader = flatten
                code += parameter.layout.code
            code += "x" * (-struct.calcsize(code) % 8)
            self._readers.append(reader)
        self.packer = struct.Struct(code)
        self.is_flat = all(each.layout and each.layout.code and not each.layout.fields for each in signature.arguments)
        self.is_flat &= not any(each.container for each in signature.arguments)

    def numbers(self, values: list[Any]) -> list[Any]:
        """What `packer` takes after the table's address and the stop. If `is_flat`, that is `values` as they are."""
        numbers: list[Any] = []
        for place, reader in enumerate(self._readers):
            numbers += reader(values[place])
        return numbers


def columns_of(signature: Signature) -> list[Parameter]:
    """The parameters that have a column in the chunk table."""
    return [each for each in signature.parameters if each.role in ("component", "enabled", "entity", "chunk_summary")]


def _spaced(array: NDArray[Any], count: int, stride: int) -> NDArray[np.int64]:
    return address_of(array) + stride * np.arange(count, dtype=np.int64)


def chunk_table(
    columns: Sequence[Parameter | Term], selection: Selection
) -> tuple[NDArray[np.uint32], list[NDArray[Any]]]:
    """A row for each chunk, and the other arrays that the rows point into, which must be kept alive."""
    count = len(selection.chunks)
    kept: list[NDArray[Any]] = []
    table = zeros((count, COLUMNS + len(columns)), np.uint32)
    table[:, COUNT], table[:, CHUNK_INDEX], table[:, FIRST_INDEX] = (
        selection.counts,
        range(count),
        selection.first_indices,
    )
    if selection.mask is not None:
        kept.append(copied(selection.mask))
        table[:, MASK] = _spaced(kept[-1], count, MAX_CAPACITY)
    for column, parameter in enumerate(columns, COLUMNS):
        component = parameter.component
        if component and parameter.role == "enabled":
            table[:, column] = selection.bit_addresses(component)
        elif parameter.role == "chunk_summary":
            summaries = summaries_of(selection)
            kept.append(copied(summaries.view(np.uint8)))
            table[:, column] = _spaced(kept[-1], count, summaries.itemsize)
        elif component and component.kind in ("shared", "chunk"):
            layout = component.layout
            kept.append(values := zeros(count * layout.size + 1, np.uint8))
            for place, chunk in enumerate(selection.chunks.tolist()):
                layout.write(values.data, place * layout.size, value_at(selection.store, component, chunk, 0))
            table[:, column] = _spaced(values, count, layout.size)
        else:
            table[:, column] = selection.addresses(component)
    return table, kept
