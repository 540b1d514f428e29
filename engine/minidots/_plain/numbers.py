"""32-bit arithmetic on Python's numbers. A value's width is its class: `int`, `float`, `uint`, `double` and so on."""

import operator
from collections.abc import Callable
from typing import Any

from minidots._types import arithmetic as _arithmetic
from minidots._types.arithmetic import (
    NUMBER_TYPES,
    RANKED_TYPES,
    divide_floats,
    literal_type,
    power,
    truncate,
    wrap,
)
from minidots._types.scalars import FLOAT_CELL, byte, round_to_float, sbyte, short, ushort

Operator = Callable[[Any, Any], Any]

_RANKS: dict[type, int] = {bool: 0} | {NUMBER_TYPES[name]: rank for rank, name in enumerate(RANKED_TYPES)}
_FLOAT = RANKED_TYPES.index("float")


def cast(value: Any, name: str) -> Any:
    if name == "float":
        return round_to_float(value)
    if name == "double":
        return NUMBER_TYPES[name](value)
    whole = truncate(value, name) if isinstance(value, float) else wrap(value, name)
    return whole if name == "int" else NUMBER_TYPES[name](whole)


def from_outside(value: Any) -> Any:
    """A literal, a global or a default, as the job sees it."""
    if type(value) is float:
        return round_to_float(value)
    if type(value) is int and not -0x80000000 <= value <= 0x7FFFFFFF and value.bit_length() <= 64:
        return cast(value, literal_type(value))
    if type(value) is tuple and any(isinstance(item, int | float | tuple) for item in value):
        return tuple(map(from_outside, value))
    return value


def declared(name: str, value: Any) -> Any:
    """Converts a value to the type that its variable is annotated with, as in `total: float = 0`."""
    return cast(value, name) if type(value) in _RANKS else value


def _floor_divide(a: float, b: float, name: str) -> float:
    return _arithmetic.floor(float(cast(divide_floats(a, b), name)))


def _on_floats(symbol: str, a: float, b: float, name: str) -> float:
    match symbol:
        case "truediv":
            return divide_floats(a, b)
        case "floordiv":
            return _floor_divide(a, b, name)
        case "mod":
            return a - float(cast(_floor_divide(a, b, name) * b, name))
        case "pow":
            return power(a, b)
    return getattr(operator, f"__{symbol}__")(a, b)  # type: ignore[no-any-return]


def _on_numbers(symbol: str, a: Any, b: Any, rank: int) -> Any:
    if symbol in ("lshift", "rshift") and rank < _FLOAT:
        rank = _RANKS[type(a)]
        b = int(b) & (63 if RANKED_TYPES[rank].endswith("long") else 31)
    elif symbol == "truediv" or (symbol == "pow" and b < 0):
        rank = max(rank, _FLOAT)
    elif type(a) is type(b) is bool and symbol in ("and", "or", "xor"):
        return getattr(a, f"__{symbol}__")(b)
    name = RANKED_TYPES[rank]
    if rank >= _FLOAT:
        return cast(_on_floats(symbol, float(cast(a, name)), float(cast(b, name)), name), name)
    a, b = wrap(a, name), wrap(b, name)
    if b == 0 and symbol in ("floordiv", "mod"):
        raise ZeroDivisionError(_arithmetic.DIVISION_BY_ZERO)
    return cast(pow(a, b, 1 << 64) if symbol == "pow" else getattr(operator, f"__{symbol}__")(a, b), name)


def binary(symbol: str, otherwise: Operator) -> Operator:
    """The operator `__symbol__` for a job. What is not a pair of numbers goes to `otherwise`."""
    native, ranks, cell = getattr(operator, f"__{symbol}__"), _RANKS, FLOAT_CELL
    simple_for_floats = symbol in ("add", "sub", "mul", "truediv")
    simple_for_ints = symbol in ("add", "sub", "mul", "floordiv", "mod", "and", "or", "xor")

    def apply(a: Any, b: Any) -> Any:
        kind = type(a)
        if kind is type(b) and (kind is float or kind is int) and b:
            if kind is float and simple_for_floats:
                cell[0] = native(a, b)
                return cell[0]
            if kind is int and simple_for_ints:
                result = native(a, b)
                return result if -0x80000000 <= result <= 0x7FFFFFFF else wrap(result, "int")
        if kind in ranks and type(b) in ranks:
            return _on_numbers(symbol, a, b, max(ranks[kind], ranks[type(b)]))
        return otherwise(a, b)

    return apply


def unary(native: Callable[[Any], Any], otherwise: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(a: Any) -> Any:
        if type(a) is float:
            return native(a)
        if type(a) not in _RANKS:
            return otherwise(a)
        return cast(native(a if isinstance(a, float) else int(a)), RANKED_TYPES[_RANKS[type(a)]])

    return apply


def _caster(kind: Any, name: str) -> Callable[..., Any]:
    def convert(*args: Any, **named: Any) -> Any:
        value = args[0] if len(args) == 1 and isinstance(args[0], int | float) else kind(*args, **named)
        return cast(value, name) if kind.__name__ == name else kind(cast(value, name))

    return convert


def _extreme(native: Callable[..., Any]) -> Callable[..., Any]:
    def choose(*args: Any, **named: Any) -> Any:
        values = args[0] if len(args) == 1 else args
        if not named and isinstance(values, tuple):
            ranks = {_RANKS.get(type(value), -1) for value in values}
            if len(ranks) > 1 and -1 not in ranks:
                return native([cast(value, RANKED_TYPES[max(ranks)]) for value in values])
        return native(*args, **named)

    return choose


def _primitive(function: Callable[..., float], keeps_doubles: bool) -> Callable[..., float]:
    def apply(*args: float) -> float:
        if keeps_doubles and type(args[0]) is NUMBER_TYPES["double"]:
            return function(*args)
        return round_to_float(function(*map(round_to_float, args)))

    return apply


def _substitutes() -> dict[object, Callable[..., Any]]:
    table: dict[object, Callable[..., Any]] = {kind: _caster(kind, name) for name, kind in NUMBER_TYPES.items()}
    table |= {kind: _caster(kind, "int") for kind in (byte, sbyte, short, ushort)}
    table |= {min: _extreme(min), max: _extreme(max), _arithmetic.in_job: lambda: True}
    exact = (_arithmetic.sqrt, _arithmetic.floor, _arithmetic.ceil, _arithmetic.trunc, _arithmetic.nearest)
    for function in (*exact, *_arithmetic.PRIMITIVES.values(), _arithmetic.log):
        table[function] = _primitive(function, function in exact)
    table |= {original: table[function] for original, function in _arithmetic.PRIMITIVES.items()}
    return table


SUBSTITUTES = _substitutes()
