"""The world, the buffer and the results of earlier runs."""

from collections.abc import Sequence

from labkit import Picture, soft
from minidots import Entity

from .run import CHUNK_NAMES, PER_CHUNK, Health, Outcome, Run

RUNS_SHOWN = 10
_COLOURS = dict(zip(CHUNK_NAMES, ("blue", "orange", "green", "purple"), strict=True))
_LEFT = 62


def name_of(entity: Entity) -> str:
    return f"temp −{-entity.index}" if entity.index < 0 else f"{entity.index}:{entity.version}"


def words_for(run: Run, row: int) -> str:
    """A row of the buffer. Once it has played, it names real entities."""
    command = run.played[row] if row < len(run.played) else run.recorded[run.order[row]]
    if command.result is not None:
        return f"create Loot → {name_of(command.result)}"
    if command.action == "set":
        return f"set Target = {name_of(command.arguments[0].loot)}"
    return f"destroy {name_of(command.target)}"


def draw_world(picture: Picture, run: Run) -> None:
    width, pitch = min((picture.width - _LEFT) / PER_CHUNK, 76), picture.height / 6

    def shelf(row: int, label: str, places: int) -> None:
        picture.text(0, row * pitch + pitch / 2 - 2, label, size=12, colour="muted")
        picture.rect(_LEFT, row * pitch, width * places, pitch - 4, fill="panel", radius=5)

    def box(row: int, place: int, key: str, label: str, colour: str, dead: bool = False) -> None:
        with picture.group(_LEFT + place * width, row * pitch, key=key):
            fill, stroke = ("paper", "ink") if dead else (soft(colour), colour)
            picture.rect(2, 2, width - 4, pitch - 8, radius=4, fill=fill, stroke=stroke, dashed=dead)
            picture.text(width / 2, pitch / 2 - 2, label, size=11, anchor="middle", bold=dead)

    for row, (name, chunk) in enumerate(zip(CHUNK_NAMES, run.world.query(Health).chunks, strict=True)):
        shelf(row, f"Chunk {name}", PER_CHUNK)
        for place, zombie in enumerate(chunk.entities):
            dead = run.world.get(zombie, Health).value <= 0
            box(row, place, name_of(zombie), f"{'×' * dead}{name_of(zombie)}", _COLOURS[name], dead)
        picture.describe(f"Chunk {name} holds {chunk.count} zombies.")
    loot = run.loot()
    shelf(4, "Loot", PER_CHUNK)
    for place, (entity, source) in enumerate(loot.items()):
        box(4, place, name_of(entity), f"{source} {name_of(entity)}", _COLOURS[source])
    shelf(5, "Target", 1)
    if source := loot.get(run.target(), ""):
        box(5, 0, "target", f"{source} {name_of(run.target())}", _COLOURS[source])
    picture.text(_LEFT + width + 12, 5.5 * pitch - 2, "× dead; 8:1 index:version", size=11, colour="muted")
    picture.describe(f"Loot: {', '.join(loot.values()) or 'none'}. The player's target: {source or 'none'}.")


def draw_buffer(picture: Picture, run: Run) -> None:
    pitch = picture.height / len(run.order)
    current = len(run.played) - 1 if run.is_sorted else run.revealed - 1
    for row in range(len(run.order)):
        picture.rect(1, row * pitch + 1, picture.width - 2, pitch - 2, fill="panel", radius=3)
    for row, place in enumerate(run.order[: run.revealed]):
        source, key, played = run.sources[place], run.recorded[place].sort_key, row < len(run.played)
        colour, middle = _COLOURS[source], pitch / 2
        with picture.group(1, row * pitch, key=f"command {place}"):
            fill, stroke = "paper" if played else soft(colour), "ink" if row == current else colour
            picture.rect(0, 1, picture.width - 2, pitch - 2, radius=3, fill=fill, stroke=stroke)
            picture.text(8, middle, source, size=12, bold=True)
            picture.text(26, middle, f"key {key}", size=12, mono=True)
            picture.text(76, middle, words_for(run, row), size=12, mono=True, bold=row == current)
            if played:
                picture.text(picture.width - 10, middle, "✓", size=12, anchor="end")
        picture.describe(f"Key {key}, from chunk {source}: {words_for(run, row)}{', played' * played}.")


def draw_history(picture: Picture, history: Sequence[Outcome]) -> None:
    fitting = min(RUNS_SHOWN, int((picture.width - _LEFT) // 68))
    pitch = (picture.width - _LEFT) / fitting
    for row, label in enumerate(("Recorded", "Loot", "Target")):
        picture.text(0, 11 + 26 * row, label, size=12, colour="muted")
    for column in range(fitting):
        picture.rect(_LEFT + column * pitch, 0, pitch - 4, 76, fill="panel", radius=4)
    for column, outcome in enumerate(history[-fitting:]):
        for row, names in enumerate(outcome):
            for place, name in enumerate(names):
                x = _LEFT + (column + 0.5) * pitch - 2 + (place - len(names) / 2) * 15
                picture.rect(x, 3 + 26 * row, 14, 18, radius=2, fill=soft(_COLOURS[name]), stroke=_COLOURS[name])
                picture.text(x + 7, 12 + 26 * row, name, size=11, anchor="middle")
        picture.describe(f"A run recorded {outcome.recorded}, and left loot {outcome.loot}, target {outcome.target}.")
