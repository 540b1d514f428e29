"""C#'s number types. `float` and `int` mean the 32-bit ones; calling any other, as in `uint(x)`, casts."""

import numbers
import operator
import struct
from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from minidots._types.layout import SCALARS, Layout

__all__ = [
    "FLOAT_CELL",
    "Scalar",
    "byte",
    "double",
    "long",
    "round_to_float",
    "sbyte",
    "short",
    "uint",
    "ulong",
    "ushort",
    "wrap",
]

# Storing into this rounds to 32 bits, and overflows to infinity, several times faster than `struct` does.
FLOAT_CELL = array("f", [0.0])


def round_to_float(value: float) -> float:
    FLOAT_CELL[0] = value
    return FLOAT_CELL[0]


def wrap(value: int, bits: int, signed: bool) -> int:
    """Keeps the low bits, as unchecked C# does."""
    half = 1 << bits - 1 if signed else 0
    return ((value + half) & (1 << bits) - 1) - half


if TYPE_CHECKING:
    byte = int
    sbyte = int
    short = int
    ushort = int
    uint = int
    long = int
    ulong = int
    double = float
else:

    class _Narrow(int):
        """C# widens these to `int` before any arithmetic, so a cast gives a plain `int`."""

        def __new__(cls, value: float = 0) -> int:
            return wrap(int(value), cls.bits, cls.signed)

    class _Wide(int):
        """These keep their type through arithmetic. Of two integer types, the higher rank wins."""

        __slots__ = ()

        def __new__(cls, value: float = 0) -> int:
            return int.__new__(cls, wrap(int(value), cls.bits, cls.signed))

        def __neg__(self) -> int:
            return type(self)(-int(self))

        def __invert__(self) -> int:
            return type(self)(~int(self))

    def _keep_integer_type(name: str) -> None:
        method = getattr(int, name)

        def apply(self: _Wide, other: object) -> Any:
            result = method(self, other)
            if result is NotImplemented:
                return result
            return (type(other) if getattr(other, "rank", 0) > self.rank else type(self))(result)

        setattr(_Wide, name, apply)

    class double(float):
        """A 64-bit float. Arithmetic with it stays 64-bit."""

        __slots__ = ()

        def __neg__(self) -> float:
            return double(-float(self))

        def __abs__(self) -> float:
            return double(abs(float(self)))

    def _keep_double(name: str) -> None:
        method = getattr(float, name)

        def apply(self: double, other: object) -> Any:
            result = method(self, other)
            return result if result is NotImplemented else double(result)

        setattr(double, name, apply)

    for _name in ("add", "sub", "mul", "floordiv", "mod", "and", "or", "xor"):
        _keep_integer_type(f"__{_name}__")
        _keep_integer_type(f"__r{_name}__")
    _keep_integer_type("__lshift__")
    _keep_integer_type("__rshift__")
    for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
        _keep_double(f"__{_name}__")
        _keep_double(f"__r{_name}__")

    def _integer(name: str, base: type, bits: int, signed: bool, rank: int = 0) -> type:
        return type(name, (base,), {"__slots__": (), "bits": bits, "signed": signed, "rank": rank})

    byte, sbyte = _integer("byte", _Narrow, 8, False), _integer("sbyte", _Narrow, 8, True)
    ushort, short = _integer("ushort", _Narrow, 16, False), _integer("short", _Narrow, 16, True)
    uint = _integer("uint", _Wide, 32, False, rank=1)
    long = _integer("long", _Wide, 64, True, rank=2)
    ulong = _integer("ulong", _Wide, 64, False, rank=3)


class Scalar(Layout):
    def __init__(self, kind: type, code: str) -> None:
        packer = struct.Struct("<" + code)
        self.name, self.type, self.code = kind.__name__, kind, code
        self.size = self.align = packer.size
        self.dtype = np.dtype("<" + code)
        self.is_float = code in "fd"
        self.signed = code in "bhiq"
        # The class that a value read from memory is given, where a plain Python number would lose its type.
        self.box: Callable[[Any], Any] | None = kind if code in "IqQd" else None
        self.default = self.coerce(False)

        unpack_from, pack_into, box, coerce = packer.unpack_from, packer.pack_into, self.box, self.coerce

        def write(memory: Any, address: int, value: Any) -> None:
            pack_into(memory, address, coerce(value))

        self.write = write
        if box:
            self.read = lambda memory, address: box(unpack_from(memory, address)[0])
        else:
            self.read = lambda memory, address: unpack_from(memory, address)[0]

    def coerce(self, value: Any) -> Any:
        kind, code = type(value), self.code
        if code == "f" and kind is float:
            return round_to_float(value)
        if code == "i" and kind is int and -0x80000000 <= value <= 0x7FFFFFFF:
            return value
        if code == "?":
            if isinstance(value, bool | np.bool_):
                return bool(value)
            raise TypeError(f"Expected True or False, but got {value!r}.")
        if not isinstance(value, int | float | numbers.Real):
            raise TypeError(f"Expected a number ({self.name}), but got {value!r}.")
        if self.is_float:
            return self.box(value) if self.box else round_to_float(float(value))
        if not isinstance(value, int | numbers.Integral):
            raise TypeError(f"Expected a whole number ({self.name}), but got {value!r}. Convert it with int(...).")
        return self.box(value) if self.box else wrap(operator.index(value), self.size * 8, self.signed)


SCALARS.update(
    (kind, Scalar(kind, code))
    for kind, code in zip(
        (bool, sbyte, byte, short, ushort, int, uint, long, ulong, float, double), "?bBhHiIqQfd", strict=True
    )
)
