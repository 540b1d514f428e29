"""Work out the whole-number constants in buffer lengths, offsets and attributes."""

import operator
from collections.abc import Callable

from minidots.csharp.syntax import tree

from .declarations import Path, Source
from .known_types import PRIMITIVES

# Each step may be a level of recursion, and a constant may be defined by itself.
_MAX_STEPS = 200

_UNARY: dict[str, Callable[[int], int]] = {"+": operator.pos, "-": operator.neg, "~": operator.invert}
_BINARY: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    "<<": lambda left, right: left << (right & 31),
    ">>": lambda left, right: left >> (right & 31),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: int(left / right),
    "%": lambda left, right: left - right * int(left / right),
}


def evaluate(expression: tree.Expression, scope: Path, source: Source) -> int | None:
    """The expression's value, or None if what was pasted does not settle it."""
    try:
        return _Evaluator(source).value(expression, scope)
    except (ValueError, ArithmeticError):
        return None


class _Evaluator:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.steps = 0

    def value(self, node: tree.Expression, scope: Path) -> int:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise ValueError
        match node:
            case tree.Literal(int(number), "int" | "uint" | "long" | "ulong"):
                return number
            case tree.Parenthesized(inner) | tree.Checked(_, inner) | tree.Cast(tree.PredefinedType("int"), inner):
                return self.value(inner, scope)
            case tree.SizeOf(tree.PredefinedType(name)) if name in PRIMITIVES:
                return PRIMITIVES[name]
            case tree.Unary(sign, operand) if sign in _UNARY:
                return _UNARY[sign](self.value(operand, scope))
            case tree.Binary(sign, left, right) if sign in _BINARY:
                result = _BINARY[sign](self.value(left, scope), self.value(right, scope))
                if abs(result) >= 2**31:
                    raise OverflowError
                return result
        for path in self.source.candidates(_dotted_name(node), scope):
            if path in self.source.constants:
                base, step = self.source.constants[path]
                return self.value(base, path[:-1]) + step
        raise ValueError


def _dotted_name(node: tree.Expression) -> Path:
    parts = []
    while isinstance(node, tree.MemberAccess):
        parts.append(node.member.name)
        node = node.target
    if not isinstance(node, tree.Name):
        raise ValueError
    return (node.name, *reversed(parts))
