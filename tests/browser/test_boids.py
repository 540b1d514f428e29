from playwright.sync_api import expect
from support.labs import LabPage


def test_the_flock_flies_and_each_switch_changes_the_work(page, site_url):
    lab = LabPage.open(page, site_url, "boids", boids=600)
    lab.until("frame", lambda frame: frame > 5)
    for view, caption in (("boid", "One boid and its 27 cells"), ("sky", "600 boids")):
        lab.set(view=view)
        expect(lab.root.locator(".lab-stage")).to_contain_text(caption)
        expect(lab.root.locator("canvas[data-renderer=webgl2]")).to_have_count(1)
    assert lab.read("outside") == 0
    assert 600 * 5 < lab.read("pair_checks") < 600 * 599 / 3

    lab.set(grid=False)
    lab.expect(pair_checks=600 * 599)

    lab.set(burst=False)
    lab.expect(pair_checks=60 * 59)
    assert "lowered to 60" in lab.root.text_content()

    lab.set(burst=True, avoidance=0)
    lab.expect(pair_checks=600 * 599)
    lab.until("outside", lambda outside: outside > 0)
