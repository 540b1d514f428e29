"""Drawings: SVG that becomes part of the page, so that it takes the theme's colours and type.

An SVG file is a drawing if its root has `class="drawing"`. Any other is an ordinary image.
"""

from __future__ import annotations

import re
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import nh3

from chunkwise.course.files import FileCache, FileError, read_text
from chunkwise.course.model import Drawing, Problem
from chunkwise.course.report import Report, quote
from labkit import colours

_MARK = re.compile(rb"""<svg\b[^>]{0,2000}?\bclass=["'][^"']{0,200}?\bdrawing\b""")
_ELEMENTS = {
    *("svg", "g", "defs", "use", "symbol", "title", "desc", "marker", "pattern", "clipPath", "text", "tspan"),
    *("rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "linearGradient", "radialGradient", "stop"),
}
_ATTRIBUTES = {
    *("id", "class", "href", "viewBox", "transform", "x", "y", "dx", "dy", "width", "height", "d", "points", "offset"),
    *("x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "opacity", "fill-opacity", "fill-rule", "clip-path"),
    *("stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin"),
    *("font-size", "font-weight", "font-style", "font-family", "text-anchor", "text-decoration", "dominant-baseline"),
    *("marker-start", "marker-mid", "marker-end", "markerWidth", "markerHeight", "markerUnits", "refX", "refY"),
    *("orient", "patternUnits", "patternTransform", "gradientUnits", "stop-opacity", "preserveAspectRatio"),
}
_PAINTS = ("fill", "stroke", "stop-color")
_PLAIN_PAINT = re.compile(r"#[0-9a-fA-F]{3,8}|none|currentColor|transparent|url\(#[\w-]+\)")
_ARROW = "url(#arrow)"
_MAX_DEPTH = 50


def parse_drawing(source: str, first_line: int, report: Report) -> Drawing:
    """Raises `FileError` if the source is not SVG, and warns of each part that is left out."""
    try:
        root = ElementTree.fromstring(source.strip())
    except ElementTree.ParseError as error:
        fix = "Close every tag, and write &amp; for & and &lt; for <."
        raise FileError(f"this SVG is not well-formed ({error}). {fix}", first_line + error.position[0] - 1) from None
    size = [root.attrib.pop(side, "").removesuffix("px") for side in ("width", "height")]
    box = root.attrib.setdefault("viewBox", f"0 0 {' '.join(size)}").replace(",", " ").split()
    if len(box) != 4 or not re.fullmatch(r"[1-9]\d{0,5}(\.\d+)?", box[2]):
        raise FileError('this SVG has no size. Give it one, as in viewBox="0 0 340 200".', first_line)
    root.attrib.setdefault("font-size", "14")
    root.attrib.pop("class", None)
    label = root.get("aria-label") or "".join(title.text or "" for title in root if _local(title.tag) == "title")
    painter = _Painter(source, first_line, report)
    painter.paint(root, "ink", 0)
    root.extend(painter.arrows.values())
    return Drawing(_cleaner().clean(ElementTree.tostring(root, encoding="unicode")), float(box[2]), label)


@cache
def _cleaner() -> nh3.Cleaner:
    """`style` is ours by then: `_Painter` has removed the author's."""
    return nh3.Cleaner(tags=_ELEMENTS, attributes={"*": {*_ATTRIBUTES, "style"}}, url_schemes=set(), link_rel=None)


class _Painter:
    """Turns the names of colours into the theme's values, and makes IDs unique, since drawings share a page."""

    def __init__(self, source: str, first_line: int, report: Report) -> None:
        self._source, self._first_line, self._report = source, first_line, report
        self._prefix = f"drawing-{zlib.crc32(source.encode()):x}-"
        self._has_own_arrow = bool(re.search(r"""\bid=["']arrow["']""", source))
        self._warned: set[str] = set()
        self.arrows: dict[str, Element] = {}

    def paint(self, element: Element, stroke: str, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise FileError(f"this SVG is nested deeper than the limit of {_MAX_DEPTH}. Flatten it.", self._first_line)
        element.tag = _local(element.tag)
        written, element.attrib, styles = element.attrib, {}, []
        stroke = written.get("stroke", stroke)
        for name, value in ((_local(name), value) for name, value in written.items()):
            if name in _PAINTS:
                styles.append(f"{name}:{self._colour(value, is_text=element.tag in ('text', 'tspan'))}")
            elif name.startswith("marker-") and value == _ARROW and not self._has_own_arrow:
                element.set(name, self._arrow(stroke))
            elif name in _ATTRIBUTES and (name != "href" or value.startswith("#")):
                element.set(name, self._own(name, value))
            elif name not in ("version", "role", "space") and not name.startswith("aria-"):
                self._warn(f"{name}=", f"a drawing cannot have the attribute {quote(name)}, so it is left out.")
        if styles:
            element.set("style", ";".join(styles))
        for child in list(element):
            if (tag := _local(child.tag)) in _ELEMENTS:
                self.paint(child, stroke, depth + 1)
            else:
                self._warn(f"<{tag}", f"a drawing cannot hold <{tag}>, so it is left out.")
                element.remove(child)

    def _own(self, name: str, value: str) -> str:
        if name == "id":
            return self._prefix + value
        if name == "class":  # The page's other classes would restyle the drawing.
            return " ".join(word for word in value.split() if word in ("mono", "halo"))
        return f"#{self._prefix}{value[1:]}" if name == "href" else value.replace("url(#", f"url(#{self._prefix}")

    def _colour(self, value: str, *, is_text: bool = False) -> str:
        if _PLAIN_PAINT.fullmatch(value):
            return self._own("fill", value)
        value = {"black": "ink", "white": "paper"}.get(value, value)
        component = re.fullmatch(r"([A-Z]\w*)(-soft)?", value)
        name = colours.colour_of(component[1]) + (component[2] or "") if component else value
        try:
            return colours.text_css(name) if is_text else colours.css(name)
        except ValueError as error:
            self._warn(value, str(error).replace("The theme", "the theme", 1), fix="")
            return "currentColor"

    def _arrow(self, stroke: str) -> str:
        """A head for each colour of line, because Safari cannot give a marker the colour of its line."""
        if stroke not in self.arrows:
            place = {"viewBox": "0 0 10 10", "refX": "8", "refY": "5", "orient": "auto-start-reverse"}
            size = {"markerWidth": "9", "markerHeight": "9", "markerUnits": "userSpaceOnUse"}
            marker = Element("marker", place | size, id=f"{self._prefix}arrow-{len(self.arrows)}")
            marker.append(Element("path", d="M0 0 10 5 0 10z", style=f"fill:{self._colour(stroke)};stroke:none"))
            self.arrows[stroke] = marker
        return f"url(#{self.arrows[stroke].get('id')})"

    def _warn(self, text: str, cause: str, fix: str = " Keep to shapes, text and their plain attributes.") -> None:
        if text not in self._warned:
            self._warned.add(text)
            line = self._first_line + self._source.count("\n", 0, max(0, self._source.find(text)))
            self._report.warning(line, cause + fix)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _read_drawing(path: Path) -> tuple[Drawing | None, list[Problem]]:
    report = Report(path)
    with suppress(OSError), path.open("rb") as file:
        if _MARK.search(file.read(4096).replace(b"\0", b"")):  # Without its zeros, UTF-16 reads as ASCII.
            try:
                return parse_drawing(read_text(path, report), 1, report), report.problems
            except FileError as error:
                report.error(error.line, str(error))
    return None, report.problems


read_drawing = FileCache(_read_drawing)
"""The drawing in an SVG file, or None if it is an ordinary image, and the file's problems."""
