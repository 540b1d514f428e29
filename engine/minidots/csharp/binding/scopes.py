"""Finds the type or the namespace that a name stands for, from the place where it is written.

A scope is a chain: a generic method's type parameters, the types around it, then each namespace with its `using`s.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..syntax import tree as syntax
from . import missing
from .builtin import ERROR, KEYWORDS, NULLABLE, VOID
from .constraints import unmet_constraint
from .hierarchy import is_accessible, is_broken
from .symbols import Definition, NamedType, Type, TypeParameter, array_of, tuple_of
from .table import Table


@dataclass(frozen=True)
class Namespace:
    name: str

    def child(self, name: str) -> str:
        return f"{self.name}.{name}".lstrip(".")


Meaning = Type | Namespace


def _root(name: syntax.NamedType) -> str:
    return _root(name.qualifier) if name.qualifier else name.name


class Scope:
    """The outermost scope, which holds no names. Each subclass adds some."""

    definition: Definition | None = None  # The innermost type around this place.

    def __init__(self, table: Table, file: str, parent: Scope | None = None) -> None:
        self.table, self.file, self.parent = table, file, parent
        self.definition = parent.definition if parent else None

    def error(self, at: syntax.Node, code: str, message: str, cause: object = None) -> Type:
        self.table.report.error(self.file, at, code, message, cause=cause)
        return ERROR

    def refuse(self, at: syntax.Node, refusal: missing.Refusal) -> Type:
        return self.error(at, *refusal)

    def chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def own(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        """What this link of the chain has under the name."""
        return None

    def extending(self, method: str | None) -> Sequence[Definition]:
        return ()

    def static_imports(self) -> Sequence[Type]:
        return ()

    def namespaces(self) -> Sequence[str]:
        """Those whose types this link of the chain brings in."""
        return ()

    def find(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        for scope in self.chain():
            if found := scope.own(name, arguments, at):
                return found
        return None

    def inside(self, outer: Meaning, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        """A namespace's or a type's member that is itself a namespace or a type."""
        if isinstance(outer, Namespace):
            if definition := self.table.find(outer.name, name, len(arguments)):
                return definition.of(*arguments)
            child = outer.child(name)
            return Namespace(child) if not arguments and self.table.has_namespace(child) else None
        # `hierarchy.classes` would remember an unfinished answer if bases are being resolved just now.
        owner = outer if isinstance(outer, NamedType) else None
        while owner:
            if nested := owner.definition.nested.get((name, len(arguments))):
                if not is_accessible(nested.modifiers, owner.definition, self.definition):
                    self.error(at, "CS0122", f"'{name}' is private to '{owner}'. Declare it 'public' to use it here.")
                return nested.of(*owner.parts, *arguments)
            owner = owner.base
        return None

    def unknown(self, name: str, arity: int, at: syntax.Node, *, is_type: bool, nearby: Sequence[str] = ()) -> Type:
        """Reports a name that `find` does not know."""
        for count in range(9):
            if count != arity and isinstance(other := self.find(name, [ERROR] * count, at), NamedType):
                return self.refuse(at, missing.wrong_arity(other.definition))
        if name[0].isupper() and self._hides_names():
            return ERROR
        imported = [each for scope in self.chain() for each in scope.namespaces()]
        return self.refuse(at, missing.name(self.table, name, is_type=is_type, nearby=nearby, imported=imported))

    def _hides_names(self) -> bool:
        """Whether an unknown base, `using static` or namespace of Unity's, which was reported, may have the name."""
        owners = [each.type_inside for each in self.chain() if isinstance(each, TypeScope)]
        usings = [each for scope in self.chain() if isinstance(scope, NamespaceScope) for each in scope.imports]
        return (self.table.has_bases and any(map(is_broken, owners))) or any(
            found is ERROR and (using.static or _root(using.target).startswith("Unity")) for using, found in usings
        )

    def unknown_inside(self, outer: Meaning, name: str, at: syntax.Node) -> Type:
        if isinstance(outer, Namespace):
            return self.refuse(at, missing.in_namespace(self.table, outer.name, name))

        def report() -> None:
            self.refuse(at, missing.member(outer, name, "CS0426"))

        if not outer.is_error and not is_broken(outer):
            self.table.when_declared(report)  # The message draws on the type's members, which may be half read now.
        return ERROR

    def meaning(self, node: syntax.NamedType) -> Meaning:
        arguments = [self.type(each) for each in node.arguments]
        if node.qualifier or node.alias:
            outer = self.meaning(node.qualifier) if node.qualifier else self._alias(node)
            self.table.watcher.looks_up(node.name, outer, self)
            found = self.inside(outer, node.name, arguments, node) or self.unknown_inside(outer, node.name, node)
        else:
            self.table.watcher.looks_up(node.name, None, self)
            found = self.find(node.name, arguments, node) or self.unknown(node.name, len(arguments), node, is_type=True)
        if arguments:
            self.check_constraints(found, node)
        self.table.watcher.finds(node, found)
        return found

    def _alias(self, node: syntax.NamedType) -> Meaning:
        if node.alias == "global":
            return Namespace("")
        return self.find(str(node.alias), (), node) or self.error(node, "CS0432", f"There is no alias '{node.alias}'.")

    def check_constraints(self, type: Meaning, at: syntax.Node) -> None:
        def check() -> None:
            if isinstance(type, NamedType) and (unmet := unmet_constraint(type.arguments, type.name)):
                self.error(at, *unmet)

        self.table.when_declared(check)

    def type(self, node: syntax.Type, *, may_be_void: bool = False) -> Type:
        match node:
            case syntax.PredefinedType(name):
                if KEYWORDS[name] is VOID and not may_be_void:
                    return self.error(node, "CS1547", "'void' is only for methods that return nothing. Name a type.")
                return KEYWORDS[name]
            case syntax.NamedType():
                found = self.meaning(node)
                if isinstance(found, Namespace):
                    return self.error(node, "CS0118", f"'{found.name}' is a namespace, but a type is needed here.")
                return found
            case syntax.ArrayType(element, rank):
                return array_of(self.type(element), rank)
            case syntax.NullableType(element):
                inner = self.type(element)
                return NULLABLE.of(inner) if inner.is_value else inner  # `string?` is only a hint to the reader.
            case syntax.TupleType(elements):
                return tuple_of([self.type(each.type) for each in elements], [each.name for each in elements])
            case syntax.RefType(element):
                return self.type(element)
            case syntax.PointerType() | syntax.FunctionPointerType():
                return self.refuse(node, missing.feature("pointers"))
            case syntax.OmittedType():
                return self.refuse(node, missing.feature("reflection"))
        return ERROR


class NamespaceScope(Scope):
    """One namespace around a declaration, with the `using` directives that are written inside it."""

    def __init__(self, parent: Scope, name: str, usings: Sequence[syntax.UsingDirective] = ()) -> None:
        super().__init__(parent.table, parent.file, parent)
        self.namespace, self._usings, self._outer = Namespace(name), usings, parent

    @cached_property
    def imports(self) -> list[tuple[syntax.UsingDirective, Meaning]]:
        # One directive cannot use a name that its neighbours bring in.
        bare = NamespaceScope(self._outer, self.namespace.name)
        found = [(using, bare.meaning(using.target)) for using in self._usings]
        for using, meaning in found:
            if isinstance(meaning, NamedType) and not using.alias and not using.static:
                message = f"'{meaning}' is a type, and 'using' takes a namespace. Did you mean 'using static'?"
                self.error(using.target, "CS0138", message)
        return found

    @cached_property
    def _namespaces(self) -> list[str]:
        names = [each.name for using, each in self.imports if isinstance(each, Namespace) and not using.alias]
        return list(dict.fromkeys(names))

    @cached_property
    def _aliases(self) -> Mapping[str, Meaning]:
        return {using.alias: meaning for using, meaning in self.imports if using.alias}

    def namespaces(self) -> Sequence[str]:
        return [self.namespace.name, *self._namespaces]

    def static_imports(self) -> Sequence[Type]:
        return [each for using, each in self.imports if using.static and isinstance(each, NamedType)]

    def own(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        if found := self.inside(self.namespace, name, arguments, at):
            return found
        own = self.namespace.name
        if own.startswith("Unity.") and self.table.library and own in self.table.homes_of(name):
            return self.refuse(at, missing.unsupported(f"{own}.{name}"))  # It would hide one from a `using`.
        if not arguments and name in self._aliases:
            return self._aliases[name]
        definitions = [self.table.find(namespace, name, len(arguments)) for namespace in self._namespaces]
        types: list[Meaning] = [each.of(*arguments) for each in definitions if each]
        types += [each for type in self.static_imports() if (each := self.inside(type, name, arguments, at))]
        if len(types) > 1:
            first, second = (getattr(each, "full_name", name) for each in types[:2])
            message = f"'{name}' could be '{first}' or '{second}'. Write it in full, or add 'using {name} = {first};'."
            return self.error(at, "CS0104", message, name)
        return types[0] if types else None

    def extending(self, method: str | None) -> Sequence[Definition]:
        namespaces = dict.fromkeys((self.namespace.name, *self._namespaces))
        found = [each for name in namespaces for each in self.table.extending(name, method)]
        found += [each.definition for each in self.static_imports() if isinstance(each, NamedType)]
        return found


class ParameterScope(Scope):
    """The type parameters of a method, or those of a type as its base list sees them."""

    def __init__(self, parent: Scope, parameters: Sequence[TypeParameter]) -> None:
        super().__init__(parent.table, parent.file, parent)
        self._parameters = {each.name: each for each in parameters}

    def own(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        return None if arguments else self._parameters.get(name)


class TypeScope(ParameterScope):
    """The inside of a type's declaration: its type parameters, and the types nested in it or in its bases."""

    def __init__(self, parent: Scope, definition: Definition) -> None:
        super().__init__(parent, definition.own_parameters)
        self.definition, self.type_inside = definition, definition.type

    def own(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        return super().own(name, arguments, at) or self.inside(self.type_inside, name, arguments, at)


class LibraryScope(Scope):
    """Around a library's signatures, which may name a type of any namespace without a `using`."""

    def __init__(self, table: Table, find: Callable[[str, int], Definition | None]) -> None:
        super().__init__(table, "<library>")
        self._find = find

    def own(self, name: str, arguments: Sequence[Type], at: syntax.Node) -> Meaning | None:
        if not arguments and self.table.has_namespace(name):
            return Namespace(name)
        definition = self._find(name, len(arguments))
        return definition.of(*arguments) if definition else None
