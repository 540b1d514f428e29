"""The types that can be named, by namespace: a program's own, in front of the library's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from .report import Report
from .symbols import Definition, Home


class Table:
    def __init__(self, home: Home, report: Report, library: Table | None = None) -> None:
        self.home, self.report, self.library = home, report, library
        self.namespaces: dict[str, dict[tuple[str, int], Definition]] = {}
        self._waiting: list[Callable[[], None]] | None = []

    def open_namespace(self, name: str) -> dict[tuple[str, int], Definition]:
        """The types of a namespace, for adding to. The namespaces around it come to exist as well."""
        if name not in self.namespaces:
            self.namespaces[name] = {}
            self.open_namespace(name.rpartition(".")[0])
        return self.namespaces[name]

    def own_types(self, namespace: str) -> Mapping[tuple[str, int], Definition]:
        return self.namespaces.get(namespace, {})

    def find(self, namespace: str, name: str, arity: int) -> Definition | None:
        found = self.own_types(namespace).get((name, arity))
        return found or (self.library.find(namespace, name, arity) if self.library else None)

    def definitions(self, namespace: str) -> Iterable[Definition]:
        return [*self.own_types(namespace).values(), *(self.library.definitions(namespace) if self.library else ())]

    def has_namespace(self, name: str) -> bool:
        return name in self.namespaces or bool(self.library and self.library.has_namespace(name))

    def everything(self) -> list[Definition]:
        """Every type that is not nested. It loads the whole library, so it is for wording errors and for the editor."""
        own = [each for namespace in list(self.namespaces) for each in self.own_types(namespace).values()]
        return own + (self.library.everything() if self.library else [])

    def when_declared(self, check: Callable[[], None]) -> None:
        """Runs a check once every type's bases are known, which may be at once."""
        if self._waiting is None:
            check()
        else:
            self._waiting.append(check)

    def finish_declaring(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        for check in waiting:
            check()
