"""A file's errors, as stretches of text to underline."""

import re
from itertools import accumulate
from typing import NamedTuple

from ..program import analyse

_TOKEN = re.compile(r"[\w.@]*\w|\S")
_MISSING_USING = re.compile(r"Add 'using ([\w.]+);'")


class Mark(NamedTuple):
    """`using` is the namespace whose `using` directive would mend the error, if there is one."""

    start: int
    end: int
    severity: str
    code: str
    message: str
    using: str | None


def marks(source: str) -> list[Mark]:
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    found = []
    for each in analyse({"Program.cs": source})[1]:
        start = min(starts[min(each.line, len(starts)) - 1] + max(each.column, 1) - 1, len(source))
        token = _TOKEN.match(source, start)
        # Something that is missing, such as a semicolon, is marked on the character before its place.
        start, end = token.span() if token else (max(start - 1, 0), start)
        using = _MISSING_USING.search(each.message)
        found.append(Mark(start, end, each.severity, each.code, each.message, using[1] if using else None))
    return found
