"""The boids lab's own flock, started again from one state before each batch of steps."""

from functools import cache
from typing import Any

import numpy as np

from labs.boids.flock import SHARPEST_TURN, SPEED, Flock, Weights
from labs.boids.source import program

_DT = 1 / 60
_BLOCK = 100


@cache
def _flown(count: int, steps: int) -> Flock:
    flock = Flock.scattered(count)
    for _ in range(steps):
        flock.step(2 * _DT, Weights(), threads=True)
    return flock


def settings(count: int, flown: int, steps: int) -> dict[str, Any]:
    """All that the JavaScript needs in order to take the same steps from the same state."""
    flock, weights = _flown(count, flown), Weights()
    rules = {name.lower(): strength for name, strength in weights.rules.items()}
    return {
        "start": {"positions": flock.positions.ravel().tolist(), "headings": flock.headings.ravel().tolist()},
        "hawks": [flock.hawk_at(flock.time + _DT * (step + 1)) for step in range(steps)],
        "weights": rules | {"avoidance": weights.wall, "fear": weights.flight},
        "side": flock.side,
        "radius": flock.radius,
        "reach": flock.reach,
        "speed": SPEED,
        "sharpestTurn": SHARPEST_TURN,
        "dt": _DT,
    }


def threads_used() -> int:
    return int(program().thread_use("FollowRules").threads)


class Flocking:
    """`count` boids that have already flown for `flown` steps."""

    def __init__(self, count: int, flown: int, threads: bool = False) -> None:
        self._start, self._threads = _flown(count, flown), threads
        self._flock = Flock.scattered(count)

    def prepare(self) -> None:
        self._flock.place(self._start.positions, self._start.headings)
        self._flock.time = self._start.time

    def step(self) -> None:
        self._flock.step(_DT, Weights(), threads=self._threads)

    def result(self) -> list[float]:
        """Mean neighbours and checks, then each hundred boids' mean position and heading, after one step.

        A flock is chaotic and JavaScript rounds differently, so only one step can be compared so closely.
        """
        self.prepare()
        self.step()
        flock = self._flock
        means = np.hstack([flock.positions, flock.headings]).reshape(-1, _BLOCK, 6).mean(axis=1, dtype=float)
        return [flock.neighbours.mean(), flock.pair_checks / flock.count, *means.ravel()]
