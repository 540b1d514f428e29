"""Lays a picture out and writes it as markup: backdrops, then canvases, then shapes, then scrollable HTML."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labkit.colours import css
from labkit.picture import GAP, TITLE_HEIGHT, Picture
from labkit.shapes import Camera
from labkit.text import shorten


@dataclass
class Rendered:
    """A finished picture. In `layers`, `{"buffer": i}` stands for `buffers[i]`."""

    html: str = ""
    description: str = ""  # The picture's own, then those of its views.
    headline: str = ""  # The picture's own alone.
    layers: list[dict[str, Any]] = field(default_factory=list)
    buffers: list[NDArray[Any]] = field(default_factory=list)
    cameras: dict[str, Camera] = field(default_factory=dict)  # By the name of the area.


def render(picture: Picture, *, still: bool = False) -> Rendered:
    """With `still`, crowds are sampled into SVG, so that the markup is complete without a script."""
    return _Writer(still).finish(picture)


class _Writer:
    def __init__(self, still: bool) -> None:
        self.still = still
        self.result = Rendered()
        self.backdrops: list[str] = []
        self.shapes: list[str] = []
        self.canvases: list[str] = []
        self.overlays: list[str] = []

    def finish(self, picture: Picture) -> Rendered:
        height, description = self.place(picture, 0, 0)
        size = f'viewBox="0 0 {picture.width:g} {max(height, 1):.0f}"'
        shapes = "".join(self.shapes)
        role = "group" if ' role="button"' in shapes else "img"
        self.result.description, self.result.headline = description, picture._description
        self.result.html = (
            f'<div class="picture" style="--width:{picture.width:g};--height:{max(height, 1):.0f}">'
            f'<svg data-key="backdrop" class="picture-backdrop" {size} aria-hidden="true">'
            f"{''.join(self.backdrops)}</svg>{''.join(self.canvases)}"
            f'<svg data-key="shapes" class="picture-shapes" {size} role="{role}" '
            f'aria-label="{escape(description or "The picture")}">{shapes}</svg>{"".join(self.overlays)}</div>'
        )
        return self.result

    def place(self, picture: Picture, x: float, y: float) -> tuple[float, str]:
        """Writes a picture and all that is in it. Returns its whole height and its description."""
        top = y
        if picture._title:
            title = escape(shorten(picture._title, picture.width, bold=True))
            self.shapes.append(f'<text x="{x:.1f}" y="{y + 14:.1f}" class="picture-title">{title}</text>')
            y += TITLE_HEIGHT
        start, backdrop = y, len(self.backdrops)
        self.draw(picture, x, y)
        y += picture.height
        descriptions = []
        for row in picture._rows:
            y += GAP if y > start else 0
            left, tallest = x, 0.0
            for child in row:
                height, description = self.place(child, left, y)
                left, tallest = left + child.width + GAP, max(tallest, height)
                if description:
                    descriptions.append(f"{child._title}: {description}" if child._title else description)
            y += tallest
        if picture._fill:
            box = f'x="{x:.1f}" y="{start:.1f}" width="{picture.width:.1f}" height="{y - start:.1f}"'
            self.backdrops.insert(backdrop, f'<rect {box} rx="8" style="fill:{css(picture._fill)}"/>')
        return y - top, " ".join([picture._description, *descriptions]).strip()

    def draw(self, picture: Picture, x: float, y: float) -> None:
        width, height = picture.width, picture.height
        box = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        place = f'style="--x:{x:.1f};--y:{y:.1f};--w:{width:.1f};--h:{height:.1f}"'
        if picture._name:
            self.result.cameras[picture._name] = picture._pointer_camera
            self.shapes.append(f'<rect {box} data-area="{escape(picture._name)}"/>')
        if picture._markup:
            clip = ' overflow="visible"' if picture._height is None else ""
            self.shapes.append(f"<svg {box}{clip}>{''.join(picture._markup)}</svg>")
        if picture._html:
            self.overlays.append(f'<div class="picture-html" {place}>{picture._html}</div>')
        for layer in picture._layers:
            if self.still:
                self.backdrops.append(f"<svg {box}>{layer.still()}</svg>")
                continue
            access = f' tabindex="0" role="application" aria-label="{escape(layer.label)}"' if layer.label else ""
            key = f"{layer.settings['kind']}-{len(self.canvases)}"
            self.canvases.append(f'<div data-key="{key}" class="picture-layer" {place}{access}></div>')
            self.result.layers.append(self.detach({**layer.settings, "width": width, "height": height}))

    def detach(self, value: Any) -> Any:
        """The value with its arrays moved to `buffers`."""
        if isinstance(value, np.ndarray):
            self.result.buffers.append(value.reshape(-1))
            return {"buffer": len(self.result.buffers) - 1}
        if isinstance(value, dict):
            return {name: self.detach(member) for name, member in value.items()}
        return [self.detach(member) for member in value] if isinstance(value, list) else value
