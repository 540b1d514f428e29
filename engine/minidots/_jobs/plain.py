"""Runs a job as the Python function that it is, with 32-bit arithmetic. This run defines what a job means."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from operator import itemgetter
from typing import Any

import numpy as np

from minidots._containers.sequences import NativeArray, restrict_to_index
from minidots._jobs.launch import Kernel
from minidots._jobs.signature import Parameter, Signature
from minidots._memory import allocator
from minidots._queries.chunk import Chunk, ChunkSummary, chunks_of, summaries_of, unguarded_view
from minidots._queries.terms import rows
from minidots._safety.guard import is_parallel_writer
from minidots._safety.handle import Running
from minidots._storage.selection import Selection
from minidots._types.columns import Columns
from minidots._types.layout import layout_of

_runs = itertools.count(1)


def visiting_order(count: int, parallel: bool, values: list[Any]) -> Sequence[int]:
    """Threads reach a parallel writer in no fixed order. One thread models that by shuffling, anew for each run."""
    if not (parallel and any(map(is_parallel_writer, values))):
        return range(count)
    run = next(_runs) * 0x632BE5AB
    return sorted(range(count), key=lambda place: pow(place * 0x9E3779B1 + run, 3, 0xFFFFFFFB))


class PlainExecutor:
    def __init__(self, function: Callable[..., None], signature: Signature) -> None:
        self._original, self._signature = function, signature
        self._arguments, self._terms = signature.arguments, signature.terms
        self._supplied = [parameter for parameter in signature.parameters if parameter not in self._arguments]

    @cached_property
    def _function(self) -> Callable[..., None]:
        """Takes the supplied parameters and then the arguments, whatever order the job declared them in."""
        function = self._original
        if self._signature.setup:
            return function
        if self._signature.kind != "chunk":
            from minidots._plain import as_32_bit  # Not at the top: a page whose jobs are all compiled never needs it.

            function = as_32_bit(function)
        given = [*self._supplied, *self._arguments]
        order = [given.index(parameter) for parameter in self._signature.parameters]
        if order == sorted(order):
            return function
        reorder = itemgetter(*order)
        return lambda *values: function(*reorder(values))

    def prepare(self, selection: Selection | None, parallel: bool) -> Kernel:
        return partial(self._run, selection, parallel)

    def _run(self, selection: Selection | None, parallel: bool, values: list[Any], length: int) -> None:
        function, kind = self._function, self._signature.kind
        restricted = [
            value
            for parameter, value in zip(self._arguments, values, strict=True)
            if parallel and parameter.container is NativeArray and parameter.writes and not parameter.unrestricted
        ]
        calls: Iterator[tuple[Any, ...]]
        if selection is None:
            calls = iter([()]) if kind == "single" else zip(visiting_order(length, parallel, values))
        elif kind == "entity":
            calls = rows(selection, self._terms, visiting_order(len(selection.chunks), parallel, values), True)
        else:
            calls = self._chunk_calls(selection, visiting_order(len(selection.chunks), parallel, values))

        Running.job = self._signature.name
        try:
            if self._signature.setup:
                function, values = partial(function, self._signature.setup(*values)), []
            for supplied in self._restricting(calls, restricted) if restricted else calls:
                function(*supplied, *values)
        finally:
            Running.job = None
            allocator.end_job()

    def _restricting(self, calls: Iterator[tuple[Any, ...]], arrays: list[Any]) -> Iterator[tuple[Any, ...]]:
        """Before each call of a parallel job, tells its writable arrays which one index that call may touch."""
        roles: list[str] = [parameter.role for parameter in self._supplied]
        place = roles.index(self._signature.own_index)
        for supplied in calls:
            for array in arrays:
                restrict_to_index(array, supplied[place])
            yield supplied

    def _chunk_calls(self, selection: Selection, order: Sequence[int]) -> Iterator[tuple[Any, ...]]:
        chunks = chunks_of(selection)
        for place in order:
            yield tuple([_for_chunk(parameter, selection, chunks[place], place) for parameter in self._supplied])


def _for_chunk(parameter: Parameter, selection: Selection, chunk: Chunk, place: int) -> Any:
    role, component = parameter.role, parameter.component
    if role == "chunk_summary":
        if role not in selection.cache:
            selection.cache[role] = summaries_of(selection).view(np.uint8).data
        layout = layout_of(ChunkSummary)
        return layout.read(selection.cache[role], place * layout.size)
    if component is None:
        if role == "entity":
            return chunk.entities
        return chunk if role == "chunk" else place if role == "chunk_index" else int(selection.first_indices[place])
    if role == "component":
        return unguarded_view(chunk, component, parameter.writes)
    bits = selection.store.pool.tables[component].bits[chunk.index, : chunk.count].view([("value", np.bool_)])
    bits.flags.writeable = parameter.writes
    return Columns(bits, f"Enabled[{component.name}]")
