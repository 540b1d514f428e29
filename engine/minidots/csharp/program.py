"""A compiled C# program: the stages of the compiler in order, and how the result is run."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from minidots._memory import allocator

from . import syntax
from .binding.compilation import Compilation
from .binding.watcher import Watcher
from .catalogue import catalogue
from .diagnostics import CompileError, Diagnostic, RunError
from .lowering.linker import Linker
from .runtime import console, exceptions
from .runtime.python import for_python
from .runtime.types import TypeInfo, info_for

if TYPE_CHECKING:
    from minidots.burst._inspection import Inspection
    from minidots.burst._threads import ThreadUse

# What Unity 6 defines in a player. `UNITY_EDITOR` is left out, since nothing of the Editor is here.
SYMBOLS = ("UNITY_5_3_OR_NEWER", "UNITY_2022_3_OR_NEWER", "UNITY_6000_0_OR_NEWER", "ENABLE_UNITY_COLLECTIONS_CHECKS")
# How deeply methods may call each other before it counts as a stack overflow. The compiler needs far less.
DEEPEST_CALLS = 12_000


@contextmanager
def room_to_recurse() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, DEEPEST_CALLS))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def analyse(sources: Mapping[str, str], symbols: Iterable[str] = ()) -> tuple[Compilation | None, list[Diagnostic]]:
    """Finds a program's errors and warnings. After a syntax error nothing is bound, since more errors would follow."""
    defined = (*SYMBOLS, *symbols)
    with room_to_recurse():
        units = [syntax.parse(text, file, defined) for file, text in sources.items()]
        found = [each for unit in units for each in unit.diagnostics]
        if any(each.severity == "error" for each in found):
            return None, found
        compilation = Compilation(units, catalogue())
    return compilation, found + compilation.report.diagnostics


def watch(unit: syntax.tree.CompilationUnit, watcher: Watcher) -> None:
    """Binds as much of a file as could be parsed, only so that the watcher sees it."""
    with room_to_recurse():
        Compilation([unit], catalogue(), watcher)


class Program:
    """Its types can be used from Python by name, as in `program.Health` or `program["Game.Health"]`."""

    def __init__(self, sources: Mapping[str, str], symbols: Iterable[str] = (), burst: bool = True) -> None:
        compilation, self.warnings = analyse(sources, symbols)
        errors = [each for each in self.warnings if each.severity == "error"]
        if errors or not compilation:
            raise CompileError(errors)
        self.compilation = compilation
        self._linker = Linker(compilation.table.home, compilation.burst if burst else {})
        with room_to_recurse():
            self._linker.lower_all(compilation.methods)

    @property
    def types(self) -> list[TypeInfo]:
        """Its types in the order of their declarations, without the generic ones."""
        return [info_for(each.type) for each in self.compilation.definitions if not each.parameters]

    def __getitem__(self, name: str) -> Any:
        found = [each for each in self.types if each.symbol.full_name == name]
        found = found or [each for each in self.types if each.name == name]
        if len(found) != 1:
            names = ", ".join(each.symbol.full_name for each in found or self.types)
            raise KeyError(
                f"The program has {'several types' if found else 'no type'} called '{name}'. It has: {names}."
            )
        from .unity import play

        return play.for_python(found[0], for_python(found[0]))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "compilation":
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def inspect_jobs(self, *, simd: bool = True) -> list[Inspection]:
        """What the compiler makes of each job that is marked [BurstCompile]. None of them is run.

        Raises `CompileError` for one that would run uncompiled.
        """
        from .unity.jobs import inspection

        with self.running():
            return inspection.inspect_all(self.types, simd)

    def thread_use(self, job: str) -> ThreadUse:
        """What `minidots.burst.thread_use` says of the last run of the job struct with this name."""
        from .unity.jobs import inspection

        return inspection.thread_use_of(self[job].cs_type)

    @contextmanager
    def running(self, output: console.Sink | None = None, notes: console.Sink | None = None) -> Iterator[None]:
        """Around code that calls into the program. Whatever goes wrong inside is raised as a `RunError`."""
        with room_to_recurse(), console.redirected(output, notes):
            try:
                yield
            except (CompileError, RunError, BrokenPipeError):
                raise
            except Exception as error:
                raise exceptions.uncaught(error) from error

    def reset(self) -> None:
        """Makes the static fields as new, as at the start of a run."""
        self._linker.reset_statics()
        allocator.unclaimed.clear()  # Or the first frame would report what an earlier run left behind as leaks.

    def run(self, frames: int = 60, output: console.Sink | None = None, notes: console.Sink | None = None) -> int:
        """Runs `Main`, or else a world with all the systems for some frames, from the start. Returns the exit status.

        `output` is given the text that the program prints, and `notes` each of the engine's remarks.
        """
        from .unity import running

        self.reset()
        with self.running(output, notes):
            if not (main := self.compilation.main):
                from .unity import play  # A program with a Main need not load the entities' library.

                play.play(self, frames)
                return 0
            with running.playing(self):
                return self._linker.function(main)(*[[] for _ in main.parameters]) or 0
