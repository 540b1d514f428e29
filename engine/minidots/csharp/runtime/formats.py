"""Writes numbers as .NET does in the invariant culture: `1E+09`, `F2`, `N0`, `X8`, `0.0#` and so on.

The Python class of a value says what it is. A `float` is C#'s float, and the engine's `double` is a double.
"""

import math
import re
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from typing import Any

import numpy as np

from minidots._types.scalars import double

from .exceptions import FormatException

_WIDE = Context(prec=2000)
_STANDARD = re.compile(r"([A-Za-z])(\d{0,3})")
_CUSTOM = re.compile(r"""\\.|'[^']*'|"[^"]*"|[eE][+-]?0+|.""", re.DOTALL)


def format_number(value: Any, style: str | None = "", bits: int = 32) -> str:
    """`bits` is the width of an integer, which the hexadecimal form of a negative one shows."""
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"
    if not style and isinstance(value, int):
        return int.__repr__(value)
    standard = _STANDARD.fullmatch(style or "G")
    if not standard:
        return _custom(value, style or "")
    letter, digits = standard[1], int(standard[2]) if standard[2] else None
    exact, rounding = Decimal(value), ROUND_HALF_EVEN if isinstance(value, float) else ROUND_HALF_UP
    places = 2 if digits is None else digits
    match letter.upper():
        case "G" | "R":
            return _general(value, digits if letter in "Gg" else None, "e" if letter.islower() else "E")
        case "F":
            return f"{_round(exact, places, rounding):f}"
        case "N":
            return f"{_round(exact, places, rounding):,f}"
        case "P":
            return f"{_round(_WIDE.scaleb(exact, 2), places, rounding):,f} %"
        case "C":
            text = f"¤{_round(exact, places, rounding).copy_abs():,f}"
            return f"({text})" if exact.is_signed() else text
        case "E":
            places = 6 if digits is None else digits
            return _scientific(Context(prec=places + 1, rounding=rounding).create_decimal(exact), places, letter, 3)
        case "D" if isinstance(value, int):
            return "-" * (value < 0) + str(abs(int(value))).zfill(digits or 0)
        case "X" | "B" if isinstance(value, int):
            return format(int(value) % (1 << bits), letter.replace("B", "b")).zfill(digits or 0)
    raise FormatException(f"'{style}' is not a format for this kind of number. Try F2, N0, D4 or 0.00.")


def _round(exact: Decimal, places: int, rounding: str) -> Decimal:
    return exact.quantize(Decimal(1).scaleb(-places), rounding, _WIDE)


def _scientific(number: Decimal, places: int, letter: str, width: int) -> str:
    exponent = number.adjusted() if number else 0
    return f"{_WIDE.scaleb(number, -exponent):.{places}f}{letter}{exponent:+0{width + 1}d}"


def _general(value: Any, digits: int | None, letter: str) -> str:
    if digits:
        rounding = ROUND_HALF_EVEN if isinstance(value, float) else ROUND_HALF_UP
        number = Context(prec=digits, rounding=rounding).create_decimal(Decimal(value))
    elif isinstance(value, float):  # The fewest digits that read back as the same number.
        number = Decimal(float.__repr__(value) if isinstance(value, double) else str(np.float32(value)))
        digits = 17 if isinstance(value, double) else 9
    else:
        return f"{Decimal(value):f}"
    number = number.normalize(_WIDE)
    if number and not -5 < number.adjusted() < digits:
        return _scientific(number, len(number.as_tuple().digits) - 1, letter, 2)
    return f"{number:f}"


def _custom(value: Any, style: str) -> str:
    precision = 15 if isinstance(value, double) else 7 if isinstance(value, float) else 40
    number = Context(prec=precision).create_decimal(Decimal(value))
    sections = style.split(";")
    has_own_sign = len(sections) > 1 and number < 0 and sections[1]
    section = sections[1] if has_own_sign else sections[0]
    text = _picture(number.copy_abs(), section)
    if len(sections) > 2 and text == _picture(Decimal(0), section):  # It is zero, or has been rounded to zero.
        return _picture(Decimal(0), sections[2])
    return f"-{text}" if text and number.is_signed() and not has_own_sign else text


def _picture(number: Decimal, style: str) -> str:
    """Fills a picture such as `#,##0.0#` with a number that is not negative."""
    marks = _CUSTOM.findall(style)
    power = next((each for each in marks if each[0] in "eE" and len(each) > 1), None)
    point = marks.index(".") if "." in marks else len(marks)
    before, behind = (
        [index for index in part if marks[index] in ("0", "#")] for part in (range(point), range(point, len(marks)))
    )
    number = _WIDE.scaleb(number, 2 * marks.count("%"))
    commas = [index for index in range(before[0] if before else point, point) if marks[index] == ","]
    number = _WIDE.scaleb(number, -3 * sum(index > before[-1] for index in commas))
    exponent = 0
    if power and number:
        number = Context(prec=len(before) + len(behind) or 1, rounding=ROUND_HALF_UP).create_decimal(number)
        exponent = number.adjusted() + 1 - len(before)
    whole, _, fraction = f"{_round(_WIDE.scaleb(number, -exponent), len(behind), ROUND_HALF_UP):f}".partition(".")
    zeros = "".join(marks[index] for index in before).lstrip("#"), "".join(marks[index] for index in behind).rstrip("#")
    digits = list(whole.lstrip("0").zfill(len(zeros[0])))
    fraction = fraction.rstrip("0").ljust(len(zeros[1]), "0")
    if any(index < before[-1] for index in commas):
        for index in range(len(digits) - 4, -1, -3):
            digits[index] += ","
    texts = [
        each[1:] if each[0] == "\\" else each[1:-1] if each[0] in "'\"" else each.replace(",", "") for each in marks
    ]
    for index in reversed(before):
        texts[index] = "".join(digits) if index == before[0] else digits.pop() if digits else ""
    for count, index in enumerate(behind):
        texts[index] = fraction[count : count + 1]
    if point < len(marks):
        texts[point] = ("" if before else "".join(digits)) + "." * bool(fraction)
    if power:
        sign = "-" if exponent < 0 else "+" * ("+" in power)
        texts[marks.index(power)] = f"{power[0]}{sign}{abs(exponent):0{power.count('0')}d}"
    return "".join(texts)


def aligned(text: str, width: int) -> str:
    return text.rjust(width) if width > 0 else text.ljust(-width)
