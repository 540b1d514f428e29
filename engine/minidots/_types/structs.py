"""`@struct`: an immutable value with named fields, laid out as C# lays out a sequential struct.

Values are tuples underneath. Their constructors, readers and writers are generated as source text on first use, since
a loop over fields would be several times slower in the paths that touch every entity.
"""

import inspect
import struct as packing
import typing
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform

import numpy as np

from minidots._types.annotations import annotations_of
from minidots._types.layout import Field, Layout, Reader, Writer, find_layout, type_name
from minidots._types.scalars import Scalar

T = TypeVar("T")


def _missing_field(name: str) -> property:
    def refuse(value: "Struct") -> NoReturn:
        raise AttributeError(value._layout.no_field(name))

    return property(refuse)


class Struct(tuple[Any, ...]):
    """The base of every `@struct` and unmanaged `@component`."""

    __slots__ = ()
    _layout: ClassVar["StructLayout"]

    def _items(self) -> Iterator[tuple[Field, Any]]:
        return zip(self._layout.fields, tuple.__iter__(self), strict=True)

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some fields changed."""
        values = [changes.pop(field.name, value) for field, value in self._items()]
        if changes:
            raise AttributeError(self._layout.no_field(next(iter(changes))))
        copy: Self = self._layout.build(type(self), *values)
        return copy

    def __setattr__(self, name: str, value: object) -> NoReturn:
        if name not in self._layout.by_name:
            raise AttributeError(self._layout.no_field(name))
        raise AttributeError(
            f"This {type(self).__name__} is a copy, so assigning to .{name} would change nothing in the world. "
            f"Make a changed copy with .replace({name}=...) and store that, "
            "or assign to a field of a reference, from RW[...] or world.ref(...)."
        )

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self) or type(other) is tuple:
            return tuple.__eq__(self, other)
        return hasattr(type(other), "_load") and other == self

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __bool__(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), tuple(tuple.__iter__(self)))

    def __repr__(self) -> str:
        shown = [_show(field.layout, value) for field, value in self._items()]
        if not self._layout.is_vector:
            shown = [f"{field.name}={text}" for field, text in zip(self._layout.fields, shown, strict=True)]
        return f"{type(self).__name__}({', '.join(shown)})"

    def _no_arithmetic(self, other: object) -> Any:
        raise TypeError(f"{type(self).__name__} has no arithmetic of its own. Use one of its fields.")

    # Otherwise `+` and `*` would act as they do on a tuple.
    __add__ = __mul__ = __rmul__ = _no_arithmetic

    # These are likely names for fields, so a tuple's methods must not stand in for one that is missing.
    count: Any = _missing_field("count")
    index: Any = _missing_field("index")


def _restore(cls: type[Struct], values: tuple[Any, ...]) -> Struct:
    return tuple.__new__(cls, values)


def _show(layout: Layout, value: object) -> str:
    return str(np.float32(value)) if layout.code == "f" and not layout.fields else repr(value)  # type: ignore[arg-type]


class StructLayout(Layout):
    def __init__(self, cls: type[Struct], fields: list[tuple[str, Layout, Any]]) -> None:
        self.name, self.type = cls.__name__, cls
        self.is_vector: bool = getattr(cls, "_vector", False)
        self.align = max((layout.align for _, layout, _ in fields), default=1)
        placed, end, self.code = [], 0, ""
        for name, layout, default in fields:
            offset = end + -end % layout.align
            placed.append(Field(name, layout, offset, default))
            self.code += "x" * (offset - end) + layout.code
            end = offset + layout.size
        self.size = end + -end % self.align
        self.code += "x" * (self.size - end)
        self.fields = tuple(placed)
        self.by_name = {field.name: field for field in placed}
        self.default = tuple.__new__(cls, [field.default for field in placed])

    @cached_property
    def dtype(self) -> np.dtype[Any]:  # type: ignore[override]
        if self.is_vector:
            element = self.fields[0].layout.dtype
            return np.dtype((element.base, (len(self.fields), *element.shape)))
        return np.dtype(
            {
                "names": [field.name for field in self.fields],
                "formats": [field.layout.dtype for field in self.fields],
                "offsets": [field.offset for field in self.fields],
                "itemsize": self.size,
            }
        )

    @cached_property
    def zero(self) -> Struct:
        """The value whose bytes are all zero. It differs from `default` where a field declares a default."""
        parts = (field.layout for field in self.fields)
        zeros = [part.zero if isinstance(part, StructLayout) else part.default for part in parts]
        value: Struct = tuple.__new__(self.type, zeros)
        return value

    def coerce(self, value: Any) -> Any:
        if type(value) is self.type:
            return value
        if hasattr(value, "_load"):
            return self.coerce(value._load())
        if self.is_vector and type(value) in (tuple, list, np.ndarray) and len(value) == len(self.fields):
            return self.build(self.type, *value)
        raise TypeError(f"Expected a {self.name}, but got {value!r}.")

    def _checked(self, cls: type[Struct], values: tuple[Any, ...]) -> Struct:
        coerced = []
        for field, value in zip(self.fields, values, strict=True):
            try:
                coerced.append(field.layout.coerce(value))
            except TypeError as error:
                raise TypeError(f"{self.name}.{field.name}: {error}") from None
        return tuple.__new__(cls, coerced)

    def _define(self, name: str, source: str, **names: Any) -> Any:
        packer = packing.Struct("<" + self.code)
        scope = {"_new": tuple.__new__, "_packer": packer, "_pack": packer.pack, "_unpack": packer.unpack, **names}
        exec(source, scope)
        scope["function"].__qualname__ = name
        return scope["function"]

    @cached_property
    def build(self) -> Any:
        """`build(cls, *fields)`, which is also the constructor unless the class has its own `__new__`."""
        names = "".join(f"{field.name}, " for field in self.fields)
        body = f"return _checked(_cls, ({names}))"
        if all(field.layout.type in (float, int) for field in self.fields):
            # `struct.pack` rounds and checks all fields at once. If it fails, they are converted one by one.
            body = f"try: return _new(_cls, _unpack(_pack({names})))\n except _unfit: pass\n {body}"
        function = self._define(
            self.name,
            f"def function(_cls, {names}):\n {body}",
            _checked=self._checked,
            _unfit=(packing.error, OverflowError, TypeError),
        )
        function.__defaults__ = tuple(field.default for field in self.fields)
        return function

    @cached_property
    def read(self) -> Reader:  # type: ignore[override]
        scope: dict[str, Any] = {}
        value = _from_leaves(self, _variables(), scope)
        unpacked = "".join(f"v{number}, " for number in range(len(self.leaves())))
        source = f"def function(memory, at):\n ({unpacked}) = _packer.unpack_from(memory, at)\n return {value}"
        return self._define("read", source, **scope)  # type: ignore[no-any-return]

    @cached_property
    def write(self) -> Writer:  # type: ignore[override]
        leaves: list[str] = []
        source = (
            "def function(memory, address, value):\n"
            " if type(value) is not _type: value = _coerce(value)\n"
            + "".join(f" {step}\n" for step in _to_leaves(self, "value", leaves))
            + f" _packer.pack_into(memory, address, {', '.join(leaves)})"
        )
        return self._define("write", source, _type=self.type, _coerce=self.coerce)  # type: ignore[no-any-return]


def _variables() -> Iterator[str]:
    return (f"v{number}" for number in range(1 << 30))


def _from_leaves(layout: Layout, variables: Iterator[str], scope: dict[str, Any]) -> str:
    name = f"_type{len(scope)}"
    scope[name] = layout.type
    if isinstance(layout, StructLayout):
        parts = "".join(_from_leaves(field.layout, variables, scope) + ", " for field in layout.fields)
        return f"_new({name}, ({parts}))"
    return f"{name}({next(variables)})" if isinstance(layout, Scalar) and layout.box else next(variables)


def _to_leaves(layout: Layout, variable: str, leaves: list[str]) -> Iterator[str]:
    """The statements that take a value apart. `leaves` collects the variables that end up holding its scalars."""
    if not isinstance(layout, StructLayout):
        leaves.append(variable)
        return
    parts = [f"{variable}_{place}" for place in range(len(layout.fields))]
    # Iterating a blob gives its elements, not its fields.
    fields = f"tuple.__iter__({variable})" if "__iter__" in vars(layout.type) else variable
    yield f"[{', '.join(parts)}] = {fields}"
    for field, part in zip(layout.fields, parts, strict=True):
        yield from _to_leaves(field.layout, part, leaves)


def _declared_fields(cls: type) -> list[tuple[str, Layout, Any]]:
    annotated = inspect.get_annotations(cls)
    for name, value in vars(cls).items():
        if isinstance(value, int | float | Struct) and name[0].islower() and name not in annotated:
            raise TypeError(
                f"{cls.__name__}.{name} has no type, so it would not be a field. "
                f"Write `{name}: {type(value).__name__} = {value!r}`, or name it in capitals if it is a constant."
            )
    fields = []
    for name, annotation in annotations_of(cls).items():
        if name.startswith("_") or name == "replace":
            raise TypeError(
                f"{cls.__name__} cannot have a field called '{name}': the engine keeps `replace`, and names that "
                "start with an underscore, for itself. Choose another name."
            )
        layout = find_layout(annotation)
        if layout is None:
            raise TypeError(
                f"{cls.__name__}.{name} is a {type_name(annotation)}, which is managed and cannot live in a chunk. "
                "Use numbers, bools, vectors, entities or structs; for a list use @component(buffer=True), "
                "and for any other object @component(managed=True)."
            )
        try:
            fields.append((name, layout, layout.coerce(vars(cls)[name]) if name in vars(cls) else layout.default))
        except TypeError as error:
            raise TypeError(f"The default of {cls.__name__}.{name}: {error}") from None
    return fields


def _first_construction(cls: type[Struct], /, *values: Any, **named: Any) -> Any:
    build = cls._layout.build
    cls.__new__ = build  # type: ignore[method-assign]
    return build(cls, *values, **named)


@dataclass_transform()
def struct(cls: type[T]) -> type[T]:
    """Makes a class of annotated fields a value type. Fields start at zero unless they are given a default."""
    if not isinstance(cls, type):
        raise TypeError(f"@struct and @component go above a class, but got {cls!r}.")
    if cls.__bases__ == (Struct,):
        raise TypeError(f"{cls.__name__} is a struct already. Give it only one decorator that declares its kind.")
    if any(base is not object and base is not typing.Generic for base in cls.__bases__):
        raise TypeError(f"{cls.__name__} has a base class, but structs cannot inherit. Hold the other as a field.")
    if "__init__" in vars(cls):
        raise TypeError(f"{cls.__name__} needs no __init__: declare its fields, as in `value: float`.")
    fields = _declared_fields(cls)
    members = {name: value for name, value in vars(cls).items() if name not in ("__dict__", "__weakref__")}
    members.update((name, property(itemgetter(place))) for place, (name, _, _) in enumerate(fields))
    members.update(__slots__=(), __qualname__=cls.__qualname__, __match_args__=tuple(field[0] for field in fields))
    members.setdefault("__new__", _first_construction)
    made: Any = type(cls.__name__, (Struct,), members)
    made._layout = StructLayout(made, fields)
    return typing.cast(type[T], made)
