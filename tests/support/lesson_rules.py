"""The rules that every lesson of the DOTS course keeps. Each yields one located sentence for each breach."""

import importlib
import linecache
import sys
import traceback
from collections import Counter
from pathlib import Path
from types import ModuleType

from chunkwise.course.tokens import inline_text
from labkit import find_labs
from minidots.csharp import syntax

ROOT = Path(__file__).parents[2]
WORDS = (1200, 2200)

_scanner = importlib.import_module(find_labs(ROOT / "labs")["version-traps"].lab_class.__module__ + ".scanner")


def _at(lesson, line, message):
    return f"{lesson.path.name}:{line}: {message}"


def _csharp(lesson):
    return [fence for fence in lesson.fences if fence.language.lower() in ("csharp", "cs", "c#")]


def csharp_parses(lesson):
    """A `file=` fence is a whole file. Any other may also be members or statements."""
    for fence in _csharp(lesson):
        for error in syntax.parse(fence.code, fragment="file" not in fence.options).diagnostics[:1]:
            advice = f"this C# does not parse. {error.message} Write an omission as a comment."
            yield _at(lesson, fence.line + error.line, advice)


def csharp_is_current(lesson):
    """A type that any current fence of the lesson declares is the lesson's own in all of them."""
    fences = [fence for fence in _csharp(lesson) if "outdated" not in fence.options]
    own = set().union(*(_scanner.declared_types(fence.code) for fence in fences))
    for fence in fences:
        for finding in _scanner.scan(fence.code).findings:
            if finding.trap.words[0] not in own:
                advice = f"{finding.trap.old} is outdated. Use {finding.trap.now}, or mark the fence `outdated`."
                yield _at(lesson, fence.line + finding.line, advice)


def python_runs(lesson):
    """The fences share one module, in order. Exercises, questions and excerpts from labs are not run here."""
    module = sys.modules["lesson_fences"] = ModuleType("lesson_fences")
    try:
        for fence in lesson.fences:
            if fence.language.lower() not in ("python", "py") or fence.inside != "prose" or "include" in fence.options:
                continue
            # Padded so that tracebacks, and the job compiler, find the code at its lines in the lesson.
            code = "\n" * fence.line + fence.code
            name = f"<{lesson.slug} fence at line {fence.line}>"
            linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
            try:
                exec(compile(code, name, "exec"), vars(module))
            except (Exception, SystemExit) as error:
                lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name]
                line = lines[-1] if lines else getattr(error, "lineno", fence.line)
                yield _at(lesson, line, f"this Python fails with {type(error).__name__}: {error}")
                return
    finally:
        del sys.modules["lesson_fences"]


def prose_length(lesson):
    """Counts the running text, headings, tables and folded answers: not fences, questions, exercises or captions."""
    text = " ".join(inline_text(token.children) for token in lesson.body.tokens if token.type == "inline")
    words = sum(any(letter.isalnum() for letter in word) for word in text.split())
    if not WORDS[0] <= words <= WORDS[1]:
        yield _at(lesson, 1, f"has {words:,} words of prose. A lesson has {WORDS[0]:,} to {WORDS[1]:,}.")


def enough_questions(lesson):
    kinds = sorted({quiz.kind for quiz in lesson.quizzes})
    if len(lesson.quizzes) < 8:
        yield _at(lesson, 1, f"has {len(lesson.quizzes)} questions. A lesson has 8 or more.")
    if len(kinds) < 3:
        yield _at(lesson, 1, f"has questions of the types {kinds}. A lesson has 3 types or more.")


def every_option_has_a_reason(lesson):
    for quiz in lesson.quizzes:
        if quiz.kind == "order":
            if not quiz.reason:
                yield _at(lesson, quiz.line, f"{quiz.id} needs a quotation after its list, as the reason.")
            continue
        # Other spellings of a typed answer share the reason of the first.
        explained = quiz.kind in ("text", "number") and any(option.correct and option.reason for option in quiz.options)
        for option in quiz.options:
            if not option.reason and not (option.correct and explained):
                yield _at(lesson, option.line, "this option needs a reason, as a quotation beneath it.")


def two_full_exercises(lesson):
    if len(lesson.exercises) < 2:
        yield _at(lesson, 1, f"has {len(lesson.exercises)} exercises. A lesson has 2.")
    for exercise in lesson.exercises:
        if len({wrong.code for wrong in exercise.wrong}) < 2:
            yield _at(lesson, exercise.line, f"{exercise.id} needs two different `wrong` answers.")
        if not exercise.hints:
            yield _at(lesson, exercise.line, f"{exercise.id} needs hints, as quotations.")


def names_its_version(lesson):
    if not any(letter.isdigit() for letter in lesson.checked):
        yield _at(lesson, 1, "needs a version in its front matter, such as `checked: Entities 1.4`.")


def _single_choices(lesson):
    """Each single-choice question, with the index of its right option."""
    singles = [quiz for quiz in lesson.quizzes if quiz.kind == "single"]
    return [(quiz, [option.correct for option in quiz.options].index(True)) for quiz in singles]


def length_gives_nothing_away(lesson):
    """A right option that only ties for longest gives nothing away."""
    questions, longest = _single_choices(lesson), []
    for quiz, right in questions:
        lengths = [len(option.content.text) for option in quiz.options]
        if lengths.pop(right) > max(lengths, default=0):
            longest.append(quiz.id)
    if len(longest) > 0.4 * len(questions):
        count = f"{len(longest)} of {len(questions)} single-choice questions"
        yield _at(lesson, 1, f"the right option is the longest in {count}, over 40 per cent: {', '.join(longest)}.")


def position_gives_nothing_away(lesson):
    """No one place, counting "last" as a place, is right in over half of the questions (rounded up)."""
    questions = _single_choices(lesson)
    places = Counter(f"number {right + 1}" for _, right in questions)
    places["last"] = sum(right == len(quiz.options) - 1 for quiz, right in questions)
    place, count = places.most_common(1)[0]
    if count > (len(questions) + 1) // 2:
        yield _at(lesson, 1, f"the right option is {place} in {count} of {len(questions)} single-choice questions.")


RULES = (
    csharp_parses,
    csharp_is_current,
    python_runs,
    prose_length,
    enough_questions,
    every_option_has_a_reason,
    two_full_exercises,
    names_its_version,
    length_gives_nothing_away,
    position_gives_nothing_away,
)
