"""Vectors of bools, uints and doubles. Arithmetic keeps the vector's type, whatever the other operand is."""

from typing import Any, TypeVar

from minidots._types.scalars import double, uint

from ._vectors import Vector, pairs, vector_type

T = TypeVar("T")


class _SameType:
    def __add__(self: Any, other: Any) -> Any:
        return type(self)(*[a + b for a, b in pairs(self, other)])

    def __sub__(self: Any, other: Any) -> Any:
        return type(self)(*[a - b for a, b in pairs(self, other)])

    def __mul__(self: Any, other: Any) -> Any:
        return type(self)(*[a * b for a, b in pairs(self, other)])

    def __truediv__(self: Any, other: Any) -> Any:
        return type(self)(*[a / b for a, b in pairs(self, other)])

    def __floordiv__(self: Any, other: Any) -> Any:
        return type(self)(*[a // b for a, b in pairs(self, other)])

    def __mod__(self: Any, other: Any) -> Any:
        return type(self)(*[a % b for a, b in pairs(self, other)])

    def __rsub__(self: Any, other: Any) -> Any:
        return type(self)(other) - self

    def __rtruediv__(self: Any, other: Any) -> Any:
        return type(self)(other) / self

    def __neg__(self: Any) -> Any:
        return type(self)(*[-a for a in self])

    def __abs__(self: Any) -> Any:
        return type(self)(*[abs(a) for a in self])


def _other_vector(cls: type[T]) -> type[T]:
    for name, member in vars(_SameType).items():
        if callable(member) and "annotate" not in name:
            setattr(cls, name, member)
    return vector_type(cls)


@_other_vector
class bool2(Vector):
    x: bool
    y: bool


@_other_vector
class bool3(Vector):
    x: bool
    y: bool
    z: bool


@_other_vector
class bool4(Vector):
    x: bool
    y: bool
    z: bool
    w: bool


@_other_vector
class uint2(Vector):
    x: uint
    y: uint


@_other_vector
class uint3(Vector):
    x: uint
    y: uint
    z: uint


@_other_vector
class uint4(Vector):
    x: uint
    y: uint
    z: uint
    w: uint


@_other_vector
class double2(Vector):
    x: double
    y: double


@_other_vector
class double3(Vector):
    x: double
    y: double
    z: double


@_other_vector
class double4(Vector):
    x: double
    y: double
    z: double
    w: double
