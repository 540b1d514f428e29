"""What every node of the syntax tree has, its four families, and a walk over it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Node:
    """A piece of source. `text[start:end]` is its text, and `line` and `column` count from 1.

    The line and column are those of the first token, except in a declaration.
    """

    line: int = 0
    column: int = 0
    start: int = 0
    end: int = 0

    def __repr__(self) -> str:
        names: tuple[str, ...] = self.__match_args__
        values = ", ".join(repr(getattr(self, name)) for name in names)
        return f"{type(self).__name__}({values})"


class Type(Node):
    """A type as it is written."""

    __slots__ = ()


class Expression(Node):
    """Something that has a value, or names a type, a namespace or a method."""

    __slots__ = ()


class Pattern(Node):
    """A test of a value, which may also name its parts."""

    __slots__ = ()


class Statement(Node):
    """One step of a method."""

    __slots__ = ()


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in the order of its fields."""
    found: list[Node] = []
    names: tuple[str, ...] = node.__match_args__
    if hasattr(node, "summary"):  # A declaration's attributes are not a positional field.
        names = ("attributes", *names)
    for name in names:
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, list):
            found += [item for item in value if isinstance(item, Node)]
    return found


def walk(node: Node) -> Iterator[Node]:
    """Yield `node` and everything inside it, parents first. Depth is no limit."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))
