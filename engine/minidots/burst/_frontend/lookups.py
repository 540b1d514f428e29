"""Lookups and enabled bits in compiled code."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE
from minidots._queries.lookup import data_of_lookup
from minidots._types.capacity import HEADER_SIZE
from minidots._types.components import ComponentType
from minidots._types.entity import Entity
from minidots._types.layout import layout_of

from .._ir.nodes import Access, Op, constant
from .buffers import Buffer
from .builtins import truth
from .flow import Flow
from .memory import coerce, load, read_only, store
from .numbers import within
from .sequences import ZERO, Array
from .values import NONE, Handle, Refusal, Value


def _bit(component: ComponentType) -> Access:
    return Access(f"{component.name}.enabled", 0, "bool")


@dataclass(eq=False, repr=False)
class EnabledBit(Handle):
    address: Op
    component: ComponentType
    writes: bool

    @property
    def name(self) -> str:
        return f"the enabled bit of {self.component.name}"

    def get_value(self, flow: Flow) -> Op:
        return flow.builder.load(self.address, _bit(self.component))

    def assign_attribute(self, flow: Flow, name: str, value: Value) -> None:
        if name != "value":
            super().assign_attribute(flow, name, value)
        if not self.writes:
            raise read_only(f"The enabled bit of {self.component.name}", f"EnabledRW[{self.component.name}]")
        flow.builder.store(self.address, _bit(self.component), truth(flow, value))


class LookupTables(NamedTuple):
    """What the argument block holds for a lookup. `minidots._queries.lookup` describes the path through these."""

    entity_count: Any
    entity_versions: Any
    slots: Any
    owners: Any
    offsets: Any
    pool: Any
    bits: Any
    chunk_versions: Any
    version: Any


@dataclass(eq=False, repr=False)
class Lookup(Handle):
    component: ComponentType
    writes: bool
    place: int
    numbers: tuple[Op, ...]

    @property
    def name(self) -> str:
        return f"the lookup of {self.component.name}"

    def _entry(self, flow: Flow, table: str, position: Op) -> Op:
        address = flow.builder.element(getattr(LookupTables(*self.numbers), table), position, 4)
        return flow.builder.load(address, Access(table, 0, "int", True))

    def _find_entity(self, flow: Flow, entity: Value) -> tuple[Op, Op]:
        """Whether the entity exists, and its slot."""
        index, version = coerce(flow, entity, layout_of(Entity), f"The key of {self.name}").fields
        pure, entry = flow.pure, partial(self._entry, flow)
        found = within(flow, index, LookupTables(*self.numbers).entity_count)
        index = pure("select", "int", found, index, ZERO)
        slot = entry("slots", index)
        found = pure("and", "bool", found, pure("eq", "bool", entry("entity_versions", index), version))
        found = pure("and", "bool", found, pure("le", "bool", ZERO, slot))
        return found, pure("select", "int", found, slot, ZERO)

    def call__exists(self, flow: Flow, entity: Value) -> Value:
        return self._find_entity(flow, entity)[0]

    def _find(self, flow: Flow, entity: Value) -> tuple[Op, Op, Op]:
        """Whether the entity has the component, its slot, and its array's offset. Without a branch, and always safe."""
        (found, slot), pure, entry = self._find_entity(flow, entity), flow.pure, partial(self._entry, flow)
        offset = entry("offsets", entry("owners", pure("shr", "int", slot, constant("int", ROW_BITS))))
        return pure("and", "bool", found, pure("le", "bool", ZERO, offset)), slot, offset

    def _locate(self, flow: Flow, entity: Value, writes: bool) -> tuple[Op, Op]:
        """The slot and the component's address."""
        if writes and not self.writes:
            raise read_only(f"The lookup of {self.component.name}", "RW")
        builder, tables = flow.builder, LookupTables(*self.numbers)
        found, slot, offset = self._find(flow, entity)

        def explain(arguments: list[Any], index: int, version: int) -> Any:
            data_of_lookup(arguments[self.place]).store.locate(Entity(index, version), self.component)

        flow.check(found, explain, *entity.fields)
        chunk = flow.pure("shr", "int", slot, constant("int", ROW_BITS))
        if writes:
            stamp = Access(f"{self.component.name}.versions", 0, "int")
            builder.store(builder.element(tables.chunk_versions, chunk, 4), stamp, tables.version)
        array = flow.pure("add", "int", builder.element(tables.pool, chunk, STRIDE), offset)
        return slot, builder.element(
            array, flow.pure("and", "int", slot, constant("int", ROW_MASK)), self.component.size
        )

    def array_in_chunk(self, flow: Flow, chunk: Op, count: Op) -> Array:
        builder, tables, component = flow.builder, LookupTables(*self.numbers), self.component
        owner = builder.load(builder.element(tables.owners, chunk, 4), Access("owners", 0, "int"))
        offset = builder.load(builder.element(tables.offsets, owner, 4), Access("offsets", 0, "int"))
        found = flow.pure("le", "bool", ZERO, offset)
        if self.writes:
            stamp = builder.element(tables.chunk_versions, chunk, 4), Access(f"{component.name}.versions", 0, "int")
            flow.when(found, lambda: builder.store(*stamp, tables.version))
        start = flow.pure("add", "int", builder.element(tables.pool, chunk, STRIDE), offset)
        title, length = f"NativeArray[{component.name}]", flow.pure("select", "int", found, count, ZERO)
        return Array(title, component.name, component.layout, self.writes, start, length, None)

    def entities_in_chunk(self, flow: Flow, chunk: Op, count: Op) -> Array:
        start = flow.builder.offset(flow.builder.element(LookupTables(*self.numbers).pool, chunk, STRIDE), HEADER_SIZE)
        return Array("NativeArray[Entity]", "Entity", layout_of(Entity), False, start, count, None)

    def contains(self, flow: Flow, key: Value) -> Op:
        return self._find(flow, key)[0]

    def item(self, flow: Flow, key: Value) -> Value:
        component = self.component
        if component.kind == "buffer":
            return Buffer.at(self._locate(flow, key, self.writes)[1], component, self.writes, self.place)
        return load(flow, self._locate(flow, key, False)[1], component.layout, component.name, always_valid=True)

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        component = self.component
        if component.kind == "buffer":
            raise Refusal(f"{component.name} is a buffer.", "Change it in place: lookup[entity].add(...).")
        address = self._locate(flow, key, True)[1]
        store(flow, address, component.layout, component.name, coerce(flow, value, component.layout, "The lookup"))

    def _enabled(self, flow: Flow, entity: Value, writes: bool) -> EnabledBit:
        if not self.component.enableable:
            raise Refusal(f"{self.component.name} has no enabled bit.", "Declare it @component(enableable=True).")
        address = flow.builder.element(LookupTables(*self.numbers).bits, self._locate(flow, entity, writes)[0], 1)
        return EnabledBit(address, self.component, writes)

    def call_is_component_enabled(self, flow: Flow, entity: Value) -> Value:
        return self._enabled(flow, entity, False).get_value(flow)

    def call_set_component_enabled(self, flow: Flow, entity: Value, enabled: Value) -> Value:
        self._enabled(flow, entity, True).assign_attribute(flow, "value", enabled)
        return NONE
