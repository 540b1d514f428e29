"""The types that can be named, by namespace: a program's own, in front of the library's."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .report import Report
from .symbols import Definition, Home
from .watcher import Watcher


class Table:
    def __init__(self, home: Home, report: Report, library: Table | None = None) -> None:
        self.home, self.report, self.library = home, report, library
        self.watcher = Watcher()
        self.namespaces: dict[str, dict[tuple[str, int], Definition]] = {}
        self.has_bases = False  # Whether every type's bases are known.
        self._waiting: list[Callable[[], None]] | None = []

    def open_namespace(self, name: str) -> dict[tuple[str, int], Definition]:
        """The types of a namespace, for adding to. The namespaces around it come to exist as well."""
        if name not in self.namespaces:
            self.namespaces[name] = {}
            self.open_namespace(name.rpartition(".")[0])
        return self.namespaces[name]

    def find(self, namespace: str, name: str, arity: int) -> Definition | None:
        found = self.namespaces.get(namespace, {}).get((name, arity))
        return found or (self.library.find(namespace, name, arity) if self.library else None)

    def names_in(self, namespace: str) -> list[tuple[str, int]]:
        """The name of each type of a namespace, with the number of its type parameters."""
        return [*self.namespaces.get(namespace, ()), *(self.library.names_in(namespace) if self.library else ())]

    def extending(self, namespace: str, method: str | None) -> list[Definition]:
        """The types of a namespace that may have an extension method of this name, or with None of any name."""
        own = [each for each in self.namespaces.get(namespace, {}).values() if "static" in each.modifiers]
        return own + (self.library.extending(namespace, method) if self.library else [])

    def namespace_names(self) -> list[str]:
        return [*self.namespaces, *(self.library.namespace_names() if self.library else ())]

    def has_namespace(self, name: str) -> bool:
        return name in self.namespaces or bool(self.library and self.library.has_namespace(name))

    def is_real(self, name: str) -> bool:
        """Whether Unity or .NET has a type of this name, even if it is not declared here."""
        return bool(self.library and self.library.is_real(name))

    def homes_of(self, name: str) -> Sequence[str]:
        """The namespaces in which Unity has a type of this name, declared here or not."""
        return self.library.homes_of(name) if self.library else ()

    def is_unlisted(self, namespace: str) -> bool:
        """Whether this is a real namespace of which not even the names of all its types are known."""
        return bool(self.library and self.library.is_unlisted(namespace))

    def forms_left_out(self, owner: str, method: str) -> Sequence[Sequence[str]]:
        """The overloads that Unity has and that are not declared here."""
        return self.library.forms_left_out(owner, method) if self.library else ()

    def everything(self) -> list[tuple[str, str]]:
        """Each namespace with each of its types' names. It loads the whole library, so it is for wording errors."""
        return [(namespace, name) for namespace in self.namespace_names() for name, _ in self.names_in(namespace)]

    def when_declared(self, check: Callable[[], None]) -> None:
        """Runs a check once every type's bases and members are known, which may be at once."""
        if self._waiting is None:
            check()
        else:
            self._waiting.append(check)

    def finish_declaring(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        for check in waiting:
            check()
