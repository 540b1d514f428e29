"""`EntityManager`: creating, changing and destroying entities on the main thread."""

from collections.abc import Callable
from typing import Any

from minidots import Disabled, Entity, EntityArray, NativeArray, NativeList, Simulate, uint
from minidots._queries.context import store_of
from minidots._types.components import component_type
from minidots.values import zero

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import ArgumentException
from .._declaring import itself
from ..collections.allocators import allocator_for, array_of
from ..collections.strings import fixed_text
from ..objects import Component
from .components import TypeUse, blank, declare_object, kinds_of, require_stored, starts_as_zero, value_of
from .queries import Description, Query, declare_query_makers

api = Namespace("Unity.Entities")

archetype = api.type("struct EntityArchetype", "A set of component types.", handle=True)
archetype.add("bool Valid { get; }", "Whether it has been made.", lambda this: this is not None)
archetype.add(
    "int TypesCount { get; }", "How many types it has, counting the entity.", lambda this: len(this.types) + 1
)
archetype.add("int ChunkCapacity { get; }", "How many of its entities fit in a chunk.", lambda this: this.view.capacity)
archetype.add("int ChunkCount { get; }", "How many chunks it has now.", lambda this: len(this.view.chunk_counts))
archetype.add(
    "static bool operator ==(EntityArchetype a, EntityArchetype b)", "Compares the sets.", lambda a, b: a is b
)
archetype.add(
    "static bool operator !=(EntityArchetype a, EntityArchetype b)", "Compares the sets.", lambda a, b: a is not b
)

manager = api.type("struct EntityManager", "Creates a world's entities, and reads and changes them.", handle=True)
declare_query_makers(manager, "CreateEntityQuery")

DATA = "where T : unmanaged, IComponentData"
ELEMENT = "where T : unmanaged, IBufferElementData"
SHARED = "where T : unmanaged, ISharedComponentData"
ALLOCATOR = "Unity.Collections.Allocator allocator"
_SEVERAL = ("NativeArray<Entity> entities", "EntityQuery entityQuery")


def target_of(given: Any) -> Any:
    """An entity, an array of them or a query, as the engine takes it."""
    if isinstance(given, Query):
        return given.engine
    return EntityArray(given.view().copy()) if isinstance(given, NativeArray) else given


def blanks_of(archetype: Any) -> list[Any]:
    return [blank(component.cls) for component in archetype.components]


def _fill(array: Any, entities: EntityArray) -> None:
    for index, made in enumerate(entities):
        array[index] = made


@manager.member("EntityArchetype CreateArchetype(params ComponentType[] types)")
def _create_archetype(world: Any, uses: list[TypeUse]) -> Any:
    """Names a set of types, to create entities with."""
    return store_of(world).archetype(frozenset(map(component_type, kinds_of(uses))))


@manager.member("Entity CreateEntity()", "Entity CreateEntity(params ComponentType[] types)")
def _create(world: Any, uses: Any = ()) -> Any:
    """Makes an entity with these components, all zero."""
    return world.create(*[blank(require_stored(kind)) for kind in kinds_of(uses)])


def _create_many(world: Any, archetype: Any, count: int) -> Any:
    return world.create(*blanks_of(archetype), count=count)


def add(world: Any, target: Any, *kinds: Any) -> None:
    """Adds components that are all zero, and leaves alone those that an entity has."""
    unusual = [kind for kind in map(require_stored, kinds) if not starts_as_zero(kind)]
    listed = [target] if isinstance(target, Entity) else getattr(target, "entities", target) if unusual else ()
    lacking = {kind: [each for each in listed if not world.has(each, kind)] for kind in unusual}
    world.add(target, *kinds)
    for kind, entities in lacking.items():
        world.set(entities, zero(kind))


def _living(world: Any, given: Any) -> Any:
    """Unity passes over an entity that is already destroyed."""
    target = target_of(given)
    if isinstance(target, Entity):
        return target if world.exists(target) else EntityArray()
    return target[store_of(world).entities.alive(target)] if isinstance(target, EntityArray) else target


def _add_one(world: Any, entity: Entity, kind: Any) -> bool:
    had = world.has(entity, require_stored(kind))
    add(world, entity, kind)
    return not had


def _add_value(world: Any, kind: Any, entity: Entity, value: Any) -> bool:
    had = world.has(entity, require_stored(kind))
    world.add(entity, kind if value is None else value)
    return not had


def _add_object(world: Any, entity: Entity, value: Any) -> None:
    if value is None:
        raise ArgumentException("The component is null. Pass an object of a class that implements IComponentData.")
    if isinstance(value, Component):  # As in Unity, an entity can hold a part of a GameObject.
        declare_object(type(value))
    component_type(type(value))
    world.add(entity, value)


def _remove_one(world: Any, entity: Entity, kind: Any) -> bool:
    had: bool = world.has(entity, kind)
    world.remove(_living(world, entity), kind)
    return had


def _add_buffer(world: Any, kind: Any, entity: Entity) -> Any:
    world.add(entity, require_stored(kind))
    return world.buffer(entity, kind)


def _add_values(world: Any, kind: Any, query: Query, values: Any) -> None:
    entities = query.engine.entities
    if len(values) != len(entities):
        raise ArgumentException(f"The array has {len(values)} elements, but the query {len(entities)} entities.")
    world.add(entities, kind)
    world.write(entities, kind, values.view())


def _create_singleton(world: Any, kind: Any, *rest: Any) -> Any:
    if world.has_singleton(kind):
        raise ArgumentException(f"An entity has {kind.__name__} already, so another would not be a singleton.")
    made = world.create(rest[0] if len(rest) == 2 else blank(kind))
    _names(world)[made] = str(rest[-1])
    return made


def _names(world: Any) -> dict[Entity, str]:
    return vars(world).setdefault("_entity_names", {})  # type: ignore[no-any-return]


def get(world: Any, kind: Any, entity: Entity) -> Any:
    return value_of(kind, world.get(entity, kind))


def set_value(world: Any, kind: Any, entity: Any, value: Any) -> None:
    world.set(target_of(entity), value)


def has(world: Any, kind: Any, entity: Entity) -> Any:
    return world.has(entity, kind)


def buffer(world: Any, kind: Any, entity: Entity, is_read_only: bool = False) -> Any:
    return world.get(entity, kind) if is_read_only else world.buffer(entity, kind)


def _by_type(call: Callable[..., Any]) -> Implementation:
    """From a method that takes `<T>`, the one that takes a `ComponentType` after the entity."""
    return lambda world, target, use, *rest: call(world, use.kind, target, *rest)


def _unique_values(world: Any, kind: Any, place: Any, allocator: int) -> None:
    chunks = world.query(with_all=kind, include_prefabs=True, include_disabled=True).chunks
    made = NativeList(kind, allocator_for(allocator))
    for value in dict.fromkeys([zero(kind), *(chunk[kind] for chunk in chunks)]):
        made.add(value)
    place._store(made)


def _is_enabled(world: Any, kind: Any, entity: Entity) -> Any:
    return (kind is Simulate and not world.has(entity, kind)) or world.is_component_enabled(entity, kind)


def _set_enabled(world: Any, kind: Any, target: Any, enabled: bool) -> None:
    if kind is Simulate and isinstance(target, Entity) and not world.has(target, kind):
        world.add(target, kind)  # In Unity every entity has it.
    world.set_component_enabled(target_of(target), kind, enabled)


_MANY = "Makes that many entities at once, which is far quicker than one by one."
_COPIES = "Copies an entity and its linked group, without `Prefab`."
_ADDS, _REMOVES = "Adds a component, all zero, unless it is there.", "Removes a component, if it is there."
_ENABLES = "Sets a component's enabled bit. Nothing moves."
_MEMBERS: list[tuple[str, str, Implementation]] = [
    ("World World { get; }", "The world that it belongs to.", itself),
    ("WorldUnmanaged WorldUnmanaged { get; }", "The world that it belongs to.", itself),
    ("uint GlobalSystemVersion { get; }", "Rises with each system's update.", lambda world: uint(world.version)),
    (
        "EntityQuery UniversalQuery { get; }",
        "Matches every entity, even prefabs and disabled ones.",
        lambda world: Query(world, Description((), {"flags": 3})),
    ),
    ("void CompleteAllTrackedJobs()", "Completes every job of the world.", lambda world: world.complete_all_jobs()),
    (
        "void CompleteDependencyBeforeRO<T>()",
        "Completes the jobs that write this type.",
        lambda world, kind: _wait(world, kind, False),
    ),
    (
        "void CompleteDependencyBeforeRW<T>()",
        "Completes the jobs that read or write this type.",
        lambda world, kind: _wait(world, kind, True),
    ),
    (
        "Entity CreateEntity(EntityArchetype archetype)",
        "Makes an entity with these components, all zero.",
        lambda world, archetype: world.create(*blanks_of(archetype)),
    ),
    ("void CreateEntity(EntityArchetype archetype, int entityCount)", _MANY, _create_many),
    (
        "void CreateEntity(EntityArchetype archetype, NativeArray<Entity> entities)",
        "Fills the array with new entities.",
        lambda world, archetype, array: _fill(array, _create_many(world, archetype, len(array))),
    ),
    (
        f"NativeArray<Entity> CreateEntity(EntityArchetype archetype, int entityCount, {ALLOCATOR})",
        _MANY,
        lambda world, archetype, count, allocator: array_of(Entity, _create_many(world, archetype, count), allocator),
    ),
    (f"Entity CreateSingleton<T>(FixedString64Bytes name = default) {DATA}", "Makes a singleton.", _create_singleton),
    (
        f"Entity CreateSingleton<T>(T componentData, FixedString64Bytes name = default) {DATA}",
        "Makes a singleton with this value.",
        _create_singleton,
    ),
    (
        f"Entity CreateSingletonBuffer<T>(FixedString64Bytes name = default) {ELEMENT}",
        "Makes a singleton that has an empty buffer.",
        _create_singleton,
    ),
    ("Entity Instantiate(Entity srcEntity)", _COPIES, lambda world, prefab: world.instantiate(prefab)),
    (
        "void Instantiate(Entity srcEntity, NativeArray<Entity> outputEntities)",
        "Fills the array with copies of an entity.",
        lambda world, prefab, array: _fill(array, world.instantiate(prefab, len(array))),
    ),
    (
        f"NativeArray<Entity> Instantiate(Entity srcEntity, int instanceCount, {ALLOCATOR})",
        _MANY,
        lambda world, prefab, count, allocator: array_of(Entity, world.instantiate(prefab, count), allocator),
    ),
    ("bool Exists(Entity entity)", "Whether it has not been destroyed.", lambda world, entity: world.exists(entity)),
    (
        "NativeArray<Entity> GetAllEntities(Unity.Collections.Allocator allocator = Unity.Collections.Allocator.Temp)",
        "Every entity, even prefabs and disabled ones.",
        lambda world, allocator: array_of(Entity, world.entities, allocator),
    ),
    ("bool HasComponent<T>(Entity entity)", "Whether the entity has this type, enabled or not.", has),
    ("bool HasComponent(Entity entity, ComponentType type)", "Whether the entity has this type.", _by_type(has)),
    (f"bool HasBuffer<T>(Entity entity) {ELEMENT}", "Whether the entity has this buffer.", has),
    (
        "int GetComponentCount(Entity entity)",
        "How many components it has.",
        lambda w, e: len(w.chunk_of(e).archetype.types),
    ),
    ("bool AddComponent<T>(Entity entity)", _ADDS, lambda world, kind, entity: _add_one(world, entity, kind)),
    (
        "bool AddComponent(Entity entity, ComponentType componentType)",
        _ADDS,
        lambda w, e, use: _add_one(w, e, use.kind),
    ),
    (f"bool AddComponentData<T>(Entity entity, T componentData) {DATA}", "Adds a component, and sets it.", _add_value),
    (
        f"void AddComponentData<T>(EntityQuery entityQuery, NativeArray<T> componentArray) {DATA}",
        "Adds a component to each entity, with the values in the query's order.",
        _add_values,
    ),
    (f"DynamicBuffer<T> AddBuffer<T>(Entity entity) {ELEMENT}", "Adds a buffer unless it is there.", _add_buffer),
    ("bool RemoveComponent<T>(Entity entity)", _REMOVES, lambda world, kind, entity: _remove_one(world, entity, kind)),
    (
        "bool RemoveComponent(Entity entity, ComponentType componentType)",
        _REMOVES,
        lambda world, entity, use: _remove_one(world, entity, use.kind),
    ),
    (
        f"T GetComponentData<T>(Entity entity) {DATA}",
        "A copy of the component, once the jobs that write it are done.",
        get,
    ),
    (f"void SetComponentData<T>(Entity entity, T componentData) {DATA}", "Sets a component that is there.", set_value),
    (
        f"DynamicBuffer<T> GetBuffer<T>(Entity entity, bool isReadOnly = false) {ELEMENT}",
        "The entity's buffer.",
        buffer,
    ),
    (f"T GetSharedComponent<T>(Entity entity) {SHARED}", "The shared value of the entity's chunk.", get),
    (
        "T GetSharedComponentManaged<T>(Entity entity) where T : struct, ISharedComponentData",
        "The same, for a shared component that Unity keeps on the managed heap, such as `RenderMeshArray`.",
        get,
    ),
    (
        f"bool AddSharedComponent<T>(Entity entity, T componentData) {SHARED}",
        "Adds a shared component, which moves the entity to a chunk with that value.",
        _add_value,
    ),
    (
        f"void GetAllUniqueSharedComponents<T>(out NativeList<T> sharedComponentValues, {ALLOCATOR}) {SHARED}",
        "The default value, and then each other that some chunk has.",
        _unique_values,
    ),
    ("T GetComponentObject<T>(Entity entity)", "A managed component.", get),
    (
        "void AddComponentObject(Entity entity, object componentData)",
        "Adds a managed component.",
        _add_object,
    ),
    (
        "bool IsComponentEnabled<T>(Entity entity) where T : IEnableableComponent",
        "Whether the component's enabled bit is set.",
        _is_enabled,
    ),
    (
        "bool IsComponentEnabled(Entity entity, ComponentType componentType)",
        "Whether the component's enabled bit is set.",
        _by_type(_is_enabled),
    ),
    ("bool IsEnabled(Entity entity)", "Whether it lacks `Disabled`.", lambda world, e: not world.has(e, Disabled)),
    ("string GetName(Entity entity)", "The name for debugging.", lambda world, e: _names(world).get(e, "")),
    (
        "void GetName(Entity entity, out FixedString64Bytes name)",
        "The name for debugging.",
        lambda world, entity, place: place._store(fixed_text(64, _names(world).get(entity, ""))),
    ),
    (
        "void SetName(Entity entity, FixedString64Bytes name)",
        "Gives the entity a name for debugging.",
        lambda world, entity, name: _names(world).update({entity: str(name)}),
    ),
]
for _target in ("Entity entity", *_SEVERAL):
    _MEMBERS += [
        (
            f"void DestroyEntity({_target})",
            "Destroys entities, with their linked groups.",
            lambda world, target: world.destroy(_living(world, target)),
        ),
        (
            f"void AddComponent({_target}, in ComponentTypeSet componentTypeSet)",
            "Adds several components in one move.",
            lambda world, target, kinds: add(world, target_of(target), *kinds),
        ),
        (
            f"void RemoveComponent({_target}, in ComponentTypeSet componentTypeSet)",
            "Removes several components in one move.",
            lambda world, target, kinds: world.remove(_living(world, target), *kinds),
        ),
        (
            f"void SetSharedComponent<T>({_target}, T componentData) {SHARED}",
            "Moves entities to chunks with this shared value.",
            set_value,
        ),
        (
            f"void SetEnabled({_target}, bool enabled)",
            "Adds or removes `Disabled`, on linked groups too.",
            lambda world, target, enabled: world.set_enabled(target_of(target), enabled),
        ),
    ]
for _target in ("Entity entity", "EntityQuery query"):
    _MEMBERS += [
        (f"void SetComponentEnabled<T>({_target}, bool value) where T : IEnableableComponent", _ENABLES, _set_enabled),
        (
            f"void SetComponentEnabled({_target}, ComponentType componentType, bool value)",
            _ENABLES,
            _by_type(_set_enabled),
        ),
    ]


def _add_all(world: Any, kind: Any, target: Any) -> None:
    add(world, target_of(target), kind)


def _remove_all(world: Any, kind: Any, target: Any) -> None:
    world.remove(_living(world, target), kind)


def _wait(world: Any, kind: Any, writes: bool) -> None:
    store = store_of(world)
    store.wait(store.pool.tables_for(component_type(kind)), writes)


for _target in _SEVERAL:
    _MEMBERS += [
        (f"void AddComponent<T>({_target})", _ADDS, _add_all),
        (f"void AddComponent({_target}, ComponentType componentType)", _ADDS, _by_type(_add_all)),
        (f"void RemoveComponent<T>({_target})", _REMOVES, _remove_all),
        (f"void RemoveComponent({_target}, ComponentType componentType)", _REMOVES, _by_type(_remove_all)),
        (
            f"void AddSharedComponent<T>({_target}, T componentData) {SHARED}",
            "Adds a shared component with this value.",
            lambda world, kind, target, value: world.add(target_of(target), value),
        ),
    ]
for _signature, _summary, _call in _MEMBERS:
    manager.add(_signature, _summary, _call)

# As in Unity these are extension methods, so that they are tried only when the type is not unmanaged.
managed = api.type("static class EntityManagerManagedComponentExtensions", "Reaches components that are classes.")
_CLASS = "where T : class, IComponentData, new()"


def extension(call: Implementation) -> Implementation:
    return lambda kind, world, *rest: call(world, kind, *rest)


for _signature, _summary, _call in (
    ("T GetComponentData<T>(this EntityManager manager, Entity entity)", "The component's object.", get),
    ("void SetComponentData<T>(this EntityManager manager, Entity entity, T componentData)", "Replaces it.", set_value),
    ("void AddComponentData<T>(this EntityManager manager, Entity entity, T componentData)", "Adds it.", _add_value),
):
    managed.add(f"static {_signature} {_CLASS}", _summary, extension(_call), managed=True)
