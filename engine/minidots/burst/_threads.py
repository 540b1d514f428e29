"""Runs a compiled parallel job on several threads, when that pays.

Pyodide's memory cannot be shared. So the job's data is copied into a memory that can be, helper workers and this thread
take batches from a common counter, and what the job wrote is copied back. The page supplies the workers, as the module
`_minidots_threads`. If any batch fails, nothing is copied back and the job runs again on one thread, which reports it.
"""

import importlib
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minidots._containers.container import ADDRESS, CAPACITY, Block, blocks_of
from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._jobs.signature import Parameter, Signature
from minidots._memory.linear import address_of
from minidots._queries.lookup import ComponentLookup
from minidots._types.capacity import MAX_CAPACITY
from minidots._types.layout import Layout

from ._arguments import COLUMNS, COUNT, MASK, TABLE_OFFSET, ArgumentBlock, columns_of

if TYPE_CHECKING:
    from ._instance import Instance

_WAKING_MS = 0.25
_COPYING_MS_PER_BYTE = 0.3e-6
# A timed run costs as much as scheduling three jobs, so a job that is far too small for threads is timed less often.
_RUNS_BETWEEN_TIMINGS, _RUNS_BETWEEN_TIMINGS_IF_TINY = 15, 63
_FIRST_ADDRESS = 64
_BATCHES_PER_THREAD = 16
_SLACK = 64  # SIMD code may load, and store unchanged, a little past the end of an array.


class ThreadUse(NamedTuple):
    """How many threads a job's last run had, and a sentence that says why."""

    threads: int
    reason: str


_TOO_SMALL = ThreadUse(1, "The work is too small to pay for copying its data to other threads.")
_STARTING = ThreadUse(1, "The helper threads are still starting.")


@cache
def _host() -> Any:
    try:
        return importlib.import_module("_minidots_threads")
    except ImportError:
        return None


def _holds_blob(layout: Layout) -> bool:
    return hasattr(layout.type, "_element") or any(_holds_blob(field.layout) for field in layout.fields)


def _obstacle(parameter: Parameter) -> str:
    """What keeps a parameter's data from being copied to other threads."""
    if parameter.container is ComponentLookup:
        return "A lookup reaches the whole world, which is not in shared memory."
    if parameter.container not in (None, NativeArray) and parameter.writes:
        return "It adds to a container or command buffer that lives on this thread."
    if parameter.component and parameter.component.kind == "buffer":
        return "Dynamic buffers may live on the heap, which is not in shared memory."
    if parameter.layout and _holds_blob(parameter.layout):
        return "Blob assets are not in shared memory."
    return ""


class _Copies:
    """Lays stretches of Pyodide's memory end to end in the shared one."""

    def __init__(self) -> None:
        self.end = _FIRST_ADDRESS
        self.rows: list[NDArray[np.int64]] = []  # From, to, length, and whether to copy back.
        self.kept: list[NDArray[Any]] = []

    def many(self, addresses: NDArray[Any], lengths: NDArray[Any] | int, writes: bool) -> NDArray[np.int64]:
        rows = np.empty((len(addresses), 4), np.int64)
        rows[:, 0], rows[:, 2], rows[:, 3] = addresses, lengths, writes
        spans = (rows[:, 2] + 2 * _SLACK - 1) & -_SLACK
        rows[:, 1] = self.end + np.cumsum(spans) - spans
        self.end += int(spans.sum())
        self.rows.append(rows)
        return rows[:, 1]

    def one(self, address: int, length: int, writes: bool = False) -> int:
        placed = self.end
        self.rows.append(np.array([[address, placed, length, writes]], np.int64))
        self.end += (length + 2 * _SLACK - 1) & -_SLACK
        return placed

    def array(self, array: NDArray[Any]) -> int:
        self.kept.append(array)
        return self.one(address_of(array), array.nbytes)

    def elements(self, block: Block, writes: bool) -> int:
        return self.one(address_of(block.bytes), block.numbers[CAPACITY] * block.layout.size, writes)

    def block(self, block: Block) -> int:
        header = block.header.view(np.uint32).copy()
        header[ADDRESS] = self.elements(block, False)
        return self.array(header)


class Threads:
    """One job's use of the helper threads. It times the job now and then, to know whether they would pay."""

    def __init__(self, signature: Signature, layout: ArgumentBlock) -> None:
        self._signature, self._layout, self._columns = signature, layout, columns_of(signature)
        self._obstacle = next(filter(None, map(_obstacle, signature.parameters)), "")
        self._work_ms_per_item = 0.0
        self._modules: dict[Instance, NDArray[np.uint8]] = {}
        self.runs_to_skip = 0.0
        self.use = ThreadUse(1, self._obstacle)
        self.spans: list[tuple[int, float, float]] = []

    def _refusal(self, instance: "Instance") -> str:
        if instance.program.function.calls_host and not self._obstacle:
            return "It calls back into Python, which runs on this thread only."
        return self._obstacle or (_host().unavailable if _host() else "Nothing here supplies helper threads.")

    def run(self, instance: "Instance", length: int, table: NDArray[np.uint32] | None, arguments: list[Any]) -> bool:
        """With the argument block already filled. False if the job is left for the caller to run."""
        self.spans = []
        if refusal := self._refusal(instance):
            self.use, self.runs_to_skip = ThreadUse(1, refusal), float("inf")
            return False
        self.use, work = _TOO_SMALL, self._work_ms_per_item * length
        if work > 2 * _WAKING_MS:
            copies = _Copies()
            block = self._relocate(copies, instance, table, arguments)
            copying = sum(int((rows[:, 2] * (1 + rows[:, 3])).sum()) for rows in copies.rows) * _COPYING_MS_PER_BYTE
            if work * (1 - 1 / _host().threads) > _WAKING_MS + 1.5 * copying:
                self.use = _STARTING
                if _host().start() and self._share(copies, instance, block, length):
                    return True
        started = perf_counter()
        instance.run(0, length, arguments)
        elapsed = (perf_counter() - started) * 1000
        self._work_ms_per_item = elapsed / max(length, 1)
        if self.use is _TOO_SMALL and (work or elapsed < 2 * _WAKING_MS):
            self.runs_to_skip = _RUNS_BETWEEN_TIMINGS if elapsed > _WAKING_MS else _RUNS_BETWEEN_TIMINGS_IF_TINY
        return True

    def _relocate(
        self, copies: _Copies, instance: "Instance", table: NDArray[np.uint32] | None, arguments: list[Any]
    ) -> NDArray[np.uint8]:
        """A copy of the argument block in which every address is one in the shared memory."""
        block = np.array(instance.block, np.uint8)
        words = block[: len(block) & -4].view(np.uint32)
        for parameter, offset, value in zip(self._signature.arguments, self._layout.offsets, arguments, strict=False):
            if parameter.container is NativeArray:
                words[offset // 4] = copies.elements(blocks_of(value)[0], parameter.writes)
            elif parameter.container is NativeList:
                words[offset // 4] = copies.block(blocks_of(value)[0])
            elif parameter.container is NativeParallelMultiHashMap:
                words[offset // 4 : offset // 4 + 4] = [copies.block(each) for each in blocks_of(value)]
        if table is not None:
            moved, counts = table.copy(), table[:, COUNT].astype(np.int64)
            if table[0, MASK]:
                moved[:, MASK] = copies.many(table[:, MASK], MAX_CAPACITY, False)
            for column, parameter in enumerate(self._columns, COLUMNS):
                size = 1 if parameter.role == "enabled" else parameter.layout.size if parameter.layout else 0
                once = parameter.component and parameter.component.kind in ("shared", "chunk")
                once = once or parameter.role == "chunk_summary"
                moved[:, column] = copies.many(table[:, column], size if once else counts * size, parameter.writes)
            words[TABLE_OFFSET // 4] = copies.array(moved)
        return block

    def _share(self, copies: _Copies, instance: "Instance", block: NDArray[np.uint8], length: int) -> bool:
        if instance not in self._modules:
            from ._wasm.module import assemble

            self._modules[instance] = np.frombuffer(assemble(instance.program.function, shared=True), np.uint8)
        host, module = _host(), self._modules[instance]
        # Each thread needs a block of its own, since the scratch space is in it.
        blocks = [copies.array(block) for _ in range(host.threads)]
        # Batches of indices start on multiples of 16, so that no two threads store into one SIMD vector.
        unit = 16 if self._signature.kind == "parallel_for" else 1
        batch = -(-length // (host.threads * _BATCHES_PER_THREAD * unit)) * unit
        where = copies.array(module)
        rows = np.concatenate(copies.rows).astype(np.uint32)
        result = host.run(
            address_of(rows), len(rows), copies.end, where, len(module), hash(module.tobytes()),
            blocks[0], blocks[1] - blocks[0], length, batch,
        )  # fmt: skip
        times = result.to_py()
        if not times:
            return False
        spans = [(thread, start, end) for thread, (start, end) in enumerate(times) if end > start]
        self.spans = [span for span in spans if span[0]]
        self._work_ms_per_item = sum(end - start for _, start, end in spans) / length
        threads = 1 + len(self.spans)
        self.use = ThreadUse(threads, f"Its batches were shared among {threads} of {host.threads} threads.")
        return True
