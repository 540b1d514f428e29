"""What Unity keeps in static variables, for the program that is running: its worlds, its objects and the keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from minidots import World

from ..runtime import console
from ..runtime.exceptions import InvalidOperationException


class Session:
    """One run of one program."""

    def __init__(self, program: Any = None) -> None:
        self.program = program
        self.state: Any = None  # The `SystemState` of the system whose code is running.
        self.worlds: list[World] = []
        self.default_world: World | None = None
        self.objects: list[Any] = []  # Every GameObject, in the order of making.
        self.behaviours: dict[Any, None] = {}  # The MonoBehaviours that have woken, in order.
        self.is_editing = False  # Whether a scene's method is running, during which no behaviour wakes.
        self.doomed: list[tuple[float, Any]] = []  # What `Object.Destroy` was given, with the time when it is due.
        self.held: frozenset[int] = frozenset()  # The `KeyCode`s that are down, in this frame and in the last.
        self.held_before: frozenset[int] = frozenset()
        self.delta_time = self.unscaled_delta_time = self.time = 0.0
        self.time_scale = 1.0
        self.fixed_step = 0.02  # The seconds between calls of FixedUpdate.
        self.frame_count = 0
        self.job_run_here: str | None = None  # The last job to be started, if that was by `Run`, on the main thread.
        self.started = perf_counter()
        self.drawn: list[Any] = []  # The matrices that `Graphics` was given in this frame.
        self.coroutines: list[tuple[Any, Any]] = []  # Each with the MonoBehaviour that started it.
        self.logged: list[tuple[int, str]] | None = None  # During a test, each `LogType` and text that was logged.
        self.statics: dict[str, Any] = {}  # Whatever only one module needs, under the name that C# has for it.

    def adopt(self, world: World) -> World:
        self.worlds.append(world)
        return world


session = Session()


@contextmanager
def resumed(other: Session) -> Iterator[Session]:
    global session
    outer, session = session, other
    try:
        yield other
    finally:
        session = outer


def playing(program: Any) -> Any:
    """A context in which a program starts with Unity's static variables as new."""
    return resumed(Session(program))


def current_state() -> Any:
    if session.state is None:
        raise InvalidOperationException(
            "SystemAPI was used while no system was running. Outside a system's update, use an EntityManager."
        )
    return session.state


def log(text: str) -> None:
    """A world's `log`: what Unity would print to the Console as a warning."""
    from minidots._errors.csharp import text_in_csharp

    console.note(f"warning: {text_in_csharp(text)}")


def new_world(name: str) -> World:
    return session.adopt(World(name, log=log, strict=True))
