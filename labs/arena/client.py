"""What only a client does: joining, reading its controller, moving the camera, and noting what prediction did."""

import math
from collections import deque
from dataclasses import dataclass
from typing import cast

from minidots import RW, Entity, PresentationSystemGroup, System, SystemState, component, update_in_group
from minidots.netcode import (
    ClientWorld,
    GhostInputSystemGroup,
    GhostOwnerIsLocal,
    InputEvent,
    NetworkId,
    NetworkStreamInGame,
    NetworkTime,
    PredictedSimulationSystemGroup,
    SendRpcCommandRequest,
    WorldSystemFilterFlags,
    world_system_filter,
)
from minidots.transforms import LocalTransform

from .._portals import Score
from .level import DEPTH, WIDTH
from .protocol import YOU, Join, Ready, Rename, Runner, Steering, to_name

Point = tuple[float, float]
NOTICE_SECONDS = 0.9
_VISIBLE_ERROR = 0.05
_CAMERA_MARGIN = 3.5

client_only = world_system_filter(WorldSystemFilterFlags.CLIENT_SIMULATION)


@component(managed=True)
class Controller:
    """A singleton that stands for the keyboard. The page fills in yours, and the bot its own."""

    seat: int = YOU
    name: str = ""
    x: float = 0.0
    z: float = 0.0
    dash: bool = False
    ready: bool = False


@dataclass
class Camera:
    """An ordinary object outside the world, as Unity's camera is a GameObject."""

    x: float = 0.0
    z: float = 0.0


@client_only
class JoinSystem(System):
    def on_create(self, state: SystemState) -> None:
        self._controller = state.get_singleton(Controller)
        self._waiting = state.query(with_all=NetworkId, with_none=NetworkStreamInGame)
        self._name = ""  # As the server last heard it.

    def on_update(self, state: SystemState) -> None:
        controller = self._controller
        if self._waiting:
            state.world.add(self._waiting.entities, NetworkStreamInGame)
            state.world.create(Join(controller.seat, to_name(controller.name)), SendRpcCommandRequest)
        elif controller.name != self._name and state.has_singleton(NetworkStreamInGame):
            state.world.create(Rename(to_name(controller.name)), SendRpcCommandRequest)
        elif controller.ready and state.has_singleton(NetworkStreamInGame):
            state.world.create(Ready, SendRpcCommandRequest)
        controller.ready, self._name = False, controller.name


@update_in_group(GhostInputSystemGroup, order_last=True)
class InputSystem(System):
    def on_create(self, state: SystemState) -> None:
        self._controller = state.get_singleton(Controller)
        self._own = state.query(RW[Steering], with_all=GhostOwnerIsLocal)

    def on_update(self, state: SystemState) -> None:
        controller = self._controller
        for steering in self._own:
            steering.x, steering.z, steering.dash = controller.x, controller.z, InputEvent(int(controller.dash))
            steering.sampled_ms = round((state.world.elapsed_time - state.delta_time) * 1000)
        controller.dash = False


@update_in_group(PresentationSystemGroup)
class CameraSystem(System):
    """Hybrid code: once a frame, after the replays, it copies from an entity to an object."""

    def on_create(self, state: SystemState) -> None:
        self.camera = Camera()
        self._own = state.query(LocalTransform, with_all=GhostOwnerIsLocal)
        self._following = False

    def on_update(self, state: SystemState) -> None:
        ease = 1 - math.exp(-7 * state.delta_time) if self._following else 1.0
        self._following = False
        for transform in self._own:
            across, along = WIDTH / 2 - _CAMERA_MARGIN, DEPTH / 2 - _CAMERA_MARGIN
            self.camera.x += (max(-across, min(across, transform.position.x)) - self.camera.x) * ease
            self.camera.z += (max(-along, min(along, transform.position.z)) - self.camera.z) * ease
            self._following = True


@client_only
@update_in_group(PredictedSimulationSystemGroup)
class TrailSystem(System):
    """Notes where one's own player stood after each tick since the latest rollback."""

    def on_create(self, state: SystemState) -> None:
        self.player: Entity | None = None
        self.places: deque[Point] = deque(maxlen=64)

    def on_update(self, state: SystemState) -> None:
        if self.player and state.world.exists(self.player):
            x, _, z = state.world.get(self.player, LocalTransform).position
            self.places.append((x, z))


@dataclass(frozen=True)
class Notice:
    """Words that hang over a place for a moment."""

    words: str
    place: Point
    since: float
    is_correction: bool = False


@update_in_group(PresentationSystemGroup)
class WatchSystem(System):
    """Measures input delay, and turns changes in one's own player into notices."""

    def on_create(self, state: SystemState) -> None:
        self._world = cast(ClientWorld, state.world)
        self._trail = state.world.get_system(TrailSystem)
        self._own = state.query(Entity, LocalTransform, Runner, Score, with_all=GhostOwnerIsLocal)
        self._score: Score | None = None
        self._corrections = self._tick = 0
        self.delays: deque[float] = deque(maxlen=20)
        self.notices: list[Notice] = []
        self.trail: list[Point] = []

    def on_update(self, state: SystemState) -> None:
        now, statistics = self._world.elapsed_time, self._world.statistics
        self.notices = [notice for notice in self.notices if now - notice.since < NOTICE_SECONDS]
        own = list(self._own)
        if not own:
            self._trail.player, self._score, self.trail = None, None, []
            self.delays.clear()
            return
        self._trail.player, transform, runner, score = own[0]
        place = transform.position.x, transform.position.z
        self.trail = list(self._trail.places)[-statistics.replayed_ticks :] if statistics.replayed_ticks else []

        tick, before = state.get_singleton(NetworkTime).server_tick, self._tick
        self._tick = tick
        if runner.obeyed_ms and tick != before:  # A fast display has frames between ticks, which bring nothing new.
            self.delays.append(now * 1000 - runner.obeyed_ms)

        if self._score and score.items == self._score.items + 1:
            gain = score.points - self._score.points
            self.notices.append(Notice(f"+{gain}" if gain else "+1 dash", place, now))
        self._score = score
        error = statistics.prediction_errors.get(self._trail.player, 0.0)
        if statistics.corrections != self._corrections and _VISIBLE_ERROR < error < 4:  # Beyond that, a new round.
            self.notices = [notice for notice in self.notices if not notice.is_correction]
            self.notices.append(Notice(f"corrected {error * 100:.0f} cm", place, now, True))
        self._corrections = statistics.corrections
