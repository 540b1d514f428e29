"""Turns text into tokens. Comments, and the lines that `#if` leaves out, go no further than this."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from . import literals
from .preprocessor import Preprocessor
from .problems import Problems
from .tokens import END, HOLE_END, HOLE_START, KEYWORDS, LITERAL, NAME, STRING_END, STRING_START, STRING_TEXT, Token

_TOKEN = re.compile(
    r"""(?:[^\S\n]|[\ufeff\u200b\x1a])*+(?:
      (?P<word>@?[^\W\d][\w\u0300-\u036f]*)
    | (?P<newline>\n)
    | (?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<number>0[xX][0-9a-fA-F_]*(?:[uU][lL]?|[lL][uU]?)? | 0[bB][01_]*(?:[uU][lL]?|[lL][uU]?)?
        | [0-9][0-9_]*+(?:[uU][lL]?|[lL][uU]?)
        | (?:[0-9][0-9_]*(?:\.[0-9][0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][+-]?[0-9][0-9_]*)?[fFdDmM]?)
    | (?P<sign>[(){}\[\];,~]|\.\.?|=>|->|\+\+|--|&&|\|\||::?|\?\?=?|\?|<<=?|[-+*/%&|^!=<>]=?)
    | (?P<raw>\$*+(?P<quotes>"{3,}+).*?(?:(?P=quotes)|\Z))
    | (?P<string>"(?:[^"\\\n]|\\[^\n]?)*+(?P<string_end>")?)
    | (?P<verbatim>@"(?:[^"]|"")*+(?P<verbatim_end>")?)
    | (?P<character>'(?:[^'\\\n]|\\[^\n]?){0,200}+(?P<character_end>')?)
    | (?P<interpolated>\$@?"|@\$")
    | (?P<directive>\#[^\n]*)
    | (?P<end>\Z)
    | (?P<stray>\$+|.))""",
    re.VERBOSE | re.DOTALL,
)
_STRING_TEXT = re.compile(r'(?:[^"\\{}\n]|\\[^\n]?|\{\{|\}\})*+')
_VERBATIM_TEXT = re.compile(r'(?:[^"{}]|""|\{\{|\}\})*+')
_HOLE_END = re.compile(r'(?::([^{}"\n]{0,200}))?\}')
_NEXT_DIRECTIVE = re.compile(r"^[^\S\n]*#|\Z", re.MULTILINE)
_RARE_LINE_END = re.compile(r"\r(?!\n)|[\x85\u2028\u2029]")


@dataclass(slots=True)
class _OpenString:
    """An interpolated string, while the code in one of its holes is scanned."""

    verbatim: bool
    # The brackets that are open in the hole. Only outside them does a `:` or a `}` end its code.
    brackets: int = 0


class Scanner:
    """Scans one file. `position` is the offset of the first character that has not been read."""

    def __init__(self, text: str, symbols: Iterable[str], problems: Problems) -> None:
        self.text = _RARE_LINE_END.sub("\n", text)
        self.problems = problems
        self.preprocessor = Preprocessor(symbols, problems)
        self.tokens: list[Token] = []
        self.position = 0
        self.line = 1
        self.line_start = 1 if text.startswith("\ufeff") else 0
        self.strings: list[_OpenString] = []
        self.documentation: dict[int, list[str]] = {}

    def scan(self) -> list[Token]:
        # Words and signs are nine tenths of a file, so this loop makes their tokens itself.
        text, tokens, next_token = self.text, self.tokens, _TOKEN.match
        while True:
            found = next_token(text, self.position)
            assert found
            group = found.lastgroup or ""
            start, end = found.span(group)
            self.position = end
            if group == "word":
                word = text[start:end]
                kind = word if word in KEYWORDS else NAME
                tokens.append(Token(kind, word, self.line, start - self.line_start + 1, start, end))
            elif group == "sign" and not self.strings:
                sign = text[start:end]
                tokens.append(Token(sign, sign, self.line, start - self.line_start + 1, start, end))
            elif group == "newline":
                if self.strings and not self.strings[-1].verbatim:
                    self.unclosed_hole(start)
                self.line += 1
                self.line_start = end
            elif group == "end":
                return self.finish(start)
            else:
                self.other(group, found, start)

    def other(self, group: str, found: re.Match[str], start: int) -> None:
        text = found[group]
        match group:
            case "comment":
                self.comment(text, start)
            case "sign":
                self.sign_in_hole(text, start)
            case "interpolated":
                self.add(STRING_START, start)
                self.strings.append(_OpenString(verbatim="@" in text))
                self.string_text()
            case "directive":
                self.directive(text, start)
            case "stray" if text in "“”‘’":
                self.error(start, "CS1056", f"`{text}` is a typographic quote. Type a straight one in its place.")
            case "stray":
                shown = f"`{text[0]}`" if text.isprintable() else f"U+{ord(text):04X}"
                self.error(start, "CS1056", f"The character {shown} has no meaning in C#. Remove it.")
            case _:
                self.literal(group, found, start)

    def comment(self, text: str, start: int) -> None:
        if text.startswith("///"):
            self.documentation.setdefault(len(self.tokens), []).append(text[3:])
        elif text.startswith("/*"):
            if len(text) < 4 or not text.endswith("*/"):
                self.error(start, "CS1035", "This comment is never closed. Add `*/`.")
                self.problems.cut_short = True
            self.count_lines(start)

    def literal(self, group: str, found: re.Match[str], start: int) -> None:
        text = found[group]
        value: int | float | str = ""
        type_name = "char" if group == "character" else "string"
        try:
            if group == "number":
                value, type_name = literals.number(text)
            elif group == "raw":
                self.problems.newer(self.line, self.column(start), "A raw string", 11, 'Write `@"..."`.')
            elif not found[f"{group}_end"] and self.strings:
                self.unclosed_hole(start)
            elif not found[f"{group}_end"]:
                self.unclosed_string(start, "CS1039" if group == "verbatim" else "CS1010")
            elif group == "verbatim":
                value = literals.verbatim(text[2:-1])
            else:
                value = literals.character(text[1:-1]) if group == "character" else literals.unescape(text[1:-1])
        except literals.LiteralError as error:
            self.error(start, *error.args)
        self.add(LITERAL, start, value, type_name)

    def string_text(self) -> None:
        """Scans an interpolated string from its start or from the end of a hole, up to the next hole or its end."""
        verbatim = self.strings[-1].verbatim
        while True:
            start = self.position
            found = (_VERBATIM_TEXT if verbatim else _STRING_TEXT).match(self.text, start)
            assert found
            self.position = found.end()
            if text := found[0].replace("{{", "{").replace("}}", "}"):
                self.add(STRING_TEXT, start, self.decode(text, start))
            start = self.position
            sign = self.text[start : start + 1]
            if sign in ("", "\n"):
                self.unclosed_string(start, "CS1039")
                break
            self.position += 1
            if sign == "{":
                self.add(HOLE_START, start)
                return
            if sign == '"':
                break
            self.error(start, "CS8086", "This `}` closes nothing. For a brace in the text, write `}}`.")
        self.add(STRING_END, start)
        self.strings.pop()

    def sign_in_hole(self, sign: str, start: int) -> None:
        string = self.strings[-1]
        if not string.brackets and sign in (":", "}") and (found := _HOLE_END.match(self.text, start)):
            self.position = found.end()
            self.add(HOLE_END, start, found[1] and self.decode(found[1], start))
            self.string_text()
            return
        if sign in ("(", "[", "{"):
            string.brackets += 1
        elif sign in (")", "]", "}") and string.brackets:
            string.brackets -= 1
        self.add(sign, start)

    def decode(self, text: str, start: int) -> str:
        try:
            return literals.verbatim(text) if self.strings[-1].verbatim else literals.unescape(text)
        except literals.LiteralError as error:
            self.error(start, *error.args)
            return ""

    def unclosed_string(self, start: int, code: str) -> None:
        self.error(start, code, "This string is never closed. Add the closing quote.")
        self.problems.cut_short |= self.position == len(self.text)

    def unclosed_hole(self, start: int) -> None:
        self.error(start, "CS1073", "A `{` in this string needs a `}` on the same line. For a brace, write `{{`.")
        self.strings.clear()

    def directive(self, text: str, start: int) -> None:
        if self.tokens and self.tokens[-1].end > self.line_start:
            self.error(start, "CS1040", "`#` can only start a line. A comment starts with `//`.")
            return
        self.preprocessor.directive(text, self.line, self.column(start), after_code=bool(self.tokens))
        if not self.preprocessor.active:
            found = _NEXT_DIRECTIVE.search(self.text, self.position)
            assert found
            self.position = found.start()
            self.count_lines(start)

    def finish(self, start: int) -> list[Token]:
        if self.strings:
            self.unclosed_hole(start)
        self.preprocessor.finish(self.line, self.column(start))
        self.problems.cut_short |= not self.preprocessor.active
        self.add(END, start)
        for index, lines in self.documentation.items():
            self.tokens[index].documentation = "\n".join(lines)
        return self.tokens

    def add(self, kind: str, start: int, value: int | float | str | None = None, type_name: str = "") -> None:
        text = self.text[start : self.position]
        self.tokens.append(Token(kind, text, self.line, self.column(start), start, self.position, value, type_name))
        if "\n" in text:
            self.count_lines(start)

    def count_lines(self, start: int) -> None:
        if count := self.text.count("\n", start, self.position):
            self.line += count
            self.line_start = self.text.rindex("\n", start, self.position) + 1

    def column(self, offset: int) -> int:
        return offset - self.line_start + 1

    def error(self, offset: int, code: str, message: str) -> None:
        self.problems.error(self.line, self.column(offset), code, message)
