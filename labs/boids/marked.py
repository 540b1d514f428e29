"""What the marked boid can see, worked out afresh for the picture."""

import numpy as np

from minidots.mathematics import float3

from .flock import Flock
from .source import program


class Marked:
    """`neighbours` and `too_far` index the other boids in its 27 cells, which surround `middle`."""

    def __init__(self, flock: Flock, *, grid: bool) -> None:
        positions = flock.positions
        self.grid = grid
        self.position, self.heading = positions[flock.marked].copy(), flock.headings[flock.marked].copy()
        self.middle = np.floor(self.position) + 0.5

        # Narrowing one axis at a time costs far less than a pass over all three.
        near = np.flatnonzero(np.abs(positions[:, 2] - self.middle[2]) < 1.5)
        near = near[(np.abs(positions[near, :2] - self.middle[:2]) < 1.5).all(axis=1) & (near != flock.marked)]
        in_sight = ((positions[near] - self.position) ** 2).sum(axis=1) < 1
        self.neighbours, self.too_far = near[in_sight], near[~in_sight]
        self.checks = len(near) if grid else flock.count - 1

        probes = program().Probes
        here, rays = float3(*self.position.tolist()), probes.Of(float3(*self.heading.tolist()))
        self.rays = np.array([(ray.x, ray.y, ray.z) for ray in rays])
        self.distances = np.array([probes.ToWall(here, ray, flock.radius) for ray in rays])
        self.hits = self.distances < flock.reach
