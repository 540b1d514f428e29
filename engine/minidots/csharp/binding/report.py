"""Collects a compilation's diagnostics."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..diagnostics import Diagnostic
from ..syntax import tree as syntax

# A message cannot know which name will follow its "a". Names that start with a u are mostly said with "you".
_BEFORE_A_VOWEL = re.compile(r"(?<![\w'])([Aa]) (?='[aeioAEIO]|(?:int|object)\b)")


class Report:
    def __init__(self) -> None:
        self._found: list[tuple[object, Diagnostic]] = []

    def error(self, file: str, at: syntax.Node, code: str, message: str, *, cause: object = None) -> None:
        """Errors with the same code and `cause`, such as each use of one misspelt name, are reported once."""
        diagnostic = Diagnostic(file, at.line, at.column, code, _BEFORE_A_VOWEL.sub(r"\1n ", message))
        self._found.append(((file, code, cause) if cause else (file, at.line, code, message), diagnostic))

    def warning(self, file: str, at: syntax.Node, code: str, message: str) -> None:
        diagnostic = Diagnostic(file, at.line, at.column, code, message, "warning")
        self._found.append((diagnostic, diagnostic))

    def __len__(self) -> int:
        return len(self._found)

    @contextmanager
    def held_back(self) -> Iterator["Report"]:
        """Diverts what is reported into another report, for trying out a lambda against one overload."""
        held, kept = Report(), self._found
        self._found = held._found
        try:
            yield held
        finally:
            self._found = kept

    def add(self, other: "Report") -> None:
        self._found += other._found

    @property
    def diagnostics(self) -> list[Diagnostic]:
        ordered = sorted(self._found, key=lambda pair: (pair[1].file, pair[1].line, pair[1].column))
        first: dict[object, Diagnostic] = {}
        for key, diagnostic in ordered:
            first.setdefault(key, diagnostic)
        return list(first.values())
