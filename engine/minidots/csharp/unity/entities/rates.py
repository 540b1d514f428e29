"""Rate managers, which decide how many times a program's own group updates in a frame, and at what time."""

from collections.abc import Iterator
from typing import Any

from minidots._world import MAXIMUM_DELTA_TIME
from minidots.values import float32

from ...declarations import Namespace
from ...runtime.exceptions import NotSupportedException
from .systems import ManagedGroup, engine_system, group

api = Namespace("Unity.Entities")

_ROUNDING = 1e-6  # A timestep is a float, so it may be a little more than the frames that it stands for.


class _Rate:
    """`_times` gives the elapsed time and the delta time of each update that is due in this frame."""

    step: float
    last: float | None = None
    _due: Iterator[bool] | None = None

    def _times(self, now: float, delta: float) -> Iterator[tuple[float, float]]:
        raise NotImplementedError

    def _updates(self, world: Any) -> Iterator[bool]:
        frame = world.elapsed_time, world.delta_time
        for world.elapsed_time, world.delta_time in self._times(*frame):
            yield True
        world.elapsed_time, world.delta_time = frame

    def _should_update(self, owner: Any) -> bool:
        self._due = self._due or self._updates(engine_system(owner).state.world)
        if not next(self._due, False):
            self._due = None
        return self._due is not None

    def set_step(self, seconds: float) -> None:
        self.step = float32(min(max(seconds, 0.0001), 10.0))


class _Simple(_Rate):
    def _times(self, now: float, delta: float) -> Iterator[tuple[float, float]]:
        self.last = 0.0 if self.last is None else self.last + self.step
        yield self.last, self.step


class _CatchUp(_Rate):
    def _times(self, now: float, delta: float) -> Iterator[tuple[float, float]]:
        limit = min(now, (self.last or 0.0) + max(MAXIMUM_DELTA_TIME, self.step))
        while self.last is None or self.last + self.step <= limit + _ROUNDING:
            self.last = 0.0 if self.last is None else self.last + self.step
            yield self.last, self.step


class _Variable(_Rate):
    interval: float
    pushes: bool

    def start(self, milliseconds: int, pushes: bool) -> None:
        self.interval, self.pushes, self.step = max(int(milliseconds), 1) / 1000, pushes, 0.0

    def _times(self, now: float, delta: float) -> Iterator[tuple[float, float]]:
        passed = self.interval if self.last is None else now - self.last
        if passed + _ROUNDING >= self.interval:
            self.last, self.step = now, float32(passed)
            yield now, self.step if self.pushes else delta


_ASKS = "The group asks this again and again in each frame, and updates once for each true."
_STEP = "The seconds in one update."
manager = api.type("interface IRateManager", "Decides when a group updates.")
manager.add("bool ShouldGroupUpdate(ComponentSystemGroup group)", _ASKS, attribute="_should_update")
manager.add("abstract float Timestep { get; set; }", _STEP, lambda this: this.step, set=_Rate.set_step)

utilities = api.type("static class RateUtils", "Holds the standard rate managers.")
_FIXED = "float fixedDeltaTime"
_start: Any
for _name, _summary, _cls, _parameters, _start in (
    ("FixedRateSimpleManager", "Updates once a frame, with a fixed delta time.", _Simple, _FIXED, _Rate.set_step),
    ("FixedRateCatchUpManager", "Updates once for each timestep that has passed.", _CatchUp, _FIXED, _Rate.set_step),
    (
        "VariableRateManager",
        "Updates when enough time has passed, and never catches up. Here that is the game's time, not a real clock's.",
        _Variable,
        "uint updateRateInMS = 66, bool pushToWorld = true",
        _Variable.start,
    ),
):
    _type = utilities.type(f"class {_name} : IRateManager", _summary, python=_cls)
    _type.add(f"{_name}({_parameters})", _summary, _start)
    _type.add("float Timestep { get; set; }", _STEP, lambda this: this.step, set=_Rate.set_step)
    _type.add("bool ShouldGroupUpdate(ComponentSystemGroup group)", _ASKS, _Rate._should_update)


def _own(this: Any) -> ManagedGroup:
    if not isinstance(this, ManagedGroup):
        raise NotSupportedException(
            "A standard group's RateManager is valid in Unity, but does not run here. "
            "Set FixedStepSimulationSystemGroup.Timestep, or declare a group of your own."
        )
    return this


def _set_manager(this: Any, rate: Any) -> None:
    _own(this)._rate = rate


_DECIDES = "What decides when the group updates. Without one, it updates once a frame."
group.add("IRateManager RateManager { get; set; }", _DECIDES, lambda this: _own(this)._rate, set=_set_manager)
group.add("void SetRateManagerCreateAllocator(IRateManager rateManager)", "Sets `RateManager`.", _set_manager)
