"""The arena's room in simulated time: the server's own ticks, with honest clients and dishonest ones."""

import json
import math
import random
import struct

import pytest

from bench.contenders.rooms import Scripted
from chunkwise.rooms.ticking import Ticker
from labs._portals import Score
from labs.arena import Arena, level, protocol, server
from labs.arena.predicted import SPEED
from labs.arena.state import State, figures, own_seat
from minidots.netcode import GhostInstance, LinkSettings, PacketKind, SendRpcCommandRequest
from minidots.netcode._wire import seal, unseal, write_numbers


class Room:
    def __init__(self, players):
        self.ticker, self.offences = Ticker(Arena), []
        self.world = self.ticker.server.world
        self.world.get_system(server.SpawnSystem).state.enabled = False
        self.world.destroy(self.world.query(protocol.Loot))
        self.players = {f"p{number}": Scripted(number) for number in range(players)}
        self.guests = [player.guest for player in self.players.values()]
        self.run(20)

    def run(self, ticks, extra=(), tamper=lambda ticket, packet: packet):
        for _ in range(ticks):
            arrivals, extra = list(extra), ()
            for ticket, player in self.players.items():
                player.guest.update(1 / 60, LinkSettings())
                arrivals += [(ticket, tamper(ticket, packet)) for _, packet in player.seat.transport.take_outgoing()]
            report = self.ticker.tick(arrivals)
            self.offences += report.offences
            for ticket, packet in report.packets:
                self.players[ticket].hear(packet)

    def figure(self, seat):
        return next(figure for figure in figures(self.world) if figure.seat == seat)


def test_eight_players_get_a_seat_and_a_name_each_and_a_majority_starts_the_round():
    room = Room(8)
    assert [own_seat(guest.client) for guest in room.guests] == list(range(8))
    for figure in figures(room.world):
        assert (figure.x, figure.z) == pytest.approx(level.SEATS[figure.seat], abs=0.01)
    room.guests[1].seat.name, room.guests[2].seat.name = " Ada\n\u202eLovelace of Ockham", "語" * 12
    for guest in room.guests[4:]:
        guest.controller.ready = True
    room.run(12)
    assert [figure.name for figure in sorted(figures(room.guests[7].client))][:3] == [
        "Player 1",
        "Ada Lovelace",
        "語" * 9,
    ]
    assert State.of(room.world).phase == protocol.LOBBY
    room.guests[3].controller.ready = True
    room.run(5)
    overview = State.from_json(json.loads(json.dumps(room.ticker.server.overview())))
    assert (overview.phase, overview.figures) == (protocol.COUNTDOWN, figures(room.world))
    assert not room.offences


def test_a_pick_up_that_two_reach_scores_once_and_the_score_outlasts_a_new_socket():
    room = Room(3)
    (x, z), (other_x, _) = level.SEATS[0], level.SEATS[2]
    server.spawn_loot(room.world, protocol.GEM, (x + other_x) / 2, z)
    room.guests[0].controller.x, room.guests[2].controller.x = 1.0, -1.0
    room.run(40)
    assert sorted(score.points for score in room.world.query(Score)) == [0, 0, 30]
    winner = State.of(room.world).ranking[0].seat
    room.guests[winner].seat.line = 0
    room.run(10, [(f"p{winner}", None)])
    assert [score.points for score in room.world.query(Score)] == [0, 0]
    room.guests[winner].seat.line = 2
    room.run(20)
    assert room.figure(own_seat(room.guests[winner].client)).points == 30


@pytest.mark.parametrize(("effort", "speed"), [(1e6, SPEED), (1.5, SPEED), (math.inf, 0), (math.nan, 0), (3e38, 0)])
def test_steering_is_clamped(effort, speed):
    room = Room(1)
    room.guests[0].controller.x = effort
    room.run(20)
    assert room.figure(0).across == pytest.approx(speed, abs=0.01)


def test_a_client_gets_one_player_and_cannot_steer_another():
    room = Room(2)
    client = room.guests[1].client
    for seat in (0, 1, 5, -7, 2**31 - 1):
        client.create(protocol.Join(seat, protocol.to_name("Clone")), SendRpcCommandRequest)
    garbled = tuple.__new__(protocol.Name, (65535, b"\xff\x00\n" * 10))
    client.create(protocol.Rename(garbled), SendRpcCommandRequest)
    ghosts = {player.seat: ghost.ghost_id for player, ghost in room.world.query(protocol.Player, GhostInstance)}
    full_right = 2 * struct.unpack("<i", struct.pack("<f", 1.0))[0]

    def steer(seat):
        def tamper(ticket, data):
            packet = unseal(data)
            if ticket != "p1" or packet.kind is not PacketKind.COMMAND:
                return data
            command = ghosts[seat], 0, State.of(room.world).tick + 1, 1, 1, full_right
            return seal(*packet[:4], write_numbers(bytearray(), 0, 0, 0, *command))

        room.run(15, tamper=tamper)
        return room.figure(seat).across

    assert steer(0) == 0
    assert steer(1) == pytest.approx(SPEED, abs=0.01)  # So the forged command was well made.
    assert len(figures(room.world)) == 2
    assert room.figure(1).name.isprintable() and len(room.figure(1).name) <= protocol.LONGEST_NAME


def test_fuzzed_packets_with_good_checksums_never_stop_the_room_or_trouble_another_player():
    room, chance = Room(4), random.Random(1)

    def tamper(ticket, data):
        if ticket == "p0" or chance.random() < 0.6:
            return data
        kind, session, clock, echo, body = unseal(data)
        body = bytearray(body if chance.random() < 0.8 else chance.randbytes(chance.choice([1, 5, 40, 1380, 4000])))
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(body) + 1)
            body[at : at + chance.randrange(3)] = chance.choice(
                [b"", b"\0", b"\xff" * 4 + b"\x0f", chance.randbytes(1)]
            )
        kind = kind if chance.random() < 0.8 else chance.choice(list(PacketKind))
        return seal(kind, session, chance.choice([clock, 0, 65535]), chance.choice([echo, 0, 65534]), body)

    for _ in range(700):
        before = len(room.offences)
        for guest in room.guests[1:]:
            guest.seat.name, guest.is_outdated = chance.choice("abc"), False
        room.run(1, tamper=tamper)
        for ticket, _ in room.offences[before:]:
            room.players[ticket].seat.line += 1  # It comes straight back.
        assert own_seat(room.guests[0].client) == 0
    assert len(room.offences) > 100 and "p0" not in dict(room.offences)
    assert all(abs(figure.x) < level.WIDTH / 2 and abs(figure.z) < level.DEPTH / 2 for figure in figures(room.world))
