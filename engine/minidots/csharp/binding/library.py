"""Turns the library's declarations into symbols, each only when a program first names it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from .. import declarations, syntax
from . import builtin as b
from .headers import Header, TypeSyntax, define
from .scopes import Scope
from .symbols import Definition, Field, Member, Method, Parameter, Property


class LibraryHeader(Header):
    """The `Loader` of a library type. `is_real` says whether the real type may have a member of some name."""

    scope: Scope

    def __init__(
        self, definition: Definition, library: declarations.LibraryType, is_real: Callable[[Definition, str], bool]
    ) -> None:
        super().__init__(definition)
        self.library, self._is_real = library, is_real
        self._read: dict[declarations.Member, Member] = {}
        self._asked: set[str] = set()

    def members(self, name: str) -> Sequence[Member]:
        library = self.library
        if name == "<element>" and library.element:
            library.members.setdefault(name, [declarations.Member(f"{library.element} Element", "")])
        elif name not in library.members:
            if self.definition.keyword in ("enum", "delegate"):
                return super().members(name)
            if library.more and name not in self._asked:
                self._asked.add(name)
                library.more(name)
        return [self._read.get(each) or self._member(each) for each in library.members.get(name, ())]

    def member_names(self) -> Iterable[str]:
        return [*super().member_names(), *(name for name in self.library.members if name != "<element>")]

    def leaves_out(self, name: str) -> bool:
        return not self.library.complete and self._is_real(self.definition, name)

    def _member(self, declared: declarations.Member) -> Member:
        (member,) = self.read(syntax.parse_signature(declared.signature), self.scope)
        if isinstance(member, Field) and declared.call and not member.constant:
            member = _as_property(member, declared)
        for each in (member, *((member.getter, member.setter) if isinstance(member, Property) else ())):
            if each:
                each.library, each.summary = declared, declared.summary
        self._read[declared] = member
        return member


def _as_property(field: Field, declared: declarations.Member) -> Property:
    """A field that runs a function, such as `static readonly float3 zero`, is read as a property is."""
    modifiers = field.modifiers | ({"static", "readonly"} if "const" in field.modifiers else set())
    property = Property(field.name, field.owner, field.type, modifiers, field.file, field.at)
    property.getter = Method("get", field.owner, field.type, modifiers, field.file, field.at)
    property.getter.property = property
    if declared.set:
        property.setter = Method("set", field.owner, b.VOID, modifiers, field.file, field.at)
        property.setter.property, property.setter.parameters = property, [Parameter("value", field.type, field.at)]
    return property


def declare(
    library: declarations.LibraryType,
    namespace: str,
    scope: Scope,
    is_real: Callable[[Definition, str], bool],
    outer: Definition | None = None,
) -> Definition:
    node = syntax.parse_signature(library.header)
    assert isinstance(node, TypeSyntax)
    built_in = None if outer else b.DEFINITIONS.get((f"{namespace}.{library.name}", library.arity))
    definition = built_in or define(node, namespace, scope, outer)
    definition.library = library
    header = LibraryHeader(definition, library, is_real)
    header.scope = header.add_part(node, scope)
    definition.modifiers.add("public")
    for key, nested in library.nested.items():
        definition.nested[key] = declare(nested, namespace, header.scope, is_real, definition)
    return definition
