"""Unity's `Random`: a struct, so each of its methods takes the place where the generator is kept."""

from typing import Any

from minidots._errors import message
from minidots._types.scalars import double, uint, ulong
from minidots.mathematics import Random
from minidots.values import RandomState, draw, load, make, next_state, store

from ...declarations import Implementation, Namespace
from .scalars import SIZES, Shape, fitting, shapes

api = Namespace("Unity.Mathematics")
random = api.type(
    "struct Random", "Makes random numbers. It is a struct, so a copy repeats the original.", python=RandomState
)
random.field("uint state", "All that the generator remembers. It must not be 0.", "state")


@random.member("Random(uint seed)")
def _seeded(seed: int) -> Any:
    """Starts a sequence. The seed must not be 0."""
    return make(RandomState, Random(seed).state)


@random.member("static Random CreateFromIndex(uint index)")
def _from_index(index: int) -> Any:
    """Starts a sequence that is unrelated to those of neighbouring indices."""
    return make(RandomState, Random.create_from_index(index).state)


@random.member("void InitState(uint seed = 0x6E624EB7u)", mutates=True)
def _restart(this: Any, seed: int) -> None:
    """Starts again from a seed."""
    store(this, _seeded(seed))


def _drawing(method: Implementation) -> Implementation:
    def call(this: Any, *bounds: Any) -> Any:
        if load(this, "state") == 0:
            raise ValueError(message("zero_seed"))
        return draw(this, method, *bounds)

    return call


def _next_uint(this: Any, *bounds: int) -> int:
    if not bounds:
        return uint(next_state(this) - 1)
    low = bounds[0] if len(bounds) == 2 else uint(0)
    return uint(ulong(next_state(this)) * ulong(bounds[-1] - low) >> 32) + low


def _next_double(this: Any, *bounds: float) -> float:
    bits = ulong(next_state(this)) << 20
    unit = double(bits ^ next_state(this)) * double(2.220446049250313e-16)
    if not bounds:
        return unit
    return unit * bounds[0] if len(bounds) == 1 else unit * (bounds[1] - bounds[0]) + bounds[0]


def _for_each_component(shape: Shape, one: Implementation) -> Implementation:
    cls, places, fit = shape.python, tuple(range(shape.size)), fitting(shape.scalar)
    return lambda this, *bounds: make(cls, *[fit(one(this, *[each[place] for each in bounds])) for place in places])


def _next_bools(shape: Shape) -> Implementation:
    cls, masks = shape.python, tuple(1 << place for place in range(shape.size))

    def call(this: Any) -> Any:
        bits = next_state(this)
        return make(cls, *[bits & mask == 0 for mask in masks])

    return call


for _name, _one, _any in (
    ("Int", _drawing(Random.next_int), "Any int."),
    ("UInt", _next_uint, "Any uint but the greatest."),
    ("Float", _drawing(Random.next_float), "From 0 up to but not including 1."),
    ("Double", _next_double, "From 0 up to but not including 1."),
):
    for _shape in shapes(_name.lower()):
        _call = _one if _shape.size == 1 else _for_each_component(_shape, _one)
        _start = f"{_shape} Next{_name}{_shape.size if _shape.size > 1 else ''}"
        random.add(f"{_start}()", _any, _call, mutates=True)
        random.add(f"{_start}({_shape} max)", "From 0 up to but not including `max`.", _call, mutates=True)
        random.add(
            f"{_start}({_shape} min, {_shape} max)", "From `min` up to but not including `max`.", _call, mutates=True
        )

for _shape in shapes("bool", SIZES):
    random.add(
        f"{_shape} NextBool{_shape.size}()", "True or false in each component.", _next_bools(_shape), mutates=True
    )

for _signature, _summary, _method in (
    ("bool NextBool()", "True or false.", Random.next_bool),
    ("float2 NextFloat2Direction()", "A direction of length 1.", Random.next_float2_direction),
    ("float3 NextFloat3Direction()", "A direction of length 1.", Random.next_float3_direction),
    ("quaternion NextQuaternionRotation()", "Any rotation, all being equally likely.", Random.next_quaternion_rotation),
):
    random.add(_signature, _summary, _drawing(_method), mutates=True)
