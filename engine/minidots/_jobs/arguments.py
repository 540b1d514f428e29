"""Checks what a caller gives a job, before anything is scheduled."""

import inspect
from typing import Any

from minidots._containers.container import Container
from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray
from minidots._entities.command_buffer import EntityCommandBuffer
from minidots._errors import EngineError, SafetyError
from minidots._jobs.plain import OWN_INDEX
from minidots._jobs.signature import Parameter, Signature
from minidots._memory.allocator import Allocator
from minidots._queries.context import Uses
from minidots._queries.lookup import ComponentLookup
from minidots._safety.guard import Guard
from minidots._storage.store import Store
from minidots._types.layout import type_name


class Arguments:
    def __init__(self, signature: Signature) -> None:
        self._signature, self._parameters = signature, signature.arguments
        self._names = {parameter.name for parameter in self._parameters}
        self.containers = [(place, item) for place, item in enumerate(self._parameters) if item.container]
        self._knows_own_index = any(item.role == OWN_INDEX.get(signature.kind) for item in signature.parameters)

    def bind(self, given: dict[str, Any], parallel: bool) -> list[Any]:
        """The values in declared order. Numbers and structs are copied; containers become the job's twins."""
        if len(given) != len(self._parameters):
            self._complete(given)
        values = []
        for parameter in self._parameters:
            if parameter.name not in given:
                self._complete(given)
            try:
                value = given[parameter.name]
                if parameter.container:
                    values.append(self._container(parameter, value, parallel))
                else:
                    values.append(parameter.layout.coerce(value))  # type: ignore[union-attr]
            except TypeError as error:
                raise TypeError(f"Argument '{parameter.name}' of the job {self._signature.name}: {error}") from None
        if len(self.containers) > 1:
            self._refuse_aliases(values)
        return values

    def claim(
        self, values: list[Any], store: Store | None, uses: Uses, guards: dict[Guard, bool]
    ) -> tuple[Store | None, Uses, dict[Guard, bool]]:
        """Adds the containers to what the job touches. A lookup also ties the job to the lookup's world."""
        guards = {**guards}
        for place, parameter in self.containers:
            value = values[place]
            guards[value._guard] = writes = parameter.writes or guards.get(value._guard, False)
            if parameter.component:
                if store and store is not value._store:
                    raise EngineError(
                        f"The lookup given to the job {self._signature.name} as '{parameter.name}' belongs to another "
                        "world, where the same Entity is something else. Make it with this system's state.lookup(...)."
                    )
                store, uses = value._store, {**uses, value._tables: writes}
        return store, uses, guards

    def _complete(self, given: dict[str, Any]) -> None:
        job = self._signature.name
        for name in given.keys() - self._names:
            takes = ", ".join(parameter.name for parameter in self._parameters) or "none"
            hint = ""
            if any(parameter.name == name and parameter.role == "entity" for parameter in self._signature.parameters):
                hint = " A job's first Entity parameter is the entity being visited; declare that one first."
            raise TypeError(f"The job {job} has no argument '{name}'. Its arguments are: {takes}.{hint}")
        for parameter in self._parameters:
            if given.setdefault(parameter.name, parameter.default) is inspect.Parameter.empty:
                held = parameter.layout.type if parameter.layout and not parameter.container else None
                hint = ""
                if hasattr(held, "_component"):
                    hint = f" To get each entity's own, declare it RO[{held.__name__}] or RW[{held.__name__}]."  # type: ignore[union-attr]
                raise TypeError(f"The job {job} needs the argument {parameter.name}=...{hint}")

    def _container(self, parameter: Parameter, value: Any, parallel: bool) -> Any:
        job = self._signature.name
        wanted: Any = parameter.container
        if type(value) is not wanted or not _holds(value, parameter):
            held = ", ".join(layout.name for layout in (parameter.key_layout, parameter.layout) if layout)
            raise TypeError(f"Expected a {type_name(wanted)}{f'[{held}]' if held else ''}, but got {value!r}.")
        if isinstance(value, Container) and value._allocation.allocator is Allocator.TEMP:
            raise SafetyError(
                f"'{parameter.name}' was allocated with Allocator.TEMP, so it cannot be given to the job {job}, "
                "which may outlive it. Use Allocator.TEMP_JOB."
            )
        if parameter.writes and isinstance(value, ComponentLookup) and not value._writes:
            raise SafetyError(
                f"The job {job} may write through '{parameter.name}', but the lookup was made with RO, so no other "
                "system knows to wait. Declare the parameter RO, or make the lookup with RW."
            )
        if parallel and parameter.writes and not parameter.unrestricted and (remedy := self._unshareable(value)):
            raise SafetyError(
                f"The parallel job {job} writes to '{parameter.name}', which two threads could do at once. {remedy}"
            )
        return value._for_job(parameter.writes)

    def _unshareable(self, value: Any) -> str:
        if getattr(value, "_adds_only", False):
            return ""
        if isinstance(value, NativeArray):
            if self._knows_own_index:
                return ""
            index = "EntityIndexInQuery" if self._signature.kind == "entity" else "ChunkIndexInQuery"
            return f"Add a parameter of type {index} and write only there, or declare the array RO."
        if isinstance(value, ComponentLookup):
            return "Declare it RO, use schedule, or declare it Unrestricted if no two entities write to the same one."
        declare = ", declared as a ParallelWriter" if isinstance(value, EntityCommandBuffer) else ""
        return f"Pass its .as_parallel_writer(){declare}, or use schedule."

    def _refuse_aliases(self, values: list[Any]) -> None:
        seen: dict[object, Parameter] = {}
        for place, parameter in self.containers:
            first = seen.setdefault(values[place]._guard, parameter)
            if first is not parameter and (first.writes or parameter.writes):
                raise SafetyError(
                    f"The job {self._signature.name} was given the same container as '{first.name}' and as "
                    f"'{parameter.name}', and writes to it. Give it two containers, or declare both RO."
                )


def _holds(value: Any, parameter: Parameter) -> bool:
    if isinstance(value, ComponentLookup):
        return value._component is parameter.component
    if isinstance(value, NativeParallelMultiHashMap):
        return value._keys.layout is parameter.key_layout and value._values.layout is parameter.layout
    return parameter.layout is None or value._block.layout.type is parameter.layout.type
