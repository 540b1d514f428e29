"""Lets an editor look over the binder's shoulder, for completion and for hovering."""

from ..syntax import tree as syntax


class Watcher:
    """This one ignores everything. `editing/` has those that do not."""

    def looks_up(self, name: str, outer: object, place: object) -> None:
        """`outer` is the value, type or namespace before the dot, or None. `place` is the binder, or else a scope."""

    def finds(self, at: syntax.Node, meaning: object) -> None:
        """A name turns out to mean a typed expression, a symbol or a namespace. A later call for it knows better."""
