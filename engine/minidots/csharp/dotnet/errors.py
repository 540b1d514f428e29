"""Declares the exceptions of `runtime/exceptions.py`."""

from typing import Any

from ..declarations import Namespace
from ..runtime import exceptions
from ..runtime.exceptions import Thrown
from ..runtime.types import type_of

api = Namespace("System")
generic = Namespace("System.Collections.Generic")
services = Namespace("System.Runtime.CompilerServices")
_ELSEWHERE = {"KeyNotFoundException": generic, "SwitchExpressionException": services}


def _construct(this: Thrown, message: str | None = None, inner: Thrown | None = None) -> None:
    this.args, this.inner = (message,), inner


def _construct_for_parameter(this: Thrown, parameter: str, message: str | None = None) -> None:
    this.args, this.parameter = (message,), parameter


def _show(this: Any) -> str:
    message = getattr(this, "_message", this.__str__)()
    return f"{type_of(this).full_name}: {message}\n{exceptions.stack_trace(this)}".rstrip()


root = api.type("class Exception", "The base of everything that can be thrown.", python=Thrown)
root.add("virtual string Message { get; }", "What went wrong.", str, attribute="_message")
root.add("Exception InnerException { get; }", "The exception that caused this one, or null.", lambda this: this.inner)
root.add("string StackTrace { get; }", "The calls that it passed through.", exceptions.stack_trace)
root.add("override string ToString()", "Its type, its message and its stack trace.", _show)

for _class in vars(exceptions).values():
    if isinstance(_class, type) and issubclass(_class, Thrown):
        _type = root
        if _class is not Thrown:
            _base = "Exception" if _class.__bases__[0] is Thrown else _class.__bases__[0].__name__
            _namespace = _ELSEWHERE.get(_class.__name__, api)
            _type = _namespace.type(f"class {_class.__name__} : {_base}", _class.usual, python=_class)
        _forms: dict[str, Any] = dict.fromkeys(("", "string message", "string message, Exception inner"), _construct)
        if _class is exceptions.ArgumentException:
            _forms["string message, string paramName"] = lambda this, x, y: _construct_for_parameter(this, y, x)
            _type.add("string ParamName { get; }", "The parameter at fault.", lambda this: this.parameter)
        elif issubclass(_class, exceptions.ArgumentException):
            del _forms["string message"]
            _forms["string paramName, string message = null"] = _construct_for_parameter
        for _parameters, _function in _forms.items():
            _type.add(f"{_type.name}({_parameters})", "Makes one to throw.", _function)
