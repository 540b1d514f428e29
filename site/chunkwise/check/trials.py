"""One run of an author's code and the judging of it. `run` is called in a worker, never in `check`'s own process."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import labkit
from chunkwise.check.programs import FilesTrial, ProgramTrial, load_library, unmet_claims
from chunkwise.course.model import Fence, Problem
from chunkwise.course.report import quote, sentence
from chunkwise.render.frames import WHEN_SLOW
from chunkwise.worker import MOST_WORKERS, CutShortError, run_task
from labkit.exercise import Outcome, check
from labkit.first_frame import first_frame
from minidots import Job, single_job
from minidots.burst import BurstError, check_job, find_refusals

_TRIALS_WORTH_A_WORKER = 8


def run_trials(trials: Sequence[Trial]) -> list[Problem]:
    count = min(MOST_WORKERS, os.cpu_count() or 1, 1 + len(trials) // _TRIALS_WORTH_A_WORKER)
    with ThreadPoolExecutor(count) as threads:
        return [problem for found in threads.map(_run_in_worker, trials) for problem in found]


def _run_in_worker(trial: Trial) -> list[Problem]:
    problems: list[Problem] = []
    is_python = isinstance(trial, LabTrial) or (isinstance(trial, AnswerTrial) and trial.answer.language == "python")
    prepare = load_compiler if is_python else load_library
    try:
        for found in run_task(trial.run, trial.when_slow, prepare=prepare, quiet=True):
            problems += found
    except CutShortError as error:
        problems.append(trial.cut_short(str(error)))
    return problems


def load_compiler() -> None:
    """Called once in a worker, so that the copy of it that runs each trial need not load the compiler again."""

    @single_job
    def idle() -> None:
        pass

    check_job(idle)


@dataclass(frozen=True)
class LabTrial:
    name: str
    path: Path
    uses: Mapping[tuple[tuple[str, str], ...], Sequence[tuple[Path, int]]]
    """Each set of settings that lessons give it, with the lines that give them."""
    when_slow = WHEN_SLOW

    def run(self) -> Iterator[list[Problem]]:
        """Yields after each step, which restarts the clock."""
        source = labkit.LabSource(self.path)
        try:
            source.describe()
        except labkit.LabError as error:
            yield [self._failure(error, "cannot be loaded")]
            return
        yield list(self._refused_jobs())
        usable = dict(self.uses)
        for settings, places in self.uses.items():
            refusals = source.check_settings(dict(settings))
            yield [Problem(path, line, refusal) for path, line in places for refusal in refusals]
            if refusals:
                del usable[settings]
        try:
            first_frame(source)
        except labkit.LabError as error:
            yield [self._failure(error, "fails on its first frame")]
            return
        yield []
        for settings, places in usable.items():
            try:
                first_frame(source, dict(settings))
                yield []
            except labkit.LabError as error:
                cause = f"with these settings, lab {quote(self.name)} fails at {Path(error.path).name}:{error.line}"
                yield [
                    Problem(path, line, f"{cause}: {sentence(error.message)} Change them or the lab.")
                    for path, line in places
                ]

    def _refused_jobs(self) -> Iterator[Problem]:
        def is_own(file: str) -> bool:
            return Path(file).is_relative_to(self.path.parent)

        for job, refusal in _refusals(is_own):
            code = job.function.__code__
            file, line = (
                (refusal.filename, refusal.line)
                if is_own(refusal.filename)
                else (code.co_filename, code.co_firstlineno)
            )
            yield Problem(Path(file), line, _refused(refusal))

    def _failure(self, error: labkit.LabError, what: str) -> Problem:
        return Problem(Path(error.path), error.line, f"lab {quote(self.name)} {what}: {sentence(error.message)}")

    def cut_short(self, how: str) -> Problem:
        return Problem(labkit.LabSource(self.path).entry, 1, f"lab {quote(self.name)} {how}")


@dataclass(frozen=True)
class AnswerTrial:
    exercise: str
    path: Path
    role: str
    answer: Fence
    check: Fence | None
    tests: Fence | None = None
    when_slow = "Look for an endless loop in it or in the check, or give it less to do."

    @property
    def _subject(self) -> str:
        return f"the {'C# ' * (self.answer.language == 'csharp')}{self.role} of exercise {quote(self.exercise)}"

    def run(self) -> Iterator[list[Problem]]:
        answer, script, tests = self.answer, self.check.code if self.check else "", self.tests
        try:
            compile(script, "check", "exec")
        except SyntaxError as error:
            message = f"the check of exercise {quote(self.exercise)} is not valid Python: {error.msg}. Mend this line."
            yield [Problem(self.path, (self.check or answer).line_at(error.lineno), message)]
            return
        # The answer's jobs must outlive its run to be found, and no earlier answer's may be.
        gc.collect()
        gc.disable()
        try:
            outcome = check(answer.code, script, language=answer.language, tests=tests.code if tests else "")
            wants_burst = self.role == "solution" and answer.language == "python"
            refusals = _refusals(lambda file: not Path(file).is_absolute()) if wants_burst else []
        finally:
            gc.enable()
        for job, refusal in refusals:
            code = job.function.__code__
            line = refusal.line if refusal.filename == code.co_filename else code.co_firstlineno
            yield [Problem(self.path, answer.line_at(line), _refused(refusal))]
        yield self._judge(outcome)

    def _judge(self, outcome: Outcome) -> list[Problem]:
        answer, said = self.answer, sentence(outcome.summary)
        if self.role == "solution" and not outcome.passed:
            fence, line = (self.tests, outcome.test_line) if outcome.test_line else (self.check, outcome.check_line)
            where = f" at line {fence.line_at(line)}" if fence and line else ""
            message = f"{self._subject} fails its check{where}: {said} Mend it, or the check."
            return [Problem(self.path, answer.line_at(outcome.line), message)]
        if self.role == "solution":
            return []
        if outcome.passed:
            message = f"{self._subject} passes the check, but it should fail. Make the check stricter."
            return [Problem(self.path, answer.line, message)]
        # An answer that fails only through a slip of the author's proves nothing about the check.
        slips = unmet_claims(self.path, answer, outcome, self._subject) if answer.language == "csharp" else []
        return slips or [Problem(self.path, answer.line, f"{self._subject} is told: {said}", "note")]

    def cut_short(self, how: str) -> Problem:
        # A reader's run would be stopped too, so a starter or wrong answer like this does fail, only slowly.
        message = f"{self._subject} {how}"
        return Problem(self.path, self.answer.line, message, "error" if self.role == "solution" else "warning")


Trial = LabTrial | AnswerTrial | ProgramTrial | FilesTrial


def _refusals(is_wanted: Callable[[str], bool]) -> list[tuple[Job, BurstError]]:
    """Ask the compiler about every job defined in the wanted files, be it in a module, a class or a list."""
    jobs = [item for item in gc.get_objects() if type(item) is Job and is_wanted(item.function.__code__.co_filename)]
    return [(job, refusal) for job in jobs for refusal in find_refusals([job])]


def _refused(refusal: BurstError) -> str:
    return sentence(f"@burst refuses the job {quote(refusal.job)}. {refusal.reason} {refusal.fix}")
