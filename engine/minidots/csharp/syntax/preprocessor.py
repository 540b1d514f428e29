"""The lines that start with `#`. They decide which other lines the scanner reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .problems import MAX_NESTING, Problems

_DIRECTIVE = re.compile(r"#\s*(\w*)(.*)")
_CONDITION_TOKEN = re.compile(r"\w+|&&|\|\||[=!]=|\S")
_OPERATORS_LOOSEST_FIRST = (("||",), ("&&",), ("==", "!="))


@dataclass(slots=True)
class _Section:
    """An `#if` or a `#region` that is still open."""

    keyword: str
    line: int
    outer_active: bool
    # Whether one of an `#if`'s branches has been chosen, and whether its `#else` has been passed.
    taken: bool = False
    in_else: bool = False


class Preprocessor:
    """Follows the directives of one file. `active` says whether the lines after the last one are code."""

    def __init__(self, symbols: Iterable[str], problems: Problems) -> None:
        self.symbols = set(symbols)
        self.problems = problems
        self.active = True
        self.sections: list[_Section] = []
        self.line = self.column = 1

    def directive(self, text: str, line: int, column: int, after_code: bool) -> None:
        self.line, self.column = line, column
        found = _DIRECTIVE.match(text)
        assert found
        keyword, rest = found[1], found[2].strip()
        argument = rest.partition("//")[0].strip()
        match keyword:
            case "if" | "region":
                self.sections.append(_Section(keyword, line, self.active))
                if keyword == "if":
                    self.active = self.sections[-1].taken = self.active and self.condition(argument)
            case "elif" | "else":
                self.next_branch(keyword, argument)
            case "endif" | "endregion":
                if section := self.innermost(keyword, keyword.removeprefix("end")):
                    self.active = section.outer_active
                    self.sections.pop()
            case _ if not self.active:
                pass
            case "define" | "undef":
                self.define(keyword, argument, after_code)
            case "error":
                self.error("CS1029", f"#error: {rest}")
            case "warning":
                self.problems.warning(line, column, "CS1030", f"#warning: {rest}")
            case "pragma" | "nullable" | "line":
                pass
            case _:
                self.error("CS1024", f"C# has no directive `#{keyword}`. A comment starts with `//`.")

    def next_branch(self, keyword: str, argument: str) -> None:
        if section := self.innermost(keyword, "if"):
            if section.in_else:
                self.error("CS1027", f"`#{keyword}` cannot follow `#else`. Close the `#if` with `#endif`.")
            section.in_else = keyword == "else"
            self.active = section.outer_active and not section.taken and (section.in_else or self.condition(argument))
            section.taken |= self.active

    def innermost(self, keyword: str, opener: str) -> _Section | None:
        if self.sections and self.sections[-1].keyword == opener:
            return self.sections[-1]
        if any(section.keyword == opener for section in self.sections[-2:]):
            self.unclosed(self.sections.pop())
            return self.sections[-1]
        self.error("CS1028", f"This `#{keyword}` has no `#{opener}` before it.")
        return None

    def define(self, keyword: str, name: str, after_code: bool) -> None:
        if after_code:
            self.error("CS1032", f"`#{keyword}` has to come before all code. Move it to the top of the file.")
        elif not name.isidentifier():
            code = "CS1025" if name[:1].isidentifier() else "CS1001"
            self.error(code, f"`#{keyword}` takes one name and no value. For a value, declare a `const`.")
        elif keyword == "define":
            self.symbols.add(name)
        else:
            self.symbols.discard(name)

    def finish(self, line: int, column: int) -> None:
        self.line, self.column = line, column
        if self.sections:
            self.unclosed(self.sections[-1])

    def unclosed(self, section: _Section) -> None:
        code = "CS1027" if section.keyword == "if" else "CS1038"
        self.error(code, f"The `#{section.keyword}` on line {section.line} needs an `#end{section.keyword}`.")

    def condition(self, text: str) -> bool:
        tokens = ["", *reversed(_CONDITION_TOKEN.findall(text))]  # The next token is the last, and "" is the end.
        try:
            value = self.binary(tokens, 0, 0)
            if tokens == [""]:
                return value
        except ValueError:
            pass
        self.error("CS1517", "A condition here is made of names, `!`, `&&`, `||`, `==`, `!=` and parentheses.")
        return False

    def binary(self, tokens: list[str], level: int, depth: int) -> bool:
        if level == len(_OPERATORS_LOOSEST_FIRST):
            return self.operand(tokens, depth)
        left = self.binary(tokens, level + 1, depth)
        while tokens[-1] in _OPERATORS_LOOSEST_FIRST[level]:
            operator, right = tokens.pop(), self.binary(tokens, level + 1, depth)
            left = {"||": left or right, "&&": left and right, "==": left == right, "!=": left != right}[operator]
        return left

    def operand(self, tokens: list[str], depth: int) -> bool:
        token = tokens.pop()
        if token.isidentifier():
            return token == "true" or token in self.symbols
        if token == "!" and depth < MAX_NESTING:
            return not self.operand(tokens, depth + 1)
        if token == "(" and depth < MAX_NESTING:
            value = self.binary(tokens, 0, depth + 1)
            if tokens.pop() == ")":
                return value
        raise ValueError(token)

    def error(self, code: str, message: str) -> None:
        self.problems.error(self.line, self.column, code, message)
