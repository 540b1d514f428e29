"""Lines with a label: a list item's `[x]`, a heading's `{#id}`, and a glossary entry's `Also:` and `Avoid:`."""

from __future__ import annotations

import re

from markdown_it.rules_block import StateBlock, fence, paragraph
from markdown_it.rules_core import StateCore

from chunkwise.course.rules.markup import line_from

_CHECKBOX = re.compile(r"\[([ xX\xa0])\](?:[ \t\xa0]+|$)")
_HEADING_ID = re.compile(r"\\?\{:? ?#([^\s{}]{1,200}) ?\}$")
_GLOSSARY_LABEL = re.compile(r"([*_]{0,2})(also|avoid)(?::\1|\1:)[ \t]*", re.IGNORECASE)


def checkbox(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Record `[x]` or `[ ]` on a quiz's option or a task. The rest is text or a fence, never another list."""
    if not state.tokens or state.tokens[-1].type != "list_item_open":
        return False
    box = _CHECKBOX.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not box:
        return False
    is_option = state.env.get("quiz_level") == state.level - 2
    state.tokens[-1].meta["correct" if is_option else "done"] = box[1] in "xX"
    opens_fence = state.src.startswith(("```", "~~~"), box.end())
    if _is_aligned_with_text(state, start, end, ("```", "~~~") if opens_fence else (">", "```")):
        state.blkIndent += 4  # The list rule restores it after this item.
        state.sCount[start] += 4
    if box.end() == state.eMarks[start]:
        state.line = start + 1
        return True
    with line_from(state, start, box.end()):
        return fence(state, start, end, False) or paragraph(state, start, end, False)


def _is_aligned_with_text(state: StateBlock, start: int, end: int, marks: tuple[str, ...]) -> bool:
    """Whether the item's reason or fence is indented to the text after `[x] `, which CommonMark takes for code."""
    for line in range(start + 1, end):
        if state.isEmpty(line):
            continue
        if not state.is_code_block(line):
            break
        if state.src.startswith(marks, state.bMarks[line] + state.tShift[line]):
            return True
    return False


def heading_ids(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type == "heading_open" and (found := _HEADING_ID.search((inline := state.tokens[index + 1]).content)):
            token.attrs["id"], inline.content = found[1], inline.content[: found.start()].rstrip()


def glossary_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Make `Also: …` or `Avoid: …` a paragraph of its own, with the label in its `meta`."""
    if not state.env.get("glossary") or state.sCount[start] > 3:
        return False
    label = _GLOSSARY_LABEL.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not label or silent or state.level:
        return bool(label) and silent
    with line_from(state, start, label.end()):
        paragraph(state, start, end, False)
    state.tokens[-3].meta["label"] = label[2].lower()
    return True
