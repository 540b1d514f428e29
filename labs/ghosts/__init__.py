"""Trades the bytes of snapshots against the error that a client sees."""

from dataclasses import replace

from labkit import Button, Checkbox, Lab, Picture, Readout, Select, Slider, Tabs, Task, soft
from labkit.views import Series, legend, line_chart

from .horde import DEPTH, TICK_RATE, WIDTH, Horde, Settings

QUANTIZATIONS = {"1": "1 (metres)", "10": "10", "100": "100 (cm)", "1000": "1000 (mm)", "0": "Off (exact)"}
SWEPT_RATES = {60: "blue", 20: "purple", 5: "teal"}
SMALLEST_ERROR = 0.01  # Centimetres: the foot of the chart.


class Ghosts(Lab):
    """What does accuracy cost in bytes?

    A server sends a walking horde to a client. Round the positions, send them less often, and see what is lost.
    """

    view = Tabs({"horde": "The horde", "chart": "Error against bandwidth"})
    quantization = Select(QUANTIZATIONS, default="1", group="Snapshots")
    snapshot_rate = Select(["60", "30", "20", "10", "5", "2"], default="60", label="Per second", group="Snapshots")
    snapshot_size = Slider(100, 1400, default=1400, unit="B", label="Size limit", group="Snapshots")
    delta = Checkbox(True, label="Delta compression", group="Snapshots")
    zombies = Slider(1, 150, default=30, group="Horde")
    walking = Slider(0, 100, default=100, unit="%", group="Horde")
    static = Checkbox(False, label="Static optimisation", group="Horde")
    measure = Button("Chart twelve settings", primary=True)

    bytes_per_second = Readout("Bytes per second", digits=0)
    error_cm = Readout("Typical error", unit="cm")
    delay_ms = Readout("Shown late by", unit="ms", digits=0)
    deferred = Readout("Left out of a snapshot")

    charted: Settings | None = None

    def setup(self) -> None:
        quantization, rate = int(self.quantization), int(self.snapshot_rate)
        self.settings = Settings(
            self.zombies, self.walking, quantization, rate, self.snapshot_size, self.delta, self.static
        )
        self.horde, self.owed = Horde(self.settings), 0.0
        # The chart varies these two itself. A change to anything else makes it out of date.
        others = replace(self.settings, quantization=0, snapshot_rate=0)
        if others != self.charted:
            self.charted = others
            self.curves: dict[int, list[tuple[float, float]]] = {}

    def restart(self) -> None:
        before = self.horde
        self.setup()
        self.horde.settle()
        if before.measured:
            self.say(
                f"From {before.bytes_per_second:,} to {self.horde.bytes_per_second:,} bytes a second, "
                f"and from {before.error_cm:.2f} to {self.horde.error_cm:.2f} cm of error."
            )

    on_quantization = on_snapshot_rate = on_snapshot_size = on_delta = on_zombies = on_walking = on_static = restart

    def on_measure(self) -> Task:
        self.view = "chart"
        self.curves = {}
        trials = [(rate, steps) for rate in SWEPT_RATES for steps in (1, 10, 100, 1000)]
        for done, (rate, steps) in enumerate(trials):
            yield done / len(trials), f"{rate} snapshots a second, quantization {steps}"
            horde = Horde(replace(self.settings, snapshot_rate=rate, quantization=steps))
            horde.settle()
            self.curves.setdefault(rate, []).append(_point(horde))
        self.say("Each line is one snapshot rate, and runs from quantization 1, at the top, down to 1000.")

    def step(self, dt: float) -> None:
        if not self.horde.measured:
            self.horde.settle()
        self.owed = min(self.owed + dt * TICK_RATE, 3)
        while self.owed > 0.5:
            self.owed -= 1
            self.horde.update(1 / TICK_RATE)

    def draw(self, picture: Picture) -> None:
        horde, measured = self.horde, self.horde.measured
        self.bytes_per_second = horde.bytes_per_second if measured else None
        self.error_cm = horde.error_cm if measured else None
        self.delay_ms = horde.delay_ms if measured else None
        self.deferred = horde.server.statistics.deferred_ghosts if measured else None

        if self.view == "horde":
            self.draw_horde(picture.area(title="The horde, over a model link"))
        else:
            self.draw_chart(picture)
        step = f"rounded to {100 / self.settings.quantization:g} cm" if self.settings.quantization else "exact"
        picture.describe(
            f"The server sends {self.snapshot_rate} snapshots a second, with positions {step}. "
            "The further a square is from its circle, the more the client has wrong."
        )

    def draw_horde(self, picture: Picture) -> None:
        horde = self.horde
        field = picture.area(min(330, picture.width * DEPTH / WIDTH), fill="panel")
        field.camera(0, 0, WIDTH, DEPTH, y_up=True)
        for x, z in horde.truth.tolist():
            field.circle(x, z, 0.3, fill=soft("blue"), stroke="blue")
        for (x, z), (true_x, true_z) in zip(horde.seen.tolist(), horde.seen_truth.tolist(), strict=True):
            if abs(x - true_x) + abs(z - true_z) > 0.2:
                field.line(true_x, true_z, x, z, stroke="orange", stroke_width=1.5)
            field.rect(x - 0.14, z - 0.14, 0.28, 0.28, fill="orange")
        picture.add(legend({"Circle: the server's zombie": "blue", "Square: the client's ghost": "orange"}))

    def draw_chart(self, picture: Picture) -> None:
        horde, measured = self.horde, self.horde.measured
        series = [Series(f"{rate} Hz", points, SWEPT_RATES[rate]) for rate, points in self.curves.items()]
        picture.add(
            line_chart(
                [*series, Series("Now", [_point(horde)] if measured else [], "orange")],
                x_label="Bytes per second",
                y_label="Error (cm)",
                log_x=True,
                log_y=True,
                x_range=(10, 100_000),
                y_range=(SMALLEST_ERROR, 1000),
                height=260 if picture.narrow else 360,
            )
        )


def _point(horde: Horde) -> tuple[float, float]:
    return max(horde.bytes_per_second, 10), max(horde.error_cm, SMALLEST_ERROR)
