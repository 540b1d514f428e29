"""The safety system. Each container and component type has a guard that knows which scheduled jobs use it."""

from minidots._errors import SafetyError
from minidots._safety.handle import JobHandle, Running

_VERBS = ("reads", "writes")


class Guard:
    __slots__ = ("gone", "jobs", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self.jobs: dict[JobHandle, bool] = {}  # Each unfinished job, and whether it writes.
        self.gone = ""  # Why the memory may no longer be used.

    def check(self, writes: bool, action: str = "") -> None:
        """Refuses the main thread while a job's use conflicts with its own."""
        if self.gone:
            raise SafetyError(f"{self.name} was used after {self.gone}")
        for job, job_writes in self.jobs.items():
            if writes or job_writes:
                raise SafetyError(
                    f"The main thread tried to {action or ('write' if writes else 'read')} {self.name}, but the "
                    f"scheduled job {job._name} {_VERBS[job_writes]} it and may still be running. "
                    "Call .complete() on the job's handle first, or state.complete_dependency() in a system."
                )

    def check_job(self, name: str, writes: bool, after: JobHandle) -> None:
        """Refuses a new job that could run at the same time as one that it conflicts with."""
        if self.gone:
            raise SafetyError(f"{self.name} was given to the job {name} after {self.gone}")
        for job, job_writes in self.jobs.items():
            if (writes or job_writes) and job is not after and not after._follows(job):
                remedy = "" if writes and job_writes else " If neither needs to write, declare it RO in both."
                raise SafetyError(
                    f"Race on {self.name}: the job {name} {_VERBS[writes]} it, the job {job._name}, scheduled "
                    f"earlier, {_VERBS[job_writes]} it, and nothing orders the two. Schedule {name} with depends_on= "
                    f"the handle of {job._name}, or complete that handle first.{remedy}"
                )

    def admit(self, job: JobHandle, writes: bool) -> None:
        if writes:
            self.jobs.clear()  # The new job follows them all, so it can stand for them.
        self.jobs[job] = writes
        job._listed_in.append(self.jobs)


def undeclared_error(what: str) -> SafetyError:
    return SafetyError(
        f"The job {Running.job} used {what} that it was not given, so nothing guards it against races. "
        "Make it a parameter of the job, and pass it by name."
    )


def read_only_error(what: str, declaration: str) -> SafetyError:
    return SafetyError(
        f"{what} was written through read-only access. Other jobs may be reading it at the same time. "
        f"Declare it {declaration} if it has to change."
    )
