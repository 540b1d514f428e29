"""Turns the site's SVG into a PNG with resvg, in the light theme and the machine's own fonts, and caches it."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from chunkwise.assets import Assets
from chunkwise.assets.cache import digest, recall, remember

WIDTH, HEIGHT = 1200, 630

_STYLES = """
.root { fill: var(--lab-ink); color: var(--lab-ink); stroke-linejoin: round;
  font-family: "Segoe UI", "Helvetica Neue", Roboto, "Noto Sans", Arial, "Liberation Sans", "DejaVu Sans", sans-serif }
.mono { font-family: Menlo, Consolas, "DejaVu Sans Mono", "Liberation Mono", monospace }
.bold { font-weight: 600 }
.picture-title { font-size: 13px; font-weight: 600 }
.halo { paint-order: stroke; stroke: var(--lab-paper); stroke-width: 3px }
.hatch { stroke-dasharray: 1.2 4.3 }
.travel, [data-area] { display: none }
"""
# resvg knows none of these three pieces of CSS.
_PLACE = re.compile(r'style="transform:translate\((\S+?)px,(\S+?)px\)(?: rotate\((\S+?)rad\))?"')
_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_INNERMOST_MIX = re.compile(r"color-mix\(in srgb,\s*([#\w]+)\s*([\d.]+%)?,\s*([#\w]+)\s*([\d.]+%)?\)")
_DEEPEST = 8


def rasterise(shapes: str, assets: Assets) -> bytes:
    """A PNG of shapes that are laid out on `WIDTH` by `HEIGHT`. Raises `ValueError` if they are not well-formed."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" class="root">'
        f'<style>{_STYLES}</style><rect width="100%" height="100%" style="fill:var(--lab-paper)"/>{shapes}</svg>'
    )
    svg = _PLACE.sub(_as_attribute, svg.replace("&nbsp;", "\xa0"))
    theme = _theme(assets.read(assets["main.css"].file))
    for _ in range(_DEEPEST):
        svg = _VARIABLE.sub(lambda found: theme.get(found[1], "currentColor"), svg)
    key = digest(svg)
    if stored := recall("previews", key):
        return stored
    import resvg_py  # A build whose pictures are all cached never loads it.

    for _ in range(_DEEPEST):
        svg = _INNERMOST_MIX.sub(lambda found: _mixed(*found.groups()), svg)
    return remember("previews", key, bytes(resvg_py.svg_to_bytes(svg_string=svg)))


@lru_cache(maxsize=1)
def _theme(css: bytes) -> dict[str, str]:
    """The style sheet's variables. Each is first defined for the light theme."""
    return dict(reversed(re.findall(r"(--[\w-]+):\s*([^;}]+)", css.decode())))


def _as_attribute(place: re.Match[str]) -> str:
    return f'transform="translate({place[1]} {place[2]}) rotate({math.degrees(float(place[3] or 0)):.1f})"'


@lru_cache(maxsize=256)
def _mixed(first: str, first_share: str | None, second: str, second_share: str | None) -> str:
    from coloraide import Color

    share = float(second_share[:-1]) if second_share else 100 - float((first_share or "50%")[:-1])
    return Color(first).mix(second, share / 100, space="srgb").to_string(hex=True)
