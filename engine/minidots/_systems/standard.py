"""Unity's standard groups and command buffer systems. A world creates each when something first needs it."""

from minidots._entities.command_buffer import EntityCommandBuffer
from minidots._errors import message
from minidots._queries.context import store_of
from minidots._safety.guard import guard_of
from minidots._safety.handle import join
from minidots._systems.group import SystemGroup
from minidots._systems.system import System, SystemState, update_after, update_before, update_in_group

_MAX_CATCH_UP = 1 / 3  # The most seconds that the fixed step simulates in one frame.
_ROUNDING = 1e-7  # So that sixty frames of 1/60 s make sixty steps.


class EntityCommandBufferSystem(System):
    """A playback point. It completes the jobs that record, then plays its buffers in the order of their creation."""

    def on_create(self, state: SystemState) -> None:
        self._buffers: list[tuple[EntityCommandBuffer, str]] = []  # Each with the system that a journal names for it.

    def create_command_buffer(self) -> EntityCommandBuffer:
        buffer, journal = EntityCommandBuffer(), store_of(self.state).journal
        self._buffers.append((buffer, journal.system if journal else ""))
        return buffer

    def on_update(self, state: SystemState) -> None:
        while self._buffers:
            buffer, origin = self._buffers.pop(0)
            if recording := guard_of(buffer).jobs:
                store_of(state).complete([join([*recording])], "command buffer playback")
            if journal := store_of(state).journal:
                with journal.acting(state.name, origin):
                    buffer.playback(state.world)
            else:
                buffer.playback(state.world)


class InitializationSystemGroup(SystemGroup):
    """The first of the three root groups."""


class SimulationSystemGroup(SystemGroup):
    """Where a system goes unless it says otherwise."""


class PresentationSystemGroup(SystemGroup):
    """The last of the three root groups."""


ROOTS = (InitializationSystemGroup, SimulationSystemGroup, PresentationSystemGroup)


@update_in_group(InitializationSystemGroup, order_first=True)
class BeginInitializationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(InitializationSystemGroup, order_last=True)
class EndInitializationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(SimulationSystemGroup, order_first=True)
class BeginSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(SimulationSystemGroup, order_last=True)
class EndSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(PresentationSystemGroup, order_first=True)
class BeginPresentationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


class _TimedGroup(SystemGroup):
    """A group whose members see a clock of its own in place of the frame's."""

    def _update_at(self, state: SystemState, elapsed: float, delta: float) -> None:
        world = state.world
        frame_time = world.elapsed_time, world.delta_time
        world.elapsed_time, world.delta_time = elapsed, delta
        try:
            SystemGroup.on_update(self, state)
        finally:
            world.elapsed_time, world.delta_time = frame_time


@update_in_group(SimulationSystemGroup, order_first=True)
@update_after(BeginSimulationEntityCommandBufferSystem)
class FixedStepSimulationSystemGroup(_TimedGroup):
    """Runs once for each `timestep` that has passed: in one frame, not at all, once or many times."""

    timestep = 1 / 60
    _simulated: float | None = None

    def on_update(self, state: SystemState) -> None:
        if self.timestep <= 0:
            raise ValueError(message("bad_timestep", seconds=self.timestep))
        now = state.elapsed_time
        if self._simulated is None:
            self._simulated = now - state.delta_time
        limit = min(now, self._simulated + max(_MAX_CATCH_UP, self.timestep))
        while self._simulated + self.timestep <= limit + _ROUNDING:
            self._simulated += self.timestep
            self._update_at(state, self._simulated, self.timestep)


@update_in_group(SimulationSystemGroup, order_first=True)
@update_after(BeginSimulationEntityCommandBufferSystem)
class VariableRateSimulationSystemGroup(_TimedGroup):
    """Runs at most once a frame, when `interval` seconds have passed, and never catches up."""

    interval = 0.066
    _last: float | None = None

    def on_update(self, state: SystemState) -> None:
        now = state.elapsed_time
        if self._last is None or now - self._last + _ROUNDING >= self.interval:
            delta, self._last = state.delta_time if self._last is None else now - self._last, now
            self._update_at(state, now, delta)


@update_in_group(SimulationSystemGroup, order_last=True)
@update_before(EndSimulationEntityCommandBufferSystem)
class LateSimulationSystemGroup(SystemGroup):
    """Runs after ordinary systems and transforms."""


@update_in_group(FixedStepSimulationSystemGroup, order_first=True)
class BeginFixedStepSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(FixedStepSimulationSystemGroup, order_last=True)
class EndFixedStepSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(VariableRateSimulationSystemGroup, order_first=True)
class BeginVariableRateSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...


@update_in_group(VariableRateSimulationSystemGroup, order_last=True)
class EndVariableRateSimulationEntityCommandBufferSystem(EntityCommandBufferSystem): ...
