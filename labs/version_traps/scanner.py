"""Find the table's outdated names in C#, which may be a whole file or a few loose lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from labkit.csharp import Token, code_in, tokenize
from minidots.csharp import syntax
from minidots.csharp.syntax import tree

from .code import Code
from .matching import Matcher
from .table import ERAS, TRAPS, Trap

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NAMED = (tree.Name, tree.NamedType, tree.Method, tree.Property, tree.Declarator)
# After these errors the parser leaves nothing out.
_HARMLESS = {"CS0106", "CS0267", "CS1002", "CS1022", "CS1027", "CS1028", "CS1029", "CS1030", "CS1520", "CS8773"}

_BY_LAST_WORD: dict[str, list[Trap]] = defaultdict(list)
for _trap in TRAPS:
    _BY_LAST_WORD[_trap.words[-1]].append(_trap)
    if _trap.old.startswith("["):
        _BY_LAST_WORD[_trap.words[-1] + "Attribute"].append(_trap)


@dataclass(frozen=True)
class Finding:
    """An outdated name on a line. A name repeated within one line is one finding."""

    line: int
    trap: Trap


@dataclass(frozen=True)
class Scan:
    """The findings in line order, and warnings about text that could not be read as code."""

    findings: list[Finding]
    warnings: list[str]

    @property
    def era(self) -> str | None:
        """The era of the oldest name: the code can be no newer."""
        return min((finding.trap.era for finding in self.findings), key=ERAS.index, default=None)


def scan(source: str) -> Scan:
    """Scan both sides of each `#if`. Raises `CSharpError` only where `tokenize` does."""
    text = code_in(source)
    tokens = tokenize(text)
    names = {token.text for token in tokens if token.kind == "name"}
    units = _parse(text, tokens)
    codes = [Code(unit) for unit in units]
    places: dict[Finding, int] = {}
    for code in codes:
        matcher = Matcher(code, names)
        for node in code.nodes:
            for trap in _BY_LAST_WORD.get(node.name, ()) if isinstance(node, _NAMED) else ():
                if matcher.matches(trap, node):
                    places.setdefault(Finding(node.line, trap), node.column)
    for finding in _plain_names(tokens, codes):
        places.setdefault(finding, 0)
    warnings = [f"Line {token.line}: {token.text}" for token in tokens if token.kind == "broken"] or [
        f"Line {error.line}: {error.message[0].lower()}{error.message[1:]}".replace("`", "'")
        for error in units[0].diagnostics
        if error.code not in _HARMLESS
    ]
    return Scan(sorted(places, key=lambda finding: (finding.line, places[finding])), warnings)


def declared_types(source: str) -> set[str]:
    """The types that the source declares itself, which are never traps."""
    return Code(syntax.parse(source, fragment=True)).own_types


def _parse(text: str, tokens: list[Token]) -> list[tree.CompilationUnit]:
    """One tree with no symbol defined, and one with all of them. An excerpt is first made whole enough to parse."""
    open_brackets: list[str] = []
    for token in tokens:
        if token.text in _CLOSERS:
            open_brackets.append(_CLOSERS[token.text])
        elif open_brackets[-1:] == [token.text]:
            open_brackets.pop()
    text = (
        re.sub(r"\.\.\.+|…", lambda dots: " " * len(dots[0]), text) + "\n" + "\n".join(reversed(open_brackets)) + "\n"
    )
    symbols = {name for token in tokens if token.kind == "directive" for name in re.findall(r"\w+", token.text)}
    return [
        syntax.parse(text, symbols=defined, fragment=True) for defined in ([(), symbols] if "if" in symbols else [()])
    ]


def _plain_names(tokens: list[Token], codes: list[Code]) -> Iterator[Finding]:
    """A name that is outdated wherever it stands is found even in code that does not parse."""
    own = {name for code in codes for name in code.own_types | code.own_members}
    own |= {name.text for word, name in pairwise(tokens) if word.text in ("struct", "class", "interface", "enum")}
    for token in tokens:
        for trap in _BY_LAST_WORD.get(token.text, ()) if token.text not in own else ():
            if trap.where == "anywhere" and len(trap.words) == 1:
                yield Finding(token.line, trap)
