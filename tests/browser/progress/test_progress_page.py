"""The progress page: overview, export, import and resets."""

import json

from playwright.sync_api import expect
from support.practice import (
    COURSE,
    PREFIX,
    check,
    choose,
    downloaded,
    finish_storage_lesson,
    import_file,
    quiz,
    record,
    store,
    stored,
    type_in,
    version_1_storage,
)


def exported_version_1():
    return json.loads((COURSE / "exported-1.json").read_text())


def records(page):
    """What is stored, whichever version of the format wrote it."""
    return {key: json.loads(text) | {"version": None} for key, text in stored(page).items()}


def test_the_overview_shows_lessons_weak_topics_and_where_to_continue(page, url):
    page.goto(f"{url}/progress/")
    expect(page.locator("[data-total=lessons]")).to_have_text("0 of 2")
    finish_storage_lesson(page, url)
    expect(page.locator("[data-lesson-item=storage]").first).to_have_attribute("data-progress", "finished")
    page.goto(f"{url}/progress/")
    expect(page.locator("[data-total=lessons]")).to_have_text("1 of 2")
    expect(page.locator("[data-lesson-row=storage]")).to_contain_text("Finished · 3 of 5 right")
    expect(page.locator("[data-topics] a")).to_have_attribute("href", "/lessons/storage/#moving")
    page.get_by_role("link", name="Continue: Speed").click()
    check(type_in(page, "frame", "16.7"))
    page.goto(f"{url}/progress/")
    expect(page.locator("main [data-continue]")).to_have_attribute("href", "/lessons/speed/#quiz-loop")


def test_export_clear_import_gives_everything_back(page, url):
    store(page, url, version_1_storage())
    page.goto(f"{url}/progress/")
    before = records(page)
    # An import ties a version 1 result to the code that earned it.
    before[PREFIX + "result/double-it"]["code"] = before[PREFIX + "draft/double-it"]["code"]
    exported = downloaded(page, page.locator("button[name=export]"))
    assert json.loads(exported)["records"].keys() >= exported_version_1()["records"].keys()
    for name, content in (("today.json", exported), ("version-1.json", exported_version_1())):
        page.evaluate("localStorage.clear()")
        page.reload()
        assert "Answers added or updated: 5." in import_file(page, content, name)
        assert records(page) == before
        expect(page.locator("[data-total=right]")).to_have_text("2 of 4")
    assert "nothing new" in import_file(page, exported)


def test_import_merges(page, url):
    page.goto(f"{url}/lessons/storage/")
    check(choose(page, "moves", "Adding a tag"))
    check(type_in(page, "bytes", "1"))
    check(type_in(page, "shape", "archetype"))
    file = exported_version_1()
    file["records"]["answer"]["bytes"]["key"]["accepted"] = ["1024.0"]
    review = {"at": 1767300000000, "grade": 1, "due": 1767300600000}
    ours = {
        "reviews/quiz/moves": {"log": [review], "at": review["at"]},
        "draft/double-it": {"code": "older", "at": 1},
        "draft/playground": {"code": "newer", "at": review["at"]},
    }
    store(page, url, {PREFIX + name: json.dumps(value | {"version": 1}) for name, value in ours.items()})
    page.goto(f"{url}/progress/")
    import_file(page, file)

    assert record(page, "answer/moves")["given"] == [0], "The earlier attempt is the first."
    assert record(page, "answer/bytes")["given"] == "1", "An answer to an old key does not displace one to today's."
    assert record(page, "answer/shape")["right"]
    assert [review["grade"] for review in record(page, "reviews/quiz/moves")["log"]] == [3, 1]
    assert record(page, "draft/playground")["code"] == "newer"
    assert record(page, "draft/double-it")["code"] == "def double(x): return x + x"
    assert [version["code"] for version in record(page, "history/double-it")["versions"]] == ["older"]


def test_a_bad_file_is_refused_by_name_and_changes_nothing(page, url):
    page.goto(f"{url}/lessons/storage/")
    check(choose(page, "moves", "Adding a tag"))
    page.goto(f"{url}/progress/")
    before = stored(page)
    good = exported_version_1()
    last_record_bad = good | {"records": good["records"] | {"reviews": {"quiz/moves": {"at": 1, "log": [7]}}}}
    files = {
        "cut.json": (json.dumps(good)[:200], "damaged"),
        "empty.json": ("", "damaged"),
        "list.json": ([1, 2], "not a Chunkwise progress file"),
        "record.json": (last_record_bad, "“reviews/quiz/moves” cannot be read"),
        "kind.json": (good | {"records": {"constructor": {}}}, "damaged"),
        "foreign.json": (good | {"course": "<b>cookery</b>"}, "another course, “<b>cookery</b>”"),
        "newer.json": (good | {"version": 3}, "newer version"),
        "huge.json": (json.dumps(good) + " " * 20_000_000, "20 MB"),
    }
    for name, (content, cause) in files.items():
        assert cause in import_file(page, content, name)
        assert stored(page) == before


def test_resets_ask_first_and_a_lesson_resets_alone(page, url):
    store(page, url, version_1_storage())
    lesson = page.context.new_page()
    lesson.goto(f"{url}/lessons/storage/")
    expect(quiz(lesson, "moves")).to_have_attribute("data-result", "wrong")
    page.goto(f"{url}/progress/")
    for button in ("Reset Storage", "Reset everything"):
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name=button).click()
        assert stored(page) == version_1_storage()

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset Storage").click()
    kept = {"answer/frame", "answer/left-the-course", "draft/double-it", "draft/playground", "result/double-it"}
    assert set(stored(page)) == {PREFIX + name for name in kept}
    expect(lesson.locator("[data-quiz][data-result]")).to_have_count(0)
    page.get_by_role("button", name="Reset everything").click()
    assert stored(page) == {}
