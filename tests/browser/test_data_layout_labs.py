from playwright.sync_api import expect
from support.labs import LabPage


def drag_to_end(lab, name):
    slider = lab.control(name)
    slider.hover()
    box = slider.bounding_box()
    lab.page.mouse.down()
    # The drag has to survive the loss of pointer capture.
    slider.evaluate("input => input.releasePointerCapture(1)")
    lab.page.mouse.move(box["x"] + box["width"] + 10, box["y"] + box["height"] / 2, steps=4)
    lab.page.mouse.up()


def test_fat_objects_waste_lines_and_both_layouts_are_timed(page, site_url):
    lab = LabPage.open(page, site_url, "cache-line", component_size=16)
    drag_to_end(lab, "object_size")
    lab.expect(lines_objects=10_000, lines_packed=2_500, useful_objects=25)
    lab.press("measure")
    lab.until("ms_objects", lambda value: value > 0)
    lab.until("ms_packed", lambda value: value > 0)


def test_zombies_migrate_and_an_oversized_archetype_is_explained(page, site_url):
    lab = LabPage.open(page, site_url, "archetype")
    lab.set(has_Inventory=True)
    lab.expect(capacity=63, chunks=159, migrations=10_000, bytes_moved=560_000)
    lab.set(size_Inventory=2_600)
    lab.expect(capacity=6, chunks=1_667)
    drag_to_end(lab, "size_Inventory")
    expect(lab.root.locator(".lab-sentence")).to_contain_text("too large for a chunk")
    lab.set(has_Inventory=False)
    lab.expect(capacity=128, chunks=79)
    lab.set(by_query=True, has_Stunned=True)
    lab.expect(relabelled=79, migrations=0)


def test_the_largest_horde_moves_on_every_back_end(page, site_url):
    lab = LabPage.open(page, site_url, "movement")
    drag_to_end(lab, "entities")
    expect(lab.root.locator(".lab-sentence")).to_contain_text("100,000 zombies in")
    lab.set(view="source")
    for backend, source in (("numpy", "def move_chunk"), ("objects", "class Zombie"), ("burst", "[BurstCompile]")):
        lab.set(backend=backend)
        expect(lab.root.locator(".picture-code:visible")).to_contain_text(source)
        seen = lab.read("frame")
        lab.until("frame", lambda frame, seen=seen: frame > seen)
        assert lab.read("system_ms") > 0
    lab.press("pause")
    expect(lab.control("pause")).to_have_text("Play")
