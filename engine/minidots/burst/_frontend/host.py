"""Calls from compiled code back into Python, for what only Python can do: growing a container, printing, raising."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from minidots._types.layout import Layout
from minidots.values import Cell

from .._ir.nodes import Op
from .flow import Flow, usable
from .memory import Reference, from_leaves, leaf_types, leaves, to_python
from .values import NONE, Bundle, Instance, Maybe, Outside, Postponed, Record, Refusal, Static, Value, describe


def postpone(flow: Flow, function: Callable[..., Any], args: Sequence[Value], named: dict[str, Value]) -> Postponed:
    """The object that `function` would return for the values that its arguments have now."""
    return Postponed(function, _portable(flow, (*args, *named.values())), tuple(named))


def _portable(flow: Flow, value: Value) -> Value:
    """The value in a form that no later store changes, and that Python can be given."""
    if isinstance(value, Op | Record | Static | Postponed | Outside):
        return value
    if isinstance(value, Reference):
        return value.load(flow)
    if isinstance(value, tuple):
        return tuple([_portable(flow, part) for part in value])
    if isinstance(value, Bundle):
        return Bundle(value.cls, _portable(flow, value.fields))
    if isinstance(value, Maybe):
        return Maybe(value.is_present, _portable(flow, value.value))
    if isinstance(value, Instance) and value.cls is Cell:
        return postpone(flow, Cell, [flow.variables[value, "value"]], {})
    raise Refusal(f"Compiled code cannot hand {describe(usable(value))} to Python.", "Pass numbers, structs or types.")


def _leaves(value: Value) -> list[Op]:
    if isinstance(value, Maybe):
        return [value.is_present, *_leaves(value.value)]
    parts = value.args if isinstance(value, Postponed) else value.fields if isinstance(value, Bundle) else value
    return [leaf for part in parts for leaf in _leaves(part)] if isinstance(parts, tuple) else leaves(value)


def _rebuild(value: Value, numbers: Iterator[Any], arguments: list[Any]) -> Any:
    """At run time: the Python object that `value` stood for."""
    if isinstance(value, tuple):
        return tuple([_rebuild(part, numbers, arguments) for part in value])
    if isinstance(value, Postponed):
        args = _rebuild(value.args, numbers, arguments)
        count = len(args) - len(value.names)
        return value.function(*args[:count], **dict(zip(value.names, args[count:], strict=True)))
    if isinstance(value, Bundle):
        return tuple.__new__(value.cls, _rebuild(value.fields, numbers, arguments))
    if isinstance(value, Maybe):
        if next(numbers):
            return _rebuild(value.value, numbers, arguments)
        for _ in _leaves(value.value):
            next(numbers)
        return None
    return arguments[value.place] if isinstance(value, Outside) else to_python(value, numbers)


def package(
    flow: Flow, function: Callable[..., Any], args: Sequence[Value], named: dict[str, Value]
) -> tuple[Callable[..., Any], list[Op]]:
    """A site's handler that calls `function(job's arguments, *args, **named)`, and the numbers that it needs."""
    values = _portable(flow, (*args, *named.values()))

    def handler(arguments: list[Any], *numbers: Any) -> Any:
        rebuilt = _rebuild(values, iter(numbers), arguments)
        return function(arguments, *rebuilt[: len(args)], **dict(zip(named, rebuilt[len(args) :], strict=True)))

    return handler, _leaves(values)


def _flat(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return tuple([leaf for part in tuple.__iter__(value) for leaf in _flat(part)])
    return tuple(value) if isinstance(value, bytes) else (value,)


def call_python(
    flow: Flow,
    function: Callable[..., Any],
    args: Sequence[Value],
    named: dict[str, Value] | None = None,
    result: Layout | None = None,
) -> Value:
    """`result` is the layout of what `function` returns: a number or a struct, or else nothing."""
    handler, numbers = package(flow, function, args, named or {})
    if result is None:
        flow.host(handler, numbers)
        return NONE
    results = flow.host(lambda *given: _flat(handler(*given)), numbers, leaf_types(result))
    return from_leaves(result, iter(results))
