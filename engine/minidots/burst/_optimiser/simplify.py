"""The scalar optimisations: reusing loads, turning small branches into selections, and unrolling short loops."""

from collections import Counter
from collections.abc import Sequence

from .._ir.builder import Builder
from .._ir.nodes import EFFECTS, LOOPS, Op, constant, walk
from .copier import Copier
from .liveness import unchanging

_MOST_SPECULATED = 8
_MOST_UNROLLED_ITERATIONS = 8
_MOST_UNROLLED_OPERATIONS = 320

Field = tuple[str, int | None]  # A region and an offset in its elements; None stands for every offset.


class _Simplifier(Copier):
    def __init__(self, body: list[Op]) -> None:
        super().__init__(Builder())
        ops = list(walk(body))
        self._same = unchanging(ops)
        self._jumps = Counter(op.detail for op in ops if op.name == "jump")
        self._written: dict[Op, set[Field]] = {}
        self._memory: dict[tuple[str, int, Op], Op] = {}  # What each address is known to hold.
        self._loops: list[tuple[Op, int]] = []

    def value(self, old: Op) -> Op:
        old = self._same.get(old, old)
        return self.values.get(old, old)

    def _writes(self, op: Op) -> set[Field]:
        if op.name == "store":
            return {(op.detail.region, op.detail.offset)}
        if op.name == "host":
            return {("", None)}
        if op not in self._written:
            inner = [each for region in op.regions for each in region if each.name in EFFECTS]
            self._written[op] = set().union(*map(self._writes, inner))
        return self._written[op]

    def _forget(self, fields: set[Field]) -> None:
        if ("", None) in fields:
            self._memory = {}
        elif fields:
            self._memory = {key: value for key, value in self._memory.items() if key[:2] not in fields}

    def effect(self, op: Op, args: list[Op]) -> None:
        access = op.detail
        if op.name == "load":
            key = (access.region, access.offset, args[0])
            self.values[op] = self._memory[key] = self._memory.get(key) or self._load(op, args[0])
        elif op.name == "store":
            key = (access.region, access.offset, args[0])
            if self._memory.get(key) is not args[1]:
                self._forget(self._writes(op))
                super().effect(op, args)
                if access.kind == args[1].type:  # A narrower store would change the value.
                    self._memory[key] = args[1]
        else:
            if op.name == "host":
                self._forget(self._writes(op))
            super().effect(op, args)

    def _load(self, op: Op, address: Op) -> Op:
        if op.detail.always_valid:
            for loop, depth in self._loops:
                changed = self._writes(loop) & {(op.detail.region, op.detail.offset), ("", None)}
                if address.depth <= depth and not changed:
                    return self.builder.load_at(depth, address, op.detail)
        return self.builder.load(address, op.detail)

    def nested(self, new: Op, region: Sequence[Op]) -> None:
        known = self._memory
        self._memory = dict(known)
        super().nested(new, region)
        self._memory = known

    def control(self, op: Op, args: list[Op]) -> None:
        if op.name == "block":
            self.bind(op.results, self._block(op, op.regions[0], op.results))
        elif op.name == "if" and args[0].name == "const":
            self.bind(op.results, self._block(op, op.regions[not args[0].detail], op.results))
        elif op.name == "if" and self._can_speculate(op):
            outcomes = zip(*[self._inline(region) for region in op.regions], strict=True)
            self.bind(op.results, [self.builder.pure("select", a.type, args[0], a, b) for a, b in outcomes])
        elif op.name == "for" and (indices := self._short_range(op, args)) is not None:
            carried: Sequence[Op] = args[2:]
            for index in indices:
                self.bind(op.params, [constant("int", index), *carried])
                carried = self._block(op, op.regions[0], op.results[1:])
            self.bind(op.results[1:], carried)
        elif op.name == "loop" and not self._jumps[op]:  # It never comes round, as when it stands for a `switch`.
            self.bind(op.params, args)
            self.region(op.regions[0])
        elif op.name in LOOPS:
            self._forget(self._writes(op))
            self._loops.append((op, self.builder.depth))
            super().control(op, args)
            self._loops.pop()
        else:
            super().control(op, args)
            self._forget(self._writes(op))

    def _inline(self, region: Sequence[Op]) -> list[Op]:
        """Copies a region without its final jump, and gives what that jump passes."""
        self.region(region[:-1])
        return [self.value(arg) for arg in region[-1].args]

    def _block(self, op: Op, region: Sequence[Op], results: Sequence[Op]) -> Sequence[Op]:
        """Copies `region` so that jumps to `op` come out at its end."""
        if self._jumps[op] == 1 and region[-1].detail is op:
            return self._inline(region)
        new = self.values[op] = self.builder.control("block")
        new.results = [self.builder.result(result.type) for result in results]
        self.nested(new, region)
        self.builder.finish(new)
        self._forget(self._writes(op))
        return new.results

    def _can_speculate(self, op: Op) -> bool:
        if any(region[-1].detail is not op for region in op.regions):
            return False
        inner = [each for region in op.regions for each in region[:-1]]
        harmless = all(each.name not in EFFECTS and each.name != "load" for each in inner)
        # Each selection of a float is a branch of its own on most processors, so only a few pay.
        return harmless and len(inner) + 2 * len(op.results) <= _MOST_SPECULATED

    def _short_range(self, op: Op, args: list[Op]) -> range | None:
        if args[0].name != "const" or args[1].name != "const":
            return None
        indices = range(args[0].detail, args[1].detail, op.detail)
        if indices[_MOST_UNROLLED_ITERATIONS:]:
            return None
        inner = list(walk(op.regions[0]))
        small = len(inner) * len(indices) <= _MOST_UNROLLED_OPERATIONS
        return indices if small and not any(each.name in LOOPS for each in inner) else None


def simplify(body: list[Op]) -> list[Op]:
    simplifier = _Simplifier(body)
    simplifier.region(body)
    return simplifier.builder.ops
