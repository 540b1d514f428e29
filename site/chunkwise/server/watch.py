"""`serve --watch`: loads the course again when a file changes, and tells the open pages."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import uuid
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from starlette.types import Receive, Scope, Send
from watchfiles import Change, awatch

from chunkwise.assets import load_assets
from chunkwise.build.output import RECORD
from chunkwise.course import load_course
from chunkwise.course.model import Course
from chunkwise.server.edition import Edition

_log = logging.getLogger("chunkwise")
_SKIPPED = {"node_modules", "__pycache__", "nohup.out"}
_FOREIGN_MARKS = ("pyvenv.cfg", RECORD)


class Watcher:
    """An ASGI app over the newest edition of a course folder."""

    def __init__(self, root: Path, *, rooms: bool = False) -> None:
        self._root = root.resolve()
        self._rooms = rooms
        self._edition = self._load()
        self._pages: set[WebSocket] = set()

    @property
    def course(self) -> Course:
        return self._edition.course

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._edition(scope, receive, send)

    @contextlib.asynccontextmanager
    async def lifespan(self, _app: FastAPI) -> AsyncIterator[None]:
        stop = asyncio.Event()
        task = asyncio.create_task(self._follow_files(stop))
        yield
        stop.set()
        await task

    async def follow(self, page: WebSocket) -> None:
        """Send a page the content's version, now and whenever it changes."""
        await page.accept()
        self._pages.add(page)
        try:
            await self._announce(page)
            async for _ in page.iter_text():
                pass
        finally:
            self._pages.discard(page)

    async def _announce(self, page: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The page has just closed.
            await page.send_text(self._edition.watch or "")

    def _load(self) -> Edition:
        """Unchanged files are not parsed again, and a page is rendered only when it is asked for."""
        return Edition(load_course(self._root), load_assets(), watch=uuid.uuid4().hex, rooms=self._rooms)

    def _is_course_file(self, _change: Change, name: str) -> bool:
        path = Path(name).relative_to(self._root)
        # A log kept in the course folder would otherwise record a reload, and so cause the next.
        if name.endswith(("~", ".log")) or any(part.startswith(".") or part in _SKIPPED for part in path.parts):
            return False
        folders = (path, *path.parents)[:-1]
        return not any((self._root / folder / mark).exists() for folder in folders for mark in _FOREIGN_MARKS)

    async def _follow_files(self, stop: asyncio.Event) -> None:
        changes = awatch(self._root, watch_filter=self._is_course_file, stop_event=stop, ignore_permission_denied=True)
        try:
            async for _ in changes:
                await self._reload()
        except OSError as error:
            _log.error(f"Edits cannot be followed: {error}. Set WATCHFILES_FORCE_POLLING=1 and start the server again.")

    async def _reload(self) -> None:
        try:
            self._edition = await asyncio.to_thread(self._load)
        except Exception:
            _log.exception("The course could not be loaded again, so the last version is still shown.")
        await asyncio.gather(*map(self._announce, self._pages))
