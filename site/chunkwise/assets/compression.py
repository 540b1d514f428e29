"""Brotli and gzip, for built files and for pages alike."""

import gzip
from functools import partial

import brotli

from .cache import digest, recall, remember

SUFFIXES = {"br": ".br", "gzip": ".gz"}

# Brotli's best quality saves a further tenth, and takes twenty times as long.
_COMPRESSORS = {"br": partial(brotli.compress, quality=9, lgwin=24), "gzip": partial(gzip.compress, mtime=0)}
_SMALL = 200_000


def compress(data: bytes, coding: str) -> bytes:
    """`data` under one of the content codings in `SUFFIXES`."""
    return bytes(_COMPRESSORS[coding](data))


def compress_once(data: bytes, coding: str) -> bytes:
    """Like `compress`, through the cache. Scripts and styles are small enough to get Brotli's best quality."""
    is_small = coding == "br" and len(data) < _SMALL
    compressor = partial(_COMPRESSORS[coding], quality=11) if is_small else _COMPRESSORS[coding]
    key = digest(coding, repr(compressor.keywords), data)
    return recall("compressed", key) or remember("compressed", key, bytes(compressor(data)))
