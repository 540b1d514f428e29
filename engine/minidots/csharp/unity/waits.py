"""Coroutines: methods that `yield` to wait for later frames. A MonoBehaviour starts one, and a `[UnityTest]` is one."""

from collections.abc import Iterator
from typing import Any

from ..declarations import Namespace
from ..runtime.objects import Sequence
from . import running
from ._declaring import nothing

api = Namespace("UnityEngine")
_SLACK = 1e-6  # Sixty steps of 1/60 s may add up to a hair under a second.


class Instruction:
    """What a coroutine yields. `frames` gives one item for each frame that has to pass."""

    def frames(self) -> Iterator[None]:
        yield


class _Delay(Instruction):
    seconds = 0.0

    def frames(self) -> Iterator[None]:
        end = running.session.time + self.seconds - _SLACK
        yield
        while running.session.time < end:
            yield


class _Condition(Instruction):
    is_over: Any

    def frames(self) -> Iterator[None]:
        while not self.is_over():
            yield


def _frames_of(routine: Any) -> Iterator[None]:
    for awaited in routine:
        if isinstance(awaited, Sequence):
            yield from _frames_of(awaited)
        else:
            yield from (awaited if isinstance(awaited, Instruction) else Instruction()).frames()


class Coroutine(Instruction):
    def __init__(self, routine: Any) -> None:
        self._frames, self.is_running = _frames_of(routine), True

    def advance(self) -> bool:
        """Runs up to the next wait, and says whether there is more to do."""
        if self.is_running and next(self._frames, self) is self:
            self.is_running = False
        return self.is_running

    def frames(self) -> Iterator[None]:
        while self.is_running:
            yield


api.type("class YieldInstruction", "Something that a coroutine can wait for.", python=Instruction)
api.type("sealed class Coroutine : YieldInstruction", "A coroutine that has been started.", python=Coroutine)
api.type("sealed class WaitForSeconds : YieldInstruction", "Waits for the game's clock.", python=_Delay).add(
    "WaitForSeconds(float seconds)", "Waits this long.", lambda this, seconds: setattr(this, "seconds", seconds)
)
for _name in ("WaitForFixedUpdate", "WaitForEndOfFrame"):
    api.type(f"sealed class {_name} : YieldInstruction", "Here it waits for the next frame.", python=Instruction).add(
        f"{_name}()", "Waits for one frame.", nothing
    )
api.type("sealed class WaitUntil : YieldInstruction", "Waits until something is true.", python=_Condition).add(
    "WaitUntil(System.Func<bool> predicate)",
    "Asks in each frame.",
    lambda this, test: setattr(this, "is_over", test.call),
)
api.type("sealed class WaitWhile : YieldInstruction", "Waits while something is true.", python=_Condition).add(
    "WaitWhile(System.Func<bool> predicate)",
    "Asks in each frame.",
    lambda this, test: setattr(this, "is_over", lambda: not test.call()),
)
