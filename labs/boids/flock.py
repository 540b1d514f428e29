"""A flock's arrays, and the chain of jobs that moves it. There is no entity here: jobs and Burst work without them."""

import math
import random
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from minidots import Allocator, NativeArray
from minidots.mathematics import float3

from .source import program

T = TypeVar("T")
Vectors = NDArray[np.float32]

LONGEST_STEP = 1 / 30  # Seconds. A slow machine gets slow motion, since a longer stride would outrun the probes.
SPEED = 4.0  # Units a second.
SHARPEST_TURN = 3.0  # Radians a second, unless the wall is near.
_DENSITY = 8.5  # Boids to a cell at the start, which gives each about 30 neighbours.
_SMALLEST_RADIUS = 5.0


@dataclass(frozen=True)
class Weights:
    """Each rule's strength, as a multiple of one that gives a lively flock."""

    separation: float = 1
    alignment: float = 1
    cohesion: float = 1
    avoidance: float = 1
    fear: float = 1

    @property
    def rules(self) -> dict[str, float]:
        strengths = 6.6 * self.separation, 12.0 * self.alignment, 11.0 * self.cohesion
        return dict(zip(("Separation", "Alignment", "Cohesion"), strengths, strict=True))

    @property
    def wall(self) -> float:
        return 3.0 * self.avoidance

    @property
    def flight(self) -> float:
        return 20.0 * self.fear


def radius_for(count: int) -> float:
    """The sphere grows with the flock, so that every size is equally crowded."""
    return max(0.62 * math.cbrt(count), _SMALLEST_RADIUS)


def scatter(count: int) -> tuple[Vectors, Vectors]:
    """Seeded positions and headings: six round clouds, each with only a loose idea of where it is going."""
    # `numpy.random` would cost the page another download.
    numbers = np.frombuffer(random.Random(8).randbytes(20 * count), dtype="<u4").reshape(5, count) / 2**32
    cloud = np.arange(count) * 6 // count
    axes = np.concatenate([np.eye(3), -np.eye(3)])
    cloud_radius = math.cbrt(count / 6 / _DENSITY / (4 / 3 * math.pi))
    positions = axes[cloud] * 0.5 * radius_for(count)
    positions += _on_sphere(numbers[0], numbers[1]) * cloud_radius * np.cbrt(numbers[2])[:, None]
    headings = axes[[1, 5, 3, 2, 0, 4]][cloud] * 1.1 + _on_sphere(numbers[3], numbers[4])
    headings /= np.linalg.norm(headings, axis=1, keepdims=True)
    return positions.astype(np.float32), headings.astype(np.float32)


def _on_sphere(u: NDArray[Any], v: NDArray[Any]) -> NDArray[Any]:
    height, angle = 2 * u - 1, math.tau * v
    ring = np.sqrt(1 - height**2)
    return np.stack([ring * np.cos(angle), height, ring * np.sin(angle)], axis=1)


class Flock:
    """Boids in a sphere about the origin. Each step reorders them, and `marked` follows one through that."""

    def __init__(self, positions: Vectors, headings: Vectors, radius: float) -> None:
        self.count, self.radius, self.marked = len(positions), radius, 0
        self.time = 0.0
        self.reach = max(0.39 * radius, 2.5)
        self.side = 2 ** math.ceil(math.log2(2 * radius + 2))
        self._arrays: list[NativeArray[Any]] = []
        self._positions, self._headings = self._array(float3, positions), self._array(float3, headings)
        self._wishes = self._array(float3, self.count)
        self._neighbours, self._pair_checks = self._array(int, self.count), self._array(int, self.count)
        self._starts, self._places = self._array(int, self.side**3 + 1), self._array(int, self.count)
        self._columns = [[self._array(float, self.count) for _ in "xyz"] for _ in ("positions", "headings")]

    @classmethod
    def scattered(cls, count: int) -> "Flock":
        return cls(*scatter(count), radius_for(count))

    def _array(self, element: type[T], values: int | Vectors) -> NativeArray[T]:
        self._arrays.append(NativeArray(element, values, Allocator.PERSISTENT))
        return self._arrays[-1]

    def place(self, positions: Vectors, headings: Vectors) -> None:
        self._positions.view(writable=True)[:] = positions
        self._headings.view(writable=True)[:] = headings

    def dispose(self) -> None:
        while self._arrays:
            self._arrays.pop().dispose()

    @property
    def positions(self) -> Vectors:
        return self._positions.view()

    @property
    def headings(self) -> Vectors:
        return self._headings.view()

    @property
    def places(self) -> NDArray[np.int32]:
        """Where the last step's sort put each boid, by its index before."""
        return self._places.view()

    @property
    def neighbours(self) -> NDArray[np.int32]:
        """How many each boid had as the last step began."""
        return self._neighbours.view()

    @property
    def pair_checks(self) -> int:
        """How many times one boid measured its distance to another in the last step."""
        return int(self._pair_checks.view().sum(dtype=np.int64))

    @property
    def outside(self) -> int:
        positions = self.positions
        return int(np.count_nonzero(np.einsum("ij,ij->i", positions, positions) > self.radius**2))

    def hawk_at(self, time: float) -> tuple[float, float, float]:
        """The hawk flies round a circle that slowly tumbles. Without it the flock settles into one ring."""
        distance = 0.66 * self.radius
        angle = 1.3 * SPEED / distance * time
        tilt = 0.23 * angle
        x, across = distance * math.cos(angle), distance * math.sin(angle)
        y, z = across * math.cos(tilt), across * math.sin(tilt)
        spin = 0.13 * angle + 0.8
        return x * math.cos(spin) + z * math.sin(spin), y, z * math.cos(spin) - x * math.sin(spin)

    def step(
        self, dt: float, weights: Weights, *, grid: bool = True, burst: bool = True, threads: bool = False
    ) -> None:
        dt = float(min(dt, LONGEST_STEP))
        self.time += dt
        code = program(burst)
        positions, headings = (code.Columns(*each) for each in self._columns)
        before = {"Positions": positions, "Headings": headings, "Wishes": self._wishes}
        cells = {"Starts": self._starts, "Side": self.side}
        sort = _filled(
            code.SortIntoCells,
            Positions=self._positions,
            Headings=self._headings,
            Places=self._places,
            SortedPositions=positions,
            SortedHeadings=headings,
            **cells,
        )
        tallies = {"Neighbours": self._neighbours, "PairChecks": self._pair_checks}
        follow = _filled(code.FollowRules, Grid=grid, **weights.rules, **before, **cells, **tallies)
        fly = _filled(
            code.ProbeAndFly,
            NewPositions=self._positions,
            NewHeadings=self._headings,
            Hawk=float3(*self.hawk_at(self.time)),
            Radius=float(self.radius),
            Reach=self.reach,
            Avoidance=weights.wall,
            Fear=weights.flight,
            Speed=SPEED,
            SharpestTurn=SHARPEST_TURN,
            Dt=dt,
            **before,
        )
        code.Chain.Run(sort, follow, fly, self.count, threads)
        self.marked = self._places[self.marked]


def _filled(job: Any, **fields: Any) -> Any:
    """A C# job's struct, with each of its fields set."""
    return job(*[fields[name] for name in job.__match_args__])
