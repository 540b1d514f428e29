"""The types that the language itself refers to. The catalogue gives them their members from `dotnet/`."""

from .symbols import LIBRARY, Definition, NamedType, SpecialType, Type, TypeParameter

ERROR = SpecialType("?", is_error=True)
VOID = SpecialType("void")
# The type of `null`, a lambda, `default` and the like, until the place where they are used gives them one.
UNTYPED = SpecialType("no type")

DEFINITIONS: dict[tuple[str, int], Definition] = {}
KEYWORDS: dict[str, Type] = {"void": VOID}


def _define(keyword: str, full_name: str, alias: str = "", *, variance: str | None = None) -> Definition:
    namespace, _, name = full_name.removesuffix("<T>").rpartition(".")
    definition = Definition(keyword, name, namespace, LIBRARY)
    if full_name.endswith("<T>"):
        definition.own_parameters = [TypeParameter("T", LIBRARY, variance)]
    DEFINITIONS[definition.full_name, len(definition.own_parameters)] = definition
    if alias:
        definition.alias, KEYWORDS[alias] = alias, definition.type
    return definition


OBJECT = _define("class", "System.Object", "object").type
STRING = _define("class", "System.String", "string").type
BOOL = _define("struct", "System.Boolean", "bool").type
CHAR = _define("struct", "System.Char", "char").type
SBYTE = _define("struct", "System.SByte", "sbyte").type
BYTE = _define("struct", "System.Byte", "byte").type
SHORT = _define("struct", "System.Int16", "short").type
USHORT = _define("struct", "System.UInt16", "ushort").type
INT = _define("struct", "System.Int32", "int").type
UINT = _define("struct", "System.UInt32", "uint").type
LONG = _define("struct", "System.Int64", "long").type
ULONG = _define("struct", "System.UInt64", "ulong").type
FLOAT = _define("struct", "System.Single", "float").type
DOUBLE = _define("struct", "System.Double", "double").type
DECIMAL = _define("struct", "System.Decimal", "decimal").type
VALUE_TYPE = _define("class", "System.ValueType").type
ENUM = _define("class", "System.Enum").type
ARRAY = _define("class", "System.Array").type
DELEGATE = _define("class", "System.Delegate").type
EXCEPTION = _define("class", "System.Exception").type
ATTRIBUTE = _define("class", "System.Attribute").type
SYSTEM_TYPE = _define("class", "System.Type").type
DISPOSABLE = _define("interface", "System.IDisposable").type
UNTYPED_ENUMERABLE = _define("interface", "System.Collections.IEnumerable").type
UNTYPED_ENUMERATOR = _define("interface", "System.Collections.IEnumerator").type
NULLABLE = _define("struct", "System.Nullable<T>")
ENUMERABLE = _define("interface", "System.Collections.Generic.IEnumerable<T>", variance="out")
ENUMERATOR = _define("interface", "System.Collections.Generic.IEnumerator<T>", variance="out")
LIST_INTERFACE = _define("interface", "System.Collections.Generic.IList<T>")
READ_ONLY_LIST = _define("interface", "System.Collections.Generic.IReadOnlyList<T>", variance="out")

# The bits of each integer type, and whether it has a sign.
INTEGERS: dict[Type, tuple[int, bool]] = {
    SBYTE: (8, True),
    BYTE: (8, False),
    SHORT: (16, True),
    USHORT: (16, False),
    CHAR: (16, False),
    INT: (32, True),
    UINT: (32, False),
    LONG: (64, True),
    ULONG: (64, False),
}
# The types that the language has arithmetic for. `decimal` declares its operators as any struct does.
NUMBERS = frozenset({*INTEGERS, FLOAT, DOUBLE})


def range_of(integer: Type) -> range:
    bits, signed = INTEGERS[integer]
    return range(-(1 << bits - 1), 1 << bits - 1) if signed else range(1 << bits)


def inside_nullable(type: Type) -> Type | None:
    """The `int` of `int?`, or None for any other type."""
    return type.parts[0] if isinstance(type, NamedType) and type.definition is NULLABLE else None


def underlying(type: Type) -> Type:
    """The integer type that an enum is stored as. Any other type is returned as it is."""
    return type.definition.loader.underlying() if isinstance(type, NamedType) and type.keyword == "enum" else type
