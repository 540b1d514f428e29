"""Where a course is, and what its `course.toml` says."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from chunkwise.course.files import FileError, is_inside, read_text
from chunkwise.course.labs import OUTSIDE
from chunkwise.course.report import Report, closest, quote

_KEYS = ("id", "title", "description")
_SWITCHES = ("compile_csharp",)


def bundled_course_dir() -> Path:
    """The DOTS course: inside the installed package, or the root of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def find_course(folder: str | Path | None = None) -> Path:
    """The given folder; else the current one if it has `lessons/`; else the bundled course."""
    if folder is not None:
        return Path(folder).resolve()
    return Path.cwd() if Path("lessons").is_dir() else bundled_course_dir()


def read_config(root: Path, report: Report) -> dict[str, object]:
    """All of `course.toml`, less any of our keys whose value is of the wrong kind."""
    if not report.path.exists():
        return {}
    try:
        if not is_inside(report.path, root):
            raise FileError(OUTSIDE)
        text = read_text(report.path)
        config = tomllib.loads(text)
    except FileError as error:
        report.error(error.line, str(error))
        return {}
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        fix = 'Write each setting as key = "value", with straight quotes.'
        report.error(int(found[1]) if found else text.rstrip().count("\n") + 1, f"not valid TOML: {error}. {fix}")
        return {}
    for key, value in list(config.items()):
        line = text.count("\n", 0, max(0, ("\n" + text).find(f"\n{key}"))) + 1
        if key in _KEYS and not isinstance(value, str):
            report.error(line, f'{key} must be text. Put it in quotes: {key} = "…".')
            del config[key]
        elif key in _SWITCHES and not isinstance(value, bool):
            report.error(line, f"{key} is true or false, without quotes. Write {key} = true.")
            del config[key]
        elif key not in _KEYS + _SWITCHES and (meant := closest(key, _KEYS + _SWITCHES, cutoff=0.75)):
            report.warning(line, f"the setting {quote(key)} is not used. Did you mean '{meant}'?")
    return config


def package_versions(config: Mapping[str, object], report: Report) -> dict[str, str]:
    """The `[packages]` table: the version of each Unity package, for the lessons that name none."""
    table = config.get("packages", {})
    if isinstance(table, dict) and all(isinstance(version, str) for version in table.values()):
        return table
    fix = 'Under [packages], put both in quotes: "com.unity.entities" = "1.4.6".'
    report.warning(1, f"packages is not used, because it is not a table of names and versions. {fix}")
    return {}
