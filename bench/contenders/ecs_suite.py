"""The five cases on minidots. Each step is a whole `world.update`, with safety checks on and every job scheduled."""

from string import ascii_uppercase
from typing import Any

import numpy as np

from minidots import RW, Job, System, SystemState, World, burst, component, job

KINDS: dict[str, Any] = {
    name: component(type(name, (), {"__annotations__": {"value": float}})) for name in [*ascii_uppercase, "Data"]
}
A, B = KINDS["A"], KINDS["B"]
WRITES: Any = RW  # To a type checker, RW takes only types that are known before the program runs.
TINY = 2.0**-100


def running(work: Job) -> type[System]:
    class Running(System):
        def on_update(self, state: SystemState) -> None:
            work.schedule(state)

    return Running


def doubling(name: str) -> type[System]:
    def double(number: Any) -> None:
        number.value *= 2.0

    double.__annotations__ = {"number": WRITES[KINDS[name]]}
    return running(burst(job(double)))


def swapping(first: str, second: str) -> type[System]:
    def swap(left: Any, right: Any) -> None:
        left.value, right.value = right.value, left.value

    swap.__annotations__ = {"left": WRITES[KINDS[first]], "right": WRITES[KINDS[second]]}
    return running(burst(job(swap)))


class Case:
    """`archetypes` lists the components of each equal share of the entities."""

    def __init__(self, entities: int, archetypes: list[list[str]], systems: list[type[System]]) -> None:
        self.world = World()
        for names in archetypes:
            self.world.create(*[KINDS[name] for name in names], count=entities // len(archetypes))
        self.names = sorted({name for names in archetypes for name in names})
        self.world.add_systems(*systems)
        self.step = self.world.update

    def prepare(self) -> None:
        for place, name in enumerate(self.names, 1):
            self.world.set(self.world.query(KINDS[name]), KINDS[name](place * TINY))

    def result(self) -> list[float]:
        columns = [self.world.read(self.world.query(KINDS[name]), KINDS[name]) for name in self.names]
        return [column.value.sum(dtype=np.float64) / TINY for column in columns]


class Packed5(Case):
    def __init__(self, entities: int) -> None:
        super().__init__(entities, [[*"ABCDE"]], [doubling(name) for name in "ABCDE"])


class SimpleIter(Case):
    def __init__(self, entities: int) -> None:
        archetypes = [[*names] for names in ("AB", "ABC", "ABCD", "ABCE")]
        super().__init__(entities, archetypes, [swapping("A", "B"), swapping("C", "D"), swapping("C", "E")])


class FragIter(Case):
    def __init__(self, entities: int) -> None:
        super().__init__(entities, [[name, "Data"] for name in ascii_uppercase], [doubling("Data"), doubling("Z")])


class Churn(System):
    """Each frame gives entities a B, notes how many have one, and takes it away again."""

    def __init__(self, entities: int) -> None:
        self.world, self.seen = World(), 0
        self.world.write(self.world.create(A, count=entities), A, value=np.arange(entities))
        self.world.add_system(self)
        self.step = self.world.update

    def give(self, state: SystemState) -> None:
        raise NotImplementedError

    def take(self, state: SystemState) -> None:
        raise NotImplementedError

    def on_update(self, state: SystemState) -> None:
        self.give(state)
        self.seen += len(state.query(B))
        self.take(state)

    def result(self) -> list[float]:
        left = len(self.world.query(B))
        self.give(self.state)
        sums = [self.world.read(self.world.query(kind), kind).value.sum(dtype=np.float64) for kind in (A, B)]
        return [self.seen, left, *sums]


class EntityCycle(Churn):
    def give(self, state: SystemState) -> None:
        values = self.world.read(state.query(A), A).value
        self.world.write(self.world.create(B, count=len(values)), B, value=values)

    def take(self, state: SystemState) -> None:
        self.world.destroy(state.query(B))


class AddRemove(Churn):
    def give(self, state: SystemState) -> None:
        self.world.add(state.query(A), B(1))

    def take(self, state: SystemState) -> None:
        self.world.remove(state.query(B), B)
