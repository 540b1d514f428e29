"""Where netcode's systems run, and which worlds get a system.

SimulationSystemGroup
    NetworkReceiveSystemGroup          packets in; connections and RPC entities appear
    GhostSimulationSystemGroup         client: snapshots, the clock, spawning, input, rollback, interpolation
    PredictedSimulationSystemGroup     server: once; client: once for each tick since the snapshot
    (your ordinary systems)
    NetworkSendSystemGroup             snapshots and RPCs out
"""

import enum
from collections.abc import Callable
from typing import TypeVar

from minidots import (
    BeginSimulationEntityCommandBufferSystem,
    EndSimulationEntityCommandBufferSystem,
    PresentationSystemGroup,
    SimulationSystemGroup,
    System,
    SystemGroup,
    update_after,
    update_in_group,
)
from minidots._systems.system import placement_of

S = TypeVar("S", bound=type[System])


class WorldSystemFilterFlags(enum.Flag):
    SERVER_SIMULATION = enum.auto()
    CLIENT_SIMULATION = enum.auto()
    THIN_CLIENT_SIMULATION = enum.auto()


def world_system_filter(flags: WorldSystemFilterFlags) -> Callable[[S], S]:
    """Says which worlds take the system from `add_systems`. Without it a system follows its group."""

    def mark(cls: S) -> S:
        cls._world_filter = WorldSystemFilterFlags(flags)  # type: ignore[attr-defined]
        return cls

    return mark


def filter_of(kind: type[System] | None) -> WorldSystemFilterFlags:
    if kind is None:
        return WorldSystemFilterFlags.SERVER_SIMULATION | WorldSystemFilterFlags.CLIENT_SIMULATION
    if kind is PresentationSystemGroup:
        return WorldSystemFilterFlags.CLIENT_SIMULATION
    return getattr(kind, "_world_filter", None) or filter_of(placement_of(kind).group)


@update_in_group(SimulationSystemGroup, order_first=True)
@update_after(BeginSimulationEntityCommandBufferSystem)
class NetworkReceiveSystemGroup(SystemGroup):
    """Takes in the frame's packets."""


@update_in_group(SimulationSystemGroup, order_first=True)
@update_after(NetworkReceiveSystemGroup)
class GhostSimulationSystemGroup(SystemGroup):
    """Brings a client's ghosts up to date."""


@world_system_filter(WorldSystemFilterFlags.CLIENT_SIMULATION)
@update_in_group(GhostSimulationSystemGroup)
class GhostInputSystemGroup(SystemGroup):
    """Where a client's systems read devices and write input components, once a frame."""


@update_in_group(SimulationSystemGroup, order_last=True)
@update_after(EndSimulationEntityCommandBufferSystem)
class NetworkSendSystemGroup(SystemGroup):
    """Sends what the frame has produced, after its command buffers have played back."""
