"""Finds the HTML that is not text: comments, which are dropped, drawings, and the tags that `tags.py` lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from markdown_it.common.html_re import attribute
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from chunkwise.course.drawings import parse_drawing
from chunkwise.course.files import FileError
from chunkwise.course.report import Report
from chunkwise.course.rules.tags import BLOCK_TAGS, TAGS, safe_attributes

_TAG = re.compile(rf"<(/?)([a-z][a-z0-9]*+|[A-Z][A-Z0-9]*+)({attribute}*+)\s*+(/?)>")
_SVG = re.compile(r"<svg\s")
_SVG_EDGE = re.compile("<svg|</svg>")


@contextmanager
def line_from(state: StateBlock, line: int, position: int) -> Iterator[None]:
    """Let other rules see a line as if it began at `position`."""
    saved = state.bMarks[line], state.tShift[line]
    state.bMarks[line], state.tShift[line] = position, 0
    yield
    state.bMarks[line], state.tShift[line] = saved


@lru_cache(maxsize=4)
def last_place(source: str, closer: str) -> int:
    """Remembered, so that a flood of unclosed openers costs one search and not one each."""
    return source.rfind(closer)


def comment_end(source: str, position: int) -> int:
    """Where the comment that opens at `position` ends, or 0 if it never does."""
    return source.find("-->", position + 2) + 3 if last_place(source, "-->") >= position + 2 else 0


def comment_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    position = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("<!--", position) or state.is_code_block(start):
        return False
    after = comment_end(state.src, position)
    if not after or after > state.eMarks[end - 1]:
        return False
    if silent:
        return after > state.eMarks[start]  # A one-line comment leaves its paragraph whole.
    last = start + state.src.count("\n", position, after)
    state.line = last + 1
    if state.src[after : state.eMarks[last]].strip():
        with line_from(state, last, after):
            paragraph(state, last, end, False)
    return True


def inline_markup(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "<":
        return False
    if state.src.startswith("<!--", state.pos):
        after = comment_end(state.src, state.pos)
        if not 0 < after <= state.posMax:
            return False
        if not silent:
            state.push("comment", "", 0).meta["newlines"] = state.src.count("\n", state.pos, after)
        state.pos = after
        return True
    tag = _TAG.match(state.src, state.pos, state.posMax)
    if not tag or (name := tag[2].lower()) not in TAGS:
        return False
    attributes = safe_attributes(name, tag[3])
    if name == "img" and "src" not in attributes:
        return False
    if not silent:
        token = state.push("tag", name, 0)
        token.content, token.attrs, token.meta["newlines"] = tag[0], dict(attributes), tag[0].count("\n")
        is_whole = tag[4] or name in ("br", "wbr", "hr", "img") or (name in ("source", "track") and tag[3])
        token.markup = "<>" if name == "br" or (is_whole and not tag[1]) else f"<{tag[1]}"
        state.env["has_tags"] = True
    state.pos = tag.end()
    return True


def block_tag(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that opens with a tag such as `</details>` ends the list or paragraph above it, and starts a paragraph."""
    tag = _TAG.match(state.src, state.bMarks[start] + state.tShift[start]) if silent else None
    return tag is not None and tag[2].lower() in BLOCK_TAGS and not state.is_code_block(start)


def svg_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`<svg …>` at the start of a line is a drawing, as far as `</svg>`."""
    position = state.bMarks[start] + state.tShift[start]
    if not _SVG.match(state.src, position) or state.is_code_block(start):
        return False
    following = _SVG_EDGE.search(state.src, position + 1)
    after = following.end() if following and following[0] == "</svg>" else 0
    last = start + state.src.count("\n", position, after)
    if not after or last >= end:
        return False
    if silent:
        return True
    lines = [state.src[state.bMarks[line] : min(after, state.eMarks[line])] for line in range(start, last + 1)]
    if not _draw(state.push("drawing", "svg", 0), "\n".join(lines), start + 1, state.env["report"]):
        state.tokens.pop()
        return False
    state.tokens[-1].map, state.line = [start, last + 1], last + 1
    if state.src[after : state.eMarks[last]].strip():
        with line_from(state, last, after):
            paragraph(state, last, end, False)
    return True


def _draw(token: Token, source: str, line: int, report: Report) -> bool:
    try:
        token.meta["drawing"] = parse_drawing(source, line, report)
    except FileError as error:
        report.warning(error.line, str(error))
    return "drawing" in token.meta
