"""A job that runs again on the same chunks reuses its kernel, and has to notice whatever changed meanwhile."""

import numpy as np
import pytest
from support.horde import Health, Position, Stunned

from minidots import RO, RW, System, World, burst, job
from minidots.mathematics import float3


@burst
@job(with_none=Stunned)
def bleed(health: RW[Health]):
    health.value -= 1


@burst
@job
def drift(position: RW[Position], health: RO[Health], dt: float):
    position.value += float3(1.0, 2.0, 3.0) * dt


def healths(world):
    return world.read(world.query(Health), Health).value.tolist()


def test_runs_alternate_between_worlds_and_follow_changes():
    first, second = World(), World()
    zombie = first.create(Health(10), Stunned)
    first.set_component_enabled(zombie, Stunned, False)
    second.create(Health(20), count=2)
    for _ in range(4):
        bleed.run(first)
        bleed.run(second)
    bleed.schedule_parallel(first).complete()
    bleed.run(second)
    assert (healths(first), healths(second)) == ([5], [15, 15])

    first.set_component_enabled(zombie, Stunned, True)
    second.create(Health(20))
    bleed.run(first)
    bleed.run(second)
    assert (healths(first), healths(second)) == ([5], [14, 14, 19])


def test_every_run_counts_as_a_change():
    seen = []

    class Watch(System):
        def on_update(self, state):
            seen.append(len(state.query(changed=Health)))

    world = World()
    world.create(Health)
    world.add_system(Watch)
    for _ in range(4):
        bleed.run(world)
        world.update()
    world.update()
    assert seen == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("count", [1, 4, 7, 131])
def test_neighbouring_vectors_keep_their_own_values(count):
    world = World()
    entities, start = world.create(Position, Health, count=count), np.arange(3.0 * count).reshape(-1, 3)
    world.write(entities, Position, value=start)
    for dt in (1.0, 2.0, 4.0, 8.0):
        drift.run(world, dt=dt)
    assert (world.read(entities, Position).value == start + np.array([15, 30, 45])).all()
