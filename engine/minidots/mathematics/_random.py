"""A seeded generator that gives the same numbers as Unity's `Random`: Marsaglia's xorshift with shifts 13, 17, 5."""

from minidots._errors import message
from minidots._types.scalars import long, uint, ulong

from ._functions import TAU, cos, sin, sqrt
from ._rotations import quaternion
from ._vectors import float2, float3


class Random:
    """Each `next_…` call advances `state`, so unlike a struct this object changes, and a helper given it shares it.

    To keep a generator in a component, keep its `state` in a `uint` field and resume with `Random.from_state`.
    """

    __slots__ = ("state",)
    _compilable = True

    def __init__(self, seed: int) -> None:
        self.state = uint(seed)
        if self.state == 0:
            raise ValueError(message("zero_seed"))
        self._next_state()

    @staticmethod
    def from_state(state: int) -> "Random":
        """Carries on from where the generator whose `state` this was had got to."""
        random = Random(state)
        random.state = uint(state)
        return random

    @staticmethod
    def create_from_index(index: int) -> "Random":
        """Scrambles `index` with Thomas Wang's hash, so that neighbouring indices give unrelated sequences."""
        seed = uint(index) + 62
        seed = (seed ^ 61 ^ (seed >> 16)) * 9
        seed = (seed ^ (seed >> 4)) * 0x27D4EB2D
        return Random(seed ^ (seed >> 15))

    def _next_state(self) -> int:
        before = self.state
        state = before ^ (before << 13)
        state ^= state >> 17
        self.state = state ^ (state << 5)
        return before

    def next_bool(self) -> bool:
        return self._next_state() & 1 == 1

    def next_uint(self) -> int:
        return self._next_state() - 1

    def next_int(self, low: int | None = None, high: int | None = None) -> int:
        """Any int; `next_int(n)` is from 0 up to but not including n; `next_int(low, high)` likewise."""
        if low is None:
            return int(long(self._next_state()) - 0x80000000)
        if high is None:
            low, high = 0, low
        if high < low:
            raise ValueError(message("empty_range", low=low, high=high))
        return int(long(ulong(self._next_state()) * ulong(uint(high - low)) >> 32) + low)

    def next_float(self, low: float | None = None, high: float | None = None) -> float:
        """From 0 up to but not including 1; `next_float(high)` and `next_float(low, high)` likewise."""
        unit = int(self._next_state() >> 9) * 1.1920928955078125e-07
        if low is None:
            return unit
        return unit * low if high is None else unit * (high - low) + low

    def next_float2(self, low: float2 | float | None = None, high: float2 | float | None = None) -> float2:
        unit = float2(self.next_float(), self.next_float())
        if low is None:
            return unit
        return unit * low if high is None else unit * (high - low) + low

    def next_float3(self, low: float3 | float | None = None, high: float3 | float | None = None) -> float3:
        unit = float3(self.next_float(), self.next_float(), self.next_float())
        if low is None:
            return unit
        return unit * low if high is None else unit * (high - low) + low

    def next_float2_direction(self) -> float2:
        angle = self.next_float() * TAU
        return float2(cos(angle), sin(angle))

    def next_float3_direction(self) -> float3:
        """A unit vector, with every direction equally likely."""
        z = self.next_float() * 2.0 - 1.0
        return float3(self.next_float2_direction() * sqrt(max(1.0 - z * z, 0.0)), z)

    def next_quaternion_rotation(self) -> quaternion:
        """A rotation, with every one equally likely (Shoemake's method)."""
        first, second, split = self.next_float() * TAU, self.next_float() * TAU, self.next_float()
        a, b = sqrt(1.0 - split), sqrt(split)
        if cos(second) < 0:
            a, b = -a, -b
        return quaternion(a * sin(first), a * cos(first), b * sin(second), b * cos(second))


def advance(random: Random) -> int:
    """Steps the generator, and returns the state that it had."""
    return random._next_state()
