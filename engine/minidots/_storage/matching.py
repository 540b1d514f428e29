"""Which archetypes, chunks and entities meet a query's requirements."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, message
from minidots._storage.archetype import ArchetypeData
from minidots._storage.selection import Selection
from minidots._storage.store import Store
from minidots._types.components import ComponentType, Disabled, Prefab, component_type

Types = frozenset[ComponentType]


class Requirements(NamedTuple):
    """Unity's `EntityQueryDesc`. The first six fields are the clauses `with_all` to `with_absent`."""

    all: Types
    any: Types
    none: Types
    disabled: Types
    present: Types
    absent: Types
    shared: tuple[tuple[ComponentType, Any], ...]
    include_prefabs: bool
    include_disabled: bool
    ignore_enabled: bool
    unless_disabled: Types = frozenset()

    def validate(self) -> None:
        clauses: dict[ComponentType, str] = {}
        for clause, components in zip(self._fields[:6], self[:6], strict=True):
            for component in components:
                if component in clauses:
                    raise EngineError(
                        message(
                            "query_clauses_overlap", component=component.name, first=clauses[component], second=clause
                        )
                    )
                clauses[component] = clause
        for component in self.disabled:
            if not component.enableable:
                raise EngineError(message("disabled_needs_enableable", component=component.name))


class Match:
    """The archetypes that meet some requirements. Queries that ask for the same thing share one."""

    def __init__(self, store: Store, requirements: Requirements) -> None:
        self.store, self.requirements = store, requirements
        self._needed = requirements.all | requirements.disabled | requirements.present
        asked = self._needed | requirements.any
        hidden = [Prefab] * (not requirements.include_prefabs) + [Disabled] * (not requirements.include_disabled)
        self._barred = requirements.absent.union(
            (component for component in requirements.none if not component.enableable),
            set(map(component_type, hidden)) - asked,
        )
        tested = requirements.all | requirements.any | requirements.none | requirements.disabled
        tested |= requirements.unless_disabled
        self.bit_tables = [
            store.pool.tables_for(component)
            for component in tested
            if component.enableable and not requirements.ignore_enabled
        ]
        self.archetypes: list[ArchetypeData] = []
        self.selection: Selection | None = None  # Whatever it watches sets this back to None when it changes.
        store.pool.watchers.add(self)
        for archetype in store.archetypes.values():
            self.consider(archetype)

    def accepts(self, types: Types) -> bool:
        """Whether an archetype with these types matches, before shared values and enabled bits are looked at."""
        one_of = self.requirements.any
        return self._needed <= types and self._barred.isdisjoint(types) and not (one_of and one_of.isdisjoint(types))

    def consider(self, archetype: ArchetypeData) -> None:
        if self.accepts(archetype.types):
            self.archetypes.append(archetype)
            self.selection = None

    def has_chunks(self) -> bool:
        return any(partition.chunks for archetype in self.archetypes for partition in archetype.partitions.values())

    def select(self) -> Selection:
        """Lists the matching chunks, and watches their archetypes and enabled bits for the next change."""
        chunks: list[int] = []
        shared = self.requirements.shared
        for archetype in self.archetypes:
            archetype.watchers.add(self)
            for partition in archetype.partitions.values():
                if not shared or all(partition.shared[component] == value for component, value in shared):
                    chunks += partition.chunks
        selection = Selection(self.store, np.array(chunks, np.intp))
        if self.bit_tables and chunks:
            for tables in self.bit_tables:
                tables.watchers.add(self)
            selection = self._masked(selection)
        self.selection = selection
        return selection

    def _masked(self, selection: Selection) -> Selection:
        """Leaves out the entities whose enabled bits do not match, and the chunks in which none does."""
        requirements, mask = self.requirements, selection.grid()
        for tables in self.bit_tables:
            if tables.component in requirements.all:
                mask &= tables.bits[selection.chunks]
            elif tables.component in requirements.unless_disabled:
                mask &= tables.bits[selection.chunks] | ~self._has(selection, tables.component)
            elif tables.component not in requirements.any:
                mask &= ~self._enabled(selection, tables.component)
        if any(component.enableable for component in requirements.any):
            one_of = np.zeros_like(mask)
            for component in requirements.any:
                one_of |= self._enabled(selection, component)
            mask &= one_of
        masked = Selection(self.store, selection.chunks, mask)
        return selection if masked.total == selection.total else masked.where(masked.matches > 0)

    def _has(self, selection: Selection, component: ComponentType) -> NDArray[np.bool_]:
        return (self.store.offsets(component)[selection.owners] >= 0)[:, None]

    def _enabled(self, selection: Selection, component: ComponentType) -> NDArray[np.bool_]:
        has = self._has(selection, component)
        return has & self.store.pool.tables_for(component).bits[selection.chunks] if component.enableable else has
