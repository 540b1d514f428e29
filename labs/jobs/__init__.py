"""Where a parallel job starts to pay: costs measured on the engine, shared among modelled workers."""

from collections import deque

from labkit import Lab, Picture, Readout, Slider, Tabs, format_number
from labkit.views import Series, Span, legend, line_chart, timeline

from .horde import Stopwatch, make_horde
from .model import Costs, Turn, chunks_to_break_even, ready_at, share_out, speed_up

MOST_WORKERS = 8
MOST_ZOMBIES = 100_000
_UNMEASURED = Costs(chunk=1, schedule=0, start=0)
_CHARTED_CHUNKS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 192, 384, 768)
_MOST_CHUNKS_DRAWN = 64
_SECONDS_BETWEEN_SAMPLES = 0.5


class Jobs(Lab):
    """When does a parallel job pay?

    Times a real job and its scheduling, then models how up to eight workers would share its chunks.
    """

    view = Tabs({"threads": "The threads", "chart": "The speed-up"})
    entities = Slider(100, MOST_ZOMBIES, default=2_000, log=True, label="Zombies")
    work = Slider(1, 100, default=10, log=True, label="Work per zombie")
    workers = Slider(1, MOST_WORKERS, default=4, label="Workers")

    chunks = Readout("Chunks")
    chunk_us = Readout("One chunk", unit="µs")
    schedule_us = Readout("Scheduling", unit="µs")
    start_us = Readout("Starting a worker", unit="µs")
    speed_up = Readout("Speed-up (model)", unit="×", digits=2)
    break_even = Readout("Pays from (model)", unit="chunks")

    def setup(self) -> None:
        self.stopwatch: Stopwatch | None = None
        self.samples: deque[Costs] = deque(maxlen=9)
        self.until_sample = 0.0
        self._count_chunks()
        self._model()

    def step(self, dt: float) -> None:
        self.until_sample -= dt
        if self.until_sample <= 0 or self.paused:
            self._sample()

    def on_entities(self) -> None:
        self._count_chunks()
        self._sample()

    def on_work(self) -> None:
        self.samples.clear()
        self._sample()

    def on_workers(self) -> None:
        self._sample()

    def _count_chunks(self) -> None:
        (archetype,) = (archetype for archetype in make_horde(self.entities).archetypes if archetype.entity_count)
        self.capacity = archetype.capacity
        self.fills = [count / self.capacity for count in archetype.chunk_counts]

    def _sample(self) -> None:
        self.stopwatch = self.stopwatch or Stopwatch(self.capacity)
        self.samples.append(self.stopwatch.measure(self.work))
        self.until_sample = _SECONDS_BETWEEN_SAMPLES if len(self.samples) == self.samples.maxlen else 0
        self._model()

    def _model(self) -> None:
        # Other programs only ever add to a time, so the least of the recent samples is the truest.
        costs = Costs(*map(min, zip(*self.samples, strict=True))) if self.samples else _UNMEASURED
        self.costs, self.turns = costs, share_out(self.fills, self.workers, costs)
        self.alone, self.shared = sum(self.fills) * costs.chunk, max(turn.end for turn in self.turns)
        self.curve = [
            (count * self.capacity, speed_up([1.0] * count, self.workers, costs)) for count in _CHARTED_CHUNKS
        ]
        self.chunks = len(self.fills)
        if self.samples:
            self.chunk_us, self.schedule_us, self.start_us = costs
            self.speed_up = self.alone / self.shared
            self.break_even = chunks_to_break_even(self.workers, costs, MOST_ZOMBIES // self.capacity)

    def draw(self, picture: Picture) -> None:
        picture.describe(self._verdict())
        if self.view == "threads":
            self._draw_threads(picture.area(title="A model of the threads"))
        else:
            self._draw_chart(picture.area(title="Speed-up over Run (model)"))

    def _draw_threads(self, threads: Picture) -> None:
        lanes = ["Run", "Schedule", *(f"Worker {worker}" for worker in range(1, MOST_WORKERS + 1))]
        unit = "µs" if self.samples else "chunks"
        height = 21 if threads.narrow else 29
        threads.add(timeline(self._spans(), lanes=lanes, unit=unit, markers={"Done": self.shared}, lane_height=height))
        key = {"Main thread alone": "orange", "Overhead": "grey", "Chunks": "blue"}
        threads.add(legend(key, hatched=["Overhead"]))

    def _draw_chart(self, chart: Picture) -> None:
        name = f"{_workers(self.workers)}{'' if self.samples else ', if scheduling were free'}"
        chart.add(
            line_chart(
                [Series(name, self.curve, "blue", dashed=True)],
                x_label="Zombies",
                log_x=True,
                x_range=(100, MOST_ZOMBIES),
                y_range=(0, MOST_WORKERS),
                budget=(1, "Run"),
                cursor=(self.entities, "Now"),
                height=250 if chart.narrow else 330,
            )
        )

    def _spans(self) -> list[Span]:
        spans = [Span("Run", 0, self.alone, colour="orange")]
        if self.samples:
            spans.append(Span("Schedule", 0, self.costs.schedule, colour="grey", hatched=True))
            for worker in range(1, self.workers + 1):
                ready = ready_at(worker, self.costs)
                spans.append(Span(f"Worker {worker}", ready - self.costs.start, ready, colour="grey", hatched=True))
        few = len(self.turns) <= _MOST_CHUNKS_DRAWN
        for turn in self.turns if few else _joined(self.turns):
            spans.append(Span(f"Worker {turn.worker}", turn.start, turn.end, colour="blue"))
        return spans

    def _verdict(self) -> str:
        busy = len({turn.worker for turn in self.turns})
        idle = f" {_workers(self.workers - busy)} found no chunk left." if busy < self.workers else ""
        if not self.samples:
            return f"Workers take whole chunks. Nothing is timed yet, so this model leaves the overhead out.{idle}"
        outcome = "pays" if self.shared < self.alone else "does not pay"
        return (
            f"In this model, scheduling {outcome}: {format_number(self.shared)} µs on {_workers(self.workers)}, "
            f"against {format_number(self.alone)} µs for Run.{idle}"
        )


def _workers(count: int) -> str:
    return "1 worker" if count == 1 else f"{count} workers"


def _joined(turns: list[Turn]) -> list[Turn]:
    """One turn for each worker, from its first chunk to its last."""
    whole: dict[int, Turn] = {}
    for turn in turns:
        whole[turn.worker] = whole.get(turn.worker, turn)._replace(end=turn.end)
    return list(whole.values())
