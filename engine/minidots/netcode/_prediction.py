"""The prediction loop: the same systems run once for each tick on the server, and many times a frame on a client."""

import math
from typing import cast

from minidots import (
    EntityCommandBufferSystem,
    Simulate,
    SimulationSystemGroup,
    SystemGroup,
    SystemState,
    update_after,
    update_in_group,
)
from minidots._entities.entity_manager import set_unchecked
from minidots.netcode._commands import CommandSendSystem
from minidots.netcode._ghost_receive import Replica
from minidots.netcode._ghost_table import GhostTable, Values
from minidots.netcode._ghost_update import GhostUpdateSystem
from minidots.netcode._groups import GhostSimulationSystemGroup
from minidots.netcode._peer import Peer
from minidots.netcode._settings import COMMAND_HISTORY
from minidots.netcode._time import NetworkTimeSystem


@update_in_group(SimulationSystemGroup, order_first=True)
@update_after(GhostSimulationSystemGroup)
class PredictedSimulationSystemGroup(SystemGroup):
    """Its systems see the tick's length as `delta_time`, and must ask for `Simulate` in their queries."""

    def on_create(self, state: SystemState) -> None:
        self._world = cast(Peer, state.world)
        self._highest = 0  # The latest tick ever predicted.
        self._previous = 0  # Where the last frame's loop ended.

    def on_update(self, state: SystemState) -> None:
        world = self._world
        if world.is_server:
            world.tick_clock.publish(world.tick_clock.tick, True, True, True, True)
            super().on_update(state)
            world.tick_clock.publish(world.tick_clock.tick)
        elif not world.is_thin_client:
            self._predict(state)

    def _predict(self, state: SystemState) -> None:
        world, statistics = self._world, self._world.statistics
        time, updater = world.get_system(NetworkTimeSystem), world.get_system(GhostUpdateSystem)
        target, replicas = time.predicted_tick, updater.predicted.replicas
        shown = math.ceil(time.interpolation_time)
        world.tick_clock.interpolation = (shown, time.interpolation_time - shown + 1) if target else (0, 1.0)
        start = max(min([target, *(replica.tick for replica in replicas)]), target - 2 * COMMAND_HISTORY)
        if start < target:
            frame_time = world.elapsed_time, world.delta_time
            try:
                self._loop(state, updater, start, target)
            finally:
                world.elapsed_time, world.delta_time = frame_time
        for replica in replicas:
            replica.tick = target
        # What the player holds down is what the next frame's input systems should find.
        for (entity, kind), history in world.get_system(CommandSendSystem).inputs.items():
            if world.has(entity, kind):
                world.set(entity, history.held)
        world.tick_clock.publish(target)
        self._previous, self._highest = target, max(self._highest, target) if target else 0
        statistics.predicted_ticks = target - start
        if updater.discarded is not None or not replicas:
            statistics.replayed_ticks = target - start
        if not replicas:
            statistics.prediction_errors = {}

    def _loop(self, state: SystemState, updater: GhostUpdateSystem, start: int, target: int) -> None:
        world, predicted = self._world, updater.predicted
        table, replicas = predicted.table, predicted.replicas
        inputs = [(entity, history) for (entity, _), history in world.get_system(CommandSendSystem).inputs.items()]
        # Ghosts that are already past a tick sit it out. After a complete snapshot there are none.
        joining: dict[int, list[Replica]] = {}
        for replica in replicas:
            if replica.tick > start:
                joining.setdefault(min(replica.tick, target), []).append(replica)
        for waiting in joining.values():
            self._simulate(waiting, False)

        world.delta_time = step = 1 / world.config.simulation_tick_rate
        for tick in range(start + 1, target + 1):
            world.elapsed_time = tick * step
            world.tick_clock.publish(tick, True, tick == start + 1, tick == target, tick > self._highest)
            for entity, history in inputs:
                if world.exists(entity):
                    set_unchecked(world, entity, history.values.get(tick, history.blank))
            SystemGroup.on_update(self, state)
            if tick in joining:
                self._simulate(joining[tick], True)
            if tick == self._previous and updater.discarded is not None and predicted.is_current:
                self._measure(table, replicas, updater.rolled_back, updater.discarded)

    def _simulate(self, replicas: list[Replica], enabled: bool) -> None:
        alive = [replica.entity for replica in replicas if replica.entity and self._world.exists(replica.entity)]
        self._world.set_component_enabled(alive, Simulate, enabled)

    def _measure(self, table: GhostTable, replicas: list[Replica], rolled_back: list[Replica], before: Values) -> None:
        """The replay has reached the tick that the last frame showed, so any difference is a correction."""
        statistics, counted = self._world.statistics, set(rolled_back)
        found = zip(replicas, table.entities, table.distances(before, table.read()), strict=True)
        statistics.prediction_errors = errors = {
            entity: error for replica, entity, error in found if replica in counted
        }
        statistics.corrections += max(errors.values(), default=0.0) > self._world.config.correction_threshold


@update_in_group(PredictedSimulationSystemGroup, order_first=True)
class PredictedFixedStepSimulationSystemGroup(SystemGroup):
    """Where physics goes, so that it is replayed. It runs once for each tick, before the loop's ordinary systems."""


@update_in_group(PredictedSimulationSystemGroup, order_last=True)
class EndPredictedSimulationEntityCommandBufferSystem(EntityCommandBufferSystem):
    """Plays back at the end of every tick, replayed ones too."""
