"""A walled map with a horde on it. The C# beside this file does the work, and this owns its arrays and its world."""

import random
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots import Allocator, Entity, NativeArray, World, byte, csharp
from minidots.mathematics import float2

SOURCES = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.cs"))}
game = csharp.compile(SOURCES)

SIDE: int = game.FlowField.Side
UNREACHED: int = game.FlowField.Unreached
BLOCK = 8  # Walls are drawn in squares of this many cells.
BLOCKS = SIDE // BLOCK
LONGEST_STEP = 1 / 30  # Seconds. At this rate no zombie crosses a whole cell, so none can jump a wall.

Blocks = NDArray[np.bool_]


def layout(name: str) -> Blocks:
    """Which blocks are walls, by row and then column."""
    walls = np.zeros((BLOCKS, BLOCKS), bool)
    if name == "yards":
        walls[:, 10] = walls[:, 21] = walls[13, 10:22] = walls[22, :11] = walls[8, 21:] = True
        walls[4:7, 10] = walls[16:19, 10] = walls[27:30, 10] = walls[2:5, 21] = walls[24:27, 21] = False
        walls[13, 14:17] = walls[22, 2:5] = walls[8, 27:30] = False
    elif name == "trap":
        walls[7:25, 21] = walls[7, 9:22] = walls[24, 9:22] = True
    return walls


class Town:
    """Until the first `rebuild`, the field has no directions."""

    def __init__(self, walls: Blocks, zombies: int) -> None:
        self.world = World()
        self.world.add_systems(game.FieldSystem, game.SeparationSystem, game.FollowSystem, game.ArrivalSystem)
        self._open = NativeArray(byte, SIDE**2, Allocator.PERSISTENT)
        self._steps, self._crowd, self._queue = (NativeArray(int, SIDE**2, Allocator.PERSISTENT) for _ in range(3))
        self._directions = NativeArray(float2, SIDE**2, Allocator.PERSISTENT)
        self._ends = NativeArray(int, 2, Allocator.PERSISTENT)
        self._arrays = (self._open, self._steps, self._directions, self._crowd, self._queue, self._ends)
        self._steps.view(writable=True)[:] = UNREACHED
        self._field: Entity = self.world.create(game.FlowField(*self._arrays))
        self.set_walls(walls)
        self.horde = self.world.create(game.Position, game.Velocity, game.Grave, count=zombies)
        self._zombies = self.world.query(with_all=game.Position)
        self.scatter()

    def dispose(self) -> None:
        self.world.dispose()
        for array in self._arrays:
            array.dispose()

    def scatter(self) -> None:
        """Gives each zombie a seeded grave on open ground, and stands it there."""
        # `numpy.random` would cost the page another download.
        count = len(self.horde)
        dice = np.frombuffer(random.Random(16).randbytes(12 * count), dtype="<u4").reshape(3, count) / 2**32
        ground = np.flatnonzero(self.open)
        cells = ground[(dice[0] * len(ground)).astype(int)]
        graves = np.stack([cells % SIDE, cells // SIDE], axis=1) + 0.05 + 0.9 * dice[1:].T
        self.world.write(self._zombies, game.Grave, Value=graves)
        self.world.write(self._zombies, game.Position, Value=graves)
        self.world.write(self._zombies, game.Velocity, Value=0 * graves)

    def set_walls(self, walls: Blocks) -> None:
        cells = self._open.view(writable=True).reshape(SIDE, SIDE)
        cells[:] = ~walls.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
        cells[[0, -1]] = cells[:, [0, -1]] = 0

    def rebuild(self, goal: tuple[int, int], cells_per_frame: int = SIDE**2) -> None:
        """Starts a new flood from a cell's column and row. The next frames carry it out."""
        self._ends.view(writable=True)[:] = 0
        self.world.add(self._field, game.Rebuild(goal[1] * SIDE + goal[0], cells_per_frame))

    def step(self, dt: float) -> None:
        self.world.update(min(dt, LONGEST_STEP))
        if self.is_rebuilding and self._ends[0] == self._ends[1]:
            self.world.remove(self._field, game.Rebuild)

    def run_only(self, *systems: str) -> None:
        """Enables the systems with these names, and disables the others."""
        for name in ("FieldSystem", "SeparationSystem", "FollowSystem", "ArrivalSystem"):
            self.world.get_system(game[name]).enabled = name in systems

    @property
    def is_rebuilding(self) -> bool:
        return self.world.has(self._field, game.Rebuild)

    @property
    def flooded(self) -> int:
        """How many cells the latest flood has taken from its queue."""
        return self._ends[0]

    @property
    def open(self) -> NDArray[np.uint8]:
        return self._open.view().reshape(SIDE, SIDE)

    @property
    def steps(self) -> NDArray[np.int32]:
        return self._steps.view().reshape(SIDE, SIDE)

    @property
    def directions(self) -> NDArray[np.float32]:
        return self._directions.view().reshape(SIDE, SIDE, 2)

    @property
    def positions(self) -> NDArray[Any]:
        return np.asarray(self.world.read(self._zombies, game.Position).Value)

    @property
    def cut_off(self) -> int:
        """How many zombies stand in cells that the flood did not reach."""
        columns, rows = self.positions.astype(np.intp).T
        return int(np.count_nonzero(self.steps[rows, columns] == UNREACHED))
