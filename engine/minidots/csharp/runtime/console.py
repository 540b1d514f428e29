"""Where a running program's output goes. Notes are the engine's remarks, which are not part of that output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Sink = Callable[[str], object]


def _to_stdout(text: str) -> None:
    sys.stdout.write(text)


def _to_stderr(line: str) -> None:
    print(line, file=sys.stderr)


_sinks: list[tuple[Sink, Sink]] = [(_to_stdout, _to_stderr)]


def write(text: str) -> None:
    _sinks[-1][0](text)


def note(line: str) -> None:
    _sinks[-1][1](line)


@contextmanager
def redirected(output: Sink | None, notes: Sink | None) -> Iterator[None]:
    _sinks.append((output or _sinks[-1][0], notes or _sinks[-1][1]))
    try:
        yield
    finally:
        _sinks.pop()
