"""Vectors of two to four bools, ints, uints, floats or doubles."""

import operator
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from minidots._types.arithmetic import as_int
from minidots._types.scalars import uint
from minidots.values import convert, divide, load, make, quotient, remainder, shift_left, shift_right, store, zero

from ...declarations import Implementation, LibraryType, Namespace
from ...runtime.exceptions import ArgumentException
from .._declaring import constant, itself
from .._text import declare_text
from .scalars import SIZES, Shape, cast, each, shapes

api = Namespace("Unity.Mathematics")

_AXES = "xyzw"
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_EQUALITY = {"==": operator.eq, "!=": operator.ne}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_BITS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
# The types that convert to each without a cast.
_WIDENED_FROM = {"float": ("int", "uint"), "double": ("int", "uint", "float")}
# The constants of Unity's hash: a factor for each component, then one to add.
_HASHES = {
    "int2": (0x83B58237, 0x833E3E29, 0xA9D919BF),
    "int3": (0x4C7F6DD1, 0x4822A3E9, 0xAAC3C25D, 0xD21D0945),
    "int4": (0x6E050B01, 0x750FDBF5, 0x7F3DD499, 0x52EAAEBB, 0x4599C793),
    "float2": (0xFA3A3285, 0xAD55999D, 0xDCDD5341),
    "float3": (0x9B13B92D, 0x4ABF0813, 0x86068063, 0xD75513F9),
    "float4": (0xE69626FF, 0xBD010EEB, 0x9CEDE1D1, 0x43BE0B51, 0xAF836EE1),
    "uint2": (0x4473BBB1, 0xCBA11D5F, 0x685835CF),
    "uint3": (0xCD266C89, 0xF1852A33, 0x77E35E77, 0x863E3729),
    "uint4": (0xB492BF15, 0xD37220E3, 0x7AA2C2BD, 0xE16BC89D, 0x7AA07CD3),
}


def hash_of(shape: Shape) -> Implementation:
    *factors, start = map(uint, _HASHES[str(shape)])
    listed = tuple(factors)

    def mix(vector: Any) -> int:
        total = start
        for part, factor in zip(vector, listed, strict=True):
            total += uint(as_int(part) if isinstance(part, float) else part) * factor
        return total

    return mix


def _splits(size: int) -> Iterator[tuple[int, ...]]:
    """Each way to make up a vector from numbers and shorter vectors."""
    yield (size,)
    for first in range(1, size):
        yield from ((first, *rest) for rest in _splits(size - first))


def _joining(cls: Any) -> Implementation:
    def join(*parts: Any) -> Any:
        numbers: Any = ()
        for part in parts:
            numbers = (*numbers, *part) if isinstance(part, tuple) else (*numbers, part)
        return make(cls, *numbers)

    return join


def _conversions(shape: Shape) -> Iterator[tuple[Shape, Implementation]]:
    """Each type that can be cast to this vector, with the function that does it."""
    cls, size = shape.python, shape.size
    yield Shape(shape.scalar, 1), lambda x: make(cls, *((x,) * size))
    if shape.scalar != "bool":
        one = cast(shape.scalar)
        for other in ("bool", "int", "uint", "float", "double"):
            if other != shape.scalar:
                yield Shape(other, 1), lambda x: make(cls, *((one(x),) * size))
                yield shape.of(other), each(shape, one)


def constructors(shape: Shape) -> Iterator[tuple[str, Implementation]]:
    """The parameters and the function of each. `math` repeats them as methods, such as `math.float3(1, 2, 3)`."""
    for split in _splits(shape.size):
        names = [_AXES[sum(split[:place]) :][:size] for place, size in enumerate(split)]
        parameters = ", ".join(f"{Shape(shape.scalar, len(name))} {name}" for name in names)
        yield parameters, partial(make, shape.python) if len(split) == shape.size else _joining(shape.python)
    for source, function in _conversions(shape):
        yield f"{source} v", function


def _operator(vector: LibraryType, shape: Shape, symbol: str, result: Shape, calls: Sequence[Implementation]) -> None:
    pairs = ((shape, shape), (shape, shape.scalar), (shape.scalar, shape))
    for (left, right), call in zip(pairs, calls, strict=True):
        vector.add(f"static {result} operator {symbol}({left} lhs, {right} rhs)", "Works on each component.", call)


def _on_each(result: Shape, one: Implementation) -> list[Implementation]:
    """For two vectors, a vector and a number, and a number and a vector."""
    cls = result.python
    return [
        each(result, one),
        lambda a, b: make(cls, *[one(part, b) for part in a]),
        lambda a, b: make(cls, *[one(a, part) for part in b]),
    ]


def _operators(vector: LibraryType, shape: Shape) -> None:
    def unary(symbol: str, call: Implementation) -> None:
        vector.add(f"static {shape} operator {symbol}({shape} val)", "Works on each component.", call)

    is_bool, is_whole, tests = shape.scalar == "bool", "int" in shape.scalar, shape.of("bool")
    for symbol, test in (_EQUALITY if is_bool else _EQUALITY | _ORDER).items():
        _operator(vector, shape, symbol, tests, _on_each(tests, test))
    for symbol, function in _BITS.items() if is_bool or is_whole else ():
        _operator(vector, shape, symbol, shape, _on_each(shape, function))
    if is_bool:
        unary("!", each(shape, operator.not_))
        return
    for symbol, function in _ARITHMETIC.items():
        _operator(vector, shape, symbol, shape, [function] * 3)
    _operator(vector, shape, "/", shape, _on_each(shape, quotient if is_whole else divide))
    _operator(vector, shape, "%", shape, _on_each(shape, remainder))
    one = shape.python.one
    unary("-", operator.neg)
    unary("+", itself)
    unary("++", lambda value: value + one)
    unary("--", lambda value: value - one)
    if is_whole:
        unary("~", each(shape, operator.invert))
        for symbol, shift in (("<<", shift_left), (">>", shift_right)):
            signature = f"static {shape} operator {symbol}({shape} x, int n)"
            vector.add(signature, "Shifts each component.", _on_each(shape, shift)[1])


def _swizzle(vector: LibraryType, shape: Shape, name: str) -> None:
    """Declares a property such as `xz`, if the name is one."""
    if len(name) not in SIZES or not set(name) <= set(_AXES[: shape.size]):
        return
    result, axes = Shape(shape.scalar, len(name)), tuple(name)
    cls, places = result.python, tuple(map(_AXES.index, name))

    def assign(place: Any, value: Any) -> None:
        for axis, part in zip(axes, value, strict=True):
            store(place, part, axis)

    can_set = len(set(name)) == len(name)
    vector.add(
        f"{result} {name} {{ get; {'set; ' * can_set}}}",
        "These components, in this order.",
        lambda this: make(cls, *[this[place] for place in places]),
        set=assign if can_set else None,
    )


def part_at(vector: Any, index: int) -> Any:
    if (index < 0) | (index >= len(vector)):
        raise ArgumentException(f"The index is {index}, but has to be from 0 to {len(vector) - 1}.")
    return vector[index]


def set_part_at(place: Any, index: int, value: Any) -> None:
    vector = load(place)
    part_at(vector, index)
    store(place, make(type(vector), *[value if at == index else part for at, part in enumerate(vector)]))


def all_equal(a: Any, b: Any) -> bool:
    """Unlike `==` on tuples, this never takes a NaN as equal to itself."""
    return all([x == y for x, y in zip(a, b, strict=True)])  # noqa: C419 (Burst compiles only a list here.)


def _declare(shape: Shape) -> None:
    cls, scalar = shape.python, shape.scalar
    header = f"struct {shape} : System.IEquatable<{shape}>"
    vector = api.type(header, f"A vector of {shape.size} {scalar}s.", python=cls, complete=True)
    vector.more = partial(_swizzle, vector, shape)
    for axis in _AXES[: shape.size]:
        vector.field(f"{scalar} {axis}", f"The {axis} component.", axis)
    if scalar != "bool":
        vector.add(f"static readonly {shape} zero", "All zeros.", constant(zero(cls)))
    for parameters, function in constructors(shape):
        vector.add(f"{shape}({parameters})", "Makes a vector. A single number fills every component.", function)
    for source, function in _conversions(shape):
        kind = "implicit" if source.scalar in (scalar, *_WIDENED_FROM.get(scalar, ())) else "explicit"
        vector.add(f"static {kind} operator {shape}({source} v)", "Converts each component.", function)
    _operators(vector, shape)
    vector.add(f"{scalar} this[int index] {{ get; set; }}", "A component, counted from 0.", part_at, set=set_part_at)
    vector.add(f"bool Equals({shape} rhs)", "Whether every component is equal.", all_equal)
    if str(shape) in _HASHES:
        mix = hash_of(shape)
        vector.add("override int GetHashCode()", "`math.hash`, as an int.", lambda this: convert(mix(this), int))
    declare_text(vector, f"{shape}({', '.join(['{}f' if scalar == 'float' else '{}'] * shape.size)})")


for _shape in shapes("bool int uint float double", SIZES):
    _declare(_shape)
