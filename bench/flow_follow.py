"""Moving 50,000 zombies along a flow field that is already built, in C#."""

from bench._flow import race_followers
from bench.harness import Bench, Target, Timings

TARGETS = [Target(against="javascript", times=2)]


def measure(bench: Bench) -> Timings:
    return race_followers(bench, rebuild=False)
