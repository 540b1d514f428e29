"""The horde, the field, the two charts of cost, and the C# that runs."""

import re
from functools import cache

import numpy as np

from labkit import Picture, View
from labkit.views import Series, bar_chart, code, line_chart

from .town import BLOCK, SIDE, SOURCES, UNREACHED, Blocks, Town

SOURCE_JOBS = {"FloodJob": "1. Flood", "PointJob": "2. Point", "FollowJob": "3. Follow", "SeparateJob": "4. Separate"}
COLOURS = {"Field": "orange", "Following": "green", "Separation": "purple"}
_BAND = 16  # Steps from the goal to each band of colour.
_ARROW_PITCH = 16


def _draw_ground(picture: Picture, walls: Blocks, goal: tuple[int, int]) -> None:
    edges = np.diff(np.pad(walls, ((0, 0), (1, 1))).astype(int))
    (rows, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    runs = np.stack([starts, rows, ends - starts, np.ones_like(rows)], axis=1) * BLOCK
    picture.rects(runs.tolist(), fill="ink")
    picture.rect(0.5, 0.5, SIDE - 1, SIDE - 1, stroke="ink", stroke_width=1.5)
    picture.circle(goal[0] + 0.5, goal[1] + 0.5, 6, fill="red", stroke="paper", stroke_width=2)
    picture.text(min(max(goal[0], 16), SIDE - 16), goal[1] + (15 if goal[1] < 230 else -15), "Goal", anchor="middle",
                 size=12, bold=True, halo=True)  # fmt: skip


def _look_at_map(picture: Picture) -> float:
    """Returns the pixels to a cell."""
    picture.camera(SIDE / 2, SIDE / 2, SIDE + 2, height=SIDE + 2)
    return min(picture.width, picture.height) / (SIDE + 2)


def draw_horde(picture: Picture, town: Town, walls: Blocks, goal: tuple[int, int]) -> None:
    _look_at_map(picture)
    picture.crowd(town.positions, colour="green", size=1 if len(town.horde) > 5_000 else 2.5)
    _draw_ground(picture, walls, goal)


def draw_field(picture: Picture, town: Town, walls: Blocks, goal: tuple[int, int]) -> None:
    """Bands show the steps of the latest flood, and arrows show the directions that the zombies are reading."""
    scale = _look_at_map(picture)
    steps = town.steps[1::2, 1::2]
    rows, columns = np.nonzero(steps != UNREACHED)
    cells = np.stack([columns, rows], axis=1) * 2 + 1
    picture.crowd(
        cells, colour=["orange-soft", "blue-soft"], shades=steps[rows, columns] // _BAND % 2, size=2.6 * scale
    )
    samples = range(_ARROW_PITCH // 2 - 2, SIDE, _ARROW_PITCH)
    arrows = town.directions[samples.start :: _ARROW_PITCH, samples.start :: _ARROW_PITCH].tolist()
    for y, row in zip(samples, arrows, strict=True):
        for x, (dx, dy) in zip(samples, row, strict=True):
            if dx or dy:
                tip = (x + 5 * dx, y + 5 * dy)
                barbs = [(x + side * dy, y - side * dx) for side in (2.2, -2.2)]
                picture.polyline([(x - 4 * dx, y - 4 * dy), tip, barbs[0], tip, barbs[1]], stroke="ink", stroke_width=1)
    _draw_ground(picture, walls, goal)
    picture.describe(f"The colour changes every {_BAND} steps from the goal, and arrows point to fewer steps.")


def draw_costs(picture: Picture, costs: dict[str, float]) -> None:
    """The field's bar is for one frame of its latest build. On other frames it costs nothing."""
    longest = 2.0  # The axis moves only by doubling, so that it does not shake with the bars.
    while longest < max(costs.values(), default=0):
        longest *= 2
    bars = {part: costs.get(part) for part in COLOURS}
    picture.add(bar_chart(bars, unit="ms", span=(0, longest), colours=COLOURS, empty="not timed yet"))


def draw_growth(picture: Picture, growth: dict[int, dict[str, float]], height: float) -> None:
    lines = [
        Series(label, [(count, times[part]) for count, times in growth.items()], COLOURS[part], dashed=part == "Field")
        for part, label in (("Field", "Building the field once"), ("Following", "Following it for a frame"))
    ]
    picture.add(
        line_chart(
            lines,
            x_label="Zombies",
            y_label="Milliseconds, measured",
            x_range=(0, 50_000),
            empty="Press Measure the costs",
            height=height - 30,
        )
    )


@cache
def source_view(job: str, height: float) -> View:
    """One job's struct, cut from the text that was compiled."""
    pattern = rf"^\[BurstCompile\]\npublic (?:partial )?struct {job} .*?^}}"
    (text,) = re.findall(pattern, "\n".join(SOURCES.values()), re.DOTALL | re.MULTILINE)
    return code(text, language="csharp", height=height)
