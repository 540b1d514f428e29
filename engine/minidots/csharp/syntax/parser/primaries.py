"""The expressions that operators work on: literals, names, calls, member accesses and `new`."""

from .. import tree
from ..tokens import END, HOLE_END, HOLE_START, LITERAL, NAME, PREDEFINED_TYPES, STRING_END, STRING_START, words
from .cursor import ParseError
from .patterns import PatternParser
from .types import NO_TYPE

# After `a<b>`, one of these means that the brackets held type arguments. Anything else makes them two comparisons.
_FOLLOWS_TYPE_ARGUMENTS = words("( ) ] } : ; , . ? == != | ^ && || & [ { => is as") | {HOLE_END, END}
_KEYWORD_LITERALS = {"true": (True, "bool"), "false": (False, "bool"), "null": (None, "null")}
_POSTFIX_STARTS = words(". ( [ ++ -- ! -> ?")


class PrimaryParser(PatternParser):
    def expression(self) -> tree.Expression:
        """The next layer supplies this and `anonymous_method`."""
        raise NotImplementedError

    def anonymous_method(self) -> tree.Expression:
        raise NotImplementedError

    def postfix(self, value: tree.Expression) -> tree.Expression:
        """All the calls, indexers and member accesses that follow `value`."""
        while (kind := self.kind) in _POSTFIX_STARTS:
            result: tree.Expression
            if kind == "?":
                if self.peek() not in (".", "["):
                    break
                result = self.conditional_access(value)
            else:
                self.advance()
                if kind == ".":
                    result = tree.MemberAccess(value, self.name())
                elif kind == "(":
                    result = tree.Call(value, self.separated(self.argument, ")"))
                elif kind == "[":
                    result = tree.Index(value, self.index_arguments())
                elif kind == "->":
                    result = tree.PointerAccess(value, self.name())
                else:
                    result = tree.Postfix(kind, value)
            value = self.finish(result, value)
        return value

    def conditional_access(self, target: tree.Expression) -> tree.Expression:
        receiver = self.finish(tree.ConditionalReceiver(), self.advance())
        self.descend()
        access = self.postfix(receiver)
        self.depth -= 1
        return tree.ConditionalAccess(target, access)

    def index_arguments(self) -> list[tree.Argument]:
        if self.kind == "]":
            self.fail("CS0443", "An index is missing between these brackets.")
        return self.separated(self.argument, "]")

    def argument(self) -> tree.Argument:
        first = self.token
        if self.kind == ",":
            self.fail("CS0839", "An argument is missing before this comma.")
        name = self.argument_name()
        modifier = self.advance().kind if self.kind in ("ref", "in", "out") else None
        declares = modifier == "out" and self.kinds[self.after_type(self.index)] == NAME
        value = self.declaration_expression() if declares else self.expression()
        return self.finish(tree.Argument(value, modifier, name), first)

    def argument_name(self) -> str | None:
        if self.kind != NAME or self.peek() != ":":
            return None
        name = self.identifier()
        self.advance()
        return name

    def primary(self) -> tree.Expression:
        first, kind = self.token, self.kind
        result: tree.Expression
        if kind == NAME and self.peek() != "::":
            if first.text == "var" and self.peek() == "(" and self.after_brackets(self.index + 1) in ("=", "in"):
                return self.declaration_expression()
            return self.name()
        if kind == LITERAL:
            self.advance()
            if self.kind == NAME and self.token.text == "u8" and first.type == "string":
                self.newer(self.advance(), "A UTF-8 string", 11, "Leave out the `u8`.")
            result = tree.Literal(first.value, first.type)
        elif kind == "(":
            result = self.parenthesized_or_tuple()
        elif kind == "new":
            result = self.new()
        elif kind in _KEYWORD_LITERALS:
            result = tree.Literal(*_KEYWORD_LITERALS[self.advance().kind])
        elif kind == STRING_START:
            result = self.interpolated_string()
        elif kind == NAME:
            alias = self.identifier()
            self.advance()
            name = self.name()
            result = tree.TypeExpression(
                self.finish(tree.NamedType(name.name, name.type_arguments, None, alias), first)
            )
        elif kind in PREDEFINED_TYPES and self.peek() == ".":
            result = tree.TypeExpression(self.finish(tree.PredefinedType(self.advance().kind), first))
        else:
            result = self.keyword_expression()
        return self.finish(result, first)

    def keyword_expression(self) -> tree.Expression:
        match kind := self.kind:
            case "this" | "base":
                self.advance()
                return tree.This() if kind == "this" else tree.Base()
            case "default":
                self.advance()
                return tree.Default(self.type_in_parentheses() if self.kind == "(" else None)
            case "typeof" | "sizeof":
                self.advance()
                return (tree.TypeOf if kind == "typeof" else tree.SizeOf)(self.type_in_parentheses())
            case "checked" | "unchecked":
                self.advance()
                return tree.Checked(kind == "checked", self.expression_in_parentheses())
            case "stackalloc":
                return self.stackalloc()
            case "delegate":
                return self.anonymous_method()
            case "[":
                self.newer(self.token, "A collection expression", 12, "Write `new[] { 1, 2 }`.")
                self.skip_brackets()
                return tree.ErrorExpression()
        if kind in PREDEFINED_TYPES and self.peek() == "(":
            self.fail("CS1525", f"A type cannot be called. To convert a value, write `({kind})value`.")
        self.error_in_gap("CS1733" if kind in (END, HOLE_END) else "CS1525", f"A value is missing {self.where()}.")
        raise ParseError

    def name(self) -> tree.Name:
        first = self.token
        name = self.identifier()
        is_generic = self.kind == "<" and self.at_type_arguments()
        return self.finish(tree.Name(name, self.type_arguments() if is_generic else []), first)

    def at_type_arguments(self) -> bool:
        end = self.after_type_arguments(self.index)
        if end == NO_TYPE:
            return False
        return self.kinds[end] in _FOLLOWS_TYPE_ARGUMENTS or self.can_only_be_type(self.index + 1, end - 1)

    def type_in_parentheses(self) -> tree.Type:
        self.expect("(")
        written = self.type()
        self.expect(")")
        return written

    def expression_in_parentheses(self) -> tree.Expression:
        self.expect("(")
        value = self.expression()
        self.expect(")")
        return value

    def parenthesized_or_tuple(self) -> tree.Expression:
        self.advance()
        elements = [self.tuple_element(followers=(",",))]
        while self.accept(","):
            elements.append(self.tuple_element(followers=(",", ")")))
        self.expect(")")
        if len(elements) > 1:
            return tree.Tuple(elements)
        if isinstance(elements[0].value, tree.Ref):
            self.error(elements[0], "CS1525", "`ref` does not belong in these parentheses. Is a method's name missing?")
        if elements[0].name:
            self.error(elements[0], "CS8124", "A tuple needs at least two elements.")
        return tree.Parenthesized(elements[0].value)

    def tuple_element(self, followers: tuple[str, ...]) -> tree.Argument:
        first = self.token
        name = self.argument_name()
        end = self.after_type(self.index, in_expression=True)
        declares = self.kinds[end] == NAME and self.kinds[end + 1] in followers and not self.at_word("await")
        declares = declares or (self.at_word("var") and self.peek() == "(")
        value = self.declaration_expression() if declares else self.expression()
        return self.finish(tree.Argument(value, None, name), first)

    def declaration_expression(self) -> tree.Expression:
        written = self.type_or_ref()
        return self.finish(tree.DeclarationExpression(written, self.variables()), written)

    def interpolated_string(self) -> tree.Expression:
        self.advance()
        parts: list[str | tree.Interpolation] = []
        while not self.accept(STRING_END):
            if self.kind == HOLE_START:
                parts.append(self.interpolation())
            else:
                parts.append(str(self.advance().value))
        return tree.InterpolatedString(parts)

    def interpolation(self) -> tree.Interpolation:
        first = self.advance()
        if self.kind == HOLE_END:
            self.fail("CS1733", "These braces need a value between them. For braces in the text, write `{{}}`.")
        if self.is_conditional_cut_by_format():
            self.fail("CS8361", "In a string, `:` starts a format. Put the whole `a ? b : c` in parentheses.")
        value = self.expression()
        alignment = self.expression() if self.accept(",") else None
        if self.kind != HOLE_END:
            self.fail("CS1073", f"A `}}` is missing {self.where()}.")
        written_format = self.advance().value
        return self.finish(tree.Interpolation(value, alignment, str(written_format) if written_format else None), first)

    def is_conditional_cut_by_format(self) -> bool:
        index, end = self.index, self.closers.get(self.index - 1, 0)
        while index < end and self.tokens[end].value:
            if self.kinds[index] == "?" and self.kinds[index + 1] not in (".", "[", ">", HOLE_END):
                return True
            index = self.closers.get(index, index) + 1
        return False

    def new(self) -> tree.Expression:
        self.advance()
        if self.kind == "{":
            return tree.NewAnonymous(self.initializer())
        if self.kind == "[":
            return tree.NewArray(None, self.rank(), [], self.initializer())
        is_target_typed = self.kind == "(" and self.after_brackets(self.index) not in ("[", "?")
        written = None if is_target_typed else self.type()
        if written and self.accept("["):
            sizes = self.separated(self.expression, "]")
            element = self.array_type(written)
            if self.kind == "[" and self.after_brackets(self.index) in (";", "{"):
                self.fail("CS0178", "Only the first brackets take a size. For a grid, write `[rows, columns]`.")
            return tree.NewArray(element, len(sizes), sizes, self.optional_initializer())
        if isinstance(written, tree.ArrayType):
            if self.kind != "{":
                self.error_in_gap("CS1586", "A new array needs a size in its brackets, or its elements in braces.")
                raise ParseError
            return tree.NewArray(written.element, written.rank, [], self.initializer())
        if self.kind not in ("(", "{"):
            self.error_in_gap("CS1526", "`new` needs `()` or `{ }` after the type.")
            raise ParseError
        arguments = self.separated(self.argument, ")") if self.accept("(") else []
        return tree.New(written, arguments, self.optional_initializer())

    def stackalloc(self) -> tree.Expression:
        self.advance()
        if self.kind == "[":
            self.rank()
            return tree.StackAlloc(None, None, self.initializer())
        written = self.type()
        if isinstance(written, tree.ArrayType):
            return tree.StackAlloc(written.element, None, self.initializer())
        self.expect("[")
        size = self.expression()
        self.expect("]")
        return tree.StackAlloc(written, size, self.optional_initializer())

    def optional_initializer(self) -> tree.Initializer | None:
        return self.initializer() if self.kind == "{" else None

    def initializer(self) -> tree.Initializer:
        first = self.expect("{")
        return self.finish(tree.Initializer(self.separated(self.initializer_element, "}", trailing_comma=True)), first)

    def initializer_element(self) -> tree.Expression:
        first = self.token
        result: tree.Expression
        if self.kind == NAME and self.peek() == "=":
            name = self.identifier()
            self.advance()
            result = tree.MemberInitializer(name, self.initial_value())
        elif self.kind == "[" and self.after_brackets(self.index) == "=":
            self.advance()
            arguments = self.index_arguments()
            self.expect("=")
            result = tree.IndexInitializer(arguments, self.initial_value())
        else:
            result = self.initial_value()
        if self.kind == ";" and self.peek() != END and not self.unclosed_braces:
            self.fail("CS1003", "Inside an initialiser's braces, values are separated by `,` and not by `;`.")
        return self.finish(result, first)

    def initial_value(self) -> tree.Expression:
        if self.kind != "{":
            return self.expression()
        self.descend()
        value = self.initializer()
        self.depth -= 1
        return value
