"""Text of a fixed size, which a component or a container can hold: its length in bytes, and then its UTF-8."""

from functools import cache
from typing import Annotated, Any

from minidots._errors import message
from minidots._types.scalars import ushort
from minidots._types.structs import struct

_OVERHEAD = 3  # Two bytes for the length, and a zero after the text.


@cache
def fixed_string(size: int) -> Any:
    """The type that takes `size` bytes: `fixed_string(32)("Zed")` is a value, and `str` gives its text back."""
    if size <= _OVERHEAD or size % 2 or size > 0xFFFF:
        raise ValueError(f"A fixed string takes an even number of bytes, from 4 to 65,534, but got {size}.")
    name, room = f"FixedString{size}Bytes", size - _OVERHEAD

    def new(cls: Any, text: str = "") -> Any:
        data = text.encode(errors="replace")
        if len(data) > room:
            raise ValueError(message("text_too_long", name=name, room=room, length=len(data)))
        return tuple.__new__(cls, (len(data), data.ljust(size - 2, b"\0")))

    members = {
        "__annotations__": {"length": ushort, "utf8": Annotated[bytes, size - 2]},
        "__module__": __name__,
        "__new__": new,
        "__str__": lambda self: self.utf8[: self.length].decode(errors="replace"),
        "__repr__": lambda self: f"{name}({str(self)!r})",
        "CAPACITY": room,
    }
    return struct(type(name, (), members))
