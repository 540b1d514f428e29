"""The data behind the review and progress pages: the course's outline, its cards, and the same cards for Anki."""

from __future__ import annotations

import csv
import html
import io
import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from chunkwise.course.model import Course, Lesson, Page, Quiz, Term
from chunkwise.render.quiz import question_key, render_quiz, shown_options

if TYPE_CHECKING:
    from chunkwise.render.context import RenderContext

__all__ = ["course_data"]

# Anki cannot follow the site's own addresses. All of this HTML is ours, with the author's text escaped.
_LINK_TAG = re.compile(r"</?a\b[^>]*>")
_DRAWING = re.compile(r'<span class="drawing"[^>]*? aria-label="([^"]*)".*?</svg></span>', re.DOTALL)
_IMAGE_TAG = re.compile(r'<img\b[^>]*?\balt="([^"]*)"[^>]*>')


def course_data(context: RenderContext) -> dict[str, bytes]:
    """Files that scripts and links expect at fixed addresses, by address."""
    return {
        "progress/outline.json": _json([_outline(page, context) for page in _pages(context.course)]),
        "review/deck.json": _json(_deck(context)),
        "review/anki.txt": _anki(context).encode(),
    }


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _pages(course: Course) -> list[Page]:
    return [*course.lessons, *(page for page in course.pages.values() if page.quizzes)]


def _terms(course: Course) -> Iterator[Term]:
    return (term for term in course.glossary.terms.values() if term.lessons)


def _outline(page: Page, context: RenderContext) -> dict[str, object]:
    return {
        "lesson": page.slug if isinstance(page, Lesson) else None,
        "title": page.title,
        "url": context.url(page.address),
        "questions": [
            {"id": quiz.id, "key": question_key(quiz), "topic": _topic(quiz, context)} for quiz in page.quizzes
        ],
        "exercises": [exercise.id for exercise in page.exercises],
        "terms": page.terms if isinstance(page, Lesson) else [],
    }


def _topic(quiz: Quiz, context: RenderContext) -> dict[str, str]:
    page, heading = context.course.topic(quiz)
    return {
        "title": heading.text if heading else page.title,
        "page": page.title,
        "url": context.url(page.address) + (f"#{heading.anchor}" if heading else ""),
    }


def _deck(context: RenderContext) -> dict[str, str]:
    questions = {
        f"quiz/{quiz.id}": render_quiz(quiz, context) for page in _pages(context.course) for quiz in page.quizzes
    }
    terms = {f"term/{term.slug}": context.template("term_card.html", term=term) for term in _terms(context.course)}
    return {**questions, **terms}


def _anki(context: RenderContext) -> str:
    """Anki's text format. The first column lets a later import update a note rather than repeat it."""
    course = context.course
    out = io.StringIO()
    out.write("#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#tags column:4\n")
    out.write(f"#deck:{' '.join(course.title.split())}\n")
    writer = csv.writer(out, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)

    def write(card: str, front: str, back: str, tag: str) -> None:
        writer.writerow([f"{course.id}/{card}", _portable(front), _portable(back), tag])

    for page in _pages(course):
        for quiz in page.quizzes:
            front, back = (
                context.template("anki_question.html", quiz=quiz, options=shown_options(quiz), side=side)
                for side in ("front", "back")
            )
            write(f"quiz/{quiz.id}", front, back, page.slug)
    for term in _terms(course):
        write(f"term/{term.slug}", html.escape(term.name), context.html(term.definition), f"glossary {term.lessons[0]}")
    return out.getvalue()


def _portable(markup: str) -> str:
    """One line of HTML that needs nothing from the site. Line breaks become references, so code keeps its lines."""
    standalone = _IMAGE_TAG.sub(r"[\1]", _DRAWING.sub(r"[\1]", _LINK_TAG.sub("", str(markup))))
    return standalone.strip().replace("\n", "&#10;").replace("\t", "&#9;")
