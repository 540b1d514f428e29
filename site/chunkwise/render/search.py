"""The text that the browser's search indexes: one entry for each section, term, lab and C# type."""

from __future__ import annotations

import json
from collections.abc import Iterator

from chunkwise.course.model import Course, Lesson
from chunkwise.language import _
from chunkwise.render.api import api_entries
from chunkwise.render.lab_card import describe_lab


def search_entries(course: Course) -> bytes:
    """JSON of each entry's address, place in the course, title and text, with a term's other spellings."""
    spellings = {term.address: {"also": term.also} for term in course.glossary.terms.values() if term.also}
    entries = [
        {"address": address.removeprefix("/"), "place": place, "title": title, "text": text}
        | spellings.get(address, {})
        for address, place, title, text in _entries(course)
    ]
    return json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()


def _entries(course: Course) -> Iterator[tuple[str, str, str, str]]:
    for page in (*course.lessons, *course.pages.values()):
        kind = _("Lesson {number}", number=page.number) if isinstance(page, Lesson) else _("Page")
        opening = [section.text for section in page.document.sections if section.heading is None]
        yield page.address, kind, page.title, " ".join([page.summary, *opening]).strip()
        for section in page.document.sections:
            if heading := section.heading:
                yield f"{page.address}#{heading.anchor}", f"{kind} · {page.title}", heading.text, section.text
    for term in course.glossary.terms.values():
        also = f" {_('Also')}: {', '.join(term.also)}." if term.also else ""
        yield term.address, _("Glossary"), term.name, term.definition.text + also
    for name, lab in course.labs.items():
        about = describe_lab(lab)
        yield f"labs/{name}/", _("Lab"), f"{name}: {about.title}" if about.title != name else name, about.summary
    if course.has_api:
        yield from api_entries()
