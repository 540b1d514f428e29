"""Lanes of work along a time axis."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from labkit.colours import series_colours, soft
from labkit.formatting import format_number
from labkit.picture import Picture, View
from labkit.text import text_width
from labkit.views._axis import Axis
from labkit.views._words import legend

if TYPE_CHECKING:
    from minidots import Trace, TraceEvent

_MOST_NAMED = 10


@dataclass(frozen=True)
class Span:
    """Something that took time on a lane. Spans with one label share a colour."""

    lane: str
    start: float
    end: float
    label: str = ""
    colour: str | None = None
    hatched: bool = False  # For waiting and overhead.
    highlighted: bool = False  # For the critical path.
    key: str | None = None  # Lets it glide when its times change.


def timeline(
    spans: Sequence[Span],
    *,
    lanes: Sequence[str] | None = None,
    unit: str = "ms",
    end: float | None = None,
    markers: Mapping[str, float] | None = None,
    lane_height: float = 28,
) -> View:
    """`lanes` gives their order and keeps empty ones, `end` fixes the axis, and `markers` are labelled moments."""
    names = list(dict.fromkeys([*(lanes or ()), *(span.lane for span in spans)]))
    moments = markers or {}
    palette = series_colours(span.label for span in spans if not span.colour)

    def draw(picture: Picture) -> None:
        finish = max((span.end for span in spans), default=0)
        axis = Axis([], span=(0, end or max([finish, *moments.values()]) or 1), ticks=4 if picture.narrow else 8)
        left = min(max((text_width(name, 12) for name in names), default=0) + 10, picture.width * 0.3)
        room, top = picture.width - left - 14, 18 if moments else 0
        bottom = top + lane_height * len(names)
        tops = {name: top + lane_height * index for index, name in enumerate(names)}
        for name, y in tops.items():
            picture.rect(left, y + 1, room, lane_height - 2, fill="panel", radius=3)
            picture.text(0, y + lane_height / 2, name, size=12, colour="muted", fit=left - 6)
        for tick in axis.ticks:
            x = left + axis.fraction(tick) * room
            picture.line(x, top, x, bottom + 3, stroke="line")
            label = f"0 {unit}" if tick == 0 else axis.label(tick)
            picture.text(x, bottom + 12, label, size=11, colour="muted", anchor="middle")

        unlabelled: dict[str, Span] = {}
        labelled = set()
        slivers: dict[str, dict[tuple[float, float, float, float], None]] = {}
        for span in spans:
            colour = span.colour or palette[span.label]
            x, y = left + axis.fraction(span.start) * room, tops[span.lane] + 3
            width = left + axis.fraction(span.end) * room - x
            if width < 3 and span.key is None:
                slivers.setdefault(colour, {})[round(x), y, 2, lane_height - 6] = None
            else:
                _draw_span(picture, span, (x, y, max(width, 2), lane_height - 6), colour, unit)
            if text_width(span.label, 11) <= width - 6:
                labelled.add(span.label)
            elif span.label:
                unlabelled.setdefault(span.label, span)
        for colour, boxes in slivers.items():
            picture.rects(boxes, fill=colour)
        for label, moment in moments.items():
            x, half = left + axis.fraction(moment) * room, text_width(label, 11) / 2
            picture.line(x, top - 2, x, bottom, stroke="ink", dashed=True)
            picture.text(min(max(x, half), picture.width - half), 7, label, size=11, anchor="middle")
        picture.height = bottom + 20

        keyed = [span for label, span in unlabelled.items() if label not in labelled][:_MOST_NAMED]
        if keyed:
            entries = {span.label: span.colour or palette[span.label] for span in keyed}
            picture.add(legend(entries, hatched=[span.label for span in keyed if span.hatched]))
        picture.describe(f"A timeline that ends at {format_number(finish)} {unit}.")
        for name in names:
            counts = Counter(span.label or "work" for span in spans if span.lane == name)
            listed = [label if count == 1 else f"{label} {count} times" for label, count in counts.items()]
            picture.describe(f"{name}: {', '.join(listed[:_MOST_NAMED]) or 'idle'}.")

    return draw


def _draw_span(picture: Picture, span: Span, box: tuple[float, float, float, float], colour: str, unit: str) -> None:
    x, y, width, height = box
    tip = f"{span.label or span.lane}: {format_number(span.end - span.start)} {unit}"
    with picture.group(x, y, key=span.key, tip=tip):
        picture.rect(
            0,
            0,
            width,
            height,
            radius=min(3, width / 2),
            fill="paper" if span.hatched else soft(colour),
            hatch=soft(colour) if span.hatched and width > 60 else colour if span.hatched else None,
            stroke="ink" if span.highlighted else colour,
            stroke_width=2 if span.highlighted else 1,
        )
        if width > 30 and height >= 13:
            picture.text(4, height / 2, span.label, size=11, fit=width - 6, bold=span.highlighted, halo=span.hatched)


def trace_timeline(trace: Trace, *, end: float | None = None) -> View:
    """What the engine's trace recorded: systems, the main thread's waits and changes, and each worker's jobs."""
    events = [event for event in trace.events if event.kind not in ("frame", "schedule")]
    origin = min((event.start for event in events), default=0)
    systems = [event for event in events if event.kind == "system"]
    lanes = _system_lanes(systems)
    workers = sorted({0, *(event.worker for event in events if event.kind == "job")})
    worker_lanes = {worker: f"Worker {worker}" if worker else "Main thread" for worker in workers}
    spans = [
        Span(lane, event.start - origin, event.end - origin, event.name)
        for lane, event in zip(lanes, systems, strict=True)
    ]
    for event in events:
        start, finish = event.start - origin, event.end - origin
        if event.kind == "job":
            spans.append(Span(worker_lanes[event.worker], start, finish, event.name))
        elif event.kind == "sync":
            spans.append(Span("Sync points", start, finish, "Waiting for jobs", "grey", hatched=True))
        elif event.kind == "structural":
            spans.append(Span("Structural", start, finish, event.name, "bad"))
    system_lanes = [lane for lane in ("Groups", "Subgroups", "Systems") if lane in lanes]
    return timeline(spans, lanes=[*system_lanes, *worker_lanes.values()], end=end)


def _system_lanes(systems: list[TraceEvent]) -> list[str]:
    """The lane of each. A group is known by the members that follow it, or by its name if none of them updated."""
    outermost = min((event.depth for event in systems), default=0)
    lanes = []
    for event, following in zip_longest(systems, systems[1:]):
        is_group = event.name.endswith("Group") or (following is not None and following.depth > event.depth)
        lanes.append("Systems" if not is_group else "Groups" if event.depth == outermost else "Subgroups")
    return lanes
