"""The same game across real machines: a server with no clients of its own, and a client with no server."""

from labkit.rooms import RoomServer, Seat
from minidots import Entity, System, SystemState, update_after
from minidots.netcode import (
    ClientWorld,
    DisconnectReason,
    LinkSettings,
    NetworkStreamConnection,
    ServerWorld,
    Transport,
)

from .client import Controller
from .game import SYSTEMS, compile_jobs, prepare
from .protocol import COUNTDOWN, LOBBY, PROTOCOL, Match, to_name
from .server import BELONGINGS, LobbySystem, MatchSystem, server_only
from .state import State

_NOTE_TICKS = 10
_MOST_REMEMBERED = 64


@server_only
@update_after(MatchSystem)
class KeepScoresSystem(System):
    """A player is destroyed with its connection. This gives the score back to someone who returns in the same round."""

    def __init__(self, world: ServerWorld) -> None:
        self._world = world

    def on_create(self, state: SystemState) -> None:
        self._lobby = self._world.get_system(LobbySystem)
        self._kept: dict[object, list[object]] = {}  # By address, which stays the same when a socket is replaced.
        self._known: set[Entity] = set()
        self._match, self._ticks = Match(), 0

    def on_update(self, state: SystemState) -> None:
        world, match, players = self._world, state.get_singleton(Match), self._lobby.players
        if match != self._match and match.phase in (LOBBY, COUNTDOWN):
            self._kept.clear()
        self._match, self._ticks = match, self._ticks + 1
        for connection, player in players.items():
            if player not in self._known:
                for value in self._kept.get(world.driver.address_of(connection), ()):
                    world.set(player, value)
            elif self._ticks % _NOTE_TICKS == 0:
                address = world.driver.address_of(connection)
                self._kept.pop(address, None)  # The dictionary stays in order of age.
                self._kept[address] = [world.get(player, kind) for kind in BELONGINGS]
        self._known = set(players.values())
        while len(self._kept) > _MOST_REMEMBERED:
            del self._kept[next(iter(self._kept))]


class Server(RoomServer):
    def __init__(self, transport: Transport) -> None:
        compile_jobs()
        super().__init__(ServerWorld(PROTOCOL, transport, name="Server"))
        prepare(self.world)
        self.world.add_systems(*SYSTEMS, KeepScoresSystem(self.world))
        self.world.get_system(MatchSystem).has_bot = False

    def overview(self) -> State:
        return State.of(self.world)


class Guest:
    """One player's client in a room. Whenever it has a socket and no connection, it connects."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self._line = seat, 0
        self.client = ClientWorld(PROTOCOL, seat.transport, name="Client")
        prepare(self.client)
        self.client.add_systems(*SYSTEMS)
        self.controller = self.client.get_singleton(Controller)
        self.is_outdated = False  # The lab was edited after this page or the room had loaded it.

    def update(self, dt: float, link: LinkSettings) -> None:
        seat, client = self.seat, self.client
        if seat.line != self._line:
            self._line = seat.line
            client.driver.drop(Seat.SERVER)
        if seat.line and not self.is_outdated and not client.has_singleton(NetworkStreamConnection):
            client.driver.connect(Seat.SERVER)
        self.controller.name = str(to_name(seat.name))
        seat.transport.link = link
        seat.transport.advance(dt)
        client.update(dt)
        reasons = [event.reason for event in client.driver.connection_events]
        self.is_outdated |= DisconnectReason.BAD_PROTOCOL_VERSION in reasons
