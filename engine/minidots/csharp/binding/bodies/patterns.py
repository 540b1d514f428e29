"""Binds patterns, `as` and `switch` expressions. A pattern becomes an ordinary condition."""

from ...syntax import tree as syntax
from .. import builtin as b
from .. import conversions, missing, tree
from ..hierarchy import find_members
from ..pending import Pending, fits, is_null
from ..symbols import Method, NamedType, TupleType, Type
from .assignments import variables_in
from .context import after, all_of, assign, choose, is_null_test, negated, retyped, truth, wrong
from .creation import Creation


def always_holds(test: tree.Expression) -> bool:
    while isinstance(test, tree.Sequence):
        test = test.value
    if isinstance(test, tree.Logical):
        return (all if test.operator == "&&" else any)(map(always_holds, test.operands))
    return isinstance(test, tree.Constant) and test.value is True


class Patterns(Creation):
    def is_expression(self, node: syntax.Is) -> tree.Expression:
        steps: list[tree.Expression] = []
        subject = self.subject(self.value(node.value), steps)
        return tree.Sequence(node, b.BOOL, steps, self.match(subject, node.pattern))

    def subject(self, value: tree.Expression, steps: list[tree.Expression]) -> tree.Expression:
        """Evaluates what patterns are matched against. It is never a constant, so no test is folded away."""
        if value.type is b.VOID:
            value = self.error(value.at, "CS8117", "This gives no value, so there is nothing to match.")
        held = self.temporary(value.at, value.type)
        steps.append(assign(held, value))
        return held

    def as_expression(self, node: syntax.As) -> tree.Expression:
        value, type = self.operand(node.value), self.scope.type(node.type)
        if type.is_error or value.type.is_error:
            return wrong(node, value)
        if not type.is_reference and not b.inside_nullable(type):
            return self.error(node, "CS0077", f"'as' may give null, which '{type}' cannot hold. Use 'is' or a cast.")
        if is_null(value):
            return self.convert(value, type)
        value = self.typed(value)
        if not _may_be(value.type, type):
            return self.error(node, "CS0039", f"A '{value.type}' is never a '{type}'.")
        steps: list[tree.Expression] = []
        test, narrowed = self._narrow(self.subject(value, steps), b.inside_nullable(type) or type)
        return after(steps, choose(test, retyped(narrowed, type), tree.Constant(node, type, None)))

    def _narrow(self, subject: tree.Expression, type: Type) -> tuple[tree.Expression, tree.Expression]:
        """The test that the subject is of a type and not null, and the subject as that type."""
        at, source = subject.at, subject.type
        if source.is_error or type.is_error:
            return wrong(at), wrong(at)
        if (b.inside_nullable(source) or source).erased is type.erased:
            is_certain = source.is_value and not b.inside_nullable(source)
            return truth(at, True) if is_certain else negated(is_null_test(subject)), retyped(subject, type)
        boxed = self.convert(subject, b.OBJECT)
        return tree.IsType(at, b.BOOL, boxed, type), tree.Convert(at, type, "unbox", boxed)

    def _checked_narrow(
        self, subject: tree.Expression, type: Type, at: syntax.Node
    ) -> tuple[tree.Expression, tree.Expression]:
        if not _may_be(subject.type, type):
            return self.error(at, "CS8121", f"A '{subject.type}' is never a '{type}'."), wrong(at)
        return self._narrow(subject, type)

    def _naming(self, variable: syntax.Variable | None, value: tree.Expression) -> list[tree.Expression]:
        if not variable:
            return []
        return [after([assign(self.declare_unset(variable, value.type), value)], truth(variable, True))]

    def match(self, subject: tree.Expression, node: syntax.Pattern) -> tree.Expression:
        """The condition under which the subject, which can be read many times, matches the pattern."""
        match node:
            case syntax.ConstantPattern(value):
                return self._match_constant(subject, value)
            case syntax.RelationalPattern(operator, value):
                return self._compare(subject, operator, self.operand(value))
            case syntax.TypePattern(written, variable):
                type = self.scope.type(written)
                narrow = self._checked_narrow(subject, type, node) if variable else self._narrow(subject, type)
                return all_of(node, [narrow[0], *self._naming(variable, narrow[1])])
            case syntax.VarPattern(variable):
                steps: list[tree.Expression] = []
                pairs = self.deconstruct(variables_in(variable), subject, steps)
                return after([*steps, *(assign(*pair) for pair in pairs)], truth(node, True))
            case syntax.NotPattern(pattern):
                return negated(self.match(subject, pattern))
            case syntax.BinaryPattern():
                return self._match_chain(subject, node)
            case syntax.RecursivePattern():
                return self._match_parts(subject, node)
        return truth(node, True)

    def _match_chain(self, subject: tree.Expression, node: syntax.BinaryPattern) -> tree.Expression:
        patterns: list[syntax.Pattern] = []
        link: syntax.Pattern = node
        while isinstance(link, syntax.BinaryPattern) and link.operator == node.operator:
            patterns.append(link.right)
            link = link.left
        tests = []
        for pattern in [link, *reversed(patterns)]:
            tests.append(self.match(subject, pattern))
            if node.operator == "and" and isinstance(pattern, syntax.TypePattern):  # What follows sees that type.
                subject = self._narrow(subject, self.scope.type(pattern.type))[1]
        return all_of(node, tests, "&&" if node.operator == "and" else "||")

    def _match_constant(self, subject: tree.Expression, node: syntax.Expression) -> tree.Expression:
        meaning = self.meaning(node)
        if isinstance(meaning, Type):
            return self._narrow(subject, meaning)[0]
        value = self.as_operand(meaning, node)
        if is_null(value) and not (subject.type.is_value and not b.inside_nullable(subject.type)):
            return is_null_test(subject)
        return self._compare(subject, "==", value)

    def _compare(self, subject: tree.Expression, operator: str, value: tree.Expression) -> tree.Expression:
        type, at = b.inside_nullable(subject.type) or subject.type, value.at
        is_exact = type is b.STRING or (type.is_value and isinstance(type, NamedType))
        value = self.convert(value, type) if is_exact or not fits(value, b.OBJECT) else self.typed(value)
        if value.type.is_error or type.is_error:
            return wrong(at)
        is_decimal = value.type is b.DECIMAL and isinstance(value, tree.Call)
        if not isinstance(value, tree.Constant) and not is_decimal:
            return self.error(at, "CS9135", "A pattern has to be a constant: a literal, a 'const' or an enum's member.")
        test, narrowed = self._checked_narrow(subject, value.type, at)
        if operator == "==" and isinstance(value, tree.Constant) and value.value != value.value:
            comparison = self.binary("!=", narrowed, narrowed, at)  # As a pattern, NaN matches NaN.
        else:
            comparison = self.convert(self.binary(operator, narrowed, value, at), b.BOOL)
        return comparison if always_holds(test) or subject.type is b.STRING else all_of(at, [test, comparison])

    def _match_parts(self, subject: tree.Expression, node: syntax.RecursivePattern) -> tree.Expression:
        type = self.scope.type(node.type) if node.type else b.inside_nullable(subject.type) or subject.type
        test, narrowed = self._checked_narrow(subject, type, node)
        tests = [test]
        if node.positional is not None and type is b.OBJECT:
            narrowed = self.refuse(node, missing.feature("boxed tuple"))
        if node.positional is not None:
            steps: list[tree.Expression] = []
            parts = self.take_apart(narrowed, len(node.positional), steps)
            matches = [self.match(part, each.pattern) for part, each in zip(parts, node.positional, strict=True)]
            tests.append(after(steps, all_of(node, matches)))
        for each in node.properties or ():
            steps = []
            part = self.subject(self._property(narrowed, each), steps)
            tests.append(after(steps, self.match(part, each.pattern)))
        return all_of(node, [*tests, *self._naming(node.variable, narrowed)])

    def _property(self, subject: tree.Expression, node: syntax.Subpattern) -> tree.Expression:
        name = syntax.Name(node.name or "", [], line=node.line, column=node.column)
        members = find_members(subject.type, name.name)
        if not members and not isinstance(subject.type, TupleType) and not subject.type.is_error:
            return self.refuse(node, missing.member(subject.type, name.name, "CS0117"))
        if members and isinstance(members[0], Method):
            return self.error(node, "CS0154", f"'{name.name}' is a method, and a pattern reads fields and properties.")
        found = self.member_of(subject, syntax.MemberAccess(name, name, line=node.line, column=node.column))
        return self.readable(found) if isinstance(found, tree.Expression) else wrong(node)

    def case(
        self, subject: tree.Expression, pattern: syntax.Pattern, guard: syntax.Expression | None
    ) -> tree.Expression:
        test = self.match(subject, pattern)
        return all_of(pattern, [test, self.condition(guard)]) if guard else test

    def switch_expression(self, node: syntax.SwitchExpression) -> tree.Expression:
        steps: list[tree.Expression] = []
        subject = self.subject(self.value(node.value), steps)
        conditions: list[tree.Expression] = []
        values = []
        for arm in node.arms:
            if conditions and always_holds(conditions[-1]):
                self.error(arm, "CS8510", "The arm above matches everything, so this one is never reached.")
            with self.at_place(self.nested(own_block=False)):
                conditions.append(self.case(subject, arm.pattern, arm.guard))
                values.append(self.operand(arm.value))
        if conditions and isinstance(conditions[-1], tree.Constant) and len(conditions) > 1:
            conditions.pop()
        else:
            unmatched = self.scope.table.find("System.Runtime.CompilerServices", "SwitchExpressionException", 0)
            assert unmatched
            values.append(self.throwing(node, self.construct(unmatched.type, [], node)))
        conditions[:1] = [tree.Sequence(node, b.BOOL, steps, each) for each in conditions[:1]]
        return self.choice(node, "switch", conditions, values)

    def throwing(self, at: syntax.Node, value: tree.Expression) -> tree.Expression:
        """`throw`, which stands in for a value of any type."""
        if not fits(value, b.EXCEPTION):
            value = self.error(value.at, "CS0029", f"Only an Exception can be thrown, and this is '{value.type}'.")
        thrown = self.convert(value, b.EXCEPTION)
        return Pending(at, b.UNTYPED, "throw", lambda _: True, lambda type: tree.Throw(at, type, thrown))


def _may_be(source: Type, target: Type) -> bool:
    source, target = b.inside_nullable(source) or source, b.inside_nullable(target) or target
    kind = conversions.standard_cast(source, target)
    return source.is_open or target.is_open or kind in ("same", "box", "unbox", "downcast")
