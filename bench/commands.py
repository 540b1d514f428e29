"""Of 50,000 entities, a parallel job destroys a scattered tenth and spawns as many from a prefab. Then playback."""

import numpy as np

from bench.contenders.commands import LIFETIME
from bench.harness import Bench, Target, Timings, race

ENTITIES = 50_000
TARGETS = [Target(against="bitecs", times=2)]


def measure(bench: Bench) -> Timings:
    lives = (np.random.default_rng(1).permutation(ENTITIES) % LIFETIME + 1).tolist()
    contenders = {
        "chunkwise": bench.python("bench.contenders.commands:Rotting", lives=lives),
        "bitecs": bench.javascript("commands.js:bitecs", lives=lives),
    }
    return race(contenders, steps=3, rounds=21, tolerance=0)
