"""Checks declarations against each other: names used twice, overrides, interfaces, and what may stand where."""

from collections.abc import Iterator, Sequence

from . import builtin as b
from .conversions import standard
from .headers import Header, TypeSyntax
from .hierarchy import classes, implementation, is_broken, is_virtual, overridden, same_signature, supertypes
from .scopes import Scope
from .symbols import Definition, Field, Member, Method, NamedType, Property, TupleType, Type

_PAIRED = {"==": "!=", "<": ">", "<=": ">=", "true": "false"}
_PAIRED |= {second: first for first, second in _PAIRED.items()}


def may_join(definition: Definition, node: TypeSyntax, keyword: str, scope: Scope) -> bool:
    """Whether a second declaration of a name is another part of the same type."""
    file, first = definition.declarations[0]
    partial = ["partial" in each.modifiers for each in (first, node)]
    if not any(partial):
        code = "CS0102" if definition.outer else "CS0101"
        scope.error(node, code, f"'{node.name}' is declared already, at {file} line {first.line}. Rename one of them.")
    elif keyword != definition.keyword:
        scope.error(node, "CS0261", f"Another part of '{node.name}' is a {definition.keyword}.")
    elif not all(partial):
        where = (scope.file, node) if partial[0] else (file, first)
        scope.table.report.error(*where, "CS0260", f"Every part of '{node.name}' has to say 'partial'.")
    return any(partial) and keyword == definition.keyword


def check_type(header: Header) -> None:
    _Checker(header).run()


def methods_of(member: Member) -> list[Method]:
    found = [member.getter, member.setter] if isinstance(member, Property) else [member]
    return [each for each in found if isinstance(each, Method)]


class _Checker:
    def __init__(self, header: Header) -> None:
        self.header, self.definition, self.type = header, header.definition, header.definition.type
        self.node, self.scope = header.parts[0]

    def error(self, member: Member, code: str, message: str) -> None:
        self.scope.table.report.error(member.file, member.at, code, message)

    def run(self) -> None:
        definition = self.definition
        _evaluate(definition.attributes, [each.constraints for each in definition.own_parameters])
        for members in self.header.table.values():
            self._check_clashes(members)
            for member in list(members):
                self._check_member(member)
        if definition.keyword in ("class", "struct") and not is_broken(self.type):
            self._check_implemented()
        base = self.type.base
        if base and _is_public(self.type) and not _is_public(base):
            self.scope.error(self.node, "CS0060", f"'{self.type}' is public, so its base '{base}' has to be too.")

    def _check_clashes(self, members: list[Member]) -> None:
        # A partial method's declaration gives way to its body.
        for each in [x for x in members if "partial" in x.modifiers and isinstance(x, Method) and not x.source]:
            if any(other is not each and same_signature(each, other) for other in members):
                members.remove(each)
        seen: dict[object, Member] = {}
        for member in members:
            shape = tuple((each.type.erased, bool(each.modifier)) for each in member.parameters)
            is_conversion = member.name in ("operator implicit", "operator explicit")
            key = (shape, len(getattr(member, "type_parameters", ())), member.interface, is_conversion and member.type)
            is_overloadable = isinstance(member, Method) or member.name == "this"
            if member is not members[0] and not (is_overloadable and type(member) is type(members[0])):
                if not member.name.startswith("<") and not member.interface:
                    self.error(member, "CS0102", f"'{self.type}' has a '{member.name}' already. Rename one of them.")
            elif seen.setdefault(key, member) is not member and not any(each.is_error for each, _ in shape):
                self.error(member, "CS0111", f"'{member}' is declared already. Change its name or its parameters.")

    def _check_member(self, member: Member) -> None:
        definition = self.definition
        _evaluate(member.attributes, [each.constraints for each in getattr(member, "type_parameters", ())])
        self._check_parameters(member)
        if member.name == definition.name and definition.keyword != "enum":
            fix = "A constructor has no return type." if isinstance(member, Method) else "Call it 'Value', for example."
            self.error(member, "CS0542", f"A member cannot have the name of its type. {fix}")
        elif (member.name, 0) in definition.nested:
            self.error(member, "CS0102", f"'{self.type}' has a type called '{member.name}' already.")
        if "static" in definition.modifiers and not member.is_static and not member.name.startswith("<"):
            code = "CS0710" if member.name == ".ctor" else "CS0708"
            self.error(member, code, f"'{self.type}' is static, so all its members have to be.")
        partner = _PAIRED.get(member.name.removeprefix("operator "))
        if partner and not self.type.members(f"operator {partner}"):
            self.error(member, "CS0216", f"A type with '{member.name}' needs 'operator {partner}' too.")
        if isinstance(member, Field):
            self._check_field(member)
        for method in methods_of(member):
            self._check_method(member, method)
        self._check_visible(member)

    def _check_parameters(self, member: Member) -> None:
        report, after_default = self.scope.table.report, False
        for parameter in member.parameters:
            _evaluate(parameter.attributes, parameter.default and parameter.default())
            if after_default and not parameter.default and not parameter.is_params:
                report.error(member.file, parameter.at, "CS1737", "Parameters with a default have to come last.")
            if parameter.is_params and parameter is not member.parameters[-1]:
                report.error(member.file, parameter.at, "CS0231", "A 'params' parameter has to be the last.")
            after_default = after_default or bool(parameter.default)

    def _check_field(self, field: Field) -> None:
        _evaluate(field.constant and field.constant())
        if field.is_static:
            return
        if self.definition.keyword == "interface" and "event" not in field.modifiers:
            self.error(field, "CS0525", "An interface cannot have fields. Declare a property instead.")
        elif "readonly" in self.definition.modifiers and "readonly" not in field.modifiers and not field.property:
            self.error(field, "CS8340", f"'{self.type}' is readonly, so '{field.name}' has to be too.")
        elif self.type.is_value and _holds(field.type, self.definition):
            self.error(field, "CS0523", f"Through '{field.name}', '{self.type}' would hold itself, and never end.")

    def _check_method(self, member: Member, method: Method) -> None:
        definition, modifiers = self.definition, method.modifiers
        has_code = method in self.header.code
        is_declaration = not modifiers.isdisjoint(("abstract", "extern", "partial"))
        needs_code = definition.keyword in ("class", "struct") and not is_declaration
        if "abstract" in modifiers and has_code:
            self.error(member, "CS0500", f"'{member}' is abstract, so it cannot have a body.")
        elif "abstract" in modifiers and definition.keyword == "class" and "abstract" not in definition.modifiers:
            self.error(member, "CS0513", f"'{member}' is abstract, so '{self.type}' has to be too.")
        elif not has_code and needs_code:
            self.error(member, "CS0501", f"'{member}' needs a body in braces.")
        if definition.keyword == "struct" and not modifiers.isdisjoint(("virtual", "abstract")):
            self.error(member, "CS0106", "Nothing can inherit from a struct, so its members cannot be virtual.")
        elif definition.keyword == "class" and is_virtual(method) and not _is_shared(member.modifiers):
            self.error(member, "CS0621", f"'{member}' is private, so it cannot be virtual. Make it 'protected'.")
        elif "override" in modifiers and not is_broken(self.type):
            self._check_override(member, method)
        if method.is_extension and not (method.is_static and "static" in definition.modifiers):
            code = "CS1106" if method.is_static else "CS1105"
            at = self.node if method.is_static else member.at
            self.scope.error(at, code, "An extension method has to be static, and in a static class.")

    def _check_override(self, member: Member, method: Method) -> None:
        above = overridden(method)
        if not above:
            bases = [each for each in classes(self.type)[1:] if isinstance(each, NamedType)]
            if any(each.definition.loader.leaves_out(member.name) and not each.members(member.name) for each in bases):
                self.error(member, "CW0100", f"Overriding '{member.name}' is valid in Unity, but does not run here.")
            elif not any(each.type.is_error for each in method.parameters):
                fix = "Check its name and parameters, or leave out 'override'."
                self.error(member, "CS0115", f"No base of '{self.type}' has a '{member.name}' like this one. {fix}")
        elif "sealed" in above.modifiers:
            self.error(member, "CS0239", f"'{above}' is sealed, so it cannot be overridden.")
        elif not is_virtual(above):
            self.error(member, "CS0506", f"'{above}' is not virtual, so it cannot be overridden.")
        elif ("public" in above.modifiers) != ("public" in method.modifiers):
            level = "public" if "public" in above.modifiers else "protected"
            self.error(member, "CS0507", f"'{above}' is {level}, so its override has to be too.")
        elif not _returns_alike(method, above):
            self.error(member, "CS0508", f"'{member}' has to return '{above.type}', as the one that it overrides does.")

    def _required(self) -> Iterator[tuple[Member, Method]]:
        for owner in supertypes(self.type)[1:]:
            if not isinstance(owner, NamedType):
                continue
            is_interface = owner.keyword == "interface"
            if is_interface or (
                "abstract" in owner.definition.modifiers and "abstract" not in self.definition.modifiers
            ):
                for member in owner.all_members():
                    for method in methods_of(member):
                        has_default = method.source or (method.library and method.library.call)
                        if "abstract" in method.modifiers or (
                            is_interface and not has_default and not method.is_static
                        ):
                            yield member, method

    def _check_implemented(self) -> None:
        for member, method in self._required():
            found, owner = implementation(self.type, method), method.owner
            is_inherited_library = any(
                owner in supertypes(each)
                for each in classes(self.type)
                if getattr(each.definition, "library", None)  # type: ignore[attr-defined]
            )
            if owner.keyword != "interface":
                if "abstract" in found.modifiers:
                    fix = f"Add it with '{'public' if 'public' in method.modifiers else 'protected'} override'."
                    self.scope.error(self.node, "CS0534", f"'{self.type}' lacks '{member}', which is abstract. {fix}")
            elif found is not method:
                if not _returns_alike(found, method):
                    self.scope.error(self.node, "CS0738", f"'{found}' has to return '{method.type}' for '{owner}'.")
            elif not is_inherited_library:
                near = [x for each in self.type.members(member.name) for x in methods_of(each) if x.name == method.name]
                if alike := [each for each in near if same_signature(each, method)]:
                    code, fix = ("CS0736", "not be static") if alike[0].is_static else ("CS0737", "be 'public'")
                    self.scope.error(self.node, code, f"'{member.name}' implements '{owner}', so it has to {fix}.")
                else:
                    message = f"'{self.type}' is an '{owner}', so it needs a public '{member}'."
                    self.scope.error(self.node, "CS0535", message)

    def _check_visible(self, member: Member) -> None:
        if member.modifiers.isdisjoint(("public", "protected")) or not _is_public(self.type):
            return
        own = "CS0052" if isinstance(member, Field) else "CS0053" if isinstance(member, Property) else "CS0050"
        for code, type in [(own, member.type), *(("CS0051", each.type) for each in member.parameters)]:
            if not _is_public(type):
                self.error(member, code, f"'{member.name}' is public, so '{type}' has to be 'public' too.")


def _evaluate(*_: object) -> None:
    """Its arguments are bound on first use, and have to be used so that their errors are found."""


def _is_shared(modifiers: set[str]) -> bool:
    return not modifiers.isdisjoint(("public", "protected", "internal"))


def _is_public(type: Type) -> bool:
    definition = type.definition if isinstance(type, NamedType) else None
    while definition:
        is_in_interface = definition.outer and definition.outer.keyword == "interface"
        if definition.modifiers.isdisjoint(("public", "protected")) and not is_in_interface:
            return False
        definition = definition.outer
    return all(map(_is_public, type.parts))


def _returns_alike(method: Method, above: Method) -> bool:
    if method.type_parameters:
        above = above.of(*method.type_parameters)
    return method.type is above.type or (
        b.VOID not in (method.type, above.type) and standard(method.type, above.type) == "same"
    )


def _holds(type: Type, definition: Definition) -> bool:
    """Whether a value of this type has the struct somewhere inside it."""
    pending, seen = [type], {type}
    while pending and len(seen) < 10_000:
        each = pending.pop()
        inner: Sequence[Type] = each.parts if isinstance(each, TupleType) or b.inside_nullable(each) else ()
        if isinstance(each, NamedType) and each.keyword == "struct" and not each.definition.library:
            if each.definition is definition:
                return True
            inner = [field.type for field in each.fields]
        pending += [part for part in inner if part not in seen]
        seen.update(inner)
    return False
