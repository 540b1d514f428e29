"""`NativeSlice`. Here it has no stride of its own, so its value is an array that shares another's memory."""

from ...declarations import Namespace
from .sequences import array, sub_array

api = Namespace("Unity.Collections")

_PART = "A part of the same memory."
part = api.type(
    "struct NativeSlice<T> where T : unmanaged", "A part of an array.", python=array.python, handle=True, element="T"
)
part.add("static implicit operator NativeSlice<T>(NativeArray<T> array)", "The whole array.", lambda kind, whole: whole)
for _name in ("Length", "this", "ToArray", "CopyFrom", "CopyTo"):
    for _member in array.members[_name]:
        part.add(_member.signature, _member.summary, _member.call, set=_member.set)

extensions = api.type("static class NativeSliceExtensions", "Takes parts of arrays.")
for _whole in ("NativeArray<T>", "NativeSlice<T>"):
    for _parameters, _call in (
        ("", lambda kind, whole: whole),
        (", int start", lambda kind, whole, start: sub_array(whole, start, len(whole) - start)),
        (", int start, int length", lambda kind, whole, start, length: sub_array(whole, start, length)),
    ):
        part.add(f"NativeSlice({_whole} array{_parameters})", _PART, _call)
        extensions.add(
            f"static NativeSlice<T> Slice<T>(this {_whole} whole{_parameters}) where T : unmanaged", _PART, _call
        )
