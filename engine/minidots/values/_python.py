"""Marks the functions that compiled code leaves to Python, such as those that format text and print it."""

from collections.abc import Callable
from typing import Any

from minidots._types.arithmetic import F

# The attribute that holds a function's mark: one of the names below, and for `calls_python` the result's type.
MARK = "_in_python"


def calls_python(returns: Any = None) -> Callable[[F], F]:
    """Compiled code calls this function as plain Python.

    `returns` is the number or struct type of its result, or the position of the later argument that is that type.
    """

    def mark(function: F) -> F:
        setattr(function, MARK, ("calls_python", returns))
        return function

    return mark


def makes_object(function: F) -> F:
    """The function has no effect but to return a Python object, such as a string or an exception.

    Compiled code cannot hold the object, so it keeps the arguments instead. The call is made when the object is raised
    or handed to Python.
    """
    setattr(function, MARK, ("makes_object", None))
    return function


def read_beforehand(function: F) -> F:
    """The function's result cannot change during a call of a `compiled` function, so it is worked out before each.

    Its arguments have to be constants or Python objects from outside. A loop reads the time in this way.
    """
    setattr(function, MARK, ("read_beforehand", None))
    return function


def while_compiling(function: F) -> F:
    """The function has no effect, so the compiler calls it once and keeps the result. It takes only constants."""
    setattr(function, MARK, ("while_compiling", None))
    return function


def compiles_as(substitute: Callable[..., Any]) -> Callable[[F], F]:
    """Compiled code runs `substitute`, which takes the same arguments and has the same meaning."""

    def mark(function: F) -> F:
        setattr(function, MARK, ("compiles_as", substitute))
        return function

    return mark
