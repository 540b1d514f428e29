"""The roots of the type system: object, enums, delegates, nullable values, and the console."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from minidots.values import int32, store

from ..binding import builtin as b
from ..binding.symbols import Field, NamedType, TupleType
from ..binding.symbols import array_of as array_type
from ..declarations import Namespace
from ..runtime import console
from ..runtime.exceptions import ArgumentException, InvalidOperationException
from ..runtime.formats import format_number
from ..runtime.objects import Delegate, array_of, text_of
from ..runtime.types import Box, TypeInfo, box, info_for, type_of
from .strings import composed

api = Namespace("System")

root = api.type("class Object", "The base of every type.")
root.add("Object()", "Makes an object with nothing in it.", lambda: object())
root.add("virtual string ToString()", "The value as text.", lambda this: type_of(this).full_name)
root.add("virtual bool Equals(object obj)", "Whether the other is the same.", lambda this, other: this is other)
root.add("virtual int GetHashCode()", "A number that is the same for equal values.", lambda this: int32(id(this) >> 4))
root.add("Type GetType()", "The type that the value has while the program runs.", type_of)
root.add("protected object MemberwiseClone()", "A new object with the same fields.", lambda this: copy(this))
root.add(
    "static bool Equals(object a, object b)", "Whether two are equal.", lambda x, y: info_for(b.OBJECT).equals(x, y)
)
root.add("static bool ReferenceEquals(object a, object b)", "Whether both are one object.", lambda x, y: x is y)

value_type = api.type("abstract class ValueType", "The base of every struct.")


def _parts(boxed: Box) -> Iterator[tuple[TypeInfo, Any]]:
    info = boxed.info
    if isinstance(info.symbol, TupleType):
        return zip(info.arguments, boxed.value, strict=True)
    return ((each.type, getattr(boxed.value, each.attribute)) for each in info.fields)


def _is_opaque(boxed: Box) -> bool:
    """A library's struct or an enum, which Python compares as it is."""
    return bool(boxed.info.library) or boxed.info.symbol.keyword == "enum"


@value_type.member("override bool Equals(object obj)")
def _equal_fields(this: Box, other: Any) -> bool:
    """Whether the other is of the same type, and all its fields are equal."""
    if not isinstance(other, Box) or other.info is not this.info:
        return False
    pairs = zip(_parts(this), _parts(other), strict=True)
    return bool(this.value == other.value) if _is_opaque(this) else all(t.equals(x, y) for (t, x), (_, y) in pairs)


@value_type.member("override int GetHashCode()")
def _hash_fields(this: Box) -> int:
    """A number worked out from the fields."""
    return int32(hash(this.value if _is_opaque(this) else tuple(info.hash(value) for info, value in _parts(this))))


@value_type.member("override string ToString()")
def _show_struct(this: Box) -> str:
    """A struct's name, or a tuple's elements."""
    if isinstance(this.info.symbol, TupleType):
        return f"({', '.join(info.text(value) for info, value in _parts(this))})"
    return this.info.full_name


enum = api.type("abstract class Enum : ValueType, IComparable", "The base of every enum.")


def _members(info: TypeInfo) -> list[tuple[str, Any]]:
    symbol = info.symbol
    if not isinstance(symbol, NamedType) or symbol.keyword != "enum":
        raise ArgumentException(f"'{symbol}' is not an enum.")
    fields = [each for each in symbol.all_members() if isinstance(each, Field)]
    named = [(each.name, info.python(each.constant().value)) for each in fields if each.constant]
    return sorted(named, key=lambda pair: int(pair[1]) % (1 << 64))


@enum.member("override string ToString()", "string ToString(string format)")
def _show_enum(this: Box, style: str | None = "") -> str:
    """The member's name. A [Flags] enum lists its members, and a value with no name shows its number."""
    members, rest, symbol = _members(this.info), this.value, this.info.symbol
    if style in ("X", "x"):
        bits = b.INTEGERS[b.underlying(symbol)][0]
        return format_number(rest, f"X{bits // 4}", bits)
    names = [name for name, value in members if value == rest][:1]
    if not names and isinstance(symbol, NamedType) and symbol.definition.attributes_named("Flags"):
        for name, value in reversed(members):
            if value and rest & value == value:
                names, rest = [name, *names], rest & ~value
        names = [] if rest else names
    return ", ".join(names) if names and style not in ("D", "d") else format_number(this.value)


def _parse_enum(info: TypeInfo, text: str | None, ignore_case: bool = False) -> Any:
    members = {name.lower() if ignore_case else name: value for name, value in _members(info)}
    result = 0
    for part in (each.strip() for each in (text or "").split(",")):
        value = int(part) if part.lstrip("-").isdecimal() else members.get(part.lower() if ignore_case else part)
        if value is None:
            raise ArgumentException(f"Requested value '{text}' was not found.")
        result |= value
    return info.python(result)


@enum.member(
    "static bool TryParse<T>(string value, out T result) where T : struct",
    "static bool TryParse<T>(string value, bool ignoreCase, out T result) where T : struct",
    described=True,
)
def _try_parse_enum(info: TypeInfo, text: str, *rest: Any) -> bool:
    """Finds the member with this name, and says whether there is one."""
    store(rest[-1], info.default)
    try:
        store(rest[-1], _parse_enum(info, text, *rest[:-1]))
    except ArgumentException:
        return False
    return True


@enum.member("static Array GetValues(Type enumType)")
def _values(info: TypeInfo) -> Any:
    """Every member, from the smallest."""
    values = [value for _, value in _members(info)]
    return array_of(info_for(array_type(info.symbol)), (len(values),), values)


@enum.member("static bool IsDefined(Type enumType, object value)")
def _is_defined(info: TypeInfo, value: Any) -> bool:
    """Whether the enum has a member with this name or number."""
    return any(getattr(value, "value", value) in member for member in _members(info))


_PARSES = "The member with this name."
enum.add("bool HasFlag(Enum flag)", "Whether all these bits are set.", lambda x, y: x.value & y.value == y.value)
enum.add("int CompareTo(object target)", "Compares the numbers.", lambda x, y: x.info.compare(x.value, y.value))
enum.add("static string[] GetNames(Type enumType)", "Every member's name.", lambda t: [x for x, _ in _members(t)])
enum.add(
    "static T Parse<T>(string value, bool ignoreCase = false) where T : struct", _PARSES, _parse_enum, described=True
)
enum.add(
    "static object Parse(Type enumType, string value, bool ignoreCase = false)",
    _PARSES,
    lambda info, *rest: Box(_parse_enum(info, *rest), info),
)
enum.add(
    "static string GetName(Type enumType, object value)",
    "The name of the member with this number, or null.",
    lambda info, boxed: next((name for name, value in _members(info) if value == boxed.value), None),
)

delegate = api.type("abstract class Delegate", "The base of every delegate.")
delegate.add("override bool Equals(object obj)", "Whether both call the same methods.", lambda x, y: x == y)
delegate.add("override int GetHashCode()", "A number for its methods.", lambda this: int32(hash(this)))


@delegate.member("static Delegate Combine(Delegate a, Delegate b)")
def _combine(first: Delegate | None, second: Delegate | None) -> Delegate | None:
    """A delegate that calls both, as `+` gives."""
    return Delegate(first.cs_type, first.parts + second.parts) if first and second else first or second


@delegate.member("static Delegate Remove(Delegate source, Delegate value)")
def _remove(source: Delegate | None, value: Delegate | None) -> Delegate | None:
    """The delegate without the last occurrence of the other, as `-` gives."""
    if source and value:
        count = len(value.parts)
        for start in range(len(source.parts) - count, -1, -1):
            if source.keys[start : start + count] == value.keys:
                left = source.parts[:start] + source.parts[start + count :]
                return Delegate(source.cs_type, left) if left else None
    return source


for _count in range(7):
    _types = [f"T{number + 1}" for number in range(_count)]
    _inputs, _parameters = [f"in {x}" for x in _types], ", ".join(f"{x} arg{x[1:]}" for x in _types)
    _generic = f"<{', '.join(_inputs)}>" if _count else ""
    api.type(f"delegate void Action{_generic}({_parameters})", "A method that returns nothing.")
    api.type(f"delegate R Func<{', '.join([*_inputs, 'out R'])}>({_parameters})", "A method that returns a value.")
api.type("delegate bool Predicate<in T>(T obj)", "A test of one value.")
api.type("delegate int Comparison<in T>(T x, T y)", "Gives a negative number if the first value comes first.")

nullable = api.type(
    "readonly struct Nullable<T> where T : struct", "A value or null. It is written `T?`.", complete=True
)


@nullable.member("T Value { get; }")
def _value(this: Any) -> Any:
    """The value, which has to be there."""
    if this is None:
        raise InvalidOperationException("Nullable object must have a value.")
    return this


@nullable.member("T GetValueOrDefault()", "T GetValueOrDefault(T defaultValue)", typed=True)
def _value_or_default(this: Any, info: TypeInfo, *given: Any) -> Any:
    """The value, or another if it is null."""
    return this if this is not None else given[0] if given else info.default


nullable.add("Nullable(T value)", "Holds this value.", lambda kind, value: value)
nullable.add("bool HasValue { get; }", "Whether it is not null.", lambda this: this is not None)
nullable.add("override string ToString()", "The value as text, or nothing.", lambda x, t: t.text(x), typed=True)
nullable.add("override int GetHashCode()", "The value's hash code.", lambda x, t: t.hash(x), typed=True)
nullable.add(
    "override bool Equals(object other)",
    "Whether the other is an equal value.",
    lambda this, info, other: info_for(b.OBJECT).equals(None if this is None else box(this, info), other),
    typed=True,
)

system_type = api.type("sealed class Type", "A type, as `typeof` gives it.", python=TypeInfo)
system_type.add("string FullName { get; }", "Its name with its namespace.", lambda this: this.full_name)
system_type.add("override string ToString()", "Its name with its namespace.", lambda this: this.full_name)
system_type.add("bool IsValueType { get; }", "Whether it is a struct or an enum.", lambda this: this.symbol.is_value)
system_type.add("bool IsEnum { get; }", "Whether it is an enum.", lambda this: this.symbol.keyword == "enum")
system_type.add(
    "string Name { get; }",
    "Its name alone.",
    lambda this: (
        this.full_name.replace("[]", "<>").partition("[")[0].replace("+", ".").rpartition(".")[2].replace("<>", "[]")
    ),
)

api.type("abstract class Attribute", "The base of every attribute.")
for _name, _summary, _parameters in (
    ("Flags", "The enum's members are bits that can be combined.", ""),
    ("Serializable", "Unity may save this type's fields in a scene.", ""),
    ("NonSerialized", "Unity leaves this field out when it saves.", ""),
    ("Obsolete", "This should no longer be used.", "string message = null, bool error = false"),
    ("AttributeUsage", "Says where an attribute may stand.", "AttributeTargets validOn"),
):
    _attribute = api.type(f"sealed class {_name}Attribute : Attribute", _summary)
    _attribute.add(f"{_name}Attribute({_parameters})", _summary)
for _option in ("AllowMultiple", "Inherited"):
    _attribute.field(f"bool {_option}", "An option of [AttributeUsage].", _option)
api.type(
    "enum AttributeTargets { Assembly = 1, Class = 4, Struct = 8, Enum = 16, Constructor = 32, Method = 64, "
    "Property = 128, Field = 256, Event = 512, Interface = 1024, Parameter = 2048, Delegate = 4096, All = 32767 }",
    "The kinds of declaration.",
)

api.type("interface IDisposable", "Has something to free.").add(
    "abstract void Dispose()", "Frees it.", lambda this: getattr(this, "dispose", bool)()
)
api.type("interface IEquatable<T>", "Can be compared for equality.").add(
    "bool Equals(T other)", "Whether both are equal."
)
_ORDER = "Gives a negative number if this comes before the other, and a positive one if it comes after."
api.type("interface IComparable<in T>", "Can be put in order.").add("int CompareTo(T other)", _ORDER)
api.type("interface IComparable", "Can be put in order.").add("int CompareTo(object obj)", _ORDER)
api.type("interface IFormatProvider", "A culture. Numbers are always written in the invariant one here.")
api.type("interface IFormattable", "Takes a format.").add(
    "string ToString(string format, IFormatProvider p)", "The text."
)

hash_code = api.type("struct HashCode", "Combines hash codes.")
for _count in range(1, 9):
    _types = [f"T{number + 1}" for number in range(_count)]
    hash_code.add(
        f"static int Combine<{', '.join(_types)}>({', '.join(f'{x} value{x[1:]}' for x in _types)})",
        "One hash code for all these values.",
        lambda *given: int32(hash(tuple(map(TypeInfo.hash, given[: len(given) // 2], given[len(given) // 2 :])))),
        described=True,
    )

terminal = api.type("static class Console", "Prints to the program's output.")
terminal.add("static void WriteLine()", "Ends the line.", lambda: console.write("\n"))
for _name, _end in (("Write", ""), ("WriteLine", "\n")):
    _summary = "Prints a line." if _end else "Prints without ending the line."
    for _parameter, _show in (
        ("string value", lambda value: value or ""),
        ("object value", text_of),
        ("char[] value", lambda value: "".join(map(chr, value))),
        ("string format, params object[] arguments", composed),
        ("char value", chr),
        ("bool value", str),
        *((f"{each} value", format_number) for each in ("int", "uint", "long", "ulong", "float", "double", "decimal")),
    ):
        terminal.add(
            f"static void {_name}({_parameter})",
            _summary,
            lambda *given, show=_show, end=_end: console.write(show(*given) + end),
            managed=True,
        )
