"""Code is never lost: each editor's history, under checks, resets, imports and the upgrade from version 1."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.editors import Editor
from support.practice import (
    PREFIX,
    check,
    choose,
    downloaded,
    import_file,
    record,
    store,
    stored,
    version_1_storage,
)

SOLVED, WRONG = "def double(x): return x + x", "def double(x): return x * x"
LINK = (Path(__file__).parents[1] / "editor/link-version-1.txt").read_text().strip()


def exercise(page, url):
    page.goto(f"{url}/lessons/code/")
    return Editor(page, "double-it")


def playground(page, url, fragment=""):
    page.goto(f"{url}/labs/playground/{fragment}")
    return Editor(page, "playground")


def earlier(editor, text=""):
    return editor.root.locator("[data-history] button", has_text=text)


def badge(editor):
    return editor.root.locator(".exercise-badge")


def save(page, url, records, version=1):
    store(page, url, {PREFIX + name: json.dumps(value | {"version": version}) for name, value in records.items()})


def export(page, url):
    page.goto(f"{url}/progress/")
    return downloaded(page, page.locator("button[name=export]"))


def test_only_a_finished_check_of_other_code_changes_a_pass_and_its_code_comes_back(page, url):
    store(page, url, version_1_storage())
    editor = exercise(page, url)
    editor.expect_result("passed")
    editor.root.evaluate("root => ['check', 'stop'].forEach(name => root.querySelector(`[name=${name}]`).click())")
    editor.expect_output("Stopped")
    editor.expect_result("passed")
    editor.button("run").click()
    expect(badge(editor)).to_be_visible()
    editor.expect_output("Finished without errors")
    editor.expect_result("passed")

    editor.submit("while True: pass")
    editor.button("stop").click()
    editor.expect_result("stopped")
    expect(badge(editor)).to_be_visible()
    assert record(page, "result/double-it")["result"] == "passed"

    editor.submit(WRONG)
    editor.expect_result("failed")
    expect(badge(editor)).to_be_hidden()
    page.reload()
    earlier(editor, "Passed").click()
    expect(editor.content).to_have_text(SOLVED)
    editor.expect_result("passed")
    expect(earlier(editor)).to_contain_text([WRONG])

    editor.button("reset").click()
    expect(editor.content).to_have_text("def double(x): ...")
    expect(badge(editor)).to_be_visible()
    expect(earlier(editor, "Passed")).to_contain_text(SOLVED)


@pytest.mark.parametrize("version", [1, 2])
def test_an_import_never_undoes_a_pass_and_lists_the_code_that_gave_way(open_page, url, version):
    def browser(code, result, at):
        page = open_page(service_workers="block")
        checked = {"result": result, "at": at + 1} | ({"code": code} if version > 1 else {})
        drafts = {"draft/double-it": {"code": code, "at": at}, "draft/playground": {"code": f"at = {at}", "at": at}}
        save(page, url, drafts | {"result/double-it": checked}, version)
        return page, export(page, url)

    (passed, from_passed), (failed, from_failed) = browser(SOLVED, "passed", 10), browser(WRONG, "failed", 20)
    told = import_file(passed, from_failed)
    assert "Your code and result stay, and the file’s other code is listed under the editor: double-it." in told
    assert "later code is now in the editor, with yours listed under it: playground." in told
    assert "Passed in the file" in import_file(failed, from_passed)
    for page, file in ((passed, from_failed), (failed, from_passed)):
        assert "nothing new" in import_file(page, file, "again.json")
        editor = exercise(page, url)
        editor.expect_result("passed")
        expect(editor.content).to_have_text(SOLVED)
        expect(earlier(editor)).to_contain_text([WRONG])
        editor = playground(page, url)
        expect(editor.content).to_have_text("at = 20")
        earlier(editor, "at = 10").click()
        expect(editor.content).to_have_text("at = 10")
        expect(earlier(editor)).to_contain_text(["at = 20"])


def test_reset_can_be_undone_after_later_steps_and_edited_links_are_listed(page, url):
    editor = playground(page, url)
    menu = editor.root.locator("[name=example]")
    editor.paste("mine = 1")
    editor.button("reset").click()
    editor.paste("later = 2")
    menu.select_option(index=3)
    expect(earlier(editor)).to_have_count(0)
    playground(page, url, LINK)
    expect(editor.content).to_contain_text("Shared zombies")
    editor.paste("edited = 3")

    page.goto(f"{url}/glossary/")
    playground(page, url)
    earlier(editor, "mine = 1").click()
    expect(editor.content).to_have_text("mine = 1")
    expect(earlier(editor)).to_contain_text(["later = 2"])
    menu.select_option(label="edited = 3")
    page.reload()
    expect(editor.content).to_have_text("edited = 3")
    editor.button("reset").click()
    page.reload()
    expect(editor.content).to_contain_text("Shared zombies")
    expect(earlier(editor)).to_contain_text(["edited = 3"])


def test_code_that_version_1_set_aside_or_kept_for_a_link_can_be_reached(page, url):
    store(page, url, {PREFIX + "aside/replaced/1767225600000/draft/playground": "displaced = 1"})
    save(page, url, {"draft/playground.link.abc-12": {"code": "linked = 2", "at": 1}})
    editor = playground(page, url)
    earlier(editor, "displaced = 1").click()
    expect(editor.content).to_have_text("displaced = 1")
    assert not any("aside" in key for key in stored(page))
    editor.root.locator("[name=example]").select_option(label="linked = 2")
    expect(editor.content).to_have_text("linked = 2")


def test_reset_leaves_the_code_in_place_when_storage_has_no_room_for_it(page, url):
    editor = exercise(page, url)
    editor.paste("mine = 1")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; }")
    for _ in range(2):
        editor.button("reset").click()
        editor.expect_output("no room")
        assert record(page, "draft/double-it")["code"] == "mine = 1"


def test_a_pass_in_either_language_counts_and_a_lesson_resets_both(page, url):
    records = {
        "result/double-it": {"result": "failed", "code": WRONG, "at": 2},
        "result/double-it@csharp": {"result": "passed", "code": "x + x", "at": 1},
    }
    save(page, url, records, version=2)
    expect(badge(exercise(page, url))).to_be_visible()
    page.goto(f"{url}/progress/")
    expect(page.locator("[data-total=exercises]")).to_have_text("1 of 1")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset Code").click()
    assert stored(page) == {}


@pytest.mark.parametrize("granted", [True, False])
def test_persistent_storage_is_asked_for_and_a_refusal_offers_the_export(page, url, granted):
    page.add_init_script(f"navigator.storage.persist = async () => (window.asked = true) && {json.dumps(granted)}")
    warning = page.locator("[data-storage-warning]")
    page.goto(f"{url}/lessons/storage/")
    assert not page.evaluate("window.asked"), "There is nothing to keep yet."
    check(choose(page, "moves", "Adding a tag"))
    page.wait_for_function("() => window.asked")
    expect(warning).to_have_count(0 if granted else 1)
    if not granted:
        assert "moves" in downloaded(page, warning.get_by_role("button", name="Export"))
        warning.get_by_role("button", name="Do not remind me").click()
        expect(warning).to_have_count(0)
        page.goto(f"{url}/progress/")
        expect(warning).to_contain_text("Safari")
