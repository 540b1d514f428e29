"""Damages the project's own C#, and gives the result to the whole compiler.

Any program must either run or get diagnostics. A Python exception is a fault, and so is a compilation that hangs.
From `tests/`, `python -m csharp.oracle.fuzzer FIRST SECONDS` tries seeds from FIRST on, for that much processor time.
`mutant(seed)` gives the text that failed.
"""

import math
import random
import re
import signal
import sys
import time
import traceback
from contextlib import contextmanager, suppress
from functools import cache

from minidots import csharp
from minidots._errors.csharp import exception_in_csharp
from minidots.csharp.runtime.exceptions import Thrown
from minidots.csharp.syntax.tokens import KEYWORDS, PREDEFINED_TYPES

from .ours import without_burst
from .recordings import FOLDER, source_of

# Both are seconds of processor time, so a busy machine does not matter. A damaged program may well loop for ever.
SECONDS_TO_COMPILE = 20
SECONDS_TO_RUN = 0.5
# Compiled, these functions agree only to the tolerance that docs/compiler.md states.
_APPROXIMATE = re.compile(r"(?i)math\w?\.(a?sin|a?cos|a?tan|exp|log|pow)")
_PIECE = re.compile(r'"(?:[^"\\\n{]|\\.)*"|\d[\w.]*|\w+|[-+*/%&|^<>=!?]+|\s+|.')
# A piece is usually replaced by one of its own kind, since most other changes never get past the parser.
_GROUPS = """+ - * / % & | ^ << >> && || ?? == != < > <= >= is as
    = += -= *= /= %= |= <<= ??=
    public private protected static readonly const virtual override abstract sealed partial new async
    ref in out this params
    struct class interface enum record
    break continue return throw"""
_TYPES = sorted(PREDEFINED_TYPES | {"var", "int[]", "int?", "(int, float)", "System.Action"})
_KINDS = [_TYPES, *(group.split() for group in _GROUPS.splitlines())]
_EXPRESSIONS = """0 -1 1u 2L 0.5f 1e40 2m 'c' "text" true null default this base new() (1,2) int.MinValue typeof(int) _
    x=>x new[]{1} ^1 1..2 nameof(x)"""
_VALUES = _EXPRESSIONS.split() + _TYPES


class _OutOfTime(BaseException):
    pass


@cache
def originals():
    """The test programs, and the whole files in the lessons."""
    lessons = "".join(path.read_text(encoding="utf-8") for path in sorted(FOLDER.parents[1].glob("lessons/*.md")))
    fences = re.findall(r"^```csharp (?:file=|starter|solution).*?\n(.*?)^```", lessons, re.MULTILINE | re.DOTALL)
    files = [path for path in sorted(FOLDER.rglob("*.cs")) if path.parent.name not in ("oracle", "syntax")]
    return [source_of(path) for path in files] + fences


def mutant(seed, sources=None):
    chance = random.Random(seed)
    sources = sources or originals()
    text = chance.choice(sources)
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        text = _move_line(chance, text, sources) if chance.random() < 0.2 else _change_piece(chance, text)
    return text


def _move_line(chance, text, sources):
    lines = text.split("\n")
    donor = lines if chance.random() < 0.7 else chance.choice(sources).split("\n")
    places = [index for index, line in enumerate(lines) if line.endswith(";")] or [0]
    place, moved = chance.choice(places), chance.choice([line for line in donor if line.endswith(";")] or [""])
    lines[place : place + chance.randrange(2)] = chance.choice(([moved], [moved], []))
    return "\n".join(lines)


def _change_piece(chance, text):
    pieces = _PIECE.findall(text) or [""]
    solid = [index for index, piece in enumerate(pieces) if piece.strip()] or [0]
    words = [index for index in solid if pieces[index] not in "(){}[];,."] or solid
    names = [piece for piece in pieces if piece.isidentifier() and piece not in KEYWORDS]
    if chance.random() < 0.15:
        index, other = chance.choice(solid), pieces[chance.choice(solid)]
        pieces[index] = chance.choice(("", other, f"{pieces[index]} {other}", chr(chance.randrange(0x300))))
    else:
        index = chance.choice(words)
        kind = next((kind for kind in _KINDS if pieces[index] in kind), None)
        choices = [*kind, ""] if kind else names if names and chance.random() < 0.6 else _VALUES
        pieces[index] = chance.choice(choices)
    return "".join(pieces)


@contextmanager
def _time_limit(seconds):
    def interrupt(number, frame):
        raise _OutOfTime

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _outcome(source, seconds_to_run):
    """What the program prints, followed by its exception. None if it is refused or does not end."""
    try:
        with _time_limit(SECONDS_TO_COMPILE):
            program = csharp.compile(source)
    except csharp.CompileError as refusal:
        assert all(1 <= found.line <= source.count("\n") + 9 for found in refusal.diagnostics), refusal
        return None
    printed = []
    try:
        with _time_limit(seconds_to_run):
            program.run(2, output=printed.append, notes=lambda note: None)
    except _OutOfTime:
        return None
    except csharp.RunError as error:
        if _is_our_fault(error):
            raise
        if error.name == "StackOverflowException":  # How far it got depends on how deep Python's own calls were.
            return error.name
        printed.append(error.name)
    return "".join(printed)


def _is_our_fault(error):
    """Whether a run ended in a Python error that stands for no exception of C#'s."""
    cause = _first_cause(error)
    has_counterpart = isinstance(cause, Thrown | ArithmeticError | IndexError | RecursionError | MemoryError)
    return not (has_counterpart or exception_in_csharp(cause) or "NoneType" in str(cause))


def _first_cause(error):
    while error.__cause__:
        error = error.__cause__
    return error


def fault_in(source):
    """What went wrong, or None. Compiled code cannot be interrupted, so it runs only after the plain run has ended."""
    try:
        plain = _outcome(without_burst(source), SECONDS_TO_RUN)
        compiled = _outcome(source, SECONDS_TO_COMPILE) if plain is not None and "[BurstCompile]" in source else None
    except (Exception, _OutOfTime) as error:
        cause = _first_cause(error)
        place = traceback.extract_tb(cause.__traceback__)[-1]
        return f"{type(cause).__name__} in {place.name} ({place.filename.rpartition('/')[2]}:{place.lineno}): {cause}"
    if compiled is None or compiled == plain or (_APPROXIMATE.search(source) and _is_near(compiled, plain)):
        return None
    return "Compiled, it prints something else."


def _is_near(one, other):
    parts = [re.split(r"(-?\d+(?:\.\d+)?(?:E[-+]\d+)?)", each) for each in (one, other)]
    numbers = zip(parts[0][1::2], parts[1][1::2], strict=True)
    return parts[0][::2] == parts[1][::2] and all(
        math.isclose(float(x), float(y), rel_tol=1e-5, abs_tol=1e-6) for x, y in numbers
    )


def faults(seeds):
    """The seed and the fault of each mutant that has one."""
    return ((seed, fault) for seed in seeds if (fault := fault_in(mutant(seed))))


def main(first, seconds):
    seed, found = first, 0
    with suppress(KeyboardInterrupt):
        while time.process_time() < seconds:
            for fault in faults([seed]):
                print(*fault, flush=True)
                found += 1
            seed += 1
    print(f"{found} faults in {seed - first:,} programs, in {time.process_time():.0f} s of processor time.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
