"""Types, and the look ahead that says whether the next tokens could be one."""

from .. import tree
from ..problems import MAX_NESTING
from ..tokens import LITERAL, NAME, PREDEFINED_TYPES, STRING_START, words
from .cursor import Cursor, ParseError

EXPRESSION_STARTS = (
    PREDEFINED_TYPES
    | {NAME, LITERAL, STRING_START}
    | words("( + - ! ~ ++ -- & * ^ .. base checked default delegate false new null ref sizeof stackalloc this throw")
    | words("true typeof unchecked")
)
# What `after_type` gives where there is no type. As an index it is the end of the file, which no rule accepts.
NO_TYPE = -1


class TypeParser(Cursor):
    """With `in_expression`, as after `is`, a `*` is a multiplication and a `?` may start a conditional."""

    def starts_another_item(self) -> bool:
        return self.kind in EXPRESSION_STARTS

    def type(self, in_expression: bool = False) -> tree.Type:
        first = self.token
        result: tree.Type
        if self.kind == NAME:
            result = self.named_type()
        elif self.kind in PREDEFINED_TYPES:
            result = self.finish(tree.PredefinedType(self.advance().kind), first)
        elif self.kind == "(":
            result = self.tuple_type()
        elif self.kind == "delegate" and self.peek() == "*":
            result = self.function_pointer_type()
        else:
            self.error_in_gap("CS1031", f"A type is missing {self.where()}.")
            raise ParseError
        depth = self.depth
        while self.at_type_suffix(self.index, in_expression):
            self.descend()
            if self.kind == "[":
                result = self.array_type(result)
            else:
                wrapper = tree.NullableType if self.advance().kind == "?" else tree.PointerType
                result = self.finish(wrapper(result), first)
        self.depth = depth
        return result

    def type_or_ref(self) -> tree.Type:
        first = self.token
        if not self.accept("ref"):
            return self.type()
        readonly = self.accept("readonly")
        return self.finish(tree.RefType(self.type(), readonly), first)

    def named_type(self) -> tree.NamedType:
        first, depth = self.token, self.depth
        alias = None
        if self.peek() == "::":
            alias = self.identifier()
            self.advance()
        result = self.finish(tree.NamedType(self.identifier(), self.type_arguments(), None, alias), first)
        while self.kind == "." and self.peek() != "this":
            self.advance()
            self.descend()
            result = self.finish(tree.NamedType(self.identifier(), self.type_arguments(), result), first)
        self.depth = depth
        return result

    def type_arguments(self) -> list[tree.Type]:
        if not self.accept("<"):
            return []
        self.descend()
        arguments = [self.type_argument()]
        while self.accept(","):
            arguments.append(self.type_argument())
        if len({isinstance(argument, tree.OmittedType) for argument in arguments}) > 1:
            self.fail("CS1031", "A type is missing between these angle brackets.")
        self.expect(">")
        self.depth -= 1
        return arguments

    def type_argument(self) -> tree.Type:
        return self.finish(tree.OmittedType(), self.token) if self.kind in (",", ">") else self.type()

    def array_type(self, element: tree.Type) -> tree.Type:
        """The first brackets are the outermost array's, so the type is built from the last ones."""
        ranks = []
        while self.kind == "[" and self.peek() in (",", "]"):
            ranks.append(self.rank())
            if len(ranks) > MAX_NESTING:
                self.too_deep()
        for rank in reversed(ranks):
            element = self.finish(tree.ArrayType(element, rank), element)
        return element

    def rank(self) -> int:
        self.expect("[")
        rank = 1
        while self.accept(","):
            rank += 1
        self.expect("]")
        return rank

    def tuple_type(self) -> tree.Type:
        first = self.advance()
        self.descend()
        elements = self.separated(self.tuple_type_element, ")")
        self.depth -= 1
        if len(elements) < 2:
            self.error(first, "CS8124", "A tuple needs at least two elements.")
        return self.finish(tree.TupleType(elements), first)

    def tuple_type_element(self) -> tree.TupleTypeElement:
        element = self.type()
        return self.finish(tree.TupleTypeElement(element, self.identifier() if self.kind == NAME else None), element)

    def function_pointer_type(self) -> tree.Type:
        first = self.advance()
        self.move_to(self.after_calling_convention(self.index + 1))
        self.expect("<")
        self.descend()
        types = self.separated(self.function_pointer_parameter, ">")
        self.depth -= 1
        return self.finish(tree.FunctionPointerType(types), first)

    def function_pointer_parameter(self) -> tree.Type:
        if self.kind in ("in", "out"):
            self.advance()
        return self.type_or_ref()

    # Looking ahead

    def after_type(self, index: int, in_expression: bool = False, depth: int = 0) -> int:
        """The index of the token after the type that starts at `index`, or NO_TYPE."""
        kinds = self.kinds
        kind = kinds[index]
        if kind == NAME:
            index = self.after_named_type(index, depth)
        elif kind in PREDEFINED_TYPES:
            index += 1
        elif kind == "(":
            index = self.after_tuple_type(index, depth)
        elif kind == "delegate" and kinds[index + 1] == "*":
            index = self.after_type_arguments(self.after_calling_convention(index + 2), depth)
        else:
            return NO_TYPE
        while self.at_type_suffix(index, in_expression):
            if kinds[index] == "[":
                index += 1
                while kinds[index] == ",":
                    index += 1
                if kinds[index] != "]":
                    return NO_TYPE
            index += 1
        return index

    def at_type_suffix(self, index: int, in_expression: bool) -> bool:
        kind = self.kinds[index]
        if kind == "[":
            return self.kinds[index + 1] in (",", "]")
        return kind in ("?", "*") and not (in_expression and self.kinds[index + 1] in EXPRESSION_STARTS)

    def after_named_type(self, index: int, depth: int = 0) -> int:
        kinds = self.kinds
        while True:
            index += 1
            if kinds[index] == "<":
                index = self.after_type_arguments(index, depth)
            if kinds[index] not in (".", "::") or kinds[index + 1] != NAME:
                return index
            index += 1

    def after_type_arguments(self, start: int, depth: int = 0) -> int:
        if self.kinds[start] != "<":
            return NO_TYPE
        if start not in self.type_argument_ends:
            if depth > MAX_NESTING:
                return self.after_deep_type_arguments(start)
            index = start
            while index == start or self.kinds[index] == ",":
                index += 1
                while self.kinds[index] in ("ref", "in", "out", "readonly"):
                    index += 1
                if self.kinds[index] not in (",", ">"):
                    index = self.after_type(index, False, depth + 1)
            self.type_argument_ends[start] = index + 1 if self.kinds[index] == ">" else NO_TYPE
        return self.type_argument_ends[start]

    def after_deep_type_arguments(self, start: int) -> int:
        """Past the limit on nesting, this is a list of comparisons such as `a < b, c < d`, or else it is refused."""
        if self.kinds[start - 2] == "<":
            self.too_deep()
        return NO_TYPE

    def after_tuple_type(self, start: int, depth: int) -> int:
        index, count = start, 0
        while depth <= MAX_NESTING and (index == start or self.kinds[index] == ","):
            index = self.after_type(index + 1, False, depth + 1)
            count += 1
            if self.kinds[index] == NAME:
                index += 1
        return index + 1 if count > 1 and self.kinds[index] == ")" else NO_TYPE

    def after_calling_convention(self, index: int) -> int:
        """Skips the `unmanaged[Cdecl]` of a function pointer's type."""
        if self.kinds[index] == NAME:
            index += 1
        return self.closers.get(index, index) + 1 if self.kinds[index] == "[" else index

    def can_only_be_type(self, start: int, end: int) -> bool:
        """Whether the type between these indexes could not also be read as an expression."""
        return (
            self.kinds[end - 1] in PREDEFINED_TYPES
            or self.kinds[end - 1] in ("?", "*", "]")
            or (self.kinds[start] == "delegate")
        )
