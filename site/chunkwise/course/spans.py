"""One pass over a line of inline tokens: work out `{calc}` and maths, and note what is referred to."""

from __future__ import annotations

from collections.abc import Iterator

from markdown_it.token import Token

from chunkwise.course.calc import CalcError, evaluate, format_number
from chunkwise.course.leftovers import check_text
from chunkwise.course.links import is_external
from chunkwise.course.maths import typeset
from chunkwise.course.media import is_playable
from chunkwise.course.model import Reference
from chunkwise.course.report import Report, quote


def read_spans(tokens: list[Token], line: int, report: Report) -> Iterator[Reference]:
    _make_video_cards(tokens)
    for token in tokens:
        match token.type:
            case "text":
                check_text(token.content, line, report)
                line += token.content.count("\n")
                continue
            case "softbreak" | "hardbreak":
                line += 1
            case "calc":
                _work_out(token, line, report)
            case "maths":
                typeset(token, line, report)
            case "term_open":
                token.meta["reference"] = (report.path, "term", token.info)
                yield Reference("term", token.info, line)
            case "link_open":
                token.meta["reference"] = (report.path, "link", str(token.attrs["href"]))
                yield Reference("link", str(token.attrs["href"]), line)
            case "image":
                yield from _read_image(token, line, report)
                token.meta.setdefault("newlines", token.content.count("\n"))
        line += token.meta.get("newlines", 0)


def _read_image(token: Token, line: int, report: Report) -> Iterator[Reference]:
    """An image, a video, a sound or a frame. A page calls no other origin, so a frame is only ever a link."""
    target = str(token.attrs["src"])
    token.meta["reference"] = (report.path, "image", target)
    if is_external(target) and (token.tag != "img" or is_playable(target)):
        token.type = "link_card"
    elif token.tag == "iframe" or (token.tag != "img" and not target):
        report.warning(line, f"this <{token.tag}> has no address that a page can show. Link to the file instead.")
    else:
        yield Reference("image", target, line)
        tracks = (track["src"] for track in token.meta.get("tracks", ()))
        for extra in map(str, (*token.meta.get("other_sources", ()), *tracks, token.attrs.get("poster", ""))):
            if is_external(extra):
                report.warning(
                    line, f"{quote(extra)} is on another origin, so it is left out. Copy it into the course."
                )
            elif extra:
                yield Reference("link", extra, line)
    yield from read_spans(token.children or [], line, report)


def _make_video_cards(tokens: list[Token]) -> None:
    """A link to a video on another site becomes a card if it is bare and alone, or if it holds only a thumbnail."""
    for index in reversed([index for index, token in enumerate(tokens) if token.type == "link_open"]):
        link = tokens[index]
        target = str(link.attrs["href"])
        if not (is_external(target) and is_playable(target)):
            continue
        end = next(
            (index + step for step, each in enumerate(tokens[index : index + 8]) if each.type == "link_close"), 0
        )
        shown = [each for each in tokens[index + 1 : end] if each.type != "softbreak" and not each.content.isspace()]
        is_thumbnail = len(shown) == 1 and shown[0].type == "image" and is_external(str(shown[0].attrs["src"]))
        if is_thumbnail or (link.info == "auto" and len(tokens) == 3):
            newlines = sum(each.type == "softbreak" for each in tokens[index:end])
            words = shown[0].children if is_thumbnail else []
            card = Token("image", "img", 0, attrs={"src": target}, children=words, meta={"newlines": newlines})
            tokens[index : end + 1] = [card]


def _work_out(token: Token, line: int, report: Report) -> None:
    try:
        token.content = format_number(evaluate(token.info))
    except CalcError as error:
        report.error(line, f"{{calc}} cannot work out {quote(token.info)}: {error}")
        token.content, token.meta["failed"] = f"{{calc}}`{token.info}`", True
