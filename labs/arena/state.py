"""What a picture needs of one world, as plain numbers and words. A room's server can therefore send it to the host."""

import math
from typing import Any, NamedTuple, Self

from minidots import World
from minidots.netcode import GhostOwnerIsLocal, NetworkTime
from minidots.physics import PhysicsVelocity
from minidots.transforms import LocalTransform

from .._portals import Available, Paint, Score
from .protocol import TICK_RATE, Crate, Loot, Match, Nickname, Player, Runner


class Figure(NamedTuple):
    seat: int
    name: str
    x: float
    z: float
    across: float  # The velocity, along x and along z.
    along: float
    colour: int
    dashing: bool
    ready: bool
    points: int


class State(NamedTuple):
    tick: int
    phase: int | None  # None until the match's ghost has arrived.
    seconds: int  # What is left of the phase.
    figures: list[Figure]
    loot: list[tuple[int, int, float, float]]  # Kind, colour, x and z.
    crates: list[tuple[float, float, float]]  # x, z and the angle.

    @classmethod
    def of(cls, world: World) -> Self:
        tick = world.get_singleton(NetworkTime).server_tick
        phase, seconds = None, 0
        for match in world.query(Match):
            phase, seconds = match.phase, max(0, math.ceil((match.ends_at - tick) / TICK_RATE))
        loot = [
            (item.kind, item.colour, transform.position.x, transform.position.z)
            for item, transform in world.query(Loot, LocalTransform, with_all=Available)
        ]
        crates = []
        for transform in world.query(LocalTransform, with_all=Crate):
            (x, _, z), turn = transform.position, transform.rotation.value
            crates.append((x, z, -2 * math.atan2(turn.y, turn.w)))
        return cls(tick, phase, seconds, figures(world), loot, crates)

    @classmethod
    def from_json(cls, lists: list[Any]) -> Self:
        state = cls(*lists)
        return state._replace(figures=[Figure(*figure) for figure in state.figures])

    @property
    def ranking(self) -> list[Figure]:
        return sorted(self.figures, key=lambda figure: (-figure.points, figure.seat))


def figures(world: World) -> list[Figure]:
    found = []
    players = world.query(Player, Nickname, LocalTransform, PhysicsVelocity, Paint, Runner, Score)
    for player, nickname, transform, velocity, paint, runner, score in players:
        (x, _, z), (across, _, along), name = transform.position, velocity.linear, str(nickname.text)
        found.append(
            Figure(player.seat, name, x, z, across, along, paint.worn, runner.dashing > 0, player.ready, score.points)
        )
    return found


def own_seat(client: World) -> int | None:
    return next((player.seat for player in client.query(Player, with_all=GhostOwnerIsLocal)), None)


def scores(world: World) -> dict[int, int]:
    return {player.seat: score.points for player, score in world.query(Player, Score)}
