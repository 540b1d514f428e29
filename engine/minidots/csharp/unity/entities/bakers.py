"""Bakers. A program's baker is an ordinary object, which an engine `Baker` of its own calls."""

from functools import partial
from types import new_class
from typing import Any, ClassVar

from minidots import Entity, baking, component
from minidots._containers.blob import blob_bytes
from minidots._queries.buffer import loose_buffer
from minidots._types.components import component_type
from minidots.baking import TransformUsageFlags
from minidots.values import load, store

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import InvalidOperationException
from .._declaring import attribute, constant, nothing
from ..objects import SEARCHES, Transform, components_on, first, is_alive, owner_of
from .components import blank
from .hashes import hash_of
from .manager import DATA, ELEMENT, SHARED

api = Namespace("Unity.Entities")

api.type(
    "enum TransformUsageFlags { None = 0, Renderable = 1, Dynamic = 2, WorldSpace = 4, NonUniformScale = 8, "
    "ManualOverride = 16 }",
    "What an entity needs its transform for. The flags from all bakers are combined.",
)
attribute(api, "BakingType", "Keeps a component in the baking world, out of the game.")
attribute(api, "TemporaryBakingType", "Keeps a component in the baking world, out of the game.")


@component
class BakingOnlyEntity:
    pass


api.type("struct BakingOnlyEntity : IComponentData", "Keeps an entity out of the game.", python=BakingOnlyEntity)


class ProgramBaker:
    """The base of a program's baker. `_host` is the engine's baker that calls it."""

    _host: "Host"


class Host(baking.Baker[Any]):
    info: ClassVar[Any]
    authoring_type: ClassVar[Any]

    def __init__(self) -> None:
        self.this = self.info.new()
        self.this._host = self

    def bake(self, authoring: Any) -> None:
        if type(authoring) is self.authoring_type and authoring._enabled:
            self.this._bake(authoring)

    def find(self, search: Implementation, start: Any, kind: Any) -> list[Any]:
        """Depends on which components the search finds, and on the fields of each."""
        found = self._record.watch(f"the {kind.name} components", lambda: components_on(search(start), kind))
        for each in found:
            if isinstance(each, Transform):
                self._record.watch(f"the transform of {owner_of(each).name}", partial(_placing, owner_of(each)))
            else:
                self.depends_on(each)
        return found


def _placing(owner: Any) -> list[Any]:
    return [(each.position, each.rotation, each.scale) for each in owner.ancestry()]


def baker_class(info: Any, authoring: Any) -> Any:
    kind = info.info_of(authoring).python
    made: Any = new_class(info.name, (Host, baking.Baker[kind]))  # type: ignore[valid-type]
    made.info, made.authoring_type = info, kind
    return made


base = api.type("abstract class IBaker", "What every baker can do.", python=ProgramBaker)
baker = api.type(
    "abstract class Baker<TAuthoringType> : IBaker where TAuthoringType : UnityEngine.Component",
    "Turns one kind of authoring component into an entity's components.",
    python=constant(ProgramBaker),
)
baker.add("protected Baker()", "The baking world makes its bakers.", nothing)
baker.add("abstract void Bake(TAuthoringType authoring)", "Runs for each such component.", attribute="_bake")


def _own_entity(host: Host, flags: int) -> Entity:
    return host.get_entity(TransformUsageFlags(flags))


def _entity_of(host: Host, target: Any, flags: int) -> Entity:
    return host.get_entity(owner_of(target) if is_alive(target) else None, TransformUsageFlags(flags))


def _additional(host: Host, flags: int, is_baking_only: bool, name: str) -> Entity:
    entity = host.create_additional_entity(TransformUsageFlags(flags))
    if is_baking_only:
        host.add_component(entity, BakingOnlyEntity)
    return entity


def _add(host: Host, kind: Any, entity: Entity, *value: Any) -> None:
    host.add_component(entity, *(value or [blank(kind)]))


def _added(host: Host, kind: Any, entity: Entity) -> tuple[Entity, Any]:
    key = entity, component_type(kind)
    if key not in host._record.added:
        raise InvalidOperationException(
            f"A baker can change only what it added, and this one added no {kind.__name__}."
        )
    return key


def _set(host: Host, kind: Any, entity: Entity, value: Any) -> None:
    host._record.added[_added(host, kind, entity)] = value


def _add_buffer(host: Host, kind: Any, entity: Entity) -> Any:
    host.add_buffer(entity, kind)
    return _set_buffer(host, kind, entity)


def _set_buffer(host: Host, kind: Any, entity: Entity) -> Any:
    buffer = host._record.added[_added(host, kind, entity)] = loose_buffer(component_type(kind))
    return buffer


_FLAGS, _OBJECT = "TransformUsageFlags flags", "UnityEngine.GameObject"
_ADDS = "Adds a component to one of the baker's own entities."
_MEMBERS: list[tuple[str, str, Implementation]] = [
    (f"Entity GetEntity({_FLAGS})", "The entity of the GameObject that is being baked.", _own_entity),
    (
        f"Entity GetEntity({_OBJECT} authoring, {_FLAGS})",
        "The entity of another GameObject, or of a prefab.",
        _entity_of,
    ),
    (
        f"Entity GetEntity(UnityEngine.Component authoring, {_FLAGS})",
        "The entity of a component's GameObject.",
        _entity_of,
    ),
    (
        "Entity CreateAdditionalEntity(TransformUsageFlags transformUsageFlags, bool bakingOnlyEntity = false, "
        'string entityName = "")',
        "Makes another entity that belongs to this baker.",
        _additional,
    ),
    (f"void AddTransformUsageFlags({_FLAGS})", "Adds flags to this GameObject's entity.", _own_entity),
    ("void AddComponent<T>(Entity entity)", f"{_ADDS} It is all zero.", _add),
    (f"void AddComponent<T>(Entity entity, in T component) {DATA}", _ADDS, _add),
    (
        "void AddComponent(Entity entity, ComponentType componentType)",
        _ADDS,
        lambda host, e, use: _add(host, use.kind, e),
    ),
    (
        "void AddComponent(Entity entity, in ComponentTypeSet componentTypeSet)",
        "Adds several components, all zero.",
        lambda host, entity, kinds: host.add_component(entity, *map(blank, kinds)),
    ),
    ("void AddComponentObject<T>(Entity entity, T component) where T : class", "Adds a managed component.", _add),
    (f"void AddSharedComponent<T>(Entity entity, T component) {SHARED}", "Adds a shared component.", _add),
    (f"void SetComponent<T>(Entity entity, in T component) {DATA}", "Sets a component that this baker added.", _set),
    (
        "void SetComponentEnabled<T>(Entity entity, bool enabled) where T : struct, IEnableableComponent",
        "Sets the enabled bit of a component that this baker added.",
        lambda host, kind, entity, enabled: host.set_component_enabled(entity, kind, enabled),
    ),
    (
        f"DynamicBuffer<T> AddBuffer<T>(Entity entity) {ELEMENT}",
        "Adds a buffer, and returns it to be filled.",
        _add_buffer,
    ),
    (f"DynamicBuffer<T> SetBuffer<T>(Entity entity) {ELEMENT}", "Empties a buffer that this baker added.", _set_buffer),
    (
        f"void AppendToBuffer<T>(Entity entity, T element) {ELEMENT}",
        "Adds an element to a buffer that this baker added.",
        lambda host, kind, entity, element: host._record.added[_added(host, kind, entity)].add(element),
    ),
    (
        "void AddBlobAsset<T>(ref BlobAssetReference<T> blobAssetReference, out Hash128 objectHash) "
        "where T : unmanaged",
        "Hands a blob asset to the scene, which keeps it alive.",
        lambda host, kind, blob, place: store(place, hash_of(blob_bytes(load(blob)))),
    ),
    (
        "T DependsOn<T>(T dependency) where T : UnityEngine.Object",
        "Makes Unity bake again when this asset changes.",
        lambda host, kind, asset: host.depends_on(asset),
    ),
    ("string GetName()", "The GameObject's name.", lambda host: host.game_object.name),
    ("bool IsActive()", "Whether the GameObject is active.", lambda host: host.game_object.is_active),
    ("bool IsStatic()", "Whether the GameObject is marked as never moving.", lambda host: host.game_object.is_static),
    (f"{_OBJECT} GetParent()", "The GameObject above, or null.", lambda host: host.get_parent()),
    ("int GetChildCount()", "How many children the GameObject has.", lambda host: len(host.get_children())),
    (f"{_OBJECT}[] GetChildren()", "The GameObject's children.", lambda host: [*host.get_children()]),
]


def _on_host(call: Implementation) -> Implementation:
    return lambda this, *rest: call(this._host, *rest)


for _signature, _summary, _call in _MEMBERS:
    base.add(_signature, _summary, _on_host(_call))


def _declare_finding(ending: str, where: str, search: Implementation) -> None:
    def find(this: ProgramBaker, kind: Any, start: Any = None) -> list[Any]:
        return this._host.find(search, owner_of(start) if start else this._host.game_object, kind)

    for parameter in ("", f"{_OBJECT} gameObject", "UnityEngine.Component component"):
        summary = f"The first of this type {where}, or null. Unity bakes again when it changes."
        base.add(f"T GetComponent{ending}<T>({parameter})", summary, lambda *given: first(find(*given)), described=True)
        base.add(f"T[] GetComponents{ending}<T>({parameter})", f"Each of this type {where}.", find, described=True)


for _ending, (_where, _search) in SEARCHES.items():
    _declare_finding(_ending, _where, _search)
