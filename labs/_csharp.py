"""A lab's C# files: the text that it shows, and the program that it runs."""

from functools import cache
from pathlib import Path
from typing import Any


@cache
def text_of(path: Path) -> str:
    return path.read_text("utf-8")


def shown(path: Path) -> str:
    """The file without its `using` lines, so that the work starts in sight."""
    return "\n".join(line for line in text_of(path).split("\n") if not line.startswith("using ")).strip()


@cache
def program_of(*paths: Path, burst: bool = True) -> Any:
    """The first call downloads and imports the C# compiler, so a lab that can draw without it calls this late."""
    from minidots import csharp

    return csharp.compile({path.name: text_of(path) for path in paths}, burst=burst)
