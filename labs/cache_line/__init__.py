"""One component read from every zombie, as a field of an object and as a packed array."""

from labkit import Button, Lab, Picture, Readout, Slider, Tabs, Task, View, format_number
from labkit.views import Series, legend, line_chart
from minidots import Allocator, NativeArray

from .drawing import LARGEST_OBJECT, USED, WASTED, fetched_lines
from .model import Layout
from .timing import ARENA_BYTES, WORD, Stopwatch

SIZES = (16, 32, 64, 128, 256, 384, LARGEST_OBJECT)
ROUNDS = 7
CURVES = {"Packed": USED, "Objects in order": WASTED, "Objects scattered": "red"}
KEY = {"Read": USED, "Fetched, but wasted": f"{WASTED}-soft", "Not fetched": "grey-soft"}


class CacheLine(Lab):
    """How much of what the processor fetches does your loop use?

    Fatten an object and watch 64-byte cache lines go to waste, then time both layouts in real memory.
    """

    view = Tabs({"lines": "Cache lines (a model)", "times": "Measured times"}, only_narrow=True)
    object_size = Slider(16, LARGEST_OBJECT, default=48, step=WORD, unit="B", label="Whole object")
    component_size = Slider(4, 64, default=12, step=WORD, unit="B", label="Part you read")
    entities = Slider(1, 100_000, default=10_000, log=True, label="Zombies")
    measure = Button("Measure", primary=True)

    lines_objects = Readout("Lines, objects")
    lines_packed = Readout("Lines, packed")
    useful_objects = Readout("Useful, objects", unit="%")
    useful_packed = Readout("Useful, packed", unit="%")
    ms_objects = Readout("Time, objects", unit="ms")
    ms_packed = Readout("Time, packed", unit="ms")

    def setup(self) -> None:
        self.times: dict[int, dict[str, float]] = {}  # By object size, then by curve.

    def on_object_size(self) -> None:
        """The chart covers every object size, so it stays."""

    def layout(self, stride: int) -> Layout:
        return Layout(max(stride, self.component_size), self.component_size, self.entities)

    def on_measure(self) -> Task:
        self.view = "times"
        self.times = {}
        chosen, packed = self.layout(self.object_size).stride, self.layout(self.component_size)
        sizes = sorted({chosen, *(size for size in SIZES if size >= self.component_size)})
        yield 0, "Filling memory"
        with (
            NativeArray(int, ARENA_BYTES // WORD, Allocator.PERSISTENT) as memory,
            NativeArray(int, 1, Allocator.PERSISTENT) as total,
        ):
            watch = Stopwatch(memory, total)
            rounds: dict[int, list[tuple[float, float, float]]] = {size: [] for size in sizes}
            for turn, size in enumerate(sizes * ROUNDS):
                yield turn / (len(sizes) * ROUNDS), "Reading each layout in turn"
                objects = self.layout(size)
                rounds[size].append((watch.time(packed), watch.time(objects), watch.time(objects, scattered=True)))
        # Other programs can only add to a timing, so the shortest is the truest.
        for size, timings in rounds.items():
            self.times[size] = dict(zip(CURVES, map(min, zip(*timings, strict=True)), strict=True))
        fastest, in_order, scattered = self.times[chosen].values()
        if fastest:
            self.say(
                f"On this device, {chosen} B objects took {in_order / fastest:.1f} times as long as the packed array "
                f"when read in order, and {scattered / fastest:.1f} times when scattered."
            )

    def draw(self, picture: Picture) -> None:
        objects, packed = self.layout(self.object_size), self.layout(self.component_size)
        self.lines_objects, self.lines_packed = objects.lines, packed.lines
        self.useful_objects, self.useful_packed = objects.useful, packed.useful
        measured = self.times.get(objects.stride, {})
        self.ms_objects, self.ms_packed = measured.get("Objects in order"), measured.get("Packed")

        if not picture.narrow or self.view == "lines":
            picture.add(fetched_lines(f"Objects of {objects.stride} B", objects))
            picture.add(fetched_lines(f"Packed array of {packed.stride} B", packed))
            picture.add(legend({"A model of 64 B lines:": "paper"} | KEY))
        if not picture.narrow or self.view == "times":
            picture.add(self.chart(objects.stride))
        if objects.stride > self.object_size:
            picture.describe(f"An object cannot be smaller than its part, so it counts as {objects.stride} B.")
        picture.describe(
            f"Objects make the processor fetch {format_number(objects.lines / packed.lines, 1)} times as many lines "
            f"as the packed array, and {100 - objects.useful:.0f}% of those bytes are wasted."
        )

    def chart(self, stride: int) -> View:
        curves = [
            Series(name, [(size, times[name]) for size, times in self.times.items()], colour)
            for name, colour in CURVES.items()
        ]
        return line_chart(
            curves,
            x_label="Object size in bytes",
            y_label=f"Measured: ms to read {self.entities:,}, best of {ROUNDS}",
            x_range=(0, LARGEST_OBJECT),
            cursor=(stride, f"{stride} B"),
            empty="Press Measure to time real memory",
            height=200,
        )
