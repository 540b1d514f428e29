"""One row for each GameObject: what was authored, the baker that reads it, and the entity that comes out."""

from dataclasses import dataclass

from labkit import Picture, View, soft, text_width

_INDENT = 14
_BAKER_WIDTH = 124


@dataclass(frozen=True)
class Row:
    name: str
    depth: int
    fields: str
    baker: str | None
    ran: bool
    components: dict[str, str] | None  # Words and their colours, or None if no entity reaches the game.
    is_prefab: bool
    is_stale: bool


def pipeline(rows: list[Row]) -> View:
    """On a phone each entity lies beneath its GameObject, and elsewhere to its right."""

    def draw(picture: Picture) -> None:
        narrow = picture.narrow
        baker_x = picture.width - _BAKER_WIDTH - 6 if narrow else min(picture.width * 0.27, 210)
        entity_x = 8 if narrow else baker_x + _BAKER_WIDTH + 28
        picture.text(8, 9, "GameObject", size=12, bold=True, colour="muted")
        picture.text(baker_x, 9, "Baker", size=12, bold=True, colour="muted")
        if not narrow:
            picture.text(entity_x, 9, "Entity", size=12, bold=True, colour="muted")
        # Every row has room for the most that it can come to hold, so the controls below stay put.
        height = 78 if narrow else 45 if picture.width < 700 else 40
        y = 22.0
        for row in rows:
            if row.is_prefab and not row.depth:
                picture.text(8, y + 11, "Prefab, outside the SubScene", size=12, bold=True, colour="muted")
                y += 24
            fill = "bad-soft" if row.is_stale else "panel"
            picture.rect(0, y, picture.width, height - 3, radius=6, fill=fill, opacity=0.6 if row.is_stale else 1)
            middle = y + (18 if narrow else (height - 3) / 2)
            _draw_object(picture, row, middle, baker_x)
            _draw_baker(picture, row, baker_x, middle)
            if row.baker and not narrow:
                colour = "accent" if row.ran else "grey"
                picture.arrow(baker_x + _BAKER_WIDTH + 3, middle, entity_x - 5, middle, stroke=colour)
            _draw_entity(picture, row, entity_x, y + 55 if narrow else middle)
            made = "no entity" if row.components is None else ", ".join(row.components) or "an empty entity"
            picture.describe(f"{row.name} gives {made}{'; its baker ran' if row.ran else ''}.")
            y += height
        picture.height = y

    return draw


def _draw_object(picture: Picture, row: Row, middle: float, right: float) -> None:
    x = 8 + row.depth * _INDENT
    if row.depth:
        picture.polyline([(x - 10, middle - 16), (x - 10, middle - 7), (x - 3, middle - 7)], stroke="muted")
    picture.text(x, middle - 7, row.name, bold=True)
    picture.text(x, middle + 8, row.fields, size=11, colour="muted", fit=right - x - 4)


def _draw_baker(picture: Picture, row: Row, x: float, middle: float) -> None:
    if row.baker:
        fill, stroke = ("accent-soft", "accent") if row.ran else (None, "grey")
        picture.rect(x, middle - 12, _BAKER_WIDTH, 24, radius=12, fill=fill, stroke=stroke, dashed=not row.ran)
        words = f"{row.baker} ran" if row.ran else row.baker
        colour = "ink" if row.ran else "muted"
        picture.text(x + _BAKER_WIDTH / 2, middle, words, size=11, anchor="middle", bold=row.ran, colour=colour)


def _draw_entity(picture: Picture, row: Row, left: float, middle: float) -> None:
    if not row.components:
        words = "No entity: no baker asked for one" if row.components is None else "An entity with no transform"
        picture.text(left, middle, words, size=12, colour="muted")
        return
    places, x, line = [], left, 0
    for words in row.components:
        width = text_width(words, 11) + 12
        if x + width > picture.width - 4:
            x, line = left, line + 1
        places.append((x, line, width))
        x += width + 3
    for (words, colour), (x, own_line, width) in zip(row.components.items(), places, strict=True):
        y = middle + (own_line - line / 2) * 19
        picture.rect(x, y - 8, width, 16, radius=4, fill=soft(colour), stroke=colour)
        picture.text(x + width / 2, y, words, size=11, anchor="middle")
