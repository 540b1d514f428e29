"""Binds `new`, with the initialisers of objects, collections and arrays."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import conversions, missing, tree
from ..constraints import can_be_made
from ..hierarchy import find_members, is_broken
from ..pending import Argument, Pending, fits
from ..symbols import ArrayType, Method, NamedType, Type, TypeParameter, array_of
from .assignments import Assignments
from .context import after, assign, default_of, wrong


class Creation(Assignments):
    def new(self, node: syntax.New) -> tree.Expression:
        arguments = self.arguments(node.arguments)
        if node.type:
            return self._new(node, self.scope.type(node.type), arguments)
        place = self.place

        def finish(type: Type) -> tree.Expression:
            with self.at_place(place):
                return self.convert(self._new(node, b.inside_nullable(type) or type, arguments), type)

        return Pending(node, b.UNTYPED, "new()", lambda _: True, finish)

    def _new(self, node: syntax.New, type: Type, arguments: list[Argument]) -> tree.Expression:
        made = self.construct(type, arguments, node)
        if not node.initializer or type.is_error:
            return made
        held = self.temporary(node, type)
        steps = [assign(held, made)]
        with self.at_place(replace(self.place, initializing=held.local)):
            self._initialize(lambda: held, node.initializer, steps)
        return after(steps, held)

    def construct(self, type: Type, arguments: list[Argument], at: syntax.Node) -> tree.Expression:
        if type.is_error:
            return self.abandon(at, arguments)
        if isinstance(type, TypeParameter):
            if can_be_made(type) and not arguments:
                return tree.New(at, type, None, [])
            return self.error(at, "CS0417" if arguments else "CS0304", f"'new {type}()' needs 'where {type} : new()'.")
        if type.is_value and not arguments:
            return default_of(at, type)
        if type.keyword == "delegate" and len(arguments) == 1:
            return self.convert(arguments[0].value, type)
        if not isinstance(type, NamedType):
            return self.error(at, "CS8181", f"'{type}' is not made with 'new' and parentheses.")
        modifiers = type.definition.modifiers
        if type.keyword == "interface" or "abstract" in modifiers or "static" in modifiers:
            kind = "static" if "static" in modifiers else "abstract" if type.keyword == "class" else "an interface"
            message = f"'{type}' is {kind}, so it has no objects of its own. Make a type that is built on it."
            return self.error(at, "CS0712" if kind == "static" else "CS0144", message)
        if type.definition.library and not type.members(".ctor") and (arguments or not type.definition.library.python):
            return self.abandon(at, arguments, self.refuse(at, missing.unsupported(f"new {type}(...)")))
        return self.call_constructor(type, arguments, at)

    def call_constructor(self, type: NamedType, arguments: list[Argument], at: syntax.Node) -> tree.Expression:
        constructors = type.members(".ctor")
        usable = [each for each in constructors if self.can_use(each)]
        if not constructors and not arguments:  # A library class that needs no setting up.
            return tree.New(at, type, None, [])
        if not constructors:
            self.error(at, "CS1729", f"'{type}' has no constructor. Set its fields with 'new {type} {{ ... }}'.")
        elif not usable:
            self.error(at, "CS0122", f"The constructor of '{type}' is private. Declare it 'public'.")
        elif chosen := self.choose(usable, arguments, at):
            assert isinstance(chosen.member, Method)
            return tree.New(at, type, chosen.member, chosen.arguments, chosen.order)
        return self.abandon(at, arguments)

    def _initialize(
        self, made: Callable[[], tree.Expression], node: syntax.Initializer, steps: list[tree.Expression]
    ) -> None:
        seen = set()
        for element in node.elements:
            if isinstance(element, syntax.MemberInitializer | syntax.Name) and not find_members(made().type, "Add"):
                self.scope.table.watcher.looks_up(element.name, made(), self)
            if isinstance(element, syntax.MemberInitializer):
                if element.name in seen:
                    self.error(element, "CS1912", f"'{element.name}' is set twice.")
                seen.add(element.name)
                self._set(self._member_to_set(made(), element), element.value, steps)
            elif isinstance(element, syntax.IndexInitializer):
                self._set(self.indexing(made(), self.arguments(element.arguments), element), element.value, steps)
            else:
                values = element.elements if isinstance(element, syntax.Initializer) else [element]
                target = made()
                if not find_members(target.type, "Add") and not self.extension_methods("Add"):
                    message = f"'{target.type}' is not a collection. Name each field, as in '{{ Value = 1 }}'."
                    steps.append(target if target.type.is_error else self.error(node, "CS1922", message))
                    return
                target = replace(target, at=element)
                steps.append(self.call_named(target, "Add", [Argument(self.operand(each)) for each in values]))

    def _member_to_set(self, made: tree.Expression, node: syntax.MemberInitializer) -> tree.Expression:
        members = find_members(made.type, node.name)
        if made.type.is_error:
            return made
        if not members:
            if is_broken(made.type):
                return wrong(node)
            return self.refuse(node, missing.member(made.type, node.name, "CS0117"))
        if isinstance(members[0], Method) or members[0].is_static:
            code = "CS1914" if members[0].is_static else "CS1913"
            return self.error(node, code, f"'{node.name}' is not a field or a property of each '{made.type}'.")
        name = syntax.Name(node.name, [], line=node.line, column=node.column)
        found = self.member_of(made, syntax.MemberAccess(name, name, line=node.line, column=node.column))
        assert isinstance(found, tree.Expression)
        self.scope.table.watcher.finds(node, found)
        return found

    def _set(self, target: tree.Expression, value: syntax.Expression, steps: list[tree.Expression]) -> None:
        if isinstance(value, syntax.Initializer):  # `Items = { 1, 2 }` adds to what the member holds already.
            self._initialize(lambda: self.readable(target), value, steps)
        else:
            target = self.assignable(target)
            steps.append(tree.Assign(target.at, target.type, target, self.value_of_type(value, target.type)))

    def initial_value(self, node: syntax.Expression, type: Type) -> tree.Expression:
        """What follows `=` in a declaration, which may be an array's bare `{ 1, 2 }`."""
        if not isinstance(node, syntax.Initializer):
            return self.value_of_type(node, type)
        if isinstance(type, ArrayType):
            return self._filled_array(node, type.element, type.rank, [])
        return wrong(node) if type.is_error else self.error(node, "CS0622", f"Write 'new {type}' before the braces.")

    def new_array(self, node: syntax.NewArray) -> tree.Expression:
        element = self.scope.type(node.element) if node.element else None
        sizes = [self.position_in(self.operand(each)) for each in node.sizes]
        for size in sizes:
            if isinstance(size, tree.Constant) and size.value < 0:
                return self.error(size.at, "CS0248", "An array cannot have a negative size.")
        if node.initializer:
            return self._filled_array(node.initializer, element, node.rank, sizes)
        return tree.NewArray(node, array_of(element or b.ERROR, node.rank), sizes, None)

    def _filled_array(
        self, node: syntax.Initializer, element: Type | None, rank: int, written: Sequence[tree.Expression]
    ) -> tree.Expression:
        rows: list[syntax.Expression] = [node]
        sizes: list[tree.Expression] = []
        for depth in range(rank):
            lists = [each for each in rows if isinstance(each, syntax.Initializer)]
            if len(lists) < len(rows):
                return self.error(node, "CS0846", "Each row of this array needs its own braces.")
            size = written[depth] if depth < len(written) else None
            if size and not isinstance(size, tree.Constant):
                return size if size.type.is_error else self.error(size.at, "CS0150", "Leave out the array's size.")
            count = size.value if isinstance(size, tree.Constant) else len(lists[0].elements) if lists else 0
            for row in lists:
                if len(row.elements) != count:
                    return self.error(row, "CS0847", f"This has {len(row.elements)} elements, but needs {count}.")
            sizes.append(tree.Constant(node, b.INT, count))
            rows = [each for row in lists for each in row.elements]
        values = [self.operand(each) for each in rows]
        if element is None:
            element = conversions.common_type([each.type for each in values if each.type is not b.UNTYPED])
            if element is None or not all(fits(each, element) for each in values):
                return self.error(node, "CS0826", "These elements have no type in common. Name one after 'new'.")
        return tree.NewArray(node, array_of(element, rank), sizes, [self.convert(each, element) for each in values])
