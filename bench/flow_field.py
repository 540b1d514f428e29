"""Building a 256 × 256 flow field and moving 50,000 zombies along it, both in C#."""

from bench._flow import race_followers
from bench.harness import Bench, Target, Timings

TARGETS = [Target(against="javascript", times=1)]


def measure(bench: Bench) -> Timings:
    return race_followers(bench, rebuild=True)
