"""Three ways to hold a horde and move it, behind one interface."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from minidots import World
from minidots.mathematics import float3
from minidots.transforms import LocalTransform

from .._csharp import program_of
from .horde import Floats, Horde
from .systems import ChunkMovementSystem, Hunger, Velocity

ZOMBIE, SYSTEM = (Path(__file__).with_name(name) for name in ("Zombie.cs", "MovementSystem.cs"))


class Backend(Protocol):
    def update(self, dt: float) -> None:
        """One whole frame of simulation. This is what the lab and the benchmark time."""

    def positions(self) -> Floats:
        """Where every zombie is, for drawing."""

    def horde(self) -> Horde:
        """All of the state, so that another back end can carry on from it."""


class Objects:
    """An object on the heap for each zombie, each with its own `Update`."""

    def __init__(self, horde: Horde) -> None:
        self.kind = program_of(ZOMBIE).Zombie
        self.zombies = [self._zombie(*row) for row in zip(*(column.tolist() for column in horde), strict=True)]

    def _zombie(self, position: list[float], velocity: list[float], hunger: float) -> Any:
        zombie = object.__new__(self.kind)
        zombie.Position, zombie.Velocity, zombie.Hunger = float3(*position), float3(*velocity), hunger
        return zombie

    def update(self, dt: float) -> None:
        self.kind.UpdateAll(self.zombies, dt)

    def positions(self) -> Floats:
        return _rows([zombie.Position for zombie in self.zombies])

    def horde(self) -> Horde:
        hungers = np.array([zombie.Hunger for zombie in self.zombies], np.float32)
        return Horde(self.positions(), _rows([zombie.Velocity for zombie in self.zombies]), hungers)


class Entities:
    """A world with an entity for each zombie, and one system. Each of the two components has one `field`."""

    def __init__(self, system: Any, horde: Horde, kinds: Any = (Velocity, Hunger), field: str = "value") -> None:
        self.world, self.kinds, self.field = World(), kinds, field
        self.world.create(LocalTransform, *kinds, count=len(horde.hungers))
        self.zombies = self.world.query(LocalTransform, *kinds)
        self.world.write(self.zombies, LocalTransform, position=horde.positions)
        for kind, column in zip(kinds, horde[1:], strict=True):
            self.world.write(self.zombies, kind, **{field: column})
        self.world.add_system(system)

    def update(self, dt: float) -> None:
        self.world.update(dt)

    def positions(self) -> Floats:
        positions: Floats = self.world.read(self.zombies, LocalTransform).position
        return positions

    def horde(self) -> Horde:
        columns = [getattr(self.world.read(self.zombies, kind), self.field) for kind in self.kinds]
        return Horde(self.positions(), *columns)


def _compiled(horde: Horde) -> Entities:
    program = program_of(SYSTEM)
    return Entities(program.MovementSystem, horde, (program.Velocity, program.Hunger), "Value")


def _rows(vectors: list[float3]) -> Floats:
    return np.fromiter(chain.from_iterable(vectors), np.float32, 3 * len(vectors)).reshape(-1, 3)


BACKENDS: dict[str, Callable[[Horde], Backend]] = {
    "objects": Objects,
    "numpy": partial(Entities, ChunkMovementSystem),
    "burst": _compiled,
}
