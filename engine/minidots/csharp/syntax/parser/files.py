"""Whole files: `using` directives, namespaces and top-level statements."""

from .. import tree
from ..tokens import END, NAME
from .members import MODIFIERS, MemberParser


class FileParser(MemberParser):
    def compilation_unit(self) -> tree.CompilationUnit:
        unit = tree.CompilationUnit(self.problems.file, [], [], [], [], [], line=1, column=1, end=self.tokens[-1].end)
        while self.kind != END:
            self.recovering(lambda: self.file_item(unit))
        return unit

    def signature(self) -> tree.Declaration | None:
        self.in_signature = True
        declaration = self.recovering(self.member)
        if self.kind != END:
            self.error(self.token, "CS1022", f"The signature should end {self.where()}.")
        return declaration

    def file_item(self, unit: tree.CompilationUnit) -> None:
        if self.kind == "}":
            self.error(self.token, "CS1022", "This `}` closes nothing. Remove it, or add the `{` that is missing.")
            self.advance()
        elif self.kind == "[" and self.peek(2) == ":" and (self.at_word("assembly", 1) or self.at_word("module", 1)):
            unit.attributes += self.attribute_list()
        elif self.kind == "namespace" or self.at_directive() or self.at_member():
            self.namespace_item(unit)
        else:
            first = self.token
            statement = self.statement()
            if unit.members and not self.fragment and not self.problems.lines_with_errors:
                message = "Code outside any type has to come before the types. Is there a `}` too many above?"
                self.error(first, "CS8803", message)
            unit.statements.append(statement)

    def at_member(self) -> bool:
        """Tells a declaration from a top-level statement. In a file, only a type or an `override` and such is one."""
        start = self.index
        while self.kind == "[" and self.index in self.closers:
            self.move_to(self.closers[self.index] + 1)
        modifiers: set[str] = set()
        while self.at_modifier() and not (self.kind == "new" and not modifiers):
            modifiers.add(self.advance().text)
        found = self.at_type_declaration() or bool(
            modifiers - {"static", "const", "unsafe", "async", "extern", "fixed"}
        )
        if self.fragment and not found:
            end = self.after_type(self.index + (self.kind == "ref"))
            is_decorated = self.kinds[start] == "[" or "static" in modifiers
            is_member = self.kinds[end] == NAME and self.kinds[end + 1] in ("(", "<", "{", "=>", ".")
            found = is_decorated or (is_member and not self.at_await() and self.kinds[end - 1] != "?")
        self.move_to(start)
        return found

    def at_directive(self) -> bool:
        if self.kind == "extern":
            return self.at_word("alias", 1)
        if self.kind != "using":
            return self.at_word("global") and self.peek() == "using"
        end = self.after_type(self.index + 1)
        declares = self.kinds[end] == NAME and self.kinds[end + 1] == "="
        return self.peek() != "(" and not (declares and self.tokens[end].line == self.token.line)

    def namespace_item(self, parent: tree.CompilationUnit | tree.Namespace) -> None:
        if self.kind == "extern" and self.at_word("alias", 1):
            self.move_to(self.index + 2)
            self.identifier()
            self.semicolon()
        elif self.at_directive():
            directive = self.using_directive()
            follows_code = parent.members or (isinstance(parent, tree.CompilationUnit) and parent.statements)
            if follows_code and not self.fragment:
                self.error(directive, "CS1529", "A `using` line has to come before all other code. Move it to the top.")
            parent.usings.append(directive)
        elif self.kind == "namespace":
            parent.members.append(self.namespace())
        else:
            member = self.member()
            if not self.fragment and not isinstance(member, tree.TypeDeclaration | tree.Enum | tree.Delegate):
                self.refuse_loose_member(member, at_top=isinstance(parent, tree.CompilationUnit))
            parent.members.append(member)

    def refuse_loose_member(self, member: tree.Declaration, at_top: bool) -> None:
        # At the top of a file C# takes a method for a local function, and objects to its modifier.
        is_local = at_top and isinstance(member, tree.Method | tree.Field) and MODIFIERS.intersection(member.modifiers)
        message = "A field or a method has to be inside a struct or a class. Is there a `}` too many above?"
        self.error(member, "CS0106" if is_local else "CS0116", message)

    def using_directive(self) -> tree.UsingDirective:
        first = self.token
        if self.accept_word("global"):
            self.newer(first, "`global using`", 10, "Write a plain `using` in each file.")
        self.advance()
        static = self.accept("static")
        alias = None
        if self.peek() == "=":
            alias = self.identifier()
            self.advance()
            if self.kind != NAME and self.after_type(self.index) > 0:
                self.newer(self.token, "An alias for a keyword or a tuple", 12, "Use a name such as `System.Int32`.")
        target = self.named_type()
        self.semicolon()
        return self.finish(tree.UsingDirective(target, alias, static), first)

    def namespace(self) -> tree.Namespace:
        first = self.advance()
        name = self.token
        parts = [self.identifier()]
        while self.accept("."):
            parts.append(self.identifier())
        namespace = tree.Namespace(".".join(parts), [], [])
        is_file_scoped = self.accept(";")
        if is_file_scoped:
            self.newer(first, "A namespace that ends in `;`", 10, "Put braces around what it holds.")
        opener = first if is_file_scoped else self.open_brace()
        self.enter_declaration()
        while self.kind not in ("}", END) and not (is_file_scoped and self.kind == "namespace"):
            self.recovering(lambda: self.namespace_item(namespace))
        self.type_depth -= 1
        if not is_file_scoped:
            self.close_brace(opener)
            self.accept(";")
        self.finish(namespace, name).start = first.start
        return namespace
