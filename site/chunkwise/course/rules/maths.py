r"""Where maths starts and ends: between dollar signs, as on GitHub, or in `\( \)` and `\[ \]`, as in MkDocs."""

from __future__ import annotations

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar

# With no space inside the signs and no digit after them, "$5 and $10" is not maths.
_dollars = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
_block_dollars = math_block_dollar(allow_labels=False, allow_blank_lines=False)
_BLOCK = re.compile(r"\$\$(?:[^$]++|\$(?!\$))*+\$\$[ \t]*\n")

# A sign in a code span does not close a formula, and `$HOME/$USER` is none.
_NOT_MATHS = re.compile(r"\$(?![$`])[^$]*?(?:`|[/:]\$\w)")
_BRACKETS = re.compile(r"\\\(((?:[^\\]|\\[^()]){1,1000}?)\\\)|\\\[((?:[^\\]|\\[^\[\]]){1,4000}?)\\\]")
# Markdown also writes `\[1\]` for plain brackets.
_LOOKS_LIKE_TEX = re.compile(r"\\[a-zA-Z]{2}|[=^]|_[{\d]|^\s")


def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The next `$$` has to end its line. The plugin would search on past it, which is slow in a flood of them."""
    # Inside a paragraph, the inline rule finds it.
    found = not silent and _BLOCK.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(found) and _block_dollars(state, start, end, silent)


def inline(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src[start] == "\\":
        found = _BRACKETS.match(state.src, start, state.posMax)
        if not found or not (_LOOKS_LIKE_TEX.search(found[1] or found[2]) or len(found[1] or "") == 1):
            return False
        end, marks, is_display = found.end(), 2, bool(found[2])
    elif state.src[start] == "$" and not _NOT_MATHS.match(state.src, start) and _dollars(state, True):
        end, state.pos, is_display = state.pos, start, state.src[start + 1] == "$"
        marks = 1 + is_display
        if end > state.posMax:
            return False
    else:
        return False
    if not silent:
        token = state.push("maths", "math", 0)
        token.content = state.src[start + marks : end - marks].strip("`")
        token.meta = {"display": is_display, "newlines": token.content.count("\n")}
    state.pos = end
    return True
