"""Gathering a file's problems, and wording the parts that they share."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from pathlib import Path

from chunkwise.course.model import Problem

_MAX_PROBLEMS_IN_FILE = 500


class Report:
    """The problems found in one file so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.errors = 0

    @property
    def is_full(self) -> bool:
        return len(self.problems) > _MAX_PROBLEMS_IN_FILE

    def error(self, line: int, message: str) -> None:
        self.errors += 1
        self._add(Problem(self.path, line, message))

    def warning(self, line: int, message: str) -> None:
        self._add(Problem(self.path, line, message, "warning"))

    def _add(self, problem: Problem) -> None:
        first_error = problem.severity == "error" and self.errors == 1
        if len(self.problems) < _MAX_PROBLEMS_IN_FILE or first_error:
            self.problems.append(problem)
        elif len(self.problems) == _MAX_PROBLEMS_IN_FILE:
            message = f"only this file's first {_MAX_PROBLEMS_IN_FILE} problems are listed. Mend them and check again."
            self.problems.append(Problem(self.path, problem.line, message, problem.severity))


def quote(text: object) -> str:
    """An author's words inside a message: on one line, and cut if long."""
    words = " ".join(str(text).split())
    return f"'{words}'" if len(words) <= 100 else f"'{words[:97]}…'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `word` most resembles, if any does."""
    by_lower_case = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word[:100].lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The fix for an unknown name: the nearest one, else `otherwise`, else the choices."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean '{match}'?"
    return otherwise or (f"Use one of: {', '.join(names)}." if names else "Remove it.")


def sentence(text: str) -> str:
    """Text from an author's code as one line of a message, with a mark at its end."""
    text = " ".join(text.split())[:500]
    return text if text.endswith((".", "?", "!")) else f"{text}."
