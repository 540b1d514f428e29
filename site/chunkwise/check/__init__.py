"""`chunkwise check`: everything that loading finds, then what only running the author's code can."""

from __future__ import annotations

from pathlib import Path

from chunkwise.check.browser import missing_imports, remote_images
from chunkwise.check.plan import plan_trials
from chunkwise.check.trials import run_trials
from chunkwise.course import load_course
from chunkwise.course.model import Course, LabSource, Problem

__all__ = ["check_course"]

_PARTS = ("lessons", "glossary", "labs", "pages")


def check_course(path: str | Path, *, compile_csharp: bool = False, messages: bool = False) -> list[Problem]:
    """Every problem in a course, in order of file and line.

    Given a file or folder inside a course, it keeps to that and to the labs that it shows. `compile_csharp`
    turns that setting on. With `messages`, a note quotes what a learner reads for each starter and wrong answer.
    """
    given = Path(path).absolute()
    # A file is not resolved, so that a link to somewhere else is still checked as part of its own course.
    target = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
    if not target.exists():
        return [Problem(target, 1, "there is no such file or folder. Name a course's folder, or a file in one.")]
    root = _course_of(target)
    if root is None:
        return [Problem(target, 1, "this file is in no course. Put it in a folder called lessons, and check that.")]
    course = load_course(root)
    pages = [page for page in course.pages_by_path.values() if page.path.is_relative_to(target)]
    shown = {reference.name for page in pages for reference in page.labs}
    labs = [lab for lab in course.labs.values() if lab.name in shown or _is_chosen(lab, target)]
    problems = [problem for problem in (*course.problems, *remote_images(course)) if _concerns(problem, target, course)]
    problems += missing_imports(root, pages, labs)
    problems += run_trials(plan_trials(pages, labs, compile_csharp=compile_csharp or course.compile_csharp))
    return sorted({problem for problem in problems if messages or problem.severity != "note"})


def _course_of(target: Path) -> Path | None:
    if (target / "lessons").is_dir():
        return target
    for folder in (target, *target.parents):
        if folder.name in _PARTS and (folder.parent / "lessons").is_dir():
            return folder.parent
    return target if target.is_dir() else target.parent if target.name == "course.toml" else None


def _is_chosen(lab: LabSource, target: Path) -> bool:
    return not lab.bundled and any(file.is_relative_to(target) for file in lab.files.values())


def _concerns(problem: Problem, target: Path, course: Course) -> bool:
    """Whether a problem is in `target`, or in the definition of a term that a lesson there brings in."""
    if problem.path.is_relative_to(target):
        return True
    lesson = next((lesson for lesson in course.lessons if lesson.path == target), None)
    return bool(lesson and any(course.glossary.terms[slug].path == problem.path for slug in lesson.new_terms))
