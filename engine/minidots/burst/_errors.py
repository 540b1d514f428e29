"""The compiler's error, and a way to make any error point at a line of the user's source."""

import linecache
from collections.abc import Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any, NoReturn

from minidots._errors import EngineError


def quote_line(file: str, line: int) -> str:
    text = linecache.getline(file, line).strip()
    return f"{file.rpartition('/')[2]}, line {line}" + (f": {text}" if text else "")


class BurstError(EngineError):
    """A job uses something outside the subset that `@burst` compiles."""

    cause = ""  # One word for the kind of refusal, from which the C# compiler words its own note.
    inside: object = None  # The library's function that the refused line calls, if the refusal lies in there.

    def __init__(self, job: str, filename: str, line: int, reason: str, fix: str) -> None:
        super().__init__(job, filename, line, reason, fix)
        self.job, self.filename, self.line, self.reason, self.fix = job, filename, line, reason, fix
        self.message = f"@burst cannot compile {job}. {reason} {fix}"

    def __str__(self) -> str:
        return f"{self.message}\n  {quote_line(self.filename, self.line)}"


def raise_through(error: BaseException, calls: Sequence[tuple[FunctionType, int]]) -> NoReturn:
    """Raises `error` with a traceback through these inlined functions, each at its line, the outermost first."""
    for function, line in reversed(calls):
        code = function.__code__
        with suppress(type(error)):
            raise_at(error, code.co_name, code.co_filename, line, function.__globals__)
    raise error


def raise_at(error: BaseException, job: str, file: str, line: int, names: dict[str, Any] | None = None) -> NoReturn:
    """Raises `error` with a traceback that ends at that line, as if the job had been running as Python."""
    code = compile("\n" * (line - 1) + "raise error", file, "exec").replace(co_name=job)
    exec(code, names or {}, {"error": error})
    raise AssertionError("unreachable")
