"""One running lab: takes the reader's input and gives frames. The worker, first frames and tests all go through it."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any, Literal

from labkit.controls import Control
from labkit.errors import SettingError, suggest
from labkit.lab import Lab, Pointer, Task
from labkit.picture import Picture
from labkit.rendering import Rendered, render
from labkit.shapes import Camera

# A lab is laid out for the nearest of these widths, on the server and in the page alike, so going live moves nothing.
WIDTHS = (340, 580, 860)
LONGEST_STEP = 0.1


class Session:
    """Runs a lab. Settings that are out of range are clamped or refused, and `notices` says so."""

    def __init__(self, lab_class: type[Lab], settings: Mapping[str, object] | None = None) -> None:
        self.lab = lab_class()
        self.notices: list[str] = []
        self.progress: tuple[float, str] | None = None  # Of the task that is running, if one is.
        self._task: Task | None = None
        self._cameras: dict[str, Camera] = {}
        for name, given in (settings or {}).items():
            self._store(name, given)
        self.lab.setup()

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return dict(self.lab._values)

    def set(self, **changes: object) -> None:
        """Changes controls as a reader would. However many of them ask for a new `setup`, one will do."""
        self.notices = []
        restart = False
        for name, given in changes.items():
            control = self.lab._controls.get(name)
            handler = control and getattr(self.lab, control.handler[0], None)
            if handler and restart:
                restart = self._restart()
            before = self.lab._values.get(name)
            if not self._store(name, given) or control is None or self.lab._values[name] == before:
                continue
            if handler or control.restarts:
                self.cancel()
            self.lab.previous = before
            if control.kind != "tabs":  # Another picture of the same state leaves what was said about it true.
                self.lab._sentence = ""
            if handler:
                self._begin(handler(*control.handler[1:]))
            else:
                restart |= control.restarts
        if restart:
            self._restart()

    def press(self, name: str) -> None:
        """Presses a button."""
        control = self._control(name)
        self.cancel()
        self.notices, self.lab._sentence = [], ""
        self._begin(getattr(self.lab, control.handler[0], lambda *key: self.lab.setup())(*control.handler[1:]))

    def click(self, key: str) -> None:
        """Chooses the shape with this key."""
        self.notices, self.lab._sentence = [], ""
        self._begin(self.lab.on_click(key))

    def point(self, kind: Literal["down", "move", "up"], area: str, x: float, y: float) -> None:
        """Presses, drags or releases at a pixel of a named area in the last frame."""
        scale_x, scale_y, offset_x, offset_y = self._cameras.get(area, Camera())
        self.lab.on_pointer(Pointer(kind, area, (x - offset_x) / scale_x, (y - offset_y) / scale_y))

    def hold(self, keys: Iterable[str]) -> None:
        """Says which keys are down."""
        before, self.lab.held = self.lab.held, frozenset(keys)
        for key in sorted(self.lab.held - before):
            self.lab.on_key(key)

    def step(self, frames: int = 1, dt: float = 1 / 60) -> None:
        """Advances an animated lab."""
        for _ in range(frames):
            self.lab.step(min(dt, LONGEST_STEP))

    def work(self, seconds: float = float("inf")) -> None:
        """Runs the task, if there is one, for about this long; by default to its end."""
        deadline = time.perf_counter() + seconds
        while self._task is not None and self.progress is not None:
            try:
                report = next(self._task)
            except StopIteration:
                self._task = self.progress = None
                return
            if report is not None:
                fraction, words = report if isinstance(report, tuple) else (report, self.progress[1])
                self.progress = (min(max(float(fraction), 0), 1), words)
            if time.perf_counter() >= deadline:
                return

    def cancel(self) -> None:
        """Ends the task at its last `yield`; its `finally` blocks run."""
        task, self._task, self.progress = self._task, None, None
        if isinstance(task, Generator):
            task.close()

    def draw(self, width: float = WIDTHS[-1], *, still: bool = False) -> Rendered:
        """Draws the present state."""
        picture = Picture(width)
        self.lab.draw(picture)
        rendered = render(picture, still=still)
        self._cameras = rendered.cameras
        return rendered

    def read(self) -> dict[str, Any]:
        """Draws, and returns each readout's plain value by name, with the lab's `sentence`."""
        panel = self.panel(self.draw())
        return {"sentence": panel["sentence"]} | {entry["name"]: entry["value"] for entry in panel["readouts"]}

    def panel(self, rendered: Rendered) -> dict[str, Any]:
        """Everything around a picture that was just drawn, as plain data."""
        lab = self.lab
        return {
            "values": self.values,
            "disabled": sorted(lab._disabled),
            "readouts": [entry for readout in lab._readouts.values() for entry in readout.show(lab)],
            "sentence": lab._sentence or rendered.headline,
            "notice": " ".join(self.notices),
            "paused": lab.paused,
            "progress": self.progress,
        }

    def _control(self, name: str) -> Control[Any]:
        if name not in self.lab._controls:
            raise SettingError(f"This lab has no control '{name[:40]}'. {suggest(name[:40], self.lab._controls)}")
        return self.lab._controls[name]

    def _store(self, name: str, given: object) -> bool:
        try:
            self.lab._values[name], notice = self._control(name).accept(given)
        except SettingError as refusal:
            self.notices.append(str(refusal))
            return False
        self.notices += [notice] if notice else []
        return True

    def _restart(self) -> bool:
        self.lab.setup()
        return False

    def _begin(self, result: object) -> None:
        if isinstance(result, Iterator):
            self.cancel()
            self._task, self.progress = result, (0.0, "Working…")
