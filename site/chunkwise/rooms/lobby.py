"""The WebSocket route: who may open a room, and who may join one.

    /_rooms/LAB?ticket=TICKET             hosts a new room
    /_rooms/LAB?ticket=TICKET&room=CODE   joins one

A ticket is a secret that the page makes up. A player who comes back with the same one is the same player.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable

from fastapi import WebSocket
from starlette.concurrency import run_in_threadpool

from chunkwise.course.model import Course
from chunkwise.language import _, speaking
from chunkwise.render.frames import load_frame
from chunkwise.rooms.player import Player, RefusalError
from chunkwise.rooms.reach import origins_for_others
from chunkwise.rooms.room import EMPTY_SECONDS, Room
from labkit import LabError

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None looks like another.
_CODE_LENGTH = 12  # 59 bits.


class Lobby:
    """Holds up to `most` rooms, for the labs of whichever course the server is showing."""

    def __init__(self, most: int, course: Callable[[], Course]) -> None:
        self._most, self._course = most, course
        self._rooms: dict[str, Room] = {}

    async def admit(self, socket: WebSocket, lab: str) -> None:
        with speaking(self._course().words):
            await self._admit(socket, lab)

    async def _admit(self, socket: WebSocket, lab: str) -> None:
        # Browsers let any site open a WebSocket to any other, but always say which site asks. Scripts say nothing.
        origin = socket.headers.get("origin")
        if origin is not None and origin.partition("://")[2].lower() != socket.headers.get("host", "").lower():
            return await socket.close()
        await socket.accept()
        ticket, code = socket.query_params.get("ticket", ""), socket.query_params.get("room")
        player = Player(socket, ticket if re.fullmatch("[0-9a-f]{32}", ticket) else secrets.token_hex(16))
        try:
            room = await self._open(lab, player) if code is None else self._find(lab, code)
            room.seat(player)
        except RefusalError as refusal:
            return await player.turn_away(str(refusal))
        try:
            is_host = player.ticket == room.host
            player.tell(version=1, code=room.code, host=is_host, origins=origins_for_others(socket))
            await player.play(room.forward)
        finally:
            room.unseat(player)
        return None

    def _find(self, lab: str, code: str) -> Room:
        room = self._rooms.get(code.strip().lower())
        if room is None or room.lab != lab:
            raise RefusalError(
                _(
                    "No room has this code. A room closes once it has been empty for {seconds} seconds, or when "
                    "the server stops. Ask the host for a new link.",
                    seconds=EMPTY_SECONDS,
                )
            )
        return room

    async def _open(self, name: str, host: Player) -> Room:
        lab = self._course().labs.get(name)
        try:
            has_rooms = lab and (await run_in_threadpool(load_frame, lab.source))["has_rooms"]
        except LabError:
            has_rooms = False
        if not lab or not has_rooms:
            raise RefusalError(_("This lab cannot be played in a room."))
        if len(self._rooms) >= self._most:
            raise RefusalError(
                _(
                    "No room is free: this server holds {most}. One is freed once it has been empty for "
                    "{seconds} seconds. For more, start the server with a larger --rooms.",
                    most=self._most,
                    seconds=EMPTY_SECONDS,
                )
            )
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        room = self._rooms[code] = Room(code, name, lab.source.path, host.ticket, lambda: self._rooms.pop(code))
        return room
