"""Every chunk of a world, by archetype, each filled as far as it is full."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from labkit.colours import colour_of, css, soft
from labkit.picture import Picture, View
from labkit.text import text_width
from labkit.views._tree import draw_tag, tag_width

if TYPE_CHECKING:
    from minidots import Archetype, World

# Distances from one chunk to the next, tried in turn until all of them fit.
_PITCHES = (44, 36, 30, 24, 20, 16, 13, 11, 9, 7, 6, 5, 4, 3)
_MOST_ARCHETYPES = 24
_MOST_TRAVELLERS = 28
_LINE = 21
_GAP = 12


@dataclass
class _Block:
    """One archetype's part of the map."""

    archetype: Archetype
    counts: list[int]
    tags: list[tuple[str, float, float]] = field(default_factory=list)
    summary: str = ""
    heading: float = 0  # The height of the tags and the summary.
    top: float = 0  # Of the first row of chunks.


def chunk_map(
    world: World | Iterable[Archetype],
    *,
    height: float | None = None,
    matched: Collection[Archetype] | None = None,
    moves: Sequence[tuple[Archetype, Archetype, int]] = (),
    move_number: int = 0,
) -> View:
    """Chunks shrink to fit `height`. With `matched`, other archetypes are greyed.

    Each of `moves` is `(source, target, entities)`, shown as dots that fly across once for each `move_number`.
    """
    archetypes = list(world if isinstance(world, Iterable) else world.archetypes)
    moving = [archetype for source, target, _ in moves for archetype in (source, target)]

    def draw(picture: Picture) -> None:
        blocks = [_Block(archetype, archetype.chunk_counts) for archetype in dict.fromkeys([*archetypes, *moving])]
        blocks = [block for block in blocks if block.counts or block.archetype in moving]
        blocks, left_out = blocks[:_MOST_ARCHETYPES], blocks[_MOST_ARCHETYPES:]
        for block in blocks:
            _lay_out_heading(block, picture.width, None if matched is None else block.archetype in matched)
            picture.describe(f"{block.archetype.name}: {block.summary}.")
        headings = sum(block.heading + _GAP for block in blocks) - _GAP
        room = max(height - headings, 11 * len(blocks)) if height else max(150, 20 * len(blocks))
        pitch = next((one for one in _PITCHES if _rows(blocks, picture.width, one) * one <= room), _PITCHES[-1])

        y = 0.0
        for block in blocks:
            block.top = y + block.heading
            for name, x, tag_y in block.tags:
                draw_tag(picture, x, y + tag_y, name, colour_of(name))
            summary_y = block.top - _LINE / 2 - 2
            picture.text(picture.width, summary_y, block.summary, size=12, colour="muted", anchor="end")
            _draw_chunks(picture, block, pitch, matched is None or block.archetype in matched)
            y = block.top + _rows([block], picture.width, pitch) * pitch + _GAP
        places = {block.archetype: block for block in blocks}
        for index, (source, target, count) in enumerate(moves):
            if source in places and target in places:
                _draw_move(picture, places[source], places[target], count, pitch, f"move {move_number} {index}")
        if left_out or not blocks:
            words = f"And {len(left_out):,} more archetypes." if blocks else "No entities, so no chunks."
            y += picture.text(0, y + 9, words, colour="muted") + _GAP
            picture.describe(words)
        picture.height = max(y - _GAP, height or 0)

    return draw


def _lay_out_heading(block: _Block, width: float, matches: bool | None) -> None:
    entities, chunks = sum(block.counts), len(block.counts)
    block.summary = f"{entities:,} in {chunks:,} chunk{'' if chunks == 1 else 's'} of {block.archetype.capacity}"
    block.summary = {None: "", True: "✓ Matches · ", False: "No match · "}[matches] + block.summary
    x, y = 0.0, 9.0
    for name in [component.__name__ for component in block.archetype.types] or ["Entity"]:
        if x and x + tag_width(name) > width:
            x, y = 0, y + _LINE
        block.tags.append((name, x, y))
        x += tag_width(name) + 3
    # On a phone the summary always has a line of its own, so that the map does not jump as its figures grow.
    beside = x + max(text_width(block.summary, 12), 190) <= width
    block.heading = y + _LINE / 2 + 2 + (0 if beside else _LINE - 2)


def _rows(blocks: list[_Block], width: float, pitch: int) -> int:
    return sum(max(math.ceil(len(block.counts) / _columns(width, pitch)), 1) for block in blocks)


def _columns(width: float, pitch: int) -> int:
    return max(int(width // pitch), 1)


def _draw_chunks(picture: Picture, block: _Block, pitch: int, active: bool) -> None:
    columns, side = _columns(picture.width, pitch), pitch - (3 if pitch > 16 else 2 if pitch > 7 else 1)
    colour, capacity = "accent" if active else "grey", block.archetype.capacity
    cells = [(index % columns * pitch, block.top + index // columns * pitch) for index in range(len(block.counts))]
    levels = [max(side * count / capacity, 1) for count in block.counts]
    numbered = pitch >= 30
    outlines = [(x, y, side, side) for (x, y), level in zip(cells, levels, strict=True) if numbered or level < side]
    if pitch > 7:
        picture.rects(outlines, stroke=colour, stroke_width=1 if numbered else 0.6)
    else:
        picture.rects(outlines, fill=soft(colour))
    filled = [(x, y + side - level, side, level) for (x, y), level in zip(cells, levels, strict=True)]
    picture.rects(filled, fill=colour, opacity=0.2 if not active else 0.35 if numbered else 0.8)
    if numbered:
        for (x, y), count in zip(cells, block.counts, strict=True):
            picture.text(x + side / 2, y + side / 2, str(count), size=11, anchor="middle")


def _draw_move(picture: Picture, source: _Block, target: _Block, count: int, pitch: int, key: str) -> None:
    columns, travellers = _columns(picture.width, pitch), min(count, _MOST_TRAVELLERS)
    spread = math.ceil(count / target.archetype.capacity)
    dots = []
    for traveller in range(travellers):
        step = traveller * spread // travellers
        leaves = traveller * (len(source.counts) or spread) // travellers
        arrives = max(len(target.counts) - spread + step, 0)
        x, y = (leaves % columns + 0.5) * pitch, source.top + (leaves // columns + 0.5) * pitch * bool(source.counts)
        to_x, to_y = (arrives % columns + 0.5) * pitch, target.top + (arrives // columns + 0.5) * pitch
        dots.append(
            f'<circle class="travel" cx="{x:.0f}" cy="{y:.0f}" r="4" style="fill:{css("orange")};stroke:{css("paper")};'
            f'--to:{to_x - x:.0f}px {to_y - y:.0f}px;animation-delay:{traveller * 25}ms"/>'
        )
    picture._markup.append(f'<g data-key="{key}">{"".join(dots)}</g>')
