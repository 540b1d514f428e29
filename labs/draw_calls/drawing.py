"""The field from above, and the list of draw commands."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labkit import Picture

from .model import HALF_FIELD, Frame

HUES = ["blue", "orange", "green", "purple", "red", "teal", "yellow", "pink", "indigo", "brown", "lime"]
_CHUNK_STYLES = {"out": ("line", 1.0), "partial": ("warning", 1.2), "in": ("ink", 1.2)}
_MOST_NAMED = 12


def draw_field(picture: Picture, frame: Frame, corners: NDArray[Any], *, bounds: bool) -> None:
    picture.camera(0, 0, 2 * HALF_FIELD + 2, height=2 * HALF_FIELD + 2, y_up=True)
    shades = np.where(frame.bins < 0, len(HUES), frame.bins % len(HUES))
    picture.crowd(frame.places, colour=[*HUES, "grey-soft"], shades=shades, size=2 if len(shades) > 2_000 else 3)
    for verdict, (colour, width) in _CHUNK_STYLES.items() if bounds else ():
        boxes = [box for each, box in frame.chunks if each == verdict]
        picture.rects(boxes, stroke=colour, stroke_width=width, dashed=verdict == "partial")
    picture.polygon(corners.tolist(), stroke="accent", stroke_width=2.5)
    picture.circle(0, 0, 1.8, fill="accent", stroke="paper")


def draw_key(picture: Picture, frame: Frame) -> None:
    words = {"out": "culled", "partial": "on the edge", "in": "in view"}
    picture.text(0, 9, "Chunks:", size=12, colour="muted")
    x, gap = 53.0, 0 if picture.narrow else 24
    for (verdict, (colour, width)), room in zip(_CHUNK_STYLES.items(), (86, 118, 0), strict=True):
        count = sum(each == verdict for each, _ in frame.chunks)
        picture.rect(x, 3, 12, 12, stroke=colour, stroke_width=width, dashed=verdict == "partial")
        picture.text(x + 16, 9, f"{count} {words[verdict]}", size=12)
        picture.describe(f"{count} chunks are {words[verdict]}.")
        x += room + gap


def draw_commands(picture: Picture, frame: Frame) -> None:
    """One bar of all the instances drawn, cut into its draw commands, with each batch's stretch marked beneath."""
    total = sum(instances for _, _, instances in frame.commands)
    if not total:
        picture.text(0, 16, "Nothing is in view, so nothing is drawn.", colour="muted")
        return
    scale, x = picture.width / total, 0.0
    by_hue: dict[str, list[tuple[float, float, float, float]]] = {}
    stretches: dict[int, list[float]] = {}
    for batch, number, instances in frame.commands:
        width = instances * scale
        by_hue.setdefault(HUES[number % len(HUES)], []).append((x, 0, max(width - 1.5, 0.7 * width), 22))
        if len(frame.commands) <= _MOST_NAMED and width > 30:
            picture.text(x + width / 2, 32, f"{instances:,}", size=11, anchor="middle")
        stretches.setdefault(batch, [x, x])[1] = x = x + width
    for hue, boxes in by_hue.items():
        picture.rects(boxes, fill=hue)
    for batch, (start, end) in stretches.items():
        picture.polyline([(start + 1, 40), (start + 1, 45), (end - 2, 45), (end - 2, 40)], stroke="muted")
        middle = min(max((start + end) / 2, 24), picture.width - 24)
        picture.text(middle, 55, f"Batch {batch + 1}", size=12, anchor="middle", colour="muted")
