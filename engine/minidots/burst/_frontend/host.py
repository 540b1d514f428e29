"""Calls from compiled code back into Python, for what only the engine can do: recording commands, growing, printing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from minidots._types.layout import Layout

from .._ir.nodes import Op
from .flow import Flow
from .memory import Reference, from_leaves, leaf_types, leaves, to_python
from .values import NONE, Record, Refusal, Static, Value, describe


@dataclass(eq=False, repr=False)
class FormattedString:
    """An f-string, which only `print`, `raise` and `assert` can use. A part is a value, a conversion and a format."""

    parts: tuple[tuple[Value, str, str], ...]


def _portable(flow: Flow, value: Value) -> Value:
    if isinstance(value, Reference):
        return value.load(flow)
    if isinstance(value, FormattedString):
        return FormattedString(tuple([(_portable(flow, part), *style) for part, *style in value.parts]))  # type: ignore[misc]
    if isinstance(value, tuple):
        return tuple([_portable(flow, part) for part in value])
    if isinstance(value, Op | Record | Static):
        return value
    raise Refusal(f"Compiled code cannot hand {describe(value)} to Python.", "Pass numbers, structs or types.")


def _leaves(value: Value) -> list[Op]:
    return leaves(tuple([part[0] for part in value.parts]) if isinstance(value, FormattedString) else value)


def _rebuild(value: Value, numbers: Iterator[Any]) -> Any:
    if not isinstance(value, FormattedString):
        return to_python(value, numbers)
    return "".join(
        f"{{0{conversion}:{{1}}}}".format(to_python(part, numbers), style) for part, conversion, style in value.parts
    )


def package(
    flow: Flow, function: Callable[..., Any], args: Sequence[Value], named: dict[str, Value]
) -> tuple[Callable[..., Any], list[Op]]:
    """A site's handler that calls `function(job's arguments, *args, **named)`, and the numbers that it needs."""
    values = [_portable(flow, value) for value in (*args, *named.values())]

    def handler(arguments: list[Any], *numbers: Any) -> Any:
        remaining = iter(numbers)
        rebuilt = [_rebuild(value, remaining) for value in values]
        return function(arguments, *rebuilt[: len(args)], **dict(zip(named, rebuilt[len(args) :], strict=True)))

    return handler, [leaf for value in values for leaf in _leaves(value)]


def call_python(
    flow: Flow,
    function: Callable[..., Any],
    args: Sequence[Value],
    named: dict[str, Value] | None = None,
    result: Layout | None = None,
) -> Value:
    """`result` is the layout of what `function` returns: a struct of numbers, or else nothing."""
    handler, numbers = package(flow, function, args, named or {})
    results = flow.host(handler, numbers, leaf_types(result) if result else ())
    return from_leaves(result, iter(results)) if result else NONE
