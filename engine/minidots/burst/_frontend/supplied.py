"""What the engine hands to compiled code: containers from the argument block, and components from the chunk table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._jobs.signature import Parameter
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.chunk import ChunkSummary
from minidots._queries.lookup import ComponentLookup
from minidots._queries.terms import Term
from minidots._types.entity import Entity
from minidots._types.layout import layout_of

from .. import _arguments as block
from .._ir.nodes import Access, Op, constant
from .buffers import Buffer
from .commands import CommandBuffer
from .flow import Flow
from .hash_map import HashMap
from .lookups import EnabledBit, Lookup
from .memory import Reference, load
from .numbers import convert, negate
from .sequences import ZERO, Array, List
from .values import Handle, Nested, Range, Refusal, Value


def container(flow: Flow, parameter: Parameter, place: int, words: Sequence[Op]) -> Value:
    """`place` is where the container lies among the run's arguments, and `words` stand for it in the argument block."""
    handle = _handle(flow, parameter, place, words)
    handle.declared = parameter.declared
    return handle


def _handle(flow: Flow, parameter: Parameter, place: int, words: Sequence[Op]) -> Handle:
    cls, layout, writes = parameter.container, parameter.layout, parameter.writes
    assert cls
    name, title = parameter.name, f"the {cls.__name__} `{parameter.name}`"
    if not words:
        raise Refusal(f"Compiled code cannot use {title}.", "Use a NativeArray or a NativeList.")
    if layout is None:
        return CommandBuffer(cls, place, words[0])
    if cls is ComponentLookup and parameter.component:
        return Lookup(parameter.component, writes, place, tuple(words))
    if cls is DynamicBuffer and parameter.component:
        return Buffer.at(words[0], parameter.component, writes, place)
    if cls is NativeArray:
        return Array(title, name, layout, writes, words[0], words[1], None)
    adds_only = convert(flow, words[-1], "bool")
    if cls is NativeList:
        return List(title, name, layout, writes, words[0], constant("int", place), adds_only)
    assert cls is NativeParallelMultiHashMap and parameter.key_layout
    return HashMap(title, name, parameter.key_layout, layout, writes, tuple(words[:-1]), place, adds_only)


def table_row(flow: Flow, table: Op, chunk: Op, stop: Op, columns: Sequence[Parameter | Term]) -> list[Op]:
    """One chunk's numbers in the chunk table, for a loop that ends before the chunk `stop`.

    The processor cannot guess where the next chunk's arrays start, so they are asked for while this one is worked on.
    """
    builder, width = flow.builder, block.COLUMNS + len(columns)

    def cell(row: Op, place: int) -> Op:
        return builder.load(builder.element(table, row, 4 * width), Access("chunks", 4 * place, "int"))

    cells = [cell(chunk, place) for place in range(width)]
    upcoming = builder.pure("min", "int", builder.offset(chunk, 1), builder.offset(stop, -1))
    for place, column in enumerate(columns, block.COLUMNS):
        if column.role != "enabled" and column.component and column.component.kind == "data":
            builder.effect("prefetch", "", (cell(upcoming, place),))
    return cells


def matches(flow: Flow, cells: Sequence[Op], row: Op) -> Op:
    """Whether the enabled bits let the entity in this row through."""
    return flow.builder.load(flow.builder.element(cells[block.MASK], row, 1), Access("mask", 0, "bool"))


def column_item(flow: Flow, column: Parameter | Term, array: Op, row: Op) -> Value:
    """What a job's parameter, or a query's term, is given for the entity in this row."""
    component, element = column.component, flow.builder.element
    if column.role == "chunk_summary":
        return load(flow, array, layout_of(ChunkSummary), "chunks.summary")
    if component is None:
        return load(flow, element(array, row, layout_of(Entity).size), layout_of(Entity), "Entity")
    if column.role == "enabled":
        return EnabledBit(element(array, row, 1), component, column.writes)
    if component.kind == "buffer":
        return Buffer.at(element(array, row, component.size), component, column.writes, -1)
    if component.kind == "data":
        reference = Reference(element(array, row, component.size), component.layout, component.name, column.writes)
        return reference.load(flow) if column.role == "value" else reference
    return load(flow, array, component.layout, component.name, always_valid=True)


@dataclass(eq=False, repr=False)
class Query(Handle):
    """A query that a `compiled` function loops over. Its chunks were selected just before the call."""

    terms: Any
    masked: bool
    table: Op
    chunk_count: Op

    @property
    def name(self) -> str:
        return "a query"

    def iterate(self, flow: Flow) -> Nested:
        flow.query_loops += 2 if flow.builder.is_in_loop else 1
        return Nested(Range(ZERO, self.chunk_count), partial(self._rows, flow))

    def _rows(self, flow: Flow, chunk: Op) -> Range:
        cells = table_row(flow, self.table, chunk, self.chunk_count, self.terms)

        def item(row: Op) -> Value:
            pairs = zip(self.terms, cells[block.COLUMNS :], strict=True)
            items = tuple([column_item(flow, term, array, row) for term, array in pairs])
            return items if len(items) > 1 else items[0]

        skip = (lambda row: negate(flow, matches(flow, cells, row))) if self.masked else None
        return Range(ZERO, cells[block.COUNT], 1, item, skip=skip)
