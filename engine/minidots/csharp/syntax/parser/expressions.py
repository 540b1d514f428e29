"""Operators, from the loosest to the tightest, and then lambdas and queries."""

from .. import tree
from ..tokens import NAME, PREDEFINED_TYPES, QUERY_WORDS, words
from .cursor import ParseError
from .primaries import PrimaryParser
from .types import EXPRESSION_STARTS, NO_TYPE

_LOOSEST_FIRST = ("??", "||", "&&", "|", "^", "&", "== !=", "< > <= >= is as", "<< >>", "+ -", "* / %")
_PRECEDENCE = {operator: level for level, row in enumerate(_LOOSEST_FIRST) for operator in row.split()}
_ASSIGNMENTS = words("= += -= *= /= %= &= |= ^= <<= >>= ??=")
_PREFIXES = words("+ - ! ~ ++ -- ^ & *")
# After `(a)`, a token that could also continue an expression, such as `-`, means that this was no cast.
_FOLLOWS_CAST = EXPRESSION_STARTS - words("+ - ++ -- & * ^ ..")


class ExpressionParser(PrimaryParser):
    def block(self) -> tree.Block:
        """Later layers supply this and `parameters`."""
        raise NotImplementedError

    def parameters(self, typed: bool = True) -> list[tree.Parameter]:
        raise NotImplementedError

    def expression(self) -> tree.Expression:
        self.descend()
        if self.at_lambda():
            value = self.lambda_()
        else:
            value = self.binary()
            if self.accept("?"):
                when_true = self.expression()
                self.expect(":")
                value = self.finish(tree.Conditional(value, when_true, self.expression()), value)
            elif (operator := self.next_operator()) in _ASSIGNMENTS:
                self.take_operator(operator)
                value = self.finish(tree.Assignment(operator, value, self.expression()), value)
        self.depth -= 1
        return value

    def next_operator(self) -> str:
        """The next token's kind, but with two signs that touch joined into `>>` or `>>=`."""
        if self.kind == ">" and self.peek() in (">", ">=") and self.token.end == self.tokens[self.index + 1].start:
            return ">" + self.peek()
        return self.kind

    def take_operator(self, operator: str) -> None:
        self.advance()
        if operator in (">>", ">>="):
            last = self.advance()
            if self.kind in (">", ">=") and self.token.start == last.end:
                self.newer(self.advance(), "The operator `>>>`", 11, "Cast to `uint` and use `>>`.")

    def binary(self, loosest: int = 0) -> tree.Expression:
        """Operands and the operators between them, down to the precedence `loosest`.

        An operand waits in a list, with its operator, until an operator comes that binds no tighter. So a chain of any
        length needs no recursion.
        """
        right = self.operand()
        waiting: list[tuple[tree.Expression, str]] = []
        depth = self.depth
        while True:
            operator = self.next_operator()
            level = _PRECEDENCE.get(operator, -1)
            while waiting and _PRECEDENCE[waiting[-1][1]] >= level and not operator == waiting[-1][1] == "??":
                left, between = waiting.pop()
                right = self.finish(tree.Binary(between, left, right), left)
            if level < loosest:
                self.depth = depth
                return right
            self.take_operator(operator)
            if operator == "is":
                right = self.finish(tree.Is(right, self.pattern()), right)
            elif operator == "as":
                right = self.finish(tree.As(right, self.type(in_expression=True)), right)
            else:
                waiting.append((right, operator))
                right = self.operand()
            if operator == "??":  # It groups from the right, so each one nests in the last.
                self.descend()

    def pattern_operand(self) -> tree.Expression:
        return self.binary(_PRECEDENCE["<<"])

    def operand(self) -> tree.Expression:
        """A unary expression, with the `..`, `switch` and `with` that bind tighter than any binary operator."""
        first, depth = self.token, self.depth
        value = None if self.kind == ".." else self.unary()
        if value is None or self.kind == "..":
            self.advance()
            value = self.finish(tree.Range(value, self.unary() if self.kind in EXPRESSION_STARTS else None), first)
        while self.kind in ("switch", NAME) and self.peek() == "{":
            if self.accept("switch"):
                self.advance()
                value = tree.SwitchExpression(value, self.separated(self.switch_arm, "}", trailing_comma=True))
            elif self.accept_word("with"):
                value = tree.With(value, self.initializer())
            else:
                break
            self.finish(value, first)
            self.descend()
        self.depth = depth
        return value

    def switch_arm(self) -> tree.SwitchArm:
        pattern = self.pattern()
        guard = None
        if self.accept_word("when"):
            self.descend()
            guard = self.binary()
            self.depth -= 1
        self.expect("=>")
        return self.finish(tree.SwitchArm(pattern, guard, self.expression()), pattern)

    def unary(self) -> tree.Expression:
        first, kind = self.token, self.kind
        result: tree.Expression
        if kind in _PREFIXES:
            result = tree.Unary(self.advance().kind, self.nested_unary())
        elif kind == "(" and self.at_cast():
            result = tree.Cast(self.type_in_parentheses(), self.nested_unary())
        elif kind in ("ref", "throw"):
            self.advance()
            result = (tree.Ref if kind == "ref" else tree.ThrowExpression)(self.expression())
        elif first.text == "await" and self.at_await():
            self.advance()
            result = tree.Await(self.nested_unary())
        elif first.text == "from" and self.at_query():
            result = self.query()
        else:
            return self.postfix(self.primary())
        return self.finish(result, first)

    def nested_unary(self) -> tree.Expression:
        self.descend()
        value = self.unary()
        self.depth -= 1
        return value

    def at_await(self) -> bool:
        return self.at_word("await") and self.peek() in _FOLLOWS_CAST

    def at_cast(self) -> bool:
        end = self.after_type(self.index + 1)
        if self.kinds[end] != ")":
            return False
        if self.can_only_be_type(self.index + 1, end):
            return self.kinds[end + 1] in EXPRESSION_STARTS
        follower, after_follower = self.tokens[end + 1], self.kinds[end + 2]
        if follower.text in ("!", "and", "or", "when"):
            return (after_follower in EXPRESSION_STARTS) == (follower.text == "!")
        if (follower.text == "with" and after_follower == "{") or (self.in_query and follower.text in QUERY_WORDS):
            return False
        return follower.kind in _FOLLOWS_CAST

    # Lambdas

    def at_lambda(self) -> bool:
        index, kinds = self.index, self.kinds
        while kinds[index] == "static" or (self.tokens[index].text == "async" and kinds[index + 1] != "=>"):
            index += 1
        if kinds[index] == "(":
            return self.after_brackets(index) == "=>"
        if kinds[index] == NAME:
            return kinds[index + 1] == "=>"
        if kinds[index] in PREDEFINED_TYPES and kinds[index + 1] == "(" and self.after_brackets(index + 1) == "=>":
            self.newer(self.advance(), "A lambda with a return type", 10, "Leave the type out.")
            return True
        return kinds[index] == "delegate" and index > self.index

    def lambda_(self) -> tree.Expression:
        first = self.token
        modifiers = []
        while self.kind == "static" or (self.at_word("async") and self.peek() != "=>"):
            modifiers.append(self.advance().text)
        if self.kind == "delegate":
            result = self.anonymous_method()
            result.modifiers = modifiers
            return self.finish(result, first)
        if self.kind == "(":
            parameters = self.parameters(typed=False)
        else:
            name = self.token
            parameters = [self.finish(tree.Parameter(self.identifier(), None, None, [], []), name)]
        self.expect("=>")
        body = self.lambda_block() if self.kind == "{" else self.expression()
        return self.finish(tree.Lambda(parameters, body, modifiers), first)

    def anonymous_method(self) -> tree.Lambda:
        self.advance()
        return tree.Lambda(self.parameters() if self.kind == "(" else None, self.lambda_block(), [])

    def lambda_block(self) -> tree.Block:
        in_query, self.in_query = self.in_query, False
        body = self.block()
        self.in_query = in_query
        return body

    # Queries

    def at_query(self) -> bool:
        if self.peek() == NAME and self.peek(2) == "in":
            return True
        end = self.after_type(self.index + 1)
        return end != NO_TYPE and self.kinds[end] == NAME and self.kinds[end + 1] == "in"

    def query(self) -> tree.Expression:
        in_query, self.in_query = self.in_query, True
        clauses = [self.query_clause()]
        while clauses[-1].keyword not in ("select", "group") or self.at_word("into"):
            clauses.append(self.query_clause())
        self.in_query = in_query
        return tree.Query(clauses)

    def query_clause(self) -> tree.QueryClause:
        if self.token.text not in ("from", "join", "let", "into", "where", "orderby", "select", "group"):
            self.error_in_gap("CS0742", "A query has to end with `select` or `group`.")
            raise ParseError
        first = self.advance()
        clause = tree.QueryClause(first.text, None, None, [])
        if first.text in ("from", "join", "let", "into"):
            if first.text in ("from", "join") and self.peek() != "in":
                clause.type = self.type()
            clause.variable = self.identifier()
            if first.text == "into":
                return self.finish(clause, first)
            self.expect("=" if first.text == "let" else "in")
        clause.values.append(self.expression())
        for word in {"join": ("on", "equals"), "group": ("by",)}.get(first.text, ()):
            self.expect_word(word)
            clause.values.append(self.expression())
        while first.text == "orderby":
            _ = self.accept_word("ascending") or self.accept_word("descending")
            if not self.accept(","):
                break
            clause.values.append(self.expression())
        return self.finish(clause, first)
