"""Which option a typed answer is. `site/web/quiz/matching.ts` has the same rules, and one table of cases tests both."""

from __future__ import annotations

import re
import sys
from functools import lru_cache

from chunkwise.course.model import Option, Quiz
from chunkwise.course.quiz import normalise_text, parse_number

_FORGIVEN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("[‘’‚‛ʼ′]| \u0301", "'"),  # Normalising turns the accent ´ into a space and U+0301.
        ("[“”„‟«»]", '"'),
        ("[‐‑–—−]", "-"),
        (r"^`(.+)`$", r"\1"),
        (r" ?([()\[\]<>,;]) ?", r"\1"),
        (r"([^.;])(?:;+|\.)$", r"\1"),
        (r"^\.(?=[a-z_])", ""),
        (r"(.)\(\)$", r"\1"),
    )
]
_PADDED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d\d0")


def matching_option(quiz: Quiz, typed: str) -> Option | None:
    """The option that matches with the least forgiven. A foreseen mistake wins a tie, since its author set it apart."""
    options = sorted(quiz.options, key=lambda option: option.correct)
    if quiz.kind == "number":
        found = (option for value in _readings(typed) for option in options if _is_near(value, option, quiz.tolerance))
        return next(found, None)
    keys = [_spellings(str(option.value)) for option in options]
    for step, spelling in enumerate(_spellings(typed)):
        for option, key in zip(options, keys, strict=True):
            if key[step] == spelling:
                return option
    return None


@lru_cache(maxsize=4096)
def _spellings(text: str) -> tuple[str, ...]:
    """The text with nothing forgiven, and then with one more thing at each step."""
    spellings = [normalise_text(text)]
    for pattern, replacement in _FORGIVEN:
        spellings.append(pattern.sub(replacement, spellings[-1]))
    return tuple(spellings)


def _readings(typed: str) -> list[float]:
    """The number with a decimal point, then with a decimal comma. `1,000` is a thousand, and never a padded 1."""
    swapped = typed.translate(str.maketrans(".,．，", ",.,."))
    texts = [typed] if _PADDED_THOUSANDS.fullmatch(normalise_text(typed).replace("−", "-")) else [typed, swapped]
    return [value for value in map(parse_number, texts) if value is not None]


def _is_near(value: float, option: Option, tolerance: float) -> bool:
    if not isinstance(option.value, float):
        return False
    rounding = 2 * sys.float_info.epsilon * max(abs(value), abs(option.value))
    return abs(value - option.value) <= tolerance + rounding
