"""Brotli and gzip, for built files and for pages alike."""

import gzip
from functools import partial

import brotli

from .cache import digest, recall, remember

SUFFIXES = {"br": ".br", "gzip": ".gz"}

# Brotli's quality 10 saves a tenth over 9 in twice the time, and 11 a little more in twenty times. That is worth it
# for what a reader waits for, but not for the runtime's megabytes.
_SMALL = 500_000


def _compressor(data: bytes, coding: str, quality_if_small: int) -> partial[bytes]:
    if coding == "gzip":
        return partial(gzip.compress, mtime=0)
    return partial(brotli.compress, quality=quality_if_small if len(data) < _SMALL else 9, lgwin=24)


def compress(data: bytes, coding: str) -> bytes:
    """`data` under one of the content codings in `SUFFIXES`."""
    return _compressor(data, coding, 10)(data)


def compress_once(data: bytes, coding: str) -> bytes:
    """Like `compress`, through the cache, which lets scripts and styles have Brotli's best quality."""
    compressor = _compressor(data, coding, 11)
    key = digest(coding, repr(compressor.keywords), data)
    return recall("compressed", key) or remember("compressed", key, compressor(data))
