"""Puts a built site in its folder, removing only files that an earlier build wrote."""

from __future__ import annotations

import contextlib
import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from filelock import FileLock

from chunkwise.errors import ChunkwiseError
from chunkwise.render.resource import HASHED_FOLDERS

RECORD = ".chunkwise-build.json"
"""Marks a folder as a build, and lists the files that belong to it."""
_STAGING = ".chunkwise-staging"
_LOCK = ".chunkwise-lock"


def check_destination(out: Path) -> None:
    """Refuse a place that holds anything but an earlier build."""
    if out.exists() and not out.is_dir():
        raise ChunkwiseError(f"{out} is a file. Give --out a new or empty folder.")
    # Listed before the record is looked for, since another build writes its record before any other file.
    others = out.exists() and any(path.name not in (_STAGING, _LOCK) for path in out.iterdir())
    if others and not (out / RECORD).exists():
        raise ChunkwiseError(
            f"{out} is not empty, and `chunkwise build` did not write it, so it was left alone. "
            "Give --out a new or empty folder."
        )


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Builds into one folder take turns, so that it ends up holding the last of them, whole."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(out / _LOCK):
            try:
                _replace_site(out, files)
            finally:
                # It is not to be published. A build that is waiting for it sees that it has gone, and makes another.
                with contextlib.suppress(PermissionError):  # On Windows, releasing the lock removes it.
                    (out / _LOCK).unlink()
    except OSError as error:
        raise ChunkwiseError(f"Cannot write {error.filename or out}: {error.strerror}.") from None


def _replace_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Write everything aside first, so that a full disk leaves the last build whole; then move it in."""
    earlier = _recorded_files(out)
    staging = out / _STAGING
    # Hashed files go first, so that a host serving this folder never has a page without its scripts.
    names = sorted(files, key=lambda name: not name.startswith(HASHED_FOLDERS))
    try:
        staging.mkdir(exist_ok=True)
        for index, name in enumerate(names):
            (staging / str(index)).write_bytes(files[name])
        _record(out, earlier | files.keys())
        for name in names:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
        for index, name in enumerate(names):
            (staging / str(index)).replace(out / name)
        for name in earlier - files.keys():
            _remove(out, name)
        _record(out, files)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _record(out: Path, names: Iterable[str]) -> None:
    draft = out / _STAGING / RECORD
    draft.write_text(json.dumps({"version": 1, "files": sorted(names)}, indent=0), encoding="utf-8")
    draft.replace(out / RECORD)


def _recorded_files(out: Path) -> set[str]:
    try:
        return {str(name) for name in json.loads((out / RECORD).read_bytes())["files"]}
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError):
        raise ChunkwiseError(
            f"{out / RECORD} is damaged, so it is unclear which files the last build wrote. "
            "Delete the folder, or give --out another."
        ) from None


def _remove(out: Path, name: str) -> None:
    """Delete a file of the last build, and the folders that this empties."""
    path = out / name
    if not path.parent.resolve().is_relative_to(out.resolve()):
        return
    path.unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # The first folder that still holds something ends the climb.
        for folder in Path(name).parents[:-1]:
            (out / folder).rmdir()
