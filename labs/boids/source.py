"""The flock's C#: three jobs, which the page shows, and the chain that schedules them."""

from pathlib import Path
from typing import Any

from labkit import View
from labkit.views import code

from .._csharp import program_of, shown

_FOLDER = Path(__file__).parent
SOURCES = {
    "sort": ("1. Sort into cells", _FOLDER / "SortIntoCells.cs"),
    "rules": ("2. Follow the rules", _FOLDER / "FollowRules.cs"),
    "probes": ("3. Probe and fly", _FOLDER / "ProbeAndFly.cs"),
}
_FILES = (*[path for _, path in SOURCES.values()], _FOLDER / "Chain.cs")


def program(burst: bool = True) -> Any:
    return program_of(*_FILES, burst=burst)


def source_view(name: str, height: float) -> View:
    return code(shown(SOURCES[name][1]), language="csharp", height=height)
