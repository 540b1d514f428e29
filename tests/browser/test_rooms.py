"""Two browsers and a real server play the arena together."""

import re
import socket
import sys
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import expect
from support.browser import allow_errors, watched_page
from support.labs import LabPage
from support.servers import ROOT, free_port, running

from bench.harness.chromium import launch_chromium

# Browsers give a hidden tab no animation frames. Playwright's pages always count as visible, so this withholds them.
HIDE = """() => {
    const usual = requestAnimationFrame, held = [];
    window.requestAnimationFrame = (callback) => held.push(callback);
    window.show = () => { window.requestAnimationFrame = usual; held.forEach((callback) => usual(callback)); };
}"""


@contextmanager
def cable(port):
    """A relay to a port, and an event. While that is clear nothing passes and nothing closes, as when Wi-Fi drops."""
    plugged = threading.Event()
    plugged.set()

    def carry(source, target):
        with suppress(OSError), source:
            while (data := source.recv(65536)) and plugged.wait():
                target.sendall(data)
        plugged.wait()
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for pair in (ends, ends[::-1]):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=carry, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1], plugged
        listener.shutdown(socket.SHUT_RDWR)


def words(lab):
    return lab.root.locator(".picture-shapes").get_attribute("aria-label")


def place(lab, name):
    found = re.search(rf"{name} at x = (\S+), z = (\S+) ", words(lab))
    return found and (float(found[1]), float(found[2]))


def points(lab, name):
    found = re.search(rf"{name} has (\d+) points", words(lab))
    return found and int(found[1])


def until(lab, holds):
    lab.until("frame", lambda _: holds())


def walk(lab, key, holds):
    lab.page.keyboard.down(key)
    until(lab, holds)
    lab.page.keyboard.up(key)


def test_two_browsers_play_in_a_room(playwright, page, assets):
    port = free_port()
    command = [sys.executable, "-m", "chunkwise", "serve", str(ROOT), "--port", str(port), "--rooms", "1"]
    with (
        running(command, f"http://127.0.0.1:{port}/healthz") as server,
        cable(port) as (far_port, plugged),
        launch_chromium(
            playwright, "--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"
        ) as other_browser,
        watched_page(other_browser) as other_page,
    ):
        page.set_viewport_size({"width": 1280, "height": 720})
        host = LabPage.open(page, f"http://127.0.0.1:{port}", "arena", latency=0)
        host.press("host")
        host.expect(players=1)
        code = host.read("room")
        link = f"http://127.0.0.1:{port}/labs/arena/?room={code}"
        expect(host.root.locator(".lab-room > a")).to_have_text(link)
        expect(host.root.locator("button.lab-qr svg")).to_be_visible()
        expect(host.root.locator(".lab-room-notice")).to_contain_text("--host 0.0.0.0")
        assert page.url == f"{link}&latency=0"

        # Under any name but localhost, plain HTTP is not a secure context, as on a classroom's network.
        classroom = f"http://classroom.test:{far_port}"
        allow_errors(other_page, f"off the origin: {classroom}/", "Cross-Origin-Opener-Policy header has been ignored")
        guest = LabPage.open(other_page, classroom, "arena", room=code.upper(), latency=100)
        assert not other_page.evaluate("isSecureContext")
        guest.expect(room=code, players=2)
        guest.set(**{"player-name": "<b>Ada"})
        until(host, lambda: place(host, "<b>Ada"))
        until(guest, lambda: place(guest, "Player 1"))
        assert guest.until("round_trip_ms", lambda _: True) >= 100
        assert host.root.bounding_box()["height"] <= 700
        assert ">Server<" in host.root.inner_html() and ">Server<" not in guest.root.inner_html()

        # Each sees the other move. The seeded level has a pick-up on the guest's way, and both count it once.
        start = place(guest, "Player 1")
        walk(host, "ArrowRight", lambda: place(host, "You")[0] > start[0] + 1)
        until(guest, lambda: place(guest, "Player 1")[0] > start[0] + 0.8)
        guest.root.locator(".lab-stage").focus()
        walk(guest, "ArrowRight", lambda: points(guest, "<b>Ada"))
        until(host, lambda: abs(place(host, "<b>Ada")[0]) > 2)
        until(host, lambda: points(host, "<b>Ada") == points(guest, "<b>Ada") == 10)

        allow_errors(other_page, "WebSocket")
        plugged.clear()
        expect(guest.root.locator(".lab-room-notice")).to_contain_text("Trying again")
        until(host, lambda: not place(host, "<b>Ada"))  # The server gives up after five seconds.
        plugged.set()
        until(host, lambda: points(host, "<b>Ada") == 10)
        expect(guest.root.locator(".lab-room-notice")).to_be_empty()

        other_page.evaluate(HIDE)
        until(host, lambda: not place(host, "<b>Ada"))
        assert host.read("players") == 2
        other_page.evaluate("show()")
        until(host, lambda: points(host, "<b>Ada") == 10)

        guest.press("leave-room")
        host.expect(players=1)
        guest.press("host")
        expect(guest.root.locator(".lab-room-notice")).to_contain_text("No room is free")
        other_page.goto(f"{classroom}/labs/arena/?room={code}")
        until(host, lambda: len(re.findall(r"has \d+ points", words(host))) == 2)
        other_page.close()
        host.expect(players=1)
        until(host, lambda: len(re.findall(r"has \d+ points", words(host))) == 1)

        server.terminate()
        expect(host.root.locator(".lab-room-notice")).to_contain_text("The server has stopped")
        host.expect(room="")
        until(host, lambda: "bot" in host.root.locator(".lab-sentence").inner_text())
        assert "room=" not in page.url
