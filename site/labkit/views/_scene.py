"""A 3D scene that the reader can orbit. The page draws it; Python only supplies arrays."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.colours import css
from labkit.layers import MOST_STILL_POINTS, Layer, colouring, vectors
from labkit.picture import Picture

# The camera's constants and sums are those of `site/web/labs/scene/orbit.ts`.
_DISTANCE = 3
_FILL = 0.47
_MOST_COLOURS = 16
_HEADING_COLOURS = ("#29dbe6", "#ff8542", "#9e6bff", "#ffe080", "#428aff", "#ff5c9e")
_LABEL = "3D view. Drag or use the arrow keys to orbit; pinch or use plus and minus to zoom."

_CORNERS = list(itertools.product((-0.5, 0.5), repeat=3))
_BOX_EDGES = np.array([pair for pair in itertools.combinations(_CORNERS, 2) if math.dist(*pair) == 1])
_ANGLES = np.linspace(0, math.tau, 49)
_RING = np.stack([np.cos(_ANGLES), np.zeros(49), np.sin(_ANGLES)], axis=1)
_RING_EDGES = np.stack([_RING[:-1], _RING[1:]], axis=1)
_SPHERE_EDGES = np.concatenate([np.roll(_RING_EDGES, shift, axis=2) for shift in range(3)])


class Scene:
    """A view of everything within `radius` of `centre`, against a night sky. Axes are Unity's: y is up.

    `globe` draws that sphere as glass, and lets the camera drift round it until the reader takes over.
    """

    def __init__(
        self,
        radius: float,
        *,
        centre: ArrayLike = (0, 0, 0),
        height: float | None = None,
        yaw: float = 0.6,
        pitch: float = 0.35,
        globe: bool = False,
        caption: str = "",
    ) -> None:
        if not radius > 0:
            raise ValueError(f"A scene's radius must be above 0, not {radius}.")
        self._radius, self._centre = float(radius), np.asarray(centre, dtype=float)
        self._height, self._yaw, self._pitch, self._globe, self._caption = height, yaw, pitch, globe, caption
        self._bodies: list[dict[str, Any]] = []
        self._lines: list[dict[str, Any]] = []
        if globe:
            self.lines(_RING_EDGES * radius + self._centre, colour="blue", opacity=0.3)

    def darts(
        self,
        positions: ArrayLike,
        directions: ArrayLike,
        *,
        size: float = 1,
        colour: str | Sequence[str] = (),
        shades: ArrayLike | None = None,
    ) -> None:
        """A dart of length `size` at each position, pointing along its direction. With no colour, heading sets it."""
        points = vectors(positions, 3, "Positions")
        self._add("dart", points, vectors(directions, 3, "Directions", len(points)), size, colour, shades)

    def cubes(
        self,
        positions: ArrayLike,
        rotations: ArrayLike | None = None,
        *,
        size: float = 1,
        colour: str | Sequence[str] = "blue",
        shades: ArrayLike | None = None,
    ) -> None:
        """A cube at each position, turned by its quaternion `(x, y, z, w)`."""
        points = vectors(positions, 3, "Positions")
        turns = np.tile([0, 0, 0, 1], (len(points), 1)) if rotations is None else rotations
        self._add("cube", points, vectors(turns, 4, "Rotations", len(points)), size, colour, shades)

    def lines(self, segments: ArrayLike, *, colour: str = "snow", opacity: float = 1, on_top: bool = False) -> None:
        """Segments, each a pair of points. Those `on_top` show through whatever is in front of them."""
        ends = np.ascontiguousarray(segments, dtype=np.float32)
        if ends.size and ends.shape[1:] != (2, 3):
            raise ValueError(f"Segments must have the shape (n, 2, 3), not {ends.shape}.")
        self._lines.append({"ends": ends.reshape(-1, 3), "colour": css(colour), "opacity": opacity, "on_top": on_top})

    def boxes(
        self, centres: ArrayLike, size: ArrayLike, *, colour: str = "snow", opacity: float = 1, on_top: bool = False
    ) -> None:
        """A wire box about each centre, or about one. `size` is one length or three."""
        edges = np.reshape(centres, (-1, 1, 1, 3)) + _BOX_EDGES * np.asarray(size)
        self.lines(edges.reshape(-1, 2, 3), colour=colour, opacity=opacity, on_top=on_top)

    def spheres(
        self, centres: ArrayLike, radius: float, *, colour: str = "snow", opacity: float = 1, on_top: bool = False
    ) -> None:
        """Three rings about each centre, or about one."""
        edges = np.reshape(centres, (-1, 1, 1, 3)) + _SPHERE_EDGES * radius
        self.lines(edges.reshape(-1, 2, 3), colour=colour, opacity=opacity, on_top=on_top)

    def __call__(self, picture: Picture) -> None:
        width = picture.width
        height = picture.height = self._height or round(min(width * 1.05, 540))
        picture._fill = "night"
        settings = {
            "kind": "scene",
            "centre": self._centre.tolist(),
            "radius": self._radius,
            "yaw": self._yaw,
            "pitch": self._pitch,
            "globe": self._globe,
            "bodies": self._bodies,
            "lines": self._lines,
        }
        picture._layers.append(Layer(settings, lambda: self._still(width, height), _LABEL))
        picture.text(12, 18, self._caption, colour="snow", size=12, wrap=width - 24)
        picture.text(width - 12, height - 14, "Drag to orbit", colour="snow", size=11, anchor="end")
        counts = [f"{len(bodies['positions']):,} {bodies['shape']}s" for bodies in self._bodies]
        picture.describe(f"A 3D view of {' and '.join(counts) or 'lines'}. {self._caption}")

    def _add(
        self,
        shape: str,
        positions: NDArray[np.float32],
        orientations: NDArray[np.float32],
        size: float,
        colour: str | Sequence[str],
        shades: ArrayLike | None,
    ) -> None:
        colours = colouring(colour, shades, len(positions))
        if len(colours["palette"]) > _MOST_COLOURS:
            raise ValueError(f"A scene takes at most {_MOST_COLOURS} colours at a time, not {len(colours['palette'])}.")
        self._bodies.append(
            {"shape": shape, "positions": positions, "orientations": orientations, "size": float(size), **colours}
        )

    def _project(self, points: NDArray[Any], width: float, height: float) -> NDArray[Any]:
        sin_yaw, cos_yaw = math.sin(self._yaw), math.cos(self._yaw)
        sin_pitch, cos_pitch = math.sin(self._pitch), math.cos(self._pitch)
        axes = [
            (cos_yaw, 0, -sin_yaw),
            (-sin_yaw * sin_pitch, -cos_pitch, -cos_yaw * sin_pitch),
            (sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch),
        ]
        seen = np.nan_to_num((points - self._centre) / self._radius) @ np.array(axes).T
        focal = _FILL * min(width, height) * math.sqrt(_DISTANCE**2 - 1)
        return np.asarray(seen[:, :2] * focal / np.maximum(seen[:, 2:] + _DISTANCE, 0.1) + (width / 2, height / 2))

    def _still(self, width: float, height: float) -> str:
        """A sample of the scene as short strokes."""
        outline = _FILL * min(width, height)
        parts = []
        if self._globe:
            glass = "fill:#18234a;fill-opacity:.6;stroke:#8fbcff;stroke-opacity:.35"
            parts.append(f'<circle cx="{width / 2:g}" cy="{height / 2:g}" r="{outline:.0f}" style="{glass}"/>')

        def stroke(ends: NDArray[Any], style: str) -> None:
            rows = self._project(ends.reshape(-1, 3), width, height).round().astype(int).reshape(-1, 4)
            # In sorted order, each stroke is a short step from the last, and the page compresses far better.
            rows = rows[np.lexsort(rows[:, :2].T)]
            steps = np.diff(rows.reshape(-1, 2), axis=0, prepend=0).reshape(-1, 4).tolist()
            if path := "".join(f"m{x} {y}l{along_x} {along_y}" for x, y, along_x, along_y in steps):
                parts.append(f'<path d="{path}" style="{style}"/>')

        for bodies in self._bodies:
            stride = -(-len(bodies["positions"]) // MOST_STILL_POINTS) or 1
            positions, along = bodies["positions"][::stride], bodies["orientations"][::stride, :3]
            shades = np.zeros(len(positions)) if bodies["shades"] is None else bodies["shades"][::stride]
            if not bodies["palette"]:
                axis = np.abs(along).argmax(axis=1)
                shades = 2 * axis + (along[np.arange(len(along)), axis] > 0)
            half = along / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-12) * bodies["size"] / 2
            pixels = bodies["size"] / self._radius * outline
            is_dart = bodies["shape"] == "dart"
            ends = np.stack([positions - half * is_dart, positions + half * is_dart], axis=1)
            pen = f"stroke-width:{max(pixels * (0.3 if is_dart else 0.9), 1.5):.1f};opacity:.85"
            for shade, colour in enumerate(bodies["palette"] or _HEADING_COLOURS):
                stroke(
                    ends[shades == shade], f"stroke:{colour};{pen};stroke-linecap:{'round' if is_dart else 'square'}"
                )
        for lines in self._lines:
            stroke(
                lines["ends"][: 2 * MOST_STILL_POINTS], f"stroke:{lines['colour']};opacity:{lines['opacity'] * 0.7:.2f}"
            )
        return f'<g class="night">{"".join(parts)}</g>'
