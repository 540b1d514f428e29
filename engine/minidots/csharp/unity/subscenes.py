"""Runs a program's `[Chunkwise.Scene]` methods, and bakes the GameObjects that they make."""

from typing import Any

from minidots import Disabled, Entity, EntityArray, System, SystemState, World, baking, update_in_group
from minidots._entities.snapshot import capture, restore
from minidots._systems.standard import PresentationSystemGroup
from minidots._types.components import component_type
from minidots.baking import TransformUsageFlags

from ..binding.hierarchy import inherits
from ..runtime.types import function_for
from . import running
from .entities.bakers import BakingOnlyEntity, baker_class
from .entities.systems import BAKING
from .objects import Component, GameObject, Transform
from .rendering import MaterialMeshInfo, URPMaterialPropertyBaseColor
from .unityengine.parts import CUBE, BaseColorAuthoring, MeshFilter, MeshRenderer
from .worlds import concrete_types, in_creation_order, systems_for


class RendererBaker(baking.Baker[MeshRenderer]):
    def bake(self, authoring: MeshRenderer) -> None:
        if not authoring._enabled:
            return
        mesh = getattr(self.get_component(MeshFilter), "mesh", None)
        entity = self.get_entity(TransformUsageFlags.RENDERABLE)
        self.add_component(entity, MaterialMeshInfo(0, mesh.shape if mesh else CUBE))


class BaseColorBaker(baking.Baker[BaseColorAuthoring]):
    def bake(self, authoring: BaseColorAuthoring) -> None:
        self.add_component(
            self.get_entity(TransformUsageFlags.RENDERABLE), URPMaterialPropertyBaseColor(authoring.color)
        )


class InactiveBaker(baking.Baker[Transform]):
    """A root that is off is a prefab, but below a root an object that is off becomes a disabled entity."""

    def bake(self, authoring: Transform) -> None:
        if not all(each.is_active for each in [*authoring._owner.ancestry()][:-1]):
            self.add_component(self.get_entity(TransformUsageFlags.NONE), Disabled)


def _named_as_prefabs(objects: list[GameObject]) -> list[Any]:
    """The objects that are held by a field whose name has "prefab" in it."""
    fields = [item for each in objects for component in each.components for item in vars(component).items()]
    held = [value for name, value in fields if "prefab" in name.lower()]
    listed = [item for value in held for item in (value if isinstance(value, list) else [value])]
    return [each._owner if isinstance(each, Component) else each for each in listed]


def make_scenes(methods: list[Any]) -> list[baking.SubScene]:
    session, made = running.session, []
    session.is_editing = True
    try:
        for method in methods:
            before = set(session.objects)
            function_for(method)()
            made.append([each for each in session.objects if each not in before])
    finally:
        session.is_editing = False
    for each in _named_as_prefabs(session.objects):
        if isinstance(each, GameObject) and not each.parent:
            each.is_active = False
    roots = [[each for each in objects if each.is_active and not each.parent] for objects in made]
    return [baking.SubScene(method.name, *found) for method, found in zip(methods, roots, strict=True)]


def baking_world(scene: baking.SubScene, more_bakers: list[Any]) -> baking.BakingWorld:
    program = running.session.program
    types = concrete_types(program)
    found = [(each, inherits(each.symbol, "Unity.Entities.Baker")) for each in types]
    bakers = [baker_class(info, base.parts[0]) for info, base in found if base]
    authoring_types = {each.authoring_type for each in bakers}
    for component in [component for each in running.session.objects for component in each.components]:
        if type(component) in authoring_types:
            component._is_baked = True  # Set during a bake, this would look like an edit to the next one.
    marks = ("BakingType", "TemporaryBakingType")
    left_behind = [each.python for each in types if any(map(each.symbol.definition.attributes_named, marks))]  # type: ignore[attr-defined]

    @update_in_group(PresentationSystemGroup, order_last=True)
    class StripSystem(System):
        def on_update(self, state: SystemState) -> None:
            state.world.destroy(state.query(with_all=BakingOnlyEntity, include_prefabs=True, include_disabled=True))
            for kind in left_behind:
                state.world.remove(state.query(with_present=kind, include_prefabs=True, include_disabled=True), kind)

    made = baking.BakingWorld(scene, [*bakers, RendererBaker, BaseColorBaker, InactiveBaker, *more_bakers])
    made.world.log, made.world.is_default = running.log, True  # type: ignore[attr-defined]
    made.world.add_systems(*in_creation_order(systems_for(program, BAKING)), StripSystem)
    return made


class Baked:
    """A baked scene, which can be loaded into several worlds at once, without streaming."""

    def __init__(self, source: baking.BakingWorld) -> None:
        source.bake()
        self.source, world = source, source.world
        # A snapshot holds only bytes, so managed components travel beside it.
        kinds = {kind for each in world.archetypes for kind in each.types if component_type(kind).kind == "managed"}
        owners = [(entity, kind) for kind in kinds for entity in source.entities if world.has(entity, kind)]
        self._managed: list[tuple[Entity, Any]] = [(entity, world.get(entity, kind) or kind) for entity, kind in owners]
        for entity, kind in owners:
            world.remove(entity, kind)
        self._groups = capture(world, EntityArray(source.entities))

    def load_into(self, world: World) -> dict[Entity, Entity]:
        """Returns the new entities by the baked ones."""
        renamed = restore(world, self._groups, lambda _: Entity.NULL)
        for entity, value in self._managed:
            world.add(renamed[entity], value)
        return renamed
