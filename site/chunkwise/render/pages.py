"""Which pages a course has, and the template and values that make each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from chunkwise.course.model import Course, Heading, LabReference, LabSource, Lesson, Markdown, Page
from chunkwise.language import _
from chunkwise.render.api import api_pages
from chunkwise.render.context import RenderContext
from chunkwise.render.download import lesson_archive
from chunkwise.render.exercise import render_playground
from chunkwise.render.lab import render_lab
from chunkwise.render.lab_card import describe_lab
from chunkwise.render.previews import lab_preview, lesson_preview

PageRenderer = Callable[[RenderContext], str]

NOT_FOUND = "404.html"
_NEARBY_LESSONS = 24


def course_pages(course: Course) -> Iterator[tuple[str, PageRenderer]]:
    """Each page's address, with the function that renders it."""
    yield "", _template("home.html", page=course.pages.get("index"))
    yield "lessons/", _template("lessons.html")
    for index, lesson in enumerate(course.lessons):
        yield f"lessons/{lesson.slug}/", partial(_lesson, index)
    for page in course.pages.values():
        if page.slug != "index":
            yield f"{page.slug}/", partial(_page, page)
    if course.has_api:
        yield from api_pages(course, _nearby(course))
    yield "glossary/", _glossary
    yield "labs/", _gallery
    for lab in course.labs.values():
        yield f"labs/{lab.name}/", partial(_lab, "lab-page.html", lab)
        yield f"labs/{lab.name}/embed/", partial(_lab, "lab-embed.html", lab)
    yield "labs/playground/", _playground
    yield "review/", _template("review.html", section="review")
    yield "progress/", _template("progress.html", section="progress")
    yield NOT_FOUND, _template("not-found.html")


def _template(name: str, **values: object) -> PageRenderer:
    return lambda context: context.template(name, **values)


def _nearby(course: Course, index: int = 0) -> Sequence[Lesson]:
    """The lessons to list beside a page. Listing them all would make a long course's size grow with its square."""
    first = max(0, min(index - _NEARBY_LESSONS // 2, len(course.lessons) - _NEARBY_LESSONS))
    return course.lessons[first : first + _NEARBY_LESSONS]


def _outline(page: Page) -> list[Heading]:
    return [heading for heading in page.headings if heading.level <= 3]


def _page(page: Page, context: RenderContext) -> str:
    template = f"{page.slug}.html" if page.slug in ("errors", "cheat-sheet") else "page.html"
    return context.template(template, page=page, outline=_outline(page), nearby=_nearby(context.course))


def _lesson(index: int, context: RenderContext) -> str:
    lessons = context.course.lessons
    lesson = lessons[index]
    return context.template(
        "lesson.html",
        page=lesson,
        lesson=lesson,
        preview=lesson_preview(context.course, lesson),
        outline=_outline(lesson),
        nearby=_nearby(context.course, index),
        previous=lessons[index - 1] if index > 0 else None,
        next=lessons[index + 1] if index + 1 < len(lessons) else None,
        download=context.publish(f"{lesson.slug}.zip", lesson_archive(lesson)) if lesson.files else None,
    )


def _glossary(context: RenderContext) -> str:
    outline = [Heading(2, part.title, part.anchor, 0) for part in context.course.glossary.sections if part.title]
    return context.template("glossary.html", outline=outline, nearby=_nearby(context.course))


def _playground(context: RenderContext) -> str:
    return context.template(
        "playground.html", title=_("Playground"), section="labs", playground=render_playground(context)
    )


def _gallery(context: RenderContext) -> str:
    course = context.course
    first_use: dict[str, Lesson] = {}
    for lesson in course.lessons:
        for reference in lesson.labs:
            first_use.setdefault(reference.name, lesson)
    cards = {name: (name, describe_lab(lab), first_use.get(name)) for name, lab in course.labs.items()}
    others = [lab for name, lab in course.labs.items() if name not in first_use]
    groups = {
        _("In the lessons"): [cards[name] for name in first_use if name in cards],
        _("More to try"): [cards[lab.name] for lab in others if not lab.bundled],
        _("From the DOTS course"): [cards[lab.name] for lab in others if lab.bundled],
    }
    return context.template("lab-gallery.html", groups=groups)


def _lab(template: str, lab: LabSource, context: RenderContext) -> str:
    return context.template(
        template,
        name=lab.name,
        preview=lab_preview(lab.name),
        about=describe_lab(lab),
        lab=render_lab(
            LabReference(lab.name, {}, Markdown(), lab.path, 1),
            context,
            standalone=True,
            embedded=template == "lab-embed.html",
        ),
        lessons=[lesson for lesson in context.course.lessons if any(use.name == lab.name for use in lesson.labs)],
    )
