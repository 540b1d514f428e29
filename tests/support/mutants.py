"""Makes mutants of a Python solution: copies with one small mistake each, which its check ought to refuse."""

import ast
from typing import NamedTuple

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
# Names that are easily written for one another. Each is swapped for the next in its group.
_LOOKALIKES = [
    ("min", "max"),
    ("floor", "int"),
    ("x", "y"),
    ("entity_a", "entity_b"),
    ("ENTER", "STAY", "EXIT"),
    ("with_all", "with_none", "with_any"),
    ("schedule", "schedule_parallel"),
    ("add", "remove"),
    ("delta_time", "elapsed_time"),
    ("DYNAMIC", "RENDERABLE"),
    ("TEMP_JOB", "TEMP"),
]
_SWAPS = {name: group[(place + 1) % len(group)] for group in _LOOKALIKES for place, name in enumerate(group)}
_SWAPS["RW"] = "RO"
_DEFINITIONS = ast.FunctionDef | ast.ClassDef


class Mutant(NamedTuple):
    change: str
    """The code before and after, as `a + b -> a - b`."""
    source: str


def without_demonstration(source):
    """The imports, constants and definitions. A mutant must be refused by the check, not by the lines that print."""
    tree = ast.parse(source)
    tree.body = [
        node
        for node in tree.body
        if isinstance(node, _DEFINITIONS | ast.Import | ast.ImportFrom)
        or (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper())
    ]
    return tree


def mutants(source):
    tree = without_demonstration(source)
    found = {}
    for top in tree.body:
        if not isinstance(top, ast.Import | ast.ImportFrom):
            for change in _mutate(top, top, []):
                found.setdefault(ast.unparse(tree), change)
    return [Mutant(change, code) for code, change in found.items()]


def _mutate(node, line, variables):
    """Changes the tree below `node` in each way in turn, and yields a description while the change is in place."""
    if isinstance(node, ast.FunctionDef):
        variables = _variables(node)
    if isinstance(node, ast.stmt):
        line = node
    for field, value in ast.iter_fields(node):
        if field == "annotation" and isinstance(node, ast.AnnAssign):
            continue
        is_list = isinstance(value, list)
        for place, child in enumerate(value if is_list else [value]):
            if not isinstance(child, ast.AST) or _is_docstring(child):
                continue
            shown = child if isinstance(child, ast.stmt) or field == "decorator_list" else line
            before = _first_line(shown)
            for other in _replacements(child, field, variables):
                if is_list:
                    setattr(node, field, [*value[:place], *([other] if other else []), *value[place + 1 :]])
                else:
                    setattr(node, field, other)
                after = _first_line(other if shown is child else shown) if other or shown is not child else "nothing"
                yield f"{before} -> {after}"
                setattr(node, field, value)
            yield from _mutate(child, shown, variables)


def _replacements(node, field, variables):
    """What a node might wrongly have been. None drops it from its list."""
    yield from (kind() for kind in _OPERATORS.get(type(node), []))
    if field in ("decorator_list", "keywords", "elts"):
        yield None
    if isinstance(node, ast.stmt) and not isinstance(node, ast.Pass | ast.AnnAssign) and not _is_docstring(node):
        yield ast.Pass()
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(value)):
            yield ast.Constant(value[::-1])
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            yield from values
        case ast.AugAssign(target, _, value):
            yield ast.copy_location(ast.Assign([target], value), node)
        case ast.If(_, body, orelse):
            yield ast.If(ast.Constant(True), body, orelse)
        case ast.Continue():
            yield ast.Break()
        case ast.For(target, items, body, orelse):
            yield ast.copy_location(ast.For(target, items, [*body, ast.Break()], orelse), node)
        case ast.Name(name, ast.Load()) if name in variables and len(variables) > 1:
            yield ast.Name(variables[variables.index(name) - 1], ast.Load())
        case ast.Name(name, ast.Load()) if name in _SWAPS:
            yield ast.Name(_SWAPS[name], ast.Load())
        case ast.Attribute(owner, name, context) if name in _SWAPS:
            yield ast.Attribute(owner, _SWAPS[name], context)
        case ast.keyword(name, value) if name in _SWAPS:
            yield ast.keyword(_SWAPS[name], value)


def _variables(function):
    stored = [node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return [name for name in dict.fromkeys([each.arg for each in function.args.args] + stored) if name != "self"]


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _first_line(node):
    lines = ast.unparse(node).splitlines()
    stops_early = isinstance(node, ast.For) and isinstance(node.body[-1], ast.Break)
    return next(line for line in lines if not line.startswith("@")) + (" (once)" if stops_early else "")
