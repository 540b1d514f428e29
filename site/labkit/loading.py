"""Finds a lab's files and imports its class, in the same way on CPython and in the browser."""

from __future__ import annotations

import hashlib
import importlib
import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from labkit.errors import LabError, SettingError, suggest
from labkit.lab import Lab

MOST_BYTES = 2_000_000
_RELATIVE_IMPORT = re.compile(rb"^\s*from\s+(\.+)(\w*)[\w.]*\s+import\s+(\([^)]*\)|.*)", re.MULTILINE)


def find_labs(folder: Path) -> dict[str, LabSource]:
    """The labs in a `labs/` folder, by name. None is imported yet. Names that start with `_` are shared helpers."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    sources = [
        LabSource(path)
        for path in paths
        if path.name[0] not in "_.#~" and (_entry(path).is_file() if path.is_dir() else path.suffix == ".py")
    ]
    return {source.name: source for source in sources}


class LabSource:
    """A lab's file, or its folder with an `__init__.py`. Whatever runs the lab's code raises `LabError` on failure."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.name = path.stem.replace("_", "-")

    @property
    def entry(self) -> Path:
        """The file that is imported first."""
        return _entry(self.path)

    @cached_property
    def files(self) -> dict[str, bytes]:
        """All that the lab needs, by path within `labs/`: its own files, and the neighbours that it imports."""
        root = self.path.parent
        files: dict[str, bytes] = {}
        waiting = [self.path]
        while waiting:
            path = waiting.pop()
            relative = path.relative_to(root).as_posix()
            if relative in files or path.name.startswith((".", "__pycache__")) or path.name.endswith("~"):
                continue
            if not path.resolve().is_relative_to(root.resolve()) or (path.is_symlink() and path.is_dir()):
                raise LabError("A lab cannot use this link. Copy what it points to into labs/.", str(path))
            if path.is_dir():
                waiting += path.iterdir()
            elif path.is_file():
                if path.stat().st_size + sum(map(len, files.values())) > MOST_BYTES:
                    raise LabError("This takes the lab's files past the limit of 2 MB. Make it smaller.", str(path))
                files[relative] = path.read_bytes()
                if path.suffix == ".py":
                    waiting += _neighbours(root, relative, files[relative])
        return dict(sorted(files.items()))

    @cached_property
    def digest(self) -> str:
        """Changes when any of the lab's files does."""
        return hashlib.sha256(repr((self.path.name, self.files)).encode()).hexdigest()[:20]

    @cached_property
    def lab_class(self) -> type[Lab]:
        """The one `Lab` that the source defines."""
        # Each version is a package of its own, so an edited lab never meets its earlier modules.
        package = f"_labs_{hashlib.sha256(f'{self.path}{self.digest}'.encode()).hexdigest()[:12]}"
        sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(self.path.parent)]
        importlib.invalidate_caches()
        linecache.checkcache()
        # Python's own cache misses an edit that keeps the file's size within one second.
        writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self.locating_errors():
                module = importlib.import_module(f"{package}.{self.path.stem}")
        finally:
            sys.dont_write_bytecode = writes_none
        found = {
            member
            for member in vars(module).values()
            if isinstance(member, type) and issubclass(member, Lab) and member.__module__.startswith(module.__name__)
        }
        found -= {base for member in found for base in member.__mro__[1:]}
        if len(found) != 1:
            names = ", ".join(sorted(member.__name__ for member in found)) or "none"
            raise LabError(f"A lab defines one class that extends labkit.Lab. This has {names}.", str(self.entry))
        return found.pop()

    def describe(self) -> dict[str, Any]:
        """The lab's title, summary, controls and abilities, as plain data."""
        lab = self.lab_class
        title, _, summary = inspect.cleandoc(lab.__doc__ or self.name).partition("\n\n")
        return {
            "title": " ".join(title.split()),
            "summary": " ".join(summary.split("\n\n")[0].split()),
            "controls": [control.describe() for control in lab._controls.values()],
            "animated": lab.step is not Lab.step,
            "keys": dict(lab.keys),
            "uses_threads": lab.uses_threads,
            "has_rooms": lab._has_rooms,
        }

    def check_settings(self, settings: Mapping[str, object]) -> list[str]:
        """One sentence, with its fix, for each setting that the lab would not take exactly as written."""
        controls = self.lab_class._controls
        problems = []
        for name, given in settings.items():
            if name not in controls:
                problems.append(f"The lab '{self.name}' has no control '{name}'. {suggest(name, controls)}")
                continue
            try:
                nearest, notice = controls[name].accept(given)
            except SettingError as refusal:
                problems.append(f"{name}: {refusal}")
            else:
                if notice:
                    reason = notice.rpartition(", so ")[0]
                    problems.append(f"{name}={given} is out of range: {reason}. The nearest value is {nearest}.")
        return problems

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Turns whatever the lab's code raises into a `LabError` at the lab's own innermost line."""
        try:
            yield
        except LabError:
            raise
        except (Exception, SystemExit) as error:
            places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
            words = str(error)
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno or 1))
                words = error.msg
            own = [place for place in places if Path(place[0]).is_relative_to(self.path.parent)]
            path, line = own[-1] if own else (str(self.entry), 1)
            message = f"{type(error).__name__}: {words}" if words else type(error).__name__
            raise LabError(message, path, line, linecache.getline(path, line).strip()) from error


def _entry(path: Path) -> Path:
    return path / "__init__.py" if path.is_dir() else path


def _neighbours(root: Path, relative: str, source: bytes) -> Iterator[Path]:
    for dots, module, names in _RELATIVE_IMPORT.findall(source):
        if len(dots) == relative.count("/") + 1:
            for name in [module] if module else re.findall(rb"\w+", names):
                yield from (root / name.decode(), root / f"{name.decode()}.py")
