"""Hash maps and sets in which each key appears once.

They keep the multi-hash-map's memory. Their methods use only what compiled code can do with that, so they compile too.
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._errors import message
from minidots._memory.allocator import Allocator

K = TypeVar("K")
V = TypeVar("V")


class NativeHashMap(NativeParallelMultiHashMap[K, V]):
    """One value for each key. A key may be of any unmanaged type."""

    _inlined = ("try_add", "add", "__getitem__", "__setitem__")

    def __init__(self, key: type[K], value: type[V], capacity: int, allocator: Allocator) -> None:
        super().__init__(key, value, capacity, allocator, any_key=True)

    def try_add(self, key: K, value: V) -> bool:
        """False, with nothing changed, if the key is there already. A parallel writer may do this."""
        if self.first_entry(key) >= 0:
            return False
        self.add_entry(key, value)
        return True

    def add(self, key: K, value: V) -> None:
        if not self.try_add(key, value):
            raise ValueError(message("duplicate_key", key=key))

    def __getitem__(self, key: K) -> V:
        entry = self.first_entry(key)
        if entry < 0:
            raise LookupError(message("missing_key", key=key))
        return self.value_at(entry)

    def __setitem__(self, key: K, value: V) -> None:
        entry = self.first_entry(key)
        if entry < 0:
            self.add_entry(key, value)
        else:
            self.set_value_at(entry, value)

    def __iter__(self) -> Iterator[K]:
        return (self.key_at(entry) for entry in range(len(self)))


class NativeHashSet(NativeHashMap[K, bool], Generic[K]):
    """Keys without values."""

    def __init__(self, key: type[K], capacity: int, allocator: Allocator) -> None:
        super().__init__(key, bool, capacity, allocator)
        self._guard.name = f"NativeHashSet[{self._keys.layout.name}]"

    def add(self, key: K) -> Any:  # type: ignore[override]
        """Whether the key was new."""
        return self.try_add(key, True)
