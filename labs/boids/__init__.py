"""A flock in a sphere, with each thing that makes it fast on a switch."""

import time

from labkit import Button, Checkbox, Lab, Picture, Readout, Select, Slider, Tabs

from .drawing import draw_close_up, draw_costs, draw_sky
from .flock import Flock, Weights
from .marked import Marked
from .source import SOURCES, program, source_view

# Past these, a step would take too much of a second for the page to stay in hand.
MOST_WITHOUT_GRID = 10_000
MOST_WITHOUT_BURST = 60
MOST_PAIR_CHECKS = MOST_WITHOUT_GRID**2
_SMOOTHING_MS = 250


def _weight(label: str) -> Slider[float]:
    return Slider(0.0, 3.0, default=1.0, step=0.1, label=label, group="Weights", restarts=False)


class Boids(Lab):
    """How many boids fit in a frame?

    A 3D flock of up to 50,000. Switch off the grid, Burst or the threads, and see what each was buying.
    """

    view = Tabs({"sky": "The flock", "boid": "One boid", "source": "The source"})
    uses_threads = True

    boids = Slider(10, 50_000, default=10_000, log=True, group="Work")
    grid = Checkbox(True, label="27-cell grid", group="Work")
    burst = Checkbox(True, group="Work")
    threads = Checkbox(True, group="Work")
    separation = _weight("Separation")
    alignment = _weight("Alignment")
    cohesion = _weight("Cohesion")
    avoidance = _weight("Avoid the wall")
    fear = _weight("Flee the hawk")
    source = Select({name: label for name, (label, _) in SOURCES.items()}, default="rules", restarts=False)
    restart = Button()

    step_ms = Readout("One step", unit="ms")
    frame_ms = Readout("Frame to frame", unit="ms")
    pair_checks = Readout("Pair checks")
    neighbours = Readout("Mean neighbours", digits=1)
    outside = Readout("Outside")
    frame = Readout("Frame")

    flock: Flock

    def setup(self) -> None:
        self.wanted = self.boids
        self.frame = 0
        self._scatter(self._affordable())

    def on_boids(self) -> None:
        self.wanted = self.boids
        self._refit(f"{self.boids:,} boids, in a sphere sized to keep them as crowded as before.")

    def on_grid(self) -> None:
        searched = "only the 27 cells round it" if self.grid else "every other boid, and finds the same neighbours"
        self._refit(f"Each boid now checks {searched}.")

    def on_burst(self) -> None:
        self._refit(f"The same three jobs now run {'as compiled WebAssembly' if self.burst else 'in an interpreter'}.")

    def on_threads(self) -> None:
        asked = "may now be split among threads; the sort stays on one" if self.threads else "now stay on one thread"
        self._refit(f"The two steering jobs {asked}.")

    def on_restart(self) -> None:
        self._scatter(self.boids)

    def step(self, dt: float) -> None:
        if (self.pair_checks or 0) > MOST_PAIR_CHECKS:
            self.wanted = MOST_WITHOUT_GRID
            self._scatter(self.wanted)
            self.say(
                "The flock crowded into so few cells that the grid had stopped helping, and a frame would soon have "
                f"taken seconds. The count was lowered to {self.boids:,}."
            )
        weights = Weights(self.separation, self.alignment, self.cohesion, self.avoidance, self.fear)
        began = time.perf_counter()
        self.flock.step(dt, weights, grid=self.grid, burst=self.burst, threads=self.threads)
        self._record((time.perf_counter() - began) * 1000)
        self.frame += 1
        self.pair_checks = self.flock.pair_checks
        self.neighbours = float(self.flock.neighbours.mean())

    def on_source(self) -> None:
        self.view = "source"

    def draw(self, picture: Picture) -> None:
        self.frame_ms, self.outside = self.timing.frame_ms, self.flock.outside
        self.enable("threads", self.burst)
        picture.describe(f"{self.boids:,} boids each steer by their neighbours; those that agree share a colour.")
        marked = Marked(self.flock, grid=self.grid)
        height = 230 if picture.narrow else 340
        if self.view == "source":
            picture.add(source_view(self.source, height))
        elif self.view == "boid":
            draw_close_up(picture.area(), self.flock, marked, height)
        else:
            draw_sky(picture.area(), self.flock, marked, height, hawk=self.fear > 0)
        draw_costs(picture.area(), self.step_ms, self.timing.work_ms, self._thread_words())

    def _affordable(self) -> int:
        """The count that was asked for, or else the most that these switches allow, with a word of why."""
        if not self.burst and self.wanted > MOST_WITHOUT_BURST:
            most, why = MOST_WITHOUT_BURST, f"In the interpreter, {self.wanted:,} boids would be far too slow to watch"
        elif not self.grid and self.wanted > MOST_WITHOUT_GRID:
            pairs = self.wanted * (self.wanted - 1)
            most, why = MOST_WITHOUT_GRID, f"Without the grid, {self.wanted:,} boids need {pairs:,} checks a frame"
        else:
            return int(self.wanted)
        self.say(f"{why}, so the count was lowered to {most:,}.")
        return most

    def _refit(self, sentence: str) -> None:
        """Keeps the flock flying through a change, unless its size has to change too."""
        self.say(sentence)
        self._timed_steps = 0
        self.boids = self._affordable()
        if self.boids != self.flock.count:
            self._scatter(self.boids)

    def _scatter(self, count: int) -> None:
        if hasattr(self, "flock"):
            self.flock.dispose()
        self.flock, self.boids = Flock.scattered(count), count
        self.step_ms = self.pair_checks = self.neighbours = None
        self._timed_steps = 0

    def _record(self, milliseconds: float) -> None:
        """Smooths the step's time. The first step after a change may include compiling, so the second replaces it."""
        self._timed_steps += 1
        share = 1 if self._timed_steps <= 2 else min(max(milliseconds, 16.6) / _SMOOTHING_MS, 1)
        self.step_ms = milliseconds * share + (self.step_ms or 0) * (1 - share)

    def _thread_words(self) -> str:
        if not self.burst:
            return "The interpreter has one thread."
        if not self._timed_steps:
            return ""
        if not self.threads:
            return "The jobs ran on one thread."
        use = program().thread_use("FollowRules")
        return f"The search ran on {use.threads} threads." if use.threads > 1 else use.reason
