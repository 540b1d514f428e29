"""Entities, one at a time and in batches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, overload

import numpy as np
from numpy.typing import NDArray

from minidots._types.structs import Struct, struct


@struct
class Entity:
    """An index into the world's entity table, and the version that tells this entity from earlier ones there."""

    index: int = 0
    version: int = 0

    NULL: ClassVar["Entity"]

    def __bool__(self) -> bool:
        """False for `Entity.NULL` only. Whether an entity still exists is a question for its world."""
        return self.version != 0 or self.index != 0

    def __repr__(self) -> str:
        return f"Entity({self.index}:{self.version})" if self else "Entity.NULL"


Entity.NULL = Entity(0, 0)


def entity_at(index: int, version: int) -> Entity:
    """`Entity(index, version)` without the checks, for numbers that come from the engine's own tables."""
    return tuple.__new__(Entity, (index, version))  # type: ignore[type-var]


class EntityArray(Sequence[Entity]):
    """Many entities as one NumPy array. Index it with a number, a slice, a mask or an array of positions."""

    def __init__(self, entities: Iterable[Entity] | NDArray[Any] = ()) -> None:
        if isinstance(entities, np.ndarray):
            pairs = np.ascontiguousarray(entities).view(np.int32) if entities.dtype.names else entities
        else:
            listed = list(entities)
            for entity in listed:
                if type(entity) is not Entity:
                    raise TypeError(f"Expected entities, but one of them is {entity!r}.")
            pairs = np.array(listed, np.int32)
        self._pairs: NDArray[np.int32] = pairs.astype(np.int32, copy=False).reshape(-1, 2)

    @property
    def indices(self) -> NDArray[np.int32]:
        return self._pairs[:, 0]

    @property
    def versions(self) -> NDArray[np.int32]:
        return self._pairs[:, 1]

    def __len__(self) -> int:
        return len(self._pairs)

    @overload
    def __getitem__(self, key: int) -> Entity: ...
    @overload
    def __getitem__(self, key: slice | NDArray[Any]) -> "EntityArray": ...
    def __getitem__(self, key: int | slice | NDArray[Any]) -> "Entity | EntityArray":
        picked = self._pairs[key]
        return entity_at(*picked.tolist()) if picked.ndim == 1 else EntityArray(picked)

    def __iter__(self) -> Iterator[Entity]:
        return map(entity_at, self.indices.tolist(), self.versions.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        more = f", and {len(self) - 6:,} more" if len(self) > 6 else ""
        return f"EntityArray({', '.join(map(repr, self[:6]))}{more})"


def as_batch(target: Any) -> EntityArray:
    """Converts any collection of entities. An array of plain integers is refused, since it has no versions."""
    if isinstance(target, EntityArray):
        return target
    if isinstance(target, np.ndarray):
        is_pairs = target.ndim == 2 and target.shape[1] == 2 and target.dtype.kind == "i"
        if is_pairs or target.dtype.names == ("index", "version") or not target.size:
            return EntityArray(target)
        raise TypeError(
            f"Expected entities, but got an array of {target.dtype}. "
            "To pick entities with a mask or positions, index a batch with it: entities[mask]."
        )
    if hasattr(target, "_array") and np.asarray(target).dtype.names == ("index", "version"):
        return EntityArray(np.asarray(target))  # A column of entities, from `read` or a chunk.
    if isinstance(target, type | str | Struct) or not isinstance(target, Iterable):
        raise TypeError(f"Expected an entity, several entities or a query, but got {target!r}.")
    return EntityArray(target)
