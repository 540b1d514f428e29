"""The bytes of a packet.

    kind (1) | session (2) | clock (2) | echo (2) | body | CRC-32 of all that (4)

`clock` is the sender's time in milliseconds. `echo` returns the last clock that it heard, plus the time since, so
each packet measures the round trip. Numbers in a body take one byte for each seven bits that they need.
"""

import binascii
import enum
import struct
from collections.abc import Sequence
from typing import NamedTuple

NETCODE_VERSION = 1  # Raise it whenever the bytes of any packet change their meaning.
MTU = 1400
NO_ECHO = 0xFFFF  # Clocks wrap before they reach this.

_HEADER = struct.Struct("<BHHH")
_CHECKSUM_SIZE = 4
OVERHEAD = _HEADER.size + _CHECKSUM_SIZE


class PacketKind(enum.IntEnum):
    CONNECT = 1
    ACCEPT = 2
    VERSION = 3
    WELCOME = 4
    DISCONNECT = 5
    HEARTBEAT = 6
    RPC = 7
    RPC_ACK = 8
    SNAPSHOT = 9
    COMMAND = 10


_KINDS = {int(kind): kind for kind in PacketKind}


class DamagedPacketError(Exception):
    """Whoever catches this drops the packet and counts it."""


class Packet(NamedTuple):
    kind: PacketKind
    session: int
    clock: int
    echo: int
    body: bytes


def seal(kind: PacketKind, session: int, clock: int, echo: int, body: bytes | bytearray) -> bytes:
    data = _HEADER.pack(kind, session, clock, echo) + body
    return data + binascii.crc32(data).to_bytes(_CHECKSUM_SIZE, "little")


def unseal(data: bytes) -> Packet:
    content, checksum = data[:-_CHECKSUM_SIZE], int.from_bytes(data[-_CHECKSUM_SIZE:], "little")
    if len(data) < OVERHEAD or binascii.crc32(content) != checksum or data[0] not in _KINDS:
        raise DamagedPacketError
    kind, session, clock, echo = _HEADER.unpack_from(content)
    return Packet(_KINDS[kind], session, clock, echo, content[_HEADER.size :])


def packet_kind(data: bytes) -> PacketKind | None:
    """What a packet on the link is, or None if it is damaged."""
    try:
        return unseal(data).kind
    except DamagedPacketError:
        return None


def write_numbers(out: bytearray, *numbers: int) -> bytearray:
    """Appends numbers of 0 or more. The top bit of a byte says that another follows."""
    for number in numbers:
        while number > 127:
            out.append(number & 127 | 128)
            number >>= 7
        out.append(number)
    return out


def write_delta(out: bytearray, values: Sequence[int], baseline: Sequence[int]) -> None:
    """Appends a mask of the 32-bit values that differ from the baseline, then each of those differences."""
    if values == baseline:
        out.append(0)
        return
    mask, differences = 0, []
    for place, value in enumerate(values):
        if difference := value - baseline[place]:
            mask |= 1 << place
            # Interleaving the signs (0, -1, 1, -2, ...) keeps small negative numbers short.
            differences.append(2 * difference if difference > 0 else -2 * difference - 1)
    write_numbers(out, mask, *differences)


class Reader:
    """Takes a body apart. Anything that does not fit raises `DamagedPacketError`."""

    __slots__ = ("_at", "_data")

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def __bool__(self) -> bool:
        return self._at < len(self._data)

    def number(self, bits: int = 33) -> int:
        data, at = self._data, self._at
        try:
            byte = data[at]
            number, shift = byte & 127, 7
            while byte > 127:
                if shift > bits:  # Without this, a packet of such bytes would build a number of 10,000 bits.
                    raise DamagedPacketError
                at += 1
                byte = data[at]
                number |= (byte & 127) << shift
                shift += 7
        except IndexError:
            raise DamagedPacketError from None
        if number >> bits:
            raise DamagedPacketError
        self._at = at + 1
        return number

    def raw(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise DamagedPacketError
        return self._data[self._at - size : self._at]

    def delta(self, baseline: list[int]) -> list[int]:
        """The reverse of `write_delta`. When nothing differs, the baseline itself comes back."""
        mask = self.number(len(baseline))
        if not mask:
            return baseline
        values = baseline.copy()
        while mask:
            place = (mask & -mask).bit_length() - 1
            mask &= mask - 1
            coded = self.number()
            values[place] = value = values[place] + (~(coded >> 1) if coded & 1 else coded >> 1)
            if not -0x80000000 <= value <= 0x7FFFFFFF:
                raise DamagedPacketError
        return values
