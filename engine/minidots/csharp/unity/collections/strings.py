"""Fixed strings: text that a component or a job can hold."""

from functools import partial
from typing import Any

from minidots import byte, fixed_string
from minidots.values import calls_python, load, makes_object, store, zero

from ...binding import builtin
from ...declarations import Implementation, Namespace
from ...runtime.exceptions import IndexOutOfRangeException
from ...runtime.types import info_for
from .._declaring import constant

api = Namespace("Unity.Collections")
api.type("enum FormatError { None, Overflow, BadFormatSpecifier }", "Whether appending to a fixed string worked.")

_SIZES = (32, 64, 128, 512, 4096)


def fixed_text(size: int, text: str) -> Any:
    return fixed_string(size)(text)


@calls_python(bool)
def _fits(before: Any, more: str) -> bool:
    return bool(before.length + len(more.encode(errors="replace")) <= before.CAPACITY)


@calls_python(returns=1)
def _joined(before: Any, cls: Any, more: str) -> Any:
    return cls(str(before) + more)


def _append(text: Any, this: Any, value: Any) -> int:
    """`text` turns the value into a string."""
    before, more = load(this), text(value)
    if not _fits(before, more):
        return 1
    store(this, _joined(before, type(before), more))
    return 0


def _appending(text: Implementation) -> Implementation:
    return partial(_append, makes_object(partial(text)))


@calls_python(int)
def _byte_at(this: Any, index: int) -> int:
    if not 0 <= index < this.length:
        raise IndexOutOfRangeException(f"Index {index} is outside the text, whose length is {this.length}.")
    return byte(str(this).encode()[index])


def _compare(a: Any, b: Any) -> int:
    first, second = str(a).encode(), str(b).encode()
    return (first > second) - (first < second)


def _declare(size: int) -> None:
    cls, name = fixed_string(size), f"FixedString{size}Bytes"
    header = f"struct {name} : System.IEquatable<{name}>, System.IComparable<{name}>"
    text = api.type(header, f"Up to {cls.CAPACITY} bytes of UTF-8 text.", python=cls)
    for signature, summary, call in (
        (f"{name}(string source)", "Copies text, which has to fit.", cls),
        (f"static implicit operator {name}(string source)", "Copies text, which has to fit.", cls),
        ("override string ToString()", "The text as a managed string.", str),
        ("string Value { get; }", "The text as a managed string.", str),
        ("int Length { get; }", "The length in bytes.", lambda this: this.length),
        ("int Capacity { get; }", "The most bytes that fit.", constant(cls.CAPACITY)),
        ("bool IsEmpty { get; }", "Whether it has no text.", lambda this: this.length == 0),
        (f"int CompareTo({name} other)", "Orders texts by their bytes.", _compare),
        (f"bool Equals({name} other)", "Whether the texts are the same.", lambda a, b: a == b),
        ("bool Equals(string other)", "Whether the texts are the same.", calls_python(bool)(lambda a, b: str(a) == b)),
        (f"static bool operator ==(in {name} a, in {name} b)", "Whether the texts are the same.", lambda a, b: a == b),
        (f"static bool operator !=(in {name} a, in {name} b)", "Whether the texts differ.", lambda a, b: a != b),
        (
            "bool Contains(string other)",
            "Whether this text has the other in it.",
            calls_python(bool)(lambda a, b: b in str(a)),
        ),
    ):
        text.add(signature, summary, call)
    text.add("byte this[int index] { get; }", "One byte of the UTF-8.", _byte_at)
    text.add("void Clear()", "Removes the text.", lambda this: store(this, zero(cls)), mutates=True)
    summary = "Adds to the end, or gives `Overflow` if that does not fit."
    for kind in (builtin.CHAR, builtin.STRING, builtin.INT, builtin.UINT, builtin.LONG, builtin.FLOAT):
        text.add(f"FormatError Append({kind} input)", summary, _appending(info_for(kind).text), mutates=True)
    for each in _SIZES:
        text.add(f"FormatError Append(in FixedString{each}Bytes input)", summary, _appending(str), mutates=True)
    for smaller in _SIZES[: _SIZES.index(size)]:
        signature = f"static implicit operator {name}(FixedString{smaller}Bytes source)"
        text.add(signature, "Copies a shorter text.", calls_python(cls)(lambda source: cls(str(source))))


for _size in _SIZES:
    _declare(_size)
