"""The class that every lab extends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from labkit.controls import Control, ControlSet
from labkit.errors import suggest
from labkit.readouts import Readout

if TYPE_CHECKING:
    from labkit.picture import Picture

# What a long handler returns: after each short piece of work it yields the fraction done, perhaps with words.
Task = Iterator[float | tuple[float, str] | None]

DIRECTIONS = ("left", "up", "down", "right")
MOST_PLAYERS = 8  # In one room. It is here so that the web server can read it without importing netcode.
_RESERVED = frozenset(("pause", "next_frame", "cancel", "retry", "click", "key", "pointer"))


@dataclass(frozen=True)
class Pointer:
    """A press, drag or release in an area that has a name, in the units of that area's camera."""

    kind: Literal["down", "move", "up"]
    area: str
    x: float
    y: float


@dataclass
class Timing:
    """Smoothed measurements of an animated lab, in milliseconds; `None` until frames have been shown."""

    frame_ms: float | None = None  # From one frame on screen to the next.
    work_ms: float | None = None  # The part of it spent on `step`, `draw` and painting.


class Lab:
    """One question, with controls to ask it and a picture that answers. The docstring's first line is its title."""

    # The keys that the lab takes while its picture has focus, each with the label of its on-screen button.
    # "left", "right", "up" and "down" stand for the arrows and WASD; others are letters, digits or "space".
    keys: ClassVar[Mapping[str, str]] = {}
    uses_threads: ClassVar[bool] = False  # If so, the page tells a reader whose browser has no shared memory.

    paused: bool = False  # Set it on the class to start paused, or on the lab to stop or resume it.
    held: frozenset[str] = frozenset()  # Which of `keys` are down.
    previous: Any = None  # In a control's handler: the value that it had before.
    timing: Timing

    _controls: ClassVar[dict[str, Control[Any]]] = {}
    _readouts: ClassVar[dict[str, Readout]] = {}
    _has_rooms: ClassVar[bool] = False  # True for a `labkit.rooms.RoomLab`, which other labs need not import.
    _values: dict[str, Any]
    _readings: dict[str, Any]
    _disabled: set[str]
    _sentence: str

    def __init_subclass__(cls) -> None:
        cls._controls, cls._readouts = dict(cls._controls), dict(cls._readouts)
        for name, member in vars(cls).items():
            if name in Lab.__annotations__ and callable(member):
                raise TypeError(f"Every lab keeps its own '{name}', which would hide this method. Rename the method.")
            if not isinstance(member, Control | ControlSet | Readout):
                continue
            if name in _RESERVED or name in vars(Lab) or name in Lab.__annotations__:
                raise TypeError(f"Every lab already uses the name '{name}'. Call this {type(member).__name__} another.")
            if isinstance(member, Readout):
                cls._readouts[name] = member
            else:
                controls = member.controls.values() if isinstance(member, ControlSet) else [member]
                cls._controls.update({control.name: control for control in controls})

    def __new__(cls) -> Self:
        lab = super().__new__(cls)
        lab._values = {name: control.default for name, control in cls._controls.items() if control.kind != "button"}
        lab._readings = {}
        lab._disabled = set()
        lab._sentence = ""
        lab.timing = Timing()
        return lab

    def setup(self) -> None:
        """Builds the seeded starting state, with no timing. Runs again when a control with no handler changes."""

    def step(self, dt: float) -> None:
        """Advances by `dt` seconds, at most 0.1. A lab that overrides this is animated, and has a pause button."""

    def draw(self, picture: Picture) -> None:
        """Draws the present state and sets the readouts. It may run many times for one state."""

    def on_click(self, key: str) -> Task | None:
        """The reader chose the shape with this key, by pointer or keyboard."""
        return None

    def on_pointer(self, pointer: Pointer) -> None:
        """The reader pressed, dragged or released in a named area."""

    def on_key(self, key: str) -> None:
        """One of `keys` went down. For keys that are held, read `held` in `step`."""

    def say(self, sentence: str) -> None:
        """Says what just changed. It stands until the reader's next change; without it the description shows."""
        self._sentence = sentence

    def enable(self, name: str, enabled: bool = True) -> None:
        """Greys a control out, or brings it back."""
        if name not in self._controls:
            raise ValueError(f"This lab has no control '{name}'. {suggest(name, self._controls)}")
        (self._disabled.discard if enabled else self._disabled.add)(name)
