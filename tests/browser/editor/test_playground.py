import base64
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import allow_errors
from support.editors import Editor

from chunkwise.render.exercise import playground_examples

# Made by version 1 of the format. Links like it are out in the world, so never regenerate it.
LINK = (Path(__file__).parent / "link-version-1.txt").read_text().strip()

FAILS_ON_FRAME_THREE = """
from minidots import System, World
frames = []
class Fragile(System):
    def on_update(self, state):
        frames.append(1)
        print("frame", len(frames))
        1 / (3 - len(frames))
world = World()
world.add_system(Fragile)
"""


@pytest.fixture(scope="module")
def address(site_url):
    return f"{site_url}/labs/playground/"


@pytest.fixture(scope="module")
def playground(module_page, address):
    module_page.goto(address)
    module_page.locator("[name=language]").select_option("python")
    return Editor(module_page, "playground")


def wait_for_frame(playground, frame):
    condition = "([root, frame]) => root.dataset.frame >= frame || ['failed', 'stopped'].includes(root.dataset.result)"
    playground.page.wait_for_function(condition, arg=[playground.root.element_handle(), frame])
    playground.expect_result("passed")


@pytest.mark.parametrize("example", playground_examples(), ids=lambda example: example.name)
def test_each_example_plays_with_a_view_a_trace_and_an_inspector(playground, example):
    playground.root.locator("[name=example]").select_option(label=example.title)
    expect(playground.content).to_contain_text(example.title)
    playground.button("run").click()
    wait_for_frame(playground, 5)
    playground.button("pause").click()
    expect(playground.root.locator(".playground-view canvas").first).to_be_visible()
    expect(playground.root.locator(".playground-trace")).to_contain_text("System")
    expect(playground.root.locator(".inspector tbody tr").first).to_be_visible()


def test_step_advances_one_frame_and_a_fault_in_a_frame_is_reported(playground):
    playground.paste(FAILS_ON_FRAME_THREE)
    for frame in ("1", "2"):
        playground.button("step").click()
        expect(playground.root.locator("output[name=frame]")).to_have_text(frame)
    playground.button("play").click()
    playground.expect_output("ZeroDivisionError")
    playground.expect_output("frame 1\nframe 2\nframe 3\n")
    playground.expect_output("Line 8, in on_update")
    expect(playground.button("play")).to_be_visible()


def test_stop_ends_a_frame_that_never_finishes(playground):
    playground.submit(FAILS_ON_FRAME_THREE.replace("1 / (3 - len(frames))", "while True: pass"), "run")
    playground.expect_output("frame 1")
    playground.button("stop").click()
    playground.expect_result("stopped")


def test_a_forged_picture_brings_no_live_markup_into_the_page(playground):
    allow_errors(playground.page, "inline event handler violates")  # Said on parsing, before the markup is filtered.
    markup = '<div>forged<a href="/">link</a><img src="/x" onerror="1"><form></form><b onclick="1"></b></div>'
    patch = f"import labkit.exercise._stage as stage\nstage.encode = lambda _: {{'html': {markup!r}, 'layers': 7}}"
    playground.submit(f"{patch}\nfrom minidots import World\nworld = World()", "step")
    view = playground.root.locator(".playground-view")
    expect(view).to_contain_text("forged")
    expect(view.locator("[href], img, form, [onclick]")).to_have_count(0)


def test_a_link_neither_runs_nor_overwrites_the_readers_draft(page, address):
    page.goto(address)
    playground = Editor(page, "playground")
    page.locator("[name=language]").select_option("python")
    playground.paste("mine = 1")
    page.goto(address + LINK)
    page.reload()
    expect(playground.content).to_have_text('print("Shared zombies: 🧟")')
    expect(playground.root.locator(".playground-shared")).to_be_visible()
    assert page.workers == []

    playground.paste("edited = 2")
    page.reload()
    expect(playground.content).to_have_text("edited = 2")
    playground.button("share").click()
    link = playground.root.locator("[name=link]")
    expect(link).to_be_visible()
    shared = link.input_value()
    playground.root.locator("[name=example]").select_option(label="Your own draft")
    expect(playground.content).to_have_text("mine = 1")
    page.goto(shared)
    expect(playground.content).to_have_text("edited = 2")


def test_a_bad_link_is_refused_by_name(page, address):
    packer = zlib.compressobj(wbits=-15)
    huge = base64.urlsafe_b64encode(packer.compress(b"#" * 5_000_000) + packer.flush()).decode()
    playground = Editor(page, "playground")
    for fragment, refusal in ((LINK[:-9], "damaged"), ("#code=2.abc", "newer version"), (f"#code=1.{huge}", "200 KB")):
        page.goto(address + fragment)
        playground.expect_output(refusal)
