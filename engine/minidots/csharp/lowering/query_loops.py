"""Makes each `foreach` over `SystemAPI.Query` in Burst-compiled code a function of its own, which is then compiled.

Unity's Burst compiles the whole of `OnUpdate`. Most of that is calls into the engine, which is Python here, and the
time goes into the loops. So the loop alone is compiled, and it is handed the local variables that it uses:

    total = 0                                      def loop(query, total):
    for item in query:            becomes              for item in query: total += load(item, "Value")
        total += load(item, "Value")                   return total,
                                                   total = 0
                                                   total, = loop(query, total)

A loop that can `return` also gives back whether it did, and with what. If the compiler refuses the function, it is
called as it is.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Sequence
from typing import Any

from ..binding import tree
from ..runtime.types import library_arguments, library_call
from . import nodes as py

_QUERY_TYPES = ("Unity.Entities.QueryEnumerable", "Unity.Entities.QueryEnumerableWithEntity")


def is_query(collection: tree.Expression) -> bool:
    return collection.type.full_name in _QUERY_TYPES


def fixed_query(node: tree.Expression) -> Any:
    """The value of a chain such as `SystemAPI.Query<A>().WithAll<B>()`, or None unless it is the same each time."""
    if not (isinstance(node, tree.Call) and node.method.library and not node.type.is_open):
        return None
    if any(each.is_open for each in node.method.type_arguments):
        return None
    constants = [each.value for each in node.arguments if isinstance(each, tree.Constant)]
    this = [fixed_query(node.target)] if node.target else []
    call = library_call(node.method)
    if call is None or None in this or len(constants) < len(node.arguments):
        return None
    return call(*this, *library_arguments(node.method), *constants)


def outline(
    loop: Sequence[ast.stmt],
    outer: Collection[str],
    result: ast.Name,
    define: Callable[[list[str], list[ast.stmt]], str],
) -> list[ast.stmt]:
    """The statements that call a function made of `loop`. `outer` are the variables that exist before it.

    `define` takes the function's parameters and body, and gives the global that holds it. `result` is a spare variable.
    """
    used: dict[str, None] = {}
    changed: dict[str, None] = {}
    returns: list[ast.Return] = []
    for node in ast.walk(ast.Module(list(loop), [])):
        if type(node) is ast.Name and node.id in outer:
            used[node.id] = None
            if type(node.ctx) is ast.Store:
                changed[node.id] = None
        elif type(node) is ast.Return:
            returns.append(node)
    handed_back = [py.name(each) for each in changed]
    if returns:
        for each in returns:
            each.value = py.tuple_of([py.tuple_of([each.value or py.constant(None)]), *handed_back])
        end: list[ast.expr] = [py.constant(None), *handed_back]
    else:
        end = [*handed_back]
    body = [*loop, ast.Return(py.tuple_of(end))] if end else [*loop]
    call = ast.Call(py.name(define(list(used), body)), [py.name(each) for each in used], [])
    if not end:
        return [ast.Expr(call)]
    targets: list[ast.expr] = [ast.Name(each, py.STORE) for each in ([result.id] if returns else []) + [*changed]]
    statements: list[ast.stmt] = [ast.Assign([ast.Tuple(targets, py.STORE)], call)]
    if returns:
        statements.append(py.when(result, [ast.Return(py.item(result, py.constant(0)))]))
    return statements
