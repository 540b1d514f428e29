"""Compiles and runs C# 9 that uses Unity's Entities API. `docs/csharp.md` says what runs.

    text ─ syntax ─> tree ─ binding ─> typed tree ─ lowering ─> Python syntax trees, run plain or compiled by Burst

`dotnet` and `unity` declare the library in the form that `declarations.py` describes, and `runtime` is what the lowered
code calls. Start reading at `program.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .diagnostics import CompileError, RunError

if TYPE_CHECKING:
    from .program import Program

__all__ = ["CompileError", "RunError", "compile"]


def compile(sources: str | Mapping[str, str], *, symbols: Iterable[str] = (), burst: bool = True) -> Program:
    """Compiles one text, or several under their file names. `symbols` are the names that `#if` takes as defined.

    Without `burst`, code that is marked [BurstCompile] is checked as such, but runs plain.
    """
    from .program import Program  # A lab that only parses C# should not wait for the rest of the compiler.

    texts = sources.values() if isinstance(sources, Mapping) else [sources]
    if wrong := [type(each).__name__ for each in texts if not isinstance(each, str)]:
        raise TypeError(f"compile takes C# as one str, or as {{file name: str}}, but was given {wrong[0]}.")
    return Program({"Program.cs": sources} if isinstance(sources, str) else sources, symbols, burst)
