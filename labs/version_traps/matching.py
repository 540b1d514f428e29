"""Decides whether a node that has a trap's name means the outdated thing. There is a method for each `Where`."""

import re

from minidots.csharp.syntax import tree

from .code import Code, dotted, last_name, type_arguments
from .table import Trap

_LATER_THAN_THE_EARLY_PREVIEWS = {
    *("Translation", "EntityQuery", "SystemBase", "ISystem", "SystemAPI", "LocalTransform", "IJobEntity", "Baker"),
    *("RefRW", "RefRO", "IConvertGameObjectToEntity"),
}
_INJECTION_LIBRARY = re.compile(r"inject|Zenject|VContainer|Reflex|Autofac|\bDI\b", re.IGNORECASE)
_SYSTEM_CLASS = re.compile(r"\w*System(Base|Group)?")
_SYSTEM_HANDLE_MEMBERS = {"Update", "Equals", "GetHashCode", "ToString", "CompareTo"}


class Matcher:
    """`names` are all the names in the file."""

    def __init__(self, code: Code, names: set[str]) -> None:
        self.code = code
        self.names = names

    def matches(self, trap: Trap, node: tree.Node) -> bool:
        if trap.words[0] in self.code.own_types:
            return False
        found: bool = getattr(self, trap.where.replace(" ", "_"))(trap, node)
        return found

    def anywhere(self, trap: Trap, node: tree.Node) -> bool:
        if len(trap.words) == 1:
            return trap.words[0] not in self.code.own_members or isinstance(node, tree.NamedType)
        if isinstance(node, tree.NamedType):
            return last_name(node.qualifier) == trap.words[0]
        receiver = self.receiver(node)
        return receiver is not None and trap.words[0] in self.code.types_of(receiver)

    def type(self, trap: Trap, node: tree.Node) -> bool:
        parent = self.code.parents[node]
        if not isinstance(node, tree.NamedType) or isinstance(parent, tree.Attribute | tree.UsingDirective):
            return False
        if node.qualifier:
            return dotted(node.qualifier) == trap.namespace
        is_qualifier = isinstance(parent, tree.NamedType) and parent.qualifier is node
        # The old transform components had no constructors, unlike UI Toolkit's Scale.
        has_constructor = trap.namespace == "Unity.Transforms" and isinstance(parent, tree.New) and parent.arguments
        return self.code.can_see(trap.namespace) and not is_qualifier and not has_constructor

    def early_type(self, trap: Trap, node: tree.Node) -> bool:
        return self.type(trap, node) and self.may_be_early()

    def may_be_early(self) -> bool:
        has_old_system = bool(self.names & {"ComponentSystem", "JobComponentSystem", "IJobProcessComponentData"})
        return (has_old_system or bool(self.code.usings)) and not self.names & _LATER_THAN_THE_EARLY_PREVIEWS

    def attribute(self, trap: Trap, node: tree.Node) -> bool:
        return isinstance(self.code.parents[node], tree.Attribute) and self.code.can_see(trap.namespace)

    def injection(self, trap: Trap, node: tree.Node) -> bool:
        if not self.attribute(trap, node) or any(map(_INJECTION_LIBRARY.search, self.code.usings)):
            return False
        on_field = isinstance(self.code.parents[self.code.parents[node]], tree.Field)
        return on_field and self.may_be_early() and (node not in self.code.owners or self.is_in_system(node))

    def chain(self, trap: Trap, node: tree.Node) -> bool:
        start = self.receiver(node)
        while isinstance(start, tree.Call) and isinstance(start.target, tree.MemberAccess):
            if not start.target.member.name.startswith("With"):
                return False
            start = start.target.target
        return start is not None and last_name(start) == trap.words[0] and self.is_inherited(start)

    def command(self, trap: Trap, node: tree.Node) -> bool:
        declaration = self.code.parents[node] if isinstance(node, tree.Declarator) else node
        is_old_type = isinstance(declaration, tree.Field | tree.Property) and last_name(declaration.type) == "uint"
        return is_old_type and "ICommandData" in self.code.ancestors(node)

    def system(self, trap: Trap, node: tree.Node) -> bool:
        if "Unity.Entities.SystemAPI" in self.code.usings or not isinstance(node, tree.Name):
            return False
        if len(trap.words) == 1:
            return self.is_inherited(self.whole(node)) and self.is_in_system(node)
        receiver = self.receiver(node)
        is_own = receiver is not None and last_name(receiver) == trap.words[0] and self.is_inherited(receiver)
        return is_own and (node not in self.code.owners or self.is_in_system(node))

    def managed(self, trap: Trap, node: tree.Node) -> bool:
        call = self.call_of(node)
        if not call or len(type_arguments(call)) != 1 or trap.words[0] in self.code.own_members:
            return False
        system, user = last_name(type_arguments(call)[0]), self.code.parents[call]
        match user:
            case tree.MemberAccess(_, member):
                return member.name not in _SYSTEM_HANDLE_MEMBERS or self.is_called_bare(member)
            case tree.ConditionalAccess():
                return True
            case tree.Declarator(name) | tree.Assignment(_, tree.Name(name) | tree.MemberAccess(_, tree.Name(name))):
                used = self.code.members_used.get(name, set()) - _SYSTEM_HANDLE_MEMBERS
                declared = self.code.declared_as.get(name, set())
                return system in declared or (bool(used) and "SystemHandle" not in declared)
        return False

    def baker(self, trap: Trap, node: tree.Node) -> bool:
        call = self.call_of(node)
        if not call or len(call.arguments) != len(trap.arguments) or not self.is_bakers(node):
            return False
        value = call.arguments[0].value if call.arguments else None
        if trap.arguments == ["authoring"] and value:
            parts = {name for part in tree.walk(value) if (name := last_name(part))}
            return not re.search("flag|usage", " ".join(parts | self.code.types_of(value)), re.IGNORECASE)
        # `AddComponent<T>(entity)` is current, and `AddComponent<T>(new T())` is not.
        return "<" in trap.old or not type_arguments(call) or isinstance(value, tree.New)

    def call(self, trap: Trap, node: tree.Node) -> bool:
        call = self.call_of(node)
        if not call or len(call.arguments) != 1 or call.arguments[0].modifier or not self.anywhere(trap, node):
            return False
        return trap.arguments[0] in self.code.types_of(call.arguments[0].value)

    def method(self, trap: Trap, node: tree.Node) -> bool:
        if not isinstance(node, tree.Method) or [last_name(each.type) for each in node.parameters] != trap.arguments:
            return False
        return node not in self.code.owners or "IJobChunk" in self.code.ancestors(node)

    # What stands around a name

    def whole(self, node: tree.Node) -> tree.Node:
        """`a.b` if the node is its `b`, and otherwise the node."""
        parent = self.code.parents[node]
        return parent if isinstance(parent, tree.MemberAccess) and parent.member is node else node

    def receiver(self, node: tree.Node) -> tree.Expression | None:
        whole = self.whole(node)
        return whole.target if isinstance(whole, tree.MemberAccess) else None

    def call_of(self, node: tree.Node) -> tree.Call | None:
        parent = self.code.parents[self.whole(node)]
        return parent if isinstance(parent, tree.Call) else None

    def is_called_bare(self, node: tree.Name) -> bool:
        """Whether this is a managed system's `Update()`. A handle's takes the world."""
        call = self.call_of(node)
        return node.name == "Update" and call is not None and not call.arguments

    def is_inherited(self, node: tree.Node) -> bool:
        """Whether a name stands alone or after `this.`, and the file does not declare it."""
        is_bare = not isinstance(node, tree.MemberAccess) or isinstance(node.target, tree.This | tree.Base)
        return is_bare and last_name(node) not in self.code.own_members

    def is_in_system(self, node: tree.Node) -> bool:
        if node in self.code.owners:
            is_class = self.code.owners[node].keyword == "class"
            return is_class and any(_SYSTEM_CLASS.fullmatch(name) for name in self.code.ancestors(node))
        method = self.code.methods.get(node)
        return method is not None and method.name in ("OnCreate", "OnUpdate") and "override" in method.modifiers

    def is_bakers(self, node: tree.Node) -> bool:
        receiver = self.receiver(node)
        if receiver and not isinstance(receiver, tree.This | tree.Base):
            return bool(self.code.types_of(receiver) & {"IBaker", "Baker"})
        method = self.code.methods.get(node)
        is_in_baker = "Baker" in self.code.ancestors(node) or (method is not None and method.name == "Bake")
        return is_in_baker and self.is_inherited(self.whole(node))
