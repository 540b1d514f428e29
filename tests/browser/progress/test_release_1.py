"""What release 1 stored and exported for the bundled course opens whole.

Release 1's own pages wrote the files in `tests/fixtures/release-1`, so never edit them.
"""

import json

import pytest
from playwright.sync_api import expect
from support.editors import Editor
from support.practice import COURSE, import_file, quiz, store

from chunkwise.cli import main

FIXTURES = COURSE.parent / "release-1"
EXPORT = (FIXTURES / "exported.json").read_text(encoding="utf-8")
RECORDS = json.loads(EXPORT)["records"]


@pytest.mark.parametrize("route", ["stored", "exported"])
def test_every_answer_result_draft_and_review_opens(page, site_url, route):
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
    if route == "stored":
        store(page, site_url, json.loads((FIXTURES / "storage.json").read_text(encoding="utf-8")))
    page.goto(f"{site_url}/progress/")
    if route == "exported":
        import_file(page, EXPORT)
    expect(page.locator("[data-total=right]")).to_have_text("4 of 7")
    expect(page.locator("[data-aside]")).to_be_hidden()
    log = page.evaluate("localStorage['chunkwise/unity-dots/reviews/quiz/layout-why-slow']")
    assert json.loads(log)["log"] == RECORDS["reviews"]["quiz/layout-why-slow"]["log"]

    page.goto(f"{site_url}/lessons/data-layout/")
    for name, answer in RECORDS["answer"].items():
        expect(quiz(page, name)).to_have_attribute("data-result", "right" if answer["right"] else "wrong")
    places = quiz(page, "layout-order").locator(".quiz-option").evaluate_all("all => all.map(o => +o.dataset.place)")
    assert places == RECORDS["pending"]["layout-order"]["given"]
    for name, result in RECORDS["result"].items():
        editor = Editor(page, name)
        editor.expect_result(result["result"])
        editor.root.scroll_into_view_if_needed()
        expect(editor.content).to_contain_text(RECORDS["draft"][name]["code"].splitlines()[-1])

    page.goto(f"{site_url}/labs/playground/")
    editor = Editor(page, "playground")
    expect(editor.content).to_have_text("from_the_other_browser = 1")
    if route == "stored":  # Release 1 left what it had set aside out of its exports.
        editor.root.locator("[data-history] button").click()
        expect(editor.content).to_have_text("mine = 'größe'")
    menu = editor.root.locator("[name=example]")
    menu.select_option("#example=horde")
    expect(editor.content).to_have_text("example_edited = 2")
    menu.select_option(label="link_edited = 3")
    expect(editor.content).to_have_text("link_edited = 3")


def test_the_export_can_be_handed_in(tmp_path):
    assert main(["report", str(FIXTURES / "exported.json"), "--csv", str(tmp_path / "grades.csv")]) == 0
    header, row = (line.split(",") for line in (tmp_path / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    expected = {name: str(int(answer["right"])) for name, answer in RECORDS["answer"].items()}
    expected |= {"learner": "exported", "layout-regenerate": "1", "layout-stun-all": "0"}
    assert {name: cell for name, cell in zip(header, row, strict=True) if cell} == expected
