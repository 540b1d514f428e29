"""Job handles. A scheduled job does nothing until a handle that stands for it is completed."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from minidots._errors import SafetyError


class Running:
    """The name of the job whose Python is running now, if any. Such code may not act as the main thread."""

    job: ClassVar[str | None] = None

    @classmethod
    def refuse(cls, action: str, remedy: str) -> SafetyError:
        return SafetyError(f"The job {cls.job} tried to {action}, which only the main thread may do. {remedy}")


class JobHandle:
    """Stands for a job and everything that it waits for. `JobHandle()` is already complete."""

    __slots__ = ("_after", "_done", "_listed_in", "_name", "_number", "_work")

    def __init__(self) -> None:
        self._done = True
        self._name = ""
        self._number: int | None = None
        self._after: tuple[JobHandle, ...] = ()
        self._work: Callable[[], object] | None = None
        self._listed_in: list[dict[JobHandle, bool]] = []

    @staticmethod
    def combine(*handles: "JobHandle") -> "JobHandle":
        """One handle that stands for them all."""
        try:
            waiting = tuple({handle: None for handle in handles if not handle._done})
        except AttributeError:
            raise TypeError(
                f"combine takes handles one by one, but got {handles!r}. Unpack a list with *, and note that only "
                "schedule and schedule_parallel return a handle."
            ) from None
        if len(waiting) < 2:
            return waiting[0] if waiting else COMPLETED
        combined = JobHandle()
        combined._done, combined._after = False, waiting
        return combined

    @property
    def is_completed(self) -> bool:
        return next(self._nearest_jobs(), None) is None

    def complete(self) -> None:
        """Runs the job, after those it waits for, and hands their data back to the main thread."""
        if self._done:
            return
        if Running.job:
            raise Running.refuse("complete a job", "Schedule it with depends_on= instead.")
        stack = [self]
        while stack:
            handle = stack[-1]
            for earlier in handle._after:
                if not earlier._done:
                    stack.append(earlier)
                    break
            else:
                stack.pop()._finish()

    def _finish(self) -> None:
        work, self._work, self._after, self._done = self._work, None, (), True
        for jobs in self._listed_in:
            jobs.pop(self, None)
        if work:
            work()

    def _follows(self, other: "JobHandle") -> bool:
        """Whether completing this handle would complete the other."""
        stack, seen = [self], {self}
        while stack and other not in seen:
            fresh = [earlier for earlier in stack.pop()._after if earlier not in seen]
            seen.update(fresh)
            stack += fresh
        return other in seen

    def _nearest_jobs(self) -> Iterator["JobHandle"]:
        """The unfinished jobs that this handle stands for directly, looking through combined handles."""
        if self._work:
            yield self
        else:
            for earlier in self._after:
                yield from earlier._nearest_jobs()

    def __repr__(self) -> str:
        return f"JobHandle({', '.join(job._name for job in self._nearest_jobs()) or 'completed'})"


COMPLETED = JobHandle()
