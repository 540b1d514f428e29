"""One small game in two languages. A step compiles it from its text, makes a world, and runs one frame."""

import itertools
import linecache
from pathlib import Path
from typing import Any

from minidots import World
from minidots.transforms import LocalTransform

_SYSTEMS = ("SpawnSystem", "SeekSystem", "MoveSystem", "StarveSystem")
_runs = itertools.count()


class _FirstFrame:
    file: str

    def __init__(self) -> None:
        self.text = (Path(__file__).parent / self.file).read_text("utf-8")

    def systems(self) -> list[Any]:
        raise NotImplementedError

    def step(self) -> None:
        self.world = World()
        self.world.add_systems(*self.systems())
        self.world.update(1 / 60)

    def result(self) -> list[list[float]]:
        return list(self.world.read(self.world.query(LocalTransform), LocalTransform).position.tolist())


class InCSharp(_FirstFrame):
    file = "horde.cs.txt"

    def systems(self) -> list[Any]:
        from minidots import csharp

        program = csharp.compile(self.text)
        return [getattr(program, name) for name in _SYSTEMS]


class InPython(_FirstFrame):
    file = "horde.py.txt"

    def systems(self) -> list[Any]:
        """As the page does, it registers the text so that the compiler can read the jobs' source."""
        name, scope = f"<horde {next(_runs)}>", {"__name__": "horde"}
        linecache.cache[name] = (len(self.text), None, self.text.splitlines(keepends=True), name)
        exec(compile(self.text, name, "exec"), scope)
        return [scope[system] for system in _SYSTEMS]
