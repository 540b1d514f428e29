"""Chunk components. In C# any component can be added to a chunk, but in the engine that kind belongs to the type.

So each type that is used in this way gets a twin with the same fields, and values are converted at the border.
"""

from typing import Any

from minidots import Entity
from minidots._queries.by_chunk import set_chunk_value
from minidots._types.components import component_type
from minidots.values import calls_python, make

from .entities.components import READ_ONLY, READ_WRITE, TypeUse, chunk_twin, use
from .entities.manager import DATA, manager, target_of
from .entities.queries import Query
from .jobs import chunks


def _target(given: Any) -> Any:
    """A chunk's value is reached through any of its entities."""
    return chunks.in_engine(given).entities[0] if isinstance(given, chunks.ArchetypeChunk) else target_of(given)


def _add(world: Any, kind: Any, entity: Entity) -> bool:
    had = world.has(entity, chunk_twin(kind))
    world.add(entity, chunk_twin(kind))
    return not had


def _add_to_all(world: Any, kind: Any, query: Query, value: Any) -> None:
    entities = query.engine.entities
    world.add(entities, chunk_twin(kind))
    world.set(entities, make(chunk_twin(kind), *value))


def _remove(world: Any, kind: Any, target: Any) -> bool:
    had = isinstance(target, Entity) and world.has(target, chunk_twin(kind))
    world.remove(_target(target), chunk_twin(kind))
    return had


def _get(world: Any, kind: Any, target: Any) -> Any:
    world.complete_all_jobs()  # A job's type handle stands for the type itself, so its twin does not know of the job.
    return make(kind, *world.get(_target(target), chunk_twin(kind)))


def _set(world: Any, kind: Any, target: Any, value: Any) -> None:
    world.complete_all_jobs()
    world.set(_target(target), make(chunk_twin(kind), *value))


_VALUE = "The value that belongs to the whole chunk."
_call: Any
for _signature, _summary, _call in (
    ("bool AddChunkComponentData<T>(Entity entity)", "Moves the entity to a chunk that has this component.", _add),
    ("void AddChunkComponentData<T>(EntityQuery entityQuery, T componentData)", "Gives each chunk one.", _add_to_all),
    ("bool RemoveChunkComponent<T>(Entity entity)", "Moves the entity to a chunk that lacks it.", _remove),
    ("void RemoveChunkComponentData<T>(EntityQuery entityQuery)", "Takes it from each chunk.", _remove),
    ("T GetChunkComponentData<T>(Entity entity)", _VALUE, _get),
    ("T GetChunkComponentData<T>(ArchetypeChunk chunk)", _VALUE, _get),
    ("void SetChunkComponentData<T>(ArchetypeChunk chunk, T componentValue)", "Sets it. Nothing moves.", _set),
    (
        "bool HasChunkComponent<T>(Entity entity)",
        "Whether the entity's chunk has it.",
        lambda world, kind, entity: world.has(entity, chunk_twin(kind)),
    ),
):
    manager.add(f"{_signature} {DATA}", _summary, _call)

_NAMES = "Names a type as a chunk component."
use.add("static ComponentType ChunkComponent<T>()", _NAMES, lambda kind: TypeUse(chunk_twin(kind), READ_WRITE))
use.add("static ComponentType ChunkComponentReadOnly<T>()", _NAMES, lambda kind: TypeUse(chunk_twin(kind), READ_ONLY))
use.add("bool IsChunkComponent { get; }", "Whether it is one.", lambda this: component_type(this.kind).kind == "chunk")


@calls_python(returns=bool)
def _chunk_has(chunk: Any, kind: Any, *handle: Any) -> bool:
    return chunks.in_engine(chunk).has(chunk_twin(kind))


@calls_python(returns=1)
def _read(chunk: Any, kind: Any, handle: Any) -> Any:
    return make(kind, *chunks.in_engine(chunk)[chunk_twin(kind)])


@calls_python()
def _write(chunk: Any, kind: Any, handle: Any, value: Any) -> None:
    _read(chunk, kind, handle)  # It has to be there.
    set_chunk_value(handle, chunk.place, make(chunk_twin(kind), *value))


chunks.chunk.add(f"bool HasChunkComponent<T>() {DATA}", "Whether the chunk has it.", _chunk_has)
for _signature, _summary, _call in (
    ("bool HasChunkComponent<T>()", "Whether the chunk has it.", _chunk_has),
    ("T GetChunkComponentData<T>()", _VALUE, _read),
    ("void SetChunkComponentData<T>(T value)", "Sets the value that belongs to the whole chunk.", _write),
):
    chunks.with_handle("ComponentTypeHandle", DATA, _signature, _summary, _call)
