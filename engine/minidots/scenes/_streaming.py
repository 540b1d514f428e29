"""The systems that resolve scenes' headers, and load and unload their sections."""

from dataclasses import dataclass, field
from typing import Any

from minidots._containers.blob import Blob
from minidots._entities.snapshot import capture, restore
from minidots._errors import EngineError
from minidots._systems.group import SystemGroup
from minidots._systems.standard import InitializationSystemGroup
from minidots._systems.system import System, SystemState, update_after, update_in_group
from minidots._types.components import LinkedEntityGroup
from minidots._types.entity import Entity, EntityArray
from minidots._world import World
from minidots.mathematics import float3
from minidots.scenes._components import (
    PostLoad,
    RequestSceneLoaded,
    ResolvedSectionEntity,
    SceneEntityReference,
    SceneReference,
    SceneSectionData,
    SceneTag,
    SectionMetadata,
    Status,
    StreamingState,
)
from minidots.scenes._disk import Disk, Read, advance
from minidots.scenes._format import SceneError, decode, header_name, section_name


@update_in_group(InitializationSystemGroup)
class SceneSystemGroup(SystemGroup):
    """Add `SceneSystemGroup(disk)` to a world. As in Unity, four sections stream at once and one arrives per update."""

    def __init__(self, disk: Disk, *, concurrent_streams: int = 4, moves_per_update: int = 1) -> None:
        self.disk, self.concurrent_streams, self.moves_per_update = disk, concurrent_streams, moves_per_update
        self.reads: dict[Entity, Read] = {}  # The files being read, by their meta entities.

    def on_create(self, state: SystemState) -> None:
        state.world.add_systems(ResolveSceneReferenceSystem, SceneSectionStreamingSystem)

    def on_update(self, state: SystemState) -> None:
        self.reads = {
            entity: read for entity, read in self.reads.items() if state.world.has(entity, RequestSceneLoaded)
        }
        advance(self.disk, list(self.reads.values()), state.delta_time)
        super().on_update(state)

    def progress(self, meta_entity: Entity) -> float:
        """How much of a header's or section's file has been read, from 0 to 1. It is 0 unless a read is under way."""
        read = self.reads.get(meta_entity)
        return min(1.0, 1 - read.left / read.size) if read and read.size else 0.0


@update_in_group(SceneSystemGroup)
class ResolveSceneReferenceSystem(System):
    """Reads each requested scene's header, and makes a meta entity for each section."""

    def on_update(self, state: SystemState) -> None:
        world, group = state.world, state.world.get_system(SceneSystemGroup)
        for scene in state.query(SceneReference, RequestSceneLoaded, with_none=ResolvedSectionEntity).entities:
            guid = world.get(scene, SceneReference).guid
            if scene not in group.reads:
                group.reads[scene] = Read(group.disk, header_name(guid.hex()))
            elif group.reads[scene].is_done:
                world.add(scene, ResolvedSectionEntity)
                try:
                    self._resolve(world, scene, guid, group.reads.pop(scene).data)
                except SceneError as error:
                    world.log(f"The header of scene {guid.hex()} could not be loaded: {error}.")

    def _resolve(self, world: World, scene: Entity, guid: bytes, data: bytes | None) -> None:
        groups, facts = decode(data, [])
        described = restore(world, groups, lambda _: Entity.NULL).values()
        with_metadata = {world.get(entity, SectionMetadata).section_index: entity for entity in described}
        request = world.get(scene, RequestSceneLoaded)
        world.add(scene, LinkedEntityGroup)
        world.buffer(scene, LinkedEntityGroup).add(LinkedEntityGroup(scene))
        for index, size, count, low, high in facts:
            section = with_metadata.get(index) or world.create()
            world.remove(section, SectionMetadata)
            world.add(section, SceneSectionData(guid, index, size, count, float3(*low), float3(*high)))
            world.add(section, SceneEntityReference(scene), *([] if request.disable_auto_load else [request]))
            world.buffer(scene, ResolvedSectionEntity).add(ResolvedSectionEntity(section))
            world.buffer(scene, LinkedEntityGroup).add(LinkedEntityGroup(section))


@dataclass
class _Content:
    """What has to be remembered of a loaded section. Other sections' references lead into section 0's `entities`."""

    blobs: list[Blob[Any]] = field(default_factory=list)
    entities: dict[Entity, Entity] = field(default_factory=dict)

    def dispose(self) -> None:
        for blob in self.blobs:
            blob.dispose()


@update_in_group(SceneSystemGroup)
@update_after(ResolveSceneReferenceSystem)
class SceneSectionStreamingSystem(System):
    """Makes each section's content follow its request. Section 0 loads first and unloads last."""

    def on_create(self, state: SystemState) -> None:
        self._contents: dict[Entity, _Content] = {}

    def on_update(self, state: SystemState) -> None:
        world, group = state.world, state.world.get_system(SceneSystemGroup)
        active = self.unload_unwanted()
        firsts = {now.scene: section for section, now in active.items() if now.section_index == 0}

        loading = [section for section in group.reads if section in active]
        arrived = [section for section in loading if group.reads[section].is_done][: group.moves_per_update]
        for section in arrived:
            self._arrive(world, section, group.reads.pop(section).data, firsts[active[section].scene])

        streams = len(loading) - len(arrived)
        waiting = state.query(
            Entity, SceneSectionData, SceneEntityReference, with_all=RequestSceneLoaded, with_none=StreamingState
        )
        for section, data, owner in list(waiting):
            first = firsts.get(owner.scene_entity)
            if first and world.get(first, StreamingState).status == Status.FAILED:
                world.add(section, StreamingState(Status.FAILED, owner.scene_entity, data.section_index))
            elif streams < group.concurrent_streams and (data.section_index == 0 or first in self._contents):
                group.reads[section] = Read(group.disk, section_name(data.guid.hex(), data.section_index))
                world.add(section, StreamingState(Status.LOADING, owner.scene_entity, data.section_index))
                streams += 1

    def unload_unwanted(self, only_of: Entity | None = None) -> dict[Entity, StreamingState]:
        """Unloads the sections without a request, of one scene or of all, and returns those that stay."""
        world = self.state.world
        active = {
            section: now for section, now in self.state.query(Entity, StreamingState) if only_of in (None, now.scene)
        }
        for section, now in sorted(active.items(), key=lambda item: -item[1].section_index):
            held = now.section_index == 0 and any(
                other.scene == now.scene and other.section_index and other.status != Status.FAILED
                for other in active.values()
            )
            if not held and not world.has(section, RequestSceneLoaded):
                if section in self._contents:
                    world.destroy(world.query(shared=SceneTag(section), include_prefabs=True, include_disabled=True))
                    self._contents.pop(section).dispose()
                world.remove(section, StreamingState)
                del active[section]
        return active

    def _arrive(self, world: World, section: Entity, data: bytes | None, first: Entity) -> None:
        now, content = world.get(section, StreamingState), _Content()
        post_load = world.get(now.scene, PostLoad) if world.has(now.scene, PostLoad) else PostLoad()
        world.ref(section, StreamingState).status = Status.FAILED
        try:
            shared = self._contents[first].entities if now.section_index else {}
            content.entities = _move_in(world, section, decode(data, content.blobs)[0], post_load, shared)
        except (EngineError, ValueError) as error:
            content.dispose()
            guid = world.get(section, SceneSectionData).guid.hex()
            world.log(f"Section {now.section_index} of scene {guid} could not be loaded: {str(error).rstrip('.')}.")
        else:
            self._contents[section] = content
            world.ref(section, StreamingState).status = Status.LOADED


def _move_in(
    world: World, section: Entity, groups: Any, post_load: PostLoad, section_zero: dict[Entity, Entity]
) -> dict[Entity, Entity]:
    """Loads a section in a world of its own, and only then moves it over. Returns its entities by their baked names."""
    # While the section is apart, a reference into section 0 is parked as a negative index. Version 0 tells it
    # from a command buffer's placeholder.
    parked = list(section_zero)
    places = {entity: Entity(-1 - place, 0) for place, entity in enumerate(parked)}
    with World("Streaming world", log=world.log) as apart:
        staged = restore(apart, groups, lambda entity: places.get(entity, Entity.NULL))
        settings = apart.create(*post_load.components)
        apart.add_systems(*post_load.systems)
        apart.update(0.0)
        leaving = capture(apart, EntityArray(entity for entity in apart.entities if entity != settings))

    def unpark(entity: Entity) -> Entity:
        return section_zero[parked[-1 - entity.index]] if entity.index < 0 else Entity.NULL

    arrived = restore(world, leaving, unpark, SceneTag(section))
    return {baked: arrived[entity] for baked, entity in staged.items() if entity in arrived}
