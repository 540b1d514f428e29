import re
from pathlib import Path

import pytest

from labkit import Session, find_labs
from labs.journal.cases import CASES, CAUSES, FRAMES, Game

LAB = find_labs(Path(__file__).parents[2] / "labs")["journal"]
WALK = [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("case", "broken", "mended"),
    [
        ("still", [0] * 8, WALK),
        ("gone", [None] * 8, WALK),
        ("frozen", [1, *[2] * 7], [1, 2, 2, 2, 3, 4, 5, 6]),
        ("pinned", [0] * 8, WALK),
        ("ghost", [*WALK[:6], None, None], [*WALK[:6], None, None]),
    ],
)
def test_each_world_shows_its_symptom_until_it_is_mended(case, broken, mended):
    games = Game(case, FRAMES, mended=False), Game(case, FRAMES, mended=True)
    assert [game.track for game in games] == [broken, mended]
    assert [game.world.exists(game.zombie) for game in games] == [case != "gone", case != "ghost"]


@pytest.mark.parametrize(
    ("case", "view", "clue"),
    [
        ("still", "systems", "MoveSystem All: LocalTransform, Velocity. None: Stunned 8 No"),
        ("gone", "journal", "AddComponent Health Entity(24:1) SpawnSystem"),
        ("gone", "journal", "DestroyEntity Entity(24:1) EndSimulation buffer, from DeathSystem"),
        ("gone", "inspector", "does not exist"),
        ("frozen", "systems", "RecoverSystem All: Stunned. Requires: Difficulty 0 Yes"),
        ("pinned", "journal", "GetComponentDataRW LocalTransform 3 entities TurretSystem"),
        ("ghost", "inspector", "HealthBar Number 7"),
        ("ghost", "systems", "CleanupSystem All: HealthBar, Health 8 No"),
    ],
)
def test_the_windows_hold_the_clue(case, view, clue):
    html = Session(LAB.lab_class, {"case": case, "view": view}).draw(860).html
    assert clue in " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_only_the_right_cause_solves_a_case_and_a_new_case_starts_undecided():
    session = Session(LAB.lab_class)
    for solved, (name, case) in enumerate(CASES.items()):
        session.set(case=name)
        assert session.read()["verdict"] is None
        for cause in CAUSES.keys() - {case.cause}:
            session.set(cause=cause)
            assert (session.read()["verdict"], session.read()["solved"]) == ("Not that", solved)
        session.set(cause=case.cause)
        assert (session.read()["sentence"], session.read()["solved"]) == (case.explanation, solved + 1)
