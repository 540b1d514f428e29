"""The movement lab's rule as a parallel job on 50,000 entities, in batches that keep the caches warm."""

from bench._movement import ENTITIES, MOVING, ours_and_bitecs
from bench.harness import Bench, Target, Timings, race

TARGETS = [Target(against="objects", times=100), Target(against="bitecs", times=2.5)]


def measure(bench: Bench) -> Timings:
    fast = ours_and_bitecs(bench)
    slow = {name: bench.python(MOVING, backend=name, entities=ENTITIES) for name in ("objects", "numpy")}
    # Objects and JavaScript calculate with doubles, and the engine with floats.
    short = race(fast | slow, steps=10, rounds=9, tolerance=1e-3)
    # The slow two empty the caches, so the fast two race again alone. `movement_frame` times them with empty caches.
    return short | race(fast, steps=100, rounds=21, tolerance=1e-2)
