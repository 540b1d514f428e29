"""`TypeInfo`: a C# type while the program runs. It has the type's Python class, its zero and its methods.

A program's functions take `this` first, as a place if it is a struct, and take `ref`, `in` and `out` arguments as
places. `function_for` gives any method in that form, including the library's.
"""

from __future__ import annotations

import keyword
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from minidots._types import scalars
from minidots._types.layout import find_layout
from minidots._types.structs import struct
from minidots.values import Cell, compiles_as, load, make, makes_object, record, zero

from ..binding import builtin as b
from ..binding.checks import methods_of
from ..binding.hierarchy import classes, find_members, implementation, is_virtual, supertypes
from ..binding.symbols import ArrayType, Definition, Field, Method, NamedType, TupleType, Type
from ..declarations import LibraryType
from .exceptions import InvalidOperationException, NullReferenceException

Function = Callable[..., Any]
# The key, in a program's `Home`, of the function that gives one of its methods as a Python function.
LINK = "link"

NUMBER_CLASSES: dict[Type, Any] = {
    b.BOOL: bool,
    b.CHAR: scalars.ushort,
    b.INT: int,
    b.FLOAT: float,
    **{each: getattr(scalars, str(each)) for each in b.NUMBERS - {b.CHAR, b.INT, b.FLOAT}},
}
# How to find the symbol of a library type, by its declaration or by its Python class.
_library_types: dict[object, Callable[[], Definition | None]] = {}


@compiles_as(lambda value, info: Cell(value))
def _as_this(value: Any, info: TypeInfo) -> Any:
    return Box(value, info)


class Box(Cell):
    """A number or a struct that is held as an object. It is a place, so a method called on it can change it."""

    __slots__ = ("info",)

    def __init__(self, value: Any, info: TypeInfo) -> None:
        self.value, self.info = value, info

    @property
    def cs_type(self) -> TypeInfo:
        return self.info


class FieldInfo(NamedTuple):
    name: str
    attribute: str
    type: TypeInfo
    symbol: Field


class TypeInfo:
    is_constant = True  # Compiled code may name one, and pass it on to Python.

    def __init__(self, symbol: Type) -> None:
        self.symbol = symbol
        self.name = symbol.name if isinstance(symbol, NamedType) else str(symbol)
        self.library = symbol.definition.library if isinstance(symbol, NamedType) else None
        self._functions: dict[object, Function] = {}

    def __repr__(self) -> str:
        return self.full_name

    @cached_property
    def full_name(self) -> str:
        """As .NET prints it, such as "System.Collections.Generic.List`1[System.Int32]"."""
        symbol, parts = self.symbol, ",".join(each.full_name for each in self.arguments)
        if isinstance(symbol, ArrayType):
            return f"{parts}[{',' * (symbol.rank - 1)}]"
        name = (
            _qualified(symbol.definition) if isinstance(symbol, NamedType) else f"System.ValueTuple`{len(symbol.parts)}"
        )
        return f"{name}[{parts}]" if parts else name

    @cached_property
    def arguments(self) -> list[TypeInfo]:
        return [info_for(each) for each in self.symbol.parts]

    def info_of(self, type: Type) -> TypeInfo:
        """The info of a type that this one mentions, with this one's type arguments filled in."""
        return info_for(type.substitute(self.symbol.arguments) if isinstance(self.symbol, NamedType) else type)

    @cached_property
    def fields(self) -> list[FieldInfo]:
        """The instance fields that the type itself declares."""
        own = self.symbol.fields if isinstance(self.symbol, NamedType) else ()
        return [FieldInfo((x.property or x).name, attribute_of(x), info_for(x.type), x) for x in own]

    @cached_property
    def python(self) -> Any:
        """The class of its values. For a struct with a layout, that is an engine struct."""
        symbol = self.symbol
        if (stored := b.underlying(symbol)) in NUMBER_CLASSES:
            return NUMBER_CLASSES[stored]
        if not isinstance(symbol, NamedType):
            return tuple if isinstance(symbol, TupleType) else list
        if not self.library:
            return self._own_class(symbol)
        python: Any = self.library.python or object
        if symbol.parts and self.library.python:
            python = python(*[each.python for each in self.arguments])
            if symbol.keyword == "class":
                return type(self.name, (python,), {"cs_type": self})
        return python

    def _own_class(self, symbol: NamedType) -> Any:
        hooks = [each.definition.library for each in supertypes(symbol) if isinstance(each, NamedType)]
        declare = next((each.declare for each in hooks if each and each.declare), None)
        made: Any
        if symbol.keyword != "struct":
            base = info_for(symbol.base).python if symbol.base and symbol.keyword == "class" else object
            made = self.__dict__["python"] = type(self.name, (base,), {})
            for field in self.fields:  # A value is immutable, so every object can start from the same one.
                setattr(made, field.attribute, field.type.default)
        elif all(each.type.has_layout for each in self.fields):
            made = type(self.name, (), {"__annotations__": {each.attribute: each.type.python for each in self.fields}})
            made = made if declare else struct(made)
        else:
            made = record(self.name, [each.attribute for each in self.fields])
        made.cs_type = self
        made = declare(symbol, made) if declare and symbol.keyword != "interface" else made
        self._add_overrides(symbol, made)
        return made

    def _add_overrides(self, symbol: NamedType, made: type) -> None:
        """Gives the class a Python method for each library member that the program overrides or implements."""
        for owner in supertypes(symbol):
            if isinstance(owner, NamedType) and (library := owner.definition.library):
                names = [name for name, members in library.members.items() if any(x.attribute for x in members)]
                for method in (x for name in names for member in owner.members(name) for x in methods_of(member)[:1]):
                    name = method.library and method.library.attribute
                    if name and is_virtual(method) and not (found := implementation(symbol, method)).library:
                        setattr(made, name, _called_later(found))

    @property
    def has_layout(self) -> bool:
        is_plain = self.symbol.is_value and not (self.library and self.library.handle)
        return is_plain and not b.inside_nullable(self.symbol) and find_layout(self.python) is not None

    @cached_property
    def default(self) -> Any:
        symbol, library = self.symbol, self.library
        if library and library.default:
            return library.default(*[each.python for each in self.arguments])
        if not symbol.is_value or b.inside_nullable(symbol) or (library and library.handle):
            return None
        if isinstance(symbol, TupleType):
            return tuple(each.default for each in self.arguments)
        if self.has_layout:
            return zero(self.python)
        return make(self.python, *[each.type.default for each in self.fields]) if self.python is not object else None

    def allocate(self) -> Any:
        """A new object whose constructor has not run yet."""
        python = self.python
        return python.__new__(python)

    def new(self) -> Any:
        """What `new T()` gives."""
        if self.symbol.is_value:
            return self.default
        made = self.allocate()
        for constructor in self.symbol.members(".ctor"):
            if not constructor.parameters and isinstance(constructor, Method):
                function_for(constructor)(made)
        return made

    def function(self, method: Method) -> Function:
        """What runs when this method is called on a value of exactly this type."""
        if method not in self._functions:
            self._functions[method] = function_for(
                implementation(self.symbol, method) if is_virtual(method) else method
            )
        return self._functions[method]

    def find(self, name: str, *types: Type) -> Method | None:
        """A method or a property's getter by name: the one with these parameters, or with none given the shortest."""
        members = [*find_members(self.symbol, name), *find_members(self.symbol, f".{name}")]
        methods = [each for member in members for each in methods_of(member)[:1] if not each.type_parameters]
        suitable = [each for each in methods if not types or [x.type.erased for x in each.parameters] == list(types)]
        return min(suitable, key=lambda each: len(each.parameters), default=None)

    def method(self, name: str) -> Function | None:
        if name not in self._functions:
            if not (found := self.find(name)):
                return None
            self._functions[name] = self.function(found)
        return self._functions[name]

    def on_values(self, method: Method) -> Function:
        """The method as a function that takes a value of this type for `this`, never a place."""
        found = implementation(self.symbol, method) if is_virtual(method) else method
        if found.library and found.library.call and found.owner is self.symbol and not found.library.typed:
            return found.library.call
        function = function_for(found)
        if self.symbol.is_value:
            return lambda value, *arguments: function(_as_this(value, self), *arguments)
        return function

    def _protocol(self, name: str, *types: Type) -> Function:
        """One of the methods that every value has. For a class, the object's own type decides what runs."""
        if self.symbol.is_reference and self.symbol is not b.STRING:
            (method,) = [each for each in b.OBJECT.members(name) if not each.is_static]
            assert isinstance(method, Method)
            return dispatcher(method)
        found = self.find(name, *types) or self.find(name, b.OBJECT)
        assert found
        function = self.on_values(found)
        if found.parameters and found.parameters[0].type is b.OBJECT and self.symbol.is_value:
            return lambda value, other: function(value, box(other, self))
        return function

    @cached_property
    def _to_string(self) -> Function:
        return self._protocol("ToString")

    @cached_property
    def _equals(self) -> Function:
        own = self.find("Equals", self.symbol) if self.symbol.keyword == "class" else None
        is_equatable = any(each.full_name == "System.IEquatable" for each in supertypes(self.symbol))
        if own and is_equatable:
            return dispatcher(own)
        return self._protocol("Equals", self.symbol if is_equatable or self.library else b.OBJECT)

    @cached_property
    def _get_hash_code(self) -> Function:
        return self._protocol("GetHashCode")

    def text(self, value: Any, style: str | None = "") -> str:
        """What a string's hole shows: `ToString`, with a format if the type takes one."""
        if value is None and (not self.library or not self.library.handle):
            return ""
        if not style:
            return self._to_string(value) or ""
        if isinstance(value, Box) or b.inside_nullable(self.symbol):
            info, inner = (value.info, value.value) if isinstance(value, Box) else (self.arguments[0], value)
            return info.text(inner, style)
        if found := self.find("ToString", b.STRING):
            return self.on_values(found)(value, style)  # type: ignore[no-any-return]
        with_provider = [x for x in self.symbol.members("ToString") if isinstance(x, Method) and len(x.parameters) == 2]
        return self.on_values(with_provider[0])(value, style, None) if with_provider else self.text(value)

    def equals(self, first: Any, second: Any) -> bool:
        if first is None or second is None:
            return first is second
        return bool(self._equals(first, second))

    def hash(self, value: Any) -> int:
        return 0 if value is None else self._get_hash_code(value)

    def compare(self, first: Any, second: Any) -> int:
        """The order that `Sort` uses."""
        if first is None or second is None:
            return (second is None) - (first is None)
        if isinstance(self.symbol, TupleType):
            return next(filter(None, map(TypeInfo.compare, self.arguments, first, second)), 0)
        info = (
            type_of(first)
            if self.symbol.is_reference
            else self.arguments[0]
            if b.inside_nullable(self.symbol)
            else self
        )
        if isinstance(first, Box):
            return info.compare(first.value, second.value)
        return info._compare_to(first, second)  # type: ignore[no-any-return]

    @cached_property
    def _compare_to(self) -> Function:
        if self.symbol.keyword == "enum":
            return lambda first, second: (first > second) - (first < second)
        typed = next((found for each in classes(self.symbol) if (found := self.find("CompareTo", each))), None)
        if not typed:
            raise InvalidOperationException(f"'{self.symbol}' has no order. Give it a CompareTo, or pass a comparison.")
        function = self.on_values(typed)
        needs_box = self.symbol.is_value and typed.parameters[0].type is b.OBJECT
        return (lambda first, second: function(first, Box(second, self))) if needs_box else function


def _qualified(definition: Definition) -> str:
    name = definition.name + f"`{len(definition.own_parameters)}" * bool(definition.own_parameters)
    return (
        f"{_qualified(definition.outer)}+{name}" if definition.outer else f"{definition.namespace}.{name}".lstrip(".")
    )


def _called_later(method: Method) -> Function:
    """Lowering a method needs its class, so the class cannot hold the lowered function from the start."""
    found: list[Function] = []

    def call(*arguments: Any) -> Any:
        if not found:
            found.append(function_for(method))
        return found[0](*arguments)

    return call


def info_for(type: Type) -> TypeInfo:
    type = type.erased
    info: TypeInfo | None = vars(type).get("info")
    return info or vars(type).setdefault("info", TypeInfo(type))


def register(library: LibraryType, find: Callable[[], Definition | None]) -> None:
    """The catalogue calls this for each type, so that the library's code can get from Python back to C#'s types."""
    _library_types[library] = find
    if isinstance(library.python, type) and not library.arity and not library.handle:
        _library_types.setdefault(library.python, find)


def declared_info(library: LibraryType, *arguments: TypeInfo) -> TypeInfo:
    definition = _library_types[library]()
    assert definition
    return info_for(definition.of(*[each.symbol for each in arguments]))


def instance(library: LibraryType, *arguments: TypeInfo) -> Any:
    """A new object of a library's generic class."""
    return declared_info(library, *arguments).new()


def info_of(cls: type) -> TypeInfo:
    """The C# type of a Python class, which is `object` if it has none."""
    for each in cls.__mro__:
        if isinstance(info := vars(each).get("cs_type"), TypeInfo):
            return info
        if each in _library_types and (definition := _library_types[each]()):
            return info_for(definition.type)
    return info_for(b.OBJECT)


def type_of(value: Any) -> TypeInfo:
    """What `GetType()` gives."""
    if value is None:
        raise NullReferenceException
    return getattr(value, "cs_type", None) or info_of(type(value))


@makes_object
def box(value: Any, info: TypeInfo) -> Any:
    """A value as an object. An object is one already, and a nullable value is its content or null."""
    if b.inside_nullable(info.symbol):
        return None if value is None else Box(value, info.arguments[0])
    return Box(value, info) if info.symbol.is_value else value


def attribute_of(field: Field) -> str:
    """The name of the Python attribute that holds a field. It is the field's own name unless that is taken."""
    if field.library and field.library.attribute:
        return field.library.attribute
    name = field.property.name if field.property else field.name
    bases = classes(field.owner.definition.type)[1:] if field.owner.keyword == "class" else []
    pythons = [library.python for each in bases if (library := getattr(each, "definition").library)]  # noqa: B009
    is_taken = any(each.members(name) for each in bases) or any(hasattr(each, name) for each in pythons)
    if is_taken or name[0] == "_" or keyword.iskeyword(name) or name in ("replace", "cs_type"):
        return f"field{len(bases)}_{name}_"
    return name


def library_arguments(method: Method) -> list[Any]:
    """The type arguments that a library's implementation is given."""
    library = method.library
    assert library
    takes_owner = method.is_static or method.name == ".ctor" or library.typed
    infos = [info_for(each) for each in (*(method.owner.parts if takes_owner else ()), *method.type_arguments)]
    return infos if library.described or library.typed else [each.python for each in infos]


def library_call(method: Method) -> Function | None:
    assert method.library
    return method.library.set if method.name == "set" else method.library.call


def takes_place(method: Method) -> bool:
    """Whether a method gets `this` as a place, so that it can change a struct."""
    if not method.owner.is_value or not method.library:
        return method.owner.is_value
    library = method.owner.definition.library
    return method.library.mutates or (method.name == "set" and not (library and library.handle))


def function_for(method: Method) -> Function:
    if not method.library:
        return method.definition.owner.home[LINK](method)  # type: ignore[no-any-return]
    call, extra = library_call(method) or (lambda *arguments: None), library_arguments(method)
    has_this = not method.is_static
    loads = [has_this and method.owner.is_value and not takes_place(method)] * has_this
    loads += [each.modifier == "in" for each in method.parameters]

    def adapted(*arguments: Any) -> Any:
        given = [load(each) if is_place else each for each, is_place in zip(arguments, loads, strict=True)]
        if has_this and method.owner.keyword == "interface" and isinstance(given[0], Box) and given[0].info.library:
            given[0] = given[0].value
        return call(*given[:has_this], *extra, *given[has_this:])

    return adapted if extra or any(loads) or method.owner.keyword == "interface" else call


def dispatcher(method: Method) -> Function:
    """A function that runs whichever override or implementation of the method its first argument has."""
    return lambda this, *arguments: type_of(this).function(method)(this, *arguments)
