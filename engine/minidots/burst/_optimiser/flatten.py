"""If-conversion: rewrites one iteration of a loop as loads, then arithmetic without branches, then stores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .._ir.builder import Builder
from .._ir.nodes import FALSE, LOOPS, NARROW_SIZES, TRUE, WIDE, Access, Location, Op, constant, walk

Slot = tuple[Op, Access]
Arrival = tuple[Op, list[Op]]

_MOST_TERMS = 32  # An address is rebuilt from its terms by recursion, so a longer chain counts as a scattered read.


class NotVectorisable(Exception):
    """Its message says why, as the end of a sentence."""


def _where(op: Op) -> str:
    return f" on line {op.location.line}" if op.location else ""


@dataclass(eq=False, repr=False)
class Iteration:
    """Every load in `ops` sees memory as it was when the iteration began."""

    index: Op
    ops: list[Op] = field(default_factory=list)
    stores: dict[Slot, Op] = field(default_factory=dict)
    carried: list[Op] = field(default_factory=list)  # The values that the next iteration begins with.
    guards: list[Op] = field(default_factory=list)  # What must hold, before the loop, for this form to be safe.
    # Whether a check has failed. It is asked before each of these scattered loads, and of the later checks at the end.
    failures_before: dict[Op, Op] = field(default_factory=dict)
    failure: Op = FALSE
    masks: dict[Op, Op] = field(default_factory=dict)  # When each load really happens.
    locations: dict[Op, Location | None] = field(default_factory=dict)  # Where each address is written.
    varying: set[Op] = field(default_factory=set)  # What differs from one iteration to the next.

    @property
    def failures(self) -> list[Op]:
        return [each for each in (*self.failures_before.values(), self.failure) if each is not FALSE]

    def shift(self, value: Op) -> list[Op] | None:
        """If `value` is the index plus some unvarying terms, those terms."""
        terms: list[Op] = []
        while value.name == "add" and len(terms) < _MOST_TERMS:
            value, fixed = value.args if value.args[0] in self.varying else value.args[::-1]
            if fixed in self.varying:
                return None
            terms.insert(0, fixed)
        return terms if value is self.index else None

    def stride(self, address: Op) -> int | None:
        """How many bytes `address` advances with each iteration; None if that is not a constant."""
        if address not in self.varying:
            return 0
        steady = address.name == "element" and address.args[0] not in self.varying
        return address.detail if steady and self.shift(address.args[1]) is not None else None


class _Flattener:
    def __init__(self, loop: Op) -> None:
        self.loop = loop
        self.builder = Builder(loop.depth, loop.location)
        self.result = Iteration(loop.params[0], self.builder.ops, varying=set(loop.params))
        self._values: dict[Op, Op] = {}
        self._loads: dict[Slot, Op] = {}
        self._arrivals: dict[Op, list[Arrival]] = {loop: []}
        self._classified = 0
        self._loaded: set[Op] = set()  # What depends on a load in the loop, and so cannot be tested before it.

    def pure(self, name: str, type: str, *args: Op, detail: object = None) -> Op:
        value = self.builder.pure(name, type, *args, detail=detail)
        self._classify()
        return value

    def _classify(self) -> None:
        varying = self.result.varying
        for op in self.builder.ops[self._classified :]:
            if not varying.isdisjoint(op.args):
                varying.add(op)
            if op.name == "load" or not self._loaded.isdisjoint(op.args):
                self._loaded.add(op)
        self._classified = len(self.builder.ops)

    def region(self, ops: Sequence[Op], mask: Op) -> None:
        for op in ops:
            self.builder.location = op.location
            args = [self._values.get(arg, arg) for arg in op.args]
            match op.name:
                case "load":
                    self._values[op] = self._read((args[0], op.detail), mask)
                case "store":
                    self._write(op, (args[0], op.detail), args[1], mask)
                case "prefetch":
                    pass
                case "check":
                    self._check(args[0], mask)
                case "fail":
                    self._check(FALSE, mask)
                case "host":
                    raise NotVectorisable(f"it can call back into Python{_where(op)}")
                case "jump" if op.detail not in self._arrivals:
                    raise NotVectorisable(f"it can stop early{_where(op)}")
                case "jump":
                    self._arrivals[op.detail].append((mask, args))
                case "if" | "block":
                    mask = self._branch(op, args, mask)
                case "sub" if op.type == "int" and args[1] not in self.result.varying:  # `shift` looks for sums.
                    self._values[op] = self.pure("add", "int", args[0], self.pure("neg", "int", args[1]))
                case _:
                    self._values[op] = self.pure(op.name, op.type, *args, detail=op.detail)

    def _branch(self, op: Op, args: list[Op], mask: Op) -> Op:
        escapes = sum(map(len, self._arrivals.values()))
        self._arrivals[op] = []
        conditions = [args[0], self.pure("not", "bool", args[0])] if args else [TRUE]
        for region, condition in zip(op.regions, conditions, strict=True):
            self.region(region, self.pure("and", "bool", mask, condition))
        arrivals = self._arrivals.pop(op)
        if arrivals or op.results:  # Without any, every path through it leaves for somewhere further out.
            self._values.update(zip(op.results, self.merge(arrivals, op.results), strict=True))
        if escapes == sum(map(len, self._arrivals.values())):
            return mask
        mask = FALSE
        for arrival, _ in arrivals:
            mask = self.pure("or", "bool", mask, arrival)
        return mask

    def merge(self, arrivals: list[Arrival], receivers: Sequence[Op]) -> list[Op]:
        if not arrivals:
            raise NotVectorisable("part of it never finishes an iteration")
        merged = arrivals[-1][1]
        for mask, values in reversed(arrivals[:-1]):
            triples = zip(receivers, values, merged, strict=True)
            merged = [self.pure("select", receiver.type, mask, a, b) for receiver, a, b in triples]
        return merged

    def _read(self, slot: Slot, mask: Op) -> Op:
        if slot in self.result.stores:
            return self.result.stores[slot]
        result, load = self.result, self._loads.get(slot)
        scattered = result.stride(slot[0]) is None
        mask = mask if scattered else TRUE  # Only lanes that get this far may follow a pointer.
        if load is None or result.masks[load] not in (mask, TRUE):
            load = self._loads[slot] = self.builder.load(*slot)
            result.masks[load] = mask
            if scattered and result.failure is not FALSE:
                result.failures_before[load], result.failure = result.failure, FALSE
            self._classify()
        return load

    def _write(self, op: Op, slot: Slot, value: Op, mask: Op) -> None:
        address, access = slot
        if not self.result.stride(address):
            raise NotVectorisable(f"the write to {access.region}{_where(op)} does not advance with the loop's index")
        if access.kind in NARROW_SIZES and access.kind != "bool":
            unused = constant("int", 32 - 8 * NARROW_SIZES[access.kind])
            kind = "int" if access.kind in ("sbyte", "short") else "uint"
            value = self.pure("shl", kind, self.pure("convert", kind, value), unused)
            value = self.pure("convert", "int", self.pure("shr", kind, value, unused))
        if mask is not TRUE:
            value = self.pure("select", value.type, mask, value, self._read(slot, mask))
        self.result.stores[slot] = value
        self.result.locations[address] = op.location

    def _check(self, condition: Op, mask: Op) -> None:
        result = self.result
        guard = self._hoisted(condition) if condition in result.varying else condition
        if guard is not None and guard is not FALSE and guard not in self._loaded:
            result.guards.append(guard)
        elif guard is not None and guard is not FALSE:
            raise NotVectorisable("a bounds check depends on a value that is loaded inside it")
        else:
            fails = self.pure("and", "bool", mask, self.pure("not", "bool", condition))
            result.failure = self.pure("or", "bool", result.failure, fails)

    def _hoisted(self, condition: Op, depth: int = 0) -> Op | None:
        """For a bounds check on an index that advances with the loop, one test that covers every iteration."""
        if condition.name == "and" and depth < _MOST_TERMS:
            parts = [self._hoisted(part, depth + 1) if part in self.result.varying else part for part in condition.args]
            return None if None in parts else self.pure("and", "bool", *[part for part in parts if part])
        if condition.name != "lt" or condition.args[0].name != "convert" or condition.args[0].type != "uint":
            return None
        position, length = condition.args
        terms = self.result.shift(position.args[0])
        if terms is None or length in self.result.varying:
            return None
        start, stop = self.loop.args[:2]
        for term in terms:
            start, stop = self.pure("add", "int", start, term), self.pure("add", "int", stop, term)
        start, stop = self.pure("convert", "uint", start), self.pure("convert", "uint", stop)
        return self.pure("and", "bool", self.pure("le", "bool", start, stop), self.pure("le", "bool", stop, length))

    def finish(self) -> Iteration:
        result = self.result
        result.carried = self.merge(self._arrivals[self.loop], self.loop.params[1:])
        addresses = {(access.region, access.offset): address for address, access in result.stores}
        for address, access in (*self._loads, *result.stores):
            if addresses.get((access.region, access.offset), address) is not address:
                raise NotVectorisable(f"one iteration may use an element of {access.region} that another writes")
        for op in (*result.ops, *self.loop.params):
            if op in result.varying and (op.type in WIDE or any(arg.type in WIDE for arg in op.args)):
                raise NotVectorisable(f"it uses 64-bit numbers{_where(op)}")
        if any(value.type in WIDE for value in result.stores.values()):
            raise NotVectorisable("it writes 64-bit numbers")
        return result


def flatten(loop: Op) -> Iteration:
    if inner := next((op for op in walk(loop.regions[0]) if op.name in LOOPS), None):
        raise NotVectorisable(f"it contains another loop{_where(inner)}")
    if loop.name != "for" or loop.detail != 1:
        raise NotVectorisable("it does not count upwards in steps of 1")
    flattener = _Flattener(loop)
    flattener.region(loop.regions[0], TRUE)
    return flattener.finish()
