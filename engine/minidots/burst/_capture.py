"""Takes the arguments of a `compiled` function apart, into their shape and their numbers.

The function is compiled once for each shape, and each call only writes the numbers into the argument block. A shape is:

    a type                      a number or a struct of that type
    None                        None
    ("tuple", cls, *shapes)     a tuple or a `Record`
    ("cell", place, shape)      a variable, which is written back after the call if the function changes it
    ("field", path, shape)      the place of a field inside another place
    ("outside", place, cls)     any other object, which compiled code passes on without looking inside
    ("same", place)             a variable that was met before

`place` is a position in `objects`. A container or a query is "outside" until the function first uses it. Then `reach`
makes its safety checks and gives its own shape, so a system's other containers cost nothing and are never refused.
`_frontend/captured.py` reads shapes in the same order as they are made here.
"""

from dataclasses import dataclass
from typing import Any

from minidots._containers.container import Container
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter
from minidots._jobs.signature import parameter_for
from minidots._memory.linear import address_of
from minidots._memory.pool import TypeTables
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.lookup import ComponentLookup, data_of_lookup
from minidots._queries.query import EntityQuery, QueryData, data_of
from minidots._queries.references import Reference, target_of
from minidots._queries.terms import Term
from minidots._safety.guard import Guard, guard_of, is_writable, twin_for_job
from minidots._storage.selection import Selection
from minidots._types.scalars import double, long, uint, ulong
from minidots._types.structs import Struct
from minidots.values import Place, Record
from minidots.values._places import FieldPlace, identity_of

from ._arguments import chunk_table, flatten, words_of

Shape = Any

NUMBERS = frozenset({bool, int, float, uint, long, ulong, double})
CONTAINERS = (Container, ComponentLookup, EntityCommandBuffer, ParallelWriter, DynamicBuffer)
REACHABLE = (*CONTAINERS, EntityQuery, Reference)


class RunPlain(Exception):
    """This one call has to run as plain Python, which will most likely raise the error that explains why."""


@dataclass(eq=False)
class QueryShape:
    """There is one for each list of terms, so that it is hashed by its identity, which is quick."""

    terms: tuple[Term, ...]
    masked: bool


class Capture:
    """One call's arguments. `numbers` go into the argument block, and `objects` to the handlers of its sites."""

    __slots__ = (
        "_guards",
        "_places",
        "_shapes",
        "flipped",
        "numbers",
        "objects",
        "queries",
        "read_beforehand",
        "selection",
    )

    def __init__(self, query_shapes: dict[object, QueryShape]) -> None:
        self.numbers: list[Any] = []
        self.objects: list[Any] = []
        self.flipped: tuple[TypeTables, ...] = ()  # The types whose enabled bits the function may change.
        self.queries: tuple[QueryData, ...] = ()
        self.selection: Selection | None = None
        self.read_beforehand = False  # Whether any of the numbers are the result of such a function.
        self._places: dict[object, int] = {}
        self._guards: tuple[Guard, ...] = ()
        self._shapes = query_shapes

    def take(self, value: Any) -> Shape:
        kind = type(value)
        if kind in NUMBERS:
            self.numbers.append(value)
            return kind
        if isinstance(value, tuple):
            if isinstance(value, Struct):
                self.numbers += flatten(value)
                return kind
            if kind is tuple or isinstance(value, Record):
                return ("tuple", kind, *[self.take(part) for part in value])
        if value is None:
            return None
        if kind is FieldPlace:
            return "field", value.path, self.take(value.whole)
        is_place, count = isinstance(value, Place), len(self.objects)
        place = self._places.setdefault(identity_of(value) if is_place else id(value), count)
        if place == count:
            self.objects.append(value)
        if not is_place:
            return "outside", place, kind
        if isinstance(getattr(value, "container", None), REACHABLE):
            return "element", self.take(value.container), self.take(value.index)
        return ("cell", place, self.take(value._load())) if place == count else ("same", place)

    def take_result(self, value: Any) -> Shape:
        self.read_beforehand = True
        return self.take(value)

    def reach(self, value: Any) -> Shape:
        """Adds what compiled code needs in order to use a container, a query or a reference."""
        if type(value) is EntityQuery:
            return self._reach_query(data_of(value))
        if isinstance(value, Reference):
            address, layout, writes = target_of(value)
            self.numbers.append(address)
            return "reference", layout, writes
        if isinstance(value, DynamicBuffer):
            writes = self._may_write(guard_of(value), is_writable(value))
        elif isinstance(value, ComponentLookup):
            lookup = data_of_lookup(value)
            writes = self._may_write(lookup.tables.guard, lookup.writes)
            if writes and lookup.component.enableable:
                self.flipped += (lookup.tables,)
        else:
            # The optimiser takes it that two containers never share memory.
            if guard_of(value) in self._guards:
                raise RunPlain
            self._guards += (guard_of(value),)
            writes = self._may_write(guard_of(value), is_writable(value))
            value = twin_for_job(value, writes)
        self.objects.append(value)
        self.numbers += words_of(value)
        return "container", len(self.objects) - 1, parameter_for(value, writes)

    @staticmethod
    def _may_write(guard: Guard | None, writes: bool) -> bool:
        """While scheduled jobs only read something, the main thread may read it too."""
        if guard is None or not (guard.jobs or guard.gone):
            return writes
        guard.check(False)
        return False

    def _reach_query(self, query: QueryData) -> Shape:
        store = query.store
        if store.jobs:
            for tables, writes in query.uses.items():
                store.wait(tables, writes)
        selection = query.open(query.scope.last_version, store.version)
        if self.selection is not None and self.selection.store is not store:
            raise RunPlain
        shape, numbers, flipped, _ = selection.cache.get(query) or self._tabulate(query, selection)
        self.numbers += numbers
        self.flipped += flipped
        self.queries += (query,)
        self.selection = selection
        return shape

    def _tabulate(self, query: QueryData, selection: Selection) -> tuple[Any, ...]:
        terms, masked = tuple(query.terms or [Term("entity")]), selection.mask is not None
        kinds = {term.component.kind for term in terms if term.component}
        if "managed" in kinds or any(term.role.endswith("_index") for term in terms):
            return "unreachable", (), (), None
        table, kept = chunk_table(terms, selection)
        bits = [term.component for term in terms if term.component and term.role == "enabled" and term.writes]
        shape = self._shapes.setdefault((terms, masked), QueryShape(terms, masked))
        made = shape, (address_of(table), len(table)), tuple(map(query.store.pool.tables_for, bits)), (table, kept)
        if "chunk" in kinds:  # Its value can change while the selection stays the same.
            selection.cache[query, "last"] = made
        else:
            selection.cache[query] = made
        return made
