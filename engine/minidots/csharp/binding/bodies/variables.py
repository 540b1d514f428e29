"""Decides which expressions are variables that can be written to, and explains why the others are not."""

from typing import NamedTuple

from .. import tree
from ..symbols import Field, Member, Method, NamedType, Type
from .context import retyped
from .converting import Converting


class Obstacle(NamedTuple):
    """Why something cannot be written. `is_inside` is set if the reason lies with the struct that holds it."""

    kind: str
    subject: str
    is_inside: bool = False


# For each obstacle: the codes for assigning to it, to a member of it, and for passing each by `ref`; then the words.
_REFUSALS = {
    "foreach": (
        ("CS1656", "CS1654", "CS1657", "CS1655"),
        "'{}' is the variable of a foreach loop, which is a read-only copy. "
        "In a query, ask for RefRW<T> and write to its ValueRW. Otherwise copy it to a local variable first.",
    ),
    "using": (
        ("CS1656", "CS1654", "CS1657", "CS1655"),
        "'{}' is declared with 'using', which makes it read-only. Leave out 'using' and call Dispose() yourself.",
    ),
    "this": (("CS1604", "CS1604", "CS1605", "CS1605"), "'{}' cannot be changed here."),
    "in": (
        ("CS8331", "CS8332", "CS8329", "CS8330"),
        "'{}' is passed with 'in', which makes it read-only. Pass it with 'ref' to change it.",
    ),
    "ref readonly": (
        ("CS8331", "CS8332", "CS8329", "CS8330"),
        "'{}' gives read-only access. For a component, write through the ValueRW of a RefRW<T>.",
    ),
    "readonly local": (("CS0131", "CS0131", "CS1510", "CS1510"), "'{}' is 'ref readonly'. Leave out 'readonly'."),
    "readonly": (
        ("CS0191", "CS1648", "CS0192", "CS1649"),
        "'{}' is readonly, so only a constructor or its initialiser can change it.",
    ),
    "static readonly": (
        ("CS0198", "CS1650", "CS0199", "CS1651"),
        "'{}' is static and readonly, so only a static constructor or its initialiser can change it.",
    ),
    "copy": (
        ("CS0131", "CS1612", "CS1510", "CS1612"),
        "'{}' gives a copy of the struct, so this change would be lost. "
        "Put the copy in a local variable, change that, and store it back.",
    ),
    "property": (
        ("CS0200", "CS1612", "CS0206", "CS1612"),
        "'{}' gives a copy of the value, and is not a variable. "
        "Put the copy in a local variable, change that, and store it back.",
    ),
    "value": (("CS0131", "CS0131", "CS1510", "CS1510"), "Only a variable, a field or an element can be changed."),
}


def is_readonly_struct(type: Type) -> bool:
    return isinstance(type, NamedType) and "readonly" in type.definition.modifiers


def _name_of(member: Member) -> str:
    return f"{member.owner}[...]" if member.name == "this" else member.name + "(...)" * isinstance(member, Method)


class Variables(Converting):
    def obstacle(self, value: tree.Expression) -> Obstacle | None:
        match value:
            case tree.Wrong() | tree.ArrayElement():
                return None
            case tree.Variable(local=local):
                kind = local.fixed_by or {"in": "in", "ref readonly": "readonly local"}.get(local.ref_kind)
                return Obstacle(kind, local.name) if kind else None
            case tree.FieldAccess(target=target, field=field):
                if "readonly" in field.modifiers and not self.is_constructing(field, target):
                    return Obstacle("static readonly" if field.is_static else "readonly", field.name)
                return self.obstacle_in(target)
            case tree.Choice(by_reference=True):
                return self.obstacle(value.arms[0].value) or self.obstacle(value.otherwise)
            case tree.TupleElement(target=target):
                return self.obstacle_in(target)
            case tree.Call() | tree.PropertyAccess():
                member = value.method if isinstance(value, tree.Call) else value.property
                kind = member.ref_kind or ("copy" if isinstance(value, tree.Call) else "property")
                if "readonly" in member.modifiers and member.is_static:  # A library's constant, such as float3.zero.
                    kind = "static readonly"
                return None if kind == "ref" else Obstacle(kind, _name_of(member))
        return Obstacle("value", "")

    def obstacle_in(self, target: tree.Expression | None) -> Obstacle | None:
        """What keeps the members of this struct from being written. An object's members always can be."""
        found = self.obstacle(target) if target and target.type.is_value else None
        return found and found._replace(is_inside=True)

    def is_constructing(self, member: Member, target: tree.Expression | None) -> bool:
        """Whether this is where a readonly member may be set: in a constructor of its own type, on `this`."""
        method = self.function.method
        if member.owner.definition is not self.owner.definition:
            return False
        if member.is_static:
            return method.name == ".cctor"
        return (method.name == ".ctor" or "init" in method.modifiers) and self.is_this(target)

    def is_this(self, value: tree.Expression | None) -> bool:
        return isinstance(value, tree.Variable) and value.local is self.function.this

    def _refuse(self, value: tree.Expression, obstacle: Obstacle, *, by_reference: bool) -> tree.Expression:
        codes, words = _REFUSALS[obstacle.kind]
        return self.error(value.at, codes[2 * by_reference + obstacle.is_inside], words.format(obstacle.subject))

    def referable(self, value: tree.Expression, modifier: str = "ref") -> tree.Expression:
        """Checks what follows `ref`, `out` or `in`."""
        obstacle = self.obstacle(value)
        if not obstacle:
            return value
        if modifier in ("ref", "out"):
            return self._refuse(value, obstacle, by_reference=True)
        if obstacle.kind in ("value", "copy", "property"):
            return self.error(value.at, "CS8156", "This is not a variable, so it cannot be passed by reference.")
        return value

    def assignable(self, value: tree.Expression) -> tree.Expression:
        """Checks the target of an assignment, and returns what is really written."""
        if isinstance(value, tree.PropertyAccess) and not value.property.ref_kind:
            return self._settable(value)
        obstacle = self.obstacle(value)
        return self._refuse(value, obstacle, by_reference=False) if obstacle else self.not_an_event(value)

    def _settable(self, value: tree.PropertyAccess) -> tree.Expression:
        property, target = value.property, value.target
        setter, constructing = property.setter, self.is_constructing(property, target)
        if property.backing and constructing and (not setter or self.owner.is_value):
            return tree.FieldAccess(value.at, value.type, target, property.backing)
        if "readonly" in property.modifiers and property.is_static:
            return self._refuse(value, Obstacle("static readonly", property.name), by_reference=False)
        if not setter:
            return self.error(value.at, "CS0200", f"'{property}' has no 'set', so it can only be read.")
        if not self.can_use(setter):
            return self.error(value.at, "CS0272", f"The 'set' of '{property}' is private to its type.")
        in_initializer = isinstance(target, tree.Variable) and target.local is self.place.initializing
        if "init" in setter.modifiers and not (constructing or in_initializer):
            return self.error(value.at, "CS8852", f"'{property}' can only be set while its object is being made.")
        if may_change(setter) and (obstacle := self.obstacle_in(target)):
            return self._refuse(value, obstacle, by_reference=False)
        return value

    def receiver(self, target: tree.Expression | None, member: Member) -> tree.Expression | None:
        """A struct's method that could change a read-only variable runs on a copy of it."""
        if target is None or target.type.is_reference or isinstance(member, Field) or not may_change(member):
            return target
        obstacle = self.obstacle(target)
        if not obstacle or obstacle.kind in ("copy", "property", "value"):
            return target
        # The variable of a `foreach` or a `using` is changed by its own methods, but not by those of its fields.
        is_changed = obstacle.kind in ("foreach", "using") and not obstacle.is_inside
        return target if is_changed else retyped(target, target.type)


def may_change(member: Member) -> bool:
    return "readonly" not in member.modifiers and not is_readonly_struct(member.owner)
