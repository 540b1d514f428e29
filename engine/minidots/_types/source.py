"""Finds the syntax tree of a function, for the plain run's rewriting and for the compiler."""

import ast
import inspect
import linecache
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from minidots._types.arithmetic import F, exact


def source_lines(function: FunctionType) -> list[str]:
    """The lines of the whole file that defines `function`; none if it cannot be found."""
    return linecache.getlines(function.__code__.co_filename, function.__globals__)


def _parse(lines: list[str], first: int) -> ast.stmt | None:
    """Parses lines that begin at line `first` of a file, keeping their line and column numbers."""
    indented = lines[0][0] in " \t"
    try:
        statement = ast.parse("\n" * (first - 1 - indented) + "if 1:\n" * indented + "".join(lines)).body[0]
    except (SyntaxError, IndexError):
        return None
    return statement.body[0] if isinstance(statement, ast.If) else statement


def _last_line(code: CodeType) -> int:
    return max([end or 0 for _, end, _, _ in code.co_positions()])


def with_definition(function: F, tree: ast.FunctionDef) -> F:
    """Makes a generated function carry the tree that it was compiled from, since it has no source text.

    It is also marked exact: the plain run calls it as it is, so it has to round and wrap its own results.
    """
    function.__dict__["_definition"] = (function.__code__, tree)
    return exact(function)


def carried_definition(function: FunctionType) -> ast.FunctionDef | None:
    """The tree that `with_definition` attached. The code is compared because `functools.wraps` copies attributes."""
    code, tree = function.__dict__.get("_definition", (None, None))
    return tree if code is function.__code__ else None


def find_definition(function: FunctionType) -> ast.FunctionDef | None:
    """The tree that the function carries, or else a fresh one of its `def`. None for a lambda or without source."""
    if carried := carried_definition(function):
        return carried
    code, lines = function.__code__, source_lines(function)
    first = code.co_firstlineno
    if first > len(lines) or not code.co_name.isidentifier():
        return None
    # The code's own positions nearly always give the end, and far sooner than tokenising does.
    end = _last_line(code)
    indent = len(lines[first - 1]) - len(lines[first - 1].lstrip())
    while end < len(lines) and not lines[end][: indent + 1].strip():
        end += 1
    node = _parse(lines[first - 1 : max(first, end)], first) or _parse(inspect.getblock(lines[first - 1 :]), first)
    return node if isinstance(node, ast.FunctionDef) and node.name == code.co_name else None


@lru_cache(maxsize=64)
def _statements_of(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


@lru_cache(maxsize=1024)
def _lambdas_in(statement: ast.stmt) -> list[ast.Lambda]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.Lambda)]


def find_lambda(function: FunctionType) -> ast.FunctionDef | None:
    """The `def` that a lambda stands for. It is the innermost lambda that spans all of the code's positions."""
    code, line = function.__code__, function.__code__.co_firstlineno
    spans: list[Any] = [((a, b), (c, d)) for a, c, b, d in code.co_positions() if a and (b or d)]
    statements = [each for each in _statements_of("".join(source_lines(function))) if line <= (each.end_lineno or 0)]
    for node in reversed(_lambdas_in(statements[0]) if statements else []):
        start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        inside = all(start <= first and last <= end for first, last in spans)
        names = tuple([each.arg for each in node.args.posonlyargs + node.args.args])
        if node.lineno == line and inside and names == code.co_varnames[: code.co_argcount]:
            result = ast.copy_location(ast.Return(node.body), node.body)
            return ast.copy_location(ast.FunctionDef("<lambda>", node.args, [result], []), node)
    return None


def numeric_literal(node: ast.expr) -> int | float | None:
    """The value of a number in the source, with its minus sign if it has one."""
    negative = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
    if isinstance(node, ast.UnaryOp) and negative:
        node = node.operand
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float) and not isinstance(node.value, bool):
        return -node.value if negative else node.value
    return None


def is_double_literal(call: ast.Call) -> bool:
    """Whether this is `double(0.1)`, the one place where a float in the source is not rounded to 32 bits."""
    named = isinstance(call.func, ast.Name) and call.func.id == "double"
    return named and len(call.args) == 1 and numeric_literal(call.args[0]) is not None
