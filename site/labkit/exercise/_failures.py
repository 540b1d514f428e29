"""Turns an exception into an outcome that mentions only the learner's own lines."""

import itertools
import traceback

from labkit.exercise._assertions import CHECK_FILE
from labkit.exercise._outcome import Outcome
from labkit.exercise._submission import LEARNER_FILE, CheckFailed
from labkit.exercise._tips import tips_for
from minidots.burst import BurstError

_MOST_FRAMES = 12
LONGEST_MESSAGE = 4_000
_TOO_DEEP = "Stopped: the recursion went too deep. Does a function call itself with no way out?"
_NO_MEMORY = "Stopped: your code ran out of memory. Does a list or a world keep growing?"


def explain(error: BaseException, source: str) -> Outcome:
    """The outcome of a run of `source` that ended in `error`."""
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code.co_name, line) for code, line in frames if code.co_filename == LEARNER_FILE]
    check_line = next((line for code, line in reversed(frames) if code.co_filename == CHECK_FILE), None)
    if isinstance(error, CheckFailed):
        tips = tips_for(source, None, None)
        return Outcome("failed", str(error), error.expected, error.actual, check_line=check_line, tips=tips)

    lines = source.split("\n")
    message = _describe(error)
    line = own[-1][1] if own else None
    trace = format_frames(own, lines)
    if isinstance(error, SyntaxError) and error.filename == LEARNER_FILE:
        line, trace = error.lineno, _point_at(error, lines)
    elif isinstance(error, BurstError) and error.filename == LEARNER_FILE:
        line, message, trace = error.line, error.message, format_frames([(error.job, error.line)], lines)
    elif isinstance(error, SyntaxError) and error.filename == CHECK_FILE:
        check_line, message = error.lineno, f"The exercise's own check is broken. {message}"
    elif check_line and not own:
        if isinstance(error, NameError) and error.name:
            message = f"The check looks for `{error.name}`, which your code does not define at the top level."
        else:
            message = f"The check could not finish with what your code gave it. {message}"

    if isinstance(error, RecursionError | MemoryError):
        message = _TOO_DEEP if isinstance(error, RecursionError) else _NO_MEMORY
        return Outcome("stopped", message, traceback=trace, line=line, check_line=check_line)
    tips = tips_for(source, error, line)
    return Outcome("failed", message, traceback=trace, line=line, check_line=check_line, tips=tips)


def _describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, SyntaxError):
        return f"{name}: {error.msg}"
    if isinstance(error, SystemExit):
        return "Your code called exit() before it was finished. Let it run to its last line."
    # Python's own wording carries its "Did you mean" suggestions; module prefixes and paths are noise.
    text = "".join(traceback.TracebackException.from_exception(error, limit=1).format_exception_only()).strip()
    if isinstance(error, ImportError):
        text = text.replace(f" ({error.path})", "")
    return text[max(text.find(name), 0) :][:LONGEST_MESSAGE]


def format_frames(frames: list[tuple[str, int]], lines: list[str]) -> str:
    entries = []
    for (function, line), repeats in itertools.groupby(frames):
        place = f"Line {line}" if function == "<module>" else f"Line {line}, in {function}"
        count = len(list(repeats))
        times = f" ({count:,} times)" if count > 1 else ""
        entries.append(f"{place}{times}\n    {''.join(lines[line - 1 : line]).strip()}")
    if len(entries) > _MOST_FRAMES:
        entries[_MOST_FRAMES // 2 : -_MOST_FRAMES // 2] = [f"… {len(entries) - _MOST_FRAMES:,} more calls …"]
    return "\n".join(entries)


def _point_at(error: SyntaxError, lines: list[str]) -> str:
    if not error.lineno:
        return ""
    text = "".join(lines[error.lineno - 1 : error.lineno])
    column = (error.offset or 1) - 1 - (len(text) - len(text.lstrip()))
    return f"Line {error.lineno}\n    {text.strip()}\n    {' ' * column}^"
