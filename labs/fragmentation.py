"""One horde stored twice: with its squad number in a plain component, and in a shared one."""

import math
from functools import partial

import numpy as np

from labkit import Button, Lab, Picture, Readout, Slider, Task, format_bytes
from labkit.views import Series, line_chart
from minidots import RO, RW, World, burst, component, job
from minidots.mathematics import float3
from minidots.transforms import LocalTransform

from ._batches import race

ZOMBIES = 10_000
MOST_SQUADS = 2_000
SWEEP = (1, 10, 100, 250, 500, 1_000, MOST_SQUADS)
CHUNK_BYTES = 16 * 1024
SQUAD_COLOURS = ("orange", "purple", "green", "pink", "teal")
MAP_HEIGHT, NARROW_MAP_HEIGHT = 190, 100


@component
class Velocity:
    value: float3 = float3(0, 0, 1)


@component
class SquadNumber:
    value: int


@component(shared=True)
class Squad:
    value: int


@burst
@job
def move(transform: RW[LocalTransform], velocity: RO[Velocity], dt: float) -> None:
    transform.position += velocity.value * dt


def plain_horde(squads: int) -> World:
    world = World()
    horde = world.create(LocalTransform, Velocity, SquadNumber, count=ZOMBIES)
    world.write(horde, SquadNumber, value=np.arange(ZOMBIES) % squads)
    return world


def shared_horde(squads: int) -> World:
    world = World()
    for squad in range(squads):
        world.create(LocalTransform, Velocity, Squad(squad), count=len(range(squad, ZOMBIES, squads)))
    return world


class Fragmentation(Lab):
    """What does each new shared value cost?

    Split 10,000 zombies into more and more squads, and watch their chunks empty and their job slow down.
    """

    shared_values = Slider(1, MOST_SQUADS, default=250, log=True, label="Squads")
    measure = Button("Measure the whole range", primary=True)

    chunks = Readout("Chunks")
    occupancy = Readout("Occupancy", unit="%", digits=1)
    memory = Readout("Chunk memory", unit="MiB", digits=1)
    slowdown = Readout("Time against plain", unit="×", digits=1)

    def setup(self) -> None:
        self.times: dict[int, dict[str, float]] = {}
        self.build()

    def build(self) -> None:
        self.plain, self.shared = plain_horde(self.shared_values), shared_horde(self.shared_values)
        # For each chunk: how full it is, and its colour.
        self.plain_chunks = [(chunk.count / chunk.capacity, "blue") for chunk in self.plain.chunks]
        self.shared_chunks = [
            (chunk.count / chunk.capacity, SQUAD_COLOURS[chunk[Squad].value % len(SQUAD_COLOURS)])
            for chunk in self.shared.chunks
        ]

    def on_shared_values(self) -> Task:
        self.build()
        return self.time_job([self.shared_values])

    def on_measure(self) -> Task:
        self.times = {}  # Earlier points were timed under another load, and would show as spikes.
        return self.time_job(sorted({*SWEEP, self.shared_values}))

    def time_job(self, settings: list[int]) -> Task:
        for done, squads in enumerate(settings):
            progress = done / len(settings), f"Timing the job with {squads:,} shared values"
            yield progress
            shared = self.shared if squads == self.shared_values else shared_horde(squads)
            worlds = {"plain": self.plain, "shared": shared}
            jobs = {name: partial(move.run, world, dt=1 / 60) for name, world in worlds.items()}
            self.times[squads] = yield from race(jobs, progress)

    def draw(self, picture: Picture) -> None:
        self.chunks = chunks = len(self.shared_chunks)
        self.occupancy = occupancy = 100 * sum(level for level, _ in self.shared_chunks) / chunks
        self.memory = chunks * CHUNK_BYTES / 2**20
        times = self.times.get(self.shared_values)
        self.slowdown = times["shared"] / times["plain"] if times else None

        maps = (self.plain_chunks, self.shared_chunks)
        if picture.narrow:
            pitch = min(_pitch(chunks, picture.width, NARROW_MAP_HEIGHT), 16)
            plain, shared = self.titles()
            panels = [picture.area(NARROW_MAP_HEIGHT / 2, title=plain), picture.area(NARROW_MAP_HEIGHT, title=shared)]
        else:
            panels = list(picture.panels(self.titles(), height=MAP_HEIGHT))
            pitch = _pitch(chunks, panels[1].width, MAP_HEIGHT)
        for panel, shown in zip(panels, maps, strict=True):
            _draw_chunks(panel, shown, pitch)

        lines = [
            Series(label, [(squads, 1000 * self.times[squads][name]) for squads in sorted(self.times)], colour)
            for name, label, colour in (("shared", "Shared component", "orange"), ("plain", "Plain component", "blue"))
        ]
        picture.add(
            line_chart(
                lines,
                x_label="Squads",
                y_label="Microseconds to move all 10,000, measured",
                log_x=True,
                x_range=(1, MOST_SQUADS),
                cursor=(self.shared_values, f"{self.shared_values:,}"),
                empty="Move the slider, or press Measure",
                height=130 if picture.narrow else 190,
            )
        )
        picture.describe(
            f"With {self.shared_values:,} shared value{'s' * (self.shared_values > 1)}, the horde takes {chunks:,} "
            f"chunks that are {occupancy:.0f}% full. With the squad in a plain component it takes {len(maps[0])}."
        )

    def titles(self) -> list[str]:
        return [
            f"{kind}: {len(chunks):,} chunks, {format_bytes(len(chunks) * CHUNK_BYTES)}"
            for kind, chunks in (("Plain", self.plain_chunks), ("Shared", self.shared_chunks))
        ]


def _pitch(chunks: int, width: float, height: float) -> int:
    """The largest distance from one chunk to the next at which all of them fit."""
    return next((pitch for pitch in range(30, 3, -1) if math.ceil(chunks / (width // pitch)) * pitch <= height), 3)


def _draw_chunks(panel: Picture, chunks: list[tuple[float, str]], pitch: int) -> None:
    """A square for each chunk, filled from the bottom as far as it is full."""
    columns, side = int(panel.width // pitch), pitch - (2 if pitch > 8 else 1)
    squares, fills = [], dict[str, list[tuple[float, float, float, float]]]()
    for index, (level, colour) in enumerate(chunks):
        x, y = index % columns * pitch, index // columns * pitch
        squares.append((x, y, side, side))
        depth = max(side * level, 0.7)  # Any thinner, and it would not show.
        fills.setdefault(colour, []).append((x, y + side - depth, side, depth))
    panel.rects(squares, fill="grey-soft")
    for colour, boxes in fills.items():
        panel.rects(boxes, fill=colour)
