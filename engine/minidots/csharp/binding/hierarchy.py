"""Questions about inheritance: what a type derives from, which members it has, and which method a call reaches."""

from collections.abc import Iterator, Sequence

from .builtin import ARRAY, ENUMERABLE, LIST_INTERFACE, OBJECT, READ_ONLY_LIST, VALUE_TYPE
from .symbols import ArrayType, Definition, Member, Method, NamedType, Property, TupleType, Type, TypeParameter


def _direct_supertypes(type: Type) -> list[Type]:
    if isinstance(type, NamedType):
        base = type.base
        return [base, *type.interfaces] if base else [*type.interfaces, *([OBJECT] if type is not OBJECT else [])]
    if isinstance(type, TypeParameter):
        return [*type.constraints[1], VALUE_TYPE if type.is_value else OBJECT]
    if isinstance(type, ArrayType):
        generic = (LIST_INTERFACE, READ_ONLY_LIST, ENUMERABLE) if type.rank == 1 else ()
        return [ARRAY, *[each.of(type.element) for each in generic]]
    return [VALUE_TYPE] if isinstance(type, TupleType) else []


def supertypes(type: Type) -> Sequence[Type]:
    """The type itself, its base classes and all its interfaces, each before those that it inherits."""
    found: list[Type] | None = vars(type).get("supertypes")
    if found is None:
        vars(type)["supertypes"] = [type]  # A constraint such as `T : U, U : T` would never end.
        inherited = [each for direct in _direct_supertypes(type) for each in supertypes(direct)]
        found = vars(type)["supertypes"] = [type, *reversed(dict.fromkeys(reversed(inherited)))]
    return found


def classes(type: Type) -> list[Type]:
    """The type and its base classes, ending with `object`."""
    return [each for each in supertypes(type) if each is type or each.keyword == "class"]


def inherits(type: Type, full_name: str) -> NamedType | None:
    """The supertype with this name, such as "Unity.Entities.ISystem", if there is one."""
    return next((each for each in supertypes(type) if each.full_name == full_name), None)  # type: ignore[return-value]


def is_broken(type: Type) -> bool:
    """Whether one of its bases is unknown. That has been reported, and says nothing about what it inherits."""
    return any("broken" in each.definition.modifiers for each in supertypes(type) if isinstance(each, NamedType))


def searched_for_members(type: Type) -> Sequence[Type]:
    """A class or a struct has an interface's members only by declaring them itself."""
    return supertypes(type) if type.keyword == "interface" or isinstance(type, TypeParameter) else classes(type)


def find_members(type: Type, name: str) -> list[Member]:
    """The members that a name finds in a type, nearest first, without those that are hidden or overridden."""
    found: list[Member] = []
    for each in searched_for_members(type):
        declared = each.members(name)
        if not found:
            found += declared
        elif isinstance(found[0], Method) or name == "this":
            found += [
                member
                for member in declared
                if member.__class__ is found[0].__class__ and not any(same_signature(member, near) for near in found)
            ]
    return found


def same_signature(first: Member, second: Member) -> bool:
    if len(first.parameters) != len(second.parameters):
        return False
    if isinstance(first, Method) and isinstance(second, Method):
        if len(first.type_parameters) != len(second.type_parameters):
            return False
        if first.type_parameters:
            second = second.of(*(first.type_arguments or first.type_parameters))
    pairs = zip(first.parameters, second.parameters, strict=True)
    return all(a.type.erased is b.type.erased and a.modifier == b.modifier for a, b in pairs)


def _counterparts(type: Type, method: Method, prefix: str = "") -> Iterator[Method]:
    """The methods that a type declares with the name and the signature of this one."""
    for member in type.members(prefix + (method.property or method).name):
        candidates = [member.getter, member.setter] if isinstance(member, Property) else [member]
        for each in candidates:
            if isinstance(each, Method) and each.name == method.name and same_signature(method, each):
                yield each


def overridden(method: Method) -> Method | None:
    """The nearest method of a base class with the same signature."""
    return next((each for base in classes(method.owner)[1:] for each in _counterparts(base, method)), None)


def _first_declaration(method: Method) -> Member:
    while "override" in method.modifiers and (above := overridden(method)):
        method = above
    first: Member = method.definition
    return first


def is_virtual(member: Member) -> bool:
    overridable = not member.modifiers.isdisjoint(("virtual", "abstract", "override"))
    return not member.is_static and (overridable or member.owner.keyword == "interface")


def implementation(type: Type, method: Method) -> Method:
    """The method that runs when a virtual or interface method is called on a value of exactly this type."""
    found = _implementing(type, method) if method.owner.keyword == "interface" else method
    if found is None:
        return method
    if is_virtual(found) and found.owner.keyword != "interface":
        first = _first_declaration(found)
        overrides = (each for owner in classes(type) for each in _counterparts(owner, method))
        found = next((each for each in overrides if _first_declaration(each) is first), found)
        if found.library and "override" not in found.modifiers:  # A library type need not say `override`.
            libraries = [each for each in classes(type) if isinstance(each, NamedType) and each.definition.library]
            found = next((each for owner in libraries for each in _counterparts(owner, method)), found)
    return found.of(*method.type_arguments) if method.type_arguments and not found.type_arguments else found


def _implementing(type: Type, method: Method) -> Method | None:
    if method.owner.erased not in [each.erased for each in supertypes(type)]:
        # The value reached this interface through variance, as an IEnumerable<string> is an IEnumerable<object>.
        actual = inherits(type, method.owner.full_name)
        method = actual.version_of(method.definition) if actual else method
    has_it = False
    for owner in classes(type):
        # The search starts at the nearest class that lists the interface, or one that inherits it.
        listed = owner.interfaces if isinstance(owner, NamedType) else []
        has_it = has_it or any(inherits(each, method.owner.full_name) for each in listed)
        if has_it:
            explicit = [each for each in _counterparts(owner, method, ".") if each.interface is method.owner]
            public = [
                each for each in _counterparts(owner, method) if "public" in each.modifiers and not each.is_static
            ]
            if explicit or public:
                return [*explicit, *public][0]
    return None


def is_accessible(modifiers: set[str], owner: Definition, place: Definition | None) -> bool:
    """Whether code inside `place` may use a member of `owner` that has these modifiers."""
    if "public" in modifiers or "internal" in modifiers:
        return True
    while place:
        if place is owner or ("protected" in modifiers and inherits(place.type, owner.full_name)):
            return True
        place = place.outer
    return False


def managed_part(type: Type) -> Type | None:
    """The reference type that keeps a type from being `unmanaged`, if it is or holds one."""
    pending, seen = [type], {type}
    while pending and len(seen) < 10_000:  # A generic struct that holds a larger version of itself never ends.
        each = pending.pop()
        if isinstance(each, TypeParameter):
            if "unmanaged" not in each.constraints[0]:
                return each
        elif each.is_reference:
            return each
        inner: Sequence[Type] = each.parts if isinstance(each, TupleType) else []
        if isinstance(each, NamedType) and not each.definition.library:
            inner = [field.type for field in each.fields]
        pending += [part for part in inner if part not in seen]
        seen.update(inner)
    return None
