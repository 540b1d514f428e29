"""The few large figures under a lab's controls."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from labkit.formatting import format_number

if TYPE_CHECKING:
    from labkit.lab import Lab


class Readout:
    """A number or a few words. Assign to it; while it is `None` it shows a dash."""

    def __init__(self, label: str = "", *, unit: str = "", digits: int | None = None) -> None:
        self.name = ""
        self.label = label
        self.unit = unit
        self.digits = digits

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").capitalize()

    def __get__(self, lab: Lab | None, owner: type) -> Any:
        return self if lab is None else lab._readings.get(self.name)

    def __set__(self, lab: Lab, value: object) -> None:
        lab._readings[self.name] = value

    def show(self, lab: Lab) -> list[dict[str, Any]]:
        return [self._entry(self.name, self.label, lab._readings.get(self.name))]

    def _entry(self, name: str, label: str, reading: object) -> dict[str, Any]:
        value: int | float | str | None
        if reading is None or (isinstance(reading, Real) and not math.isfinite(reading)):
            value, text = None, "–"
        elif isinstance(reading, bool):
            value, text = str(reading).lower(), "Yes" if reading else "No"
        elif isinstance(reading, Real):
            value = int(reading) if isinstance(reading, Integral) else float(reading)
            text = format_number(value, self.digits)
        else:
            value = text = str(reading)
        # The page makes the type smaller until this many letters fit on a line, so that no number or word is broken.
        letters = max(map(len, text.split()), default=0) + (len(self.unit) + 1) // 2
        return {"name": name, "label": label, "unit": self.unit, "value": value, "text": text, "letters": letters}


class ReadoutSet(Readout):
    """Readouts whose names are known only at run time: `self.size = {"Health": 4}` shows `size_Health`.

    `{}` in the label stands for the key.
    """

    def __init__(self, label: str = "{}", *, unit: str = "", digits: int | None = None) -> None:
        super().__init__(label, unit=unit, digits=digits)

    def __get__(self, lab: Lab | None, owner: type) -> Any:
        return self if lab is None else lab._readings.setdefault(self.name, {})

    def show(self, lab: Lab) -> list[dict[str, Any]]:
        readings: Mapping[str, object] = lab._readings.get(self.name) or {}
        return [
            self._entry(f"{self.name}_{key}", self.label.replace("{}", key), value) for key, value in readings.items()
        ]
