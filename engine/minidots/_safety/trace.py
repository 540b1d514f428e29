"""A record of what ran when, kept only on request."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Literal

EventKind = Literal["frame", "system", "schedule", "job", "sync", "structural"]


@dataclass
class TraceEvent:
    """Times are milliseconds since the trace began. Worker 0 is the main thread."""

    kind: EventKind
    name: str
    start: float
    end: float
    depth: int = 0
    worker: int = 0
    entities: int = 0
    detail: str = ""
    job: int | None = None  # Ties a job's "schedule" event to its "job" events.
    after: tuple[int, ...] = ()  # The jobs that a scheduled job waits for.
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()

    @property
    def duration(self) -> float:
        return self.end - self.start


@dataclass
class Trace:
    """Events in the order in which they began."""

    events: list[TraceEvent] = field(default_factory=list)

    def of_kind(self, kind: EventKind) -> list[TraceEvent]:
        return [event for event in self.events if event.kind == kind]


class Recorder:
    """Writes the events of a `Trace`. An event that begins inside a `span` is one level deeper."""

    def __init__(self, trace: Trace) -> None:
        self.events = trace.events
        self._origin = perf_counter()
        self._depth = 0

    def _now(self) -> float:
        return (perf_counter() - self._origin) * 1000

    def mark(self, kind: EventKind, name: str) -> TraceEvent:
        now = self._now()
        self.events.append(TraceEvent(kind, name, now, now, self._depth))
        return self.events[-1]

    @contextmanager
    def span(self, kind: EventKind, name: str) -> Iterator[TraceEvent]:
        event = self.mark(kind, name)
        self._depth += 1
        try:
            yield event
        finally:
            self._depth -= 1
            event.end = self._now()

    def add_workers(self, job: TraceEvent, spans: Iterable[tuple[int, float, float]]) -> None:
        """Adds the helper threads' parts of a job: each thread's number, start and end, in ms from the job's start."""
        for worker, start, end in spans:
            self.events.append(replace(job, worker=worker, start=job.start + start, end=job.start + end))

    def structural(self, name: str, entities: int) -> None:
        """Consecutive changes of the same kind become one event, so that a long playback stays readable."""
        event = self.events[-1] if self.events else None
        if event is None or (event.kind, event.name, event.depth) != ("structural", name, self._depth):
            event = self.mark("structural", name)
        event.entities += entities
        event.end = self._now()
