"""The HTML tags that work, and what is left of their attributes once the sanitiser has seen them."""

from __future__ import annotations

import re
from functools import cache
from html import unescape

import nh3

BLOCK_TAGS = {
    *("details", "summary", "div", "center", "section", "aside", "p", "blockquote", "figure", "figcaption", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}
TAGS = BLOCK_TAGS | {
    *("a", "b", "strong", "i", "em", "u", "s", "strike", "del", "ins", "mark", "small", "abbr", "cite", "q", "span"),
    *("code", "kbd", "samp", "var", "sub", "sup", "br", "wbr"),
    *("img", "picture", "video", "audio", "source", "track", "iframe"),
}
_ATTRIBUTES = {
    "a": {"href", "name"},
    "img": {"src", "alt", "width", "height"},
    "video": {"src", "poster", "width", "loop", "muted"},
    "audio": {"src", "loop"},
    "source": {"src"},
    "track": {"src", "kind", "srclang", "label", "default"},
    "iframe": {"src"},
    "details": {"open"},
    "ol": {"start"},
    "th": {"colspan", "rowspan", "align"},
    "td": {"colspan", "rowspan", "align"},
    "p": {"align"},
    "div": {"align"},
}
_CLEANED = re.compile(r' ([a-z]+)="([^"]*)"')


def safe_attributes(tag: str, written: str) -> dict[str, str]:
    """`written` is all that stands between the tag's name and its `>`."""
    if not written.strip(" /"):
        return {}
    # The sanitiser reads them on an <a>, because it would drop a tag such as <td> that comes without its parent.
    return {name: unescape(value) for name, value in _CLEANED.findall(_cleaner(tag).clean(f"<a {written}>"))}


@cache
def _cleaner(tag: str) -> nh3.Cleaner:
    schemes = {"http", "https", *{"a": ("mailto", "tel"), "img": ("data",)}.get(tag, ())}
    allowed = {"id", "title", "lang", *_ATTRIBUTES.get(tag, ())}
    return nh3.Cleaner(tags={"a"}, attributes={"a": allowed}, url_schemes=schemes, link_rel=None)
