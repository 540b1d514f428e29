"""References: objects whose fields are a component's bytes in its chunk, as `RefRW<T>` and `RefRO<T>` are in C#."""

from typing import Any, ClassVar, NoReturn

import numpy as np
from numpy.typing import NDArray

from minidots._memory.pool import TypeTables, invalidate
from minidots._safety.guard import read_only_error
from minidots._storage.lease import Lease
from minidots._types.components import ComponentType
from minidots._types.layout import Field, Layout


class Reference:
    __slots__ = ("_address", "_lease")
    _points_to: ClassVar[Layout]
    _writes: ClassVar[bool]

    def __init__(self, lease: Lease, address: int) -> None:
        self._lease, self._address = lease, address

    def _renew(self) -> None:
        if self._lease.has_ended:
            self._lease = self._lease.renewed(f"A reference to {self._points_to.name}")

    def _load(self) -> Any:
        self._renew()
        return self._points_to.read(self._lease.memory, self._address)

    def _store(self, value: Any) -> None:
        """Writes the whole component, for `minidots.values.store`."""
        layout = self._points_to
        if not self._writes:
            raise read_only_error(layout.name, f"RW[{layout.name}]")
        self._renew()
        layout.write(self._lease.memory, self._address, value)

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


def target_of(reference: Reference) -> tuple[int, Layout, bool]:
    """For compiled code: the component's address, its layout, and whether it may be written."""
    reference._renew()
    return reference._lease.address + reference._address, reference._points_to, reference._writes


def _field_property(owner: str, field: Field, writes: bool) -> property:
    read, write, offset = field.layout.read, field.layout.write, field.offset

    def get(self: Reference) -> Any:
        try:
            return read(self._lease.memory, self._address + offset)
        except ValueError:
            pass
        self._renew()
        return read(self._lease.memory, self._address + offset)

    def set_(self: Reference, value: Any) -> None:
        try:
            return write(self._lease.memory, self._address + offset, value)
        except (TypeError, ValueError) as error:
            if not self._lease.has_ended:
                raise TypeError(f"{owner}.{field.name}: {error}") from None
        self._renew()
        return set_(self, value)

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

    __slots__ = ("_lease", "_slot", "_tables", "_writes")

    def __init__(self, lease: Lease, tables: TypeTables, writes: bool, slot: int) -> None:
        self._lease, self._tables, self._writes, self._slot = lease, tables, writes, slot

    def _bits(self) -> NDArray[np.bool_]:
        if self._lease.has_ended:
            self._lease = self._lease.renewed(f"The enabled bit of {self._tables.component.name}")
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
