"""Reads one hand-in file or plain export. docs/progress-format.md describes both; `site/web/progress/` writes them."""

from __future__ import annotations

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from chunkwise.homework.sources import Source

_HAND_IN, _EXPORT = "chunkwise-hand-in", "chunkwise-progress"
_NEWEST_VERSION = {_HAND_IN: 1, _EXPORT: 2}
_LONGEST_NAME = 200
_ASK_AGAIN = "Ask for a new one from the course's progress page."
# Control characters, halves of surrogate pairs, and the marks that turn the direction of the text after them.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_MOODLE_FOLDER = re.compile(r"(.+?)_\d+_assignsubmission_")

Time = Annotated[float, Field(ge=0, le=253_370_764_800_000)]
"""Milliseconds since 1970, up to the year 9999."""
Places = Annotated[list[int], Field(max_length=1_000)]


class UnusableFileError(Exception):
    """The message gives the cause and the fix."""


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Key(_Shape):
    """A question as it was when it was answered."""

    type: Literal["choice", "order", "number", "text"]
    rev: int
    options: Annotated[list[str], Field(max_length=1_000)]
    right: Places


class Answer(_Shape):
    """A first attempt. The file's own verdict on it is never read."""

    key: Key
    given: str | Places
    at: Time

    @model_validator(mode="after")
    def _fits_its_key(self) -> Self:
        if isinstance(self.given, str) != (self.key.type in ("number", "text")):
            raise ValueError("the answer is not of the question's type")
        if isinstance(self.given, list) and len(set(self.given) & set(range(len(self.key.options)))) < len(self.given):
            raise ValueError("the answer names options that the question lacks")
        return self


class Draft(_Shape):
    code: str
    at: Time


class Result(_Shape):
    result: Literal["passed", "failed", "stopped"]
    code: str | None = None
    at: Time


class Records(_Shape):
    answer: dict[str, Answer] = {}
    draft: dict[str, Draft] = {}
    result: dict[str, Result] = {}


class _Export(_Shape):
    version: Annotated[int, Field(ge=1)]
    course: str
    records: Records


class _Envelope(_Shape):
    version: Annotated[int, Field(ge=1)]
    learner: str
    at: Time
    progress: dict[str, Any]


_Parsed = TypeVar("_Parsed", bound=_Shape)


@dataclass(frozen=True)
class HandIn:
    learner: str
    named: bool
    """False when the file holds no name, so that `learner` comes from its path."""
    at: float
    """When it was made; for a plain export, when its latest work was done."""
    file: str
    records: Records


def printable(text: str) -> str:
    """Text from a file on one line, with nothing that could steer a terminal or hide other text."""
    return " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def read_hand_in(source: Source, course_id: str) -> HandIn:
    content = _load(source.data)
    envelope = _parse(_Envelope, _HAND_IN, content) if _format_of(content) == _HAND_IN else None
    export = _parse(_Export, _EXPORT, envelope.progress if envelope else content)
    if export.course != course_id:
        raise UnusableFileError(
            f"it belongs to another course, “{export.course[:80]}”, and this is “{course_id}”. "
            "If that is the course you mean, name its folder with --course."
        )
    records = export.records
    name = printable(envelope.learner[:_LONGEST_NAME]) if envelope else ""
    worked: list[Answer | Draft | Result] = [*records.answer.values(), *records.draft.values()]
    at = envelope.at if envelope else max((record.at for record in [*worked, *records.result.values()]), default=0)
    return HandIn(name or _name_from(source.place, course_id), bool(name), at, source.name, records)


def _load(data: bytes) -> object:
    if not data.strip():
        raise UnusableFileError(f"it is empty. {_ASK_AGAIN}")
    try:
        return json.loads(data)  # Given bytes, this reads UTF-8, UTF-16 and UTF-32, with or without a byte order mark.
    except UnicodeDecodeError:
        cause = "it is not a hand-in, or was saved again in an encoding other than UTF-8 or UTF-16"
    except json.JSONDecodeError as error:
        cause = f"it is damaged, or is not a hand-in: line {error.lineno} cannot be read as JSON"
    except (ValueError, RecursionError):
        cause = "it is damaged, or is not a hand-in: it cannot be read as JSON"
    raise UnusableFileError(f"{cause}. {_ASK_AGAIN}")


def _format_of(content: object) -> object:
    return content.get("format") if isinstance(content, dict) else None


def _parse(shape: type[_Parsed], format_name: str, content: object) -> _Parsed:
    if not isinstance(content, dict) or content.get("format") != format_name:
        raise UnusableFileError(f"it is not a Chunkwise hand-in or progress file. {_ASK_AGAIN}")
    version = content.get("version")
    if isinstance(version, int) and version > _NEWEST_VERSION[format_name]:
        raise UnusableFileError("it comes from a newer version of Chunkwise. Upgrade Chunkwise to read it.")
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        where = "/".join(map(str, error.errors(include_input=False)[0]["loc"]))
        raise UnusableFileError(f"it is damaged: “{where[:80]}” cannot be read. {_ASK_AGAIN}") from None


def _name_from(place: PurePosixPath, course_id: str) -> str:
    """Whose a nameless file is: the name that Moodle gives its folder, else its path less the export's usual name."""
    for part in place.parts:
        if moodle := _MOODLE_FOLDER.match(part):
            return printable(moodle[1])
    usual = rf"{re.escape(course_id)}-progress-\d{{4}}-\d\d-\d\d( ?\(\d+\))?"
    parts = [*place.parent.parts, re.sub(usual, "", place.stem).strip("-_ ")]
    return printable("/".join(filter(None, parts))) or printable(place.stem) or "?"
