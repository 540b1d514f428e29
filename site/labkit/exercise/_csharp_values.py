"""Values as someone who wrote C# is shown them, in the inspector and in a check's verdict."""

from enum import Enum
from itertools import islice
from typing import Any

import numpy as np

from labkit.exercise._values import field_lines, value_text
from minidots import EngineError, NativeArray, NativeList
from minidots.csharp.runtime.types import TypeInfo, type_of

_MOST_IN_BUFFER = 6
_MOST_IN_CONTAINER = 3


def literal_in_csharp(value: object) -> str:
    """A value that a Python check compared."""
    if isinstance(value, float):
        with np.errstate(over="ignore"):
            single = np.float32(value)
        return str(single if float(single) == value else value).removesuffix(".0")
    if isinstance(value, Enum):
        return value.name.title().replace("_", "") if value.name.isupper() else value.name
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, list | set | np.ndarray):
        return _braced([literal_in_csharp(each) for each in value])
    if type(value) is tuple:
        return f"({', '.join(map(literal_in_csharp, value))})"
    if isinstance(value, np.generic):
        return literal_in_csharp(value.item())
    text = _text(value)
    return repr(value) if text == type(value).__name__ else text  # A bare name would not tell two values apart.


def component_in_csharp(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, list):
        more = [f"… {len(value):,} in all"] if len(value) > _MOST_IN_BUFFER else []
        return _braced([*map(_buffer_element, value[:_MOST_IN_BUFFER]), *more])
    if fields := type_of(value).fields:
        return field_lines({each.name: _field(getattr(value, each.attribute, None), each.type) for each in fields})
    # The engine's own components have fields that C# does not declare.
    names = getattr(value, "__match_args__", ())
    return field_lines({name.title().replace("_", ""): value_text(getattr(value, name), _text) for name in names})


def _braced(items: list[str]) -> str:
    return f"{{ {', '.join(items)} }}" if items else "{ }"


def _buffer_element(value: object) -> str:
    parts = [_field(getattr(value, each.attribute, None), each.type) for each in type_of(value).fields]
    return f"({', '.join(parts)})" if len(parts) > 1 else parts[0] if parts else value_text(value, _text)


def _field(value: Any, type: TypeInfo) -> str:
    return type.text(value) if type.symbol.keyword == "enum" else value_text(value, _text)


def _text(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, int | str):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if isinstance(value, bytes):  # A scene's GUID.
        return value.hex()
    if isinstance(value, NativeArray | NativeList):
        return _elements(value)
    text = type_of(value).text(value)
    # The engine's other containers and objects do not know their C# type.
    return type(value).__name__ if text == "System.Object" else text


def _elements(container: NativeArray[Any] | NativeList[Any]) -> str:
    """The inspector may not wait for a job or throw, so it only names a container that cannot be read now."""
    name = type(container).__name__
    try:
        first = [value_text(each, _text) for each in islice(container, _MOST_IN_CONTAINER)]
        more = ["…"] if len(container) > len(first) else []
        return f"{name} of {len(container):,}: {', '.join(first + more)}".removesuffix(": ")
    except EngineError:
        return f"{name}, in use by a job" if container.is_created else f"{name}, not created"
