"""What the reader keeps of a C# file: its types, their instance fields and their constants."""

from dataclasses import dataclass, field

from minidots.csharp.syntax import tree

Path = tuple[str, ...]


@dataclass(frozen=True)
class Expression:
    """A constant as it is written. `name` is the `Size` of the attribute argument `Size = 4`."""

    node: tree.Expression
    text: str
    name: str | None = None


Attributes = dict[str, list[Expression]]


@dataclass(frozen=True)
class TypeName:
    """A type as written. `suffix` is its `*`, `?` and `[]` marks; a tuple has an empty path."""

    path: Path
    arguments: tuple["TypeName", ...] = ()
    suffix: str = ""

    def __str__(self) -> str:
        inner = ", ".join(map(str, self.arguments))
        if not self.path:
            return f"({inner}){self.suffix}"
        return ".".join(self.path) + (f"<{inner}>" if inner else "") + self.suffix


@dataclass
class Field:
    """An instance field, or the hidden one behind an auto-property or event."""

    name: str
    type: TypeName
    line: int
    attributes: Attributes
    fixed_length: Expression | None = None


@dataclass(eq=False)
class Declaration:
    """A struct, class, enum, interface or delegate, with all its partial parts merged."""

    kind: str
    path: Path
    line: int
    parameters: tuple[str, ...] = ()
    inherited_parameters: tuple[str, ...] = ()
    partial: bool = False
    bases: list[TypeName] = field(default_factory=list)
    attributes: Attributes = field(default_factory=dict)
    fields: list[Field] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path[-1]


@dataclass
class Source:
    """Everything pasted. Types are keyed by full name and number of type parameters."""

    types: dict[tuple[Path, int], Declaration] = field(default_factory=dict)
    # A constant is an expression plus a number. That is 0, except for an enum's member that counts on from another.
    constants: dict[Path, tuple[tree.Expression, int]] = field(default_factory=dict)
    aliases: dict[Path, TypeName] = field(default_factory=dict)
    usings: dict[Path, tuple[Path, ...]] = field(default_factory=dict)  # Those in force where each type is declared.
    skipped: list[int] = field(default_factory=list)  # Lines of structs that an #if leaves out.

    def candidates(self, path: Path, scope: Path) -> list[Path]:
        """The full names that `path` could mean inside `scope`, nearest first."""
        enclosing = [scope[:length] for length in range(len(scope), -1, -1)]
        return [prefix + path for prefix in (*enclosing, *self.usings.get(scope, ()))]

    def expand(self, written: TypeName, scope: Path) -> TypeName:
        """Replace a leading `using` alias with what it stands for."""
        for length in range(len(scope), -1, -1):
            prefix = scope[:length] + written.path[:1]
            if (prefix, len(written.arguments)) in self.types:
                break
            if target := self.aliases.get(prefix):
                return TypeName(
                    target.path + written.path[1:],
                    target.arguments + written.arguments,
                    target.suffix + written.suffix,
                )
        return written

    def find(self, written: TypeName, scope: Path) -> Declaration | None:
        """The pasted type that a name refers to, if any."""
        for path in self.candidates(written.path, scope):
            if found := self.types.get((path, len(written.arguments))):
                return found
        return None
