"""One room, as the web server sees it: its players, and the process that runs its game."""

from __future__ import annotations

import asyncio
import json
import logging
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chunkwise.language import _
from chunkwise.rooms.player import Player, RefusalError
from chunkwise.rooms.ticking import LENGTH, Report, frame
from labkit.lab import MOST_PLAYERS

EMPTY_SECONDS = 60
_START_SECONDS, _HUNG_SECONDS = 120, 30
_PULSE_SECONDS = 0.5  # A page that hears nothing for three seconds takes its socket for dead.
_COMMAND = "import sys; lab, *sys.path[:] = sys.argv[1:]; from chunkwise.rooms.ticking import main; main(lab)"

_log = logging.getLogger("chunkwise")


class Room:
    """Starts its process at once. It calls `on_closed` when it has been empty for too long, or its game has failed."""

    def __init__(self, code: str, lab: str, path: Path, host: str, on_closed: Callable[[], object]) -> None:
        self.code, self.lab, self.host = code, lab, host
        self._players: dict[str, Player] = {}
        self._game: asyncio.StreamWriter | None = None  # Once the game has loaded, and for as long as it runs.
        self._emptied = time.monotonic()
        self._on_closed = on_closed
        self._task = asyncio.create_task(self._run(path))

    def seat(self, player: Player) -> None:
        if earlier := self._players.get(player.ticket):
            earlier.dismiss(_("This player is now in the room from another tab."))
            self.unseat(earlier)
        if len(self._players) >= MOST_PLAYERS:
            raise RefusalError(
                _(
                    "This room is full: it has {most} players. Open its link again when one has left.",
                    most=MOST_PLAYERS,
                )
            )
        self._players[player.ticket] = player
        self._announce()

    def unseat(self, player: Player) -> None:
        if self._players.get(player.ticket) is player:
            del self._players[player.ticket]
            self._emptied = time.monotonic()
            self._announce()
            if self._game:
                self._game.write(frame((player.ticket, None)))

    async def forward(self, player: Player, packet: bytes) -> None:
        """A packet that comes before the game has loaded is lost, and the handshake repeats it."""
        if self._game and self._players.get(player.ticket) is player:
            self._game.write(frame((player.ticket, packet)))
            with suppress(ConnectionError):
                await self._game.drain()

    def _announce(self) -> None:
        for player in self._players.values():
            player.tell(players=len(self._players))

    async def _run(self, path: Path) -> None:
        process, tasks = None, []
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", _COMMAND, str(path), *filter(None, sys.path)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl+C is for the web server. The room ends when its pipe closes.
            )
            tasks = [asyncio.create_task(self._relay(process)), asyncio.create_task(self._keep_watch())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        except OSError as error:
            _log.error(f"A room's process could not be started: {error}")
        finally:
            self._game = None
            self._on_closed()
            for task in tasks:
                task.cancel()
            for player in self._players.values():
                player.dismiss(_("This room's game has stopped on the server. The server's terminal says why."))
            if process:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()

    async def _keep_watch(self) -> None:
        while self._players or time.monotonic() - self._emptied < EMPTY_SECONDS:
            self._announce()
            await asyncio.sleep(_PULSE_SECONDS)

    async def _relay(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout
        try:
            while True:
                async with asyncio.timeout(_HUNG_SECONDS if self._game else _START_SECONDS):
                    (size,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
                    report = pickle.loads(await process.stdout.readexactly(size))
                self._game = process.stdin
                self._hand_out(report)
        except TimeoutError:
            _log.error(f"A room of the lab {self.lab} stopped ticking, so it was closed. Look for an endless loop.")
        except asyncio.IncompleteReadError:
            _log.error(f"A room of the lab {self.lab} was closed, because its process ended.")

    def _hand_out(self, report: Report) -> None:
        for ticket, packet in report.packets:
            if player := self._players.get(str(ticket)):
                player.send(packet)
        for ticket, offence in report.offences:
            if player := self._players.get(str(ticket)):
                player.drop(offence)
                self.unseat(player)
        if report.overview and (host := self._players.get(self.host)):
            host.tell(overview=json.loads(report.overview))
