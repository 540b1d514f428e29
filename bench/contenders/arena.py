"""The arena lab in play: your player runs a loop round the level while the bot plays."""

from typing import cast

from labkit import Session
from labs.arena import Arena
from labs.arena.state import scores

_ROUTE = (["left"], ["up"], ["up", "right"], ["right"], ["down"], ["down", "left"])
_FRAMES_A_LEG = 45


class Playing:
    def __init__(self, latency: int, drawn: bool) -> None:
        self.session, self.drawn = Session(Arena, {"latency": latency}), drawn
        self.lab = cast(Arena, self.session.lab)
        self.frames = self.replayed = 0

    def step(self) -> None:
        self.session.hold(_ROUTE[self.frames // _FRAMES_A_LEG % len(_ROUTE)])
        self.session.step()
        self.frames += 1
        self.replayed += sum(client.statistics.replayed_ticks for client in self.lab.game.clients)
        if self.drawn:
            self.session.read()

    def result(self) -> list[float]:
        """Ticks replayed in a frame by both clients together, and the points scored."""
        return [self.replayed / self.frames, sum(scores(self.lab.game.server).values())]
