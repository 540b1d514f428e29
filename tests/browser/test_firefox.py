"""Lesson 1 in Firefox, and the one lab that needs threads."""

import json

import pytest
from support.firefox import CONTROL, ENTER, RIGHT, running_firefox
from support.servers import ROOT

from chunkwise.course import load_course


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, site_url):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as browser:
        browser.goto(f"{site_url}/lessons/data-layout/")
        yield browser


class Lab:
    def __init__(self, firefox, name):
        self.firefox, self.root = firefox, f"[data-lab={name}]"
        firefox.wait_for(f"{self.root}[data-state=live]")

    def __getitem__(self, name):
        return f"{self.root} [name={name}]"

    def expect(self, **values):
        for name, value in values.items():
            self.firefox.wait_for(f'{self[name]}[data-value="{value}"]')

    def measured(self, name):
        self.firefox.wait_for(f'{self[name]}:not([data-value=""])')
        return float(self.firefox.read(self[name], "dataset.value"))


def test_cache_line_follows_a_drag_and_times_both_layouts(firefox):
    lab = Lab(firefox, "cache-line")
    firefox.drag(lab["object_size"], 0.3, 1.05)
    lab.expect(lines_objects=10_000)
    firefox.click(lab["measure"])
    assert lab.measured("ms_objects") > 0
    assert lab.measured("ms_packed") > 0


def test_archetype_migrates_and_its_slider_stays_logarithmic(firefox):
    lab = Lab(firefox, "archetype")
    firefox.click(lab["has_Inventory"])
    lab.expect(capacity=63, chunks=159, migrations=10_000)
    firefox.drag(lab["entities"], 0.9, 0.5)
    low, high, middle = (float(firefox.read(lab["entities"], name)) for name in ("min", "max", "value"))
    assert middle == pytest.approx((low * high) ** 0.5, rel=0.2)
    lab.expect(chunks=-(-int(middle) // 63))
    firefox.press(RIGHT)
    assert middle < float(firefox.read(lab["entities"], "value")) < 1.1 * middle
    firefox.click(lab["entities-typed"])
    firefox.press(CONTROL, "a")
    firefox.type(f"630{ENTER}")
    lab.expect(chunks=10)


def test_movement_runs_its_compiled_job_and_paints_the_horde(firefox):
    lab = Lab(firefox, "movement")
    assert firefox.read(lab["backend"], "value") == "burst"
    canvas = f"{lab.root} canvas"
    before = firefox.read(canvas, "toDataURL()")
    firefox.click(lab["pause"])
    assert lab.measured("system_ms") > 0
    firefox.wait_for(f"{lab['frame']}:not([data-value='0'], [data-value='1'], [data-value='2'])")
    firefox.click(lab["pause"])
    assert firefox.read(canvas, "toDataURL()") != before
    assert firefox.read(f"{lab.root} .lab-fallback", "textContent") == ""


def test_a_quiz_is_marked(firefox):
    quiz = "[data-quiz=layout-capacity]"
    firefox.click(f"{quiz} [name=answer]")
    firefox.type(f"128{ENTER}")
    firefox.wait_for(f"{quiz}[data-result=right]")


def test_an_exercise_fails_as_given_and_passes_once_solved(firefox):
    exercise = load_course(ROOT).lessons[0].exercises[0]
    root = f"[data-exercise={exercise.id}]"
    firefox.click(f"{root} button[name=check]")
    firefox.wait_for(f"{root}[data-result=failed]")
    firefox.click(f"{root} .cm-content")
    firefox.press(CONTROL, "a")
    firefox.evaluate(f"document.execCommand('insertText', false, {json.dumps(exercise.versions[0].solutions[0].code)})")
    firefox.click(f"{root} button[name=check]")
    firefox.wait_for(f"{root}[data-result=passed]")


def test_the_lesson_fits_a_phone(firefox):
    firefox.resize(360, 740)
    assert firefox.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0
    firefox.resize(1280, 900)
