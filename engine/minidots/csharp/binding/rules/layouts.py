"""Refuses a struct that names itself through a blob or a fixed list, as a tree of `BlobArray<Node>` does.

Unity allows that. The engine lays out an element type before any type that holds it, so here neither could come first.
"""

from typing import Any

from ..symbols import Definition, NamedType, Type

_MOST_TYPES = 1000  # `struct S<T> { S<S<T>> inner; }` leads to endlessly many, and has been reported.


def _needs_layout_of(type: Type, definition: Definition) -> NamedType | None:
    """The library's generic struct through which a value of this type leads back to the definition."""
    pending: list[tuple[Type, NamedType | None]] = [(type, None)]
    seen: set[Type] = set()
    while pending and len(seen) < _MOST_TYPES:
        each, through = pending.pop()
        if each in seen or not isinstance(each, NamedType) or each.keyword != "struct":
            continue
        seen.add(each)
        if each.definition is definition:
            return through
        if not (library := each.definition.library):
            pending += [(field.type, through) for field in each.fields]
        elif library.python and not library.handle:
            pending += [(part, through or each) for part in each.parts]
    return None


def check(compilation: Any) -> None:
    for definition in compilation.definitions:
        for field in definition.type.fields if definition.keyword == "struct" else ():
            if through := _needs_layout_of(field.type, definition):
                message = (
                    f"A '{through}' that leads back to '{definition.name}' is valid in Unity, but does not run here. "
                    "Keep all the nodes in one array, and link them by index."
                )
                compilation.report.error(field.file, field.at, "CW0202", message, cause=through)
