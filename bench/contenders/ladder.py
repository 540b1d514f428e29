"""The ladder lab's top rung, and its bottom one in Python. A whole frame is timed.

The lab's own objects are interpreted C#, which rounds each step to 32 bits and so would be an easier contender.
"""

from dataclasses import dataclass
from math import cos, sin, sqrt

import numpy as np

from labs.ladder.rungs import DT, RUNGS, Floats, starting_state

AXIS_X, AXIS_Y, AXIS_Z = 2 / 7, 6 / 7, 3 / 7


@dataclass(slots=True)
class Cube:
    """The lab's `Cube`, with `Turning.By` spelt out, which saves it a call."""

    x: float
    y: float
    z: float
    w: float
    speed: float

    def update(self, dt: float) -> None:
        half = 0.5 * self.speed * dt
        sine, d = sin(half), cos(half)
        a, b, c = AXIS_X * sine, AXIS_Y * sine, AXIS_Z * sine
        x, y, z, w = self.x, self.y, self.z, self.w
        scale = 1.0 / sqrt(x * x + y * y + z * z + w * w)
        self.x = (w * a + x * d + y * c - z * b) * scale
        self.y = (w * b + y * d + z * a - x * c) * scale
        self.z = (w * c + z * d + x * b - y * a) * scale
        self.w = (w * d - x * a - y * b - z * c) * scale


class Objects:
    def __init__(self, numbers: range) -> None:
        self.cubes = [Cube(*row) for row in np.column_stack(starting_state(numbers)).tolist()]

    def update(self) -> None:
        for cube in self.cubes:
            cube.update(DT)

    def rotations(self) -> Floats:
        return np.array([(cube.x, cube.y, cube.z, cube.w) for cube in self.cubes], np.float32)


class Turning:
    def __init__(self, rung: str, cubes: int) -> None:
        self.cubes = (Objects if rung == "objects" else RUNGS[rung].make)(range(cubes))

    def step(self) -> None:
        self.cubes.update()

    def result(self) -> list[list[float]]:
        return list(self.cubes.rotations().tolist())
