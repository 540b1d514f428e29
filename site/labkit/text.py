"""Measuring text without a font, so that CPython and the browser break lines in the same places."""

from functools import lru_cache

LINE_HEIGHT = 1.35

# In ems, erring on the wide side of common sans-serif faces.
_WIDTHS = {
    **dict.fromkeys("iljI.,:;'|!· ", 0.3),
    **dict.fromkeys("ftr()[]-/", 0.39),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZ+=<>×", 0.68),
    **dict.fromkeys("mwMW%…—→", 0.9),
}
# The widest common face, DejaVu Sans, runs this much over those widths, which adds up to whole words in a long line.
WIDEST_FACE = 1.08


@lru_cache(maxsize=2048)
def text_width(text: str, size: float = 13, *, bold: bool = False, mono: bool = False) -> float:
    """About how many pixels wide a line is."""
    if mono:
        return len(text) * size * 0.605
    return sum(_WIDTHS.get(letter, 0.58 if letter < "⺀" else 1.0) for letter in text) * size * (1.08 if bold else 1)


def shorten(text: str, width: float, size: float = 13, *, bold: bool = False, mono: bool = False) -> str:
    """The text, cut with an ellipsis if it is wider than `width`; nothing, if hardly any of it fits."""
    if text_width(text, size, bold=bold, mono=mono) <= width:
        return text
    text = text[: max(int(width / size / 0.3), 0)]
    while text and text_width(text + "…", size, bold=bold, mono=mono) > width:
        text = text[:-1]
    return text.rstrip() + "…" if len(text) > 1 else ""


@lru_cache(maxsize=256)
def wrap_text(text: str, width: float, size: float = 13, *, bold: bool = False, mono: bool = False) -> tuple[str, ...]:
    """The text's lines, broken at spaces and newlines, and inside any word too long for a line."""
    space = text_width(" ", size, bold=bold, mono=mono)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in paragraph.split():
            length = text_width(word, size, bold=bold, mono=mono)
            pieces = [word]
            if length > width:
                count = max(1, int(len(word) * width / length))
                pieces, length = [word[start : start + count] for start in range(0, len(word), count)], width
            for piece in pieces:
                if line and used + space + length > width:
                    lines.append(line)
                    line, used = "", 0.0
                line, used = (f"{line} {piece}", used + space + length) if line else (piece, length)
        lines.append(line)
    return tuple(lines)
