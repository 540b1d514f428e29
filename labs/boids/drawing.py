"""The sky, the close-up of one boid, and the time against the budget."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labkit import Picture
from labkit.views import Scene, bar_chart, note

from .flock import Flock
from .marked import Marked

BUDGET_MS = 16.6

# The 48 lines that rule a block of 3 x 3 x 3 cells, and which 12 of them are its outline.
_RULINGS = np.array(
    [
        np.roll([(-1.5, a, b), (1.5, a, b)], axis, axis=1)
        for axis in range(3)
        for a, b in itertools.product((-1.5, -0.5, 0.5, 1.5), repeat=2)
    ]
)
_OUTLINE = (np.abs(_RULINGS) == 1.5).all(axis=(1, 2))


def draw_sky(picture: Picture, flock: Flock, marked: Marked, height: float, *, hawk: bool) -> None:
    size = max(0.42, flock.radius / 42)
    scene = Scene(flock.radius, globe=True, height=height, caption=f"{flock.count:,} boids")
    scene.darts(flock.positions, flock.headings, size=size)
    if hawk:
        at = np.array([flock.hawk_at(flock.time)])
        scene.darts(at, np.array([flock.hawk_at(flock.time + 0.01)]) - at, size=flock.radius / 7, colour="snow")
        scene.spheres(at, flock.radius / 10, opacity=0.45, on_top=True)
    if marked.grid:
        scene.lines(_RULINGS[_OUTLINE] + marked.middle, opacity=0.9, on_top=True)
    _draw_probes(scene, marked, longest=flock.reach)
    picture.add(scene)


def draw_close_up(picture: Picture, flock: Flock, marked: Marked, height: float) -> None:
    """The scene and its key come to `height` together."""
    caption = "One boid and its 27 cells" if marked.grid else "One boid, checking all the others"
    scene = Scene(2.8, centre=marked.position, height=height - 52, caption=caption)
    positions, headings = flock.positions, flock.headings
    scene.darts(positions[marked.too_far], headings[marked.too_far], size=0.2, colour="grey")
    scene.darts(positions[marked.neighbours], headings[marked.neighbours], size=0.3, colour="yellow")
    scene.darts([marked.position], [marked.heading], size=0.6, colour="snow")
    scene.lines(_spokes(marked.position, positions[marked.neighbours[:200]]), colour="yellow", opacity=0.35)
    if marked.grid:
        scene.lines(_RULINGS[~_OUTLINE] + marked.middle, colour="blue", opacity=0.35)
        scene.lines(_RULINGS[_OUTLINE] + marked.middle, opacity=0.8)
    _draw_probes(scene, marked, longest=2.2)
    picture.add(scene)

    hits, key = int(marked.hits.sum()), picture.area(36)
    entries = {
        f"{len(marked.neighbours):,} neighbours": "yellow",
        f"{marked.checks - len(marked.neighbours):,} too far": "grey",
        f"{5 - hits} of 5 probes clear": "lime",
        f"{hits} on the wall": "red",
    }
    # Fixed places, unlike a legend's, so that the words hold still while the numbers change.
    for place, (words, colour) in enumerate(entries.items()):
        x, y = place % 2 * key.width * 0.53, place // 2 * 20 + 7
        key.rect(x, y - 6, 12, 12, radius=2, fill=colour)
        key.text(x + 17, y, words, size=12)
    key.describe(f"The marked boid: {', '.join(entries)}.")


def draw_costs(picture: Picture, step_ms: float | None, work_ms: float | None, threads: str) -> None:
    times = {"Jobs": step_ms, "+ Drawing": work_ms}
    colours = {label: "bad" if (time or 0) > BUDGET_MS else "good" for label, time in times.items()}
    # The axis moves only by doubling, so that it does not shake with the bars.
    longest = 20.0
    while longest < max(step_ms or 0, work_ms or 0):
        longest *= 2
    budget = (BUDGET_MS, f"Budget: {BUDGET_MS} ms")
    bars, words = picture.panels(2, weights=[3, 2])
    bars.add(bar_chart(times, unit="ms", span=(0, longest), colours=colours, budget=budget, empty="not timed yet"))
    words.add(note(threads, lines=2))


def _draw_probes(scene: Scene, marked: Marked, *, longest: float) -> None:
    ends = marked.position + marked.rays * marked.distances.clip(0, longest)[:, None]
    for chosen, colour in ((~marked.hits, "lime"), (marked.hits, "red")):
        scene.lines(_spokes(marked.position, ends[chosen]), colour=colour, on_top=True)
    scene.boxes(ends[marked.hits], longest / 20, colour="red", on_top=True)


def _spokes(hub: NDArray[Any], ends: NDArray[Any]) -> NDArray[Any]:
    return np.stack([np.broadcast_to(hub, ends.shape), ends], axis=1)
