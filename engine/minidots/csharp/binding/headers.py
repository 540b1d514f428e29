"""Reads a type's bases and the signatures of its members. A program's types and the library's are read alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ..syntax import tree as syntax
from . import builtin as b
from . import missing, tree
from .bodies.context import wrong
from .bodies.members import Binder, attributes_of, read_constraints, read_method, read_parameters, ref_kind_of
from .scopes import ParameterScope, Scope, TypeScope
from .symbols import Definition, Field, Member, Method, NamedType, Parameter, Property, Type, TypeParameter

TypeSyntax = syntax.TypeDeclaration | syntax.Enum | syntax.Delegate
ACCESS = frozenset(("public", "private", "protected", "internal"))
_DEFAULT_BASES = {"class": b.OBJECT, "struct": b.VALUE_TYPE, "enum": b.ENUM, "delegate": b.DELEGATE}


def keyword_of(node: TypeSyntax) -> str:
    if isinstance(node, syntax.TypeDeclaration):
        return "class" if node.keyword == "record" else node.keyword
    return "enum" if isinstance(node, syntax.Enum) else "delegate"


def type_parameters_of(node: TypeSyntax) -> Sequence[syntax.TypeParameter]:
    return () if isinstance(node, syntax.Enum) else node.type_parameters


def define(node: TypeSyntax, namespace: str, scope: Scope, outer: Definition | None) -> Definition:
    definition = Definition(keyword_of(node), node.name, namespace, scope.table.home, outer)
    parameters = type_parameters_of(node)
    definition.own_parameters = [TypeParameter(each.name, definition.home, each.variance) for each in parameters]
    return definition


class Header:
    """The `Loader` of a type that is read from syntax. A partial type has several parts."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.parts: list[tuple[TypeSyntax, Scope]] = []
        # Each method that has code to bind, with the scope in which to bind it.
        self.code: dict[Method, Scope] = {}
        self._bases: tuple[NamedType | None, list[NamedType]] | None = None
        definition.loader = self

    def add_part(self, node: TypeSyntax, outer: Scope) -> Scope:
        definition, scope = self.definition, TypeScope(outer, self.definition)
        self.parts.append((node, scope))
        definition.modifiers.update(node.modifiers)
        if definition.keyword not in ("class", "interface"):
            definition.modifiers.add("sealed")
        if not isinstance(node, syntax.Enum):
            read_constraints(definition.own_parameters, node.constraints, scope)
        readers = [attributes_of(part.attributes, inside, definition.type) for part, inside in self.parts]
        definition.load_attributes = lambda: [use for reader in readers for use in reader()]
        return scope

    def bases(self) -> tuple[NamedType | None, list[NamedType]]:
        if self._bases is None:
            default = None if self.definition is b.OBJECT.definition else _DEFAULT_BASES.get(self.definition.keyword)
            self._bases = default, []  # This is the answer while the real one is being worked out.
            found = [each for node, scope in self.parts for each in self._listed_bases(node, scope)]
            base = next((each for each in found if each.keyword == "class"), default)
            self._bases = base, list(dict.fromkeys(each for each in found if each.keyword == "interface"))
        return self._bases

    def _listed_bases(self, node: TypeSyntax, inside: Scope) -> Iterator[NamedType]:
        definition = self.definition
        scope = ParameterScope(inside.parent or inside, definition.own_parameters)
        scope.definition = definition
        for index, written in enumerate(node.bases if isinstance(node, syntax.TypeDeclaration) else ()):
            type = scope.type(written)
            if type.is_error:
                definition.modifiers.add("broken")  # What it would inherit is unknown, so no name is reported missing.
            elif type.keyword != "interface" and definition.keyword != "class":
                scope.error(
                    written, "CS0527", f"A {definition.keyword} can only list interfaces, and '{type}' is not one."
                )
            elif not isinstance(type, NamedType) or not type.definition.modifiers.isdisjoint(("sealed", "static")):
                scope.error(written, "CS0509", f"Nothing can inherit from '{type}', since it is sealed or a struct.")
            elif type.keyword == "class" and index:
                is_second = scope.type(node.bases[0]).keyword == "class"  # type: ignore[union-attr]
                scope.error(
                    written, "CS1721" if is_second else "CS1722", "A class has one base class, and it comes first."
                )
            elif _reaches(type, definition):
                scope.error(
                    node, "CS0146" if type.keyword == "class" else "CS0529", f"'{node.name}' inherits from itself."
                )
            else:
                yield type

    def underlying(self) -> Type:
        return self._underlying

    @cached_property
    def _underlying(self) -> Type:
        node, scope = self.parts[0]
        type = scope.type(node.base) if isinstance(node, syntax.Enum) and node.base else b.INT
        if type not in b.INTEGERS or type is b.CHAR:
            scope.error(node, "CS1008", "An enum is stored as an integer type, such as byte or int.")
            return b.INT
        return type

    def members(self, name: str) -> Sequence[Member]:
        return self.table.get(name, ())

    def member_names(self) -> Iterable[str]:
        return self.table

    def leaves_out(self, name: str) -> bool:
        return False

    @cached_property
    def table(self) -> dict[str, list[Member]]:
        table: dict[str, list[Member]] = {}
        for node, scope in self.parts:
            for member in self._members_of(node, scope):
                table.setdefault("." * bool(member.interface) + member.name, []).append(member)
        definition = self.definition
        if definition.keyword == "class" and ".ctor" not in table and not definition.library:
            node, scope = self.parts[0]
            if "static" not in definition.modifiers:
                table[".ctor"] = [self._with_code(self._method(".ctor", b.VOID, ["public"], node, scope), scope)]
        return table

    def _members_of(self, node: TypeSyntax, scope: Scope) -> Iterator[Member]:
        if isinstance(node, syntax.Enum):
            yield from self._enum_members(node, scope)
        elif isinstance(node, syntax.Delegate):
            invoke, _ = read_method(node, self.definition.type, scope)
            invoke.name, invoke.modifiers, invoke.is_static = "Invoke", {"public"}, False
            yield invoke
        else:
            for each in node.members:
                yield from self.read(each, scope)

    def _enum_members(self, node: syntax.Enum, scope: Scope) -> Iterator[Member]:
        type = self.definition.type
        counted_from: tuple[Field | None, int] = None, -1
        for index, each in enumerate(node.members):
            field = Field(each.name, type, type, ["public", "const"], scope.file, each)
            if each.value:
                counted_from = field, index
                self._make_constant(field, each.value, scope)
            else:
                field.constant = self._counted(field, scope, counted_from[0], index - counted_from[1])
            yield field

    def _counted(self, field: Field, scope: Scope, start: Field | None, steps: int) -> Callable[[], tree.Expression]:
        def constant() -> tree.Expression:
            value = (getattr(start.constant(), "value", 0) if start and start.constant else -1) + steps
            if value not in b.range_of(self.underlying()):
                scope.error(
                    field.at, "CS0543", f"'{field.name}' would be {value}, which '{self.underlying()}' cannot hold."
                )
            return tree.Constant(field.at, field.type, value)

        return constant

    def _make_constant(self, field: Field, node: syntax.Expression, scope: Scope) -> None:
        found: list[tree.Expression | None] = []

        def constant() -> tree.Expression:
            if not found:
                found.append(None)
                found[0] = Binder.outside_bodies(scope, field.owner, node).constant_of(field, node)
            if found[0] is None:
                scope.error(field.at, "CS0110", f"The value of '{field.name}' depends on itself.")
            return found[0] or wrong(node)

        field.constant = constant

    def _modifiers(self, node: syntax.Declaration) -> set[str]:
        is_public = self.definition.library or self.definition.keyword == "interface"
        return {*node.modifiers, *(["public"] if is_public and ACCESS.isdisjoint(node.modifiers) else [])}

    def _method(self, name: str, type: Type, modifiers: Iterable[str], at: syntax.Node, scope: Scope) -> Method:
        return Method(name, self.definition.type, type, modifiers, scope.file, at)

    def _with_code(self, method: Method, scope: Scope) -> Method:
        self.code[method] = scope
        return method

    def read(self, node: syntax.Declaration, scope: Scope) -> Iterator[Member]:
        """The members that one declaration makes."""
        owner, modifiers = self.definition.type, self._modifiers(node)
        members: list[Member] = []
        match node:
            case syntax.Field():
                members += [self._field(node, each, scope) for each in node.declarators]
            case syntax.Property() | syntax.Indexer():
                property = self._property(node, scope)
                members += [property, property.backing] if property.backing else [property]
            case syntax.Method():
                method, scope = read_method(node, owner, scope)
                method.modifiers, method.interface = modifiers, scope.type(node.interface) if node.interface else None
                members.append(self._with_code(method, scope) if node.body else method)
            case syntax.Constructor() | syntax.Operator() | syntax.Conversion():
                type = b.VOID if isinstance(node, syntax.Constructor) else scope.type(node.returns)
                method = self._method(_special_name(node), type, modifiers, node, scope)
                method.parameters, method.source = read_parameters(node.parameters, owner, scope), node.body
                members.append(self._with_code(method, scope) if node.body else method)
        for member in members:
            member.load_attributes = member.load_attributes or attributes_of(node.attributes, scope, owner)
            member.summary = node.summary
            yield member

    def _field(self, node: syntax.Field, declarator: syntax.Declarator, scope: Scope) -> Field:
        owner = self.definition.type
        type = scope.refuse(node, missing.feature("pointers")) if "fixed" in node.modifiers else scope.type(node.type)
        field = Field(declarator.name, owner, type, self._modifiers(node), scope.file, declarator)
        if "const" not in node.modifiers:
            self._initialize(field, declarator.value, scope)
        elif declarator.value:
            self._make_constant(field, declarator.value, scope)
        elif not self.definition.library:
            scope.error(declarator, "CS0145", f"'{field.name}' is 'const', so it needs '=' and a value.")
        return field

    def _initialize(self, field: Field, value: syntax.Expression | None, scope: Scope) -> None:
        """An initialiser becomes a static method, since it cannot use the object either."""
        if value:
            modifiers = ["static"] if field.is_static else ["static", "instance"]
            field.value, field.initializer = (
                value,
                self._method("<initializer>", field.type, modifiers, field.at, scope),
            )
            self._with_code(field.initializer, scope).source = value

    def _property(self, node: syntax.Property | syntax.Indexer, scope: Scope) -> Property:
        definition, modifiers = self.definition, self._modifiers(node)
        name = node.name if isinstance(node, syntax.Property) else "this"
        type = scope.refuse(node, missing.feature("accessors")) if "event" in modifiers else scope.type(node.type)
        property = Property(name, definition.type, type, modifiers, scope.file, node)
        property.ref_kind, property.interface = (
            ref_kind_of(node.type),
            scope.type(node.interface) if node.interface else None,
        )
        if isinstance(node, syntax.Indexer):
            property.parameters = read_parameters(node.parameters, definition.type, scope)
        is_declaration = definition.library or definition.keyword == "interface" or "abstract" in modifiers
        if isinstance(node, syntax.Property) and not is_declaration and not any(each.body for each in node.accessors):
            property.backing = Field(f"<{name}>", definition.type, type, {"static"} & modifiers, scope.file, node)
            property.backing.property = property
            self._initialize(property.backing, node.value, scope)
        elif isinstance(node, syntax.Property) and node.value:
            scope.error(node, "CS8050", "Only a property with a bare 'get;' can have an initialiser.")
        for each in node.accessors if "event" not in modifiers else ():
            self._accessor(property, each, scope)
        return property

    def _accessor(self, property: Property, node: syntax.Accessor, scope: Scope) -> None:
        is_getter = node.keyword == "get"
        inherited = property.modifiers if ACCESS.isdisjoint(node.modifiers) else property.modifiers - ACCESS
        modifiers = {
            *inherited,
            *node.modifiers,
            node.keyword,
            *(["readonly"] if is_getter and property.backing else []),
        }
        method = self._method(
            "get" if is_getter else "set", property.type if is_getter else b.VOID, modifiers, node, scope
        )
        method.property, method.interface, method.source = property, property.interface, node.body
        method.parameters = [*property.parameters, *([] if is_getter else [Parameter("value", property.type, node)])]
        if is_getter:
            property.getter, method.ref_kind = method, property.ref_kind
        else:
            property.setter = method
        if node.body or property.backing:
            self._with_code(method, scope)


def _special_name(node: syntax.Constructor | syntax.Operator | syntax.Conversion) -> str:
    if isinstance(node, syntax.Constructor):
        return ".cctor" if "static" in node.modifiers else ".ctor"
    if isinstance(node, syntax.Operator):
        return f"operator {node.operator}"
    return "operator implicit" if node.implicit else "operator explicit"


def _reaches(type: NamedType, definition: Definition) -> bool:
    """Whether a type is, or inherits from, this definition."""
    pending, seen = [type.definition], set()
    while pending and definition not in seen:
        if (each := pending.pop()) not in seen:
            seen.add(each)
            base, interfaces = each.loader.bases()
            pending += [other.definition for other in (base, *interfaces) if other]
    return definition in seen
