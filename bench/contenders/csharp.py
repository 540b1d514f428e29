"""Lesson 1's movement system, in C# and as a Python job."""

from typing import Any

from labs.movement.horde import spiral
from minidots import RO, RW, System, SystemState, World, burst, component, csharp, job
from minidots.mathematics import float3
from minidots.transforms import LocalTransform


class _Moving:
    def __init__(self, system: Any, velocity: Any, field: str, entities: int) -> None:
        horde, self.world = spiral(entities)[0], World()
        self.world.create(LocalTransform, velocity, count=entities)
        self.moving = self.world.query(LocalTransform, velocity)
        self.world.write(self.moving, LocalTransform, position=horde.positions)
        self.world.write(self.moving, velocity, **{field: horde.velocities})
        self.world.add_system(system)

    def step(self) -> None:
        self.world.update(1 / 60)

    def result(self) -> list[list[float]]:
        return list(self.world.read(self.moving, LocalTransform).position.tolist())


class InCSharp(_Moving):
    def __init__(self, text: str, entities: int) -> None:
        program = csharp.compile(text)
        super().__init__(program.MovementSystem, program.Velocity, "Value", entities)


@component
class Velocity:
    value: float3


@burst
@job
def move(transform: RW[LocalTransform], velocity: RO[Velocity], dt: float) -> None:
    transform.position += velocity.value * dt


class MovementSystem(System):
    def on_update(self, state: SystemState) -> None:
        move.run(state, dt=state.delta_time)  # Like `foreach`, it runs at once. That is also the quickest way.


class PythonJob(_Moving):
    def __init__(self, entities: int) -> None:
        super().__init__(MovementSystem, Velocity, "value", entities)
