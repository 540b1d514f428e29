"""Trials of a lesson's C# fences: that each compiles, and does what its options claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from chunkwise.course.model import Fence, Problem
from chunkwise.course.report import quote, sentence
from labkit.exercise import Outcome, Remark, check, load_csharp, run
from minidots import csharp

CLAIMS = ("run", "test", "hidden", "fails", "throws", "prints")
"""A fence with one of these options is tried even without `compile_csharp`."""


def load_library() -> None:
    """Called once in a worker, so that the copy of it that runs each trial finds the library declared."""
    from minidots.csharp import unity
    from minidots.csharp.catalogue import catalogue

    for namespace in unity.NAMESPACES:
        catalogue().declared(namespace)
    load_csharp()


@dataclass(frozen=True)
class ProgramTrial:
    path: Path
    program: Fence
    when_slow = "Look for an endless loop in it, or give it fewer frames=."

    def run(self) -> Iterator[list[Problem]]:
        program, options = self.program, self.program.options
        if "test" in options:
            outcome = check(program.code, "", language="csharp", tests="\n")
        elif options.keys() & {"run", "throws", "prints"}:
            outcome = run(program.code, language="csharp", frames=int(options.get("frames", 60)))
        else:
            outcome = _compile(program.code)
        problems = unmet_claims(self.path, program, outcome, "this C#")
        if not problems and not outcome.passed and not options.keys() & {"fails", "throws"}:
            message = f"this C# fails when it runs: {sentence(outcome.summary)} Mend it."
            problems.append(Problem(self.path, program.line_at(outcome.line), message))
        yield problems

    def cut_short(self, how: str) -> Problem:
        return Problem(self.path, self.program.line, f"this C# {how}")


@dataclass(frozen=True)
class FilesTrial:
    """A lesson's `file=` fences, as one program."""

    path: Path
    files: Sequence[Fence]
    when_slow = "Split the lesson."

    def run(self) -> Iterator[list[Problem]]:
        files = {each.options["file"]: each for each in self.files}
        try:
            csharp.compile({name: each.code for name, each in files.items()})
        except csharp.CompileError as error:
            yield [
                Problem(self.path, files[each.file].line_at(each.line), f"{each.code}: {sentence(each.message)}")
                for each in error.diagnostics
            ]

    def cut_short(self, how: str) -> Problem:
        return Problem(self.path, self.files[0].line, f"compiling this lesson's files {how}")


def _compile(code: str) -> Outcome:
    try:
        found, outcome = list(csharp.compile(code).warnings), Outcome("passed")
    except csharp.CompileError as error:
        found, outcome = list(error.diagnostics), Outcome("failed")
    outcome.remarks.extend(Remark(each.code, each.message, each.line, each.severity) for each in found)
    return outcome


def unmet_claims(path: Path, fence: Fence, outcome: Outcome, subject: str) -> list[Problem]:
    """Where an outcome differs from the fence's `fails=`, `throws=` and `prints=`. Without `fails=`, it compiles."""
    options = fence.options
    wanted = [code.strip().upper() for code in options["fails"].split(",")] if "fails" in options else []
    problems = []
    for each in outcome.remarks:
        if each.severity == "error" and each.code not in wanted:
            where = f"{subject} does not compile" + (" with the check" if each.line is None else "")
            message = f"{where}: {each.code}: {sentence(each.message)} If that is meant, add fails={each.code}."
            line = fence.line_at(each.line)
            origin = (
                "" if 0 <= line - fence.line <= fence.code.count("\n") else f" (for the fence at line {fence.line})"
            )
            problems.append(Problem(path, line, message + origin))
    if problems:
        return problems
    unmet = [f"does not give {code}" for code in wanted if all(each.code != code for each in outcome.remarks)]
    if "throws" in options and outcome.thrown != options["throws"].rpartition(".")[2]:
        unmet.append(f"does not throw {options['throws']}" + f", but {outcome.summary}" * bool(outcome.thrown))
    if "prints" in options and " ".join(options["prints"].split()) not in " ".join(outcome.output.split()):
        unmet.append(f"does not print {quote(options['prints'])}, but {outcome.output[:200]!r}")
    return [Problem(path, fence.line, f"{sentence(f'{subject} {each}')} Mend it, or the claim.") for each in unmet]
