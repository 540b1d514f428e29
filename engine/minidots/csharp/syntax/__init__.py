"""Reads C# 9 into a syntax tree. This is the only reader of C# in the project.

`scanner` turns text into tokens, helped by `literals` and `preprocessor`. The package `parser` turns those into the
nodes of `tree`. Far more is read than can run, so that a real file never gets a false syntax error.
"""

from collections.abc import Iterable

from ..diagnostics import CompileError
from . import tree
from .parser import Parser
from .problems import MAX_BYTES, MAX_LOOP_NESTING, MAX_NESTING, LimitError, Problems
from .scanner import Scanner

__all__ = ["MAX_BYTES", "MAX_LOOP_NESTING", "MAX_NESTING", "parse", "parse_signature", "tree"]


def parse(
    text: str, file: str = "Program.cs", symbols: Iterable[str] = (), fragment: bool = False
) -> tree.CompilationUnit:
    """Reads one file. Mistakes are listed in the result's `diagnostics`, and the tree leaves out what they spoil.

    `symbols` are the names that `#if` takes as defined. A `fragment` may mix loose statements, members and types.
    """
    problems = Problems(file)
    try:
        problems.check_size(text)
        unit = Parser(Scanner(text, symbols, problems).scan(), problems, fragment).compilation_unit()
    except LimitError:
        unit = tree.CompilationUnit(file, [], [], [], [], [], line=1, column=1)
    unit.diagnostics = sorted(problems.found, key=lambda found: (found.line, found.column))
    return unit


def parse_signature(signature: str) -> tree.Declaration:
    """Reads a library's member, or its type's header, which needs no body and no final `;`."""
    problems = Problems(signature)
    try:
        declaration = Parser(Scanner(signature, (), problems).scan(), problems, fragment=True).signature()
    except LimitError:
        declaration = None
    if declaration is None or problems.found:
        raise CompileError(problems.found)
    return declaration
