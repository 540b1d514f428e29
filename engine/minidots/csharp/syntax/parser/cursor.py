"""The parser's place among the tokens, and how it reports a mistake and goes on."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from ..problems import MAX_NESTING, Problems
from ..tokens import END, HOLE_END, HOLE_START, KEYWORDS, NAME, STRING_END, STRING_START, Token, words
from ..tree import Node

N = TypeVar("N", bound=Node)
T = TypeVar("T")

_OPENER_OF = {")": "(", "]": "[", "}": "{", HOLE_END: HOLE_START, STRING_END: STRING_START}
_OPENERS = frozenset(_OPENER_OF.values())
_MISSING_CODES = {";": "CS1002", ")": "CS1026", "}": "CS1513", "{": "CS1514", "in": "CS1515"}
_CONTINUES_AFTER_BRACES = words("else catch finally ) ; , . =")
_STARTS_DECLARATION = words("public private protected internal class struct interface enum namespace")
# The errors for code that is in the wrong place.
_MISPLACED_CODES = words("CS0106 CS0116 CS1022 CS1513 CS1514 CS1519 CS1520 CS8803")
# The furthest that any rule looks past the end of the file.
_LOOKAHEAD = 4


class ParseError(Exception):
    """Abandons the statement or member that is being parsed. The mistake has been reported."""


class Cursor:
    """`tokens[index]` is the next token, and `kind` is its kind."""

    def __init__(self, tokens: list[Token], problems: Problems, fragment: bool) -> None:
        self.tokens = tokens + tokens[-1:] * _LOOKAHEAD
        self.kinds = [token.kind for token in self.tokens]
        self.index = 0
        self.kind = self.kinds[0]
        self.problems = problems
        self.fragment = fragment
        self.closers = _match_brackets(self.kinds)
        self.unclosed_braces = self.kinds.count("{") - self.kinds.count("}")
        self.braces_balance = self.unclosed_braces == 0
        self.has_lost_braces = False
        # A method's body and a statement's own expression are not nested in anything, so they do not count.
        self.depth = -2
        self.loop_depth = 0
        self.in_query = False
        self.last_error_index = -1
        self.type_argument_ends: dict[int, int] = {}

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    def peek(self, distance: int = 1) -> str:
        return self.kinds[self.index + distance]

    def at_word(self, word: str, distance: int = 0) -> bool:
        """Whether this word, which is a keyword only in some places, comes next."""
        return self.kinds[self.index + distance] == NAME and self.tokens[self.index + distance].text == word

    def after_brackets(self, index: int) -> str:
        """The kind of the token that follows the bracket which closes the one at `index`."""
        return self.kinds[self.closers[index] + 1] if index in self.closers else END

    def advance(self) -> Token:
        index = self.index
        self.index = index + 1
        self.kind = self.kinds[index + 1]
        return self.tokens[index]

    def move_to(self, index: int) -> None:
        self.index, self.kind = index, self.kinds[index]

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def accept_word(self, word: str) -> bool:
        return self.at_word(word) and self.accept(NAME)

    def expect(self, kind: str) -> Token:
        if self.kind != kind:
            self.missing(kind)
            raise ParseError
        return self.advance()

    def expect_word(self, word: str) -> None:
        if not self.accept_word(word):
            self.missing(word)
            raise ParseError

    def semicolon(self) -> None:
        """A `;` that is missing at the end of a line is reported and then taken as read."""
        if not self.accept(";"):
            self.missing(";")
            if not self.at_line_start() and self.kind != "}":
                raise ParseError

    def identifier(self) -> str:
        if self.kind == NAME:
            return self.advance().text.removeprefix("@")
        if self.kind in KEYWORDS and not self.at_line_start():
            self.fail("CS1001", f"A name is needed here, and `{self.kind}` is a keyword.")
        self.error_in_gap("CS1001", f"A name is missing {self.where()}.")
        raise ParseError

    def separated(self, item: Callable[[], T], closer: str, trailing_comma: bool = False) -> list[T]:
        """Items with commas between them, and then the closing bracket."""
        items: list[T] = []
        while self.kind != closer or (items and not trailing_comma):
            if self.kind in (";", END):
                break
            items.append(item())
            if not self.accept(","):
                break
        if self.kind != closer:
            self.missing("," if self.starts_another_item() else closer)
            raise ParseError
        self.advance()
        return items

    def skip_brackets(self) -> None:
        if self.index not in self.closers:
            raise ParseError
        self.move_to(self.closers[self.index] + 1)

    def starts_another_item(self) -> bool:
        raise NotImplementedError

    def finish(self, node: N, first: Token | Node) -> N:
        """Places a node from `first` to the last token that was read."""
        node.line = first.line
        node.column = first.column
        node.start = first.start
        node.end = self.tokens[self.index - 1].end
        return node

    def descend(self) -> None:
        """Counts one more level of nesting. The caller subtracts it from `depth` again."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.too_deep()

    def too_deep(self) -> NoReturn:
        message = (
            f"This code is nested deeper than the limit of {MAX_NESTING} levels here, though Unity accepts it. "
            "Move the inner part to a variable or a method."
        )
        self.problems.stop(self.token.line, self.token.column, "CW0002", message)

    # Mistakes

    def at_line_start(self) -> bool:
        return self.index > 0 and self.token.line > self.tokens[self.index - 1].line

    def where(self) -> str:
        if self.kind == END:
            return "at the end of the file"
        return "at the end of this line" if self.at_line_start() else f"before `{self.token.text[:40]}`"

    def error(self, place: Token | Node, code: str, message: str) -> None:
        self.report(place.line, place.column, code, message)

    def report(self, line: int, column: int, code: str, message: str) -> None:
        """Once a brace is missing or left over, what follows it seems to be in the wrong place, and is not reported."""
        if not self.has_lost_braces:
            at_brace = self.kind == "{" or (self.kind == "}" and not (code == "CS1002" and self.at_line_start()))
            is_cause = at_brace or code in _MISPLACED_CODES or line in self.problems.lines_with_errors
            self.has_lost_braces = is_cause and not self.braces_balance
            self.problems.error(line, column, code, message)

    def newer(self, place: Token | Node, feature: str, version: int, advice: str) -> None:
        self.problems.newer(place.line, place.column, feature, version, advice)

    def fail(self, code: str, message: str) -> NoReturn:
        """Reports the next token as a mistake."""
        if self.is_new_mistake():
            self.error(self.token, code, message)
        raise ParseError

    def missing(self, kind: str) -> None:
        self.error_in_gap(_MISSING_CODES.get(kind, "CS1003"), f"A `{kind}` is missing {self.where()}.")

    def error_in_gap(self, code: str, message: str) -> None:
        """Reports something that is absent. At the end of a line, it belongs to that line and not to the next."""
        if not self.is_new_mistake():
            return
        if self.at_line_start():
            last = self.tokens[self.index - 1]
            self.report(last.line, last.column + len(last.text), code, message)
        else:
            self.error(self.token, code, message)

    def is_new_mistake(self) -> bool:
        """False if the parser has not moved since the last error, or if the scanner has given the cause already."""
        is_new = self.index != self.last_error_index and not (self.kind == END and self.problems.cut_short)
        self.last_error_index = self.index
        return is_new

    def recovering(self, rule: Callable[[], T]) -> T | None:
        """Parses one statement or member. After a mistake, it skips to the next one and gives None."""
        start, depth, loop_depth, in_query = self.index, self.depth, self.loop_depth, self.in_query
        try:
            return rule()
        except ParseError:
            self.depth, self.loop_depth, self.in_query = depth, loop_depth, in_query
            self.synchronize(start)
            return None

    def synchronize(self, start: int) -> None:
        """Moves past the `;` or the braces that end what began at `start`, or up to a line that declares something."""
        index, kinds = start, self.kinds
        while kinds[index] != END and (kinds[index] != "}" or index == start or index < self.index):
            kind = kinds[index]
            index = self.closers.get(index, index) + 1
            if index > self.index and kind in (";", "{", "}") and kinds[index] not in _CONTINUES_AFTER_BRACES:
                break
            starts_line = self.tokens[index].line > self.tokens[index - 1].line
            if index >= self.index and starts_line and kinds[index] in _STARTS_DECLARATION:
                break
        self.move_to(index)
        if self.kind == END:
            self.last_error_index = index


def _match_brackets(kinds: list[str]) -> dict[int, int]:
    """The index of the closing bracket, for the index of each opening one that has a partner."""
    closers: dict[int, int] = {}
    opened: list[int] = []
    for index, kind in enumerate(kinds):
        if kind in _OPENERS:
            opened.append(index)
        elif kind in _OPENER_OF or kind == ";":
            if kind in (";", "}"):
                # A statement ends here, so any other bracket was left open by mistake, except that of a `for`.
                while opened and kinds[opened[-1]] != "{" and (kind == "}" or kinds[opened[-1] - 1] != "for"):
                    opened.pop()
            if opened and kinds[opened[-1]] == _OPENER_OF.get(kind):
                closers[opened.pop()] = index
    return closers
