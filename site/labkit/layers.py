"""Crowds: arrays that reach a canvas as buffers, because they are too many to be shapes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.colours import css

MOST_INSTANCES = 200_000
MOST_STILL_POINTS = 900


@dataclass
class Layer:
    """A canvas that covers its area."""

    settings: dict[str, Any]  # Plain data for the page's painter; any NumPy array in it travels as a buffer.
    still: Callable[[], str]  # SVG that stands in for the canvas on a page whose lab is not yet live.
    label: str = ""  # If set, the canvas takes focus and input, under this accessible name.


def vectors(given: ArrayLike, columns: int, what: str, count: int | None = None) -> NDArray[np.float32]:
    """One row of 32-bit floats for each instance. Arrays of the engine's vector structs are welcome."""
    array = np.asarray(given)
    if array.dtype.names:
        array = np.ascontiguousarray(array).view(np.float32).reshape(-1, array.dtype.itemsize // 4)
    if array.size == 0:
        array = array.reshape(0, columns)
    if array.ndim != 2 or array.shape[1] < columns or count not in (None, len(array)):
        raise ValueError(
            f"{what} must have the shape ({'n' if count is None else count}, {columns}), not {array.shape}."
        )
    if len(array) > MOST_INSTANCES:
        raise ValueError(f"A lab draws at most {MOST_INSTANCES:,} entities, and these are {len(array):,}.")
    return np.ascontiguousarray(array[:, :columns], dtype=np.float32)


def colouring(colour: str | Sequence[str], shades: ArrayLike | None, count: int) -> dict[str, Any]:
    """A palette of CSS colours, and each instance's index into it."""
    palette = [css(name) for name in ([colour] if isinstance(colour, str) else colour)]
    if shades is None:
        return {"palette": palette, "shades": None}
    indices = np.ascontiguousarray(shades, dtype=np.uint8)
    if indices.shape != (count,) or (count and indices.max() >= len(palette)):
        raise ValueError(f"shades must hold {count:,} indices into the {len(palette)} colours given.")
    return {"palette": palette, "shades": indices}


def still_dots(points: NDArray[Any], colours: dict[str, Any], size: float) -> str:
    """An even sample of points, given in pixels, as one path for each colour."""
    stride = -(-len(points) // MOST_STILL_POINTS) or 1
    sample = np.nan_to_num(points[::stride])
    shades = np.zeros(len(sample)) if colours["shades"] is None else colours["shades"][::stride]
    markup = ""
    for index, colour in enumerate(colours["palette"]):
        # In sorted order, each dot is a short step from the last, and the page compresses far better.
        dots = sample[shades == index].clip(-1e6, 1e6).round().astype(int)
        dots = dots[np.lexsort(dots.T)]
        if path := "".join(f"m{x} {y}h0" for x, y in np.diff(dots, axis=0, prepend=0).tolist()):
            markup += f'<path d="{path}" style="stroke:{colour};stroke-width:{size:g};stroke-linecap:round"/>'
    return markup
