import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.courses import copy_sample

from chunkwise import worker
from chunkwise.cli import main
from chunkwise.course import load_course
from chunkwise.render.frames import load_frame
from chunkwise.render.site import Site
from labkit import LabError, LabSource

COUNTING = """from pathlib import Path
from labkit import Lab, Readout, Slider
with Path(__file__).with_suffix(".log").open("a") as log:
    log.write("imported ")
class Counting(Lab):
    size = Slider(1, 9)
    result = Readout()
    def draw(self, picture):
        self.result = self.size * 2
"""


@pytest.fixture
def lab(tmp_path):
    def lab(code, folder="labs"):
        path = tmp_path / folder / "counting.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(code)
        return LabSource(path)

    return lab


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHUNKWISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/frames"


def result(source, **settings):
    return load_frame(source, settings)["readouts"][0]["value"]


def test_a_frame_is_cached_until_its_source_or_settings_change(lab, cache, tmp_path):
    cache.mkdir(parents=True)
    (cache / "old.json").touch()
    os.utime(cache / "old.json", (0, 0))
    assert result(lab(COUNTING)) == result(lab(COUNTING, "copy")) == 2
    assert not (tmp_path / "copy/counting.log").exists()
    assert not (cache / "old.json").exists()
    assert result(lab(COUNTING), size="4") == 8
    assert result(lab(COUNTING.replace("* 2", "* 3"))) == 3
    assert len([cached.write_text("{ damaged") for cached in cache.iterdir()]) == 3
    assert result(lab(COUNTING)) == 2


def test_an_edit_after_loading_is_not_cached_as_the_earlier_source(lab, cache):
    loaded = lab(COUNTING)
    assert loaded.digest
    lab(COUNTING.replace("* 2", "* 3"))
    load_frame(loaded)
    assert result(lab(COUNTING)) == 2


@pytest.mark.parametrize(
    ("code", "words"), [("while True: pass", "time limit of 3 s"), ("import os; os._exit(0)", "exit or crash")]
)
def test_a_lab_that_hangs_or_crashes_fails_once_and_alone(lab, cache, tmp_path, monkeypatch, code, words):
    broken = lab(COUNTING + code)
    with monkeypatch.context() as patch:
        patch.setattr("chunkwise.worker.TIME_LIMIT", 3)
        for _ in range(2):
            with pytest.raises(LabError, match=words):
                load_frame(broken)
    assert (tmp_path / "labs/counting.log").read_text() == "imported "
    assert result(lab(COUNTING)) == 2


def test_a_page_that_waits_for_a_lab_holds_up_no_other(assets, tmp_path, monkeypatch):
    waiting, release = threading.Event(), threading.Event()

    def slow(source):
        waiting.set()
        release.wait()
        raise LabError("Too slow.", str(source.path))

    monkeypatch.setattr("chunkwise.render.lab_card.load_frame", slow)
    site = Site(load_course(copy_sample(tmp_path)), assets)
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(site.get, "labs/")
            assert waiting.wait(60)
            assert threads.submit(site.get, "lessons/baking/").result(60)
        finally:
            release.set()


def test_a_worker_that_died_while_idle_is_replaced(lab, cache):
    assert result(lab(COUNTING)) == 2
    for idle in worker._idle:
        idle.stop()
    assert result(lab(COUNTING), size="2") == 4


def test_checks_and_frames_share_their_workers_and_only_checks_are_quiet(assets, lab, cache, tmp_path, capfd):
    while worker._idle:
        worker._idle.pop().stop()
    source = lab(COUNTING + "print('Hello from the lab')")
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/a.md").write_text("# A\n")
    assert main(["check", str(tmp_path)]) == 0
    assert "Hello" not in capfd.readouterr().err
    (checker,) = worker._idle
    assert result(source) == 2
    assert "Hello" in capfd.readouterr().err
    assert worker._idle == [checker]
    checker.stop()  # Its standard error is this test's.


def test_build_refuses_the_settings_that_check_does_and_watch_shows_them(assets, lab, tmp_path, capsys):
    lab(COUNTING)
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/a.md").write_text("# A\n\n:::lab counting size=10\n:::\n\n:::lab counting sise=1\n:::\n")
    assert main(["check", str(tmp_path)]) == 1
    problems = capsys.readouterr().out
    assert "a.md:3: error: size=10 is out of range" in problems
    assert main(["build", str(tmp_path), "--out", str(tmp_path / "out")]) == 1
    assert problems in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
    page = Site(load_course(tmp_path), assets, watch="1").get("lessons/a/").body.decode()
    assert "lessons/a.md:6: error: The lab" in page
