"""Asides as other sites write them. GitHub's alerts and MkDocs' admonitions and tabs become our own `:::` blocks."""

from __future__ import annotations

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon.index import admonition as mkdocs_admonition

_KINDS_BY_TONE = {
    "note": "note info abstract summary tldr todo question help faq example quote cite",
    "tip": "tip hint success check done",
    "important": "important",
    "warning": "warning caution attention",
    "danger": "danger error failure fail missing bug",
}
TONES = {kind: tone for tone, kinds in _KINDS_BY_TONE.items() for kind in kinds.split()}
"""Each kind of aside, with the kind whose colour it takes."""

_OPENING = re.compile(r"(?:!!!|\?\?\?\+?) *[^\W\d]")
_TAB = re.compile(r'===[+!]{0,2} +"(.*)" *$')


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The plugin's rule, kept from lines such as `!!!!!` that name no kind."""
    found = _OPENING.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(found) and mkdocs_admonition(state, start, end, silent)


def tab(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`=== "Title"` over indented text, as an open fold. Our own tabs hold only code."""
    found = _TAB.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    indent = state.sCount[start] + 4
    last = next(
        (line for line in range(start + 1, end) if not state.isEmpty(line) and state.sCount[line] < indent), end
    )
    opening = state.push("block_open", "div", 1)
    opening.info, opening.map, opening.meta = "details", [start, last], {"arguments": found[1], "open": True}
    title = state.push("inline", "", 0)
    title.content, title.map, title.children = found[1], [start, start + 1], []
    outer = state.lineMax, state.blkIndent
    state.lineMax, state.blkIndent = last, indent
    state.md.block.tokenize(state, start + 1, last)
    state.lineMax, state.blkIndent = outer
    state.push("block_close", "div", -1)
    state.line = last
    return True


def as_blocks(state: StateCore) -> None:
    if not any(token.type in ("alert_open", "admonition_open") for token in state.tokens):
        return
    tokens: list[Token] = []
    source = iter(state.tokens)
    for token in source:
        tokens.append(token)
        if token.type in ("alert_close", "admonition_close"):
            token.type = "block_close"
        elif token.type in ("alert_open", "admonition_open"):
            if token.type == "alert_open" or token.content:
                for _ in range(3):  # The plugin's own title.
                    next(source)
            kind, title = _kind_and_title(token)
            token.type, token.info, token.content = "block_open", kind, ""
            token.attrs, token.meta = {}, {"arguments": title, "open": token.markup == "???+"}
            tokens.append(Token("inline", "", 0, map=token.map, level=token.level + 1, children=[], content=title))
    state.tokens = tokens


def _kind_and_title(token: Token) -> tuple[str, str]:
    """An empty title stands for the kind's own, which the page gives in its language."""
    if token.type == "alert_open":
        return token.info.lower(), ""
    kind, written = token.meta["tag"], token.info.strip()
    title = token.content if kind in TONES or '"' in written else written[:1].upper() + written[1:]
    if token.markup.startswith("?"):
        return "details", title
    return kind if kind in TONES else "note", "" if written.lower() in TONES else title
