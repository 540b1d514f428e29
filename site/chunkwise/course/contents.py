"""Which files are a course's lessons and pages, in what order, in which parts, and under what slugs."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from chunkwise.course.config import PartSetting
from chunkwise.course.files import MARKDOWN_SUFFIXES, FileError, entries, is_inside
from chunkwise.course.labs import OUTSIDE
from chunkwise.course.model import Problem
from chunkwise.course.names import INDEX_NAMES, lesson_slug, slugify
from chunkwise.course.report import Report, quote, suggest


@dataclass(frozen=True)
class LessonFile:
    slug: str
    path: Path
    part: PartSetting | None
    bundled: bool


def markdown_files(root: Path, name: str, problems: list[Problem]) -> list[Path]:
    """The Markdown files in one of a course's folders. Each one in a sub-folder gets a warning instead."""
    files = list(_walk(root / name, root, problems, set()))
    message = f"this file is left out, because it is in a subfolder. Move it up into {name}/."
    problems += [Problem(file, 1, message, "warning") for file in files if file.parent != root / name]
    return [file for file in files if file.parent == root / name]


def _walk(folder: Path, root: Path, problems: list[Problem], seen: set[str]) -> Iterator[Path]:
    """Every Markdown file at any depth, in reading order: a folder's index, then the rest by name."""
    try:
        if not is_inside(folder, root):
            raise FileError(OUTSIDE)
        found = entries(folder)
    except FileError as error:
        problems.append(Problem(folder, 1, str(error)))
        return
    if seen:  # In lessons/ itself, an index is a lesson like any other.
        found.sort(key=lambda path: path.stem.lower() not in INDEX_NAMES)
    seen.add(os.path.realpath(folder))
    for path in found:
        is_markdown = path.suffix.lower() in MARKDOWN_SUFFIXES
        if is_markdown and path.is_symlink() and not is_inside(path, root):
            problems.append(Problem(path, 1, OUTSIDE))
        elif is_markdown:
            yield path
        elif path.name.lower().endswith((".md.txt", ".rmd", ".qmd", ".mdown", ".mkd")):
            problems.append(Problem(path, 1, "this file is left out. End its name with .md.", "warning"))
        elif path.is_dir() and is_inside(path, root) and os.path.realpath(path) not in seen:
            yield from _walk(path, root, problems, seen)


def lesson_files(root: Path, parts: Sequence[PartSetting], bundled: Path, settings: Report) -> list[LessonFile]:
    """The lessons that the parts name, then the others that lie in `lessons/` itself."""
    folder, problems = root / "lessons", settings.problems
    slugs = _slugs(list(_walk(folder, root, problems, set())), folder)
    names = _names(slugs, folder)
    lent = {} if bundled == root or not parts else _slugs(markdown_files(bundled, "lessons", []), bundled / "lessons")
    known = {slug: [path] for path, slug in lent.items()} | names
    part_of: dict[Path, PartSetting | None] = {}
    for part in parts:
        for name, line in part.lessons:
            key = _key(name)
            if key not in known:
                fix = suggest(key, known, "Give a lesson's slug, or the path of a file or folder in lessons/.")
                settings.error(line, f"the part {quote(part.title)} names no lesson or folder {quote(name)}. {fix}")
            elif all(path in part_of for path in known[key]):
                settings.warning(line, f"{quote(name)} is already in the course, and stays at its first place.")
            for path in known.get(key, ()):
                part_of.setdefault(path, part)
    for path in slugs:
        if path.parent == folder:
            part_of.setdefault(path, None)
        elif path not in part_of:
            name = path.relative_to(folder).parts[0]
            fix = f'Name the folder in a part of course.toml, as in lessons = ["{name}/"], or move the file up.'
            problems.append(Problem(path, 1, f"this file is left out, because it is in a subfolder. {fix}", "warning"))
    return [
        LessonFile((slugs if path in slugs else lent)[path], path, part, path in lent) for path, part in part_of.items()
    ]


def _slugs(files: Iterable[Path], folder: Path) -> dict[Path, str]:
    """A file in a sub-folder whose slug another file shares takes its whole path as its slug."""
    short = {path: lesson_slug(_place(path, folder).name) for path in files}
    uses = Counter(short.values())
    return {
        path: slug
        if uses[slug] == 1 or path.parent == folder
        else slugify(path.relative_to(folder).with_suffix("").as_posix())
        for path, slug in short.items()
    }


def _place(path: Path, folder: Path) -> Path:
    return path.parent if path.stem.lower() in INDEX_NAMES and path.parent != folder else path.with_suffix("")


def _names(slugs: dict[Path, str], folder: Path) -> dict[str, list[Path]]:
    """All that a part may call the course's own lessons. A folder comes before a slug of the same spelling."""
    files: dict[str, list[Path]] = {}
    folders: dict[str, list[Path]] = {}
    for path, slug in slugs.items():
        relative = path.relative_to(folder)
        for name in (slug, relative.as_posix(), relative.with_suffix("").as_posix()):
            files.setdefault(_key(name), [path])
        for parent in relative.parents:
            folders.setdefault(_key(parent.as_posix()), []).append(path)
    return files | folders


def _key(name: str) -> str:
    path = f"{name.strip()}/".replace("\\", "/").casefold().removeprefix("./").removeprefix("lessons/")
    return unicodedata.normalize("NFC", path.strip("/")) or "."
