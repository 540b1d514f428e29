"""Whose code a function is. Error messages, the plain run and the compiler all go by this one rule."""

import sys
from collections.abc import Mapping
from enum import Enum, auto


class Origin(Enum):
    FOREIGN = auto()
    """Python, NumPy or the labs' toolkit. It was not written with jobs in mind, so it is never rewritten or inlined."""
    CORE = auto()
    """The engine's private modules. They round their own numbers, so the plain run calls them as they are."""
    JOB_LIBRARY = auto()
    """What jobs call. As for the core, the compiler puts its errors and instructions down to the calling line."""
    SYSTEMS = auto()
    """The rest of the engine, such as physics. Its jobs are compiled and reported just as a user's are."""
    USER = auto()


_FOREIGN = sys.stdlib_module_names | {"numpy", "labkit"}
_JOB_LIBRARY = ("mathematics", "burst", "transforms._components", "values", "csharp.")


def origin_of(module_globals: Mapping[str, object]) -> Origin:
    """Given a function's `__globals__` or a frame's `f_globals`."""
    package, _, module = str(module_globals.get("__name__")).partition(".")
    if package != "minidots":
        return Origin.FOREIGN if package in _FOREIGN else Origin.USER
    if module.startswith("_"):
        return Origin.CORE
    return Origin.JOB_LIBRARY if module.startswith(_JOB_LIBRARY) else Origin.SYSTEMS
