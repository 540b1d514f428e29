"""What works on the author's machine and would fail only in a reader's browser."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from chunkwise.assets import Assets, AssetsError, load_assets
from chunkwise.course.fences import EXERCISE_ROLES
from chunkwise.course.model import Course, LabSource, Page, Problem
from chunkwise.course.report import closest, quote

_CAUGHT = ("ImportError", "ModuleNotFoundError")


def remote_images(course: Course) -> list[Problem]:
    fix = "Save it beside the lesson and link to that copy."
    return [
        Problem(path, image.line, f"the image {quote(image.target)} is on another origin, so it cannot load. {fix}")
        for path, image in course.remote_images
    ]


def missing_imports(root: Path, pages: Sequence[Page], labs: Sequence[LabSource]) -> list[Problem]:
    """Imports, in labs and exercises, of modules that are not shipped to the browser."""
    sources: list[tuple[Path, int, str | bytes]] = [
        (lab.files[name], 0, code) for lab in labs for name, code in lab.source.files.items() if name.endswith(".py")
    ]
    for page in pages:
        written = (fence for fence in page.fences if fence.language == "python" and fence.inside == "exercise")
        sources += [(page.path, fence.line, fence.code) for fence in written if fence.options.keys() & EXERCISE_ROLES]
    if not sources:
        return []
    try:
        assets = load_assets()
    except AssetsError as error:
        return [Problem(root, 1, f"imports were not checked. {error}", "warning")]
    return [
        Problem(path, offset + line, _explain(module, path, assets))
        for path, offset, code in sources
        for module, line in _imports(code)
        if not assets.can_import(module)
    ]


def _explain(module: str, path: Path, assets: Assets) -> str:
    top = module.partition(".")[0]
    if path.with_name(f"{top}.py").exists():
        fix = f"Import a neighbouring file with a dot: from .{top} import …"
    elif meant := closest(module, assets.modules, cutoff=0.85):
        fix = f"Did you mean '{meant}'?"
    else:
        fix = "Keep to labkit, minidots, NumPy and the parts of the standard library that Pyodide has."
    return f"the module {quote(module)} is not shipped to the browser. {fix}"


def _imports(code: str | bytes) -> Iterator[tuple[str, int]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            waiting: list[ast.AST] = [ast.parse(code)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Running the code reports this, where it is a fault.
    while waiting:
        match node := waiting.pop():
            case ast.Import(names):
                yield from ((alias.name, node.lineno) for alias in names)
            case ast.ImportFrom(module=str(module), level=0):
                yield module, node.lineno
            case ast.If(test=ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
                waiting += node.orelse
            case ast.Try(handlers=handlers) if any(_catches_import(handler) for handler in handlers):
                waiting += [*handlers, *node.finalbody]
            case _:
                waiting += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))


def _catches_import(handler: ast.ExceptHandler) -> bool:
    names = ast.walk(handler.type) if handler.type else ()
    return any(isinstance(name, ast.Name) and name.id in _CAUGHT for name in names)
