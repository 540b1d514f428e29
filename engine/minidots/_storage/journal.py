"""A record of which system changed which entities, as Unity's Journaling window shows it, kept only on request."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from minidots._types.components import ComponentType
from minidots._types.entity import Entity

RecordKind = Literal["create", "destroy", "add", "remove", "set", "enable", "disable", "write_access"]


@dataclass(frozen=True)
class JournalRecord:
    """One call that changed some entities. "write_access" says only that a system could have written to them."""

    frame: int
    kind: RecordKind
    entities: tuple[Entity, ...]
    components: tuple[type, ...]
    values: tuple[Any, ...]  # The component values that the call was given, if any.
    system: str  # The system that was updating, or "" outside all of them.
    origin: str  # When a command buffer system plays a command back: the system that asked it for the buffer.


class Journal:
    """Writes records. `frame` gives the number of the world's current frame."""

    def __init__(self, frame: Callable[[], int]) -> None:
        self.records: list[JournalRecord] = []
        self.system = self._origin = ""
        self._frame = frame

    @contextmanager
    def acting(self, system: str, origin: str = "") -> Iterator[None]:
        """The records made inside are put down to these systems."""
        outer = self.system, self._origin
        self.system, self._origin = system, origin
        try:
            yield
        finally:
            self.system, self._origin = outer

    def add(
        self,
        kind: RecordKind,
        entities: Iterable[Entity],
        components: Iterable[ComponentType] = (),
        values: Iterable[Any] = (),
    ) -> None:
        """A call that touched no entity leaves no record."""
        if touched := tuple(entities):
            types = tuple([component.cls for component in components])
            given = tuple([value for value in values if value is not None])
            self.records.append(JournalRecord(self._frame(), kind, touched, types, given, self.system, self._origin))
