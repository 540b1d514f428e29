import re

from support.labs import LabPage


def east(lab):
    return float(re.search(r"You at x = (\S+),", lab.root.locator(".picture-shapes").get_attribute("aria-label"))[1])


def test_keys_move_the_player_and_without_prediction_input_waits_a_round_trip(page, site_url):
    lab = LabPage.open(page, site_url, "arena", latency=300, bot=False)
    lab.until("replayed_ticks", lambda ticks: ticks >= 20)  # 18 for the round trip, and 2 of slack.
    lab.until("input_delay_ms", lambda delay: delay <= 101)  # One frame, which is at most 100 ms of the game's time.
    start = east(lab)
    lab.root.locator(".lab-stage").focus()
    page.keyboard.down("ArrowRight")
    lab.until("frame", lambda _: east(lab) > start + 1)
    page.keyboard.up("ArrowRight")

    lab.set(prediction=False)
    lab.expect(replayed_ticks=0)
    lab.until("input_delay_ms", lambda delay: delay > 300)

    lab.press("host")  # This server has no rooms, like any static host.
    assert "chunkwise serve --host 0.0.0.0 --rooms 2" in lab.root.locator(".lab-room-notice").inner_text()
    assert lab.read("room") is None
