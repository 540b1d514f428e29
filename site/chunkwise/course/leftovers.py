"""Markup that would reach the reader as stray punctuation: our own that just missed, and other tools' syntax."""

from __future__ import annotations

import re

from chunkwise.course.model import Fence
from chunkwise.course.report import Report, quote
from chunkwise.course.rules.tags import TAGS

_INCLUDE = r"\{\{ *#(?:include|rustdoc_include|playground)\b|-+8<-+|\{%-? *include|^<<< @|^\{!.{1,200}!\}"
_OTHER_TAGS = ("script", "style", "pre", "form", "input", "button", "font", "link", "meta", "embed", "object", "svg")
_NAMES = "|".join(sorted([*TAGS, *_OTHER_TAGS]))
_OTHER_SYNTAX = (
    (_INCLUDE, "another tool's include", "Paste the file's text here."),
    (r"\{\{|\{%", "a template's tag or shortcode", "Replace it with its result, or put it in backticks."),
    (r"""^(?:import .{0,200}['"];?$|export (?:const|default|function) )|\{/\*""", "MDX", "Remove it."),
    (r"^/// ?\w", "an MkDocs block", "Use a ':::' block."),
    (r"^\[(?:TOC|!\w+)\]|^\*\[[^\]]{1,50}\]:", "another tool's marker", "Remove it, or use a ':::' block."),
    (
        r"\{:? *(?:[.#][a-zA-Z][\w-]*[ }]|[a-z_-]+=[^ =])|\{: ",
        "a list of attributes",
        "Remove it.",
    ),
    (r"^\{[a-z]+\}$| \{[a-z]+\}$", "a MyST role", "Remove it, or put it in backticks."),
    (r"(?<![\w:]):[a-z][a-z0-9_+-]{2,60}:(?![\w:])", "an icon's or emoji's name", "Paste the character itself."),
    (r"\+\+\w+(?:\+\w+)+\+\+|(?<![\w=])==\w[^=]{0,100}\w==", "MkDocs' markup", "Use <kbd> or <mark>."),
    (r"\$\$|\\begin\{", "maths that is not closed", "Put $$ before and after it, with no blank line between."),
    (
        rf"</[A-Za-z][\w.:-]*+ ?>|<[A-Za-z][\w.:-]*+(?: ?/>|\s++[\w:-]++=)|(?<!\w)<(?:{_NAMES})>",
        "a tag that is not allowed or has no partner",
        "Use Markdown, close it, or put it in backticks.",
    ),
)
_NEAR_MISSES = (
    (r"\{calc\}\s*$", "{calc} has no expression. Put one in backticks straight after it."),
    (r"^::(?:quiz|lab|exercise|note|warning|details|tabs|table|figure)\b", "a block needs three colons. Add one."),
    (
        r"\]\([^()\s]{1,200} [^()]{1,200}\.(?i:png|jpe?g|gif|svg|webp|md)\)",
        "an address with a space makes no link or image. Write %20 for the space, or put the address in <…>.",
    ),
)
# Nearly all text has none of these, and is spared the patterns above.
_HINT = re.compile(r"[{<\]=$\\]|:\S|\+\+|^(?:import|export|///)")
_INDENTED_MARKUP = re.compile(
    r"^ *(?:```|(?:!!!|\?\?\?\+?) \w|!\[.*\]\(|</?(?:div|p|img|td|li|summary)\b)", re.MULTILINE
)


def check_text(text: str, line: int, report: Report) -> None:
    if not _HINT.search(text):
        return
    for pattern, message in _NEAR_MISSES:
        if re.search(pattern, text):
            report.warning(line, message)
            return
    for pattern, what, fix in _OTHER_SYNTAX:
        if found := re.search(pattern, text):
            _warn(text, found, line, f"{what}, and is shown as written. {fix}", report)
            return


def check_code(fence: Fence, is_indented: bool, report: Report) -> None:
    first_line = fence.line + (not is_indented)
    if found := re.search(_INCLUDE, fence.code, re.MULTILINE):
        cause = "another tool's include, and is shown as written. Paste the file's text here."
        _warn(fence.code, found, first_line, cause, report)
    elif is_indented and (found := _INDENTED_MARKUP.search(fence.code)):
        cause = "markup, but its indentation makes it code. Indent it less, or put it in a fence."
        _warn(fence.code, found, first_line, cause, report)
    elif re.fullmatch(r"\{[a-z-]+\}|mdx-code-block", fence.language):
        report.warning(
            fence.line, f"{quote(fence.language)} is another tool's block, shown as code. Use a ':::' block."
        )


def _warn(text: str, found: re.Match[str], first_line: int, cause: str, report: Report) -> None:
    sample = text[found.start() : found.start() + 60].partition("\n")[0]
    report.warning(first_line + text.count("\n", 0, found.start()), f"{quote(sample)} looks like {cause}")
