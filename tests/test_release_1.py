"""Whatever was written against release 1 keeps working.

`names.json` is what `support.surface` said of that release, without the constructors that take the engine's own
objects. `course.tar.xz` is its course, unchanged.
"""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.surface import describe

from chunkwise.course.labs import find_labs, included_code

RELEASE = Path(__file__).parent / "fixtures/release-1"
NAMES = json.loads((RELEASE / "names.json").read_text(encoding="utf-8"))


def takes_every_old_call(old, new):
    """Each old parameter keeps its name and place, or becomes optional. A new one has to be optional."""
    old, new = old.split(), new.split()
    kept = [each for each in new if each in old or each.removesuffix("?") in old]
    in_order = [[each.removesuffix("?") for each in names if each[0] != "*"] for names in (old, new)]
    added = set(new) - set(kept)
    return (
        len(kept) == len(old)
        and in_order[1][: len(in_order[0])] == in_order[0]
        and all(each.endswith("?") or each.startswith(("**", "...")) for each in added)
    )


@pytest.mark.parametrize("package", NAMES)
def test_every_name_is_still_exported_and_takes_the_same_arguments(package):
    now = describe(package)
    assert NAMES[package].keys() - now.keys() == set()
    assert {name: now[name] for name, old in NAMES[package].items() if not takes_every_old_call(old, now[name])} == {}


@pytest.mark.parametrize("new", ["b a *c?", "a *c?", "a b d *c?", "a b *c", "a b *c? *d"])
def test_a_changed_signature_would_be_noticed(new):
    assert takes_every_old_call("a b *c?", "a b? d? *e? *c?")
    assert not takes_every_old_call("a b *c?", new)


def test_its_course_passes_the_check_unchanged(tmp_path):
    shutil.unpack_archive(RELEASE / "course.tar.xz", tmp_path, filter="data")
    result = subprocess.run([sys.executable, "-m", "chunkwise", "check", tmp_path], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_its_lessons_can_still_quote_the_bundled_labs(tmp_path):
    shutil.unpack_archive(RELEASE / "course.tar.xz", tmp_path, filter="data")
    targets = [
        target
        for lesson in tmp_path.glob("lessons/*.md")
        for target in re.findall(r"include=(\S+)", lesson.read_text(encoding="utf-8"))
    ]
    labs = find_labs(Path(__file__).parents[1], [])
    moved = {name: lab.path / "moved.toml" for name, lab in labs.items() if (lab.path / "moved.toml").exists()}
    targets += [f"{name}:{old}" for name, path in moved.items() for old in tomllib.loads(path.read_text("utf-8"))]
    quoted = {target: included_code(target, labs) for target in targets}
    assert "static float ToWall(" in quoted["boids:distance_to_wall"]
    assert "struct TurnJob" in quoted["ladder:turn"]
