"""Checks what a caller gives a job, and works out which data the job can therefore touch."""

import inspect
from collections.abc import Iterable
from typing import Any

import numpy as np

from minidots._containers.container import LENGTH, Container, allocator_of, blocks_of
from minidots._containers.sequences import NativeArray, NativeList
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter
from minidots._errors import EngineError, SafetyError, message
from minidots._jobs.signature import Parameter, Signature, parameter_for
from minidots._memory.allocator import Allocator
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.lookup import ComponentLookup, LookupData, data_of_lookup
from minidots._queries.scope import Uses
from minidots._safety.guard import Guard, guard_of, is_parallel_writer, twin_for_job
from minidots._storage.store import Store
from minidots._types.components import ComponentType
from minidots._types.layout import type_name


class Claims:
    """Everything that a job can touch, through its query and through the containers that it was given.

    `uses` are the component types, which order the job among systems. `guards` are those of the types and of the
    containers, each with whether the job writes: all that it could race on.
    """

    __slots__ = ("flipped", "guards", "job_lists", "length_list", "lookups", "store", "twins", "uses")

    def __init__(
        self,
        store: Store | None,
        uses: Uses,
        flipped: frozenset[ComponentType],
        containers: Iterable[tuple[Guard, bool]] = (),
    ) -> None:
        self.store, self.uses = store, uses
        guards = {tables.guard: writes for tables, writes in uses.items()}
        for guard, writes in containers:
            guards[guard] = writes or guards.get(guard, False)
        self.guards = tuple(guards.items())
        self.job_lists = (*[guard.jobs for guard in guards], *([store.jobs] if store else []))
        self.flipped = tuple([tables for tables in uses if tables.component in flipped])
        self.twins: list[tuple[int, Any]] = []  # The job's own view of each container, by its place in the arguments.
        self.lookups: list[LookupData] = []
        self.length_list: NativeList[Any] | None = None

    def open(self, version: int, length: Any) -> int:
        """Readies the containers just before the job runs, and returns a parallel-for's number of indices."""
        for lookup in self.lookups:
            lookup.job_version = version
        count: int = length if self.length_list is None else blocks_of(self.length_list)[0].numbers[LENGTH]
        return count


class Arguments:
    """The parameters of one job that its caller has to give."""

    def __init__(self, signature: Signature) -> None:
        self.job, self._signature, self._parameters = signature.name, signature, signature.arguments
        self.has_length = signature.kind == "parallel_for"
        self.needed = bool(self._parameters) or self.has_length
        self.containers = [(place, item) for place, item in enumerate(self._parameters) if item.container]
        # The types whose enabled bits the job can change. Queries that test those bits have to select again after it.
        self.flipped = frozenset(
            item.component
            for item in signature.parameters
            if item.writes and item.role != "component" and item.component and item.component.enableable
        )
        self._copiers = [
            (item.name, item.layout.coerce if item.layout and not item.container else None) for item in self._parameters
        ]
        self._knows_own_index = bool(signature.own_index)

    def length(self, given: dict[str, Any]) -> Any:
        """Takes a parallel-for's `length=` out of what was given."""
        length = given.pop("length", None)
        if isinstance(length, NativeList):
            return length
        if isinstance(length, int | np.integer) and length >= 0:
            return int(length)
        raise TypeError(message("bad_length", job=self.job, length=length))

    def values(self, given: dict[str, Any]) -> list[Any]:
        """The values in declared order. Numbers and structs are copied, and containers are left for `claim`."""
        if len(given) != len(self._copiers):
            self._add_defaults(given)
        values = []
        for name, copy in self._copiers:
            if name not in given:
                self._add_defaults(given)
            try:
                values.append(copy(given[name]) if copy else given[name])
            except TypeError as error:
                raise TypeError(f"Argument '{name}' of the job {self.job}: {error}") from None
        return values

    def _add_defaults(self, given: dict[str, Any]) -> None:
        """Refuses an argument that the job does not take, and the lack of one that has no default."""
        for name in given.keys() - {parameter.name for parameter in self._parameters}:
            takes = ", ".join(parameter.name for parameter in self._parameters) or "none"
            hint = ""
            if any(parameter.name == name and parameter.role == "entity" for parameter in self._signature.parameters):
                hint = " A job's first Entity parameter is the entity being visited; declare that one first."
            raise TypeError(f"The job {self.job} has no argument '{name}'. Its arguments are: {takes}.{hint}")
        for parameter in self._parameters:
            if given.setdefault(parameter.name, parameter.default) is inspect.Parameter.empty:
                held: Any = parameter.layout.type if parameter.layout and not parameter.container else None
                hint = ""
                if hasattr(held, "_component"):
                    hint = f" To get each entity's own, declare it RO[{held.__name__}] or RW[{held.__name__}]."
                raise TypeError(f"The job {self.job} needs the argument {parameter.name}=...{hint}")

    def claim(self, of_query: Claims, values: list[Any], length: Any, parallel: bool) -> Claims:
        """Checks the containers, and adds them to the query's claims. A lookup also ties the job to its world."""
        store, uses, twins, lookups = of_query.store, {**of_query.uses}, [], []
        guards = [(guard_of(length), False)] if isinstance(length, NativeList) else []
        first_given_as: dict[Guard, Parameter] = {}
        for place, parameter in self.containers:
            self._check_container(parameter, values[place], parallel)
            twin = twin_for_job(values[place], parameter.writes)
            twins.append((place, twin))
            if isinstance(twin, ComponentLookup):
                lookups.append(lookup := data_of_lookup(twin))
                if store and store is not lookup.store:
                    raise EngineError(message("lookup_of_another_world", job=self.job, parameter=parameter.name))
                store = lookup.store
                uses[lookup.tables] = parameter.writes or uses.get(lookup.tables, False)
            guard = guard_of(values[place]) or Guard("")  # A buffer that a job was given has none.
            if parameter.unguarded:
                continue
            guards.append((guard, parameter.writes))
            first = first_given_as.setdefault(guard, parameter)
            if first is not parameter and (first.writes or parameter.writes):
                raise SafetyError(message("aliased_containers", job=self.job, first=first.name, second=parameter.name))
        claims = Claims(store, uses, self.flipped, guards)
        claims.twins, claims.lookups = twins, lookups
        claims.length_list = length if isinstance(length, NativeList) else None
        return claims

    def _check_container(self, parameter: Parameter, value: Any, parallel: bool) -> None:
        wanted: Any = parameter.declared or parameter.container
        names = {"job": self.job, "parameter": parameter.name}
        if type(value) is not wanted or not _holds(value, parameter):
            held = ", ".join(layout.name for layout in (parameter.key_layout, parameter.layout) if layout)
            raise TypeError(
                f"Argument '{parameter.name}' of the job {self.job}: "
                f"Expected a {type_name(wanted)}{f'[{held}]' if held else ''}, but got {value!r}."
            )
        is_temp_buffer = isinstance(value, EntityCommandBuffer | ParallelWriter) and value.is_temp
        if is_temp_buffer or (isinstance(value, Container) and allocator_of(value) is Allocator.TEMP):
            raise SafetyError(message("temp_given_to_job", **names))
        if parameter.writes and isinstance(value, ComponentLookup) and not data_of_lookup(value).writes:
            raise SafetyError(message("read_only_lookup_given", **names))
        if parallel and parameter.writes and not parameter.unrestricted and (remedy := self._parallel_remedy(value)):
            raise SafetyError(message("parallel_write", remedy=remedy, **names))

    def _parallel_remedy(self, value: Any) -> str:
        """What to change so that several threads may write to this container. It is empty if they already may."""
        if is_parallel_writer(value):
            return ""
        if type(value) is NativeArray:
            index = "EntityIndexInQuery" if self._signature.kind == "entity" else "ChunkIndexInQuery"
            return "" if self._knows_own_index else message("remedy_own_index", index=index)
        if isinstance(value, ComponentLookup | DynamicBuffer):
            return message("remedy_unrestricted")
        return message(
            "remedy_parallel_commands" if isinstance(value, EntityCommandBuffer) else "remedy_parallel_writer"
        )


def _holds(value: Any, parameter: Parameter) -> bool:
    """Whether a container's elements are of the declared type."""
    layout, component, _, key_layout, *_ = parameter_for(value, False)
    if component or parameter.layout is None:
        return component is parameter.component
    return layout.type is parameter.layout.type and key_layout is parameter.key_layout
