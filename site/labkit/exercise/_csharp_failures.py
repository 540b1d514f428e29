"""Turns whatever ended a C# answer into an outcome that has only C#'s names and the learner's own lines."""

import re
import traceback
from collections.abc import Iterator
from dataclasses import replace

from labkit.exercise._assertions import CHECK_FILE
from labkit.exercise._failures import LONGEST_MESSAGE, format_frames
from labkit.exercise._outcome import Outcome, Remark
from labkit.exercise._submission import CheckFailed
from minidots.csharp import CompileError, RunError
from minidots.csharp.runtime.exceptions import uncaught
from minidots.csharp.unity import testing

ANSWER_FILE, TESTS_FILE = "Program.cs", "Check.cs"
_MOST_ERRORS = 20
_KEEP = (
    "Keep the types and members that the exercise gave you or asked for, under those names, and make members public."
)
_VALUES = re.compile(r"(?:(.*)\n)?\s*Expected: (.*)\n\s*But was: +(.*)", re.DOTALL)
_LIMITS = {
    "StackOverflowException": "Stopped: the recursion went too deep. Does a method call itself with no way out?",
    "OutOfMemoryException": "Stopped: your code ran out of memory. Does a list or a world keep growing?",
}


class TestFailed(Exception):
    """A `[Test]` method did not pass."""

    def __init__(self, result: testing.Outcome) -> None:
        self.result = result


def explain_csharp(error: BaseException, source: str) -> Outcome:
    if any(isinstance(each, ImportError) for each in _causes(error)):
        return Outcome("stopped", "Stopped: part of the engine could not be downloaded. Check your connection.")
    if isinstance(error, CompileError):
        return _not_compiled(error)
    if isinstance(error, TestFailed):
        return _test_failed(error.result, source)
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    check_line = next((line for file, line in reversed(places) if file == CHECK_FILE), None)
    if isinstance(error, CheckFailed):
        return Outcome("failed", str(error), error.expected, error.actual, check_line=check_line)
    thrown = error if isinstance(error, RunError) else uncaught(error)
    if check_line and not thrown.frames and isinstance(error, NameError | AttributeError | TypeError):
        name = getattr(error, "name", None)
        cause = f"looks for `{name}`, which your code does not have" if name else "cannot use your code"
        return Outcome("failed", f"The check {cause}. {_KEEP}", check_line=check_line)
    return replace(_thrown(thrown, source), check_line=check_line)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    error = error.result.error if isinstance(error, TestFailed) else error
    while error:
        yield error
        error = error.__cause__


def _not_compiled(error: CompileError) -> Outcome:
    if own := [each for each in error.diagnostics if each.file == ANSWER_FILE]:
        own.sort(key=lambda each: (each.line, each.column))
        remarks = [Remark(each.code, each.message, each.line) for each in own[:_MOST_ERRORS]]
        message = f"Your code has {'an error' if len(own) == 1 else f'{len(own)} errors'}."
        return Outcome("failed", message, line=own[0].line, remarks=remarks)
    first = error.diagnostics[0]
    cause = first.message.partition(". ")[0].rstrip(".")  # The fix that follows would be for the check's author.
    message = f"Your code compiles, but the check cannot use it. {_KEEP}"
    return Outcome("failed", message, test_line=first.line, remarks=[Remark(first.code, f"{cause}.", None)])


def _test_failed(result: testing.Outcome, source: str) -> Outcome:
    error = result.error
    assert error
    outcome = _thrown(error, source)
    if error.name == "AssertionException":
        values = _VALUES.fullmatch(error.message)
        message, expected, actual = values.groups("") if values else (error.message, "", "")
        if message.rstrip().endswith((".", "?", "!")) and {expected, actual} == {"True", "False"}:
            expected = actual = ""  # The sentence says it all.
        message = message.strip() or result.description or f"The test {result.name} does not pass."
        message += "" if message.endswith((".", "?", "!")) else " is not what was expected." if values else "."
        return replace(outcome, message=message[:LONGEST_MESSAGE], expected=expected, actual=actual, thrown="")
    if outcome.status == "failed" and outcome.test_line and not outcome.line:
        return replace(outcome, message=f"The check could not finish with what your code gave it. {outcome.message}")
    return outcome


def _thrown(error: RunError, source: str) -> Outcome:
    own = [(method, line) for method, file, line in reversed(error.frames) if file == ANSWER_FILE]
    return Outcome(
        "stopped" if error.name in _LIMITS else "failed",
        _LIMITS.get(error.name, f"{error.name}: {error.message}"[:LONGEST_MESSAGE]),
        traceback=format_frames(own, source.split("\n")),
        line=own[-1][1] if own else None,
        thrown=error.name,
        test_line=next((line for _, file, line in error.frames if file == TESTS_FILE), None),
    )
