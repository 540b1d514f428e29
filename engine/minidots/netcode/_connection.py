"""One end of a connection: what its entity's components are too small to hold."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from minidots import Entity
from minidots.netcode._components import ConnectionState
from minidots.netcode._wire import MTU, NO_ECHO, OVERHEAD, DamagedPacketError, Packet, Reader, write_numbers

WINDOW = 32  # RPCs that may be on their way at once.
_LONGEST_TRIP_MS = 20_000


class ReliableChannel:
    """Numbers its messages and repeats them until they are acknowledged. The far end lets them out in order."""

    def __init__(self) -> None:
        self.unacknowledged: deque[bytes] = deque()
        self._first = 0  # The number of the oldest unacknowledged message.
        self._sent_at: dict[int, float] = {}
        self.expected = 0
        self._early: dict[int, object] = {}
        self.owes_acknowledgement = False

    def due(self, now: float, patience: float) -> tuple[bytearray, int]:
        """A packet's worth of messages that are new or overdue, and how many of them are repeats."""
        body, repeats = bytearray(), 0
        for number, message in zip(range(self._first, self._first + WINDOW), self.unacknowledged, strict=False):
            if now - self._sent_at.get(number, -patience - 1) > patience:
                if OVERHEAD + len(body) + 5 + len(message) > MTU:
                    break
                repeats += number in self._sent_at
                self._sent_at[number] = now
                write_numbers(body, number).extend(message)
        return body, repeats

    def acknowledge(self, body: Reader) -> None:
        """The far end has everything before the number that it now expects."""
        expected = body.number()
        if expected > self._first + len(self._sent_at):
            raise DamagedPacketError
        while self._first < expected:
            self.unacknowledged.popleft()
            del self._sent_at[self._first]
            self._first += 1

    def accept(self, messages: dict[int, object]) -> list[object]:
        """Those that are now next in line. Copies are dropped, and one that has overtaken another waits for it."""
        self.owes_acknowledgement = True
        self._early.update({at: item for at, item in messages.items() if 0 <= at - self.expected < WINDOW})
        ready = []
        while self.expected in self._early:
            ready.append(self._early.pop(self.expected))
            self.expected += 1
        return ready


@dataclass(eq=False)
class Connection:
    entity: Entity
    address: Hashable
    session: int  # Tells this connection's packets from those of an earlier one between the same addresses.
    state: ConnectionState
    opened: float
    heard: float
    spoke: float = -1.0
    network_id: int = 0
    in_game: bool = False
    rtt_ms: float = 0.0
    deviation_ms: float = 0.0
    rpcs: ReliableChannel = field(default_factory=ReliableChannel)
    inbox: list[bytes] = field(default_factory=list)  # This frame's snapshots or commands.
    rpc_second: tuple[int, int] = (0, 0)  # A whole second of the world's time, and the RPCs that came in it.
    _samples: int = 0
    _their_clock: int | None = None

    def stamp(self, now: float) -> tuple[int, int]:
        """The clock and the echo for a packet that leaves now."""
        self.spoke = now
        if self._their_clock is None:
            return _clock(now), NO_ECHO
        return _clock(now), (self._their_clock + round((now - self.heard) * 1000)) % NO_ECHO

    def hear(self, packet: Packet, now: float) -> None:
        self.heard, self._their_clock = now, packet.clock
        # Each end rounds to milliseconds, so a trip that took no time may seem to have taken -1.
        trip = (_clock(now) - packet.echo + 1) % NO_ECHO - 1
        if packet.echo != NO_ECHO and trip < _LONGEST_TRIP_MS:
            # Running averages, weighted as TCP's are.
            self._samples += 1
            if self._samples > 1:
                self.deviation_ms += (abs(trip - self.rtt_ms) - self.deviation_ms) / 16
            self.rtt_ms += (max(trip, 0) - self.rtt_ms) / min(self._samples, 8)


def _clock(now: float) -> int:
    return round(now * 1000) % NO_ECHO
