"""From pasted C# to its declarations. Bodies and initialisers are passed over, as they take no space."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from labkit.csharp import CSharpError, Token, code_in, tokenize
from minidots.csharp import syntax
from minidots.csharp.diagnostics import Diagnostic
from minidots.csharp.syntax import tree

from .declarations import Attributes, Declaration, Expression, Field, Path, Source, TypeName

_MAX_USINGS = 200
_DIRECTIVE = re.compile(r"#\s*(\w*)([^/]*)")


def read(pasted: str) -> Source:
    """Reads what a player build would compile.

    A member that cannot be read becomes a fault of its type, and the other types stand. A mistake that leaves nothing
    certain, such as a brace that is missing, raises `CSharpError`.
    """
    source = Source()
    Reader(source, code_in(pasted)).read()
    return source


class Reader:
    """Adds one file to a `Source`. A symbol is defined if it is given, `#define`d or a `UNITY_…_OR_NEWER`."""

    def __init__(self, source: Source, text: str, symbols: Iterable[str] = ()) -> None:
        self.source = source
        self.text = text
        self.tokens = tokenize(text)
        self.assumed = _assumed_symbols(self.tokens)
        self.symbols = {*symbols, *(name for _, name in self.assumed if re.fullmatch(r"UNITY_\w+_OR_NEWER", name))}
        self.unit = syntax.parse(text, symbols=self.symbols, fragment=True)
        # Newer syntax is still read, and has a size in a later C#.
        errors = [found for found in self.unit.diagnostics if found.severity == "error" and found.code != "CS8773"]
        self.line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.errors = {self.line_starts[found.line - 1] + found.column - 1: found for found in errors}
        self.structs_read: set[tuple[int, str]] = set()

    def read(self) -> None:
        for error in self.errors.values():
            if error.code.startswith("CW") or error.code in ("CS1027", "CS1028", "CS1035", "CS1039", "CS1517"):
                raise _refusal(error)
        braces = [token.text for token in self.tokens if token.kind == "symbol"]
        if self.errors and braces.count("{") != braces.count("}"):
            raise _refusal(list(self.errors.values())[-1])
        self.namespace(self.unit, (), ())
        self.account_for_every_struct()

    def account_for_every_struct(self) -> None:
        """No struct may vanish in silence: each one that was not read was spoilt by a mistake or left out by `#if`."""
        open_ifs = 0
        for token, following in pairwise(self.tokens):
            if token.kind == "directive":
                open_ifs += {"if": 1, "endif": -1}.get(_split_directive(token)[0], 0)
            is_struct = token.text == "struct" and following.kind == "name" and following.text != "where"
            if is_struct and (following.line, following.text.removeprefix("@")) not in self.structs_read:
                earlier = [error for error in self.errors.values() if error.line <= following.line + 1]
                if earlier or (self.errors and not open_ifs):
                    raise _refusal(earlier[-1] if earlier else next(iter(self.errors.values())))
                if open_ifs:
                    self.source.skipped.append(token.line)

    def namespace(self, node: tree.CompilationUnit | tree.Namespace, scope: Path, usings: tuple[Path, ...]) -> None:
        for directive in node.usings:
            target = _type_name(directive.target)
            if directive.alias:
                self.source.aliases[(*scope, directive.alias)] = target
            else:
                relative = [scope[:length] + target.path for length in range(len(scope) + 1)]
                usings = tuple(dict.fromkeys((*usings, *relative)))
            if len(usings) > _MAX_USINGS * (len(scope) + 1):
                raise CSharpError(directive.line, f"over {_MAX_USINGS} namespaces are in use. Paste fewer files.")
        for member in node.members:
            if isinstance(member, tree.Namespace):
                self.namespace(member, (*scope, *member.name.split(".")[: syntax.MAX_NESTING]), usings)
            else:
                self.type(member, scope, None, usings)

    def type(self, node: tree.Declaration, scope: Path, owner: Declaration | None, usings: tuple[Path, ...]) -> None:
        if not isinstance(node, tree.TypeDeclaration | tree.Enum | tree.Delegate):
            return
        part = Declaration(self.kind_of(node), (*scope, node.name), node.line, partial="partial" in node.modifiers)
        part.attributes = self.attributes(node.attributes)
        self.source.usings[part.path] = tuple(dict.fromkeys(self.source.usings.get(part.path, ()) + usings))
        if owner:
            part.inherited_parameters = owner.inherited_parameters + owner.parameters
        if isinstance(node, tree.Enum):
            part.bases = [_type_name(node.base)] if node.base else []
            self.enum_members(node, part.path)
        else:
            part.parameters = tuple(parameter.name for parameter in node.type_parameters)
        whole = self.source.types.setdefault((part.path, len(part.parameters)), part)
        if isinstance(node, tree.TypeDeclaration):
            self.structs_read.add((node.line, node.name))
            part.bases = [_type_name(base) for base in node.bases]
            self.primary_constructor(node, part)
            for member in node.members:
                self.type(member, part.path, part, usings)
                part.fields += self.fields(member, part.path)
            part.faults += [str(_refusal(error)) for error in self.errors_among_members(node)]
            self.note_assumptions(node, part)
        if whole is not part:
            _merge(whole, part)

    def kind_of(self, node: tree.TypeDeclaration | tree.Enum | tree.Delegate) -> str:
        if not isinstance(node, tree.TypeDeclaration):
            return "enum" if isinstance(node, tree.Enum) else "delegate"
        return "class" if node.keyword == "record" else node.keyword.removeprefix("record ")

    def enum_members(self, enum: tree.Enum, path: Path) -> None:
        """Records the members as constants, since `fixed int Counts[(int)Kind.Count]` is common."""
        base: tree.Expression = tree.Literal(0, "int")
        step = 0
        for member in enum.members:
            if member.value:
                base, step = member.value, 0
            self.source.constants[(*path, member.name)] = (base, step)
            step += 1

    def primary_constructor(self, node: tree.TypeDeclaration, part: Declaration) -> None:
        if node.parameters and node.keyword == "struct":
            part.faults.append(
                f"Line {part.line}: a primary constructor may add hidden fields. "
                "Write an ordinary constructor, as Unity's C# 9 requires."
            )
        for parameter in node.parameters or ():
            assert parameter.type
            attributes = self.attributes(parameter.attributes)
            part.fields.append(Field(parameter.name, _type_name(parameter.type), parameter.line, attributes))

    def fields(self, member: tree.Declaration, owner: Path) -> list[Field]:
        """The storage that a member adds to each instance."""
        if not isinstance(member, tree.Field | tree.Property):
            return []
        written = TypeName(("System", "Delegate")) if "event" in member.modifiers else _type_name(member.type)
        attributes = self.attributes(member.attributes)
        if isinstance(member, tree.Property):
            is_automatic = any(accessor.body is None for accessor in member.accessors)
            is_stored = is_automatic and not {"static", "abstract", "extern", "partial"}.intersection(member.modifiers)
            return [Field(member.name, written, member.line, attributes)] if is_stored else []
        if "const" in member.modifiers:
            self.source.constants |= {(*owner, each.name): (each.value, 0) for each in member.declarators if each.value}
        if "const" in member.modifiers or "static" in member.modifiers:
            return []
        return [
            Field(each.name, written, each.line, attributes, self.expression(each.size) if each.size else None)
            for each in member.declarators
        ]

    def errors_among_members(self, node: tree.TypeDeclaration) -> list[Diagnostic]:
        """The mistakes that may have cost the type a field. One inside a method or a nested type has not."""
        inside = [offset for offset in self.errors if node.start <= offset < node.end]
        for member in node.members if inside else ():
            if isinstance(member, tree.TypeDeclaration):
                parts: Sequence[tree.Node] = [member]
            else:
                holders = member.accessors if isinstance(member, tree.Property | tree.Indexer) else [member]
                parts = [part for holder in holders for part in tree.children(holder) if isinstance(part, tree.Block)]
            inside = [offset for offset in inside if not any(part.start <= offset < part.end for part in parts)]
        return [self.errors[offset] for offset in inside]

    def note_assumptions(self, node: tree.TypeDeclaration, part: Declaration) -> None:
        last_line = bisect_left(self.line_starts, node.end)
        first, last = (bisect_left(self.assumed, (line, "")) for line in (node.line, last_line))
        if names := sorted({name for _, name in self.assumed[first:last]}):
            assumed = " and ".join(f"{name} is {'' if name in self.symbols else 'not '}defined" for name in names)
            part.notes.append(f"This assumes that {assumed}. Put #define or #undef at the top to see another build.")

    def attributes(self, written: list[tree.Attribute]) -> Attributes:
        return {
            attribute.name.name.removesuffix("Attribute"): [self.argument(each) for each in attribute.arguments]
            for attribute in written
        }

    def argument(self, argument: tree.Argument) -> Expression:
        match argument.value:
            case tree.Assignment("=", tree.Name(name), value):
                return self.expression(value, name)
        return self.expression(argument.value, argument.name)

    def expression(self, node: tree.Expression, name: str | None = None) -> Expression:
        return Expression(node, self.text[node.start : node.end], name)


def _refusal(error: Diagnostic) -> CSharpError:
    message = error.message.replace("`", "'")
    return CSharpError(error.line, message[0].lower() + message[1:])


def _split_directive(token: Token) -> tuple[str, list[str]]:
    """A preprocessor line's keyword, and the names that follow it."""
    found = _DIRECTIVE.match(token.text)
    assert found
    return found[1], re.findall(r"\w+", found[2])


def _assumed_symbols(tokens: list[Token]) -> list[tuple[int, str]]:
    """The line and name of each symbol that a condition tests and that the source leaves open."""
    stated, assumed = {"true", "false"}, []
    for token in tokens:
        keyword, names = _split_directive(token) if token.kind == "directive" else ("", [])
        if keyword in ("define", "undef"):
            stated.update(names)
        elif keyword in ("if", "elif"):
            assumed += [(token.line, name) for name in sorted(names) if name not in stated]
    return assumed


def _type_name(written: tree.Type) -> TypeName:
    match written:
        case tree.PredefinedType(name):
            return TypeName((name,))
        case tree.NamedType(name, arguments, qualifier):
            outer = _type_name(qualifier).path if qualifier else ()
            return TypeName((*outer, name), tuple(map(_type_name, arguments)))
        case tree.TupleType(elements):
            return TypeName((), tuple(_type_name(element.type) for element in elements))
        case tree.ArrayType(element) | tree.NullableType(element) | tree.PointerType(element) | tree.RefType(element):
            inner = _type_name(element)
            mark = {tree.ArrayType: "[]", tree.NullableType: "?"}.get(type(written), "*")
            return TypeName(inner.path, inner.arguments, inner.suffix + mark)
        case tree.FunctionPointerType():
            return TypeName(("delegate",), suffix="*")
    return TypeName(("",))


def _merge(whole: Declaration, part: Declaration) -> None:
    if not (whole.partial and part.partial):
        whole.faults.append(
            f"Line {part.line}: {part.name} is also declared on line {whole.line}. Remove one, or mark both partial."
        )
        return
    if whole.fields and part.fields:
        whole.notes.append("C# leaves the order of fields in separate partial parts undefined.")
    whole.fields += part.fields
    whole.bases += part.bases
    whole.attributes |= part.attributes
    whole.faults += part.faults
    whole.notes += part.notes
