"""The ladder lab's top rung against Python objects, on 100,000 cubes. The lower rungs take seconds a frame."""

from bench.harness import Bench, Target, Timings, race

CUBES = 100_000
TARGETS = [Target(against="objects", times=100)]


def measure(bench: Bench) -> Timings:
    contenders = {
        name: bench.python("bench.contenders.ladder:Turning", rung=rung, cubes=CUBES)
        for name, rung in (("chunkwise", "burst"), ("objects", "objects"))
    }
    return race(contenders, steps=8, rounds=11)
