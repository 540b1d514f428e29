"""Zombies that rot after ten frames, each leaving a new one beside it. A parallel job records both changes."""

import numpy as np

from minidots import (
    RO,
    RW,
    ChunkIndexInQuery,
    Entity,
    ParallelWriter,
    Prefab,
    System,
    SystemState,
    World,
    burst,
    component,
    job,
)
from minidots.mathematics import float3
from minidots.transforms import LocalTransform

LIFETIME = 10


@component
class Velocity:
    value: float3


@component
class Life:
    frames: int


@burst
@job
def rot(
    entity: Entity,
    chunk: ChunkIndexInQuery,
    transform: RO[LocalTransform],
    life: RW[Life],
    prefab: Entity,
    commands: ParallelWriter,
) -> None:
    life.frames -= 1
    if life.frames == 0:
        commands.destroy(chunk, entity)
        zombie = commands.instantiate(chunk, prefab)
        commands.set(chunk, zombie, LocalTransform(position=transform.position + float3(0, 1, 0)))


class Rotting(System):
    def __init__(self, lives: list[int]) -> None:
        self.world = world = World()
        self.prefab = world.create(Prefab, LocalTransform, Velocity(float3(0, 0, 1)), Life(LIFETIME))
        zombies = world.create(LocalTransform, Velocity, Life, count=len(lives))
        world.write(zombies, LocalTransform, position=np.arange(len(lives))[:, None] * [1, 0, 0])
        world.write(zombies, Life, frames=np.array(lives))
        world.add_system(self)
        self.step = world.update

    def on_update(self, state: SystemState) -> None:
        rot.schedule_parallel(state, prefab=self.prefab, commands=state.command_buffer().as_parallel_writer())

    def result(self) -> list[list[float]]:
        """A row for each zombie, in the order of x."""
        zombies = self.world.query(Life)
        transforms, velocities, lives = (self.world.read(zombies, kind) for kind in (LocalTransform, Velocity, Life))
        rows = np.column_stack([transforms.position, velocities.value, lives.frames])
        return list(rows[rows[:, 0].argsort()].tolist())
