"""The FastAPI app."""

from __future__ import annotations

import os
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import JSONResponse
from starlette.types import Lifespan

from chunkwise.assets import load_assets
from chunkwise.course import find_course, load_course
from chunkwise.errors import BrokenCourseError
from chunkwise.render.resource import SITE_HEADERS
from chunkwise.rooms.lobby import Lobby
from chunkwise.server.edition import Edition
from chunkwise.server.watch import Watcher


def create_app(course_dir: str | os.PathLike[str] | None = None, rooms: int = 0) -> FastAPI:
    """The ASGI app of a course folder: by default the current one if it has `lessons/`, else the DOTS course.

    It holds up to `rooms` game rooms. They live in this process, so an app with rooms needs a single web worker.
    Raises at once if the course has errors, giving each with its file and line.
    """
    if not isinstance(rooms, int) or rooms < 0:
        raise ValueError(f"rooms is the most game rooms to hold: a whole number, 0 or more, not {rooms!r}.")
    course = load_course(find_course(None if course_dir is None else Path(course_dir)))
    if course.errors:
        raise BrokenCourseError(course.problems)
    assets = load_assets()
    assets.verify()
    return _app(Edition(course, assets, rooms=rooms > 0), rooms)


def create_watching_app(course_dir: Path | None, rooms: int = 0) -> FastAPI:
    """The app of `serve --watch`, which follows edits and shows errors on the page."""
    load_assets().verify()
    watcher = Watcher(find_course(course_dir), rooms=rooms > 0)
    app = _app(watcher, rooms, watcher.lifespan)
    app.add_api_websocket_route("/_watch", watcher.follow)
    return app


def _app(pages: Edition | Watcher, rooms: int, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    app = FastAPI(title="Chunkwise", openapi_url=None, redirect_slashes=False, lifespan=lifespan)
    app.state.origin = ""  # Such as https://example.org. A request's Host is not trusted for it, since pages are kept.
    app.add_api_route("/healthz", _health, methods=["GET", "HEAD"])
    if rooms:
        app.add_api_websocket_route("/_rooms/{lab}", Lobby(rooms, lambda: pages.course).admit)
    app.router.default = pages
    return app


async def _health() -> JSONResponse:
    return JSONResponse({"status": "ok"}, headers={**SITE_HEADERS, "Cache-Control": "no-store"})
