"""From TeX to MathML, which browsers set without a script."""

from __future__ import annotations

import re
from functools import cache
from html import unescape
from xml.etree import ElementTree

import nh3
from markdown_it.token import Token

from chunkwise.course.report import Report, quote

_MAX_LENGTH = 10_000
_ELEMENTS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mpadded", "mphantom"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "menclose"),
}
_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "mathsize", "notation", "columnalign"),
    *("stretchy", "fence", "form", "accent", "largeop", "movablelimits", "minsize", "maxsize", "lspace", "rspace"),
    *("width", "height", "depth", "linethickness", "linebreak"),
}


def typeset(token: Token, line: int, report: Report) -> None:
    """Put the MathML of the token's TeX in `meta["mathml"]`, or warn that it will be shown as written."""
    tex = token.content.strip()
    if len(tex) > _MAX_LENGTH:
        return report.warning(line, f"this formula passes the limit of {_MAX_LENGTH:,} characters. Split it.")
    from latex2mathml.converter import convert_to_element  # Slow to import, and most courses have no maths.

    # The converter knows the second of these environments only, which lays out the same.
    tex = re.sub(r"(\\(?:begin|end)\{)aligned\}", r"\1align*}", tex)
    try:
        root = convert_to_element(tex, display="block" if token.meta["display"] else "inline")
        texts = []
        for element in root.iter():
            element.text = unescape(element.text or "")  # The converter leaves character references in its text.
            texts.append(element.text)
        token.meta["mathml"] = _cleaner().clean(ElementTree.tostring(root, encoding="unicode"))
    except Exception:  # Its errors share no base class.
        fix = r"Check its braces, or write \$ for a dollar sign."
        return report.warning(line, f"the formula {quote(tex)} is not valid TeX, so it is shown as written. {fix}")
    for command in dict.fromkeys(text for text in texts if re.fullmatch(r"\\[a-zA-Z]+", text)):
        report.warning(line, f"the TeX command {quote(command)} is not known, so it is shown as written. Replace it.")
    return None


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags=_ELEMENTS, attributes={"*": _ATTRIBUTES}, link_rel=None)
