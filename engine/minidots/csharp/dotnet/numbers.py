"""The members of the number types, bool and decimal, and `Convert`."""

import math
import re
import struct
import sys
from decimal import ROUND_HALF_EVEN, Context, Decimal
from functools import partial
from typing import Any

from minidots._types.scalars import double, long
from minidots.values import convert, float32, int32, store

from ..binding import builtin as b
from ..declarations import Implementation, LibraryType, Namespace
from ..runtime import exceptions
from ..runtime.formats import format_number
from ..runtime.objects import checked, text_of
from ..runtime.types import NUMBER_CLASSES, Box

api = Namespace("System")
_function: Any

_INTEGER = re.compile(r"\s*[+-]?[0-9]{1,400}\s*")
_REAL = re.compile(r"\s*[+-]?(([0-9][0-9,]*\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|Infinity|NaN)\s*")
_DECIMALS = Context(prec=28, rounding=ROUND_HALF_EVEN, traps=[])


def _compare(first: Any, second: Any) -> int:
    """NaN comes before every number."""
    return (first > second) - (first < second) or (first == first) - (second == second)  # type: ignore[no-any-return]


def primitive(name: str, summary: str, alias: str, *, compare: Implementation = _compare) -> LibraryType:
    """Declares a type that the language has a keyword for, with the members that all of them have."""
    bases = f"IEquatable<{alias}>, IComparable<{alias}>, IComparable"
    type = api.type(f"readonly struct {name} : {bases}", summary, complete=True)

    def is_equal_box(this: Any, other: Any) -> bool:
        return isinstance(other, Box) and str(other.info.symbol) == alias and not _compare(this, other.value)

    def compare_to_box(this: Any, other: Any) -> Any:
        if other is not None and not (isinstance(other, Box) and str(other.info.symbol) == alias):
            raise exceptions.ArgumentException(f"Object must be of type {name}.")
        return 1 if other is None else compare(this, other.value)

    type.add(f"bool Equals({alias} other)", "Whether both are equal.", lambda x, y: x == y or (x != x and y != y))
    type.add("override bool Equals(object obj)", "Whether the other is equal, and of this type.", is_equal_box)
    hashed = (lambda code: int32(code | code << 16)) if alias == "char" else _hash
    type.add("override int GetHashCode()", "A number that is the same for equal values.", hashed)
    type.add(f"int CompareTo({alias} value)", "Negative if this is smaller, and positive if it is larger.", compare)
    type.add("int CompareTo(object value)", "Compares with a boxed value.", compare_to_box)
    return type


def _hash(value: Any) -> int:
    if isinstance(value, float):
        code = "dq" if isinstance(value, double) else "fi"
        value = struct.unpack(code[1], struct.pack(code[0], value + 0.0))[0]
    whole = hash(value) if isinstance(value, Decimal) else int(value)
    return int32(whole ^ whole >> 32 if isinstance(value, long) or abs(whole) >> 32 else whole)


def _parse(kind: Any, text: str | None, *_: object) -> Any:
    if text is None:
        raise exceptions.ArgumentNullException
    if kind is bool and text.strip().lower() in ("true", "false"):
        return text.strip().lower() == "true"
    if kind in (float, double) and _REAL.fullmatch(text):
        return convert(float(text.replace(",", "")), kind)
    if kind not in (bool, float, double) and _INTEGER.fullmatch(text):
        return checked(int(text), kind)
    raise exceptions.FormatException(f"The input string '{text}' was not in a correct format.")


def _try_parse(kind: Any, text: str | None, result: Any) -> bool:
    store(result, kind(0))
    try:
        store(result, _parse(kind, text))
    except exceptions.Thrown:
        return False
    return True


def _add_text(type: LibraryType, alias: str, kind: Any, bits: int = 32) -> None:
    if kind is not bool:
        for parameters in ("", "string format", "string format, IFormatProvider provider"):
            signature = f"{'' if parameters else 'override '}string ToString({parameters})"
            type.add(signature, "The number as text.", lambda x, style="", _=None: format_number(x, style, bits))
    if kind is not Decimal:
        type.add(f"static {alias} Parse(string s)", "Reads it from text, or throws.", partial(_parse, kind))
        summary = "Reads it from text, and says whether that worked."
        type.add(f"static bool TryParse(string s, out {alias} result)", summary, partial(_try_parse, kind))


for _type, (_bits, _signed) in b.INTEGERS.items():
    if _type is not b.CHAR:
        _alias, _range = str(_type), b.range_of(_type)
        _summary = f"A whole number of {_bits} bits, {'with' if _signed else 'without'} a sign."
        _compares: Implementation = _compare if _bits > 16 else lambda x, y: x - y
        _declared = primitive(_type.full_name.removeprefix("System."), _summary, _alias, compare=_compares)
        _declared.add(f"const {_alias} MinValue = {_range[0]}", "The smallest value.")
        _declared.add(f"const {_alias} MaxValue = {_range[-1]}", "The largest value.")
        _add_text(_declared, _alias, NUMBER_CLASSES[_type], _bits)

for _name, _alias, _suffix, _largest, _smallest in (
    ("Single", "float", "f", 3.4028234663852886e38, 1.401298464324817e-45),
    ("Double", "double", "d", sys.float_info.max, 5e-324),
):
    _declared = primitive(_name, f"A number with a fraction, in {32 if _suffix == 'f' else 64} bits.", _alias)
    _add_text(_declared, _alias, float if _suffix == "f" else double)
    for _constant, _summary in (
        (f"MaxValue = {_largest}{_suffix}", "The largest finite value."),
        (f"MinValue = -{_largest}{_suffix}", "The most negative finite value."),
        (f"Epsilon = {_smallest}{_suffix}", "The smallest value above zero."),
        (f"NaN = 0{_suffix} / 0", "Not a number, which is equal to nothing."),
        (f"PositiveInfinity = 1{_suffix} / 0", "Larger than every number."),
        (f"NegativeInfinity = -1{_suffix} / 0", "Smaller than every number."),
    ):
        _declared.add(f"const {_alias} {_constant}", _summary)
    for _test, _summary, _function in (
        ("IsNaN", "not a number", lambda x: x != x),
        ("IsInfinity", "infinite", lambda x: x == math.inf or x == -math.inf),
        ("IsFinite", "neither infinite nor NaN", lambda x: x - x == 0),
        ("IsPositiveInfinity", "positive infinity", lambda x: x == math.inf),
        ("IsNegativeInfinity", "negative infinity", lambda x: x == -math.inf),
    ):
        _declared.add(f"static bool {_test}({_alias} value)", f"Whether the value is {_summary}.", _function)

boolean = primitive("Boolean", "True or false.", "bool")
boolean.add("override string ToString()", "The text True or False.", lambda this: "True" if this else "False")
_add_text(boolean, "bool", bool)

decimal = primitive("Decimal", "A number of 28 decimal digits. Burst cannot use it.", "decimal")
decimal.complete, decimal.default = False, Decimal
_add_text(decimal, "decimal", Decimal)


def _dividing(operation: Implementation) -> Implementation:
    def divide(first: Decimal, second: Decimal) -> Any:
        if not second:
            raise exceptions.DivideByZeroException
        return operation(first, second)

    return divide


for _symbol, _function in (
    ("+", _DECIMALS.add),
    ("-", _DECIMALS.subtract),
    ("*", _DECIMALS.multiply),
    ("/", _dividing(_DECIMALS.divide)),
    ("%", _dividing(_DECIMALS.remainder)),
):
    decimal.add(f"static decimal operator {_symbol}(decimal a, decimal b)", "Arithmetic.", _function, managed=True)
for _symbol, _method in {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}.items():
    _function = getattr(Decimal, f"__{_method}__")
    decimal.add(f"static bool operator {_symbol}(decimal a, decimal b)", "A comparison.", _function, managed=True)
decimal.add("static decimal operator -(decimal a)", "The negative.", _DECIMALS.minus, managed=True)
for _symbol, _step in (("++", 1), ("--", -1)):
    decimal.add(f"static decimal operator {_symbol}(decimal a)", "A step of one.", partial(_DECIMALS.add, _step))
for _type, _kind in NUMBER_CLASSES.items():
    if _type in b.INTEGERS:
        decimal.add(f"static implicit operator decimal({_type} value)", "The same number.", lambda x: Decimal(int(x)))
        decimal.add(f"static explicit operator {_type}(decimal value)", "Its whole part.", partial(checked, kind=_kind))
    elif _type is not b.BOOL:
        _digits = Context(prec=7 if _kind is float else 15)
        _function = lambda x, digits=_digits: Decimal(f"{digits.create_decimal(Decimal(x)).normalize():f}")  # noqa: E731
        decimal.add(f"static explicit operator decimal({_type} value)", "The nearest decimal.", _function)
        _function = lambda x, kind=_kind: convert(float(x), kind)  # noqa: E731
        decimal.add(f"static explicit operator {_type}(decimal value)", "The nearest value.", _function)

converter = api.type("static class Convert", "Converts between numbers and text. It rounds, where a cast cuts off.")


def _convert(kind: Any, value: Any) -> Any:
    value = value.value if isinstance(value, Box) else 0 if value is None else value
    if isinstance(value, str):
        return _parse(kind, value)
    if kind in (bool, float, double):
        return bool(value) if kind is bool else convert(float(value), kind)
    return checked(round(value) if math.isfinite(value) else value, kind)


for _type, _kind in NUMBER_CLASSES.items():
    _name = _type.full_name.removeprefix("System.")
    converter.add(f"static {_type} To{_name}(object value)", f"The value as a {_type}.", partial(_convert, _kind))
converter.add("static string ToString(object value)", "The value as text.", lambda value: text_of(value))
converter.add(
    "static int ToInt32(string value, int fromBase)", "Reads a number in a base.", lambda x, y: int32(int(x, y))
)
converter.add(
    "static string ToString(int value, int toBase)",
    "The number in base 2, 8, 10 or 16.",
    lambda value, base: str(value) if base == 10 else format(value % (1 << 32), {2: "b", 8: "o"}.get(base, "x")),
)

bits = api.type("static class BitConverter", "Gives a number's bits as another type.")
for _signature, _codes, _kind in (
    ("int SingleToInt32Bits(float value)", "fi", int),
    ("float Int32BitsToSingle(int value)", "if", float32),
    ("long DoubleToInt64Bits(double value)", "dq", long),
    ("double Int64BitsToDouble(long value)", "qd", double),
):
    _function = lambda x, codes=_codes, kind=_kind: kind(struct.unpack(codes[1], struct.pack(codes[0], x))[0])  # noqa: E731
    bits.add(f"static {_signature}", "The value with the same bits.", _function)
