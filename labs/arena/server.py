"""What only the server decides: who is in, when a round starts, and where the next pick-up appears."""

import math
from typing import cast

from minidots import Entity, LinkedEntityGroup, System, SystemState, World
from minidots.mathematics import Random, float3
from minidots.netcode import (
    GhostOwner,
    NetworkId,
    NetworkStreamInGame,
    NetworkTime,
    ReceiveRpcCommandRequest,
    ServerWorld,
    WorldSystemFilterFlags,
    world_system_filter,
)
from minidots.physics import PhysicsVelocity
from minidots.transforms import LocalTransform

from .._portals import Collectible, Paint, Score, Traveller
from .level import BLUE, CRATES, ORANGE, PLAIN, SEATS, cells, centre_of
from .protocol import (
    BOLT,
    COIN,
    COUNTDOWN,
    CRATE,
    GEM,
    LOBBY,
    MATCH,
    PICK_UP,
    PLAYER,
    PLAYER_HEIGHT,
    PLAYING,
    POINTS,
    RESULTS,
    STAR,
    TICK_RATE,
    YOU,
    Crate,
    Inventory,
    Join,
    Loot,
    Match,
    Nickname,
    Player,
    Ready,
    Rename,
    Runner,
    to_name,
)

SECONDS = {COUNTDOWN: 3, PLAYING: 60, RESULTS: 6}
STOCK = 10
BELONGINGS = (Paint, Score, Inventory)  # What a player gathers in a round.
SPAWN_TICKS, STAR_TICKS = 50, 12 * TICK_RATE
_KINDS = (COIN, COIN, COIN, COIN, GEM, GEM, BOLT)
_FLOOR, _VAULT = [centre_of(cell) for cell in cells(".fs")], [centre_of(cell) for cell in cells("*")]

server_only = world_system_filter(WorldSystemFilterFlags.SERVER_SIMULATION)


def spawn_loot(server: ServerWorld, kind: int, x: float, z: float, colour: int = PLAIN) -> Entity:
    item = server.instantiate(server.prefab(PICK_UP))
    for value in (LocalTransform(float3(x, 0.5, z)), Loot(kind, colour), Collectible(POINTS[kind])):
        server.set(item, value)
    return item


def _send_to_start(world: World, player: Entity, seat: int, waiting: int) -> None:
    x, z = SEATS[seat]
    start = LocalTransform(float3(x, PLAYER_HEIGHT / 2, z))
    fresh = PhysicsVelocity(), Traveller(), *(kind() for kind in BELONGINGS)
    for value in (start, Runner(waiting=waiting), Player(seat), *fresh):
        world.set(player, value)


@server_only
class LobbySystem(System):
    """Answers the RPCs, and destroys each request. An RPC only ever acts on its sender's own player."""

    def on_create(self, state: SystemState) -> None:
        self._world = cast(ServerWorld, state.world)
        self._requests = state.query(with_all=ReceiveRpcCommandRequest)
        self.players: dict[Entity, Entity] = {}  # By connection.

    def on_update(self, state: SystemState) -> None:
        world = self._world
        self.players = {sender: player for sender, player in self.players.items() if world.exists(player)}
        for request in self._requests.entities if self._requests else ():
            sender = world.get(request, ReceiveRpcCommandRequest).source_connection
            if player := self.players.get(sender):
                if world.has(request, Rename):
                    self._name(player, world.get(request, Rename).name)
                elif world.has(request, Ready) and state.get_singleton(Match).phase == LOBBY:
                    world.ref(player, Player).ready = True
            elif world.has(request, Join) and world.has(sender, NetworkId):  # It may have left already.
                self._admit(sender, world.get(request, Join))
            world.destroy(request)

    def _admit(self, connection: Entity, join: Join) -> None:
        world = self._world
        taken = {player.seat for player in world.query(Player)}
        free = [seat for seat in range(len(SEATS)) if seat not in taken]
        if not free:
            return
        player = self.players[connection] = world.instantiate(world.prefab(PLAYER))
        world.set(player, GhostOwner(world.get(connection, NetworkId).value))
        match, tick = world.get_singleton(Match), world.get_singleton(NetworkTime).server_tick
        waiting = max(0, match.ends_at - tick) if match.phase == COUNTDOWN else 0
        _send_to_start(world, player, join.seat if join.seat in free else free[0], waiting)
        self._name(player, join.name)
        world.add(connection, NetworkStreamInGame)
        world.buffer(connection, LinkedEntityGroup).add(LinkedEntityGroup(player))

    def _name(self, player: Entity, wanted: object) -> None:
        name, seat = str(to_name(str(wanted))), self._world.get(player, Player).seat
        self._world.set(player, Nickname(to_name(name or f"Player {seat + 1}")))


@server_only
class SpawnSystem(System):
    """Keeps the floor stocked. Only the server draws random numbers: clients learn the outcome as ghosts."""

    def on_create(self, state: SystemState) -> None:
        self._world, self._random = cast(ServerWorld, state.world), Random.create_from_index(4)
        self._loot = state.query(Loot)
        self._ticks = 0

    def restock(self) -> None:
        self._ticks = 0
        self._add(STAR, _VAULT)
        for place in range(STOCK - 1):
            self._add(_KINDS[place % len(_KINDS)], _FLOOR)

    def on_update(self, state: SystemState) -> None:
        self._ticks += 1
        if self._ticks % SPAWN_TICKS == 0 and len(self._loot) < STOCK:
            self._add(_KINDS[self._random.next_int(len(_KINDS))], _FLOOR)
        if self._ticks % STAR_TICKS == 0 and all(loot.kind != STAR for loot in self._loot):
            self._add(STAR, _VAULT)

    def _add(self, kind: int, places: list[tuple[float, float]]) -> None:
        """Gives up if a few tries find no clear place, such as when a player is camping in the vault."""
        others = self._world.query(LocalTransform, with_any=[Loot, Player, Crate])
        taken = [(transform.position.x, transform.position.z) for transform in others]
        for _ in range(8):
            place = places[self._random.next_int(len(places))]
            if all(math.dist(place, other) > 1.9 for other in taken):
                colour = (ORANGE, BLUE)[self._random.next_int(2)] if kind in (COIN, GEM) else PLAIN
                spawn_loot(self._world, kind, *place, colour)
                return


@server_only
class MatchSystem(System):
    """Lobby, countdown, a minute's play, the result, and the lobby again."""

    has_bot = True  # It is always ready, and must not start a round alone.

    def on_create(self, state: SystemState) -> None:
        self._world = world = cast(ServerWorld, state.world)
        self._spawner, self._players = world.get_system(SpawnSystem), state.query(Entity, Player)
        self._match = world.instantiate(world.prefab(MATCH))
        self._crates = [world.instantiate(world.prefab(CRATE)) for _ in CRATES]
        self._lay_out(0)

    def on_update(self, state: SystemState) -> None:
        match, tick = self._world.get(self._match, Match), state.get_singleton(NetworkTime).server_tick
        if match.phase == LOBBY:
            players = [player for _, player in self._players]
            has_person = not self.has_bot or any(player.seat == YOU for player in players)
            # More than half, so that one player who has walked away cannot hold up a room.
            if has_person and 2 * sum(player.ready for player in players) > len(players):
                self._enter(COUNTDOWN, tick)
        elif tick >= match.ends_at:
            self._enter(LOBBY if match.phase == RESULTS else match.phase + 1, tick)

    def _enter(self, phase: int, tick: int) -> None:
        ticks = SECONDS.get(phase, 0) * TICK_RATE
        self._world.set(self._match, Match(phase, tick + ticks))
        self._spawner.state.enabled = phase in (LOBBY, PLAYING)
        if phase != PLAYING:
            self._world.destroy(self._world.query(Loot))
        if phase in (LOBBY, COUNTDOWN):
            self._lay_out(ticks)

    def _lay_out(self, waiting: int) -> None:
        for crate, (x, z) in zip(self._crates, CRATES, strict=True):
            self._world.set(crate, LocalTransform(float3(x, 0.5, z)))
            self._world.set(crate, PhysicsVelocity())
        for entity, player in list(self._players):
            _send_to_start(self._world, entity, player.seat, waiting)
        self._spawner.restock()
