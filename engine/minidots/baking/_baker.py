"""Bakers, and the record of what each run of one read and added."""

import typing
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from minidots._entities.entity_manager import parse_components
from minidots._errors import EngineError, message
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import Entity
from minidots._world import World
from minidots.baking._authoring import Authoring, GameObject, SceneSection, frozen
from minidots.baking._flags import TransformUsageFlags
from minidots.baking._transforms import world_matrix
from minidots.mathematics import float3

A = TypeVar("A", bound=Authoring)
B = TypeVar("B", bound=Authoring)
T = TypeVar("T")


@dataclass
class Record:
    """One run of one baker on one authoring component."""

    name: str
    game_object: GameObject
    primary: Entity
    world: World
    entity_for: Callable[[GameObject], Entity]  # Gives any object's primary entity, which it makes if need be.
    dependencies: list[tuple[str, Callable[[], Any], Any]] = field(default_factory=list)
    usage: dict[GameObject | Entity, TransformUsageFlags] = field(default_factory=dict)
    additional: list[Entity] = field(default_factory=list)
    added: dict[tuple[Entity, ComponentType], Any] = field(default_factory=dict)
    enabled: dict[tuple[Entity, type], bool] = field(default_factory=dict)

    def watch(self, what: str, read: Callable[[], T], *, deep: bool = True) -> T:
        value = read()
        self.dependencies.append((what, lambda: frozen(read(), not deep), frozen(value, not deep)))
        return value

    def change(self) -> str | None:
        """Names the first thing that the baker read and that has changed since, or gives None."""
        return next((f"{what} changed" for what, read, seen in self.dependencies if read() != seen), None)


class Baker(Generic[A]):
    """Subclass `Baker[YourAuthoring]` and write `bake`. One instance serves every object, so it keeps no state.

    What it reads through its own methods is recorded, and it runs again when any of that changes.
    """

    _record: Record

    def bake(self, authoring: A) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a method bake(self, authoring).")

    @property
    def game_object(self) -> GameObject:
        return self._record.game_object

    def get_entity(self, *arguments: GameObject | TransformUsageFlags | None) -> Entity:
        """`get_entity(flags)` is this object's own entity; `get_entity(other, flags)` another's, or a prefab's."""
        match arguments:
            case (TransformUsageFlags() as flags,):
                target = self.game_object
            case (GameObject() as target, TransformUsageFlags() as flags):
                pass
            case (None, TransformUsageFlags()):
                return Entity.NULL
            case _:
                raise TypeError("Call get_entity(TransformUsageFlags.…), or get_entity(game_object, flags).")
        self._record.usage[target] = self._record.usage.get(target, flags) | flags
        return self._record.entity_for(target)

    def create_additional_entity(self, flags: TransformUsageFlags) -> Entity:
        entity = self._record.world.create()
        self._record.additional.append(entity)
        self._record.usage[entity] = flags
        return entity

    def _require_own(self, entity: Entity) -> None:
        if entity != self._record.primary and entity not in self._record.additional:
            raise EngineError(message("not_bakers_entity", baker=self._record.name, entity=entity))

    def _add(self, entity: Entity, component: ComponentType, value: Any) -> None:
        self._require_own(entity)
        if component.cls is SceneSection:
            raise EngineError(message("baker_sets_section"))
        if (entity, component) in self._record.added:
            raise EngineError(
                message("baked_twice", baker=self._record.name, component=component.name, owner=self.game_object.name)
            )
        self._record.added[entity, component] = value

    def add_component(self, entity: Entity, *components: object) -> None:
        for component, value in parse_components(components).items():
            self._add(entity, component, value)

    def add_buffer(self, entity: Entity, element: type[T]) -> list[T]:
        """Returns a list, whose contents when `bake` returns become the buffer's."""
        if component_type(element).kind != "buffer":
            raise EngineError(f"{element.__name__} is not a buffer. Declare it @component(buffer=True).")
        elements: list[T] = []
        self._add(entity, component_type(element), elements)
        return elements

    def set_component_enabled(self, entity: Entity, kind: type, enabled: bool) -> None:
        if (entity, component_type(kind)) not in self._record.added:
            raise EngineError(message("baker_did_not_add", baker=self._record.name, component=kind.__name__))
        self._record.enabled[entity, kind] = enabled

    def get_component(self, kind: type[B], game_object: GameObject | None = None) -> B | None:
        """Depends on the component's fields or, if there is none, on its absence."""
        owner = game_object or self.game_object
        return self._record.watch(f"{kind.__name__} on {owner.name}", lambda: owner.get_component(kind))

    def get_position(self, game_object: GameObject | None = None) -> float3:
        """In world space, so it depends on the transforms of all the object's ancestors too."""
        owner = game_object or self.game_object
        return self._record.watch(f"the position of {owner.name}", lambda: world_matrix(owner).c3.xyz)

    def get_parent(self) -> GameObject | None:
        owner = self.game_object
        return self._record.watch(f"the parent of {owner.name}", lambda: owner.parent, deep=False)

    def get_children(self) -> tuple[GameObject, ...]:
        owner = self.game_object
        return self._record.watch(f"the children of {owner.name}", lambda: owner.children)

    def depends_on(self, asset: T) -> T:
        """For any other object whose fields the baker reads, as it would a ScriptableObject's."""
        return self._record.watch(getattr(asset, "name", type(asset).__name__), lambda: asset)


def authoring_type_of(baker: type[Baker[Any]]) -> type[Authoring]:
    """The `A` of its `Baker[A]`."""
    for base in getattr(baker, "__orig_bases__", ()):
        for argument in typing.get_args(base):
            if isinstance(argument, type) and issubclass(argument, Authoring):
                return argument
    raise TypeError(f"Say what {baker.__name__} bakes, as in `class {baker.__name__}(Baker[ZombieAuthoring])`.")


def run_baker(baker: Baker[A], authoring: A, record: Record) -> None:
    """Bakes one authoring component. What the baker reads and adds goes into the record."""
    baker._record = record
    baker.bake(authoring)
