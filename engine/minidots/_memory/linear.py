"""Arrays that compiled jobs can reach. WebAssembly sees one *linear memory*, and names each byte by a 32-bit address.

Under Pyodide all of Python lives in that memory, so any NumPy array will do. On CPython the memory belongs to wasmtime,
and `arena.py` shares it out. Where wasmtime cannot run, jobs run as plain Python and the arrays are ordinary ones.
"""

import sys
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

if TYPE_CHECKING:
    from minidots._memory.arena import Arena

IN_PYODIDE = sys.platform == "emscripten"


@cache
def _opened() -> "Arena | Exception | None":
    """Loading wasmtime takes a moment, so it waits for the first array."""
    if IN_PYODIDE:
        return None
    try:
        from minidots._memory.arena import Arena

        return Arena()
    except Exception as error:  # It has no build for this machine, or was refused 4 GiB of address space.
        return error


@cache
def arena() -> "Arena | None":
    """wasmtime's memory, if that is where arrays go."""
    opened = _opened()
    return None if isinstance(opened, Exception) else opened


def why_unavailable() -> str:
    """Why there is no linear memory in this process, or an empty string if there is one."""
    opened = _opened()
    return str(opened).partition("\n")[0] or repr(opened) if isinstance(opened, Exception) else ""


def zeros(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """`np.zeros` in linear memory. The memory is freed when the array and all views of it are gone."""
    memory = arena()
    return memory.zeros(shape, dtype) if memory else np.zeros(shape, dtype)


def copied(array: NDArray[Any]) -> NDArray[Any]:
    """A copy in linear memory."""
    copy = zeros(array.shape, array.dtype)
    copy[...] = array
    return copy


def grown(array: NDArray[Any], length: int, fill: int = 0) -> NDArray[Any]:
    """A longer copy in linear memory, with `fill` in the new rows."""
    longer = zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    if fill:
        longer[len(array) :] = fill
    return longer


def address_of(array: NDArray[Any]) -> int:
    """Where compiled code finds the first byte of an array from this module, or of a view of one."""
    pointer: int = array.__array_interface__["data"][0]
    memory = arena()
    return memory.address_at(pointer) if memory else pointer
