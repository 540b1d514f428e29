"""Entity queries: from terms and options to requirements, and from those to the chunks that match now."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypedDict

import numpy as np

from minidots._errors import EngineError, message
from minidots._queries.chunk import Chunk, chunks_of
from minidots._queries.scope import Scope, Uses
from minidots._queries.terms import Term, rows
from minidots._storage.archetype import Archetype
from minidots._storage.matching import Match, Requirements
from minidots._storage.selection import Selection
from minidots._storage.store import Stamp
from minidots._types.components import ComponentType, component_type, type_and_value
from minidots._types.entity import EntityArray

Types = type | Iterable[type]

_MAX_FILTERS = 2  # Of each kind: Unity keeps them in arrays of this fixed size.


class QueryOptions(TypedDict, total=False):
    """Each clause takes one type or several."""

    with_all: Types
    with_any: Types
    with_none: Types
    with_disabled: Types
    with_present: Types
    with_absent: Types
    unless_disabled: Types  # Only entities that lack these, or have them enabled.
    shared: Any  # Only chunks with this shared value, or with all those in a list, one for each type.
    changed: Types  # Only chunks in which one of these was open to writing since the system last ran.
    include_prefabs: bool
    include_disabled: bool
    ignore_enabled: bool


def _types(options: QueryOptions, clause: str) -> frozenset[ComponentType]:
    given: Any = options.get(clause, ())
    return frozenset(map(component_type, given if type(given) in (list, tuple, set, frozenset) else [given]))


def requirements_for(terms: Sequence[Term], options: QueryOptions) -> Requirements:
    """Checks the options. A type that a term uses goes under `with_all`, unless another clause names it."""
    for name in options:
        if name not in QueryOptions.__optional_keys__:
            raise TypeError(f"A query has no option '{name}'. It has: {', '.join(QueryOptions.__annotations__)}.")
    given = options.get("shared", ())
    shared = tuple(map(type_and_value, given if type(given) in (list, tuple) else [given]))
    for component, value in shared:
        if component.kind != "shared" or value is None:
            raise EngineError(f"shared= takes a value of a @component(shared=True) type, but got {component.name}.")
    if len(dict(shared)) < len(set(shared)):
        raise EngineError(message("shared_filter_twice"))
    one_of, none, present = (_types(options, clause) for clause in ("with_any", "with_none", "with_present"))
    used = {term.component for term in terms if term.component} | _types(options, "changed")
    used.update(component for component, _ in shared)
    # An entity can only be handed an enabled bit that it has. So for such a type `with_none` means `with_disabled`, as
    # it does in Unity, and `with_any` also means `with_present`.
    bits = {term.component for term in terms if term.component and term.role == "enabled"}
    disabled = _types(options, "with_disabled") | (none & bits)
    requirements = Requirements(
        _types(options, "with_all") | (used - disabled - present - (one_of & bits)),
        one_of,
        none - bits,
        disabled,
        present,
        _types(options, "with_absent"),
        shared,
        options.get("include_prefabs", False),
        options.get("include_disabled", False),
        options.get("ignore_enabled", False),
        _types(options, "unless_disabled"),
    )
    requirements.validate()
    return requirements._replace(present=present | (one_of & bits))


class QueryData:
    """The engine's side of a query, which an `EntityQuery` and an entity job each have one of."""

    def __init__(
        self, scope: Scope, terms: Sequence[Term], options: QueryOptions, also_requires: Sequence[Term] = ()
    ) -> None:
        """The terms in `also_requires` decide which entities match, but nothing is read or written through them."""
        self.scope, self.store, self.terms, self.options = scope, scope.store, terms, options
        store, requirements = scope.store, requirements_for([*terms, *also_requires], options)
        self._changed = [store.pool.tables_for(component) for component in _types(options, "changed")]
        for kind, count in (("changed", len(self._changed)), ("shared", len(set(requirements.shared)))):
            if count > _MAX_FILTERS:
                too_many = message("too_many_filters", kind=kind, count=count, limit=_MAX_FILTERS)
                store.refuse_if_strict(EngineError(too_many))
        self.match: Match = store.matches.get(requirements) or Match(store, requirements)
        store.matches[requirements] = self.match
        self.filters = self._changed + self.match.bit_tables  # The types whose writers decide which entities match.
        self.uses: Uses = dict.fromkeys(self.filters, False)
        for term in terms:
            if term.component and (term.component.kind != "tag" or term.role == "enabled"):
                tables = store.pool.tables_for(term.component)
                self.uses[tables] = self.uses.get(tables, False) or term.writes
        self._written = [tables for tables, writes in self.uses.items() if writes]
        self._stamped: Selection | None = None  # The selection that `_stamp` was made for.
        scope.declare(self.uses)

    @cached_property
    def ignoring_bits(self) -> "QueryData":
        return QueryData(self.scope, self.terms, {**self.options, "ignore_enabled": True})

    def select(self, since: int) -> Selection:
        """The chunks that match now. A change filter keeps those whose version is newer than `since`."""
        selection = self.match.selection or self.match.select()
        if self._changed:
            self.store.apply_stamps()
            newer = [tables.versions[selection.chunks] > since for tables in self._changed]
            return selection.where(np.logical_or.reduce(newer))
        return selection

    def open(self, since: int, version: int) -> Selection:
        """Selects the chunks, and marks the types that the query writes as changed in them at `version`."""
        selection = self.match.selection
        if selection is None or selection is not self._stamped or self._changed:
            self._stamped = selection = self.select(since)
            self._stamp = Stamp(self.store, selection.chunks, self._written)
        self.store.stamps[self._stamp] = version
        if (journal := self.store.journal) and self._written:
            # A job runs later, perhaps during another system's update, so the query's own system is named.
            with journal.acting(getattr(self.scope, "name", journal.system)):
                journal.add("write_access", selection.entities(), [tables.component for tables in self._written])
        return selection

    def current(self) -> Selection:
        """Selects for the main thread, after completing the jobs that could change which entities match."""
        for tables in self.filters:
            self.store.wait(tables, False)
        return self.select(self.scope.last_version)


class EntityQuery:
    """The entities that meet some requirements, as they are whenever you look.

    Iterating gives what was asked for: a tuple for each entity, or the one thing if only one was.
    """

    def __init__(self, data: QueryData) -> None:
        self._data = data

    def __iter__(self) -> Iterator[Any]:
        data, store = self._data, self._data.store
        for tables, writes in data.uses.items():
            store.wait(tables, writes)
        selection = data.open(data.scope.last_version, store.version)
        store.iterating.append(data.match)
        try:
            found = rows(selection, data.terms or [Term("entity")], range(len(selection.chunks)), False)
            yield from found if len(data.terms) > 1 else (row[0] for row in found)
        finally:
            store.iterating.remove(data.match)

    def __len__(self) -> int:
        return self._data.current().total

    @property
    def entities(self) -> EntityArray:
        """A copy, so it is safe to make structural changes while looping over it."""
        return self._data.current().entities()

    @property
    def chunks(self) -> list[Chunk]:
        return chunks_of(self._data.current())

    @property
    def archetypes(self) -> list[Archetype]:
        """Those that match by their types, before filters and enabled bits."""
        return [archetype.view for archetype in self._data.match.archetypes]

    def __repr__(self) -> str:
        clauses = zip(Requirements._fields[:6], self._data.match.requirements[:6], strict=True)
        shown = [f"with_{name}={sorted(kinds, key=lambda kind: kind.order)}" for name, kinds in clauses if kinds]
        return f"EntityQuery({', '.join(shown)})"


def data_of(query: EntityQuery) -> QueryData:
    return query._data
