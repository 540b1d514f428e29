"""The rule of movement in Python, written three ways.

The lab shows and runs the NumPy one, which has no C# form. Benchmarks time all three, and lessons may `include=` them.
"""

from dataclasses import dataclass
from typing import Any

from minidots import RO, RW, System, SystemState, burst, chunk_job, component, job
from minidots.mathematics import float3
from minidots.transforms import LocalTransform


@component
class Velocity:
    value: float3


@component
class Hunger:
    """How hard a zombie is drawn to the survivor, who stands at the origin."""

    value: float


@burst
@job
def move(
    transform: RW[LocalTransform],
    velocity: RW[Velocity],
    hunger: RO[Hunger],
    dt: float,
) -> None:
    # Turn towards the centre, then walk.
    pull = transform.position * hunger.value
    velocity.value -= pull * dt
    transform.position += velocity.value * dt


class MovementSystem(System):
    def on_update(self, state: SystemState) -> None:
        move.run(state, dt=state.delta_time)


@chunk_job
def move_chunk(
    transform: RW[LocalTransform],
    velocity: RW[Velocity],
    hunger: RO[Hunger],
    dt: float,
) -> None:
    # Each field is one chunk's NumPy array.
    hungers: Any = hunger.value
    pull = transform.position * hungers[:, None]
    velocity.value -= pull * dt
    transform.position += velocity.value * dt


class ChunkMovementSystem(System):
    def on_update(self, state: SystemState) -> None:
        move_chunk.run(state, dt=state.delta_time)


@dataclass(slots=True)
class Vector:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Zombie:
    position: Vector
    velocity: Vector
    hunger: float

    def update(self, dt: float) -> None:
        p, v = self.position, self.velocity
        v.x -= p.x * self.hunger * dt
        v.y -= p.y * self.hunger * dt
        v.z -= p.z * self.hunger * dt
        p.x += v.x * dt
        p.y += v.y * dt
        p.z += v.z * dt
