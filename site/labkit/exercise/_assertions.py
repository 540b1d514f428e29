"""Makes a check's failures say what was expected and what happened."""

import ast
import math
from collections.abc import Callable, Mapping
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from labkit.exercise._submission import CheckFailed
from minidots.inspection import value_of

CHECK_FILE = "<check>"
_LONGEST_VALUE = 400
_WANTED: dict[type[ast.cmpop], str] = {
    ast.Eq: "",
    ast.Is: "",
    ast.NotEq: "anything but ",
    ast.IsNot: "anything but ",
    ast.Lt: "less than ",
    ast.LtE: "at most ",
    ast.Gt: "more than ",
    ast.GtE: "at least ",
}
_MIRRORED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}


def _agree(actual: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(actual, Real) and isinstance(expected, Real):
        if isinstance(expected, float | np.floating):
            return math.isclose(actual, expected, rel_tol=1e-6, abs_tol=tolerance)
        return bool(actual == expected)
    if isinstance(actual, Mapping) and isinstance(expected, Mapping):
        return actual.keys() == expected.keys() and all(_agree(actual[key], expected[key], tolerance) for key in actual)
    ours, theirs = _parts(actual), _parts(expected)
    if ours is None or theirs is None:
        return ours is theirs and bool(actual == expected)
    if type(actual) is not type(expected) and not any(
        type(side) in (list, tuple, np.ndarray) for side in (actual, expected)
    ):
        return False
    return len(ours) == len(theirs) and all(_agree(a, b, tolerance) for a, b in zip(ours, theirs, strict=True))


def _parts(value: object) -> list[Any] | None:
    """The items of a sequence or the fields of a struct; None for anything else."""
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return list(value)
    fields = getattr(type(value), "__match_args__", None)
    return [getattr(value, name) for name in fields] if fields else None


class Assertions(ast.NodeTransformer):
    """Rewrites each `assert` of a check to remember the values that it compared."""

    NAME = "__assertions__"

    def __init__(self, spell: Callable[[object], str]) -> None:
        """`spell` writes a value in the learner's language."""
        self._spell = spell
        self._tests: list[ast.expr] = []
        self._operands: list[tuple[ast.expr, ast.expr]] = []
        self._values: dict[int, object] = {}

    def expect(self, actual: object, expected: object, what: str = "The result", *, tolerance: float = 1e-4) -> None:
        """Fail unless the values agree. Floats, also inside vectors, structs and lists, may differ by `tolerance`."""
        actual = value_of(actual)  # A reference from a query stands for its value.
        if not _agree(actual, expected, tolerance):
            raise CheckFailed(f"{what} is not what was expected.", self._show(expected), self._show(actual))

    def _show(self, value: object) -> str:
        text = self._spell(value.item() if isinstance(value, np.generic) else value)
        return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"

    def compile(self, source: str) -> CodeType:
        tree = ast.fix_missing_locations(self.visit(ast.parse(source, CHECK_FILE)))
        return compile(tree, CHECK_FILE, "exec", dont_inherit=True)

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        # An `if`, since `python -O` would drop an `assert` and so pass everyone.
        self._tests.append(node.test)
        first = len(self._operands)
        watched = self._watch(node.test)
        span = [ast.Constant(number) for number in (len(self._tests) - 1, first, len(self._operands))]
        test = ast.BoolOp(ast.Or(), [self._call("forget", *span[1:]), watched])
        failure = self._call("failure", *span, node.msg or ast.Constant(""))
        return ast.copy_location(ast.If(ast.UnaryOp(ast.Not(), test), [ast.Raise(failure)], []), node)

    def _call(self, method: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Attribute(ast.Name(self.NAME, ast.Load()), method, ast.Load()), list(arguments), [])

    def _watch(self, test: ast.expr) -> ast.expr:
        def noted(operand: ast.expr) -> ast.expr:
            if isinstance(operand, ast.Starred | ast.GeneratorExp):
                return operand
            self._operands.append((test, operand))
            return self._call("note", ast.Constant(len(self._operands) - 1), operand)

        match test:
            case ast.BoolOp(op, values):
                return ast.BoolOp(op, [self._watch(value) for value in values])
            case ast.Compare(left, ops, comparators):
                return ast.Compare(noted(left), ops, [noted(each) for each in comparators])
            case ast.Call(function, arguments, keywords):
                return ast.Call(function, [noted(each) for each in arguments], keywords)
            case ast.UnaryOp(ast.Not(), operand):
                return ast.UnaryOp(ast.Not(), noted(operand))
        return noted(test)

    def forget(self, first: int, end: int) -> None:
        for index in range(first, end):
            self._values.pop(index, None)

    def note(self, index: int, value: object) -> object:
        self._values[index] = value
        return value

    def failure(self, number: int, first: int, end: int, message: object) -> CheckFailed:
        headline = str(message) or f"The check needs `{ast.unparse(self._tests[number])}` to be true."
        seen = [(*self._operands[index], self._values[index]) for index in range(first, end) if index in self._values]
        if not seen:
            return CheckFailed(headline)
        test = seen[-1][0]
        operands = [(node, value) for owner, node, value in seen if owner is test]
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and len(operands) == 2 and type(test.ops[0]) in _WANTED:
            operator = type(test.ops[0])
            if isinstance(test.left, ast.Constant):
                operands.reverse()
                operator = _MIRRORED.get(operator, operator)
            return CheckFailed(headline, _WANTED[operator] + self._show(operands[1][1]), self._show(operands[0][1]))
        values = [
            f"{ast.unparse(node)} is {self._show(value)}"
            for node, value in operands
            if not isinstance(node, ast.Constant)
        ]
        if message or not values:
            return CheckFailed(headline)
        return CheckFailed(headline, ast.unparse(test), "; ".join(values))
