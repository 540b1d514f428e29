"""`RO[T]`, `RW[T]` and the like: how a job or a query declares what it reads and writes.

To a type checker `RW[T]` is simply `T`. At run time it is an `Access`.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from minidots._types.layout import type_name

__all__ = ["RO", "RW", "Access", "ChunkIndexInQuery", "EnabledRO", "EnabledRW", "EntityIndexInQuery", "Unrestricted"]

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Access:
    marker: str
    target: Any
    writes: bool
    enabled_bit: bool
    unrestricted: bool

    def __repr__(self) -> str:
        return f"{self.marker}[{type_name(self.target)}]"


class _Marker:
    def __init__(self, name: str, *, writes: bool, enabled_bit: bool = False, unrestricted: bool = False) -> None:
        self._name, self._key, self._flags = name, f"_access_{name}", (writes, enabled_bit, unrestricted)

    def __getitem__(self, target: Any) -> Access:
        # Cached on `T`, so that `RW[T]` is always the same object, and is freed together with `T`.
        access: Access | None = getattr(target, self._key, None)
        if access is None or access.target is not target:
            access = Access(self._name, target, *self._flags)
            if isinstance(target, type) and hasattr(target, "_component"):
                setattr(target, self._key, access)
        return access

    def __repr__(self) -> str:
        return self._name


if TYPE_CHECKING:
    RO = Annotated[T, "read"]
    RW = Annotated[T, "write"]
    Unrestricted = Annotated[T, "write anywhere"]
    EntityIndexInQuery = int
    ChunkIndexInQuery = int

    class EnabledRO(Generic[T]):
        value: bool

    class EnabledRW(Generic[T]):
        value: bool
else:
    RO = _Marker("RO", writes=False)
    RW = _Marker("RW", writes=True)
    Unrestricted = _Marker("Unrestricted", writes=True, unrestricted=True)
    EnabledRO = _Marker("EnabledRO", writes=False, enabled_bit=True)
    EnabledRW = _Marker("EnabledRW", writes=True, enabled_bit=True)

    class EntityIndexInQuery:
        """A job's parameter: this entity's place among all that the query matches."""

    class ChunkIndexInQuery:
        """A job's parameter: this chunk's place among all that the query matches. The usual sort key."""
