"""A job that is compiled if it can be, and otherwise runs plain. C# needs it, as Burst compiles more than we do."""

from collections.abc import Callable

from minidots._jobs.job import Job, executor_of, with_executor
from minidots._jobs.launch import Kernel
from minidots._memory.linear import why_unavailable
from minidots._storage.selection import Selection

from ._errors import BurstError
from ._launcher import CompiledExecutor


class _IfPossible(CompiledExecutor):
    def __init__(self, job: Job, refused: Callable[[BurstError], None]) -> None:
        super().__init__(job)
        self._refused, self._runs_plain = refused, False

    def prepare(self, selection: Selection | None, parallel: bool) -> Kernel:
        if not self._runs_plain:
            try:
                self.instance(selection is not None and selection.mask is not None, parallel)
            except BurstError as refusal:
                self._runs_plain = True
                self._refused(refusal)
        if self._runs_plain:
            return executor_of(self._job).prepare(selection, parallel)
        return super().prepare(selection, parallel)


def burst_if_possible(job: Job, refused: Callable[[BurstError], None]) -> Job:
    """Like `burst`, but a refusal is passed to `refused`, once, and the job runs plain."""
    return job if why_unavailable() else with_executor(job, _IfPossible(job, refused))
