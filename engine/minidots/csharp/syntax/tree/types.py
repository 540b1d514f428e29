"""Type syntax: a type as it is written in a declaration, a cast or a type argument."""

from __future__ import annotations

from dataclasses import dataclass

from .node import Node, Type


@dataclass(slots=True, eq=False, repr=False)
class PredefinedType(Type):
    """A type that is a keyword, such as `int`, `string` or `void`."""

    name: str


@dataclass(slots=True, eq=False, repr=False)
class NamedType(Type):
    """`float3`, `List<int>` or `Unity.Entities.Entity`, and also `var` and `nint`.

    `name` is the last part, and `qualifier` is all that stands before its dot. The first part of `global::A.B` has
    the `alias` "global".
    """

    name: str
    arguments: list[Type]
    qualifier: NamedType | None = None
    alias: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class ArrayType(Type):
    """`T[]`, or `T[,]` with a rank of 2. `T[][,]` is an array of rank 1 of `T[,]`."""

    element: Type
    rank: int


@dataclass(slots=True, eq=False, repr=False)
class NullableType(Type):
    """`T?`."""

    element: Type


@dataclass(slots=True, eq=False, repr=False)
class PointerType(Type):
    """`T*`."""

    element: Type


@dataclass(slots=True, eq=False, repr=False)
class FunctionPointerType(Type):
    """`delegate*<A, B>`. The last type is the result."""

    types: list[Type]


@dataclass(slots=True, eq=False, repr=False)
class TupleTypeElement(Node):
    """One element of a tuple type."""

    type: Type
    name: str | None


@dataclass(slots=True, eq=False, repr=False)
class TupleType(Type):
    """`(int, float speed)`."""

    elements: list[TupleTypeElement]


@dataclass(slots=True, eq=False, repr=False)
class RefType(Type):
    """`ref T` or `ref readonly T`, as the type of a local or of what a member returns."""

    element: Type
    readonly: bool


@dataclass(slots=True, eq=False, repr=False)
class OmittedType(Type):
    """The empty type argument in `typeof(List<>)`."""
