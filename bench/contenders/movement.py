"""The movement lab's job, scheduled as the lessons do it, and the lab's two slower ways. A whole update is timed."""

import numpy as np

from labs.movement.backends import BACKENDS, Entities
from labs.movement.horde import spiral
from labs.movement.systems import move
from minidots import System, SystemState


class ScheduledMovement(System):
    def on_update(self, state: SystemState) -> None:
        move.schedule_parallel(state, dt=state.delta_time)


class Moving:
    """Before each batch of steps it changes `other_bytes` of unrelated memory, as the rest of a frame would."""

    def __init__(self, backend: str, entities: int, other_bytes: int = 0) -> None:
        horde = spiral(entities)[0]
        self.running = Entities(ScheduledMovement, horde) if backend == "burst" else BACKENDS[backend](horde)
        self.other = np.zeros(other_bytes // 4, np.int32)

    def prepare(self) -> None:
        self.other[::16] += 1  # One number in each cache line.

    def step(self) -> None:
        self.running.update(1 / 60)

    def result(self) -> list[list[float]]:
        return list(self.running.positions().tolist())
