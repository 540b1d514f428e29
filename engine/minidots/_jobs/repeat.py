"""Most systems run a job on the same containers in every update, so what was checked once can be kept."""

from typing import Any

from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter
from minidots._jobs.signature import Signature
from minidots._queries.query import EntityQuery


def can_repeat(signature: Signature) -> bool:
    """A command buffer is new each time, and a parallel-for has a length to check."""
    records = any(each.container in (EntityCommandBuffer, ParallelWriter) for each in signature.arguments)
    return not records and signature.kind != "parallel_for"


class Repeat:
    """The arguments of a `run` that passed every check."""

    __slots__ = ("_containers", "_lookups", "_plain", "_values", "query")

    def __init__(
        self, signature: Signature, given: dict[str, Any], values: list[Any], query: EntityQuery | None
    ) -> None:
        self.query, self._values = query, values
        places = list(enumerate(signature.arguments))
        self._containers = [(it.name, given[it.name], values[at]._guard) for at, it in places if it.container]
        self._lookups = [values[at] for at, it in places if it.component]
        self._plain = [(at, it.name, it.layout.coerce) for at, it in places if it.layout and not it.container]

    def bind(self, given: dict[str, Any], version: int) -> list[Any] | None:
        """The values for another run, or None if anything needs checking again."""
        values = self._values
        if len(given) != len(values):
            return None
        try:
            for name, container, guard in self._containers:
                if given[name] is not container or guard.jobs or guard.gone:
                    return None
            for place, name, coerce in self._plain:
                values[place] = coerce(given[name])
        except (KeyError, TypeError):
            return None
        for lookup in self._lookups:
            lookup._job_version = version
        return values
