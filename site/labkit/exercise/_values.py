"""A component's value as the inspector shows it."""

from collections.abc import Callable

from minidots import Entity

_MOST_ELEMENTS = 6


def component_text(value: object) -> str:
    names = getattr(value, "__match_args__", None)
    if names is None:
        return value_text(value, repr)
    return field_lines({name: value_text(getattr(value, name), repr) for name in names})


def field_lines(fields: dict[str, str]) -> str:
    """A line for each field. A lone field needs no name."""
    lines = fields.values() if len(fields) == 1 else (f"{name} {text}" for name, text in fields.items())
    return "\n".join(lines) or "tag"


def value_text(value: object, other: Callable[[object], str]) -> str:
    """Floats, vectors and buffers look the same in both languages. `other` words the rest."""
    if isinstance(value, float):
        return f"{value:z.4g}" if abs(value) < 1000 else f"{value:.6g}"
    if isinstance(value, list):
        more = f", … {len(value):,} in all" if len(value) > _MOST_ELEMENTS else ""
        return f"[{', '.join(value_text(each, other) for each in value[:_MOST_ELEMENTS])}{more}]"
    if isinstance(value, tuple) and not isinstance(value, Entity):
        parts = [value_text(each, other) for each in value]
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
    return other(value)[:80]
