"""Failures that a person can mend, which the command line prints without a traceback."""

from collections.abc import Iterable

from chunkwise.course.model import Problem


class ChunkwiseError(Exception):
    """Its message names the cause and the fix."""


class BrokenCourseError(ChunkwiseError):
    """The course has errors. The message gives each with its file and line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        lines = [str(problem) for problem in sorted(problems)]
        advice = "Mend the above and try again. `chunkwise serve --watch` shows problems on the page as you edit."
        if any(": error: broken link" in line for line in lines):
            advice += " To publish broken links as plain text, put allow_broken_links = true in course.toml."
        super().__init__("\n".join([*lines, advice]))
