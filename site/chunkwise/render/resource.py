"""One file of the site, and the headers that it is sent with."""

from __future__ import annotations

import hashlib
import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from chunkwise.assets.compression import SUFFIXES, compress

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)
SITE_HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
    # Lets a site that is itself isolated put a lab in a frame.
    "Cross-Origin-Resource-Policy": "cross-origin",
    "X-Content-Type-Options": "nosniff",
}
HASHED_FOLDERS = ("assets/", "content/")
"""A file in one of these has a hash of its bytes in its name, so it never changes."""
CACHE_FOR_EVER = "public, max-age=31536000, immutable"

# Windows takes types from the registry, where `.js` is often wrong, so the ones that the site needs are fixed here.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".gz": "application/gzip",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".vtt": "text/vtt",
    ".m4v": "video/mp4",
    ".ogv": "video/ogg",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".oga": "audio/ogg",
    ".flac": "audio/flac",
    ".cs": "text/plain",
}
_STANDARD_TYPES = mimetypes.MimeTypes()
_SMALLEST_COMPRESSED = 256


def content_type(address: str) -> str:
    """The media type of the file at an address. A folder's address is a page."""
    name = file_name(address)
    found = _TYPES.get(PurePosixPath(name).suffix.lower()) or _STANDARD_TYPES.guess_type(f"/{name}")[0]
    if found is None:
        return "application/octet-stream"
    return f"{found}; charset=utf-8" if found.startswith("text/") else found


def file_name(address: str) -> str:
    """Where a static host looks for an address."""
    return f"{address}index.html" if is_page(address) else address


def is_page(address: str) -> bool:
    return not address or address.endswith("/")


@dataclass(frozen=True, eq=False)
class Resource:
    """The bytes at one address, which is relative to the base URL: `lessons/intro/`, or `""` for the home page."""

    address: str
    body: bytes = field(repr=False)
    precompressed: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()

    @property
    def immutable(self) -> bool:
        return self.address.startswith(HASHED_FOLDERS)

    def compressed(self) -> dict[str, bytes]:
        """The body under each content coding that is worth sending."""
        if self.precompressed:
            return dict(self.precompressed)
        kind = content_type(self.address)
        if len(self.body) < _SMALLEST_COMPRESSED or not (kind.startswith("text/") or kind.endswith(("json", "xml"))):
            return {}
        return {coding: compress(self.body, coding) for coding in SUFFIXES}
