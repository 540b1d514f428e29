"""Reads or writes one component of many entities with a few NumPy calls, wherever their chunks are."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE, ChunkPool
from minidots._types.capacity import CHUNK_SIZE, MAX_CAPACITY

ROWS = np.arange(MAX_CAPACITY, dtype=np.intp)


class Rows:
    """The slots of many entities. Where they fill chunk after chunk in order, whole arrays are copied at once.

    slots:   | loose | block | block | block | loose |     A block is the first `width` rows of one chunk.
    """

    def __init__(self, pool: ChunkPool, slots: NDArray[Any]) -> None:
        self.pool = pool
        slots = slots.astype(np.intp, copy=False)
        self.slots: NDArray[np.intp] = slots
        self._start = self._end = self._width = 0
        if len(slots) >= 4 * MAX_CAPACITY:
            self._find_blocks(slots)
        self._loose = np.concatenate([slots[: self._start], slots[self._end :]]) if self._width else slots

    def _find_blocks(self, slots: NDArray[np.intp]) -> None:
        start = int((slots[:MAX_CAPACITY] & ROW_MASK).argmin())
        width = int((slots[start : start + MAX_CAPACITY] - slots[start] == ROWS).cumprod().sum())
        if slots[start] & ROW_MASK or width < 8:
            return
        grid = slots[start : start + (len(slots) - start) // width * width].reshape(-1, width)
        chunks = grid[:, 0] >> ROW_BITS
        regular = (grid == (chunks << ROW_BITS)[:, None] + ROWS[:width]).reshape(-1)
        blocks = len(grid) if regular.all() else int(regular.argmin()) // width
        self._start, self._end, self._width, self._blocks = start, start + blocks * width, width, chunks[:blocks]

    @cached_property
    def chunks(self) -> NDArray[np.intp]:
        """Each slot's chunk."""
        return np.right_shift(self.slots, ROW_BITS)

    @cached_property
    def touched(self) -> NDArray[np.intp]:
        """Every chunk that has one of the slots, some perhaps several times."""
        return np.concatenate([self._blocks, self._loose >> ROW_BITS]) if self._width else self.chunks

    def per_chunk(self) -> NDArray[np.intp]:
        """How many of the slots, which must be distinct, lie in each chunk of the pool."""
        counts = np.bincount(self._loose >> ROW_BITS, minlength=len(self.pool.counts))
        if self._width:
            counts[self._blocks] += self._width
        return counts

    def _loose_items(self, offset: int, size: int) -> tuple[NDArray[Any], Any]:
        """A view of one array of every chunk, and the index into it that picks the loose slots."""
        chunks, rows = self._loose >> ROW_BITS, self._loose & ROW_MASK
        if size in (1, 2, 4, 8):  # One flat index is quickest, and these sizes divide every chunk's address.
            return self.pool.bytes[offset:].view(f"u{size}"), chunks * (STRIDE // size) + rows
        return self.pool.arrays(offset, (CHUNK_SIZE - offset) // size * size).view(f"V{size}"), (chunks, rows)

    def read(self, offset: int, size: int) -> NDArray[Any]:
        items, positions = self._loose_items(offset, size)
        loose: NDArray[Any] = items[positions]
        if not self._width:
            return loose
        whole = self.pool.arrays(offset, self._width * size)[self._blocks].reshape(-1).view(items.dtype)
        return np.concatenate([loose[: self._start], whole, loose[self._start :]]) if len(loose) else whole

    def write(self, offset: int, size: int, values: NDArray[Any] | bytes) -> None:
        """`values` is one item for each slot, or the bytes of one for all."""
        items, positions = self._loose_items(offset, size)
        if isinstance(values, bytes):
            loose, whole = np.frombuffer(values, items.dtype), np.frombuffer(values * self._width, np.uint8)
        else:
            loose = values.reshape(-1).view(np.uint8).view(items.dtype)
            if self._width:
                whole = loose[self._start : self._end].view(np.uint8).reshape(-1, self._width * size)
                loose = np.concatenate([loose[: self._start], loose[self._end :]])
        items[positions] = loose
        if self._width:
            self.pool.arrays(offset, self._width * size)[self._blocks] = whole
