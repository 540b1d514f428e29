"""Unity.Burst: the attribute that asks for compiled code, and the few types that come with it."""

from typing import Any

from minidots._types.scalars import uint, ulong
from minidots._types.structs import struct
from minidots.values import Place, calls_python, make, zero

from ...declarations import Namespace
from .. import running
from .._declaring import attribute, itself, nothing

api = Namespace("Unity.Burst")
services, intrinsics = Namespace("Unity.Burst.CompilerServices"), Namespace("Unity.Burst.Intrinsics")

api.type(
    "enum FloatMode { Default, Strict, Deterministic, Fast }",
    "Only `Fast` lets the compiler add up floats in another order, which a sum needs in order to use SIMD.",
)
api.type("enum FloatPrecision { Standard, High, Medium, Low }", "How exact `sin` and its like are. It is ignored here.")
api.type("enum OptimizeFor { Default, Performance, Size, FastCompilation, Balanced }", "It is ignored here.")
attribute(
    api,
    "BurstCompile",
    "Compiles a job, a system's method or a static method. Such code cannot use managed objects.",
    ["", "FloatPrecision floatPrecision, FloatMode floatMode"],
    [
        "FloatMode FloatMode",
        "FloatPrecision FloatPrecision",
        "OptimizeFor OptimizeFor",
        "bool CompileSynchronously",
        "bool Debug",
        "bool DisableSafetyChecks",
        "bool DisableDirectCall",
    ],
)
attribute(api, "BurstDiscard", "Compiled code leaves out the calls of this method, so it may use managed objects.")
attribute(api, "NoAlias", "Promises that nothing else points at this memory. It is ignored here.")

shared = api.type(
    "readonly struct SharedStatic<T> where T : unmanaged",
    "A static variable that Burst-compiled code may change.",
    handle=True,
)


@calls_python(returns=1)
def _read(key: Any, kind: Any) -> Any:
    return running.session.statics.get("SharedStatic", {}).get(key, zero(kind))


@calls_python()
def _write(key: Any, value: Any) -> None:
    running.session.statics.setdefault("SharedStatic", {})[key] = value


class _Shared(Place):
    """Compiled code keeps this object, so the value itself lies in the session, and starts anew with each run."""

    is_constant = True

    def __init__(self, key: tuple[Any, ...], kind: Any) -> None:
        self._key, self._kind = key, kind

    def _load(self) -> Any:
        return _read(self._key, self._kind)

    def _store(self, value: Any) -> None:
        _write(self._key, value)


shared.add("ref T Data { get; }", "The variable itself.", itself)


@shared.member(
    "static SharedStatic<T> GetOrCreate<TContext>(uint alignment = 0)",
    "static SharedStatic<T> GetOrCreate<TContext, TSubContext>(uint alignment = 0)",
    described=True,
)
def _shared_static(held: Any, *keys: Any) -> _Shared:
    """The one variable that belongs to these types."""
    return _Shared(keys[:-1], held.python)


hint = services.type("static class Hint", "Tells Burst what to expect. It is ignored here.")
hint.add("static bool Likely(bool condition)", "Gives the condition, which is nearly always true.", itself)
hint.add("static bool Unlikely(bool condition)", "Gives the condition, which is nearly always false.", itself)
hint.add("static void Assume(bool condition)", "Promises that the condition holds.", nothing)
attribute(services, "AssumeRange", "Promises that a number lies in this range.", ["long min, long max"])


@struct
class Bits:
    low: ulong
    high: ulong


v128 = intrinsics.type("struct v128", "128 bits. An `IJobChunk` gets one for each entity of its chunk.", python=Bits)
v128.field("ulong ULong0", "The low 64 bits.", "low")
v128.field("ulong ULong1", "The high 64 bits.", "high")
v128.add("v128(ulong a, ulong b)", "Takes the low and the high bits.", lambda low, high: make(Bits, low, high))
for _place in range(4):
    v128.add(
        f"uint UInt{_place} {{ get; }}",
        "32 of the bits, counted from the lowest.",
        (lambda at: lambda this: uint(this[at >> 1] >> 32 * (at & 1)))(_place),
    )
