"""A class's marks: one row for each learner, and the sums that the report shows."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from chunkwise.course import load_course
from chunkwise.course.model import Course, Exercise, Page, Quiz
from chunkwise.course.names import natural_order, slugify
from chunkwise.errors import BrokenCourseError
from chunkwise.homework.hand_in import HandIn, Records, UnusableFileError, printable, read_hand_in
from chunkwise.homework.marking import Mark, Marker
from chunkwise.homework.sources import Skipped, find_sources

_LANGUAGES = {"C#": "@csharp", "Python": ""}
"""What each language adds to an exercise's ID in the learner's records."""


@dataclass(frozen=True)
class Code:
    language: str
    status: str
    """`passed`, `failed` or `stopped` for code that was checked, and otherwise `unchecked`."""
    text: str | None
    """None where an export of version 1 has a result, but not the code that earned it."""


@dataclass(frozen=True)
class Learner:
    name: str
    named: bool
    at: float
    file: str
    marks: Mapping[str, Mark]
    code: Mapping[str, Sequence[Code]]
    scores: Mapping[str, bool]
    """Whether each question that was answered is right, and each exercise that was checked is passed."""
    outdated: Sequence[str]
    """The questions that have changed too much since they were answered."""

    def tally(self, blocks: Sequence[Quiz | Exercise]) -> tuple[int, int]:
        """How many of these are right or passed, and how many were tried."""
        scores = [self.scores[block.id] for block in blocks if block.id in self.scores]
        return sum(scores), len(scores)


@dataclass(frozen=True)
class MissedQuestion:
    page: Page
    quiz: Quiz
    solution: Sequence[str]
    answered: int
    missed: int
    slips: Sequence[tuple[str, int]]
    """Each wrong answer with how many gave it, commonest first."""


@dataclass(frozen=True)
class Gradebook:
    course: Course
    pages: Sequence[Page]
    """Those with questions or exercises. A draft is left out unless someone has worked on it."""
    learners: Sequence[Learner]
    skipped: Sequence[str]
    notes: Sequence[str]

    def most_missed(self) -> list[MissedQuestion]:
        questions = []
        for page in self.pages:
            for quiz in page.quizzes:
                marks = [learner.marks[quiz.id] for learner in self.learners if quiz.id in learner.marks]
                if missed := sum(not mark.right for mark in marks):
                    slips = Counter(slip for mark in marks for slip in mark.slips).most_common()
                    questions.append(MissedQuestion(page, quiz, Marker(quiz).solution, len(marks), missed, slips))
        return sorted(questions, key=lambda question: (-question.missed, question.answered))


def blocks_of(page: Page) -> list[Quiz | Exercise]:
    """A page's questions and exercises, in the order in which they are met."""
    blocks: list[Quiz | Exercise] = [*page.quizzes, *page.exercises]
    return sorted(blocks, key=lambda block: block.line)


def read_class(paths: Sequence[Path], course_folder: Path) -> Gradebook:
    """Read and mark every hand-in at those paths. No code in them, or in the course, is run."""
    course = load_course(course_folder)
    drafts = {page.path for page in course.pages_by_path.values() if page.draft}
    if errors := [error for error in course.errors if error.path not in drafts]:
        raise BrokenCourseError(errors)
    pages = [page for page in course.pages_by_path.values() if blocks_of(page)]
    markers = {quiz.id: Marker(quiz) for page in pages for quiz in page.quizzes}
    exercises = [exercise.id for page in pages for exercise in page.exercises]

    by_name: dict[str, list[Learner]] = {}
    skipped: list[Skipped] = []
    for source in find_sources(paths):
        if isinstance(source, Skipped):
            skipped.append(source)
            continue
        try:
            learner = _mark(read_hand_in(source, course.id), markers, exercises)
        except UnusableFileError as error:
            skipped.append(Skipped(source.name, str(error)))
        else:
            by_name.setdefault(unicodedata.normalize("NFKC", learner.name).casefold(), []).append(learner)

    learners, notes = [], []
    for name in sorted(by_name, key=lambda name: (natural_order(slugify(name)), name)):
        *earlier, latest = sorted(by_name[name], key=lambda learner: learner.at)
        learners.append(latest)
        notes += [f"{latest.name}: the later file, {latest.file}, counts in place of {each.file}." for each in earlier]
        if not latest.named:
            notes.append(f"{latest.name}: {latest.file} holds no name, so this one is taken from its path.")
    tried = {name for learner in learners for name in (*learner.scores, *learner.code)}
    return Gradebook(
        course,
        [page for page in pages if not page.draft or any(block.id in tried for block in blocks_of(page))],
        learners,
        [printable(f"{file.name}: {file.reason}") for file in skipped],
        [printable(note) for note in notes],
    )


def _mark(hand_in: HandIn, markers: Mapping[str, Marker], exercises: Sequence[str]) -> Learner:
    answers = hand_in.records.answer
    judged = {name: marker.mark(answers[name]) for name, marker in markers.items() if name in answers}
    marks = {name: mark for name, mark in judged.items() if mark}
    code = {name: found for name in exercises if (found := list(_code_of(name, hand_in.records)))}
    scores = {name: mark.right for name, mark in marks.items()}
    for name, versions in code.items():
        if statuses := {version.status for version in versions} - {"unchecked"}:
            scores[name] = "passed" in statuses
    outdated = [name for name in judged if name not in marks]
    return Learner(hand_in.learner, hand_in.named, hand_in.at, hand_in.file, marks, code, scores, outdated)


def _code_of(exercise: str, records: Records) -> Iterator[Code]:
    """In each language, the code that was last checked, and the editor's code if that differs."""
    for language, suffix in _LANGUAGES.items():
        draft, result = records.draft.get(exercise + suffix), records.result.get(exercise + suffix)
        checked = result.code if result else None
        # Version 1 saved no code with a result. The draft is that code unless it was edited after the check.
        if result and checked is None and draft and draft.at <= result.at:
            checked = draft.code
        if result:
            yield Code(language, result.result, checked)
        if draft and draft.code != checked:
            yield Code(language, "unchecked", draft.code)
