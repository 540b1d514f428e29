"""Shapes and text. Each is written straight into the display list as SVG, so that the page and the server agree."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape, unescape
from itertools import pairwise
from typing import Literal, NamedTuple, TypedDict, Unpack

from labkit.colours import css, text_css
from labkit.errors import suggest
from labkit.text import LINE_HEIGHT, WIDEST_FACE, shorten, wrap_text

Point = tuple[float, float]


class Style(TypedDict, total=False):
    fill: str | None
    stroke: str | None
    stroke_width: float  # In pixels, whatever the camera.
    dashed: bool
    opacity: float


class Camera(NamedTuple):
    """screen = world × scale + offset"""

    scale_x: float = 1.0
    scale_y: float = 1.0
    offset_x: float = 0.0
    offset_y: float = 0.0


@lru_cache(maxsize=1024)
def _paint(
    fill: str | None = None,
    stroke: str | None = None,
    stroke_width: float = 1,
    dashed: bool = False,
    opacity: float = 1,
    **unknown: object,
) -> str:
    for option in unknown:
        raise TypeError(f"This shape has no option '{option}'. {suggest(option, Style.__annotations__)}")
    paint = f"fill:{css(fill or (None if stroke else 'accent'))}"
    if stroke:
        paint += f";stroke:{css(stroke)};stroke-width:{stroke_width:g}" + (";stroke-dasharray:5 4" if dashed else "")
    return paint if opacity == 1 else f"{paint};opacity:{opacity:.2f}"


@lru_cache(maxsize=256)
def _font(colour: str, size: float, anchor: str, bold: bool, mono: bool, halo: bool) -> str:
    classes = " ".join(name for name, wanted in (("bold", bold), ("mono", mono), ("halo", halo)) if wanted)
    return (
        f'style="fill:{text_css(colour)}" font-size="{size:g}"'
        + ("" if anchor == "start" else f' text-anchor="{anchor}"')
        + (f' class="{classes}"' if classes else "")
    )


def _wrap(body: str, x: float, y: float, angle: float, key: object, tip: str, click: str) -> str:
    """Places markup that was drawn about the origin, with what makes it glide, explain itself and take clicks."""
    attributes = "" if key is None else f' data-key="{escape(str(key))}"'
    if click:
        if key is None:
            raise ValueError(f"The clickable shape '{click}' needs a key=, which is what on_click receives.")
        # Someone who drives the page by voice says the words that they see, so the name has to include them.
        seen = unescape(" ".join(re.findall(r">([^<]+)</text>", body)))
        name = click if f" {seen.lower()} " in f" {click.lower()} " or not seen else f"{click}: {seen}"
        attributes += f' role="button" tabindex="0" aria-label="{escape(name)}"'
        body = body.replace("</text>", "</text> ")
    turn = f" rotate({angle:.3f}rad)" if angle else ""
    title = f"<title>{escape(tip)}</title>" if tip else ""
    return f'<g{attributes} style="transform:translate({x:.1f}px,{y:.1f}px){turn}">{title}{body}</g>'


class Shapes:
    """Something to draw on. Units are pixels, with y downwards, until a camera is set.

    A shape with a `key` glides from where the same key was in the last frame. `tip` is its tooltip. `click` makes it
    a button with that accessible name, and the lab's `on_click` receives the key.
    """

    def __init__(self) -> None:
        self._markup: list[str] = []
        self._camera = Camera()
        self._bottom = 0.0

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        radius: float = 0,
        hatch: str | None = None,
        angle: float = 0,
        key: object = None,
        tip: str = "",
        click: str = "",
        **style: Unpack[Style],
    ) -> None:
        """A rectangle from its corner. `hatch` is the colour of stripes; `angle` turns it about its centre."""
        scale_x, scale_y, offset_x, offset_y = self._camera
        x, y, width, height = x * scale_x + offset_x, y * scale_y + offset_y, width * scale_x, height * scale_y
        if width < 0:
            x, width = x + width, -width
        if height < 0:
            y, height = y + height, -height
        if y + height > self._bottom:
            self._bottom = y + height
        wrapped = key is not None or angle or tip or click
        left, top = (-width / 2, -height / 2) if angle else (0, 0) if wrapped else (x, y)
        box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
        if hatch and not style.get("fill"):
            style["fill"] = "paper"
        corners = f' rx="{radius * scale_x:.1f}"' if radius else ""
        body = f'<rect {box}{corners} style="{_paint(**style)}"/>'
        if hatch:
            # One very thick dashed diagonal, clipped by its own viewport: stripes with no <pattern>, so with no ID.
            reach = (width + height) / 2 + 4
            body += (
                f'<svg {box}><path class="hatch" d="M0 0L{reach:.0f} {reach:.0f}" '
                f'style="stroke:{css(hatch)};stroke-width:{3 * reach:.0f}"/></svg>'
            )
        if wrapped:
            body = _wrap(body, x - left, y - top, angle if scale_y > 0 else -angle, key, tip, click)
        self._markup.append(body)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        key: object = None,
        tip: str = "",
        click: str = "",
        **style: Unpack[Style],
    ) -> None:
        """A circle about its centre."""
        scale_x, scale_y, offset_x, offset_y = self._camera
        x, y, radius = x * scale_x + offset_x, y * scale_y + offset_y, abs(radius * scale_x)
        if y + radius > self._bottom:
            self._bottom = y + radius
        if key is None and not tip and not click:
            self._markup.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" style="{_paint(**style)}"/>')
        else:
            self._markup.append(
                _wrap(f'<circle r="{radius:.1f}" style="{_paint(**style)}"/>', x, y, 0, key, tip, click)
            )

    def polygon(
        self, points: Iterable[Point], *, key: object = None, tip: str = "", click: str = "", **style: Unpack[Style]
    ) -> None:
        """A closed shape through the points."""
        if path := self._path(points):
            body = f'<path d="{path}Z" style="{_paint(**style)}"/>'
            self._markup.append(_wrap(body, 0, 0, 0, key, tip, click) if key is not None or tip or click else body)

    def polyline(self, points: Iterable[Point], **style: Unpack[Style]) -> None:
        """An open line through the points."""
        style.setdefault("stroke", "ink")
        if path := self._path(points):
            self._markup.append(f'<path d="{path}" style="{_paint(**style)}"/>')

    def line(self, x1: float, y1: float, x2: float, y2: float, **style: Unpack[Style]) -> None:
        """A straight line."""
        self.polyline(((x1, y1), (x2, y2)), **style)

    def arrow(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        via: Iterable[Point] = (),
        curve: Literal["", "x", "y"] = "",
        **style: Unpack[Style],
    ) -> None:
        """A line with a head. With `curve`, each stretch is an S that leaves and arrives along that axis."""
        colour = style["stroke"] = style.get("stroke") or "ink"
        points = [self.to_screen(x, y) for x, y in ((x1, y1), *via, (x2, y2))]
        self._bottom = max(self._bottom, *(y for _, y in points))
        (x1, y1), (x2, y2) = points[-2:]
        along_x, along_y = 0 if curve == "y" else x2 - x1, 0 if curve == "x" else y2 - y1
        if not (length := math.hypot(along_x, along_y)):
            return
        head = min(6 + 1.5 * style.get("stroke_width", 1), length)
        head_x, head_y = along_x / length * head, along_y / length * head
        points[-1] = x, y = x2 - head_x, y2 - head_y
        path = f"M{points[0][0]:.1f} {points[0][1]:.1f}"
        for (from_x, from_y), (to_x, to_y) in pairwise(points):
            half_x, half_y = (to_x - from_x) / 2 * (curve == "x"), (to_y - from_y) / 2 * (curve == "y")
            bend = f"C{from_x + half_x:.1f} {from_y + half_y:.1f} {to_x - half_x:.1f} {to_y - half_y:.1f} "
            path += f"{bend if curve else 'L'}{to_x:.1f} {to_y:.1f}"
        self._markup.append(
            f'<path d="{path}" style="{_paint(**style)}"/>'
            f'<path d="M{x2:.1f} {y2:.1f}L{x - head_y / 2:.1f} {y + head_x / 2:.1f} {x + head_y / 2:.1f} '
            f'{y - head_x / 2:.1f}Z" style="{_paint(colour, opacity=style.get("opacity", 1))}"/>'
        )

    def rects(self, boxes: Iterable[tuple[float, float, float, float]], **style: Unpack[Style]) -> None:
        """Many rectangles `(x, y, width, height)` of one style, far more cheaply than one by one."""
        scale_x, scale_y, offset_x, offset_y = self._camera
        path = []
        for x, y, width, height in boxes:
            top, across, down = y * scale_y + offset_y, width * scale_x, height * scale_y
            self._bottom = max(self._bottom, top, top + down)
            path.append(f"M{x * scale_x + offset_x:.1f} {top:.1f}h{across:.1f}v{down:.1f}h{-across:.1f}z")
        if path:
            self._markup.append(f'<path d="{"".join(path)}" style="{_paint(**style)}"/>')

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        colour: str = "ink",
        size: float = 13,
        anchor: Literal["start", "middle", "end"] = "start",
        bold: bool = False,
        mono: bool = False,
        halo: bool = False,
        wrap: float | None = None,
        fit: float | None = None,
        key: object = None,
    ) -> float:
        """Text whose first line is centred on `y`. Returns its height in pixels.

        `wrap` breaks it into lines of that many pixels, and `fit` cuts it short instead. `halo` keeps it legible
        over other shapes.
        """
        x, y = self.to_screen(x, y)
        if fit is not None:
            text = shorten(text, fit, size, bold=bold, mono=mono)
        if wrap is not None and not mono:
            wrap /= WIDEST_FACE
        lines = text.split("\n") if wrap is None else wrap_text(text, wrap, size, bold=bold, mono=mono)
        font, pitch = _font(colour, size, anchor, bold, mono, halo), size * LINE_HEIGHT
        left, baseline = (x, y + size * 0.35) if key is None else (0, size * 0.35)
        body = ""
        for line in lines:
            if line:
                body += f'<text x="{left:.1f}" y="{baseline:.1f}" {font}>{escape(line, False)}</text>'
            baseline += pitch
        self._markup.append(body if key is None else _wrap(body, x, y, 0, key, "", ""))
        self._bottom = max(self._bottom, y + pitch * (len(lines) - 0.5))
        return pitch * len(lines)

    @contextmanager
    def group(
        self, x: float = 0, y: float = 0, *, angle: float = 0, key: object = None, tip: str = "", click: str = ""
    ) -> Iterator[None]:
        """Shapes drawn inside the `with` are placed relative to `(x, y)`, and turn, glide and are clicked as one."""
        x, y = self.to_screen(x, y)
        markup, camera, bottom = self._markup, self._camera, self._bottom
        self._markup, self._camera, self._bottom = [], Camera(camera.scale_x, camera.scale_y), 0
        yield
        markup.append(_wrap("".join(self._markup), x, y, angle if camera.scale_y > 0 else -angle, key, tip, click))
        self._markup, self._camera, self._bottom = markup, camera, max(bottom, y + self._bottom)

    def to_screen(self, x: float, y: float) -> Point:
        """Where the camera puts a point, in pixels."""
        scale_x, scale_y, offset_x, offset_y = self._camera
        return x * scale_x + offset_x, y * scale_y + offset_y

    def _path(self, points: Iterable[Point]) -> str:
        placed = [self.to_screen(x, y) for x, y in points]
        if not placed:
            return ""
        self._bottom = max(self._bottom, *(y for _, y in placed))
        return "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in placed])
