"""`IJobChunk`, and what it works with: `ArchetypeChunk`, the type handles, and the enumerator of enabled entities.

A type handle is one of the engine's lookups, so a job that holds one takes its place among the type's other users.
"""

from functools import partial
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from minidots import Entity, NativeArray, component, struct, uint, ulong
from minidots._jobs.signature import Parameter
from minidots._queries.by_chunk import array_in_chunk, entities_in_chunk
from minidots._queries.chunk import Chunk, ChunkSummary
from minidots._queries.context import store_of
from minidots._queries.lookup import data_of_lookup
from minidots._queries.query import data_of
from minidots._types.layout import layout_of
from minidots.values import Cell, calls_python, load, make, record, store

from ...declarations import Implementation, LibraryType, Namespace
from .. import running
from .._declaring import itself, nothing
from ..collections.allocators import array_of
from ..entities import lookups, manager, queries, state, system_api, systems
from .burst import Bits
from .job_types import MAKERS, declare_starter, execute_of
from .launching import JobType, job_type

api = Namespace("Unity.Entities")

_worlds: WeakValueDictionary[int, Any] = WeakValueDictionary()
_world_numbers = count(1)


def _number_of(world: Any) -> int:
    """A chunk has to fit in a NativeArray, so it names its world by a number."""
    if "_number" not in vars(world):
        world._number = next(_world_numbers)
        _worlds[world._number] = world
    return world._number  # type: ignore[no-any-return]


@struct
class ArchetypeChunk:
    place: int  # In the world's pool of chunks.
    size: int
    world: int


def in_engine(chunk: ArchetypeChunk) -> Chunk:
    return Chunk(store_of(_worlds[chunk.world]), chunk.place)


def _are_one(a: ArchetypeChunk, b: ArchetypeChunk) -> bool:
    """A chunk is the same chunk after it has gained or lost entities."""
    return a.place == b.place and a.world == b.world


@component
class EntityTypeHandle:
    """No entity has this. Its lookup is the handle for a chunk's entities, which any job may read."""


_DATA = "where T : IComponentData"
_ELEMENT = "where T : unmanaged, IBufferElementData"
_SHARED = "where T : struct, ISharedComponentData"

for _header, _summary in (
    ("ComponentTypeHandle<T>", "Lets a job reach each chunk's array of one component."),
    (f"BufferTypeHandle<T> {_ELEMENT}", "Lets a job reach each chunk's buffers of one type."),
    (f"SharedComponentTypeHandle<T> {_SHARED}", "Lets a job read each chunk's value of one shared component."),
    ("EntityTypeHandle", "Lets a job read each chunk's entities."),
):
    _handle = api.type(f"struct {_header}", _summary, handle=True)
    for _system in ("ref SystemState state", "SystemBase system"):
        _handle.add(f"void Update({_system})", "Brings a handle that a system has kept up to date.", nothing)
    if _header.startswith(("Component", "Buffer")):
        _handle.add("bool IsReadOnly { get; }", "Whether it only reads.", lambda this: not data_of_lookup(this).writes)


def _any_entity(context: Any) -> Any:
    return state.lookup(context, EntityTypeHandle, True)


def _declare_getters(
    owner: LibraryType, context_of: Implementation, modifier: str = "", default: str = " = false"
) -> None:
    """`context_of` takes the arguments, and gives them back with a system's state or a world first."""
    for signature, get in (
        (f"ComponentTypeHandle<T> GetComponentTypeHandle<T>(bool isReadOnly{default}) {_DATA}", state.lookup),
        (f"BufferTypeHandle<T> GetBufferTypeHandle<T>(bool isReadOnly{default}) {_ELEMENT}", state.lookup),
        (f"SharedComponentTypeHandle<T> GetSharedComponentTypeHandle<T>() {_SHARED}", lambda context, kind: kind),
        ("EntityTypeHandle GetEntityTypeHandle()", _any_entity),
        ("EntityStorageInfoLookup GetEntityStorageInfoLookup()", _any_entity),
    ):
        call = partial(lambda get, *arguments: get(*context_of(*arguments)), get)
        owner.add(modifier + signature, "A handle for a job.", call)


_declare_getters(state.state, lambda *arguments: arguments)
_declare_getters(manager.manager, lambda *arguments: arguments, default="")
_declare_getters(systems.base, lambda this, *rest: (state.state_of(this), *rest))
_declare_getters(system_api.system_api, lambda *rest: (running.current_state(), *rest), "static ")


storage = api.type("struct EntityStorageInfoLookup", "Lets a job ask whether an entity exists.", handle=True)
api.type("struct EntityStorageInfo", "Where an entity lies. It cannot be got here.", handle=True)
storage.add("EntityStorageInfo this[Entity entity] { get; }", "Where the entity lies. It does not run here.")
storage.add("bool Exists(Entity entity)", "Whether it has not been destroyed.", lookups.exists)
for _system in ("ref SystemState state", "SystemBase system"):
    storage.add(f"void Update({_system})", "Brings a lookup that a system has kept up to date.", nothing)


def _chunk_array(world: Any, chunks: list[Chunk], allocator: int) -> NativeArray[Any]:
    made = [make(ArchetypeChunk, each.index, each.count, _number_of(world)) for each in chunks]
    return array_of(ArchetypeChunk, made, allocator)


queries.query.add(
    "NativeArray<ArchetypeChunk> ToArchetypeChunkArray(Allocator allocator)",
    "The chunks that hold a match. They are valid until the next structural change.",
    lambda this, allocator: _chunk_array(this.world, this.engine.chunks, allocator),
)
queries.query.add(
    "NativeArray<int> CalculateBaseEntityIndexArray(Allocator allocator)",
    "For each chunk that an `IJobChunk` visits, how many matching entities come before it.",
    lambda this, allocator: array_of(int, data_of(this.engine).current().first_indices, allocator),
)
manager.manager.add(
    "NativeArray<ArchetypeChunk> GetAllChunks(Allocator allocator = Allocator.TempJob)",
    "Every chunk of the world.",
    lambda world, allocator: _chunk_array(world, world.chunks, allocator),
)


@manager.manager.member("ArchetypeChunk GetChunk(Entity entity)")
def _chunk_of(world: Any, entity: Entity) -> ArchetypeChunk:
    """The chunk in which the entity lies."""
    found = world.chunk_of(entity)
    return make(ArchetypeChunk, found.index, found.count, _number_of(world))


def _entity(lookup: Any, chunk: ArchetypeChunk, row: int) -> Entity:
    return entities_in_chunk(lookup, chunk.place, chunk.size)[row]


@calls_python(returns=int)
def _capacity(chunk: ArchetypeChunk) -> int:
    return in_engine(chunk).capacity


@calls_python(returns=bool)
def _has(chunk: ArchetypeChunk, kind: Any, *handle: Any) -> bool:
    return in_engine(chunk).has(kind)


@calls_python(returns=uint)
def _change_version(chunk: ArchetypeChunk, kind: Any) -> int:
    found = in_engine(chunk)
    return uint(found.change_version(kind) if found.has(kind) else 0)


@calls_python(returns=1)
def _shared(chunk: ArchetypeChunk, kind: Any, *handle: Any) -> Any:
    return in_engine(chunk)[kind]


def _did_change(chunk: ArchetypeChunk, kind: Any, handle: Any, version: int) -> bool:
    return (version == 0) | (_change_version(chunk, kind) > version)


def _enable_all(chunk: ArchetypeChunk, kind: Any, lookup: Any, enabled: bool) -> None:
    for entity in entities_in_chunk(lookup, chunk.place, chunk.size):
        lookup.set_component_enabled(entity, enabled)


InChunk = record("InChunk", ["lookup", "chunk"])  # The value of a BufferAccessor or an EnabledMask.

chunk = api.type(
    "struct ArchetypeChunk : System.IEquatable<ArchetypeChunk>",
    "One chunk: an array of each component, for up to 128 entities of one archetype.",
    python=ArchetypeChunk,
)
for _signature, _summary, _call in (
    ("int Count { get; }", "How many entities it holds, enabled or not.", lambda this: this.size),
    ("int Capacity { get; }", "How many entities fit in it.", _capacity),
    ("bool Full { get; }", "Whether it has no room left.", lambda this: this.size == _capacity(this)),
    ("bool Has<T>()", "Whether its entities have this component.", _has),
    (f"bool Has<T>(SharedComponentTypeHandle<T> typeHandle) {_SHARED}", "Whether its entities have it.", _has),
    (f"T GetSharedComponent<T>(SharedComponentTypeHandle<T> typeHandle) {_SHARED}", "The chunk's value.", _shared),
    (
        "NativeArray<Entity> GetNativeArray(EntityTypeHandle entityTypeHandle)",
        "The chunk's entities.",
        lambda this, lookup: entities_in_chunk(lookup, this.place, this.size),
    ),
    ("bool Equals(ArchetypeChunk archetypeChunk)", "Whether they are one chunk.", _are_one),
    ("static bool operator ==(ArchetypeChunk lhs, ArchetypeChunk rhs)", "Whether they are one.", _are_one),
    (
        "static bool operator !=(ArchetypeChunk lhs, ArchetypeChunk rhs)",
        "Whether they differ.",
        lambda a, b: not _are_one(a, b),
    ),
):
    chunk.add(_signature, _summary, _call)


def with_handle(handle: str, constraint: str, signature: str, summary: str, call: Implementation) -> None:
    """Declares a method whose first parameter is a type handle, which Unity takes by `ref` and by value."""
    for modifier, take in (("ref ", load), ("", itself)):
        filled = signature.replace("(", f"({modifier}{handle}<T> typeHandle{'' if signature.endswith('()') else ', '}")
        chunk.add(
            f"{filled} {constraint}",
            summary,
            partial(lambda take, this, kind, given, *rest: call(this, kind, take(given), *rest), take),
        )


with_handle(
    "ComponentTypeHandle",
    "where T : unmanaged, IComponentData",
    "NativeArray<T> GetNativeArray<T>()",
    "The chunk's own array of a component, not a copy. It is empty if the chunk lacks the component.",
    lambda this, kind, lookup: array_in_chunk(lookup, this.place, this.size),
)
with_handle(
    "BufferTypeHandle",
    _ELEMENT,
    "BufferAccessor<T> GetBufferAccessor<T>()",
    "The buffers of the chunk's entities.",
    lambda this, kind, lookup: make(InChunk, lookup, this),
)
for _name, _constraint in (("ComponentTypeHandle", _DATA), ("BufferTypeHandle", _ELEMENT)):
    for _signature, _summary, _call in (
        (
            "bool Has<T>()",
            "Whether its entities have it.",
            lambda this, kind, lookup: _entity(lookup, this, 0) in lookup,
        ),
        ("bool DidChange<T>(uint version)", "Whether the array was open to writing since that version.", _did_change),
        (
            "uint GetChangeVersion<T>()",
            "The world's version when the array was last open to writing.",
            lambda this, kind, lookup: _change_version(this, kind),
        ),
    ):
        with_handle(_name, _constraint, _signature, _summary, _call)
    for _signature, _summary, _call in (
        (
            "bool IsComponentEnabled<T>(int entityIndexInChunk)",
            "Whether one entity's enabled bit is set.",
            lambda this, kind, lookup, row: lookup.is_component_enabled(_entity(lookup, this, row)),
        ),
        (
            "void SetComponentEnabled<T>(int entityIndexInChunk, bool value)",
            "Sets one entity's enabled bit.",
            lambda this, kind, lookup, row, value: lookup.set_component_enabled(_entity(lookup, this, row), value),
        ),
        ("void SetComponentEnabledForAll<T>(bool value)", "Sets every entity's enabled bit.", _enable_all),
        (
            "EnabledMask GetEnabledMask<T>()",
            "The enabled bits.",
            lambda this, kind, lookup: make(InChunk, lookup, this),
        ),
    ):
        with_handle(_name, f"{_constraint}, IEnableableComponent", _signature, _summary, _call)

buffers = api.type(f"struct BufferAccessor<T> {_ELEMENT}", "The buffers of one chunk's entities.", handle=True)
buffers.add(
    "int Length { get; }",
    "How many there are, which is 0 if the chunk lacks the type.",
    lambda this: this.chunk.size if _entity(this.lookup, this.chunk, 0) in this.lookup else 0,
)
buffers.add(
    "DynamicBuffer<T> this[int index] { get; }",
    "One entity's buffer.",
    lambda this, row: this.lookup[_entity(this.lookup, this.chunk, row)],
)
api.type("struct EnabledMask", "One type's enabled bits in one chunk.", handle=True).add(
    "bool this[int index] { get; set; }",
    "One entity's bit.",
    lambda this, row: this.lookup.is_component_enabled(_entity(this.lookup, this.chunk, row)),
    set=lambda this, row, value: this.lookup.set_component_enabled(_entity(this.lookup, this.chunk, row), value),
)


@struct
class _Enumerator:
    low: ulong
    high: ulong
    uses_mask: bool
    following: int
    size: int


enumerator = api.type(
    "struct ChunkEntityEnumerator", "Walks over those entities of a chunk that match the query.", python=_Enumerator
)
enumerator.add(
    "ChunkEntityEnumerator(bool useEnabledMask, v128 chunkEnabledMask, int chunkEntityCount)",
    "Takes what `IJobChunk.Execute` was given.",
    lambda uses_mask, mask, size: make(_Enumerator, mask.low, mask.high, uses_mask, 0, size),
)


@enumerator.member("bool NextEntityIndex(out int nextIndex)", mutates=True)
def _next_entity(this: Any, index: Any) -> bool:
    """Gives the next matching entity's place in the chunk, or returns false if there is none."""
    now = load(this)
    row = now.following
    while now.uses_mask and row < now.size and (now.low if row < 64 else now.high) >> (row & 63) & 1 == 0:
        row += 1
    store(this, row + 1, "following")
    store(index, row)
    return row < now.size  # type: ignore[no-any-return]


api.type("interface IJobChunk", "A job that is called once for each chunk that matches a query.").add(
    "void Execute(in ArchetypeChunk chunk, int unfilteredChunkIndex, bool useEnabledMask, in v128 chunkEnabledMask)",
    "The work for one chunk. If `useEnabledMask` is set, only the entities whose bit is set in the mask match.",
)


def _for_each_chunk(execute: Any) -> Any:
    def visit(given: Any, summary: Any, index: int) -> None:
        this, world = given
        here = make(ArchetypeChunk, summary.index, summary.count, world)
        execute(this, Cell(here), index, summary.is_masked, Cell(make(Bits, summary.low, summary.high)))

    return visit


def _chunk_job(info: Any) -> JobType:
    supplied = [
        Parameter("<chunk>", "chunk_summary", layout_of(ChunkSummary)),
        Parameter("<index>", "chunk_index", layout_of(int)),
    ]
    return JobType(info, "chunk", execute_of(info, "Unity.Entities.IJobChunk"), supplied, _for_each_chunk)


MAKERS["Unity.Entities.IJobChunk"] = _chunk_job


def _starting(how: str) -> Implementation:
    def start(info: Any, job: Any, query: Any, after: Any = None) -> Any:
        current = running.session.state
        context = current if current and current.world is query.world else query.context
        extras = [_number_of(query.world)]
        return job_type(info, _chunk_job).start(job, how, context, after, extras=extras, query=query.engine)

    return start


extensions = api.type("static class JobChunkExtensions", "Starts an `IJobChunk`.")
for _signature, _summary, _how in (
    ("void Run(EntityQuery query)", "Runs the job now, on the main thread.", "run"),
    ("JobHandle Schedule(EntityQuery query, JobHandle dependsOn)", "Schedules it for one worker thread.", "schedule"),
    (
        "JobHandle ScheduleParallel(EntityQuery query, JobHandle dependsOn)",
        "Schedules it to be split by chunk.",
        "schedule_parallel",
    ),
):
    declare_starter(extensions, _signature, "IJobChunk", _summary, _starting(_how))
