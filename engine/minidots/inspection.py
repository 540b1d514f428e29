"""What a tool that shows a world needs beyond the names in `minidots`. `labkit` uses nothing else of the engine."""

from typing import Any

from minidots._queries.references import Reference
from minidots._storage.archetype import ChunkArray
from minidots._storage.journal import JournalRecord
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE, padded
from minidots._types.components import component_type

__all__ = ["ENTITY_SIZE", "HEADER_SIZE", "ChunkArray", "JournalRecord", "is_enableable", "padded", "value_of"]


def is_enableable(kind: type) -> bool:
    """Whether a component type has an enabled bit."""
    return component_type(kind).enableable


def value_of(thing: Any) -> Any:
    """A copy of the component that a reference points to. Anything else comes back as it is."""
    return thing._load() if isinstance(thing, Reference) else thing
