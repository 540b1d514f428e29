"""Everything that Python needs in the browser, and the table by which `site/web/runtime/` finds it."""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

from .archives import module_name
from .engine import engine_packs
from .runtime import runtime_packs

_AT_START = ("stdlib.zip", "numpy.zip", "engine.zip")


@dataclass(frozen=True)
class PythonFiles:
    files: dict[str, bytes]
    """The interpreter and the packs, by logical name."""
    on_demand: dict[str, list[str]]
    """The modules in each pack that is not loaded at start-up."""
    modules: frozenset[str]


def python_files(root: Path) -> PythonFiles:
    runtime = runtime_packs(root)
    packs = {path.name: path.read_bytes() for path in sorted(runtime.glob("*.zip"))}
    packs |= engine_packs(root, runtime / "stdlib.zip")
    contents = {name: _modules_in(pack) for name, pack in packs.items()}
    pyodide = root / "node_modules/pyodide"
    interpreter = {
        "pyodide-loader.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide-core.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
    }
    built_in = json.loads((runtime / "built-in.json").read_bytes())
    on_demand = {name: modules for name, modules in contents.items() if name not in _AT_START}
    return PythonFiles(interpreter | packs, on_demand, frozenset(built_in).union(*contents.values()))


def _modules_in(pack: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(pack)) as archive:
        return sorted({module for path in archive.namelist() if (module := module_name(path))})
