"""Files, namespaces, types and their members.

A body is a `Block`, the `Expression` after `=>`, or None where the source has only `;`.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from ...diagnostics import Diagnostic
from .expressions import Argument
from .node import Expression, Node, Statement, Type
from .statements import Block, Declarator
from .types import NamedType


@dataclass(slots=True, eq=False, repr=False)
class Attribute(Node):
    """`[target: Name(arguments)]`. A named argument `Size = 4` is an `Assignment` to a `Name`."""

    name: NamedType
    arguments: list[Argument]
    target: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class Declaration(Node):
    """A type or a member. Its line and column are those of its name, where errors belong.

    `summary` is the plain text of its `///` summary. The three fields are keyword-only.
    """

    attributes: list[Attribute] = field(default_factory=list, kw_only=True)
    modifiers: list[str] = field(default_factory=list, kw_only=True)
    summary: str = field(default="", kw_only=True)


@dataclass(slots=True, eq=False, repr=False)
class Parameter(Node):
    """A parameter, placed at its name. Only a lambda's may lack a type.

    Its modifiers may hold "ref", "in", "out", "this" and "params".
    """

    name: str
    type: Type | None
    default: Expression | None
    modifiers: list[str]
    attributes: list[Attribute]


@dataclass(slots=True, eq=False, repr=False)
class TypeParameter(Node):
    """The `T` of `Box<T>`. `variance` is "in" or "out"."""

    name: str
    variance: str | None
    attributes: list[Attribute]


@dataclass(slots=True, eq=False, repr=False)
class Constraint(Node):
    """`where name : ...`.

    `keywords` may hold "struct", "class", "unmanaged", "notnull", "default" and "new".
    """

    name: str
    keywords: list[str]
    types: list[Type]


@dataclass(slots=True, eq=False, repr=False)
class Field(Declaration):
    """`int a = 1, b;`. "const", "event" and "fixed" are among its modifiers."""

    type: Type
    declarators: list[Declarator]


@dataclass(slots=True, eq=False, repr=False)
class Method(Declaration):
    """A method. `interface` is the `IJob` of an explicit implementation, `void IJob.Execute()`."""

    name: str
    returns: Type
    parameters: list[Parameter]
    body: Block | Expression | None
    type_parameters: list[TypeParameter]
    constraints: list[Constraint]
    interface: NamedType | None = None


@dataclass(slots=True, eq=False, repr=False)
class ConstructorCall(Node):
    """`: base(arguments)` or `: this(arguments)`. `keyword` says which."""

    keyword: str
    arguments: list[Argument]


@dataclass(slots=True, eq=False, repr=False)
class Constructor(Declaration):
    """A constructor."""

    name: str
    parameters: list[Parameter]
    chained: ConstructorCall | None
    body: Block | Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Destructor(Declaration):
    """`~Name() { }`."""

    name: str
    body: Block | Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Accessor(Declaration):
    """`get`, `set`, `init`, `add` or `remove`."""

    keyword: str
    body: Block | Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Property(Declaration):
    """A property, or with the modifier "event" an event that has accessors.

    `int A => 1;` is given one `get` accessor. `value` is the initialiser after the braces.
    """

    name: str
    type: Type
    accessors: list[Accessor]
    value: Expression | None
    interface: NamedType | None = None


@dataclass(slots=True, eq=False, repr=False)
class Indexer(Declaration):
    """`T this[parameters] { ... }`. A `=>` body is given one `get` accessor."""

    type: Type
    parameters: list[Parameter]
    accessors: list[Accessor]
    interface: NamedType | None = None


@dataclass(slots=True, eq=False, repr=False)
class Operator(Declaration):
    """`operator +`, and also `operator true` and `operator false`."""

    operator: str
    returns: Type
    parameters: list[Parameter]
    body: Block | Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Conversion(Declaration):
    """`implicit operator T(...)` or `explicit operator T(...)`."""

    implicit: bool
    returns: Type
    parameters: list[Parameter]
    body: Block | Expression | None


@dataclass(slots=True, eq=False, repr=False)
class TypeDeclaration(Declaration):
    """A "class", "struct", "interface" or "record", as `keyword` says. C# 10's "record struct" comes with an error.

    Only a record has `parameters`, and `base_arguments` for its base record.
    """

    keyword: str
    name: str
    bases: list[Type]
    members: list[Declaration]
    type_parameters: list[TypeParameter]
    constraints: list[Constraint]
    parameters: list[Parameter] | None = None
    base_arguments: list[Argument] | None = None


@dataclass(slots=True, eq=False, repr=False)
class EnumMember(Declaration):
    """`Name = value`."""

    name: str
    value: Expression | None


@dataclass(slots=True, eq=False, repr=False)
class Enum(Declaration):
    """`enum Name : base { members }`."""

    name: str
    base: Type | None
    members: list[EnumMember]


@dataclass(slots=True, eq=False, repr=False)
class Delegate(Declaration):
    """`delegate T Name(parameters);`."""

    name: str
    returns: Type
    parameters: list[Parameter]
    type_parameters: list[TypeParameter]
    constraints: list[Constraint]


@dataclass(slots=True, eq=False, repr=False)
class UsingDirective(Node):
    """`using target;`, `using static target;` or `using alias = target;`."""

    target: NamedType
    alias: str | None
    static: bool


@dataclass(slots=True, eq=False, repr=False)
class Namespace(Declaration):
    """`namespace A.B { }`, whose name is "A.B"."""

    name: str
    usings: list[UsingDirective]
    members: list[Declaration]


@dataclass(slots=True, eq=False, repr=False)
class CompilationUnit(Node):
    """One file. `statements` are its top-level statements.

    In a fragment, `members` may also hold loose fields, methods and properties.
    """

    file: str
    usings: list[UsingDirective]
    attributes: list[Attribute]
    members: list[Declaration]
    statements: list[Statement]
    diagnostics: list[Diagnostic]
