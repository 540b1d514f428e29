"""From a course's one accent colour to the shades that each theme needs."""

from __future__ import annotations

from chunkwise.course.model import Accent

# Each theme's surface on which a link is hardest to read, and the step in lightness that leads away from it.
_THEMES = (("#f3f0e9", -0.01), ("#1c1f26", 0.01))
_CONTRAST = 4.6  # WCAG's AA, with a margin for rounding to hexadecimal.


def accent_shades(colour: str) -> Accent:
    """The colour, made darker or lighter until it is legible as text. Raises `ValueError` if it is no CSS colour."""
    from coloraide import Color  # Slow to import, and most courses set no accent.

    shades = []
    for surface, step in _THEMES:
        shade = Color(colour.strip()).set("alpha", 1).convert("oklch")
        while True:
            strong = shade.convert("srgb").fit()
            soft = Color(surface if step > 0 else "white").mix(strong, 0.13, space="srgb")
            if min(strong.contrast(surface), strong.contrast(soft)) >= _CONTRAST:
                break
            shade["lightness"] += step
        shades += [strong.to_string(hex=True), soft.to_string(hex=True)]
    return Accent(*shades)
