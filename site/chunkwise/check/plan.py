"""The trials that a course needs: each lab at each of its settings, each answer to each exercise, and C# fences."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from chunkwise.check.programs import CLAIMS, FilesTrial, ProgramTrial
from chunkwise.check.trials import AnswerTrial, LabTrial, Trial
from chunkwise.course.model import LabSource, Page


def plan_trials(pages: Sequence[Page], labs: Sequence[LabSource], *, compile_csharp: bool = False) -> list[Trial]:
    references = [reference for page in pages for reference in page.labs]
    trials: list[Trial] = []
    for lab in labs:
        uses: dict[tuple[tuple[str, str], ...], list[tuple[Path, int]]] = {}
        for reference in references:
            if reference.name == lab.name and reference.settings:
                uses.setdefault(tuple(sorted(reference.settings.items())), []).append((reference.path, reference.line))
        trials.append(LabTrial(lab.name, lab.path, uses))
    for page in pages:
        for exercise in page.exercises:
            for version in exercise.versions:
                answers = [("solution", fence) for fence in version.solutions] + [("starter", version.starter)]
                answers += [("wrong answer", fence) for fence in version.wrong]
                trials += [
                    AnswerTrial(exercise.id, page.path, role, fence, version.check, version.tests)
                    for role, fence in answers
                ]
        trials += _program_trials(page, compile_csharp)
    return trials


def _program_trials(page: Page, compile_all: bool) -> list[Trial]:
    programs = page.document.programs
    claims = [each for each in programs if each.options.keys() & CLAIMS]
    trials: list[Trial] = [ProgramTrial(page.path, each) for each in claims]
    if compile_all:
        # A lesson's files are downloaded together, so they may use each other.
        files = [each for each in page.fences if "file" in each.options and "fails" not in each.options]
        files = [each for each in files if any(each.line == program.line for program in programs)]
        trials += [FilesTrial(page.path, files)] if files else []
        others = (each for each in programs if not each.options.keys() & {*CLAIMS, "file"})
        trials += [ProgramTrial(page.path, each) for each in others]
    return trials
