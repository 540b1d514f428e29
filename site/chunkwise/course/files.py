"""Reading files as people save them, and only from inside the course."""

from __future__ import annotations

import logging
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from bs4 import UnicodeDammit

from chunkwise.course.names import natural_order
from chunkwise.course.report import Report

_MAX_TEXT_BYTES = 2 * 1024 * 1024
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")

_BACKUP_SUFFIXES = ("~", ".bak", ".orig", ".swp", ".swo", ".tmp", ".pyc")
_Value = TypeVar("_Value")

logging.getLogger("bs4.dammit").disabled = True  # It would repeat our own message, without the file's name.


class FileError(Exception):
    """A file cannot be used. The message gives the cause and the fix."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def is_ignored(name: str) -> bool:
    """Whether a file is hidden, or an editor's backup or lock."""
    return name.startswith((".", "#", "~")) or name.lower().endswith(_BACKUP_SUFFIXES) or name == "__pycache__"


def is_inside(path: Path, root: Path) -> bool:
    """Whether `path`, with symbolic links followed, lies in `root`, which is already resolved."""
    return Path(os.path.realpath(path)).is_relative_to(root)


def entries(folder: Path) -> list[Path]:
    """What a folder holds, in natural order, less hidden and backup files. A missing folder holds nothing."""
    try:
        found = [path for path in folder.iterdir() if not is_ignored(path.name)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(f"this folder cannot be read: {error.strerror}. Check its permissions.") from None
    return sorted(found, key=lambda path: natural_order(path.stem))


def read_text(path: Path, report: Report, *, normalize: bool = True) -> str:
    """A text file's contents with `\\n` line ends, and a warning in `report` if it is not Unicode.

    `normalize` joins letters with their accents. A program's text must not be changed in that way.
    """
    try:
        if not path.is_file():
            raise FileError("this is not a file, or it links to one that is missing. Restore it or remove it.")
        with path.open("rb") as file:
            data = file.read(_MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise FileError(f"this file cannot be read: {error.strerror}. Check its permissions.") from None
    if len(data) > _MAX_TEXT_BYTES:
        raise FileError("this file is larger than the limit of 2 MB. Split it into smaller files.")
    text = _decode(data, report).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError("this line has a NUL byte, as binary files do. Save the file as plain text in UTF-8.", line)
    text = re.sub(r"\r+\n|\r", "\n", text) if "\r\n" in text else text.replace("\r", "\n")
    return unicodedata.normalize("NFC", text) if normalize else text


def _decode(data: bytes, report: Report) -> str:
    """By its byte order mark, else as UTF-8, else as Windows-1252. Statistical guesses misread short Western texts."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
    if ("\ufffd" in text and decoded.contains_replacement_characters) or not encoding.startswith(
        ("utf-", "windows-1252")
    ):
        raise FileError("this file's encoding is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if encoding == "windows-1252":
        line = next((number for number, each in enumerate(data.splitlines(), 1) if not each.isascii()), 1)
        cause = "this file is not Unicode, so it is read as Windows-1252, which may show the wrong letters."
        report.warning(line, f"{cause} Save it as UTF-8.")
    return text


class FileCache(Generic[_Value]):
    """Remembers what `compute` made of each file until that file changes."""

    def __init__(self, compute: Callable[[Path], _Value]) -> None:
        self._compute = compute
        self._known: dict[Path, tuple[tuple[int, ...], _Value]] = {}

    def __call__(self, path: Path) -> _Value:
        try:
            status = path.stat()
        except OSError:
            return self._compute(path)
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        known = self._known.get(path)
        if known is None or known[0] != stamp:
            known = self._known[path] = stamp, self._compute(path)
        return known[1]
