"""Finds sums, minima, maxima and flags: the values carried between iterations that each lane can work out by itself."""

import math
from typing import NamedTuple

from minidots._types.arithmetic import INTEGER_RANGES

from .._ir.builder import Builder
from .._ir.nodes import FLOATS, INTEGERS, Op, constant, zero
from .flatten import Iteration, NotVectorisable

_COMBINERS = {"add": "add", "sub": "add", "min": "min", "max": "max", "and": "and", "or": "or", "xor": "xor"}


class Reduction(NamedTuple):
    """Each iteration does `total = combine(total, term)`."""

    combine: str
    term: Op
    identity: Op


def _identity(combine: str, type: str) -> Op:
    if combine in ("min", "max"):
        low, high = (-math.inf, math.inf) if type in FLOATS else INTEGER_RANGES[type]
        return constant(type, high if combine == "min" else low)
    if combine == "and":
        return constant(type, {"int": -1, "uint": 0xFFFFFFFF}[type] if type in INTEGERS else True)
    return zero(type)


def _dependants(iteration: Iteration, total: Op) -> set[Op]:
    found = {total}
    for op in iteration.ops:
        if not found.isdisjoint(op.args):
            found.add(op)
    return found


def _leading_to(final: Op, iteration: Iteration, dependants: set[Op]) -> list[Op]:
    """The dependants that `final` is made from, in order. Flattening `a or b` also leaves an unused test of `a`."""
    needed = {final}
    for op in reversed(iteration.ops):
        if op in needed:
            needed.update(op.args)
    return [op for op in iteration.ops if op in dependants and op in needed]


def _flag(builder: Builder, total: Op, start: Op, final: Op, tainted: set[Op]) -> Reduction | None:
    """An integer that starts as one constant and can only become one other, as in `if hit: found = 1`."""
    if total.type not in INTEGERS or start.name != "const" or final.name != "select":
        return None
    condition, chosen, other = final.args
    if total not in (chosen, other):
        return None
    raised = other if chosen is total else chosen
    if raised.name == "const" and condition not in tainted:
        combine = "max" if raised.detail > start.detail else "min"
        identity = _identity(combine, total.type)
        builder.location = final.location
        arms = (identity, raised) if chosen is total else (raised, identity)
        return Reduction(combine, builder.pure("select", total.type, condition, *arms), identity)
    # `found = found or hit` keeps a total that is not 0, and otherwise takes the 0 or 1 of a bool.
    unset = zero(total.type)
    keeps = chosen is total and start is unset and condition.name == "ne" and tuple(condition.args) == (total, unset)
    if keeps and raised.name == "convert" and raised.args[0].type == "bool" and raised not in tainted:
        return Reduction("or", raised, unset)
    return None


def _reduction(builder: Builder, total: Op, final: Op, chain: list[Op], tainted: set[Op]) -> Reduction | None:
    combiners = {_COMBINERS.get(op.name) for op in chain if op.name != "select"} or {
        "or" if total.type == "bool" else "add"
    }
    combine = combiners.pop()
    if combiners or combine is None or (total.type == "bool" and combine in ("min", "max")):
        return None
    identity = _identity(combine, total.type)
    terms = {total: identity}
    for op in chain:
        builder.location = op.location
        if op.name == "select":
            condition, chosen, other = op.args
            if condition in tainted or chosen not in terms or other not in terms:
                return None
            terms[op] = builder.pure("select", op.type, condition, terms[chosen], terms[other])
            continue
        running, term = op.args if op.args[0] in terms or op.name == "sub" else op.args[::-1]
        if running not in terms or term in tainted:
            return None
        if op.name == "sub":
            term = builder.pure("neg", op.type, term)
        before = terms[running]
        terms[op] = term if before is identity else builder.pure(combine, op.type, before, term)
    return Reduction(combine, terms[final], identity) if final in terms else None


def find_reductions(loop: Op, iteration: Iteration) -> list[Reduction]:
    """One for each carried value. The operations that compute their terms are added to `iteration`."""
    totals = loop.params[1:]
    chains = [_dependants(iteration, total) for total in totals]
    tainted = set().union(*chains)
    builder = Builder(loop.depth)
    reductions = []
    for total, start, final, dependants in zip(totals, loop.args[2:], iteration.carried, chains, strict=True):
        chain = _leading_to(final, iteration, dependants)
        reduction = _flag(builder, total, start, final, tainted) or _reduction(builder, total, final, chain, tainted)
        if reduction is None or not dependants.isdisjoint((*iteration.stores.values(), *iteration.failures)):
            name = f"`{total.detail}`" if total.detail else "a variable"
            raise NotVectorisable(f"each iteration needs the value of {name} from the one before")
        reductions.append(reduction)
    for op in builder.ops:
        if not iteration.varying.isdisjoint(op.args):
            iteration.varying.add(op)
    iteration.ops = [op for op in iteration.ops if op not in tainted] + builder.ops
    return reductions
