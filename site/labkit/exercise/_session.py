"""The Python side of a learner's worker: JSON requests in, JSON replies out. See `site/web/editor/protocol.ts`."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from labkit.exercise._inspector import inspect_worlds
from labkit.exercise._outcome import Outcome
from labkit.exercise._output import CUT_NOTICE, Output
from labkit.exercise._runner import FRAMES, attempt, guarded, submit
from labkit.exercise._stage import Stage
from labkit.exercise._submission import Submission
from labkit.exercise._warming import load_csharp, rehearse
from minidots import World

_PROMPT_PIECES = 400
_BATCH_SECONDS = 0.05


class _Batcher:
    """Sends the first output at once, so that it shows even if the code then hangs, and a flood in batches."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._held: list[str] = []
        self._pieces = 0
        self._sent_at = 0.0

    def add(self, piece: str) -> None:
        self._held.append(piece)
        self._pieces += 1
        if (
            self._pieces <= _PROMPT_PIECES
            or piece.endswith(CUT_NOTICE)
            or (piece.endswith("\n") and time.monotonic() - self._sent_at > _BATCH_SECONDS)
        ):
            self._flush()

    def finish(self) -> None:
        self._flush()
        self._pieces = 0

    def _flush(self) -> None:
        if self._held:
            self._send("".join(self._held))
        self._held.clear()
        self._sent_at = time.monotonic()


class Session:
    """Runs a learner's code, then steps and describes the worlds that it made. `send` gets what the code prints."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._batcher = _Batcher(send)
        self._output = Output(self._batcher.add)
        self._submission = Submission("", self._output)
        self._worlds: dict[str, World] = {}
        self._stage: Stage | None = None

    def answer(self, request_json: str) -> str:
        request = json.loads(request_json)
        handlers: dict[str, Callable[..., dict[str, Any]]] = {
            "run": self._run,
            "view": self._view,
            "step": self._step,
            "inspect": self._inspect,
            "load_csharp": self._load_csharp,
            "rehearse": self._rehearse,
            **{kind: partial(self._advise, kind) for kind in ("marks", "complete", "hover", "scripts")},
        }
        self._output.restart()
        reply = handlers[request.pop("kind")](**request)
        self._batcher.finish()
        return json.dumps(reply)

    def _load_csharp(self) -> dict[str, Any]:
        load_csharp()
        return {}

    def _rehearse(self, source: str, tests: str) -> dict[str, Any]:
        rehearse(source, tests)
        return {}

    def _advise(self, kind: str, source: str, offset: int = 0) -> dict[str, Any]:
        from labkit.exercise._advice import advise  # It needs the C# compiler, which is fetched on first use.

        try:
            return {"items": advise(kind, source, offset)}
        except Exception:  # Ending the worker would restart the compiler at every pause in typing.
            return {"items": []}

    def _run(
        self, source: str, check: str | None = None, language: str = "python", tests: str = "", frames: int = FRAMES
    ) -> dict[str, Any]:
        self._submission = submit(source, self._output, language, tests=tests, frames=frames)
        outcome = attempt(self._submission, check)
        self._worlds = {} if outcome.status == "stopped" else self._submission._worlds()
        main = self._worlds.get("world", next(iter(self._worlds.values()), None))
        self._stage = None if main is None else Stage(main, self._submission)
        return {"outcome": _without_output(outcome), "hasWorld": bool(self._worlds)}

    def _view(self, width: float) -> dict[str, Any]:
        return self._on_stage(lambda stage: stage.view(width))

    def _step(self, dt: float, width: float, trace: bool, keys: Sequence[str] = ()) -> dict[str, Any]:
        return self._on_stage(lambda stage: stage.step(dt, keys, width, trace))

    def _inspect(self, world: int, archetype: int, chunk: int, width: float) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        focus = world, archetype, chunk, width, self._submission.language
        outcome = guarded(self._submission, lambda: reply.update(inspect_worlds(self._worlds, *focus)))
        return reply or {"summary": f"This world cannot be shown. {outcome.message}"}

    def _on_stage(self, work: Callable[[Stage], dict[str, Any]]) -> dict[str, Any]:
        stage, reply = self._stage, {}
        assert stage, "The page asks for frames only of code that made a world."
        outcome = guarded(self._submission, lambda: reply.update(work(stage)))
        return reply | {"outcome": _without_output(outcome)}


def _without_output(outcome: Outcome) -> dict[str, Any]:
    """The page has had the output already, as it was printed."""
    return asdict(outcome) | {"output": ""}
