"""Binds a name that stands alone, and a name after a dot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...syntax import tree as syntax
from .. import builtin as b
from .. import missing, tree
from ..hierarchy import find_members, inherits, is_broken, supertypes
from ..pending import Pending, position
from ..scopes import Namespace, TypeScope
from ..symbols import Field, Local, Member, Method, NamedType, Property, TupleType, Type, TypeParameter
from .context import Function, Meaning, read, retyped, wrong
from .variables import Variables


@dataclass(eq=False)
class Group:
    """The methods that a name finds, before arguments choose among them.

    `through` is "value" for `x.F`, "type" for `T.F`, "base" for `base.F` and "name" for a bare `F`.
    """

    name: syntax.Name
    methods: Sequence[Method]
    type_arguments: Sequence[Type]
    through: str
    target: tree.Expression | None = None


class Names(Variables):
    def pending_group(self, at: syntax.Expression, group: Group) -> Pending:
        """A method's name that is not called, and so has to become a delegate."""
        raise NotImplementedError

    def named(self, node: syntax.Name | syntax.MemberAccess, *, is_called: bool = False) -> Meaning | Group:
        watcher = self.scope.table.watcher
        if isinstance(node, syntax.Name):
            watcher.looks_up(node.name, None, self)
            found = self._simple_name(node, is_called)
        else:
            outer = self._before_dot(node)
            watcher.looks_up(node.member.name, outer, self)
            found = self.member_of(outer, node, is_called=is_called)
        if not isinstance(found, tree.Constant):  # The watcher has been told which constant it is.
            watcher.finds(position(node), found)
        return found

    def find_local(self, name: str) -> tuple[Local | Method | None, Function] | None:
        """The symbol is None for a variable that is declared further down."""
        for locals in self.place.locals.chain():
            if name in locals.names or name in locals.later:
                return locals.names.get(name), locals.function
        return None

    def _find_in_types(self, name: str) -> list[Member]:
        for scope in self.scope.chain():
            types = [scope.type_inside] if isinstance(scope, TypeScope) else scope.static_imports()
            found = [each for type in types for each in find_members(type, name)]
            if found := [each for each in found if isinstance(scope, TypeScope) or each.is_static]:
                return found
        return []

    def _simple_name(self, node: syntax.Name, is_called: bool) -> Meaning | Group:
        name, arguments = node.name, [self.scope.type(each) for each in node.type_arguments]
        if local := self.find_local(name):
            symbol, function = local
            if isinstance(symbol, Method):
                return Group(node, [symbol], arguments, "name")
            if symbol is None:
                return self.error(node, "CS0841", f"'{name}' is used before its declaration. Move that up.", name)
            if not arguments:
                return self._use_local(symbol, function, node)
        members = self._find_in_types(name)
        if members and (isinstance(members[0], Method) or not arguments):
            found = self._use_members(members, None, "name", node, node, arguments)
            # A bare name that is only a method may still mean a type, as `Enemy` does in `Enemy.Count`.
            if is_called or not isinstance(found, Group) or not self.scope.find(name, arguments, node):
                return found
        if meaning := self.scope.find(name, arguments, node):
            self.scope.check_constraints(meaning, node)
            return meaning
        if is_broken(self.owner):
            return wrong(node)
        for base in [each for each in supertypes(self.owner) if isinstance(each, NamedType)]:
            if base.keyword == "class" and base.definition.loader.leaves_out(name):
                return self.refuse(
                    node, missing.unsupported(f"{base.name}.{name}", base.definition.loader.member_names())
                )
        nearby = [each for locals in self.place.locals.chain() for each in locals.names]
        nearby += self.owner.definition.loader.member_names()
        if self._find_in_state(name):
            return self.error(node, "CS0103", f"An ISystem has no '{name}' of its own. Write 'state.{name}'.", name)
        return self.scope.unknown(name, len(arguments), node, is_type=False, nearby=nearby)

    def _find_in_state(self, name: str) -> bool:
        state = self.scope.table.find("Unity.Entities", "SystemState", 0) if self._is_in_isystem else None
        return bool(state and state.type.members(name))

    @property
    def _is_in_isystem(self) -> bool:
        return inherits(self.owner, "Unity.Entities.ISystem") is not None

    def _use_local(self, local: Local, function: Function, at: syntax.Node) -> tree.Expression:
        if isinstance(local.constant, tree.Constant):
            return tree.Constant(at, local.type, local.constant.value)
        if function is not self.function:
            if local.ref_kind:
                message = (
                    f"A lambda or a local function cannot use '{local.name}', which is a reference. Copy it first."
                )
                return self.error(at, "CS1628" if isinstance(local.at, syntax.Parameter) else "CS8175", message)
            inner = self.function
            while inner is not function and inner.parent:
                if "static" in inner.method.modifiers:
                    code = "CS8820" if inner.method.name == tree.LAMBDA else "CS8421"
                    return self.error(at, code, f"A static function cannot use '{local.name}'. Pass it as an argument.")
                inner = inner.parent
            local.is_captured = True
        return read(local, at)

    def this(self, at: syntax.Node, member: Member | None = None) -> tree.Expression:
        """`this`, whether it is written or implied by the use of an instance member."""
        this = self.function.this
        if this and (member is None or member.owner in supertypes(self.owner)):
            if self.function.parent and self.owner.is_value:
                message = "A lambda or a local function in a struct cannot use its fields. Copy them to locals first."
                return self.error(at, "CS1673", message)
            return read(this, at)
        is_initializer = "instance" in self.member.modifiers
        if member is None:
            code = "CS0027" if is_initializer or not self.member.is_static else "CS0026"
            return self.error(at, code, "There is no 'this' here, since this code does not run on an object.")
        if member.type.is_error:  # It may be the name of its own type, which has been reported.
            return wrong(at)
        if is_initializer:
            message = f"A field's initialiser cannot use '{member.name}' of the same object. Set it in a constructor."
            return self.error(at, "CS0236", message)
        return self.needs_object(at, member)

    def needs_object(self, at: syntax.Node, member: Member) -> tree.Expression:
        if is_broken(self.owner):  # What looks like a type may be a property that it inherits, such as `World`.
            return wrong(at)
        owner = member.owner.name
        fix = f"Use it on a value of that type{'' if member.library else ', or declare it static'}."
        if self._find_in_state(owner):
            fix = f"In an ISystem, write 'state.{owner}.{member.name}'."
        return self.error(at, "CS0120", f"'{member.name}' belongs to each '{owner}', not to the type. {fix}")

    def _before_dot(self, node: syntax.MemberAccess) -> Meaning:
        target = node.target
        if isinstance(target, syntax.Base):
            if not self.function.this:
                return self.error(target, "CS1511", "There is no 'base' here, since this code is static.")
            if is_broken(self.owner):
                return wrong(target)
            this, base = self.this(target), self.owner.base or b.OBJECT
            return tree.Convert(target, base, "box" if self.owner.is_value else "same", this)
        if isinstance(target, syntax.Name) and not target.type_arguments:
            # A field may share its type's name, as in `Input Input`. What follows the dot says which is meant.
            local = self.find_local(target.name)
            for symbol in [local[0]] if local else self._find_in_types(target.name)[:1]:
                if symbol and isinstance(symbol.type, NamedType) and symbol.type.name == target.name:
                    members = find_members(symbol.type, node.member.name)
                    is_nested = any(name == node.member.name for name, _ in symbol.type.definition.nested)
                    if is_nested or (members and all(each.is_static for each in members)):
                        return symbol.type
        return self.meaning(target)

    def member_of(self, outer: Meaning, node: syntax.MemberAccess, *, is_called: bool = False) -> Meaning | Group:
        name, at = node.member.name, node.member
        arguments = [self.scope.type(each) for each in at.type_arguments]
        if isinstance(outer, Namespace | Type):
            if isinstance(outer, Type) and (members := find_members(outer, name)):
                return self._use_members(members, None, "type", node, at, arguments)
            if found := self.scope.inside(outer, name, arguments, at):
                self.scope.check_constraints(found, at)
                return found
            if isinstance(outer, Type) and is_broken(self.owner):  # The name may be a property that it inherits.
                return wrong(at)
            if isinstance(outer, Namespace) or outer.is_error or is_broken(outer):
                return self.scope.unknown_inside(outer, name, at)
            return self.refuse(at, missing.member(outer, name, "CS0117"))
        target = self.typed(self.readable(outer))
        type = target.type
        if type.is_error:
            return wrong(node, target)
        if type is b.VOID:
            return self.error(at, "CS0023", f"What stands before '.{name}' gives no value.")
        if isinstance(type, TupleType):
            for index, element in enumerate(type.parts):
                if name in (type.names[index], f"Item{index + 1}"):
                    return tree.TupleElement(node, element, target, index)
        through = "base" if isinstance(node.target, syntax.Base) else "value"
        members = find_members(type, name)
        if is_called and members and not isinstance(members[0], Method) and members[0].type.keyword != "delegate":
            members = [] if self.extension_methods(name) else members
        if members:
            return self._use_members(members, target, through, node, at, arguments)
        is_left_out = isinstance(type, NamedType) and type.definition.loader.leaves_out(name)
        extensions = [each for group in self.extension_methods(name) for each in group]
        if any(not is_left_out or _may_extend(each, type) for each in extensions):
            return Group(at, [], arguments, through, target)
        return wrong(node, target, self.no_member(type, at))

    def no_member(self, type: Type, at: syntax.Name) -> tree.Expression:
        if is_broken(type) or (isinstance(type, TypeParameter) and b.ERROR in type.constraints[1]):
            return wrong(at)
        table = self.scope.table
        if isinstance(type, NamedType) and table.forms_left_out(type.name, at.name):
            return self.refuse(at, missing.unsupported(f"{type}.{at.name}"))
        for each in (each for namespace in table.namespace_names() for each in table.extending(namespace, at.name)):
            for method in _extensions_in(each.type, at.name):
                extended = method.parameters[0].type
                needs = getattr(extended, "constraints", ((), [extended]))[1]
                is_imported = any(method in found for found in self.extension_methods(at.name))
                if not is_imported and all(inherits(type, need.full_name) for need in needs):
                    message = f"'{at.name}' is an extension method. Add 'using {each.namespace};' to the file."
                    return self.error(at, "CS1061", message, each.namespace)
        return self.refuse(at, missing.member(type, at.name, "CS1061"))

    def extension_methods(self, name: str) -> list[list[Method]]:
        """The extension methods in sight, grouped by namespace from the inside out."""
        groups = [
            [method for each in scope.extending(name) for method in _extensions_in(each.type, name)]
            for scope in self.scope.chain()
        ]
        return [group for group in groups if group]

    def _use_members(
        self,
        members: Sequence[Member],
        target: tree.Expression | None,
        through: str,
        node: syntax.Expression,
        name: syntax.Name,
        type_arguments: Sequence[Type],
    ) -> tree.Expression | Group:
        usable = [each for each in members if self.can_use(each)]
        if not usable:
            first = members[0]
            level = "protected" if "protected" in first.modifiers else "private"
            message = f"'{first.name}' is {level} in '{first.owner}'. Declare it 'public' to use it from outside."
            return self.error(name, "CS0122", message, first.definition)
        member = usable[0]
        if isinstance(member, Method):
            return Group(name, [each for each in usable if isinstance(each, Method)], type_arguments, through, target)
        target = self.target_for(member, target, through, name)
        if target and target.type.is_error:
            return target
        self.check_runs(member, name)
        self.scope.table.watcher.finds(name, member)
        return self.access(member, target, node, is_base=through == "base")

    def target_for(
        self, member: Member, target: tree.Expression | None, through: str, at: syntax.Node
    ) -> tree.Expression | None:
        """The object that a member is used on, after checking that it has one exactly if it needs one."""
        if member.is_static or getattr(member, "enclosing", None):
            if through == "value":
                message = f"'{member.name}' is static. Use it through its type: '{member.owner}.{member.name}'."
                return self.error(at, "CS0176", message)
            return None
        if through == "type":
            return self.needs_object(at, member)
        if through == "base" and "abstract" in member.modifiers:
            return self.error(at, "CS0205", f"'{member}' is abstract, so 'base' has no code for it.")
        return target or self.this(at, member)

    def access(
        self, member: Member, target: tree.Expression | None, at: syntax.Node, *, is_base: bool = False
    ) -> tree.Expression:
        if isinstance(member, Property):
            if member.backing and self.owner.is_value and self.is_constructing(member, target):
                return tree.FieldAccess(at, member.type, target, member.backing)
            needs_copy = member.getter and not (member.setter or member.library or member.backing)
            target = self.receiver(target, member.getter) if member.getter and needs_copy else target
            return tree.PropertyAccess(at, member.type, target, member, [], None, is_base)
        assert isinstance(member, Field)
        if not member.constant:
            return tree.FieldAccess(at, member.type, target, member)
        value: tree.Expression = member.constant()
        if not isinstance(value, tree.Constant):
            return wrong(at) if value.type.is_error else retyped(value, member.type)
        # Inside an enum's own declaration, its members are plain numbers.
        type = b.underlying(member.type) if member.owner is self.owner else member.type
        return tree.Constant(at, type if self.owner.keyword == "enum" else member.type, value.value)


def _may_extend(method: Method, type: Type) -> bool:
    extended = method.parameters[0].type
    return not isinstance(extended, NamedType) or inherits(type, extended.full_name) is not None


def _extensions_in(type: NamedType, name: str) -> list[Method]:
    if "static" not in type.definition.modifiers:
        return []
    return [each for each in type.members(name) if isinstance(each, Method) and each.is_extension]
