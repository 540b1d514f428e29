"""Compiling Python for Pyodide ahead of time, which is most of what makes a lab start quickly."""

import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .archives import read_archive, write_archive
from .tools import SCRIPTS, node, pip_install, run

PYTHON_VERSION = (3, 14)
# Makes Python leave out of bytecode the columns that tracebacks underline. Without source they are of no use.
_NO_COLUMNS = "PYTHONNODEBUGRANGES"
_PYODIDE_BUILD = "pyodide-build>=0.39,<0.40"


def run_in_pyodide(
    library: Path, script: str, folder: Path, *arguments: str, failure: str, columns: bool = True
) -> str:
    """Runs one of `scripts/` in `folder`, with the zip file `library` as its standard library. Returns its output."""
    command: list[str | Path] = [node(), SCRIPTS / "run_python.mjs", SCRIPTS / script, folder, library, *arguments]
    return run(command, failure, environment={_NO_COLUMNS: "" if columns else "1"})


def compile_in_pyodide(
    library: Path, sources: Mapping[str, bytes], *, optimise: int, columns: bool = True
) -> dict[str, bytes]:
    """The bytecode of each source, under the source's own path. Python trusts it without reading the source."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_archive(folder / "sources.zip", sources)
        run_in_pyodide(
            library,
            "compile_archive.py",
            folder,
            str(optimise),
            failure="Some Python does not compile.",
            columns=columns,
        )
        return read_archive(folder / "bytecode.zip")


def compile_library(library: Path, sources: Mapping[str, bytes], *, optimise: int) -> dict[str, bytes]:
    """Like `compile_in_pyodide`, for code that ships without its source, and faster where the host allows."""
    if sys.version_info[:2] != PYTHON_VERSION:
        # pyodide-build compiles with the host's Python, so its result is only right when the versions agree.
        return compile_in_pyodide(library, sources, optimise=optimise, columns=False)
    tool = pip_install([_PYODIDE_BUILD], "pyodide-build")
    with tempfile.TemporaryDirectory() as name:
        archive = Path(name) / "library.zip"
        write_archive(archive, sources)
        run(
            [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", "--compression-level", "0", archive],
            "pyodide-build could not precompile the runtime.",
            environment={
                "PYTHONPATH": str(tool),
                "PYTHONOPTIMIZE": str(optimise),
                "SOURCE_DATE_EPOCH": "315532800",
                _NO_COLUMNS: "1",
            },
        )
        return {path.removesuffix("c"): data for path, data in read_archive(archive).items()}
