"""Finds the files at the paths that an instructor names: in folders, in zips, and in zips that learners uploaded.

Zips are read in memory and never unpacked, so the names inside them are only labels.
"""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePosixPath

from chunkwise.errors import ChunkwiseError

LARGEST_FILE = 20_000_000
_MOST_FILES_IN_AN_UPLOAD = 100
_TOO_LARGE = f"it is too large. The limit for a hand-in is {LARGEST_FILE // 1_000_000} MB."
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
# Python unpacks the other methods without a limit on the size of the result.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class Source:
    """One file's bytes."""

    name: str
    """Its path as the instructor would look for it, through any zip."""
    place: PurePosixPath
    """Its path below the folder or zip that holds the whole class. That may be all that tells whose it is."""
    data: bytes


@dataclass(frozen=True)
class Skipped:
    """A file that is left out of the report, with the cause and the fix."""

    name: str
    reason: str


def find_sources(paths: Sequence[Path]) -> Iterator[Source | Skipped]:
    """Each file once, and one at a time, so that a large class is never in memory as bytes."""
    for path in paths:
        if not os.path.lexists(path):
            raise ChunkwiseError(f"There is no {path}. Name a folder of hand-in files, a zip of them, or the files.")
    depth = _shared_depth([_folder_of(path) for path in paths])
    seen: set[Path] = set()
    for path in paths:
        folder, below = _folder_of(path), path if path.is_dir() else path.parent
        for file in _walk(path):
            if isinstance(file, Skipped):
                yield file
            elif (absolute := folder / file.relative_to(below)) not in seen:
                seen.add(absolute)
                yield from _read(file, PurePosixPath(*absolute.parts[depth:]))


def _folder_of(path: Path) -> Path:
    return (path if path.is_dir() else path.parent).resolve()


def _shared_depth(folders: Sequence[Path]) -> int:
    """How many leading parts all these paths have in common."""
    levels = zip(*(folder.parts for folder in folders), strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def _walk(path: Path) -> Iterator[Path | Skipped]:
    if not path.is_dir():
        yield path
        return
    failures: list[OSError] = []
    for folder, folders, files in os.walk(path, onerror=failures.append):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        yield from (Path(folder, name) for name in sorted(files) if not _is_clutter(name))
        for link in filter(Path.is_symlink, (Path(folder, name) for name in folders)):
            yield Skipped(str(link), "it is a link to a folder. Name that folder as a path of its own.")
    for failure in failures:
        yield Skipped(failure.filename, f"this folder cannot be read: {failure.strerror}.")


def _read(file: Path, place: PurePosixPath) -> Iterator[Source | Skipped]:
    try:
        if not file.is_file():
            yield Skipped(str(file), "it is not a file, or it links to one that is missing.")
        elif file.suffix.lower() == ".zip":
            yield from _read_zip(file, str(file), place.parent)
        elif file.stat().st_size > LARGEST_FILE:
            yield Skipped(str(file), _TOO_LARGE)
        else:
            yield Source(str(file), place, file.read_bytes())
    except OSError as error:
        yield Skipped(str(file), f"it cannot be read: {error.strerror}.")


def _read_zip(file: Path | io.BytesIO, name: str, place: PurePosixPath) -> Iterator[Source | Skipped]:
    """A zip on disk may hold the whole class. A zip inside it is one learner's upload, and has a file's limit."""
    is_upload = isinstance(file, io.BytesIO)
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_ERRORS:
        yield Skipped(name, "it is a damaged zip, or not a zip. Download it again.")
        return
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.replace("\\", "/").endswith("/")]
        size = sum(entry.file_size for entry in entries)
        if is_upload and (size > LARGEST_FILE or len(entries) > _MOST_FILES_IN_AN_UPLOAD):
            yield Skipped(name, "it holds far more than a hand-in. Ask for the hand-in file alone.")
            return
        for entry in entries:
            inside = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
            if any(map(_is_clutter, inside.parts)):
                continue
            label = f"{name}/{inside}"
            data = _unpack(archive, entry)
            if isinstance(data, str):
                yield Skipped(label, data)
            elif inside.suffix.lower() != ".zip":
                yield Source(label, place / inside, data)
            elif is_upload:
                yield Skipped(label, "it is a zip inside two others. Ask for the hand-in file alone.")
            else:
                yield from _read_zip(io.BytesIO(data), label, place / inside.parent / inside.stem)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes | str:
    """An entry's bytes, or why they cannot be had."""
    if entry.file_size > LARGEST_FILE:
        return _TOO_LARGE
    if entry.flag_bits & 1:
        return "it is protected by a password. Unpack the zip first."
    if entry.compress_type not in _METHODS:
        return "it is compressed in an unusual way. Unpack the zip first."
    try:
        with archive.open(entry) as file:
            return file.read(LARGEST_FILE)
    except _ZIP_ERRORS:
        return "it is damaged inside its zip. Download the zip again."
