"""The lowest layer: the engine's exceptions, and the messages that they carry.

A message says what happened, why, and what to change. One that a C# program can meet is made with `message`, from a
code and arguments, so that each language can word it in its own terms. Python's wordings are in `wording.py`, and those
of C# in `csharp.py`. A mistake that only Python code can make, such as an argument of the wrong type, is worded where
it is found.
"""

import sys
import warnings
from types import FrameType
from typing import Any

from minidots._errors.wording import WORDINGS

from .origin import Origin, origin_of


class Message(str):
    """A message in Python's wording that remembers what it was made from. An argument may itself be a message."""

    code: str
    arguments: dict[str, Any]


def message(code: str, /, **arguments: Any) -> Message:
    """Any exception, and any line for the log, can take this as its text: `IndexError(message(...))`."""
    text = Message(WORDINGS[code].format(**arguments))
    text.code, text.arguments = code, arguments
    return text


def message_of(error: BaseException) -> str:
    """The error's text, as a `Message` if it was made from one. `str(error)` would lose the code."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


class EngineError(Exception):
    """Something that Unity's Entities package refuses too."""


class StaleEntityError(EngineError):
    """An entity was used after it had been destroyed, or never existed in this world."""


class SafetyError(EngineError):
    """The safety system found a race, a forbidden write, or a use of memory that is no longer valid."""


class EngineWarning(UserWarning):
    """What Unity would print to the Console while carrying on, such as a leak or an ignored constraint."""


def warn(message: str) -> None:
    warnings.warn(message, EngineWarning, stacklevel=_caller()[1])


def call_site() -> str:
    """The file and line of the nearest caller outside the engine."""
    frame, _ = _caller()
    return f"{frame.f_code.co_filename.rpartition('/')[2]}, line {frame.f_lineno}"


def _caller() -> tuple[FrameType, int]:
    """The nearest frame outside the engine, and how many frames it is above this one."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and origin_of(frame.f_globals) not in (Origin.USER, Origin.FOREIGN):
        frame, depth = frame.f_back, depth + 1
    return frame, depth
