"""Lowers expressions, and spells out C#'s arithmetic."""

import ast
from functools import partial
from typing import Any

from minidots import values

from ..binding import builtin as b
from ..binding import tree
from ..binding.symbols import Type
from ..runtime import exceptions, objects
from ..runtime.types import NUMBER_CLASSES, box
from . import nodes as py
from .calls import Calls
from .locations import plain_field, returns_place

_COMPARISONS = {"==": ast.Eq, "!=": ast.NotEq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}
_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "&": ast.BitAnd, "|": ast.BitOr, "^": ast.BitXor}
_HELPERS: dict[str, Any] = {"%": values.remainder, "<<": values.shift_left, ">>": values.shift_right}
# Python's own `int` and `float` have to be brought back to 32 bits. The engine's other number classes see to it.
_NARROWING: dict[Type, Any] = {b.INT: values.int32, b.FLOAT: values.float32}
_PLAIN_INTEGERS = frozenset((b.SBYTE, b.BYTE, b.SHORT, b.USHORT, b.CHAR, b.INT))
_LONGEST_CONDITIONAL = 8


class Expressions(Calls):
    exception: ast.expr | None = None  # What the nearest `catch` has caught.

    def expression(self, node: tree.Expression) -> ast.expr:
        node = plain_field(node)
        match node:
            case tree.Variable() | tree.FieldAccess() | tree.ArrayElement():
                return self.read(node)
            case tree.Constant(value=value):
                return self.literal(value, node.type)
            case tree.Call() | tree.PropertyAccess():
                return self.read(node) if returns_place(node) else self.call(node)
            case tree.Binary():
                return self._binary(node)
            case tree.Convert():
                return self._convert(node)
            case tree.Unary():
                return self._unary(node)
            case tree.Logical():
                return self._logical(node)
            case tree.Assign() | tree.Update():
                return self._change(node, is_wanted=True)
            case tree.Sequence(steps=steps, value=value):
                for step in steps:
                    self.effect(step)
                return self.expression(value)
            case tree.Choice():
                return self.read(node) if node.by_reference else self._choice(node)
            case tree.New():
                return self.new(node)
            case tree.Default():
                return self.default(node.type)
            case tree.Text(parts=parts):
                return self.helper(objects.joined, *self.in_order(partial(self._hole, each) for each in parts))
            case tree.TupleElement(target=target, index=index):
                return py.item(self.expression(target), py.constant(index))
            case tree.NewTuple(elements=elements):
                return py.tuple_of(self.operands(*elements))
            case tree.NewArray(sizes=sizes, elements=None):
                return self.helper(objects.new_array, self.info(node.type), *self.operands(*sizes))
            case tree.NewArray(sizes=sizes, elements=list(elements)):
                given = py.tuple_of(self.operands(*sizes)), py.tuple_of(self.operands(*elements))
                return self.helper(objects.array_of, self.info(node.type), *given)
            case tree.NewDelegate():
                return self.delegate(node)
            case tree.IsNull(operand=operand):
                type = self.type(operand.type)
                if type.is_value and not b.inside_nullable(type):
                    self.effect(operand)
                    return py.constant(False)
                return ast.Compare(self.expression(operand), [ast.Is()], [py.constant(None)])
            case tree.IsType(operand=operand, tested=tested):
                return self.helper(objects.is_instance, self.expression(operand), self.info(tested))
            case tree.TypeOf(operand=type):
                return self.info(type)
        assert isinstance(node, tree.Throw), node
        self._throw(node)
        return py.constant(None)

    def effect(self, node: tree.Expression) -> None:
        """Lowers an expression whose value nobody reads."""
        match node:
            case tree.Assign() | tree.Update():
                self._change(node, is_wanted=False)
            case tree.Sequence(steps=steps, value=value):
                for step in (*steps, value):
                    self.effect(step)
            case _:
                lowered = self.call(node) if isinstance(node, tree.Call) else self.expression(node)
                if not isinstance(lowered, ast.Name | ast.Constant):
                    self.emit(ast.Expr(lowered))

    def _throw(self, node: tree.Throw) -> None:
        thrown = self.expression(node.value) if node.value else self.exception
        assert thrown
        is_new = isinstance(node.value, tree.New) or isinstance(getattr(node.value, "operand", None), tree.New)
        self.emit(ast.Raise(thrown if is_new else self.helper(exceptions.to_throw, thrown), None))

    def _hole(self, hole: tree.Hole) -> ast.expr:
        value = self.expression(hole.value)
        if hole.value.type is b.STRING and not hole.alignment:
            return value
        style = py.constant(hole.alignment), py.constant(hole.format)
        return self.helper(objects.text, value, self.info(hole.value.type), *style)

    def _change(self, node: tree.Assign | tree.Update, *, is_wanted: bool) -> ast.expr:
        target = node.target
        if isinstance(node, tree.Assign) and isinstance(target, tree.Variable):
            if node.by_reference:
                self.emit(py.assign(self.local(target.local), self.place(node.value)))
                return self.read(target)
            if not target.local.name:  # One of the binder's temporaries, which this is the first use of.
                self.declare(target.local, self.expression(node.value))
                return self.read(target)
        is_simple = isinstance(target, tree.Variable)
        firmly = not is_simple and any(_may_change_local(each) for each in tree.walk(node.value))
        location = self.locate(target, firmly=firmly)
        if isinstance(node, tree.Assign):
            value = self.expression(node.value)
            value = self.held(value) if is_wanted else value
            location.store(value)
            return value
        old = tree.Variable(node.at, node.type, node.old)
        self.declare(node.old, location.load())
        with self.aside() as changing:
            value = self.expression(node.value)
            value = self.held(value) if is_wanted and not node.gives_old else value
            location.store(value)
            if node.only_if_null and is_wanted:
                self.declare(node.old, value)
        if node.only_if_null:
            self.emit(py.when(self.expression(tree.IsNull(node.at, b.BOOL, old)), changing))
        else:
            self.out += changing
        return self.read(old) if node.gives_old or node.only_if_null else value

    def _unary(self, node: tree.Unary) -> ast.expr:
        operand = self.expression(node.operand)
        if node.operator != "-":
            return py.negation(operand) if node.operator == "!" else ast.UnaryOp(ast.Invert(), operand)
        if node.checked and node.type in b.INTEGERS:
            return self._checked("-", py.constant(0), operand, node.type)
        negative = ast.UnaryOp(ast.USub(), operand)
        return self.helper(values.int32, negative) if node.type is b.INT else negative

    def _checked(self, symbol: str, left: ast.expr, right: ast.expr, type: Type) -> ast.expr:
        kind = self.constant(NUMBER_CLASSES[type])
        return self.helper(objects.checked_operation, py.constant(symbol), left, right, kind)

    def _binary(self, node: tree.Binary) -> ast.expr:
        symbol, type = node.operator, self.type(node.left.type)
        left, right = self.operands(node.left, node.right)
        if symbol in _COMPARISONS:
            by_value = type.is_value or (
                type is self.type(node.right.type) and (type is b.STRING or type.keyword == "delegate")
            )
            operator = _COMPARISONS[symbol] if by_value else ast.Is if symbol == "==" else ast.IsNot
            if not by_value and any(isinstance(each, ast.Constant) for each in (left, right)):
                operator = _COMPARISONS[symbol]  # Equal literals are one object in .NET, but need not be in Python.
            return ast.Compare(left, [operator()], [right])
        if symbol == "/":
            return self.helper(values.quotient if type in b.INTEGERS else values.divide, left, right)
        if symbol in _HELPERS:
            return self.helper(_HELPERS[symbol], left, right)
        if symbol in ("+", "-", "*") and node.checked and type in b.INTEGERS:
            return self._checked(symbol, left, right, type)
        result = ast.BinOp(left, _OPERATORS[symbol](), right)
        return self.helper(_NARROWING[type], result) if symbol in ("+", "-", "*") and type in _NARROWING else result

    def _convert(self, node: tree.Convert) -> ast.expr:
        value, source, target = self.expression(node.operand), self.type(node.operand.type), self.type(node.type)
        if node.kind == "same":
            return value
        if node.kind != "number":
            boxed = self.helper(box, value, self.info(source)) if source.is_value else value
            if node.kind == "box" and not target.is_value:
                return boxed
            return self.helper(objects.cast, boxed, self.info(target))
        source, target = b.underlying(source), b.underlying(target)
        if source is target or (source in _PLAIN_INTEGERS and target in _PLAIN_INTEGERS and _holds(target, source)):
            return value
        is_checked = node.checked and target in b.INTEGERS
        return self.helper(
            objects.checked if is_checked else values.convert, value, self.constant(NUMBER_CLASSES[target])
        )

    def _logical(self, node: tree.Logical) -> ast.expr:
        operator = ast.And() if node.operator == "&&" else ast.Or()
        runs: list[tuple[list[ast.stmt], list[ast.expr]]] = [([], [self.expression(node.operands[0])])]
        for operand in node.operands[1:]:
            statements, value = self.lowered(operand)
            if statements:
                runs.append((statements, []))
            runs[-1][1].append(value)
        tests = [each[0] if len(each) == 1 else ast.BoolOp(operator, each) for _, each in runs]
        if len(runs) == 1:
            return tests[0]
        result = self.variable()
        self.emit(py.assign(result, tests[0]))
        goes_on = result if node.operator == "&&" else py.negation(result)
        for (statements, _), test in zip(runs[1:], tests[1:], strict=True):
            self.emit(py.when(goes_on, [*statements, py.assign(result, test)]))
        return result

    def _choice(self, node: tree.Choice) -> ast.expr:
        tests = [self.lowered(arm.condition) for arm in node.arms]
        nodes = [*(arm.value for arm in node.arms), node.otherwise]
        *arms, otherwise = outcomes = [self.lowered(each) for each in nodes]
        if len(arms) <= _LONGEST_CONDITIONAL and not any(statements for statements, _ in (*tests[1:], *outcomes)):
            self.out += tests[0][0] if tests else []
            value = otherwise[1]
            for (_, test), (_, arm) in zip(reversed(tests), reversed(arms), strict=True):
                value = ast.IfExp(test, arm, value)
            return value
        result = self.variable()
        *bodies, last = [
            statements if isinstance(each, tree.Throw) else [*statements, py.assign(result, value)]
            for each, (statements, value) in zip(nodes, outcomes, strict=True)
        ]
        self.emit_chain([(*test, body) for test, body in zip(tests, bodies, strict=True)], last)
        return result


def _holds(wide: Type, narrow: Type) -> bool:
    return b.range_of(narrow)[0] in b.range_of(wide) and b.range_of(narrow)[-1] in b.range_of(wide)


def _may_change_local(node: tree.Node) -> bool:
    return isinstance(node, tree.Assign | tree.Update) and not (
        isinstance(node.target, tree.Variable) and not node.target.local.name
    )
