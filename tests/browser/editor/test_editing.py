"""The editor itself: what needs no Python."""

import pytest
from playwright.sync_api import expect
from support.browser import allow_errors
from support.editors import Editor


@pytest.fixture(scope="module")
def codemirror(assets):
    """A pattern for the address of the script that holds CodeMirror."""
    scripts = [asset.file for asset in assets.files.values() if asset.file.endswith(".js")]
    [file] = [file for file in scripts if b"cm-scroller" in (assets.directory / file).read_bytes()]
    return f"**/{file}"


@pytest.fixture
def editor(page, practice_url):
    page.goto(practice_url)
    return Editor(page, "double-it")


def test_without_javascript_the_starter_is_readable_and_hints_come_one_by_one(open_page, practice_url):
    page = open_page(java_script_enabled=False)
    page.goto(practice_url)
    root = Editor(page, "double-it").root
    expect(root.locator(".editor-stand-in")).to_contain_text("def double(x):")
    expect(root.get_by_text("Hint 2 of 2")).to_be_hidden()
    root.get_by_text("Hint 1 of 2").click()
    expect(root.get_by_text("Multiply.")).to_be_visible()
    expect(root.get_by_text("Hint 2 of 2")).to_be_visible()
    expect(root.locator(".exercise-solution pre")).to_be_hidden()
    root.get_by_text("Show a solution").click()
    expect(root.locator(".exercise-solution pre")).to_be_visible()


def test_nothing_jumps_when_codemirror_arrives_and_python_waits_for_focus(open_page, practice_url, codemirror):
    page = open_page(service_workers="block")
    held = []
    page.route(codemirror, lambda route: held.append(route))
    with page.expect_request(codemirror):
        page.goto(practice_url)
    editors = [Editor(page, name) for name in ("double-it", "heal")]
    before = [each.root.bounding_box() for each in editors]
    held[0].continue_()
    expect(page.locator(".cm-content")).to_have_count(2)
    assert [each.root.bounding_box() for each in editors] == before
    assert page.workers == []
    with page.expect_worker():
        editors[0].content.click()


def test_a_draft_survives_a_reload_during_loading(open_page, practice_url, codemirror):
    page = open_page(service_workers="block")
    allow_errors(page, "Failed to load resource")
    page.goto(practice_url)
    editor = Editor(page, "double-it")
    editor.submit("mine = 1")
    page.route(codemirror, lambda route: route.abort())
    page.reload()
    expect(editor.root.locator(".editor-stand-in")).to_have_text("mine = 1")
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    page.unroute(codemirror)
    page.reload()
    expect(editor.content).to_have_text("mine = 1")


def test_two_tabs_keep_each_others_drafts(editor, practice_url):
    other = editor.page.context.new_page()
    other.goto(practice_url)
    editor.paste("first = 1")
    Editor(other, "heal").paste("second = 2")
    expect(Editor(other, "double-it").content).to_have_text("first = 1")
    editor.page.reload()
    expect(editor.content).to_have_text("first = 1")
    expect(Editor(editor.page, "heal").content).to_have_text("second = 2")


def test_reset_restores_the_starter_and_can_be_undone(editor):
    editor.paste("mine = 1")
    editor.button("reset").click()
    expect(editor.content).to_contain_text("def double(x):")
    editor.content.press("ControlOrMeta+z")
    editor.page.reload()
    expect(editor.content).to_have_text("mine = 1")


def test_tab_indents_and_the_keyboard_can_leave(editor):
    keyboard = editor.page.keyboard
    editor.paste("1")
    keyboard.press("Tab")
    assert editor.content.text_content() == "    1"
    expect(editor.root.locator(".editor-keys")).to_contain_text("Esc then Tab leaves the editor")
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(editor.button("check")).to_be_focused()
    # Someone who only tabs through the page passes the editor without changing it.
    keyboard.press("Shift+Tab")
    expect(editor.content).to_be_focused()
    keyboard.press("Tab")
    expect(editor.button("check")).to_be_focused()
    assert editor.content.text_content() == "    1"


@pytest.mark.parametrize(
    ("written", "offered"),
    [("Local", "LocalTransform"), ("world = World()\nworld.add_", "add_system"), ("from minidots.tr", "transforms")],
)
def test_the_engines_names_are_completed(editor, written, offered):
    editor.paste(written[:-1])
    editor.page.keyboard.type(written[-1])
    expect(editor.root.locator(".cm-completionLabel").get_by_text(offered, exact=True)).to_be_visible()
