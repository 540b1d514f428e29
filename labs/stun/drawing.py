"""A world's chunks as tiles, with a dot for each zombie where it lies in memory."""

import math

import numpy as np

from labkit import Picture

from .combat import Battle, Fighter

ACROSS, DOWN = 16, 8  # A tile's 128 places.
GAP = 2  # Between tiles, in places.
ROOM = 110  # Tiles to leave room for: those who move leave gaps, so the tag's world needs more than the others' 79.


def height_for(width: float) -> float:
    return math.ceil(ROOM / _columns(width)) * (DOWN + GAP) * _pitch(width)


def _pitch(width: float) -> float:
    """Pixels from one place to the next. On a phone they are closer, so that all three worlds stay in view."""
    return 1 if width < 480 else 1.5


def _columns(width: float) -> int:
    return int((width / _pitch(width) + GAP) // (ACROSS + GAP))


def draw_memory(panel: Picture, battle: Battle) -> None:
    pitch = _pitch(panel.width)
    query = battle.world.query(Fighter)
    counts = np.array([count for archetype in query.archetypes for count in archetype.chunk_counts])
    frames_left = battle.world.read(query, Fighter).frames_left
    rows, columns = np.divmod(np.arange(len(counts)), _columns(panel.width))
    corners = np.stack([columns * (ACROSS + GAP), rows * (DOWN + GAP)], axis=1) * pitch
    tiles = [(x, y, ACROSS * pitch, DOWN * pitch) for x, y in corners.tolist()]
    panel.rects(tiles, fill="grey", opacity=0.16)

    stunned = np.flatnonzero(frames_left)
    ends = np.cumsum(counts)
    chunks = np.searchsorted(ends, stunned, side="right")
    down, across = np.divmod(stunned - (ends - counts)[chunks], ACROSS)
    places = corners[chunks] + (np.stack([across, down], axis=1) + 0.5) * pitch
    panel.crowd(places, colour="yellow", size=pitch + 0.5)
