"""The gettext catalogue for a course's language: its own `locale/CODE.po`, or else one that Chunkwise has."""

from __future__ import annotations

import io
import re
from pathlib import Path

from chunkwise.course.files import FileCache, FileError, is_inside, read_text
from chunkwise.course.labs import OUTSIDE
from chunkwise.course.model import Problem
from chunkwise.course.report import Report, quote
from chunkwise.language import CATALOGUES, ENGLISH, Words, compile_words

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{\w+\}|[{}]")


def read_language(root: Path, written: str, line: int, settings: Report) -> tuple[str, Words]:
    """The language's tag, for `<html lang>`, and its words. `de-CH` falls back on `de`."""
    code = written.strip().replace("_", "-")
    if not _CODE.fullmatch(code):
        settings.error(line, f'{quote(written)} is not a language\'s code. Write language = "de" for German.')
        return "en", ENGLISH
    main = code.partition("-")[0].lower()
    for path in (root / f"locale/{code}.po", root / f"locale/{main}.po", CATALOGUES / f"{main}.po"):
        if path == CATALOGUES / "en.po":
            return code, ENGLISH
        if path.is_file() and path.parent != CATALOGUES and not is_inside(path, root):
            settings.problems.append(Problem(path, 1, OUTSIDE))
            return code, ENGLISH
        if path.is_file():
            words, problems = _read(path)
            settings.problems += problems
            return code, words
    fix = f"Copy {CATALOGUES / 'en.po'} to locale/{main}.po in the course, and translate it."
    settings.warning(line, f"there is no catalogue for {quote(code)}, so buttons and messages stay English. {fix}")
    return code, ENGLISH


def _read_catalogue(path: Path) -> tuple[Words, list[Problem]]:
    from babel.messages.pofile import PoFileError, read_po

    report = Report(path)
    try:
        catalogue = read_po(io.StringIO(read_text(path, report)), abort_invalid=True)
        catalogue.charset = "utf-8"
        for message in list(catalogue)[1:]:
            english, translated = ("".join(each or "") for each in (message.id, message.string))
            allowed = {*_PLACEHOLDER.findall(english), *["{count}"] * message.pluralizable}
            if stray := sorted(set(_PLACEHOLDER.findall(translated)) - allowed):
                cause = f"this translation has {quote(stray[0])}, which the English lacks, so it is not used."
                report.warning(message.lineno or 1, f"{cause} Keep each {{name}} as it is.")
                message.flags.add("fuzzy")
        return compile_words(catalogue), report.problems
    except FileError as error:
        report.error(error.line, str(error))
    except (PoFileError, ValueError, LookupError, ArithmeticError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else 1
        report.error(line, f"this is not a valid gettext catalogue ({quote(error)}). Mend it in a PO editor.")
    return ENGLISH, report.problems


_read = FileCache(_read_catalogue)
