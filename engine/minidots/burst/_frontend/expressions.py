"""Expressions."""

import ast
import builtins
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from types import FunctionType
from typing import Any

from minidots._types.arithmetic import OPERATOR_NAMES
from minidots._types.scalars import round_to_float
from minidots._types.source import is_double_literal, numeric_literal

from .._ir.folding import typed_constant
from .._ir.nodes import FALSE, TRUE, Location, Op, constant
from .buffers import as_blob
from .builtins import power, sequence, truth
from .calls import Calls, member
from .flow import RESULT, conflict, usable
from .host import postpone
from .memory import present
from .numbers import SYMBOLS, arithmetic, compare, integer, negate, number, promote, within
from .refusals import refuse_syntax
from .values import (
    NONE,
    Handle,
    Maybe,
    Mismatch,
    Outside,
    Postponed,
    Record,
    Refusal,
    Static,
    Unusable,
    Value,
    combine,
    describe,
    lift,
    own_method,
)

_ORDERINGS = {ast.Lt: ("lt", False), ast.LtE: ("le", False), ast.Gt: ("lt", True), ast.GtE: ("le", True)}
_LONGEST_TUPLE = 4_096


def _require_short(length: int) -> None:
    """Each item becomes a variable, and one short expression can ask for billions."""
    if length > _LONGEST_TUPLE:
        raise Refusal(f"This makes a tuple of over {_LONGEST_TUPLE:,} items.", "Use a NativeArray.")


def _format(value: object, conversion: str, style: str) -> str:
    return f"{{0{conversion}:{{1}}}}".format(value, style)


def _concatenate(*parts: str) -> str:
    return "".join(parts)


def _is_text(value: Value) -> bool:
    return isinstance(value, Postponed) or (isinstance(value, Static) and isinstance(value.value, str))


class Expressions(Calls):
    def locate(self, node: ast.stmt | ast.expr) -> None:
        frame = self.frames[-1]
        if not frame.is_library:
            frame.line = node.lineno
            self.builder.location = Location(frame.function.__code__.co_filename, node.lineno)

    def expression(self, node: ast.expr, *, discarded: bool = False) -> Value:
        if type(node) is ast.Name and type(value := self.variables.get(node.id)) in (Op, Record):
            return value  # Most expressions are this.
        method = getattr(self, "_" + type(node).__name__, None)
        if method is None:
            self.locate(node)
            raise refuse_syntax(node)
        value = method(node)
        return value if discarded else usable(value)

    def condition(self, node: ast.expr) -> Op:
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node.op, node.values, self.condition)  # type: ignore[no-any-return]
        return truth(self, self.expression(node))

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def _Constant(self, node: ast.Constant) -> Value:
        if isinstance(node.value, complex):
            raise refuse_syntax(node)
        return NONE if node.value is ... else self._literal(node.value)

    def _literal(self, value: object) -> Value:
        """Generated code has rounded its floats itself, so a literal with more digits is a double."""
        if type(value) is float and self.frames[-1].is_generated and abs(round_to_float(value) - value) > 0:
            return constant("double", value)
        return lift(value, "")

    def _Name(self, node: ast.Name) -> Value:
        name = node.id
        if name in self.variables:
            value = self.variables[name]
            if type(value) is Unusable:
                self.locate(node)
            return value
        self.locate(node)
        function = self.frames[-1].function
        code = function.__code__
        if name in code.co_freevars and function.__closure__:
            scope = {name: function.__closure__[code.co_freevars.index(name)].cell_contents}
        else:
            scope = function.__globals__ if name in function.__globals__ else vars(builtins)
        if (name in code.co_varnames or name in code.co_cellvars) and self._is_local(name):
            raise Refusal(f"`{name}` may not have a value here.", "Assign to it before the branch or the loop.")
        if name not in scope:
            raise Refusal(f"`{name}` is not defined.", "Check its spelling, or import it.")
        return lift(scope[name], name)

    def _is_local(self, name: str) -> bool:
        """Newer Pythons list a comprehension's variables among the function's, though they hide no global."""
        return (
            name not in self.frames[-1].function.__code__.co_names or name not in self.frames[-1].function.__globals__
        )

    def _NamedExpr(self, node: ast.NamedExpr) -> Value:
        value = self.variables[node.target.id] = self.expression(node.value)
        return value

    def _Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self.expression(node.value), node.attr)

    def _Tuple(self, node: ast.Tuple) -> Value:
        return tuple(self._spread(node.elts))

    def _JoinedStr(self, node: ast.JoinedStr) -> Value:
        parts = []
        for part in node.values:
            if not isinstance(part, ast.FormattedValue):
                parts.append(self.expression(part))
                continue
            if part.format_spec and any(isinstance(each, ast.FormattedValue) for each in ast.walk(part.format_spec)):
                raise refuse_syntax(node)
            style = ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
            conversion = f"!{part.conversion:c}" if part.conversion > 0 else ""
            parts.append(postpone(self, _format, [self.expression(part.value), Static(conversion), Static(style)], {}))
        return postpone(self, _concatenate, parts, {})

    def _spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += sequence(self.argument(node.value))
                _require_short(len(values))
            else:
                values.append(self.argument(node))
        return values

    def argument(self, node: ast.expr) -> Value:
        """Where its items are used at once, a comprehension over a tuple or a vector needs no list."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            return self.expression(node)
        targets = [each for generator in node.generators for each in ast.walk(generator.target)]
        hidden = {each.id: self.variables.get(each.id) for each in targets if isinstance(each, ast.Name)}
        items = self._comprehend(node.elt, node.generators)
        for name, value in hidden.items():
            self.variables.pop(name, None)
            if value is not None:
                self.variables[name] = value
        return tuple(items)

    def _comprehend(self, element: ast.expr, generators: Sequence[ast.comprehension]) -> list[Value]:
        if not generators:
            return [self.expression(element)]
        items = []
        for item in sequence(self.expression(generators[0].iter)):
            self.assign(generators[0].target, item)
            tests = [self.condition(test) for test in generators[0].ifs]
            if any(test.name != "const" for test in tests):
                raise Refusal("This comprehension's length is not known until the job runs.", "Use a `for` loop.")
            if FALSE not in tests:
                items += self._comprehend(element, generators[1:])
        return items

    def _Call(self, node: ast.Call) -> Value:
        if is_double_literal(node):
            return typed_constant("double", numeric_literal(node.args[0]))
        callee, args = self.expression(node.func), self._spread(node.args)
        named: dict[str, Value] = {}
        for keyword in node.keywords:
            value = self.expression(keyword.value)
            if not keyword.arg and not isinstance(value, dict):
                raise refuse_syntax(keyword)
            named |= {keyword.arg: value} if keyword.arg else value
        self.locate(node)
        frame = self.frames[-1]
        frame.callee = callee
        result = self.call(callee, args, named)
        frame.callee = None
        return result

    def _Subscript(self, node: ast.Subscript) -> Value:
        owner = self.expression(node.value)
        if not isinstance(node.slice, ast.Slice):
            key = self.expression(node.slice)
            self.locate(node)
            return self.item(owner, key)
        bounds: list[Any] = [
            part and self.expression(part) for part in (node.slice.lower, node.slice.upper, node.slice.step)
        ]
        if isinstance(owner, Handle) or any(bound and getattr(bound, "name", "") != "const" for bound in bounds):
            raise Refusal("Only a tuple or a vector can be sliced, and only by constants.", "Loop over a range.")
        return sequence(owner)[slice(*[bound and bound.detail for bound in bounds])]

    def position(self, owner: Value, key: Value) -> Op:
        """A checked index into a tuple or a vector, which may count from the end as in Python."""
        count, index = len(sequence(owner)), integer(self, key, "An index")
        if index.name == "const" and not -count <= index.detail < count:
            raise Refusal(f"Index {index.detail} is outside {describe(owner)} of {count}.", "Indices start at 0.")
        negative = self.pure("lt", "bool", index, constant("int", 0))
        index = self.pure("select", "int", negative, self.builder.offset(index, count), index)
        self.check(within(self, index, constant("int", count)), lambda _: IndexError("tuple index out of range"))
        return index

    def choose(self, test: Op, chosen: Value, other: Value) -> Value:
        def select(pair: Sequence[Op]) -> Op:
            a, b = pair if pair[0].type == pair[1].type else promote(self, *pair)
            return self.pure("select", a.type, test, a, b)

        try:
            return combine([chosen, other], select, self.optional)
        except Mismatch:
            return usable(conflict(RESULT, [chosen, other]))

    def item(self, owner: Value, key: Value) -> Value:
        owner = present(self, owner)
        owner = as_blob(owner) or owner
        if isinstance(owner, Handle):
            return owner.item(self, key)
        if method := own_method(owner, "__getitem__"):
            return self.inline(method, [owner, key])
        items, index = sequence(owner), self.position(owner, key)
        if index.name == "const":
            return items[index.detail]
        result = items[0]
        for place, item in enumerate(items[1:], 1):
            result = self.choose(self.pure("eq", "bool", index, constant("int", place)), item, result)
        return result

    def _IfExp(self, node: ast.IfExp) -> Value:
        test = self.condition(node.test)
        return self.branch(test, lambda: self.expression(node.body), lambda: self.expression(node.orelse))

    def _BoolOp(self, node: ast.BoolOp) -> Value:
        return self._short_circuit(node.op, node.values, self.expression)

    def _short_circuit(self, op: ast.boolop, nodes: Sequence[Any], evaluate: Callable[[Any], Value]) -> Value:
        first = evaluate(nodes[0])
        if len(nodes) == 1:
            return first
        arms = [lambda: self._short_circuit(op, nodes[1:], evaluate), lambda: first]
        return self.branch(truth(self, first), *(arms if isinstance(op, ast.And) else arms[::-1]))

    def _UnaryOp(self, node: ast.UnaryOp) -> Value:
        if (literal := numeric_literal(node)) is not None:
            return self._literal(literal)
        if isinstance(node.op, ast.Not):
            return negate(self, self.condition(node.operand))
        name = {ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"}[type(node.op)]
        return self.unary(name, self.expression(node.operand))

    def unary(self, name: str, value: Value) -> Value:
        value = present(self, value)
        if isinstance(value, Record) and hasattr(value.layout.type, f"__{name}__"):
            return self.call(self.attribute(value, f"__{name}__"), [])
        (value,) = promote(self, number(value, "The operand"))
        if name == "invert":
            integer(self, value, "The operand of ~")
            return self.pure("xor", value.type, value, typed_constant(value.type, -1))
        return value if name == "pos" else self.pure("neg", value.type, value)

    def _BinOp(self, node: ast.BinOp) -> Value:
        left, right = self.expression(node.left), self.expression(node.right)
        self.locate(node)
        return self.binary(node.op, left, right)

    def binary(self, op: ast.operator, left: Value, right: Value) -> Value:
        symbol = OPERATOR_NAMES[type(op).__name__]
        if type(left) is Op and type(right) is Op:
            return power(self, left, right) if symbol == "pow" else arithmetic(self, symbol, left, right)
        if type(left) is Maybe or type(right) is Maybe:
            return self.binary(op, present(self, left), present(self, right))
        if self.optional and symbol == "add" and _is_text(left) and _is_text(right):
            return postpone(self, operator.add, [left, right], {})
        for owner, name, other in ((left, f"__{symbol}__", right), (right, f"__r{symbol}__", left)):
            if isinstance(owner, Record) and isinstance(method := member(owner.layout.type, name), FunctionType):
                if not isinstance(other, Handle | Static):
                    return self.inline(method, [owner, other])
                break
        if isinstance(left, tuple) and symbol == "mul" and isinstance(right, Op) and right.name == "const":
            _require_short(len(left) * int(right.detail))
            return left * int(right.detail)
        if isinstance(left, tuple) and symbol == "add" and isinstance(right, tuple):
            _require_short(len(left) + len(right))
            return left + right
        if symbol == "or" and all(isinstance(getattr(each, "value", None), type) for each in (left, right)):
            return (left, right)  # As `isinstance` takes it.
        raise Refusal(
            f"{SYMBOLS[symbol]} does not work on {describe(left)} and {describe(right)} in compiled code.",
            "Use numbers or vectors; a component's are in its fields.",
        )

    def _Compare(self, node: ast.Compare) -> Value:
        def link(left: Value, place: int) -> Value:
            right_node = node.comparators[place]
            if isinstance(node.ops[place], ast.In | ast.NotIn) and isinstance(right_node, ast.List | ast.Set):
                right_node = ast.Tuple(right_node.elts)
            right = self.expression(right_node)
            self.locate(node)
            holds = self.relation(node.ops[place], left, right)
            if place + 1 == len(node.ops):
                return holds
            return self.branch(holds, lambda: link(right, place + 1), lambda: FALSE)

        return link(self.expression(node.left), 0)

    def relation(self, op: ast.cmpop, left: Value, right: Value) -> Op:
        if type(op) in _ORDERINGS:
            name, swapped = _ORDERINGS[type(op)]
            operands = [number(present(self, each), "What is compared") for each in (left, right)]
            return compare(self, name, *(operands[::-1] if swapped else operands))
        if isinstance(op, ast.NotEq) and type(left) is type(right) is Op:
            return compare(self, "ne", left, right)
        if isinstance(op, ast.In | ast.NotIn):
            holds = self._contains(right, left)
        elif isinstance(op, ast.Is | ast.IsNot) and not (isinstance(left, Static) or isinstance(right, Static)):
            raise Refusal("`is` compares objects, and compiled code has only values.", "Use ==.")
        else:
            holds = self._equal(left, right)
        return negate(self, holds) if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn) else holds

    def _contains(self, owner: Value, key: Value) -> Op:
        owner = present(self, owner)
        if isinstance(owner, Handle):
            return owner.contains(self, key)
        return reduce(lambda a, item: self.pure("or", "bool", a, self._equal(key, item)), sequence(owner), FALSE)

    def _equal(self, left: Value, right: Value) -> Op:
        if type(left) is type(right) is Op:
            return compare(self, "eq", left, right)
        if isinstance(left, Maybe):
            absent = self._equal(NONE, right)
            return self.branch(left.is_present, lambda: self._equal(left.value, right), lambda: absent)  # type: ignore[no-any-return]
        if isinstance(right, Maybe):
            return self._equal(right, left)
        if any(isinstance(each, Postponed | Outside) for each in (left, right)) and NONE not in (left, right):
            raise Refusal("Compiled code cannot compare Python's objects.", "Compare numbers or structs.")
        if isinstance(left, Static) or isinstance(right, Static):
            return TRUE if left == right else FALSE
        if method := own_method(left, "__eq__"):
            return truth(self, self.inline(method, [left, right]))
        comparable = all(isinstance(each, Record | tuple) for each in (left, right))
        if not comparable or len({each.layout.type for each in (left, right) if isinstance(each, Record)}) > 1:
            raise Refusal(f"This compares {describe(left)} with {describe(right)}.", "Compare values of one type.")
        if len(sequence(left)) != len(sequence(right)):
            return FALSE
        pairs = zip(sequence(left), sequence(right), strict=True)
        return reduce(lambda a, pair: self.pure("and", "bool", a, self._equal(*pair)), pairs, TRUE)
