"""Scene streaming: baked scenes as bytes, and the systems that load and unload their sections.

`_writing.py` and `_format.py` make the files. Start with `_scene_system.py`, whose functions only put a request on an
entity, and then read `_streaming.py`, whose systems act on those requests.
"""

from minidots.scenes._components import (
    RequestSceneLoaded,
    ResolvedSectionEntity,
    SceneEntityReference,
    SceneReference,
    SceneSectionData,
    SceneStreamingState,
    SceneTag,
    SectionStreamingState,
)
from minidots.scenes._disk import Disk
from minidots.scenes._scene_system import (
    get_scene_streaming_state,
    get_section_streaming_state,
    is_scene_loaded,
    is_section_loaded,
    load_scene_async,
    unload_scene,
)
from minidots.scenes._streaming import SceneSystemGroup
from minidots.scenes._writing import get_scene_section_entity, write_scene

__all__ = [
    "Disk",
    "RequestSceneLoaded",
    "ResolvedSectionEntity",
    "SceneEntityReference",
    "SceneReference",
    "SceneSectionData",
    "SceneStreamingState",
    "SceneSystemGroup",
    "SceneTag",
    "SectionStreamingState",
    "get_scene_section_entity",
    "get_scene_streaming_state",
    "get_section_streaming_state",
    "is_scene_loaded",
    "is_section_loaded",
    "load_scene_async",
    "unload_scene",
    "write_scene",
]
