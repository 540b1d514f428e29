"""The functions of `transcendental.py` for doubles, as C#'s `Math.Sin` and its like need them.

They use the same reductions with longer series. A literal would be rounded to 32 bits, so each constant is a global.
"""

from math import factorial, inf, nan, pi

from minidots._types.arithmetic import floor, nearest, sqrt
from minidots._types.scalars import double

from .transcendental import series

_PI, _QUARTERS_PER_RADIAN, _PER_LOG_2 = double(pi), double(2 / pi), double(1.4426950408889634)
# A quarter turn and log 2, each in parts of which all but the last have so few bits that their products are exact.
_QUARTER = double(1.5707963267341256), double(6.077100506303966e-11), double(2.0222662487959506e-21)
_LOG_2 = double(0.6931471803691238), double(1.9082149292705877e-10)
_SINE = tuple(double((-1) ** n / factorial(2 * n + 1)) for n in range(1, 9))
_COSINE = tuple(double((-1) ** n / factorial(2 * n)) for n in range(10))
_ARCTANGENT = tuple(double((-1) ** n / (2 * n + 1)) for n in range(1, 21))
_EXPONENTIAL = tuple(double(1 / factorial(n)) for n in range(2, 14))
_LOGARITHM = tuple(double(2 / (2 * n + 1)) for n in range(1, 12))
_POWERS = tuple((1 << n, double(2.0 ** (1 << n)), double(2.0 ** -(1 << n))) for n in (9, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))


def _sine(x: float, extra_quarters: int) -> float:
    quarters = nearest(x * _QUARTERS_PER_RADIAN)
    rest = x - quarters * _QUARTER[0] - quarters * _QUARTER[1] - quarters * _QUARTER[2]
    rest = max(min(rest, 1.0), -1.0)
    square = rest * rest
    quadrant = int(quarters - 4 * floor(quarters / 4)) + extra_quarters
    magnitude = series(square, *_COSINE) if quadrant & 1 else rest + rest * square * series(square, *_SINE)
    return -magnitude if quadrant & 2 else magnitude


def sin(x: float) -> float:
    return _sine(x, 0)


def cos(x: float) -> float:
    return _sine(x, 1)


def tan(x: float) -> float:
    return _sine(x, 0) / _sine(x, 1)


def _is_negative(x: float) -> bool:
    return (x < 0) | (1 / x < 0)


def atan2(y: float, x: float) -> float:
    low, high = min(abs(x), abs(y)), max(abs(x), abs(y))
    ratio = (1.0 if high else 0.0) if low == high else low / high
    upper = ratio > 0.41421356
    t = (ratio - 1) / (ratio + 1) if upper else ratio
    angle = t + t * t * t * series(t * t, *_ARCTANGENT)
    angle = angle + _PI / 4 if upper else angle
    angle = _PI / 2 - angle if abs(y) > abs(x) else angle
    angle = _PI - angle if _is_negative(x) else angle
    return nan if (x != x) | (y != y) else -angle if _is_negative(y) else angle


def asin(x: float) -> float:
    return atan2(x, sqrt((1 - x) * (1 + x)))


def acos(x: float) -> float:
    return atan2(sqrt((1 - x) * (1 + x)), x)


def exp(x: float) -> float:
    x = max(min(x, 710.0), -746.0)
    doublings = nearest(x * _PER_LOG_2)
    rest = x - doublings * _LOG_2[0] - doublings * _LOG_2[1]
    result, left = 1 + (rest + rest * rest * series(rest, *_EXPONENTIAL)), abs(int(doublings))
    for count, up, down in _POWERS:
        if left >= count:
            result, left = result * (up if x > 0 else down), left - count
    return result


def log(x: float) -> float:
    near_one, doublings = x, 0
    for count, up, down in _POWERS:  # Splits x into 2ⁿ times a number from √½ to √2.
        if near_one >= up * 0.70710678:
            near_one, doublings = near_one * down, doublings + count
        elif near_one < down * 1.41421356:
            near_one, doublings = near_one * up, doublings - count
    t = (near_one - 1) / (near_one + 1)
    result = t * t * t * series(t * t, *_LOGARITHM) + doublings * _LOG_2[1] + 2 * t + doublings * _LOG_2[0]
    return result if (x > 0) & (x < inf) else -inf if x == 0 else x if x > 0 else nan


def power(x: float, y: float) -> float:
    if (floor(y) == y) & (abs(y) <= 64):  # Multiplying is exact wherever the result can be, as for 2 to the 10th.
        product, factor, left = double(1), x, abs(int(y))
        while left:
            product, factor, left = product * factor if left & 1 else product, factor * factor, left >> 1
        return product if y >= 0 else 1 / product
    magnitude = 1.0 if abs(x) == 1 else sqrt(abs(x)) if y == 0.5 else exp(y * log(abs(x)))
    signed = -magnitude if (y % 2 == 1) & _is_negative(x) else magnitude
    return nan if (x < 0) & (x > -inf) & (floor(y) != y) else signed
