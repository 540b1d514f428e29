"""From pasted C# to each struct's layout and the chunk that the components make together."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from labkit.csharp import CSharpError
from minidots import chunk_capacity

from .declarations import Declaration, Source
from .known_types import CODE_INTERFACE, COMPONENT_INTERFACES
from .layout import Calculator, Layout, NoSize
from .reader import read

_BUFFER_HEADER = 16
_DEFAULT_BUFFER_BYTES = 128
_MANAGED_INDEX = 4
_MAX_SHARED = 16


@dataclass
class Entry:
    """A struct, or a managed component.

    `kind` is component, tag, buffer, shared, managed, generic or struct; the last two are not
    part of the chunk. `in_chunk` is bytes per entity, or None where that is not known.
    """

    name: str
    kind: str
    layout: Layout | None = None
    in_chunk: int | None = None
    limit: int | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Report:
    """What the lab shows. Where `capacity` is None, `summary` says why."""

    entries: list[Entry]
    summary: str
    capacity: int | None = None

    @property
    def components(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind not in ("struct", "generic")]


def inspect(text: str) -> Report:
    """Inspect pasted C#. Whatever is wrong with it is reported, not raised."""
    try:
        return report_on(read(text))
    except CSharpError as error:
        return Report([], str(error))


def report_on(source: Source) -> Report:
    calculator, interfaces = Calculator(source), _interfaces(source)
    shown = [declared for declared in source.types.values() if _is_shown(declared, _kind(interfaces[declared]))]
    entries = [
        _entry(name, declared, interfaces[declared], calculator)
        for name, declared in zip(_distinct_names(shown), shown, strict=True)
    ]
    report = Report(entries, "")
    report.capacity, report.summary = _chunk(report)
    if source.skipped:
        report.summary = (report.summary + " " if entries else "") + (
            f"The struct on line {source.skipped[0]} is left out by an #if. "
            "To include it, #define or #undef its symbol at the top."
        )
    return report


def _is_shown(declared: Declaration, kind: str) -> bool:
    return kind != "code" if declared.kind == "struct" else (declared.kind, kind) == ("class", "component")


def _distinct_names(shown: list[Declaration]) -> list[str]:
    """Plain names, qualified only where two types share one."""
    plain, used = Counter(declared.name for declared in shown), set()
    names = []
    for declared in shown:
        name = declared.name if plain[declared.name] == 1 else "_".join(declared.path)
        while name in used:
            name += f"_{len(declared.parameters)}"
        used.add(name)
        names.append(name)
    return names


def _interfaces(source: Source) -> dict[Declaration, set[str]]:
    """Unity's interfaces that each type implements, directly or by inheritance."""
    wanted = {"IEnableableComponent"}.union(*COMPONENT_INTERFACES.values())
    heirs: dict[Declaration, list[Declaration]] = defaultdict(list)
    pending: list[tuple[Declaration, str]] = []
    for declared in source.types.values():
        for written in declared.bases:
            base = source.expand(written, declared.path)
            pending += [(declared, name) for name in base.path[-1:] if name in wanted or CODE_INTERFACE.fullmatch(name)]
            if found := source.find(base, declared.path):
                heirs[found].append(declared)
    names: dict[Declaration, set[str]] = defaultdict(set)
    while pending:
        declared, name = pending.pop()
        if name not in names[declared]:
            names[declared].add(name)
            pending += [(heir, name) for heir in heirs[declared]]
    return names


def _kind(interfaces: set[str]) -> str:
    kinds = (kind for kind, names in COMPONENT_INTERFACES.items() if names & interfaces)
    return next(kinds, "code" if any(map(CODE_INTERFACE.fullmatch, interfaces)) else "struct")


def _entry(name: str, declared: Declaration, interfaces: set[str], calculator: Calculator) -> Entry:
    entry = Entry(name, _kind(interfaces), notes=list(declared.notes))
    if declared.kind == "class":
        entry.kind, entry.in_chunk = "managed", _MANAGED_INDEX
        entry.notes.append("The chunk holds a 4 B index to the object. Jobs and Burst cannot use it.")
    elif entry.kind != "struct" and (declared.parameters or declared.inherited_parameters):
        entry.kind = "generic"
        entry.notes.append("A generic component is left out of the chunk.")
    elif entry.kind == "shared":
        entry.in_chunk = 0
        entry.notes.append("One value serves the whole chunk, so it costs an entity nothing.")
    try:
        if arguments := declared.attributes.get("MaximumChunkCapacity"):
            entry.limit = calculator.number(arguments[0], declared, least=1)
        if declared.kind == "struct":
            entry.layout = calculator.layout(declared)
            _price(entry, entry.layout, declared, calculator)
    except NoSize as error:
        entry.problems += error.args
    if entry.layout and (varying := [slot.name for slot in entry.layout.slots if slot.shape.varies]):
        entry.notes.append(
            f"This is the size in a player build. The Editor adds a safety handle or the like to {', '.join(varying)}."
        )
    if "IEnableableComponent" in interfaces:
        entry.notes.append("Its enabled bits are kept outside the chunk's arrays.")
    return entry


def _price(entry: Entry, layout: Layout, declared: Declaration, calculator: Calculator) -> None:
    size = layout.shape.size
    if entry.kind == "component" and layout.shape.empty:
        entry.kind, entry.in_chunk = "tag", 0
        entry.notes.append("C# gives an empty struct a byte, but a tag takes none in the chunk.")
    elif entry.kind == "component":
        entry.in_chunk = size
    elif entry.kind == "buffer":
        arguments = declared.attributes.get("InternalBufferCapacity")
        count = _DEFAULT_BUFFER_BYTES // size
        if arguments:
            count = calculator.number(arguments[0], declared)
        entry.in_chunk = _BUFFER_HEADER + count * size
        entry.notes.append(
            f"Each entity has a {_BUFFER_HEADER} B header and room for {count} elements "
            f"{'' if arguments else '(the default) '}in the chunk: {entry.in_chunk:,} B."
        )


def _chunk(report: Report) -> tuple[int | None, str]:
    components = report.components
    if not report.entries:
        return None, "No struct found. Paste one, such as: struct Health : IComponentData { … }"
    if not components:
        return None, "None of these is a component, so there is no chunk. Add : IComponentData."
    for entry in components:
        if entry.in_chunk is None:
            return None, f"No capacity, because {entry.name} has no size. {entry.problems[0]}"
    if sum(entry.kind == "shared" for entry in components) > _MAX_SHARED:
        return None, f"An archetype may have at most {_MAX_SHARED} shared components. Remove some."
    sizes = [entry.in_chunk for entry in components if entry.in_chunk]
    try:
        capacity = chunk_capacity(sizes)
    except ValueError:
        return None, f"At {sum(sizes):,} B, not even one entity fits in a chunk. Move data to a blob."
    reason = "the limit for any chunk" if capacity == chunk_capacity([]) else "set by their bytes"
    for entry in components:
        if entry.limit and entry.limit < capacity:
            capacity, reason = entry.limit, f"set by [MaximumChunkCapacity] on {entry.name}"
    return capacity, (
        f"An entity with {'this component' if len(components) == 1 else 'these components'} "
        f"takes {sum(sizes):,} B besides its ID. A chunk holds {capacity}, {reason}."
    )
