"""A lab's settings in the address, in links and in embeds; its keys and readouts; and full screen."""

import html
import re

import pytest
from playwright.sync_api import expect
from support.browser import watched_page
from support.labs import LabPage

NO_PYTHON = "Worker = class extends EventTarget { postMessage() {} terminate() {} }"
TYPE_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"


@pytest.fixture(scope="module")
def live(browser):
    with watched_page(browser, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce") as page:
        yield page


@pytest.fixture
def still(open_page):
    page = open_page(viewport={"width": 1920, "height": 1080}, permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(NO_PYTHON)
    return page


def started(page, name):
    lab = LabPage(page, name)
    expect(lab.root).to_have_attribute("data-state", "loading")
    return lab


def copied_link(lab, answer="Copied"):
    lab.press("copy-link")
    expect(lab.control("copy-link")).to_have_text(answer)
    return lab.page.evaluate("navigator.clipboard.readText()")


def test_the_address_the_link_and_the_snippet_follow_the_controls(live, site_url):
    lab = LabPage.open(live, site_url, "ladder", cubes=999_999, utm_source="class")
    lab.set(cubes=500, published="frame", view="notes")
    expect(lab.root.locator(".lab-stage")).to_contain_text("Why our order differs")
    query = "view=notes&cubes=500&published=frame"
    expect(live).to_have_url(f"{site_url}/labs/ladder/?{query}&utm_source=class")
    assert copied_link(lab) == f"{site_url}/labs/ladder/?{query}"
    assert (
        f'src="{site_url}/labs/ladder/embed/?{html.escape(query)}"' in live.locator("details pre code").text_content()
    )

    live.get_by_role("link", name="Glossary").first.click()
    live.go_back()
    expect(lab.live().control("cubes")).to_have_value("500")
    expect(live.get_by_role("tab", name="Notes")).to_have_attribute("aria-selected", "true")
    live.get_by_role("tab", name="Notes").press("Home")
    lab.set(cubes=10_000, published="rotation")
    expect(live).to_have_url(f"{site_url}/labs/ladder/?utm_source=class")


def test_a_lesson_keeps_its_labs_settings_through_a_reload_and_passes_them_on(live, site_url):
    live.goto(f"{site_url}/")
    lab = LabPage(live, "movement").live()
    lab.set(entities=300)
    expect(lab.root.locator(".lab-alone")).to_have_attribute("href", f"{site_url}/labs/movement/?entities=300")
    live.reload()
    expect(lab.live().control("entities")).to_have_value("300")
    assert live.url == f"{site_url}/"


def test_the_keys_go_back_to_the_game_after_a_control_is_clicked(live, site_url):
    lab = LabPage.open(live, site_url, "arena", bot=False)
    game = lab.root.get_by_role("application")
    for name in ("pause", "prediction", "latency"):
        lab.press(name)
        expect(game).to_be_focused()
    latency = lab.control("latency").input_value()
    live.keyboard.down("ArrowRight")
    expect(lab.control("key-right")).to_have_class("primary")
    live.keyboard.up("ArrowRight")
    assert lab.control("latency").input_value() == latency
    lab.control("latency").press("ArrowRight")  # Reached by keyboard, a slider keeps its keys.
    expect(lab.control("latency")).not_to_have_value(latency)
    expect(lab.control("latency")).to_be_focused()


def test_a_long_number_stays_whole_in_its_readout_on_a_phone(live, site_url):
    live.set_viewport_size({"width": 390, "height": 844})
    lab = LabPage.open(live, site_url, "archetype", entities=20_000)
    lab.set(has_Inventory=True)
    moved = lab.root.locator("output[name=bytes_moved]")
    expect(moved).to_have_text(re.compile(r"\d,\d{3},\d{3}"))
    assert moved.bounding_box()["height"] < 30
    assert moved.evaluate("output => output.parentNode.scrollWidth - output.parentNode.clientWidth") == 0
    live.set_viewport_size({"width": 1280, "height": 900})


def test_a_long_drag_stays_within_safaris_limit_and_ends_in_the_address(still, site_url):
    still.goto(f"{site_url}/labs/cache-line/")
    writes = (
        started(still, "cache-line")
        .control("entities")
        .evaluate("""input => {
            let writes = 0;
            const real = history.replaceState.bind(history);
            history.replaceState = (...given) => (writes++, real(...given));
            for (let n = 1; n <= 300; n++) { input.value = n; input.dispatchEvent(new Event("input")) }
            return writes;
        }""")
    )
    assert writes < 40
    expect(still).to_have_url(f"{site_url}/labs/cache-line/?entities=300")


def test_a_link_carries_typed_text_unless_it_is_too_long(still, site_url):
    address = f"{site_url}/labs/version-traps/"
    still.goto(address)
    lab = started(still, "version-traps")
    lab.set(source="a & b")
    assert (copied_link(lab), still.url) == (f"{address}?source=a+%26+b", address)
    lab.set(source="x" * 5_000)
    assert copied_link(lab, "Copied, without your long text") == address


def test_an_embed_is_as_high_as_its_lab(still, site_url):
    still.goto(f"{site_url}/labs/query/")
    started(still, "query")
    snippet = still.locator("details pre code").text_content()
    promised = int(re.search(r'height="(\d+)"', snippet)[1])
    still.route("**/host", lambda route: route.fulfill(body=f"<!doctype html>{snippet}", content_type="text/html"))
    still.goto(f"{site_url}/host")
    lab = still.frame_locator("iframe").locator("[data-lab]")
    assert lab.bounding_box()["height"] == pytest.approx(promised, abs=1)
    still.set_viewport_size({"width": 420, "height": 800})
    still.wait_for_function("promised => document.querySelector('iframe').height > promised + 100", arg=promised)
    assert lab.bounding_box()["height"] == pytest.approx(still.locator("iframe").bounding_box()["height"], abs=1)


@pytest.mark.parametrize("allowed", [True, False])
@pytest.mark.parametrize(("subject", "words"), [("[data-lab=archetype]", ".lab-label"), ("[data-quiz]", ".quiz-text")])
def test_full_screen_has_large_type_and_returns_to_the_same_place(still, site_url, subject, words, allowed):
    if not allowed:
        still.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', { value: false })")
    still.goto(f"{site_url}/lessons/data-layout/")
    root = still.locator(subject).first
    button = root.locator("[name=full-screen]")
    button.scroll_into_view_if_needed()
    before = root.bounding_box()
    button.click()
    still.wait_for_function("allowed => (document.fullscreenElement !== null) === allowed", arg=allowed)
    assert root.bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    assert root.locator(words).first.evaluate(TYPE_SIZE) >= 24
    assert root.evaluate("root => root.scrollHeight") == 1080
    expect(still.locator("h1")).to_be_hidden()
    if allowed:
        button.click()
    else:
        still.keyboard.press("Escape")
    expect(still.locator("h1")).to_be_visible()
    assert root.bounding_box() == pytest.approx(before, abs=1)
    expect(button).to_be_focused()
