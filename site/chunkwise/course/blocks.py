"""Gives each `:::` block its meaning. A quiz, an exercise or a lab becomes one token that holds its model."""

from __future__ import annotations

from collections.abc import Mapping

from markdown_it.token import Token

from chunkwise.course.arguments import check_arguments, parse_arguments
from chunkwise.course.exercise import EXERCISE_OPTIONS, build_exercise, steps_before
from chunkwise.course.fences import LANGUAGES
from chunkwise.course.model import Exercise, Heading, LabReference, Quiz, Reference, Step
from chunkwise.course.names import slugify
from chunkwise.course.practice import read_header
from chunkwise.course.quiz import QUIZ_OPTIONS, build_quiz
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.rules.asides import TONES
from chunkwise.course.tokens import join, line_of, siblings

_KINDS = ("quiz", "exercise", "lab", "note", "tip", "warning", "details", "tabs", "table", "figure", *LANGUAGES)
_PICTURES = ("image", "link_card")


class BlockFolder:
    """Folds one file's blocks, innermost first, and keeps what it finds."""

    def __init__(self, headings: Mapping[str, Heading], report: Report, *, glossary: bool) -> None:
        self._headings, self._report, self._is_glossary = headings, report, glossary
        self.quizzes: list[Quiz] = []
        self.exercises: list[Exercise] = []
        self.labs: list[LabReference] = []
        self.references: list[Reference] = []
        self._steps: dict[str, tuple[Step, ...]] = {}  # What an exercise can come after.

    def fold(self, tokens: list[Token]) -> list[Token]:
        stack: list[list[Token]] = [[]]
        for token in tokens:
            if token.type == "block_open":
                stack.append([token])
            elif token.type == "block_close":
                opening, *contents = stack.pop()
                stack[-1].append(self._block(opening, contents))
            else:
                stack[-1].append(token)
                fence = token.meta.get("fence")
                if fence and fence.language == "csharp" and "file" in fence.options:
                    self._steps[fence.options["file"]] = (Step("", fence, fence),)
        return stack[0]

    def _block(self, opening: Token, contents: list[Token]) -> Token:
        kind, line, report = opening.info, line_of(opening), self._report
        token = Token("broken_block", "div", 0, map=opening.map, info=kind, block=True, children=contents)
        errors = report.errors
        if kind not in _KINDS and kind not in TONES:
            report.error(line, f"unknown block {quote(':::' + kind)}. {suggest(kind, _KINDS)}")
        elif kind in TONES or kind == "details":
            token.meta["open"] = opening.meta.get("open")
            token.type = "details" if kind == "details" else "callout"
        elif kind in LANGUAGES:
            self._language(opening, token)
        elif kind == "tabs":
            self._tabs(opening, token)
        elif kind == "figure":
            self._figure(opening, token)
        elif kind == "table":
            self._table(opening, token)
        elif self._is_glossary:
            report.error(line, f"':::{kind}' cannot be in the glossary. Move it to a lesson or a page.")
        elif model := self._rich(opening, contents):
            token.meta["block"] = model
            # A faulty block is kept for further checks, but never handed to a renderer.
            token.type = "rich_block" if report.errors == errors else "broken_block"
        return token

    def _rich(self, opening: Token, contents: list[Token]) -> Quiz | Exercise | LabReference | None:
        line, report = line_of(opening), self._report
        if opening.info == "lab":
            arguments = parse_arguments(opening.meta["arguments"], line, report)
            if not (name := check_arguments(arguments, "lab", None, line, report)):
                return None
            self.labs.append(LabReference(slugify(name), arguments.options, join([contents]), report.path, line))
            return self.labs[-1]
        if opening.meta["inside"] != "prose":
            report.error(line, f"':::{opening.info}' cannot lie inside a quiz or an exercise. Move it out.")
        if opening.info == "quiz":
            quiz = build_quiz(*read_header(opening, QUIZ_OPTIONS, self._headings, report), contents, report)
            self.quizzes += [quiz] if quiz else []
            return quiz
        header, options = read_header(opening, EXERCISE_OPTIONS, self._headings, report)
        before = steps_before(header, options.get("after"), self._steps, report)
        exercise = build_exercise(header, options, before, contents, report)
        if exercise and exercise.versions[0].language == "csharp":
            self._steps[exercise.id] = exercise.versions[0].steps
        self.exercises += [exercise] if exercise else []
        return exercise

    def _language(self, opening: Token, token: Token) -> None:
        if opening.meta["inside"] == "exercise":
            token.type = "language_block"
        else:
            fix = "Move it into one, and give the exercise a longer fence: '::::exercise'."
            self._report.error(line_of(opening), f"':::{opening.info}' means nothing outside an exercise. {fix}")

    def _tabs(self, opening: Token, token: Token) -> None:
        line, groups = line_of(opening), siblings(token.children or [])
        if opening.meta["arguments"]:
            self._report.error(line, "':::tabs' takes no name or options. Put title=\"…\" on each fence instead.")
        if not groups:
            self._report.error(line, "':::tabs' is empty. Put one code fence in it for each tab.")
        strays = [group[0] for group in groups if group[0].type != "fence"]
        for stray in strays:
            self._report.error(line_of(stray), "':::tabs' holds code fences only. Move this above or below it.")
        if groups and not strays:
            token.type = "tabs"

    def _figure(self, opening: Token, token: Token) -> None:
        """`meta["pictures"]` counts the children that are pictures. The rest are the caption."""
        contents, pictures = token.children or [], []
        while contents and contents[0].type in ("paragraph_open", "drawing"):
            if contents[0].type == "drawing":
                pictures.append(contents.pop(0))
                continue
            spans = contents[1].children or []
            while spans and (spans[0].type in (*_PICTURES, "softbreak") or spans[0].content.isspace()):
                pictures += [span] if (span := spans.pop(0)).type in _PICTURES else []
            if spans:
                break
            del contents[:3]
        if opening.meta["arguments"] or not pictures:
            fix = "Put ![what it shows](file.svg) on the next line, and the caption below that."
            self._report.error(line_of(opening), f"':::figure' stands alone on its line, above a picture. {fix}")
        else:
            token.type, token.meta["pictures"] = "figure", len(pictures)
        contents[:0] = pictures

    def _table(self, opening: Token, token: Token) -> None:
        line = line_of(opening)
        arguments = parse_arguments(opening.meta["arguments"], line, self._report)
        if name := check_arguments(arguments, "table", ["columns"], line, self._report):
            target = f"{name}\n{arguments.options.get('columns', '')}"
            self.references.append(Reference("table", target, line))
            token.type, token.meta["reference"] = "csv_table", (self._report.path, "table", target)
