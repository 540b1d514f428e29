"""Lay out a struct's fields as C# does on a 64-bit platform, or say why that cannot be done."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from .constants import evaluate
from .declarations import Declaration, Expression, Field, Path, Source, TypeName
from .known_types import MANAGED, PACKAGE_TYPES, PACKAGE_TYPES_BY_NAME, POINTER, PRIMITIVES, VALUE_TYPES

_MAX_DEPTH = 40
_MAX_LAYOUTS = 5_000
_MAX_BYTES = 2**31


class NoSize(Exception):
    """The source does not settle a size. Each argument is one reason."""


class Shape(NamedTuple):
    """What a type asks of the struct that holds it.

    An `empty` type has no data at any depth. One that `varies` is larger in the Editor than in a player build.
    """

    size: int
    alignment: int
    empty: bool = False
    varies: bool = False


@dataclass(frozen=True)
class Slot:
    """A field in its place."""

    name: str
    type: str
    offset: int
    shape: Shape

    @property
    def end(self) -> int:
        return self.offset + self.shape.size


@dataclass(frozen=True)
class Layout:
    """A struct's fields in their places, with a smaller arrangement if there is one."""

    shape: Shape
    slots: tuple[Slot, ...]
    better: "Layout | None" = None

    def gaps(self) -> list[tuple[int, int]]:
        """The offset and length of each run of padding."""
        gaps, reached = [], 0
        for slot in sorted(self.slots, key=lambda slot: slot.offset):
            if slot.offset > reached:
                gaps.append((reached, slot.offset - reached))
            reached = max(reached, slot.end)
        if self.shape.size > reached:
            gaps.append((reached, self.shape.size - reached))
        return gaps


# A type argument is its shape, or the reason that it has none: `T*` needs no size for T.
_Bindings = dict[str, Shape | str]


class Calculator:
    """Lays out the structs of one source, each at most once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._done: dict[tuple[object, ...], Layout | tuple[str, ...]] = {}
        self._open: list[tuple[object, ...]] = []
        self._arguments: dict[tuple[object, ...], Shape | str] = {}

    def layout(self, struct: Declaration, bindings: _Bindings | None = None) -> Layout:
        """Raises `NoSize`, naming every field at fault."""
        if bindings is None:
            bindings = {
                name: f"depends on the type parameter {name}. Use the struct in a field to size it."
                for name in struct.inherited_parameters + struct.parameters
            }
        key = (struct, *bindings.items())
        if key in self._open:
            raise NoSize(f"{struct.name} contains itself. Refer to it by an Entity or an index.")
        if key not in self._done:
            if len(self._open) > _MAX_DEPTH or (self._open and len(self._done) > _MAX_LAYOUTS):
                raise NoSize(f"Structs nest over {_MAX_DEPTH} deep, or in too many ways.")
            self._open.append(key)
            try:
                self._done[key] = self._arrange(struct, bindings)
            except NoSize as error:
                self._done[key] = error.args
            self._open.pop()
        result = self._done[key]
        if isinstance(result, tuple):
            raise NoSize(*result)
        return result

    def number(self, expression: Expression, owner: Declaration, least: int = 0) -> int:
        """A constant written in or on `owner`. Raises `NoSize` if it is unknown or too small."""
        value = evaluate(expression.node, owner.path, self._source)
        if value is None or not least <= value < _MAX_BYTES:
            raise NoSize(
                f"Line {expression.node.line}: '{expression.text[:60]}' is not a known whole number "
                f"of {least} or more. Paste the constant too, or write its value."
            )
        return value

    def _arrange(self, struct: Declaration, bindings: _Bindings) -> Layout:
        explicit, pack, least = self._options(struct)
        reasons, slots = list(struct.faults), []
        for field in struct.fields:
            try:
                slots.append(self._slot(field, struct, bindings, explicit, pack))
            except NoSize as error:
                reasons.append(error.args[0])
        if reasons:
            raise NoSize(*reasons)
        layout = _enclose(slots if explicit else _in_sequence(slots), least)
        if layout.shape.size >= _MAX_BYTES:
            raise NoSize(f"Line {struct.line}: {struct.name} is over 2 GB, which C# refuses.")
        if least and layout.shape.size != max([least, *(slot.end for slot in layout.slots)]):
            raise NoSize(
                f"Line {struct.line}: Mono and .NET may round Size = {least} differently for these fields. "
                f"Write Size = {layout.shape.size}."
            )
        widest_first = sorted(slots, key=lambda slot: -slot.shape.alignment)
        better = _enclose(_in_sequence(widest_first), least)
        if not explicit and better.shape.size < layout.shape.size:
            return replace(layout, better=better)
        return layout

    def _options(self, struct: Declaration) -> tuple[bool, int, int]:
        """Whether `StructLayout` is explicit, its `Pack` and its `Size`."""
        kind, numbers = "Sequential", {"Pack": 0, "Size": 0}
        for argument in struct.attributes.get("StructLayout", []):
            if argument.name in numbers:
                numbers[argument.name] = self.number(argument, struct)
            elif argument.name != "CharSet":
                kind = argument.text.rpartition(".")[2].strip()
        where = f"Line {struct.line}: "
        if kind not in ("Sequential", "Explicit"):
            raise NoSize(f"{where}layout {kind} is up to the runtime. Use LayoutKind.Sequential.")
        if numbers["Pack"] not in (0, 1, 2, 4, 8, 16, 32, 64, 128):
            raise NoSize(f"{where}Pack must be 0 or a power of two up to 128.")
        if "InlineArray" in struct.attributes:
            raise NoSize(f"{where}Unity's C# 9 has no InlineArray. Use a fixed buffer.")
        return kind == "Explicit", numbers["Pack"] or POINTER, numbers["Size"]

    def _slot(self, field: Field, struct: Declaration, bindings: _Bindings, explicit: bool, pack: int) -> Slot:
        shape = self._shape(field.type, struct.path, bindings)
        where = f"Line {field.line}: {field.name}"
        if isinstance(shape, str):
            raise NoSize(f"{where} ({field.type}) {shape}")
        written, offset = str(field.type), 0
        if field.fixed_length is not None:
            length = self.number(field.fixed_length, struct, least=1)
            shape, written = Shape(shape.size * length, shape.alignment), f"{written}[{length}]"
        if explicit:
            if not field.attributes.get("FieldOffset"):
                raise NoSize(f"{where} needs a [FieldOffset], because the layout is explicit.")
            offset = self.number(field.attributes["FieldOffset"][0], struct)
        shape = shape._replace(alignment=min(shape.alignment, pack))
        return Slot(field.name, written, offset, shape)

    def _shape(self, written: TypeName, scope: Path, bindings: _Bindings) -> Shape | str:
        """A type's shape, or the end of a sentence that says why it has none."""
        written = self._source.expand(written, scope)
        if written.suffix.endswith("*"):
            return Shape(POINTER, POINTER)
        if "[]" in written.suffix:
            return "is a managed array. Use a DynamicBuffer, a FixedList or a blob asset."
        if written.suffix:
            return _nullable(self._shape(replace(written, suffix=""), scope, bindings))
        if not written.path:
            return "is a tuple, whose layout is up to the runtime. Declare a struct."
        if len(written.path) == 1 and written.path[0] in bindings:
            return bindings[written.path[0]]
        declared = self._source.find(written, scope)
        if declared is None and written.path[-1] == "Nullable" and len(written.arguments) == 1:
            return _nullable(self._argument(written.arguments[0], scope, bindings))
        if declared is None:
            return self._undeclared(written, scope)
        if declared.kind == "enum":
            base = declared.bases[0] if declared.bases else TypeName(("int",))
            return self._undeclared(self._source.expand(base, declared.path), scope)
        if declared.kind != "struct":
            return f"is a managed {declared.kind}. Use a struct, or an Entity that refers to it."
        inner: _Bindings = {
            name: bindings.get(name, "depends on the type parameters of the type around it.")
            for name in declared.inherited_parameters
        }
        for name, argument in zip(declared.parameters, written.arguments, strict=True):
            inner[name] = self._argument(argument, scope, bindings)
        try:
            return self.layout(declared, inner).shape
        except NoSize as error:
            return "has no size. " + str(error.args[0]).split(" has no size. ")[-1]

    def _argument(self, written: TypeName, scope: Path, bindings: _Bindings) -> Shape | str:
        """As `_shape`, counting towards the depth limit: an alias can name itself."""
        if len(self._open) > _MAX_DEPTH:
            return f"nests over {_MAX_DEPTH} deep."
        key = (written, scope, *bindings.items())
        if key not in self._arguments:
            self._open.append(())
            self._arguments[key] = self._shape(written, scope, bindings)
            self._open.pop()
        return self._arguments[key]

    def _undeclared(self, written: TypeName, scope: Path) -> Shape | str:
        namespace, name = ".".join(written.path[:-1]), "".join(written.path[-1:])
        usings = self._source.usings.get(scope, ())
        if name in PRIMITIVES:
            return Shape(PRIMITIVES[name], PRIMITIVES[name])
        for path in self._source.candidates(written.path, scope):
            if known := PACKAGE_TYPES.get(path):
                return Shape(*known)
            if sizes := VALUE_TYPES.get(".".join(path[:-1]), {}).get(name):
                return Shape(*sizes)
        # The name is in no namespace that the code uses. It may be a few lines, pasted without their `using` lines.
        if name == "Random" and not namespace and ("Unity", "Mathematics") not in usings:
            namespace = "System" if ("System",) in usings else ""
        for home, types in VALUE_TYPES.items():
            if name in types and namespace in ("", home, home.removeprefix("Unity.")):
                return Shape(*types[name])
        if (namespace, name) == ("System", "Random"):
            return "is a managed class. Use Unity.Mathematics.Random."
        if name in ("string", "String"):
            return "is managed. Use a fixed string, such as FixedString64Bytes."
        if name in MANAGED and namespace != "Unity.Physics":
            return "is managed. Use unmanaged data, an Entity, or UnityObjectRef<T> for an asset."
        if not usings and (known := PACKAGE_TYPES_BY_NAME.get(written.path)):
            return Shape(*known)
        return "is an unknown type. Paste its declaration too."


def _round_up(value: int, alignment: int) -> int:
    return -(-value // alignment) * alignment


def _nullable(value: Shape | str) -> Shape | str:
    """`T?` is a bool and then a T."""
    if isinstance(value, str):
        return value
    return value._replace(size=_round_up(value.alignment + value.size, value.alignment), empty=False)


def _in_sequence(slots: list[Slot]) -> list[Slot]:
    placed: list[Slot] = []
    for slot in slots:
        reached = placed[-1].end if placed else 0
        placed.append(replace(slot, offset=_round_up(reached, slot.shape.alignment)))
    return placed


def _enclose(slots: list[Slot], least: int) -> Layout:
    alignment = max((slot.shape.alignment for slot in slots), default=1)
    end = max((slot.end for slot in slots), default=1)
    size = _round_up(max(least, end), alignment)
    empty, varies = all(slot.shape.empty for slot in slots), any(slot.shape.varies for slot in slots)
    return Layout(Shape(size, alignment, empty, varies), tuple(slots))
