"""`/api/`: an index of the C# that runs here, and a page of signatures for each namespace."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from chunkwise.course.model import Course, Heading, Lesson
from chunkwise.language import _
from chunkwise.render.api_lessons import Teachers
from chunkwise.render.api_library import library, namespace_address
from chunkwise.render.context import RenderContext


def api_pages(course: Course, nearby: Sequence[Lesson]) -> Iterator[tuple[str, Callable[[RenderContext], str]]]:
    """Each page's address, with the function that renders it."""

    @cache
    def teachers() -> Teachers:
        return Teachers(course.lessons, [each for types in library().values() for each in types])

    def index(context: RenderContext) -> str:
        outline = [Heading(2, name, name, 0) for name in library()]
        return context.template("api.html", namespaces=library(), teachers=teachers(), outline=outline, nearby=nearby)

    def namespace(name: str, context: RenderContext) -> str:
        types = library()[name]
        outline = [Heading(2, each.name, each.name, 0) for each in types]
        return context.template(
            "api-namespace.html", title=name, types=types, teachers=teachers(), outline=outline, nearby=nearby
        )

    yield "api/", index
    for name in library():
        yield namespace_address(name), partial(namespace, name)


def api_entries() -> Iterator[tuple[str, str, str, str]]:
    """For the site's search: each type's address, place, title and text."""
    yield "api/", _("Page"), _("The C# API"), _("Every type and member that runs on this site.")
    for namespace, types in library().items():
        for each in types:
            yield each.address, f"API · {namespace}", each.name, " ".join([each.summary, *each.named_members])
