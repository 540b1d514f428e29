"""Cubes turned five ways, timed here and set beside a published study of the same five in Unity."""

import numpy as np

from labkit import Button, Lab, Picture, Readout, Select, Slider, Tabs, Task, format_number
from labkit.views import Series, code, line_chart, note

from .._csharp import shown
from .drawing import SPAN, draw_ladder
from .rungs import RUNGS, SOURCE, Floats, threads_used
from .study import COUNTS, CREDIT, FIGURES, nearest_count
from .timing import time_rung

PUBLISHED = {"rotation": "Rotation only", "frame": "Whole frame"}
WHY = (
    "Why our order differs: here C# without Burst is interpreted, on one thread. Reading a chunk "
    "adds to the interpreter's work, and Parallel gains no cores. Nothing here pays for rendering."
)
TOLERANCE = 1e-5  # Compiled code has a sine of its own.


class Ladder(Lab):
    """Which step from objects to Burst buys the speed?

    Turn up to 100,000 cubes in five ways, each one change from the last, beside published figures from Unity.
    """

    view = Tabs({"ladder": "Ladder", "growth": "By count", "source": "The source", "notes": "Notes"})
    cubes = Slider(10, 100_000, default=10_000, log=True, label="Cubes")
    published = Select(PUBLISHED, default="rotation", label="Published figures", restarts=False)
    measure = Button(primary=True)

    ms_objects = Readout("Objects", unit="ms")
    ms_ecs = Readout("ECS", unit="ms")
    ms_job = Readout("One job", unit="ms")
    ms_parallel = Readout("Parallel", unit="ms")
    ms_burst = Readout("Burst", unit="ms")

    def setup(self) -> None:
        self.times: dict[int, dict[str, float]] = {}
        self.threads: dict[int, int] = {}

    def on_cubes(self) -> None:
        """Keeps what has been measured, which `setup` would discard."""

    def on_measure(self) -> Task:
        counts = [count for count in COUNTS if count < self.cubes] + [self.cubes]
        self.times = {count: times for count, times in self.times.items() if count not in counts}
        # Timing a few cubes takes many repeats, so each count costs at least as much as some thousands of cubes.
        total, done = len(RUNGS) * sum(max(count, 3_000) for count in counts), 0.0
        for count in counts:
            expected: Floats | None = None
            share = max(count, 3_000) / total
            for name, rung in RUNGS.items():
                milliseconds, rotations = yield from time_rung(rung, count, done, share)
                expected = rotations if expected is None else expected
                if not np.allclose(rotations, expected, rtol=0, atol=TOLERANCE):
                    raise RuntimeError(f"{rung.label} and Objects gave {count:,} cubes different rotations.")
                self.times.setdefault(count, {})[name] = milliseconds
                done += share
            self.threads[count] = threads_used()

    def draw(self, picture: Picture) -> None:
        here, figures = self.times.get(self.cubes, {}), FIGURES[self.published]
        self.ms_objects, self.ms_ecs, self.ms_job, self.ms_parallel, self.ms_burst = map(here.get, RUNGS)
        count, what = nearest_count(self.cubes), PUBLISHED[self.published].lower()
        published = {name: row[COUNTS.index(count)] for name, row in figures.items()}
        picture.describe(self.verdict(here, published, count))
        if self.view == "ladder":
            ladder = picture.area(title=f"Turning {self.cubes:,} cubes once (log scale)")
            draw_ladder(ladder, here, published, ("Measured here", f"Unity, {count:,} cubes, {what}"))
        elif self.view == "growth":
            self.draw_growth(picture, what)
        elif self.view == "source":
            picture.add(code(shown(SOURCE), language="csharp", height=340 if picture.narrow else 290))
        else:
            picture.add(note(WHY))
            picture.add(note(CREDIT))

    def draw_growth(self, picture: Picture, what: str) -> None:
        figures = FIGURES[self.published]
        ours, theirs = [], []
        for name, rung in RUNGS.items():
            points = [(cubes, times[name]) for cubes, times in sorted(self.times.items()) if name in times]
            ours.append(Series(rung.label, points, rung.colour))
            theirs.append(Series(rung.label, list(zip(COUNTS, figures[name], strict=True)), rung.colour, dashed=True))
        panels = picture.panels(["Here: rotation only", f"Unity, published: {what}"])
        for panel, series in zip(panels, (ours, theirs), strict=True):
            panel.add(
                line_chart(
                    series,
                    x_label="Cubes",
                    y_label="ms",
                    log_x=True,
                    log_y=True,
                    height=140 if picture.narrow else 290,
                    x_range=(COUNTS[0], COUNTS[-1]),
                    y_range=SPAN,
                )
            )

    def verdict(self, here: dict[str, float], published: dict[str, float], count: int) -> str:
        if len(here) < len(RUNGS):
            objects, ecs, compiled = (format_number(published[name]) for name in ("objects", "ecs", "burst"))
            what = "turning" if self.published == "rotation" else "a whole frame of"
            return (
                f"In Unity, {what} {count:,} cubes took {objects} ms as objects, {ecs} ms with plain ECS and "
                f"{compiled} ms with Burst. Measure times all five here."
            )
        ratio = here["objects"] / here["burst"]
        times = format_number(float(f"{max(ratio, 1 / ratio):.2g}"))
        outcome = f"is {times} times as fast as objects" if ratio >= 1 else f"takes {times} times as long as objects"
        threads = self.threads[self.cubes]
        return f"All five gave the same rotations. Burst, on {threads} thread{'s' * (threads > 1)}, {outcome}."
