"""The movement lab's rule as a Python job, as Python objects and for NumPy. A whole update is timed.

The lab's own objects are interpreted C#, which rounds each step to 32 bits and so would be an easier contender.
"""

from functools import partial
from typing import Any

import numpy as np

from labs.movement.backends import BACKENDS, Entities
from labs.movement.horde import Floats, Horde, spiral
from labs.movement.systems import Vector, Zombie, move
from minidots import System, SystemState


class ScheduledMovement(System):
    def on_update(self, state: SystemState) -> None:
        move.schedule_parallel(state, dt=state.delta_time)


class Objects:
    """An object on the heap for each zombie, each with its own `update`."""

    def __init__(self, horde: Horde) -> None:
        rows = zip(*(column.tolist() for column in horde), strict=True)
        self.zombies = [Zombie(Vector(*position), Vector(*velocity), hunger) for position, velocity, hunger in rows]

    def update(self, dt: float) -> None:
        for zombie in self.zombies:
            zombie.update(dt)

    def positions(self) -> Floats:
        return _rows([zombie.position for zombie in self.zombies])

    def horde(self) -> Horde:
        hungers = np.array([zombie.hunger for zombie in self.zombies], np.float32)
        return Horde(self.positions(), _rows([zombie.velocity for zombie in self.zombies]), hungers)


def _rows(vectors: list[Vector]) -> Floats:
    columns = [vector.x for vector in vectors], [vector.y for vector in vectors], [vector.z for vector in vectors]
    return np.array(columns, np.float32).T


class Moving:
    """Before each batch of steps it changes `other_bytes` of unrelated memory, as the rest of a frame would."""

    def __init__(self, backend: str, entities: int, other_bytes: int = 0) -> None:
        horde = spiral(entities)[0]
        make: Any = {**BACKENDS, "burst": partial(Entities, ScheduledMovement), "objects": Objects}[backend]
        self.running = make(horde)
        self.other = np.zeros(other_bytes // 4, np.int32)

    def prepare(self) -> None:
        self.other[::16] += 1  # One number in each cache line.

    def step(self) -> None:
        self.running.update(1 / 60)

    def result(self) -> list[list[float]]:
        return list(self.running.positions().tolist())
