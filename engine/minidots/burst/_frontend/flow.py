"""The state of a translation: what each variable holds at the current point, and how paths part and meet."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from minidots._types.arithmetic import RANKED_TYPES

from .._ir.builder import Builder
from .._ir.folding import typed_constant
from .._ir.nodes import TRUE, Location, Op
from .values import Mismatch, Outside, Refusal, Unusable, Value, combine, describe

RESULT = "<result>"
_SLOTS = {"bool": "?7x", "int": "i4x", "uint": "I4x", "long": "q", "ulong": "Q", "float": "f4x", "double": "d"}
_DEEPEST = 200  # Later passes recurse into each branch, and Pyodide does not survive running out of stack.
_RANKS = {name: rank for rank, name in enumerate(("bool", *RANKED_TYPES))}


class Unreachable(Exception):
    """Control cannot get past this point: it has jumped or failed."""


class Site(NamedTuple):
    """A place where compiled code fails, or calls Python.

    `handler` is given the job's arguments and then values of these `types`. It returns the error, or the results.
    """

    location: Location
    types: tuple[str, ...]
    handler: Callable[..., Any]
    results: tuple[str, ...] | None = None  # None for a failure.
    calls: tuple[tuple[Any, int], ...] = ()  # The generated functions that it lies in, each with its line.


@cache
def packer_for(types: tuple[str, ...]) -> struct.Struct:
    """Values pass between compiled code and Python in 8 bytes each."""
    return struct.Struct("<" + "".join(_SLOTS[type] for type in types))


class Arrival(NamedTuple):
    """A jump whose operands are not settled until all the others to its target are known."""

    region: list[Op]
    jump: Op
    variables: dict[Any, Value]

    def give(self, value: Op, type: str) -> None:
        if value.name == "const":
            value = typed_constant(type, value.detail)
        elif value.type != type:
            value = Op("convert", type, (value,), None, self.jump.location, self.jump.depth)
            self.region.insert(-1, value)
        self.jump.args = [*self.jump.args, value]


@dataclass(eq=False, repr=False)
class Label:
    op: Op
    entry: dict[Any, Value]
    arrivals: list[Arrival] = field(default_factory=list)


def widest(values: Sequence[Op]) -> str:
    return max([value.type for value in values], key=_RANKS.__getitem__)


def conflict(name: object, values: Sequence[Value]) -> Unusable:
    if unusable := [value for value in values if isinstance(value, Unusable)]:
        return unusable[0]
    kinds = " or ".join(dict.fromkeys(map(describe, values)))
    subject = "The result" if name == RESULT else f"`{name}`"
    return Unusable(
        f"{subject} may be {kinds}, depending on the path taken, but compiled code needs to know which.",
        "Give it one type on every path, and do not choose between containers or functions at run time.",
    )


def usable(value: Value) -> Value:
    if type(value) is Unusable:
        raise Refusal(value.reason, value.fix, "choice")
    return value


class Flow:
    """`variables` has a key for each local of the function being inlined, and (instance, name) for each cell."""

    def __init__(self, location: Location) -> None:
        self.builder = Builder(location=location)
        self.variables: dict[Any, Value] = {}
        self.sites: list[Site] = []
        self.optional = False  # Whether a variable may be None on some paths only, as C#'s may be null.
        self.slab: Op  # Where `temporaries.py` keeps track of its memory. An `Entry` sets it.
        self.allocates = False
        self.query_loops = 0  # More than 1 if queries are looped over more than once in a run.

    def reach(self, outside: Outside) -> Value:
        """The handle for an object from outside, if it is a container or the like. Otherwise the object as it is."""
        return outside

    def pure(self, name: str, type: str, *args: Op) -> Op:
        return self.builder.pure(name, type, *args)

    def _site(self, values: Sequence[Op], handler: Callable[..., Any], results: tuple[str, ...] | None = None) -> int:
        assert self.builder.location
        types = tuple([value.type for value in values])
        self.sites.append(Site(self.builder.location, types, handler, results, self.open_calls()))
        return len(self.sites) - 1

    def open_calls(self) -> tuple[tuple[Any, int], ...]:
        return ()

    def check(self, condition: Op, error: Callable[..., Exception], *values: Op) -> None:
        """Unless `condition` holds at run time, the job raises `error(arguments, *values)`."""
        if condition is not TRUE:
            self.builder.check(condition, self._site(values, error), values)

    def fail(self, error: Callable[..., Exception], *values: Op) -> Unreachable:
        self.builder.effect("fail", "", values, self._site(values, error))
        return Unreachable()

    def host(self, handler: Callable[..., Any], values: Sequence[Op], results: tuple[str, ...] = ()) -> Sequence[Op]:
        """Calls `handler(arguments, *values)` in Python at run time."""
        op = self.builder.effect("host", "", values, self._site(values, handler, results))
        op.results = [self.builder.result(type) for type in results]
        return op.results

    def open(self, name: str, *args: Op) -> Label:
        """Begins a `block`, and enters it, or an `if`."""
        if self.builder.depth > _DEEPEST:
            raise RecursionError
        label = Label(self.builder.control(name, args), dict(self.variables))
        if name == "block":
            self.builder.enter(label.op)
        return label

    def jump(self, label: Label, variables: dict[Any, Value] | None = None) -> Unreachable:
        jump = self.builder.jump(label.op)
        label.arrivals.append(Arrival(self.builder.region, jump, self.variables if variables is None else variables))
        return Unreachable()

    def run_region(self, label: Label, body: Callable[[], Value]) -> None:
        """Runs `body` in the open region, jumps to `label` with its result if it finishes, and leaves the region."""
        try:
            result = body()
            if result is not None:
                self.variables[RESULT] = result
            self.jump(label)
        except Unreachable:
            pass
        self.builder.leave()

    def branch(self, condition: Op, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        """An `if`. Gives the arms' result, if they have one. The arm that a constant rules out is not looked at."""
        if condition.name == "const":
            return then() if condition.detail else otherwise()
        label = self.open("if", condition)
        for arm in (then, otherwise):
            self.variables = dict(label.entry)
            self.builder.enter(label.op)
            self.run_region(label, arm)
        return self.close(label)

    def when(self, condition: Op, then: Callable[[], object]) -> None:
        def arm() -> None:
            then()

        self.branch(condition, arm, lambda: None)

    def close(self, label: Label) -> Value:
        """Goes on after the labelled operation, with each variable merged from the jumps that arrive there."""
        builder, arrivals = self.builder, label.arrivals
        builder.finish(label.op)
        if not arrivals:
            raise Unreachable
        results: list[Op] = []
        label.op.results = results

        def leaf(values: Sequence[Op]) -> Op:
            first = values[0]
            if first.depth <= builder.depth and all(value is first for value in values):
                return first
            results.append(builder.result(widest(values)))
            for arrival, value in zip(arrivals, values, strict=True):
                arrival.give(value, results[-1].type)
            return results[-1]

        merged = {}
        first, *others = [arrival.variables for arrival in arrivals]
        for name, value in first.items():
            values = [value, *[variables.get(name) for variables in others]]
            if label.entry.get(name) is value and all(each is value for each in values):
                merged[name] = value
            elif not any(each is None for each in values):
                try:
                    merged[name] = combine(values, leaf, self.optional)
                except Mismatch:
                    merged[name] = conflict(name, values)
        self.variables = merged
        return merged.pop(RESULT, None)
