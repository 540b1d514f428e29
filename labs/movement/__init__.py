"""The same horde moved by objects, by NumPy over chunks, and by a compiled system."""

import time
from collections import deque

from labkit import Lab, Picture, Readout, Select, Slider, Tabs, View, format_number
from labkit.views import bar_chart, code

from .._csharp import shown
from .backends import BACKENDS, SYSTEM, ZOMBIE, Backend
from .horde import COLOURS, RADIUS, spiral
from .systems import ChunkMovementSystem, move_chunk

NAMES = {"objects": "Objects", "numpy": "NumPy by chunk", "burst": "Burst"}
BAR_COLOURS = {"Objects": "orange", "NumPy by chunk": "purple", "Burst": "blue"}
SOURCE_TITLES = {
    "objects": "One call for each zombie, interpreted",
    "numpy": "One library call for each chunk",
    "burst": "The source that is compiled and run",
}
BUDGET_MS = 1000 / 60


class Movement(Lab):
    """How many zombies can one system move in a frame?

    Move up to 100,000 entities as objects, as NumPy arrays and as a compiled system, and time each.
    """

    view = Tabs({"horde": "The horde", "source": "The source"})
    entities = Slider(100, 100_000, default=20_000, log=True, label="Zombies")
    backend = Select(NAMES, default="burst", label="Back end")

    system_ms = Readout("Moving them", unit="ms")
    frame_ms = Readout("Whole frame", unit="ms", digits=1)
    frame = Readout("Frame")

    def setup(self) -> None:
        # The back end is made at the first step, so that the page goes live without waiting for the C# compiler.
        self.waiting, self.shades = spiral(self.entities)
        self.running: Backend | None = None
        self.samples: deque[float] = deque(maxlen=30)
        self.times: dict[str, float] = {}
        self.frame = 0

    def on_backend(self) -> None:
        if self.running:
            self.waiting, self.running = self.running.horde(), None
        self.samples.clear()

    def step(self, dt: float) -> None:
        if not self.running:
            self.running = BACKENDS[self.backend](self.waiting)
            self.running.update(0)  # A loop is compiled at its first run, which is no part of a frame's cost.
        began = time.perf_counter()
        self.running.update(dt)
        self.samples.append((time.perf_counter() - began) * 1000)
        # A mean copes with a coarse clock, and leaving out the slowest quarter copes with interruptions.
        typical = sorted(self.samples)[: len(self.samples) - len(self.samples) // 4]
        self.times[self.backend] = sum(typical) / len(typical)
        self.frame += 1

    def draw(self, picture: Picture) -> None:
        self.system_ms, self.frame_ms = self.times.get(self.backend), self.timing.frame_ms
        height = 190 if picture.narrow else 280
        if self.view == "source":
            picture.add(self.source(height), title=SOURCE_TITLES[self.backend])
        else:
            field = picture.area(height, title=f"{self.entities:,} zombies circle one survivor", fill="night")
            field.camera(0, 0, 2.02 * RADIUS, 1.8 * RADIUS)
            positions = self.running.positions() if self.running else self.waiting.positions
            field.crowd(positions, colour=COLOURS, shades=self.shades, size=1.6)
        bars = {name: self.times.get(backend) for backend, name in NAMES.items()}
        chart = bar_chart(
            bars,
            unit="ms",
            log=True,
            span=(0.001, 10_000),
            colours=BAR_COLOURS,
            highlight=NAMES[self.backend],
            budget=(BUDGET_MS, "A frame at 60 Hz"),
            empty="not tried yet",
        )
        picture.add(chart, title="Time to move them once (logarithmic scale)")
        picture.describe(self.verdict())

    def source(self, height: float) -> View:
        if self.backend == "numpy":
            return code(move_chunk, ChunkMovementSystem, height=height)
        return code(shown(SYSTEM if self.backend == "burst" else ZOMBIE), language="csharp", height=height)

    def verdict(self) -> str:
        mover = {"objects": "Interpreted objects move", "numpy": "NumPy moves", "burst": "The compiled system moves"}
        opening, own = f"{mover[self.backend]} {self.entities:,} zombies", self.times.get(self.backend)
        if not own:
            return f"{opening} along their orbits, once the code has loaded."
        opening += f" in {_rounded(100 * own / BUDGET_MS)}% of a 60 Hz frame"
        objects, burst = self.times.get("objects"), self.times.get("burst")
        if self.backend == "burst" and objects:
            return f"{opening}. Objects take {_rounded(objects / own)} times as long."
        if self.backend != "burst" and burst:
            return f"{opening}: {_rounded(own / burst)} times as long as Burst."
        return f"{opening}. Try another back end."


def _rounded(value: float) -> str:
    """Two significant figures, which is all that a live timing is good for."""
    return format_number(float(f"{value:.2g}"))
