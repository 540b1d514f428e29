from collections import deque
from pathlib import Path

import numpy as np
import pytest

from labkit import Pointer, Session, find_labs
from minidots import leaks

LAB = find_labs(Path(__file__).parents[2] / "labs")["flow-field"]
UNREACHED = 2**31 - 1


@pytest.fixture
def start():
    sessions = []

    def start(**settings):
        sessions.append(Session(LAB.lab_class, {"zombies": 500, **settings}))
        return sessions[-1]

    yield start
    for session in sessions:
        session.lab.town.dispose()


def walking_distances(ground, goal):
    steps, queue = {goal: 0}, deque([goal])
    while queue:
        y, x = cell = queue.popleft()
        for near in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if ground[near[0]][near[1]] and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def test_the_flood_finds_every_walking_distance_whether_or_not_it_is_spread_over_frames(start):
    at_once, spread = start(), start(cells_per_frame=10_000)
    at_once.step(1)
    expected = walking_distances(at_once.lab.town.open.tolist(), (140, 220))
    steps = at_once.lab.town.steps
    assert {cell: steps[cell] for cell in zip(*np.nonzero(steps != UNREACHED), strict=True)} == expected

    spread.step(3)
    assert not spread.lab.town.directions.any()
    assert "30,000 cells" in spread.read()["sentence"]
    spread.step(4)
    assert (spread.lab.town.directions == at_once.lab.town.directions).all()
    assert (at_once.read()["field_frames"], spread.read()["field_frames"]) == (1, -(-len(expected) // 10_000))


@pytest.mark.parametrize("walls", ["yards", "trap"])
def test_every_zombie_reaches_the_goal_and_none_enters_a_wall(start, walls):
    session = start(walls=walls)
    town = session.lab.town
    session.step(1)
    nearest = np.full(500, UNREACHED)
    for _ in range(750):
        town.step(1 / 30)
        columns, rows = town.positions.astype(int).T
        assert town.open[rows, columns].all()
        nearest = np.minimum(nearest, town.steps[rows, columns])
    assert nearest.max() <= 10


def test_a_wall_drawn_across_the_map_cuts_off_those_behind_it_until_a_gap_is_erased(start):
    session = start(walls="none", tool="draw")
    session.lab.on_pointer(Pointer("down", "map", 100, -20))
    session.lab.on_pointer(Pointer("move", "map", 100, 300))
    session.step(1)
    assert session.read()["cut_off"] == np.count_nonzero(session.lab.town.positions[:, 0] < 104) > 150
    session.set(tool="erase")
    session.lab.on_pointer(Pointer("down", "map", 100, 100))
    session.step(1)
    assert session.read()["cut_off"] < 30  # Those who were walled in where they stood.


def test_a_goal_inside_a_wall_is_explained(start):
    session = start()
    session.lab.on_pointer(Pointer("down", "map", 84, 4))
    session.step(1)
    assert "inside a wall" in session.read()["sentence"]
    assert session.read()["cut_off"] == 500


def test_separation_thins_the_fullest_cells(start):
    def crowding(separation):
        session = start(zombies=20_000, separation=separation)
        session.step(90, 1 / 30)
        return np.unique(session.lab.town.positions.astype(int), axis=0, return_counts=True)[1].max()

    assert crowding(True) < crowding(False) / 2


def test_measuring_times_both_parts_for_every_size_and_frees_its_hordes(start):
    session = start()
    before = len(leaks())
    session.press("measure")
    session.work()
    assert [sorted(times) for times in session.lab.growth.values()] == [["Field", "Following"]] * 5
    assert len(leaks()) == before
