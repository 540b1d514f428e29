"""The movement lab's rule on CPython, without minidots: on whole NumPy arrays, and on esper."""

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from labs.movement.horde import spiral
from labs.movement.systems import Vector

esper = importlib.import_module("esper")

DT = 1 / 60


class Numpy:
    """In place, with no array allocated in a step. A transform is 32 bytes: position, scale and rotation."""

    def __init__(self, entities: int) -> None:
        horde = spiral(entities)[0]
        self.transforms = np.tile(np.array([0, 0, 0, 1, 0, 0, 0, 1], np.float32), (entities, 1))
        self.transforms[:, :3] = horde.positions
        self.velocities = np.array(horde.velocities.T, np.float32, order="C")
        self.hungers = np.array(horde.hungers, np.float32)
        self.pull, self.change = np.empty((2, entities), np.float32)

    def step(self) -> None:
        # One axis at a time, which is quicker than rows of three, since NumPy's inner loop is then the long one.
        dt, pull, change = np.float32(DT), self.pull, self.change
        np.multiply(self.hungers, dt, out=pull)
        for axis, velocity in enumerate(self.velocities):
            position = self.transforms[:, axis]
            velocity -= np.multiply(position, pull, out=change)
            position += np.multiply(velocity, dt, out=change)

    def result(self) -> Any:
        return self.transforms[:, :3]


class Position(Vector):
    __slots__ = ()


class Velocity(Vector):
    __slots__ = ()


@dataclass(slots=True)
class Hunger:
    value: float


class Esper:
    def __init__(self, entities: int) -> None:
        esper.switch_world("native")
        esper.clear_database()
        rows = zip(*(column.tolist() for column in spiral(entities)[0]), strict=True)
        self.entities = [esper.create_entity(Position(*p), Velocity(*v), Hunger(hunger)) for p, v, hunger in rows]

    def step(self) -> None:
        dt = DT
        for _, (p, v, hunger) in esper.get_components(Position, Velocity, Hunger):
            pull = hunger.value * dt
            v.x -= p.x * pull
            v.y -= p.y * pull
            v.z -= p.z * pull
            p.x += v.x * dt
            p.y += v.y * dt
            p.z += v.z * dt

    def result(self) -> list[list[float]]:
        return [[p.x, p.y, p.z] for p in (esper.component_for_entity(entity, Position) for entity in self.entities)]
