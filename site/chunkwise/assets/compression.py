"""Brotli and gzip, for built files and for pages alike."""

import gzip
from functools import partial

import brotli

from .cache import digest, recall, remember

SUFFIXES = {"br": ".br", "gzip": ".gz"}

# Brotli's best quality saves a further tenth, and takes twenty times as long.
_COMPRESSORS = {"br": partial(brotli.compress, quality=9, lgwin=24), "gzip": partial(gzip.compress, mtime=0)}


def compress(data: bytes, coding: str) -> bytes:
    """`data` under one of the content codings in `SUFFIXES`."""
    return bytes(_COMPRESSORS[coding](data))


def compress_once(data: bytes, coding: str) -> bytes:
    """Like `compress`, through the cache."""
    key = digest(coding, repr(_COMPRESSORS[coding].keywords), data)
    return recall("compressed", key) or remember("compressed", key, compress(data, coding))
