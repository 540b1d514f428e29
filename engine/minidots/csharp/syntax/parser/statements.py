"""Statements."""

from typing import NoReturn

from .. import tree
from ..problems import MAX_LOOP_NESTING
from ..tokens import END, KEYWORDS, LITERAL, NAME, PREDEFINED_TYPES, Token, words
from .cursor import ParseError
from .expressions import ExpressionParser
from .types import EXPRESSION_STARTS

ACCESS_MODIFIERS = words("public private protected internal")
_LOCAL_MODIFIERS = ACCESS_MODIFIERS | words("const static unsafe extern readonly volatile")
_TYPE_KEYWORDS = words("class struct interface enum namespace")


class StatementParser(ExpressionParser):
    def attributes(self) -> list[tree.Attribute]:
        """The next layer supplies this and `method`."""
        raise NotImplementedError

    def method(self, returns: tree.Type, name: Token, interface: tree.NamedType | None = None) -> tree.Method:
        raise NotImplementedError

    def block(self) -> tree.Block:
        first = self.expect("{")
        self.descend()
        statements = []
        while self.kind not in ("}", END) and not self.at_member_after_missing_brace():
            if statement := self.recovering(self.statement):
                statements.append(statement)
        self.depth -= 1
        self.close_brace(first)
        return self.finish(tree.Block(statements), first)

    def at_member_after_missing_brace(self) -> bool:
        if self.unclosed_braces <= 0:
            return False
        index = self.index
        while self.kinds[index] == "[" and index in self.closers:
            index = self.closers[index] + 1
        return self.kinds[index] in ACCESS_MODIFIERS or self.kinds[index] in _TYPE_KEYWORDS

    def close_brace(self, opener: Token) -> None:
        if not self.accept("}"):
            self.unclosed_braces -= 1
            self.error_in_gap("CS1513", f"A `}}` is missing. The `{{` on line {opener.line} is still open here.")

    def statement(self) -> tree.Statement:
        first = self.token
        if self.kind == "{":
            return self.block()
        if self.kind == NAME:
            result = self.statement_at_name()
        else:
            result = self.statement_at_keyword() or self.declaration_or_expression()
        return self.finish(result, first)

    def statement_at_name(self) -> tree.Statement:
        if self.peek() == ":":
            label = self.identifier()
            self.advance()
            self.descend()
            statement = self.statement()
            self.depth -= 1
            return tree.Labeled(label, statement)
        word = self.token.text
        if word == "yield" and self.peek() in ("return", "break"):
            self.advance()
            value = self.expression() if self.advance().kind == "return" else None
            self.semicolon()
            return tree.Yield(value)
        if word == "await" and self.peek() in ("foreach", "using"):
            self.advance()
            return self.foreach(is_await=True) if self.kind == "foreach" else self.using(is_await=True)
        return self.declaration_or_expression()

    def statement_at_keyword(self) -> tree.Statement | None:
        match kind := self.kind:
            case "if":
                return self.if_()
            case "for":
                return self.for_()
            case "foreach":
                return self.foreach()
            case "while":
                self.advance()
                return tree.While(self.expression_in_parentheses(), self.loop_body())
            case "do":
                return self.do()
            case "switch":
                return self.switch()
            case "return" | "throw" | "break" | "continue" | "goto":
                jump = self.jump()
                self.semicolon()
                return jump
            case "try":
                return self.try_()
            case "using":
                return self.using()
            case "lock":
                self.advance()
                return tree.Lock(self.expression_in_parentheses(), self.embedded())
            case "fixed":
                return self.fixed()
            case "checked" | "unchecked" | "unsafe" if self.peek() == "{":
                self.advance()
                body = self.block()
                return tree.UnsafeBlock(body) if kind == "unsafe" else tree.CheckedBlock(kind == "checked", body)
            case ";":
                self.advance()
                return tree.Empty()
            case "else":
                self.error_in_gap("CS8641", "This `else` follows no `if`. Look for a stray `;` or missing braces.")
                raise ParseError
            case _ if kind in _TYPE_KEYWORDS:
                self.error_in_gap("CS1513", f"A `{kind}` cannot be declared inside a method. Move it outside.")
                raise ParseError
        return None

    def embedded(self) -> tree.Statement:
        """The body of an `if`, a loop or the like."""
        if self.kind == "{":
            return self.block()
        self.descend()
        body = self.statement()
        self.depth -= 1
        if isinstance(body, tree.LocalDeclaration | tree.LocalFunction | tree.Labeled):
            self.error(body, "CS1023", "A declaration cannot be the whole body of a statement. Put braces around it.")
        return body

    def loop_body(self) -> tree.Statement:
        self.loop_depth += 1
        if self.loop_depth > MAX_LOOP_NESTING:
            last = self.tokens[self.index - 1]
            message = (
                f"These loops are nested deeper than the limit of {MAX_LOOP_NESTING} here, though Unity accepts them. "
                "Move the inner ones to a method."
            )
            self.problems.stop(last.line, last.column, "CW0003", message)
        body = self.embedded()
        self.loop_depth -= 1
        return body

    def if_(self) -> tree.Statement:
        """An `else if` is read by the loop, so that a long chain is not deep nesting."""
        branches: list[tuple[Token, tree.Expression, tree.Statement]] = []
        otherwise = None
        while True:
            branches.append((self.advance(), self.expression_in_parentheses(), self.embedded()))
            if not self.accept("else"):
                break
            if self.kind != "if":
                otherwise = self.embedded()
                break
        for first, condition, then in reversed(branches):
            otherwise = self.finish(tree.If(condition, then, otherwise), first)
        assert otherwise
        return otherwise

    def do(self) -> tree.Statement:
        self.advance()
        body = self.loop_body()
        self.expect("while")
        condition = self.expression_in_parentheses()
        self.semicolon()
        return tree.DoWhile(body, condition)

    def for_(self) -> tree.Statement:
        self.advance()
        self.expect("(")
        initializers: list[tree.Statement] = []
        if self.at_declaration():
            initializers.append(self.variable_declaration())
        elif self.kind != ";":
            initializers += [self.finish(tree.ExpressionStatement(value), value) for value in self.expressions()]
        if self.kind == "in":
            self.fail("CS1003", "To visit each element of a collection, write `foreach` in place of `for`.")
        self.expect(";")
        condition = None if self.kind == ";" else self.expression()
        if self.kind == ",":
            self.fail("CS1003", "The three parts of a `for` are separated by `;` and not by `,`.")
        self.expect(";")
        steps = [] if self.kind == ")" else self.expressions()
        self.expect(")")
        return tree.For(initializers, condition, steps, self.loop_body())

    def expressions(self) -> list[tree.Expression]:
        values = [self.expression()]
        while self.accept(","):
            values.append(self.expression())
        return values

    def foreach(self, is_await: bool = False) -> tree.Statement:
        self.advance()
        self.expect("(")
        if self.peek() == "in":
            self.fail("CS0230", "`foreach` needs a type and a name, as in `foreach (var item in items)`.")
        is_tuple = self.kind == "(" and self.after_brackets(self.index) == "in"
        target = self.primary() if is_tuple else self.declaration_expression()
        self.expect("in")
        collection = self.expression()
        self.expect(")")
        return tree.ForEach(target, collection, self.loop_body(), is_await)

    def switch(self) -> tree.Statement:
        self.advance()
        if self.kind != "(":
            self.fail("CS8515", "The value of a `switch` statement needs parentheses around it.")
        value = self.expression()
        opener = self.expect("{")
        self.descend()
        sections = []
        while self.at_switch_label():
            sections.append(self.switch_section())
        self.depth -= 1
        if self.kind not in ("}", END) and not self.unclosed_braces:
            self.fail("CS1513", "Each statement in a `switch` has to follow a `case` or `default:`.")
        self.close_brace(opener)
        return tree.Switch(value.value if isinstance(value, tree.Parenthesized) else value, sections)

    def at_switch_label(self) -> bool:
        return self.kind == "case" or (self.kind == "default" and self.peek() not in ("(", "."))

    def switch_section(self) -> tree.SwitchSection:
        labels, statements = [], []
        while self.at_switch_label():
            labels.append(self.switch_label())
        while not (self.kind in ("}", END) or self.at_switch_label() or self.at_member_after_missing_brace()):
            if statement := self.recovering(self.statement):
                statements.append(statement)
        return self.finish(tree.SwitchSection(labels, statements), labels[0])

    def switch_label(self) -> tree.SwitchLabel:
        first = self.advance()
        pattern = guard = None
        if first.kind == "case":
            pattern = self.case_constant() if self.at_case_constant() else self.pattern()
            guard = self.expression() if self.accept_word("when") else None
        self.expect(":")
        return self.finish(tree.SwitchLabel(pattern, guard), first)

    def at_case_constant(self) -> bool:
        """Whether the label has an operator that no pattern has, as in `case A | B:` or `case (1 + 2) * 3:`."""
        index = self.index
        while self.kinds[index] not in (":", ";", "{", "}", "case", END) and self.tokens[index].text != "when":
            closes = self.kinds[index] == "(" and self.after_brackets(index) in ("+", "-", "*", "/", "%", "<<")
            if closes or self.kinds[index] in ("|", "&", "^", "==", "!=", "&&", "||"):
                return True
            index += 1
        return False

    def case_constant(self) -> tree.Pattern:
        value = self.expression()
        return self.finish(tree.ConstantPattern(value), value)

    def jump(self) -> tree.Statement:
        kind = self.advance().kind
        if kind in ("break", "continue"):
            return tree.Break() if kind == "break" else tree.Continue()
        if kind == "goto":
            if self.accept("case"):
                return tree.GotoCase(self.expression())
            return tree.GotoCase(None) if self.accept("default") else tree.Goto(self.identifier())
        value = None if self.kind in (";", "}") else self.expression()
        return tree.Return(value) if kind == "return" else tree.Throw(value)

    def try_(self) -> tree.Statement:
        self.advance()
        body = self.block()
        catches = []
        while self.kind == "catch":
            catches.append(self.catch())
        finally_body = self.block() if self.accept("finally") else None
        if not catches and not finally_body:
            self.error(self.tokens[self.index - 1], "CS1524", "A `try` needs a `catch` or a `finally` after it.")
        return tree.Try(body, catches, finally_body)

    def catch(self) -> tree.Catch:
        first = self.advance()
        caught = name = None
        if self.accept("("):
            caught = self.type()
            name = self.identifier() if self.kind == NAME else None
            self.expect(")")
        condition = self.expression_in_parentheses() if self.accept_word("when") else None
        return self.finish(tree.Catch(caught, name, condition, self.block()), first)

    def using(self, is_await: bool = False) -> tree.Statement:
        self.advance()
        if not self.accept("("):
            declaration = self.variable_declaration()
            declaration.modifiers = ["await", "using"] if is_await else ["using"]
            self.semicolon()
            return declaration
        resource = self.variable_declaration() if self.at_declaration() else self.expression()
        self.expect(")")
        return tree.Using(resource, self.embedded(), is_await)

    def fixed(self) -> tree.Statement:
        self.advance()
        self.expect("(")
        declaration = self.variable_declaration()
        self.expect(")")
        return tree.Fixed(declaration, self.embedded())

    # Declarations

    def declaration_or_expression(self) -> tree.Statement:
        before, first = self.tokens[self.index - 1], self.token
        attributes = self.attributes() if self.kind == "[" else []
        modifiers = self.local_modifiers()
        if not (attributes or modifiers or self.at_declaration()):
            if self.kind not in EXPRESSION_STARTS:
                self.refuse_statement()
            value = self.expression()
            self.semicolon()
            return tree.ExpressionStatement(value)
        written = self.type_or_ref()
        if self.kind == NAME and self.peek() in ("(", "<") and self.at_local_function():
            self.refuse_modifiers(modifiers, allowed=("static", "async", "unsafe", "extern"))
            self.descend()
            method = self.method(written, self.advance())
            self.depth -= 1
            method.attributes, method.modifiers = attributes, [modifier.text for modifier in modifiers]
            method.start = first.start
            return tree.LocalFunction(method)
        if modifiers and modifiers[0].kind in ACCESS_MODIFIERS and before.kind != END:
            # C# takes this for a field, and so concludes that the method should have ended.
            message = f"A local variable cannot be `{modifiers[0].kind}`. If what follows is a field, add a `}}` here."
            self.report(before.line, before.column, "CS1513", message)
        else:
            self.refuse_modifiers(modifiers, allowed=("const",))
        declarators = self.declarators("CS1002")
        self.semicolon()
        return tree.LocalDeclaration(written, declarators, [modifier.text for modifier in modifiers])

    def refuse_statement(self) -> NoReturn:
        message = f"A statement is needed here, and none can start with `{self.token.text}`."
        if self.kind in KEYWORDS or self.kind in (")", "]", "}", ",", ":", ".", END):
            self.error_in_gap("CS1513", message)
            raise ParseError
        self.fail("CS1525", message)

    def local_modifiers(self) -> list[Token]:
        modifiers = []
        while self.kind in _LOCAL_MODIFIERS or (self.token.text in ("async", "scoped") and self.at_modifier_word()):
            modifiers.append(self.advance())
        return modifiers

    def at_modifier_word(self) -> bool:
        """Whether a word such as `async` or `partial` is a modifier here, and not a type or a member's name."""
        if self.peek() in KEYWORDS:
            return self.peek() not in ("is", "as", "switch", "in")
        return self.kinds[self.after_type(self.index + 1)] in (NAME, "this", "operator")

    def refuse_modifiers(self, modifiers: list[Token], allowed: tuple[str, ...]) -> None:
        for modifier in modifiers:
            if modifier.text == "scoped":
                self.newer(modifier, "`scoped`", 11, "Leave it out.")
            elif modifier.text not in allowed:
                self.error(modifier, "CS0106", f"What is declared inside a method cannot be `{modifier.text}`.")

    def at_declaration(self) -> bool:
        if self.kind == "ref" or (self.kind in PREDEFINED_TYPES and self.peek() != "."):
            return True
        end = self.after_type(self.index)
        if self.kinds[end] != NAME or self.at_await():
            return self.at_word("var") and self.peek() in (LITERAL, "=") and self.peek(2) == "="
        # `a ? b : c` starts as `a? b` does.
        return (
            self.kinds[end - 1] != "?"
            or self.kinds[end + 1] in ("=", ";", ",")
            or (self.kinds[end + 1] in ("(", "<") and self.after_brackets(end + 1) != ":")
        )

    def at_local_function(self) -> bool:
        return (
            self.peek() == "<"
            or self.after_brackets(self.index + 1) != ";"
            or self.peek(2) == ")"
            or (self.kinds[self.after_type(self.index + 2)] == NAME)
        )

    def variable_declaration(self) -> tree.LocalDeclaration:
        written = self.type_or_ref()
        return self.finish(tree.LocalDeclaration(written, self.declarators("CS1002"), []), written)

    def declarators(self, run_on_code: str, sized: bool = False) -> list[tree.Declarator]:
        """`run_on_code` is Roslyn's code for `int a = 1 2;`, which differs between locals and fields."""
        declarators = [self.declarator(sized)]
        while self.accept(","):
            declarators.append(self.declarator(sized))
        if self.kind != NAME and self.kind in EXPRESSION_STARTS and not self.at_line_start():
            self.error(self.token, run_on_code, f"An operator, a `,` or a `;` is missing {self.where()}.")
        return declarators

    def declarator(self, sized: bool) -> tree.Declarator:
        first = self.token
        if self.kind == "[":
            self.fail("CS0270", "An array's size is not part of its type. Write `int[] values = new int[3];`.")
        name = self.identifier()
        size = None
        if self.kind == "(":
            self.fail("CS1528", f"A variable takes no arguments. Write `{name} = new ...(...)`.")
        if self.kind == "[":
            if not sized:
                self.fail("CS0650", f"An array's brackets go after the type, as in `int[] {name}`.")
            self.advance()
            size = self.expression()
            self.expect("]")
        return self.finish(tree.Declarator(name, self.initial_value() if self.accept("=") else None, size), first)
