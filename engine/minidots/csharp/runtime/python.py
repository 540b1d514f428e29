"""Makes a program's type convenient to use from Python: it can be constructed, and its public methods can be called."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from minidots._types.layout import layout_of
from minidots.values import Cell

from ..binding import builtin as b
from ..binding.symbols import Field, Method, NamedType, Parameter, Property
from .types import NUMBER_CLASSES, Function, TypeInfo, function_for, info_for


def for_python(info: TypeInfo) -> Any:
    symbol = info.symbol
    assert isinstance(symbol, NamedType)
    members = [each for each in symbol.all_members() if "public" in each.modifiers]
    constants = {each.name: each.constant().value for each in members if isinstance(each, Field) and each.constant}
    if symbol.keyword == "enum":
        return IntEnum(info.name, constants)
    made, added = info.python, dict[str, Any](constants)
    for member in members:
        if isinstance(member, Property) and member.getter and not member.is_static and member.name != "this":
            added[member.name] = property(_calling([member.getter]))
        elif isinstance(member, Method) and not member.type_parameters:
            alike = [each for each in members if isinstance(each, Method) and each.name == member.name]
            if member.name == ".ctor" and symbol.keyword == "class":
                construct = _calling(alike)
                made.__init__ = lambda *arguments, construct=construct: construct(*arguments) and None
            elif member.name.isidentifier():
                added[member.name] = staticmethod(_calling(alike)) if member.is_static else _calling(alike)
    for name, value in added.items():
        if not hasattr(made, name):
            setattr(made, name, value)
    return made


def _calling(overloads: Sequence[Method]) -> Function:
    """Chooses among overloads by the number of arguments, and then by their Python classes."""

    def call(*arguments: Any) -> Any:
        fitting = [each for each in overloads if _takes(each, len(arguments) - (not each.is_static))]
        if not fitting:
            raise TypeError(f"These arguments fit none of: {'; '.join(map(str, overloads))}.")
        method = max(fitting, key=lambda each: _exact_matches(each, arguments))
        this = [] if method.is_static else [arguments[0]]
        is_copy = this and method.owner.is_value and not isinstance(this[0], Cell)
        this = [Cell(arguments[0])] if is_copy else this
        values = [*arguments[len(this) :], *map(_default_of, method.parameters[len(arguments) - len(this) :])]
        given = map(_as_argument, method.parameters, values)
        is_overridable = this and not method.owner.is_value and method.name != ".ctor"
        function = this[0].cs_type.function(method) if is_overridable else function_for(method)
        result = function(*this, *given)
        if is_copy and this[0].value is not arguments[0]:
            call_it = f"{method.owner.name}.{method.name}(cell, ...)"
            raise TypeError(f"'{method}' changes its struct, and this one is a copy. Put it in a Cell: {call_it}.")
        return result

    return call


def _takes(method: Method, count: int) -> bool:
    return 0 <= count <= len(method.parameters) and all(each.default for each in method.parameters[count:])


def _default_of(parameter: Parameter) -> Any:
    assert parameter.default
    return getattr(parameter.default(), "value", info_for(parameter.type).default)


def _exact_matches(method: Method, arguments: Sequence[Any]) -> tuple[int, int]:
    """Among equals, the overload that needs the fewest defaults comes first."""
    pairs = zip(method.parameters, arguments[not method.is_static :], strict=False)
    return sum(info_for(parameter.type).python is type(argument) for parameter, argument in pairs), -len(
        method.parameters
    )


def _as_argument(parameter: Parameter, value: Any) -> Any:
    """A number is rounded to the parameter's type. A `ref` or `out` argument may be given as a `Cell`."""
    if isinstance(value, Cell):
        return value
    if kind := NUMBER_CLASSES.get(b.underlying(parameter.type)):
        value = layout_of(kind).coerce(value)
    return Cell(value) if parameter.modifier else value
