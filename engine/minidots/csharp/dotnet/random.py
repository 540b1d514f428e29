"""`System.Random`. With a seed it gives .NET's numbers, which come from Knuth's subtractive generator."""

import secrets

from minidots._types.scalars import double
from minidots.values import int32

from ..declarations import Namespace
from ..runtime.exceptions import ArgumentOutOfRangeException

api = Namespace("System")
_MODULUS = (1 << 31) - 1


def _minus(first: int, second: int) -> int:
    difference = int32(first - second)
    return difference + _MODULUS * (difference < 0)


class Generator:
    def __init__(self, seed: int | None = None) -> None:
        table = self._table = [0] * 56
        last, value = 161803398 - min(abs(secrets.randbits(31) if seed is None else seed), _MODULUS), 1
        table[55] = last
        for count in range(1, 55):
            table[21 * count % 55] = value
            last, value = value, _minus(last, value)
        for slot in [*range(1, 56)] * 4:
            table[slot] = _minus(table[slot], table[1 + (slot + 30) % 55])
        self._slot = 0

    def _sample(self) -> int:
        table = self._table
        slot = self._slot = self._slot % 55 + 1
        table[slot] = min(_minus(table[slot], table[(slot + 20) % 55 + 1]), _MODULUS - 1)
        return table[slot]

    def _fraction(self) -> float:
        return double(self._sample() * (1 / _MODULUS))

    def _between(self, low: int, high: int) -> int:
        if low > high:
            raise ArgumentOutOfRangeException(f"The minimum, {low}, cannot be greater than the maximum, {high}.")
        return low + int(self._fraction() * (high - low))


random = api.type("class Random", "Random numbers, as a class. Jobs need Unity.Mathematics.Random.", python=Generator)
random.add("Random()", "Starts from a seed that differs each time.", Generator.__init__, managed=True)
random.add("Random(int Seed)", "Starts from this seed.", Generator.__init__, managed=True)
random.add("int Next()", "A number that is not negative.", Generator._sample)
random.add("int Next(int maxValue)", "A number from 0 to just below this.", lambda this, high: this._between(0, high))
random.add(
    "int Next(int minValue, int maxValue)", "A number from the first to just below the second.", Generator._between
)
random.add("double NextDouble()", "A number from 0 to just below 1.", Generator._fraction)
