"""Binds `=`, `+=` and its kind, `++`, and deconstruction."""

from typing import Any

from ...syntax import tree as syntax
from .. import builtin as b
from .. import conversions, tree
from ..hierarchy import find_members
from ..pending import Argument, Pending, fits, without_type
from ..symbols import TupleType, Type, tuple_of
from .calls import is_var
from .context import assign, discard, wrong
from .converting import is_event
from .operators import Operators

# The left side of a deconstruction: a variable that exists, one to declare with or without a type, or a list of those.
Target = tree.Expression | tuple[syntax.Variable, Type | None] | list["Target"]


class Assignments(Operators):
    def target(self, node: syntax.Expression) -> tree.Expression:
        meaning = self.as_operand(self.meaning(node), node)
        if isinstance(meaning, Pending):
            return self.error(node, "CS1656" if meaning.result else "CS0131", "This cannot be assigned to.")
        return meaning

    def assignment(self, node: syntax.Assignment) -> tree.Expression:
        left = node.target
        if node.operator != "=":
            return self._compound(node)
        if self.is_discard(left):
            value = self.value(node.value)
            return assign(self.temporary(node, value.type), value)
        if isinstance(left, syntax.Tuple | syntax.DeclarationExpression):
            value = self.operand(node.value)
            steps: list[tree.Expression] = []
            pairs = self.deconstruct(self._pinned(self.targets(left), steps), value, steps)
            steps += [assign(self.assignable(target), part) for target, part in pairs]
            return tree.Sequence(node, b.VOID, steps, tree.Constant(node, b.VOID, None))
        if isinstance(node.value, syntax.Ref):
            return self._point(node, self.target(left), node.value)
        target = self.assignable(self.target(left))
        return tree.Assign(node, target.type, target, self.value_of_type(node.value, target.type))

    def reference(self, node: syntax.Ref, type: Type | None, ref_kind: str) -> tree.Expression:
        """What follows `ref`, where a ref local or a ref return comes to point at it."""
        value = self.referable(self.value(node.value), ref_kind)
        if type and type.erased is not value.type.erased and not type.is_error and not value.type.is_error:
            return self.error(node, "CS8173", f"A reference to '{type}' cannot point at a '{value.type}'.")
        return value

    def _point(self, node: syntax.Assignment, target: tree.Expression, value: syntax.Ref) -> tree.Expression:
        if isinstance(target, tree.Variable) and target.local.ref_kind and not self.is_this(target):
            return tree.Assign(
                node, target.type, target, self.reference(value, target.type, target.local.ref_kind), True
            )
        return target if target.type.is_error else self.error(node, "CS8373", "Only a ref local can take '= ref'.")

    def _compound(self, node: syntax.Assignment) -> tree.Expression:
        symbol = node.operator[:-1]
        target = self.target(node.target)
        if not (is_event(target) and symbol in ("+", "-")):
            target = self.assignable(self.readable(target))
        type, old, right = target.type, self.temporary(node, target.type), self.operand(node.value)
        if symbol == "??":
            if type.is_value and not b.inside_nullable(type):
                return self.error(node, "CS0019", f"A '{type}' is never null, so '??=' does not work on it.")
            return tree.Update(node, type, target, old.local, self.convert(right, type), only_if_null=True)
        value = self.binary(symbol, old, right, node)
        # `byte += byte` narrows its result again, as long as the right side is one that would fit.
        narrows = not isinstance(value, tree.Call) and (
            symbol in ("<<", ">>") or fits(right, type) or fits(without_type(right), type)
        )
        if narrows and conversions.standard_cast(value.type, type):
            value = self.cast(value, type, node)
        elif not fits(value, type) and not isinstance(value, tree.Call) and not fits(right, type):
            value = self.convert(right if isinstance(right, tree.Constant) and right.type is b.INT else value, type)
        return tree.Update(node, type, target, old.local, self.convert(value, type))

    def increment(self, node: syntax.Unary | syntax.Postfix) -> tree.Expression:
        obstacle = self.obstacle(operand := self.target(node.operand))
        if obstacle and obstacle.kind in ("value", "copy") and not obstacle.is_inside:
            return self.error(node, "CS1059", f"'{node.operator}' only works on a variable, a field or an element.")
        target = self.assignable(self.readable(operand))
        type, old = target.type, self.temporary(node, target.type)
        value = self.declared_operator(node.operator, node, old)
        if not value and b.underlying(b.inside_nullable(type) or type) in b.NUMBERS:
            value = self.cast(self.binary(node.operator[0], old, tree.Constant(node, b.INT, 1), node), type, node)
        if not value:
            return (
                target if type.is_error else self.error(node, "CS0023", f"'{node.operator}' does not work on '{type}'.")
            )
        return tree.Update(node, type, target, old.local, self.convert(value, type), isinstance(node, syntax.Postfix))

    def targets(self, node: syntax.Expression) -> Target:
        if isinstance(node, syntax.Tuple):
            return [self.targets(each.value) for each in node.elements]
        if isinstance(node, syntax.DeclarationExpression):
            return variables_in(node.variable, None if is_var(node.type) else self.scope.type(node.type))
        return (discard(node), None) if self.is_discard(node) else self.target(node)

    def _pinned(self, target: Any, steps: list[tree.Expression]) -> Any:
        """Evaluates the objects and indices in a `Target` now, since storing in one target may change another's."""
        if isinstance(target, list):
            return [self._pinned(each, steps) for each in target]
        if isinstance(
            target, tree.FieldAccess | tree.TupleElement | tree.ArrayElement | tree.PropertyAccess | tree.Call
        ):
            if holder := target.target:
                if not holder.type.is_value:
                    target.target = holder if self.is_this(holder) else self.hold(holder, steps)
                else:
                    target.target = self._pinned(holder, steps)
            if isinstance(target, tree.ArrayElement):
                target.indices = [self.hold(each, steps) for each in target.indices]
            elif isinstance(target, tree.PropertyAccess | tree.Call):
                member = target.method if isinstance(target, tree.Call) else target.property
                for slot in target.order or range(len(target.arguments)):
                    if not member.parameters[slot].modifier:
                        target.arguments[slot] = self.hold(target.arguments[slot], steps)
        return target

    def deconstruct(
        self, target: Target, value: tree.Expression, steps: list[tree.Expression]
    ) -> list[tuple[tree.Expression, tree.Expression]]:
        """Pairs each variable with its converted part of the value. `steps` evaluate all parts before any is stored."""
        if isinstance(target, list):
            parts = self.take_apart(value, len(target), steps)
            return [pair for each in zip(target, parts, strict=True) for pair in self.deconstruct(*each, steps)]
        if isinstance(target, tuple):
            variable, type = target
            value = self.convert(value, type) if type else self.typed(value)
            return [(self.declare_unset(variable, value.type), value)]
        return [(target, self.convert(value, target.type))]

    def take_apart(self, value: tree.Expression, count: int, steps: list[tree.Expression]) -> list[tree.Expression]:
        """The elements of a tuple, or what the value's `Deconstruct` method gives."""
        at = value.at
        value = value if isinstance(value, tree.NewTuple) else self.typed(value)
        if isinstance(value.type, TupleType):
            if len(value.type.parts) == count:
                return self.elements_of(value, steps)
            message = f"This has {len(value.type.parts)} parts, {value.type}, but there are {count} variables for them."
            has_entity = value.type.parts[-1].full_name == "Unity.Entities.Entity"
            self.error(at, "CS8132", message + " WithEntityAccess() adds the entity as the last part." * has_entity)
        elif find_members(value.type, "Deconstruct") or self.extension_methods("Deconstruct"):
            outs: list[tree.Expression] = []

            def finish(type: Type) -> tree.Expression:
                outs.append(self.declare_unset(discard(at), type))
                return outs[-1]

            arguments = [Argument(Pending(at, b.UNTYPED, "out var", lambda _: True, finish), "out")] * count
            steps.append(self.call_named(value, "Deconstruct", arguments))
            return outs
        elif not value.type.is_error:
            self.error(at, "CS8129", f"'{value.type}' is a single value, so it cannot be split into {count} variables.")
        steps.append(value)
        return [wrong(at)] * count

    def new_tuple(self, node: syntax.Tuple) -> tree.Expression:
        elements = [self.operand(each.value) for each in node.elements]
        for each in elements:
            if each.type is b.VOID:
                return self.error(each.at, "CS8210", "This gives no value, so it cannot be part of a tuple.")
        names = [each.name or _inferred_name(each.value) for each in node.elements]
        unique = [name if names.count(name) == 1 else None for name in names]
        return tree.NewTuple(node, tuple_of([each.type for each in elements], unique), elements)


def variables_in(variable: syntax.Variable | syntax.VariableGroup, type: Type | None = None) -> Target:
    if isinstance(variable, syntax.VariableGroup):
        return [variables_in(each) for each in variable.variables]
    return variable, type


def _inferred_name(node: syntax.Expression) -> str | None:
    node = node.member if isinstance(node, syntax.MemberAccess) else node
    return node.name if isinstance(node, syntax.Name) else None
