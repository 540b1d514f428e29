"""Five ways to turn the same cubes, each one change from the last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from minidots import World
from minidots.mathematics import quaternion
from minidots.transforms import LocalTransform

from .._csharp import program_of

Floats = NDArray[np.float32]
DT = 1 / 60
SOURCE = Path(__file__).with_name("Rungs.cs")


def threads_used() -> int:
    """By the last run of the top rung."""
    return int(program_of(SOURCE, burst=True).thread_use("TurnJob").threads)


def starting_state(numbers: range) -> tuple[Floats, Floats]:
    """The rotation and speed of each of these cubes, which depend only on its number."""
    number = np.arange(numbers.start, numbers.stop) + 1.0
    rotations = np.sin(np.outer(number, (0.3, 0.5, 0.1, 1.3)))
    rotations /= np.linalg.norm(rotations, axis=1, keepdims=True)
    return rotations.astype(np.float32), (2 + np.sin(number)).astype(np.float32)


class Cubes(Protocol):
    def update(self) -> None:
        """One whole frame, with its jobs completed. This is what the lab and the benchmark time."""

    def rotations(self) -> Floats:
        """A row of x, y, z and w for each cube."""


class Objects:
    def __init__(self, numbers: range) -> None:
        self.kind = program_of(SOURCE, burst=False).Cube
        rotations, speeds = starting_state(numbers)
        self.cubes: list[Any] = [self.kind() for _ in numbers]
        for cube, rotation, speed in zip(self.cubes, rotations.tolist(), speeds.tolist(), strict=True):
            cube.Rotation, cube.Speed = quaternion(*rotation), speed

    def update(self) -> None:
        self.kind.UpdateAll(self.cubes, DT)

    def rotations(self) -> Floats:
        return np.array([tuple(cube.Rotation.value) for cube in self.cubes], np.float32)


class Entities:
    def __init__(self, system: str, numbers: range, burst: bool = False) -> None:
        program = program_of(SOURCE, burst=burst)
        rotations, speeds = starting_state(numbers)
        self.world = World()
        self.world.create(LocalTransform, program.Spin, count=len(numbers))
        self.cubes = self.world.query(LocalTransform, program.Spin)
        self.world.write(self.cubes, LocalTransform, rotation=rotations.view([("value", np.float32, 4)]).ravel())
        self.world.write(self.cubes, program.Spin, Speed=speeds)
        self.world.add_system(program[system])

    def update(self) -> None:
        self.world.update(DT)

    def rotations(self) -> Floats:
        return np.array(self.world.read(self.cubes, LocalTransform).rotation.value, np.float32)


class Rung(NamedTuple):
    label: str
    change: str
    colour: str
    make: Callable[[range], Cubes]
    slow: bool = False  # A frame of many cubes takes seconds.


RUNGS = {
    "objects": Rung("Objects", "An object and a call for each cube", "orange", Objects, slow=True),
    "ecs": Rung("ECS", "Data in chunks, and one loop", "purple", partial(Entities, "LoopSystem"), slow=True),
    "job": Rung("One job", "The loop becomes a job", "teal", partial(Entities, "JobSystem"), slow=True),
    "parallel": Rung("Parallel", "The job is split by chunk", "pink", partial(Entities, "ParallelSystem"), slow=True),
    "burst": Rung("Burst", "The job is compiled", "blue", partial(Entities, "ParallelSystem", burst=True)),
}
