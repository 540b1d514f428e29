"""Search in the bundled course."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def open_lesson(open_page, site_url):
    def open_lesson(**options):
        page = open_page(service_workers="block", **options)
        page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
        page.goto(f"{site_url}/lessons/data-layout/")
        return page

    return open_lesson


def test_a_term_comes_before_longer_ones_that_contain_it(open_lesson):
    page = open_lesson()
    page.keyboard.press("/")
    words = ["entity", "chunk", "component", "system", "job", "baking", "ECS", "DOTS"]
    others = {"Entities": "entity", "jobs": "job", "IComponentData": "component", "entity component system": "ecs"}
    for query, term in ({word: word.lower() for word in words} | others).items():
        page.get_by_role("searchbox").fill(query)
        expect(page.get_by_role("dialog").get_by_role("link").first).to_have_attribute("href", f"/glossary/#{term}")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390)])
def test_search_can_be_reached_from_the_middle_of_a_lesson_on_a_phone(open_lesson, width, height):
    page = open_lesson(viewport={"width": width, "height": height}, has_touch=True, reduced_motion="reduce")
    buttons = page.get_by_role("button", name="Search", exact=True)
    expect(buttons).to_have_count(1)
    page.evaluate("scrollTo(0, 4000)")
    expect(buttons.last).to_be_in_viewport(ratio=1)
    buttons.last.tap()
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("button", name="Close").tap()
    assert page.evaluate("scrollY") == 4000
