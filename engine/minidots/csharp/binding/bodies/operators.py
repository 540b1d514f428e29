"""Binds the unary and binary operators, `?:`, `??` and `?.`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import constants, conversions, overloads, tree
from ..hierarchy import classes
from ..pending import Argument, Pending, describe, fits, is_null
from ..symbols import Method, TupleType, Type, TypeParameter
from .calls import Calls
from .context import after, all_of, choose, default_of, is_null_test, negated, retyped, truth, wrong

# The types that the language does arithmetic in. The first to which the operands convert is used.
_WHOLE = (b.INT, b.UINT, b.LONG, b.ULONG)
_ARITHMETIC = (*_WHOLE, b.FLOAT, b.DOUBLE)
_UNARY = {"+": _ARITHMETIC, "-": (b.INT, b.LONG, b.FLOAT, b.DOUBLE), "~": _WHOLE, "!": (b.BOOL,)}
_BITWISE = ("&", "|", "^")
_EQUALITY = ("==", "!=")
# A chain of operators is cut into pieces of this length, so that no later step has to recurse along all of it.
_PIECE = 32


class Operators(Calls):
    def declared_operator(self, symbol: str, at: syntax.Node, *operands: tree.Expression) -> tree.Expression | None:
        """A call of the `operator` that an operand's type declares, if one fits."""
        owners = dict.fromkeys(owner for each in operands if each.type not in b.NUMBERS for owner in classes(each.type))
        members = [each for owner in owners for each in owner.members(f"operator {symbol}")]
        arguments = [Argument(each) for each in operands]
        found = overloads.resolve(members, arguments) if members else []
        if not found or found[0].stage is not overloads.Stage.FITS:
            return None
        if len(found) > 1:
            message = f"'{symbol}' could mean '{found[0].member}' or '{found[1].member}'. Cast one operand to choose."
            return self.error(at, "CS0034", message)
        chosen = self.settle(found, arguments, at)
        assert chosen and isinstance(chosen.member, Method)
        return tree.Call(at, chosen.member.type, None, chosen.member, chosen.arguments)

    def unary(self, node: syntax.Unary) -> tree.Expression:
        symbol, literal = node.operator, node.operand
        if symbol == "-" and isinstance(literal, syntax.Literal):
            # The smallest int and long are written as a minus sign and a number that is one too large.
            for type, unsigned in ((b.INT, "uint"), (b.LONG, "ulong")):
                if literal.type == unsigned and literal.value == -b.range_of(type)[0]:
                    return tree.Constant(node, type, b.range_of(type)[0])
        operand = self.value(literal)
        if operand.type.is_error:
            return operand
        found = self._unary(symbol, operand, node)
        found = found or self.lifted(node, [operand], lambda inner: self._unary(symbol, inner, node))
        return found or self.error(node, "CS0023", f"'{symbol}' does not work on '{operand.type}'.")

    def _unary(self, symbol: str, operand: tree.Expression, at: syntax.Node) -> tree.Expression | None:
        if found := self.declared_operator(symbol, at, operand):
            return found
        if operand.type.keyword == "enum" and symbol == "~":
            with self.at_place(replace(self.place, checked=False)):
                flipped = self._unary(symbol, self._number_of(operand), at)
                return flipped and self.cast(flipped, operand.type, at)
        type = next((each for each in _UNARY[symbol] if fits(operand, each)), None)
        if type is None or (symbol == "-" and operand.type is b.ULONG):
            return None
        operand = self.convert(operand, type)
        if isinstance(operand, tree.Constant):
            value, checked = operand.value, self.place.checked is not False
            return self._fold(
                at, type, lambda: value if symbol == "+" else constants.unary(symbol, value, type, checked=checked)
            )
        return (
            retyped(operand, type) if symbol == "+" else tree.Unary(at, type, symbol, operand, bool(self.place.checked))
        )

    def _fold(self, at: syntax.Node, type: Type, compute: Callable[[], object]) -> tree.Expression:
        try:
            return tree.Constant(at, type, compute())
        except OverflowError:
            message = f"The result does not fit in '{type}'. Use a wider type, or write 'unchecked(...)' to wrap round."
            return self.error(at, "CS0220", message)
        except ZeroDivisionError:
            return self.error(at, "CS0020", "This divides by zero.")

    def _number_of(self, value: tree.Expression) -> tree.Expression:
        return self.cast(value, b.underlying(value.type), value.at) if value.type.keyword == "enum" else value

    def binary_chain(self, node: syntax.Binary) -> tree.Expression:
        """`a + b - c` nests to the left and may be very long, so it is bound in a loop."""
        if node.operator == "??":
            return self._coalesce(node)
        links = [node]
        while isinstance(links[-1].left, syntax.Binary) and links[-1].left.operator != "??":
            links.append(links[-1].left)
        steps: list[tree.Expression] = []
        result = self.operand(links[-1].left)
        for count, link in enumerate(reversed(links), 1):
            if link.operator in ("&&", "||"):
                result, steps = self._logical(link, after(steps, result), self.operand(link.right)), []
                continue
            if count % _PIECE == 0 and not isinstance(result, Pending):
                result = result if isinstance(result, tree.Wrong) else self.hold(result, steps)
            result = self.binary(link.operator, result, self.operand(link.right), link)
        return after(steps, result)

    def _logical(self, node: syntax.Binary, left: tree.Expression, right: tree.Expression) -> tree.Expression:
        symbol = node.operator
        if left.type.is_error or right.type.is_error:
            return _both_wrong(node, left, right)
        if not (fits(left, b.BOOL) and fits(right, b.BOOL)):
            return self._declared_logical(node, left, right) or self._no_operator(symbol, left, right, node)
        left, right = self.convert(left, b.BOOL), self.convert(right, b.BOOL)
        if isinstance(left, tree.Constant) and isinstance(right, tree.Constant):
            return truth(node, (left.value and right.value) if symbol == "&&" else (left.value or right.value))
        if isinstance(left, tree.Logical) and left.operator == symbol:
            left.operands.append(right)
            return left
        return tree.Logical(node, b.BOOL, symbol, [left, right])

    def _declared_logical(
        self, node: syntax.Binary, left: tree.Expression, right: tree.Expression
    ) -> tree.Expression | None:
        steps: list[tree.Expression] = []
        for test in left.type.members("operator false" if node.operator == "&&" else "operator true")[:1]:
            held = self.hold(left, steps)
            both = self.declared_operator(node.operator[0], node, held, right)
            if both and both.type is held.type and isinstance(test, Method):
                return after(steps, choose(tree.Call(node, b.BOOL, None, test, [held]), held, both))
        return None

    def binary(self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node) -> tree.Expression:
        if left.type.is_error or right.type.is_error:
            return _both_wrong(at, left, right)
        if symbol in _EQUALITY and _is_default(left) != _is_default(right):
            left, right = (
                self.convert(each, left.type if _is_default(right) else right.type) for each in (left, right)
            )
        found = self._binary(symbol, left, right, at)
        if not found and symbol in _EQUALITY and (is_null(left) or is_null(right)):
            found = self._compare_with_null(symbol, right if is_null(left) else left, at)
        found = found or self.lifted(at, [left, right], lambda x, y: self._binary(symbol, x, y, at), symbol)
        return found or self._no_operator(symbol, left, right, at)

    def _no_operator(self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node) -> tree.Wrong:
        types = (left.type, right.type)
        fix = ""
        if b.DOUBLE in types and not all(each in b.NUMBERS for each in types):
            fix = " A number with a point is a double unless it ends in 'f', and '(float)' converts one."
        elif any(each.full_name.startswith("Unity.Mathematics.bool") for each in types):
            fix = " Comparing vectors gives a bool for each component. Use math.all(...) or math.any(...)."
        elif any(each.full_name.startswith("Unity.Entities.RefR") for each in types):
            fix = " Read the component's field through '.ValueRO'."
        is_ambiguous = all(each in b.INTEGERS for each in types) and b.ULONG in types and symbol not in _BITWISE
        message = f"'{symbol}' does not work on {describe(left)} and {describe(right)}.{fix}"
        self.error(at, "CS0034" if is_ambiguous and symbol not in ("<<", ">>") else "CS0019", message)
        return _both_wrong(at, left, right)

    def _compare_with_null(self, symbol: str, value: tree.Expression, at: syntax.Node) -> tree.Expression | None:
        test: tree.Expression
        if is_null(value):
            test = truth(at, True)
        elif value.type.is_reference or b.inside_nullable(value.type) or isinstance(value.type, TypeParameter):
            test = is_null_test(value)
        elif isinstance(value, Pending) or not self._binary(symbol, value, value, at):
            return None
        else:
            test = after([value], truth(at, False))
        return test if symbol == "==" else negated(test)

    def _binary(
        self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node
    ) -> tree.Expression | None:
        types = (left.type, right.type)
        if not (left.type in b.NUMBERS and right.type in b.NUMBERS):
            if found := self.declared_operator(symbol, at, left, right):
                return found
            if symbol == "+" and b.STRING in types and b.VOID not in types:
                return self._concatenate(left, right, at)
            if "enum" in (left.type.keyword, right.type.keyword):
                return self._on_enums(symbol, left, right, at)
            if "delegate" in (left.type.keyword, right.type.keyword) and symbol in ("+", "-"):
                return self._on_delegates(symbol, left, right, at)
            if symbol in _EQUALITY and (found := self._equality(symbol, left, right, at)):
                return found
            if isinstance(left, Pending) or isinstance(right, Pending):
                return None
        if symbol in ("<<", ">>"):
            type = next((each for each in _WHOLE if fits(left, each)), None)
            return self._built_in(symbol, left, right, type, at, b.INT) if type and fits(right, b.INT) else None
        choices = (*_WHOLE, b.BOOL) if symbol in _BITWISE else (*_ARITHMETIC, b.BOOL)[: 6 + (symbol in _EQUALITY)]
        type = next((each for each in choices if fits(left, each) and fits(right, each)), None)
        if type is None or (type is b.FLOAT and all(each in b.INTEGERS for each in types)):
            return None
        return self._built_in(symbol, left, right, type, at, type)

    def _built_in(
        self, symbol: str, left: tree.Expression, right: tree.Expression, type: Type, at: syntax.Node, right_type: Type
    ) -> tree.Expression:
        left, right = self.convert(left, type), self.convert(right, right_type)
        result = b.BOOL if symbol in constants.COMPARISONS else type
        if isinstance(left, tree.Constant) and isinstance(right, tree.Constant):
            x, y, checked = left.value, right.value, self.place.checked is not False
            return self._fold(at, result, lambda: constants.binary(symbol, x, y, type, checked=checked))
        return tree.Binary(at, result, symbol, left, right, bool(self.place.checked))

    def _concatenate(self, left: tree.Expression, right: tree.Expression, at: syntax.Node) -> tree.Expression | None:
        parts: list[tree.Hole] = []
        for side in (left, right):
            if isinstance(side, Pending) and not is_null(side):
                return None
            side = self.convert(side, b.STRING) if is_null(side) else side
            parts += side.parts if isinstance(side, tree.Text) else [tree.Hole(side)]
        texts = [each.value for each in parts]
        if all(isinstance(each, tree.Constant) and each.type is b.STRING for each in texts) and len(texts) == 2:
            return tree.Constant(at, b.STRING, "".join(getattr(each, "value", "") or "" for each in texts))
        return tree.Text(at, b.STRING, parts)

    def _on_enums(
        self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node
    ) -> tree.Expression | None:
        enum = left.type if left.type.keyword == "enum" else right.type
        number = b.underlying(enum)
        if isinstance(left, Pending) or isinstance(right, Pending):
            return None
        both = fits(left, enum) and fits(right, enum)
        result: Type
        if symbol in constants.COMPARISONS and both:
            result = b.BOOL
        elif symbol == "-" and left.type is right.type:
            result = number
        elif (symbol in _BITWISE and both) or (
            symbol in ("+", "-") and fits(right if left.type is enum else left, number)
        ):
            result = enum
        else:
            return None
        value = self._binary(symbol, self._number_of(left), self._number_of(right), at)
        return value and self.cast(value, result, at)

    def _on_delegates(
        self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node
    ) -> tree.Expression | None:
        type = left.type if left.type.keyword == "delegate" else right.type
        if not all(isinstance(each, Pending) or fits(each, type) for each in (left, right)):
            return None
        (method,) = b.DELEGATE.members("Combine" if symbol == "+" else "Remove")
        assert isinstance(method, Method)
        return tree.Call(at, type, None, method, [self.convert(left, type), self.convert(right, type)])

    def _equality(
        self, symbol: str, left: tree.Expression, right: tree.Expression, at: syntax.Node
    ) -> tree.Expression | None:
        """`==` on strings, tuples and references."""
        x, y = left.type, right.type
        if x is b.STRING and y is b.STRING:
            return self._built_in(symbol, left, right, x, at, y)
        if isinstance(x, TupleType) and isinstance(y, TupleType) and len(x.parts) == len(y.parts):
            steps: list[tree.Expression] = []
            pairs = zip(self.elements_of(left, steps), self.elements_of(right, steps), strict=True)
            tests = [self.convert(self.binary(symbol, *pair, at), b.BOOL) for pair in pairs]
            return after(steps, all_of(at, tests, "&&" if symbol == "==" else "||"))
        if x.is_reference and y.is_reference and conversions.standard_cast(x, y):
            return tree.Binary(at, b.BOOL, symbol, left, right)
        return None

    def elements_of(self, value: tree.Expression, steps: list[tree.Expression]) -> list[tree.Expression]:
        """A tuple's elements, each evaluated by `steps` and then readable any number of times."""
        if isinstance(value, tree.NewTuple):
            elements = []
            for each in value.elements:
                if isinstance(each, tree.NewTuple):
                    each = tree.NewTuple(each.at, each.type, self.elements_of(each, steps))
                elements.append(each if isinstance(each, Pending | tree.NewTuple) else self.hold(each, steps))
            return elements
        held = self.hold(value, steps)
        return [tree.TupleElement(value.at, part, held, index) for index, part in enumerate(value.type.parts)]

    def lifted(
        self,
        at: syntax.Node,
        operands: Sequence[tree.Expression],
        apply: Callable[..., tree.Expression | None],
        symbol: str = "",
    ) -> tree.Expression | None:
        """Applies an operator to the values inside nullable operands. If one is null, so is the result."""
        if not any(b.inside_nullable(each.type) for each in operands) or any(isinstance(x, Pending) for x in operands):
            return None
        steps: list[tree.Expression] = []
        held = [self.hold(each, steps) for each in operands]
        result = apply(*[retyped(each, inner) if (inner := b.inside_nullable(each.type)) else each for each in held])
        if result is None or result.type.is_error:
            return result
        nulls = [is_null_test(each) for each in held if b.inside_nullable(each.type)]
        if_null: tree.Expression = truth(at, False)
        if symbol in _EQUALITY:
            if_null = all_of(at, nulls) if len(nulls) > 1 else if_null
            if_null = if_null if symbol == "==" else negated(if_null)
        elif symbol not in constants.COMPARISONS:
            type = b.NULLABLE.of(result.type)
            if symbol in ("&", "|") and result.type is b.BOOL:  # `false & null` is still false.
                decisive = truth(at, symbol == "|")
                decided = all_of(at, [self.binary("==", each, decisive, at) for each in held], "||")
                if_null = choose(decided, retyped(decisive, type), default_of(at, type))
            else:
                if_null = default_of(at, type)
            result = retyped(result, type)
        return after(steps, choose(all_of(at, nulls, "||"), if_null, result))

    def _coalesce(self, node: syntax.Binary) -> tree.Expression:
        left, right = self.operand(node.left), self.operand(node.right)
        if is_null(left):
            return self.typed(right)
        left = self.typed(left)
        inner = b.inside_nullable(left.type)
        if left.type.is_error or right.type.is_error:
            return _both_wrong(node, left, right)
        type = next((each for each in (inner, left.type) if each and fits(right, each)), None)
        if type is None and not isinstance(right, Pending) and conversions.converts(inner or left.type, right.type):
            type = right.type
        if type is None or (left.type.is_value and not inner):
            return self._no_operator("??", left, right, node)
        steps: list[tree.Expression] = []
        held = self.hold(left, steps)
        present = self.convert(retyped(held, inner) if inner else held, type)
        return after(steps, choose(is_null_test(held), self.convert(right, type), present))

    def conditional_access(self, node: syntax.ConditionalAccess) -> tree.Expression:
        target = self.value(node.target)
        inner = b.inside_nullable(target.type)
        if target.type.is_value and not inner:
            target = self.error(node, "CS0023", f"A '{target.type}' is never null. Write '.' in place of '?.'.")
        steps: list[tree.Expression] = []
        held = self.hold(target, steps)
        with self.at_place(replace(self.place, receiver=retyped(held, inner or held.type))):
            value = self.value(node.access)
        if value.type.is_value and not b.inside_nullable(value.type):
            value = retyped(value, b.NULLABLE.of(value.type))
        return after(steps, choose(is_null_test(held), tree.Constant(node, value.type, None), value))

    def conditional(self, node: syntax.Conditional) -> tree.Expression:
        if isinstance(node.when_true, syntax.Ref) and isinstance(node.when_false, syntax.Ref):
            test = self.condition(node.condition)
            yes, no = (self.referable(self.value(each.value), "in") for each in (node.when_true, node.when_false))
            if yes.type.erased is not no.type.erased and not (yes.type.is_error or no.type.is_error):
                return self.error(node, "CS8327", f"One variable is a '{yes.type}', and the other a '{no.type}'.")
            return tree.Choice(node, no.type, [tree.Arm(test, yes)], no, by_reference=True)
        conditions, values = [], []
        link: syntax.Expression = node
        while isinstance(link, syntax.Conditional):
            conditions.append(self.condition(link.condition))
            values.append(self.operand(link.when_true))
            link = link.when_false
        return self.choice(node, "?:", conditions, [*values, self.operand(link)])

    def choice(
        self,
        at: syntax.Node,
        description: str,
        conditions: Sequence[tree.Expression],
        values: Sequence[tree.Expression],
    ) -> tree.Expression:
        """Gives the arms of `?:` or `switch` one type. If they have none in common, their place has to name one."""

        def finish(type: Type) -> tree.Expression:
            *arms, otherwise = converted = [self.convert(each, type) for each in values]
            if all(isinstance(each, tree.Constant) for each in (*conditions, *converted)):
                taken = (arm for test, arm in zip(conditions, arms, strict=True) if getattr(test, "value", None))
                return next(taken, otherwise)
            return tree.Choice(at, type, list(map(tree.Arm, conditions, arms)), otherwise)

        def suits(type: Type) -> bool:
            return all(fits(each, type) for each in values)

        natural = [each.type for each in values if b.UNTYPED not in (each.type, *each.type.parts)]
        suitable = [each for each in dict.fromkeys(natural) if suits(each)]
        type = conversions.common_type(suitable) if len(suitable) > 1 else next(iter(suitable), None)
        pending = Pending(at, b.UNTYPED, description, suits, finish)
        typed = finish(type) if type else pending
        if description == "switch" and isinstance(typed, tree.Choice):
            typed.untyped = lambda: pending
        return typed


def _is_default(value: tree.Expression) -> bool:
    return isinstance(value, Pending) and value.description == "default"


def _both_wrong(at: syntax.Node, left: tree.Expression, right: tree.Expression) -> tree.Wrong:
    result = left if isinstance(left, tree.Wrong) else wrong(at, left)  # A long chain stays flat.
    result.parts.append(right)
    return result
