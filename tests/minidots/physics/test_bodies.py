"""A few steps each, since they also run as plain Python. Long runs are in tests/pyodide_only/physics."""

import math
from itertools import combinations_with_replacement

import pytest
from support.bodies import BALL, BOX, CAPSULE, SHAPES, Scene

from minidots import PresentationSystemGroup, Simulate, World, leaks
from minidots.mathematics import float3, quaternion
from minidots.physics import (
    Material,
    PhysicsCollider,
    PhysicsDamping,
    PhysicsGravityFactor,
    PhysicsMass,
    PhysicsStep,
    PhysicsSystemGroup,
    PhysicsVelocity,
)
from minidots.transforms import LocalTransform

pytestmark = pytest.mark.usefixtures("engine_jobs_both_ways")


def near(*values, by=1e-3):
    return pytest.approx(values, abs=by)


def test_only_a_dynamic_body_falls():
    scene = Scene()
    static = scene.static(BALL, (0, 5, 0))
    kinematic = scene.static(BALL, (3, 5, 0), PhysicsVelocity(float3(6, 0, 0)))
    dynamic = scene.dynamic(BALL, (6, 5, 0))
    light = scene.dynamic(BALL, (9, 5, 0), PhysicsGravityFactor(0.5))
    shapeless = scene.create(LocalTransform, PhysicsVelocity, PhysicsMass(1))
    scene.run(2)
    assert scene.position(static) == (0, 5, 0)
    assert tuple(scene.position(kinematic)) == near(3.2, 5, 0)
    assert scene.position(dynamic).y == pytest.approx(5 - 9.81 * 3 / 3600)
    assert scene.velocity(light).y == pytest.approx(-9.81 / 60)
    assert scene.velocity(shapeless) == scene.velocity(dynamic)


def test_damping_and_spin_about_a_bodys_own_axis():
    scene = Scene(floor=False)
    body = scene.dynamic(BOX, (0, 0, 0), PhysicsDamping(6, 0), turn=quaternion.rotate_z(math.pi / 2))
    scene.set(body, PhysicsVelocity(float3(1, 0, 0), float3(0, 30 * math.pi, 0)))
    scene.run(1)
    assert scene.velocity(body).x == pytest.approx(0.9)
    assert tuple(scene.get(body, LocalTransform).up()) == near(-1, 0, 0)
    assert tuple(scene.get(body, LocalTransform).forward()) == near(0, 1, 0)


@pytest.mark.parametrize(("first", "second"), list(combinations_with_replacement(SHAPES, 2)))
def test_each_pair_of_shapes_shares_momentum_head_on(first, second):
    scene = Scene(floor=False)
    striker = scene.dynamic(SHAPES[second](), (-1.05, 0, 0), velocity=(4, 0, 0))
    struck = scene.dynamic(SHAPES[first](), (0, 0, 0), mass=3)
    scene.run(2)
    assert tuple(scene.velocity(striker)) == near(1, 0, 0, by=0.02)
    assert tuple(scene.velocity(struck)) == near(1, 0, 0, by=0.02)
    assert scene.position(struck).x - scene.position(striker).x == pytest.approx(1, abs=0.005)


def test_elastic_balls_swap_velocities():
    scene, ball = Scene(floor=False), SHAPES["sphere"](material=Material(restitution=1))
    striker, struck = scene.dynamic(ball, (-1.01, 0, 0), velocity=(4, 0, 0)), scene.dynamic(ball, (0, 0, 0))
    scene.run(1)
    assert (scene.velocity(striker).x, scene.velocity(struck).x) == near(0, 4)


def test_crossed_edges_meet_at_their_diagonals():
    scene = Scene(floor=False)
    scene.static(BOX, (0, 0, 0), turn=quaternion.rotate_z(math.pi / 4))
    upper = scene.dynamic(BOX, (0, 1.5, 0), velocity=(0, -9, 0), turn=quaternion.rotate_x(math.pi / 4))
    scene.run(2)
    assert tuple(scene.position(upper)) == near(0, math.sqrt(2), 0)


def test_a_bullet_stops_at_a_thin_wall():
    scene = Scene(floor=False)
    scene.static(PhysicsCollider.box(float3(0.02, 4, 4)), (0, 0, 0))
    bullet = scene.dynamic(PhysicsCollider.sphere(0.05), (-3, 0, 0), velocity=(600, 0, 0))
    scene.run(2)
    assert scene.position(bullet).x == pytest.approx(-0.06, abs=1e-3)


@pytest.mark.parametrize("locked", [False, True])
def test_a_blow_to_the_head_turns_a_capsule_unless_its_rotation_is_locked(locked):
    scene = Scene(floor=False)
    player = scene.dynamic(CAPSULE, (0, 0, 0), locked=locked)
    scene.dynamic(BALL, (-1, 0.45, 0), velocity=(3, 0, 0))
    scene.run(1)
    assert scene.velocity(player).x > 0.5
    assert (scene.get(player, PhysicsVelocity).angular.z < -0.5) != locked
    assert (scene.get(player, LocalTransform).rotation == quaternion.identity) == locked


def test_a_kinematic_body_pushes_and_is_not_pushed():
    scene = Scene(floor=False)
    pusher = scene.static(BOX, (-1, 0, 0), PhysicsVelocity(float3(2, 0, 0)), PhysicsMass.create_kinematic())
    ball = scene.dynamic(BALL, (0, 0, 0), mass=1000)
    scene.run(1)
    assert (scene.velocity(pusher).x, scene.velocity(ball).x) == near(2, 2)


def test_a_body_that_is_not_simulated_blocks_others_and_is_left_alone():
    scene = Scene()
    ghost = scene.dynamic(BOX, (0, 5, 0), Simulate, velocity=(1, 0, 0))
    ball = scene.dynamic(BALL, (0, 6, 0), Simulate, velocity=(0, -3, 0))
    scene.set_component_enabled(ghost, Simulate, False)
    scene.run(1)
    assert (scene.position(ghost), scene.velocity(ghost)) == ((0, 5, 0), (1, 0, 0))
    assert tuple(scene.velocity(ball)) == near(0, 0, 0)
    scene.set_component_enabled(ghost, Simulate, True)
    scene.run(1)
    assert scene.position(ghost).y < 5


def test_scale_changes_size_and_mass():
    scene = Scene(floor=False)
    big = scene.dynamic(BALL, (0, 0, 0))
    scene.ref(big, LocalTransform).scale = 2
    scene.dynamic(BALL, (-1.5, 0, 0), velocity=(9, 0, 0))
    scene.run(1)
    assert scene.velocity(big).x == pytest.approx(1, abs=1e-3)


def test_inertia_and_impulses_follow_the_textbook():
    plank = PhysicsMass.create_dynamic(PhysicsCollider.box(float3(1, 2, 3)), 12)
    assert tuple(plank.inverse_inertia) == near(1 / 13, 1 / 10, 1 / 5)
    assert tuple(PhysicsMass.create_dynamic(BALL, 1).inverse_inertia) == near(10, 10, 10)
    rod = PhysicsMass.create_dynamic(PhysicsCollider.capsule(0.001, 2), 3)
    assert rod.inverse_inertia.x == pytest.approx(1, abs=0.01)
    struck = PhysicsVelocity().apply_impulse(plank, LocalTransform(), float3(12, 0, 0), float3(0, 1, 0))
    assert (*struck.linear, *struck.angular) == near(1, 0, 0, 0, 0, -2.4)


def test_a_body_with_no_valid_position_does_not_disturb_the_others():
    scene = Scene()
    scene.dynamic(BALL, (math.nan, 0, 0))
    ball = scene.dynamic(BALL, (0, 0.5, 0))
    scene.run(2)
    assert tuple(scene.position(ball)) == near(0, 0.5, 0)


def test_the_group_steps_by_the_time_of_whichever_group_holds_it_and_cleans_up():
    before = set(leaks())
    with World() as world:
        world.add_system(PhysicsSystemGroup, group=PresentationSystemGroup)
        body = world.create(LocalTransform, PhysicsVelocity(float3(1, 0, 0)))
        world.update(0.25)
        world.update(0)
        assert world.get(body, LocalTransform).position.x == 0.25
    assert world.entity_count == 1
    assert set(leaks()) <= before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: PhysicsCollider.sphere(0), "radius must be finite and more than 0"),
        (lambda: PhysicsCollider.box(float3(1, math.nan, 1)), "Each side"),
        (lambda: PhysicsCollider.capsule(1, 1.5), "includes both caps"),
        (lambda: PhysicsCollider.sphere(1, material=Material(friction=-1)), "Friction"),
        (lambda: PhysicsCollider.sphere(1, material=Material(restitution=2)), "Restitution"),
        (lambda: PhysicsMass.create_dynamic(BALL, 0), "mass must be"),
        (lambda: PhysicsMass.create_dynamic(PhysicsCollider(), 1), "no shape"),
    ],
)
def test_impossible_bodies_are_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_a_solver_with_no_iterations_is_refused():
    scene = Scene()
    scene.create(PhysicsStep(solver_iteration_count=0))
    with pytest.raises(ValueError, match="1 or more"):
        scene.run(1)
