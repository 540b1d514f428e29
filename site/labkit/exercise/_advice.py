"""Answers the C# editor's questions. Offsets are converted, since JavaScript counts an emoji as two characters."""

from typing import Any

from minidots.csharp import editing

_UTF16 = "utf-16-le", "surrogatepass"


def advise(kind: str, source: str, offset: int) -> list[dict[str, Any]]:
    offset = len(source.encode(*_UTF16)[: 2 * offset].decode(*_UTF16))
    if kind == "complete":
        return [each._asdict() for each in editing.complete(source, offset)]
    if kind == "scripts":
        return [{"name": name, "text": text} for name, text in editing.script_files("Game.cs", source).items()]
    found = editing.marks(source) if kind == "marks" else [editing.hover(source, offset)]
    return [
        each._asdict() | {"start": _units(source[: each.start]), "end": _units(source[: each.end])}
        for each in found
        if each
    ]


def _units(text: str) -> int:
    return len(text.encode(*_UTF16)) // 2
