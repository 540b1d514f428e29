"""Entity command buffers. A parallel writer has the same commands, each with a sort key in front."""

from typing import Any

from minidots import Allocator, Entity, EntityCommandBuffer, EntityQuery, NativeArray, ParallelWriter
from minidots._errors import message
from minidots.values import calls_python, zero

from ...declarations import Implementation, LibraryType, Namespace
from ...runtime.exceptions import InvalidOperationException
from .._declaring import nothing
from ..collections.allocators import ALLOCATOR, allocator_for
from .manager import DATA, ELEMENT, SHARED, blanks_of, extension, target_of
from .queries import Query

api = Namespace("Unity.Entities")
api.type("enum EntityQueryCaptureMode { AtRecord, AtPlayback }", "When a recorded query decides which entities match.")

buffer = api.type(
    "struct EntityCommandBuffer : System.IDisposable",
    "Records structural changes, to be made later on the main thread.",
    python=EntityCommandBuffer,
    handle=True,
)
writer = buffer.type(
    "struct ParallelWriter",
    "A command buffer for a parallel job. Playback follows the sort keys, whichever thread came first.",
    python=ParallelWriter,
    handle=True,
)


@buffer.member(f"EntityCommandBuffer({ALLOCATOR})")
def _new(allocator: int) -> EntityCommandBuffer:
    """Makes an empty buffer, which you play back yourself."""
    made = EntityCommandBuffer()
    vars(made).update(is_own=True, is_temp=allocator_for(allocator) is Allocator.TEMP)
    return made


def _require_own(this: Any, action: str) -> None:
    if not hasattr(this, "is_own") and this is not None:
        raise InvalidOperationException(
            f"This command buffer came from a command buffer system, which plays it back and disposes of it. "
            f"Remove the call of {action}."
        )


@buffer.member("void Playback(EntityManager mgr)")
def _play_back(this: Any, world: Any) -> None:
    """Makes the changes, once. It is a sync point."""
    _require_own(this, "Playback")
    this.playback(world)


@buffer.member("void Dispose()")
def _dispose(this: Any) -> None:
    """Frees the buffer."""
    _require_own(this, "Dispose")
    if not this._guard.gone:
        this._guard.check(True, "dispose of")
    this._guard.gone = message("gone_disposed", site=this._site)


buffer.add("bool IsCreated { get; }", "Whether it has been made.", lambda this: this is not None)
buffer.add("bool IsEmpty { get; }", "Whether nothing has been recorded.", lambda this: not len(this._stream))
buffer.add(
    "EntityCommandBuffer.ParallelWriter AsParallelWriter()",
    "What a parallel job needs in order to record.",
    lambda this: this.as_parallel_writer(),
)


def _blank(kind: Any) -> Any:
    """`components.blank`, in a form that Burst can decide while it compiles."""
    return zero(kind) if hasattr(kind, "_layout") and kind._layout.default != kind._layout.zero else kind


def _add_buffer(this: Any, kind: Any, *where: Any) -> Any:
    this.add(*where, kind)
    return this.set_buffer(*where, kind)


# In these, `where` is the sort key if there is one, then the target. A value or a flag follows it.
def _add_type(this: Any, kind: Any, *where: Any) -> None:
    this.add(*where, _blank(kind))


def _add_value(this: Any, kind: Any, *given: Any) -> None:
    this.add(*given)


def _set_value(this: Any, kind: Any, *given: Any) -> None:
    this.set(*given)


def _remove(this: Any, kind: Any, *where: Any) -> None:
    this.remove(*where, kind)


def _enable(this: Any, kind: Any, *given: Any) -> None:
    this.set_component_enabled(*given[:-1], kind, given[-1])


_ADDS, _REMOVES = "Records adding a component, all zero.", "Records removing a component."
_MAKES = "It returns a placeholder, which only this buffer's later commands can use."
_FOR_ONE: list[tuple[str, str, Implementation]] = [
    ("Entity CreateEntity({key})", f"Records making an empty entity. {_MAKES}", lambda this, *key: this.create(*key)),
    (
        "Entity CreateEntity({key}EntityArchetype archetype)",
        f"Records making an entity. {_MAKES}",
        calls_python(Entity)(lambda this, *given: this.create(*given[:-1], *blanks_of(given[-1]))),
    ),
    (
        "Entity Instantiate({key}Entity e)",
        f"Records copying an entity. {_MAKES}",
        lambda this, *at: this.instantiate(*at),
    ),
    (
        "void Instantiate({key}Entity e, NativeArray<Entity> entities)",
        "Records making copies, and fills the array with their placeholders.",
        lambda this, *given: _instantiate_many(this, given[:-1], given[-1]),
    ),
    (f"void SetComponent<T>({{key}}Entity e, T component) {DATA}", "Records setting a component.", _set_value),
    (
        f"DynamicBuffer<T> AddBuffer<T>({{key}}Entity e) {ELEMENT}",
        "Records adding a buffer, which gets whatever the returned one holds at playback.",
        _add_buffer,
    ),
    (
        f"DynamicBuffer<T> SetBuffer<T>({{key}}Entity e) {ELEMENT}",
        "Records replacing a buffer's elements with whatever the returned one holds at playback.",
        lambda this, kind, *where: this.set_buffer(*where, kind),
    ),
    (
        f"void AppendToBuffer<T>({{key}}Entity e, T element) {ELEMENT}",
        "Records adding an element to a buffer that the entity has.",
        lambda this, kind, *given: this.append_to_buffer(*given),
    ),
    (
        "void SetComponentEnabled<T>({key}Entity e, bool value) where T : struct, IEnableableComponent",
        "Records setting a component's enabled bit.",
        _enable,
    ),
    (
        "void SetComponentEnabled({key}Entity e, ComponentType componentType, bool value)",
        "Records setting a component's enabled bit.",
        lambda this, *given: this.set_component_enabled(*given[:-2], given[-2].kind, given[-1]),
    ),
    (
        "void SetEnabled({key}Entity e, bool value)",
        "Records adding or removing `Disabled`, on a linked group too.",
        lambda this, *given: this.set_enabled(*given),
    ),
    (
        "void SetName({key}Entity e, in FixedString64Bytes name)",
        "Names are for Unity's Editor, so this keeps none.",
        nothing,
    ),
]
# These also take an array of entities, or a query. `{mode}` is where a query's capture mode goes.
_FOR_MANY: list[tuple[str, str, Implementation]] = [
    ("void DestroyEntity({key}{target}{mode})", "Records destroying.", lambda this, *where: this.destroy(*where)),
    (f"void AddComponent<T>({{key}}{{target}}{{mode}}) {DATA}", _ADDS, _add_type),
    (
        f"void AddComponent<T>({{key}}{{target}}, T component) {DATA}",
        "Records adding a component with a value.",
        _add_value,
    ),
    (
        "void AddComponent({key}{target}, ComponentType componentType{mode})",
        _ADDS,
        lambda this, *given: _add_type(this, given[-1].kind, *given[:-1]),
    ),
    (
        "void AddComponent({key}{target}, in ComponentTypeSet componentTypeSet{mode})",
        "Records adding several components in one move.",
        lambda this, *given: this.add(*given[:-1], *[_blank(kind) for kind in given[-1]]),
    ),
    ("void RemoveComponent<T>({key}{target}{mode})", _REMOVES, _remove),
    (
        "void RemoveComponent({key}{target}, ComponentType componentType{mode})",
        _REMOVES,
        lambda this, *given: this.remove(*given[:-1], given[-1].kind),
    ),
    (
        "void RemoveComponent({key}{target}, in ComponentTypeSet componentTypeSet{mode})",
        "Records removing several components in one move.",
        lambda this, *given: this.remove(*given[:-1], *given[-1]),
    ),
    (f"void AddSharedComponent<T>({{key}}{{target}}, T component{{mode}}) {SHARED}", "Records adding it.", _add_value),
    (f"void SetSharedComponent<T>({{key}}{{target}}, T component{{mode}}) {SHARED}", "Records setting it.", _set_value),
]


def _instantiate_many(this: Any, where: Any, entities: Any) -> None:
    for index in range(len(entities)):
        entities[index] = this.instantiate(*where)


def _for_array(call: Implementation) -> Implementation:
    return lambda *given: call(*[target_of(each) if isinstance(each, NativeArray) else each for each in given])


def _for_query(call: Implementation, has_mode: bool) -> Implementation:
    def record(*given: Any) -> None:
        at_playback = has_mode and given[-1] == 1
        arguments = [target_of(each) if isinstance(each, Query) else each for each in given[: len(given) - has_mode]]
        call(*[each.entities if isinstance(each, EntityQuery) and not at_playback else each for each in arguments])

    return record


def _declare(owner: LibraryType, key: str) -> None:
    for signature, summary, call in _FOR_ONE:
        owner.add(signature.format(key=key).replace(", )", ")"), summary, call)
    for signature, summary, call in _FOR_MANY:
        owner.add(signature.format(key=key, target="Entity e", mode=""), summary, call)
        owner.add(signature.format(key=key, target="NativeArray<Entity> entities", mode=""), summary, _for_array(call))
        if owner is buffer:
            mode = ", EntityQueryCaptureMode queryCaptureMode = EntityQueryCaptureMode.AtRecord"
            filled = signature.format(key=key, target="EntityQuery entityQuery", mode=mode)
            owner.add(filled, summary, _for_query(call, "{mode}" in signature))


_declare(buffer, "")
_declare(writer, "int sortKey, ")

managed = api.type("static class EntityCommandBufferManagedComponentExtensions", "Records components that are classes.")
for _name, _call in (("Add", _add_value), ("Set", _set_value)):
    managed.add(
        f"static void {_name}Component<T>(this EntityCommandBuffer ecb, Entity e, T component) where T : class",
        "Records a change to a managed component.",
        extension(_call),
        managed=True,
    )
