"""Unity's `Random` as the struct that it is in C#: assigning it copies it, and it can be a field of a component."""

from collections.abc import Callable
from typing import Any, TypeVar

from minidots._plain import as_32_bit
from minidots._types.arithmetic import exact
from minidots._types.scalars import uint
from minidots._types.structs import struct
from minidots.mathematics import Random
from minidots.mathematics._random import advance
from minidots.values._places import load, store

T = TypeVar("T")


@struct
class RandomState:
    """All that a generator remembers. `RandomState(Random(seed).state)` starts one."""

    state: uint


@exact
def draw(place: Any, method: Callable[..., T], *args: Any) -> T:
    """Calls a method of `Random` on the `RandomState` in a place, as in `draw(cell, Random.next_int, 6)`."""
    random = Random.from_state(load(place, "state"))
    result = as_32_bit(method)(random, *args)
    store(place, random.state, "state")
    return result


def next_state(place: Any) -> int:
    """Advances the `RandomState` in a place, and returns the `uint` that it held."""
    return draw(place, advance)
