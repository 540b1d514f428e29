"""What carries packets: an interface that a UDP socket could fill, and a seeded model of a bad network."""

import heapq
import itertools
import math
import random
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, Protocol

_HISTORY = 512
ROUNDING = 1e-7  # So that 100 ms is six frames of 1/60 s, not seven.
_REORDER_DELAY = (0.02, 0.06)  # Seconds: long enough for the next frame's packet to overtake.

Fate = Literal["delivered", "lost", "duplicated", "damaged"]


class Transport(Protocol):
    """Datagrams, with no promise of arrival or order. An address is anything hashable."""

    def send(self, address: Hashable, data: bytes) -> None: ...

    def receive(self) -> Iterable[tuple[Hashable, bytes]]:
        """Whatever has arrived, each with its sender's address. It never waits."""


@dataclass(frozen=True)
class LinkSettings:
    """`latency_ms` is the round trip, and `jitter_ms` the most by which that varies either way.

    The others are chances from 0 to 1, for each packet in each direction.
    """

    latency_ms: float = 0.0
    jitter_ms: float = 0.0
    loss: float = 0.0
    duplication: float = 0.0
    reordering: float = 0.0
    corruption: float = 0.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name.endswith("_ms"):
                if not 0 <= value < math.inf:
                    raise ValueError(f"{name} must be 0 milliseconds or more, but is {value}.")
            elif not 0 <= value <= 1:
                raise ValueError(f"{name} is a chance from 0 to 1, but is {value}. Write 20 per cent as 0.2.")


class Flight(NamedTuple):
    """One packet's journey. Times are the network's, in seconds."""

    arrives: float
    number: int
    sent: float
    source: Hashable
    destination: Hashable
    data: bytes
    fate: Fate


def copies_of(
    data: bytes, link: LinkSettings, dice: random.Random, *, reachable: bool = True
) -> Iterator[tuple[float, bytes, Fate]]:
    """What a modelled link does to one packet: for each copy of it, the delay in seconds, its bytes and its fate."""
    chance = dice.random
    fate: Fate = "delivered"
    if chance() < link.loss or not reachable:
        fate = "lost"
    elif chance() < link.corruption and data:
        flipped = bytearray(data)
        flipped[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        fate, data = "damaged", bytes(flipped)
    for copy in range(2 if fate == "delivered" and chance() < link.duplication else 1):
        delay = max(0.0, link.latency_ms + link.jitter_ms * (2 * chance() - 1)) / 2000
        if chance() < link.reordering:
            delay += dice.uniform(*_REORDER_DELAY)
        yield delay, data, "duplicated" if copy else fate


class SimulatedNetwork:
    """A model. Its clock moves only in `advance`, so one seed always gives one story.

    Assign to `settings` at any time. `overrides` gives one address a link of its own, and `history` keeps the latest
    flights, lost ones too.
    """

    def __init__(self, settings: LinkSettings | None = None, *, seed: int = 1) -> None:
        self.settings = settings or LinkSettings()
        self.overrides: dict[Hashable, LinkSettings] = {}
        self.history: deque[Flight] = deque(maxlen=_HISTORY)
        self.time = 0.0
        self._random = random.Random(seed)
        self._numbers = itertools.count()
        self._queues: dict[Hashable, list[Flight]] = {}

    def endpoint(self, address: Hashable) -> Transport:
        if address in self._queues:
            raise ValueError(f"The address {address!r} is taken. Give each world an address of its own.")
        self._queues[address] = []
        return _Endpoint(partial(self._send, address), partial(self._receive, address))

    def close(self, address: Hashable) -> None:
        """Frees an address. Packets for it vanish from now on."""
        del self._queues[address]

    def advance(self, seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError(f"The network advances by 0 seconds or more, not by {seconds}.")
        self.time += seconds

    def _send(self, source: Hashable, destination: Hashable, data: bytes) -> None:
        link = self.overrides.get(source) or self.overrides.get(destination) or self.settings
        for delay, copy, fate in copies_of(data, link, self._random, reachable=destination in self._queues):
            flight = Flight(self.time + delay, next(self._numbers), self.time, source, destination, copy, fate)
            self.history.append(flight)
            if fate != "lost":
                heapq.heappush(self._queues[destination], flight)

    def _receive(self, address: Hashable) -> list[tuple[Hashable, bytes]]:
        queue, arrived = self._queues.get(address, []), []
        while queue and queue[0].arrives <= self.time + ROUNDING:
            flight = heapq.heappop(queue)
            arrived.append((flight.source, flight.data))
        return arrived


class _Endpoint:
    """A `Transport` for one address of a `SimulatedNetwork`."""

    def __init__(
        self, send: Callable[[Hashable, bytes], None], receive: Callable[[], list[tuple[Hashable, bytes]]]
    ) -> None:
        self._send, self._receive = send, receive

    def send(self, address: Hashable, data: bytes) -> None:
        self._send(address, bytes(data))

    def receive(self) -> list[tuple[Hashable, bytes]]:
        return self._receive()
