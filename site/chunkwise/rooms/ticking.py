"""A room's own process. It ticks the lab's server world by the wall clock, so no tick ever holds up a page.

Standard input brings `(ticket, packet)`, where a packet of None means that the player's socket has closed. Standard
output takes one `Report` for each tick. Both are pickled, after their length. A player's bytes are never unpickled.
"""

from __future__ import annotations

import gc
import json
import os
import pickle
import struct
import sys
import threading
import time
from collections import deque
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, cast

from labkit import LabError, LabSource

if TYPE_CHECKING:
    from labkit.rooms import RoomLab

LENGTH = struct.Struct("<I")
_OVERVIEWS_A_SECOND = 20
_MOST_BEHIND = 0.25  # Seconds. A room that has been held up for longer skips the rest, instead of racing to catch up.

Arrival = tuple[str, bytes | None]


class Report(NamedTuple):
    packets: list[tuple[Hashable, bytes]]
    offences: list[tuple[Hashable, str]]
    overview: str  # As JSON, since the web server never imports a lab's classes. Most ticks have none.


def frame(value: Arrival | Report) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


class Ticker:
    """A lab's game, with packets in and packets out. It knows no clock and no socket."""

    def __init__(self, lab: type[RoomLab]) -> None:
        from minidots.netcode import SocketTransport  # The web server imports this module, and runs no game.

        self._transport, self._ticks = SocketTransport(), 0
        self._offences: list[tuple[Hashable, str]] = []
        self.server = lab.serve(self._transport)
        self.server.world.driver.listen(lambda *offence: self._offences.append(offence))
        self.rate = self.server.world.config.simulation_tick_rate

    def tick(self, arrivals: Iterable[Arrival]) -> Report:
        waiting: dict[str, list[bytes]] = {}
        for ticket, packet in arrivals:
            if packet is None:
                waiting.pop(ticket, None)
                self.server.world.driver.drop(ticket)
            else:
                waiting.setdefault(ticket, []).append(packet)
        for ticket, packets in waiting.items():
            for packet in packets:
                self._transport.deliver(ticket, packet)
        self.server.world.update(1 / self.rate)
        self._ticks += 1
        is_due = self._ticks % max(1, self.rate // _OVERVIEWS_A_SECOND) == 0
        overview = json.dumps(self.server.overview(), allow_nan=False) if is_due else ""
        offences, self._offences = self._offences, []
        return Report(self._transport.take_outgoing(), offences, overview)


def main(path: str) -> None:
    # The lab's code gets no part in the conversation: it reads nothing, and prints to standard error.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    arrivals: deque[Arrival] = deque()
    threading.Thread(target=_listen, args=(incoming, arrivals), daemon=True).start()
    source = LabSource(Path(path))
    try:
        with source.locating_errors(), suppress(BrokenPipeError):
            ticker = Ticker(cast("type[RoomLab]", source.lab_class))
            gc.collect()
            gc.freeze()  # What is loaded by now stays, and a collection that looked at all of it would miss a tick.
            _tick_for_ever(ticker, arrivals, outgoing)
    except LabError as error:
        print(f"{error.path}:{error.line}: error: {error.message}", file=sys.stderr, flush=True)
    os._exit(1)


def _tick_for_ever(ticker: Ticker, arrivals: deque[Arrival], outgoing: BinaryIO) -> None:
    due = time.monotonic()
    while True:
        outgoing.write(frame(ticker.tick([arrivals.popleft() for _ in range(len(arrivals))])))
        outgoing.flush()
        now = time.monotonic()
        due = max(due + 1 / ticker.rate, now - _MOST_BEHIND)
        time.sleep(max(0.0, due - now))


def _listen(incoming: BinaryIO, arrivals: deque[Arrival]) -> None:
    """Ends the process when the web server has gone, however it went."""
    with suppress(struct.error, EOFError, pickle.UnpicklingError):
        while True:
            (size,) = LENGTH.unpack(incoming.read(LENGTH.size))
            arrivals.append(pickle.loads(incoming.read(size)))
    os._exit(0)
