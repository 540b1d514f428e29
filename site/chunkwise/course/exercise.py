"""From the tokens inside `:::exercise` to a checked `Exercise`, with a version for each language that it has."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from markdown_it.token import Token

from chunkwise.course.fences import EXERCISE_ROLES, LANGUAGES
from chunkwise.course.model import Exercise, Fence, Markdown, Practice, Step, Version
from chunkwise.course.programs import followed, joined
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.tokens import join, line_of, siblings

EXERCISE_OPTIONS = ("rev", "section", "after", "download")
_NO_STATEMENT = re.compile(
    r'''(?:\s|(?:#|//|import |from |using )[^\n;]*+;?|pass\b|\.\.\.|/\*.*?\*/|""".*?""")*+''', re.DOTALL
)


@dataclass
class _Parts:
    """What an exercise holds for one language."""

    task: list[list[Token]] = field(default_factory=list)
    hints: list[Markdown] = field(default_factory=list)
    before: tuple[Step, ...] = ()
    fences: dict[str, list[Fence]] = field(default_factory=lambda: {role: [] for role in (*EXERCISE_ROLES, "tests")})


def steps_before(
    header: Practice, after: str | None, earlier: Mapping[str, tuple[Step, ...]], report: Report
) -> tuple[Step, ...]:
    """`earlier` has the file's C# exercises so far by their IDs, and its C# files by their names."""
    names = [] if after is None else [name.strip() for name in after.split(",")]
    for name in (name for name in names if name not in earlier):
        fix = suggest(name, earlier, "Name one by its ID, or by its file=.")
        report.error(header.line, f"after={quote(name)} is no earlier C# exercise or C# file on this page. {fix}")
    return tuple({step.solution.line: step for name in names for step in earlier.get(name, ())}.values())


def build_exercise(
    header: Practice, options: Mapping[str, str], before: tuple[Step, ...], tokens: list[Token], report: Report
) -> Exercise | None:
    parts = {language: _Parts() for language in LANGUAGES}
    parts["csharp"].before = before
    _sort(tokens, parts, None, report)
    csharp, python = parts["csharp"].fences, parts["python"].fences
    used = [language for language in LANGUAGES if any(parts[language].fences[role] for role in ("starter", "solution"))]
    used = used or ["csharp" if any(csharp.values()) else "python"]
    if before and used != ["csharp"]:
        report.error(header.line, "an exercise with after= is in C# only. Take out its Python version, or after=.")
    for language in parts.keys() - used:
        for role, found in parts[language].fences.items():
            if found and (language, role) != ("python", "check"):
                report.error(found[0].line, f"this fence has no starter to go with. Add ```{language} starter.")
    if not csharp["check"] and not csharp["tests"]:
        csharp["check"] = python["check"]
    versions = [_version(header, language, parts[language], report) for language in used]
    download = options.get("download", "")
    if "download" in options and not re.fullmatch(r"[A-Za-z][\w-]{0,49}", download):
        report.error(header.line, "download= names a folder. Use letters, digits and hyphens, as in download=my-game.")
    elif download and "csharp" not in used:
        report.error(header.line, "download= saves C#, and this exercise has none. Add ```csharp starter, or drop it.")
    return Exercise(tuple(filter(None, versions)), download, **vars(header)) if all(versions) else None


def _roles(token: Token) -> list[str]:
    return [role for role in EXERCISE_ROLES if "fence" in token.meta and role in token.meta["fence"].options]


def _sort(tokens: list[Token], parts: dict[str, _Parts], only: str | None, report: Report) -> None:
    """Hands each element to the languages that it is for. `only` is that of the block which the tokens lie in."""
    for group in siblings(tokens):
        first = group[0]
        if first.type == "language_block" and not only:
            _sort(first.children or [], parts, first.info, report)
            continue
        for role in _roles(first):
            _sort_fence(first.meta["fence"], role, parts, only, report)
        for each in [parts[only]] if only else parts.values():
            if first.type == "blockquote_open":
                each.hints.append(join([group[1:-1]]))
            elif not _roles(first):
                each.task.append(group)
        for token in [*group, *(child for each in group if each.block for child in each.children or ())]:
            if token.type == "language_block":
                report.error(line_of(token), f"':::{token.info}' lies in a list, hint or block. Move it out.")
            elif token is not first and (roles := _roles(token)):
                report.error(line_of(token), f"this '{roles[0]}' fence lies in a list, hint or block. Move it out.")


def _sort_fence(fence: Fence, role: str, parts: dict[str, _Parts], only: str | None, report: Report) -> None:
    language = fence.language
    if language not in LANGUAGES or "include" in fence.options:
        fix = f"Use ```csharp {role} or ```python {role}."
        report.error(fence.line, f"an exercise's {role} is C# or Python, written in place. {fix}")
        language = only or "python"
    if role == "check" and language == "python":
        language = only or language
    elif only and only != language:
        report.error(fence.line, f"this fence is in another language than the ':::{only}' around it. Move it out.")
    parts[language].fences["tests" if (role, fence.language) == ("check", "csharp") else role].append(fence)


def _version(header: Practice, language: str, parts: _Parts, report: Report) -> Version | None:
    name, fences = quote(header.id), parts.fences
    if not parts.task:
        report.error(header.line, f"exercise {name} has no task. Say what to do, above the code.")
    needed = {"starter": fences["starter"], "solution": fences["solution"], "check": fences["check"] + fences["tests"]}
    for role in (role for role, found in needed.items() if not found):
        report.error(header.line, f"exercise {name} has no {role}. Add a fence that opens with ```{language} {role}.")
    for role in ("starter", "check", "tests", "given"):
        for second in fences[role][1:2]:
            report.error(second.line, f"exercise {name} has a second {role.replace('tests', 'check')}. Merge the two.")
    for fence in needed["check"]:
        if _NO_STATEMENT.fullmatch(fence.code):
            report.error(fence.line, f"the check of exercise {name} is empty, so any answer would pass. Write a test.")
    if not all(needed.values()):
        return None

    def own(role: str) -> list[Fence]:
        given = fences["given"][:1]
        return [joined(given, each) if given and "whole" not in each.options else each for each in fences[role]]

    def whole(role: str) -> tuple[Fence, ...]:
        return tuple(followed(each, [step.solution for step in reversed(parts.before)]) for each in own(role))

    tests, check = (next(iter(fences[role]), None) for role in ("tests", "check"))
    answers = whole("starter")[0], whole("solution"), whole("wrong")
    steps = (*parts.before, Step(header.id, own("starter")[0], own("solution")[0]))
    return Version(language, join(parts.task), *answers, tests, check, tuple(parts.hints), steps)
