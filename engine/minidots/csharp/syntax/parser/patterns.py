"""Patterns, and the variables that patterns and deconstructions declare."""

from .. import tree
from ..tokens import NAME, QUERY_WORDS
from .types import EXPRESSION_STARTS, NO_TYPE, TypeParser

_PATTERN_STARTS = EXPRESSION_STARTS | {"{", "[", "<", "<=", ">", ">="}


class PatternParser(TypeParser):
    def pattern_operand(self) -> tree.Expression:
        """A constant in a pattern. The layer for expressions supplies this."""
        raise NotImplementedError

    def at_cast(self) -> bool:
        raise NotImplementedError

    def pattern(self) -> tree.Pattern:
        self.descend()
        left = self.and_pattern()
        while self.accept_word("or"):
            left = self.finish(tree.BinaryPattern("or", left, self.and_pattern()), left)
        self.depth -= 1
        return left

    def and_pattern(self) -> tree.Pattern:
        left = self.not_pattern()
        while self.accept_word("and"):
            left = self.finish(tree.BinaryPattern("and", left, self.not_pattern()), left)
        return left

    def not_pattern(self) -> tree.Pattern:
        if not (self.at_word("not") and self.peek() in _PATTERN_STARTS):
            return self.primary_pattern()
        first = self.advance()
        self.descend()
        negated = self.not_pattern()
        self.depth -= 1
        return self.finish(tree.NotPattern(negated), first)

    def primary_pattern(self) -> tree.Pattern:
        first = self.token
        if self.kind in ("<", "<=", ">", ">="):
            return self.finish(tree.RelationalPattern(self.advance().kind, self.pattern_operand()), first)
        if self.kind == "[":
            self.newer(first, "A list pattern", 11, "Test the length and the elements one by one.")
            self.skip_brackets()
            return self.finish(tree.DiscardPattern(), first)
        if self.kind not in _PATTERN_STARTS:
            self.fail("CS8504", f"A pattern is missing {self.where()}.")
        if self.kind == "{" or (self.kind == "(" and not self.at_cast()):
            return self.recursive_pattern(None)
        if self.at_word("var") and self.peek() in (NAME, "("):
            self.advance()
            return self.finish(tree.VarPattern(self.variables()), first)
        if self.accept_word("_"):
            return self.finish(tree.DiscardPattern(), first)
        if self.at_type_in_pattern():
            written = self.type(in_expression=True)
            if self.kind in ("(", "{"):
                return self.recursive_pattern(written)
            return self.finish(tree.TypePattern(written, self.pattern_variable()), first)
        return self.finish(tree.ConstantPattern(self.pattern_operand()), first)

    def at_type_in_pattern(self) -> bool:
        end = self.after_type(self.index, in_expression=True)
        if end == NO_TYPE or self.kinds[end] == "." or self.at_word("nameof"):
            return False
        if self.kinds[end] in ("(", "{") or self.at_pattern_variable(end):
            return True
        return self.kinds[end - 1] == ">" or self.can_only_be_type(self.index, end)

    def recursive_pattern(self, written: tree.Type | None) -> tree.Pattern:
        first = written or self.token
        positional = self.separated(self.subpattern, ")") if self.accept("(") else None
        properties = self.separated(self.subpattern, "}", trailing_comma=True) if self.accept("{") else None
        variable = self.pattern_variable()
        only_parentheses = written is None and properties is None and variable is None
        if only_parentheses and positional and len(positional) == 1 and positional[0].name is None:
            return positional[0].pattern
        return self.finish(tree.RecursivePattern(written, positional, properties, variable), first)

    def subpattern(self) -> tree.Subpattern:
        first = self.token
        name = None
        if self.kind == NAME and self.kinds[end := self.after_named_type(self.index)] == ":":
            if end > self.index + 1:
                self.newer(first, "A dotted name in a property pattern", 10, "Write `{ A: { B: 1 } }`.")
            name = self.identifier()
            self.move_to(end + 1)
        return self.finish(tree.Subpattern(name, self.pattern()), first)

    def at_pattern_variable(self, index: int) -> bool:
        if self.kinds[index] != NAME or (self.in_query and self.tokens[index].text in QUERY_WORDS):
            return False
        return self.tokens[index].text not in ("and", "or", "when") or self.kinds[index + 1] not in _PATTERN_STARTS

    def pattern_variable(self) -> tree.Variable | None:
        return self.variable() if self.at_pattern_variable(self.index) else None

    def variable(self) -> tree.Variable:
        first = self.token
        return self.finish(tree.Variable(self.identifier()), first)

    def variables(self) -> tree.Variable | tree.VariableGroup:
        """`x`, or `(x, (y, _))`."""
        first = self.token
        if not self.accept("("):
            return self.variable()
        self.descend()
        group = self.separated(self.variables, ")")
        self.depth -= 1
        return self.finish(tree.VariableGroup(group), first)
