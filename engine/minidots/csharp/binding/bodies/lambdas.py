"""Binds the bodies of functions, and turns lambdas and the names of methods into delegates.

A lambda's meaning depends on the delegate type that it becomes, so it is bound once for each type that is tried.
"""

from collections.abc import Sequence
from functools import cache

from ...syntax import tree as syntax
from .. import builtin as b
from .. import conversions, tree
from ..overloads import Candidate, Stage
from ..pending import Argument, Pending, invoke_of
from ..report import Report
from ..scopes import Scope
from ..symbols import Local, Method, Parameter, Type
from .context import Function, Locals, Place
from .names import Group
from .patterns import Patterns

# Lambdas inside lambdas multiply the attempts, so a small program could take for ever without this limit.
_MOST_NESTED_ATTEMPTS = 2000
_STATEMENTS = (syntax.Call, syntax.Assignment, syntax.New, syntax.Await, syntax.ErrorExpression)


def is_statement(node: syntax.Expression) -> bool:
    """Whether an expression may stand alone before a semicolon."""
    while isinstance(node, syntax.ConditionalAccess):
        node = node.access
    return isinstance(node, _STATEMENTS) or getattr(node, "operator", "") in ("++", "--")


def modifier_of(node: syntax.Parameter) -> str:
    return next((each for each in node.modifiers if each in ("ref", "in", "out")), "")


class LambdasTooDeep(Exception):
    """Ends the binding of a body. An ordinary error would only rule out the one overload that is being tried."""


class Lambdas(Patterns):
    _nested_attempts = 0

    def parameter_locals(self, method: Method) -> list[Local]:
        """Declares a function's parameters in the present place."""
        locals = [Local(each.name, each.type, method, each.modifier, at=each.at) for each in method.parameters]
        names = self.place.locals.names
        for local in locals:
            if local.name in names and local.name != "_":
                self.error(local.at, "CS0100", f"Two parameters are called '{local.name}'.")
            names[local.name] = local
        return locals

    def code(self, source: syntax.Block | syntax.Expression) -> tree.Block:
        """A function's block, or the expression after its `=>`."""
        if isinstance(source, syntax.Block):
            return self.block(source)
        with self.at_place(self.nested()):
            if isinstance(source, syntax.ThrowExpression):
                statement: tree.Statement = tree.Evaluate(source, self.value_of_type(source, b.VOID))
            elif self.function.returns is b.VOID:
                statement = tree.Evaluate(source, self.effect(source))
            else:
                statement = self.returning(source, source)
            return tree.Block(source, self.place.locals.made, [statement])

    def bind_inner(self, method: Method, returns: Type | None, scope: Scope) -> Function:
        """Binds the body of a lambda or a local function, which sees the variables around it."""
        assert method.source
        outer = self.function
        function = Function(method, None if "static" in method.modifiers else outer.this, outer, returns)
        with self.at_place(Place(scope, Locals(self.place.locals, function), self.place.checked)):
            parameters = self.parameter_locals(method)
            block = self.code(method.source)
        method.body = tree.Body(None, parameters, block, function.is_iterator)
        return function

    def lambda_expression(self, node: syntax.Lambda) -> tree.Expression:
        if "async" in node.modifiers:
            return self.lacks(node, "async")
        if self.member.name == "<constant>" and self.function.parent:  # Only a body can end in `LambdasTooDeep`.
            return self.error(node, "CS0133", "A constant cannot have a lambda in it.")
        place, written = self.place, node.parameters
        written_types = [self.scope.type(each.type) for each in written or () if each.type]

        @cache
        def attempt(types: tuple[Type, ...], returns: Type | None) -> tuple[Function, Report]:
            method = Method(tree.LAMBDA, self.owner, returns or b.ERROR, node.modifiers, self.scope.file, node)
            method.enclosing, method.source = place.locals.function.method, node.body
            nodes = written or [syntax.Parameter("_", None, None, [], [])] * len(types)
            method.parameters = [Parameter(x.name, y, x, modifier_of(x)) for x, y in zip(nodes, types, strict=True)]
            self._nested_attempts += bool(place.locals.function.parent)
            if self._nested_attempts > _MOST_NESTED_ATTEMPTS:
                raise LambdasTooDeep(node)
            with self.at_place(place), self.scope.table.report.held_back() as report:
                return self.bind_inner(method, returns, self.scope), report

        def mismatch(invoke: Method) -> tuple[str, str] | None:
            if written is None:
                return None
            if len(written) != len(invoke.parameters):
                return "CS1593", f"A '{invoke.owner}' takes {len(invoke.parameters)} parameters, not {len(written)}."
            types_differ = any(
                x.erased is not y.type.erased for x, y in zip(written_types, invoke.parameters, strict=False)
            )
            if types_differ or any(
                modifier_of(x) != y.modifier for x, y in zip(written, invoke.parameters, strict=True)
            ):
                return "CS1661", f"The parameters of this lambda are not those of '{invoke}'."
            return None

        def bound(invoke: Method) -> tuple[Function, Report]:
            return attempt(tuple(written_types or (each.type for each in invoke.parameters)), invoke.type)

        def suits(type: Type) -> bool:
            invoke = invoke_of(type)
            if not invoke or mismatch(invoke):
                return False
            function, report = bound(invoke)
            return not report and (invoke.type is b.VOID or bool(function.returned) or not _falls_off(node.body))

        def finish(type: Type) -> tree.Expression:
            invoke = invoke_of(type)
            if not invoke:
                return self.error(node, "CS1660", f"A lambda can only become a delegate, and '{type}' is not one.")
            if problem := mismatch(invoke):
                return self.error(node, *problem)
            function, report = bound(invoke)
            self.scope.table.report.add(report)
            return tree.NewDelegate(node, type, None, function.method)

        def result(types: Sequence[Type]) -> Type | None:
            if written is not None and len(written) != len(types):
                return None
            function, report = attempt(tuple(written_types or types), None)
            return b.ERROR if report else conversions.common_type([x for x in function.returned if x is not b.UNTYPED])

        return Pending(node, b.UNTYPED, "a lambda", suits, finish, result, written_types)

    def pending_group(self, at: syntax.Expression, group: Group) -> Pending:
        def resolve(types: Sequence[Type], modifiers: Sequence[str]) -> tuple[Candidate, bool] | None:
            arguments = [Argument(self.temporary(at, x), y) for x, y in zip(types, modifiers, strict=True)]
            found, is_extension = self.candidates(group, arguments)
            if len(found) != 1 or found[0].stage is not Stage.FITS:
                return None
            parameters = found[0].member.parameters[is_extension:]
            same = len(parameters) == len(types) and all(map(_is_same, types, [each.type for each in parameters]))
            return (found[0], is_extension) if same else None

        def resolve_for(type: Type) -> tuple[Candidate, bool] | None:
            parameters = invoke.parameters if (invoke := invoke_of(type)) else None
            return (
                None if parameters is None else resolve([x.type for x in parameters], [x.modifier for x in parameters])
            )

        def suits(type: Type) -> bool:
            found, invoke = resolve_for(type), invoke_of(type)
            return bool(found and invoke and _is_same(found[0].member.type, invoke.type))

        def finish(type: Type) -> tree.Expression:
            name, found = group.name.name, resolve_for(type)
            if not invoke_of(type):
                return self.error(at, "CS0428", f"'{name}' is a method, not a '{type}'. Add parentheses to call it.")
            if not found:
                return self.error(at, "CS0123", f"No form of '{name}' takes the parameters of a '{type}'.")
            method = found[0].member
            if not suits(type):
                return self.error(at, "CS0407", f"'{method}' does not return what a '{type}' has to.")
            assert isinstance(method, Method)
            self.check_runs(method, at)
            target = group.target if found[1] else self.target_for(method, group.target, group.through, at)
            if target and target.type.is_error:
                return target
            target = self.convert(target, b.OBJECT) if target and not found[1] else target
            return tree.NewDelegate(at, type, target, method, group.through == "base")

        def result(types: Sequence[Type]) -> Type | None:
            found = resolve(types, [""] * len(types))
            return found[0].member.type if found else None

        return Pending(at, b.UNTYPED, f"the method '{group.name.name}'", suits, finish, result)


def _is_same(source: Type, target: Type) -> bool:
    return source is target or (b.VOID not in (source, target) and conversions.standard(source, target) == "same")


def _falls_off(body: syntax.Block | syntax.Expression) -> bool:
    """A quick guess for a lambda with no `return`, to choose between overloads. `flow.py` makes the real check."""
    return isinstance(body, syntax.Block) and not any(
        isinstance(x, syntax.Throw | syntax.While) for x in body.statements
    )
