"""Compiles typed text, within a budget, to either listings or a refusal.

The text is C#. The lab once took Python, so a saved draft or a link may hold that, and it is still compiled.
"""

import linecache
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from types import FrameType
from typing import Any

from minidots import BurstError, csharp
from minidots.burst import inspect_job

from .constants import RefusedError
from .declarations import FILENAME, read_jobs
from .examples import EXAMPLES

_MOST_CALLS = 300_000  # Three times what the boids lab's largest job needs.
_MOST_CSHARP_CALLS = 1_500_000  # Parsing and binding come first.
_MOST_CSHARP_STEPS = 100_000
_CSHARP_FILE = "Job.cs"
_PYTHON = re.compile(r"^(from \S+ import|import \w|def \w|@\w+\s*(\(|$))", re.MULTILINE)


@dataclass
class Report:
    """A listing's entries are `(source line, text)`, and a remark is `(source line, vectorised, text)`."""

    jobs: list[str] = field(default_factory=list)
    listings: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: {"wasm": [], "ir": []})
    remarks: list[tuple[int, bool, str]] = field(default_factory=list)
    headings: set[int] = field(default_factory=set)  # The line at which each job starts.
    size: int = 0
    refusal: RefusedError | None = None


class _OverBudget(BaseException):
    """Not an `Exception`, so that nothing on the way out mistakes it for a fault in the job."""


@contextmanager
def _budget(most_calls: int) -> Iterator[None]:
    """Inlining and unrolling can make a short job enormous. Counting calls gives the same verdict on any machine.

    Compiling C# runs the initialisers of the static fields that a job reads, so their steps are counted too.
    """
    calls = steps = 0

    def step(*_: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > _MOST_CSHARP_STEPS:
            raise _OverBudget
        return step

    def count(frame: FrameType, *_: object) -> Any:
        nonlocal calls
        calls += 1
        if calls > most_calls:
            raise _OverBudget
        if frame.f_code.co_filename != _CSHARP_FILE:
            return None
        frame.f_trace_opcodes = True  # An empty loop never reaches a new line.
        return step

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(previous)


def is_python(text: str) -> bool:
    return bool(_PYTHON.search(text))


def compile_text(text: str, *, simd: bool = True) -> Report:
    """Compiles every job in the text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return _from_python(text, simd) if is_python(text) else _from_csharp(text, simd)
    except csharp.CompileError as error:
        first = error.diagnostics[0]
        refusal = RefusedError(first.line if first.file == _CSHARP_FILE else 0, f"{first.code}: {first.message}")
    except csharp.RunError as error:
        refusal = RefusedError(error.frames[0][2] if error.frames else 0, f"{error.name}: {error.message}")
    except RefusedError as error:
        refusal = error
    except BurstError as error:
        refusal = RefusedError(error.line if error.filename == FILENAME else 0, f"{error.reason} {error.fix}")
    except SyntaxError as error:
        refusal = RefusedError(error.lineno or 0, f"This is not valid Python: {error.msg.rstrip('.')}.")
    except (_OverBudget, RecursionError, MemoryError):
        refusal = RefusedError(0, "This is too much to compile here. Shorten the job, or nest less deeply.")
    except Exception as error:  # Half-typed text must never stop the lab.
        refusal = RefusedError(0, f"The compiler could not read this ({type(error).__name__}: {error}).")
    return Report(refusal=refusal)


def _from_csharp(text: str, simd: bool) -> Report:
    _load_csharp()
    with _budget(_MOST_CSHARP_CALLS):
        inspections = csharp.compile({_CSHARP_FILE: text}).inspect_jobs(simd=simd)
    if not inspections:
        raise RefusedError(0, "There is no job here. Put [BurstCompile] above a job's struct, or choose an example.")
    return _report(inspections, _CSHARP_FILE)


@cache
def _load_csharp() -> None:
    """Before the budget starts, since counting calls would slow the imports down, and running out would break one."""
    csharp.compile(EXAMPLES["heal"][1]).inspect_jobs()


def _from_python(text: str, simd: bool) -> Report:
    linecache.cache[FILENAME] = (len(text), None, [line + "\n" for line in text.split("\n")], FILENAME)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning), _budget(_MOST_CALLS):
        inspections = [inspect_job(job, simd=simd) for job in read_jobs(text)]
    if not inspections:
        raise RefusedError(0, "There is no job here. Put @burst and @job above a function, or choose an example.")
    return _report(inspections, FILENAME)


def _report(inspections: list[Any], file: str) -> Report:
    report = Report()
    for inspection in inspections:
        report.jobs.append(inspection.name)
        report.headings.add(inspection.line)
        report.size += len(inspection.module)
        for name, listing in (("wasm", inspection.wasm), ("ir", inspection.ir)):
            report.listings[name] += [(each.line if each.file == file else 0, each.text) for each in listing]
        report.remarks += [
            (each.line if each.file == file else 0, each.vectorised, each.text) for each in inspection.remarks
        ]
    return report
