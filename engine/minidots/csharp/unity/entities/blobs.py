"""Blob assets. A `BlobArray<T>` is the engine's flat `Blob[T]`, and a reference is one that holds only the root.

Both are 8 bytes, as in Unity. A tree of arrays is therefore several of the engine's blobs, which are freed together.
"""

from typing import Any

from minidots import Blob, byte
from minidots._containers.blob import blob_bytes, blob_fields
from minidots.values import Cell, element_place, load, store, zero

from ...declarations import Namespace
from ...runtime.exceptions import InvalidOperationException
from .._declaring import nothing
from ..collections.allocators import ALLOCATOR

api = Namespace("Unity.Entities")


def blob_of(kind: Any) -> Any:
    return Blob[kind]


def _length(this: Any) -> int:
    """An array that was never allocated is empty."""
    return len(this) if this.address != 0 else 0


array = api.type("struct BlobArray<T> where T : struct", "An array inside a blob asset.", python=blob_of)
array.add("int Length { get; }", "How many elements it has.", _length)
array.add("ref T this[int index] { get; }", "One element, where it lies.", element_place)
array.add("T[] ToArray()", "A managed copy.", lambda this: [this[i] for i in range(_length(this))], managed=True)

text = api.type("struct BlobString", "Text inside a blob asset.", python=blob_of(byte))
text.add("int Length { get; }", "The length in bytes.", _length)
text.add("override string ToString()", "The text.", lambda this: blob_bytes(this).decode() if this.address else "")


def _dispose(blob: Any) -> None:
    """Frees the asset, with every array in it."""
    for offset, kind in blob_fields(blob._element):
        for index in range(len(blob)):
            inner = kind._layout.read(blob._memory(), index * blob._element.size + offset)
            if inner.is_created and inner.address in _arrays:
                _arrays.remove(inner.address)
                _dispose(inner)
    blob.dispose()


# The addresses of the blobs that are arrays of an asset. Any other blob inside one is a reference to another asset.
_arrays: set[int] = set()

_OWN = "BlobAssetReference<T>"
reference = api.type(
    f"struct {_OWN} : System.IDisposable where T : unmanaged", "Points at data that never changes.", python=blob_of
)
for _signature, _summary, _call in (
    (
        "ref T Value { get; }",
        "The root. Keep it in a `ref` variable, never in a copy.",
        lambda this: element_place(this, 0),
    ),
    ("bool IsCreated { get; }", "Whether it points at an asset.", lambda this: this.is_created),
    ("void Dispose()", _dispose.__doc__ or "", _dispose),
    (f"static {_OWN} Null {{ get; }}", "No asset.", lambda kind: zero(blob_of(kind))),
    (f"static {_OWN} Create(T value)", "An asset that has no arrays.", lambda kind, root: blob_of(kind).create([root])),
    (
        f"static bool operator ==({_OWN} lhs, {_OWN} rhs)",
        "Whether it is one asset.",
        lambda _, a, b: a.address == b.address,
    ),
    (
        f"static bool operator !=({_OWN} lhs, {_OWN} rhs)",
        "Whether they differ.",
        lambda _, a, b: a.address != b.address,
    ),
):
    reference.add(_signature, _summary, _call)


class _Unfinished:
    """An array that is still being built, and so can be written."""

    def __init__(self, blob: Any) -> None:
        self._blob = blob

    def __len__(self) -> int:
        return len(self._blob)

    def __getitem__(self, index: int) -> Any:
        return self._blob[index]

    def __setitem__(self, index: int, value: Any) -> None:
        self._blob._element.write(self._blob._memory(), index * self._blob._element.size, value)


unfinished = api.type("struct BlobBuilderArray<T> where T : struct", "An array that is being built.", handle=True)
unfinished.add("int Length { get; }", "How many elements it has.", len)
unfinished.add("ref T this[int index] { get; }", "One element, which can be assigned to.", element_place)

builder = api.type("struct BlobBuilder : System.IDisposable", "Builds a blob asset.", handle=True)
builder.add(f"BlobBuilder({ALLOCATOR}, int chunkSize = 65536)", "Starts an asset.", lambda *ignored: Cell(None))
builder.add("void Dispose()", "Frees the builder, but not the asset that it made.", nothing)


@builder.member("ref T ConstructRoot<T>() where T : struct")
def _root(this: Cell, kind: Any) -> Cell:
    """Makes the asset's root, all zero. Keep it in a `ref` variable."""
    this.value = zero(kind)
    return this


@builder.member("BlobBuilderArray<T> Construct<T>(ref BlobArray<T> blobArray, params T[] data) where T : struct")
def _construct(this: Cell, kind: Any, place: Any, values: Any) -> _Unfinished:
    """Gives an array of the asset these elements."""
    store(place, blob_of(kind).create(values))
    _arrays.add(load(place).address)
    return _Unfinished(load(place))


@builder.member("BlobBuilderArray<T> Allocate<T>(ref BlobArray<T> ptr, int length) where T : struct")
def _allocate(this: Cell, kind: Any, place: Any, length: int) -> _Unfinished:
    """Gives an array of the asset that many elements, all zero, and returns them to be filled in."""
    return _construct(this, kind, place, [zero(kind)] * length)


@builder.member("void AllocateString(ref BlobString blobStr, string value)")
def _allocate_string(this: Cell, place: Any, value: str) -> None:
    """Gives a string of the asset its text."""
    _construct(this, byte, place, value.encode(errors="replace"))


@builder.member(f"{_OWN} CreateBlobAssetReference<T>({ALLOCATOR}) where T : unmanaged")
def _finish(this: Cell, kind: Any, allocator: int) -> Any:
    """Makes the asset, which lasts until it is disposed of."""
    if this.value is None:
        raise InvalidOperationException("The BlobBuilder has no root. Call ConstructRoot first.")
    return blob_of(kind).create([this.value])
