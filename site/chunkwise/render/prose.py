"""From a course's Markdown tokens to HTML that is complete without JavaScript."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path

from markdown_it.token import Token
from markupsafe import Markup

from chunkwise.course.links import is_external
from chunkwise.course.model import Course, Drawing, Exercise, Fence, LabReference, Markdown, Meaning, Media, Quiz, Table
from chunkwise.course.rules.asides import TONES
from chunkwise.course.tokens import inline_text
from chunkwise.language import _
from chunkwise.render import media
from chunkwise.render.highlight import code_block, language_name

_TABLE_OPEN = '<div class="table-scroll" tabindex="0"><table>\n'
_TABLE_CLOSE = "</table></div>\n"
_FIXED = {
    "softbreak": "\n",
    "hardbreak": "<br>\n",
    "comment": "",
    "table_open": _TABLE_OPEN,
    "table_close": _TABLE_CLOSE,
    "footnote_block_close": "</ol>\n</section>\n",
    "term_notes_open": '<div class="footnotes"><ol class="footnotes-list">\n',
    "term_notes_close": "</ol></div>\n",
    "footnote_close": "</li>\n",
}


class Prose(ABC):
    """Renders any `Markdown` of one course, for a site at `base_url`."""

    def __init__(self, course: Course, base_url: str = "/") -> None:
        self.course = course
        self.base_url = base_url.rstrip("/") + "/"
        self._open_links: list[str] = []

    @abstractmethod
    def rich_block(self, block: Quiz | Exercise | LabReference) -> str:
        """The HTML of a quiz, an exercise or a lab."""

    def program_controls(self, program: Fence) -> str:
        """What goes under the code of a `csharp run` fence."""
        return ""

    def url(self, address: str) -> str:
        """An address on the site, under the base URL."""
        return self.base_url + address.lstrip("/")

    def html(self, markdown: Markdown) -> Markup:
        return Markup(self._tokens(markdown.tokens))

    def inline(self, markdown: Markdown) -> Markup:
        """As `html`, but a lone paragraph loses its tags, for use in a label or after other words."""
        tokens = markdown.tokens
        is_lone = len(tokens) == 3 and tokens[0].type == "paragraph_open"
        return Markup(self._tokens(tokens[1:2] if is_lone else tokens))

    def _tokens(self, tokens: Sequence[Token] | None) -> str:
        parts = []
        for token in tokens or ():
            if token.type == "text":
                parts.append(escape(token.content, quote=False))
            elif token.type in _FIXED:
                parts.append(_FIXED[token.type])
            elif rule := _RULES.get(token.type):
                parts.append(rule(self, token))
            elif not token.hidden:
                parts.append(_element(token))
        return "".join(parts)

    def _meaning(self, token: Token) -> Meaning | None:
        return self.course.resolved.get(token.meta["reference"])

    def _href(self, target: str) -> str:
        return escape(target if is_external(target) else self.url(target))

    def _link_open(self, token: Token) -> str:
        target = None if "</a>" in self._open_links else self._meaning(token)
        self._open_links.append("</a>" if isinstance(target, str) else "</span>")
        if not isinstance(target, str):
            return "<span>"
        return f'<a href="{self._href(target)}"{media.attributes(token.attrs, "id", "title")}>'

    def _term_open(self, token: Token) -> str:
        term = self.course.glossary.terms.get(str(self._meaning(token)))
        if not term or self._open_links:
            self._open_links.append("</span>")
            return "<span>" if term else '<span class="unresolved">'
        self._open_links.append("</a>")
        definition = escape(term.definition.text.partition("\n")[0])
        return (
            f'<a class="term" data-term="{term.slug}" href="{self._href(term.address)}" data-definition="{definition}">'
        )

    def _link_close(self, token: Token) -> str:
        return self._open_links.pop()

    def _image(self, token: Token) -> str:
        target, source = self._meaning(token), str(token.attrs["src"])
        words, title = escape(inline_text(token.children or ())), media.attributes(token.attrs, "id", "title")
        if isinstance(target, Drawing):
            return media.drawing(target, words or escape(target.label))
        if isinstance(target, Media):
            return media.player(target, token, words, self.url, partial(self._file_url, token.meta["reference"][0]))
        if isinstance(target, str):
            size = media.attributes(token.attrs, "width", "height")
            return f'<img src="{self._href(target)}" alt="{words}"{title}{size}>'
        if not is_external(source):
            return f'<span class="unresolved">{words or escape(source)}</span>'
        words = words or escape(source)
        return words if self._open_links else f'<a href="{escape(source)}"{title}>{words}</a>'

    def _file_url(self, source: Path, target: object) -> str:
        address = self.course.resolved.get((source, "link", str(target)))
        return self.url(address) if isinstance(address, str) and not is_external(address) else ""

    def _link_card(self, token: Token) -> str:
        return media.link_card(token, escape(inline_text(token.children or ())), in_link=bool(self._open_links))

    def _code(self, token: Token) -> str:
        fence: Fence = token.meta["fence"]
        code = self._meaning(token) if "reference" in token.meta else fence.code
        if not isinstance(code, str):
            return block_error(_("The code {name} was not found.", name=fence.options["include"]))
        if fence.language == "mermaid":
            return media.diagram(code)
        title = fence.options.get("file") or fence.options.get("title", "")
        # Buttons inside a quiz or an exercise would be taken for its own.
        program = token.meta.get("program") if fence.inside == "prose" else None
        footer = self.program_controls(program) if program else ""
        return str(code_block(code, fence.language, title=title, outdated="outdated" in fence.options, footer=footer))

    def _tabs(self, token: Token) -> str:
        children = token.children or []
        fences: list[Fence] = [child.meta["fence"] for child in children]
        tabs = (
            f'<div class="tab" data-label="{escape(_tab_label(fence, fences))}">{self._code(child)}</div>\n'
            for child, fence in zip(children, fences, strict=True)
        )
        return f'<div class="tabs">\n{"".join(tabs)}</div>\n'

    def _titled(self, token: Token) -> str:
        heading, *contents = token.children or []
        title, body = self._tokens([heading]) or escape(_default_title(token.info)), self._tokens(contents)
        if token.type == "details":
            state = " open" if token.meta["open"] else ""
            return f'<details class="details"{state}><summary>{title}</summary>\n{body}</details>\n'
        tone = TONES[token.info]
        return f'<div class="callout {tone}" role="note"><p class="callout-title">{title}</p>\n{body}</div>\n'

    def _figure(self, token: Token) -> str:
        children, count = token.children or [], token.meta["pictures"]
        caption = f"<figcaption>{self._tokens(children[count:])}</figcaption>" if children[count:] else ""
        pictures = f'<div class="pictures">{self._tokens(children[:count])}</div>'
        return f'<figure class="figure{" wide" if count > 1 else ""}">{pictures}{caption}</figure>\n'

    def _csv_table(self, token: Token) -> str:
        table = self._meaning(token)
        if not isinstance(table, Table):
            return block_error(_("This table could not be read."), self._tokens(token.children))
        header = "".join(f'<th scope="col">{self.html(cell)}</th>' for cell in table.header)
        rows = ("".join(map(self._cell, table.header, row)) for row in table.rows)
        body = "".join(f"<tr>{row}</tr>\n" for row in rows)
        caption = f"<caption>{self._tokens(token.children)}</caption>\n" if token.children else ""
        return f"{_TABLE_OPEN}{caption}<thead><tr>{header}</tr></thead>\n<tbody>\n{body}</tbody>{_TABLE_CLOSE}"

    def _cell(self, column: Markdown, cell: Markdown) -> str:
        if column.text.lower() == "lesson" and (lesson := self.course.lessons_by_slug.get(cell.text)):
            # By number, since a title would wrap and make every row three lines tall.
            link = f'<a href="{self._href(lesson.address)}" title="{escape(lesson.title)}">'
            words = escape(_("Lesson {number}", number=lesson.number)).replace(" ", "&nbsp;")
            return f"<td>{link}{words}</a></td>"
        return f"<td>{self.html(cell)}</td>"

    def _rich_block(self, token: Token) -> str:
        block = token.meta["block"]
        if isinstance(block, LabReference) and block.name not in self.course.labs:
            return self._broken_block(token)
        return f"{self.rich_block(block)}\n"

    def _broken_block(self, token: Token) -> str:
        return block_error(_("This :::{kind} block has an error.", kind=token.info), self._tokens(token.children))


def _element(token: Token) -> str:
    if token.nesting < 0:
        return f"</{token.tag}>\n" if token.block else f"</{token.tag}>"
    if "done" in token.meta:
        state = {"checked": "", "aria-label": _("Done")} if token.meta["done"] else {"aria-label": _("Not done")}
        return f'<li class="task"><input type="checkbox" disabled{media.attributes(state)}>'
    if token.tag in ("source", "track"):  # A player takes its own; any other has nothing to play in.
        return ""
    is_empty = token.type == "element" and not token.nesting and token.tag not in ("br", "wbr", "hr")
    return f"<{token.tag}{media.attributes(token.attrs)}>" + (f"</{token.tag}>" if is_empty else "")


def block_error(message: str, contents: str = "") -> str:
    return f'<div class="block-error"><p><strong>{escape(message)}</strong></p>\n{contents}</div>\n'


def _default_title(kind: str) -> str:
    """A rarer kind, such as MkDocs' `abstract`, goes by its own name."""
    titles = {
        "note": _("Note"),
        "info": _("Info"),
        "tip": _("Tip"),
        "hint": _("Hint"),
        "important": _("Important"),
        "warning": _("Warning"),
        "caution": _("Caution"),
        "danger": _("Danger"),
        "example": _("Example"),
        "question": _("Question"),
        "details": _("Details"),
    }
    return titles.get(kind) or kind.capitalize()


def _tab_label(fence: Fence, fences: list[Fence]) -> str:
    """The title; else the language, unless that would not tell the tabs apart."""
    shared = sum(other.language == fence.language for other in fences[:50]) > 1
    label = fence.options.get("title") or (shared and fence.options.get("file")) or language_name(fence.language)
    label = label or _("Text")
    return (
        _("{label} (outdated)", label=label) if "outdated" in fence.options and "title" not in fence.options else label
    )


def _footnote_anchor(token: Token) -> str:
    return f"fn{token.meta.get('scope', '')}{token.meta['id'] + 1}"


def _reference_anchor(token: Token) -> str:
    """`fnref2` for the first reference to the second footnote, `fnref2-1` for the next."""
    repeat = token.meta.get("subId", 0)
    return _footnote_anchor(token).replace("fn", "fnref", 1) + (f"-{repeat}" if repeat else "")


def _footnote_reference(prose: Prose, token: Token) -> str:
    link = f'<a href="#{_footnote_anchor(token)}" id="{_reference_anchor(token)}">[{token.meta["id"] + 1}]</a>'
    return f'<sup class="footnote-ref">{link}</sup>'


def _footnotes_open(prose: Prose, token: Token) -> str:
    label = escape(_("Footnotes"))
    return f'<section class="footnotes" aria-label="{label}">\n<ol class="footnotes-list">\n'


def _footnote_open(prose: Prose, token: Token) -> str:
    number = f' value="{token.meta["id"] + 1}"' if "scope" in token.meta else ""
    return f'<li id="{_footnote_anchor(token)}" class="footnote-item"{number}>'


def _footnote_return(prose: Prose, token: Token) -> str:
    label = escape(_("Back to the text"))
    return f' <a href="#{_reference_anchor(token)}" class="footnote-backref" aria-label="{label}">↩\ufe0e</a>'


_RULES: dict[str, Callable[[Prose, Token], str]] = {
    "inline": lambda prose, token: prose._tokens(token.children),
    "text_special": lambda prose, token: escape(token.content),
    "code_inline": lambda prose, token: f"<code>{escape(token.content, quote=False)}</code>",
    "calc": lambda prose, token: (
        f'<span class="{"unresolved" if "failed" in token.meta else "calc"}">{escape(token.content)}</span>'
    ),
    "maths": lambda prose, token: media.maths(token),
    "drawing": lambda prose, token: media.drawing(token.meta["drawing"], escape(token.meta["drawing"].label)),
    "link_card": Prose._link_card,
    "link_open": Prose._link_open,
    "link_close": Prose._link_close,
    "term_open": Prose._term_open,
    "term_close": Prose._link_close,
    "image": Prose._image,
    "fence": Prose._code,
    "code_block": Prose._code,
    "figure": Prose._figure,
    "tabs": Prose._tabs,
    "callout": Prose._titled,
    "details": Prose._titled,
    "csv_table": Prose._csv_table,
    "rich_block": Prose._rich_block,
    "broken_block": Prose._broken_block,
    "footnote_ref": _footnote_reference,
    "footnote_anchor": _footnote_return,
    "footnote_block_open": _footnotes_open,
    "footnote_open": _footnote_open,
}
