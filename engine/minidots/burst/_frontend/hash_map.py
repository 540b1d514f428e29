"""The multi-hash-map in compiled code. `minidots._containers.multi_hash_map` describes its memory and its hash."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, Any

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH
from minidots._containers.multi_hash_map import HASH_FACTOR, HASH_SHIFT
from minidots._types.layout import Layout, layout_of

from .._ir.nodes import TRUE, Access, Op, constant
from .flow import Flow
from .host import call_python
from .memory import coerce, leaves, load, read_only, store
from .numbers import convert, negate
from .sequences import ZERO, require_readable
from .values import NONE, Cursor, Handle, Value

if TYPE_CHECKING:
    from .calls import Calls

BLOCKS = ("_keys", "_values", "_next", "_buckets")


def _count(values: Any) -> int:
    count = 0
    for _ in values:
        count += 1
    return count


def _has_any(values: Any) -> bool:
    for _ in values:
        return True
    return False


@dataclass(eq=False, repr=False)
class HashMap(Handle):
    title: str
    region: str
    key_layout: Layout
    layout: Layout
    writes: bool
    headers: tuple[Op, ...]  # One for each of BLOCKS.
    place: int
    adds_only: Op

    @property
    def name(self) -> str:
        return self.title

    def _field(self, block: str, which: int) -> tuple[Op, Access]:
        return self.headers[BLOCKS.index(block)], Access(f"{self.region}.{block}.header", 4 * which, "int", True)

    def _element(self, flow: Flow, block: str, index: Op, size: int = 4) -> Op:
        return flow.builder.element(flow.builder.load(*self._field(block, ADDRESS)), index, size)

    def _link(self, flow: Flow, block: str, index: Op) -> tuple[Op, Access]:
        return self._element(flow, block, index), Access(f"{self.region}.{block}", 0, "int")

    def _bucket(self, flow: Flow, key: Value) -> tuple[Op, Access]:
        mixed = constant("uint", 0)
        for part in leaves(key):
            mixed = flow.pure("xor", "uint", mixed, convert(flow, part, "uint"))
            mixed = flow.pure("mul", "uint", mixed, constant("uint", HASH_FACTOR))
        mixed = flow.pure("xor", "uint", mixed, flow.pure("shr", "uint", mixed, constant("uint", HASH_SHIFT)))
        mask = flow.builder.offset(flow.builder.load(*self._field("_buckets", CAPACITY)), -1)
        return self._link(flow, "_buckets", flow.pure("and", "int", convert(flow, mixed, "int"), mask))

    def _key(self, flow: Flow, key: Value) -> Value:
        return coerce(flow, key, self.key_layout, f"A key of {self.title}")

    def _in_python(self, flow: Flow, method: str, *args: Value, result: Layout | None = None) -> Value:
        if not self.writes:
            raise read_only(self.title, "RW")
        return call_python(
            flow, lambda arguments, *values: getattr(arguments[self.place], method)(*values), args, {}, result
        )

    def get_capacity(self, flow: Flow) -> Op:
        return flow.builder.load(*self._field("_keys", CAPACITY))

    def length(self, flow: Flow) -> Op:
        require_readable(flow, self.adds_only, constant("int", self.place))
        return flow.builder.load(*self._field("_keys", LENGTH))

    def contains(self, flow: "Calls", key: Value) -> Op:  # type: ignore[override]
        return flow.inline(_has_any, [self.call_values_for_key(flow, key)])  # type: ignore[arg-type,no-any-return]

    def call_count_values_for_key(self, flow: "Calls", key: Value) -> Value:
        return flow.inline(_count, [self.call_values_for_key(flow, key)])  # type: ignore[arg-type]

    def call_values_for_key(self, flow: Flow, key: Value) -> Cursor:
        require_readable(flow, self.adds_only, constant("int", self.place))
        key = self._key(flow, key)

        def matches(entry: Op) -> Op:
            address = self._element(flow, "_keys", entry, self.key_layout.size)
            pairs = zip(leaves(key), leaves(load(flow, address, self.key_layout, f"{self.region}._keys")), strict=True)
            return reduce(lambda a, pair: flow.pure("and", "bool", a, flow.pure("eq", "bool", *pair)), pairs, TRUE)

        def read(entry: Op) -> tuple[Value, Op]:
            value = load(flow, self._element(flow, "_values", entry, self.layout.size), self.layout, self.region)
            return value, flow.builder.load(*self._link(flow, "_next", entry))

        first = flow.builder.load(*self._bucket(flow, key))
        return Cursor(first, lambda at: flow.pure("le", "bool", ZERO, at), read, lambda at: negate(flow, matches(at)))

    def call_add(self, flow: Flow, key: Value, value: Value) -> Value:
        builder, key = flow.builder, self._key(flow, key)
        value = coerce(flow, value, self.layout, f"A value of {self.title}")
        entry = builder.load(*self._field("_keys", LENGTH))
        flow.when(flow.pure("eq", "bool", entry, self.get_capacity(flow)), lambda: self._in_python(flow, "_grow"))
        store(flow, self._element(flow, "_values", entry, self.layout.size), self.layout, self.region, value)
        address = self._element(flow, "_keys", entry, self.key_layout.size)
        store(flow, address, self.key_layout, f"{self.region}._keys", key)
        bucket = self._bucket(flow, key)
        builder.store(*self._link(flow, "_next", entry), builder.load(*bucket))
        builder.store(*bucket, entry)
        builder.store(*self._field("_keys", LENGTH), builder.offset(entry, 1))
        return NONE

    def call_clear(self, flow: Flow) -> Value:
        return self._in_python(flow, "clear")

    def call_remove(self, flow: Flow, key: Value) -> Value:
        return self._in_python(flow, "remove", self._key(flow, key), result=layout_of(int))
