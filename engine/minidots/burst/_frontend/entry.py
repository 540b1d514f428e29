"""A job as a whole: its parameters, and the loops over chunks and entities, or over indices, around its body."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any, NamedTuple

from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._jobs.signature import OWN_INDEX, Parameter, Signature
from minidots._queries.lookup import ComponentLookup
from minidots._types.entity import Entity
from minidots._types.layout import layout_of
from minidots._types.source import carried_definition, find_definition

from .. import _arguments as block
from .._errors import BurstError
from .._ir.nodes import TRUE, Access, Kernel, Location, Op, constant
from .buffers import Buffer
from .commands import CommandBuffer
from .flow import Label, Site, Unreachable
from .hash_map import HashMap
from .lookups import EnabledBit, Lookup
from .loops import Translator
from .memory import Reference, load
from .numbers import convert
from .sequences import ZERO, Array, List
from .values import Range, Refusal, Value

_ENTITY_INDEX = "<entity index>"


class Variant(NamedTuple):
    """The facts about a run that are worth compiling a job again for."""

    masked: bool = False  # Enabled bits leave some of a chunk's entities out.
    restricted: bool = False  # It is parallel, so each call may touch only its own element of a writable array.


class _Entry(Translator):
    def __init__(self, function: FunctionType, signature: Signature, variant: Variant, location: Location) -> None:
        super().__init__(location)
        self._function, self._signature, self._variant = function, signature, variant
        self.inputs = (self.builder.result("int"), self.builder.result("int"), self.builder.result("int"))
        self.block = block.ArgumentBlock(signature)
        self._given: dict[str, Any] = {}
        self.optional = carried_definition(function) is not None
        for parameter, offset in zip(signature.arguments, self.block.offsets, strict=True):
            if parameter.container or parameter.layout is None:
                self._given[parameter.name] = [self._word(offset + 4 * i) for i in range(block.words_for(parameter))]
            else:
                self._given[parameter.name] = load(self, self.inputs[0], parameter.layout, "arguments", offset)

    def _word(self, offset: int) -> Op:
        return self.builder.load(self.inputs[0], Access("arguments", offset, "int"))

    def _container(self, parameter: Parameter, words: Sequence[Op], own_index: Op | None) -> Value:
        cls, layout, writes = parameter.container, parameter.layout, parameter.writes
        place = self._signature.arguments.index(parameter)
        assert cls
        if layout is None:
            return CommandBuffer(cls, place, words[0])
        if cls is ComponentLookup and parameter.component:
            return Lookup(parameter.component, writes, place, tuple(words))
        name, title = parameter.name, f"the {cls.__name__} `{parameter.name}`"
        if cls is NativeArray:
            restricted = self._variant.restricted and writes and not parameter.unrestricted
            return Array(title, name, layout, writes, words[0], words[1], own_index if restricted else None)
        adds_only = convert(self, words[-1], "bool")
        if cls is NativeList:
            return List(title, name, layout, writes, words[0], constant("int", place), adds_only)
        assert cls is NativeParallelMultiHashMap and parameter.key_layout
        return HashMap(title, name, parameter.key_layout, layout, writes, tuple(words[:-1]), place, adds_only)

    def _call_job(self, supplied: dict[str, Value], own_index: Op | None) -> None:
        args = []
        for parameter in self._signature.parameters:
            value = (self._given if parameter.name in self._given else supplied)[parameter.name]
            args.append(self._container(parameter, value, own_index) if parameter.container else value)
        self.inline(self._function, args)

    def _component(self, parameter: Parameter, array: Op, row: Op) -> Value:
        component, element = parameter.component, self.builder.element
        if component is None:
            return load(self, element(array, row, layout_of(Entity).size), layout_of(Entity), "Entity")
        if parameter.role == "enabled":
            return EnabledBit(element(array, row, 1), component, parameter.writes)
        if component.kind == "buffer":
            return Buffer.at(element(array, row, component.size), component, parameter.writes, -1)
        if component.kind == "data":
            return Reference(element(array, row, component.size), component.layout, component.name, parameter.writes)
        return load(self, array, component.layout, component.name, always_valid=True)

    def _visit_chunk(self, table: Op, chunks: Label) -> None:
        builder, columns = self.builder, block.columns_of(self._signature)
        chunks.op.location = None
        width = block.COLUMNS + len(columns)
        address = builder.element(table, chunks.op.params[0], 4 * width)
        cells = [builder.load(address, Access("chunks", 4 * column, "int")) for column in range(width)]
        self.variables[_ENTITY_INDEX] = cells[block.FIRST_INDEX]

        def visit(row: Op) -> None:
            index = self.variables[_ENTITY_INDEX]
            if self._variant.masked:
                self.variables[_ENTITY_INDEX] = builder.offset(index, 1)
            else:
                index = self.pure("add", "int", row, cells[block.FIRST_INDEX])
            places = {"entity_index": index, "chunk_index": cells[block.CHUNK_INDEX]}
            supplied = {each.name: places.get(each.role) for each in self._signature.parameters}
            for parameter, array in zip(columns, cells[block.COLUMNS :], strict=True):
                supplied[parameter.name] = self._component(parameter, array, row)
            self._call_job(supplied, places[OWN_INDEX["entity"]])

        def visit_if_matching(rows: Label) -> None:
            row, matches = rows.op.params[0], TRUE
            if self._variant.masked:
                matches = builder.load(builder.element(cells[block.MASK], row, 1), Access("mask", 0, "bool"))
            self.when(matches, lambda: visit(row))

        self.loop(Range(ZERO, cells[block.COUNT]), {_ENTITY_INDEX}, visit_if_matching)

    def translate(self) -> None:
        work = Range(self.inputs[1], self.inputs[2])
        if self._signature.kind == "entity":
            table = self._word(block.TABLE_OFFSET)
            self.loop(work, set(), lambda chunks: self._visit_chunk(table, chunks))
        elif self._signature.kind == "parallel_for":
            name = self._signature.parameters[0].name
            self.loop(work, set(), lambda each: self._call_job({name: each.op.params[0]}, each.op.params[0]))
        else:
            self._call_job({}, None)


def translate(function: Any, signature: Signature, variant: Variant) -> tuple[Kernel, list[Site]]:
    """The job's IR, and what to do at each site where it fails or calls Python. Raises `BurstError`."""
    code = function.__code__
    definition = find_definition(function)
    location = Location(code.co_filename, definition.lineno if definition else code.co_firstlineno)
    entry = _Entry(function, signature, variant, location)
    try:
        entry.translate()
    except Unreachable:
        pass
    except Refusal as refusal:
        raise BurstError(signature.name, *(entry.builder.location or location), refusal.reason, refusal.fix) from None
    except RecursionError:
        reason = "Its expressions or calls nest too deeply.", "Split them up with local variables."
        raise BurstError(signature.name, *(entry.builder.location or location), *reason) from None
    return Kernel(signature.name, entry.inputs, entry.builder.ops, entry.block.packer.size), entry.sites
