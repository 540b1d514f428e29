"""A learner's C#: compiled, played or tested, and as a Python check sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from labkit.exercise._csharp_failures import ANSWER_FILE, TESTS_FILE, TestFailed, explain_csharp
from labkit.exercise._csharp_values import literal_in_csharp
from labkit.exercise._outcome import Outcome, Remark
from labkit.exercise._output import Output
from labkit.exercise._submission import CheckFailed, Submission
from minidots import World, csharp
from minidots.csharp import syntax
from minidots.csharp.program import Program, room_to_recurse
from minidots.csharp.runtime.types import function_for
from minidots.csharp.unity import running
from minidots.csharp.unity.entities.systems import LOCAL, PRESENTATION
from minidots.csharp.unity.play import FRAME, Game
from minidots.csharp.unity.testing import run_tests
from minidots.csharp.unity.unityengine.parts import MeshRenderer, Text
from minidots.csharp.unity.unityengine.transform import world_position
from minidots.csharp.unity.worlds import systems_for

_MOST_BYTES = 200 * 1024


class CSharpSubmission(Submission):
    """`names` has the program's types, and those of the C# check."""

    language = "csharp"
    program: Program

    def __init__(self, source: str, output: Output, tests: str, frames: int) -> None:
        super().__init__(source, output)
        self.names = {}
        self.game: Game | None = None
        self._tests, self._frames = tests, frames
        self._session = running.Session()

    @property
    def systems(self) -> list[type[Any]]:
        """The systems that Unity would make by itself, in order."""
        return systems_for(self.program, LOCAL | PRESENTATION)

    def uses(self, name: str) -> bool:
        """Whether the code mentions this name, outside comments, strings and `using` lines."""
        return name in self._mentioned

    @cached_property
    def _mentioned(self) -> set[str]:
        unit = syntax.parse(self.source, ANSWER_FILE)
        nodes = (node for each in (*unit.members, *unit.statements) for node in syntax.tree.walk(each))
        return {str(getattr(node, "name", "")).rpartition(".")[2] for node in nodes}

    def simulate(self, world: Any, *systems: type[Any], frames: int = 1, dt: float = FRAME) -> None:
        if not (systems or self.systems):
            raise CheckFailed("Your code defines no system. Write a partial struct that implements ISystem.")
        with running.resumed(self._session):
            self._session.default_world = world
            super().simulate(world, *systems, frames=frames, dt=dt)

    def play(self, frames: int = 0, dt: float = FRAME) -> Game:
        """Starts the program afresh as Unity's Play button does, with its scenes baked, and runs some frames."""
        game = self.game = Game(self.program)
        self._session = game.session
        for _ in range(frames):
            game.step(dt)
        return game

    def rerun(self, **values: object) -> Submission:
        raise CheckFailed("The exercise's own check is broken: only Python can be run again with other values.")

    def _worlds(self) -> dict[str, Any]:
        found: list[World] = [*self._session.worlds, *filter(None, [self._simulated])]
        found.sort(key=lambda each: each is not self._session.default_world)
        return {each.name: each for each in found}

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self._output.capturing(), running.resumed(self._session), room_to_recurse():
            yield

    def _start(self, *, checking: bool, scripted: bool) -> None:
        program = self._session.program = self.program = self._compile()
        if checking and self._tests:
            self._test(needed=not scripted)
        if (main := program.compilation.main) and (scripted or not checking):
            with program.running():
                function_for(main)(*[[] for _ in main.parameters])
        elif not checking:
            self.play(self._frames)
        if scripted:
            full_names = (each.symbol.full_name for each in reversed(program.types) if each.name.isidentifier())
            self.names = {name.rpartition(".")[2]: program[name] for name in full_names}

    def _compile(self) -> Program:
        if len(self.source.encode(errors="replace")) > _MOST_BYTES:
            raise CheckFailed("This program is longer than the limit of 200 KB. Take out what it does not need.")
        if not self._tests:
            return csharp.compile({ANSWER_FILE: self.source})
        # The check has to find the learner's types in whichever namespace they put them.
        spaces = _namespaces(syntax.parse(self.source, ANSWER_FILE).members) if "namespace" in self.source else []
        usings = "".join(f"using {name}; " for name in dict.fromkeys(spaces))
        return csharp.compile({ANSWER_FILE: self.source, TESTS_FILE: usings + self._tests})

    def _test(self, *, needed: bool) -> None:
        for result in run_tests(self.program):
            needed, self._session = False, result.session
            if result.error:
                raise TestFailed(result)
        if needed:
            raise CheckFailed("The exercise's own check is broken: it has no [Test] method.")

    def _step(self, world: Any, dt: float, keys: Sequence[str]) -> None:
        if self.game:
            self.game.step(dt, keys)
        else:  # The world is one that `Main` made.
            world.update(dt)

    def _reads_keys(self) -> bool:
        return self.game is not None and self.uses("Input")

    def _objects(self) -> list[tuple[str, float, float, float]]:
        shown = [each for each in self.game.objects if each.get_component(MeshRenderer)] if self.game else []
        places = [(each, world_position(each)) for each in shown]
        return [(each.name.removesuffix("(Clone)"), at.x, at.z, each.scale.x) for each, at in places]

    def _labels(self) -> list[str]:
        found = (each.get_component(Text) for each in self._session.objects)
        return [line for label in found if label and label.text for line in label.text.splitlines()]

    def _spell(self, value: object) -> str:
        return literal_in_csharp(value)

    def _explain(self, error: BaseException) -> Outcome:
        return explain_csharp(error, self.source)

    def _warnings(self) -> list[Remark]:
        found = self.program.warnings if self._session.program else []
        return [Remark(each.code, each.message, each.line, "warning") for each in found if each.file == ANSWER_FILE]


def _namespaces(members: list[Any], outer: str = "") -> list[str]:
    spaces = [(outer + each.name, each.members) for each in members if isinstance(each, syntax.tree.Namespace)]
    return [found for name, inner in spaces for found in (name, *_namespaces(inner, f"{name}."))]
