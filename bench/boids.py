"""A whole step of 10,000 boids on one thread, as scattered and once clustered; then the largest flock with threads."""

from bench.harness import Bench, Target, Timings, race

_BOIDS = 10_000
_BUDGET_MS = 16.6
_STEPS = 3
_FLOCKING = "bench.contenders.boids:Flocking"
_IMPORT = "from bench.contenders import boids\n"

TARGETS = [
    Target(against="javascript", times=2),
    Target(against="clustered.javascript", times=2, ours="clustered.chunkwise"),
]


def measure(bench: Bench) -> Timings:
    timings = _against_javascript(bench, "Scattered", flown=0)
    clustered = _against_javascript(bench, "Clustered", flown=600)
    timings |= {f"clustered.{name}": milliseconds for name, milliseconds in clustered.items()}
    return timings | _with_threads(bench)


def _against_javascript(bench: Bench, title: str, *, flown: int) -> Timings:
    settings = bench.evaluate(f"{_IMPORT}boids.settings({_BOIDS}, {flown}, {_STEPS})")
    contenders = {
        "chunkwise": bench.python(_FLOCKING, count=_BOIDS, flown=flown),
        "javascript": bench.javascript("boids.js:flock", **settings, filterFirst=False),
        "javascript_two_pass": bench.javascript("boids.js:flock", **settings, filterFirst=True),
    }
    timings = race(contenders, steps=_STEPS, rounds=21, warm_up=5, tolerance=2e-4)
    neighbours, checks, *_ = contenders["chunkwise"].result()
    if not 20 <= neighbours <= 40:
        raise ValueError(f"{title}, a boid has {neighbours:.1f} neighbours. The targets are set for 20 to 40.")
    verdict = "met" if timings["chunkwise"] <= _BUDGET_MS else "MISSED"
    bench.note(f"{title}: {neighbours:.1f} neighbours from {checks:.0f} checks a boid; {_BUDGET_MS} ms: {verdict}.")
    return timings


def _with_threads(bench: Bench) -> Timings:
    """Comes down from 50,000 until a step, copies included, fits the budget."""
    timings: Timings = {}
    count = 50_000
    while count >= _BOIDS:
        contenders = {
            f"{count}.{name}": bench.python(_FLOCKING, count=count, flown=150, threads=threads)
            for name, threads in (("one_thread", False), ("chunkwise", True))
        }
        timings |= race(contenders, steps=_STEPS, rounds=9, warm_up=2, tolerance=0)
        milliseconds = timings[f"{count}.chunkwise"]
        if milliseconds <= _BUDGET_MS:
            neighbours = contenders[f"{count}.chunkwise"].result()[0]
            threads = bench.evaluate(f"{_IMPORT}boids.threads_used()")
            bench.note(f"{count:,} boids, with {neighbours:.1f} neighbours, fit in a frame on {threads} threads.")
            return timings
        count = int(count * _BUDGET_MS / milliseconds) // 2_500 * 2_500
    bench.note(f"Not even {_BOIDS:,} boids fit in a frame with threads.")
    return timings
