"""Worlds joined by `SocketTransport`s, and a server that trusts no client."""

import pytest
from support.coin_game import PROTOCOL, SYSTEMS, ZOMBIE, Chat, Score

from minidots.netcode import (
    ClientWorld,
    LinkSettings,
    NetworkStreamConnection,
    PacketKind,
    SendRpcCommandRequest,
    ServerWorld,
    SocketTransport,
    _driver,
    _ghost_send,
    packet_kind,
)
from minidots.netcode._wire import NO_ECHO, seal


class Pair:
    """`delay` is the frames that the socket itself takes each way."""

    def __init__(self, link=None, delay=0):
        self.ends, self.offences = (SocketTransport(), SocketTransport(link)), []
        self.server, self.client = ServerWorld(PROTOCOL, self.ends[0]), ClientWorld(PROTOCOL, self.ends[1])
        for world in (self.server, self.client):
            world.add_systems(*SYSTEMS)
        self.server.driver.listen(lambda *offence: self.offences.append(offence))
        self.client.driver.connect("socket")
        self.wires = [[] for _ in range(delay)], [[] for _ in range(delay)]

    def run(self, frames, down=lambda packet: packet, up=lambda packet: packet):
        for _ in range(frames):
            for side, (world, change) in enumerate([(self.server, down), (self.client, up)]):
                self.ends[side].advance(1 / 60)
                world.update(1 / 60)
                self.wires[side].append(self.ends[side].take_outgoing())
                for address, packet in self.wires[side].pop(0):
                    if packet := change(packet):
                        self.ends[1 - side].deliver(address, packet)
        return self


@pytest.mark.parametrize(("delay", "added_ms"), [(0, 0), (3, 0), (3, 200)])
def test_the_clock_follows_the_real_round_trip_and_the_model_on_top(delay, added_ms):
    pair = Pair(LinkSettings(added_ms), delay).run(150)
    trip_ms, statistics = 2 * delay * 1000 / 60 + added_ms, pair.client.statistics
    assert trip_ms <= statistics.rtt_ms <= trip_ms + 18  # A packet may wait for a frame.
    assert statistics.replayed_ticks == round(statistics.rtt_ms * 0.06) + 2
    missing = pair.server.statistics.missing_commands
    assert pair.run(30).server.statistics.missing_commands == missing


def test_an_honest_client_on_a_bad_link_gives_no_offence():
    pair = Pair(LinkSettings(200, 80, loss=0.4, duplication=0.2, reordering=0.2)).run(400)
    assert len(pair.client.query(Score)) == 1 and not pair.offences
    assert pair.server.statistics.received.packets < 0.8 * pair.client.statistics.sent.packets


def test_a_dropped_address_loses_its_player_at_once_and_may_start_again_from_the_first_session():
    pair = Pair().run(20)
    (connection,) = pair.server.query(with_all=NetworkStreamConnection).entities
    assert pair.server.driver.address_of(connection) == "socket"
    pair.server.driver.drop("socket")
    assert not pair.server.query(Score) and pair.server.driver.address_of(connection) is None
    pair.client = ClientWorld(PROTOCOL, pair.ends[1])
    pair.client.add_systems(*SYSTEMS)
    pair.client.driver.connect("socket")
    assert len(pair.run(20).client.query(Score)) == 1


@pytest.mark.parametrize(
    ("packet", "offence"),
    [
        (b"", "malformed"),
        (b"no checksum here", "malformed"),
        (seal(PacketKind.HEARTBEAT, 1, 0, NO_ECHO, bytes(2000)), "malformed"),
        (seal(PacketKind.COMMAND, 1, 0, NO_ECHO, b"\x80" * 1000 + b"\0\0\0"), "malformed"),
        (seal(PacketKind.RPC, 1, 0, NO_ECHO, b"\x01\x09"), "malformed"),  # No such RPC is declared.
        (seal(PacketKind.SNAPSHOT, 1, 0, NO_ECHO, b""), "only a server"),
    ],
    ids=range(6),
)
def test_an_offender_is_dropped_and_reported_once(packet, offence):
    pair = Pair().run(20)
    for _ in range(2):
        pair.ends[0].deliver("socket", packet)
    ((address, words),) = pair.run(1).offences
    assert address == "socket" and offence in words
    assert not pair.server.query(Score)


@pytest.mark.parametrize(("each_frame", "offences"), [(1, 0), (10, 1)])
def test_rpcs_are_limited(each_frame, offences):
    pair = Pair().run(20)
    for _ in range(70):
        if not pair.offences:
            pair.client.create(Chat, SendRpcCommandRequest, count=each_frame)
        pair.run(1)
    assert [words for _, words in pair.offences] == ["sent more than 120 RPCs in a second"] * offences


@pytest.mark.parametrize("withheld", [PacketKind.RPC_ACK, PacketKind.COMMAND])
def test_a_client_that_acknowledges_nothing_cannot_grow_the_servers_memory(monkeypatch, withheld):
    for module in (_driver, _ghost_send):
        monkeypatch.setattr(module, "MOST_UNACKNOWLEDGED", 20)
    pair = Pair().run(20)
    for _ in range(30):
        zombie = pair.server.instantiate(pair.server.prefab(ZOMBIE))
        pair.server.create(Chat, SendRpcCommandRequest)
        pair.run(1, up=lambda packet: packet_kind(packet) is not withheld and packet)
        pair.server.destroy(zombie)
    assert pair.offences == [("socket", "does not acknowledge what it is sent")]
