"""Labs' first frames: drawn by workers, so that no lab can hang a page, and kept on disk between runs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import labkit
import minidots
from chunkwise.assets.cache import digest, digest_files, recall, remember
from chunkwise.worker import CutShortError, run_task
from labkit import LabError, LabSource
from labkit.first_frame import first_frame

WHEN_SLOW = "Look for an endless loop, and move slow work out of setup() and draw()."

_FORMAT = 2
# Several pages show each lab, and one that hangs should cost its time limit once.
_failures: WeakKeyDictionary[LabSource, dict[str, LabError]] = WeakKeyDictionary()


def load_frame(source: LabSource, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
    """A lab's `first_frame`, with `refusals`: a sentence for each setting that it did not take as written.

    It is cached by the lab's source, the engine's and the settings. Raises `LabError`.
    """
    settings = dict(settings or {})
    key = digest(repr((_FORMAT, _engine_digest(), source.digest, sorted(settings.items()))))
    if stored := recall("frames", key):
        return dict(json.loads(stored))
    failures = _failures.setdefault(source, {})
    drawn, drawn_from = (failures[key], "") if key in failures else _ask_worker(source, settings)
    if isinstance(drawn, LabError):
        failures[key] = drawn
        raise LabError(*drawn.args)
    if drawn_from == source.digest:  # Otherwise the lab was saved again after the course was loaded.
        remember("frames", key, drawn.encode())
    return dict(json.loads(drawn))


def _ask_worker(source: LabSource, settings: dict[str, str]) -> tuple[str | LabError, str]:
    try:
        (reply,) = run_task(partial(_draw, source.path, source.name, settings), WHEN_SLOW)
    except CutShortError as error:
        return LabError(f"This lab {error}", str(source.entry)), ""
    return reply


def _draw(path: Path, name: str, settings: dict[str, str]) -> Iterator[tuple[str | LabError, str]]:
    """Runs in a worker. Gives the frame as JSON, or why there is none, and the digest of the source that it read."""
    source = LabSource(path)
    source.name = name
    try:
        with source.locating_errors():
            frame = json.dumps(first_frame(source, settings) | {"refusals": source.check_settings(settings)})
        yield frame, source.digest
    except LabError as error:
        yield error, ""


@cache
def _engine_digest() -> str:
    folders = [Path(package.__path__[0]) for package in (minidots, labkit)]
    return digest(*(digest_files(folder, folder.rglob("*.py")) for folder in folders))
