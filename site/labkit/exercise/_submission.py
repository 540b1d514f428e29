"""A learner's code once it has run, as a check sees it."""

import ast
import linecache
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from types import ModuleType
from typing import Any, NoReturn

import minidots
from labkit.exercise._outcome import Outcome, Remark
from labkit.exercise._output import Output

LEARNER_FILE = "<your code>"


class CheckFailed(AssertionError):
    """A check did not hold."""

    def __init__(self, message: str, expected: str = "", actual: str = "") -> None:
        super().__init__(message)
        self.expected = expected
        self.actual = actual


def _refuse_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() has no keyboard to read here. Put the value in a variable instead.")


class Submission:
    """A check's `submission`: the learner's source, output and top-level names, and ways to try them afresh."""

    language = "python"

    def __init__(self, source: str, output: Output) -> None:
        self.source = source
        self._output = output
        self._module = ModuleType("__main__")
        self.names: dict[str, Any] = vars(self._module)
        self.names["input"] = _refuse_input
        self._simulated: Any = None

    @property
    def output(self) -> str:
        """Everything printed so far."""
        return self._output.text

    @property
    def systems(self) -> list[type[Any]]:
        """The system classes that the code defines, in order."""
        classes = dict.fromkeys(value for value in self.names.values() if isinstance(value, type))
        return [each for each in classes if each.__module__ == "__main__" and issubclass(each, minidots.System)]

    def uses(self, name: str) -> bool:
        """Whether the code mentions this name or attribute, outside comments, strings and imports."""
        return any(
            (isinstance(node, ast.Name) and node.id == name) or (isinstance(node, ast.Attribute) and node.attr == name)
            for node in ast.walk(ast.parse(self.source))
        )

    def simulate(self, world: Any, *systems: type[Any], frames: int = 1, dt: float = 1 / 60) -> None:
        """Add `systems` (by default all of the learner's) to a fresh world, and update it `frames` times."""
        chosen = systems or self.systems
        if not chosen:
            raise CheckFailed("Your code defines no system. Write a class that derives from System.")
        self._simulated = world
        for system in chosen:
            world.add_system(system)
        for _ in range(frames):
            world.update(dt)

    def rerun(self, **values: object) -> "Submission":
        """Run the code again, with the first top-level assignment to each name given another value."""
        tree = ast.parse(self.source, LEARNER_FILE)
        again = Submission(self.source, Output())
        again.names["__given__"] = values
        for name in values:
            assignment = _first_assignment(tree, name)
            given = ast.parse(f"__given__[{name!r}]", mode="eval").body
            for node in ast.walk(given):
                ast.copy_location(node, assignment)
            assignment.value = given
        with again._output.capturing():
            again._execute(tree)
        return again

    def _worlds(self) -> dict[str, Any]:
        """The worlds in top-level variables by name, then the last one that the check simulated."""
        worlds = {name: value for name, value in self.names.items() if isinstance(value, minidots.World)}
        return worlds if self._simulated is None else worlds | {"The check's world": self._simulated}

    def _running(self) -> AbstractContextManager[object]:
        """Around every call into the learner's code."""
        return self._output.capturing()

    def _start(self, *, checking: bool, scripted: bool) -> None:
        """Run the code. `scripted` says that a Python check comes next."""
        self._execute()

    def _step(self, world: Any, dt: float, keys: Sequence[str]) -> None:
        """One frame in the playground."""
        world.update(dt)

    def _reads_keys(self) -> bool:
        return False

    def _objects(self) -> list[tuple[str, float, float, float]]:
        """The GameObjects to draw in the playground, each as its name, x, z and scale."""
        return []

    def _labels(self) -> list[str]:
        """Text to show over the playground's picture."""
        return []

    def _spell(self, value: object) -> str:
        """A value as the learner's language writes it."""
        return repr(value)

    def _explain(self, error: BaseException) -> Outcome | None:
        """What to tell the learner, unless it is to be worded as an error in Python."""
        return None

    def _warnings(self) -> list[Remark]:
        return []

    def _execute(self, tree: ast.Module | None = None) -> None:
        # `@job` and `@burst` read source through `inspect`, and annotations are resolved through `sys.modules`.
        lines = [f"{line}\n" for line in self.source.split("\n")]
        linecache.cache[LEARNER_FILE] = (len(self.source), None, lines, LEARNER_FILE)
        self.names["__file__"] = LEARNER_FILE
        sys.modules["__main__"] = self._module
        exec(compile(tree or self.source, LEARNER_FILE, "exec", dont_inherit=True), self.names)


def _first_assignment(tree: ast.Module, name: str) -> ast.Assign | ast.AnnAssign:
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=target)]) | ast.AnnAssign(target=ast.Name(id=target)):
                if target == name:
                    return statement
    raise CheckFailed(f"Keep the line that sets `{name}`: the check runs your code again with another value there.")
