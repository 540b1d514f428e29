"""Loads a kernel into wasmtime, on the memory of `_memory/arena.py`. This is how jobs are compiled on CPython.

Calls in both directions use the *unchecked* functions of wasmtime's C interface, which trust that the types match. The
checked ones cost some 50 µs a call, which is more than most jobs take.
"""

import ctypes
import struct
from collections.abc import Callable
from typing import Any

import wasmtime
from wasmtime import _ffi as ffi

from minidots._errors import SafetyError
from minidots._memory.arena import LeftAtExit
from minidots._memory.linear import arena

from ._arguments import STOP_OFFSET
from ._wasm.function import Function
from ._wasm.module import assemble

# The unchecked functions pass arguments and results in one array, with 16 bytes for each.
_ARGUMENTS = struct.Struct("<I12xi12xi12x")
_STOP = struct.Struct("<i")
_POINTER, _SIZE = ctypes.c_void_p, ctypes.c_size_t

# PYFUNCTYPE keeps the interpreter's lock, so that two threads are never inside one store.
_call = ctypes.PYFUNCTYPE(_POINTER)(("wasmtime_func_call_unchecked", ffi.dll))
_new_function = ctypes.PYFUNCTYPE(None)(("wasmtime_func_new_unchecked", ffi.dll))
_Callback = ctypes.CFUNCTYPE(_SIZE, _POINTER, _POINTER, ctypes.POINTER(ctypes.c_int32), _SIZE)


class _Store(LeftAtExit, wasmtime.Store):
    pass


def has_simd() -> bool:
    return True


class Loaded:
    """`run(block, start, stop)` is the kernel. `host` is called with a site's number, and must not raise."""

    def __init__(self, function: Function, host: Callable[[int], int]) -> None:
        memory = arena()
        assert memory
        self._store = store = _Store(memory.engine)
        module = wasmtime.Module(memory.engine, assemble(function, shared=True))
        imports = [self._import(host)] if function.calls_host else []
        run: Any = wasmtime.Instance(store, module, [memory.memory, *imports]).exports(store)["run"]
        self._values = (ctypes.c_int32 * (_ARGUMENTS.size // 4))()
        self._trap = ctypes.POINTER(ffi.wasm_trap_t)()
        self._passed = (store._context(), ctypes.byref(run._func), self._values, _SIZE(3), ctypes.byref(self._trap))

    def _import(self, host: Callable[[int], int]) -> wasmtime.Func:
        def call_back(_environment: int, _caller: int, values: Any, _count: int) -> int:
            values[0] = host(values[0])
            return 0

        self._callback = _Callback(call_back)
        kind, made = wasmtime.FuncType([wasmtime.ValType.i32()], [wasmtime.ValType.i32()]), ffi.wasmtime_func_t()
        _new_function(self._store._context(), kind.ptr(), self._callback, None, None, ctypes.byref(made))
        return wasmtime.Func._from_raw(made)

    def run(self, block: int, start: int, stop: int) -> int:
        _ARGUMENTS.pack_into(self._values, 0, block, start, stop)
        if _call(*self._passed) or self._trap:
            ctypes.memset(ctypes.byref(self._trap), 0, ctypes.sizeof(self._trap))
            raise SafetyError(
                "A compiled job followed an address that is outside the engine's memory. "
                "A Blob has to come from Blob[T].create in this process."
            )
        status: int = self._values[0]
        return status

    def bound_to(self, block: int, memory: memoryview) -> Callable[[], object]:
        """The quickest way to run a kernel that cannot fail, from 0 to the stop in that argument block."""
        return lambda: self.run(block, 0, _STOP.unpack_from(memory, STOP_OFFSET)[0])
