"""The level: one map, from which every world builds the same scenery. None of it is ever sent."""

import re
from collections.abc import Iterator

from minidots import World, component
from minidots.mathematics import float3
from minidots.physics import PhysicsCollider
from minidots.transforms import LocalTransform

from .._portals import TRIGGER, Portal, Teleport

# A character is a square metre. The southern half is the northern one turned round, so neither player is favoured.
#   # wall   2 start   A B teleports   o b persistent portals   f s temporary portals   * where a star may appear
_NORTH = (
    "################",
    "#______________#",
    "#_A__.._2_.._B_#",
    "#___.......____#",
    "#....##oo###...#",
    "#ff............#",
    "#ff............#",
    "#ff...____.....#",
    "#ff..##__##..ss#",
    "#ff..#____#..ss#",
    "#ss..#_**_#..ss#",
)
MAP = (*_NORTH, *(row[::-1].translate(str.maketrans("2o", "1b")) for row in reversed(_NORTH)))
WIDTH, DEPTH = len(MAP[0]), len(MAP)

PLAIN, ORANGE, BLUE, FAST, SLOW = range(5)  # The colours that a player can wear.
_PORTALS = {"o": Portal(ORANGE, True), "b": Portal(BLUE, True), "f": Portal(FAST), "s": Portal(SLOW)}

# Two crates stop up the vault's doors, and two stand in the open.
CRATES = ((0.0, 2.6), (0.0, -2.6), (4.0, 4.6), (-4.0, -4.6))
TELEPORT_RADIUS = 0.5

Cell = tuple[int, int]  # Column, row.


@component
class Wall:
    pass


def centre_of(cell: Cell) -> tuple[float, float]:
    return cell[0] + 0.5 - WIDTH / 2, DEPTH / 2 - cell[1] - 0.5


def cell_at(x: float, z: float) -> Cell:
    return int(x + WIDTH / 2), int(DEPTH / 2 - z)


def cells(marks: str) -> list[Cell]:
    return [(column, row) for row, line in enumerate(MAP) for column, mark in enumerate(line) if mark in marks]


STARTS = [centre_of(cells(mark)[0]) for mark in "12"]
# A room has eight seats. They stand in two rows, which start from those two.
SEATS = [(x + (aside if z > 0 else -aside), z) for aside in (0, -2, 2, -4) for x, z in STARTS]
TELEPORT_PAIRS = [cells(mark) for mark in "AB"]


def _rectangles(mark: str) -> Iterator[tuple[float3, float3]]:
    """Covers the mark with few boxes, by joining equal runs in successive rows. Gives each one's centre and size."""
    tops: dict[tuple[int, int], int] = {}
    for row, line in enumerate((*MAP, "")):
        runs = [run.span() for run in re.finditer(f"{mark}+", line)]
        for left, right in [run for run in tops if run not in runs]:
            top = tops.pop((left, right))
            yield float3((left + right - WIDTH) / 2, 1.5, (DEPTH - top - row) / 2), float3(right - left, 3, row - top)
        for run in runs:
            tops.setdefault(run, row)


def build_scenery(world: World) -> None:
    world.create(LocalTransform(float3(0, -1, 0)), PhysicsCollider.box(float3(WIDTH, 2, DEPTH)))
    for centre, size in _rectangles("#"):
        world.create(Wall, LocalTransform(centre), PhysicsCollider.box(size))
    for mark, portal in _PORTALS.items():
        for centre, size in _rectangles(mark):
            world.create(portal, LocalTransform(centre), PhysicsCollider.box(size, material=TRIGGER))
    pad = PhysicsCollider.sphere(TELEPORT_RADIUS, material=TRIGGER)
    for pair, ends in enumerate(TELEPORT_PAIRS):
        places = [float3(x, 0.5, z) for x, z in map(centre_of, ends)]
        for end in (0, 1):
            teleport = Teleport(2 * pair + end + 1, 2 * pair + 2 - end, places[1 - end])
            world.create(teleport, LocalTransform(places[end]), pad)
