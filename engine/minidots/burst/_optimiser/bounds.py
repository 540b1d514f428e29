"""Turns a loop that tests its own bound into one that counts, which is the only kind that can be vectorised.

C#'s `for (int i = 0; i < list.Length; i++)` reads the length in every round, so it arrives as a `for` without an end
that starts by leaving unless `i < length`. If the length has turned out not to change, it becomes the loop's end.
"""

from .._ir.nodes import EFFECTS, Op, constant

_ENDLESS = constant("int", 0x7FFFFFFF)


def _bound(loop: Op, test: Op, after: list[Op]) -> Op | None:
    """The `n` of `if not index < n: break`, if it is fixed and the `break` goes where the loop's end does."""
    if test.name != "if" or test.results or test.args[0].name != "not" or test.args[0].args[0].name != "lt":
        return None
    (index, bound), (leaving, staying) = test.args[0].args[0].args, test.regions
    if index is not loop.params[0] or bound.depth > loop.depth or not len(leaving) == len(staying) == len(after) == 1:
        return None
    at_end = dict(zip(loop.params[1:], loop.results[1:], strict=True))
    same_way = leaving[0].name == "jump" and leaving[0].detail is after[0].detail and staying[0].detail is test
    return bound if same_way and [at_end.get(each, each) for each in leaving[0].args] == [*after[0].args] else None


def _count(loop: Op, after: list[Op]) -> list[Op]:
    """Gives the loop its end, if it can. Returns the checks that came before the test, which now precede the loop."""
    body, checks = loop.regions[0], []
    for op in body:
        if op.name == "check" and all(each.depth <= loop.depth for each in op.args):
            checks.append(op)
        elif op.name in EFFECTS:
            if bound := _bound(loop, op, after):
                loop.args = [loop.args[0], bound, *loop.args[2:]]
                body[:] = [each for each in body if each is not op and each not in checks]
                for check in checks:
                    check.depth = loop.depth
                return checks
            break
    return []


def find_bounds(region: list[Op]) -> None:
    for op in [*region]:
        if op.name == "for" and op.args[1] is _ENDLESS and op.detail == 1:
            place = region.index(op)
            region[place:place] = _count(op, region[place + 1 :])
        for inner in op.regions:
            find_bounds(inner)
