"""Multiplayer as Netcode for Entities does it: one server decides, and clients predict. See `docs/netcode.md`.

Start with `_groups.py`, which gives the order of a frame, and `_worlds.py`, which lists each kind of world's systems.
Then follow a snapshot: `_ghost_send.py`, `_driver.py`, `_ghost_receive.py`, `_ghost_update.py` and `_prediction.py`.
"""

from minidots.netcode._bootstrap import ClientServerBootstrap
from minidots.netcode._components import (
    CommandTarget,
    ConnectionState,
    DisconnectReason,
    GhostInstance,
    GhostOwner,
    GhostOwnerIsLocal,
    InputEvent,
    NetworkId,
    NetworkStreamConnection,
    NetworkStreamInGame,
    NetworkStreamRequestDisconnect,
    NetworkTime,
    PredictedGhost,
    ReceiveRpcCommandRequest,
    SendRpcCommandRequest,
)
from minidots.netcode._declarations import (
    GhostField,
    GhostMode,
    GhostPrefab,
    GhostVariant,
    Smoothing,
    ghost_enabled_bit,
    ghost_fields,
    input_component,
    rpc,
)
from minidots.netcode._driver import ConnectionEvent, NetworkStreamDriver
from minidots.netcode._groups import (
    GhostInputSystemGroup,
    GhostSimulationSystemGroup,
    WorldSystemFilterFlags,
    world_system_filter,
)
from minidots.netcode._link import Flight, LinkSettings, SimulatedNetwork, Transport
from minidots.netcode._prediction import (
    EndPredictedSimulationEntityCommandBufferSystem,
    PredictedFixedStepSimulationSystemGroup,
    PredictedSimulationSystemGroup,
)
from minidots.netcode._protocol import NetworkProtocol
from minidots.netcode._settings import NetCodeConfig, NetworkStatistics
from minidots.netcode._socket import SocketTransport
from minidots.netcode._wire import PacketKind, packet_kind
from minidots.netcode._worlds import ClientWorld, NetcodeWorld, ServerWorld, ThinClientWorld

__all__ = [
    "ClientServerBootstrap",
    "ClientWorld",
    "CommandTarget",
    "ConnectionEvent",
    "ConnectionState",
    "DisconnectReason",
    "EndPredictedSimulationEntityCommandBufferSystem",
    "Flight",
    "GhostField",
    "GhostInputSystemGroup",
    "GhostInstance",
    "GhostMode",
    "GhostOwner",
    "GhostOwnerIsLocal",
    "GhostPrefab",
    "GhostSimulationSystemGroup",
    "GhostVariant",
    "InputEvent",
    "LinkSettings",
    "NetCodeConfig",
    "NetcodeWorld",
    "NetworkId",
    "NetworkProtocol",
    "NetworkStatistics",
    "NetworkStreamConnection",
    "NetworkStreamDriver",
    "NetworkStreamInGame",
    "NetworkStreamRequestDisconnect",
    "NetworkTime",
    "PacketKind",
    "PredictedFixedStepSimulationSystemGroup",
    "PredictedGhost",
    "PredictedSimulationSystemGroup",
    "ReceiveRpcCommandRequest",
    "SendRpcCommandRequest",
    "ServerWorld",
    "SimulatedNetwork",
    "Smoothing",
    "SocketTransport",
    "ThinClientWorld",
    "Transport",
    "WorldSystemFilterFlags",
    "ghost_enabled_bit",
    "ghost_fields",
    "input_component",
    "packet_kind",
    "rpc",
    "world_system_filter",
]
