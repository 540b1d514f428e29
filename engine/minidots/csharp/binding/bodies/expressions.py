"""Sends each kind of expression to the layer that binds it, and binds the simple ones."""

from dataclasses import replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import tree
from ..pending import Pending
from ..symbols import Type
from .context import Meaning, default_of, wrong
from .lambdas import Lambdas, is_statement
from .names import Group

_UNSUPPORTED: dict[type, str] = {
    syntax.Await: "async",
    syntax.Query: "linq",
    syntax.PointerAccess: "pointers",
    syntax.StackAlloc: "pointers",
    syntax.NewAnonymous: "anonymous",
    syntax.With: "records",
    syntax.Range: "ranges",
}
_SIZES: dict[Type, int] = {b.BOOL: 1, b.FLOAT: 4, b.DOUBLE: 8, b.DECIMAL: 16}
# `a.b().c()...` may be thousands long, and is the one shape whose depth the parser does not limit.
_LONGEST_CHAIN = 200


class Expressions(Lambdas):
    _depth = 0

    def meaning(self, node: syntax.Expression) -> Meaning:
        if self._depth > _LONGEST_CHAIN:
            return self.error(node, "CW0131", f"An expression may be {_LONGEST_CHAIN} steps long here. Split it up.")
        self._depth += 1
        try:
            return self._meaning(node)
        finally:
            self._depth -= 1

    def _meaning(self, node: syntax.Expression) -> Meaning:
        match node:
            case syntax.Name() | syntax.MemberAccess():
                found = self.named(node)
                return self.pending_group(node, found) if isinstance(found, Group) else found
            case syntax.Literal():
                return self._literal(node)
            case syntax.Call():
                return self.call(node)
            case syntax.Binary():
                return self.binary_chain(node)
            case syntax.Assignment():
                return self.assignment(node)
            case syntax.New():
                return self.new(node)
            case syntax.Index():
                return self.index(node)
            case syntax.Unary("++" | "--") | syntax.Postfix("++" | "--"):
                return self.increment(node)
            case syntax.Unary("^" | "&" | "*"):
                return self.lacks(node, "ranges" if node.operator == "^" else "pointers")
            case syntax.Unary():
                return self.unary(node)
            case syntax.Parenthesized(inner) | syntax.Postfix(_, inner):
                return self.as_operand(self.meaning(inner), inner)
            case syntax.TypeExpression(type):
                return self.scope.meaning(type) if isinstance(type, syntax.NamedType) else self.scope.type(type)
            case syntax.This():
                return self.this(node)
            case syntax.Cast(type, inner):
                value = self.cast(self.operand(inner), self.scope.type(type), node)
                return value if isinstance(value, tree.Constant) else tree.Convert(node, value.type, "same", value)
            case syntax.Conditional():
                return self.conditional(node)
            case syntax.InterpolatedString(parts):
                return tree.Text(node, b.STRING, [self._hole(node, each) for each in parts])
            case syntax.Tuple():
                return self.new_tuple(node)
            case syntax.NewArray():
                return self.new_array(node)
            case syntax.Is():
                return self.is_expression(node)
            case syntax.As():
                return self.as_expression(node)
            case syntax.SwitchExpression():
                return self.switch_expression(node)
            case syntax.Lambda():
                return self.lambda_expression(node)
            case syntax.ConditionalAccess():
                return self.conditional_access(node)
            case syntax.ConditionalReceiver():
                return self.place.receiver or wrong(node)
            case syntax.Default(type):
                if type:
                    return default_of(node, self.scope.type(type))
                return Pending(node, b.UNTYPED, "default", lambda _: True, lambda type: default_of(node, type))
            case syntax.TypeOf(type):
                return tree.TypeOf(node, b.SYSTEM_TYPE, self.scope.type(type, may_be_void=True))
            case syntax.SizeOf(type):
                stored = b.underlying(self.scope.type(type))
                size = b.INTEGERS[stored][0] // 8 if stored in b.INTEGERS else _SIZES.get(stored)
                return tree.Constant(node, b.INT, size) if size else self.lacks(node, "size")
            case syntax.Checked(checked, inner):
                with self.at_place(replace(self.place, checked=checked)):
                    return self.operand(inner)
            case syntax.ThrowExpression(inner):
                return self.throwing(node, self.operand(inner))
        return self._misplaced(node)

    def _misplaced(self, node: syntax.Expression) -> tree.Expression:
        match node:
            case syntax.Base():
                return self.error(node, "CS0175", "'base' has to be followed by a dot and a member.")
            case syntax.Ref():
                return self.error(node, "CS8171", "'ref' here needs 'ref' in the declaration too, as in 'ref var x'.")
            case syntax.Initializer():
                return self.error(node, "CS0623", "Braces alone only fill an array that is being declared. Use 'new'.")
            case syntax.DeclarationExpression():
                return self.error(node, "CS8185", "A variable cannot be declared here.")
        return self.lacks(node, _UNSUPPORTED[type(node)]) if type(node) in _UNSUPPORTED else wrong(node)

    def _literal(self, node: syntax.Literal) -> tree.Expression:
        if node.type != "null":
            value = ord(node.value) if node.type == "char" and isinstance(node.value, str) else node.value
            return tree.Constant(node, b.KEYWORDS[node.type], value)

        def suits(type: Type) -> bool:
            return type.is_reference or b.inside_nullable(type) is not None

        def finish(type: Type) -> tree.Expression:
            if suits(type) or type.is_error:
                return tree.Constant(node, type, None)
            instead = "Entity.Null" if type.full_name == "Unity.Entities.Entity" else "default"
            code = "CS0037" if type.is_value else "CS0403"
            return self.error(node, code, f"A '{type}' cannot be null. Use '{instead}'.")

        return Pending(node, b.UNTYPED, "null", suits, finish)

    def _hole(self, at: syntax.Node, part: str | syntax.Interpolation) -> tree.Hole:
        if isinstance(part, str):
            return tree.Hole(tree.Constant(at, b.STRING, part))
        value = self.operand(part.value)
        if isinstance(value, Pending) or value.type is b.VOID:
            value = self.convert(value, b.OBJECT)
        alignment = self.constant(part.alignment, b.INT) if part.alignment else None
        return tree.Hole(self.typed(value), alignment.value if alignment else 0, part.format or "")

    def effect(self, node: syntax.Expression) -> tree.Expression:
        value = self.operand(node)
        if is_statement(node) or value.type.is_error:
            return self.typed(value)
        message = "This works out a value and does nothing with it. Assign it to something, or call a method."
        return self.error(node, "CS0201", message)
