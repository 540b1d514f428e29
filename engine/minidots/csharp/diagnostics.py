"""What the C# compiler says about a program that it refuses, or that fails while it runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error or warning, at a line and column that count from 1.

    `code` is the one that Unity would give, such as `CS1002`. A `CW` code marks
    something that Unity accepts and that does not run here.
    """

    file: str
    line: int
    column: int
    code: str
    message: str
    severity: str = "error"

    def __str__(self) -> str:
        place = f"{self.file}({self.line},{self.column})"
        return f"{place}: {self.severity} {self.code}: {self.message}"


class CompileError(Exception):
    """The program has errors. `diagnostics` lists them, and the text has one on each line."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class RunError(Exception):
    """The program threw an exception that nothing caught. The text is what Unity's Console would show.

    `name` is the exception's C# type, and `frames` has the method, file and line of each call, from the innermost.
    """

    def __init__(self, text: str, name: str, message: str, frames: Iterable[tuple[str, str, int]]) -> None:
        super().__init__(text)
        self.name, self.message, self.frames = name, message, tuple(frames)
