import random
import subprocess
import sys
from pathlib import Path

import pytest

from labkit import Session, find_labs

LABS = find_labs(Path(__file__).parents[2] / "labs")


def start(name, **settings):
    return Session(LABS[name].lab_class, settings)


def read(session, *names):
    readings = session.read()
    return tuple(readings[name] for name in names)


@pytest.mark.parametrize(("whole", "part"), [(16, 4), (48, 12), (100, 40), (132, 64), (512, 12), (16, 64)])
def test_lines_agree_with_a_count_of_every_byte(whole, part):
    lines = len({(zombie * max(whole, part) + byte) // 64 for zombie in range(333) for byte in range(part)})
    lab = start("cache-line", object_size=whole, component_size=part, entities=333)
    assert read(lab, "lines_objects", "lines_packed") == (lines, -(-333 * part // 64))
    assert lab.read()["useful_objects"] == pytest.approx(100 * 333 * part / (64 * lines))


def test_toggles_add_up_until_reset():
    lab = start("archetype")
    lab.set(share=50, has_Inventory=True)
    assert read(lab, "capacity", "chunks", "archetypes", "bytes_moved") == (63, 40 + 80, 2, 5_000 * 56)
    lab.set(has_Inventory=False)
    assert read(lab, "capacity", "chunks", "archetypes", "migrations") == (128, 79, 1, 10_000)
    lab.set(has_Health=False)
    lab.press("reset")
    assert read(lab, "migrations", "bytes_moved", "archetypes") == (0, 0, 1)
    assert (lab.values["has_Health"], lab.values["share"]) == (True, 100)


def test_a_query_relabels_whole_chunks_and_copies_the_rest():
    lab = start("archetype", by_query=True, share=50)
    lab.set(has_Stunned=True)
    assert read(lab, "relabelled", "migrations") == (39, 40 * 128 - 5_000)


def test_a_world_too_big_for_a_tab_is_priced_but_not_built():
    lab = start("archetype", entities=50_000, size_Inventory=9_000)
    lab.set(has_Inventory=True)
    assert read(lab, "capacity", "chunks") == (1, 50_000)
    assert "builds at most" in lab.read()["sentence"]


def test_no_run_of_changes_loses_a_zombie_or_its_dot():
    chance, lab = random.Random(1), start("archetype", entities=700, view="every")
    boxes = [name for name in lab.values if name.startswith("has_") or name == "by_query"]
    for _ in range(80):
        box = chance.choice(boxes)
        lab.set(share=chance.choice([0, 1, 30, 75, 100]), **{box: not lab.values[box]})
        dots = lab.draw(chance.choice([340, 860])).buffers[0].reshape(-1, 2)
        assert len(set(map(tuple, dots.tolist()))) == 700


def test_a_new_back_end_carries_on_from_the_same_positions():
    steady, switched = start("movement", entities=200), start("movement", entities=200)
    steady.step(9)
    for backend in ("objects", "numpy", "burst"):
        switched.set(backend=backend)
        switched.step(3)
    assert switched.draw().buffers[0] == pytest.approx(steady.draw().buffers[0], abs=1e-3)
    assert switched.read()["frame"] == 9


def test_lesson_one_goes_live_without_the_csharp_compiler():
    """The pack takes about half as long again as the rest of the start-up, so the first step fetches it."""
    script = (
        "import sys; from labkit import Session; from labs.movement import Movement\n"
        "session = Session(Movement, {'view': 'source'}); assert 'OnUpdate' in session.draw().html\n"
        "assert 'minidots.csharp' not in sys.modules; session.step(); assert 'minidots.csharp' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
