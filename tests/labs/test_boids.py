from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from labkit import Session, find_labs

LAB = find_labs(Path(__file__).parents[2] / "labs")["boids"].lab_class
FLOCK = import_module(f"{LAB.__module__}.flock")


@pytest.fixture
def start():
    sessions = []
    yield lambda **settings: sessions.append(Session(LAB, settings)) or sessions[-1]
    for session in sessions:
        session.lab.flock.dispose()


def distances(positions):
    return np.linalg.norm(positions[:, None] - positions, axis=2)


def test_the_first_frame_has_ten_thousand_boids_inside_and_no_timing(start):
    session = start()
    readouts = session.read()
    assert (session.values["boids"], readouts["frame"], readouts["outside"]) == (10_000, 0, 0)
    assert readouts["step_ms"] is None
    assert session.draw(still=True).html == start().draw(still=True).html


def test_the_readouts_and_the_close_up_agree_with_a_count_made_here(start):
    session = start(boids=90, view="boid")
    positions = session.lab.flock.positions.copy()
    neighbours = (distances(positions) < 1).sum(axis=1) - 1
    cells = np.floor(positions)
    candidates = (np.abs(cells[:, None] - cells).max(axis=2) <= 1).sum(axis=1) - 1
    assert f"{neighbours[0]} neighbours, {candidates[0] - neighbours[0]} too far" in session.draw().description

    session.step()
    readouts, flock = session.read(), session.lab.flock
    assert readouts["neighbours"] == pytest.approx(neighbours.mean())
    assert readouts["pair_checks"] == candidates.sum()
    assert np.linalg.norm(flock.positions[flock.marked] - positions[0]) == pytest.approx(FLOCK.SPEED / 60, abs=1e-5)


@pytest.mark.parametrize(("switch", "most"), [("grid", 10_000), ("burst", 60)])
def test_a_slow_setting_lowers_the_count_says_so_and_gives_it_back(start, switch, most):
    session = start(boids=50_000, **{switch: False})
    assert session.values["boids"] == session.lab.flock.count == most
    assert f"lowered to {most:,}" in session.read()["sentence"]
    session.set(boids=20_000)
    assert session.values["boids"] == most
    assert f"lowered to {most:,}" in session.read()["sentence"]
    session.set(**{switch: True})
    assert session.values["boids"] == session.lab.flock.count == 20_000


def test_a_switch_keeps_the_flock_flying(start):
    session = start(boids=30)
    flock = session.lab.flock
    session.set(grid=False, burst=False, threads=False, cohesion=2)
    session.step()
    assert session.lab.flock is flock
    assert session.read()["pair_checks"] == 30 * 29


def test_each_job_has_a_loop_that_the_compiler_vectorises():
    vectorised = [each.name for each in FLOCK.program().inspect_jobs() if each.vectorised]
    assert vectorised == ["SortIntoCells", "FollowRules", "ProbeAndFly"]


@pytest.mark.parametrize(("source", "name"), [("sort", "BucketOf"), ("rules", "closeness"), ("probes", "wayOut")])
def test_the_page_shows_each_job(start, source, name):
    assert name in start(boids=10, source=source, view="source").draw(340).html


def test_the_still_picture_samples_all_six_clouds(start):
    positions = start().lab.flock.positions
    for stride in range(1, 25):
        axes = np.abs(positions[::stride]).argmax(axis=1)
        signs = positions[::stride][np.arange(len(axes)), axes] > 0
        assert np.bincount(2 * axes + signs, minlength=6).min() > len(axes) / 8
