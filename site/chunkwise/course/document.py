"""From one Markdown file to a `Document`, knowing nothing of the rest of the course."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path
from typing import Literal

from markdown_it.token import Token

from chunkwise.course.blocks import BlockFolder
from chunkwise.course.fences import read_fence
from chunkwise.course.files import FileError, read_text
from chunkwise.course.front_matter import split_front_matter
from chunkwise.course.leftovers import check_code
from chunkwise.course.maths import typeset
from chunkwise.course.model import Document, Fence, Heading, Markdown, Problem, Reference, Section
from chunkwise.course.names import heading_anchor, unused
from chunkwise.course.programs import assemble_programs, is_hidden
from chunkwise.course.report import Report, quote
from chunkwise.course.rules import PARSER
from chunkwise.course.rules.block import MAX_DEPTH, TOO_DEEP
from chunkwise.course.spans import read_spans
from chunkwise.course.tokens import inline_text, line_of, plain_text

_LINE_OPENING = re.compile(r"^(?:[ \t\xa0>]|(?:[-*+]|#{1,6}|\d{1,9}[.)]|:{3,}\w*)(?=[ \xa0]))++", re.MULTILINE)
_CONTAINERS = ("block_", "blockquote_", "list_item_", "footnote_open", "footnote_close")


def read_document(path: Path, *, glossary: bool = False) -> Document:
    """Read a lesson, a page or a glossary file."""
    report = Report(path)
    try:
        return _parse(read_text(path, report), report, glossary)
    except FileError as error:
        return Document(path, "", "", {}, Markdown(), problems=(Problem(path, error.line, str(error)),))


def _parse(text: str, report: Report, glossary: bool) -> Document:
    if not text.strip():
        report.warning(1, "this file is empty. Write in it, or remove it.")
    front_matter, text = split_front_matter(_tidy(text), report)
    tokens = PARSER.parse(text, {"report": report, "glossary": glossary})
    survey = _Survey(tokens, report)
    programs = assemble_programs(survey.fences, report)
    tokens = [token for token in tokens if not ("fence" in token.meta and is_hidden(token.meta["fence"]))]
    for token in tokens:
        if token.type == "fence" and "run" in token.meta["fence"].options:
            token.meta["program"] = programs.get(token.meta["fence"].line)
    title, title_anchor = str(front_matter.get("title", "")), ""
    if not glossary:
        title, title_anchor = _take_title(tokens, title)
    folder = BlockFolder(survey.headings, report, glossary=glossary)
    tokens = folder.fold(tokens)
    sections = _sections(tokens)
    anchors = {f"quiz-{quiz.id}" for quiz in folder.quizzes} | {f"exercise-{item.id}" for item in folder.exercises}
    return Document(
        report.path,
        title,
        title_anchor,
        front_matter,
        Markdown(tuple(tokens), "\n".join(section.text for section in sections)),
        headings=tuple(section.heading for section in sections if section.heading),
        anchors=frozenset(anchors | survey.anchors),
        sections=sections,
        quizzes=tuple(folder.quizzes),
        exercises=tuple(folder.exercises),
        labs=tuple(folder.labs),
        fences=tuple(fence for fence in survey.fences if not is_hidden(fence)),
        programs=tuple(programs.values()),
        references=(*survey.references, *folder.references),
        problems=tuple(report.problems),
    )


def _tidy(text: str) -> str:
    """End the last line; and where most lines end in spaces, take those for padding and not for line breaks."""
    if "\xa0" in text:  # Text pasted from a web page has no-break spaces where Markdown needs plain ones.
        text = _LINE_OPENING.sub(lambda found: found[0].replace("\xa0", " "), text)
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    padded_end = any(
        line.endswith((" ", "\t")) and not after.strip() for line, after in zip(lines, [*lines[1:], ""], strict=True)
    )
    if padded_end and 2 * sum(line.endswith((" ", "\t")) for line in filled) > len(filled):
        text = "\n".join(line.rstrip(" \t") for line in lines)
    return text if text.endswith("\n") else text + "\n"


class _Survey:
    """One walk over a file's tokens, in reading order, which gathers its headings, fences and references."""

    def __init__(self, tokens: list[Token], report: Report) -> None:
        self.headings: dict[str, Heading] = {}
        self.anchors: set[str] = set()
        self.fences: list[Fence] = []
        self.references: list[Reference] = []
        self._report = report
        self._anchor_uses: Counter[str] = Counter()
        self._file_lines: dict[str, int] = {}
        inside: list[Literal["prose", "quiz", "exercise"]] = ["prose"]
        section, depth = None, 0
        for index, token in enumerate(tokens):
            if token.type.startswith(_CONTAINERS):
                depth += token.nesting
                if token.nesting > 0 and depth == MAX_DEPTH + 1:
                    report.error(line_of(token), TOO_DEEP)
            if token.type == "inline":
                self.references += read_spans(token.children or [], line_of(token), report)
                self.anchors.update(str(child.attrs["id"]) for child in token.children or () if "id" in child.attrs)
            elif token.type == "element" and "id" in token.attrs:
                self.anchors.add(str(token.attrs["id"]))
            elif token.type == "math_block" or (token.type == "fence" and token.info.strip() == "math"):
                token.type, token.meta["display"] = "maths", True
                typeset(token, line_of(token), report)
            elif token.type == "heading_close":
                heading = self._heading(tokens[index - 2], tokens[index - 1])
                section = heading if depth == 0 and heading.level > 1 else section
            elif token.type in ("fence", "code_block"):
                self._fence(token, inside[-1])
            elif token.type == "block_open":
                token.meta |= {"section": section, "inside": inside[-1]}
                inside.append(
                    "quiz" if token.info == "quiz" else "exercise" if token.info == "exercise" else inside[-1]
                )
            elif token.type == "block_close":
                inside.pop()

    def _heading(self, opening: Token, inline: Token) -> Heading:
        text = inline_text(inline.children or ()).strip()
        wanted = str(opening.attrs.get("id", "")) or heading_anchor(text)
        anchor = unused(wanted, self.headings, start=max(1, self._anchor_uses[wanted]))
        self._anchor_uses[wanted] += 1
        opening.attrs["id"] = anchor
        self.anchors.add(anchor)
        heading = Heading(int(opening.tag[1]), text, anchor, line_of(opening))
        self.headings[anchor] = opening.meta["heading"] = heading
        return heading

    def _fence(self, token: Token, inside: Literal["prose", "quiz", "exercise"]) -> None:
        fence = token.meta["fence"] = read_fence(token, inside, self._report)
        check_code(fence, token.type == "code_block", self._report)
        if token.type == "fence":
            self.fences.append(fence)
        if "include" in fence.options:
            token.meta["reference"] = (self._report.path, "include", fence.options["include"])
            self.references.append(Reference("include", fence.options["include"], fence.line))
        if name := fence.options.get("file"):
            earlier = self._file_lines.setdefault(name.lower(), fence.line)
            if earlier != fence.line:
                self._report.error(fence.line, f"the file {quote(name)} is also at line {earlier}. Rename one.")


def _take_title(tokens: list[Token], given: str) -> tuple[str, str]:
    """The title and its anchor. The heading that gives it leaves the body, since the page prints the title."""
    anchor = ""
    index = next((index for index, token in enumerate(tokens) if "heading" in token.meta and token.level == 0), None)
    if index is not None:
        heading = tokens[index].meta["heading"]
        given = given or heading.text
        has_link = any(
            child.type in ("link_open", "image", "link_card", "footnote_ref") or "id" in child.attrs
            for child in tokens[index + 1].children or ()
        )
        if heading.text == given and (heading.level == 1 or index == 0) and not has_link:
            anchor = heading.anchor
            del tokens[index : index + 3]
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"
    return given, anchor


def _sections(tokens: list[Token]) -> tuple[Section, ...]:
    starts = [index for index, token in enumerate(tokens) if "heading" in token.meta and token.level == 0]
    stops = [*starts, len(tokens)]
    opening = plain_text(tokens[: stops[0]])
    sections = [Section(None, opening)] if opening else []
    for start, stop in zip(starts, stops[1:], strict=True):
        heading = tokens[start].meta["heading"]
        shown = Heading(int(tokens[start].tag[1]), heading.text, heading.anchor, heading.line)
        sections.append(Section(shown, plain_text(tokens[start + 3 : stop])))
    return tuple(sections)
