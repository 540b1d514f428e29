"""Where a course is, and what its `course.toml` says."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from chunkwise.course.accent import accent_shades
from chunkwise.course.files import FileError, is_inside, read_text
from chunkwise.course.labs import OUTSIDE
from chunkwise.course.model import Accent
from chunkwise.course.report import Report, quote, suggest

_TEXTS = ("id", "title", "description", "logo", "accent", "language", "unity")
_SWITCHES = ("compile_csharp", "allow_broken_links")
_PART_KEYS = ("title", "summary", "lessons")
_PART_EXAMPLE = 'Start each with [[parts]], then title = "Week 1" and lessons = ["a-slug", "a-folder/"].'


@dataclass(frozen=True, eq=False)
class PartSetting:
    title: str
    summary: str
    lessons: tuple[tuple[str, int], ...]
    """Each slug, file or folder as it is written, with its line."""


@dataclass
class Config:
    """The settings that could be used. Each of the others has been reported."""

    texts: dict[str, str] = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)
    """The version of each Unity package, for the lessons that name none."""
    parts: list[PartSetting] = field(default_factory=list)
    accent: Accent | None = None
    lines: dict[str, int] = field(default_factory=dict)


def bundled_course_dir() -> Path:
    """The DOTS course: inside the installed package, or the root of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def find_course(folder: str | Path | None = None) -> Path:
    """The given folder; else the current one if it has `lessons/` or `course.toml`; else the bundled course."""
    if folder is not None:
        return Path(folder).resolve()
    return Path.cwd() if Path("lessons").is_dir() or Path("course.toml").is_file() else bundled_course_dir()


def read_config(root: Path, report: Report) -> Config:
    text, values = _read_toml(root, report)
    config = Config()
    for key, value in values.items():
        line = config.lines[key] = _line(text, rf"^[ \t\[\"']*{re.escape(key)}(?![\w-])")
        if key in _TEXTS and isinstance(value, str):
            config.texts[key] = value
        elif key in _TEXTS:
            report.error(line, f'{key} must be text. Put it in quotes: {key} = "…".')
        elif key in _SWITCHES and isinstance(value, bool):
            config.switches[key] = value
        elif key in _SWITCHES:
            report.error(line, f"{key} is true or false, without quotes. Write {key} = true.")
        elif key == "packages":
            config.packages = _packages(value, text, line, report)
        elif key == "parts":
            config.parts = _parts(value, text, line, report)
        else:
            fix = suggest(key, (*_TEXTS, *_SWITCHES, "packages", "parts"))
            report.warning(line, f"the setting {quote(key)} is not used. {fix}")
    if accent := config.texts.get("accent"):
        try:
            config.accent = accent_shades(accent)
        except ValueError:
            report.error(config.lines["accent"], f'{quote(accent)} is not a colour. Write accent = "#8a1538".')
    return config


def _read_toml(root: Path, report: Report) -> tuple[str, dict[str, object]]:
    if not report.path.exists():
        return "", {}
    try:
        if not is_inside(report.path, root):
            raise FileError(OUTSIDE)
        text = read_text(report.path, report)
        return text, tomllib.loads(text)
    except FileError as error:
        report.error(error.line, str(error))
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        fix = 'Write each setting as key = "value", with straight quotes.'
        report.error(int(found[1]) if found else text.rstrip().count("\n") + 1, f"not valid TOML: {error}. {fix}")
    return "", {}


def _line(text: str, pattern: str, start: int = 0) -> int:
    """The line of the first match from `start` on. TOML's parser keeps no places."""
    found = re.compile(pattern, re.MULTILINE).search(text, start)
    return text.count("\n", 0, found.start() if found else start) + 1


def _misplaced(key: str, table: str) -> str:
    return f"the setting {quote(key)} is not used, because it stands under {table}. Move it to the top of the file."


def _packages(table: object, text: str, line: int, report: Report) -> dict[str, str]:
    if isinstance(table, dict):
        for key in [key for key in table if key in (*_TEXTS, *_SWITCHES)]:
            report.warning(_line(text, rf"^[ \t]*{key}\b", text.find("[packages]")), _misplaced(key, "[packages]"))
            del table[key]
        if all(isinstance(version, str) for version in table.values()):
            return table
    fix = 'Under [packages], put both in quotes: "com.unity.entities" = "1.4.6".'
    report.warning(line, f"packages is not used, because it is not a table of names and versions. {fix}")
    return {}


def _parts(tables: object, text: str, line: int, report: Report) -> list[PartSetting]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        report.error(line, f"parts is not a list of parts. {_PART_EXAMPLE}")
        return []
    starts = (found.start() for found in re.finditer(r"^[ \t]*\[\[ *parts", text, re.MULTILINE))
    parts = []
    for table in tables:
        start = next(starts, 0)
        for key in (key for key in table if key not in _PART_KEYS):
            unknown = f"a part has no setting {quote(key)}. {suggest(key, _PART_KEYS)}"
            message = _misplaced(key, "[[parts]]") if key in (*_TEXTS, *_SWITCHES) else unknown
            report.warning(_line(text, rf"\b{re.escape(key)} *=", start), message)
        title, summary, names = table.get("title"), table.get("summary", ""), table.get("lessons")
        names = [names] if isinstance(names, str) else names
        if not isinstance(names, list) or not all(isinstance(each, str) for each in (title, summary, *names)):
            report.error(_line(text, r"\S", start), f"this part needs a title and a list of lessons. {_PART_EXAMPLE}")
            continue
        lessons = tuple((name, _line(text, rf"[\"']{re.escape(name)}[\"']", start)) for name in names)
        parts.append(PartSetting(title, summary, lessons))
    return parts
