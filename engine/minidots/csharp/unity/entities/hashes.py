"""`Hash128`, which names scenes and blob assets. UnityEngine and Entities each have one."""

import zlib
from typing import Annotated, Any

from minidots import struct

from ...declarations import Namespace
from ...runtime.exceptions import ArgumentException
from .._declaring import itself

api, unity_engine = Namespace("Unity.Entities"), Namespace("UnityEngine")


@struct
class Hash128:
    value: Annotated[bytes, 16]


def hash_of(data: bytes) -> Hash128:
    return Hash128(b"".join(zlib.crc32(data + bytes([salt]) + data[::-1]).to_bytes(4) for salt in b"dots"))


def _parse(text: str) -> Any:
    if len(text) != 32 or text.lower().strip("0123456789abcdef"):
        raise ArgumentException(f"A Hash128 is 32 hexadecimal digits, but got '{text}'.")
    return Hash128(bytes.fromhex(text))


for _namespace in (unity_engine, api):
    _hash = _namespace.type("struct Hash128 : System.IEquatable<Hash128>", "A 128-bit name.", python=Hash128)
    _hash.add("bool Equals(Hash128 obj)", "Whether they are the same.", lambda a, b: a == b)
    _hash.add("static bool operator ==(Hash128 obj1, Hash128 obj2)", "Whether they are the same.", lambda a, b: a == b)
    _hash.add("static bool operator !=(Hash128 obj1, Hash128 obj2)", "Whether they differ.", lambda a, b: a != b)
    _hash.add("override string ToString()", "The 32 hexadecimal digits.", lambda this: this.value.hex())
_hash.add("Hash128(string value)", "Reads 32 hexadecimal digits.", _parse)
_hash.add("bool IsValid { get; }", "Whether it is not all zeros.", lambda this: any(this.value))
_hash.add("static implicit operator Hash128(UnityEngine.Hash128 guid)", "The same hash.", itself)
unity_engine.types["Hash128", 0].add(
    "static Hash128 Compute(string data)",
    "Hashes text. The hash of a scene method's name is that scene's GUID.",
    lambda text: hash_of(text.encode(errors="replace")),
)
