"""Many values of one struct as NumPy arrays, for chunk jobs and for `world.read` and `world.write`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._errors import SafetyError, message
from minidots._types.entity import EntityArray


def require_storable(name: str, array: NDArray[Any], values: Any) -> None:
    """Refuses two assignments that NumPy would accept: floats into integers, and one number into a whole struct."""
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
            raise SafetyError(message("read_only", what=f"{self._name}.{name}", declaration=f"RW[{self._name}]"))
        column = self._field(name)
        require_storable(f"{self._name}.{name}", column, values)
        if isinstance(values, EntityArray):
            values = np.stack([values.indices, values.versions], 1).view(column.dtype).reshape(-1)
        column[...] = values

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._array, dtype, copy=copy)

    def __len__(self) -> int:
        return len(self._array)

    def __repr__(self) -> str:
        return f"<{len(self):,} × {self._name}>"
