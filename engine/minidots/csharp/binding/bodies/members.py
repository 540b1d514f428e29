"""Binds what a member holds: its body, its constant, its parameters' defaults and its attributes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ...syntax import tree as syntax
from .. import builtin as b
from .. import missing, tree
from ..hierarchy import find_members, inherits, is_broken
from ..pending import Argument
from ..scopes import Namespace, ParameterScope, Scope
from ..symbols import AttributeUse, Field, Local, Method, NamedType, Parameter, Type, TypeParameter
from .context import assign, read, wrong
from .lambdas import LambdasTooDeep, modifier_of
from .statements import Statements
from .variables import may_change


class Binder(Statements):
    @classmethod
    def outside_bodies(cls, scope: Scope, owner: NamedType, at: syntax.Node) -> Binder:
        """A binder for constants, which run in no method."""
        return cls(scope, Method("<constant>", owner, b.VOID, ["static"], scope.file, at))

    @classmethod
    def bind(cls, method: Method, scope: Scope) -> tree.Body:
        this = None
        if not method.is_static:
            this = Local("this", method.owner, method, at=method.at)
            if method.owner.is_value and method.name == ".ctor":
                this.starts_unset = True
            elif method.owner.is_value:
                this.ref_kind, this.fixed_by = "ref", "" if may_change(method) or "init" in method.modifiers else "this"
            else:
                this.fixed_by = "this"
        binder = cls(scope, method, this)
        parameters = binder.parameter_locals(method)
        try:
            statements = binder._start_constructor(this) if this and method.name == ".ctor" else []
            statements.append(binder._own_code(this, parameters))
        except LambdasTooDeep as limit:
            message = "These lambdas are nested too deeply to check here. Move the inner ones into methods."
            failed = binder.error(limit.args[0], "CW0130", message)
            statements = [tree.Evaluate(method.at, tree.Throw(method.at, b.VOID, failed))]
        return tree.Body(this, parameters, binder.finish_block(method.at, *statements), binder.function.is_iterator)

    def _own_code(self, this: Local | None, parameters: list[Local]) -> tree.Statement:
        method, at = self.member, self.member.at
        if method.name == "<initializer>":
            assert isinstance(method.source, syntax.Expression)
            return tree.Return(method.source, self.initial_value(method.source, method.type))
        if method.source:
            return self.code(method.source)
        if not (method.property and (backing := method.property.backing)):
            return tree.Block(at, [], [])
        stored = tree.FieldAccess(at, backing.type, read(this, at) if this else None, backing)
        if method.name == "get":
            return tree.Return(at, stored)
        return tree.Evaluate(at, assign(stored, read(parameters[0], at)))

    def _start_constructor(self, this: Local) -> list[tree.Statement]:
        """The fields' initialisers and the call of the other constructor, which both run before the body."""
        owner, at = self.owner, self.member.at
        chained = at.chained if isinstance(at, syntax.Constructor) else None
        is_own = bool(chained and chained.keyword == "this")
        steps = [
            assign(
                tree.FieldAccess(at, each.type, read(this, at), each),
                tree.Call(at, each.type, None, each.initializer, []),
            )
            for each in owner.fields
            if each.initializer and not is_own
        ]
        other = owner if is_own else owner.base if owner.keyword == "class" else None
        if (
            other
            and not is_broken(owner)
            and (chained or not other.definition.library or other.definition.library.python)
        ):
            self.function.this = None  # The object cannot be used before it is set up.
            arguments = self.arguments(chained.arguments) if chained else []
            self.function.this = this
            make = self.construct if owner.is_value else self.call_constructor
            made = make(other, arguments, chained or at)
            if owner.is_value:
                steps.append(assign(read(this, at), made))
            elif isinstance(made, tree.New) and made.constructor is self.member:
                self.error(made.at, "CS0516", "A constructor cannot call itself.")
            elif isinstance(made, tree.New) and made.constructor and other is not b.OBJECT:
                steps.append(tree.Call(made.at, b.VOID, read(this, at), made.constructor, made.arguments, made.order))
        return [tree.Evaluate(at, each) for each in steps]

    def constant_of(self, field: Field, node: syntax.Expression) -> tree.Expression:
        value = self.value_of_type(node, b.underlying(field.type) if field.owner.keyword == "enum" else field.type)
        if isinstance(value, tree.Constant) or value.type.is_error or value.type is b.DECIMAL:
            return value
        fix = "Declare it 'static readonly' instead." if field.owner.keyword != "enum" else ""
        return self.error(node, "CS0133", f"The value of '{field.name}' has to be a constant. {fix}".strip())

    def local_function(self, node: syntax.Method) -> tuple[Method, Scope]:
        method, scope = read_method(node, self.owner, self.scope)
        method.enclosing, method.is_static = self.function.method, True
        for parameter in method.parameters:
            if parameter.default:
                parameter.default()
        return method, scope

    def attribute(self, node: syntax.Attribute) -> AttributeUse | None:
        name = node.name
        longer = syntax.NamedType(f"{name.name}Attribute", [], name.qualifier, name.alias, line=name.line)
        outer = name.qualifier and self.scope.meaning(name.qualifier)
        is_longer = self.scope.inside(outer, longer.name, (), name) if outer else self.scope.find(longer.name, (), name)
        if not is_longer and not outer and isinstance(self.scope.find(name.name, (), name), Namespace):
            self.scope.unknown(name.name, 0, name, is_type=True)
            return None
        type = self.scope.type(longer if is_longer else name)
        if not isinstance(type, NamedType):
            return None
        if not type.definition.library and not inherits(type, b.ATTRIBUTE.full_name):
            if not is_broken(type):
                self.error(node, "CS0616", f"'{type}' is not an attribute.")
            return None
        use, positional = AttributeUse(type, [], {}, node), []
        for each in node.arguments:
            match each.value:
                case syntax.Assignment("=", syntax.Name(member), value):
                    if found := find_members(type, member):
                        use.named[member] = self._attribute_value(self.value_of_type(value, found[0].type))
                    else:
                        self.refuse(each.value, missing.member(type, member, "CS0246"))
                case _:
                    positional.append(Argument(self.operand(each.value), "", each.name))
        use.arguments = [self._attribute_value(each.value) for each in positional]
        if constructors := type.members(".ctor"):
            self.check_runs = lambda member, at: None  # type: ignore[method-assign]  # An attribute is never made.
            self.choose(constructors, positional, node)
        return use

    def _attribute_value(self, value: tree.Expression) -> Any:
        match value:
            case tree.Convert(operand=inner):
                return self._attribute_value(inner)
            case tree.TypeOf(operand=type):
                return type
            case tree.NewArray(elements=elements):
                return [self._attribute_value(each) for each in elements or ()]
            case tree.Constant(value=constant):
                return constant
        if value.type is not b.UNTYPED and not value.type.is_error:
            self.error(value.at, "CS0182", "An attribute's argument has to be a constant or a 'typeof'.")
        return None


def attributes_of(
    nodes: Sequence[syntax.Attribute], scope: Scope, owner: NamedType
) -> Callable[[], list[AttributeUse]]:
    return cache(lambda: [use for each in nodes if (use := Binder.outside_bodies(scope, owner, each).attribute(each))])


def read_constraints(parameters: Sequence[TypeParameter], clauses: Sequence[syntax.Constraint], scope: Scope) -> None:
    for clause in clauses:
        found = [each for each in parameters if each.name == clause.name]
        if not found:
            scope.error(clause, "CS0699", f"There is no type parameter called '{clause.name}' here.")
        for parameter in found:
            parameter.load = lambda x=clause: (x.keywords, [scope.type(each) for each in x.types])  # type: ignore[misc]


def read_parameters(nodes: Sequence[syntax.Parameter], owner: NamedType, scope: Scope) -> list[Parameter]:
    def read_one(node: syntax.Parameter) -> Parameter:
        type = scope.type(node.type) if node.type else b.ERROR
        parameter = Parameter(node.name, type, node, modifier_of(node), "params" in node.modifiers)
        parameter.load_attributes = attributes_of(node.attributes, scope, owner)
        if written := node.default:
            parameter.default = cache(lambda: _default_value(written, type, owner, scope))
        return parameter

    return [read_one(each) for each in nodes]


def _default_value(node: syntax.Expression, type: Type, owner: NamedType, scope: Scope) -> tree.Expression:
    binder = Binder.outside_bodies(scope, owner, node)
    value = inner = binder.value_of_type(node, type)
    while isinstance(inner, tree.Convert):
        inner = inner.operand
    if isinstance(inner, tree.Constant | tree.Default | tree.Wrong) or owner.definition.library or type is b.DECIMAL:
        return value
    return wrong(node, binder.error(node, "CS1736", "A parameter's default has to be a constant, or 'default'."))


def ref_kind_of(node: syntax.Type) -> str:
    return ("ref readonly" if node.readonly else "ref") if isinstance(node, syntax.RefType) else ""


def read_method(node: syntax.Method | syntax.Delegate, owner: NamedType, scope: Scope) -> tuple[Method, Scope]:
    """A method's signature, and the scope in which its type parameters are in sight."""
    written = node.type_parameters if isinstance(node, syntax.Method) else []
    generic = [TypeParameter(each.name, scope.table.home) for each in written]
    if generic:
        scope = ParameterScope(scope, generic)
        read_constraints(generic, node.constraints, scope)
    if "async" in node.modifiers or "extern" in node.modifiers:
        scope.refuse(node, missing.feature("async" if "async" in node.modifiers else "native"))
    method = Method(node.name, owner, scope.type(node.returns, may_be_void=True), node.modifiers, scope.file, node)
    method.type_parameters, method.ref_kind = generic, ref_kind_of(node.returns)
    method.parameters = read_parameters(node.parameters, owner, scope)
    method.is_extension = bool(node.parameters) and "this" in node.parameters[0].modifiers
    method.source = node.body if isinstance(node, syntax.Method) else None
    method.load_attributes = attributes_of(node.attributes, scope, owner)
    return method, scope
