"""The functions that WebAssembly has no instruction for, written in the subset so that they inline and vectorise.

Each reduces its argument to a small interval and sums a Taylor series there, far enough for 32 bits.
"""

from math import copysign, inf, nan, pi

from minidots._types.arithmetic import as_float, as_int, floor, nearest, sqrt


def series(x: float, *coefficients: float) -> float:
    total = coefficients[-1]
    for coefficient in coefficients[-2::-1]:
        total = total * x + coefficient
    return total


def _sine(x: float, extra_quarters: int) -> float:
    quarters = nearest(x * (2 / pi))
    # A quarter turn in three parts, of which the first two have so few bits that their products are exact.
    rest = x - quarters * 1.5703125 - quarters * 4.837512969970703e-4 - quarters * 7.549789954891882e-8
    rest = max(min(rest, 1.0), -1.0)
    square = rest * rest
    sine = rest + rest * square * series(square, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880)
    cosine = series(square, 1.0, -1 / 2, 1 / 24, -1 / 720, 1 / 40320, -1 / 3628800)
    quadrant = int(quarters) + extra_quarters
    magnitude = cosine if quadrant & 1 else sine
    return as_float(as_int(magnitude) ^ (quadrant & 2) << 30)


def sin(x: float) -> float:
    return _sine(x, 0)


def cos(x: float) -> float:
    return _sine(x, 1)


def tan(x: float) -> float:
    return _sine(x, 0) / _sine(x, 1)


def atan2(y: float, x: float) -> float:
    low, high = min(abs(x), abs(y)), max(abs(x), abs(y))
    ratio = (1.0 if high else 0.0) if low == high else low / high
    upper = ratio > 0.41421356
    t = (ratio - 1) / (ratio + 1) if upper else ratio
    square = t * t
    angle = t + t * square * series(square, -1 / 3, 1 / 5, -1 / 7, 1 / 9, -1 / 11, 1 / 13, -1 / 15)
    angle = angle + pi / 4 if upper else angle
    angle = pi / 2 - angle if abs(y) > abs(x) else angle
    angle = pi - angle if as_int(x) < 0 else angle
    return nan if (x != x) | (y != y) else copysign(angle, y)


def asin(x: float) -> float:
    return atan2(x, sqrt((1 - x) * (1 + x)))


def acos(x: float) -> float:
    return atan2(sqrt((1 - x) * (1 + x)), x)


def exp(x: float) -> float:
    x = max(min(x, 89.0), -104.0)
    doublings = nearest(x * 1.442695041)
    rest = x - doublings * 0.693359375 + doublings * 2.12194440e-4
    near_one = 1 + (rest + rest * rest * series(rest, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720, 1 / 5040))
    half = int(doublings) >> 1  # In two steps, so that neither factor overflows before the result does.
    return near_one * as_float(half + 127 << 23) * as_float(int(doublings) - half + 127 << 23)


def log(x: float) -> float:
    tiny = x < 1.17549435e-38
    bits = as_int(x * 16777216.0 if tiny else x) - 0x3F3504F3  # Splits x into 2ⁿ times a number from √½ to √2.
    doublings = float((bits >> 23) - (24 if tiny else 0))
    near_one = as_float((bits & 0x7FFFFF) + 0x3F3504F3)
    t = (near_one - 1) / (near_one + 1)
    rest = t * series(t * t, 2.0, 2 / 3, 2 / 5, 2 / 7, 2 / 9)
    result = rest - doublings * 2.12194440e-4 + doublings * 0.693359375
    special = -inf if x == 0 else x if x > 0 else nan
    return result if (x > 0) & (x < inf) else special


def power(x: float, y: float) -> float:
    magnitude = 1.0 if (y == 0) | (abs(x) == 1) else exp(y * log(abs(x)))
    # A whole power of a whole number is whole, and a cast to int would show the least error.
    magnitude = nearest(magnitude) if (floor(x) == x) & (floor(y) == y) & (y > 0) else magnitude
    signed = copysign(magnitude, x) if y % 2 == 1 else magnitude
    return nan if (x < 0) & (x > -inf) & (floor(y) != y) else signed
