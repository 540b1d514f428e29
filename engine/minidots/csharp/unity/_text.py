"""`ToString` for Unity's vectors and their like."""

from collections.abc import Iterator
from typing import Any

from ..declarations import Implementation, LibraryType
from ..runtime.formats import format_number
from ._declaring import itself


def _numbers(value: Any) -> Iterator[Any]:
    for part in value:
        yield from _numbers(part) if isinstance(part, tuple) else (part,)


def declare_text(owner: LibraryType, template: str, arrange: Implementation = itself, usual: str = "") -> None:
    """`template` has a `{}` for each number inside the value. `usual` is their format when the caller gives none."""

    def text(value: Any, style: str | None = None, provider: object = None) -> str:
        numbers = _numbers(arrange(value))
        return template.format(*[x if isinstance(x, bool) else format_number(x, style or usual) for x in numbers])

    owner.add("override string ToString()", "The value as text.", text)
    if usual:
        owner.add("string ToString(string format)", "The value as text, with a format for each number.", text)
    signature = "string ToString(string format, System.IFormatProvider formatProvider)"
    owner.add(signature, "The value as text, with a format for each number.", text)
