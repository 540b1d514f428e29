"""The five rungs, each with a bar for the time measured here and one for the published time."""

from collections.abc import Mapping
from math import log10

from labkit import Picture, format_number, soft

from .rungs import RUNGS

SPAN = (0.001, 100_000.0)


def draw_ladder(
    picture: Picture, here: Mapping[str, float], published: Mapping[str, float], headings: tuple[str, str]
) -> None:
    """Objects are on the bottom rung. A narrow picture has the bars beneath each name, and a wide one beside it."""
    narrow = picture.width < 700
    pitch, top = (60, 44) if narrow else (48, 26)
    area = picture.area(top + pitch * len(RUNGS))
    left = 44 if narrow else 255
    room = area.width - left - 72
    second = (left, 26) if narrow else (left + 130, 9)
    area.rect(left, 3, 12, 12, radius=2, fill="grey")
    area.text(left + 17, 9, headings[0], size=12)
    area.rect(second[0], second[1] - 6, 12, 12, radius=2, hatch="grey", stroke="grey")
    area.text(second[0] + 17, second[1], headings[1], size=12)
    for rail in (4, 32):
        area.line(rail, top, rail, top + pitch * len(RUNGS) - 4, stroke="muted", stroke_width=2)

    for place, (name, rung) in enumerate(reversed(RUNGS.items())):
        y = top + pitch * place
        area.line(4, y + 20, 32, y + 20, stroke=rung.colour, stroke_width=5)
        area.text(44, y + 11, rung.label, bold=True)
        area.text(*((106, y + 11) if narrow else (44, y + 29)), rung.change, size=12, colour="muted")
        y += 22 if narrow else 4
        if name in here:
            length = room * _fraction(here[name])
            area.rect(left, y, length, 15, radius=2, fill=rung.colour)
            area.text(left + length + 6, y + 8, f"{format_number(here[name])} ms", size=12, bold=True)
        else:
            area.text(left, y + 8, "not measured yet", size=11, colour="muted")
        length = room * _fraction(published[name])
        area.rect(left, y + 18, length, 13, radius=2, fill=soft(rung.colour), hatch=rung.colour, stroke=rung.colour)
        area.text(left + length + 6, y + 25, f"{format_number(published[name])} ms", size=12)


def _fraction(milliseconds: float) -> float:
    low, high = SPAN
    return min(max(log10(max(milliseconds, low) / low) / log10(high / low), 0.01), 1)
