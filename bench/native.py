"""The movement lab's job on 100,000 entities, through `schedule_parallel`, on CPython."""

from bench._movement import MOVING
from bench.harness import Bench, Target, Timings, race

ENTITIES = 100_000
TARGETS = [Target(against="numpy", times=2), Target(against="esper", times=50)]


def measure(bench: Bench) -> Timings:
    contenders = {
        "chunkwise": bench.cpython(MOVING, backend="burst", entities=ENTITIES),
        "numpy": bench.cpython("bench.contenders.native:Numpy", entities=ENTITIES),
        "esper": bench.cpython("bench.contenders.native:Esper", entities=ENTITIES),
    }
    return race(contenders, steps=10, rounds=11, tolerance=1e-3)
