"""A client's two clocks, both counted from the snapshot that should be arriving about now.

  interpolation      snapshot            server            prediction
--------|---------------|------------------|-------------------|------> ticks
        <-- 2 snapshots -><--- RTT / 2 ---><- RTT / 2 + slack ->
"""

import math

from minidots import SystemState, update_after, update_in_group
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._ghost_receive import GhostReceiveSystem
from minidots.netcode._groups import GhostSimulationSystemGroup

_JUMP_TICKS = 10  # A clock further out than this jumps. A nearer one runs fast or slow.
_ROUNDING = 0.25  # Of a tick. Clocks in packets are whole milliseconds, so a steady trip seems to vary.
_MAX_EXTRA_INTERVALS = 6


def next_tick(tick: int, clock: float) -> int:
    """The tick that a clock has reached. Near the tick rate, uneven frames still get exactly one tick each."""
    return tick + 1 if abs(clock - tick - 1) < 0.75 else max(tick, round(clock))


def _steer(clock: float, target: float, elapsed: float, slowest: float) -> float:
    error = target - clock - elapsed
    return target if abs(error) > _JUMP_TICKS else clock + elapsed * (1 + max(slowest - 1, min(0.1, error / 10)))


@update_in_group(GhostSimulationSystemGroup, order_first=True)
@update_after(GhostReceiveSystem)
class NetworkTimeSystem(NetcodeSystem):
    """`input_tick` is the tick that this frame's input is for. It is 0 until the first snapshot."""

    def on_create(self, state: SystemState) -> None:
        self._receiver = self.world.get_system(GhostReceiveSystem)
        self._reset()

    def _reset(self) -> None:
        self.input_tick = self.predicted_tick = self._newest = 0
        self.interpolation_time = self._clock = self._arriving = self._gap = 0.0

    def on_update(self, state: SystemState) -> None:
        world, config = self.world, self.world.config
        for connection in self.connections:
            world.statistics.rtt_ms, world.statistics.jitter_ms = connection.rtt_ms, connection.deviation_ms
        newest = self._receiver.newest_tick
        if not newest:
            self._reset()
            return
        rate, interval = config.simulation_tick_rate, config.snapshot_interval
        elapsed = state.delta_time * rate
        self._arriving += elapsed
        if newest != self._newest:
            error = newest - self._arriving
            self._arriving += error / 8 if self._newest and abs(error) < _JUMP_TICKS else error
            self._gap += ((newest - self._newest if self._newest else interval) - self._gap) / (
                16 if self._newest else 1
            )

        trip, deviation = world.statistics.rtt_ms * rate / 1000, world.statistics.jitter_ms * rate / 1000
        ahead = self._arriving + math.ceil(trip + 2 * deviation - _ROUNDING) + config.target_command_slack
        unevenness = min(2 * deviation + 2 * max(0.0, self._gap - interval), _MAX_EXTRA_INTERVALS * interval)
        behind = self._arriving - config.interpolation_time_net_ticks * interval - unevenness
        if self._newest:
            self._clock = _steer(self._clock, ahead, elapsed, 0.9)
            self.interpolation_time = _steer(self.interpolation_time, behind, elapsed, 0.85)
        else:
            self._clock, self.interpolation_time = ahead, behind
        self._newest = newest

        jumped_back = self._clock < self.input_tick - _JUMP_TICKS / 2
        self.input_tick = round(self._clock) if jumped_back else next_tick(self.input_tick, self._clock)
        furthest = newest + config.max_predict_ahead_time_ms * rate // 1000
        self.predicted_tick = max(newest, min(self.input_tick, furthest))
