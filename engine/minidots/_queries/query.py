"""Entity queries."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from minidots._errors import EngineError
from minidots._queries.chunk import Chunk, chunks_of
from minidots._queries.terms import Term, rows
from minidots._storage.archetype import Archetype
from minidots._storage.matching import Match, Requirements
from minidots._storage.selection import Selection
from minidots._storage.store import Stamp
from minidots._types.components import ComponentType, component_type, type_and_value
from minidots._types.entity import EntityArray

if TYPE_CHECKING:
    from minidots._queries.context import Context

Types = type | Iterable[type]


class QueryOptions(TypedDict, total=False):
    """Each clause takes one type or several."""

    with_all: Types
    with_any: Types
    with_none: Types
    with_disabled: Types
    with_present: Types
    with_absent: Types
    shared: Any  # Only chunks with this shared value, or with all those in a list, one for each type.
    changed: Types  # Only chunks in which one of these was open to writing since the system last ran.
    include_prefabs: bool
    include_disabled: bool
    ignore_enabled: bool


def _types(options: QueryOptions, clause: str) -> frozenset[ComponentType]:
    given: Any = options.get(clause, ())
    return frozenset(map(component_type, given if type(given) in (list, tuple, set, frozenset) else [given]))


def requirements_for(terms: Sequence[Term], options: QueryOptions) -> Requirements:
    for name in options:
        if name not in QueryOptions.__optional_keys__:
            raise TypeError(f"A query has no option '{name}'. It has: {', '.join(QueryOptions.__annotations__)}.")
    given = options.get("shared", ())
    shared = tuple(map(type_and_value, given if type(given) in (list, tuple) else [given]))
    for component, value in shared:
        if component.kind != "shared" or value is None:
            raise EngineError(f"shared= takes a value of a @component(shared=True) type, but got {component.name}.")
    if len(dict(shared)) < len(set(shared)):
        raise EngineError("shared= has two values of one type, and no chunk has both. Use a query for each value.")
    disabled, present = _types(options, "with_disabled"), _types(options, "with_present")
    used = {term.component for term in terms if term.component} | _types(options, "changed")
    used.update(component for component, _ in shared)
    requirements = Requirements(
        _types(options, "with_all") | (used - disabled - present),
        _types(options, "with_any"),
        _types(options, "with_none"),
        disabled,
        present,
        _types(options, "with_absent"),
        shared,
        options.get("include_prefabs", False),
        options.get("include_disabled", False),
        options.get("ignore_enabled", False),
    )
    requirements.validate()
    return requirements


class EntityQuery:
    """The entities that meet some requirements, as they are whenever you look.

    Iterating gives what was asked for: a tuple for each entity, or the one thing if only one was.
    """

    def __init__(
        self, context: "Context", terms: Sequence[Term], options: QueryOptions, within: "EntityQuery | None" = None
    ) -> None:
        """With `within`, a job's terms take the requirements of a query that the caller made."""
        self._context, self._store, self._terms, self._options = context, context._store, terms, options
        store = self._store
        requirements = requirements_for(terms if within is None else [*terms, *within._terms], options)
        self._match = store.matches.get(requirements) or Match(store, requirements)
        store.matches[requirements] = self._match
        self._changed = [store.pool.tables_for(component) for component in _types(options, "changed")]
        self._filters = self._changed + self._match.bit_tables
        self._uses = dict.fromkeys(self._filters, False)
        for term in terms:
            if term.component and (term.component.kind != "tag" or term.role == "enabled"):
                tables = store.pool.tables_for(term.component)
                self._uses[tables] = self._uses.get(tables, False) or term.writes
        self._written = [tables for tables, writes in self._uses.items() if writes]
        self._guards = {tables.guard: writes for tables, writes in self._uses.items()}
        self._stamped: Selection | None = None
        self._prepared: tuple[Selection | None, Any, Any] = (None, None, None)  # Kept for `Job.run`.

    @cached_property
    def _ignoring_bits(self) -> "EntityQuery":
        return EntityQuery(self._context, self._terms, {**self._options, "ignore_enabled": True})

    def _select(self, since: int) -> Selection:
        selection = self._match.selection or self._match.select()
        if self._changed:
            self._store.apply_stamps()
            newer = [tables.versions[selection.chunks] > since for tables in self._changed]
            return selection.where(np.logical_or.reduce(newer))
        return selection

    def _open(self, since: int, version: int) -> Selection:
        """The selection, with the written types of its chunks marked as changed at this version."""
        selection = self._match.selection
        if selection is None or selection is not self._stamped or self._changed:
            self._stamped = selection = self._select(since)
            self._stamp = Stamp(self._store, selection.chunks, self._written)
        self._store.stamps[self._stamp] = version
        return selection

    def _current(self) -> Selection:
        """Waits for the jobs that could change which entities match."""
        for tables in self._filters:
            self._store.wait(tables, False)
        return self._select(self._context._last_version)

    def __iter__(self) -> Iterator[Any]:
        store = self._store
        for tables, writes in self._uses.items():
            store.wait(tables, writes)
        selection = self._open(self._context._last_version, store.version)
        store.iterating += 1
        try:
            found = rows(selection, self._terms or [Term("entity")], range(len(selection.chunks)), False)
            yield from found if len(self._terms) > 1 else (row[0] for row in found)
        finally:
            store.iterating -= 1

    def __len__(self) -> int:
        return self._current().total

    @property
    def entities(self) -> EntityArray:
        """A copy, so it is safe to make structural changes while looping over it."""
        return self._current().entities()

    @property
    def chunks(self) -> list[Chunk]:
        return chunks_of(self._current())

    @property
    def archetypes(self) -> list[Archetype]:
        """Those that match by their types, before filters and enabled bits."""
        return list(self._match.archetypes)

    def __repr__(self) -> str:
        clauses = zip(Requirements._fields[:6], self._match.requirements[:6], strict=True)
        shown = [f"with_{name}={sorted(kinds, key=lambda kind: kind.order)}" for name, kinds in clauses if kinds]
        return f"EntityQuery({', '.join(shown)})"
