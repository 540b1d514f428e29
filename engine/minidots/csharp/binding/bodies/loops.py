"""Binds loops and `switch` statements."""

from collections.abc import Sequence
from dataclasses import replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import tree
from ..conversions import standard
from ..hierarchy import find_members, inherits
from ..symbols import ArrayType, Local, Type
from .calls import is_var
from .context import all_of, is_null_test, negated, read, truth, wrong
from .expressions import Expressions
from .patterns import always_holds


class Loops(Expressions):
    def statement(self, node: syntax.Statement) -> tree.Statement:
        raise NotImplementedError

    def statements(self, nodes: Sequence[syntax.Statement]) -> list[tree.Statement]:
        raise NotImplementedError

    def announce(self, nodes: Sequence[syntax.Statement]) -> None:
        """Takes the names that these statements declare, since a name is taken throughout its block."""
        raise NotImplementedError

    def finish_block(self, at: syntax.Node, *statements: tree.Statement) -> tree.Block:
        return tree.Block(at, self.place.locals.made, list(statements))

    def embedded(self, node: syntax.Statement) -> tree.Statement:
        """The body of an `if` or a loop, which is a block of its own even without braces."""
        return self.block(node if isinstance(node, syntax.Block) else syntax.Block([node], line=node.line))

    def _loop_body(self, node: syntax.Statement) -> tree.Statement:
        with self.at_place(replace(self.place, can_break=True, can_continue=True, gotos=None)):
            return self.embedded(node)

    def loop(self, node: syntax.While | syntax.DoWhile | syntax.For) -> tree.Statement:
        with self.at_place(self.nested()):
            first = self.statements(node.initializers) if isinstance(node, syntax.For) else []
            condition = self.condition(node.condition) if node.condition else truth(node, True)
            steps = [self.effect(each) for each in node.steps] if isinstance(node, syntax.For) else []
            loop = tree.Loop(node, condition, self._loop_body(node.body), steps, isinstance(node, syntax.DoWhile))
            return self.finish_block(node, *first, loop)

    def for_each(self, node: syntax.ForEach) -> tree.Statement:
        if node.is_await:
            self.lacks(node, "async")
        with self.at_place(self.nested()):
            collection = self.value(node.collection)
            element = _element_of(collection.type)
            if element is None and (
                find_members(collection.type, "GetEnumerator") or self.extension_methods("GetEnumerator")
            ):
                return self.finish_block(node, *self._enumerate(node, collection))
            if element is None and not collection.type.is_error:
                self.error(node.collection, "CS1579", f"'{collection.type}' is not a collection, so it has no foreach.")
            item = self.temporary(node.target, element or b.ERROR)
            return self.finish_block(node, tree.ForEach(node, collection, item.local, self._each(node, item)))

    def _enumerate(self, node: syntax.ForEach, collection: tree.Expression) -> list[tree.Statement]:
        """A loop over a type of the program's own, through its GetEnumerator, MoveNext and Current."""
        value = self.call_named(collection, "GetEnumerator", [])
        enumerator = self.temporary(node.collection, value.type)
        current = find_members(value.type, "Current")
        item: tree.Expression = wrong(node)
        more: tree.Expression = item
        if current and not current[0].is_static and not hasattr(current[0], "type_parameters"):
            item = self.readable(self.access(current[0], enumerator, node))
            more = self.convert(self.call_named(enumerator, "MoveNext", []), b.BOOL)
        elif not value.type.is_error:
            self.error(node.collection, "CS0202", f"'{value.type}' needs a MoveNext method and a Current property.")
        loop: tree.Statement = tree.Loop(node, more, self._each(node, item), [])
        if inherits(value.type, b.DISPOSABLE.full_name):
            loop = self.disposing(enumerator.local, loop)
        return [tree.Declare(node, enumerator.local, value), loop]

    def _each(self, node: syntax.ForEach, item: tree.Expression) -> tree.Block:
        """The body of a foreach, which starts by declaring the loop's variables from the item."""
        target, steps = node.target, list[tree.Expression]()
        with self.at_place(self.nested()):
            if isinstance(target, syntax.DeclarationExpression) and isinstance(target.variable, syntax.Variable):
                if isinstance(target.type, syntax.RefType):
                    item = self.lacks(target, "pointers")
                value = item if is_var(target.type) else self.cast(item, self.scope.type(target.type), target)
                pairs = [(self.declare_unset(target.variable, value.type), value)]
            else:
                pairs = self.deconstruct(self.targets(target), item, steps)  # type: ignore[assignment]
            first: list[tree.Statement] = [tree.Evaluate(node, each) for each in steps]
            for variable, value in pairs:
                if isinstance(variable, tree.Variable) and variable.local in self.place.locals.made:
                    variable.local.starts_unset, variable.local.fixed_by = False, "foreach"
                    first.append(tree.Declare(variable.at, variable.local, value))
                elif not variable.type.is_error:
                    self.error(variable.at, "CS8186", "A foreach has to declare its variables. Write 'var' first.")
            return self.finish_block(node, *first, self._loop_body(node.body))

    def disposing(self, local: Local, body: tree.Statement) -> tree.Statement:
        """Runs the body, and then Dispose on the local however the body ends."""
        at = body.at if local.at.line == 0 else local.at
        resource = read(local, at)
        if not inherits(local.type, b.DISPOSABLE.full_name):
            if not local.type.is_error:
                self.error(at, "CS1674", f"'using' needs an IDisposable, and '{local.type}' is not one.")
            return body
        (dispose,) = b.DISPOSABLE.members("Dispose")
        cleanup: tree.Statement = tree.Evaluate(at, tree.Call(at, b.VOID, resource, dispose, []))  # type: ignore[arg-type]
        if not local.type.is_value:
            cleanup = tree.If(at, [tree.Branch(negated(is_null_test(resource)), cleanup)], None)
        return tree.Try(at, body, [], cleanup)

    def switch(self, node: syntax.Switch) -> tree.Statement:
        steps: list[tree.Expression] = []
        subject = self.subject(self.value(node.value), steps)
        sections, default = [], None
        seen: dict[object, int] = {}  # The section of each constant and type, and of "any" that matches everything.
        gotos: list[tuple[tree.GotoSection, object]] = []
        with self.at_place(replace(self.nested(), can_break=True, gotos=(subject.type, gotos))):
            # The sections share their variables, except those of patterns.
            shared = self.place.locals
            self.announce([each for section in node.sections for each in section.statements])
            for index, section in enumerate(node.sections):
                with self.at_place(self.nested(own_block=False)):
                    tests = [self._label(subject, each, seen, index) for each in section.labels if each.pattern]
                    of_patterns = dict(self.place.locals.names)
                for label in section.labels:
                    if not label.pattern and default is not None:
                        self.error(label, "CS0152", "This switch has a 'default' already.")
                    default = default if label.pattern else index
                hidden = {name: shared.names[name] for name in of_patterns if name in shared.names}
                shared.names.update(of_patterns)
                body = tree.Block(section.labels[-1], [], self.statements(section.statements))
                shared.names = {name: each for name, each in shared.names.items() if name not in of_patterns} | hidden
                sections.append(tree.Branch(all_of(section, tests, "||"), body))
            for goto, key in gotos:
                if (found := default if key is None else seen.get(key)) is None:
                    self.error(goto.at, "CS0159", "This switch has no such case.")
                goto.index = found or 0
            return self.finish_block(node, tree.Evaluate(node, steps[0]), tree.Switch(node, sections, default))

    def _label(
        self, subject: tree.Expression, label: syntax.SwitchLabel, seen: dict[object, int], index: int
    ) -> tree.Expression:
        assert label.pattern
        test = self.case(subject, label.pattern, label.guard)
        key: object = "any" if always_holds(test) else None
        match test:
            case tree.Binary(operator="==", right=tree.Constant(value=value)):
                key = ("constant", value)
        type = self.scope.type(label.pattern.type) if isinstance(label.pattern, syntax.TypePattern) else None
        type = None if type and type.is_error else type
        if "any" in seen:
            self.error(label, "CS8120", "A case above matches everything, so this one is never reached.")
        elif type and any(standard(type, each) in ("same", "box") for each in seen if isinstance(each, Type)):
            self.error(label, "CS8120", f"A case above takes every '{type}' already. Move this one up.")
        elif key and key in seen:
            self.error(label, "CS0152", "This switch has a case for that value already.")
        seen[key] = seen[None if label.guard else type] = index
        return test

    def goto_case(self, node: syntax.GotoCase) -> tree.Statement:
        if not self.place.gotos:
            return tree.Evaluate(node, tree.Throw(node, b.VOID, self.lacks(node, "goto")))
        type, gotos = self.place.gotos
        goto, value = tree.GotoSection(node, 0), node.value and self.constant(node.value, type)
        if value or not node.value:
            gotos.append((goto, value and ("constant", value.value)))
        return goto


def _element_of(type: Type) -> Type | None:
    """What a loop over an array or a library's collection yields."""
    if isinstance(type, ArrayType):
        return type.element
    declared = find_members(type, "<element>")
    own = [each for each in find_members(type, "GetEnumerator") if not each.library]
    if declared and not own:
        return declared[0].type
    enumerable = inherits(type, b.ENUMERABLE.full_name)
    return enumerable.parts[0] if enumerable and not own else None
