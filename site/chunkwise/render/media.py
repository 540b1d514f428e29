"""The HTML of what is not text: drawings, players, diagrams, maths, and cards for videos on other sites.

A parameter called `words` is escaped already.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import urlsplit

from markdown_it.token import Token

from chunkwise.course.media import is_playable, watching_address
from chunkwise.course.model import Drawing, Media

_PLAY_ICON = '<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="M6 3.5v13L16.5 10z"/></svg>'
_LINK_ICON = '<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="M6 14 14 6M7 6h7v7"/></svg>'


def attributes(values: Mapping[str, object], *names: str) -> str:
    """Those of the named values that there are, or all if none is named, as a tag's attributes."""
    return "".join(f' {name}="{escape(str(values[name]))}"' for name in names or values if name in values)


def drawing(picture: Drawing, words: str) -> str:
    """One that is too wide for a phone scrolls there, so the keyboard has to reach it."""
    label = f' role="img" aria-label="{words}"' if words else ""
    focus = ' tabindex="0"' if picture.width > 400 else ""
    return f'<span class="drawing" style="--width:{picture.width:g}px"{label}{focus}>{picture.svg}</span>'


def player(media: Media, token: Token, words: str, url: Callable[[str], str], find: Callable[[object], str]) -> str:
    """`find` gives the URL of another file that the token names, or nothing. The author's own tracks come first."""
    sources = [url(media.address), *map(find, token.meta.get("other_sources", ()))]
    tracks = [{**track, "src": find(track["src"])} for track in token.meta.get("tracks", ())] or [
        {"src": url(address), "kind": "captions"} | ({"srclang": language} if language else {})
        for language, address in media.captions
    ]
    inner = "".join(f'<source src="{escape(source)}">' for source in sources if source)
    inner += "".join(f"<track{attributes(track)}>" for track in tracks if track["src"])
    tag = media.player if token.tag == "img" else token.tag
    given = attributes(token.attrs, "id", "title", "width", "loop", "muted")
    if poster := find(token.attrs.get("poster")):
        given += f' poster="{escape(poster)}"'
    if words and token.tag == "img":
        given += f' aria-label="{words}"'
    return f'<{tag} controls playsinline preload="metadata"{given}>{inner}{words}</{tag}>'


def link_card(token: Token, words: str, *, in_link: bool) -> str:
    target = watching_address(str(token.attrs["src"]))
    title = " ".join(filter(None, (escape(str(token.attrs.get("title", ""))), words.strip()))) or escape(target)
    if in_link:
        return title
    try:
        host = escape((urlsplit(target).hostname or "").removeprefix("www."))
    except ValueError:
        host = ""
    icon = _PLAY_ICON if token.tag != "iframe" or is_playable(target) else _LINK_ICON
    return f'<a class="link-card" href="{escape(target)}">{icon}<span>{title}</span> <small>{host}</small></a>'


def maths(token: Token) -> str:
    formula = token.meta.get("mathml") or f"<code>{escape(token.content)}</code>"
    if not token.meta["display"]:
        return formula
    tag = "div" if token.block else "span"
    return f'<{tag} class="maths" tabindex="0">{formula}</{tag}>'


def diagram(source: str) -> str:
    """`site/web/page/diagrams.ts` draws it. Without scripts, the reader gets the source."""
    return f"<mermaid-diagram><pre><code>{escape(source)}</code></pre></mermaid-diagram>\n"
