"""Short ways to build Python's syntax nodes."""

import ast
from collections.abc import Sequence
from typing import Any

LOAD, STORE = ast.Load(), ast.Store()


def name(id: str) -> ast.Name:
    return ast.Name(id, LOAD)


def constant(value: Any) -> ast.Constant:
    return ast.Constant(value)


def attribute(value: ast.expr, attr: str) -> ast.expr:
    return ast.Attribute(value, attr, LOAD)


def item(value: ast.expr, index: ast.expr) -> ast.expr:
    return ast.Subscript(value, index, LOAD)


def tuple_of(elements: Sequence[ast.expr]) -> ast.expr:
    return ast.Tuple(list(elements), LOAD)


def negation(value: ast.expr) -> ast.expr:
    if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.Not):
        return value.operand
    return ast.UnaryOp(ast.Not(), value)


def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    """`target` is given in the form that reads it."""
    fields: dict[str, Any] = {field: getattr(target, field) for field in target._fields} | {"ctx": STORE}
    return ast.Assign([type(target)(**fields)], value)


def when(test: ast.expr, body: list[ast.stmt], otherwise: Sequence[ast.stmt] = ()) -> ast.stmt:
    return ast.If(test, body or [ast.Pass()], list(otherwise))


def forever(body: list[ast.stmt]) -> ast.stmt:
    return ast.While(constant(True), body or [ast.Pass()], [])


def function(id: str, parameters: Sequence[str], body: list[ast.stmt]) -> ast.FunctionDef:
    arguments = ast.arguments([], [ast.arg(each) for each in parameters], None, [], [], None, [])
    return ast.FunctionDef(id, arguments, body or [ast.Pass()], [])


def fill_in_lines(root: ast.AST, first_line: int) -> None:
    """Gives each node without a line that of its parent. Unlike `ast.fix_missing_locations`, it does not recurse."""
    pending: list[tuple[Any, int]] = [(root, first_line)]
    while pending:
        node, line = pending.pop()
        if node._attributes:
            line = node.lineno = node.end_lineno = getattr(node, "lineno", 0) or line
            node.col_offset = node.end_col_offset = 0
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                pending += [(each, line) for each in value]
            elif isinstance(value, ast.AST) and value._fields:
                pending.append((value, line))
