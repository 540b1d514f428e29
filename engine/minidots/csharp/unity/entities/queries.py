"""Queries: the builders that describe one, `EntityQuery`, and what `SystemAPI.Query` returns."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from minidots import RO, RW, EngineError, Entity, EntityQuery, NativeArray, NativeList, Simulate
from minidots._errors import message
from minidots._queries.context import store_of
from minidots._queries.query import data_of
from minidots._safety.handle import COMPLETED
from minidots._systems.system import runner_of
from minidots._types.access import Access
from minidots._types.components import component_type
from minidots.values import Cell, read_beforehand, store

from ...declarations import Implementation, LibraryType, Namespace
from ...runtime.exceptions import ArgumentException, InvalidOperationException
from .. import running
from .._declaring import itself, nothing, stored, type_lists
from ..collections.allocators import TEMP, allocator_for, array_of
from .components import EXCLUDE, READ_WRITE, BoxedPlace, chunk_twin, is_boxed, kinds_of, value_of

api = Namespace("Unity.Entities")

api.type(
    "enum EntityQueryOptions { Default = 0, IncludePrefab = 1, IncludeDisabledEntities = 2, FilterWriteGroup = 4, "
    "IgnoreComponentEnabledState = 8, IncludeSystems = 16, IncludeMetaChunks = 32 }",
    "What a query takes in besides the usual entities.",
)
_FLAGS = {1: "include_prefabs", 2: "include_disabled", 8: "ignore_enabled"}
_CLAUSES = {
    "All": "Only entities that have all of these, enabled.",
    "Any": "Only entities that have at least one of these, enabled.",
    "None": "Only entities that lack these, or have them disabled.",
    "Disabled": "Only entities that have all of these, disabled.",
    "Present": "Only entities that have all of these, enabled or not.",
    "Absent": "Only entities that lack all of these.",
}


def world_of(context: Any) -> Any:
    """The world of a world or of a system's state."""
    return getattr(context, "world", context)


def options_for(clauses: Mapping[str, Any]) -> dict[str, Any]:
    """The engine's options for these clauses, among which "flags" may be an `EntityQueryOptions`."""
    options = dict(clauses)
    flags = options.pop("flags", 0)
    options.update((name, True) for bit, name in _FLAGS.items() if flags & bit)
    if "with_all" in options:
        # In Unity every entity has Simulate, and only netcode disables it. Here only ghosts have it.
        if Simulate in options["with_all"]:
            options["unless_disabled"] = Simulate
        options["with_all"] = tuple(
            [x for x in options["with_all"] if x is not Simulate and not hasattr(x, "_provide")]
        )
    return options


class Description:
    """What a builder has been told so far. Adding to it makes a new one."""

    is_constant = True  # So compiled code may name one.

    def __init__(self, terms: tuple[Any, ...] = (), options: Mapping[str, Any] = {}) -> None:
        self.terms, self.options = terms, options

    def adding(self, clause: str, *items: Any) -> "Description":
        return Description(self.terms, {**self.options, clause: (*self.options.get(clause, ()), *items)})

    def setting(self, clause: str, value: Any) -> "Description":
        return Description(self.terms, {**self.options, clause: value})

    def query(self, context: Any) -> EntityQuery:
        options = options_for(self.options) if self.options else {}
        return context.query(*self.terms, **options)  # type: ignore[no-any-return]

    @cached_property
    def _has_boxes(self) -> bool:
        return any(is_boxed(getattr(term, "target", term)) for term in self.terms)

    @read_beforehand
    def rows(self) -> Iterable[Any]:
        """What a `foreach` in the running system walks over."""
        state = running.current_state()
        return self._with_boxes(state) if self._has_boxes else self.query(state)

    def _with_boxes(self, state: Any) -> Iterator[Any]:
        """The engine hands out a boxed struct itself, where C# expects a reference to it."""
        for *row, owner in Description((*self.terms, Entity), self.options).query(state):
            for place, term in enumerate(self.terms):
                if not isinstance(term, Access):
                    row[place] = value_of(term, row[place])
                elif is_boxed(term.target) and not term.enabled_bit:
                    row[place] = BoxedPlace(state.world, owner, term.target)
            yield tuple(row) if len(row) > 1 else row[0]


def _declare_loop(name: str, types: str, element: str) -> LibraryType:
    """One of the types that `SystemAPI.Query` returns, of which there is one for each number of type arguments."""
    own, summary = f"{name}<{types}>", "A query for `foreach` to walk over."
    loop = api.type(f"struct {own}", summary, handle=True, element=element, iterate=Description.rows)

    def clause(method: str, key: str, summary: str, most: int) -> None:
        for listed in type_lists(most):
            signature = f"{own} {method}<{listed.replace('T', 'TComponent')}>()"
            loop.add(signature, summary, lambda this, *kinds: this.adding(key, *kinds))

    def more(wanted: str) -> None:
        """Fourteen types have these members, so each is declared only when it is named."""
        if wanted.startswith("With") and wanted[4:] in _CLAUSES:
            clause(wanted, f"with_{wanted[4:].lower()}", _CLAUSES[wanted[4:]], 3)

    loop.more = more
    clause("WithChangeFilter", "changed", "Only chunks in which this was open to writing since the last update.", 2)
    loop.add(
        f"{own} WithOptions(EntityQueryOptions options)", "Sets options.", lambda q, flags: q.setting("flags", flags)
    )
    loop.add(
        f"{own} WithSharedComponentFilter<TShared>(TShared sharedComponent) "
        "where TShared : struct, ISharedComponentData",
        "Only chunks that have this shared value.",
        lambda this, kind, value: this.adding("shared", value),
    )
    return loop


for _types in type_lists(7):
    _declare_loop("QueryEnumerableWithEntity", _types, f"({_types}, Entity)")
    _declare_loop("QueryEnumerable", _types, f"({_types})" if "," in _types else _types).add(
        f"QueryEnumerableWithEntity<{_types}> WithEntityAccess()",
        "Gives the entity too, after the components.",
        lambda this: Description((*this.terms, Entity), this.options),
    )


class Query:
    """C#'s `EntityQuery`, whose filters can be changed. `engine` is the engine's query as it stands."""

    def __init__(self, context: Any, description: Description) -> None:
        self.context, self.world, self.unfiltered = context, world_of(context), description
        self.filter(description)

    def filter(self, description: Description) -> None:
        self.description, self.engine = description, description.query(self.context)

    @cached_property
    def matching_types(self) -> EntityQuery:
        """The query without its filters and enabled bits."""
        return self.unfiltered.setting("ignore_enabled", True).query(self.context)

    def require(self, kind: Any) -> None:
        asked = data_of(self.engine).match.requirements
        if component_type(kind) not in asked.all | asked.present | asked.disabled:
            raise InvalidOperationException(
                f"The query does not require {kind.__name__}, so its entities may lack it. Add it with WithAll."
            )

    def only_entity(self, kind: Any = None) -> Entity | None:
        found = self.engine.entities
        if len(found) > 1:
            name = kind.__name__ if kind else "the query's components"
            raise EngineError(message("not_a_singleton", component=name, count=len(found)))
        return found[0] if len(found) else None

    def singleton(self, kind: Any = None) -> Entity:
        found = self.only_entity(kind)
        if found is None:
            raise EngineError(message("missing_singleton", component=kind.__name__ if kind else "T"))
        return found


class _AnyOf:
    """Stands among a system's requirements for several queries, of which one has to match."""

    def __init__(self, queries: list[Query]) -> None:
        self._matches = [data_of(query.matching_types).match for query in queries]

    def has_chunks(self) -> bool:
        return any(match.has_chunks() for match in self._matches)


def require_any(state: Any, queries: list[Query]) -> None:
    runner_of(state.system).required.append(_AnyOf(queries))  # type: ignore[arg-type]


def built(context: Any, description: Description) -> Query:
    """A system gets the same query each time that it asks, with whatever filters it has set."""
    if context is world_of(context):
        return Query(context, description)
    kept = vars(context).setdefault("_built", {})
    key = (description.terms, *description.options.items())
    if key not in kept:
        kept[key] = Query(context, description)
    return kept[key]  # type: ignore[no-any-return]


def _with(description: Description, clause: str, kinds: tuple[Any, ...], writes: bool) -> Description:
    """A term makes a system's jobs wait for the others that use the type, so each type that is present gets one."""
    described = description.adding(clause, *kinds)
    if clause in ("with_all", "with_disabled", "with_present"):
        plain = [each for each in kinds if not hasattr(each, "_provide") and each is not Simulate]
        stored_kinds = [each for each in plain if component_type(each).kind in ("data", "buffer")]
        described.terms += tuple([RW[each] if writes else RO[each] for each in stored_kinds])  # type: ignore[misc,valid-type]
    return described


def from_types(context: Any, uses: list[Any]) -> Query:
    description = Description()
    for each in uses:
        clause = "with_none" if each.mode == EXCLUDE else "with_all"
        description = _with(description, clause, (each.kind,), each.mode == READ_WRITE)
    return built(context, description)


class _Desc:
    All = Any = None_ = Disabled = Present = Absent = None
    Options = 0


def from_desc(context: Any, desc: _Desc) -> Query:
    description = Description((), {"flags": desc.Options})
    for clause in _CLAUSES:
        for each in getattr(desc, clause.replace("None", "None_")) or ():
            description = _with(description, f"with_{clause.lower()}", (each.kind,), each.mode == READ_WRITE)
    return built(context, description)


desc = api.type("class EntityQueryDesc", "Describes a query with arrays of types.", python=_Desc)
desc.add("EntityQueryDesc()", "Starts with no clauses.", nothing)
stored(desc, "EntityQueryOptions Options", "The options.", "Options")
for _clause, _summary in _CLAUSES.items():
    stored(desc, f"ComponentType[] {_clause}", _summary, _clause.replace("None", "None_"))


def _declare_builder(name: str, summary: str) -> LibraryType:
    """Its value is a `Cell` that holds a description, since Unity's builders change in place."""
    builder = api.type(f"struct {name}", summary, handle=True)

    def clause(method: str, key: str, summary: str, writes: bool) -> None:
        def add(this: Cell, *kinds: Any) -> Cell:
            this.value = _with(this.value, key, kinds, writes)
            return this

        for listed in type_lists(2 if writes else 7):
            builder.add(f"{name} {method}<{listed}>()", summary, add)

    for each, text in _CLAUSES.items():
        clause(f"With{each}", f"with_{each.lower()}", text, False)
        if each not in ("None", "Absent"):
            clause(f"With{each}RW", f"with_{each.lower()}", f"{text} They may be written.", True)

    def chunk_clause(method: str, key: str) -> None:
        def add(this: Cell, kind: Any) -> Cell:
            this.value = this.value.adding(key, chunk_twin(kind))
            return this

        builder.add(f"{name} {method}<T>()", "The same for a chunk component.", add)

    for each in ("All", "Any", "None"):
        for ending in ("",) if each == "None" else ("", "RW"):
            chunk_clause(f"With{each}ChunkComponent{ending}", f"with_{each.lower()}")

    @builder.member(f"{name} WithOptions(EntityQueryOptions options)")
    def _options(this: Cell, flags: int) -> Cell:
        """Sets options."""
        this.value = this.value.setting("flags", flags)
        return this

    return builder


def new_builder(*ignored: Any) -> Cell:
    return Cell(Description())


_BUILD = "Makes the query."
builder = _declare_builder("SystemAPIQueryBuilder", "Describes a query for the running system.")
builder.add("EntityQuery Build()", _BUILD, lambda this: built(running.current_state(), this.value))
builder = _declare_builder("EntityQueryBuilder", "Describes a query.")
builder.add("EntityQueryBuilder(Unity.Collections.Allocator allocator)", "Starts with no clauses.", new_builder)
builder.add("EntityQuery Build(ref SystemState systemState)", _BUILD, lambda this, s: built(s._load(), this.value))
builder.add("EntityQuery Build(SystemBase systemBase)", _BUILD, lambda this, s: built(s._system.state, this.value))
builder.add("EntityQuery Build(EntityManager entityManager)", _BUILD, lambda this, world: built(world, this.value))
builder.add("void Dispose()", "Frees the builder.", nothing)

query = api.type(
    "struct EntityQuery : System.IDisposable",
    "The entities that have some components and lack others, as they are whenever you look.",
    python=Query,
    handle=True,
)
_DATA = "where T : unmanaged, IComponentData"
_ALLOCATOR = "Unity.Collections.Allocator allocator"


def _to_array(this: Query, kind: Any, allocator: int) -> NativeArray[Any]:
    this.require(kind)
    return array_of(kind, this.world.read(this.engine, kind).__array__(), allocator)


def _from_array(this: Query, kind: Any, values: NativeArray[Any]) -> None:
    this.require(kind)
    if len(values) != len(this.engine):
        raise ArgumentException(f"The array has {len(values)} elements, but the query {len(this.engine)} entities.")
    this.world.write(this.engine, kind, values.view())


def _complete(this: Query) -> None:
    for tables, writes in data_of(this.engine).uses.items():
        store_of(this.world).wait(tables, writes)


def _get_singleton(this: Query, kind: Any) -> Any:
    if hasattr(kind, "_provide"):
        return kind._provide(this.world)
    return value_of(kind, this.world.get(this.singleton(kind), kind))


def reference(world: Any, owner: Entity, kind: Any) -> Any:
    return BoxedPlace(world, owner, kind) if is_boxed(kind) else world.ref(owner, kind)


def _try_get_singleton(this: Query, kind: Any, place: Any) -> bool:
    found = this.only_entity(kind) is not None
    if found:
        store(place, _get_singleton(this, kind))
    return found


def _filtering(clause: str, adds: bool, items: Implementation) -> Implementation:
    def call(this: Query, *arguments: Any) -> None:
        this.filter((this.description if adds else this.unfiltered).adding(clause, *items(*arguments)))

    return call


for _signature, _summary, _call in (
    ("bool IsEmpty { get; }", "Whether no entity matches.", lambda this: not len(this.engine)),
    (
        "bool IsEmptyIgnoreFilter { get; }",
        "Whether no entity matches, leaving aside filters and enabled bits.",
        lambda this: not len(this.matching_types),
    ),
    ("int CalculateEntityCount()", "How many entities match.", lambda this: len(this.engine)),
    (
        "int CalculateEntityCountWithoutFiltering()",
        "How many entities match, leaving aside filters and enabled bits.",
        lambda this: len(this.matching_types),
    ),
    ("int CalculateChunkCount()", "How many chunks hold a match.", lambda this: len(this.engine.chunks)),
    (
        "int CalculateChunkCountWithoutFiltering()",
        "How many chunks match, leaving aside filters and enabled bits.",
        lambda this: len(this.matching_types.chunks),
    ),
    (
        f"NativeArray<Entity> ToEntityArray({_ALLOCATOR})",
        "A copy of the matching entities, which structural changes leave alone.",
        lambda this, allocator: array_of(Entity, this.engine.entities, allocator),
    ),
    (f"NativeArray<T> ToComponentDataArray<T>({_ALLOCATOR}) {_DATA}", "A copy of one component of each.", _to_array),
    (
        f"void CopyFromComponentDataArray<T>(NativeArray<T> componentDataArray) {_DATA}",
        "Stores one value in each matching entity, in the query's order.",
        _from_array,
    ),
    ("bool Matches(Entity e)", "Whether this entity matches.", lambda this, e: e in this.engine.entities),
    (
        "bool MatchesIgnoreFilter(Entity e)",
        "Whether this entity matches, leaving aside filters and enabled bits.",
        lambda this, e: e in this.matching_types.entities,
    ),
    ("Entity GetSingletonEntity()", "The one entity that matches.", Query.singleton),
    (f"T GetSingleton<T>() {_DATA}", "A component of the one entity that matches.", _get_singleton),
    (
        f"RefRW<T> GetSingletonRW<T>() {_DATA}",
        "Points at a component of the one entity that matches.",
        lambda this, kind: reference(this.world, this.singleton(kind), kind),
    ),
    (
        "DynamicBuffer<T> GetSingletonBuffer<T>(bool isReadOnly = false) where T : unmanaged, IBufferElementData",
        "A buffer of the one entity that matches.",
        lambda this, kind, read_only: this.world.buffer(this.singleton(kind), kind),
    ),
    (
        f"void SetSingleton<T>(T value) {_DATA}",
        "Sets a component of the one entity that matches.",
        lambda this, kind, value: this.world.set(this.singleton(kind), value),
    ),
    (
        "bool HasSingleton<T>()",
        "Whether one entity matches. Several are an error.",
        lambda this, kind: this.only_entity(kind) is not None,
    ),
    (f"bool TryGetSingleton<T>(out T value) {_DATA}", "Gets a singleton, if there is one.", _try_get_singleton),
    (
        "void SetSharedComponentFilter<T>(T sharedComponent) where T : unmanaged, ISharedComponentData",
        "Keeps only chunks that have this shared value, in place of any other filter.",
        _filtering("shared", False, lambda kind, value: [value]),
    ),
    (
        "void AddSharedComponentFilter<T>(T sharedComponent) where T : unmanaged, ISharedComponentData",
        "Keeps only chunks that also have this shared value.",
        _filtering("shared", True, lambda kind, value: [value]),
    ),
    (
        "void SetChangedVersionFilter(ComponentType componentType)",
        "Keeps only chunks in which this was open to writing since the system's last update.",
        _filtering("changed", False, lambda use: [use.kind]),
    ),
    (
        "void SetChangedVersionFilter(ComponentType[] componentType)",
        "Keeps only chunks in which one of these was open to writing since the system's last update.",
        _filtering("changed", False, kinds_of),
    ),
    (
        "void AddChangedVersionFilter(ComponentType componentType)",
        "Adds a type to the change filter.",
        _filtering("changed", True, lambda use: [use.kind]),
    ),
    ("void ResetFilter()", "Removes every filter.", lambda this: this.filter(this.unfiltered)),
    ("bool HasFilter()", "Whether a filter is set.", lambda this: this.description is not this.unfiltered),
    ("void CompleteDependency()", "Completes the jobs that use the query's types.", _complete),
    ("void Dispose()", "Frees a query that an EntityManager made.", nothing),
    ("static bool operator ==(EntityQuery lhs, EntityQuery rhs)", "Whether they are one query.", lambda a, b: a is b),
    ("static bool operator !=(EntityQuery lhs, EntityQuery rhs)", "Whether they differ.", lambda a, b: a is not b),
):
    query.add(_signature, _summary, _call)


def _later(copy: Implementation) -> Implementation:
    """Unity fills the list in a job. Here it is filled at once, so the handle that comes back is complete."""

    def call(this: Query, *arguments: Any) -> Any:
        *kinds, allocator, earlier, handle = arguments
        earlier.complete()
        values = copy(this, *kinds)
        made = NativeList(kinds[0] if kinds else Entity, allocator_for(allocator), capacity=len(values))
        for value in values:
            made.add(value)
        store(handle, COMPLETED)
        return made

    return call


def _without_dependency(call: Implementation) -> Implementation:
    return lambda *given: call(*given[:-1], COMPLETED, given[-1])


for _head, _tail, _call in (
    ("NativeList<Entity> ToEntityListAsync", "", _later(lambda this: this.engine.entities)),
    ("NativeList<T> ToComponentDataListAsync<T>", _DATA, _later(lambda this, kind: _to_array(this, kind, TEMP))),
):
    for _after, _form in (("JobHandle additionalInputDep, ", _call), ("", _without_dependency(_call))):
        _signature = f"{_head}({_ALLOCATOR}, {_after}out JobHandle outJobHandle) {_tail}"
        query.add(_signature.strip(), "A copy, as a list. Here it is made at once, and not in a job.", _form)


def declare_query_makers(owner: LibraryType, name: str, context_of: Implementation = itself, access: str = "") -> None:
    """Declares `GetEntityQuery` or `CreateEntityQuery` in its three forms."""
    for parameters, make in (
        ("params ComponentType[] componentTypes", from_types),
        ("EntityQueryDesc queryDesc", from_desc),
        ("in EntityQueryBuilder builder", lambda context, cell: built(context, cell.value)),
    ):
        call = partial(lambda make, this, given: make(context_of(this), given), make)
        owner.add(f"{access}EntityQuery {name}({parameters})", "Makes a query.", call)


api.type("static class EntityQueryManagedComponentExtensions", "Reaches components that are classes.").add(
    "static T GetSingleton<T>(this EntityQuery query) where T : class",
    "The object on the one entity that matches.",
    lambda kind, this: _get_singleton(this, kind),
    managed=True,
)
