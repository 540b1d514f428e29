"""A job, and the three ways to start one.

`_submit` makes every check. Its cost would dwarf a small compiled job, so while nothing is scheduled, `run` has two
ways round it: inline, for a job that takes no container, and `_repeat`, for one that is given the same ones again.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from minidots._containers.container import LENGTH
from minidots._containers.sequences import NativeList
from minidots._errors import EngineError
from minidots._jobs.arguments import Arguments
from minidots._jobs.repeat import Repeat, can_repeat
from minidots._jobs.signature import Signature
from minidots._jobs.tracing import trace_job
from minidots._memory.pool import invalidate
from minidots._queries.context import Context, Uses
from minidots._queries.query import EntityQuery, QueryOptions
from minidots._safety.handle import COMPLETED, JobHandle, Running
from minidots._storage.selection import Selection

Function = Callable[..., None]
Executor = Callable[[Selection | None, list[Any], int, bool], None]
"""Runs a job now, given its chunks, its arguments' values, a parallel-for's length, and whether threads may be used."""


class Job:
    """Start it with a system's `state` or a world, and its arguments by name. A parallel-for also takes `length=`.

    A single or parallel-for job needs neither, unless it should join a system's chain of dependencies.
    """

    def __init__(self, function: Function, signature: Signature, options: QueryOptions, execute: Executor) -> None:
        self.function, self.signature, self.name = function, signature, signature.name
        self.__name__, self.__doc__, self.__wrapped__ = function.__name__, function.__doc__, function
        self.without_burst = self
        self._options, self._execute, self._arguments = options, execute, Arguments(signature)
        self._launch = execute.__call__  # type: ignore[operator] # A bound method is called faster than an object.
        self._visits = signature.kind in ("entity", "chunk")
        self._takes_arguments = bool(signature.arguments)
        self._flipped = [  # Types whose enabled bits it may change, which outdates the queries that test them.
            parameter.component
            for parameter in signature.parameters
            if parameter.writes and parameter.role != "component" and parameter.component
            if parameter.component.enableable
        ]
        self._simple = self._visits and not self._arguments.containers and not self._flipped
        self._repeatable = can_repeat(signature) and not self._simple

    def _with_executor(self, execute: Executor) -> "Job":
        twin = Job(self.function, self.signature, self._options, execute)
        twin.without_burst = self.without_burst
        return twin

    def __call__(self, *_: object, **__: object) -> None:
        raise TypeError(f"{self.name} is a job. Start it with {self.name}.run(state), .schedule or .schedule_parallel.")

    def __repr__(self) -> str:
        return f"<{self.signature.kind.replace('_', '-')} job {self.name}>"

    def run(self, state: Context | None = None, /, **arguments: Any) -> None:
        """Runs now, on the main thread, after completing the jobs that it has to follow."""
        try:
            query = state._queries[self]  # type: ignore[union-attr]
            store = query._store
            checks = not self._simple or store.jobs or store.trace or Running.job or "query" in arguments
        except (AttributeError, KeyError):
            checks = True
        if checks:
            if not self._repeat(state, arguments):
                self._submit(state, None, arguments, False, now=True)
            return
        # With no job pending and no container there is nothing to race with, and most frames of most systems come here.
        values = self._arguments.bind(arguments, False) if self._takes_arguments or arguments else []
        selection, stamp, launch = query._prepared
        if launch and selection is query._match.selection:
            store.stamps[stamp] = store.version
            launch(values)
        else:
            self._run_and_prepare(query, values)

    def _run_and_prepare(self, query: EntityQuery, values: list[Any]) -> None:
        """Preparing waits for a second run on one selection, since chunks that change every frame never repay it."""
        previous = query._stamped
        selection = query._open(query._context._last_version, query._store.version)
        if selection is previous and selection is not query._prepared[0] and not query._changed:
            prepare = getattr(self._execute, "prepare", None)
            query._prepared = selection, query._stamp, prepare and prepare(selection)
        self._launch(selection, values, 0, False)

    def _repeat(self, state: Context | None, given: dict[str, Any]) -> bool:
        """Runs it without the checks, if its containers passed them last time and nothing is scheduled."""
        repeat = state._repeats.get(self) if isinstance(state, Context) else None
        if state is None or repeat is None or (store := state._store).jobs or store.trace or Running.job:
            return False
        values = repeat.bind(given, store.version)
        if values is None:
            return False
        selection = None if repeat.query is None else repeat.query._open(state._last_version, store.version)
        try:
            self._launch(selection, values, 0, False)
        finally:
            for flipped in self._flipped:
                invalidate(store.pool.tables_for(flipped).watchers)
        return True

    def schedule(
        self, state: Context | None = None, /, depends_on: JobHandle | None = None, **arguments: Any
    ) -> JobHandle:
        """Schedules it for one worker. Without `depends_on` it joins `state.dependency` by itself."""
        return self._submit(state, depends_on, arguments, False)

    def schedule_parallel(
        self, state: Context | None = None, /, depends_on: JobHandle | None = None, **arguments: Any
    ) -> JobHandle:
        """Schedules it to be split among the workers, by chunk or by index."""
        if self.signature.kind == "single":
            raise EngineError(f"{self.name} is a single job, which cannot be split. Use schedule, or @parallel_for.")
        return self._submit(state, depends_on, arguments, True)

    def _query(self, state: Context, custom: EntityQuery | None) -> EntityQuery:
        if custom is not None and type(custom) is not EntityQuery:
            raise TypeError(f"The job {self.name} takes a state.query(...) as query=, but got {custom!r}.")
        key = self if custom is None else (self, custom)
        query = state._queries.get(key)
        if query is None:
            if custom is not None and custom._store is not state._store:
                raise EngineError(f"The query given to the job {self.name} belongs to another world.")
            options = self._options if custom is None else custom._options
            query = state._queries[key] = EntityQuery(state, self.signature.terms, options, within=custom)
            state._declare(query._uses)
        return query

    def _length(self, length: Any) -> Any:
        if isinstance(length, NativeList):
            return length
        if isinstance(length, int | np.integer) and length >= 0:
            return int(length)
        raise TypeError(f"The job {self.name} needs length=, a number of indices or a NativeList, but got {length!r}.")

    def _submit(
        self, state: Context | None, after: JobHandle | None, given: dict[str, Any], parallel: bool, now: bool = False
    ) -> JobHandle:
        name = self.name
        if Running.job:
            raise Running.refuse(f"start the job {name}", "Schedule both from the system, one depending on the other.")
        if not isinstance(state, Context) and (self._visits or state is not None):
            raise TypeError(f"The job {name} takes a system's state or a world first, but got {state!r}.")
        if after is not None and not isinstance(after, JobHandle):
            raise TypeError(f"depends_on must be a JobHandle, but is {after!r}. Give a job its arguments by name.")
        repeatable = now and self._repeatable and "query" not in given

        # What it touches: `uses` are the types that order it among systems, and `guards` all that it could race on.
        store = state._store if state else None
        query = self._query(state, given.pop("query", None)) if state and self._visits else None
        uses, guards = ({}, {}) if query is None else (query._uses, query._guards)
        length = self._length(given.pop("length", None)) if self.signature.kind == "parallel_for" else 0
        if self.signature.kind == "parallel_for" and isinstance(length, NativeList):
            guards = {length._guard: False}
        values = self._arguments.bind(given, parallel)
        if self._arguments.containers:
            store, uses, guards = self._arguments.claim(values, store, uses, guards)

        # What it follows, and whether that rules out every race.
        chained = after is None
        if after is None:
            after = state._wait_for(uses) if state else COMPLETED
        if now and store:
            store.complete([after], f"{name}.run")
        for guard, writes in guards.items():
            if guard.jobs or guard.gone:
                guard.check_job(name, writes, after)

        handle = JobHandle()
        handle._done, handle._name, handle._after = False, name, (after,)
        since, version = state._last_version if state else 0, store.version if store else 0
        handle._work = partial(self._work, query, values, length, parallel, since, version, uses)
        if store and store.trace:
            trace_job(
                store.trace, handle, guards, "run" if now else "parallel" if parallel else "single", self._execute
            )
        if now:
            if repeatable and state:
                state._repeats[self] = Repeat(self.signature, given, values, query)
            handle._finish()
            return handle

        # From here on, whatever conflicts with it has to wait for it.
        for guard, writes in guards.items():
            guard.admit(handle, writes)
        if store:
            store.track(handle)
        if state:
            state._scheduled(uses, handle, chained)
        return handle

    def _work(
        self,
        query: EntityQuery | None,
        values: list[Any],
        length: Any,
        parallel: bool,
        since: int,
        version: int,
        uses: Uses,
    ) -> int:
        """Returns how many entities or indices it visited."""
        selection = None if query is None else query._open(since, version)
        count: int = length if type(length) is int else length._block.numbers[LENGTH]
        try:
            self._launch(selection, values, count, parallel)
        finally:
            if self._flipped:
                for tables in uses:
                    if tables.component in self._flipped:
                        invalidate(tables.watchers)
        return selection.total if selection else count
