"""How a job appears in a trace."""

import itertools
from typing import Any

from minidots._safety.guard import Guard
from minidots._safety.handle import JobHandle
from minidots._safety.trace import Trace

_job_numbers = itertools.count(1)


def trace_job(trace: Trace, handle: JobHandle, guards: dict[Guard, bool], mode: str, executor: object) -> None:
    """Records the scheduling now, and wraps the work so that it is recorded when it runs."""
    work: Any = handle._work
    handle._number = next(_job_numbers)
    facts = {
        "job": handle._number,
        "detail": mode,
        "after": tuple(dict.fromkeys(job._number for job in handle._after[0]._nearest_jobs() if job._number)),
        "reads": tuple(guard.name for guard, writes in guards.items() if not writes),
        "writes": tuple(guard.name for guard, writes in guards.items() if writes),
    }
    if mode != "run":
        vars(trace._mark("schedule", handle._name)).update(facts)

    def traced() -> None:
        with trace._span("job", handle._name) as event:
            vars(event).update(facts)
            event.entities = work()
        trace._add_workers(event, getattr(executor, "worker_spans", ()))

    handle._work = traced
