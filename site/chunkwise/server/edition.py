"""The version of a course that a server is showing."""

from __future__ import annotations

import logging
from urllib.parse import quote

from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from chunkwise.assets import Assets
from chunkwise.course.model import Course
from chunkwise.render.site import Site
from chunkwise.server.delivery import Delivery

_log = logging.getLogger("chunkwise")


class Edition:
    """An ASGI app over one loaded course, under whichever sub-path the server or a parent app gives it.

    It logs the course's problems.
    """

    def __init__(self, course: Course, assets: Assets, watch: str | None = None, *, rooms: bool = False) -> None:
        for problem in course.problems:
            _log.warning(problem)
        self.course = course
        self._rooms = rooms
        self.watch = watch
        self._assets = assets
        self._deliveries: dict[str, Delivery] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await WebSocketClose()(scope, receive, send)
        root = scope.get("root_path", "")
        if root not in self._deliveries:
            base_url = quote(root.rstrip("/")) + "/"
            origin = scope["app"].state.origin
            site = Site(
                self.course,
                self._assets,
                base_url,
                origin=origin,
                watch=self.watch,
                rooms=self._rooms,
                report=_log.warning,
            )
            self._deliveries[root] = Delivery(site)
        return await self._deliveries[root](scope, receive, send)
