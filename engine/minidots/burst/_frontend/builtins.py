"""The functions that the compiler carries out itself, because they are an instruction or a fact about types."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._queries.by_chunk import array_in_chunk, entities_in_chunk
from minidots._types import arithmetic as _arithmetic
from minidots._types.scalars import byte, sbyte, short, ushort

from .._ir.folding import typed_constant
from .._ir.nodes import FALSE, FLOATS, INTEGERS, TRUE, Op, constant
from . import transcendental
from .buffers import as_blob
from .flow import Flow
from .host import call_python
from .memory import Reference, field_index, replace_field
from .numbers import convert, integer, number, promote, whole_power
from .operations import Operations
from .temporaries import DERIVED, temporary_array, temporary_list, temporary_map
from .values import (
    Bundle,
    Cursor,
    Handle,
    Instance,
    Maybe,
    Outside,
    Range,
    Record,
    Refusal,
    Static,
    Value,
    describe,
    known,
    lift,
    own_method,
    python_type,
)

_MOST_UNROLLED = 256


def truth(flow: Flow, value: Value) -> Op:
    if isinstance(value, Op):
        return convert(flow, value, "bool")
    if isinstance(value, Static | tuple | dict):
        return TRUE if (value.value if isinstance(value, Static) else value) else FALSE
    if isinstance(value, Outside):
        value = flow.reach(value)
    if isinstance(value, Maybe):
        return flow.branch(value.is_present, lambda: truth(flow, value.value), lambda: FALSE)  # type: ignore[no-any-return]
    if method := own_method(value, "__bool__"):
        return truth(flow, flow.inline(method, [value]))  # type: ignore[attr-defined]
    if isinstance(value, Record | Bundle | Instance | Reference):
        return TRUE
    if isinstance(value, Handle) and type(value).length is not Handle.length:
        return convert(flow, value.length(flow), "bool")
    if isinstance(value, Range) and not value.item:
        return flow.pure("lt", "bool", *((value.start, value.stop) if value.step > 0 else (value.stop, value.start)))
    raise Refusal(f"This is {describe(value)}, which is not true or false.", "Test a field, its .value or its len().")


def sequence(value: Value) -> tuple[Value, ...]:
    """The items of something whose length is known while compiling."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, Record | Bundle) and not own_method(value, "__iter__"):
        return value.fields
    if isinstance(value, Range) and value.start.name == value.stop.name == "const" and not value.item:
        indices = range(value.start.detail, value.stop.detail, value.step)
        if not indices[_MOST_UNROLLED:]:
            return tuple([constant("int", index) for index in indices])
    if not isinstance(value, Range | Cursor | Handle):
        raise Refusal(f"A vector or a tuple is needed here, but this is {describe(value)}.", "Check the types.")
    raise Refusal(
        f"This is {describe(value)}, but only a tuple, a vector or a short constant range will do here.",
        "Use a `for` loop.",
    )


def replace(flow: Flow, record: Record, changes: dict[str, Value]) -> Record:
    for name, value in changes.items():
        record = replace_field(flow, record, field_index(record.layout, name), value)
    return record


def power(flow: Operations, base: Value, exponent: Value) -> Op:
    base, exponent = number(base, "The base"), number(exponent, "The exponent")
    fixed = exponent.detail if exponent.name == "const" else None
    if fixed is not None and exponent.type in INTEGERS and fixed >= 0:
        return whole_power(flow, promote(flow, base, exponent)[0], fixed)
    if base.type not in FLOATS and exponent.type not in FLOATS and fixed is None:
        raise Refusal(
            "An int's exponent must be a constant, since its sign decides the type.", "Use 1 << n, or floats."
        )
    if fixed in (0.5, 2):
        base = promote(flow, base, exponent)[0]
        return whole_power(flow, base, 2) if fixed == 2 else flow.pure("sqrt", base.type, base)
    result = _transcendental(transcendental.power, flow, base, exponent)
    return promote(flow, result, base, exponent)[0]


def _transcendental(function: Any, flow: Operations, *args: Value) -> Op:
    """A Python job works these out in 32 bits even for a double, as its plain run does. C# keeps all 64."""
    numbers, kind = [number(arg, f"The argument of {function.__name__}") for arg in args], "float"
    if any(each.type == "double" for each in numbers) and any(frame.is_generated for frame in flow.frames):
        from . import transcendental64

        function, kind = getattr(transcendental64, function.__name__), "double"
    return flow.inline(function, [convert(flow, each, kind) for each in numbers])  # type: ignore[no-any-return]


def _float_instruction(name: str, flow: Flow, value: Value) -> Op:
    (value,) = promote(flow, number(value, f"The argument of {name}"), at_least="float")
    return flow.pure(name, value.type, value)


def _bitcast(source: str, target: str, flow: Flow, value: Value) -> Op:
    return flow.pure("bitcast", target, convert(flow, number(value, "The argument"), source))


def _cast(kind: str, flow: Flow, value: Value = FALSE) -> Op:
    if isinstance(value, Static) and kind in FLOATS and value.value in ("inf", "-inf", "nan"):
        return constant(kind, float(value.value))
    return convert(flow, number(value, f"The argument of {kind}()"), kind)


def _abs(flow: Operations, value: Value) -> Value:
    if isinstance(value, Record):
        return flow.call(flow.attribute(value, "__abs__"), [])
    (value,) = promote(flow, number(value, "The argument of abs()"))
    return value if value.type in ("uint", "ulong") else flow.pure("abs", value.type, value)


def _extreme(name: str, flow: Flow, *args: Value) -> Op:
    values = sequence(args[0]) if len(args) == 1 else args
    if not values or any(isinstance(value, Record) for value in values):
        raise Refusal(f"{name}() needs numbers to compare.", f"For vectors, use {name}imum from minidots.mathematics.")
    numbers = promote(flow, *[number(value, f"An argument of {name}()") for value in values])
    return reduce(lambda a, b: flow.pure(name, a.type, a, b), numbers)


def _len(flow: Operations, value: Value) -> Value:
    value = as_blob(value) or value
    if method := own_method(value, "__len__"):
        return flow.inline(method, [value])
    return value.length(flow) if isinstance(value, Handle) else constant("int", len(sequence(value)))


def _range(flow: Flow, first: Value, stop: Value = None, step: Value = TRUE, /) -> Range | Cursor:
    bounds = (FALSE, first, step) if stop is None else (first, stop, step)
    start, stop, step = [integer(flow, bound, "An argument of range()") for bound in bounds]
    zero = constant("int", 0)
    flow.check(flow.pure("ne", "bool", step, zero), lambda _: ValueError("range() arg 3 must not be zero"))
    if step.name == "const" and step.detail:
        return Range(start, stop, step.detail)

    def more(index: Op) -> Op:
        below, above = flow.pure("lt", "bool", index, stop), flow.pure("lt", "bool", stop, index)
        return flow.pure("select", "bool", flow.pure("lt", "bool", zero, step), below, above)

    return Cursor(start, more, lambda index: (index, flow.pure("add", "int", index, step)))


def _classes(classes: Value) -> Sequence[type]:
    if isinstance(classes, tuple):
        return [cls for each in classes for cls in _classes(each)]
    return [known(classes, type, "isinstance() needs a class")]


def _isinstance(flow: Flow, value: Value, classes: Value) -> Op:
    return typed_constant("bool", issubclass(python_type(value), tuple(_classes(classes))))


def _hasattr(flow: Flow, value: Value, name: Value) -> Op:
    owner = value.value if isinstance(value, Static) else python_type(value)
    return typed_constant("bool", hasattr(owner, known(name, str, "hasattr() needs a string")))


def _all_or_any(name: str, identity: Op, flow: Flow, items: Value) -> Op:
    return reduce(lambda a, b: flow.pure(name, "bool", a, truth(flow, b)), sequence(items), identity)


def _print(flow: Flow, *args: Value, **named: Value) -> Value:
    call_python(flow, lambda _, *values, **options: print(*values, **options), args, named)
    return lift(None, "print")


INTRINSICS: dict[object, Callable[..., Value]] = {
    **{
        kind: partial(_cast, kind.__name__) for kind in (*_arithmetic.NUMBER_TYPES.values(), byte, sbyte, short, ushort)
    },
    **{
        getattr(_arithmetic, name): partial(_float_instruction, name)
        for name in ("sqrt", "floor", "ceil", "trunc", "nearest")
    },
    **{
        getattr(_arithmetic, name): partial(_transcendental, getattr(transcendental, name))
        for name in ("sin", "cos", "tan", "asin", "acos", "atan2", "exp", "log", "power")
    },
    _arithmetic.as_int: partial(_bitcast, "float", "int"),
    _arithmetic.as_float: partial(_bitcast, "int", "float"),
    _arithmetic.in_job: lambda flow: TRUE,
    abs: _abs,
    min: partial(_extreme, "min"),
    max: partial(_extreme, "max"),
    pow: power,
    bool: truth,
    len: _len,
    range: _range,
    print: _print,
    all: partial(_all_or_any, "and", TRUE),
    any: partial(_all_or_any, "or", FALSE),
    isinstance: _isinstance,
    hasattr: _hasattr,
    array_in_chunk: lambda flow, lookup, *chunk: lookup.array_in_chunk(flow, *chunk),
    entities_in_chunk: lambda flow, lookup, *chunk: lookup.entities_in_chunk(flow, *chunk),
    NativeArray: temporary_array,
    NativeList: temporary_list,
    **DERIVED,
    NativeParallelMultiHashMap: temporary_map,
    tuple: lambda flow, items: sequence(items),
    type: lambda flow, value: Static(python_type(value)),
}
INTRINSICS |= {original: INTRINSICS[function] for original, function in _arithmetic.PRIMITIVES.items()}
