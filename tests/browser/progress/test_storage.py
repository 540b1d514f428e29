"""Saved progress under reloads, tabs, neighbours, upgrades and failing storage."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support.practice import (
    COURSE,
    PREFIX,
    check,
    choose,
    chosen,
    downloaded,
    quiz,
    record,
    shown,
    store,
    stored,
    type_in,
    version_1_storage,
)
from support.servers import free_port, running

BLOCK = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no', 'SecurityError'); }})"
FILL = """for (let size = 1 << 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`f${count++}`, 'x'.repeat(size)); } catch { size >>= 1; }
}"""


def test_version_1_storage_opens(page, url):
    store(page, url, version_1_storage())
    page.goto(f"{url}/lessons/storage/")
    assert chosen(quiz(page, "moves")) == ["Writing its position"]
    expect(quiz(page, "bytes")).to_have_attribute("data-result", "right")
    expect(quiz(page, "shape").locator("input")).to_have_value("arche")
    assert shown(quiz(page, "steps"))[:2] == ["Copy the entity", "Find a block"]
    page.goto(f"{url}/progress/")
    expect(page.locator("[data-total=right]")).to_have_text("2 of 4")
    expect(page.locator("[data-total=exercises]")).to_have_text("1 of 1")
    assert stored(page) == version_1_storage()


def test_answers_survive_a_reload_during_loading(page, url, assets):
    store(page, url, version_1_storage())
    held = []
    page.route(f"**/{assets['main.js'].file}", lambda route: held.append(route))
    page.goto(f"{url}/lessons/storage/", wait_until="commit")
    expect(page.locator("[data-quiz=steps]")).to_be_visible()
    page.reload(wait_until="commit")
    page.locator("[data-quiz=costs] label", has_text="Counting").click()
    expect(page.locator("[data-quiz=costs] [name=check]")).to_be_disabled()
    held[-1].continue_()
    expect(quiz(page, "moves")).to_have_attribute("data-result", "wrong")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    assert chosen(quiz(page, "costs")) == ["Counting entities"]
    assert stored(page).items() > version_1_storage().items()


def test_two_tabs_keep_each_others_answers_and_the_first_attempt(page, url):
    other = page.context.new_page()
    # A frozen background tab hears of no changes.
    other.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    for tab in (page, other):
        tab.goto(f"{url}/lessons/storage/")
        quiz(tab, "moves")
    check(choose(page, "moves", "Writing"))
    check(type_in(other, "bytes", "16384"))
    expect(quiz(page, "bytes")).to_have_attribute("data-result", "right")
    other.wait_for_function(f"() => localStorage.getItem('{PREFIX}answer/moves')")
    expect(check(choose(other, "moves", "Adding a tag"))).to_have_attribute("data-result", "wrong")
    page.reload()
    assert chosen(quiz(page, "moves")) == ["Writing its position"]
    expect(quiz(page, "bytes")).to_have_attribute("data-result", "right")


def test_two_courses_on_one_origin_keep_apart(page, assets, tmp_path):
    build = [sys.executable, "-c", "import sys; from chunkwise.cli import main; sys.exit(main())", "build"]
    for name in ("one", "one-more"):
        course = shutil.copytree(COURSE, tmp_path / name)
        (course / "course.toml").write_text(f'id = "{name}"\ntitle = "{name}"\n')
        subprocess.run([*build, course, "--out", tmp_path / "out" / name, "--base-url", f"/{name}/"], check=True)
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with running([sys.executable, "-m", "http.server", "-b", "127.0.0.1", str(port)], url, cwd=tmp_path / "out"):
        for name, answer in (("one-more", "Adding a tag"), ("one", "Writing")):
            page.goto(f"{url}/{name}/lessons/storage/")
            check(choose(page, "moves", answer))
        page.goto(f"{url}/one/progress/")
        expect(page.locator("[data-topics] a")).to_have_attribute("href", "/one/lessons/storage/#moving")
        page.once("dialog", lambda dialog: dialog.accept())
        page.locator("[name=reset-all]").click()
        expect(page.locator("[data-total=right]")).to_have_text("0")
        page.goto(f"{url}/one-more/lessons/storage/")
        expect(quiz(page, "moves")).to_have_attribute("data-result", "right")
        page.close()


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_without_storage_the_page_works_and_says_so(page, url, trouble):
    if trouble == "blocked":
        page.add_init_script(BLOCK)
    page.goto(f"{url}/lessons/storage/")
    quiz(page, "moves")
    if trouble == "full":
        page.evaluate(FILL)
    expect(check(choose(page, "moves", "Adding a tag"))).to_have_attribute("data-result", "right")
    notice = page.locator(f"[data-storage-notice={trouble}]")
    expect(notice).to_contain_text("progress is not being saved")
    exported = json.loads(downloaded(page, notice.get_by_role("button", name="Export")))
    assert exported["records"]["answer"]["moves"]["right"]
    if trouble == "full":
        page.evaluate("localStorage.clear()")
        type_in(page, "shape", "a")
        expect(notice).to_be_hidden()
        assert record(page, "answer/moves")["right"]


def test_damaged_records_are_set_aside_and_can_be_downloaded(page, url):
    out_of_range = json.loads(version_1_storage()[PREFIX + "answer/steps"]) | {"given": [9]}
    damaged = {"answer/moves": '{"key": {"ty', "answer/steps": json.dumps(out_of_range), "draft/double-it": "null"}
    store(page, url, version_1_storage() | {PREFIX + name: text for name, text in damaged.items()})
    page.goto(f"{url}/lessons/storage/")
    expect(quiz(page, "bytes")).to_have_attribute("data-result", "right")
    check(choose(page, "moves", "Adding a tag"))
    page.locator("[data-storage-notice=damaged] a").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[name=reset-all]").click()
    aside = json.loads(downloaded(page, page.locator("[name=download-aside]")))
    assert sorted(aside.values()) == sorted(damaged.values())
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[name=discard-aside]").click()
    assert stored(page) == {}


@pytest.mark.parametrize(("trouble", "text"), [("newer", '{"version": 3, "shape": "unknown"}'), ("damaged", "x" * 900)])
def test_a_newer_record_or_a_damaged_one_with_no_room_to_move_is_untouched(page, url, trouble, text):
    store(page, url, {PREFIX + "answer/moves": text})
    if trouble == "damaged":
        page.evaluate(FILL)
    page.goto(f"{url}/lessons/storage/")
    expect(page.locator(f"[data-storage-notice={trouble}]")).to_be_visible()
    expect(check(choose(page, "moves", "Adding a tag"))).to_have_attribute("data-result", "right")
    page.goto(f"{url}/progress/")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[name=reset-all]").click()
    expect(page.locator("[data-message]")).to_contain_text("reset")
    assert stored(page) == {PREFIX + "answer/moves": text}
