"""The components of meta entities. A scene has one meta entity, and each of its sections another."""

import enum
from typing import Annotated, Any

from minidots._types.components import component
from minidots._types.entity import Entity
from minidots.mathematics import float3


class SceneStreamingState(enum.Enum):
    UNLOADED = "Unloaded"
    LOADED_SECTION_ENTITIES = "LoadedSectionEntities"
    LOADING = "Loading"
    LOADED_SUCCESSFULLY = "LoadedSuccessfully"
    UNLOADING = "Unloading"
    FAILED_LOADING_SCENE_HEADER = "FailedLoadingSceneHeader"
    LOADED_WITH_SECTION_ERRORS = "LoadedWithSectionErrors"


class SectionStreamingState(enum.Enum):
    UNLOADED = "Unloaded"
    LOAD_REQUESTED = "LoadRequested"
    LOADING = "Loading"
    LOADED = "Loaded"
    UNLOAD_REQUESTED = "UnloadRequested"
    FAILED_TO_LOAD = "FailedToLoad"


@component
class SceneReference:
    guid: Annotated[bytes, 16]


@component
class RequestSceneLoaded:
    """On a scene it asks for the header; on a section, for the content. Remove it to unload."""

    disable_auto_load: bool = False


@component(buffer=True)
class ResolvedSectionEntity:
    """On a scene, once its header has been read. It is empty if that failed."""

    section_entity: Entity


@component
class SceneSectionData:
    """What the header says of a section, before any content. The bounds enclose its entities' positions."""

    guid: Annotated[bytes, 16]
    section_index: int
    file_size: int
    entity_count: int
    bounds_min: float3
    bounds_max: float3


@component
class SceneEntityReference:
    scene_entity: Entity


@component(shared=True)
class SceneTag:
    """Names the section that an entity was loaded with. Instances of the section's prefabs have it too."""

    scene_entity: Entity


class Status(enum.IntEnum):
    LOADING = 0
    LOADED = 1
    FAILED = 2


@component(cleanup=True)
class StreamingState:
    """On a section that is loading, loaded or failed. As a cleanup component, it outlives a destroyed section."""

    status: Status
    scene: Entity
    section_index: int


@component(managed=True)
class PostLoad:
    components: tuple[Any, ...] = ()
    systems: tuple[Any, ...] = ()


@component
class NewInstance:
    """Marks a scene that `load_scene_async` should not hand out again."""


@component
class SectionMetadata:
    """In a baking world, marks the entity whose other components go into the header for a section."""

    section_index: int
