"""A spawner that scatters instances of a prefab in a box: authoring, baker, component and system."""

from minidots._systems.system import System, SystemState
from minidots._types.components import component
from minidots._types.entity import Entity
from minidots._types.scalars import uint
from minidots.baking._authoring import Authoring, GameObject
from minidots.baking._baker import Baker
from minidots.baking._flags import TransformUsageFlags
from minidots.mathematics import Random, float3
from minidots.transforms import LocalTransform


class SpawnerAuthoring(Authoring):
    """`extents` is half the size of the box, which is centred on the GameObject."""

    prefab: GameObject | None = None
    count: int = 100
    extents: float3 = float3.one
    seed: int = 1


@component
class Spawner:
    prefab: Entity
    count: int
    centre: float3
    extents: float3
    seed: uint


class SpawnerBaker(Baker[SpawnerAuthoring]):
    def bake(self, authoring: SpawnerAuthoring) -> None:
        entity = self.get_entity(TransformUsageFlags.NONE)
        if authoring.prefab:
            prefab = self.get_entity(authoring.prefab, TransformUsageFlags.DYNAMIC)
            spawner = Spawner(prefab, authoring.count, self.get_position(), authoring.extents, authoring.seed)
            self.add_component(entity, spawner)


class SpawnerSystem(System):
    """Each spawner works once, and then loses its component."""

    def on_create(self, state: SystemState) -> None:
        state.require_for_update(Spawner)

    def on_update(self, state: SystemState) -> None:
        world = state.world
        for entity, spawner in list(state.query(Entity, Spawner)):
            random = Random.create_from_index(spawner.seed)
            low, high = spawner.centre - spawner.extents, spawner.centre + spawner.extents
            instances = world.instantiate(spawner.prefab, spawner.count)
            if instances:
                world.write(instances, LocalTransform, position=[random.next_float3(low, high) for _ in instances])
            world.remove(entity, Spawner)
