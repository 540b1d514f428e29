"""`:::kind arguments` … `:::`, as a `block_open` and a `block_close` token around the contents."""

from __future__ import annotations

import re

from markdown_it.rules_block import StateBlock

from chunkwise.course.report import quote
from chunkwise.course.rules.asides import TONES
from chunkwise.course.rules.markup import comment_end

MAX_DEPTH = 20
TOO_DEEP = f"blocks, lists and quotations are nested deeper than the limit of {MAX_DEPTH}. Flatten them."

_MARKER = re.compile(r"(:{3,})[ \t]*([^\s\[]*)(.*)")
# A fence on a line that may open with the marks of quotations, list items and quiz options.
_ANY_FENCE = re.compile(r"((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]|\[[ xX]\][ \t])*+)(:{3,}+|`{3,}+|~{3,}+)(.*)")


def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    position = state.bMarks[start] + state.tShift[start]
    marker = _MARKER.match(state.src, position, state.eMarks[start])
    if not marker or state.is_code_block(start):
        return False
    if silent:
        return True
    fence, kind, arguments = marker[1], marker[2].lower(), marker[3].strip()
    if not kind and not arguments:
        fix = "Remove it, or match the colons and the indentation of the line that opens the block."
        state.env["report"].error(start + 1, f"this '{fence}' closes no block. {fix}")
        state.line = start + 1
        return True

    last, complaint = _find_end(state, start, end, len(fence))
    if complaint == TOO_DEEP:
        state.env["report"].error(start + 1, TOO_DEEP)
    elif complaint:
        state.env["report"].error(start + 1, f"{quote(fence + kind)} is unclosed: {complaint.format(fence=fence)}")

    opening = state.push("block_open", "div", 1)
    opening.info, opening.map = kind, [start, last]
    opening.meta = {"arguments": arguments}
    if kind in TONES or kind == "details":
        if marker[3].startswith("[") and arguments.endswith("]"):  # Docusaurus' way to give a title.
            arguments = arguments[1:-1]
        title = state.push("inline", "", 0)
        title.content, title.map, title.children = arguments, [start, start + 1], []

    outer = state.lineMax, state.env.get("quiz_level")
    state.lineMax = last
    state.env["quiz_level"] = state.level if kind == "quiz" else None
    if complaint != TOO_DEEP:
        state.md.block.tokenize(state, start + 1, last)
    state.lineMax, state.env["quiz_level"] = outer

    state.push("block_close", "div", -1)
    state.line = last if complaint else last + 1
    return True


def _find_end(state: StateBlock, start: int, end: int, length: int) -> tuple[int, str]:
    """The closing line; or, with a complaint, the line where an unclosed block is best taken to stop."""
    inner: list[int] = []
    sibling = None  # The first block that may follow this one instead of lying inside it.
    code, code_line, comment_until = "", 0, 0
    line = start
    while (line := line + 1) < end:
        position = state.bMarks[line] + state.tShift[line]
        if state.isEmpty(line) or position < comment_until:
            continue
        if state.sCount[line] < state.blkIndent:
            break
        if not code and state.src.startswith("<!--", position):
            comment_until = comment_end(state.src, position)
        found = _ANY_FENCE.match(state.src, position, state.eMarks[line])
        if not found:
            continue
        prefix, fence, rest = found[1], found[2], found[3].strip()
        if code:
            code = "" if fence.startswith(code) and not rest else code
        elif fence[0] != ":":
            code, code_line = ("" if fence[0] == "`" and "`" in rest else fence), line
        elif rest:
            if sibling is None and len(fence) >= length and not prefix and not inner:
                sibling = line
            inner.append(len(fence))
            if len(inner) >= MAX_DEPTH:
                if sibling is None:
                    return end, TOO_DEEP
                return sibling, f"close it with '{{fence}}'. Blocks nest with a longer fence, {MAX_DEPTH} deep at most."
        elif len(fence) >= length and not prefix and (not inner or (inner[-1] < length and not _indented(state, line))):
            return line, ""
        elif inner:
            inner.pop()
    if sibling is not None:
        return sibling, f"add a line of '{{fence}}' before the next block, at line {sibling + 1}."
    if code:
        return line, f"the code fence at line {code_line + 1} swallows its end. Close that fence with {code}."
    return line, "add a line of '{fence}' after its contents, indented like this one."


def _indented(state: StateBlock, line: int) -> bool:
    return state.sCount[line] > state.blkIndent
