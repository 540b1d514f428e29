"""What the inspector shows: a world's chunks, and the entities in one of them."""

from typing import Any

from labkit.exercise._pictures import encode
from labkit.picture import Picture
from labkit.views import chunk_map
from minidots import Archetype, Entity, World
from minidots.inspection import is_enableable

_MOST_ARCHETYPES = 500
_MOST_ELEMENTS = 6


def inspect_worlds(worlds: dict[str, World], world: int, archetype: int, chunk: int, width: float) -> dict[str, Any]:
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
    return reply | _chunk_table(chosen, archetypes[archetype], chunk)


def _chunk_table(world: World, archetype: Archetype, place: int) -> dict[str, Any]:
    chunks = [chunk for chunk in world.chunks if chunk.archetype is archetype]
    place = _clamp(place, len(chunks))
    rows = [_row(world, entity) for entity in chunks[place].entities]
    columns = ["Entity", *(kind.__name__ for kind in archetype.types)]
    return {"chunks": len(chunks), "chunk": place, "columns": columns, "rows": rows}


def _row(world: World, entity: Entity) -> list[str]:
    cells = [f"{entity.index}:{entity.version}"]
    for kind, value in world.components(entity).items():
        disabled = is_enableable(kind) and not world.is_component_enabled(entity, kind)
        cells.append(f"(disabled) {_component(value)}" if disabled else _component(value))
    return cells


def _component(value: object) -> str:
    """A line for each field. A lone field needs no name."""
    names = getattr(value, "__match_args__", None)
    if names is None:
        return _value(value)
    if len(names) == 1:
        return _value(getattr(value, names[0]))
    return "\n".join(f"{name} {_value(getattr(value, name))}" for name in names) or "tag"


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:z.4g}" if abs(value) < 1000 else f"{value:.6g}"
    if isinstance(value, list):
        more = f", … {len(value):,} in all" if len(value) > _MOST_ELEMENTS else ""
        return f"[{', '.join(map(_value, value[:_MOST_ELEMENTS]))}{more}]"
    if isinstance(value, tuple) and not isinstance(value, Entity):
        return _value(value[0]) if len(value) == 1 else f"({', '.join(map(_value, value))})"
    return repr(value)[:80]


def _clamp(place: int, count: int) -> int:
    return max(0, min(place, count - 1))


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
