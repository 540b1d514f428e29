"""Six real systems whose declarations can be changed, and one traced frame of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from types import FunctionType
from typing import Any, get_type_hints

from minidots import (
    RO,
    RW,
    Allocator,
    Job,
    JobHandle,
    NativeArray,
    SafetyError,
    System,
    SystemState,
    TraceEvent,
    World,
    component,
    job,
)
from minidots.inspection import error_in_csharp
from minidots.mathematics import distance, float3, length
from minidots.transforms import LocalTransform

Declarations = Mapping[str, bool]
"""Whether a parameter is declared RW, by job and parameter: `{"scare_transform": True}`."""


@component
class Velocity:
    value: float3


@component
class Health:
    value: int = 50


@component
class Fear:
    value: float


@component
class Volume:
    value: float


def steer(transform: RO[LocalTransform], velocity: RW[Velocity]) -> None:
    velocity.value = transform.position * -0.1


def move(transform: RW[LocalTransform], velocity: RO[Velocity]) -> None:
    transform.position += velocity.value


def heal(health: RW[Health]) -> None:
    health.value += 1


def burn(transform: RO[LocalTransform], health: RW[Health], fires: RO[NativeArray[float3]]) -> None:
    if distance(transform.position, fires[0]) < 2:
        health.value -= 5


def scare(transform: RO[LocalTransform], fear: RW[Fear], fires: RO[NativeArray[float3]]) -> None:
    fear.value = 1 / (1 + distance(transform.position, fires[0]))


def growl(transform: RO[LocalTransform], volume: RW[Volume]) -> None:
    volume.value = 1 / (1 + length(transform.position))


JOBS: tuple[Callable[..., None], ...] = (steer, move, heal, burn, scare, growl)
_ACCESS: dict[str, tuple[Any, Any]] = {
    "transform": (RO[LocalTransform], RW[LocalTransform]),
    "fires": (RO[NativeArray[float3]], RW[NativeArray[float3]]),
}


def declared(function: Callable[..., None], writes: Declarations) -> Job:
    """The same code as a job, with some parameters declared differently."""
    hints = get_type_hints(function, include_extras=True)
    for parameter, choices in _ACCESS.items():
        if (key := f"{function.__name__}_{parameter}") in writes:
            hints[parameter] = choices[writes[key]]
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__annotations__ = hints
    return job(twin)


class JobSystem(System):
    """Schedules one job. If it `follows` another system, it waits for that one's handle as well."""

    def __init__(self, work: Job, fires: NativeArray[float3], follows: System | None) -> None:
        self.job, self.follows = work, follows
        self.arguments: dict[str, Any] = {"fires": fires} if "fires" in work.function.__annotations__ else {}

    def on_update(self, state: SystemState) -> None:
        if self.follows:
            state.dependency = JobHandle.combine(state.dependency, self.follows.state.dependency)
        self.job.schedule(state, **self.arguments)


class SpawnSystem(System):
    def on_update(self, state: SystemState) -> None:
        state.world.create(LocalTransform, Velocity, Health, Fear, Volume)


@dataclass(frozen=True)
class Frame:
    """What the engine traced. If it refused something, `error` has its words and `culprit` names the job."""

    jobs: list[Job]
    events: list[TraceEvent]
    sync_points: int
    error: str = ""
    culprit: str = ""


def run_frame(writes: Declarations, *, pass_handle: bool, spawn: bool) -> Frame:
    world = World()
    world.create(LocalTransform(float3(5, 0, 0)), Velocity, Health, Fear, Volume, count=10)
    jobs = [declared(function, writes) for function in JOBS]
    systems: dict[str, System] = {}
    error = culprit = ""
    with NativeArray(float3, [float3(4, 0, 0)], Allocator.PERSISTENT) as fires:
        for each in jobs:
            # A world holds one system of each class, so each job needs a class of its own.
            kind = type(each.name, (JobSystem,), {})
            follows = systems["burn"] if pass_handle and each.name == "scare" else None
            systems[each.name] = world.add_system(kind(each, fires, follows))
            if spawn and each.name == "move":
                world.add_system(SpawnSystem)
        with world.tracing() as trace:
            try:
                world.update()
            except SafetyError as refusal:
                error = error_in_csharp(refusal)
        # After a refusal the world finishes the jobs that are left, which is no part of the picture.
        events = list(takewhile(lambda event: event.name != "failed frame", trace.events))
        if error:
            culprit = next(event.name for event in reversed(events) if event.kind in ("job", "system"))
    return Frame(jobs, events, world.counters.sync_points, error, culprit)
