"""Lists the names that can stand at the cursor.

The word being typed is replaced by a marker, and the line is finished in a few likely ways until one parses. The binder
then runs until it looks the marker up, and at that moment it knows what is in sight and what stands before the dot.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..binding import tree
from ..binding.bodies.names import Names
from ..binding.hierarchy import inherits, is_accessible, searched_for_members
from ..binding.scopes import Namespace, NamespaceScope, Scope, TypeScope
from ..binding.symbols import Method, NamedType, TupleType, Type
from ..binding.watcher import Watcher
from ..catalogue import catalogue
from ..program import watch
from ..syntax import parse
from ..syntax import tree as syntax
from .wording import Card, card_of, summary_of

_MARKER = "__cursor"
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Completion(NamedTuple):
    """`using` is the namespace to add a `using` directive for, if the name is not yet in sight."""

    label: str
    kind: str
    signature: str
    summary: str
    using: str | None = None


class _Reached(Exception):
    """Stops the binder, and carries the completions."""


class _Cursor(Watcher):
    def looks_up(self, name: str, outer: object, place: object) -> None:
        if name.startswith(_MARKER):
            raise _Reached(*_names(outer, place))


def complete(source: str, offset: int) -> list[Completion]:
    """Every name that fits at the offset. The editor narrows them down by the letters that have been typed."""
    start = offset
    while start and (source[start - 1].isalnum() or source[start - 1] == "_"):
        start -= 1
    before, after = source[:start] + _MARKER, re.sub(r"^\w+", "", source[offset:])
    units = (parse(before + ending + after) for ending in _endings(before, after))
    unit = next((each for each in units if any(_is_marker(node) for node in syntax.walk(each))), None)
    try:
        if unit:
            watch(unit, _Cursor())
    except _Reached as reached:
        found: dict[str, Completion] = {}
        for each in reached.args:
            if each.label.isidentifier() and each.label != "this" and not each.label.startswith("__"):
                found.setdefault(each.label, each)
        return list(found.values())
    return []


def _is_marker(node: syntax.Node) -> bool:
    return isinstance(node, syntax.Name | syntax.NamedType | syntax.MemberInitializer) and node.name == _MARKER


def _endings(before: str, after: str) -> Iterator[str]:
    """Ways to finish what is being typed, the likeliest first."""
    line, rest = before.rpartition("\n")[2], after.partition("\n")[0]
    opened: list[str] = []
    for mark in re.findall(r"[()\[\]{}]|(?<=\w)<|(?<=[\w>])>", line + rest):
        if mark in _CLOSERS:
            opened.append(_CLOSERS[mark])
        elif opened and opened[-1] == mark:
            opened.pop()
    closers = "".join(reversed(opened))
    if rest.strip():
        yield from ("", " name")
    for ending in (";", "();", " name;", " { }", "() { }", "", " class Name { }"):
        yield closers + ending
    yield from (f"{closers[:1]}(){closers[1:]};", f" name{closers} {{ }}")


def _names(outer: object, place: object) -> Iterator[Completion]:
    scope = place.scope if isinstance(place, Names) else place
    assert isinstance(scope, Scope)
    if isinstance(outer, Namespace):
        yield from _in_namespace(scope, outer.name)
    elif isinstance(outer, Type):
        yield from _members(outer, scope, static=True, only_types=not isinstance(place, Names))
    elif isinstance(outer, tree.Expression):
        yield from _members(outer.type, scope, static=False)
        yield from _extensions(outer.type, scope)
    else:
        yield from _in_sight(scope, place if isinstance(place, Names) else None)


def _in_sight(scope: Scope, binder: Names | None) -> Iterator[Completion]:
    for locals in binder.place.locals.chain() if binder else ():
        yield from (Completion(name, *card_of(symbol)) for name, symbol in locals.names.items())
    for each in scope.chain():
        if isinstance(each, TypeScope):
            yield from _members(each.type_inside, scope, static=None, only_types=not binder)
        elif isinstance(each, NamespaceScope):
            yield from _in_namespace(scope, each.namespace.name)
            for using, meaning in each.imports if binder or scope is not each else ():
                if using.alias:
                    yield Completion(using.alias, "type", "", "")
                elif isinstance(meaning, Namespace):
                    yield from (x for x in _in_namespace(scope, meaning.name) if x.kind != "namespace")
                elif binder:
                    yield from _members(meaning, scope, static=True)
    for namespace in sorted(scope.table.namespace_names(), key=lambda name: not name.startswith("Unity.")):
        yield from (x._replace(using=namespace) for x in _in_namespace(scope, namespace) if x.kind != "namespace")


def _in_namespace(scope: Scope, namespace: str) -> Iterator[Completion]:
    for (name, _), definition in scope.table.namespaces.get(namespace, {}).items():
        yield Completion(name, "type", f"{definition.keyword} {definition.type}", summary_of(definition))
    for (name, _), library in catalogue().declared(namespace).items():
        is_attribute = name.endswith("Attribute") and name != "Attribute"
        yield Completion(
            name[:-9] if is_attribute else name, "type", library.header.partition(" {")[0], library.summary
        )
    for full_name in scope.table.namespace_names():
        parent, _, name = full_name.rpartition(".")
        if parent == namespace and name:
            yield Completion(name, "namespace", f"namespace {full_name}", "")


def _members(type: Type, scope: Scope, *, static: bool | None, only_types: bool = False) -> Iterator[Completion]:
    """With `static` as None, both kinds are listed."""
    if isinstance(type, TupleType):
        for number, (name, part) in enumerate(zip(type.names, type.parts, strict=True), 1):
            yield Completion(name or f"Item{number}", "property", str(part), "")
    for owner in searched_for_members(type):
        if not isinstance(owner, NamedType):
            continue
        for nested in owner.definition.nested.values() if static is not False else ():
            yield Completion(nested.name, *card_of(nested.type))
        # What every type inherits would only crowd the list of a type's static members.
        if only_types or (static is not False and owner is not type and owner.definition.namespace == "System"):
            continue
        for name in list(owner.definition.loader.member_names()):
            if found := _member(owner, name, scope, static):
                yield Completion(name, *found)


def _member(owner: NamedType, name: str, scope: Scope, static: bool | None) -> Card | None:
    library = owner.definition.library
    if library and not owner.parts and name in library.members:
        # Reading every signature of a class as large as `math` would take too long, and its text says enough.
        for each in library.members[name]:
            words = each.signature.partition("(")[0].split()
            runs = each.call or each.attribute or "const" in words or "abstract" in words
            is_hidden = "protected" in words and static is not None  # It is only for use without a dot.
            if runs and not is_hidden and static in (None, "static" in words or "const" in words):
                return Card("method" if "(" in each.signature else "property", each.signature, each.summary)
        return None
    for member in owner.members(name):
        if static in (None, member.is_static) and is_accessible(member.modifiers, owner.definition, scope.definition):
            return card_of(member)
    return None


def _extensions(type: Type, scope: Scope) -> Iterator[Completion]:
    for holder in (holder for each in scope.chain() for holder in each.extending(None)):
        library = holder.library
        for name in list(holder.loader.member_names()):
            if library and not any("(this " in each.signature for each in library.members.get(name, ())):
                continue
            for method in holder.type.members(name):
                if isinstance(method, Method) and method.is_extension:
                    extended = method.parameters[0].type
                    needs = getattr(extended, "constraints", ((), [extended]))[1]
                    if all(inherits(type, each.full_name) for each in needs):
                        yield Completion(name, *card_of(method))
