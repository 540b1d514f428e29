"""The picture that a chat or a social site shows for a link: a lesson's first figure, or a lab's first frame.

A picture holds no title, since the page gives that as text. So lessons without one can all share the course's card.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from html import escape

from chunkwise.assets import Assets
from chunkwise.course.model import Course, Drawing, LabSource, Lesson
from chunkwise.render.frames import load_frame
from chunkwise.render.raster import HEIGHT, WIDTH, rasterise
from labkit import LabError

COURSE_CARD = "preview.png"

_MARGIN = 30
_MOST_DRAWINGS = 3
_LINE_HEIGHT = 19


def previews(course: Course, assets: Assets) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Each picture's address, with the function that makes it."""

    def png(draw: Callable[[], str]) -> bytes:
        with suppress(LabError, ValueError):  # The page reports a broken lab. A link to it still needs a picture.
            return rasterise(draw(), assets)
        return rasterise(_card(course), assets)

    yield COURSE_CARD, partial(png, partial(_card, course))
    for lab in course.labs.values():
        yield lab_preview(lab.name), partial(png, partial(_first_frame, lab))
    for lesson in course.lessons:
        if drawings := _first_figure(course, lesson):
            yield lesson_preview(course, lesson), partial(png, partial(_side_by_side, drawings))


def lab_preview(name: str) -> str:
    return f"labs/{name}/preview.png"


def lesson_preview(course: Course, lesson: Lesson) -> str:
    """The address of its first drawing, else of its first photograph or screenshot, else of its first lab's picture."""
    if _first_figure(course, lesson):
        return f"lessons/{lesson.slug}/preview.png"
    for _, image in _images(course, lesson):
        if isinstance(image, str) and image.startswith("/") and image.lower().endswith((".png", ".jpg", ".jpeg")):
            return image
    return next((lab_preview(each.name) for each in lesson.labs if each.name in course.labs), COURSE_CARD)


def _images(course: Course, lesson: Lesson) -> list[tuple[int, object]]:
    images = (each for each in lesson.document.references if each.kind == "image")
    return [(each.line, course.resolved.get((lesson.path, "image", each.target))) for each in images]


def _first_figure(course: Course, lesson: Lesson) -> list[Drawing]:
    """The first drawing, and those on the lines right under it."""
    drawings = [(line, image) for line, image in _images(course, lesson) if isinstance(image, Drawing)]
    return [image for at, (line, image) in enumerate(drawings[:_MOST_DRAWINGS]) if line <= drawings[0][0] + at]


def _side_by_side(drawings: list[Drawing]) -> str:
    width = (WIDTH - _MARGIN) / len(drawings) - _MARGIN
    return "".join(_placed(each.svg, _MARGIN + at * (width + _MARGIN), width) for at, each in enumerate(drawings))


def _placed(svg: str, left: float = _MARGIN, width: float = WIDTH - 2 * _MARGIN) -> str:
    """An `<svg>` that has a `viewBox` and no size, scaled to fit a column."""
    return f'<svg x="{left}" y="{_MARGIN}" width="{width}" height="{HEIGHT - 2 * _MARGIN}">{svg}</svg>'


def _first_frame(lab: LabSource) -> str:
    """A picture is two layers of SVG, and then panels of HTML for its code and tables."""
    layers, *panels = load_frame(lab.source)["pictures"][-1].split('<div class="picture-html"')
    box = re.search(r'viewBox="[^"]*"', layers)
    shapes = layers[layers.index("<svg") : layers.rindex("</svg>")] + "</svg>"
    return _placed(f"<svg {box[0] if box else ''}>{shapes}{''.join(map(_panel, panels))}</svg>")


def _panel(html: str) -> str:
    """A panel of code or a table as plain lines of text, since only a browser lays out HTML."""
    from bs4 import BeautifulSoup  # Few labs have a panel, and this is slow to import.

    x, y, width, height = (float(size) for size in re.findall(r"--[xywh]:(-?[\d.]+)", html)[:4])
    page = BeautifulSoup(f"<div{html}", "html.parser")
    rows = [[line.text] for line in page.select("pre > span")]
    rows += [[cell.text for cell in row.select("th, td")] for row in page.select("tr")]
    rows = rows[: int(height / _LINE_HEIGHT) - 1]
    lefts = [0]
    for column in range(max(map(len, rows), default=0)):
        lefts.append(lefts[-1] + 2 + max(len(row[column]) for row in rows if column < len(row)))
    texts = "".join(
        f'<text x="{10 + 7.3 * left}" y="{_LINE_HEIGHT * number}" xml:space="preserve">{escape(text)}</text>'
        for number, row in enumerate(rows, 1)
        for left, text in zip(lefts, row, strict=False)
    )
    back = f'<rect width="{width}" height="{height}" rx="8" style="fill:var(--lab-panel)"/>'
    return f'<svg x="{x}" y="{y}" width="{width}" height="{height}" class="mono" font-size="12">{back}{texts}</svg>'


def _card(course: Course) -> str:
    title = textwrap.wrap(course.title, 24, max_lines=2, placeholder="…")
    lines = [(72, "bold", line) for line in title]
    lines += [(34, "", line) for line in textwrap.wrap(course.description, 54, max_lines=4, placeholder="…")]
    accent = course.accent.light if course.accent else "var(--accent)"
    shapes, top = f'<rect width="24" height="{HEIGHT}" style="fill:{accent}"/>', 0.0
    for size, kind, text in lines:
        top += 1.6 * size
        y = top - 0.5 * size + (HEIGHT - sum(1.6 * each for each, _, _ in lines)) / 2
        shapes += f'<text x="90" y="{y}" font-size="{size}" class="{kind}">{escape(text)}</text>'
    return shapes
