"""Allocators, and the reports of containers that outlive theirs."""

import enum
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from minidots._errors import call_site, message
from minidots._safety.guard import Guard
from minidots._safety.handle import Running

_TEMP_JOB_FRAMES = 4


class Allocator(enum.Enum):
    TEMP = "Temp"
    """Freed when the frame or the job that made it ends. It cannot be passed to a job."""
    TEMP_JOB = "TempJob"
    """Must be disposed of within four frames."""
    WORLD_UPDATE = "WorldUpdateAllocator"
    """Freed when the frame after this one ends. It can be passed to a job."""
    PERSISTENT = "Persistent"
    """Lasts until it is disposed of."""


@dataclass(eq=False)
class Allocation:
    guard: Guard
    allocator: Allocator
    site: str
    frames: int = 0

    def __str__(self) -> str:
        return f"{self.guard.name} ({self.allocator.value}), allocated at {self.site}"


# Short-lived allocations wait here for the end of the frame or job, whose world then ages them.
unclaimed: deque[Allocation] = deque(maxlen=10_000)
in_job: list[Allocation] = []
_live: dict[Allocation, None] = {}
_MAX_REMEMBERED = 10_000


def allocate(guard: Guard, allocator: Allocator) -> Allocation:
    if not isinstance(allocator, Allocator):
        raise TypeError(message("bad_allocator", allocator=allocator))
    if Running.job and allocator is not Allocator.TEMP:
        raise Running.refuse(f"allocate {allocator.value} memory", message("remedy_allocate_temp"))
    allocation = Allocation(guard, allocator, call_site())
    if allocator is not Allocator.PERSISTENT:
        (in_job if Running.job else unclaimed).append(allocation)
    if allocator in (Allocator.TEMP_JOB, Allocator.PERSISTENT):
        if len(_live) == _MAX_REMEMBERED:
            del _live[next(iter(_live))]
        _live[allocation] = None
    return allocation


def free(allocation: Allocation) -> None:
    allocation.guard.gone = message("gone_disposed", site=allocation.site)
    _live.pop(allocation, None)


def end_job() -> None:
    while in_job:
        in_job.pop().guard.gone = message("gone_with_job")


def end_frame(ageing: list[Allocation], log: Callable[[str], None]) -> None:
    """Frees this frame's Temp memory, and reports TempJob memory that has grown too old."""
    allocations = [allocation for allocation in (*ageing, *unclaimed) if not allocation.guard.gone]
    ageing.clear()
    unclaimed.clear()
    for allocation in allocations:
        allocation.frames += 1
        if allocation.allocator is Allocator.TEMP:
            allocation.guard.gone = message("gone_with_frame")
        elif allocation.allocator is Allocator.WORLD_UPDATE and allocation.frames > 1:
            allocation.guard.gone = message("gone_with_update")
        elif allocation.frames > _TEMP_JOB_FRAMES:
            log(message("leak", allocation=str(allocation)))
        else:
            ageing.append(allocation)


def leaks() -> list[str]:
    """Describes each TempJob or Persistent container that has not been disposed of, oldest first."""
    return [str(allocation) for allocation in _live]
