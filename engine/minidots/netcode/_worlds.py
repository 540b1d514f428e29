"""Server, client and thin-client worlds. Each has a transport, and nothing else leads out of it."""

import math
import time
from collections.abc import Callable
from typing import ClassVar

from minidots import System
from minidots._errors import warn
from minidots._world import MAXIMUM_DELTA_TIME
from minidots.netcode._base import KeepAliveSystem, NetcodeSystem, NetworkStreamReceiveSystem
from minidots.netcode._commands import CommandReceiveSystem, CommandSendSystem
from minidots.netcode._driver import NetworkStreamDriver, connections_of
from minidots.netcode._ghost_receive import GhostReceiveSystem
from minidots.netcode._ghost_send import GhostSendSystem
from minidots.netcode._ghost_update import GhostSpawnSystem, GhostUpdateSystem
from minidots.netcode._groups import (
    GhostInputSystemGroup,
    GhostSimulationSystemGroup,
    WorldSystemFilterFlags,
    filter_of,
)
from minidots.netcode._link import Transport
from minidots.netcode._peer import Peer
from minidots.netcode._prediction import PredictedSimulationSystemGroup
from minidots.netcode._protocol import NetworkProtocol
from minidots.netcode._rpcs import RpcSystem, WarnAboutStaleRpcSystem
from minidots.netcode._settings import NetCodeConfig
from minidots.netcode._time import NetworkTimeSystem, next_tick


class NetcodeWorld(Peer):
    """What the three kinds have in common. `config` may be replaced while the world runs, but for its tick rate."""

    _flag: ClassVar[WorldSystemFilterFlags]

    def __init__(
        self,
        protocol: NetworkProtocol,
        transport: Transport,
        *,
        config: NetCodeConfig | None = None,
        name: str | None = None,
        log: Callable[[str], None] = warn,
    ) -> None:
        super().__init__(protocol, config or NetCodeConfig(), name or type(self).__name__, log)
        self.driver = NetworkStreamDriver(self, transport)
        self._connections = connections_of(self.driver)
        self._add_own(NetworkStreamReceiveSystem)
        self.add_system(GhostSimulationSystemGroup)
        self.add_system(PredictedSimulationSystemGroup)
        self._add_own_systems()
        self._add_own(RpcSystem, WarnAboutStaleRpcSystem, KeepAliveSystem)

    def _add_own(self, *kinds: type[NetcodeSystem]) -> None:
        for kind in kinds:
            self.add_system(kind(self, self._connections))

    def _add_own_systems(self) -> None:
        raise NotImplementedError

    def add_systems(self, *systems: type[System] | System) -> None:
        """Adds those whose `@world_system_filter` takes in this world. `add_system` does not ask."""
        for system in systems:
            if self._flag in filter_of(system if isinstance(system, type) else type(system)):
                self.add_system(system)

    def dispose(self) -> None:
        self.driver.disconnect()
        super().dispose()


class ServerWorld(NetcodeWorld):
    """The authority. It has no presentation, and each of its frames is exactly one tick."""

    is_server = True
    _flag = WorldSystemFilterFlags.SERVER_SIMULATION
    _clock = 0.0  # The time so far, in ticks.

    def _add_own_systems(self) -> None:
        self._add_own(GhostSendSystem, CommandReceiveSystem)

    def update(self, delta_time: float = 1 / 60) -> None:
        """Runs as many ticks as have come due, which may be none."""
        if not delta_time >= 0:
            raise ValueError(f"delta_time must be 0 seconds or more, but is {delta_time}.")
        rate = self.config.simulation_tick_rate
        self._clock += min(delta_time, MAXIMUM_DELTA_TIME) * rate
        ticks = self.tick_clock
        for _ in range(next_tick(ticks.tick, self._clock) - ticks.tick):
            ticks.tick += 1
            ticks.interpolation = ticks.tick, 1.0
            ticks.publish(ticks.tick)
            super().update(1 / rate)

    def run(self, seconds: float = math.inf) -> None:
        """Headless: ticks by the wall clock, and sleeps in between."""
        began = last = time.monotonic()
        while last - began < seconds:
            time.sleep(max(0.0, last + 1 / self.config.simulation_tick_rate - time.monotonic()))
            now = time.monotonic()
            self.update(now - last)
            last = now


class ClientWorld(NetcodeWorld):
    """One player's view."""

    is_client = True
    _flag = WorldSystemFilterFlags.CLIENT_SIMULATION

    def _add_own_systems(self) -> None:
        self._add_own(GhostReceiveSystem, NetworkTimeSystem)
        self.add_system(GhostInputSystemGroup)
        self._add_own(CommandSendSystem)
        if not self.is_thin_client:
            self._add_own(GhostSpawnSystem, GhostUpdateSystem)

    @property
    def prediction(self) -> bool:
        """While this is off every ghost is interpolated, one's own too. Input is sent all the same."""
        return self.tick_clock.predicts

    @prediction.setter
    def prediction(self, enabled: bool) -> None:
        self.tick_clock.predicts = bool(enabled)

    @property
    def network_id(self) -> int:
        """0 until the handshake is done, and after a disconnect."""
        return next((connection.network_id for connection in self._connections), 0)


class ThinClientWorld(ClientWorld):
    """A stand-in for load tests. It connects and sends input, but has no ghosts and only the systems marked for it."""

    is_thin_client = True
    _flag = WorldSystemFilterFlags.THIN_CLIENT_SIMULATION
