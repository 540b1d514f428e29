"""C# that a reader has pasted into a lab. `minidots.csharp.syntax` does the reading, and this forgives more."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from minidots.csharp.syntax import tokens as kinds
from minidots.csharp.syntax.problems import Problems
from minidots.csharp.syntax.scanner import Scanner

__all__ = ["CSharpError", "Token", "code_in", "tokenize"]

_MAX_SOURCE_BYTES = 200_000
_MAX_CHARACTER_LITERAL = 12
_FENCE = re.compile(r"^[ \t]*```[\w#]*[ \t]*$", re.MULTILINE)
_SYMBOL = re.compile(r"=>|::|[=!]=|.", re.DOTALL)
_BROKEN, _DIRECTIVE = "<broken>", "<directive>"
_UNCLOSED_STRING = 'this string is never closed. Add ".'

_Kind = Literal["name", "number", "string", "symbol", "directive", "broken"]


class CSharpError(ValueError):
    """Source that cannot be read, with the line at fault."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"Line {line}: {message}")
        self.line = line


class Token(NamedTuple):
    """One word, literal or symbol. The text of a `broken` token says what was left unclosed."""

    kind: _Kind
    text: str
    line: int


def code_in(source: str) -> str:
    """The C# in pasted text, on its own lines. If the text has Markdown fences, the prose around them is left out.

    Raises `CSharpError` for source over 200 KB, or that is not text.
    """
    parts = _FENCE.split(_checked(source))
    if len(parts) < 3:
        return "".join(parts)
    return "".join(part if index % 2 else "\n" * part.count("\n") for index, part in enumerate(parts))


def tokenize(source: str) -> list[Token]:
    """Split C# into tokens, dropping comments and keeping every branch of an `#if`.

    A string or character literal of any form is one token, interpolations included, and so is a
    preprocessor line. `>>` is two tokens, as nested type arguments need. Raises `CSharpError`
    only for source over 200 KB, or that is not text.
    """
    source = _checked(source)
    found: list[Token] = []
    open_strings: list[kinds.Token] = []
    for token in _ForgivingScanner(source, (), Problems("")).scan()[:-1]:
        if token.kind == _BROKEN:
            found.append(Token("broken", str(token.value), (open_strings or [token])[0].line))
            open_strings.clear()
        elif token.kind == kinds.STRING_START:
            open_strings.append(token)
        elif token.kind == kinds.STRING_END and open_strings:
            first = open_strings.pop()
            if not open_strings:
                found.append(Token("string", source[first.start : token.end], first.line))
        elif not open_strings:
            found += _simplified(token)
    return found


def _checked(source: str) -> str:
    if len(source.encode(errors="replace")) > _MAX_SOURCE_BYTES:
        raise CSharpError(1, "this is over the limit of 200 KB. Paste fewer files at a time.")
    if "\0" in source:
        raise CSharpError(1, "this has NUL characters. Open the file in an editor and copy that.")
    return re.sub("\r\n?|[\x85\u2028\u2029]", "\n", source)


def _simplified(token: kinds.Token) -> Iterator[Token]:
    if token.kind == kinds.NAME or token.kind in kinds.KEYWORDS:
        yield Token("name", token.text, token.line)
    elif token.kind == kinds.LITERAL:
        yield Token("number" if token.text[0] in ".0123456789" else "string", token.text, token.line)
    elif token.kind == _DIRECTIVE:
        yield Token("directive", token.text, token.line)
    else:
        yield from (Token("symbol", symbol, token.line) for symbol in _SYMBOL.findall(token.text))


class _ForgivingScanner(Scanner):
    """Makes a token of what the compiler's scanner would obey or complain of."""

    def directive(self, text: str, start: int) -> None:
        self.add(_DIRECTIVE, start)

    def literal(self, group: str, found: re.Match[str], start: int) -> None:
        text = found[group]
        if group == "character" and not (found["character_end"] and len(text) <= _MAX_CHARACTER_LITERAL):
            # This is an apostrophe in prose, so the rest of its line is still read.
            self.position = start + 1
            self.add("'", start)
        elif group == "raw":
            is_closed = text.lstrip("$").removeprefix(found["quotes"]).endswith(found["quotes"])
            self.add(kinds.LITERAL if is_closed else _BROKEN, start, _UNCLOSED_STRING)
        elif group in ("string", "verbatim") and not found[f"{group}_end"]:
            self.add(_BROKEN, start, _UNCLOSED_STRING)
        else:
            super().literal(group, found, start)

    def error(self, offset: int, code: str, message: str) -> None:
        if code == "CS1056":
            self.add("<stray>", offset)
        elif code == "CS1035":
            self.add(_BROKEN, offset, "this comment is never closed. Add */.")
        elif code in ("CS1039", "CS1073"):  # An interpolated string or one of its holes is left open.
            self.add(_BROKEN, self.position, _UNCLOSED_STRING)
