"""The flock over long runs, which only compiled jobs can afford."""

import numpy as np
import pytest

from labkit import Session
from labs.boids import MOST_WITHOUT_GRID, Boids
from labs.boids.flock import LONGEST_STEP, SPEED, Flock, Weights, scatter


@pytest.fixture
def make():
    flocks = []
    yield lambda *state: flocks.append(Flock(*state) if state[1:] else Flock.scattered(*state)) or flocks[-1]
    for flock in flocks:
        flock.dispose()


def in_sight(positions):
    """All pairs, with the jobs' own 32-bit arithmetic."""
    x, y, z = (np.subtract.outer(column, column) for column in positions.T)
    return (x * x + y * y + z * z < 1) & ~np.eye(len(positions), dtype=bool)


def agreement(flock):
    return (flock.headings @ flock.headings.T)[in_sight(flock.positions)].mean()


@pytest.mark.parametrize(("steps", "weights"), [(0, Weights()), (300, Weights()), (300, Weights(avoidance=0))])
def test_the_grid_finds_exactly_the_neighbours_that_all_pairs_finds(make, steps, weights):
    flock = make(1_500)
    for _ in range(steps):
        flock.step(LONGEST_STEP, weights)
    assert (flock.outside > 1_000) == (weights.avoidance == 0)
    twin = make(flock.positions, flock.headings, flock.radius)
    twin.time, expected = flock.time, in_sight(flock.positions).sum(axis=1)

    flock.step(1 / 60, weights)
    twin.step(1 / 60, weights, grid=False)

    # A boid's candidates are distinct and pass the same test, so equal counts mean equal sets.
    assert flock.neighbours[flock.places].tolist() == expected.tolist() == twin.neighbours[twin.places].tolist()
    np.testing.assert_allclose(flock.headings, twin.headings, atol=1e-5)
    assert twin.pair_checks == 1_500 * 1_499 > 4 * flock.pair_checks


@pytest.mark.parametrize(("count", "dt"), [(1_500, 1 / 60), (300, 0.1)])
def test_in_2000_steps_nobody_leaves_speeds_hold_and_headings_come_to_agree(make, count, dt):
    headings = np.random.default_rng(1).normal(size=(count, 3))
    flock = make(count)
    flock.place(scatter(count)[0], headings / np.linalg.norm(headings, axis=1, keepdims=True))
    assert abs(agreement(flock)) < 0.1
    for _ in range(2_000):
        before = flock.positions.copy()
        flock.step(dt, Weights())
        # Each boid moves one whole stride along its heading, so nothing can have clamped it.
        moved = flock.positions[flock.places] - before
        stride = SPEED * min(dt, LONGEST_STEP)
        assert np.abs(moved - flock.headings[flock.places] * stride).max() < 1e-5
        assert np.abs(np.linalg.norm(moved, axis=1) - stride).max() < 1e-5
        assert np.linalg.norm(flock.positions, axis=1).max() < flock.radius
    assert agreement(flock) > 0.9


@pytest.mark.parametrize("weights", [Weights(3, 3, 3, 1, 3), Weights(0, 0, 0, 1, 0), Weights(3, 0, 0, 3, 3)])
@pytest.mark.parametrize("count", [10, 400])
def test_the_wall_outweighs_every_other_rule(make, count, weights):
    flock = make(count)
    for _ in range(500):
        flock.step(LONGEST_STEP, weights)
        assert flock.outside == 0


@pytest.mark.parametrize("heading", [(0, 1, 0), (0, -1, 0), (1, 0, 0)])
def test_a_boid_flying_head_on_at_the_wall_turns_in_time(make, heading):
    flock = make(np.zeros((1, 3)), np.array([heading]), 5.0)
    for _ in range(150):
        flock.step(LONGEST_STEP, Weights(fear=0))
        assert np.linalg.norm(flock.positions) < 5


def test_a_flock_that_has_escaped_is_steered_home(make):
    flock = make(300)
    for _ in range(200):
        flock.step(LONGEST_STEP, Weights(avoidance=0))
    assert flock.outside == 300
    for _ in range(500):
        flock.step(LONGEST_STEP, Weights())
    assert flock.outside == 0


def test_compiled_and_plain_jobs_take_the_same_step(make):
    compiled, plain = make(40), make(40)
    compiled.step(1 / 60, Weights(), threads=True)
    plain.step(1 / 60, Weights(), burst=False)
    np.testing.assert_allclose(compiled.positions, plain.positions, atol=1e-5)
    np.testing.assert_allclose(compiled.headings, plain.headings, atol=1e-5)


def test_a_large_flock_that_collapses_is_made_smaller_and_the_lab_says_so():
    session = Session(Boids, {"boids": 10_500})
    flock = session.lab.flock
    flock.place(flock.positions * 0.05, flock.headings)
    session.step(2)
    assert session.values["boids"] == MOST_WITHOUT_GRID
    assert "lowered to 10,000" in session.read()["sentence"]
    session.lab.flock.dispose()
