"""Says which calls into the library compiled code leaves to Python: those that take or give text."""

from functools import partial

from minidots.values import calls_python, makes_object

from ..binding import builtin as b
from ..binding.symbols import Method
from ..runtime.types import Function, info_for


def with_text_left_to_python(call: Function, method: Method) -> Function:
    """The implementation of a library's method, marked for the compiler if it needs Python's objects."""
    takes_objects = any(each.type.is_reference for each in method.parameters)
    if any(each.modifier in ("ref", "out") for each in method.parameters) or (
        method.library and method.library.mutates
    ):
        return call
    result = method.owner if method.name == ".ctor" else method.type
    if result is b.STRING:
        return makes_object(partial(call))
    if (
        takes_objects
        and (method.is_static or method.name == ".ctor")
        and (result is b.VOID or info_for(result).has_layout)
    ):
        return calls_python(None if result is b.VOID else info_for(result).python)(partial(call))
    return call
