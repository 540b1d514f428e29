"""Reporting on 2,000 hand-ins for the bundled course, against our own cost for each at 200.

The command is timed inside this process, since starting Python and importing would flatter the larger class.
"""

import csv
import io
import json
import random
import time
import zipfile
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from bench.harness import Bench, Target, Timings, interleave
from chunkwise.cli import main
from chunkwise.course import bundled_course_dir, load_course
from chunkwise.course.model import Course, Quiz
from chunkwise.render.quiz import question_key

_MANY, _FEW = 2_000, 200
TARGETS = [Target(against="ten_reports_of_200", times=1 / 1.3)]


def _given(quiz: Quiz, right: bool, chance: random.Random) -> str | list[int]:
    correct = [place for place, option in enumerate(quiz.options) if option.correct]
    if quiz.kind in ("number", "text"):
        return quiz.options[correct[0]].content.text if right else str(chance.randrange(10**8, 10**9))
    if quiz.kind == "order":
        return correct if right else correct[1:] + correct[:1]
    return correct if right else [chance.choice([p for p in range(len(quiz.options)) if [p] != correct])]


def _write_class(path: Path, course: Course, learners: int) -> int:
    """Writes a zip in which each learner has done half the lessons. Gives how many marks in it are 1."""
    chance, ones = random.Random(1), 0
    keys = {quiz.id: question_key(quiz) for lesson in course.lessons for quiz in lesson.quizzes}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(learners):
            answers, drafts, results = {}, {}, {}
            for lesson in chance.sample(course.lessons, len(course.lessons) // 2):
                for quiz in lesson.quizzes:
                    ones += (right := chance.random() < 0.7)
                    given = _given(quiz, right, chance)
                    answers[quiz.id] = {"key": keys[quiz.id], "given": given, "right": right, "at": 1}
                for exercise in lesson.exercises:
                    ones += (passed := chance.random() < 0.7)
                    code = f"{exercise.solution.code}# Learner {number}\n"
                    drafts[exercise.id] = {"code": code, "at": 1}
                    results[exercise.id] = {"result": "passed" if passed else "failed", "code": code, "at": 2}
            records = {"answer": answers, "draft": drafts, "result": results}
            progress = {"format": "chunkwise-progress", "version": 2, "course": course.id, "records": records}
            hand_in = {"format": "chunkwise-hand-in", "version": 1, "learner": f"Learner {number}", "at": 3}
            archive.writestr(f"{number}/hand-in.json", json.dumps(hand_in | {"progress": progress}))
    return ones


def measure(bench: Bench) -> Timings:
    course = load_course(bundled_course_dir())
    grades, page = bench.folder / "grades.csv", bench.folder / "report.html"
    options = ["--course", str(course.root), "--csv", str(grades), "--html", str(page)]
    ones = {size: _write_class(bench.folder / f"{size}.zip", course, size) for size in (_MANY, _FEW)}

    def report(size: int) -> float:
        started = time.perf_counter()
        with redirect_stdout(io.StringIO()):
            main(["report", str(bench.folder / f"{size}.zip"), *options])
        elapsed = 1000 * (time.perf_counter() - started)
        _, *rows = csv.reader(grades.read_text(encoding="utf-8-sig").splitlines())
        if len(rows) != size or sum(row.count("1") for row in rows) != ones[size]:
            raise ValueError(f"The report on {size} hand-ins does not have their marks.")
        return elapsed

    report(_FEW)  # Parses the course's files, which are then cached for both sizes.
    trials: dict[str, Callable[[], float]] = {
        "chunkwise": partial(report, _MANY),
        "ten_reports_of_200": lambda: report(_FEW) * _MANY / _FEW,
    }
    return interleave(trials, rounds=3, warm_up=0)
