"""What a reader can change. A control is declared on a `Lab` class and read as a plain value on the instance."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypedDict, TypeVar, Unpack, overload

from labkit.colours import css
from labkit.errors import SettingError, suggest

if TYPE_CHECKING:
    from labkit.lab import Lab

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)


class ControlOptions(TypedDict, total=False):
    label: str  # By default the control's name, in words.
    group: str  # Controls of one group share a heading.
    row: str  # Controls of one row share a line, on which only the first label shows.
    colour: str  # A swatch beside the label.
    restarts: bool  # False when `step` or `draw` reads the value, so that a change needs no new `setup`.


class Control(Generic[Value]):
    """The part that all controls share."""

    kind = ""

    def __init__(self, default: Value, **options: Unpack[ControlOptions]) -> None:
        for option in options.keys() - ControlOptions.__annotations__.keys():
            hint = suggest(option, ControlOptions.__annotations__)
            raise TypeError(f"{type(self).__name__} has no option '{option}'. {hint}")
        self.name = ""
        self.label = options.get("label", "")
        self.group = options.get("group", "")
        self.row = options.get("row", "")
        self.colour = css(options["colour"]) if "colour" in options else ""
        self.restarts = options.get("restarts", True)
        self.default = default
        self.handler: tuple[str, ...] = ()  # The method that handles a change, then its arguments.

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").capitalize()
        self.handler = (f"on_{name}",)

    @overload
    def __get__(self, lab: None, owner: type) -> Self: ...
    @overload
    def __get__(self, lab: Lab, owner: type) -> Value: ...
    def __get__(self, lab: Lab | None, owner: type) -> Any:
        return self if lab is None else lab._values[self.name]

    def __set__(self, lab: Lab, value: Value) -> None:
        lab._values[self.name] = self.accept(value)[0]

    def accept(self, given: object) -> tuple[Value, str]:
        """The nearest value that the control can take, and a sentence if that is not what was given."""
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        """What a page needs in order to show the control."""
        return {name: getattr(self, name) for name in ("kind", "name", "label", "group", "row", "colour", "default")}


class Slider(Control[Number]):
    """A number in a range: an `int` if the ends, the default and the step all are.

    Give `step` only where values between its multiples mean nothing: dragging lands on round numbers anyway.
    """

    kind = "slider"

    def __init__(
        self,
        minimum: Number,
        maximum: Number,
        *,
        default: Number | None = None,
        step: Number | None = None,
        log: bool = False,
        unit: str = "",
        **options: Unpack[ControlOptions],
    ) -> None:
        start: Any = minimum if default is None else default
        if not minimum < maximum or not minimum <= start <= maximum:
            raise ValueError(f"A slider needs minimum ≤ default ≤ maximum, not {minimum}, {start} and {maximum}.")
        if log and minimum <= 0:
            raise ValueError(f"A slider with log=True needs a minimum above 0, not {minimum}.")
        if step is not None and step <= 0:
            raise ValueError(f"A slider's step must be above 0, not {step}.")
        super().__init__(start, **options)
        self.minimum: float = minimum
        self.maximum: float = maximum
        self.whole = all(isinstance(number, int) for number in (minimum, maximum, start, step or 1))
        self.step: float | None = step or (1 if self.whole else None)
        self.log = log
        self.unit = unit

    def accept(self, given: object) -> tuple[Any, str]:
        span = f"{self.minimum:,} to {self.maximum:,}"
        try:
            asked = float(re.sub(r"(?<=\d)[,\s](?=\d{3}(?!\d))", "", str(given)))
        except ValueError:
            asked = math.nan
        if math.isnan(asked):
            raise SettingError(f"{self.label} takes a number from {span}, not '{_short(given)}'.")
        value = min(max(asked, self.minimum), self.maximum)
        reason = f"runs from {span}"
        if self.step and self.minimum < value < self.maximum and value != self.default:
            value = min(max(round(round(value / self.step) * self.step, 10), self.minimum), self.maximum)
            reason = "is a whole number" if self.step == 1 else f"moves in steps of {self.step:,}"
        value = int(value) if self.whole else float(value)
        if math.isclose(value, asked, abs_tol=1e-9):
            return value, ""
        return value, f"{self.label} {reason}, so {_short(given)} became {value:,}."

    def describe(self) -> dict[str, Any]:
        own = ("minimum", "maximum", "step", "whole", "log", "unit")
        return super().describe() | {name: getattr(self, name) for name in own}


class Checkbox(Control[bool]):
    """On or off."""

    kind = "checkbox"

    def __init__(self, default: bool = False, **options: Unpack[ControlOptions]) -> None:
        if not isinstance(default, bool):
            raise TypeError(f"A checkbox's default is True or False, not {default!r}. For a label, write label=….")
        super().__init__(default, **options)

    def accept(self, given: object) -> tuple[bool, str]:
        word = str(given).strip().lower()
        if word not in ("true", "on", "yes", "1", "", "false", "off", "no", "0"):
            raise SettingError(f"{self.label} takes true or false, not '{_short(given)}'.")
        return word in ("true", "on", "yes", "1", ""), ""


class Select(Control[str]):
    """One of a few values, given as a list or as `{value: label}`."""

    kind = "select"

    def __init__(
        self,
        choices: Sequence[str] | Mapping[str, str],
        *,
        default: str | None = None,
        **options: Unpack[ControlOptions],
    ) -> None:
        self.choices = dict(choices) if isinstance(choices, Mapping) else {choice: choice for choice in choices}
        if isinstance(choices, str) or not choices or not all(isinstance(choice, str) for choice in self.choices):
            raise ValueError(f"A select needs a list or dictionary of one or more strings, not {choices!r}.")
        if default is not None and default not in self.choices:
            raise ValueError(f"The default '{default}' is not a choice. {suggest(default, self.choices)}")
        super().__init__(next(iter(self.choices)) if default is None else default, **options)

    def accept(self, given: object) -> tuple[str, str]:
        if str(given) not in self.choices:
            raise SettingError(f"{self.label} has no choice '{_short(given)}'. {suggest(_short(given), self.choices)}")
        return str(given), ""

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"choices": list(self.choices.items())}


class Tabs(Select):
    """Which of several pictures to show. It lies above the picture, and `draw` reads it to draw only that one.

    With `only_narrow` the tabs show only above a narrow picture, for a lab that has room for everything elsewhere.
    """

    kind = "tabs"

    def __init__(
        self,
        choices: Sequence[str] | Mapping[str, str],
        *,
        default: str | None = None,
        label: str = "",
        only_narrow: bool = False,
    ) -> None:
        super().__init__(choices, default=default, label=label, restarts=False)
        self.only_narrow = only_narrow

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"only_narrow": self.only_narrow}


class TextArea(Control[str]):
    """Text of up to `limit` bytes, such as source code. The browser keeps what the reader types.

    Where a `menu` chooses among `examples`, which has a text for each of its choices, edits are kept for each.
    """

    kind = "textarea"

    def __init__(
        self,
        default: str = "",
        *,
        rows: int = 12,
        limit: int = 200_000,
        menu: Select | None = None,
        examples: Mapping[str, str] | None = None,
        **options: Unpack[ControlOptions],
    ) -> None:
        super().__init__(default, **options)
        self.menu = menu
        self.examples = dict(examples or {})
        if self.examples.keys() != (menu.choices if menu else {}).keys():
            raise ValueError("A text area's examples need a menu=, which is a Select with one choice for each of them.")
        self.rows = rows
        self.limit = limit

    def accept(self, given: object) -> tuple[str, str]:
        encoded = str(given).encode(errors="replace")
        if len(encoded) > self.limit:
            raise SettingError(
                f"{self.label} takes at most {self.limit / 1000:g} KB, and this is {len(encoded):,} bytes. Shorten it."
            )
        return encoded.decode(), ""

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"rows": self.rows, "menu": self.menu and self.menu.name, "examples": self.examples}


class Button(Control[None]):
    """Calls the lab's `on_<name>` method, or `setup` if it has none."""

    kind = "button"

    def __init__(self, label: str = "", *, primary: bool = False, group: str = "") -> None:
        super().__init__(None, label=label, group=group)
        self.primary = primary

    def accept(self, given: object) -> tuple[None, str]:
        raise SettingError(f"'{self.name}' is a button, so it takes no value. Leave it out.")

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"primary": self.primary}


class ControlValues(Mapping[str, Value]):
    """The values of a `ControlSet`, by key. Assign to one to set its control."""

    def __init__(self, lab: Lab, controls: Mapping[str, Control[Value]]) -> None:
        self._lab = lab
        self._controls = controls

    def __getitem__(self, key: str) -> Value:
        return self._controls[key].__get__(self._lab, type(self._lab))

    def __setitem__(self, key: str, value: Value) -> None:
        self._controls[key].__set__(self._lab, value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._controls)

    def __len__(self) -> int:
        return len(self._controls)


class ControlSet(Generic[Value]):
    """Controls made in a loop. `has = ControlSet({"Health": Checkbox()})` makes the control `has_Health`.

    Read it as `self.has["Health"]`; handle a change to any of them in `on_has(self, key)`.
    """

    def __init__(self, controls: Mapping[str, Control[Value]]) -> None:
        self.controls = dict(controls)

    def __set_name__(self, owner: type, name: str) -> None:
        for key, control in self.controls.items():
            control.name = f"{name}_{key}"
            control.label = control.label or key
            control.handler = (f"on_{name}", key)

    @overload
    def __get__(self, lab: None, owner: type) -> Self: ...
    @overload
    def __get__(self, lab: Lab, owner: type) -> ControlValues[Value]: ...
    def __get__(self, lab: Lab | None, owner: type) -> Any:
        return self if lab is None else ControlValues(lab, self.controls)

    def __set__(self, lab: Lab, values: Mapping[str, Value]) -> None:
        for key, value in values.items():
            self.controls[key].__set__(lab, value)


def _short(given: object) -> str:
    text = str(given)
    return text if len(text) <= 40 else text[:39] + "…"
