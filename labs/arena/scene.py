"""Draws one world from above, in metres. Each view reads its own world and no other."""

import math
from typing import NamedTuple

from labkit import Picture, soft
from minidots import World
from minidots.physics import PhysicsCollider
from minidots.transforms import LocalTransform

from .._portals import Portal, Teleport
from .level import DEPTH, FAST, SLOW, WIDTH, Wall
from .protocol import BOLT, BOT, COIN, CRATE_SIDE, GEM, NAMES, PLAYER_RADIUS, STAR
from .state import Figure, State

PALETTE = ("grey", "orange", "blue", "green", "purple")  # By the colours of `level`.
COLOUR_NAMES = ("no colour", "orange", "blue", "green", "purple")
_INITIALS = ("", "O", "B", "", "")  # So that colour is not the only cue.
_TELEPORT_COLOURS = ("teal", "pink")
_OUTLINES = {
    GEM: [(0.0, -1.15), (1.0, 0.3), (0.55, 0.9), (-0.55, 0.9), (-1.0, 0.3)],
    STAR: [
        (reach * math.sin(n * math.pi / 5), reach * math.cos(n * math.pi / 5)) for n, reach in enumerate([1.4, 0.6] * 5)
    ],
    BOLT: [(0.45, 1.15), (-0.7, -0.15), (-0.1, -0.15), (-0.45, -1.15), (0.7, 0.2), (0.1, 0.2)],
}
_GRID = [
    *((x - WIDTH / 2 - 0.02, -DEPTH / 2, 0.04, DEPTH) for x in range(2, WIDTH, 2)),
    *((-WIDTH / 2, z - DEPTH / 2 - 0.02, WIDTH, 0.04) for z in range(1, DEPTH, 2)),
]

Box = tuple[float, float, float, float]


class Sight(NamedTuple):
    """The part of the level that a view shows: its middle, and how far it reaches each way."""

    x: float
    z: float
    across: float
    along: float

    def covers(self, x: float, z: float, reach: float) -> bool:
        return abs(x - self.x) < self.across + reach and abs(z - self.z) < self.along + reach

    def among(self, boxes: list[Box]) -> list[Box]:
        left, right = self.x - self.across, self.x + self.across
        near, far = self.z - self.along, self.z + self.along
        return [box for box in boxes if left - box[2] < box[0] < right and near - box[3] < box[1] < far]


WHOLE_LEVEL = Sight(0, 0, WIDTH / 2, DEPTH / 2)


def _footprint(transform: LocalTransform, collider: PhysicsCollider) -> Box:
    half, centre = collider.half_extents, transform.position
    return centre.x - half.x, centre.z - half.z, 2 * half.x, 2 * half.z


def draw_loot(picture: Picture, kind: int, x: float, y: float, size: float, colour: str, up: int = 1) -> None:
    if kind == COIN:
        picture.circle(x, y, size * 0.85, fill=soft(colour), stroke=colour, stroke_width=2)
    else:
        outline = [(x + across * size, y + along * size * up) for across, along in _OUTLINES[kind]]
        picture.polygon(outline, fill=soft(colour) if kind == GEM else colour, stroke=colour, stroke_width=2)


class Scene:
    """The scenery never changes, and is the same in every world, so it is read once."""

    def __init__(self, world: World) -> None:
        self._walls = [_footprint(*wall) for wall in world.query(LocalTransform, PhysicsCollider, with_all=Wall)]
        self._shadows = [(x, z - 0.18, width, depth) for x, z, width, depth in self._walls]
        self._portals = [
            (portal, _footprint(transform, collider))
            for portal, transform, collider in world.query(Portal, LocalTransform, PhysicsCollider)
        ]
        self._teleports = [
            ((end.number - 1) // 2, transform.position.x, transform.position.z)
            for end, transform in world.query(Teleport, LocalTransform)
        ]

    def draw(self, picture: Picture, state: State, sight: Sight, close: bool) -> None:
        """All but the players. A `close` view has room for words."""
        self._draw_ground(picture, sight, close)
        self._draw_things(picture, state, sight, close)

    def _draw_ground(self, picture: Picture, sight: Sight, close: bool) -> None:
        picture.rect(-WIDTH / 2, -DEPTH / 2, WIDTH, DEPTH, fill="paper")
        if close:
            picture.rects(sight.among(_GRID), fill="line", opacity=0.6)
        for portal, (x, z, width, depth) in self._portals:
            if not sight.covers(x + width / 2, z + depth / 2, max(width, depth) / 2):
                continue
            colour = PALETTE[portal.colour]
            lasting = portal.persistent
            picture.rect(
                x, z, width, depth, fill=soft(colour), stroke=colour, dashed=not lasting, stroke_width=1 + lasting
            )
            if close:
                words = {FAST: "fast", SLOW: "slow"}.get(portal.colour, colour)
                picture.text(x + width / 2, z + depth / 2, words, size=11, anchor="middle")
        for pair, x, z in self._teleports:
            if not sight.covers(x, z, 0.8):
                continue
            colour = _TELEPORT_COLOURS[pair]
            picture.circle(x, z, 0.75, fill=soft(colour), stroke=colour, stroke_width=3 if close else 2)
            picture.text(x, z, str(pair + 1), size=14 if close else 11, anchor="middle", bold=True)
        if close:
            picture.rects(sight.among(self._shadows), fill="line")
        picture.rects(sight.among(self._walls), fill="grey")

    def _draw_things(self, picture: Picture, state: State, sight: Sight, close: bool) -> None:
        pulse = 1 + 0.08 * math.sin(state.tick / 12)
        for kind, paint, x, z in state.loot:
            if not sight.covers(x, z, 0.6):
                continue
            colour = PALETTE[paint] if paint else "yellow" if kind == STAR else "red"
            draw_loot(picture, kind, x, z, 0.4 * (pulse if kind == STAR else 1), colour)
            if close and paint:
                picture.text(x, z, _INITIALS[paint], size=11, anchor="middle", bold=True)
        half = CRATE_SIDE / 2
        for x, z, angle in state.crates:
            if not sight.covers(x, z, CRATE_SIDE):
                continue
            a, b = half * (math.cos(angle) - math.sin(angle)), half * (math.sin(angle) + math.cos(angle))
            corners = [(x + a, z + b), (x - b, z + a), (x - a, z - b), (x + b, z - a)]
            # The outline goes on to cross the lid twice.
            path = [*corners, corners[0], corners[2], corners[1], corners[3]]
            picture.polygon(corners, fill="brown-soft")
            picture.polyline(path, stroke="brown", stroke_width=2 if close else 1.2)


def draw_figure(picture: Picture, figure: Figure, close: bool) -> None:
    """An upright capsule, seen from a little in front."""
    x, z, radius, colour = figure.x, figure.z, PLAYER_RADIUS, PALETTE[figure.colour]
    across, along = figure.across, figure.along
    if figure.dashing:
        picture.line(x, z, x - across * 0.1, z - along * 0.1, stroke=colour, stroke_width=8, opacity=0.4)
    picture.rect(
        x - radius, z - radius, 2 * radius, 3.1 * radius, radius=radius, fill=colour, stroke="ink", stroke_width=1.5
    )
    if close:
        pace = max(math.hypot(across, along), 3)
        face_x, face_z = x + 0.1 * across / pace, z + 0.42 + 0.12 * along / pace
        if figure.name == NAMES[BOT]:
            picture.rect(face_x - 0.27, face_z - 0.1, 0.54, 0.2, radius=0.08, fill="night", stroke="snow")
        else:
            for side in (-0.15, 0.15):
                picture.circle(face_x + side, face_z, 0.1, fill="night", stroke="snow", stroke_width=1.5)
    name = figure.name
    picture.text(x, z + (1.25 if close else 1.5), name, size=12 if close else 11, anchor="middle", bold=True, halo=True)
