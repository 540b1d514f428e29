"""Loads a kernel into the browser's WebAssembly engine, on Pyodide's own memory. Only importable there."""

import weakref
from collections.abc import Callable
from functools import cache
from typing import Any

import js
import numpy as np
import pyodide_js
from pyodide.ffi import create_proxy, to_js

from minidots._memory.linear import address_of

from ._arguments import STOP_OFFSET
from ._wasm.function import Function
from ._wasm.module import SIMD_PROBE, assemble, assemble_method

# Private to Pyodide, whose version is pinned: its memory, its table of functions, and CPython's C interface.
_runtime = pyodide_js._module

_METH_NOARGS = 4
_free_table_slots: list[int] = []


@cache
def has_simd() -> bool:
    return bool(js.WebAssembly.validate(to_js(SIMD_PROBE)))


def _instantiate(module: bytes, **imports: object) -> Any:
    scope = to_js({"env": {"memory": _runtime.memory, **imports}}, dict_converter=js.Object.fromEntries)
    return js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(module)), scope).exports.run


def _as_builtin(function: Any) -> Callable[[], None]:
    """Makes a WebAssembly function a built-in one, so that calling it does not pass through JavaScript."""
    slot = _free_table_slots.pop() if _free_table_slots else _runtime.wasmTable.grow(1)
    _runtime.wasmTable.set(slot, function)
    definition = np.zeros(6, np.uint32)  # A PyMethodDef, and then its name, which is empty.
    definition[:3] = address_of(definition) + 16, slot, _METH_NOARGS
    made: list[Callable[[], None]] = []
    pointer = _runtime._PyCMethod_New(address_of(definition), id(definition), 0, 0)
    _runtime._PyList_Append(id(made), pointer)
    _runtime._Py_DecRef(pointer)
    weakref.finalize(definition, _free_table_slots.append, slot)
    return made[0]


class Loaded:
    """`run(block, start, stop)` is the kernel. `host` is called with a site's number, and must not raise."""

    def __init__(self, function: Function, host: Callable[[int], int]) -> None:
        imports = {}
        if function.calls_host:
            imports["host"] = create_proxy(host)
            weakref.finalize(self, imports["host"].destroy)
        self.run: Callable[[int, int, int], int] = _instantiate(assemble(function), **imports)

    def bound_to(self, block: int, memory: memoryview) -> Callable[[], object]:
        """The quickest way to run a kernel that cannot fail, from 0 to the stop in that argument block."""
        return _as_builtin(_instantiate(assemble_method(block, STOP_OFFSET, id(None)), run=self.run))
