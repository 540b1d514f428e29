"""`string` and `char`. A string is a Python `str`, and a char is its number."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from minidots.values import int32

from ..declarations import Implementation, Namespace
from ..runtime.exceptions import ArgumentException, ArgumentOutOfRangeException, FormatException
from ..runtime.formats import aligned
from ..runtime.objects import index, iterate, not_null, text_of
from ..runtime.types import TypeInfo
from .numbers import primitive

api = Namespace("System")
api.type("enum StringSplitOptions { None, RemoveEmptyEntries }", "Whether Split keeps empty parts.")
api.type(
    "enum StringComparison { CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, "
    "Ordinal, OrdinalIgnoreCase }",
    "How text is compared.",
)
_ORDINAL = 4
_HOLE = re.compile(r"\{\{|\}\}|\{(\d+)\s*(?:,\s*(-?\d+))?\s*(?::([^{}]*))?\}|[{}]")

char = primitive("Char", "One character.", "char", compare=lambda x, y: x - y)
char.complete = False
char.add("const char MinValue = (char)0", "The smallest value.")
char.add("const char MaxValue = (char)65535", "The largest value.")
char.add("override string ToString()", "The character as text.", chr)
for _name, _test in dict[str, Callable[[str], bool]](
    Digit=str.isdecimal,
    Number=str.isnumeric,
    Letter=str.isalpha,
    LetterOrDigit=lambda x: x.isalpha() or x.isdecimal(),
    Upper=str.isupper,
    Lower=str.islower,
    WhiteSpace=str.isspace,
    Punctuation=lambda x: unicodedata.category(x)[0] == "P",
).items():
    char.add(f"static bool Is{_name}(char c)", "Tests the character's kind.", lambda c, test=_test: test(chr(c)))


def _cased(change: Callable[[str], str], text: str) -> str:
    """Python would turn one letter into two, as it does with ß."""
    return "".join(new if len(new := change(each)) == 1 else each for each in text)


text = api.type(
    "sealed class String : IEquatable<string>, IComparable<string>, IEnumerable<char>",
    "Text, which cannot be changed. Burst needs a FixedString instead.",
    python=str,
    element="char",
    iterate=lambda this: map(ord, this),
)


def check_range(start: int, count: int, length: int) -> None:
    if start < 0 or count < 0 or start + count > length:
        raise ArgumentOutOfRangeException(f"{count} from position {start} do not fit in a length of {length}.")


def _str(value: Any) -> str:
    """A string, a char or an array of chars, as text."""
    return (
        chr(value)
        if isinstance(value, int)
        else "".join(map(chr, value))
        if isinstance(value, list)
        else not_null(value)
    )


def _folded(mode: int, *texts: Any) -> Iterable[str]:
    return (_cased(str.upper, _str(each)) if mode & 1 else _str(each) for each in texts)


def _add(signatures: str, summary: str, function: Implementation) -> None:
    """Declares the overloads that `;` parts."""
    for signature in re.split(r"(?<=\)); ", signatures):
        text.add(signature, summary, function, managed=True)


def composed(format: str, arguments: list[Any] | None) -> str:
    """What `string.Format` gives."""

    def fill(hole: re.Match[str]) -> str:
        if hole[0] in ("{{", "}}"):
            return hole[0][0]
        if not hole[1] or int(hole[1]) >= len(arguments or [None]):
            raise FormatException(f"In the format '{format}', '{hole[0]}' stands for none of the arguments.")
        return aligned(text_of((arguments or [None])[int(hole[1])], hole[3]), int(hole[2] or 0))

    return _HOLE.sub(fill, format)


def _substring(this: str, start: int, count: int | None = None) -> str:
    count = len(this) - start if count is None else count
    check_range(start, count, len(this))
    return this[start : start + count]


def _remove(this: str, start: int, count: int | None = None) -> str:
    return this[:start] + this[start + len(_substring(this, start, count)) :]


def _replace(this: str, old: Any, new: Any) -> str:
    if old == "":
        raise ArgumentException("The text to replace cannot be empty.")
    return this.replace(_str(old), "" if new is None else _str(new))


def _split(this: str, separators: Any, options: int = 0) -> list[str]:
    marks = [_str(each) for each in (separators if isinstance(separators, list) else [separators])]
    parts = re.split("|".join(map(re.escape, marks)) or r"\s", this) if marks != [""] else [this]
    return [each for each in parts if each or not options]


def _compare(first: str | None, second: str | None, mode: int = 0) -> int:
    """Outside the ordinal modes, letters are ordered as in a dictionary, with a small one before its capital."""
    if first is None or second is None:
        return (second is None) - (first is None)
    x, y = _folded(mode, first, second)
    if mode >= _ORDINAL:
        return next((ord(p) - ord(q) for p, q in zip(x, y, strict=False) if p != q), len(x) - len(y))
    keys = [(each.lower(), each.swapcase()) for each in (x, y)]
    return (keys[0] > keys[1]) - (keys[0] < keys[1])


def _join(info: TypeInfo, separator: Any, values: Any) -> str:
    return ("" if separator is None else _str(separator)).join(info.text(each) for each in iterate(values))


def _repeat(character: int, count: int) -> str:
    check_range(0, count, count)
    return chr(character) * count


_MODE = "StringComparison comparisonType = StringComparison.Ordinal"
_add("String(char c, int count)", "The character, repeated.", _repeat)
_add("String(char[] value)", "These characters.", _str)
_add("static readonly string Empty", "Text with no characters.", lambda: "")
_add("int Length { get; }", "The number of characters.", len)
_add("char this[int index] { get; }", "One character.", lambda this, position: ord(this[index(position)]))
_add("override string ToString()", "The text itself.", lambda this: this)
_add("override int GetHashCode()", "A number for the text.", lambda x: int32(zlib.crc32(x.encode("utf-16", "replace"))))
_add("bool Equals(string value); override bool Equals(object obj)", "Whether both are equal.", lambda x, y: x == y)
_add(
    f"bool Equals(string value, StringComparison comparisonType); static bool Equals(string a, string b, {_MODE})",
    "Whether both are equal.",
    lambda x, y, mode: not _compare(x, y, mode | _ORDINAL),
)
_add(
    "int CompareTo(string other); static int Compare(string a, string b, StringComparison comparisonType = 0); "
    "static int Compare(string a, string b, bool ignoreCase)",
    "Negative if the first comes first in the alphabet.",
    _compare,
)
_add(
    "static int CompareOrdinal(string a, string b)", "Compares character codes.", lambda x, y: _compare(x, y, _ORDINAL)
)
_add("static bool IsNullOrEmpty(string value)", "Whether it is null or has no characters.", lambda x: not x)
_add("static bool IsNullOrWhiteSpace(string value)", "Whether it is null or blank.", lambda x: not (x or "").strip())
_add("static string Format(string format, params object[] args)", "Fills in {0}, {1} and so on.", composed)
_add("static string Concat(params object[] args)", "The values in a row.", lambda xs: "".join(map(text_of, xs)))
_add("string Substring(int startIndex); string Substring(int startIndex, int length)", "A part of it.", _substring)
_add("string __Slice(int start, int end)", "What a range in brackets gives.", lambda x, y, z: _substring(x, y, z - y))
_add("string Remove(int startIndex); string Remove(int startIndex, int count)", "The text without a part.", _remove)
_add(
    "string Insert(int startIndex, string value)",
    "With more text inside.",
    lambda x, i, y: _substring(x, 0, i) + y + x[i:],
)
_add("string Replace(string a, string b); string Replace(char a, char b)", "With each a replaced by b.", _replace)
_add("char[] ToCharArray()", "Its characters.", lambda this: list(map(ord, this)))
_add(
    "int IndexOfAny(char[] anyOf)",
    "The first position of any of them.",
    lambda x, ys: next((i for i, c in enumerate(x) if ord(c) in ys), -1),
)
_add("string[] Split(params char[] separator)", "The parts between the separators.", _split)
for _type in ("char", "string"):
    _add(f"string[] Split({_type} separator, StringSplitOptions options = 0)", "The parts between separators.", _split)
    _add(f"string[] Split({_type}[] separator, StringSplitOptions options)", "The parts between separators.", _split)
    for _result, _name, _summary, _method in (
        ("bool", "Contains", "Whether the value is somewhere in it.", str.__contains__),
        ("bool", "StartsWith", "Whether it begins with the value.", str.startswith),
        ("bool", "EndsWith", "Whether it ends with the value.", str.endswith),
        ("int", "IndexOf", "Where the value first is, or -1.", str.find),
        ("int", "LastIndexOf", "Where the value last is, or -1.", str.rfind),
    ):
        _add(
            f"{_result} {_name}({_type} value, {_MODE})",
            _summary,
            lambda x, y, mode, f=_method: f(*_folded(mode, x, y)),
        )
    _add(f"int IndexOf({_type} value, int startIndex)", "Where the value next is.", lambda x, y, i: x.find(_str(y), i))
    _summary = "The values, with the separator between them."
    text.add(
        f"static string Join<T>({_type} separator, IEnumerable<T> values)",
        _summary,
        _join,
        described=True,
        managed=True,
    )
    for _element in ("object", "string"):
        _signature = f"static string Join({_type} separator, params {_element}[] values)"
        _add(_signature, _summary, lambda x, ys: _str("" if x is None else x).join(map(text_of, ys)))
for _name, _strip in (("Trim", str.strip), ("TrimStart", str.lstrip), ("TrimEnd", str.rstrip)):
    _summary = "The text without blanks, or without these characters, at its ends."
    _add(f"string {_name}(params char[] trimChars)", _summary, lambda x, marks, f=_strip: f(x, _str(marks) or None))
for _name, _pad in (("PadLeft", str.rjust), ("PadRight", str.ljust)):
    _add(
        f"string {_name}(int totalWidth, char paddingChar = ' ')",
        "Filled to a width.",
        lambda x, n, c, f=_pad: f(x, n, chr(c)),
    )
for _name, _change in (("ToUpper", str.upper), ("ToLower", str.lower)):
    for _full in (_name, f"{_name}Invariant"):
        _summary = f"In {_name[2:].lower()} case."
        _add(f"string {_full}()", _summary, lambda this, change=_change: _cased(change, this))
        char.add(f"static char {_full}(char c)", _summary, lambda c, change=_change: ord(_cased(change, chr(c))))
