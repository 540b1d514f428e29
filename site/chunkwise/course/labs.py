"""Finding labs on disk, and quoting their code. Nothing here runs it."""

from __future__ import annotations

import ast
import textwrap
import tomllib
import warnings
from collections.abc import Mapping
from pathlib import Path

import labkit
from chunkwise.course.files import FileCache, FileError, entries, is_inside, read_text
from chunkwise.course.model import LabSource, Problem
from chunkwise.course.names import slugify
from chunkwise.course.report import Report, quote, suggest

OUTSIDE = "this links to a place outside the course, which is never read or served. Copy it into the course."
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def find_labs(root: Path, problems: list[Problem], *, bundled: bool = False) -> dict[str, LabSource]:
    labs: dict[str, LabSource] = {}
    for path in entries(root / "labs"):
        if path.name.startswith("_") or not (path.suffix.lower() == ".py" or path.is_dir()):
            continue
        try:
            lab = _read_lab(path, root, bundled)
        except FileError as error:
            problems.append(Problem(path, 1, str(error)))
            continue
        except labkit.LabError as error:
            problems.append(Problem(Path(error.path), error.line, error.message))
            continue
        except (OSError, RuntimeError) as error:
            problems.append(Problem(path, 1, f"this lab cannot be read: {error}. Restore the file or remove it."))
            continue
        if lab and lab.name in labs:
            message = f"duplicate lab: {labs[lab.name].path.name} is also called {quote(lab.name)}. Rename one."
            problems.append(Problem(path, 1, message))
        elif lab:
            labs[lab.name] = lab
    return labs


def _read_lab(path: Path, root: Path, bundled: bool) -> LabSource | None:
    if not is_inside(path, root):
        raise FileError(OUTSIDE)
    if not path.exists():
        raise FileError("this links to a file that is missing. Restore it or remove the link.")
    if path.is_dir() and not (path / "__init__.py").is_file():
        if any(entry.suffix == ".py" for entry in entries(path)):
            raise FileError("a lab's folder needs an __init__.py that defines or imports its Lab class. Add one.")
        return None
    name = slugify(path.stem)
    if name in ("", "playground"):
        raise FileError(f"a lab cannot be called {quote(path.stem)}: the site needs that address. Rename it.")
    if "." in path.name.removesuffix(".py"):
        raise FileError("Python cannot import a lab with this name. End it with .py, and remove any other dot.")
    source = labkit.LabSource(path)
    source.name = name
    files = {relative: path.parent / relative for relative in source.files}
    return LabSource(name, path, files, source, bundled)


def _read_definitions(path: Path) -> dict[str, str]:
    """The source of each function, class and method in a file, decorators included."""
    source = read_text(path, Report(path))  # Importing the lab reports a wrong encoding.
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise FileError(f"{path.name} is not valid Python ({error}). Mend the lab.") from None
    lines = source.split("\n")
    nodes = {node.name: node for node in tree.body if isinstance(node, _Definition)}
    for name, outer in list(nodes.items()):
        nodes |= {f"{name}.{node.name}": node for node in outer.body if isinstance(node, _Definition)}
    starts = {name: min(part.lineno for part in (node, *node.decorator_list)) for name, node in nodes.items()}
    return {name: textwrap.dedent("\n".join(lines[starts[name] - 1 : nodes[name].end_lineno])) for name in nodes}


def _read_csharp(path: Path) -> dict[str, str]:
    """The source of a C# file under its own name, and of each type and method in it, with the comment above."""
    from minidots.csharp import syntax

    source = read_text(path, Report(path))
    found, pending = {path.name: source.strip()}, [("", each) for each in syntax.parse(source, path.name).members]
    for owner, node in pending:
        name = getattr(node, "name", "")
        if isinstance(node, syntax.tree.TypeDeclaration | syntax.tree.Method):
            lines = source[: node.end].split("\n")
            first = source.count("\n", 0, node.start)
            while first and lines[first - 1].lstrip().startswith("//"):
                first -= 1
            found.setdefault(owner + name, textwrap.dedent("\n".join(lines[first:])))
        prefix = "" if isinstance(node, syntax.tree.Namespace) else f"{owner}{name}."
        pending += [(prefix, each) for each in getattr(node, "members", ())]
    return found


# Where two languages have one name, the later one here is meant.
_READERS = {".cs": FileCache(_read_csharp), ".py": FileCache(_read_definitions)}


def _moved_names(lab: LabSource) -> dict[str, str]:
    """What the lab's `moved.toml` gives for each name that the lab once had, so that older lessons still load."""
    path = lab.path / "moved.toml"
    if path not in lab.files.values():
        return {}
    try:
        return {old: str(new) for old, new in tomllib.loads(read_text(path, Report(path))).items()}
    except tomllib.TOMLDecodeError as error:
        raise FileError(f'the moved.toml of {quote(lab.name)} is not valid ({error}). Write old = "new".') from None


def included_code(target: str, labs: Mapping[str, LabSource]) -> str:
    """The code that `include=lab:name,name` asks for."""
    lab_name, _, names = target.partition(":")
    if not names:
        raise FileError(f"include={quote(target)} names no code. Write include=LAB:NAME, for a function or class.")
    lab = labs.get(slugify(lab_name))
    if not lab:
        raise FileError(f"unknown lab {quote(lab_name)}. {suggest(lab_name, labs)}")
    known: dict[str, str] = {}
    for suffix, read in _READERS.items():
        for file in reversed([each for each in lab.files.values() if each.suffix.lower() == suffix]):
            known |= read(file)
    moved = _moved_names(lab)
    wanted = list(dict.fromkeys(moved.get(name, name) for name in map(str.strip, names.split(","))))
    for name in wanted:
        if name not in known:
            raise FileError(f"the lab {quote(lab.name)} has no function or class {quote(name)}. {suggest(name, known)}")
    gap = "\n\n" if known[wanted[0]].endswith(("}", ";")) else "\n\n\n"  # Python sets definitions further apart.
    return gap.join(known[name] for name in wanted) + "\n"
