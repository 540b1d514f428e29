"""References: objects whose fields are a component's bytes in its chunk, as `RefRW<T>` and `RefRO<T>` are in C#."""

from typing import Any, ClassVar, NoReturn

import numpy as np
from numpy.typing import NDArray

from minidots._errors import SafetyError
from minidots._memory.pool import TypeTables, invalidate
from minidots._safety.guard import read_only_error
from minidots._types.components import ComponentType
from minidots._types.layout import Field, Layout


def expired(what: str) -> SafetyError:
    return SafetyError(
        f"{what} was used after a structural change, which may have moved the entity to another chunk. "
        "Get it again after creating or destroying entities, or adding or removing components."
    )


class Reference:
    __slots__ = ("_address", "_memory")
    _points_to: ClassVar[Layout]
    _writes: ClassVar[bool]

    def __init__(self, memory: memoryview, address: int) -> None:
        self._memory, self._address = memory, address

    def _load(self) -> Any:
        try:
            return self._points_to.read(self._memory, self._address)
        except ValueError:
            raise expired(f"A reference to {self._points_to.name}") from None

    def _store(self, value: Any) -> None:
        layout = self._points_to
        if not self._writes:
            raise read_only_error(layout.name, f"RW[{layout.name}]")
        try:
            layout.write(self._memory, self._address, value)
        except (TypeError, ValueError):
            self._load()  # Raises if the cause is that the memory has been taken back.
            raise

    def __getattr__(self, name: str) -> Any:
        """The struct's methods and properties work on the current value."""
        if name.startswith("_") or not hasattr(self._points_to.type, name):
            raise AttributeError(self._points_to.no_field(name))
        return getattr(self._load(), name)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | float):
            raise TypeError(f"A {self._points_to.name} is not a number. Compare one of its fields.")
        return bool(self._load() == (other._load() if isinstance(other, Reference) else other))

    def __repr__(self) -> str:
        return repr(self._load())


def _field_property(owner: str, field: Field, writes: bool) -> property:
    read, write, offset = field.layout.read, field.layout.write, field.offset

    def get(self: Reference) -> Any:
        try:
            return read(self._memory, self._address + offset)
        except ValueError:
            raise expired(f"A reference to {owner}") from None

    def set_(self: Reference, value: Any) -> None:
        try:
            write(self._memory, self._address + offset, value)
        except (TypeError, ValueError) as error:
            self._load()  # Raises if the cause is that the memory has been taken back.
            raise TypeError(f"{owner}.{field.name}: {error}") from None

    def refuse(self: Reference, value: Any) -> NoReturn:
        raise read_only_error(f"{owner}.{field.name}", f"RW[{owner}]")

    return property(get, set_ if writes else refuse)


def reference_class(component: ComponentType, writes: bool) -> type[Reference]:
    made = component.reference_classes.get(writes)
    if made is None:
        members = {field.name: _field_property(component.name, field, writes) for field in component.layout.fields}
        made = component.reference_classes[writes] = type(
            f"{'RW' if writes else 'RO'}[{component.name}]",
            (Reference,),
            {"__slots__": (), "_points_to": component.layout, "_writes": writes, **members},
        )
    return made


class EnabledReference:
    """One entity's enabled bit, as `.value`."""

    __slots__ = ("_memory", "_slot", "_tables", "_writes")

    def __init__(self, memory: memoryview, tables: TypeTables, writes: bool, slot: int) -> None:
        self._memory, self._tables, self._writes, self._slot = memory, tables, writes, slot

    def _bits(self) -> NDArray[np.bool_]:
        try:
            len(self._memory)
        except ValueError:
            raise expired(f"The enabled bit of {self._tables.component.name}") from None
        return self._tables.bits.reshape(-1)

    @property
    def value(self) -> bool:
        return bool(self._bits()[self._slot])

    @value.setter
    def value(self, enabled: bool) -> None:
        name = self._tables.component.name
        if not self._writes:
            raise read_only_error(f"The enabled bit of {name}", f"EnabledRW[{name}]")
        self._bits()[self._slot] = enabled
        invalidate(self._tables.watchers)

    def __bool__(self) -> NoReturn:
        raise TypeError("An enabled reference is not the bit itself. Test its .value.")

    def __eq__(self, other: object) -> NoReturn:
        self.__bool__()


def require_storable(name: str, array: NDArray[Any], values: Any) -> None:
    """NumPy would silently drop fractions, and would copy one number into every field of a struct."""
    if array.dtype.kind in "iub" and (given := np.asarray(values)).dtype.kind == "f" and given.size:
        raise TypeError(f"{name} cannot hold floats. Round them, and convert them with .astype({array.dtype.name!r}).")
    if array.dtype.names and isinstance(values, np.ndarray) and not values.dtype.names:
        raise TypeError(
            f"{name} holds structs, but got an array of plain {values.dtype}. "
            f"Give it a list of structs, or fill its fields one by one: {', '.join(array.dtype.names)}."
        )


class Columns:
    """Many values of a struct, field by field: `.position` is a NumPy array with a row for each entity.

    `np.asarray(columns)` gives the whole as one structured array.
    """

    __slots__ = ("_array", "_name")

    def __init__(self, array: NDArray[Any], name: str) -> None:
        object.__setattr__(self, "_array", array)
        object.__setattr__(self, "_name", name)

    def _field(self, name: str) -> Any:
        names = self._array.dtype.names
        if name not in names:
            raise AttributeError(f"{self._name} has no field '{name}'. Its fields are: {', '.join(names)}.")
        return self._array[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        column = self._field(name)
        return Columns(column, name) if column.dtype.names else column

    def __setattr__(self, name: str, values: Any) -> None:
        if not self._array.flags.writeable:
            raise read_only_error(f"{self._name}.{name}", f"RW[{self._name}]")
        column = self._field(name)
        require_storable(f"{self._name}.{name}", column, values)
        column[...] = values._pairs.view(column.dtype).reshape(-1) if hasattr(values, "_pairs") else values

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._array, dtype, copy=copy)

    def __len__(self) -> int:
        return len(self._array)

    def __repr__(self) -> str:
        return f"<{len(self):,} × {self._name}>"
