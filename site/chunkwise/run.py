"""`chunkwise run`: compiles C# files and runs them. Only the program's own output goes to standard output."""

import sys
from collections.abc import Sequence
from pathlib import Path

from chunkwise.course.files import FileError, read_text
from chunkwise.course.report import Report
from chunkwise.errors import ChunkwiseError
from minidots import csharp

_MOST_BYTES = 2 * 1024 * 1024


def run_files(paths: Sequence[Path], frames: int, *, only_check: bool) -> int:
    """Returns the exit status."""
    try:
        program = csharp.compile(_sources(paths))
        for warning in program.warnings:
            print(warning, file=sys.stderr)
        return 0 if only_check else program.run(frames)
    except csharp.CompileError as error:
        print(error, file=sys.stderr)
    except csharp.RunError as error:
        sys.stdout.flush()
        print(error, file=sys.stderr)
    return 1


def _sources(paths: Sequence[Path]) -> dict[str, str]:
    """Each file's text. A folder stands for the `.cs` files in it, and a file that is named twice counts once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(path.rglob("*.cs")) if path.is_dir() else [path]
        if not found:
            raise ChunkwiseError(f"{path}: error: this folder has no .cs files. Name the files to run.")
        for each in found:
            files.setdefault(each.resolve(), each)
    sources, size = {}, 0
    for path in files.values():
        report = Report(path)
        try:
            text = sources[str(path)] = read_text(path, report, normalize=False)
        except FileError as error:
            raise ChunkwiseError(f"{path}({error.line},1): error CW0140: {error}") from None
        for problem in report.problems:
            print(f"{path}({problem.line},1): warning CW0140: {problem.message}", file=sys.stderr)
        size += len(text.encode())
        if size > _MOST_BYTES:
            raise ChunkwiseError(f"{path}(1,1): error CW0001: together these files pass the limit of 2 MB. Run fewer.")
    return sources
