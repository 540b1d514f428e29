"""Answers requests from a `Site`, with every header and compressed body worked out once."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse
from starlette.types import Receive, Scope, Send

from chunkwise.render.pages import NOT_FOUND
from chunkwise.render.resource import CACHE_FOR_EVER, SITE_HEADERS, Resource, content_type
from chunkwise.render.site import Site

_IDENTITY = "identity"


@dataclass(frozen=True, slots=True)
class _Reply:
    """One resource in one content coding."""

    etag: bytes
    headers: tuple[tuple[bytes, bytes], ...]
    unchanged_headers: tuple[tuple[bytes, bytes], ...]
    body: bytes


def _replies(resource: Resource) -> dict[str, _Reply]:
    replies = {}
    for coding, body in {**resource.compressed(), _IDENTITY: resource.body}.items():
        etag = f'"{resource.digest[:20]}-{coding}"'
        caching = CACHE_FOR_EVER if resource.immutable else "no-cache"
        common = {**SITE_HEADERS, "ETag": etag, "Cache-Control": caching, "Vary": "Accept-Encoding"}
        content = {"Content-Type": content_type(resource.address), "Content-Length": str(len(body))}
        if coding != _IDENTITY:
            content["Content-Encoding"] = coding
        replies[coding] = _Reply(etag.encode(), _encode(common | content), _encode(common), body)
    return replies


def _encode(headers: dict[str, str]) -> tuple[tuple[bytes, bytes], ...]:
    return tuple((name.lower().encode(), value.encode()) for name, value in headers.items())


@lru_cache(maxsize=64)
def _acceptable_codings(header: bytes) -> tuple[str, ...]:
    """The codings that an `Accept-Encoding` header allows, smallest first."""
    allowed = {}
    for item in header.decode("latin-1").lower().replace(" ", "").split(","):
        name, _, weight = item.partition(";q=")
        allowed[name] = not weight or bool(weight.strip("0."))
    return (*(coding for coding in ("br", "gzip") if allowed.get(coding, allowed.get("*"))), _IDENTITY)


class Delivery:
    """An ASGI app over one site."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._ready: dict[str, dict[str, _Reply]] = {}
        self._preparing: dict[str, asyncio.Task[dict[str, _Reply] | None]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            refusal = PlainTextResponse("Pages can only be read.", 405, {**SITE_HEADERS, "Allow": "GET, HEAD"})
            return await refusal(scope, receive, send)
        # A proxy may or may not have taken the sub-path off already.
        path, root = scope["path"], scope.get("root_path", "").rstrip("/")
        if path == root or path.startswith(root + "/"):
            path = path.removeprefix(root)
        address = path[1:]
        if recording := self._site.recording(address):
            headers = {**SITE_HEADERS, "Cache-Control": "no-cache"}
            return await FileResponse(recording, headers=headers, media_type=content_type(address))(
                scope, receive, send
            )
        status = 200
        replies = (self._ready.get(address) or await self._prepare(address)) if path else None
        if replies is None:
            folder = address.removesuffix("index.html") if path.endswith("/index.html") else (path + "/")[1:]
            if self._site.has_page(folder):
                query = scope["query_string"].decode("latin-1")
                target = self._site.base_url + quote(folder) + (f"?{query}" if query else "")
                return await RedirectResponse(target, 308, SITE_HEADERS)(scope, receive, send)
            status, replies = 404, await self._prepare(NOT_FOUND)
            assert replies is not None
        return await _send(scope, send, status, replies)

    async def _prepare(self, address: str) -> dict[str, _Reply] | None:
        """Render and compress off the event loop, once, however many readers arrive together."""
        if address in self._ready:
            return self._ready[address]
        if address not in self._preparing:
            task = self._preparing[address] = asyncio.create_task(run_in_threadpool(self._make, address))
            task.add_done_callback(lambda _: self._preparing.pop(address))
        return await asyncio.shield(self._preparing[address])

    def _make(self, address: str) -> dict[str, _Reply] | None:
        try:
            resource = self._site.get(address)
        except FileNotFoundError:
            if not address.startswith(("assets/", "files/")):
                raise
            return None  # Deleted since the course was loaded.
        return self._ready.setdefault(address, _replies(resource)) if resource else None


async def _send(scope: Scope, send: Send, status: int, replies: dict[str, _Reply]) -> None:
    request = dict(scope["headers"])
    codings = _acceptable_codings(request.get(b"accept-encoding", b""))
    reply = next(replies[coding] for coding in codings if coding in replies)
    held = request.get(b"if-none-match", b"")
    unchanged = status == 200 and (reply.etag in held or held == b"*")
    # A list of its own, because middleware around the app may add to it.
    headers = list(reply.unchanged_headers if unchanged else reply.headers)
    await send({"type": "http.response.start", "status": 304 if unchanged else status, "headers": headers})
    await send({"type": "http.response.body", "body": b"" if unchanged or scope["method"] == "HEAD" else reply.body})
