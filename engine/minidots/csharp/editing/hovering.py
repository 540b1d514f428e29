"""Says what the name under the pointer means."""

import re
from typing import NamedTuple

from ..binding import tree
from ..binding.bodies.names import Group
from ..binding.symbols import Local, Member, Type
from ..binding.watcher import Watcher
from ..program import watch
from ..syntax import parse
from ..syntax import tree as syntax
from .wording import card_of


class Hover(NamedTuple):
    start: int
    end: int
    signature: str
    summary: str


class _Pointer(Watcher):
    def __init__(self, word: re.Match[str]) -> None:
        self.word = word
        self.symbol: Local | Member | Type | None = None

    def finds(self, at: syntax.Node, meaning: object) -> None:
        if getattr(at, "name", None) != self.word[0] or not at.start <= self.word.start() < at.end:
            return
        match meaning:
            case tree.Variable(local=symbol):
                self.symbol = symbol
            case tree.FieldAccess(field=member) | tree.PropertyAccess(property=member):
                self.symbol = member
            case Group(methods=[method, *_]):
                self.symbol = method
            case Local() | Member() | Type():
                self.symbol = meaning
            case tree.TupleElement(type=type):
                self.symbol = Local(self.word[0], type, None)


def hover(source: str, offset: int) -> Hover | None:
    line_start = source.rfind("\n", 0, offset) + 1
    word = next((each for each in re.compile(r"\w+").finditer(source, line_start) if each.end() >= offset), None)
    if not word or word.start() > offset:
        return None
    pointer = _Pointer(word)
    watch(parse(source), pointer)
    symbol = pointer.symbol
    if symbol is None or (symbol if isinstance(symbol, Type) else symbol.type).is_error:
        return None
    return Hover(*word.span(), *card_of(symbol)[1:])
