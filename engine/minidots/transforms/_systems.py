"""The systems that maintain `Child` and work out `LocalToWorld`."""

from minidots._errors import message
from minidots._jobs.declare import job
from minidots._queries.lookup import ComponentLookup
from minidots._systems.group import SystemGroup
from minidots._systems.system import System, SystemState, update_after, update_in_group
from minidots._types.access import RO, RW, Unrestricted
from minidots._types.components import CleanupEntity
from minidots._types.entity import Entity
from minidots._world import World
from minidots.burst import burst
from minidots.mathematics import float4x4, mul
from minidots.transforms._components import (
    Child,
    LocalToWorld,
    LocalTransform,
    Parent,
    PostTransformMatrix,
    PreviousParent,
)


class TransformSystemGroup(SystemGroup):
    """Add this to a world to get both transform systems."""

    def on_create(self, state: SystemState) -> None:
        state.world.add_systems(ParentSystem, LocalToWorldSystem)


@update_in_group(TransformSystemGroup)
class ParentSystem(System):
    def on_update(self, state: SystemState) -> None:
        world = state.world
        for parent in state.query(with_all=[Child, CleanupEntity]).entities:
            for child in list(world.buffer(parent, Child)):
                if world.has(child.value, Parent) and world.get(child.value, Parent).value == parent:
                    world.remove(child.value, Parent, PreviousParent)
            world.remove(parent, Child)

        for orphan in state.query(with_all=PreviousParent, with_none=Parent).entities:
            previous = world.get(orphan, PreviousParent).value
            world.remove(orphan, PreviousParent)
            _detach(world, orphan, previous)

        if newcomers := state.query(with_all=Parent, with_none=PreviousParent):
            world.add(newcomers, PreviousParent)
        changed = state.query(Entity, Parent, PreviousParent, changed=[Parent, PreviousParent])
        for entity, parent, previous in [row for row in changed if row[1].value != row[2].value]:
            _detach(world, entity, previous.value)
            if world.exists(parent.value):
                world.add(parent.value, Child)
                world.buffer(parent.value, Child).add(Child(entity))
                world.set(entity, PreviousParent(parent.value))
            else:
                world.remove(entity, Parent, PreviousParent)


def _detach(world: World, child: Entity, parent: Entity) -> None:
    if world.has(parent, Child):
        children = world.buffer(parent, Child)
        if Child(child) in (listed := list(children)):
            children.remove_at_swap_back(listed.index(Child(child)))
        if not children:
            world.remove(parent, Child)


@burst
@job(with_none=[Parent, PostTransformMatrix])
def place_roots(local: RO[LocalTransform], result: RW[LocalToWorld]) -> None:
    result.value = local.to_matrix()


@burst
@job(with_all=[LocalTransform, LocalToWorld], with_any=[Parent, PostTransformMatrix])
def place_others(
    entity: Entity,
    transforms: RO[ComponentLookup[LocalTransform]],
    parents: RO[ComponentLookup[Parent]],
    extras: RO[ComponentLookup[PostTransformMatrix]],
    results: Unrestricted[ComponentLookup[LocalToWorld]],
) -> None:
    """Walks up to the root. An ancestor without a `LocalTransform` is static, so its own result is final."""
    matrix = float4x4.identity
    current = entity
    # Brent's way to find a cycle at any depth: `marked` is where the walk was when `depth` was last a power of two.
    marked = entity
    depth = 0
    while current in transforms:
        if current in extras:
            matrix = mul(extras[current].value, matrix)
        matrix = mul(transforms[current].to_matrix(), matrix)
        current = parents[current].value if current in parents else Entity.NULL
        assert current != marked, message("parent_cycle")
        depth += 1
        if depth & (depth - 1) == 0:
            marked = current
    if current in results:
        matrix = mul(results[current].value, matrix)
    results[entity] = LocalToWorld(matrix)


@update_in_group(TransformSystemGroup)
@update_after(ParentSystem)
class LocalToWorldSystem(System):
    def on_update(self, state: SystemState) -> None:
        place_roots.schedule_parallel(state)
        place_others.schedule_parallel(
            state,
            transforms=state.lookup(RO[LocalTransform]),
            parents=state.lookup(RO[Parent]),
            extras=state.lookup(RO[PostTransformMatrix]),
            results=state.lookup(RW[LocalToWorld]),
        )
