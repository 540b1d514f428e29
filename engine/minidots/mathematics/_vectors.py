"""Vectors of two to four floats or ints. Arithmetic is component by component, and a number stands for every one."""
# mypy: disable-error-code="no-any-return"

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np

from minidots._types.arithmetic import exact
from minidots._types.structs import struct

T = TypeVar("T")

_WHOLE = (int, np.integer)


@exact
def components(value: Any, count: int) -> Any:
    """A vector's components, or a number `count` times over."""
    if not isinstance(value, tuple):
        return (value,) * count
    if len(value) != count:
        raise TypeError(f"These vectors differ in size: one has {count} components and the other {len(value)}.")
    return value


@exact
def vector(parts: Any) -> Any:
    """The vector that holds these numbers, which are all ints or all floats."""
    kinds = _INT_VECTORS if isinstance(parts[0], _WHOLE) else _FLOAT_VECTORS
    kind = kinds[len(parts) - 2]
    return kind._layout.build(kind, *parts)


@exact
def pairs(a: Any, b: Any) -> Any:
    return zip(a, components(b, len(a)), strict=True)


@exact
def _flatten(parts: Any, count: int) -> Any:
    if len(parts) == 1 and not isinstance(parts[0], tuple):
        return tuple(parts[0]) if hasattr(parts[0], "__len__") else (parts[0],) * count
    flat: Any = ()
    for part in parts:
        flat = (*flat, *part) if isinstance(part, tuple) else (*flat, part)
    if len(flat) != count and len(flat) != 0:
        raise TypeError(f"This vector has {count} components, but was given {len(flat)}.")
    return flat


class _Arithmetic:
    """What every vector can do. Structs cannot inherit, so `vector_type` copies these into each."""

    if TYPE_CHECKING:
        zero: ClassVar[Self]
        one: ClassVar[Self]

        def __init__(self, *parts: Any, **named: float) -> None: ...
        def __iter__(self) -> Iterator[Any]: ...
        def __len__(self) -> int: ...
        def __getitem__(self, index: int) -> Any: ...
        def replace(self, **changes: float) -> Self: ...

    def __add__(self, other: Self | float) -> Self:
        return vector([a + b for a, b in pairs(self, other)])

    def __sub__(self, other: Self | float) -> Self:
        return vector([a - b for a, b in pairs(self, other)])

    def __mul__(self, other: Self | float) -> Self:
        return vector([a * b for a, b in pairs(self, other)])

    def __truediv__(self, other: Self | float) -> Self:
        return vector([a / b for a, b in pairs(self, other)])

    def __floordiv__(self, other: Self | float) -> Self:
        return vector([a // b for a, b in pairs(self, other)])

    def __mod__(self, other: Self | float) -> Self:
        return vector([a % b for a, b in pairs(self, other)])

    def __radd__(self, other: float) -> Self:
        return self + other

    def __rmul__(self, other: float) -> Self:
        return self * other

    def __rsub__(self, other: float) -> Self:
        return vector([b - a for a, b in pairs(self, other)])

    def __rtruediv__(self, other: float) -> Self:
        return vector([b / a for a, b in pairs(self, other)])

    def __neg__(self) -> Self:
        return vector([-a for a in self])

    def __abs__(self) -> Self:
        return vector([abs(a) for a in self])

    def __lt__(self, other: object) -> bool:
        # A tuple would compare its first components, and call that the answer.
        raise TypeError("Vectors have no order. Compare their components or lengths, or use minimum and maximum.")

    __le__ = __gt__ = __ge__ = __lt__


if TYPE_CHECKING:
    Vector = _Arithmetic
else:
    Vector = object


@exact
def _new_floats(cls: Any, *parts: Any, **named: float) -> Any:
    count = len(cls._layout.fields)
    return cls._layout.build(cls, *(parts if len(parts) == count or named else _flatten(parts, count)), **named)


def _new_ints(cls: Any, *parts: Any, **named: int) -> Any:
    count = len(cls._layout.fields)
    return cls._layout.build(cls, *[int(part) for part in (parts if named else _flatten(parts, count))], **named)


def vector_type(cls: type[T]) -> type[T]:
    for name, member in vars(_Arithmetic).items():
        if callable(member) and name.startswith("__") and "annotate" not in name and name not in vars(cls):
            setattr(cls, name, member)
    prepared: Any = cls
    prepared._vector = True
    prepared.__array_priority__ = -1.0  # A NumPy scalar on the left leaves the arithmetic to us; an array does not.
    prepared.__new__ = _new_ints if cls.__name__.startswith("int") else _new_floats
    made: Any = struct(cls)
    made.zero = made._layout.default
    made.one = tuple.__new__(made, [made._layout.fields[0].layout.coerce(True)] * len(made.zero))
    return made


@vector_type
class float2(Vector):
    x: float
    y: float


@vector_type
class float3(Vector):
    """`float3(1, 2, 3)`; `float3(1)` for all three alike; `float3(y=1)`; or from other vectors, `float3(xy, z)`."""

    x: float
    y: float
    z: float

    if TYPE_CHECKING:
        right: ClassVar["float3"]
        up: ClassVar["float3"]
        forward: ClassVar["float3"]

    # Plain Python spends most of its time in these three, so they are spelt out.

    @exact
    def __add__(self, other: "float3 | float") -> "float3":
        x, y, z = self
        a, b, c = other if type(other) is float3 else components(other, 3)
        return _build(float3, x + a, y + b, z + c)

    @exact
    def __sub__(self, other: "float3 | float") -> "float3":
        x, y, z = self
        a, b, c = other if type(other) is float3 else components(other, 3)
        return _build(float3, x - a, y - b, z - c)

    @exact
    def __mul__(self, other: "float3 | float") -> "float3":
        x, y, z = self
        a, b, c = (other, other, other) if type(other) is float else components(other, 3)
        return _build(float3, x * a, y * b, z * c)

    @property
    def xy(self) -> float2:
        return float2(self.x, self.y)

    @property
    def xz(self) -> float2:
        return float2(self.x, self.z)


@vector_type
class float4(Vector):
    x: float
    y: float
    z: float
    w: float

    @property
    def xyz(self) -> float3:
        return float3(self.x, self.y, self.z)


@vector_type
class int2(Vector):
    x: int
    y: int


@vector_type
class int3(Vector):
    """Made from floats, it drops their fractions: for a grid cell, write `int3(floor(position / size))`."""

    x: int
    y: int
    z: int


@vector_type
class int4(Vector):
    x: int
    y: int
    z: int
    w: int


_FLOAT_VECTORS: Any = (float2, float3, float4)
_INT_VECTORS: Any = (int2, int3, int4)
_build = _FLOAT_VECTORS[1]._layout.build
float3.right, float3.up, float3.forward = float3(1, 0, 0), float3(0, 1, 0), float3(0, 0, 1)
