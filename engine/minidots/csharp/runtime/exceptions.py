""".NET's exceptions as Python classes, and the translation of Python's and the engine's errors into them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from traceback import walk_tb
from typing import Any

from minidots._errors.csharp import exception_in_csharp

from ..diagnostics import RunError

# The global under which lowered code keeps, for each function's Python name, the name that C# has for it.
METHOD_NAMES = "__methods__"
# Starts the name of a function that is made of a method's loop. It and that method are one call in C#.
IN_LOOP = "loop of "
_MOST_FRAMES = 20


class Thrown(Exception):
    """`System.Exception`. `usual` is the message of one that was given none."""

    usual = ""
    inner: Thrown | None = None
    parameter: str | None = None

    def __str__(self) -> str:
        given = self.args[0] if self.args else None
        full_name = getattr(getattr(self, "cs_type", None), "full_name", "System.Exception")
        text = (self.usual or f"Exception of type '{full_name}' was thrown.") if given is None else given
        return f"{text} (Parameter '{self.parameter}')" if self.parameter else text


class SystemException(Thrown):
    usual = "System error."


class ApplicationException(Thrown):
    usual = "Error in the application."


class ArgumentException(SystemException):
    usual = "Value does not fall within the expected range."


class ArgumentNullException(ArgumentException):
    usual = "Value cannot be null."


class ArgumentOutOfRangeException(ArgumentException):
    usual = "Specified argument was out of the range of valid values."


class ArithmeticException(SystemException):
    usual = "Overflow or underflow in the arithmetic operation."


class DivideByZeroException(ArithmeticException):
    usual = "Attempted to divide by zero."


class OverflowException(ArithmeticException):
    usual = "Arithmetic operation resulted in an overflow."


class FormatException(SystemException):
    usual = "One of the identified items was in an invalid format."


class IndexOutOfRangeException(SystemException):
    usual = "Index was outside the bounds of the array."


class InvalidCastException(SystemException):
    usual = "Specified cast is not valid."


class InvalidOperationException(SystemException):
    usual = "Operation is not valid due to the current state of the object."


class ObjectDisposedException(InvalidOperationException):
    usual = "Cannot access a disposed object."


class SwitchExpressionException(InvalidOperationException):
    usual = "No arm of the switch expression matches its value."


class KeyNotFoundException(SystemException):
    usual = "The given key was not present in the dictionary."


class NotImplementedException(SystemException):
    usual = "The method or operation is not implemented."


class NotSupportedException(SystemException):
    usual = "Specified method is not supported."


class NullReferenceException(SystemException):
    usual = "Object reference not set to an instance of an object."


class OutOfMemoryException(SystemException):
    usual = "The program asked for more memory than there is."


class StackOverflowException(SystemException):
    usual = "Methods called each other too deeply. Look for one that calls itself and never stops."


class TimeoutException(SystemException):
    usual = "The operation has timed out."


_FOR_PYTHON: dict[type, type[Thrown]] = {
    ZeroDivisionError: DivideByZeroException,
    OverflowError: OverflowException,
    IndexError: IndexOutOfRangeException,
    RecursionError: StackOverflowException,
    MemoryError: OutOfMemoryException,
}


# An error that has no wording for C# would speak of Python. A programmer finds it in `__cause__`.
_PYTHON_NAME = re.compile(r"[a-z]_[a-z]|@\w|\bworld\.[a-z]")
_UNFORESEEN = "This line asks for something that may be valid in Unity, but that cannot be done here. Try another way."


def translate(error: BaseException) -> Thrown:
    """The exception that C# would see in place of this error."""
    if isinstance(error, Thrown):
        return error
    thrown: Thrown
    if type(error) in (ZeroDivisionError, OverflowError, RecursionError, MemoryError):
        thrown = _FOR_PYTHON[type(error)]()
    elif worded := exception_in_csharp(error):
        thrown = globals().get(worded[0], InvalidOperationException)(worded[1])
    elif isinstance(error, AttributeError | TypeError) and "NoneType" in str(error):
        thrown = NullReferenceException()
    elif kind := next((kind for python, kind in _FOR_PYTHON.items() if isinstance(error, python)), None):
        thrown = kind()
    elif isinstance(error, AttributeError | TypeError | KeyError) or _PYTHON_NAME.search(str(error)):
        thrown = NotSupportedException(_UNFORESEEN)
    else:
        thrown = (ArgumentException if isinstance(error, ValueError) else InvalidOperationException)(str(error))
    thrown.__cause__ = error
    return thrown.with_traceback(error.__traceback__)


def caught(error: Exception) -> Thrown:
    """What a `catch` sees. As in .NET, nothing catches a stack overflow."""
    if isinstance(error, RecursionError):
        raise error
    return translate(error)


def to_throw(value: Any) -> Thrown:
    return NullReferenceException() if value is None else value


def frames(error: BaseException) -> Iterator[tuple[str, str, int]]:
    """The method, file and line of each C# call that an error passed through, from the innermost."""
    inner = ""
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if name := frame.f_globals.get(METHOD_NAMES, {}).get(frame.f_code.co_name):
            if not inner.startswith(IN_LOOP):
                yield name.removeprefix(IN_LOOP), frame.f_code.co_filename, line
            inner = name


def stack_trace(error: BaseException) -> str:
    # A rethrow adds its own line to the frame that caught the exception, and deep recursion repeats one frame.
    lines = list(dict.fromkeys(f"  at {method} in {file}:line {line}" for method, file, line in frames(error)))
    return "\n".join(lines[:_MOST_FRAMES])


def uncaught(error: BaseException) -> RunError:
    thrown = translate(error)
    name = "Exception" if type(thrown) is Thrown else type(thrown).__name__
    message = getattr(thrown, "_message", thrown.__str__)()
    if type(thrown) is NullReferenceException and "NoneType" in str(thrown.__cause__):
        message += " Something on this line is null, or is a container, a query or a lookup that was never created."
    return RunError(f"{name}: {message}\n{stack_trace(thrown)}".rstrip(), name, message, frames(thrown))


def describe(error: BaseException) -> str:
    """An error as Unity's Console would show it, with only the program's own lines."""
    return str(uncaught(error))
