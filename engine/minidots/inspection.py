"""What a tool that shows a world needs beyond the names in `minidots`. `labkit` uses nothing else of the engine."""

from typing import Any

from minidots._queries.references import Reference
from minidots._storage.archetype import ChunkArray
from minidots._storage.journal import JournalRecord
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE, padded
from minidots._types.components import component_type

__all__ = [
    "ENTITY_SIZE",
    "HEADER_SIZE",
    "ChunkArray",
    "JournalRecord",
    "error_in_csharp",
    "is_enableable",
    "padded",
    "value_of",
]


def error_in_csharp(error: Exception) -> str:
    """An engine error as a C# program would meet it: the exception's name, and a message in C#'s spelling."""
    from minidots._errors.csharp import exception_in_csharp  # Most pages never need its tables.

    return ": ".join(exception_in_csharp(error) or (str(error),))


def is_enableable(kind: type) -> bool:
    """Whether a component type has an enabled bit."""
    return component_type(kind).enableable


def value_of(thing: Any) -> Any:
    """A copy of the component that a reference points to. Anything else comes back as it is."""
    return thing._load() if isinstance(thing, Reference) else thing
