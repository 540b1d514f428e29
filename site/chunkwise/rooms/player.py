"""One player's WebSocket, and the limits on what it may send and on what may wait for it.

Binary messages are the game's packets, both ways. The server also sends text: JSON objects, which
`site/web/labs/room.ts` reads. A player sends no text.
"""

from __future__ import annotations

import asyncio
import json
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from chunkwise.language import _

MOST_BYTES = 4096
MOST_A_SECOND = 240
MOST_WAITING = 64  # About a second of snapshots. Past that the oldest go, which netcode takes as packet loss.
STALLED_SECONDS = 10

_POLICY_VIOLATION = 1008
# A socket that the other end has just closed raises one of these.
_GONE = (WebSocketDisconnect, RuntimeError, OSError)


class RefusalError(Exception):
    """The message is for the player, and says why there is no place for them."""


class Player:
    def __init__(self, socket: WebSocket, ticket: str) -> None:
        self.ticket = ticket
        self._socket = socket
        self._packets: deque[bytes] = deque(maxlen=MOST_WAITING)
        self._news: dict[str, object] = {}  # A newer value replaces one that is still waiting.
        self._has_mail = asyncio.Event()
        self._farewell: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def send(self, packet: bytes) -> None:
        self._packets.append(packet)
        self._has_mail.set()

    def tell(self, **news: object) -> None:
        self._news |= news
        self._has_mail.set()

    def dismiss(self, reason: str) -> None:
        """Ends `play`. The page shows the reason, and does not try again."""
        if not self._farewell.done():
            self._farewell.set_result(reason)

    def drop(self, offence: str) -> None:
        self.dismiss(_("The server dropped this device from the room, because it {offence}.", offence=offence))

    async def turn_away(self, reason: str) -> None:
        with suppress(TimeoutError, *_GONE):
            async with asyncio.timeout(1):
                await self._socket.send_text(json.dumps({"refused": reason}))
                await self._socket.close(_POLICY_VIOLATION)

    async def play(self, forward: Callable[[Player, bytes], Awaitable[None]]) -> None:
        """Carries messages both ways, until the socket closes or the player is dismissed."""
        tasks: list[asyncio.Future[Any]] = [
            asyncio.create_task(self._read(forward)),
            asyncio.create_task(self._write()),
        ]
        try:
            await asyncio.wait([*tasks, self._farewell], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if self._farewell.done():
            await self.turn_away(self._farewell.result())

    async def _read(self, forward: Callable[[Player, bytes], Awaitable[None]]) -> None:
        allowance, before = float(MOST_A_SECOND), time.monotonic()
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            now, packet = time.monotonic(), message.get("bytes")
            allowance, before = min(MOST_A_SECOND, allowance + (now - before) * MOST_A_SECOND) - 1, now
            if packet is None:
                return self.drop("sent text instead of a packet")
            if len(packet) > MOST_BYTES:
                return self.drop(f"sent a message of more than {MOST_BYTES // 1024} KB")
            if allowance < 0:
                return self.drop(f"sent more than {MOST_A_SECOND} messages a second")
            await forward(self, packet)
        return None

    async def _write(self) -> None:
        # A time-out is no offence: the network may be at fault, and the page is free to come back.
        with suppress(TimeoutError, *_GONE):
            while await self._has_mail.wait():
                self._has_mail.clear()
                async with asyncio.timeout(STALLED_SECONDS):
                    if self._news:
                        news, self._news = self._news, {}
                        await self._socket.send_text(json.dumps(news))
                    for _attempt in range(len(self._packets)):
                        await self._socket.send_bytes(self._packets.popleft())
