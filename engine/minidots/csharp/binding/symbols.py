"""Symbols: the types, members and variables that names stand for.

Types are interned, so `is` compares them. A generic type's members are copies of its definition's, with the type
arguments filled in; `Member.definition` leads back to the original, which holds the body.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, Self

from .. import declarations
from ..syntax import tree as syntax

# Where types are interned. One made only of library types is kept for good. One that mentions a program's own type is
# kept in that program's table, so that it is freed with the program.
Home = dict[object, Any]
LIBRARY: Home = {}

TypeArguments = Mapping["TypeParameter", "Type"]


def _interned(key: object, parts: Iterable[Type | Definition], make: Callable[[], Type]) -> Any:
    home = next((part.home for part in parts if part.home is not LIBRARY), LIBRARY)
    found = home.get(key)
    if found is None:
        found = home[key] = make()
        found.home = home
    return found


class Type:
    """A C# type. `keyword` is "class", "struct", "interface", "enum" or "delegate" for a named one."""

    home = LIBRARY
    keyword = ""
    full_name = ""  # Such as "Unity.Collections.NativeArray", without type arguments.
    parts: Sequence[Type] = ()  # The types that it is made from.

    @property
    def is_value(self) -> bool:
        return self.keyword in ("struct", "enum")

    @property
    def is_reference(self) -> bool:
        return self.keyword in ("class", "interface", "delegate")

    @cached_property
    def is_error(self) -> bool:
        """Whether an error has been reported about it already, so that no other should be."""
        return any(part.is_error for part in self.parts)

    @cached_property
    def is_open(self) -> bool:
        """Whether it mentions a type parameter."""
        return any(part.is_open for part in self.parts)

    @cached_property
    def erased(self) -> Type:
        """The same type without the names of tuple elements, which make no difference to what converts or runs."""
        return self._with([part.erased for part in self.parts]) if self.parts else self

    def substitute(self, arguments: TypeArguments) -> Type:
        return self._with([part.substitute(arguments) for part in self.parts]) if self.is_open else self

    def _with(self, parts: Sequence[Type]) -> Type:
        raise NotImplementedError

    def members(self, name: str) -> Sequence[Member]:
        """The members of this name that the type itself declares."""
        return ()

    def __repr__(self) -> str:
        return str(self)


class SpecialType(Type):
    """`void`, the type of an expression that has none yet, or the type of one that is wrong."""

    def __init__(self, name: str, *, is_error: bool = False) -> None:
        self._name, self.is_error = name, is_error

    def __str__(self) -> str:
        return self._name


class TypeParameter(Type):
    """The `T` of a generic type or method. `load` gives its constraints: their keywords and their types."""

    def __init__(self, name: str, home: Home, variance: str | None = None) -> None:
        self.name, self.home, self.variance, self.is_open = name, home, variance, True
        self.load: Callable[[], tuple[Sequence[str], Sequence[Type]]] = lambda: ((), ())

    @cached_property
    def constraints(self) -> tuple[Sequence[str], Sequence[Type]]:
        return self.load()

    @property
    def is_value(self) -> bool:
        return "struct" in self.constraints[0] or "unmanaged" in self.constraints[0]

    @property
    def is_reference(self) -> bool:
        keywords, types = self.constraints
        return "class" in keywords or any(each.keyword == "class" and not self.is_value for each in types)

    def substitute(self, arguments: TypeArguments) -> Type:
        return arguments.get(self, self)

    def __str__(self) -> str:
        return self.name


class ArrayType(Type):
    """`T[]` or `T[,]`. Make one with `array_of`."""

    is_reference = True

    def __init__(self, element: Type, rank: int) -> None:
        self.element, self.rank, self.parts = element, rank, (element,)

    def _with(self, parts: Sequence[Type]) -> Type:
        return array_of(parts[0], self.rank)

    def __str__(self) -> str:
        return f"{self.element}[{',' * (self.rank - 1)}]"


def array_of(element: Type, rank: int = 1) -> ArrayType:
    return _interned((element, rank), [element], lambda: ArrayType(element, rank))  # type: ignore[no-any-return]


class TupleType(Type):
    """`(int, float speed)`. Make one with `tuple_of`."""

    is_value = True

    def __init__(self, elements: tuple[Type, ...], names: tuple[str | None, ...]) -> None:
        self.parts, self.names = elements, names

    @cached_property
    def erased(self) -> Type:
        return tuple_of([part.erased for part in self.parts])

    def _with(self, parts: Sequence[Type]) -> Type:
        return tuple_of(parts, self.names)

    def __str__(self) -> str:
        named = zip(self.parts, self.names, strict=True)
        return "(" + ", ".join(f"{part} {name}" if name else str(part) for part, name in named) + ")"


def tuple_of(elements: Sequence[Type], names: Sequence[str | None] = ()) -> TupleType:
    key = (tuple(elements), tuple(names or [None] * len(elements)))
    return _interned(key, elements, lambda: TupleType(*key))  # type: ignore[no-any-return]


@dataclass(eq=False)
class AttributeUse:
    """`[Name(arguments, Named = value)]`. A value is a constant, a `Type` for `typeof`, or a list of those."""

    type: NamedType
    arguments: list[Any]
    named: dict[str, Any]
    at: syntax.Node


class Attributed:
    """Something that can carry attributes. They are bound on first use, since they may name any constant."""

    load_attributes: Callable[[], list[AttributeUse]] | None = None

    @cached_property
    def attributes(self) -> list[AttributeUse]:
        return self.load_attributes() if self.load_attributes else []

    def attributes_named(self, name: str) -> list[AttributeUse]:
        """The uses of one attribute, named as it is written, such as "BurstCompile"."""
        return [use for use in self.attributes if use.type.name in (name, name + "Attribute")]


class Loader(Protocol):
    """Reads a definition's bases and members from its syntax when they are first needed."""

    def bases(self) -> tuple[NamedType | None, list[NamedType]]: ...
    def underlying(self) -> Type: ...
    def members(self, name: str) -> Sequence[Member]: ...
    def member_names(self) -> Iterable[str]: ...
    def leaves_out(self, name: str) -> bool:
        """Whether the real type may have a member of this name that is not declared here."""


class Definition(Attributed):
    """A declared class, struct, interface, enum or delegate, apart from any type arguments."""

    loader: Loader

    def __init__(self, keyword: str, name: str, namespace: str, home: Home, outer: Definition | None = None) -> None:
        self.keyword, self.name, self.namespace, self.home, self.outer = keyword, name, namespace, home, outer
        self.full_name: str = f"{outer.full_name if outer else namespace}.{name}".lstrip(".")
        self.alias = ""  # The keyword that names it, such as `int`.
        self.own_parameters: list[TypeParameter] = []
        self.modifiers: set[str] = set()
        self.nested: dict[tuple[str, int], Definition] = {}
        self.library: declarations.LibraryType | None = None
        # Each file and declaration of a program's own type. Only a partial type has several.
        self.declarations: list[tuple[str, syntax.Declaration]] = []

    @cached_property
    def parameters(self) -> list[TypeParameter]:
        """The type parameters of the types around it, then its own."""
        return [*(self.outer.parameters if self.outer else ()), *self.own_parameters]

    @cached_property
    def type(self) -> NamedType:
        """The type as its own members see it."""
        return self.of(*self.parameters)

    def of(self, *arguments: Type) -> NamedType:
        made: NamedType = _interned((self, arguments), [self, *arguments], lambda: NamedType(self, arguments))
        return made


class NamedType(Type):
    """A definition with an argument for each of its type parameters. Make one with `Definition.of`."""

    def __init__(self, definition: Definition, arguments: tuple[Type, ...]) -> None:
        self.definition, self.parts = definition, arguments
        self.keyword, self.name, self.full_name = definition.keyword, definition.name, definition.full_name
        self._copies: dict[Member, Any] = {}

    @cached_property
    def arguments(self) -> TypeArguments:
        return dict(zip(self.definition.parameters, self.parts, strict=True))

    def _with(self, parts: Sequence[Type]) -> Type:
        return self.definition.of(*parts)

    @property
    def base(self) -> NamedType | None:
        base = self.definition.loader.bases()[0]
        return base and base.substitute(self.arguments)  # type: ignore[return-value]

    @property
    def interfaces(self) -> list[NamedType]:
        """Those that it lists itself. `hierarchy.supertypes` has the inherited ones too."""
        return [each.substitute(self.arguments) for each in self.definition.loader.bases()[1]]  # type: ignore[misc]

    def members(self, name: str) -> Sequence[Member]:
        found = self.definition.loader.members(name)
        return [self.version_of(member) for member in found] if self.parts else found

    def all_members(self) -> Iterator[Member]:
        for name in list(self.definition.loader.member_names()):
            yield from self.members(name)

    @cached_property
    def fields(self) -> list[Field]:
        """The instance fields that it declares, in order, with those behind automatic properties."""
        library = self.definition.library
        names = self.definition.loader.member_names()
        if library:  # Only fields have to be parsed, and they are the members that run nothing.
            declared = library.members.items()
            names = [name for name, members in declared if any(each.attribute and not each.call for each in members)]
        found = [each for name in list(names) for each in self.members(name) if isinstance(each, Field)]
        return [each for each in found if not each.is_static]

    def version_of(self, member: Member) -> Any:
        """This type's copy of a member of its definition."""
        if self is self.definition.type:
            return member
        if member not in self._copies:
            made = self._copies[member] = copy(member)
            made.owner = self
            made.fill_in(self.arguments)
        return self._copies[member]

    def __str__(self) -> str:
        definition = self.definition
        if definition.full_name == "System.Nullable":
            return f"{self.parts[0]}?"
        own = len(definition.own_parameters)
        name = definition.alias or self.name
        if own:
            name += f"<{', '.join(map(str, self.parts[-own:]))}>"
        outer = definition.outer
        return f"{outer.of(*self.parts[: len(outer.parameters)])}.{name}" if outer else name


class Member(Attributed):
    """A field, property or method. `type` is what it holds or returns; `ref_kind` is "", "ref" or "ref readonly"."""

    def __init__(
        self, name: str, owner: NamedType, type: Type, modifiers: Iterable[str], file: str, at: syntax.Node
    ) -> None:
        self.name, self.owner, self.type, self.modifiers = name, owner, type, set(modifiers)
        self.file, self.at = file, at
        self.is_static = "static" in self.modifiers or "const" in self.modifiers
        self.definition: Any = self  # A member of the same class.
        self.ref_kind = ""
        self.summary = ""  # What its `///` comment or its library's declaration says.
        self.parameters: Sequence[Parameter] = ()
        self.library: declarations.Member | None = None
        # The interface of an explicit implementation. Such a member is listed under a dot and its name.
        self.interface: Type | None = None

    def fill_in(self, arguments: TypeArguments) -> None:
        """Replaces type parameters in a fresh copy."""
        self.type = self.type.substitute(arguments)
        self.interface = self.interface and self.interface.substitute(arguments)
        self.parameters = [each.of_type(each.type.substitute(arguments)) for each in self.parameters]

    def substitute(self, arguments: TypeArguments) -> Self:
        if not self.owner.is_open:
            return self
        return self.owner.substitute(arguments).version_of(self.definition)  # type: ignore[attr-defined,no-any-return]

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"


class Field(Member):
    """A field, a constant, an enum's member or an event."""

    # For a constant, gives its `tree.Constant`.
    constant: Callable[[], Any] | None = None
    # The syntax after `=`, and once bodies are bound a static or instance method that gives its value.
    value: syntax.Expression | None = None
    initializer: Method | None = None
    # The automatic property that it stands behind. It is then listed under `<Name>`, which no program can write.
    property: Property | None = None

    def fill_in(self, arguments: TypeArguments) -> None:
        super().fill_in(arguments)
        self.initializer = self.initializer and self.owner.version_of(self.initializer)


@dataclass(eq=False)
class Parameter(Attributed):
    """`modifier` is "", "ref", "in" or "out". `default` gives the typed tree of an optional parameter's value."""

    name: str
    type: Type
    at: syntax.Node
    modifier: str = ""
    is_params: bool = False
    default: Callable[[], Any] | None = None
    load_attributes: Callable[[], list[AttributeUse]] | None = None

    def of_type(self, type: Type) -> Parameter:
        return self if type is self.type else replace(self, type=type)

    def __str__(self) -> str:
        return f"{'params' if self.is_params else self.modifier} {self.type} {self.name}".lstrip()


class Method(Member):
    """A method, constructor (`.ctor`), operator, accessor, local function or lambda."""

    type_parameters: Sequence[TypeParameter] = ()
    type_arguments: tuple[Type, ...] = ()
    is_extension = False
    property: Property | None = None  # For an accessor, the definition of its property.
    enclosing: Method | None = None  # For a local function or a lambda, the function around it.
    source: syntax.Block | syntax.Expression | None = None
    body: Any = None  # A `tree.Body`, on the definition only.

    def of(self, *type_arguments: Type) -> Method:
        """This generic method with its type arguments filled in."""
        made = copy(self)
        made.type_arguments = type_arguments
        made.fill_in(dict(zip(self.type_parameters, type_arguments, strict=True)))
        return made

    def substitute(self, arguments: TypeArguments) -> Self:
        if not self.type_arguments:
            return super().substitute(arguments)
        owner: Any = self.owner.substitute(arguments)
        filled = [each.substitute(arguments) for each in self.type_arguments]
        return owner.version_of(self.definition).of(*filled)  # type: ignore[no-any-return]

    def __str__(self) -> str:
        if self.property:
            return str(self.property)
        generic = self.type_arguments or self.type_parameters
        name = self.owner.name if self.name == ".ctor" else self.name
        name += f"<{', '.join(map(str, generic))}>" if generic else ""
        prefix = "" if self.enclosing or self.name == ".ctor" else f"{self.owner}."
        return f"{prefix}{name}({', '.join(map(str, self.parameters))})"


class Property(Member):
    """A property, or an indexer, which is named `this`."""

    getter: Method | None = None
    setter: Method | None = None
    backing: Field | None = None

    def fill_in(self, arguments: TypeArguments) -> None:
        super().fill_in(arguments)
        self.getter = self.getter and self.owner.version_of(self.getter)
        self.setter = self.setter and self.owner.version_of(self.setter)
        self.backing = self.backing and self.owner.version_of(self.backing)


@dataclass(eq=False)
class Local:
    """A local variable, a parameter, `this`, or a temporary of the binder's, which has no name."""

    name: str
    type: Type
    function: Method | None
    # "", or "ref", "in", "out" or "ref readonly" if it stands for another variable. A struct's `this` is "ref".
    ref_kind: str = ""
    # "foreach", "using" or "this" if it cannot be assigned to.
    fixed_by: str = ""
    constant: Any = None
    is_captured: bool = False  # A lambda or a local function uses it.
    is_referenced: bool = False  # Lowering has found that something points at it, so it has to be a place.
    starts_unset: bool = False  # No `tree.Declare` gives it its first value.
    at: syntax.Node = field(default_factory=syntax.Node)
