"""The rule that decides how many entities fit in a chunk.

| header | entity IDs   |pad| component A      |pad| component B |pad| unused |
0        64                                                                16,384
"""

from collections.abc import Iterable

CHUNK_SIZE = 16_384
HEADER_SIZE = 64
CACHE_LINE = 64
ENTITY_SIZE = 8
MAX_CAPACITY = 128


def padded(length: int) -> int:
    """An array's length in a chunk, where each array starts on a cache line."""
    return length + -length % CACHE_LINE


def chunk_capacity(sizes: Iterable[int]) -> int:
    """How many entities fit in one chunk, given their components' sizes in bytes, without the entity ID."""
    arrays = [ENTITY_SIZE, *sizes]
    for size in arrays:
        if not 0 <= size < 1 << 62 or size != int(size):
            raise ValueError(f"A component's size is a whole number of bytes, 0 or more, but one is {size!r}.")
    room = CHUNK_SIZE - HEADER_SIZE
    capacity = int(min(MAX_CAPACITY, room // sum(arrays)))
    while capacity and sum(padded(size * capacity) for size in arrays) > room:
        capacity -= 1
    if not capacity:
        raise ValueError(
            f"One entity needs {sum(map(padded, arrays)):,} bytes with its ID and padding, but a chunk has room for "
            f"{room:,}. Make a component smaller, or move the bulk into a dynamic buffer or a blob asset."
        )
    return capacity
