"""The three worlds, put together."""

from functools import cache

from minidots import World
from minidots.netcode import (
    ClientServerBootstrap,
    ClientWorld,
    GhostInputSystemGroup,
    GhostOwnerIsLocal,
    LinkSettings,
    NetcodeWorld,
    NetworkStreamConnection,
    PredictedFixedStepSimulationSystemGroup,
)
from minidots.physics import PhysicsSystemGroup

from .._portals import DeleteCollectedSystem, PortalSystem, TeleportSystem
from .bot import BotSystem
from .client import CameraSystem, Controller, InputSystem, JoinSystem, TrailSystem, WatchSystem
from .level import build_scenery
from .predicted import GatherSystem, SteerSystem
from .protocol import BOT, NAMES, PROTOCOL, TICK_RATE, Player
from .server import LobbySystem, MatchSystem, SpawnSystem

_SHARED = [SteerSystem, PortalSystem, TeleportSystem, GatherSystem]
_SERVER = [LobbySystem, SpawnSystem, MatchSystem]
_CLIENT = [JoinSystem, InputSystem, TrailSystem, CameraSystem, WatchSystem]
SYSTEMS = [*_SHARED, *_SERVER, *_CLIENT]


def prepare(world: NetcodeWorld) -> None:
    world.add_system(PhysicsSystemGroup, group=PredictedFixedStepSimulationSystemGroup)
    build_scenery(world)
    if world.is_server:
        world.add_system(DeleteCollectedSystem)  # A client may mark a pick-up, but only the server can end a ghost.
    else:
        world.create(Controller())


def _switch_play(world: World, on: bool, is_client: bool) -> None:
    groups = [PredictedFixedStepSimulationSystemGroup, GhostInputSystemGroup]
    for group in groups if is_client else groups[:1]:
        world.get_system(group).state.enabled = on


class Game:
    """A server and two clients, joined and standing in the lobby. Nothing has been simulated yet."""

    def __init__(self, link: LinkSettings, *, seed: int = 1) -> None:
        clean = LinkSettings(link.latency_ms)
        self.worlds = ClientServerBootstrap(PROTOCOL, SYSTEMS, clients=2, link=clean, seed=seed, prepare=prepare)
        self.server, self.clients, self.network = self.worlds.server, self.worlds.clients, self.worlds.network
        self.controllers = [client.get_singleton(Controller) for client in self.clients]
        for seat, controller in enumerate(self.controllers):
            controller.seat, controller.name = seat, NAMES[seat]
        self.bot = self.clients[BOT].add_system(BotSystem)
        self.present = [True, True]
        self._shake_hands()
        self.network.settings = link

    def _shake_hands(self) -> None:
        """Only packets move here: input, rules and physics are off until each client can see both players."""
        for world in self.worlds.worlds:
            _switch_play(world, False, world.is_client)
        while any(len(client.query(Player)) < len(self.clients) for client in self.clients):
            self.worlds.update()
        for world in self.worlds.worlds:
            _switch_play(world, True, world.is_client)

    def update(self, dt: float = 1 / 60) -> None:
        for client, present in zip(self.clients, self.present, strict=True):
            # A bad link can time a connection out, so this also tries again.
            if present != client.has_singleton(NetworkStreamConnection):
                if present:
                    self.worlds.connect(client)
                else:
                    client.driver.disconnect()
        # A real server does not wait for your screen, so in a long frame it still takes each tick at its own time.
        parts = max(1, round(dt * TICK_RATE))
        for _ in range(parts):
            self.network.advance(dt / parts)
            self.server.update(dt / parts)
        for client in self.clients:
            client.update(dt)


@cache
def compile_jobs() -> None:
    """A job is compiled when it first runs, which takes seconds for all of these. So play a few frames for nobody."""
    game = Game(LinkSettings())
    for _ in range(4):
        game.update()
    for world in game.worlds.worlds:
        world.dispose()


def is_playing(client: ClientWorld) -> bool:
    return bool(client.query(with_all=GhostOwnerIsLocal))
