"""Unity.Scenes: streaming. A scene here is a `[Chunkwise.Scene]` method, and its GUID is the hash of its name."""

from typing import Any

from minidots import Entity, scenes, struct
from minidots.baking import BakingWorld, SceneSection, SceneSectionComponent
from minidots.scenes import SceneSystemGroup as SceneSystemGroup
from minidots.values import make, store

from ..declarations import Implementation, Namespace
from . import running
from ._declaring import stored
from .entities.hashes import Hash128, hash_of
from .entities.systems import declare_group
from .objects import Component

api, entities = Namespace("Unity.Scenes"), Namespace("Unity.Entities")
serialization = Namespace("Unity.Entities.Serialization")

_DISABLE_AUTO_LOAD, _NEW_INSTANCE = 1, 16


def disk() -> scenes.Disk:
    return running.session.statics.setdefault("Unity.Scenes.Disk", scenes.Disk())  # type: ignore[no-any-return]


def _referred_to() -> set[Hash128]:
    return running.session.statics.setdefault("Unity.Entities.EntitySceneReference", set())  # type: ignore[no-any-return]


def set_aside(worlds: list[BakingWorld]) -> list[BakingWorld]:
    """Writes to the disk each scene that has been referred to, and returns the others."""
    streamed = [each for each in worlds if hash_of(each.scene.name.encode()) in _referred_to()]
    for each in streamed:
        scenes.write_scene(each, disk())
    return [each for each in worlds if each not in streamed]


reference = serialization.type("struct EntitySceneReference", "Names a scene that can be loaded.", python=Hash128)


@reference.member("EntitySceneReference(Hash128 guid, int sectionIndex)")
def _refer(guid: Hash128, section: int) -> Hash128:
    """Names a scene. If a scene's method does this, the named scene waits to be loaded."""
    _referred_to().add(guid)
    return guid


reference.add("bool IsReferenceValid { get; }", "Whether it names a scene.", lambda this: any(this.value))


def _section_entity(index: int, world: Any, query: Any, create: bool) -> Entity:
    return scenes.get_scene_section_entity(world, index)


serialization.type("static class SerializeUtility", "For baking systems.").add(
    "static Entity GetSceneSectionEntity(int sectionIndex, EntityManager manager, "
    "ref EntityQuery cachedSceneSectionEntityQuery, bool createIfMissing = true)",
    "The entity whose components go onto a section's meta entity.",
    _section_entity,
)


class SectionAuthoring(Component, SceneSectionComponent):
    pass


stored(
    entities.type(
        "class SceneSectionComponent : UnityEngine.Behaviour",
        "Puts a GameObject and all below it into a section of its scene.",
        python=SectionAuthoring,
    ),
    "int SectionIndex",
    "The section. 0 loads first and unloads last.",
    "section_index",
)
entities.type(
    f"enum SceneLoadFlags {{ DisableAutoLoad = {_DISABLE_AUTO_LOAD}, BlockOnImport = 2, BlockOnStreamIn = 4, "
    f"NewInstance = {_NEW_INSTANCE} }}",
    "How a scene is loaded. Here nothing blocks.",
)
entities.type(
    "struct SceneSection : ISharedComponentData", "The section that an entity was baked into.", python=SceneSection
).field("int Section", "The section's index.", "section")
entities.type(
    "struct SceneTag : ISharedComponentData", "On all that a section has loaded.", python=scenes.SceneTag
).field("Entity SceneEntity", "The section's meta entity.", "scene_entity")
api.type(
    "struct SceneEntityReference : IComponentData", "On a section's meta entity.", python=scenes.SceneEntityReference
).field("Entity SceneEntity", "The scene's meta entity.", "scene_entity")
entities.type("struct SceneReference : IComponentData", "On a scene's meta entity.", python=scenes.SceneReference).add(
    "Hash128 SceneGUID { get; }", "The scene's GUID.", lambda this: make(Hash128, this.guid)
)
entities.type(
    "struct RequestSceneLoaded : IComponentData",
    "On a meta entity, asks for its scene or section. Remove it to unload.",
    python=scenes.RequestSceneLoaded,
).add(
    "SceneLoadFlags LoadFlags { get; set; }",
    "How to load it.",
    lambda this: int(this.disable_auto_load),
    set=lambda this, flags: store(this, bool(flags & _DISABLE_AUTO_LOAD), "disable_auto_load"),
)
section = entities.type(
    "struct SceneSectionData : IComponentData", "Describes a section.", python=scenes.SceneSectionData
)
section.field("int SubSectionIndex", "The section's index.", "section_index")
section.field("int FileSize", "The bytes of its file.", "file_size")
api.type(
    "struct ResolvedSectionEntity : IBufferElementData",
    "Lists a scene's sections, once its header has been read.",
    python=scenes.ResolvedSectionEntity,
).field("Entity SectionEntity", "One section's meta entity.", "section_entity")
declare_group(api, SceneSystemGroup, "Reads scenes' headers, and loads and unloads their sections.")


@struct
class LoadParameters:
    flags: int
    priority: int


system = api.type("static class SceneSystem", "Loads and unloads scenes.")
parameters = system.type("struct LoadParameters", "How to load a scene.", python=LoadParameters)
parameters.field("SceneLoadFlags Flags", "The options.", "flags")
parameters.add(
    "bool AutoLoad { get; set; }",
    "Whether all sections are requested once the header has been read.",
    lambda this: not this.flags & _DISABLE_AUTO_LOAD,
    set=lambda this, wanted: store(this, this._load().flags & ~_DISABLE_AUTO_LOAD | (not wanted), "flags"),
)
system.type("enum UnloadParameters { Default = 0, DestroyMetaEntities = 2 }", "What is left after unloading.")


def _declare_state(kind: Any, summary: str, get: Implementation) -> None:
    system.type(f"enum {kind.__name__} {{ {', '.join(each.value for each in kind)} }}", summary)
    signature = f"static SceneSystem.{kind.__name__} Get{kind.__name__}(WorldUnmanaged world, Entity entity)"
    system.add(signature, summary, lambda world, entity: [*kind].index(get(world, entity)))


_declare_state(scenes.SceneStreamingState, "How far a scene has loaded.", scenes.get_scene_streaming_state)
_declare_state(scenes.SectionStreamingState, "How far a section has loaded.", scenes.get_section_streaming_state)


def _load(world: Any, guid: Hash128, given: LoadParameters) -> Entity:
    """Asks for a scene, and returns its meta entity at once. Its sections and their content come in later frames."""
    waits, is_new = bool(given.flags & _DISABLE_AUTO_LOAD), bool(given.flags & _NEW_INSTANCE)
    return scenes.load_scene_async(world, guid.value.hex(), disable_auto_load=waits, new_instance=is_new)


for _scene in ("EntitySceneReference sceneReferenceId", "Hash128 sceneGUID"):
    _signature = (
        f"static Entity LoadSceneAsync(WorldUnmanaged world, {_scene}, SceneSystem.LoadParameters parameters = default)"
    )
    system.member(_signature)(_load)
system.add(
    "static void UnloadScene(WorldUnmanaged world, Entity sceneEntity, "
    "SceneSystem.UnloadParameters unloadParams = SceneSystem.UnloadParameters.Default)",
    "Destroys a scene's content at once. Its meta entities stay unless you say otherwise.",
    lambda world, scene, how: scenes.unload_scene(world, scene, destroy_meta_entities=bool(how)),
)
system.add(
    "static bool IsSceneLoaded(WorldUnmanaged world, Entity entity)",
    "Whether every section is in.",
    scenes.is_scene_loaded,
)
system.add(
    "static bool IsSectionLoaded(WorldUnmanaged world, Entity sectionEntity)",
    "Whether the section's content is in the world.",
    scenes.is_section_loaded,
)
