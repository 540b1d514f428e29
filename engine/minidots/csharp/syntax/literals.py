"""The values of number, character and string literals."""

import math
import re
import struct


class LiteralError(Exception):
    """A literal that has no value. The arguments are a diagnostic's code and message."""


_INTEGER_RANGES = {"int": 2**31, "uint": 2**32, "long": 2**63, "ulong": 2**64}
# An integer has the first of the types that its suffix allows and that can hold it.
_INTEGER_TYPES = {
    "": ("int", "uint", "long", "ulong"),
    "u": ("uint", "ulong"),
    "l": ("long", "ulong"),
    "ul": ("ulong",),
    "lu": ("ulong",),
}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{1,4}|.?)", re.DOTALL)
_SIMPLE_ESCAPES = dict(zip("'\"\\0abfnrtv", "'\"\\\0\a\b\f\n\r\t\v", strict=True))


def number(text: str) -> tuple[int | float | str, str]:
    """The value and the C# type of a number such as `0xFF`, `1_000L` or `2.5f`."""
    if len(text) < 10 and text.isdigit():
        return int(text), "int"
    text = text.lower()
    base = {"0x": 16, "0b": 2}.get(text[:2], 10)
    digits = text.rstrip("ul" if base != 10 else "ulfdm")
    suffix = text[len(digits) :]
    if base != 10:
        digits = digits[2:]
    if not digits or digits.endswith("_"):
        raise LiteralError("CS1013", "This number is incomplete: it has to end with a digit.")
    digits = digits.replace("_", "")
    if base == 10 and (suffix in ("f", "d", "m") or not digits.isdigit()):
        return _real(digits, suffix)
    digits = digits.lstrip("0") or "0"
    if len(digits) <= 64:
        value = int(digits, base)
        for name in _INTEGER_TYPES[suffix]:
            if value < _INTEGER_RANGES[name]:
                return value, name
    raise LiteralError("CS1021", "This number is too large for any integer type. Add `f` or `d` to make it a real one.")


def _real(digits: str, suffix: str) -> tuple[float | str, str]:
    name = {"f": "float", "m": "decimal"}.get(suffix, "double")
    value = float(digits)
    # Halfway between the largest float and 2 ** 128 is the first value that rounds to infinity.
    if value >= {"float": 2.0**128 - 2.0**103, "decimal": 2.0**96, "double": math.inf}[name]:
        raise LiteralError("CS0594", f"This number is too large for a `{name}`.")
    if name == "float":
        return struct.unpack("f", struct.pack("f", value))[0], name
    return (digits if name == "decimal" else value), name


def unescape(text: str) -> str:
    """Replaces each escape sequence, such as `\\n`, with its character."""
    return _ESCAPE.sub(_escaped_character, text) if "\\" in text else text


def _escaped_character(found: re.Match[str]) -> str:
    escape = found[1]
    if escape in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[escape]
    if len(escape) > 1 and int(escape[1:], 16) <= 0x10FFFF:
        return chr(int(escape[1:], 16))
    raise LiteralError("CS1009", f"`\\{escape}` is not an escape sequence. For a backslash, write `\\\\`.")


def character(text: str) -> str:
    """The value of what stands between single quotes."""
    value = unescape(text)
    if not value:
        raise LiteralError("CS1011", 'Single quotes need one character between them. An empty string is `""`.')
    if len(value) > 1 or ord(value) > 0xFFFF:
        raise LiteralError("CS1012", "Single quotes hold one character. Put a string in double quotes.")
    return value


def verbatim(text: str) -> str:
    """The value of the text of a `@"..."` string. It is the same whichever line endings the file was saved with."""
    return text.replace('""', '"').replace("\r\n", "\n")
