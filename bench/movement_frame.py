"""The work of `movement`, one step at a time. Between steps, other work empties the caches, as in a real frame."""

from bench._movement import ours_and_bitecs
from bench.harness import Bench, Target, Timings, race

OTHER_BYTES = 64 << 20  # Twice the last-level cache of most processors.
TARGETS = [Target(against="bitecs", times=1.3)]


def measure(bench: Bench) -> Timings:
    # The warm-up is long enough for the browser to have optimised both contenders.
    return race(ours_and_bitecs(bench, OTHER_BYTES), steps=1, rounds=101, warm_up=60, tolerance=1e-3)
