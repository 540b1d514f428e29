"""The table of every library type. A namespace's modules are imported when a program first looks inside it."""

from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module

from . import declarations, dotnet, unity
from .binding import builtin
from .binding.library import declare
from .binding.report import Report
from .binding.scopes import LibraryScope, NamespaceScope
from .binding.symbols import LIBRARY, Definition
from .binding.table import Table
from .dotnet import names as dotnet_names
from .runtime import types
from .syntax import tree as syntax
from .unity import names as unity_names


class _Strict(Report):
    """A mistake in a library's signature is a fault of ours, and must not reach the learner as one of theirs."""

    def error(self, file: str, at: syntax.Node, code: str, message: str, *, cause: object = None) -> None:
        raise LookupError(f"A library declaration is wrong: {message}")


class Catalogue(Table):
    def __init__(self) -> None:
        super().__init__(LIBRARY, _Strict())
        self._modules: dict[str, list[str]] = {}
        self._declared: dict[str, dict[tuple[str, int], declarations.LibraryType]] = {}
        for package in (dotnet, unity):
            for namespace, modules in package.NAMESPACES.items():
                self.open_namespace(namespace)
                self._modules.setdefault(namespace, []).extend(f"{package.__name__}.{each}" for each in modules)
        self._scope = LibraryScope(self, self._find_anywhere)
        for definition in builtin.DEFINITIONS.values():
            self.find(definition.namespace, definition.name, len(definition.own_parameters))

    def declared(self, namespace: str) -> dict[tuple[str, int], declarations.LibraryType]:
        if namespace not in self._declared:
            found = self._declared[namespace] = {}
            for module in map(import_module, self._modules.get(namespace, ())):
                for each in vars(module).values():
                    if isinstance(each, declarations.Namespace) and each.name == namespace:
                        found.update(each.types)
            for key, library in found.items():
                types.register(library, partial(self.find, namespace, *key))
        return self._declared[namespace]

    def find(self, namespace: str, name: str, arity: int) -> Definition | None:
        found = super().find(namespace, name, arity)
        if not found and namespace in self._modules and (library := self.declared(namespace).get((name, arity))):
            found = declare(library, namespace, NamespaceScope(self._scope, namespace), _may_have_member)
            self.namespaces[namespace][name, arity] = found
        return found

    def _find_anywhere(self, name: str, arity: int) -> Definition | None:
        homes = sorted(unity_names.namespaces_of(name), key=lambda each: not each.startswith("Unity."))
        likely = [*dotnet.ALWAYS_LOADED, *homes, *self._modules]
        return next((found for each in likely if (found := self.find(each, name, arity))), None)

    def names_in(self, namespace: str) -> list[tuple[str, int]]:
        return list(self.declared(namespace))

    def extending(self, namespace: str, method: str | None) -> list[Definition]:
        declared = self.declared(namespace).items()
        keys = [
            key
            for key, each in declared
            if (not method or method in each.members) and each.header.startswith("static ")
        ]
        return [found for key in keys if (found := self.find(namespace, *key))]

    def has_namespace(self, name: str) -> bool:
        """A `using` of a real namespace is accepted even if none of its types are here."""
        if name in self.namespaces or name in dotnet_names.NAMESPACES:
            return True
        return name.startswith(("Unity", "TMPro", "AOT", "NUnit")) and unity_names.is_namespace(name)

    def is_real(self, name: str) -> bool:
        return name in dotnet_names.TYPES or bool(unity_names.namespaces_of(name))

    def homes_of(self, name: str) -> Sequence[str]:
        return unity_names.namespaces_of(name)

    def is_unlisted(self, namespace: str) -> bool:
        return namespace in dotnet_names.NAMESPACES or unity_names.is_unlisted(namespace)

    def forms_left_out(self, owner: str, method: str) -> Sequence[Sequence[str]]:
        return unity_names.forms_left_out(owner, method)

    def when_declared(self, check: object) -> None:
        """The library's own signatures are trusted to meet their constraints."""


def _may_have_member(definition: Definition, name: str) -> bool:
    return unity_names.may_have_member(definition.namespace, definition.name, name)


@cache
def catalogue() -> Catalogue:
    return Catalogue()
