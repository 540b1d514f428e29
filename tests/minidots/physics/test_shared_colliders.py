"""Colliders that lie in a blob, and the query for what is near a point."""

import pytest

from minidots import Blob, World
from minidots.mathematics import float3
from minidots.physics import CollisionFilter, PhysicsCollider, PhysicsSystemGroup, PhysicsWorldSingleton, SharedCollider
from minidots.transforms import LocalTransform


def test_bodies_that_share_a_shape_are_found_nearest_first():
    world, shape = World(), SharedCollider(Blob[PhysicsCollider].create([PhysicsCollider.sphere(1)]))
    world.add_system(PhysicsSystemGroup)
    far, near, _ = (world.create(LocalTransform(float3(x, 0, 0)), shape) for x in (-3, 2, 9))
    world.create(LocalTransform, SharedCollider)  # It has no shape yet.
    world.update()
    physics = world.get_singleton(PhysicsWorldSingleton)
    hits = physics.overlap_sphere(float3.zero, 2.5)
    assert [(hit.entity, hit.distance) for hit in hits] == [(near, pytest.approx(1)), (far, pytest.approx(2))]
    assert (hits[0].position, hits[0].surface_normal) == (float3(1, 0, 0), float3(-1, 0, 0))
    assert physics.overlap_sphere(float3.zero, 2.5, CollisionFilter(collides_with=0)) == []
