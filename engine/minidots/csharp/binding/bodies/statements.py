"""Binds blocks, declarations and the statements that are not loops."""

from collections.abc import Sequence
from dataclasses import replace

from ...syntax import tree as syntax
from .. import builtin as b
from .. import tree
from ..hierarchy import inherits
from ..pending import Pending, fits
from ..scopes import Scope
from ..symbols import Local, Method, NamedType, Type
from .calls import is_var
from .loops import Loops


class Statements(Loops):
    def local_function(self, node: syntax.Method) -> tuple[Method, Scope]:
        """A local function's signature, and the scope that has its type parameters."""
        raise NotImplementedError

    def block(self, node: syntax.Block) -> tree.Block:
        with self.at_place(self.nested()):
            self.announce(node.statements)
            return self.finish_block(node, *self.statements(node.statements))

    def announce(self, nodes: Sequence[syntax.Statement]) -> None:
        for node in nodes:
            if isinstance(node, syntax.LocalDeclaration):
                self.place.locals.later.update(each.name for each in node.declarators)
            elif isinstance(node, syntax.LocalFunction):
                self.place.locals.functions[node] = found = self.local_function(node.method)
                self.name_local(node.method.name, found[0], node.method)

    def statements(self, nodes: Sequence[syntax.Statement]) -> list[tree.Statement]:
        bound: list[tree.Statement] = []
        resources: list[tuple[int, Local]] = []
        for node in nodes:
            if not isinstance(node, syntax.LocalDeclaration):
                bound.append(self.statement(node))
                continue
            for each in self._declarations(node, is_using="using" in node.modifiers):
                bound.append(each)
                if each.local.fixed_by == "using":
                    resources.append((len(bound), each.local))
        for start, local in reversed(resources):  # `using var` covers the rest of its block.
            bound[start:] = [self.disposing(local, tree.Block(local.at, [], bound[start:]))]
        return bound

    def _declarations(self, node: syntax.LocalDeclaration, *, is_using: bool) -> list[tree.Declare]:
        if "await" in node.modifiers:
            self.lacks(node, "async")
        written, ref_kind = node.type, ""
        if isinstance(written, syntax.RefType):
            ref_kind, written = "ref readonly" if written.readonly else "ref", written.element
        type = None if is_var(written) else self.scope.type(written)
        if not type and len(node.declarators) > 1:
            self.error(node, "CS0819", "'var' declares one variable at a time. Write a line for each.")
        if isinstance(type, NamedType) and "static" in type.definition.modifiers:
            self.error(node, "CS0723", f"'{type}' is static, so no variable can hold one. Use it by its name.")
        found = []
        for each in node.declarators:
            local = self.declare(each.name, type, each) if type else None
            value = self._first_value(each, type, ref_kind)
            local = local or self.declare(each.name, value.type if value else b.ERROR, each)
            local.ref_kind, local.fixed_by, local.starts_unset = ref_kind, "using" * is_using, value is None
            if "const" in node.modifiers and isinstance(value, tree.Constant):
                local.constant = value
            elif value:
                if "const" in node.modifiers and not value.type.is_error and value.type is not b.DECIMAL:
                    self.error(value.at, "CS0133", f"'{each.name}' is 'const', so its value has to be a constant.")
                found.append(tree.Declare(each, local, value))
        return found

    def _first_value(self, node: syntax.Declarator, type: Type | None, ref_kind: str) -> tree.Expression | None:
        if ref_kind:
            if isinstance(node.value, syntax.Ref):
                return self.reference(node.value, type, ref_kind)
            message = f"'{node.name}' is a ref local, so it needs '= ref' and a variable to point at."
            return self.error(node, "CS8172" if node.value else "CS8174", message)
        if type:
            return self.initial_value(node.value, type) if node.value else None
        if not node.value or isinstance(node.value, syntax.Initializer):
            code = "CS0820" if node.value else "CS0818"
            return self.error(node, code, f"'var' takes its type from a value. Write the type of '{node.name}'.")
        value = self.operand(node.value)
        is_typeless = isinstance(value, Pending) and (value.result or value.description == "null")
        if value.type is b.VOID or is_typeless:
            what = value.description if isinstance(value, Pending) else "a call that returns nothing"
            code = "CS8773" if isinstance(value, Pending) and value.result else "CS0815"
            return self.error(node, code, f"'var' cannot take its type from {what}.")
        return self.typed(value)

    def statement(self, node: syntax.Statement) -> tree.Statement:
        match node:
            case syntax.ExpressionStatement(value):
                return tree.Evaluate(node, self.effect(value))
            case syntax.Block():
                return self.block(node)
            case syntax.If():
                return self._if(node)
            case syntax.While() | syntax.DoWhile() | syntax.For():
                return self.loop(node)
            case syntax.ForEach():
                return self.for_each(node)
            case syntax.Return(value):
                return self.returning(node, value)
            case syntax.Switch():
                return self.switch(node)
            case syntax.Break() | syntax.Continue():
                return self._jump(node)
            case syntax.Throw(value):
                if not value and not self.place.in_catch:
                    self.error(node, "CS0156", "A bare 'throw' only works in a 'catch'. Give it an exception.")
                thrown = self.throwing(node, self.operand(value)) if value else tree.Throw(node, b.VOID, None)
                return tree.Evaluate(node, self.convert(thrown, b.VOID))
            case syntax.GotoCase():
                return self.goto_case(node)
            case syntax.Try():
                return self._try(node)
            case syntax.Using():
                return self._using(node)
            case syntax.Yield(value):
                return self._yield(node, value)
            case syntax.LocalFunction() if node in self.place.locals.functions:
                method, scope = self.place.locals.functions[node]
                if method.source:
                    self.bind_inner(method, method.type, scope)
                else:
                    self.error(method.at, "CS8112", f"The local function '{method.name}' needs a body.")
                return tree.LocalFunction(node, method)
            case syntax.CheckedBlock(checked, body):
                with self.at_place(replace(self.place, checked=checked)):
                    return self.block(body)
            case syntax.Lock(value, body):  # C# runs on one thread here, so there is nobody to wait for.
                return tree.Block(node, [], [tree.Evaluate(node, self.value(value)), self.embedded(body)])
            case syntax.UnsafeBlock(inner) | syntax.Labeled(_, inner):
                return tree.Block(node, [], self.statements([inner]))
            case syntax.Empty():
                return tree.Block(node, [], [])
        failed = self.lacks(node, "pointers" if isinstance(node, syntax.Fixed) else "goto")
        return tree.Evaluate(node, tree.Throw(node, b.VOID, failed))

    def _if(self, node: syntax.If) -> tree.Statement:
        branches = [tree.Branch(self.condition(node.condition), self.embedded(node.then))]
        link = node.otherwise
        # Each `else` has names of its own. One set for each link would make a long chain slow to search.
        with self.at_place(self.nested(own_block=False)):
            while isinstance(link, syntax.If):
                branches.append(tree.Branch(self.condition(link.condition), self.embedded(link.then)))
                link = link.otherwise
            return tree.If(node, branches, self.embedded(link) if link else None)

    def _jump(self, node: syntax.Break | syntax.Continue) -> tree.Statement:
        is_break = isinstance(node, syntax.Break)
        if self.place.can_break if is_break else self.place.can_continue:
            return tree.Break(node) if is_break else tree.Continue(node)
        if self.place.in_finally:
            return tree.Evaluate(node, self.error(node, "CS0157", "A 'finally' block has to run to its end."))
        fix = " In a job's Execute, 'return' goes on to the next entity." * (self.member.name == "Execute")
        return tree.Evaluate(node, self.error(node, "CS0139", f"There is no loop around this to leave.{fix}"))

    def returning(self, at: syntax.Node, value: syntax.Expression | None) -> tree.Statement:
        function = self.function
        method, type = function.method, function.returns
        subject = "This lambda" if method.name == tree.LAMBDA else f"'{method}'"
        if self.place.in_finally:
            self.error(at, "CS0157", "A 'finally' block has to run to its end.")
        if function.is_iterator:
            self.error(at, "CS1622", "A method with 'yield' cannot 'return'. Write 'yield break' to stop.")
        elif value is None:
            if type and type is not b.VOID and not type.is_error:
                self.error(at, "CS0126", f"{subject} has to return a '{type}'.")
        elif type is b.VOID:
            code = "CS8030" if method.name == tree.LAMBDA else "CS0127"
            self.error(at, code, f"{subject} is 'void', so 'return' takes no value.")
        elif bool(method.ref_kind) != isinstance(value, syntax.Ref):
            self.error(at, "CS8150" if method.ref_kind else "CS8149", "'ref' goes before both the type and the value.")
        elif isinstance(value, syntax.Ref):
            return tree.Return(at, self._escaping(self.reference(value, type, method.ref_kind)))
        else:
            operand = self.operand(value)
            function.returned.append(operand.type)
            return tree.Return(at, self.convert(operand, type) if type else None)
        return tree.Return(at, None)

    def _escaping(self, value: tree.Expression) -> tree.Expression:
        root = value
        while isinstance(root, tree.FieldAccess) and root.target and root.target.type.is_value:
            root = root.target
        if not isinstance(root, tree.Variable) or (root.local.ref_kind and not self.is_this(root)):
            return value
        code = "CS8170" if self.is_this(root) else "CS8166" if isinstance(root.local.at, syntax.Parameter) else "CS8168"
        return self.error(value.at, code, f"'{root.local.name}' may be gone after the return, so return its value.")

    def _yield(self, node: syntax.Yield, value: syntax.Expression | None) -> tree.Statement:
        function = self.function
        method, type = function.method, function.method.type
        function.is_iterator = True
        element: Type = type.parts[0] if type.parts else b.OBJECT
        kinds = (b.ENUMERABLE, b.ENUMERATOR, b.UNTYPED_ENUMERABLE, b.UNTYPED_ENUMERATOR)
        if method.name == tree.LAMBDA:
            element = self.error(node, "CS1621", "A lambda cannot 'yield'. Use a local function.").type
        elif not any(each.full_name == type.full_name for each in kinds) and not type.is_error:
            element = self.error(method.at, "CS1624", f"To 'yield', '{method}' has to return an IEnumerable<T>.").type
        return tree.Yield(node, self.value_of_type(value, element)) if value else tree.Return(node, None)

    def _try(self, node: syntax.Try) -> tree.Statement:
        body, catches = self.block(node.body), list[tree.Catch]()
        for each in node.catches:
            type = self.scope.type(each.type) if each.type else b.EXCEPTION
            if not inherits(type, b.EXCEPTION.full_name) and not type.is_error:
                self.error(each, "CS0155", f"Only an Exception can be caught, and '{type}' is not one.")
            elif each.type and any(not x.filter and fits(self.temporary(each, type), x.local.type) for x in catches):
                self.error(each.type, "CS0160", f"A 'catch' above takes every '{type}' already. Move this one up.")
            with self.at_place(replace(self.nested(own_block=False), in_catch=True)):
                local = self.declare(each.name, type, each) if each.name else self.temporary(each, type).local
                catches.append(
                    tree.Catch(local, self.condition(each.filter) if each.filter else None, self.block(each.body))
                )
        with self.at_place(replace(self.place, in_finally=True, can_break=False, can_continue=False, gotos=None)):
            return tree.Try(node, body, catches, self.block(node.finally_body) if node.finally_body else None)

    def _using(self, node: syntax.Using) -> tree.Statement:
        if node.is_await:
            self.lacks(node, "async")
        with self.at_place(self.nested()):
            if isinstance(node.resource, syntax.LocalDeclaration):
                declarations = self._declarations(node.resource, is_using=True)
            else:
                value = self.value(node.resource)
                declarations = [tree.Declare(node, self.temporary(node, value.type).local, value)]
            body = self.embedded(node.body)
            for each in reversed(declarations):
                body = tree.Block(node, [], [each, self.disposing(each.local, body)])
            return self.finish_block(node, body)
