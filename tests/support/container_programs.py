"""Seeded random jobs that change containers of every kind, also in the middle of a loop over the same container."""

import random

HEADER = """
@component(buffer=True, capacity=3)
class Step:
    value: int
    tiny: byte
    weight: float

@component
class Log:
    trace: int
    changes: int

def note(log, number):
    log.trace = log.trace * 31 + number

def step(number):
    return Step(number, number, 0.5)

@burst
@job
def program(log: RW[Log], steps: RW[Step], listed: NativeList[Step], cells: NativeParallelMultiHashMap[int, Step]):
    n = log.trace % 7
    mine, numbers = NativeList(Step, Allocator.TEMP, capacity=n % 3), NativeList(int, Allocator.TEMP)
    table, row = NativeParallelMultiHashMap(int, Step, n, Allocator.TEMP), NativeArray(int, n + 9, Allocator.TEMP)
    for i in range(n + 5):
        mine.add(step(i)), numbers.add(i), table.add(i % 3, step(i))
"""
FOOTER = """
    for item in mine: note(log, item.value + item.tiny + int(item.weight * 2))
    for number in numbers: note(log, number)
    for number in row: note(log, number)
    for at in range(len(table)): note(log, table.key_at(at) + table.value_at(at).value + table.next_entry(at))
    note(log, mine.capacity + numbers.capacity + table.capacity + steps.capacity + listed.capacity + cells.capacity)
"""

# Each list, with how to make an element from a number and how to get one back.
LISTS = dict.fromkeys(("steps", "listed", "mine"), ("step({})", "{}.value")) | {"numbers": ("{}", "{}")}
LIST_CHANGES = [
    *["{it}.add({new})", "{it}.insert({n} % (len({it}) + 1), {new})"] * 2,
    *["if len({it}): {it}.remove_at({n} % len({it}))"] * 2,
    "if len({it}): {it}.remove_at_swap_back({n} % len({it}))",
    "if len({it}): {it}[{n} % len({it})] = {new}",
    "{it}.resize({n} % 40)",
    "if {n} % 5 == 0: {it}.clear()",
]
MAP_CHANGES = [
    *["{it}.add({n} % 5, step({n}))"] * 3,
    "note(log, {it}.remove({n} % 5))",
    "note(log, {it}.count_values_for_key({n} % 5) + ({n} % 7 in {it}) + {it}.first_entry({n} % 5))",
    "if len({it}): {it}.set_value_at({n} % len({it}), step(-1))",
    "if {n} % 5 == 0: {it}.clear()",
]
OTHER_CHANGES = [
    "row[{n} % len(row)] += 3",
    "steps.trim_excess()",
    "spare = NativeArray(int, {n} % 3000, Allocator.TEMP); note(log, sum(spare)); spare.dispose()",
    "spare = NativeArray(long, {n} % 50 + 1, Allocator.TEMP); spare[0] = -1; note(log, spare.is_created)",
]
MISTAKES = [
    *["{it}.remove_at({n} % 9 - 1)", "{it}.insert({n} % 9 - 1, {new})", "{it}.resize({n} % 9 - 1)"],
    *["mine.dispose()", "row.dispose()", "table.dispose()", "note(log, cells.next_entry({n} % 30))"],
    "NativeList(int, Allocator.TEMP, capacity={n} % 3 - 1)",
]
LOOPS = {
    "for x in {it}:": "{x}",
    "for j, x in enumerate({it}):": "{x} + j",
    "for x in reversed({it}):": "{x}",
    "for j in range(len({it})):": "j",
}


def _change(chance, it):
    """Most changes go to the container that the enclosing loop is over."""
    if it is None or chance.random() < 0.3:
        it = chance.choice([*LISTS, "cells", "table"])
    forms = LIST_CHANGES if it in LISTS else MAP_CHANGES
    if chance.random() < 0.2:
        forms = MISTAKES if it in LISTS and chance.random() < 0.2 else OTHER_CHANGES
    number = chance.choice(["log.trace", "log.changes", "(log.trace >> 4)", "2"])
    new = LISTS[it][0].format(number) if it in LISTS else ""
    return chance.choice(forms).format(it=it, n=number, new=new)


def _loop(chance):
    it = chance.choice([*LISTS, "cells", "table"])
    if it in LISTS:
        head, seen = chance.choice(list(LOOPS.items()))
        lines = [head.format(it=it), f" note(log, {seen.format(x=LISTS[it][1].format('x'))})"]
    else:
        lines = [f"for x in {it}.values_for_key({chance.randrange(3)}):", " note(log, x.value)"]
    lines += [" log.changes += 1", f" if log.changes % {chance.randint(5, 12)} == 0: break"]
    lines += [" " + _change(chance, it) for _ in range(chance.randint(1, 2))]
    return [line.replace(" x", f" x_{it}").replace("(x", f"(x_{it}") for line in lines]


def random_container_program(seed):
    chance, lines = random.Random(seed), []
    for _ in range(5):
        lines += _loop(chance) if chance.random() < 0.5 else [_change(chance, None)]
    return HEADER + "".join(f"    {line}\n" for line in lines) + FOOTER
