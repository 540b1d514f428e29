"""The multi-hash-map in compiled code. `minidots._containers.multi_hash_map` describes its memory and its hash."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH, grow
from minidots._containers.multi_hash_map import HASH_FACTOR, HASH_SHIFT
from minidots._errors import message
from minidots._types.layout import Layout

from .._ir.nodes import FALSE, TRUE, Access, Op, constant
from .flow import Flow
from .memory import coerce, leaves, load, read_only, store
from .numbers import convert, integer, within
from .sequences import ZERO, each, require_readable
from .values import NONE, Cursor, Handle, Nested, Range, Static, Value

_NO_ENTRY = constant("int", -1)
BLOCKS = ("_keys", "_values", "_next", "_buckets")


def _count(values: Any) -> int:
    count = 0
    for _ in values:
        count += 1
    return count


def _first(entries: Any) -> Any:
    for entry in entries:
        return entry
    return -1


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

    def key_at(self, flow: Flow, entry: Op) -> Value:
        address = self._element(flow, "_keys", entry, self.key_layout.size)
        return load(flow, address, self.key_layout, f"{self.region}._keys")

    def _value_at(self, flow: Flow, entry: Op) -> Value:
        address = self._element(flow, "_values", entry, self.layout.size)
        return load(flow, address, self.layout, f"{self.region}._values")

    def _set_value(self, flow: Flow, entry: Op, value: Value) -> None:
        address = self._element(flow, "_values", entry, self.layout.size)
        store(flow, address, self.layout, f"{self.region}._values", value)

    def _differs(self, flow: Flow, key: Value, entry: Op) -> Op:
        pairs = zip(leaves(key), leaves(self.key_at(flow, entry)), strict=True)
        return reduce(lambda a, pair: flow.pure("or", "bool", a, flow.pure("ne", "bool", *pair)), pairs, FALSE)

    def _chain(self, flow: Flow, key: Value, first: Op, item: Callable[[Op], Value] = lambda entry: entry) -> Cursor:
        """The entries with this key, from `first` on."""

        def read(entry: Op) -> tuple[Value, Op]:
            return item(entry), flow.builder.load(*self._link(flow, "_next", entry))

        return Cursor(first, partial(flow.pure, "le", "bool", ZERO), read, partial(self._differs, flow, key))

    def _entry(self, flow: Flow, value: Value) -> Op:
        entry, length, title = integer(flow, value, "An entry's number"), self.length(flow), self.title

        def outside(_: object, index: int, length: int) -> Exception:
            return IndexError(message("index_outside", index=index, name=title, length=length))

        flow.check(within(flow, entry, length), outside, entry, length)
        return entry

    def _require_writable(self) -> None:
        if not self.writes:
            raise read_only(self.title, "RW")

    def require_created(self, flow: Flow) -> None:
        """Only a temporary container can be disposed of while a job runs."""

    def grow(self, flow: Flow) -> None:
        flow.host(lambda arguments: grow(arguments[self.place]), [])

    def link(self, flow: Flow, entry: Op, key: Value) -> None:
        bucket = self._bucket(flow, key)
        flow.builder.store(*self._link(flow, "_next", entry), flow.builder.load(*bucket))
        flow.builder.store(*bucket, entry)

    def empty_buckets(self, flow: Flow) -> None:
        builder = flow.builder
        first, count = builder.load(*self._field("_buckets", ADDRESS)), builder.load(*self._field("_buckets", CAPACITY))
        access = Access(f"{self.region}._buckets", 0, "int")
        each(flow, ZERO, count, lambda bucket: builder.store(builder.element(first, bucket, 4), access, _NO_ENTRY))

    def _append(self, flow: Flow, key: Value, value: Value) -> None:
        entry = flow.builder.load(*self._field("_keys", LENGTH))
        self._set_value(flow, entry, value)
        address = self._element(flow, "_keys", entry, self.key_layout.size)
        store(flow, address, self.key_layout, f"{self.region}._keys", key)
        self.link(flow, entry, key)
        flow.builder.store(*self._field("_keys", LENGTH), flow.builder.offset(entry, 1))

    def get_is_created(self, flow: Flow) -> Op:
        return TRUE

    def call__entry_types(self, flow: Flow) -> Value:
        return Static(self.key_layout.type), Static(self.layout.type)

    def iterate(self, flow: Flow) -> Range | Cursor | Nested:
        """Over the keys, for the kinds of map that have each key once."""
        if not self.inlined("try_add"):
            return super().iterate(flow)
        return Range(ZERO, self.length(flow), 1, partial(self.key_at, flow))

    def call__entries(self, flow: Any, make: Value) -> Value:
        """What a loop gets from `make(map, entry)` for each entry's number."""
        return Range(ZERO, self.length(flow), 1, lambda entry: flow.call(make, [self, entry]))

    def get_capacity(self, flow: Flow) -> Op:
        self.require_created(flow)
        return flow.builder.load(*self._field("_keys", CAPACITY))

    def length(self, flow: Flow) -> Op:
        require_readable(flow, self.adds_only, constant("int", self.place))
        self.require_created(flow)
        return flow.builder.load(*self._field("_keys", LENGTH))

    def item(self, flow: Any, key: Value) -> Value:
        method = self.inlined("__getitem__")
        return flow.inline(method, [self, key]) if method else super().item(flow, key)

    def assign_item(self, flow: Any, key: Value, value: Value) -> None:
        method = self.inlined("__setitem__")
        flow.inline(method, [self, key, value]) if method else super().assign_item(flow, key, value)

    def contains(self, flow: Any, key: Value) -> Op:
        self.length(flow)
        return flow.pure("le", "bool", ZERO, self.call_first_entry(flow, key))  # type: ignore[no-any-return]

    def call_count_values_for_key(self, flow: Any, key: Value) -> Value:
        return flow.inline(_count, [self.call_values_for_key(flow, key)])

    def call_values_for_key(self, flow: Flow, key: Value) -> Cursor:
        self.length(flow)
        key = self._key(flow, key)
        return self._chain(flow, key, flow.builder.load(*self._bucket(flow, key)), partial(self._value_at, flow))

    def call_first_entry(self, flow: Any, key: Value) -> Value:
        self.require_created(flow)
        key = self._key(flow, key)
        return flow.inline(_first, [self._chain(flow, key, flow.builder.load(*self._bucket(flow, key)))])

    def call_next_entry(self, flow: Any, entry: Value) -> Value:
        entry = self._entry(flow, entry)
        following = flow.builder.load(*self._link(flow, "_next", entry))
        return flow.inline(_first, [self._chain(flow, self.key_at(flow, entry), following)])

    def call_key_at(self, flow: Flow, entry: Value) -> Value:
        return self.key_at(flow, self._entry(flow, entry))

    def call_value_at(self, flow: Flow, entry: Value) -> Value:
        return self._value_at(flow, self._entry(flow, entry))

    def call_set_value_at(self, flow: Flow, entry: Value, value: Value) -> Value:
        self._require_writable()
        self._set_value(flow, self._entry(flow, entry), coerce(flow, value, self.layout, f"A value of {self.title}"))
        return NONE

    def call_add(self, flow: Flow, key: Value, value: Value) -> Value:
        self._require_writable()
        key, value = self._key(flow, key), coerce(flow, value, self.layout, f"A value of {self.title}")
        is_full = flow.pure("eq", "bool", self.get_capacity(flow), flow.builder.load(*self._field("_keys", LENGTH)))
        flow.when(is_full, lambda: self.grow(flow))
        self._append(flow, key, value)
        return NONE

    call_add_entry = call_add

    def call_clear(self, flow: Flow) -> Value:
        self._require_writable()
        self.length(flow)
        flow.builder.store(*self._field("_keys", LENGTH), ZERO)
        self.empty_buckets(flow)
        return NONE

    def call_remove(self, flow: Flow, key: Value) -> Value:
        """As the plain map does, it starts again with the entries that stay."""
        self._require_writable()
        key, before = self._key(flow, key), self.length(flow)

        def keep(entry: Op) -> None:
            kept = self.key_at(flow, entry), self._value_at(flow, entry)
            flow.when(self._differs(flow, key, entry), lambda: self._append(flow, *kept))

        def rebuild() -> None:
            self.call_clear(flow)
            each(flow, ZERO, before, keep)

        flow.when(self.contains(flow, key), rebuild)
        return flow.pure("sub", "int", before, self.length(flow))
