"""wasmtime's linear memory on CPython, shared out as NumPy arrays. It is imported when first needed.

The memory grows in pages of 64 KiB and never moves. A large array takes a run of whole pages, which merges with its
free neighbours when it is released. A small array takes a piece of a page, whose size is a power of two, and its piece
is later reused for another of that size. Memory that is not in use is always zero.
"""

import ctypes
import gc
import math
import mmap
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import wasmtime
from numpy.typing import DTypeLike, NDArray
from wasmtime import _ffi as ffi

PAGE = 65_536
_MOST_PAGES = 65_536
_SMALLEST_PIECE = 16
_HUGE = 4 << 20  # From this size on, as in NumPy, Linux is asked for huge pages, and gets them back on release.


class LeftAtExit:
    """For wasmtime's objects. While Python exits, the functions that would free them may be gone already."""

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            super().__del__()  # type: ignore[misc]


class _Engine(LeftAtExit, wasmtime.Engine):
    pass


class _Memory(wasmtime.SharedMemory):
    """A shared memory belongs to no store, so each job can have a store of its own, which is freed with the job."""

    def _as_extern(self) -> Any:
        # The inherited method passes a pointer to this pointer, which ctypes refuses.
        return ffi.wasmtime_extern_t(
            ffi.WASMTIME_EXTERN_SHAREDMEMORY, ffi.wasmtime_extern_union(sharedmemory=self.ptr())
        )

    def _delete(self, ptr: object) -> None:
        """Arrays may still be used while Python exits, so the memory has to last as long as the process."""


class _Loan:
    """The `base` of one array. NumPy keeps it alive for as long as the array or any view of it is."""

    __slots__ = ("__array_interface__", "address", "arena", "size")

    def __init__(self, arena: "Arena", address: int, size: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        self.arena, self.address, self.size = arena, address, size
        data = (arena.base + address, False)
        self.__array_interface__ = {"version": 3, "data": data, "shape": shape, "typestr": dtype.str}

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.arena.release(self.address, self.size)


class Arena:
    """The process's one `engine` and `memory`. `base` is where address 0 lies in the process."""

    def __init__(self) -> None:
        config = wasmtime.Config()
        config.shared_memory = True
        # A process that forks keeps neither the compiler's threads nor the one that serves Mach ports.
        config.parallel_compilation = config.macos_use_mach_ports = False
        ffi.wasmtime_config_wasm_branch_hinting_set(config.ptr(), True)
        self.engine = _Engine(config)
        self.memory = _Memory(self.engine, wasmtime.MemoryType(wasmtime.Limits(2, _MOST_PAGES), shared=True))
        self.base = ctypes.addressof(self.memory.data_ptr().contents)
        # The first page stays empty so that 0 is no array's address. So does the last, since SIMD code reads ahead.
        self.end = PAGE
        self._runs: list[tuple[int, int]] = []  # The start and the end of each free run of pages, in order.
        self._released: list[tuple[int, int]] = []  # Runs that have yet to be merged into those.
        self._pieces: defaultdict[int, list[int]] = defaultdict(list)  # Free addresses, by size.
        self._lock = threading.RLock()
        self._memset = ctypes.memset
        self._madvise = ctypes.CDLL(None).madvise if sys.platform == "linux" else None
        if self._madvise:
            self._madvise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
            self._give_back = mmap.MADV_DONTNEED

    def zeros(self, shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        shape, kind = shape if isinstance(shape, tuple) else (shape,), np.dtype(dtype)
        size = max(int(math.prod(shape)) * kind.itemsize, _SMALLEST_PIECE)
        with self._lock:
            if size > PAGE // 2:
                size += -size % PAGE
                address = self._take_pages(size)
            else:
                size = 1 << (size - 1).bit_length()
                pieces = self._pieces[size]
                if not pieces:
                    page = self._take_pages(PAGE)
                    pieces += range(page + PAGE - size, page - 1, -size)
                address = pieces.pop()
        return np.asarray(_Loan(self, address, size, shape, kind))

    def address_at(self, pointer: int) -> int:
        assert 0 <= pointer - self.base <= self.end, "Compiled code can reach only arrays from minidots._memory.linear."
        return pointer - self.base

    def release(self, address: int, size: int) -> None:
        """The garbage collector may call this in the middle of `zeros`, so it only ever appends to a list."""
        if size < _HUGE or not self._madvise or self._madvise(self.base + address, size, self._give_back):
            self._memset(self.base + address, 0, size)
        if size < PAGE:
            self._pieces[size].append(address)
        else:
            self._released.append((address, address + size))

    def _take_pages(self, size: int) -> int:
        address = self._find_pages(size)
        if address is None:
            gc.collect()  # A world refers to itself, so only the collector can free one.
            address = self._find_pages(size)
        if address is None:
            raise MemoryError(
                f"There is no room for another {size:,} bytes. All worlds and native containers share the 4 GiB that "
                "compiled jobs can address. Dispose of those that you no longer need."
            )
        if size >= _HUGE and self._madvise:
            self._madvise(self.base + address, size, mmap.MADV_HUGEPAGE)
        return address

    def _find_pages(self, size: int) -> int | None:
        """The first free run that is long enough, or else new pages at the end."""
        self._merge_released()
        for place, (start, end) in enumerate(self._runs):
            if end - start >= size:
                self._runs[place : place + 1] = [(start + size, end)] if end - start > size else []
                return start
        start = self._runs[-1][0] if self._runs and self._runs[-1][1] == self.end else self.end
        if start + size >= _MOST_PAGES * PAGE:
            return None
        try:
            self.memory.grow((start + size - self.end) // PAGE)
        except wasmtime.WasmtimeError:  # The system has set a lower limit.
            return None
        if start < self.end:
            self._runs.pop()
        self.end = start + size
        return start

    def _merge_released(self) -> None:
        if not self._released:
            return
        runs = self._runs + [self._released.pop() for _ in range(len(self._released))]
        self._runs = []
        for start, end in sorted(runs):
            if self._runs and self._runs[-1][1] == start:
                start = self._runs.pop()[0]
            self._runs.append((start, end))
