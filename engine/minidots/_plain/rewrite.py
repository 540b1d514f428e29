"""Rewrites a function so that its operators, calls and assignments go through the helpers in `runtime`."""

import ast
from types import CodeType, FunctionType
from typing import Any

from minidots._types.arithmetic import NUMBER_TYPES, OPERATOR_NAMES
from minidots._types.scalars import round_to_float
from minidots._types.source import find_definition, is_double_literal, numeric_literal
from minidots._types.structs import Struct

PREFIX = "_32_"

_LONGEST_CHAIN = 64
_UNARY = {ast.USub: "neg", ast.Invert: "invert"}


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _helper(name: str, at: ast.AST, *args: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(_name(PREFIX + name), list(args), []), at)


def _assign(name: str, value: ast.expr, at: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), at)


def _is_computed_property(name: str) -> bool:
    return any(
        isinstance(vars(kind).get(name), property) and name not in kind._layout.by_name
        for kind in Struct.__subclasses__()
    )


class _Rewriter(ast.NodeTransformer):
    def __init__(self, code: CodeType) -> None:
        self._locals = {*code.co_varnames, *code.co_cellvars}
        # Structs are immutable, so assigning to a field of `self` stays an error: the caller would not see it.
        self._rebindable = self._locals - {"self"}
        self._temporaries = 0
        owner = code.co_qualname.rpartition(".")[0].rpartition(".")[2]
        self.owner = owner if owner.isidentifier() else "___"

    def _attribute_name(self, name: str) -> ast.expr:
        private = name.startswith("__") and not name.endswith("__") and self.owner.strip("_")
        return ast.Constant(f"_{self.owner.lstrip('_')}{name}" if private else name)

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"{PREFIX}{self._temporaries}"

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._rebindable
        inner = list(ast.walk(node))
        bound = {each.id for each in inner if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        self._rebindable = (bound | {each.arg for each in inner if isinstance(each, ast.arg)}) - {"self"}
        self.generic_visit(node)
        self._rebindable = outer
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        pattern, node.pattern = node.pattern, ast.MatchAs()
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def _literal(self, node: ast.expr, value: float) -> ast.expr:
        if isinstance(value, float):
            return ast.copy_location(ast.Constant(round_to_float(value)), node)
        return node if -0x80000000 <= value <= 0x7FFFFFFF else _helper("from_outside", node, node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        value = numeric_literal(node)
        return node if value is None else self._literal(node, value)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        outside = isinstance(node.ctx, ast.Load) and node.id not in self._locals
        return _helper("from_outside", node, node) if outside else node

    def _is_outside(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        return isinstance(node, ast.Name) and node.id not in self._locals

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        outside = self._is_outside(node)
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        result: ast.expr = node
        if _is_computed_property(node.attr):
            result = _helper("attribute", node, node.value, ast.Constant(node.attr))
        return _helper("from_outside", node, result) if outside else result

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        value = numeric_literal(node)
        if value is not None:
            return self._literal(node, value)
        self.generic_visit(node)
        return _helper(_UNARY[type(node.op)], node, node.operand) if type(node.op) in _UNARY else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        chain = [node]  # `a + b + c` nests to the left, and may be longer than the stack is deep.
        while isinstance(chain[-1].left, ast.BinOp):
            chain.append(chain[-1].left)
        result: ast.expr = self.visit(chain[-1].left)
        steps = [(OPERATOR_NAMES[type(each.op).__name__], each, self.visit(each.right)) for each in reversed(chain)]
        if len(steps) > _LONGEST_CHAIN:
            pairs = [ast.Tuple([_name(PREFIX + name), right], ast.Load()) for name, _, right in steps]
            return _helper("chain", node, result, *pairs)
        for name, at, right in steps:
            result = _helper(name, at, result, right)
        return result

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if is_double_literal(node):
            return node
        if not isinstance(node.func, ast.Name):
            node.func = self.visit(node.func)
        node.func = _helper("callee", node.func, node.func)
        node.args = [self.visit(arg) for arg in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        return node

    def _path(self, target: ast.expr, setup: list[ast.stmt]) -> tuple[ast.expr, list[ast.expr], ast.expr]:
        """The root of `a.b[i].c`, the steps from it, and an expression that reads it. Keys are evaluated once."""
        if isinstance(target, ast.Attribute | ast.Subscript):
            root, steps, reader = self._path(target.value, setup)
            if isinstance(target, ast.Attribute):
                return root, [*steps, self._attribute_name(target.attr)], ast.Attribute(reader, target.attr, ast.Load())
            key = self._temporary()
            setup.append(
                _assign(key, ast.Subscript(_name(PREFIX + "key"), self.visit(target.slice), ast.Load()), target)
            )
            return root, [*steps, ast.List([_name(key)], ast.Load())], ast.Subscript(reader, _name(key), ast.Load())
        if isinstance(target, ast.Name):
            return _name(target.id), [], _name(target.id)
        root_name = self._temporary()
        setup.append(_assign(root_name, self.visit(target), target))
        return _name(root_name), [], _name(root_name)

    def _store(self, root: Any, steps: list[ast.expr], value: ast.expr, at: ast.stmt) -> ast.stmt:
        if not steps:
            return _assign(root.id, value, at)
        path = ast.Tuple(steps, ast.Load())
        if root.id in self._rebindable:
            return _assign(root.id, _helper("updated", at, root, path, value), at)
        return ast.copy_location(ast.Expr(_helper("update_in_place", at, root, path, value)), at)

    def _unpack(self, target: ast.expr, statements: list[ast.stmt], at: ast.stmt) -> ast.expr:
        """Replaces each field or element in `target` by a temporary, and adds the statements that store those."""
        if isinstance(target, ast.Tuple | ast.List):
            target.elts = [self._unpack(each, statements, at) for each in target.elts]
        elif isinstance(target, ast.Attribute | ast.Subscript):
            temporary = self._temporary()
            root, steps, _ = self._path(target, statements)
            statements.append(self._store(root, steps, _name(temporary), at))
            return ast.Name(temporary, ast.Store())
        return target

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        statements: list[ast.stmt] = [node]
        node.value = self.visit(node.value)
        node.targets = [self._unpack(target, statements, node) for target in node.targets]
        return statements

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        assignment = ast.copy_location(ast.Assign([node.target], node.value), node)
        statements = self.visit_Assign(assignment)
        if isinstance(node.annotation, ast.Name) and node.annotation.id in NUMBER_TYPES:
            assignment.value = _helper("declared", node, ast.Constant(node.annotation.id), assignment.value)
        return statements

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        root, steps, reader = self._path(node.target, statements)
        value = _helper("i" + OPERATOR_NAMES[type(node.op).__name__], node, reader, self.visit(node.value))
        return [*statements, self._store(root, steps, value, node)]


def _inner_code(code: CodeType, name: str) -> CodeType:
    inner = [value for value in code.co_consts if isinstance(value, CodeType)]
    named = [each for each in inner if each.co_name == name]
    return named[0] if named else _inner_code(next(each for each in inner if "generic" in each.co_name), name)


def rewrite(function: FunctionType, helpers: list[str]) -> CodeType | None:
    """The function's new code, whose free variables are its own and the prefixed `helpers`. None without source."""
    code, definition = function.__code__, find_definition(function)
    if definition is None:
        return None
    rewriter = _Rewriter(code)
    definition.decorator_list = []
    holder = ast.Module(definition.body, [])
    rewriter.generic_visit(holder)
    definition.body = holder.body
    # The outer function supplies the free variables. The class keeps `super()` and private names working.
    owner = rewriter.owner
    free = [name for name in code.co_freevars if name != "__class__"] + [PREFIX + name for name in helpers]
    declaration = "pass" if owner in free else f"global {owner}"
    module: Any = ast.parse(f"def outer({', '.join(free)}):\n {declaration}\n class {owner}: pass")
    module.body[0].body[1].body = [definition]
    rewritten = compile(ast.fix_missing_locations(module), code.co_filename, "exec", dont_inherit=True)
    for name in ("outer", owner, code.co_name):
        rewritten = _inner_code(rewritten, name)
    return rewritten.replace(co_qualname=code.co_qualname)
