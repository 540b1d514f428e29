import math
import random
from itertools import combinations

import pytest
from support.bodies import BALL, BOX, CAPSULE, SHAPES, TRIGGER, Scene

from minidots import RO, Allocator, Entity, NativeArray, NativeList, System, burst, parallel_for, update_in_group
from minidots.mathematics import distance, float3, quaternion
from minidots.physics import (
    AfterPhysicsSystemGroup,
    CollisionFilter,
    CollisionResponsePolicy,
    Material,
    PhysicsCollider,
    PhysicsVelocity,
    PhysicsWorldSingleton,
    RaycastInput,
    RigidBody,
    SimulationSingleton,
    StatefulEventState,
    StatefulTriggerEvent,
    TriggerEvent,
    cast_ray,
)
from minidots.transforms import LocalTransform

pytestmark = pytest.mark.usefixtures("engine_jobs_both_ways")

ZONE = SHAPES["box"](material=TRIGGER)


def overlaps(scene):
    events = scene.get_singleton(SimulationSingleton).trigger_events
    return [frozenset((event.entity_a, event.entity_b)) for event in events]


def states(scene, entity):
    return [(event.other, StatefulEventState(event.state).name) for event in scene.buffer(entity, StatefulTriggerEvent)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((1, 2, 0), (2, 1, 0), True),
        ((1, 2, 0), (2, 2, 0), False),
        ((1 << 31, 1 << 31, 0), (1 << 31, 1 << 31, 0), True),
        ((1, 0, 5), (2, 0, 5), True),
        ((1, 1, -5), (1, 1, -5), False),
        ((1, 1, -5), (1, 1, -6), True),
    ],
)
def test_filters(first, second, expected):
    scene = Scene(floor=False)
    scene.static(SHAPES["box"](filter=CollisionFilter(*first), material=TRIGGER), (0, 0, 0))
    scene.dynamic(SHAPES["sphere"](filter=CollisionFilter(*second)), (0, 0, 0))
    scene.run(1)
    assert bool(overlaps(scene)) == expected


def test_a_trigger_needs_a_velocity_on_one_side_and_pushes_nothing():
    scene = Scene(floor=False)
    zone = scene.static(ZONE, (0, 0, 0))
    scene.static(BALL, (0, 0.9, 0))
    kinematic = scene.static(BOX, (0.9, -0.5, 0), PhysicsVelocity)
    dynamic = scene.dynamic(BALL, (-0.9, 0, 0))
    scene.dynamic(SHAPES["sphere"](material=Material(collision_response=CollisionResponsePolicy.NONE)), (0, 0, 0))
    scene.run(1)
    assert sorted(overlaps(scene), key=max) == [{zone, kinematic}, {zone, dynamic}]
    assert scene.velocity(dynamic) == (0, 0, 0)


def test_the_broad_phase_finds_what_trying_every_pair_finds():
    scene, chance = Scene(floor=False), random.Random(4)
    balls = {}
    for _ in range(40):
        at, radius = float3(*[chance.uniform(-3, 3) for _ in range(3)]), chance.uniform(0.2, 1.2)
        balls[scene.static(PhysicsCollider.sphere(radius, material=TRIGGER), at, PhysicsVelocity)] = at, radius
    scene.run(1)
    pairs = combinations(balls.items(), 2)
    expected = {frozenset((a, b)) for (a, (p, r)), (b, (q, s)) in pairs if distance(p, q) < r + s}
    assert len(overlaps(scene)) == len(expected) > 10
    assert set(overlaps(scene)) == expected


def test_enter_stay_and_exit_reach_both_sides():
    scene = Scene(floor=False)
    zone = scene.static(ZONE, (0, 0, 0), StatefulTriggerEvent)
    ball = scene.dynamic(BALL, (-2.7, 0, 0), StatefulTriggerEvent, velocity=(60, 0, 0))
    story = []
    for _ in range(6):
        scene.run(1)
        story.append(states(scene, ball))
        assert states(scene, zone) == [(ball, state) for _, state in story[-1]]
    assert story == [[], [(zone, "ENTER")], [(zone, "STAY")], [(zone, "STAY")], [(zone, "EXIT")], []]


def test_a_buffer_outgrows_its_chunk_and_exits_name_destroyed_entities():
    scene = Scene(floor=False)
    zones = [scene.static(ZONE, (0, 0, 0)) for _ in range(9)]
    ball = scene.dynamic(BALL, (0, 0, 0), StatefulTriggerEvent)
    scene.run(1)
    scene.destroy(zones[:3])
    scene.run(1)
    assert dict(states(scene, ball)) == {zone: "EXIT" if zone in zones[:3] else "STAY" for zone in zones}


def test_a_collision_event_carries_the_pairs_whole_impulse():
    scene = Scene()
    loud = Material(collision_response=CollisionResponsePolicy.COLLIDE_RAISE_COLLISION_EVENTS)
    box = scene.dynamic(SHAPES["box"](material=loud), (0, 0.5, 0), mass=6)
    scene.dynamic(BOX, (5, 0.5, 0))
    scene.run(1)
    (event,) = scene.get_singleton(SimulationSingleton).collision_events
    assert {event.entity_a, event.entity_b} == {box, scene.floor}
    assert event.normal.y == (1 if event.entity_a == box else -1)
    assert event.impulse == pytest.approx(6 * 9.81 / 60, rel=0.01)


@parallel_for
def read_events(index: int, events: RO[NativeList[TriggerEvent]]) -> None:
    assert events[index].entity_a != Entity.NULL


def test_a_job_may_be_left_reading_events_when_a_frame_has_several_steps():
    @update_in_group(AfterPhysicsSystemGroup)
    class Reader(System):
        def on_create(self, state):
            self.handles = []

        def on_update(self, state):
            events = state.get_singleton(SimulationSingleton).trigger_events
            self.handles.append(read_events.schedule(state, length=events, events=events))

    scene = Scene(floor=False)
    reader = scene.add_system(Reader)
    scene.static(ZONE, (0, 0, 0))
    scene.dynamic(BALL, (0, 0, 0))
    scene.update(3 / 60)
    assert [handle.is_completed for handle in reader.handles] == [True] * 3


@pytest.mark.parametrize(
    ("shape", "height", "x", "normal"),
    [
        (BALL, 0.3, -0.4, (-0.8, 0.6, 0)),
        (CAPSULE, 0.3, -0.5, (-1, 0, 0)),
        (CAPSULE, 0.8, -0.4, (-0.8, 0.6, 0)),
        (BOX, 0.3, -0.5, (-1, 0, 0)),
    ],
)
def test_a_ray_meets_each_shape(shape, height, x, normal):
    scene = Scene(floor=False)
    body = scene.static(shape, (0, 0, 0))
    scene.run(1)
    physics = scene.get_singleton(PhysicsWorldSingleton)
    hit = physics.cast_ray(RaycastInput(float3(-5, height, 0), float3(5, height, 0)))
    assert hit.entity == body
    assert (*hit.position, hit.fraction) == pytest.approx((x, height, 0, (x + 5) / 10), abs=1e-3)
    assert tuple(hit.surface_normal) == pytest.approx(normal, abs=1e-3)
    assert physics.cast_ray(RaycastInput(float3(-5, 1.01, 0), float3(5, 1.01, 0))) is None
    assert physics.cast_ray(RaycastInput(float3(-5, height, 0), float3(x - 0.01, height, 0))) is None
    assert physics.cast_ray(RaycastInput(float3(-5, 0, 0), float3(-5, 0, 0))) is None
    assert physics.cast_ray(RaycastInput(float3.zero, float3(5, 0, 0))).fraction == 0


@burst
@parallel_for
def look(index: int, bodies: RO[NativeList[RigidBody]], seen: NativeArray[Entity]) -> None:
    seen[index] = cast_ray(bodies, RaycastInput(float3(-5, index, 0), float3(9, index, 0))).entity


def test_rays_are_ordered_filtered_usable_in_jobs_and_see_the_last_build():
    scene = Scene(floor=False)
    far = scene.static(SHAPES["box"](filter=CollisionFilter(2)), (3, 0, 0), turn=quaternion.rotate_y(math.pi / 4))
    close = scene.static(SHAPES["sphere"](filter=CollisionFilter(1)), (0, 0, 0))
    scene.run(1)
    scene.set(close, LocalTransform(float3(0, 9, 0)))
    physics, ray = scene.get_singleton(PhysicsWorldSingleton), RaycastInput(float3(-5, 0, 0), float3(9, 0, 0))
    assert [hit.entity for hit in physics.cast_ray_all(ray)] == [close, far]
    hit = physics.cast_ray(ray.replace(filter=CollisionFilter(collides_with=2)))
    assert hit.position.x == pytest.approx(3 - math.sqrt(0.5), abs=1e-3)
    with NativeArray(Entity, 2, Allocator.TEMP_JOB) as seen:
        look.schedule_parallel(length=2, bodies=physics.bodies, seen=seen).complete()
        assert list(seen) == [close, Entity.NULL]
