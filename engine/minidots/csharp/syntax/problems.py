"""Collects one file's syntax errors, and states the limits on its size."""

from typing import NoReturn

from ..diagnostics import Diagnostic

MAX_BYTES = 2 * 1024 * 1024
MAX_NESTING = 64
MAX_LOOP_NESTING = 16
MAX_ERRORS = 100


class LimitError(Exception):
    """Ends the reading of a file that is past a limit. The reason has been reported."""


class Problems:
    """The diagnostics of one file. A line gets one error at most, since a second nearly always follows from it."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[Diagnostic] = []
        self.lines_with_errors: set[int] = set()
        # Whether a comment, a string or an `#if` swallowed the rest of the file, so that what is open stays open.
        self.cut_short = False

    def error(self, line: int, column: int, code: str, message: str) -> None:
        if line in self.lines_with_errors:
            return
        if len(self.lines_with_errors) == MAX_ERRORS:
            self.stop(line, column, "CW0004", f"Reading stopped after {MAX_ERRORS} errors. Is this file C#?")
        self.lines_with_errors.add(line)
        self.found.append(Diagnostic(self.file, line, column, code, message))

    def warning(self, line: int, column: int, code: str, message: str) -> None:
        self.found.append(Diagnostic(self.file, line, column, code, message, "warning"))

    def newer(self, line: int, column: int, feature: str, version: int, advice: str) -> None:
        """Reports syntax that a later C# than Unity's added. It is still read, so no other error follows from it."""
        message = f"{feature} needs C# {version}, and Unity uses C# 9. {advice}"
        self.found.append(Diagnostic(self.file, line, column, "CS8773", message))

    def stop(self, line: int, column: int, code: str, message: str) -> NoReturn:
        self.found.append(Diagnostic(self.file, line, column, code, message))
        raise LimitError

    def check_size(self, text: str) -> None:
        if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
            self.stop(1, 1, "CW0001", "This file is over the limit of 2 MB of C#. Leave out what it does not need.")
