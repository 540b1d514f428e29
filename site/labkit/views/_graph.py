"""A directed graph in layers: left to right when it fits, else top to bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from labkit.colours import soft
from labkit.errors import suggest
from labkit.picture import Picture, View
from labkit.text import text_width
from labkit.views._layering import Layering, Pair, Slot, arrange

_PASSAGE = 18  # The room that an edge takes in a layer that it only crosses.
_GAP = 12


@dataclass(frozen=True)
class Node:
    """A box. Its `name` is what edges refer to, and the key that `on_click` receives."""

    name: str
    detail: str = ""  # Smaller lines under the name.
    colour: str = "grey"
    click: str = ""  # If set, the node is a button with this accessible name.


@dataclass(frozen=True)
class Edge:
    """An arrow."""

    source: str
    target: str
    label: str = ""
    colour: str = "grey"
    dashed: bool = False


@dataclass
class _Place:
    """A slot's middle and half its size, along the flow and across it."""

    level: int
    along: float
    across: float
    half_along: float
    half_across: float


def graph(
    nodes: Sequence[Node | str],
    edges: Sequence[Edge | tuple[str, str]],
    *,
    path: Sequence[str] = (),
    min_height: float = 0,
) -> View:
    """`path` names nodes to emphasise, with the edges between them. Edges on a cycle are red and dashed."""
    boxes = {box.name: box for box in (Node(node) if isinstance(node, str) else node for node in nodes)}
    arrows = {(one.source, one.target): one for one in (Edge(*e) if isinstance(e, tuple) else e for e in edges)}
    for name in (name for pair in arrows for name in pair if name not in boxes):
        raise ValueError(f"An edge names '{name}', which is not a node. {suggest(name, boxes)}")
    layering = arrange(list(boxes), list(arrows))
    on_path = set(pairwise(path))

    def draw(picture: Picture) -> None:
        places, sideways, picture.height = _place(layering, boxes, list(arrows.values()), picture.width, min_height)
        labels = [
            _draw_edge(picture, edge, places, sideways, pair in layering.cyclic, pair in on_path)
            for pair, edge in arrows.items()
        ]
        for name, node in boxes.items():
            _draw_node(picture, node, places[name, -1], sideways, name in path)
        for edge, (x, y) in zip(arrows.values(), labels, strict=True):
            picture.text(x, y, edge.label, size=11, colour="muted", anchor="middle", halo=True)
        links = "; ".join(f"{source} to {target}" for source, target in arrows) or "none"
        picture.describe(f"A graph of {', '.join(boxes) or 'nothing'}. Arrows: {links}.")
        if path:
            picture.describe(f"The marked path is {', '.join(path)}.")
        if looped := [name for name in boxes if any(name == source for source, _ in layering.cyclic)]:
            picture.describe(f"On a cycle: {', '.join(looped)}.")

    return draw


def _place(
    layering: Layering, boxes: dict[str, Node], edges: list[Edge], width: float, min_height: float
) -> tuple[dict[tuple[Slot, int], _Place], bool, float]:
    """Places by `(edge, level)` or `(node, -1)`, whether the flow runs sideways, and the height."""
    layers = layering.layers
    wanted = {
        name: 20 + max([text_width(name, bold=True), *(text_width(line, 11) for line in node.detail.split("\n"))])
        for name, node in boxes.items()
    }
    tall = 32 + 15 * max((len(node.detail.splitlines()) for node in boxes.values()), default=0)
    columns = [max((wanted[slot] for slot in layer if isinstance(slot, str)), default=0) for layer in layers]
    least_gap = max([16, *(text_width(edge.label, 11) + 20 for edge in edges)])
    if sum(columns) + max(least_gap, 40) * (len(layers) - 1) > width - 4:
        # Tight boxes in a row are better than a graph several times as tall.
        tight = [max(column - 12, 0) for column in columns]
        columns = tight if sum(tight) + least_gap * (len(layers) - 1) <= width - 4 else columns
    sideways = sum(columns) + least_gap * (len(layers) - 1) <= width - 4

    def extent(layer: list[Slot], size: float) -> float:
        return sum((size if isinstance(slot, str) else _PASSAGE) + _GAP for slot in layer) - _GAP

    if sideways:
        gap = min((width - 4 - sum(columns)) / max(len(layers) - 1, 1), max(least_gap, 40) + 70)
        height = max([min_height, *(extent(layer, tall) + 8 for layer in layers)])
        depths, length, breadth = columns, width, height
    else:
        gap = 44 if any(edge.label for edge in edges) else 32
        height = max(min_height, len(layers) * (tall + gap) - gap + 4)
        depths, length, breadth = [tall] * len(layers), height, width

    places = {}
    along = (length - sum(depths) - gap * (len(layers) - 1)) / 2
    for level, (layer, depth) in enumerate(zip(layers, depths, strict=True)):
        count = sum(isinstance(slot, str) for slot in layer) or 1
        size = tall if sideways else max(min(columns[level], (width - 4 - extent(layer, 0)) / count), 8)
        across = (breadth - extent(layer, size)) / 2
        for slot in layer:
            own = size if isinstance(slot, str) else _PASSAGE
            place = _Place(level, along + depth / 2, across + own / 2, depth / 2, own / 2)
            places[slot, -1 if isinstance(slot, str) else level] = place
            across += own + _GAP
        along += depth + gap
    return places, sideways, height


def _draw_node(picture: Picture, node: Node, place: _Place, sideways: bool, marked: bool) -> None:
    x, y, half_width, half_height = place.along, place.across, place.half_along, place.half_across
    if not sideways:
        x, y, half_width, half_height = y, x, half_height, half_width
    lines, room = node.detail.splitlines(), 2 * half_width - 6
    size = 13 if text_width(node.name, bold=True) <= room else 11
    with picture.group(x, y, key=node.name, click=node.click, tip=" ".join([node.name, *lines])):
        box = (-half_width, -half_height, 2 * half_width, 2 * half_height)
        stroke = "ink" if marked else node.colour
        picture.rect(*box, radius=7, fill=soft(node.colour), stroke=stroke, stroke_width=2.5 if marked else 1)
        picture.text(0, -7.5 * len(lines), node.name, size=size, bold=True, anchor="middle", fit=room)
        for index, line in enumerate(lines):
            picture.text(0, 16 - 7.5 * len(lines) + 15 * index, line, size=11, anchor="middle", fit=room)


def _draw_edge(
    picture: Picture, edge: Edge, places: dict[tuple[Slot, int], _Place], sideways: bool, cyclic: bool, marked: bool
) -> tuple[float, float]:
    """Returns where the edge's label goes."""
    pair: Pair = (edge.source, edge.target)
    source, target = places[edge.source, -1], places[edge.target, -1]
    way = 1 if target.level >= source.level else -1
    # A backward edge keeps to one side, so that it never lies on top of its forward twin.
    aside = 0 if way > 0 else min(source.half_across, target.half_across) * 0.6
    route = [(source.along + way * source.half_along, source.across + aside)]
    for level in range(source.level + way, target.level, way):
        passage = places[pair, level]
        route += [(passage.along + side * way * passage.half_along, passage.across) for side in (-1, 1)]
    route.append((target.along - way * (target.half_along + 1), target.across + aside))
    if source is target:
        along, across, reach = source.along + source.half_along, source.across, source.half_across / 2
        route = [(along, across - reach), (along + 18, across - reach), (along + 18, across + reach)]
        route.append((along, across + reach))
    points = [(along, across) if sideways else (across, along) for along, across in route]
    picture.arrow(
        *points[0],
        *points[-1],
        via=points[1:-1],
        curve="x" if sideways else "y",
        stroke="bad" if cyclic else "ink" if marked else edge.colour,
        stroke_width=2.5 if marked else 1.5,
        dashed=cyclic or edge.dashed,
    )
    (x1, y1), (x2, y2) = points[-2:]
    return (x1 + x2) / 2, (y1 + y2) / 2 - (12 if sideways else 3)
