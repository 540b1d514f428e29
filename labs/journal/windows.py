"""The lab's versions of the Editor's Journaling, Systems and Inspector windows, and the zombie's progress."""

from typing import Any

from labkit import Picture, View
from labkit.views import note, table
from minidots import Entity
from minidots.inspection import JournalRecord
from minidots.transforms import LocalTransform

from .cases import FRAMES, Game, GameSystem

# The names of Unity's `EntitiesJournaling.RecordType`.
_RECORD_TYPES = {
    "create": "CreateEntity",
    "destroy": "DestroyEntity",
    "add": "AddComponent",
    "remove": "RemoveComponent",
    "set": "SetComponentData",
    "write_access": "GetComponentDataRW",
}


def _names(kinds: Any) -> str:
    return ", ".join(kind.__name__ for kind in kinds)


def _fields(value: Any) -> str:
    if isinstance(value, LocalTransform):
        return f"Position {_number(value.position)}"
    fields = getattr(type(value), "__annotations__", {})
    return ", ".join(f"{name.title()} {_number(getattr(value, name))}" for name in fields)


def _number(value: Any) -> str:
    return f"{value:g}" if isinstance(value, int | float) else f"({', '.join(map(_number, value))})"


def journal_window(records: list[JournalRecord], zombie: Entity, height: float, *, narrow: bool) -> View:
    rows = []
    for record in records:
        values = {type(value): f" ({_fields(value)})" for value in record.values}
        components = ", ".join(kind.__name__ + values.get(kind, "") for kind in record.components)
        system = record.system.replace("EntityCommandBufferSystem", " buffer")
        system += f", from {record.origin}" if record.origin else ""
        change = f"{_RECORD_TYPES[record.kind]} {components}".strip()
        count = len(record.entities)
        entities = repr(record.entities[0]) if count == 1 else f"{count} entities"
        rows.append([record.frame, change, system] if narrow else [record.frame, change, entities, system])
    structural = [index for index, record in enumerate(records) if record.kind != "write_access"]
    marked = [index for index in structural if zombie in records[index].entities]
    headings = ["#", "Record", "System"] if narrow else ["Frame", "Record", "Entities", "System"]
    return table(headings, rows, marked=marked, height=height)


def _query(system: GameSystem) -> str:
    clauses = {"All": system.with_all, "None": system.with_none, "Requires": system.requires}
    return ". ".join(f"{clause}: {_names(kinds)}" for clause, kinds in clauses.items() if kinds)


def systems_window(game: Game, height: float, *, narrow: bool) -> View:
    """The systems whose queries match the zombie are marked."""
    matches = [game.zombie in system.query.entities for system in game.systems]
    rows = [
        [system.state.name.removesuffix("System" * narrow), _query(system), system.updates, "Yes" if match else "No"]
        for system, match in zip(game.systems, matches, strict=True)
    ]
    marked = [index for index, match in enumerate(matches) if match]
    return table(["System", "Query", "Runs", "Match"], rows, marked=marked, height=height)


def inspector_window(game: Game, height: float) -> View:
    def draw_missing(picture: Picture) -> None:
        picture.area(height).add(note(f"{game.zombie!r} does not exist, so there is nothing to inspect."))

    if not game.world.exists(game.zombie):
        return draw_missing
    rows = [[kind.__name__, _fields(value) or "A tag"] for kind, value in game.world.components(game.zombie).items()]
    return table([f"Components of {game.zombie!r}", "Value"], rows, height=height)


def draw_track(picture: Picture, game: Game) -> None:
    """A box for each frame, with how far the zombie had walked by its end."""
    left = 52
    pitch = (picture.width - left) / FRAMES
    picture.text(0, 9, "Frame", size=12, colour="muted")
    picture.text(0, 34, "Walked", size=12, colour="muted")
    before, words = 0.0, []
    for frame in range(FRAMES):
        x, is_played = left + frame * pitch, frame < len(game.track)
        at = game.track[frame] if is_played else None
        colour = "panel" if at is None else "green-soft" if at > before else "warning-soft"
        picture.text(x + pitch / 2, 9, str(frame + 1), size=12, anchor="middle", colour="muted")
        picture.rect(x + 1, 20, pitch - 2, 28, radius=4, fill=colour)
        if is_played:
            words.append("gone" if at is None else f"{at:g} m")
            picture.text(x + pitch / 2, 34, words[-1], size=11 if picture.narrow else 13, anchor="middle")
            before = at or 0
    picture.describe(f"How far the zombie had walked after each frame: {', '.join(words)}.")
