"""One chunk's 16 KiB, to scale."""

from collections.abc import Mapping

from labkit.colours import colour_of, soft
from labkit.picture import Picture, View
from labkit.text import text_width
from minidots import CHUNK_SIZE, Archetype, chunk_capacity
from minidots.inspection import ENTITY_SIZE, HEADER_SIZE, ChunkArray, padded

_GAP = 4
_KEY_ROW = 20


def chunk_bytes(archetype: Archetype | Mapping[str, int], *, capacity: int | None = None, reserve: int = 0) -> View:
    """The header, each array, the padding and what is unused, for an archetype or for `{component: bytes}`.

    `capacity` lowers the capacity of the second kind. The key keeps room for `reserve` components.
    """
    if isinstance(archetype, Mapping):
        count = capacity or chunk_capacity(archetype.values())
        arrays = _arrays(archetype, count)
    else:
        count, arrays = archetype.capacity, archetype.arrays
    end = arrays[-1].offset + arrays[-1].length + arrays[-1].padding
    padding, unused = sum(array.padding for array in arrays), CHUNK_SIZE - end

    def draw(picture: Picture) -> None:
        rows, tall = (8, 19) if picture.narrow else (4, 28)
        row_bytes = CHUNK_SIZE // rows
        scale = picture.width / row_bytes

        def stretch(start: int, length: int, name: str, colour: str, look: str) -> None:
            """Draws a run of bytes, which may wrap over several rows."""
            pieces = []
            for row in range(start // row_bytes, -(-(start + length) // row_bytes) if length else 0):
                first, last = max(start - row * row_bytes, 0), min(start + length - row * row_bytes, row_bytes)
                pieces.append((first * scale, row * (tall + _GAP), (last - first) * scale))
            for x, y, width in pieces:
                _patch(picture, (x, y, width, tall), colour, look, f"{name}: {length:,} B")
            x, y, width = max(pieces, key=lambda piece: piece[2], default=(0, 0, 0))
            for words in (f"{name} · {length:,} B", name):
                if text_width(words, 12) < width - 8:
                    picture.text(x + width / 2, y + tall / 2, words, size=12, anchor="middle", halo=look == "unused")
                    break

        stretch(end, unused, "Unused", "line", "unused")
        stretch(0, HEADER_SIZE, "Header", "grey", "solid")
        for array in arrays:
            stretch(array.offset, array.length, array.name, colour_of(array.name), "array")
        for array in arrays:
            stretch(array.offset + array.length, array.padding, "Padding", "ink", "solid")

        key = [
            ("Header", f"{HEADER_SIZE} B", "grey", "solid"),
            *((array.name, _amount(array, count, picture.narrow), colour_of(array.name), "array") for array in arrays),
            ("Padding", f"{padding:,} B", "ink", "solid"),
            ("Unused", f"{unused:,} B", "line", "unused"),
        ]
        columns = max(int(picture.width // (165 if picture.narrow else 190)), 1)
        top, pitch = rows * (tall + _GAP) + 4, (picture.width + 14) / columns
        for index, (name, amount, colour, look) in enumerate(key):
            x, y = index % columns * pitch, top + (index // columns + 0.5) * _KEY_ROW
            _patch(picture, (x + 0.5, y - 5.5, 11, 11), colour, look, "")
            picture.text(x + 16, y, name, size=11.5, fit=pitch - 28 - text_width(amount, 11))
            after = min(22 + text_width(name, 11.5), pitch - 10 - text_width(amount, 11))
            picture.text(x + after, y, amount, size=11, colour="muted")
        picture.height = top + -(-max(len(key), reserve + 4) // columns) * _KEY_ROW
        parts = ", ".join(f"{name} {amount}" for name, amount, _, _ in key)
        picture.describe(f"A chunk with room for {count} entities: {parts}.")

    return draw


def _amount(array: ChunkArray, count: int, brief: bool) -> str:
    return f"{array.length:,} B" if brief else f"{count} × {array.item_size:,} B"


def _patch(picture: Picture, box: tuple[float, float, float, float], colour: str, look: str, tip: str) -> None:
    if look == "array":
        picture.rect(*box, fill=soft(colour), stroke=colour, radius=2, tip=tip)
    elif look == "unused":
        picture.rect(*box, hatch=colour, stroke=colour, tip=tip)
    else:
        picture.rect(*box, fill=colour, radius=1, tip=tip)


def _arrays(sizes: Mapping[str, int], capacity: int) -> list[ChunkArray]:
    arrays, offset = [], HEADER_SIZE
    for name, size in [("Entity", ENTITY_SIZE), *sizes.items()]:
        if length := size * capacity:
            arrays.append(ChunkArray(name, offset, size, length, padded(length) - length))
            offset += padded(length)
    if offset > CHUNK_SIZE:
        raise ValueError(f"{capacity} such entities do not fit in a chunk: {chunk_capacity(sizes.values())} do.")
    return arrays
