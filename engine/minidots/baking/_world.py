"""The baking world, which runs the bakers whose inputs have changed and keeps the rest of their work."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from minidots._entities.snapshot import capture, restore
from minidots._errors import EngineError, message
from minidots._systems.system import System
from minidots._types.components import ComponentType, LinkedEntityGroup, Prefab, component_type, type_and_value
from minidots._types.entity import Entity, EntityArray
from minidots._world import World
from minidots.baking._authoring import Authoring, GameObject, SceneSection, SceneSectionComponent, SubScene
from minidots.baking._baker import Baker, Record, authoring_type_of, run_baker
from minidots.baking._flags import TransformUsageFlags as Flags
from minidots.baking._transforms import fill_gaps, keeps_parent, transform_components

Key = tuple[Baker[Any], GameObject, Authoring]
Outputs = dict[tuple[Entity, ComponentType], Any]

_UNKNOWN = object()


class BakerRun(NamedTuple):
    baker: type[Baker[Any]]
    game_object: GameObject
    reason: str


class BakingWorld:
    """Edit the scene's objects, and call `bake` again. `systems` are baking systems, which run after the bakers."""

    def __init__(
        self, scene: SubScene, bakers: Iterable[type[Baker[Any]]], systems: Iterable[type[System]] = ()
    ) -> None:
        self.scene, self.world = scene, World(f"Baking world of {scene.name}")
        self.world.add_systems(*systems)
        self._bakers = [_instantiated(baker) for baker in bakers]
        self._primaries: dict[GameObject, Entity] = {}
        self._records: dict[Key, Record] = {}
        self._applied: Outputs = {}
        self._unused: set[Entity] = set()
        self._is_whole = False  # Whether the last bake ran to its end.

    def bake(self) -> list[BakerRun]:
        """Brings the entities up to date, and says which bakers had to run and why."""
        self._is_whole = False
        runs, records = [], {}
        objects = dict.fromkeys(self.scene.objects())
        prefabs: list[GameObject] = []
        queue = list(objects)
        for game_object in queue:  # It grows as bakers refer to prefabs.
            for key in self._work_for(game_object):
                record = self._records.get(key)
                if reason := record.change() if record else "not baked before":
                    record = self._run(key)
                    runs.append(BakerRun(type(key[0]), game_object, reason))
                assert record is not None
                records[key] = record
                for target in record.usage:
                    if isinstance(target, GameObject) and target not in objects:
                        while target.parent:
                            target = target.parent
                        members = [member for member in target.hierarchy() if member not in objects]
                        prefabs.append(target)
                        objects.update(dict.fromkeys(members))
                        queue += members
        self._unused.update(entity for old in self._records.values() for entity in old.additional)
        self._records = records
        self._apply(self._outputs(list(objects), prefabs), objects)
        self.world.update(0.0)
        self._is_whole = True
        return runs

    def entity_of(self, game_object: GameObject) -> Entity:
        """Its primary entity, in the baking world."""
        if game_object not in self._primaries:
            raise EngineError(f"{game_object.name} has not been baked: it is neither in the scene nor a used prefab.")
        return self._primaries[game_object]

    @property
    def entities(self) -> EntityArray:
        """What will reach the game. An object that no baker asked for, such as a folder, is left out."""
        return EntityArray(entity for entity in self.world.entities if entity not in self._unused)

    def load_into(self, world: World) -> dict[Entity, Entity]:
        """Copies the result into a game's world at once, and returns the new entities by the baked ones.

        It bakes first if there is no result: before the first bake, or after one that failed.
        """
        if not self._is_whole:
            self.bake()
        return restore(world, capture(self.world, self.entities), lambda _: Entity.NULL)

    def _work_for(self, game_object: GameObject) -> list[Key]:
        self._entity_for(game_object)
        for authoring in game_object.components:
            if not isinstance(authoring, Authoring):
                raise TypeError(
                    f"{game_object.name} has {authoring!r}, which is not an instance of an Authoring class."
                )
        return [
            (baker, game_object, authoring)
            for authoring in game_object.components
            for kind, baker in self._bakers
            if isinstance(authoring, kind)
        ]

    def _entity_for(self, game_object: GameObject) -> Entity:
        if game_object not in self._primaries:
            self._primaries[game_object] = self.world.create()
        return self._primaries[game_object]

    def _run(self, key: Key) -> Record:
        baker, game_object, authoring = key
        record = Record(type(baker).__name__, game_object, self._entity_for(game_object), self.world, self._entity_for)
        record.watch(f"{type(authoring).__name__} on {game_object.name}", lambda: authoring)
        try:
            run_baker(baker, authoring, record)
        except Exception as error:
            error.add_note(f"While {record.name} was baking {game_object.name}.")
            raise
        finally:
            self._unused.update(record.additional)  # They count as unused until a bake finishes.
        return record

    def _outputs(self, objects: list[GameObject], prefabs: list[GameObject]) -> Outputs:
        """Everything that the entities should have: what bakers added, then transforms, prefabs and sections."""
        outputs: Outputs = {}
        authors: dict[tuple[Entity, ComponentType], str] = {}
        usage: dict[GameObject, Flags] = dict.fromkeys(prefabs, Flags.DYNAMIC)
        additional: dict[GameObject, dict[Entity, Flags]] = {game_object: {} for game_object in objects}
        for record in self._records.values():
            for place in record.added:
                if place in authors:
                    raise EngineError(
                        message(
                            "baked_by_two",
                            first=authors[place],
                            second=record.name,
                            component=place[1].name,
                            owner=record.game_object.name,
                        )
                    )
                authors[place] = record.name
            outputs |= record.added
            for target, flags in record.usage.items():
                if isinstance(target, GameObject):
                    usage[target] = usage.get(target, flags) | flags
                else:
                    additional[record.game_object][target] = flags
        hanging = [(flags, game_object.parent) for game_object, flags in usage.items()]
        fill_gaps(usage, hanging + [(flags, owner) for owner, own in additional.items() for flags in own.values()])

        members = {member: root for root in prefabs for member in root.hierarchy()}
        groups: dict[GameObject, list[LinkedEntityGroup]] = {root: [] for root in prefabs}
        for game_object in objects:
            primary = self._primaries[game_object]
            own = ({primary: usage[game_object]} if game_object in usage else {}) | additional[game_object]
            for entity, flags in own.items():
                above = game_object.parent if entity == primary else game_object
                parent = self._primaries[above] if above and keeps_parent(flags, above, usage) else None
                components = transform_components(game_object, flags, parent, entity != primary)
                components.append(SceneSection(0 if game_object in members else _section(game_object)))
                if game_object in members:
                    components.append(Prefab)
                    groups[members[game_object]].append(LinkedEntityGroup(entity))
                for component, value in map(type_and_value, components):
                    outputs.setdefault((entity, component), value)
        for root, group in groups.items():
            outputs[self._primaries[root], component_type(LinkedEntityGroup)] = group
        return outputs

    def _apply(self, outputs: Outputs, objects: dict[GameObject, None]) -> None:
        """Makes the entities match `outputs`, changing only the components that differ from the last bake's."""
        world, used = self.world, {entity for entity, _ in outputs}
        for entity, component in self._applied.keys() - outputs.keys():
            del self._applied[entity, component]
            if world.exists(entity):  # A baking system may have destroyed it.
                world.remove(entity, component.cls)
        gone = [self._primaries.pop(game_object) for game_object in self._primaries.keys() - objects.keys()]
        doomed = (self._unused | set(gone)) - used - set(self._primaries.values())
        world.destroy(sorted(filter(world.exists, doomed), key=lambda entity: entity.index))
        self._unused = set(self._primaries.values()) - used
        for (entity, component), value in outputs.items():
            if self._applied.get((entity, component), _UNKNOWN) == value or not world.exists(entity):
                continue
            self._applied[entity, component] = _UNKNOWN  # If this fails half-way, the next bake redoes or undoes it.
            world.add(entity, component.cls if value is None or component.kind == "buffer" else value)
            if component.kind == "buffer":
                buffer: Any = world.buffer(entity, component.cls)
                buffer.clear()
                buffer.add_range(value or ())
            elif value is None and component.kind == "data":
                world.set(entity, component.layout.default)
            self._applied[entity, component] = value
        for record in self._records.values():
            for entity, component in record.added:
                if component.enableable and world.exists(entity):
                    world.set_component_enabled(
                        entity, component.cls, record.enabled.get((entity, component.cls), True)
                    )


def _instantiated(baker: type[Baker[Any]]) -> tuple[type[Authoring], Baker[Any]]:
    if not (isinstance(baker, type) and issubclass(baker, Baker)):
        raise TypeError(f"Expected a subclass of Baker, but got {baker!r}. List the classes, not instances.")
    return authoring_type_of(baker), baker()


def _section(game_object: GameObject | None) -> int:
    while game_object:
        if found := game_object.get_component(SceneSectionComponent):
            if found.section_index < 0:
                raise EngineError(message("negative_section", name=game_object.name, section=found.section_index))
            return found.section_index
        game_object = game_object.parent
    return 0
