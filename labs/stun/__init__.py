"""The same combat under a tag, an enabled bit and a field."""

import gc
import time

import numpy as np

from labkit import Button, Lab, Picture, Readout, Slider, Tabs, Task, format_bytes
from labkit.views import Series, bar_chart, legend, line_chart, note

from .._batches import race
from .combat import Battles, Fighter
from .drawing import draw_memory, height_for

ZOMBIES = 10_000
TIMED_ZOMBIES = 100_000  # With fewer, Python's fixed cost for a batch of moves hides the cost of each move.
SETTLE_SECONDS = 0.3
SWEEP = (0.0, 2.0, 5.0, 10.0, 25.0, 50.0)
LABELS = {"tag": "Tag", "enabled": "Enabled bit", "field": "Field"}
COLOURS = {"tag": "red", "enabled": "blue", "field": "green"}

CAVEAT = (
    f"The times are for the same fight among {TIMED_ZOMBIES:,} zombies. Whole frames include interpreted bookkeeping, "
    "which hides the tag's win when changes are rare. The bars time compiled code."
)


class Stun(Lab):
    """Should a stun be a tag, an enabled bit or a field?

    Three worlds play out one fight among 10,000 zombies. Compare what each copies, and how long it takes.
    """

    view = Tabs({"memory": "In memory", "times": "Measured times"})
    hit_rate = Slider(0.0, 50.0, default=2.0, step=0.5, unit="%", label="Hit rate")
    stun_frames = Slider(1, 600, default=10, log=True, label="Stun lasts", unit="frames")
    measure = Button("Measure the whole range", primary=True)

    migrations_tag = Readout("Migrations: tag")
    migrations_enabled = Readout("Migrations: bit")
    migrations_field = Readout("Migrations: field")
    bytes_moved = Readout("Moved: tag", unit="B")
    stunned = Readout("Stunned now")

    def setup(self) -> None:
        self.frame_times: dict[float, dict[str, float]] = {}
        self.walk_times: dict[float, dict[str, float]] = {}
        self.restart()

    def restart(self) -> None:
        self.battles = Battles(ZOMBIES, self.hit_rate, self.stun_frames)

    def step(self, dt: float) -> None:
        self.battles.play()

    def on_hit_rate(self) -> Task:
        self.restart()
        self.battles.play()
        return self.time_once_settled()

    def on_stun_frames(self) -> Task:
        self.frame_times, self.walk_times = {}, {}
        return self.on_hit_rate()

    def on_measure(self) -> Task:
        self.view = "times"
        self.frame_times, self.walk_times = {}, {}
        return self.time_rates(sorted({*SWEEP, self.hit_rate}))

    def time_once_settled(self) -> Task:
        """Building the large hordes would make a dragged slider stutter. The next move cancels this wait."""
        until = time.perf_counter() + SETTLE_SECONDS
        while time.perf_counter() < until:
            yield None
        yield from self.time_rates([self.hit_rate])

    def time_rates(self, rates: list[float]) -> Task:
        for done, rate in enumerate(rates):
            progress = done / len(rates), f"Timing a hit rate of {rate:g}%"
            yield progress
            yield from self.time_rate(rate, progress)

    def time_rate(self, rate: float, progress: tuple[float, str]) -> Task:
        gc.collect()  # The last three worlds hold some 45 MB, and a browser's heap never shrinks.
        three = Battles(TIMED_ZOMBIES, rate, self.stun_frames).by_name.items()
        frames = yield from race({name: battle.play for name, battle in three}, progress)
        self.walk_times[rate] = yield from race({name: battle.walk for name, battle in three}, progress)
        self.frame_times[rate] = frames

    def draw(self, picture: Picture) -> None:
        battles = self.battles.by_name
        played = self.battles.tag.frame > 0
        counters = {name: battle.world.counters for name, battle in battles.items()}
        self.migrations_tag = counters["tag"].migrations if played else None
        self.migrations_enabled = counters["enabled"].migrations if played else None
        self.migrations_field = counters["field"].migrations if played else None
        self.bytes_moved = counters["tag"].bytes_moved if played else None

        titles = [
            f"{LABELS[name]}: {format_bytes(counted.bytes_moved)} moved this frame" if played else LABELS[name]
            for name, counted in counters.items()
        ]
        field = battles["field"].world
        self.stunned = int(np.count_nonzero(field.read(field.query(Fighter), Fighter).frames_left))
        if self.view == "memory":
            for title, battle in zip(titles, battles.values(), strict=True):
                draw_memory(picture.area(height_for(picture.width), title=title), battle)
            picture.add(legend({"A chunk": "grey-soft", "A stunned zombie in it": "yellow"}))
        else:
            self.draw_times(picture)
            picture.add(note(CAVEAT))

        if not self.battles.agree():
            raise AssertionError("The three worlds no longer play the same fight, so they cannot be compared.")
        picture.describe(
            "The same zombies are stunned in all three worlds. "
            + (
                "The tag gathers them in chunks of their own; the bit and the field leave them where they are."
                if self.hit_rate
                else "With no hits that is none of them, and nothing moves."
            )
        )

    def draw_times(self, picture: Picture) -> None:
        frames, walks = picture.panels(["A whole frame, measured", "The walking job alone"], weights=[3, 2])
        rates = sorted(self.frame_times)
        lines = [
            Series(label, [(rate, self.frame_times[rate][name]) for rate in rates], COLOURS[name])
            for name, label in LABELS.items()
        ]
        frames.add(
            line_chart(
                lines,
                x_label="Per cent hit each frame",
                y_label="Milliseconds",
                x_range=(0, SWEEP[-1]),
                cursor=(self.hit_rate, f"{self.hit_rate:g}%"),
                empty="Move a slider, or press Measure",
                height=130 if picture.narrow else 280,
            )
        )
        times = self.walk_times.get(self.hit_rate)
        bars = {label: 1000 * times[name] if times else None for name, label in LABELS.items()}
        walks.add(bar_chart(bars, unit="µs", colours={LABELS[name]: colour for name, colour in COLOURS.items()}))
