"""The safety system. Each container and component type has a guard that knows which scheduled jobs use it."""

from typing import Any, Self, TypeVar

from minidots._errors import SafetyError, message
from minidots._safety.handle import JobHandle, Node, Running, node_of

_VERBS = ("reads", "writes")


class Guard:
    """Unity's `AtomicSafetyHandle`. Any number of readers may use the data at once, or else one writer."""

    __slots__ = ("gone", "jobs", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self.jobs: dict[Node, bool] = {}  # Each unfinished job that uses the data, and whether it writes.
        self.gone = ""  # Once the memory is freed, the end of the sentence "It was used after ...".

    def check(self, writes: bool, action: str = "") -> None:
        """Refuses the main thread while a job's use conflicts with its own."""
        if self.gone:
            raise SafetyError(message("used_when_gone", name=self.name, gone=self.gone))
        for job, job_writes in self.jobs.items():
            if writes or job_writes:
                action = action or ("write" if writes else "read")
                raise SafetyError(
                    message("main_thread_race", action=action, name=self.name, job=job.name, verb=_VERBS[job_writes])
                )

    def check_job(self, name: str, writes: bool, after: JobHandle) -> None:
        """Refuses a new job that could run at the same time as one that it conflicts with."""
        if self.gone:
            raise SafetyError(message("given_when_gone", name=self.name, job=name, gone=self.gone))
        for job, job_writes in self.jobs.items():
            if (writes or job_writes) and job is not after and not node_of(after).follows(job):
                verbs = {"verb": _VERBS[writes], "earlier_verb": _VERBS[job_writes]}
                race = message("job_race", name=self.name, job=name, earlier=job.name, **verbs)
                raise SafetyError(race if writes and job_writes else message("job_race_with_reader", race=race))


class Guarded:
    """The base of what a job can be given besides values: a container, a lookup, a buffer or a command buffer.

    The rest of the engine asks about one through the functions below.
    """

    __slots__ = ()

    _guard: Any  # A `Guard`. A dynamic buffer inside a job has None, since the job itself was checked.
    _writes = True
    _adds_only = False

    def _for_job(self, writes: bool) -> Self:
        raise NotImplementedError


G = TypeVar("G", bound=Guarded)


def guard_of(thing: Guarded) -> Guard:
    guard: Guard = thing._guard
    return guard


def twin_for_job(thing: G, writes: bool) -> G:
    """An object with the same memory, which has a job's permissions in place of the main thread's checks."""
    return thing._for_job(writes)


def is_writable(thing: Guarded) -> bool:
    return thing._writes


def is_parallel_writer(argument: object) -> bool:
    """Whether several threads may add to it at once. It can be any argument of a job."""
    return isinstance(argument, Guarded) and argument._adds_only


def undeclared_error(what: str) -> SafetyError:
    return SafetyError(message("undeclared", job=Running.job, what=what))


def read_only_error(what: str, declaration: str) -> SafetyError:
    return SafetyError(message("read_only", what=what, declaration=declaration))
