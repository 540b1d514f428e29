"""Types and their members."""

import html
import re
from difflib import get_close_matches
from typing import NoReturn

from .. import tree
from ..problems import MAX_NESTING
from ..tokens import END, KEYWORDS, NAME, PREDEFINED_TYPES, Token, words
from .cursor import ParseError
from .statements import ACCESS_MODIFIERS, StatementParser

MODIFIERS = ACCESS_MODIFIERS | words(
    "abstract const event extern fixed new override readonly sealed static unsafe virtual volatile"
)
_MODIFIER_WORDS = words("partial async required file")
_OVERLOADABLE = words("+ - ! ~ ++ -- true false * / % & | ^ << >> == != < > <= >=")
_ACCESSORS = words("get set init add remove")
_SUMMARY = re.compile(r"<summary>(.*?)(?:</summary>|\Z)", re.DOTALL)
_XML_TAG = re.compile(r'<(?:\w+ \w+="([^"<>]*)" ?/|[^<>]*)>')


class MemberParser(StatementParser):
    # A library's signature may stop where a body would start.
    in_signature = False
    type_depth = 0

    def member(self, owner: str | None = None) -> tree.Declaration:
        """A type, or a member of the type named `owner`."""
        first = self.token
        attributes = self.attributes()
        modifiers = self.modifiers()
        declaration = self.type_declaration() if self.at_type_declaration() else self.type_member(owner, modifiers)
        declaration.attributes, declaration.modifiers, declaration.start = attributes, modifiers, first.start
        if first.documentation and (summary := _SUMMARY.search(first.documentation)):
            declaration.summary = html.unescape(" ".join(_XML_TAG.sub(r"\1", summary[1]).split()))
        return declaration

    def attributes(self) -> list[tree.Attribute]:
        attributes = []
        while self.kind == "[":
            attributes += self.attribute_list()
        return attributes

    def attribute_list(self) -> list[tree.Attribute]:
        self.advance()
        if self.kind == "]":
            self.identifier()
        target = None
        if self.peek() == ":":
            target = self.advance().text
            self.advance()
        return self.separated(lambda: self.attribute(target), "]", trailing_comma=True)

    def attribute(self, target: str | None) -> tree.Attribute:
        name = self.named_type()
        if name.arguments:
            self.newer(name, "A generic attribute", 11, "Pass the type as `typeof(T)`.")
        arguments = self.separated(self.argument, ")") if self.accept("(") else []
        if self.kind not in (",", "]"):
            self.expect("]")
        return self.finish(tree.Attribute(name, arguments, target), name)

    def modifiers(self) -> list[str]:
        modifiers: list[str] = []
        while self.at_modifier():
            token = self.advance()
            if token.text in modifiers:
                self.error(token, "CS1004", f"`{token.text}` is written twice.")
            elif token.text in ("required", "file"):
                self.newer(token, f"The modifier `{token.text}`", 11, "Leave it out.")
            elif token.text == "partial" and self.kind in MODIFIERS:
                self.error(token, "CS0267", f"`partial` has to be the last modifier. Put it after `{self.kind}`.")
            modifiers.append(token.text)
        return modifiers

    def at_modifier(self) -> bool:
        if self.kind == "ref":
            return self.peek() == "struct" or self.at_word("partial", 1)
        return self.kind in MODIFIERS or (self.token.text in _MODIFIER_WORDS and self.at_modifier_word())

    # Types

    def at_type_declaration(self) -> bool:
        if self.kind == "delegate":
            return self.peek() not in ("*", "(", "{") or self.after_brackets(self.index + 1) == NAME
        if self.at_word("record"):
            return self.peek() in ("class", "struct") or (self.peek() == NAME and self.peek(2) != "=")
        return self.kind in ("class", "struct", "interface", "enum")

    def type_declaration(self) -> tree.Declaration:
        first = self.advance()
        if first.kind == "enum":
            return self.enum()
        if first.kind == "delegate":
            return self.delegate()
        keyword = first.text
        if keyword == "record" and self.kind in ("class", "struct"):
            self.newer(self.token, f"`record {self.kind}`", 10, "Declare a `struct` or a plain `record`.")
            keyword += f" {self.advance().kind}"
        name = self.token
        declaration = tree.TypeDeclaration(keyword, self.identifier(), [], [], self.type_parameters(), [])
        if self.kind == "(":
            if first.text != "record":
                self.newer(self.token, "A primary constructor", 12, "Declare a constructor inside the braces.")
            declaration.parameters = self.parameters()
        if self.accept(":"):
            declaration.bases.append(self.type())
            if declaration.parameters is not None and self.accept("("):
                declaration.base_arguments = self.separated(self.argument, ")")
            while self.accept(","):
                declaration.bases.append(self.type())
            if self.kind == NAME and self.peek() in ("{", ",") and not self.at_line_start():
                self.expect(",")
        declaration.constraints = self.constraints()
        if not (first.text == "record" and self.accept(";")) and not self.at_end_of_signature():
            declaration.members = self.type_body(declaration.name)
        if first.kind == "struct" and not self.in_signature:
            self.refuse_newer_struct_members(declaration)
        return self.finish(declaration, name)

    def type_body(self, owner: str) -> list[tree.Declaration]:
        opener = self.open_brace()
        self.enter_declaration()
        members = []
        while self.kind not in ("}", "namespace", END):
            if member := self.recovering(lambda: self.member(owner)):
                members.append(member)
        self.type_depth -= 1
        self.close_brace(opener)
        self.accept(";")
        return members

    def open_brace(self) -> Token:
        """A `{` that is missing at the end of a line is reported, and taken as read if a `}` is left over for it."""
        if self.kind != "{" and self.at_line_start() and self.unclosed_braces < 0:
            self.missing("{")
            self.unclosed_braces += 1
            return self.tokens[self.index - 1]
        return self.expect("{")

    def enter_declaration(self) -> None:
        self.type_depth += 1
        if self.type_depth > MAX_NESTING:
            self.too_deep()

    def refuse_newer_struct_members(self, struct: tree.TypeDeclaration) -> None:
        for member in struct.members:
            if "static" in member.modifiers or "const" in member.modifiers:
                continue
            match member:
                case tree.Constructor(struct.name, []):
                    self.newer(member, "A struct's constructor without parameters", 10, "Use a static method.")
                case tree.Field() | tree.Property():
                    parts = member.declarators if isinstance(member, tree.Field) else [member]
                    if any(part.value for part in parts):
                        advice = "Set it where the struct is made, as in `new Mover { Speed = 2f }`."
                        self.newer(member, "An initial value for a struct's field", 10, advice)

    def enum(self) -> tree.Declaration:
        name = self.token
        declaration = tree.Enum(self.identifier(), self.type() if self.accept(":") else None, [])
        if not self.at_end_of_signature():
            self.expect("{")
            declaration.members = self.separated(self.enum_member, "}", trailing_comma=True)
            self.accept(";")
        return self.finish(declaration, name)

    def enum_member(self) -> tree.EnumMember:
        attributes = self.attributes()
        name = self.token
        member = tree.EnumMember(self.identifier(), self.expression() if self.accept("=") else None)
        member.attributes = attributes
        if self.kind == ";":
            self.fail("CS1003", "An enum's members are separated by `,` and not by `;`.")
        return self.finish(member, name)

    def delegate(self) -> tree.Declaration:
        returns = self.type_or_ref()
        name = self.token
        text, type_parameters = self.identifier(), self.type_parameters()
        declaration = tree.Delegate(text, returns, self.parameters(), type_parameters, self.constraints())
        self.end_of_member()
        return self.finish(declaration, name)

    def type_parameters(self) -> list[tree.TypeParameter]:
        if not self.accept("<"):
            return []
        if self.kind == ">":
            self.identifier()
        return self.separated(self.type_parameter, ">")

    def type_parameter(self) -> tree.TypeParameter:
        attributes = self.attributes()
        variance = self.advance().kind if self.kind in ("in", "out") else None
        name = self.token
        return self.finish(tree.TypeParameter(self.identifier(), variance, attributes), name)

    def constraints(self) -> list[tree.Constraint]:
        constraints = []
        while self.at_word("where"):
            first = self.advance()
            constraint = tree.Constraint(self.identifier(), [], [])
            self.expect(":")
            self.constraint_part(constraint)
            while self.accept(","):
                self.constraint_part(constraint)
            constraints.append(self.finish(constraint, first))
        return constraints

    def constraint_part(self, constraint: tree.Constraint) -> None:
        if self.token.text not in ("struct", "class", "default", "new", "unmanaged", "notnull"):
            constraint.types.append(self.type())
            return
        constraint.keywords.append(self.advance().text)
        if constraint.keywords[-1] == "new":
            self.expect("(")
            self.expect(")")
        self.accept("?")

    # Members

    def type_member(self, owner: str | None, modifiers: list[str]) -> tree.Declaration:
        if self.accept("~"):
            name = self.token
            text = self.identifier()
            self.parameters()
            return self.finish(tree.Destructor(text, self.body()), name)
        if self.kind in ("implicit", "explicit"):
            return self.conversion()
        if self.kind == NAME and self.peek() == "(":
            return self.constructor(owner)
        if self.kind not in PREDEFINED_TYPES and self.kind not in (NAME, "(", "ref", "delegate"):
            self.refuse_member()
        written = self.type_or_ref()
        if self.kind == "operator":
            return self.operator(written)
        if self.kind in MODIFIERS and not self.at_line_start():
            self.fail("CS1585", f"`{self.kind}` has to come before the type.")
        if self.kind not in (NAME, "this", "{") and self.kind not in KEYWORDS:
            self.refuse_member()
        interface = self.explicit_interface()
        if self.kind == "this":
            return self.indexer(written, interface)
        if self.kind == NAME and self.peek() in ("(", "<"):
            return self.method(written, self.advance(), interface)
        if self.kind == NAME and self.peek() in ("{", "=>"):
            return self.property_(written, interface)
        name = self.token
        field = tree.Field(written, self.declarators("CS1003", sized="fixed" in modifiers))
        self.end_of_member()
        return self.finish(field, name)

    def refuse_member(self) -> NoReturn:
        if self.kind == ";" and self.kinds[self.index - 1] == "}":
            self.fail("CS1597", "No `;` goes after the braces of a method or a property. Remove it.")
        self.fail(
            "CS1519",
            f"`{self.token.text or 'The end of the file'}` does not fit in the declaration of a member. "
            "A field needs a type and a name, and a statement belongs inside a method.",
        )

    def explicit_interface(self) -> tree.NamedType | None:
        """The `IJob.` of `void IJob.Execute()`."""
        interface, first = None, self.token
        while self.kind == NAME:
            end = self.after_type_arguments(self.index + 1) if self.peek() == "<" else self.index + 1
            if self.kinds[end] == "::":
                self.move_to(end + 1)
            elif self.kinds[end] == ".":
                interface = self.finish(tree.NamedType(self.identifier(), self.type_arguments(), interface), first)
                self.expect(".")
            else:
                break
        return interface

    def method(self, returns: tree.Type, name: Token, interface: tree.NamedType | None = None) -> tree.Method:
        type_parameters, parameters, constraints = self.type_parameters(), self.parameters(), self.constraints()
        text = name.text.removeprefix("@")
        method = tree.Method(text, returns, parameters, self.body(), type_parameters, constraints, interface)
        return self.finish(method, name)

    def constructor(self, owner: str | None) -> tree.Declaration:
        name = self.token
        text = self.identifier()
        if owner is not None and text != owner:
            self.error(
                name, "CS1520", f"`{text}` needs a return type, such as `void`. A constructor is named `{owner}`."
            )
        parameters = self.parameters()
        chained = None
        if self.accept(":"):
            if self.kind not in ("base", "this"):
                self.fail("CS1018", "After a constructor's `:` comes `base(...)` or `this(...)`.")
            keyword = self.advance()
            self.expect("(")
            chained = self.finish(tree.ConstructorCall(keyword.kind, self.separated(self.argument, ")")), keyword)
        return self.finish(tree.Constructor(text, parameters, chained, self.body()), name)

    def operator(self, returns: tree.Type) -> tree.Declaration:
        self.advance()
        name, operator = self.token, self.next_operator()
        if operator not in _OVERLOADABLE:
            self.fail("CS1020", f"`{name.text}` cannot be overloaded. A form such as `+=` comes with its `+`.")
        self.take_operator(operator)
        return self.finish(tree.Operator(operator, returns, self.parameters(), self.body()), name)

    def conversion(self) -> tree.Declaration:
        implicit = self.advance().kind == "implicit"
        self.expect("operator")
        name = self.token
        return self.finish(tree.Conversion(implicit, self.type(), self.parameters(), self.body()), name)

    def indexer(self, written: tree.Type, interface: tree.NamedType | None) -> tree.Declaration:
        name = self.advance()
        self.expect("[")
        parameters = self.separated(self.parameter, "]")
        return self.finish(tree.Indexer(written, parameters, self.accessors(), interface), name)

    def property_(self, written: tree.Type, interface: tree.NamedType | None) -> tree.Declaration:
        name = self.token
        if isinstance(written, tree.NamedType) and self.peek() == "{" and self.peek(2) != "}":
            self.refuse_misspelt_keyword(written)
        declaration = tree.Property(self.identifier(), written, self.accessors(), None, interface)
        if self.kinds[self.index - 1] == "}" and self.accept("="):
            declaration.value = self.initial_value()
            self.end_of_member()
        return self.finish(declaration, name)

    def refuse_misspelt_keyword(self, written: tree.NamedType) -> None:
        """`stuct Health { ... }` reads as a property, until what is in its braces turns out to be no accessor."""
        index = self.index + 2
        while self.kinds[index] in ACCESS_MODIFIERS or self.kinds[index] in ("readonly", "["):
            index = self.closers.get(index, index) + 1
        if self.tokens[index].text not in _ACCESSORS:
            for keyword in get_close_matches(written.name.lower(), ("struct", "class", "namespace", "interface"), 1):
                self.error(written, "CS1014", f"`{written.name}` is not a keyword. Did you mean `{keyword}`?")
                raise ParseError

    def accessors(self) -> list[tree.Accessor]:
        first = self.token
        if self.kind == "=>":
            return [self.finish(tree.Accessor("get", self.body()), first)]
        self.expect("{")
        accessors = []
        while self.kind not in ("}", END):
            accessors.append(self.accessor())
        self.close_brace(first)
        return accessors

    def accessor(self) -> tree.Accessor:
        attributes, modifiers = self.attributes(), self.modifiers()
        if self.token.text not in _ACCESSORS:
            self.fail("CS1014", "A property's braces hold `get` and `set`. If this is a method, it needs `()`.")
        name = self.advance()
        if self.kind not in ("{", "=>", ";"):
            self.error_in_gap("CS8180", f"`{name.text}` needs a `;` or a body after it.")
            raise ParseError
        return self.finish(tree.Accessor(name.text, self.body(), attributes=attributes, modifiers=modifiers), name)

    def parameters(self, typed: bool = True) -> list[tree.Parameter]:
        self.expect("(")
        return self.separated(lambda: self.parameter(typed), ")")

    def parameter(self, typed: bool = True) -> tree.Parameter:
        first = self.token
        attributes = self.attributes()
        if self.at_word("scoped") and self.at_modifier_word():
            self.newer(self.advance(), "`scoped`", 11, "Leave it out.")
        modifiers = []
        while self.kind in ("ref", "in", "out", "this", "params"):
            modifiers.append(self.advance().kind)
        if self.kind == "readonly" and modifiers == ["ref"]:
            self.newer(self.advance(), "A `ref readonly` parameter", 12, "Write `in`.")
        if self.kind in ("{", ";") and self.kinds[self.index - 1] == "(":
            self.expect(")")
        written = self.type() if typed or self.peek() not in (",", ")") else None
        name = self.token
        text = self.identifier()
        if self.kind == "[":
            self.fail("CS1552", f"An array's brackets go after the type, as in `int[] {text}`.")
        default = self.expression() if self.accept("=") else None
        parameter = self.finish(tree.Parameter(text, written, default, modifiers, attributes), name)
        parameter.start = first.start
        return parameter

    def body(self) -> tree.Block | tree.Expression | None:
        if self.kind == "{":
            return self.block()
        value = self.expression() if self.accept("=>") else None
        if value is None and self.kind != ";" and self.unclosed_braces < 0:
            # The `{` was left out. Its `}` is there, so the statements up to that are read and dropped.
            self.missing(";")
            self.unclosed_braces += 1
            while self.kind != END and not self.accept("}"):
                self.recovering(self.statement)
            return None
        self.end_of_member()
        return value

    def at_end_of_signature(self) -> bool:
        return self.in_signature and self.kind == END

    def end_of_member(self) -> None:
        if not self.at_end_of_signature():
            self.semicolon()
