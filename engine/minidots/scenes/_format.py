"""Scene files. A header and a section have the same frame:

"MDSC" | version | CRC-32 of the rest | length of the table | table, as JSON | the arrays that the table points to
"""

import json
import struct
import zlib
from typing import Any

import numpy as np

from minidots._containers.blob import Blob, blob_bytes, blob_fields
from minidots._entities.snapshot import Bytes, Group
from minidots._errors import EngineError
from minidots._types.components import DECLARED, ComponentType
from minidots._types.entity import EntityArray

VERSION = 1
_MAGIC = b"MDSC"
_FRAME = struct.Struct("<4sII")
_LENGTH = struct.Struct("<I")


class SceneError(EngineError):
    """A scene file that is missing or cannot be used. Streaming turns it into a failed state."""


def header_name(guid: str) -> str:
    return f"{guid}.entityheader"


def section_name(guid: str, index: int) -> str:
    return f"{guid}.{index}.entities"


def _with_blobs(component: ComponentType, values: Bytes, change: Any) -> Bytes:
    """A copy in which each blob reference that is set has been replaced by `change(blob type, reference)`."""
    values = values.copy()
    for offset, kind in blob_fields(component.layout):
        old = np.ascontiguousarray(values[:, offset : offset + 8]).view(np.uint64).reshape(-1).tolist()
        new = np.array([reference and change(kind, reference) for reference in old], np.uint64)
        values[:, offset : offset + 8] = new.reshape(-1, 1).view(np.uint8)
    return values


def encode(groups: list[Group], facts: Any = None) -> bytes:
    body = bytearray()
    blobs: dict[int, int] = {}
    blob_places = []

    def store(raw: bytes) -> list[int]:
        body.extend(raw)
        return [len(body) - len(raw), len(body)]

    def number_blob(kind: Any, address: int) -> int:
        if address not in blobs:
            blob_places.append(store(blob_bytes(kind(address))))
            blobs[address] = len(blob_places)
        return blobs[address]

    def describe(group: Group, component: ComponentType) -> dict[str, Any]:
        parts: dict[str, Any] = {"lengths": group.lengths.get(component), "bits": group.bits.get(component)}
        if component in group.values:
            parts["values"] = _with_blobs(component, group.values[component], number_blob)
        return {name: store(array.tobytes()) for name, array in parts.items() if array is not None}

    described = [
        {
            "entities": store(np.stack([group.entities.indices, group.entities.versions], 1).tobytes()),
            "types": {component.stable_name: describe(group, component) for component in group.types},
        }
        for group in groups
    ]
    table = json.dumps({"groups": described, "blobs": blob_places, "facts": facts}, separators=(",", ":")).encode()
    rest = _LENGTH.pack(len(table)) + table + body
    return _FRAME.pack(_MAGIC, VERSION, zlib.crc32(rest)) + rest


def decode(data: bytes | None, made_blobs: list[Blob[Any]]) -> tuple[list[Group], Any]:
    """A file's entities, and the `facts` written with them. The caller disposes of the blobs put in `made_blobs`."""
    if data is None:
        raise SceneError("the file is missing")
    if len(data) < _FRAME.size + _LENGTH.size or not data.startswith(_MAGIC):
        raise SceneError("it is not a scene file")
    _, version, checksum = _FRAME.unpack_from(data)
    if version != VERSION:
        raise SceneError(f"it has format version {version}, and this engine reads version {VERSION}")
    if zlib.crc32(data[_FRAME.size :]) != checksum:
        raise SceneError("it is damaged")
    start = _FRAME.size + _LENGTH.size
    end = start + _LENGTH.unpack_from(data, _FRAME.size)[0]
    table, body = json.loads(data[start:end]), data[end:]
    blobs: dict[int, Blob[Any]] = {}

    def make_blob(kind: Any, number: int) -> int:
        if number not in blobs:
            raw, element = body[slice(*table["blobs"][number - 1])], kind._element
            blobs[number] = kind.create(element.read(raw, at) for at in range(0, len(raw), element.size))
            made_blobs.append(blobs[number])
        return blobs[number].address

    groups = []
    for described in table["groups"]:
        group = Group([], EntityArray(np.frombuffer(body[slice(*described["entities"])], np.int32)))
        for name, places in described["types"].items():
            component = DECLARED.get(name)
            if component is None:
                raise SceneError(
                    f"{name.split()[0]} is not declared, or has changed since baking. Bake the scene again"
                )
            group.types.append(component)
            parts = {part: body[slice(*place)] for part, place in places.items()}
            if "values" in parts:
                values = np.frombuffer(parts["values"], np.uint8).reshape(-1, component.layout.size)
                group.values[component] = _with_blobs(component, values, make_blob)
            if "lengths" in parts:
                group.lengths[component] = np.frombuffer(parts["lengths"], np.int32)
            if "bits" in parts and component.enableable:
                group.bits[component] = np.frombuffer(parts["bits"], np.bool_)
        groups.append(group)
    return groups, table["facts"]
