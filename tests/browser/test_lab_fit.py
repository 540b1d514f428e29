"""Every bundled lab fits a laptop's screen and a phone's. First frames serve, since going live moves nothing."""

import pytest
from support.browser import watched_page
from support.servers import ROOT

from chunkwise.course import load_course
from labkit import Session
from labkit.session import WIDTHS

COURSE = load_course(ROOT)
TALLEST = 700
SMALLEST_TYPE = 9.5
PLACES = [f"/labs/{name}/" for name in COURSE.labs] + [
    page.address for page in (*COURSE.lessons, *COURSE.pages.values()) if page.labs
]
# Gives a line for each text that is clipped or too small, and for each readout that does not fit its box.
FLAWS = """(lab, smallest) => {
    const flaws = [];
    for (const text of lab.querySelectorAll(".picture-shapes text")) {
        const box = text.getBoundingClientRect(), clip = text.ownerSVGElement;
        if (!box.width) continue;
        const { a: scale, e: left } = clip.ownerSVGElement?.getScreenCTM() ?? clip.getScreenCTM();
        const clips = clip.ownerSVGElement && !clip.hasAttribute("overflow");
        const edge = clips ? left + scale * (clip.x.baseVal.value + clip.width.baseVal.value)
            : text.closest(".picture").getBoundingClientRect().right + 6;
        // A short label may run off the edge of a scene, as the thing that it names does.
        if (box.right > edge + 1 && text.textContent.length > 12) flaws.push(`clipped: ${text.textContent}`);
        if (parseFloat(getComputedStyle(text).fontSize) * scale < smallest) flaws.push(`tiny: ${text.textContent}`);
    }
    for (const output of lab.querySelectorAll("output")) {
        const tooWide = output.parentNode.scrollWidth > output.parentNode.clientWidth;
        const broken = !output.value.includes(" ") && output.offsetHeight > 30;
        if (tooWide || broken) flaws.push(`readout: ${output.value}`);
    }
    return flaws;
}"""
SHOW = "(lab, [width, html]) => { lab.querySelector(`.lab-still[data-width='${width}']`).innerHTML = html }"
# Other pictures than the first frame's: each is a state that makes its lab's picture tall or wordy.
STATES = {
    "dependencies": [{"writes_scare_fires": True}, {"spawn": True}, {"spawn": True, "writes_burn_transform": True}],
    "ladder": [{"view": "source"}],
}


def still_page(browser, **options):
    with watched_page(browser, reduced_motion="reduce", **options) as page:
        page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
        yield page


@pytest.fixture(scope="module")
def laptop(browser):
    yield from still_page(browser, viewport={"width": 1280, "height": 720})


@pytest.fixture(scope="module")
def phone(browser):
    yield from still_page(browser, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)


@pytest.fixture(scope="module")
def pictures():
    """For each lab, its picture at each width, behind each of its tabs and in each of `STATES`."""
    drawn = {}
    for name, lab in COURSE.labs.items():
        tabs = [control for control in lab.source.describe()["controls"] if control["kind"] == "tabs"]
        drawn[name] = []
        for state in [{}, *STATES.get(name, [])]:
            session = Session(lab.source.lab_class, state)
            for choice in [{tab["name"]: value} for tab in tabs for value, _ in tab["choices"]] or [{}]:
                session.set(**choice)
                drawn[name].append({width: session.draw(width, still=True).html for width in WIDTHS[:2]})
    return drawn


def each_picture(lab, pictures):
    """Puts each of the lab's pictures on its stage in turn."""
    for widths in pictures[lab.get_attribute("data-lab")]:
        for pair in widths.items():
            lab.evaluate(SHOW, pair)
        yield


@pytest.mark.parametrize("address", PLACES)
def test_a_lab_fits_a_laptop_with_its_picture_beside_its_controls(laptop, site_url, pictures, address):
    laptop.goto(f"{site_url}{address}")
    assert laptop.locator("[data-lab]").count()
    for lab in laptop.locator("[data-lab]").all():
        for _ in each_picture(lab, pictures):
            assert lab.bounding_box()["height"] <= TALLEST, lab.get_attribute("data-lab")
            assert lab.evaluate(FLAWS, SMALLEST_TYPE) == []


@pytest.mark.parametrize("name", COURSE.labs)
def test_on_a_phone_the_picture_stays_in_view_while_the_controls_are_used(phone, site_url, pictures, name):
    phone.goto(f"{site_url}/labs/{name}/")
    phone.wait_for_selector("[data-lab][data-state=loading]")
    lab = phone.locator("[data-lab]")
    hidden = lab.evaluate("""lab => [...lab.querySelectorAll(".lab-controls :is(input, select, button)")].filter(
        (control) => {
            control.scrollIntoView({ block: "start", behavior: "instant" });
            const { x, y, width, height } = control.getBoundingClientRect();
            const picture = lab.querySelector(".lab-stage").getBoundingClientRect();
            return picture.top < -1 || document.elementFromPoint(x + width / 2, y + height / 2) !== control;
        }).map((control) => control.name)""")
    assert hidden == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    for _ in each_picture(lab, pictures):
        assert lab.evaluate(FLAWS, SMALLEST_TYPE) == []


def test_a_table_with_room_to_spare_breaks_no_heading(laptop, site_url):
    laptop.goto(f"{site_url}/labs/transforms/")
    assert laptop.locator(".lab th:visible").all_inner_texts() == ["Entity", "LocalTransform", "LocalToWorld", "Child"]


def test_the_pad_lies_against_the_game_on_a_phone(phone, site_url):
    phone.goto(f"{site_url}/labs/arena/")
    game, pad = (phone.locator(part).bounding_box() for part in ("[data-area=you]:visible", ".lab-pad"))
    assert pad["y"] - (game["y"] + game["height"]) < 110


@pytest.mark.parametrize("name", ["struct-inspector", "version-traps", "burst-inspector"])
def test_the_box_for_code_comes_before_the_results(laptop, phone, site_url, name):
    for page, axis in ((laptop, "x"), (phone, "y")):
        page.goto(f"{site_url}/labs/{name}/")
        assert page.locator("textarea").bounding_box()[axis] < page.locator(".lab-stage").bounding_box()[axis]


def test_a_finger_near_64_bytes_lands_on_it(phone, site_url):
    phone.goto(f"{site_url}/labs/cache-line/")
    phone.wait_for_selector("[data-lab][data-state=loading]")
    slider = phone.locator("input[name=object_size]")
    exact = 9 + (slider.bounding_box()["width"] - 18) * (64 - 16) / (512 - 16)
    for miss in (-6, 0, 6):
        slider.fill("200")
        slider.tap(position={"x": exact + miss, "y": 12})
        assert slider.input_value() == "64"


def test_with_reduced_motion_the_caption_says_to_press_play(laptop, site_url):
    laptop.goto(f"{site_url}/labs/boids/")
    assert "Press Play" in laptop.locator(".lab-caption").inner_text()
    laptop.emulate_media(reduced_motion="no-preference")
    assert not laptop.locator(".lab-caption").is_visible()
    laptop.emulate_media(reduced_motion="reduce")
