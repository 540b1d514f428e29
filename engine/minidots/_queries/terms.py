"""What a query or an entity job asks for of each entity, and how plain Python is handed it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, repeat
from typing import Any, Literal, get_args, get_origin

from minidots._errors import EngineError, message
from minidots._memory.pool import ROW_BITS, STRIDE
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.lookup import require_enableable
from minidots._queries.references import EnabledReference, reference_class
from minidots._storage.selection import Selection
from minidots._storage.store import Store
from minidots._types.access import Access, ChunkIndexInQuery, EntityIndexInQuery
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import Entity, entity_at

Role = Literal["component", "value", "enabled", "entity", "entity_index", "chunk_index", "row_index"]

_PLACES: dict[object, Role] = {Entity: "entity", EntityIndexInQuery: "entity_index", ChunkIndexInQuery: "chunk_index"}


@dataclass(frozen=True)
class Term:
    """The role "component" is RO or RW access to a type of any kind; "value" is a copy, asked for by the bare type."""

    role: Role
    component: ComponentType | None = None
    writes: bool = False


def term_for(asked: object) -> Term:
    if asked in _PLACES:
        return Term(_PLACES[asked])
    if not isinstance(asked, Access):
        return Term("value", component_type(asked))
    # To a type checker `RW[T]` is one element, so typed code spells a buffer `RW[DynamicBuffer[T]]`.
    spelt_out = get_origin(asked.target) is DynamicBuffer
    component = component_type(get_args(asked.target)[0] if spelt_out else asked.target)
    if spelt_out and component.kind != "buffer":
        raise TypeError(f"{component.name} is no buffer's element. Declare it @component(buffer=True).")
    if asked.enabled_bit:
        require_enableable(component)
        return Term("enabled", component, asked.writes)
    if asked.writes and component.kind in ("shared", "chunk"):
        raise EngineError(message("shared_written_by_entity", component=component.name, kind=component.kind))
    return Term("component", component, asked.writes)


def value_at(store: Store, component: ComponentType, chunk: int, address: int) -> Any:
    """A component as `world.get` returns it."""
    kind = component.kind
    if kind in ("data", "tag"):
        return component.layout.read(store.pool.memory, address)
    if kind == "shared":
        return store.partitions[store.pool.owner_at[chunk]].shared[component]
    if kind == "chunk":
        return store.pool.tables[component].chunk_values.get(chunk, component.layout.default)
    if kind == "managed":
        return store.heap.get_object(store.pool.memory, address)
    return DynamicBuffer(store.heap, component, store.pool.tables[component].guard, False, store.lease(), address)


def rows(selection: Selection, terms: Sequence[Term], places: Iterable[int], in_job: bool) -> Iterator[tuple[Any, ...]]:
    """One tuple for each matching entity of the chunks at those places in the selection."""
    store = selection.store
    chunks, counts, mask = selection.chunks.tolist(), selection.counts.tolist(), selection.mask
    for place in places:
        chunk, count = chunks[place], counts[place]
        matching = range(count) if mask is None else list(compress(range(count), mask[place].tobytes()))
        columns: list[Iterable[Any]] = []
        for term in terms:
            if term.role == "chunk_index":
                columns.append(repeat(place, len(matching)))
            elif term.role == "row_index":
                columns.append(matching)
            elif term.role == "entity_index":
                first = int(selection.first_indices[place])
                columns.append(range(first, first + len(matching)))
            else:
                columns.append(_column(store, term, chunk, matching, in_job))
        yield from zip(*columns, strict=True) if columns else repeat((), len(matching))


def _spaced(start: int, size: int, matching: Sequence[int]) -> Iterable[int]:
    if size and type(matching) is range:
        return range(start, start + size * len(matching), size)
    return [start + row * size for row in matching]


def _column(store: Store, term: Term, chunk: int, matching: Sequence[int], in_job: bool) -> Iterable[Any]:
    """What one term gives for each of the `matching` rows of a chunk."""
    component, lease = term.component, store.lease()
    if component is None:
        start = chunk * STRIDE + HEADER_SIZE
        ids = lease.memory[start : start + ENTITY_SIZE * (matching[-1] + 1)].cast("i").tolist()
        return [entity_at(ids[2 * row], ids[2 * row + 1]) for row in matching]
    tables = store.pool.tables[component]
    if term.role == "enabled":
        return map(partial(EnabledReference, lease, tables, term.writes), _spaced(chunk << ROW_BITS, 1, matching))
    offset = store.partitions[store.pool.owner_at[chunk]].archetype.offsets[component]
    addresses = _spaced(chunk * STRIDE + offset, component.size, matching)
    if component.kind == "buffer":
        guard = None if in_job else tables.guard
        return map(partial(DynamicBuffer, store.heap, component, guard, term.writes, lease), addresses)
    if component.kind == "data" and term.role == "component":
        return map(reference_class(component, term.writes), repeat(lease), addresses)
    return map(partial(value_at, store, component, chunk), addresses)
