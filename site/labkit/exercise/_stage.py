"""The playground's stage: a world seen from above, frame by frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labkit.colours import series_colours
from labkit.exercise._pictures import encode
from labkit.exercise._submission import Submission
from labkit.picture import Picture
from labkit.views import legend, note, trace_timeline
from minidots import Archetype, Trace, World
from minidots.transforms import LocalToWorld, LocalTransform, Parent

_HEIGHT = 340
_MOST_DOTS = 50_000
_MOST_KINDS = 8
_MOST_LABELS = 6
_SMALLEST_VIEW = 10.0
_MARGIN = 1.1
_EASING = 0.15
_NO_POINTS = np.empty((0, 3), np.float32)
_NOTHING = "Nothing to draw yet. Give entities a LocalTransform to see them here."


class Stage:
    """Steps a world and draws it. The camera widens to keep the crowd in view, and never closes in."""

    def __init__(self, world: World, submission: Submission) -> None:
        self._world, self._submission = world, submission
        self._trace: tuple[Trace, int] | None = None  # With the number of its frame.
        self._archetypes: list[Archetype] = []
        self._object_names: list[str] = []
        self._bounds: NDArray[np.float64] | None = None  # Rows: the least x and z, then the greatest.

    def step(self, dt: float, keys: Sequence[str], width: float, traced: bool) -> dict[str, Any]:
        if not traced:
            self._submission._step(self._world, dt, keys)
            return self._frame(width)
        with self._world.tracing() as trace:
            self._submission._step(self._world, dt, keys)
        if self._submission.language == "csharp":
            # The engine's own jobs and changes are named in Python's style.
            for event in (each for each in trace.events if each.name.islower()):
                event.name = event.name.title().replace("_", "")
        self._trace = trace, self._world.frame_count
        return self.view(width)

    def view(self, width: float) -> dict[str, Any]:
        """The world as it stands, and the latest trace."""
        if self._trace is None:
            return self._frame(width)
        trace, frame = self._trace
        picture = Picture(width)
        picture.add(trace_timeline(trace), title=f"Trace of frame {frame:,}")
        return self._frame(width) | {"trace": encode(picture)}

    def _frame(self, width: float) -> dict[str, Any]:
        picture = Picture(width)
        area = picture.area(_HEIGHT, fill="panel")
        entities, objects = self._crowds(), self._objects()
        crowds, labels = objects | entities, [each[:80] for each in self._submission._labels()[:_MOST_LABELS]]
        # Before the crowd is drawn, since its camera changes the area's units.
        for row, label in enumerate(labels):
            area.text(area.width - 10, 16 + 18 * row, label, anchor="end", halo=True)
        if crowds:
            colours = series_colours(crowds)
            self._draw(area, crowds, colours)
            picture.add(legend({name: colours[name] for name in list(crowds)[:_MOST_KINDS]}))
            kinds = "; ".join(f"{len(each):,} {'with ' * (name in entities)}{name}" for name, each in crowds.items())
            picture.describe(" ".join([f"From above: {kinds}.", *labels]))
        else:
            picture.add(note(_NOTHING))
            picture.describe(_NOTHING)
        return {"frame": self._world.frame_count, "view": encode(picture), "steered": self._submission._reads_keys()}

    def _draw(self, area: Picture, crowds: dict[str, NDArray[np.float32]], colours: dict[str, str]) -> None:
        total = sum(map(len, crowds.values()))
        stride = -(-total // _MOST_DOTS) or 1
        if stride > 1:
            area.text(8, 14, f"Showing 1 entity in {stride}", size=11, colour="muted", halo=True)
        shown = {name: points[::stride] for name, points in crowds.items()}
        low, high = self._follow(np.concatenate(list(shown.values()))[:, :2])
        (x, z), (across, up) = (low + high) / 2, np.maximum((high - low) * _MARGIN, _SMALLEST_VIEW)
        units = area.width / min(area.width / across, _HEIGHT / up)
        area.text(8, _HEIGHT - 12, f"{units:,.0f} units across", size=11, colour="muted", halo=True)
        area.camera(float(x), float(z), float(across), float(up), y_up=True)
        # The few are drawn larger and on top of the many, so that a lone player stands out from a horde.
        layers: dict[float, list[str]] = {}
        for name, points in shown.items():
            if len(points):
                usual = 9 if len(points) <= 20 else 4 if total <= 500 else 2.5 if total <= 5_000 else 1.5
                layers.setdefault(usual * _growth(points[:, 2].mean()), []).append(name)
        for size, names in sorted(layers.items()):
            area.crowd(
                np.concatenate([shown[name] for name in names])[:, :2],
                colour=[colours[name] for name in names],
                shades=np.repeat(np.arange(len(names)), [len(shown[name]) for name in names]),
                size=size,
            )

    def _follow(self, points: NDArray[np.float32]) -> NDArray[np.float64]:
        sample = points[:: len(points) // 2_000 + 1]
        sample = np.sort(sample[np.isfinite(sample).all(axis=1)], axis=0)
        if not len(sample):
            return np.zeros((2, 2)) if self._bounds is None else self._bounds
        strays = len(sample) // 500
        seen = sample[[strays, -1 - strays]].astype(np.float64)
        bounds = seen if self._bounds is None else self._bounds
        wanted = np.array([np.minimum(bounds[0], seen[0]), np.maximum(bounds[1], seen[1])])
        bounds += (wanted - bounds) * _EASING
        self._bounds = bounds
        return bounds

    def _objects(self) -> dict[str, NDArray[np.float32]]:
        """The same as `_crowds`, for GameObjects. The first few names get a colour each, and the rest share one."""
        groups: dict[str, list[list[float]]] = {name: [] for name in self._object_names}
        for name, *point in self._submission._objects():
            label = f"{name[:40]} (GameObject)"
            is_listed = label in groups or len(groups) < _MOST_KINDS // 2
            groups.setdefault(label if is_listed else "other GameObjects", []).append(point)
        self._object_names = list(groups)
        return {name: np.array(points, np.float32).reshape(-1, 3) for name, points in groups.items()}

    def _crowds(self) -> dict[str, NDArray[np.float32]]:
        """Each archetype's x, z and scale, under the names of the components that tell it from the others."""
        world = self._world
        roots = world.query(LocalTransform, with_none=Parent)
        children = world.query(LocalToWorld, with_all=Parent)
        parts: dict[Archetype, list[NDArray[np.float32]]] = {archetype: [] for archetype in self._archetypes}
        local, matrices = world.read(roots, LocalTransform), np.asarray(world.read(children, LocalToWorld).value)
        for query, positions, scales in (
            (roots, np.asarray(local.position), local.scale),
            (children, matrices[:, 3], np.sqrt((matrices[:, 0] ** 2).sum(axis=1))),
        ):
            start, points = 0, np.column_stack([positions[:, ::2], scales])
            for chunk in query.chunks:
                parts.setdefault(chunk.archetype, []).append(points[start : start + chunk.count])
                start += chunk.count
        # Emptied archetypes are remembered, so that the others keep their colours.
        self._archetypes = list(parts)
        common = set.intersection(*(set(each.types) for each in parts)) if len(parts) > 1 else {LocalTransform}
        crowds = {}
        for archetype, pieces in parts.items():
            name = ", ".join(kind.__name__ for kind in archetype.types if kind not in common) or archetype.name
            crowds[name] = np.concatenate([_NO_POINTS, *pieces])
        return crowds


def _growth(scale: float) -> float:
    """An archetype's dots follow its mean scale in a few steps, since each size needs a canvas of its own."""
    return 0.7 if scale < 0.7 else 3 if scale >= 3 else 1.8 if scale >= 1.5 else 1
