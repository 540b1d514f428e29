"""What the inspector shows: a world's chunks, and the entities in one of them."""

from collections.abc import Callable
from typing import Any

from labkit.exercise._pictures import encode
from labkit.exercise._values import component_text
from labkit.picture import Picture
from labkit.views import chunk_map
from minidots import Archetype, Entity, World
from minidots.inspection import is_enableable

_MOST_ARCHETYPES = 500


def inspect_worlds(
    worlds: dict[str, World], world: int, archetype: int, chunk: int, width: float, language: str
) -> dict[str, Any]:
    """The three numbers choose by position, and are clamped, since a playing world changes under the reader."""
    world = _clamp(world, len(worlds))
    chosen = list(worlds.values())[world]
    counts = {each: each.chunk_counts for each in chosen.archetypes}
    archetypes = [each for each in counts if counts[each]]
    picture = Picture(width)
    picture.add(chunk_map(chosen))
    summary = (
        f"{_count(chosen.entity_count, 'entity', 'entities')} in {_count(len(archetypes), 'archetype', 'archetypes')} "
        f"and {_count(sum(map(len, counts.values())), 'chunk', 'chunks')}."
    )
    reply = {"worlds": list(worlds), "world": world, "summary": summary, "map": encode(picture)}
    if not archetypes:
        return reply
    archetype = _clamp(archetype, len(archetypes))
    reply |= {"archetypes": [each.name for each in archetypes[:_MOST_ARCHETYPES]], "archetype": archetype}
    if language == "csharp":
        from labkit.exercise._csharp_values import component_in_csharp  # Its pack is fetched on first use.

        return reply | _chunk_table(chosen, archetypes[archetype], chunk, component_in_csharp)
    return reply | _chunk_table(chosen, archetypes[archetype], chunk, component_text)


def _chunk_table(world: World, archetype: Archetype, place: int, show: Callable[[object], str]) -> dict[str, Any]:
    chunks = [chunk for chunk in world.chunks if chunk.archetype is archetype]
    place = _clamp(place, len(chunks))
    rows = [_row(world, entity, show) for entity in chunks[place].entities]
    columns = ["Entity", *(kind.__name__ for kind in archetype.types)]
    return {"chunks": len(chunks), "chunk": place, "columns": columns, "rows": rows}


def _row(world: World, entity: Entity, show: Callable[[object], str]) -> list[str]:
    cells = [f"{entity.index}:{entity.version}"]
    for kind, value in world.components(entity).items():
        disabled = is_enableable(kind) and not world.is_component_enabled(entity, kind)
        cells.append(f"(disabled) {show(value)}" if disabled else show(value))
    return cells


def _clamp(place: int, count: int) -> int:
    return max(0, min(place, count - 1))


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
