"""A tick of a room's server with eight scripted players on WebSockets, against the same with its jobs uncompiled.

A tick is timed by the processor time that it takes. The notes are from a second part: `chunkwise serve --rooms 1` by
the wall clock, with all that its processes spend for each 60 ticks.
"""

import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from websockets.sync.client import connect

from bench.contenders.rooms import Lockstep, Scripted
from bench.harness import Bench, Target, Timings, race
from chunkwise.assets.pipeline import ROOT
from labkit.rooms import MOST_PLAYERS
from labs.arena.game import is_playing
from labs.arena.state import State

TARGETS = [Target(against="plain", times=5)]

_BUDGET_MS = 16.6
_SECONDS = 6
_CROWD = 10_000


def measure(bench: Bench) -> Timings:
    contenders = {"chunkwise": Lockstep(bench.stack, "compiled"), "plain": Lockstep(bench.stack, "plain")}
    timings = race(contenders, steps=8, rounds=13, warm_up=3, tolerance=1e-3)
    players = contenders["chunkwise"].result()
    if len(players) != MOST_PLAYERS or not any(points for _, _, points in players):
        raise ValueError(f"That was no real game. Each player's place and points: {players}")
    bench.note(f"A tick takes {timings['chunkwise'] / _BUDGET_MS:.0%} of {_BUDGET_MS} ms.")
    if sys.platform == "linux":  # Other processes' use of the machine is read from /proc.
        _measure_whole_server(bench)
    return timings


def _measure_whole_server(bench: Bench) -> None:
    command = [sys.executable, "-m", "chunkwise", "serve", str(ROOT), "--port", "0", "--rooms", "1"]
    server = bench.stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    bench.stack.callback(server.terminate)
    assert server.stdout
    (origin,) = re.findall(r"http(://\S+/)", server.stdout.readline())
    players, sockets, query = [Scripted(number) for number in range(MOST_PLAYERS)], [], ""
    for player in players:
        sockets.append(bench.stack.enter_context(connect(f"ws{origin}_rooms/arena{query}", proxy=None, max_queue=None)))
        player.hear(sockets[-1].recv())
        query = f"?room={player.news['code']}"

    def play(seconds: float) -> None:
        began = last = time.monotonic()
        while last - began < seconds:
            time.sleep(max(0.0, last + 1 / 60 - time.monotonic()))
            dt, last = time.monotonic() - last, time.monotonic()
            for player, socket in zip(players, sockets, strict=True):
                player.play_over(socket, dt)

    while not all(is_playing(player.guest.client) for player in players):
        play(1)
    (room,) = [
        child for child in children_of(server.pid) if b"rooms.ticking" in Path(f"/proc/{child}/cmdline").read_bytes()
    ]
    before = _busy_seconds(room), _busy_seconds(server.pid)
    first_tick, first_packet = _tick(players[0]), players[0].guest.client.statistics.sent.packets
    first_byte = players[0].guest.client.statistics.received.total
    play(_SECONDS)
    seconds, statistics = (_tick(players[0]) - first_tick) / 60, players[0].guest.client.statistics
    pace = (statistics.sent.packets - first_packet) / _SECONDS
    bench.note(f"The room kept {60 * seconds / _SECONDS:.0f} ticks a second, and a player {pace:.0f} commands.")
    game, web = ((_busy_seconds(pid) - then) / seconds for pid, then in zip((room, server.pid), before, strict=True))
    rooms, megabytes = _CROWD // MOST_PLAYERS, resident_bytes(room) / 1e6
    sent = (statistics.received.total - first_byte) / seconds
    bench.note(f"A full room takes {game:.0%} of a core and {megabytes:.0f} MB, and its sockets {web:.0%} of a core.")
    bench.note(f"That is {1 / (game + web):.1f} rooms to a core. A player is sent {sent / 1000:.1f} KB a second.")
    bench.note(
        f"{_CROWD:,} players would need {math.ceil(rooms * (game + web))} cores, {rooms * megabytes / 1000:.0f} GB "
        f"and {_CROWD * sent * 8 / 1e9:.1f} Gbit/s."
    )


def _tick(host: Scripted) -> int:
    return State.from_json(host.news["overview"]).tick


def children_of(pid: int) -> list[int]:
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _busy_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
