"""The IR: typed scalar operations in single-assignment form, inside structured control flow.

Structs do not exist here; a front end splits them into their fields. The operations are:

- Pure: `const`, `element` (base + index * stride), `convert`, `bitcast`, `select`, arithmetic and comparisons, and
  on vectors `splat`, `lane`, `with_lane` and `shuffle`.
- Memory: `load`, `store` and `store_lane`, each with an `Access`. A `load` that is also given a vector and a lane
  gives that vector with the one lane loaded. `prefetch` brings the bytes at a valid address into the cache.
- Leaving the kernel: `check` (fails unless its first operand holds), `fail` and `host`, each with a site's number.
- Control: `block`, `if`, `loop` and `for` own regions. A `jump` to a `block` or an `if` leaves it and gives its
  results. A `jump` to a `loop` or a `for` starts the next iteration and gives its parameters. A `for` counts from its
  first operand to its second; its parameters, and its results, are the index and then the carried values.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

LANES = 4
LIKELY = 1  # The detail of an `if` whose condition nearly always holds.
FLOATS = frozenset({"float", "double"})
INTEGERS = frozenset({"int", "uint", "long", "ulong"})
WIDE = frozenset({"long", "ulong", "double"})
LOOPS = frozenset({"for", "loop"})
EFFECTS = frozenset({"store", "store_lane", "prefetch", "check", "fail", "host", "jump", "block", "if", "loop", "for"})
NARROW_SIZES = {"bool": 1, "byte": 1, "sbyte": 1, "short": 2, "ushort": 2}


class Location(NamedTuple):
    """A line of the user's source."""

    file: str
    line: int


class Access(NamedTuple):
    """What a load or a store touches. Two accesses can overlap only if their regions and offsets are equal."""

    region: str
    offset: int
    kind: str
    always_valid: bool = False  # The address needs no check, so the load may be moved out of a branch or a loop.


class Op:
    """One operation, which is also the value that it produces."""

    __slots__ = ("args", "depth", "detail", "location", "name", "params", "regions", "results", "type")

    def __init__(
        self, name: str, type: str, args: Sequence["Op"], detail: Any, location: Location | None, depth: int
    ) -> None:
        self.name = name
        self.type = type
        self.args = args
        self.detail = detail
        self.location = location
        self.depth = depth
        self.regions: Sequence[list[Op]] = ()
        self.params: Sequence[Op] = ()
        self.results: Sequence[Op] = ()


class Remark(NamedTuple):
    """What the vectoriser did with one loop, and why."""

    file: str
    line: int
    vectorised: bool
    text: str


@dataclass(eq=False, repr=False)
class Kernel:
    """A whole job: a function of the argument block's address and of a range of work."""

    name: str
    inputs: tuple[Op, Op, Op]
    body: list[Op]
    scratch: int  # Where, in the argument block, `check`, `fail` and `host` exchange values, 8 bytes each.
    reorders_floats: bool = True  # Whether a sum of floats may be added up in another order, as in FloatMode.Fast.
    remarks: list[Remark] = field(default_factory=list)


_constants: dict[tuple[str, str], Op] = {}


def constant(type: str, value: float) -> Op:
    """The one operation for this constant, so that equal constants are identical."""
    key = (type, repr(value))
    op = _constants.get(key)
    if op is None:
        op = _constants[key] = Op("const", type, (), value, None, 0)
    return op


TRUE, FALSE = constant("bool", True), constant("bool", False)


def zero(type: str) -> Op:
    return FALSE if type == "bool" else constant(type, 0.0 if type in FLOATS else 0)


def vector_of(type: str) -> str:
    return type + "x4"


def is_vector(type: str) -> bool:
    return type.endswith("x4")


def loaded_type(kind: str) -> str:
    """Small integers widen to `int` as they are loaded, as in C#."""
    return "int" if kind in NARROW_SIZES and kind != "bool" else kind


def walk(ops: Sequence[Op]) -> Iterator[Op]:
    """Every operation, nested ones included, in source order."""
    for op in ops:
        yield op
        for region in op.regions:
            yield from walk(region)
