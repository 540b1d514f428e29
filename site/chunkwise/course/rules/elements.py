"""Makes elements of the tags that the parser found. What lies between two tags is still Markdown.

A tag without its partner turns back into text, so it cannot restyle the rest of the page, and `Pair<A, B>` shows.
Links, images and headings become the tokens that Markdown's own give, so they are checked in the same way.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from chunkwise.course.rules.tags import BLOCK_TAGS
from chunkwise.course.tokens import inline_text

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HOLD_WORDS = {"summary", "p", "figcaption", "li", "dt", "dd", "caption", "th", "td", *_HEADINGS}
_PLAYERS = ("video", "audio", "iframe")
_CLASSES = {"details": "details", "figure": "figure"}


class _Pairs:
    """Pairs tags in reading order. Both of a pair have to lie in the same list item, quotation or emphasis."""

    def __init__(self) -> None:
        self._levels: list[tuple[list[Token], Counter[str]]] = [([], Counter())]

    def follow(self, token: Token) -> None:
        if token.type == "tag":
            self._pair(token)
        elif token.nesting > 0:
            self._levels.append(([], Counter()))
        elif token.nesting < 0:
            self._levels.pop()

    def _pair(self, tag: Token) -> None:
        waiting, counts = self._levels[-1]
        if tag.markup == "<":
            waiting.append(tag)
            counts[tag.tag] += 1
        elif tag.markup == "<>":
            tag.type = "element"
        while tag.markup == "</" and tag.type == "tag" and counts[tag.tag]:
            opening = waiting.pop()
            counts[opening.tag] -= 1
            if opening.tag == tag.tag:
                opening.type, opening.nesting, tag.type, tag.nesting = "element", 1, "element", -1
                tag.meta["opening"] = opening


def make_elements(state: StateCore) -> None:
    if not state.env.pop("has_tags", False):
        return
    pairs = _Pairs()
    for index, token in enumerate(state.tokens):
        if token.type == "inline" and index and state.tokens[index - 1].type == "paragraph_open":
            depth = 0
            for child in token.children or ():
                depth += child.nesting
                if child.type == "tag" and child.tag in BLOCK_TAGS and not depth:
                    pairs.follow(child)
        elif token.tag != "p":
            pairs.follow(token)
    state.tokens = list(_lift_blocks(state.tokens))
    for index, token in enumerate(state.tokens):
        if token.type == "inline":
            token.children = _spans(token.children or [], state.md.normalizeLink)
        elif token.type == "element":
            _restyle(token, state.tokens[index + 1 : index + 3])


def _lift_blocks(tokens: list[Token]) -> Iterator[Token]:
    """Cut each paragraph at its block elements, which join the file's own blocks."""
    inside = [""]
    source = iter(tokens)
    for token in source:
        if token.type != "paragraph_open":
            yield token
            continue
        inline, closing = next(source), next(source)
        if not any(child.type == "element" for child in inline.children or ()):
            yield from (token, inline, closing)
            continue
        line = first = inline.map[0] if inline.map else 0
        run: list[Token] = []
        for child in (*(inline.children or ()), None):
            if child and child.type != "element":
                run.append(child)
            elif any(each.type not in ("softbreak", "comment") and not each.content.isspace() for each in run):
                words = inline.copy(children=run, map=[first, line + 1])
                yield from [words] if inside[-1] in _HOLD_WORDS else [token.copy(), words, closing.copy()]
            if child and child.type == "element":
                child.block, child.level, child.map = True, token.level, [line, line + 1]
                if child.nesting > 0:
                    inside.append(child.tag)
                elif child.nesting < 0:
                    inside.pop()
                yield child
                run, first = [], line + child.meta["newlines"]
            line += child.type.endswith("break") + child.meta.get("newlines", 0) if child else 0


def _restyle(element: Token, following: list[Token]) -> None:
    """Give a block element the look of Markdown's own."""
    if element.tag == "table" and element.nesting:
        element.type = "table_open" if element.nesting > 0 else "table_close"
    elif element.tag in _CLASSES and element.nesting > 0:
        element.attrs["class"] = _CLASSES[element.tag]
    elif element.tag in _HEADINGS and len(following) == 2 and following[1].meta.get("opening") is element:
        element.type, following[1].type = "heading_open", "heading_close"


def _spans(tokens: list[Token], normalise: Callable[[str], str]) -> list[Token]:
    pairs = _Pairs()
    for token in tokens:
        pairs.follow(token)
    spans: list[Token] = []
    for token in tokens:
        for name in ("href", "src", "poster"):
            if name in token.attrs and token.type in ("tag", "element"):
                token.attrs[name] = normalise(str(token.attrs[name]).strip())
        if token.tag == "a" and "name" in token.attrs:
            token.attrs.setdefault("id", token.attrs.pop("name"))
        if token.type == "tag":
            is_anchor = token.tag == "a" and "id" in token.attrs and "href" not in token.attrs
            token.type = "element" if is_anchor else "text"
        if token.type == "element":
            token.content = ""
            token = _meaning(token, spans)
        elif token.type == "image" and token.children:
            token.children = _spans(token.children, normalise)
        spans.append(token)
    return spans


def _meaning(element: Token, before: list[Token]) -> Token:
    opening = element.meta.get("opening", element)
    if element.tag == "a" and "href" in opening.attrs and element.nesting:
        element.type = "link_open" if element is opening else "link_close"
    elif element.tag == "img":
        element.type, element.children = "image", [Token("text", "", 0, content=str(element.attrs.pop("alt", "")))]
    elif element.tag in _PLAYERS and element.nesting > 0:
        element.meta["place"] = len(before)
    elif element.tag in _PLAYERS:
        start = opening.meta.get("place", len(before))
        contents = before[start + 1 :]
        del before[start:]
        return _player(opening, contents)
    return element


def _player(opening: Token, contents: list[Token]) -> Token:
    """A video, a sound or a frame is an `image` token. The words for browsers that cannot play it are its children."""
    sources = [each.attrs["src"] for each in (opening, *contents) if each.tag != "track" and "src" in each.attrs]
    opening.meta["tracks"] = [each.attrs for each in contents if each.tag == "track" and "src" in each.attrs]
    opening.meta["other_sources"] = sources[1:]
    opening.attrs["src"] = sources[0] if sources else ""
    opening.meta["newlines"] += sum(each.type.endswith("break") + each.meta.get("newlines", 0) for each in contents)
    opening.type, opening.nesting = "image", 0
    opening.children = [Token("text", "", 0, content=inline_text(contents))]
    return opening
