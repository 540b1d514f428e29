"""`@burst`: compiles a job to WebAssembly SIMD. `docs/compiler.md` describes the subset of Python that it takes.

The compiler itself is imported only when a job is first run, checked or inspected.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from minidots._entities.playback import Playback
from minidots._jobs.job import Job, executor_of, with_executor
from minidots._memory.linear import why_unavailable

from ._direct import Compiled
from ._errors import BurstError
from ._launcher import BurstExecutor, CompiledExecutor
from ._threads import ThreadUse

if TYPE_CHECKING:
    from ._inspection import Inspection

__all__ = ["BurstError", "backend", "burst", "check_job", "compiled", "find_refusals", "inspect_job", "thread_use"]


def _play_compiled(playback: Playback) -> bool:
    if why_unavailable():
        return False
    from ._playback import play

    play(playback)
    return True


Playback.compiled = _play_compiled


def _require_compilable(job: Job) -> None:
    if not isinstance(job, Job):
        raise TypeError(
            f"@burst compiles jobs, but got {job!r}. Put it above @job, @single_job or @parallel_for. "
            "A function that a job calls needs no decorator."
        )
    if job.signature.kind == "chunk" and not job.signature.setup:
        code = job.function.__code__
        reason = "A chunk job works on NumPy arrays, which need Python.", "Remove @burst, or make it a @job."
        raise BurstError(job.name, code.co_filename, code.co_firstlineno, *reason)


def burst(job: Job) -> Job:
    """The same job, compiled when it first runs. Its `.without_burst` is the plain one."""
    _require_compilable(job)
    return with_executor(job, (BurstExecutor if why_unavailable() else CompiledExecutor)(job.without_burst))


def _raise(refusal: BurstError) -> NoReturn:
    raise refusal


def compiled(function: Callable[..., Any]) -> Compiled:
    """The same function, compiled for the arguments that it is called with. Its `.without_burst` is the plain one.

    It runs at once on the main thread. It may loop over a query that it is given, return numbers and structs, and
    change a `minidots.values.Cell`.
    """
    return Compiled(function, _raise)


def backend() -> Literal["simd", "scalar", "python"]:
    """How `@burst` jobs run here: as WebAssembly with or without SIMD or, without wasmtime, as plain Python."""
    if why_unavailable():
        return "python"
    from ._instance import has_simd

    return "simd" if has_simd() else "scalar"


def thread_use(job: Job) -> ThreadUse:
    """How many threads the job's last run had (`.threads`), and a sentence that says why (`.reason`)."""
    executor = executor_of(job)
    if not isinstance(executor, CompiledExecutor):
        return ThreadUse(1, "It runs as plain Python, which has one thread.")
    return executor.threads.use if executor.was_parallel else ThreadUse(1, "It was not run with schedule_parallel.")


def check_job(job: Job) -> None:
    """Raises `BurstError` if the job is outside the subset. It needs no world, and runs nothing."""
    from ._frontend.entry import Variant, translate

    _require_compilable(job)
    translate(job.function, job.signature, Variant())


def find_refusals(objects: Iterable[object]) -> list[BurstError]:
    """Checks each `@burst` job among `objects`, which may be all that a module defines."""
    refusals = []
    for job in objects:
        if isinstance(job, Job) and isinstance(executor_of(job), BurstExecutor):
            try:
                check_job(job)
            except BurstError as refusal:
                refusals.append(refusal)
    return refusals


def inspect_job(job: Job, *, simd: bool = True) -> "Inspection":
    """Compiles a job without running it, anywhere. Raises `BurstError` if it is outside the subset."""
    from ._inspection import inspect

    _require_compilable(job)
    return inspect(job, simd=simd)
