"""Runs a program's tests, as Unity's Test Runner does.

A `[Test]` starts with no world. A `[UnityTest]` runs while the program plays, and each of its `yield`s is one frame.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from minidots.values import convert

from ..binding.hierarchy import classes
from ..binding.symbols import Method
from ..diagnostics import RunError
from ..runtime import exceptions
from ..runtime.types import NUMBER_CLASSES, TypeInfo, function_for
from . import running
from .asserts import check_logs
from .play import Game
from .waits import Coroutine


class Outcome(NamedTuple):
    """`failure` is empty if the test passed. `file` and `line` are where it failed, or else where it is declared."""

    name: str
    failure: str
    file: str
    line: int
    description: str
    session: running.Session  # Has the worlds that the test left.
    error: RunError | None = None


def _marked(info: TypeInfo, *attributes: str) -> list[Method]:
    """The methods with one of these attributes, those of base classes first."""
    owners: list[Any] = [each for each in reversed(classes(info.symbol)) if not each.definition.library]  # type: ignore[attr-defined]
    methods = [each for owner in owners for each in owner.all_members() if isinstance(each, Method)]
    return [each for each in methods if any(map(each.attributes_named, attributes))]


def _call(info: TypeInfo, method: Method, this: Any, arguments: Any = ()) -> Any:
    if len(arguments) != len(method.parameters):
        raise exceptions.ArgumentException(
            f"{method.name} has {len(method.parameters)} parameters, but is given {len(arguments)}."
        )
    kinds = [NUMBER_CLASSES.get(each.type, bool) for each in method.parameters]
    given = [value if kind is bool else convert(value, kind) for value, kind in zip(arguments, kinds, strict=True)]
    return function_for(method)(*given) if method.is_static else info.function(method)(this, *given)


def _with_fixture(info: TypeInfo, method: Method, arguments: Any, game: Game | None = None) -> None:
    this = info.new()
    running.session.logged = []
    try:
        for each in _marked(info, "SetUp"):
            _call(info, each, this)
        result = _call(info, method, this, arguments)
        if game and result is not None:
            coroutine = Coroutine(result)
            while coroutine.advance():
                game.step()
        check_logs()
    finally:
        for each in reversed(_marked(info, "TearDown")):
            _call(info, each, this)


def _run(session: running.Session, info: TypeInfo, method: Method, arguments: Any) -> None:
    """Each test has a new object, and all static variables as new."""
    program = session.program
    program.reset()
    if method.attributes_named("UnityTest"):
        game = Game(program, session)  # It is not closed, so that its worlds can be looked at afterwards.
        with game.resumed():
            _with_fixture(info, method, arguments, game)
    else:
        with program.running(), running.resumed(session):
            _with_fixture(info, method, arguments)


def run_tests(program: Any) -> Iterator[Outcome]:
    """Runs the tests in the order of their declarations, one for each step of the iteration."""
    for info in program.types:
        if info.symbol.keyword != "class" or "abstract" in info.symbol.definition.modifiers:
            continue
        for method in _marked(info, "Test", "TestCase", "UnityTest"):
            described = [use.named.get("Description", "") for use in method.attributes_named("Test")]
            described += [use.arguments[0] for use in method.attributes_named("Description")]
            description = next(filter(None, described), "")
            for arguments in [use.arguments for use in method.attributes_named("TestCase")] or [[]]:
                name = method.name + f"({', '.join(map(str, arguments))})" * bool(arguments)
                session = running.Session(program)
                try:
                    _run(session, info, method, arguments)
                except RunError as error:
                    _, file, line = error.frames[0] if error.frames else ("", method.file, method.at.line)
                    failure = error.message if error.name == "AssertionException" else str(error)
                    yield Outcome(name, failure, file, line, description, session, error)
                else:
                    yield Outcome(name, "", method.file, method.at.line, description, session)
