"""Labs that people play together, each on a device of their own.

    page: RoomLab, with a Seat  <-- WebSocket -->  chunkwise serve  <-- pipe -->  a room's process: RoomServer

This module has the two ends that a lab writes. `chunkwise.rooms` and `site/web/labs/room.ts` are all that lies between.
"""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Any, ClassVar

from labkit.lab import MOST_PLAYERS, Lab
from labkit.readouts import Readout
from minidots.netcode import ServerWorld, SocketTransport, Transport

__all__ = ["MOST_PLAYERS", "RoomLab", "RoomServer", "Seat"]


@dataclass
class RoomServer:
    """A room's game, in a process on the server. The room makes its world listen, and ticks it."""

    world: ServerWorld

    def overview(self) -> object:
        """Plain data for JSON, which the host gets 20 times a second as `Seat.overview`."""
        return None


@dataclass
class Seat:
    """A player's place in a room. Make a `ClientWorld` on `transport`, and connect it to `Seat.SERVER`."""

    SERVER: ClassVar[str] = "server"

    transport: SocketTransport = field(default_factory=SocketTransport)
    name: str = ""  # What the player has typed. The server has to check it, like anything else from a client.
    is_host: bool = False
    overview: Any = None  # For the host only: the latest `RoomServer.overview()`.
    line: int = 0  # Counts the sockets that have been opened, and is 0 while there is none. A new one needs `connect`.


class RoomLab(Lab):
    """A lab with a button that hosts a room. `setup` runs again on entering and on leaving one, and reads `seat`."""

    room = Readout("Room")
    players = Readout("Players")

    seat: Seat | None = None

    _has_rooms = True

    @staticmethod
    def serve(transport: Transport) -> RoomServer:
        """Makes a new room's game. It runs on the server, where there is no instance of the lab."""
        raise NotImplementedError("A RoomLab needs a static method serve(transport) that returns a RoomServer.")

    def _hear(self, news: dict[str, Any] | None) -> None:
        """Takes in what the page knows of the room, which is `RoomNews` in protocol.ts, or None outside a room."""
        before, code = self.seat, news and news["code"]
        if code != self.room:
            self.seat, self._sentence = Seat() if news else None, ""
        self.room, self.players = code, news and news["players"]
        if news and (seat := self.seat):
            seat.name, seat.is_host, seat.line, seat.overview = (
                news[key] for key in ("name", "host", "line", "overview")
            )
            for packet in news["packets"]:
                seat.transport.deliver(Seat.SERVER, base64.b64decode(packet))
        if self.seat is not before:
            self.setup()

    def _outgoing(self) -> list[str]:
        packets = self.seat.transport.take_outgoing() if self.seat else []
        return [base64.b64encode(data).decode() for _, data in packets]
