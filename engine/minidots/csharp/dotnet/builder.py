"""`StringBuilder`."""

from typing import Any

from ..declarations import Namespace
from ..runtime.objects import index, text_of
from .strings import check_range, composed

api = Namespace("System.Text")


class Builder:
    _parts: list[str]

    def __init__(self, start: Any = None, capacity: int = 0) -> None:
        self._parts = [start] if isinstance(start, str) else []

    def _text(self) -> str:
        self._parts[:] = ["".join(self._parts)]
        return self._parts[0]

    def _append(self, text: str) -> "Builder":
        self._parts.append(text)
        return self

    def _splice(self, start: int, count: int, new: str = "") -> "Builder":
        text = self._text()
        check_range(start, count, len(text))
        self._parts[:] = [text[:start], new, text[start + count :]]
        return self

    def _rewrite(self, text: str) -> "Builder":
        self._parts[:] = [text]
        return self


builder = api.type("sealed class StringBuilder", "Text that can be added to cheaply.", python=Builder)
for _parameters in ("", "int capacity", "string value", "string value, int capacity"):
    builder.add(f"StringBuilder({_parameters})", "Starts empty, or with some text.", Builder.__init__, managed=True)
builder.add("override string ToString()", "The text so far.", Builder._text)
builder.add(
    "int Length { get; set; }",
    "The number of characters.",
    lambda this: len(this._text()),
    set=lambda this, length: this._rewrite(this._text()[: index(length)].ljust(length, "\0")),
)
builder.add(
    "char this[int index] { get; set; }",
    "One character.",
    lambda this, position: ord(this._text()[index(position)]),
    set=lambda this, position, value: this._splice(position, 1, chr(value)),
)
for _signature, _summary, _function in (
    ("Append(object value)", "Adds the value.", lambda this, value: this._append(text_of(value))),
    ("Append(char value, int repeatCount)", "Adds a character many times.", lambda x, c, n: x._append(chr(c) * n)),
    ("AppendLine(string value = null)", "Adds a line.", lambda this, value: this._append(f"{value or ''}\n")),
    (
        "AppendFormat(string format, params object[] args)",
        "Adds a filled-in format.",
        lambda x, *y: x._append(composed(*y)),
    ),
    ("Insert(int index, object value)", "Adds the value inside.", lambda x, i, y: x._splice(i, 0, text_of(y))),
    ("Remove(int startIndex, int length)", "Takes out a part.", Builder._splice),
    (
        "Replace(string a, string b)",
        "Replaces each a with b.",
        lambda x, a, b: x._rewrite(x._text().replace(a, b or "")),
    ),
    ("Clear()", "Empties it.", lambda this: this._rewrite("")),
):
    builder.add(f"StringBuilder {_signature}", _summary, _function)
