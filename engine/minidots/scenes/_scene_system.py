"""What Unity's static `SceneSystem` offers. Loading only leaves a request, on which the streaming systems act."""

from collections.abc import Iterable

from minidots._errors import EngineError, message
from minidots._systems.system import System
from minidots._types.entity import Entity
from minidots._world import World
from minidots.scenes._components import (
    NewInstance,
    PostLoad,
    RequestSceneLoaded,
    ResolvedSectionEntity,
    SceneReference,
    SceneStreamingState,
    SectionStreamingState,
    Status,
    StreamingState,
)
from minidots.scenes._streaming import SceneSectionStreamingSystem, SceneSystemGroup


def _sections(world: World, scene: Entity) -> list[Entity]:
    resolved = world.buffer(scene, ResolvedSectionEntity) if world.has(scene, ResolvedSectionEntity) else ()
    return [element.section_entity for element in resolved if world.exists(element.section_entity)]


def load_scene_async(
    world: World,
    guid: str,
    *,
    disable_auto_load: bool = False,
    new_instance: bool = False,
    post_load: Iterable[object] = (),
    process_after_load: Iterable[type[System]] = (),
) -> Entity:
    """Returns the scene's meta entity at once. The sections' meta entities follow later, and then the content.

    Each section loads in a world of its own, where the `process_after_load` systems run once, with the `post_load`
    components as singletons. That is how an instance is moved to its place.
    """
    if not world.has_system(SceneSystemGroup):
        raise EngineError(message("no_scene_system", world=world.name))
    if not isinstance(guid, str) or len(guid) != 32 or guid.strip("0123456789abcdef"):
        raise ValueError(f"A scene's GUID is the 32 hexadecimal digits that write_scene returned, but got {guid!r}.")
    reference = SceneReference(bytes.fromhex(guid))
    known = [
        entity for entity, found in world.query(Entity, SceneReference, with_none=NewInstance) if found == reference
    ]
    scene: Entity = (
        world.create(reference, NewInstance) if new_instance else known[0] if known else world.create(reference)
    )
    world.add(scene, RequestSceneLoaded(disable_auto_load), PostLoad(tuple(post_load), tuple(process_after_load)))
    if not (sections := _sections(world, scene)):
        world.remove(scene, ResolvedSectionEntity)  # A header that failed is tried again.
    elif not disable_auto_load:
        world.add(sections, RequestSceneLoaded)
    return scene


def unload_scene(world: World, scene: Entity, *, destroy_meta_entities: bool = False) -> None:
    """Withdraws every request, and destroys the content at once. The meta entities stay unless you say otherwise."""
    world.remove([scene, *_sections(world, scene)], RequestSceneLoaded)
    world.get_system(SceneSectionStreamingSystem).unload_unwanted(scene)
    if destroy_meta_entities:
        world.destroy(scene)


def get_section_streaming_state(world: World, section: Entity) -> SectionStreamingState:
    requested = world.has(section, RequestSceneLoaded)
    if not world.has(section, StreamingState):
        return SectionStreamingState.LOAD_REQUESTED if requested else SectionStreamingState.UNLOADED
    status = world.get(section, StreamingState).status
    if not requested:
        return SectionStreamingState.UNLOAD_REQUESTED
    if status == Status.FAILED:
        return SectionStreamingState.FAILED_TO_LOAD
    return SectionStreamingState.LOADED if status == Status.LOADED else SectionStreamingState.LOADING


def get_scene_streaming_state(world: World, scene: Entity) -> SceneStreamingState:
    if not world.has(scene, ResolvedSectionEntity):
        return SceneStreamingState.LOADING if world.has(scene, RequestSceneLoaded) else SceneStreamingState.UNLOADED
    states = {get_section_streaming_state(world, section) for section in _sections(world, scene)}
    if not states:
        return SceneStreamingState.FAILED_LOADING_SCENE_HEADER
    if states & {SectionStreamingState.LOAD_REQUESTED, SectionStreamingState.LOADING}:
        return SceneStreamingState.LOADING
    if SectionStreamingState.FAILED_TO_LOAD in states:
        return SceneStreamingState.LOADED_WITH_SECTION_ERRORS
    if SectionStreamingState.LOADED in states:
        return SceneStreamingState.LOADED_SUCCESSFULLY
    if SectionStreamingState.UNLOAD_REQUESTED in states:
        return SceneStreamingState.UNLOADING
    return SceneStreamingState.LOADED_SECTION_ENTITIES


def is_section_loaded(world: World, section: Entity) -> bool:
    """Whether its content is in the world now."""
    return world.has(section, StreamingState) and world.get(section, StreamingState).status == Status.LOADED


def is_scene_loaded(world: World, scene: Entity) -> bool:
    """Whether every section's content is in the world, requested or not."""
    sections = _sections(world, scene)
    return bool(sections) and all(is_section_loaded(world, section) for section in sections)
