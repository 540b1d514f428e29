"""`enumerate`, `reversed` and `zip`. Like Python's own, they follow a buffer whose length changes during the loop."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from .._ir.nodes import FALSE, TRUE, Op, constant
from .buffers import as_blob
from .builtins import sequence, truth
from .flow import Flow
from .numbers import convert, integer, negate
from .values import Cursor, Handle, Range, Refusal, Value


def _loop_over(flow: Flow, items: Value) -> Value:
    items = as_blob(items) or items
    return items.iterate(flow) if isinstance(items, Handle) else items


def _counts_up(loop: Value) -> bool:
    return isinstance(loop, Range) and loop.step == 1 and not loop.more and not loop.skip


def _as_cursor(flow: Flow, loop: Value) -> Cursor | None:
    if not isinstance(loop, Range):
        return loop if isinstance(loop, Cursor) else None

    def more(index: Op) -> Op:
        inside = flow.pure("lt", "bool", *((index, loop.stop) if loop.step > 0 else (loop.stop, index)))
        return flow.pure("and", "bool", inside, loop.more(index)) if loop.more else inside

    def read(index: Op) -> tuple[Value, Op]:
        return loop.item(index) if loop.item else index, flow.builder.offset(index, loop.step)

    return Cursor(loop.start, more, read, loop.skip)


def _enumerate(flow: Flow, items: Value, start: Value = FALSE) -> Value:
    first, loop = integer(flow, start, "The start of enumerate()"), _loop_over(flow, items)
    if _counts_up(loop):
        shift, item = flow.pure("sub", "int", first, loop.start), loop.item or (lambda index: index)
        return Range(loop.start, loop.stop, 1, lambda index: (flow.pure("add", "int", index, shift), item(index)))
    cursor = _as_cursor(flow, loop)
    if cursor is None:
        return tuple([(flow.builder.offset(first, index), item) for index, item in enumerate(sequence(loop))])
    skip = cursor.skip

    def read(position: tuple[Op, Value]) -> tuple[Value, Value]:
        (count, inner), (item, following) = position, cursor.read(position[1])
        step = convert(flow, negate(flow, skip(inner)) if skip else TRUE, "int")
        return (count, item), (flow.pure("add", "int", count, step), following)

    return Cursor((first, cursor.start), lambda at: cursor.more(at[1]), read, skip and (lambda at: skip(at[1])))


def _reversed(flow: Flow, items: Value) -> Value:
    items, offset = as_blob(items) or items, flow.builder.offset
    if getattr(items, "is_sequence", False):

        def remains(index: Op) -> Op:
            return flow.pure("lt", "bool", index, items.length(flow))

        shrinks = items.writes and hasattr(items, "call_clear")
        last = offset(items.length(flow), -1)
        return Range(last, constant("int", -1), -1, partial(items.item, flow), remains if shrinks else None)
    if _counts_up(items):
        return Range(offset(items.stop, -1), offset(items.start, -1), -1, items.item)
    return sequence(items)[::-1]


def _unequal(_: object) -> Exception:
    return ValueError("The arguments of zip() differ in length.")


def _zip_counted(flow: Flow, loops: list[Range], strict: Op) -> Range:
    lengths = [flow.pure("sub", "int", loop.stop, loop.start) for loop in loops]
    for length in lengths[1:]:
        flow.check(flow.pure("or", "bool", negate(flow, strict), flow.pure("eq", "bool", length, lengths[0])), _unequal)

    def items(index: Op) -> Value:
        places = [flow.pure("add", "int", index, loop.start) for loop in loops]
        return tuple([loop.item(place) if loop.item else place for loop, place in zip(loops, places, strict=True)])

    return Range(constant("int", 0), reduce(partial(flow.pure, "min", "int"), lengths), 1, items)


def _zip_cursors(flow: Flow, cursors: list[Cursor], strict: Op) -> Cursor:
    def more(positions: tuple[Value, ...]) -> Op:
        going = cursors[0].more(positions[0])
        for place, cursor in enumerate(cursors[1:]):
            flow.when(going, partial(cursors[place].read, positions[place]))  # It may fail before the next one ends.
            other = cursor.more(positions[place + 1])
            flow.check(flow.pure("or", "bool", negate(flow, strict), flow.pure("eq", "bool", going, other)), _unequal)
            going = flow.pure("and", "bool", going, other)
        return going

    def read(positions: tuple[Value, ...]) -> tuple[Value, Value]:
        items, following = zip(*[cursor.read(at) for cursor, at in zip(cursors, positions, strict=True)], strict=True)
        return items, following

    return Cursor(tuple([cursor.start for cursor in cursors]), more, read)


def _is_fixed(loop: Value) -> bool:
    """Whether its items are all known while compiling."""
    if isinstance(loop, Range):
        return loop.start.name == loop.stop.name == "const" and not loop.item
    return not isinstance(loop, Cursor)


def _zip(flow: Flow, *columns: Value, strict: Value = FALSE) -> Value:
    loops = [_loop_over(flow, column) for column in columns]
    if not all(map(_is_fixed, loops)):
        if all(map(_counts_up, loops)):
            return _zip_counted(flow, loops, truth(flow, strict))
        cursors = [cursor for loop in loops if (cursor := _as_cursor(flow, loop)) and not cursor.skip]
        if len(cursors) == len(loops):
            return _zip_cursors(flow, cursors, truth(flow, strict))
    items = [sequence(column) for column in columns]
    if strict is TRUE and len(set(map(len, items))) > 1:
        raise Refusal("The arguments of zip() differ in length.", "Give it sequences of one length.")
    return tuple(zip(*items, strict=False))


ITERATOR_FUNCTIONS: dict[Any, Callable[..., Value]] = {enumerate: _enumerate, reversed: _reversed, zip: _zip}
