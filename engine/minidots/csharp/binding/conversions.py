"""Which types convert to which. `bodies/converting.py` builds the tree for a conversion that is found here.

A standard conversion is named by its kind: "same", "number", "box", "nullable", "tuple", "unbox" or "downcast".
"""

from collections.abc import Callable

from . import builtin as b
from .builtin import NUMBERS, inside_nullable, underlying
from .hierarchy import classes, supertypes
from .symbols import ArrayType, Method, NamedType, TupleType, Type, TypeParameter

_REALS = {b.FLOAT, b.DOUBLE}
_WIDER: dict[Type, set[NamedType]] = {
    b.SBYTE: {b.SHORT, b.INT, b.LONG, *_REALS},
    b.BYTE: {b.SHORT, b.USHORT, b.INT, b.UINT, b.LONG, b.ULONG, *_REALS},
    b.SHORT: {b.INT, b.LONG, *_REALS},
    b.USHORT: {b.INT, b.UINT, b.LONG, b.ULONG, *_REALS},
    b.CHAR: {b.USHORT, b.INT, b.UINT, b.LONG, b.ULONG, *_REALS},
    b.INT: {b.LONG, *_REALS},
    b.UINT: {b.LONG, b.ULONG, *_REALS},
    b.LONG: _REALS,
    b.ULONG: _REALS,
    b.FLOAT: {b.DOUBLE},
    b.DOUBLE: set(),
}


def standard(source: Type, target: Type) -> str | None:
    """The kind of implicit conversion that the language itself has between two types."""
    if source is target or source.erased is target.erased or source.is_error or target.is_error:
        return "same"
    if source in NUMBERS and target in NUMBERS:
        return "number" if target in _WIDER[source] else None
    if inner := inside_nullable(target):
        return "nullable" if standard(inside_nullable(source) or source, inner) in ("same", "number", "tuple") else None
    if isinstance(source, TupleType) and isinstance(target, TupleType):
        return "tuple" if _each(source, target, converts) else None
    if target.is_value and not isinstance(target, TypeParameter):
        return None
    source = inside_nullable(source) or source
    if any(_varies_to(each, target) for each in supertypes(source)):
        return "same" if source.is_reference else "box"
    return None


def _each(source: TupleType, target: TupleType, test: Callable[[Type, Type], bool]) -> bool:
    return len(source.parts) == len(target.parts) and all(map(test, source.parts, target.parts))


def _is_a(source: Type, target: Type) -> bool:
    return source.erased is target.erased or (source.is_reference and standard(source, target) == "same")


def _varies_to(source: Type, target: Type) -> bool:
    """Whether two types differ at most as variance allows, as IEnumerable<string> and IEnumerable<object> do."""
    if source.erased is target.erased:
        return True
    if isinstance(source, ArrayType) and isinstance(target, ArrayType):
        return source.rank == target.rank and _is_a(source.element, target.element)
    if not (isinstance(source, NamedType) and isinstance(target, NamedType)):
        return False
    return source.definition is target.definition and all(
        _is_a(x, y) if each.variance == "out" else _is_a(y, x) if each.variance == "in" else x.erased is y.erased
        for each, x, y in zip(source.definition.parameters, source.parts, target.parts, strict=True)
    )


def standard_cast(source: Type, target: Type) -> str | None:
    """The kind of conversion that a cast has between two types, without the operators that types declare."""
    if kind := standard(source, target):
        return kind
    if underlying(source) in NUMBERS and underlying(target) in NUMBERS:
        return "number"
    if isinstance(source, TupleType) and isinstance(target, TupleType):
        return "tuple" if _each(source, target, casts) else None
    from_inner, to_inner = inside_nullable(source), inside_nullable(target)
    if (from_inner or to_inner) and source.is_value and target.is_value:
        return "nullable" if standard_cast(from_inner or source, to_inner or target) else None
    if isinstance(source, TypeParameter) and target.keyword == "interface":
        return "downcast"
    if source.is_reference and (standard(target, source) in ("same", "box") or _may_overlap(source, target)):
        return "downcast" if target.is_reference else "unbox"
    return None


def _may_overlap(source: Type, target: Type) -> bool:
    """Whether some class could be both, because one is an interface and the other can be inherited from."""

    def is_open(type: Type) -> bool:
        if isinstance(type, NamedType):
            return type.keyword in ("interface", "class") and "sealed" not in type.definition.modifiers
        return isinstance(type, TypeParameter)

    return "interface" in (source.keyword, target.keyword) and is_open(source) and is_open(target)


def declared(
    source: Type, target: Type, *, cast: bool = False, accepts: Callable[[Type], bool] | None = None
) -> Method | None:
    """The best `implicit operator`, or for a cast also `explicit operator`, that leads from one type to the other.

    `accepts` says whether the value converts to a parameter's type, where that depends on more than its type.
    """
    owners = {*classes(inside_nullable(source) or source), *classes(inside_nullable(target) or target)} - NUMBERS
    names = ("operator implicit", "operator explicit")[: 1 + cast]
    operators = [each for owner in owners for name in names for each in owner.members(name) if isinstance(each, Method)]
    if not operators or "interface" in (source.keyword, target.keyword):
        return None

    def takes(type: Type) -> bool:
        return accepts(type) if accepts else bool(standard(source, type))

    usable = [
        each
        for each in operators
        if (takes(each.parameters[0].type) or (cast and standard(each.parameters[0].type, source)))
        and (standard(each.type, target) or (cast and standard(target, each.type)))
    ]
    inputs, outputs = [each.parameters[0].type for each in usable], [each.type for each in usable]
    reached = [each for each in inputs if takes(each)]
    best_input = source if source in inputs else _narrowest(reached) if reached else _widest(inputs)
    reaching = [each for each in outputs if standard(each, target)]
    best_output = target if target in outputs else _widest(reaching) if reaching else _narrowest(outputs)
    return next((each for each in usable if each.parameters[0].type is best_input and each.type is best_output), None)


def _narrowest(types: list[Type]) -> Type | None:
    return next((each for each in types if all(standard(each, other) for other in types)), None)


def _widest(types: list[Type]) -> Type | None:
    return next((each for each in types if all(standard(other, each) for other in types)), None)


def converts(source: Type, target: Type) -> bool:
    """Whether any value of one type can be used as the other without a cast."""
    return bool(standard(source, target) or declared(source, target))


def casts(source: Type, target: Type) -> bool:
    return bool(standard_cast(source, target) or declared(source, target, cast=True))


def common_type(types: list[Type]) -> Type | None:
    """The one of these types that all the others convert to, if exactly one is."""
    distinct = list({each.erased: each for each in reversed(types)}.values())
    best = [each for each in distinct if all(converts(other, each) for other in distinct)]
    return best[0] if len(best) == 1 else next((each for each in types if each.is_error), None)
