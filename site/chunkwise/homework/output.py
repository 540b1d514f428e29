"""The grade book as a CSV file, and as a page that needs no other file and runs no script."""

from __future__ import annotations

import csv
import io
import re
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from chunkwise.errors import ChunkwiseError
from chunkwise.homework.gradebook import Gradebook, blocks_of
from chunkwise.language import TEMPLATE_FUNCTIONS, _, speaking

# Excel splits a line at semicolons in many countries, so a cell can also begin after one.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-=+@－＝＋＠])""")
# Numbers, dates and times, which a spreadsheet would rewrite. A short whole number comes through as it is.
_REWRITTEN = re.compile(r"(?![1-9]\d{0,10}$)\d[\d .,:/%-]*(?:e[-+]?\d+)?", re.IGNORECASE)


def write_csv(book: Gradebook, path: Path) -> None:
    names = [block.id for page in book.pages for block in blocks_of(page)]
    cells = {True: "1", False: "0", None: ""}
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["learner", *names])
    for learner in book.learners:
        writer.writerow([_as_text(learner.name), *(cells[learner.scores.get(name)] for name in names)])
    # Without the byte order mark, Excel reads the file in the system's code page.
    _write(path, out.getvalue().encode("utf-8-sig"))


def write_html(book: Gradebook, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader("chunkwise"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["moment"] = _moment
    environment.globals.update(TEMPLATE_FUNCTIONS)
    with speaking(book.course.words):
        page = environment.get_template("class-report.html").render(book=book, course=book.course)
    # A browser's strings, and so a learner's code, can hold half of a surrogate pair.
    _write(path, page.encode(errors="replace"))


def _as_text(name: str) -> str:
    """A name that a spreadsheet will neither run nor rewrite."""
    return f"'{name}" if _REWRITTEN.fullmatch(name) else _FORMULA_START.sub("'", name)


def _moment(milliseconds: float) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M} UTC" if milliseconds else _("never")


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        fix = "Close it if a spreadsheet has it open, or name another file."
        raise ChunkwiseError(f"{path} cannot be written: {error.strerror}. {fix}") from None
