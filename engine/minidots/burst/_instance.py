"""A compiled job, loaded and ready to run: its argument block, its calls back into Python, and its errors."""

import weakref
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from minidots._memory.allocator import end_job
from minidots._memory.linear import IN_PYODIDE, address_of, zeros
from minidots._safety.handle import Running

from ._arguments import SLAB_BYTES
from ._errors import quote_line, raise_at, raise_through
from ._frontend.flow import Site, packer_for
from ._program import Program

if IN_PYODIDE and not TYPE_CHECKING:
    from ._in_pyodide import Loaded, has_simd
else:
    from ._in_wasmtime import Loaded, has_simd

__all__ = ["Instance", "Loaded", "has_simd"]

_NO_SLAB = bytes(SLAB_BYTES)


class Instance:
    """`block` is the argument block. `run_all`, if there is one, runs from 0 to the block's stop and cannot fail."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._array = zeros(SLAB_BYTES + program.block_size, np.uint8)
        self._slab, self.block = self._array[:SLAB_BYTES].data, self._array[SLAB_BYTES:].data
        self.address = address_of(self._array) + SLAB_BYTES
        self.filled_by: object = None  # Marks who wrote the block last, so that they need not write it again.
        self._arguments: list[Any] = []
        self._error: BaseException | None = None
        host = weakref.WeakMethod(self._host)  # The WebAssembly engine must not keep this instance alive.
        self._loaded = Loaded(program.function, lambda site: host()(site))  # type: ignore[misc]
        self._run = self._loaded.run
        self.run_all = None if program.function.can_fail else self._loaded.bound_to(self.address, self.block)

    def run(self, start: int, stop: int, arguments: list[Any]) -> None:
        """`arguments` are the job's values and then its selection, for the sites' handlers."""
        self._arguments, Running.job = arguments, self.program.kernel.name
        self._slab[:] = _NO_SLAB
        try:
            if status := self._run(self.address, start, stop):
                self._fail(self.program.sites[status - 1])
        finally:
            self._arguments, Running.job = [], None
            end_job()

    def _handle(self, site: Site) -> Any:
        numbers = packer_for(site.types).unpack_from(self.block, self.program.kernel.scratch)
        return site.handler(self._arguments, *numbers)

    def _host(self, number: int) -> int:
        site = self.program.sites[number]
        try:
            result = self._handle(site)
            if site.results:
                results = result if isinstance(result, tuple) else (result,)
                packer_for(site.results).pack_into(self.block, self.program.kernel.scratch, *results)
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
        if site.calls:
            raise_through(error.with_traceback(None), site.calls)
        raise_at(error.with_traceback(None), name, *site.location)
