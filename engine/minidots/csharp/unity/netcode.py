"""Unity.NetCode. A game gets a server and a client in one process, joined by the engine's model network."""

import math
from typing import Any

from minidots import Entity, Prefab, World, baking, netcode, uint
from minidots._errors import message_of
from minidots._errors.csharp import text_in_csharp
from minidots._types.components import component_type
from minidots.baking import TransformUsageFlags
from minidots.netcode._declarations import mark_role, role_of
from minidots.netcode._groups import NetworkReceiveSystemGroup
from minidots.values import convert, load, store

from ..binding.hierarchy import inherits
from ..declarations import LibraryType, Namespace
from ..runtime.exceptions import InvalidOperationException, NotSupportedException
from . import running
from ._declaring import attribute, constant, nothing, stored
from .entities.systems import CLIENT, LOCAL, PRESENTATION, SERVER, THIN_CLIENT, declare_group, declare_playback
from .objects import Component
from .worlds import concrete_types, physics_for, populate

api = Namespace("Unity.NetCode")

ROUND_TRIP_MS = 100  # Long enough for a client's prediction to show.

api.type(
    "interface IRpcCommand : IComponentData", "A message. An entity with it and a `SendRpcCommandRequest` is sent."
)
api.type("interface IInputComponentData : IComponentData", "What a ghost's owner sends to the server on every tick.")
api.type(
    "enum SmoothingAction { Clamp = 0, Interpolate = 1, InterpolateAndExtrapolate = 3 }",
    "What is shown between snapshots.",
)
api.type(
    "enum GhostMode { Interpolated, Predicted, OwnerPredicted }",
    "Whether a client shows a ghost's past or predicts it.",
)
api.type("enum GhostOptimizationMode { Dynamic, Static }", "A static ghost costs nothing while it does not change.")
attribute(
    api,
    "GhostField",
    "The server sends this field to its clients.",
    named=[
        "int Quantization",
        "SmoothingAction Smoothing",
        "float MaxSmoothingDistance",
        "bool SendData",
        "bool Composite",
    ],
)
_INTERPOLATED, _PREDICTED, _SERVER = 1, 2, 4
api.type(
    f"enum GhostPrefabType {{ None = 0, InterpolatedClient = {_INTERPOLATED}, PredictedClient = {_PREDICTED}, "
    f"Client = 3, Server = {_SERVER}, AllPredicted = 6, All = 7 }}",
    "Which copies of a ghost have a component. Here the two kinds of client are not told apart.",
)
api.type(
    "enum SendToOwnerType { None = 0, SendToOwner = 1, SendToNonOwner = 2, All = 3 }",
    "Which clients are sent a component. Here all are sent its ghost fields.",
)
attribute(
    api,
    "GhostComponent",
    "Says which copies of a ghost have this component.",
    named=["GhostPrefabType PrefabType", "SendToOwnerType OwnerSendType"],
)
attribute(api, "GhostEnabledBit", "The server sends this component's enabled bit to its clients.")

declare_group(api, NetworkReceiveSystemGroup)
declare_group(api, netcode.GhostSimulationSystemGroup)
declare_group(api, netcode.GhostInputSystemGroup)
declare_group(
    api,
    netcode.PredictedSimulationSystemGroup,
    "Runs once in a server's tick, and on a client once for each predicted tick.",
)
declare_group(
    api, netcode.PredictedFixedStepSimulationSystemGroup, "Runs first in each predicted tick. Physics goes here."
)
declare_playback(api, netcode.EndPredictedSimulationEntityCommandBufferSystem, "the end of each predicted tick")
netcode.GhostInputSystemGroup._csharp_flags = CLIENT | THIN_CLIENT | LOCAL  # type: ignore[attr-defined]


def _component(name: str, summary: str, *fields: tuple[str, str, str], also: str = "") -> LibraryType:
    declared = api.type(f"struct {name} : IComponentData{also}", summary, python=getattr(netcode, name))
    for field in fields:
        declared.field(*field)
    return declared


_component(
    "NetworkId", "On a connection, once its handshake is done.", ("int Value", "The client's number, from 1.", "value")
)
_component("NetworkStreamConnection", "On the entity that stands for a connection.")
_component("NetworkStreamInGame", "Add it to the connection on each side. Until then no snapshot or input flows.")
_component("NetworkStreamRequestDisconnect", "Add it to a connection to close it.")
_component(
    "CommandTarget", "On a connection.", ("Entity targetEntity", "The entity whose input it carries.", "target_entity")
)
_component(
    "SendRpcCommandRequest",
    "Sends the RPC that is on the same entity.",
    ("Entity TargetConnection", "Where to. Left null, it goes to the server, or to every client.", "target_connection"),
)
_component(
    "ReceiveRpcCommandRequest",
    "Beside an RPC that has arrived. Whoever handles it has to destroy the entity.",
    ("Entity SourceConnection", "The connection that it came over.", "source_connection"),
)
_component(
    "GhostInstance",
    "On every ghost.",
    ("int ghostId", "The same in every world, unlike the entity.", "ghost_id"),
    ("int ghostType", "The number of its prefab.", "ghost_type"),
)
_component("GhostOwner", "Says whose input drives a ghost.", ("int NetworkId", "That client's number.", "network_id"))
_component("GhostOwnerIsLocal", "On a client, enabled on the ghosts that it owns.", also=", IEnableableComponent")
_component("PredictedGhost", "On the ghosts that are predicted.")
_component(
    "NetworkTime",
    "A singleton that says which tick is being simulated.",
    ("NetworkTick ServerTick", "On a client, the tick that is being predicted.", "server_tick"),
    ("NetworkTick InterpolationTick", "The tick that interpolated ghosts are shown at.", "interpolation_tick"),
    ("float InterpolationTickFraction", "How far it is on the way to that tick.", "interpolation_tick_fraction"),
    ("readonly bool IsInPredictionLoop", "Whether the predicted group is running.", "is_in_prediction_loop"),
    (
        "readonly bool IsFirstPredictionTick",
        "Whether this is the first tick after a rollback.",
        "is_first_prediction_tick",
    ),
    ("readonly bool IsFinalPredictionTick", "Whether this is the frame's last tick.", "is_final_prediction_tick"),
    (
        "readonly bool IsFirstTimeFullyPredictingTick",
        "True once for each tick, however often it is replayed.",
        "is_first_time_fully_predicting_tick",
    ),
).add("bool IsPartialTick { get; }", "Always false here, where only whole ticks are predicted.", constant(False))

tick = api.type("struct NetworkTick : System.IEquatable<NetworkTick>", "The number of a tick.", python=int)
_call: Any
for _signature, _summary, _call in (
    ("NetworkTick(uint start)", "The tick with this number.", lambda start: convert(start, int)),
    ("static NetworkTick Invalid { get; }", "No tick.", constant(0)),
    ("bool IsValid { get; }", "Whether it is a tick.", lambda this: this != 0),
    ("uint TickIndexForValidTick { get; }", "The number.", uint),
    ("int TicksSince(NetworkTick older)", "How many ticks later this one is.", lambda a, b: a - b),
    ("bool IsNewerThan(NetworkTick old)", "Whether this one is later.", lambda a, b: a > b),
    ("static bool operator ==(in NetworkTick left, in NetworkTick right)", "Compares two ticks.", lambda a, b: a == b),
    ("static bool operator !=(in NetworkTick left, in NetworkTick right)", "Compares two ticks.", lambda a, b: a != b),
    ("bool Equals(NetworkTick other)", "Compares two ticks.", lambda a, b: a == b),
    ("override string ToString()", "The number, or `Invalid`.", lambda this: str(this) if this else "Invalid"),
):
    tick.add(_signature, _summary, _call)
for _signature, _summary, _call in (
    ("Increment()", "Goes on to the next tick.", lambda this: store(this, load(this) + 1)),
    ("Decrement()", "Goes back one tick.", lambda this: store(this, load(this) - 1)),
    (
        "Add(uint delta)",
        "Goes on by that many ticks.",
        lambda this, delta: store(this, load(this) + convert(delta, int)),
    ),
    ("Subtract(uint delta)", "Goes back that many.", lambda this, delta: store(this, load(this) - convert(delta, int))),
):
    tick.add(f"void {_signature}", _summary, _call, mutates=True)

event = api.type(
    "struct InputEvent", "A press that counts once, however often it is resent or replayed.", python=netcode.InputEvent
)
event.add("bool IsSet { get; }", "Whether it happened in this tick.", lambda this: this.count > 0)
event.add("void Set()", "Records a press.", lambda this: store(this, load(this, "count") + 1, "count"), mutates=True)

kinds = api.type("static class ClientServerWorldExtensions", "Tells the kinds of world apart.")
for _world in ("World", "WorldUnmanaged"):
    kinds.add(
        f"static bool IsServer(this {_world} world)",
        "Whether it is the server.",
        lambda w: getattr(w, "is_server", False),
    )
    kinds.add(
        f"static bool IsClient(this {_world} world)",
        "Whether it is a client.",
        lambda w: getattr(w, "is_client", False),
    )


class GhostAuthoring(Component):
    mode, optimization, importance, has_owner, takes_commands = 0, 0, 1, False, True


authoring = api.type(
    "class GhostAuthoringComponent : UnityEngine.Behaviour", "Makes a prefab a ghost.", python=GhostAuthoring
)
stored(authoring, "GhostMode DefaultGhostMode", "How clients show it.", "mode")
stored(authoring, "GhostOptimizationMode OptimizationMode", "Whether it seldom changes.", "optimization")
stored(authoring, "int Importance", "Who goes first when a snapshot is full.", "importance")
stored(authoring, "bool HasOwner", "Whether it gets a `GhostOwner`.", "has_owner")
stored(authoring, "bool SupportAutoCommandTarget", "Here its owner's input is always sent.", "takes_commands")


class GhostBaker(baking.Baker[GhostAuthoring]):
    def bake(self, authoring: GhostAuthoring) -> None:
        entity = self.get_entity(TransformUsageFlags.DYNAMIC)
        running.session.statics.setdefault("Unity.NetCode.Ghosts", []).append((self._record.world, entity, authoring))
        if authoring.has_owner:
            self.add_component(entity, netcode.GhostOwner)


_SMOOTHING = dict(zip((0, 1, 3), netcode.Smoothing, strict=True))


def _ghost_field(options: dict[str, Any]) -> netcode.GhostField:
    smoothing = _SMOOTHING[options.get("Smoothing", 0)]
    return netcode.GhostField(
        max(options.get("Quantization", 0), 0), smoothing, options.get("MaxSmoothingDistance") or math.inf
    )


def _mark(info: Any) -> None:
    """Tells the engine what a program's attributes and interfaces say about a component."""
    uses = {each.attribute: each.symbol.attributes_named("GhostField") for each in info.fields}
    sent = {
        name: _ghost_field(use[0].named) for name, use in uses.items() if use and use[0].named.get("SendData", True)
    }
    if inherits(info.symbol, "Unity.NetCode.IRpcCommand"):
        mark_role(info.python, "RPC")
    elif inherits(info.symbol, "Unity.NetCode.IInputComponentData"):
        mark_role(info.python, "input")
    elif sent:
        netcode.ghost_fields(**sent)(info.python)
    if info.symbol.definition.attributes_named("GhostEnabledBit"):
        netcode.ghost_enabled_bit(info.python)


def _copies_with(kind: Any) -> int:
    """The `GhostPrefabType` of a component."""
    uses = kind.cs_type.symbol.definition.attributes_named("GhostComponent") if hasattr(kind, "cs_type") else ()
    return uses[0].named.get("PrefabType", 7) if uses else 7


def _ghost_prefab(world: World, entity: Entity, given: GhostAuthoring) -> netcode.GhostPrefab:
    name = given._owner.name
    if not world.has(entity, Prefab):
        raise NotSupportedException(
            f"{name} is a ghost that lies in the scene. Here, make it a prefab and instantiate it."
        )
    types = [kind for kind in world.chunk_of(entity).archetype.types if component_type(kind).kind in ("data", "tag")]
    types = [kind for kind in types if _copies_with(kind) & _SERVER and _copies_with(kind) != _SERVER]
    is_owned = given.mode == 2 or any(role_of(kind) == "input" for kind in types)
    if is_owned and netcode.GhostOwner not in types:
        raise InvalidOperationException(
            f"The ghost {name} is owner-predicted or takes input, so it needs an owner. "
            "Set HasOwner on its GhostAuthoringComponent."
        )
    mode = [*netcode.GhostMode][given.mode]
    return netcode.GhostPrefab(name, *types, mode=mode, importance=given.importance, static=bool(given.optimization))


class Network:
    """What the worlds of one game share: the protocol and the link."""

    def __init__(self) -> None:
        session = running.session
        session.statics["Unity.NetCode.Network"] = self
        components = [each for each in concrete_types(session.program) if hasattr(each.python, "_component")]
        rpcs = [each.python for each in components if inherits(each.symbol, "Unity.NetCode.IRpcCommand")]
        variants = []
        if physics := physics_for(session.program):
            moving = netcode.GhostField(1000)
            variants.append(netcode.GhostVariant(physics.PhysicsVelocity, {"linear": moving, "angular": moving}))
        try:
            for info in components:
                _mark(info)
            baked = session.statics.get("Unity.NetCode.Ghosts", [])
            self._ghosts = {(source, entity): _ghost_prefab(source, entity, given) for source, entity, given in baked}
            self.protocol = netcode.NetworkProtocol(ghosts=self._ghosts.values(), rpcs=rpcs, variants=variants)
        except TypeError as error:
            raise NotSupportedException(text_in_csharp(message_of(error))) from None
        self.link = netcode.SimulatedNetwork(netcode.LinkSettings(latency_ms=ROUND_TRIP_MS))
        self.port, self._has_connected = 0, False
        self.servers: list[Any] = []
        self.clients: list[Any] = []

    def create(self, kind: Any, name: str) -> Any:
        world = running.session.adopt(kind(self.protocol, self.link.endpoint(name), name=name, log=running.log))
        (self.servers if kind.is_server else self.clients).append(world)
        flags = SERVER if kind.is_server else CLIENT | PRESENTATION
        populate(world, flags, netcode.PredictedFixedStepSimulationSystemGroup)
        if not kind.is_server or running.session.default_world is None:
            running.session.default_world = self.clients[0] if self.clients else world
        return world

    def adopt_ghosts(self, world: Any, scene: Any, renamed: dict[Entity, Entity]) -> None:
        for (source, entity), ghost in self._ghosts.items():
            if source is scene.source.world and isinstance(world, netcode.NetcodeWorld):
                own, prefab = _SERVER if world.is_server else _INTERPOLATED | _PREDICTED, renamed[entity]
                for kind in [each for each in world.chunk_of(prefab).archetype.types if not _copies_with(each) & own]:
                    world.remove(prefab, kind)
                world.adopt_prefab(ghost, prefab)

    def advance(self, delta_time: float) -> None:
        if not self._has_connected and self.port and self.servers:
            self._has_connected = True
            self.servers[0].driver.listen()
            for client in self.clients:
                client.driver.connect(self.servers[0].name)
        self.link.advance(delta_time)


def _network() -> Any:
    if "Unity.NetCode.Network" not in running.session.statics:
        raise NotSupportedException("Here netcode's worlds are made only when a game starts, not from Main or a test.")
    return running.session.statics["Unity.NetCode.Network"]


def create_default_worlds(*ignored: Any) -> bool:
    _network().create(netcode.ServerWorld, "ServerWorld")
    _network().create(netcode.ClientWorld, "ClientWorld")
    return True


bootstrap = api.type(
    "class ClientServerBootstrap : ICustomBootstrap",
    "Makes a server's and a client's world.",
    python=type("Bootstrap", (), {}),
)
bootstrap.add("ClientServerBootstrap()", "The game makes its bootstrap.", nothing)
bootstrap.add(
    "virtual bool Initialize(string defaultWorldName)", "Makes one server and one client.", create_default_worlds
)
bootstrap.add(
    "protected virtual void CreateDefaultClientServerWorlds()",
    "Makes one server and one client.",
    create_default_worlds,
)
bootstrap.add(
    "static ushort AutoConnectPort { get; set; }",
    "Unless this is 0, the server listens and the clients connect as soon as the game starts.",
    lambda: _network().port,
    set=lambda port: setattr(_network(), "port", port),
)
for _signature, _summary, _call in (
    (
        "World CreateServerWorld(string name)",
        "Makes the server.",
        lambda name: _network().create(netcode.ServerWorld, name),
    ),
    (
        "World CreateClientWorld(string name)",
        "Makes a client.",
        lambda name: _network().create(netcode.ClientWorld, name),
    ),
    ("World ServerWorld { get; }", "The server, or null.", lambda: next(iter(_network().servers), None)),
    ("World ClientWorld { get; }", "The first client, or null.", lambda: next(iter(_network().clients), None)),
    ("World[] ClientWorlds { get; }", "Every client.", lambda: [*_network().clients]),
):
    bootstrap.add(f"static {_signature}", _summary, _call)
