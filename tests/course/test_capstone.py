"""The capstone's game can be played before the port and after it, and all its jobs and loops compile."""

import json
import re

import pytest
from support.lesson_rules import ROOT

from chunkwise.course import load_course
from labkit.exercise._session import Session

(LESSON,) = [lesson for lesson in load_course(ROOT).lessons if lesson.slug == "porting"]
FIRST, LAST = (LESSON.exercises[index].versions[0] for index in (0, -1))


@pytest.mark.parametrize(
    ("game", "crowd"),
    [(FIRST.steps[0].solution, r"\d\d Old zombie \(GameObject\)"), (LAST.solutions[0], r"(19|20),\d{3} with Zombie")],
    ids=["before", "after"],
)
def test_walking_up_and_firing_scores_points(game, crowd):
    printed = []
    session = Session(printed.append)

    def ask(**request):
        reply = json.loads(session.answer(json.dumps(request)))
        assert (reply["outcome"]["status"], reply["outcome"]["remarks"]) == ("passed", [])
        return reply

    ask(kind="run", source=game.code.replace("Count = 30", "Count = 99"), language="csharp", frames=0)
    for frame in range(50):
        keys = ["ArrowUp", "Space"] if frame >= 20 else ["ArrowUp"]
        view = json.dumps(ask(kind="step", dt=0.05, width=400, trace=False, keys=keys)["view"])
    assert int(re.search(r"Score: (-?\d+)", view)[1]) > 0
    assert re.search(crowd, view)
    assert "1 Player (GameObject)" in view
    assert "Zombie (GameObject)" not in view, "A prefab that was baked is not drawn."
    assert "".join(printed).strip() == "Steer with the arrow keys, and hold Space to fire.", "No CW0300 note."
