"""Slow products, kept in the user's cache folder under a hash of their inputs and shared by all checkouts.

Each is stored with a checksum. One that no longer matches is made again, as if it had never been there.
"""

import hashlib
import json
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_cache_path

from .manifest import AssetsError

Kind = Literal["api", "bytecode", "compressed", "frames", "numpy", "packages", "pip", "previews", "runtime"]
"""The cache's folders. Nothing outside them is ever removed."""

_FORMAT = "2"
_UNUSED_SECONDS = 14 * 24 * 60 * 60
_CHECKSUMS = ".checksums.json"
_DIGEST_LENGTH = 16


def cache_folder() -> Path:
    return Path(os.environ.get("CHUNKWISE_CACHE") or user_cache_path("chunkwise", appauthor=False)).resolve()


def digest(*parts: str | bytes) -> str:
    """A short hash of the parts, for keys and file names."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:_DIGEST_LENGTH]


def digest_files(root: Path, paths: Iterable[Path]) -> str:
    """A hash of the files' contents and of their places under `root`."""
    return digest(*(part for path in sorted(paths) for part in (path.relative_to(root).as_posix(), path.read_bytes())))


def recall(kind: Kind, key: str) -> bytes | None:
    """What `remember` was given for this key, if it is still there and whole."""
    path = _place(kind, key)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    data = stored[_DIGEST_LENGTH:]
    if not stored.startswith(digest(key, data).encode()):
        return None
    _mark_used(path)
    return data


def remember(kind: Kind, key: str, data: bytes) -> bytes:
    """Stores `data` and returns it. A cache that cannot be written only costs time."""
    path = _place(kind, key)
    with suppress(OSError):
        _make_room(path.parent)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        draft.write_bytes(digest(key, data).encode() + data)
        draft.replace(path)
    return data


def cached(kind: Kind, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for this key. It appears whole or not at all, and is made only once."""
    product = _place(kind, key)
    try:
        _make_room(product.parent)
        with FileLock(product.with_suffix(".lock")):
            if not _is_whole(product):
                draft = product.with_suffix(".draft")
                _remove(draft)
                draft.mkdir()
                make(draft)
                (draft / _CHECKSUMS).write_text(json.dumps(_checksums(draft)), encoding="utf-8")
                _remove(product)
                draft.rename(product)
    except OSError as error:
        raise AssetsError(
            f"Cannot use the cache at {error.filename or product}: {error.strerror}. "
            f"Delete {cache_folder()}, or set CHUNKWISE_CACHE to another folder."
        ) from None
    _mark_used(product)
    return product


def _place(kind: Kind, key: str) -> Path:
    return cache_folder() / kind / digest(_FORMAT, key)


def _checksums(folder: Path) -> dict[str, str]:
    # Python adds and rewrites `__pycache__` as it runs what is in the folder.
    files = (path for path in folder.rglob("*") if "__pycache__" not in path.relative_to(folder).parts)
    return {
        path.relative_to(folder).as_posix(): digest(path.read_bytes())
        for path in files
        if path.is_file() and path.name != _CHECKSUMS
    }


def _is_whole(product: Path) -> bool:
    try:
        return bool(json.loads((product / _CHECKSUMS).read_bytes()) == _checksums(product))
    except (OSError, ValueError):
        return False


def _mark_used(product: Path) -> None:
    with suppress(OSError):
        os.utime(product)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _make_room(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _prune(folder)


@cache
def _prune(folder: Path) -> None:
    """Every edit leaves products behind, so those unused for a fortnight go, once in each process that adds any."""
    for path in folder.iterdir():
        with suppress(OSError):  # Another process removed it first.
            if path.suffix != ".lock" and time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                _remove(path)
