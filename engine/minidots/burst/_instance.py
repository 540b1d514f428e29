"""A program loaded into Pyodide's own memory. Only importable there."""

import struct
import weakref
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import js
import numpy as np
import pyodide_js
from pyodide.ffi import create_proxy, to_js

from minidots._memory.allocator import end_job
from minidots._memory.pool import address_of
from minidots._safety.handle import Running

from ._arguments import STOP_OFFSET
from ._errors import quote_line, raise_at
from ._frontend.flow import Site
from ._program import Program
from ._wasm.module import SIMD_PROBE, assemble, assemble_method

# Private to Pyodide, whose version is pinned: its memory, its table of functions, and CPython's C interface.
_runtime = pyodide_js._module

_SLOTS = {"bool": "?7x", "int": "i4x", "uint": "I4x", "long": "q", "ulong": "Q", "float": "f4x", "double": "d"}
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


@cache
def _packer(types: tuple[str, ...]) -> struct.Struct:
    return struct.Struct("<" + "".join(_SLOTS[type] for type in types))


class Instance:
    """`block` is the argument block. `run_all`, if there is one, runs from 0 to the block's stop and cannot fail."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._array = np.zeros(program.block_size, np.uint8)
        self.block, self.address = self._array.data, address_of(self._array)
        self.filled_by: object = None  # Marks who wrote the block last, so that they need not write it again.
        self._arguments: list[Any] = []
        self._error: BaseException | None = None
        imports = {}
        if program.function.calls_host:
            method = weakref.WeakMethod(self._host)
            imports["host"] = create_proxy(lambda site: method()(site))  # type: ignore[misc]
            weakref.finalize(self, imports["host"].destroy)
        self._run = _instantiate(assemble(program.function), **imports)
        self.run_all = None
        if not program.function.can_fail:
            self.run_all = _as_builtin(
                _instantiate(assemble_method(self.address, STOP_OFFSET, id(None)), run=self._run)
            )

    def run(self, start: int, stop: int, arguments: list[Any]) -> None:
        """`arguments` are the job's values and then its selection, for the sites' handlers."""
        self._arguments, Running.job = arguments, self.program.kernel.name
        try:
            if status := self._run(self.address, start, stop):
                self._fail(self.program.sites[status - 1])
        finally:
            self._arguments, Running.job = [], None
            end_job()

    def _handle(self, site: Site) -> Any:
        numbers = _packer(site.types).unpack_from(self.block, self.program.kernel.scratch)
        return site.handler(self._arguments, *numbers)

    def _host(self, number: int) -> int:
        site = self.program.sites[number]
        try:
            result = self._handle(site)
            if site.results:
                results = result if isinstance(result, tuple) else (result,)
                _packer(site.results).pack_into(self.block, self.program.kernel.scratch, *results)
        except BaseException as error:  # It cannot pass through WebAssembly, so it waits until the kernel has returned.
            self._error = error
            return 1
        return 0

    def _fail(self, site: Site) -> NoReturn:
        error, self._error = self._error, None
        if error is None:
            try:
                error = self._handle(site)
            except Exception as raised:
                error = raised
        name = self.program.kernel.name
        error.add_note(f"In the compiled job {name}, at {quote_line(*site.location)}")
        raise_at(error.with_traceback(None), name, *site.location)
