import re

import pytest
from playwright.sync_api import expect
from support.audit import violations
from support.browser import allow_errors
from support.courses import SAMPLE, copy_sample
from support.servers import serving

LESSON = "/lessons/layout/"
PAGES = ["/", LESSON, "/glossary/", "/labs/"]


@pytest.fixture(scope="module")
def url(serve_course):
    return serve_course(SAMPLE)


def test_a_definition_shows_on_hover_and_focus_and_escape_hides_it(page, url):
    page.goto(url + LESSON)
    popup = page.get_by_role("tooltip")
    page.locator("a[data-term=chunk]").first.hover()
    expect(popup.locator("code")).to_have_text("IComponentData")
    popup.hover()
    assert violations(page) == []
    expect(popup).to_be_visible()
    page.mouse.move(0, 0)
    expect(popup).to_be_hidden()
    page.locator("a[data-term=archetype]").first.focus()
    expect(popup).to_contain_text("One particular set")
    page.keyboard.press("Escape")
    expect(popup).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}/glossary/#archetype")


def test_a_first_tap_defines_a_term_and_a_second_opens_the_glossary(open_page, url):
    page = open_page(has_touch=True, viewport={"width": 360, "height": 700})
    page.goto(url + LESSON)
    term = page.locator("a[data-term=chunk]").first
    term.tap()
    box = page.get_by_role("tooltip").bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert page.url == url + LESSON
    term.tap()
    expect(page).to_have_url(f"{url}/glossary/#chunk")


def test_tabs_work_by_keyboard_and_the_shown_code_is_copied(open_page, url):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(url + LESSON)
    page.get_by_role("tab", name="C#").press("ArrowRight")
    expect(page.get_by_role("tab", name="Python")).to_be_focused()
    page.get_by_role("tabpanel").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@job\ndef move(")


def test_the_chosen_theme_is_set_before_the_main_script_runs(page, url):
    page.goto(url)
    page.get_by_role("button", name="Dark theme").click()
    page.route("**/assets/main-*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(url + LESSON)
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 28)")


def test_nothing_moves_when_the_scripts_arrive(page, url):
    tops = "[...document.querySelectorAll('h1, h2, .tabs, .pager')].map((each) => each.getBoundingClientRect().top)"
    page.route("**/assets/main-*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(url + LESSON)
    before = page.evaluate(tops)
    page.unroute_all()
    page.reload()
    expect(page.get_by_role("tab", name="C#")).to_be_visible()
    assert page.evaluate(tops) == before


def test_without_scripts_and_on_paper_every_tab_is_shown(open_page, url):
    plain, printed = open_page(java_script_enabled=False), open_page()
    printed.emulate_media(media="print")
    for page in (plain, printed):
        page.goto(url + LESSON)
        expect(page.locator(".tab pre:visible")).to_have_count(2)
    printed.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(printed.get_by_text("It gives the entity a different archetype.")).to_be_visible()
    expect(printed.locator(".site-header")).to_be_hidden()


def test_search_finds_sections_terms_labs_and_near_misses(page, url):
    page.goto(url + LESSON)
    page.keyboard.press("/")
    first = page.get_by_role("dialog").get_by_role("link").first
    for query, address in {
        "archetype": "/glossary/#archetype",
        "struct inspector": "/labs/struct-inspector/",
        "cafe": "/lessons/baking/#prefabs",
        "strctural chnge": "/glossary/#structural-change",
        "command buffer instantiates": "/lessons/baking/#prefabs",
    }.items():
        page.get_by_role("searchbox").fill(query)
        expect(first).to_have_attribute("href", address)
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}/lessons/baking/#prefabs")


def test_the_404_page_searches_for_what_was_meant(page, url):
    allow_errors(page, "404")
    page.goto(f"{url}/lessons/02-prefabs.html")
    assert violations(page) == []
    page.get_by_role("button", name="Search for the words").click()
    expect(page.get_by_role("dialog").get_by_role("link").first).to_have_attribute("href", "/lessons/baking/#prefabs")


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_pages_are_accessible_and_fit_the_screen(open_page, url, theme, width):
    page = open_page(color_scheme=theme, viewport={"width": width, "height": 800})
    for address in PAGES:
        page.goto(url + address)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        assert violations(page) == [], address


@pytest.mark.parametrize("font", ["0.83rem sans-serif", "1.6rem / 3 monospace"])
def test_nothing_covers_the_side_columns_at_any_scroll_position(open_page, url, font):
    page = open_page(viewport={"width": 1280, "height": 560})
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
    page.goto(url + LESSON)
    page.add_style_tag(content=f".side {{ font: {font} }} .side ul {{ min-height: 20rem }}")
    covered = """() => [0, 0.25, 0.5, 0.75, 0.98, 1].flatMap((part) => {
        scrollTo(0, part * (document.documentElement.scrollHeight - innerHeight));
        return [...document.querySelectorAll(".side")].flatMap((side) => {
            const { left, right, top, bottom } = side.getBoundingClientRect();
            const corners = [left + 1, right - 1].flatMap((x) => [[x, top + 1], [x, bottom - 1]]);
            return corners.every(([x, y]) => side.contains(document.elementFromPoint(x, y))) ? [] : [side.ariaLabel];
        });
    })"""
    expect(page.locator(".side:visible")).to_have_count(2)
    assert page.evaluate(covered) == []


def test_watch_shows_edits_and_errors_and_keeps_the_place(page, assets, tmp_path):
    lesson = copy_sample(tmp_path) / "lessons/01-layout.md"
    text = lesson.read_text("utf-8")
    with serving(tmp_path / "course", "--watch") as url:
        page.goto(url + LESSON)
        page.evaluate("scrollTo(0, 700)")
        lesson.write_text(text.replace("copies the whole entity", "copies [[everythng]]"), "utf-8")
        expect(page.locator("[data-problems]")).to_contain_text(re.compile(r"01-layout\.md:\d+: error: .*everythng"))
        lesson.write_text(text.replace("copies the whole entity", "copies everything"), "utf-8")
        expect(page.get_by_text("copies everything")).to_be_visible()
        expect(page.locator("[data-problems]")).to_have_count(0)
        page.wait_for_function("() => scrollY === 700")
        page.goto("about:blank")
