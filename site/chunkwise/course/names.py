"""Slugs, anchors and the order of files."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container

INDEX_NAMES = ("index", "readme")
"""A file with one of these names stands for its folder."""


def slugify(text: str) -> str:
    """`Café au lait` gives `cafe-au-lait`. Letters of other scripts are kept."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", unaccented).lower()))


def lesson_slug(stem: str) -> str:
    """`01-data-layout` gives `data-layout`."""
    return slugify(re.sub(r"^\d+(\.\d+)*[-_. ]+", "", stem)) or slugify(stem)


def heading_anchor(text: str) -> str:
    """The anchor that GitHub gives a heading, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") or "section"


def unused(name: str, taken: Container[str], start: int = 1) -> str:
    """`name`, or `name-1`, `name-2` and so on: the first that is not taken."""
    candidate = name
    while candidate in taken:
        candidate, start = f"{name}-{start}", start + 1
    return candidate


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts lesson 10 after lesson 2."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
