"""The jobs' own source, for the page."""

import inspect
import re
from functools import cache
from typing import Any

from labkit import View
from labkit.views import code

from . import jobs

SOURCES: dict[str, tuple[str, tuple[Any, ...]]] = {
    "sort": ("1. Sort into cells", (jobs.sort_into_cells, jobs.bucket_of)),
    "rules": ("2. Follow the rules", (jobs.follow_rules,)),
    "probes": (
        "3. Probe and fly",
        (jobs.probe_and_fly, jobs.avoid_wall, jobs.distance_to_wall, jobs.probes_of, jobs.axes_of, jobs.flee),
    ),
}
_LONG_SIGNATURE = re.compile(r"\(\n.*?\n\) -> None:", re.DOTALL)


@cache
def source_view(name: str, height: float) -> View:
    """A job and its helpers. Its list of arrays is folded away, so that the work starts in sight."""
    texts = [inspect.getsource(part) for part in SOURCES[name][1]]
    return code(*(_LONG_SIGNATURE.sub("(…) -> None:", text, count=1) for text in texts), height=height)
