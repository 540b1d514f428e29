"""A real link: the transport of a world whose packets travel as the messages of WebSockets."""

import heapq
import itertools
import random
from collections.abc import Hashable

from minidots.netcode._link import ROUNDING, LinkSettings, copies_of

_Queue = list[tuple[float, int, Hashable, bytes]]  # A heap, by the time at which each packet is due.


class SocketTransport:
    """A `Transport` with one packet to a message. It does no I/O, so it fits a server's sockets and a browser's alike.

    Whoever owns the sockets calls `deliver` with each message that arrives, and after each frame sends what
    `take_outgoing` returns. `link` adds a modelled link on top of the real one, whose clock moves in `advance`.
    """

    def __init__(self, link: LinkSettings | None = None, *, seed: int = 1) -> None:
        self.link = link or LinkSettings()
        self._time = 0.0
        self._random, self._numbers = random.Random(seed), itertools.count()
        self._incoming: _Queue = []
        self._outgoing: _Queue = []

    def advance(self, seconds: float) -> None:
        self._time += seconds

    def deliver(self, address: Hashable, data: bytes) -> None:
        """A message has come from the socket with this address."""
        self._put(self._incoming, address, data)

    def take_outgoing(self) -> list[tuple[Hashable, bytes]]:
        """The messages to send now, each with the address of its socket."""
        return self._take(self._outgoing)

    def send(self, address: Hashable, data: bytes) -> None:
        self._put(self._outgoing, address, data)

    def receive(self) -> list[tuple[Hashable, bytes]]:
        return self._take(self._incoming)

    def _put(self, queue: _Queue, address: Hashable, data: bytes) -> None:
        for delay, copy, fate in copies_of(bytes(data), self.link, self._random):
            if fate != "lost":
                heapq.heappush(queue, (self._time + delay, next(self._numbers), address, copy))

    def _take(self, queue: _Queue) -> list[tuple[Hashable, bytes]]:
        due = []
        while queue and queue[0][0] <= self._time + ROUNDING:
            due.append(heapq.heappop(queue)[2:])
        return due
