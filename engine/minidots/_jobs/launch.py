"""The one route that a job takes, whether it is started with `run`, `schedule` or `schedule_parallel`.

    Launch.start           checks the arguments, finds what the job waits for, and refuses a race
    ScheduledJob.finish    later, or at once for `run`: selects the chunks and calls the kernel

Most systems start the same job in every frame, so a `Launch` is made once for each job in each scope, and kept in
`Scope.launches`. It holds the two results that are slow to work out: the claims, made from the containers given, and
the kernel, made from the selection of chunks. One rule covers both: a result is made again when anything that it was
made from is no longer the same object. Races are looked for at every start.
"""

import itertools
from collections.abc import Callable
from operator import is_
from typing import Any, Protocol

from minidots._errors import message
from minidots._jobs.arguments import Arguments, Claims
from minidots._memory.pool import invalidate
from minidots._queries.query import QueryData
from minidots._queries.scope import Scope
from minidots._safety.handle import COMPLETED, Node, Running
from minidots._safety.trace import Recorder
from minidots._storage.selection import Selection

Kernel = Callable[[list[Any], int], None]
"""Does a job's work now, given the values of its arguments and, for a parallel-for, the number of indices."""

_NO_VALUES: list[Any] = []
_job_numbers = itertools.count(1)


class Executor(Protocol):
    """A way to do a job's work: as plain Python, or compiled."""

    def prepare(self, selection: Selection | None, parallel: bool) -> Kernel:
        """A kernel for these chunks, which may be called many times. A job that visits no entities gets None."""


class Launch:
    """A job, prepared for one scope and one query. A single or parallel-for job has no query, and needs no scope."""

    def __init__(self, arguments: Arguments, executor: Executor, scope: Scope | None, query: QueryData | None) -> None:
        self.name, self.executor, self.scope, self.query = arguments.job, executor, scope, query
        self._arguments, self._takes_arguments = arguments, arguments.needed
        self._claims = Claims(scope.store if scope else None, query.uses if query else {}, arguments.flipped)
        self._query_claims = self._claims
        self._claimed: list[object] = [None]  # What `_claims` was made from.
        self.kernel: Kernel
        self.selection: Selection | None = None  # With `parallel`, what `kernel` was made from.
        self.parallel: bool | None = None

    def start(self, given: dict[str, Any], after: Node | None, parallel: bool, now: bool = False) -> Node:
        """Schedules the job or, if `now`, runs it. Without `after`, it follows what its scope says."""
        if Running.job:
            raise Running.refuse(f"start the job {self.name}", message("remedy_schedule_both"))
        if given or self._takes_arguments:
            values, length = self._bind(given, parallel)
        else:
            values, length = _NO_VALUES, 0
        scope, claims = self.scope, self._claims
        store, guards = claims.store, claims.guards

        chained = after is None
        if after is None:
            after = scope.wait_for(claims.uses) if scope else COMPLETED
        if now and store and not after.done:
            store.complete([after], f"{self.name}.run")
        for guard, writes in guards:
            if guard.jobs or guard.gone:
                guard.check_job(self.name, writes, after)

        # Its fields are filled in here, since calling an __init__ would add a tenth to the cost of scheduling.
        trace = store.trace if store else None
        job: ScheduledJob = ScheduledJob() if trace is None else TracedJob()
        job.after, job.done, job.listed_in = (after,), False, claims.job_lists
        job.launch, job.claims = self, claims
        job.values, job.length, job.parallel = values, length, parallel
        job.since = scope.last_version if scope else 0
        job.version = store.version if store else 0
        if trace is not None:
            job.record(trace, "run" if now else "parallel" if parallel else "single")  # type: ignore[attr-defined]
        if now:
            job.finish()
            return job

        # From here on, whatever conflicts with the job has to wait for it.
        for guard, writes in guards:
            if writes and guard.jobs:
                guard.jobs.clear()  # The new job follows them all, so it can stand for them.
            guard.jobs[job] = writes
        if store:
            store.jobs[job] = True
        if scope:
            scope.scheduled(claims.uses, job, chained)
        return job

    def _bind(self, given: dict[str, Any], parallel: bool) -> tuple[list[Any], Any]:
        """The arguments' values in declared order, and a parallel-for's length. Brings the claims up to date."""
        arguments = self._arguments
        length = arguments.length(given) if arguments.has_length else 0
        values = arguments.values(given)
        if arguments.containers or arguments.has_length:
            claimed = [parallel, type(length) is not int and length, *[values[at] for at, _ in arguments.containers]]
            if not all(map(is_, claimed, self._claimed)):
                self._claims = arguments.claim(self._query_claims, values, length, parallel)
                self._claimed = claimed
                if self.scope:
                    self.scope.declare(self._claims.uses)
            for place, twin in self._claims.twins:
                values[place] = twin
        return values, length


class ScheduledJob(Node):
    """One start of a job. It keeps the world's versions from that moment, as a job in Unity does."""

    __slots__ = ("claims", "launch", "length", "parallel", "since", "values", "version")
    __init__ = object.__init__

    launch: Launch
    claims: Claims
    values: list[Any]
    length: Any  # A number, or a NativeList whose length is read when the job runs.
    parallel: bool
    since: int  # Change filters let through the chunks that are newer than this.
    version: int  # The chunks that the job writes get this change version.

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.launch.name

    def finish(self) -> None:
        self.after, self.done = (), True
        for jobs in self.listed_in:
            jobs.pop(self, None)
        launch, claims = self.launch, self.claims
        selection = launch.query.open(self.since, self.version) if launch.query else None
        if selection is not launch.selection or self.parallel is not launch.parallel:
            launch.kernel = launch.executor.prepare(selection, self.parallel)
            launch.selection, launch.parallel = selection, self.parallel
        if claims.twins or claims.length_list is not None:
            self.length = claims.open(self.version, self.length)
        try:
            launch.kernel(self.values, self.length)
        finally:
            if claims.flipped:
                for tables in claims.flipped:
                    invalidate(tables.watchers)


class TracedJob(ScheduledJob):
    """A job that was started while its world was tracing."""

    __slots__ = ("_facts", "_recorder", "number")

    def record(self, recorder: Recorder, mode: str) -> None:
        """Records the scheduling now. The work is recorded when it is done."""
        self._recorder, self.number = recorder, next(_job_numbers)
        self._facts = {
            "job": self.number,
            "detail": mode,
            "after": tuple(job.number for job in self.after[0].nearest_jobs() if job.number),
            "reads": tuple(guard.name for guard, writes in self.claims.guards if not writes),
            "writes": tuple(guard.name for guard, writes in self.claims.guards if writes),
        }
        if mode != "run":
            vars(recorder.mark("schedule", self.name)).update(self._facts)

    def finish(self) -> None:
        with self._recorder.span("job", self.name) as event:
            vars(event).update(self._facts)
            super().finish()
            event.entities = self.launch.selection.total if self.launch.selection else self.length
        self._recorder.add_workers(event, getattr(self.launch.executor, "worker_spans", ()))
