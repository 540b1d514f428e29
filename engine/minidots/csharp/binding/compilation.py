"""Runs the binder's steps in order over a program's files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module

from ..syntax import tree as syntax
from . import builtin as b
from . import checks, flow, missing, modifiers, rules
from .bodies import Binder
from .headers import Header, TypeSyntax, define, keyword_of, type_parameters_of
from .report import Report
from .scopes import NamespaceScope, Scope
from .symbols import Definition, Method
from .table import Table
from .watcher import Watcher

MAIN = "<Main>"  # The method that top-level statements become.


class Compilation:
    """A bound program. `definitions` are its types, nested ones too, and `methods` are all that have a body."""

    def __init__(self, units: Sequence[syntax.CompilationUnit], library: Table, watcher: Watcher | None = None) -> None:
        self.report = Report()
        self.table = Table({}, self.report, library)
        self.table.watcher = watcher or self.table.watcher
        self.definitions: list[Definition] = []
        self.methods: list[Method] = []
        # The methods that Burst compiles, each with the marked one that leads to it. `rules/burst.py` finds them.
        self.burst: dict[Method, Method] = {}
        self.headers: dict[Definition, Header] = {}
        self._namespaces: list[NamespaceScope] = []
        for unit in units:
            self._declare(_with_statements(unit), self._enter(Scope(self.table, unit.file), "", unit.usings), "")
        for scope in self._namespaces:
            scope.imports  # noqa: B018  # Even a `using` that nothing needs has to name a namespace.
        for header in self.headers.values():
            header.bases()
        self.table.has_bases = True
        for header in self.headers.values():
            header.member_names()  # Whether a struct is unmanaged depends on its fields, which may name it.
        for header in self.headers.values():
            header.member_names()  # Constraints are checked after this, since one may ask for the fields of any struct.
        self.table.finish_declaring()
        for header in self.headers.values():
            modifiers.check(header)
            checks.check_type(header)
        for header in self.headers.values():
            self._bind_bodies(header)
        for name in () if watcher else rules.MODULES:  # An editor's text may be half written.
            import_module(f"{rules.__name__}.{name}").check(self)

    def _enter(self, outer: Scope, namespace: str, usings: Sequence[syntax.UsingDirective] = ()) -> NamespaceScope:
        self.table.open_namespace(namespace)
        self._namespaces.append(NamespaceScope(outer, namespace, usings))
        return self._namespaces[-1]

    def _declare(self, nodes: Iterable[syntax.Declaration], scope: Scope, namespace: str) -> None:
        for node in nodes:
            if isinstance(node, syntax.Namespace):
                inner, name = scope, namespace
                parts = node.name.split(".")
                for count, part in enumerate(parts, 1):
                    name = f"{name}.{part}".lstrip(".")
                    inner = self._enter(inner, name, node.usings if count == len(parts) else ())
                self._declare(node.members, inner, name)
            elif isinstance(node, TypeSyntax):
                inside = self.headers[self._definition(node, scope, namespace)].add_part(node, scope)
                self._declare(getattr(node, "members", ()), inside, namespace)

    def _definition(self, node: TypeSyntax, scope: Scope, namespace: str) -> Definition:
        """The type that a declaration is a part of, which is new unless it is partial."""
        outer, key = scope.definition, (node.name, len(type_parameters_of(node)))
        siblings = outer.nested if outer else self.table.open_namespace(namespace)
        definition = siblings.get(key)
        if getattr(node, "keyword", "") == "record":
            scope.refuse(node, missing.feature("records"))
        if definition and not checks.may_join(definition, node, keyword_of(node), scope):
            definition = None
        if not definition:
            definition = define(node, namespace, scope, outer)
            siblings.setdefault(key, definition)
            self.definitions.append(definition)
            self.headers[definition] = Header(definition)
            if getattr(node, "keyword", "") == "record":
                definition.modifiers.add("broken")
        definition.declarations.append((scope.file, node))
        return definition

    def _bind_bodies(self, header: Header) -> None:
        for method, scope in header.code.items():
            method.body = Binder.bind(method, scope)
            self.methods.append(method)
            flow.check(method, self.report)

    @property
    def main(self) -> Method | None:
        found = [each for each in self.methods if each.name in (MAIN, "Main") and _can_be_main(each)]
        return min(found, key=lambda each: each.name != MAIN, default=None)


def _can_be_main(method: Method) -> bool:
    types = [str(each.type) for each in method.parameters]
    is_plain = method.is_static and not method.type_parameters and not method.owner.is_open
    return is_plain and method.type in (b.VOID, b.INT) and types in ([], ["string[]"])


def _with_statements(unit: syntax.CompilationUnit) -> list[syntax.Declaration]:
    """A file's declarations, with a class around its top-level statements if it has any."""
    if not unit.statements:
        return unit.members
    line = unit.statements[0].line
    gives_value = any(isinstance(each, syntax.Return) and each.value for each in _outside_functions(unit.statements))
    arguments = syntax.Parameter("args", syntax.ArrayType(syntax.PredefinedType("string"), 1), None, [], [])
    returns, body = syntax.PredefinedType("int" if gives_value else "void"), syntax.Block(unit.statements, line=line)
    main = syntax.Method(MAIN, returns, [arguments], body, [], [], modifiers=["static"], line=line, column=1)
    return [*unit.members, syntax.TypeDeclaration("class", f"<{unit.file}>", [], [main], [], [], line=line, column=1)]


def _outside_functions(statements: Sequence[syntax.Statement]) -> Iterable[syntax.Node]:
    pending: list[syntax.Node] = list(statements)
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, syntax.LocalFunction | syntax.Lambda):
            pending += syntax.children(node)
