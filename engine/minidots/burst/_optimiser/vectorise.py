"""Chooses a SIMD form for each innermost loop, by counting instructions, and remarks on every loop.

The scalar loop always stays behind the vector one. It does the iterations that are left over, and all of them if a
check would fail, so an error is reported at the same element, with the same effects before it, as in the plain run.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from .._ir.builder import Builder
from .._ir.nodes import FALSE, FLOATS, LANES, LIKELY, LOOPS, TRUE, Kernel, Op, Remark, constant, walk
from .copier import Copier
from .flatten import Iteration, NotVectorisable, flatten
from .liveness import remove_dead_code
from .pack import Packer, emit_packed
from .reductions import Reduction, find_reductions
from .widen import Widener, lane_numbers, shuffle, splat

_UNROLLING = ((6, 8), (48, 4))  # A vector loop of at most this cost is copied this many times.
# A long body that gathers spends its time waiting for one result after another. Copies that take turns fill the waits.
_INTERLEAVING = ((200, 8), (400, 4))
_COSTS = {"bitcast": 0, "jump": 0, "with_lane": 2, "store_lane": 2, "if": 3, "div": 3, "sqrt": 3, "quotient": 6}


def _cost(ops: Sequence[Op]) -> float:
    """Roughly how many instructions run, if each branch is taken half the time."""
    return sum(_COSTS.get(op.name, 1) + sum(map(_cost, op.regions)) / max(len(op.regions), 1) for op in ops)


def combine_lanes(builder: Builder, combine: str, vector: Op) -> Op:
    if vector.type == "boolx4":
        numbers = combine_lanes(builder, combine, builder.pure("convert", "intx4", vector))
        return builder.pure("ne", "bool", numbers, constant("int", 0))
    for lanes in ((2, 3, 0, 1), (1, 0, 3, 2)):
        vector = builder.pure(combine, vector.type, vector, shuffle(builder, vector, vector, *lanes))
    return builder.pure("lane", vector.type[:-2], vector, detail=0)


@dataclass(eq=False, repr=False)
class _Emitter:
    """Builds the vector loops for one scalar loop."""

    loop: Op
    iteration: Iteration
    reductions: list[Reduction]
    interleaves: bool = False  # Whether the copies of the body take turns, operation by operation.

    def __post_init__(self) -> None:
        self.builder = Builder(self.loop.depth, self.loop.location)
        self.copier = Copier(self.builder)

    def copy_fixed(self, *, loads: bool) -> None:
        """Copies what does not vary. Loads have to wait until the guards, which need none, have held."""
        waiting: set[Op] = set()
        for op in self.iteration.ops:
            if op not in self.iteration.varying and op not in self.copier.values:
                if loads or (op.name != "load" and waiting.isdisjoint(op.args)):
                    self.copier.region([op])
                else:
                    waiting.add(op)

    def vector_loop(
        self, start: Op, totals: list[Op], *, packed: bool, copies: int, masked: bool, exit: Op | None
    ) -> Op:
        """A loop over whole groups of iterations; or, if `masked`, over all, with the lanes past the end ignored."""
        builder, iteration, fixed, stop = self.builder, self.iteration, self.copier.values, self.loop.args[1]
        builder.location = self.loop.location
        step = copies if packed else copies * LANES
        first = builder.pure("add", "intx4", splat(builder, start), lane_numbers(builder))
        loop = builder.control("for", [start, stop if masked else builder.offset(stop, 1 - step), first, *totals], step)
        builder.enter(loop)
        index, indices, *totals = loop.params
        if packed:
            emit_packed([Packer(builder, iteration, fixed, index, copy) for copy in range(copies)])
        together = copies if self.interleaves else 1
        for copy in range(0, 0 if packed else copies, together):
            active = self._before_stop(index) if masked else None
            wideners = [Widener(builder, iteration, fixed, index, (copy + each) * LANES) for each in range(together)]
            computing = []
            for widener in wideners:
                computing.append(widener.compute(indices, active))
                builder.location = self.loop.location
                indices = builder.pure("add", "intx4", indices, splat(builder, constant("int", LANES)))
            # Nothing is stored until every check has held, so the scalar loop can take over from the first of these.
            leave_if = partial(self._leave_if, wideners, [builder.offset(index, copy * LANES), *totals], exit)
            for op, *_ in zip(*computing, strict=True):
                leave_if(iteration.failures_before.get(op, FALSE))
            leave_if(iteration.failure)
            for widener in wideners:
                widener.store()
                pairs = zip(self.reductions, totals, strict=True)
                totals = [self._accumulate(widener, active, *pair) for pair in pairs]
        builder.location = self.loop.location
        builder.jump(loop, [indices, *totals])
        builder.leave()
        builder.finish(loop)
        return loop

    def _before_stop(self, index: Op) -> Op:
        builder = self.builder
        left = splat(builder, builder.pure("sub", "int", self.loop.args[1], index))
        return builder.pure("lt", "boolx4", lane_numbers(builder), left)

    def _accumulate(self, widener: Widener, active: Op | None, reduction: Reduction, total: Op) -> Op:
        builder, term, identity = self.builder, reduction.term, reduction.identity
        builder.location = term.location or self.loop.location
        combine = reduction.combine
        if term.name == "select" and term.args[2] is identity:
            mask, term = widener.vector(term.args[0]), term.args[1]
            active = mask if active is None else builder.pure("and", "boolx4", active, mask)
        if combine == "add" and active is not None and term is constant("int", 1):  # A true lane is -1.
            return builder.pure("sub", total.type, total, builder.pure("bitcast", total.type, active))
        if combine == "add" and term.name == "neg":
            combine, term = "sub", term.args[0]

        def masked(value: Op) -> Op:
            vector = widener.vector(value)
            if active is None:
                return vector
            return builder.pure("select", vector.type, active, vector, splat(builder, identity))

        if reduction.combine == "add" and term.name == "mul" and any(map(self._is_summed, term.args)):
            # That factor is masked anyway, and so its unmasked form need not keep a register. 0 * 0 is still 0.
            return builder.pure(combine, total.type, total, builder.pure("mul", total.type, *map(masked, term.args)))
        return builder.pure(combine, total.type, total, masked(term))

    def _is_summed(self, value: Op) -> bool:
        """Whether a sum adds up this value under a condition."""
        sums = (each.term for each in self.reductions if each.combine == "add")
        return any(term.name == "select" and term.args[1] is value for term in sums)

    def _leave_if(self, wideners: list[Widener], results: list[Op], exit: Op | None, failure: Op) -> None:
        if exit is None or failure is FALSE:
            return
        builder, failures = self.builder, [widener.vector(failure) for widener in wideners]
        in_any_copy = reduce(partial(builder.pure, "or", "boolx4"), failures)
        branch = builder.control("if", [builder.pure("any", "bool", in_any_copy)])
        for target, values in ((exit, results), (branch, [])):
            builder.enter(branch)
            builder.jump(target, values)
            builder.leave()
        builder.finish(branch)

    def identities(self) -> list[Op]:
        return [splat(self.builder, reduction.identity) for reduction in self.reductions]

    def trial_cost(self, *, packed: bool) -> float:
        """For one iteration of the scalar loop."""
        self.copy_fixed(loads=True)
        loop = self.vector_loop(self.loop.args[0], self.identities(), packed=packed, copies=1, masked=False, exit=None)
        self.builder.effect("fail", "", loop.results[2:])
        remove_dead_code(self.builder.ops)
        tests = _COSTS["if"] * len(self.iteration.failures_before)
        return (_cost(loop.regions[0]) + tests) / (1 if packed else LANES)

    def _vector_part(self, *, packed: bool, copies: int, masked: bool) -> tuple[Op, list[Op]]:
        """Gives the index that the scalar loop goes on from, and the reductions so far."""
        builder, start = self.builder, self.loop.args[0]
        self.copy_fixed(loads=True)
        totals, exit = self.identities(), None
        if self.iteration.failures:
            exit = builder.control("block")
            exit.results = [builder.result(value.type) for value in (start, *totals)]
            builder.enter(exit)
        for count in dict.fromkeys((copies, 1)):
            loop = self.vector_loop(start, totals, packed=packed, copies=count, masked=masked, exit=exit)
            start, _, *totals = loop.results
        if exit is not None:
            builder.jump(exit, [start, *totals])
            builder.leave()
            builder.finish(exit)
            start, *totals = exit.results
        combined = []
        for reduction, initial, total in zip(self.reductions, self.loop.args[2:], totals, strict=True):
            if reduction.combine == "add":
                lanes = builder.pure("sum_lanes", initial.type, total)
            else:
                lanes = combine_lanes(builder, reduction.combine, total)
            combined.append(builder.pure(reduction.combine, initial.type, initial, lanes))
        return start, combined

    def _scalar_part(self, start: Op, carried: Sequence[Op]) -> list[Op]:
        copier = Copier(self.builder)
        self.builder.location = self.loop.location
        copier.control(self.loop, [start, self.loop.args[1], *carried])
        return [copier.value(result) for result in self.loop.results[1:]]

    def _merged_guards(self) -> list[Op]:
        """Tests a value once against the least of its limits, which can often be worked out far outside the loop."""
        limits: dict[Op, list[Op]] = {}
        others: dict[Op, None] = {}
        pending = [self.copier.value(guard) for guard in self.iteration.guards]
        while pending:
            guard = pending.pop()
            if guard.name == "and":
                pending += guard.args
            elif guard.name == "le" and guard.args[0].type == "uint":
                limits.setdefault(guard.args[0], []).append(guard.args[1])
            else:
                others[guard] = None
        pure = self.builder.pure
        least = {value: reduce(partial(pure, "min", "uint"), dict.fromkeys(each)) for value, each in limits.items()}
        return [*others, *[pure("le", "bool", value, limit) for value, limit in least.items()]]

    def replacement(self, *, packed: bool, copies: int, masked: bool) -> list[Op]:
        builder, loop = self.builder, self.loop
        self.copy_fixed(loads=False)
        builder.location = loop.location
        safe = builder.pure("lt", "bool", *loop.args[:2])
        for guard in self._merged_guards():
            safe = builder.pure("and", "bool", safe, guard)
        branch = builder.control("if", [safe], LIKELY)
        branch.results = loop.results[1:]
        builder.enter(branch)
        start, carried = self._vector_part(packed=packed, copies=copies, masked=masked)
        builder.jump(branch, carried if masked or packed else self._scalar_part(start, carried))
        builder.leave()
        builder.enter(branch)
        initial = loop.args[2:]
        builder.jump(branch, self._scalar_part(loop.args[0], initial) if self.iteration.guards else initial)
        builder.leave()
        builder.finish(branch)
        return builder.ops


def _copies(table: Sequence[tuple[int, int]], size: float) -> int:
    return next((count for largest, count in table if size <= largest), 1)


def _vectorise_loop(loop: Op, reorders_floats: bool) -> tuple[list[Op], str]:
    iteration = flatten(loop)
    reductions = find_reductions(loop, iteration)
    if not reorders_floats and any(each.combine == "add" and each.term.type in FLOATS for each in reductions):
        raise NotVectorisable("adding floats in lanes would round differently, which only FloatMode.Fast allows")
    loads = [op for op in iteration.ops if op.name == "load" and op in iteration.varying]
    strides = [iteration.stride(load.args[0]) for load in loads]
    costs = {False: _Emitter(loop, iteration, reductions).trial_cost(packed=False)}
    checked = bool(iteration.failures)
    if not reductions and not checked and None not in strides:
        costs[True] = _Emitter(loop, iteration, reductions).trial_cost(packed=True)
    packed = min(costs, key=costs.__getitem__)
    cost = costs[packed]
    if cost >= _cost(loop.regions[0]):
        raise NotVectorisable("gathering its data into lanes would cost more than SIMD saves")
    # Reading a few bytes past the end is harmless, and spares short loops a scalar tail.
    masked = not iteration.stores and not checked and all((stride or 0) <= 16 for stride in strides)
    size = cost * (1 if packed else LANES)
    copies = 1 if masked else _copies(_UNROLLING, size)
    interleaves = copies == 1 and not masked and None in strides
    copies = _copies(_INTERLEAVING, size) if interleaves else copies
    ops = _Emitter(loop, iteration, reductions, interleaves).replacement(packed=packed, copies=copies, masked=masked)
    if packed and not any(op.type.endswith("x4") and op.name == "load" for op in walk(ops)):
        raise NotVectorisable("no adjacent fields are worked out alike, and four iterations at once would not pay")
    notes = ["the fields of a struct share one instruction" if packed else "four iterations at a time"]
    notes += ["totals kept per lane"] if reductions else []
    notes += ["branches turned into masks"] if any(op.name in ("if", "select") for op in loop.regions[0]) else []
    notes += ["checks moved before the loop"] if any(guard is not TRUE for guard in iteration.guards) else []
    notes += [f"unrolled {copies} times"] if copies > 1 else ["the last few masked"] if masked else []
    return ops, ", ".join(notes) + "."


def _visit(region: list[Op], remark: Callable[[Op, bool, str], None], simd: bool, reorders_floats: bool) -> None:
    rebuilt: list[Op] = []
    for op in region:
        replacement = [op]
        if op.name in LOOPS:
            try:
                if not simd:
                    raise NotVectorisable("SIMD is switched off, or this browser lacks it")
                replacement, how = _vectorise_loop(op, reorders_floats)
                remark(op, True, f"Vectorised: {how}")
            except NotVectorisable as reason:
                remark(op, False, f"Not vectorised: {reason}.")
        if replacement == [op]:
            for inner in op.regions:
                _visit(inner, remark, simd, reorders_floats)
        rebuilt += replacement
    region[:] = rebuilt


def vectorise(kernel: Kernel, *, simd: bool) -> bool:
    """Whether any loop was vectorised. A loop without a location is the compiler's own, and gets no remark."""

    def remark(loop: Op, vectorised: bool, text: str) -> None:
        if loop.location and (new := Remark(*loop.location, vectorised, text)) not in kernel.remarks:
            kernel.remarks.append(new)
        outcomes.append(vectorised)

    outcomes: list[bool] = []
    _visit(kernel.body, remark, simd, kernel.reorders_floats)
    return any(outcomes)
