"""The Markdown dialect: CommonMark with GitHub's extensions, plus one module of rules for each addition."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from chunkwise.course.rules import asides, block, effort, elements, footnotes, inline, labelled, markup, maths, table

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_BLOCKS_BY_MARK = {
    ":": (block.block,),
    "<": (markup.comment_block, markup.svg_block, markup.block_tag),
    "!": (asides.admonition,),
    "?": (asides.admonition,),
    "=": (asides.tab,),
    "$": (maths.block,),
}


def _marked_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One rule for all the blocks that a line's first character announces, since every rule is tried on every line."""
    position = state.bMarks[start] + state.tShift[start]
    rules = _BLOCKS_BY_MARK.get(state.src[position : position + 1])
    return rules is not None and any(rule(state, start, end, silent) for rule in rules)


def _make_parser() -> MarkdownIt:
    # Markdown-it drops text past `maxNesting` in silence, so it lies beyond the depth that we report.
    parser = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False, "maxNesting": 3 * block.MAX_DEPTH})
    parser.enable(["table", "strikethrough"]).disable(["html_block", "html_inline"])
    parser.options["alerts"] = parser.options["strikethrough_single_tilde"] = True
    marks = parser.inline.terminator_re.pattern
    parser.use(footnote_plugin, inline=False).use(gfm_autolink_plugin)
    parser.use(attrs_plugin, after=("image", "link_close"), allowed=("id", "width", "height"))
    # The plugin has every rule tried at each "w", which is slow.
    parser.inline.terminator_re = re.compile(rf"{marks}|www\.")
    parser.block.ruler.at("table", table.table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.before("table", "checkbox", labelled.checkbox)
    parser.block.ruler.before("table", "marked", _marked_block, {"alt": _INTERRUPTS})
    parser.block.ruler.before("table", "glossary_line", labelled.glossary_line, {"alt": _INTERRUPTS})
    parser.inline.ruler.before("escape", "maths", maths.inline)
    parser.inline.ruler.at("backticks", inline.code_span)
    parser.inline.ruler.before("link", "term", inline.term)
    parser.inline.ruler.before("link", "stray_bracket", inline.stray_bracket)
    parser.inline.ruler.push("calc", inline.calc)
    parser.inline.ruler.push("markup", markup.inline_markup)
    parser.core.ruler.after("block", "asides", asides.as_blocks)
    parser.core.ruler.before("inline", "heading_ids", labelled.heading_ids)
    parser.core.ruler.before("footnote_tail", "elements", elements.make_elements)
    parser.core.ruler.before("footnote_tail", "keep_footnotes", footnotes.keep_footnotes)
    parser.block.ruler.before("checkbox", "effort", effort.count_line, {"alt": _INTERRUPTS})
    parser.core.ruler.after("block", "effort", effort.count_blocks)
    parser.inline.ruler.before("text", "effort", effort.count_span)
    parser.inline.skipToken = effort.skip_token  # type: ignore[method-assign]
    return parser


PARSER = _make_parser()
"""Its `env` holds `report`, a `Report`; and `glossary`, true in a glossary file. It may raise `FileError`."""
