"""Whatever was written against release 1 keeps working.

`names.json` is what `support.surface` said of that release, without the constructors that take the engine's own
objects. `course.tar.xz` is its course, unchanged.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.surface import describe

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
