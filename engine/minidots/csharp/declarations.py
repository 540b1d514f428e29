"""How a library type is declared to the C# compiler: its signature, one sentence, and the Python that it becomes.

`dotnet/` and `unity/` are written in this form, and the binder, the editor and the API page all read the result:

    api = Namespace("Unity.Entities")
    manager = api.type("struct EntityManager", "Creates entities and changes them.", handle=True)

    @manager.member("T GetComponentData<T>(Entity entity) where T : unmanaged, IComponentData")
    def _get(world, T, entity):
        '''Gives a copy of the entity's component.'''
        return world.get(entity, T)

A signature is C#, is public unless it says otherwise, and may name a type of any declared namespace without a `using`.
It is parsed only when a program names that member, so a large library costs little.

An implementation is called with, in order:

1. `this`, unless the member is static or a constructor. It is a place (see `minidots.values`) if `mutates` is set.
2. The type arguments of the declaring type, for a constructor or a static member. With `typed`, any member gets them.
3. The method's own type arguments. Each is the engine's Python type, or a `TypeInfo` if `described` or
   `typed` is set.
4. The arguments, all by position and with defaults filled in. `ref` and `out` ones are places, `in` ones are values,
   and a `params` one is a list. A setter takes the new value last.

A type need not implement an interface's member that has a `call`, unless its signature says `abstract`. The `call` is
also what runs for a library's value that does not declare the member itself.

A constructor returns the new value, and a member declared `ref T` returns a place. The exception is the constructor of
a class that has a `python` class: it is given the new object as `this` and fills it in, so that programs can inherit.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

Implementation = Callable[..., Any]
F = TypeVar("F", bound=Implementation)

_TYPE_NAME = re.compile(r"\b(?:struct|class|interface|enum|delegate .+?) (\w+)(?:<([^>]*)>)?(?=\s*(?:[:({]|where|$))")
_OPERATOR = re.compile(r"\b(implicit|explicit)? ?operator\b ?([^\w\s(]*)")
_MEMBER_NAME = re.compile(r"(\w+)(?:<[\w, ]*>)?(?:\(|\[(?![\],])| \{| =|$)")


@dataclass(eq=False, slots=True)
class Member:
    """A field, constant, property, indexer, method, constructor or operator of a library type."""

    signature: str
    summary: str
    # What a call runs, or what reading a property or an indexer runs. An interface's members have none.
    call: Implementation | None = None
    set: Implementation | None = None
    # For a field, the attribute of the Python value that holds it. For a virtual or interface member, the name of the
    # Python method that an override becomes, so that the library can call it.
    attribute: str | None = None
    mutates: bool = False
    described: bool = False
    typed: bool = False
    # Whether it needs the managed heap, so that Burst refuses it.
    managed: bool = False


@dataclass(eq=False)
class LibraryType:
    """A struct, class, interface, enum or delegate. An enum's signature lists its members: `enum Side { A, B = 4 }`."""

    header: str
    summary: str
    # The class of its values, or for a generic type a function from the type arguments' Python types to that class.
    # A struct whose class has a layout can be a field of a component.
    python: Any = None
    # A struct that only points at something, such as a NativeArray. Its Python value is an object that copies share,
    # so its setters need no place. Its default value is None, unless `default` makes another from the type arguments.
    handle: bool = False
    default: Implementation | None = None
    # The C# type that `foreach` yields, and a function from the value to a Python iterable if it is not one itself.
    element: str | None = None
    iterate: Implementation | None = None
    # Called as `declare(symbol, cls)` for each of a program's types that implements this interface or inherits this
    # class, in place of `@struct` for a struct that has a layout. It returns the class to use.
    declare: Implementation | None = None
    # Whether every member that Unity's type has is declared, so that any other name is the learner's mistake.
    complete: bool = False
    name: str = field(init=False)
    arity: int = field(init=False)
    members: dict[str, list[Member]] = field(init=False, default_factory=dict)
    nested: dict[tuple[str, int], "LibraryType"] = field(init=False, default_factory=dict)
    # Called once with a name that `members` lacks, to add members that are too many to list, such as swizzles.
    more: Callable[[str], None] | None = None

    def __post_init__(self) -> None:
        found = _TYPE_NAME.search(self.header)
        assert found, f"This is not a type's header: {self.header}"
        self.name, self.arity = found[1], len(found[2].split(",")) if found[2] else 0

    def add(self, signature: str, summary: str, call: Implementation | None = None, **options: Any) -> Member:
        """Declares a member. The options are the other fields of `Member`."""
        member = Member(signature, summary, call, **options)
        self.members.setdefault(self._name_in(signature), []).append(member)
        return member

    def member(self, *signatures: str, **options: Any) -> Callable[[F], F]:
        """Declares the function below as these overloads. Its docstring is their sentence."""

        def declare(function: F) -> F:
            for signature in signatures:
                self.add(signature, function.__doc__ or "", function, **options)
            return function

        return declare

    def field(self, signature: str, summary: str, attribute: str) -> None:
        """Declares a field, such as `float3 Position`, that is stored in this attribute of the Python value."""
        self.add(signature, summary, attribute=attribute)

    def type(self, header: str, summary: str, **options: Any) -> "LibraryType":
        """Declares a type nested in this one."""
        nested = LibraryType(header, summary, **options)
        self.nested[nested.name, nested.arity] = nested
        return nested

    def _name_in(self, signature: str) -> str:
        """What the binder looks a member up by: its name, `.ctor`, `this`, `operator +` or `operator implicit`."""
        if operator := _OPERATOR.search(signature):
            return f"operator {operator[1] or operator[2]}"
        found = _MEMBER_NAME.search(signature)
        assert found, f"This is not a member's signature: {signature}"
        return ".ctor" if found[1] == self.name else found[1]


class Namespace:
    """The types that one module adds to a C# namespace. A module keeps it in a global, where the catalogue finds it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.types: dict[tuple[str, int], LibraryType] = {}

    def type(self, header: str, summary: str, **options: Any) -> LibraryType:
        """Declares a type. The options are the other fields of `LibraryType`."""
        declared = LibraryType(header, summary, **options)
        self.types[declared.name, declared.arity] = declared
        return declared
