"""A component's value as the inspector shows it to someone who wrote C#."""

from typing import Any

from labkit.exercise._values import field_lines, value_text
from minidots.csharp.runtime.types import TypeInfo, type_of


def component_in_csharp(value: object) -> str:
    if value is None or isinstance(value, list):
        return value_text(value, _text)
    if fields := type_of(value).fields:
        return field_lines({each.name: _field(getattr(value, each.attribute, None), each.type) for each in fields})
    # The engine's own components have fields that C# does not declare.
    names = getattr(value, "__match_args__", ())
    return field_lines({name.title().replace("_", ""): value_text(getattr(value, name), _text) for name in names})


def _field(value: Any, type: TypeInfo) -> str:
    return type.text(value) if type.symbol.keyword == "enum" else value_text(value, _text)


def _text(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, int | str):
        return str(value).lower() if isinstance(value, bool) else str(value)
    return type_of(value).text(value)
