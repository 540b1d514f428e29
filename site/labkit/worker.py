"""The Python end of `site/web/labs/lab.worker.ts`: a request in, a frame out."""

from __future__ import annotations

import base64
import gc
import json
import shutil
import time
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import NDArray

from labkit.errors import LabError
from labkit.lab import Timing
from labkit.loading import LabSource
from labkit.session import Session

if TYPE_CHECKING:
    from labkit.rooms import RoomLab

# A task runs this long between frames, so that its progress shows and a cancellation is heard.
_TASK_SECONDS = 0.05


def bundle(source: LabSource) -> bytes:
    """A lab's files, as `Host.install` takes them."""
    files = {path: base64.b64encode(data).decode() for path, data in source.files.items()}
    return json.dumps({"version": 1, "entry": source.path.name, "digest": source.digest, "files": files}).encode()


class Host:
    """Runs all the labs of a page."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._sources: dict[str, LabSource] = {}
        self._running: dict[int, tuple[LabSource, Session]] = {}

    def install(self, address: str, text: str) -> None:
        """Unpacks the bundle that came from this address."""
        packed = json.loads(text)
        root = self._folder / packed["digest"] / "labs"
        shutil.rmtree(root, ignore_errors=True)
        for path, data in packed["files"].items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(base64.b64decode(data))
        self._sources[address] = LabSource(root / packed["entry"])

    def answer(self, text: str) -> tuple[str, list[NDArray[Any]]]:
        """The frame, or the failure, as JSON; and the frame's buffers."""
        request, began = json.loads(text), time.perf_counter()
        opening = request.get("open")
        source = self._sources[opening["source"]] if opening else self._running[request["id"]][0]
        try:
            with source.locating_errors():
                if opening:
                    self._running.pop(request["id"], None)
                    self._running[request["id"]] = source, Session(source.lab_class, opening["settings"])
                session = self._running[request["id"]][1]
                if session.lab._has_rooms:
                    cast("RoomLab", session.lab)._hear(request.get("room"))
                _advance(session, request)
                if opening or any(event.keys() & {"set", "press", "click"} for event in request["events"]):
                    # A discarded world is a cycle that holds megabytes, and WebAssembly never gives memory back.
                    gc.collect()
                rendered = session.draw(request["width"])
                frame = session.panel(rendered) | {"html": rendered.html, "layers": rendered.layers}
                if session.lab._has_rooms:
                    frame["packets"] = cast("RoomLab", session.lab)._outgoing()
                frame["work_ms"] = (time.perf_counter() - began) * 1000
                return json.dumps({"frame": frame}, allow_nan=False, default=float), rendered.buffers
        except LabError as error:
            self._running.pop(request["id"], None)
            failure = {
                "message": error.message,
                "place": f"{Path(error.path).relative_to(source.path.parent.parent)}, line {error.line}",
                "source": error.source_line,
                "details": "".join(traceback.format_exception(error.__cause__ or error, limit=-8)),
            }
            return json.dumps({"failure": failure}), []


def _advance(session: Session, request: dict[str, Any]) -> None:
    lab = session.lab
    lab.timing = Timing(request["frame_ms"], request["work_ms"])
    held = None
    for event in request["events"]:
        match event:
            case {"set": changes}:
                session.set(**changes)
            case {"press": name}:
                session.press(name)
            case {"click": key}:
                session.click(key)
            case {"point": kind}:
                session.point(kind, event["area"], event["x"], event["y"])
            case {"hold": keys}:
                # A tap that began and ended between two frames still counts for one step.
                session.hold(keys if held is None else {*keys, *lab.held})
                held = keys
            case {"pause": paused}:
                lab.paused = paused
            case {"command": "next_frame"}:
                lab.paused = True
                session.step()
            case {"command": "cancel"} if session.progress:
                lab.say("Cancelled.")
                session.cancel()
    if session.progress:
        session.work(_TASK_SECONDS)
    elif request["dt"] and request.get("room"):
        # A room's server neither pauses nor slows down for one player, so the lab gets all the time that has passed.
        lab.step(request["dt"])
    elif request["dt"] and not lab.paused:
        session.step(dt=request["dt"])
    if held is not None:
        session.hold(held)
