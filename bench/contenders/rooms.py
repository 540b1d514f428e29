"""Scripted players on real WebSockets, and a room's game that ticks in step with them.

Run as a program, this is that game. With the argument `plain` it cannot load wasmtime, so its jobs stay Python.
"""

import json
import math
import queue
import subprocess
import sys
import threading
import time
import warnings
from contextlib import ExitStack, suppress
from typing import Any

from websockets.sync.client import ClientConnection, connect
from websockets.sync.server import ServerConnection, serve

if sys.argv[1:] == ["plain"]:
    sys.modules["wasmtime"] = None  # type: ignore[assignment]
    warnings.simplefilter("ignore", RuntimeWarning)

from chunkwise.rooms.ticking import Ticker
from labkit.rooms import MOST_PLAYERS, Seat
from labs.arena import Arena
from labs.arena.room import Guest
from labs.arena.state import figures
from minidots.burst import backend
from minidots.netcode import LinkSettings


class Scripted:
    """The lab's own client, with prediction off to spare the machine. It runs in a circle of its own."""

    def __init__(self, number: int) -> None:
        self.seat, self.news = Seat(line=1), dict[str, Any]()
        self.guest, self.turn = Guest(self.seat), float(number)
        self.guest.client.prediction = False

    def hear(self, message: str | bytes) -> None:
        if isinstance(message, str):
            self.news |= json.loads(message)
        else:
            self.seat.transport.deliver(Seat.SERVER, message)

    def play(self, dt: float = 1 / 60) -> list[bytes]:
        """One frame. Returns the packets to send."""
        self.turn += 1.3 * dt
        self.guest.controller.x, self.guest.controller.z = math.cos(self.turn), math.sin(self.turn)
        self.guest.update(dt, LinkSettings())
        return [packet for _, packet in self.seat.transport.take_outgoing()]

    def play_over(self, socket: ClientConnection, dt: float) -> None:
        with suppress(TimeoutError):
            while True:
                self.hear(socket.recv(0))
        for packet in self.play(dt):
            socket.send(packet)


class Lockstep:
    """Each side tells the other how many packets it has sent, so a slow server plays the same game as a fast one."""

    def __init__(self, stack: ExitStack, jobs: str) -> None:
        command = [sys.executable, "-m", __name__, jobs]
        self._game = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        stack.callback(self._game.terminate)
        port, found = self._reply()
        if (found == "python") != (jobs == "plain"):
            raise ValueError(f"The jobs were to be {jobs}, but their back end is {found}.")
        address = f"ws://127.0.0.1:{port}"
        self._sockets = [
            stack.enter_context(connect(f"{address}/{number}", proxy=None, compression=None))
            for number in range(MOST_PLAYERS)
        ]
        self._players = [Scripted(number) for number in range(MOST_PLAYERS)]
        self._figures: list[list[float]] = []

    def time(self, steps: int) -> float:
        return sum(self._tick() for _ in range(steps))

    def result(self) -> list[list[float]]:
        return self._figures

    def _tick(self) -> float:
        assert self._game.stdin
        sent = [player.play() for player in self._players]
        for socket, packets in zip(self._sockets, sent, strict=True):
            for packet in packets:
                socket.send(packet)
        self._game.stdin.write(f"{[len(packets) for packets in sent]}\n".encode())
        self._game.stdin.flush()
        milliseconds, counts, self._figures = self._reply()
        for player, socket, count in zip(self._players, self._sockets, counts, strict=True):
            for _ in range(count):
                player.hear(socket.recv())
        return float(milliseconds)

    def _reply(self) -> Any:
        assert self._game.stdout
        return json.loads(self._game.stdout.readline())


def _serve_in_step() -> None:
    ticker, arrived = Ticker(Arena), queue.SimpleQueue[ServerConnection]()

    def hold(socket: ServerConnection) -> None:
        arrived.put(socket)
        threading.Event().wait()

    server = serve(hold, "127.0.0.1", 0, compression=None)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(json.dumps([server.socket.getsockname()[1], backend()]), flush=True)
    by_path = {each.request.path: each for each in (arrived.get() for _ in range(MOST_PLAYERS)) if each.request}
    sockets = dict(sorted(by_path.items()))
    for line in sys.stdin:
        counts = zip(sockets.items(), json.loads(line), strict=True)
        arrivals = [(path, socket.recv(decode=False)) for (path, socket), count in counts for _ in range(count)]
        began = time.thread_time()
        report = ticker.tick(arrivals)
        milliseconds = (time.thread_time() - began) * 1000
        for path, packet in report.packets:
            sockets[str(path)].send(packet)
        sent = [sum(path == address for address, _ in report.packets) for path in sockets]
        places = [[figure.x, figure.z, figure.points] for figure in figures(ticker.server.world)]
        print(json.dumps([milliseconds, sent, places]), flush=True)


if __name__ == "__main__":
    _serve_in_step()
