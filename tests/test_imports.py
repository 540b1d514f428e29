"""Each layer may import only those below it."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# The packages that each folder may import, besides itself and the standard library. None allows any.
LAYERS = {
    "engine/minidots": {"minidots", "numpy", "wasmtime", "js", "pyodide", "pyodide_js"},
    "site/labkit": {"labkit", "minidots", "numpy"},
    "labs": {"labkit", "minidots", "numpy"},
}
OPTIONAL_PARTS = ("transforms", "baking", "scenes", "physics", "netcode")


def imports(folder):
    """Each absolute import, as its place and the dotted name of what it brings in."""
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (
                    (f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", prefix + each.name) for each in node.names
                )


@pytest.mark.parametrize("folder", LAYERS)
def test_a_layer_imports_only_those_below_it(folder):
    allowed = LAYERS[folder] | sys.stdlib_module_names
    assert [found for found in imports(folder) if found[1].partition(".")[0] not in allowed] == []


@pytest.mark.parametrize("folder", ["labs", "site/chunkwise"])
def test_labs_and_the_site_use_only_public_names(folder):
    assert [found for found in imports(folder) if re.match(r"(minidots|labkit)\.(.*\.)?_", found[1])] == []


def test_the_engines_core_does_not_depend_on_what_is_built_on_it():
    parts = "|".join(OPTIONAL_PARTS)
    core = [found for found in imports("engine/minidots") if not re.match(rf"engine/minidots/({parts})/", found[0])]
    assert [found for found in core if re.match(rf"minidots\.({parts})\b", found[1])] == []


def test_the_site_knows_no_single_lab_or_lesson():
    assert [found for found in imports("site") if found[1].partition(".")[0] in ("labs", "bench", "tests")] == []
    names = {path.stem.replace("_", "-") for path in (ROOT / "labs").glob("[a-z]*")}
    names |= {path.stem.partition("-")[2] for path in (ROOT / "lessons").glob("*.md")}
    address = re.compile(rf"(labs/|lessons/|data-lab=.?)({'|'.join(names)})\b")
    sources = [
        path
        for suffix in ("py", "ts", "css", "html")
        for path in (ROOT / "site").rglob(f"*.{suffix}")
        if "_built" not in path.parts
    ]
    assert [path for path in sources if address.search(path.read_text(encoding="utf-8"))] == []
