"""Answers questions and reads saved progress as a learner would, in the course at `tests/fixtures/practice`."""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import expect

COURSE = Path(__file__).resolve().parents[1] / "fixtures" / "practice"
PREFIX = "chunkwise/practice/"
STEPS = ["Find a block", "Copy the entity", "Fill the gap", "Update the index"]


def write_typed_course(folder):
    """Writes a question for each case of `typed-answers.json`. Gives each one's name, what to type, and the verdict."""
    kinds = json.loads((COURSE.parent / "typed-answers.json").read_text(encoding="utf-8"))
    lesson, cases = "# Typed\n", []
    for kind in kinds:
        options = [f"- [x] `{text}`" for text in kind["right"]] + [f"- [ ] `{text}`" for text in kind["wrong"]]
        for typed, right in kind["typed"].items():
            cases.append((f"q{len(cases)}", typed, right))
            lesson += "\n".join([f"\n:::quiz {cases[-1][0]} type={kind['type']}", "What?\n", *options, ":::\n"])
    (folder / "lessons").mkdir()
    (folder / "lessons/typed.md").write_text(lesson, encoding="utf-8")
    return cases


def quiz(page, name):
    """A question, once its script has taken it over."""
    card = page.locator(f'[data-quiz="{name}"]')
    expect(card.locator("[name=check]:enabled, [data-outcome]").first).to_be_attached()
    return card


def check(card):
    card.locator("button[name=check]").click()
    return card


def choose(page, name, *texts):
    card = quiz(page, name)
    for text in texts:
        card.locator("label", has_text=text).locator("input[name=answer]").check()
    return card


def type_in(page, name, text):
    card = quiz(page, name)
    card.locator("input[name=answer]").fill(text)
    return card


def arrange(page, steps):
    card = quiz(page, "steps")
    for place, step in enumerate(steps, 1):
        card.locator("label", has_text=step).locator("input[name=answer]").fill(str(place))
    return card


def shown(card):
    return card.locator(".quiz-options .quiz-text").all_inner_texts()


def chosen(card):
    return card.locator("label:has(:checked)").all_inner_texts()


def finish_storage_lesson(page, url):
    """Misses `moves` and `costs`, and gets the other three right."""
    page.goto(f"{url}/lessons/storage/")
    check(choose(page, "moves", "Writing its position"))
    check(choose(page, "costs", "Adding a component", "Disabling"))
    check(type_in(page, "bytes", "16384"))
    check(type_in(page, "shape", "archetype"))
    expect(check(arrange(page, STEPS))).to_have_attribute("data-result", "right")


def stored(page):
    return page.evaluate(
        "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith('chunkwise/')))"
    )


def record(page, name):
    return json.loads(stored(page)[PREFIX + name])


def store(page, url, texts):
    """Puts texts in an origin's storage while none of the site's scripts is running."""
    blank = '<link rel="icon" href="data:,">'
    page.route(f"{url}/blank", lambda route: route.fulfill(body=blank, content_type="text/html"), times=1)
    page.goto(f"{url}/blank")
    page.evaluate("texts => Object.entries(texts).forEach(([key, text]) => localStorage.setItem(key, text))", texts)


def version_1_storage():
    records = json.loads((COURSE / "stored-1.json").read_text())
    return {key: json.dumps(value) for key, value in records.items()}


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text(encoding="utf-8")


def import_file(page, content, name="saved.json"):
    """Imports on the progress page, and returns the message about it."""
    message = page.locator("[data-message]")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, name)
        file.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        page.locator("input[name=import]").set_input_files(file)
        expect(message).to_contain_text(name)
    return message.inner_text()
