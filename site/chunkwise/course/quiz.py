"""From the tokens inside `:::quiz` to a checked `Quiz`."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from markdown_it.token import Token

from chunkwise.course.model import Option, Practice, Quiz, QuizKind
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.tokens import join, line_of, siblings

QUIZ_OPTIONS = ("type", "tolerance", "rev", "section")
_KINDS: dict[str, QuizKind] = {kind: kind for kind in ("single", "multiple", "number", "text", "order")}
_NUMBER = re.compile(r"[-+]?(?:(?:[1-9]\d{0,2}(?:[, _'’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?", re.ASCII)
_Group = list[Token]


def normalise_text(text: str) -> str:
    """A typed answer or its key, without the differences of case and spacing that do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def parse_number(text: str) -> float | None:
    """`16,384`, `16 384` and `16384` are one number. `1,5` is none, since it could be read two ways."""
    if any(unicodedata.category(character) == "No" for character in text):
        return None  # Normalising would turn 2¹⁴ into 214.
    text = normalise_text(text).replace("−", "-")
    value = float(re.sub("[, _'’]", "", text)) if _NUMBER.fullmatch(text) else math.inf
    return value if math.isfinite(value) else None


def build_quiz(header: Practice, given: Mapping[str, str], tokens: list[Token], report: Report) -> Quiz | None:
    line, name = header.line, quote(header.id)
    declared = given.get("type", "").lower()
    if declared and declared not in _KINDS:
        report.error(line, f"unknown quiz type {quote(declared)}. {suggest(declared, _KINDS)}")
        return None
    split = _split_order if declared == "order" else _split_choices
    question, options, reason = split(siblings(tokens), report)
    right = sum(option.correct for option in options)
    kind = _KINDS[declared or ("multiple" if right > 1 else "single")]

    if not question:
        report.error(line, f"quiz {name} has no question. Write it above the list.")
    if kind == "order" and len(options) < 2:
        report.error(line, f"quiz {name} has nothing to put in order. Add a numbered list of two or more items.")
    elif not options:
        fix = "Add a list of '- [x] right' and '- [ ] wrong', or type=order for a numbered list."
        report.error(line, f"quiz {name} has no options, so no right answer. {fix}")
    elif not right:
        report.error(line, f"quiz {name} has no right answer. Mark one with [x].")
    elif kind == "single" and right > 1:
        report.error(line, f"quiz {name} is type=single but has {right} right answers. Keep one, or drop the type.")
    elif kind == "single" and len(options) == 1:
        report.error(line, f"quiz {name} has one option only. Add a wrong one, or type=number or type=text.")

    tolerance = _tolerance(given.get("tolerance"), line, kind, report)
    if kind in ("number", "text"):
        options = [_with_key(option, kind, report) for option in options]
    _check_distinct(options, kind, tolerance, report)
    reasons = join(_unquote(group) for group in reason)
    return Quiz(kind, join(question), tuple(options), reasons, tolerance, **vars(header))


def _unquote(group: _Group) -> _Group:
    return group[1:-1] if group[0].type == "blockquote_open" else group


def _is_option_list(group: _Group) -> bool:
    return group[0].type.endswith("list_open") and any("correct" in item[0].meta for item in siblings(group[1:-1]))


def _split_choices(groups: list[_Group], report: Report) -> tuple[list[_Group], list[Option], list[_Group]]:
    lists = [index for index, group in enumerate(groups) if _is_option_list(group)]
    if not lists:
        return groups, [], []
    # Changing the bullet, or leaving a reason unindented, splits what the author sees as one list.
    items: list[tuple[Token, list[_Group]]] = []
    stop = lists[-1] + 1
    quoted_outside = any(group[0].type == "blockquote_open" for group in groups[lists[0] : stop])
    if quoted_outside and stop < len(groups) and groups[stop][0].type == "blockquote_open":
        stop += 1
    for group in groups[lists[0] : stop]:
        if _is_option_list(group):
            items += [(item[0], siblings(item[1:-1])) for item in siblings(group[1:-1])]
        else:
            items[-1][1].append(group)
    for opening, _ in items:
        if "correct" not in opening.meta:
            report.error(line_of(opening), "this option has no box. Start it with '[x] ' if right or '[ ] ' if wrong.")
    options = [_option(opening, parts, opening.meta.get("correct", False), report) for opening, parts in items]
    return groups[: lists[0]], options, groups[stop:]


def _split_order(groups: list[_Group], report: Report) -> tuple[list[_Group], list[Option], list[_Group]]:
    lists = [index for index, group in enumerate(groups) if group[0].type == "ordered_list_open"]
    if not lists:
        return groups, [], []
    items = siblings(groups[lists[-1]][1:-1])
    options = [_option(item[0], siblings(item[1:-1]), True, report) for item in items]
    return groups[: lists[-1]], options, groups[lists[-1] + 1 :]


def _option(opening: Token, parts: list[_Group], correct: bool, report: Report) -> Option:
    quoted = next((index for index, part in enumerate(parts) if part[0].type == "blockquote_open"), len(parts))
    if quoted == 0:
        report.error(line_of(opening), "this option is empty. Give it text; write \\> if that starts with '>'.")
    return Option(join(parts[:quoted]), correct, join(_unquote(part) for part in parts[quoted:]), line_of(opening))


def _tolerance(text: str | None, line: int, kind: QuizKind, report: Report) -> float:
    if text is None:
        return 0.0
    tolerance = parse_number(text)
    if kind != "number":
        report.error(line, "tolerance= is for numbers only. Add type=number, or remove it.")
    elif tolerance is None or tolerance < 0:
        report.error(line, f"the tolerance {quote(text)} is not a number of 0 or more. Write one such as 0.5.")
    return tolerance or 0.0


def _with_key(option: Option, kind: QuizKind, report: Report) -> Option:
    text = option.content.text
    value = normalise_text(text) if kind == "text" else parse_number(text)
    if value is None and text and not text.startswith("{calc}"):
        fix = "Write digits alone, such as 16,384 or 0.5, and put any unit in the question."
        report.error(option.line, f"{quote(text)} is not a number. {fix}")
    return replace(option, value=value)


def _check_distinct(options: list[Option], kind: QuizKind, tolerance: float, report: Report) -> None:
    """Report an answer that is both right and wrong, or offered twice."""
    seen: dict[object, Option] = {}
    accepted = [option.value for option in options if option.correct and isinstance(option.value, float)][:50]
    for option in options:
        key = option.content.text if option.value is None else option.value
        earlier = seen.setdefault(key, option)
        if isinstance(key, float) and not option.correct and any(abs(key - value) <= tolerance for value in accepted):
            report.error(option.line, "this mistake would be accepted as right. Change it, or lower the tolerance.")
        elif earlier is option or key == "" or kind == "order":
            continue
        elif earlier.correct != option.correct:
            cause = f"this answer is also at line {earlier.line}, once right and once wrong."
            report.error(option.line, f"{cause} Change one{': typed answers ignore case' if kind == 'text' else ''}.")
        elif option.value is None:
            report.warning(option.line, f"this option repeats the one at line {earlier.line}. Remove one.")
