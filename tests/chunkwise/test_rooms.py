"""The room server over real WebSockets on 127.0.0.1, with a small lab of its own."""

import asyncio
import json
import os
import re
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from starlette.datastructures import URL, Address
from support.servers import ROOT
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bench.rooms import children_of
from chunkwise import create_app
from chunkwise.rooms import player, room
from chunkwise.rooms.reach import origins_for_others
from chunkwise.rooms.ticking import Ticker
from labkit import Session, find_labs
from labkit.rooms import Seat
from minidots.netcode import ClientWorld, PacketKind, SendRpcCommandRequest, SocketTransport
from minidots.netcode._wire import NO_ECHO, seal

COURSE = ROOT / "tests/fixtures/room-course"
HEARTBEAT = seal(PacketKind.HEARTBEAT, 1, 0, NO_ECHO, b"")
PATIENCE = 90


class Site:
    def __init__(self, stack):
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.stack, self.host = stack, f"127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(create_app(COURSE, rooms=1), log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)

    def open(self, query="", lab="tally", **options):
        address = f"ws://{self.host}/_rooms/{lab}?{query}"
        return self.stack.enter_context(connect(address, proxy=None, max_queue=None, open_timeout=PATIENCE, **options))

    def host_room(self):
        """The host's socket, once the game is running, and the query that joins its room."""
        host = self.open()
        query = f"room={told(host, 'code')}"
        told(host, "overview")
        return host, query


@pytest.fixture
def site(assets):
    with ExitStack() as stack:
        yield Site(stack)


def told(line, key, wanted=None):
    deadline = time.monotonic() + PATIENCE
    while True:
        message = line.recv(deadline - time.monotonic())
        if isinstance(message, str) and key in (news := json.loads(message)) and wanted in (None, news[key]):
            return news[key]


def shake_hands(line):
    """Connects a client over this socket, and returns a function with which it asks the game to crash."""
    lab, transport = sys.modules[find_labs(COURSE / "labs")["tally"].lab_class.__module__], SocketTransport()
    client = ClientWorld(lab.PROTOCOL, transport)
    client.driver.connect("server")

    def frame():
        client.update(1 / 600)
        for _, packet in transport.take_outgoing():
            line.send(packet)

    while not client.network_id:
        frame()
        if isinstance(message := line.recv(PATIENCE), bytes):
            transport.deliver("server", message)
    return lambda: (client.create(lab.Crash, SendRpcCommandRequest), frame())


def test_each_refusal_is_a_plain_message_and_offenders_go_while_the_others_stay(site):
    host, query = site.host_room()
    assert len(query) == len("room=") + 12
    assert "No room is free" in told(site.open(), "refused")
    assert "No room has this code" in told(site.open("room=aaaaaaaaaaaa"), "refused")
    assert "No room has this code" in told(site.open(query, lab="arena"), "refused")
    for lab in ("archetype", "nothing"):
        assert "cannot be played in a room" in told(site.open(lab=lab), "refused")
    for origin in ("http://elsewhere.invalid", "null", "http://127.0.0.1:1", f"http://{site.host}.elsewhere.invalid"):
        with pytest.raises(InvalidStatus, match="403"):
            site.open(query, origin=origin)

    for messages, words in [
        (["hello"], "text"),
        ([b"nonsense"], "malformed"),
        ([bytes(4097)], "more than 4 KB"),
        ([HEARTBEAT] * 5000, "more than 240 messages a second"),
    ]:
        offender = site.open(query)
        with suppress(ConnectionClosed):
            for message in messages:
                offender.send(message)
        assert words in told(offender, "refused")

    ticket = f"&ticket={'0' * 32}"
    guests = [site.open(query + ticket, origin=f"http://{site.host}"), *(site.open(query) for _ in range(6))]
    told(host, "players", 8)
    assert "This room is full" in told(site.open(query), "refused")
    returned = site.open(query + ticket)  # A dead socket cannot keep its own player out of a full room.
    assert told(returned, "host") is False
    assert "another tab" in told(guests[0], "refused")
    shake_hands(returned)
    told(host, "overview", 1)
    returned.close()
    told(host, "players", 7)
    told(host, "overview", 0)
    with pytest.raises(TimeoutError):  # Only the host gets the server's view.
        while True:
            assert "overview" not in guests[1].recv(0)


def test_an_empty_room_is_freed_with_its_process_and_so_is_one_whose_game_fails(site, monkeypatch, capfd):
    monkeypatch.setattr(room, "EMPTY_SECONDS", 1)
    host, query = site.host_room()
    running = set(children_of(os.getpid()))
    host.close()
    deadline = time.monotonic() + PATIENCE
    while running <= set(children_of(os.getpid())):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert "No room has this code" in told(site.open(query), "refused")

    host, other_query = site.host_room()
    assert other_query != query
    shake_hands(host)()
    assert "has stopped on the server" in told(host, "refused")
    assert "tally.py:21: error: ValueError: It was asked to crash." in capfd.readouterr().err


def test_a_slow_reader_holds_only_the_newest_packets_and_is_let_go(monkeypatch):
    monkeypatch.setattr(player, "STALLED_SECONDS", 0.2)

    async def play():
        sent, reading = [], asyncio.Event()

        async def send_bytes(packet):
            await reading.wait()
            sent.append(int(packet))

        slow = player.Player(SimpleNamespace(receive=asyncio.Event().wait, send_bytes=send_bytes), "")
        playing = asyncio.create_task(slow.play(None))
        for number in range(1000):
            slow.send(b"%d" % number)
        reading.set()
        while len(sent) < player.MOST_WAITING:
            await asyncio.sleep(0)
        assert sent == list(range(1000 - player.MOST_WAITING, 1000))
        reading.clear()
        slow.send(b"1000")
        await asyncio.wait_for(playing, PATIENCE)

    thread = ThreadPoolExecutor(1)  # Playwright may have an event loop running in this one.
    with thread:
        thread.submit(asyncio.run, play()).result()


@pytest.mark.parametrize(
    ("page", "listens_on", "peer", "origins"),
    [
        ("localhost:8000", "0.0.0.0", "127.0.0.1", ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]),
        ("0.0.0.0:8000", "0.0.0.0", "127.0.0.1", ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]),
        ("127.0.0.1:8000", "127.0.0.1", "127.0.0.1", []),
        ("localhost:8000", "0.0.0.0", "192.168.1.77", []),
        ("192.168.1.20:8000", "0.0.0.0", "192.168.1.77", None),
        ("example.org", "127.0.0.1", "127.0.0.1", None),
    ],
)
def test_the_link_has_an_address_that_other_devices_can_reach(monkeypatch, page, listens_on, peer, origins):
    ips = [
        ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "169.254.3.4", ("fe80::1", 0, 1), "192.168.1.20")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    app = SimpleNamespace(state=SimpleNamespace(listens_on=listens_on))
    request = SimpleNamespace(url=URL(f"ws://{page}/"), app=app, client=Address(peer, 1), scope={"server": ("", 8000)})
    assert origins_for_others(request) == origins


def test_the_manuals_lab_shakes_hands_with_its_own_server(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/rooms.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "ping.py").write_text(example, encoding="utf-8")
    lab = find_labs(tmp_path)["ping"].lab_class
    session, ticker = Session(lab), Ticker(lab)
    assert session.read() == {"sentence": "Host a room.", "room": None, "players": None}
    session.lab.seat = seat = Seat(line=1)
    session.lab.setup()
    for _ in range(10):
        session.step()
        for _, packet in ticker.tick(("ticket", data) for _, data in seat.transport.take_outgoing()).packets:
            seat.transport.deliver(Seat.SERVER, packet)
    assert re.fullmatch("1[67] ms there and back.", session.read()["sentence"])  # Each packet waits for one frame.
