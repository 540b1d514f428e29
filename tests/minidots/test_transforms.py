import math

import pytest

from minidots import World
from minidots.mathematics import float3, float4x4, quaternion
from minidots.transforms import (
    Child,
    LocalToWorld,
    LocalTransform,
    Parent,
    ParentSystem,
    PostTransformMatrix,
    TransformSystemGroup,
)

pytestmark = pytest.mark.usefixtures("engine_jobs_both_ways")


@pytest.fixture
def world():
    world = World()
    world.add_system(TransformSystemGroup)
    return world


def place(world, x, *more):
    return world.create(LocalTransform(float3(x, 0, 0)), LocalToWorld, *more)


def where(world, entity):
    return pytest.approx(tuple(world.get(entity, LocalToWorld).position), abs=1e-5)


def children(world, entity):
    return {child.value for child in world.buffer(entity, Child)} if world.has(entity, Child) else set()


def test_a_hierarchy_is_stale_until_the_group_runs(world):
    body = world.create(LocalTransform(float3(1, 0, 0), 2, quaternion.rotate_y(math.pi / 2)), LocalToWorld)
    hand = place(world, 1, Parent(place(world, 1, Parent(body))))
    assert where(world, hand) == (0, 0, 0)
    world.update()
    assert where(world, hand) == (1, 0, -4)


def test_child_follows_parent(world):
    first, second = place(world, 1), place(world, 10)
    hat = place(world, 0, Parent(first))
    world.update()
    assert children(world, first) == {hat}
    world.ref(hat, Parent).value = second
    world.update()
    assert (children(world, first), children(world, second)) == (set(), {hat})
    assert where(world, hat) == (10, 0, 0)
    world.destroy(hat)
    world.update()
    assert (children(world, second), world.entity_count) == (set(), 2)


def test_destroying_a_parent_leaves_its_children_as_roots(world):
    parent = place(world, 5)
    child = place(world, 1, Parent(parent))
    world.update()
    world.destroy(parent)
    world.update()
    assert (world.exists(parent), world.has(child, Parent)) == (False, False)
    assert where(world, child) == (1, 0, 0)


def test_a_post_transform_matrix_stretches_the_children(world):
    child = place(world, 1, Parent(place(world, 0, PostTransformMatrix(float4x4.scale(float3(3, 1, 1))))))
    world.update()
    assert where(world, child) == (3, 0, 0)


def test_a_cycle_is_reported(world):
    entity = place(world, 0)
    world.add(entity, Parent(entity))
    with pytest.raises(AssertionError, match="its own ancestor"):
        world.update()


def test_adding_a_system_that_its_group_also_adds_gives_one_instance():
    world = World()
    system = world.add_system(ParentSystem)
    assert world.get_system(TransformSystemGroup).systems.count(system) == 1
    world.update()


def test_a_transform_moves_turns_and_maps_points_both_ways():
    turned = LocalTransform(scale=2).translate(float3(1, 2, 3)).rotate_y(math.pi / 2)
    assert [*turned.forward(), *turned.right(), *turned.up()] == pytest.approx([1, 0, 0, 0, 0, -1, 0, 1, 0], abs=1e-6)
    assert tuple(turned.transform_point(float3(0, 0, 1))) == pytest.approx((3, 2, 3))
    assert tuple(turned.inverse_transform_point(float3(3, 2, 3))) == pytest.approx((0, 0, 1), abs=1e-6)
    assert tuple(LocalToWorld(turned.to_matrix()).forward) == pytest.approx((2, 0, 0), abs=1e-6)
