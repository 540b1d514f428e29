"""A lab's markup: its first frame and its controls, which `site/web/labs` brings to life."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from markupsafe import Markup

from chunkwise.course.model import LabReference, Problem
from chunkwise.render.frames import load_frame
from chunkwise.render.prose import block_error
from labkit import LabError
from labkit.lab import DIRECTIONS
from labkit.session import WIDTHS
from labkit.worker import bundle

if TYPE_CHECKING:
    from chunkwise.render.context import RenderContext

_EDITOR_ROWS = 8  # A text area this tall is what the lab is about, and gets a column of its own.
_SIDE_HEIGHT = 440  # The pixels that controls and readouts may take beside a picture.
_MANY_SLIDERS = 6  # So many fit beside a picture only if each keeps to one line.


def render_lab(
    reference: LabReference, context: RenderContext, *, standalone: bool = False, embedded: bool = False
) -> Markup:
    """A `standalone` lab has a page to itself, whose address sets its controls. That page may be `embedded`."""
    source = context.course.labs[reference.name].source
    caption = context.html(reference.caption)
    try:
        frame = load_frame(source, reference.settings)
    except LabError as error:
        context.problems.append(Problem(Path(error.path), error.line, error.message))
        place = error.path.replace(str(source.path.parent), "labs", 1)
        return context.template("lab_failure.html", name=reference.name, error=error, place=place, caption=caption)
    refused = [Problem(reference.path, reference.line, refusal) for refusal in frame["refusals"]]
    context.problems += refused
    notices = [block_error(problem.relative_to(context.course.root)) for problem in refused if context.watch]
    controls = [
        control | {"value": frame["values"].get(control["name"]), "disabled": control["name"] in frame["disabled"]}
        for control in frame["controls"]
    ]
    tabs = [control for control in controls if control["kind"] == "tabs"]
    editors = [control for control in controls if control.get("rows", 0) >= _EDITOR_ROWS]
    groups = _groups([control for control in controls if control not in tabs + editors])
    address = context.url(f"labs/{reference.name}/")
    config = {
        "address": address,
        "defaults": {each["name"]: each["default"] for each in controls if each["kind"] not in ("button", "textarea")},
        "source": context.publish(f"{source.path.stem}.json", bundle(source)),
        "settings": dict(reference.settings),
        "standalone": standalone,
        **{name: frame[name] for name in ("animated", "paused", "uses_threads")},
        "keys": list(frame["keys"]),
        "rooms": context.url(f"_rooms/{reference.name}") if context.rooms and frame["has_rooms"] else None,
    }
    return Markup("".join(notices)) + context.template(
        "lab.html",
        name=reference.name,
        frame=frame,
        config=json.dumps(config),
        standalone=standalone,
        caption=caption,
        stills=[(width, Markup(markup)) for width, markup in zip(WIDTHS, frame["pictures"], strict=True)],
        embedded=embedded,
        address=f"{address}?{urlencode(reference.settings)}" if reference.settings else address,
        tabs=tabs,
        editors=editors,
        groups=groups,
        arrangement="editor" if editors else _arrangement(groups, frame),
        crowded=_slider_rows(groups) >= _MANY_SLIDERS,
        directions=DIRECTIONS,
    )


def _arrangement(groups: dict[str, dict[str, Any]], frame: dict[str, Any]) -> str:
    """Where `arrangement.css` puts the readouts: in the controls' column if a rough count of pixels leaves room."""
    sliders = _slider_rows(groups)
    lines = sum(len(group["rows"]) + bool(title) for title, group in groups.items())
    lines += math.ceil((sum(len(group["buttons"]) for group in groups.values()) + 2 * frame["animated"]) / 3)
    height = 28 * lines + 22 * sliders * (sliders < _MANY_SLIDERS) + 52 * math.ceil(len(frame["readouts"]) / 2)
    return "column" if height <= _SIDE_HEIGHT else "row"


def _slider_rows(groups: dict[str, dict[str, Any]]) -> int:
    return sum(row[0]["kind"] == "slider" for group in groups.values() for row in group["rows"].values())


def _groups(controls: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """The controls by group, as rows and buttons, each in order of first mention. The nameless group comes last."""
    groups: dict[str, dict[str, Any]] = {}
    for control in controls:
        name = control["name"]
        group = groups.setdefault(control["group"], {"rows": {}, "buttons": [], "digits": 3})
        if control["kind"] == "slider":
            digits = max(len(f"{control[end]:.0f}") for end in ("minimum", "maximum")) + (0 if control["whole"] else 3)
            group["digits"] = max(group["digits"], digits)
            scale = math.log if control["log"] else float
            low, high, value = (scale(control[part]) for part in ("minimum", "maximum", "value"))
            control["position"] = round((value - low) / (high - low), 4)
        if control["kind"] == "button":
            group["buttons"].append(control)
        else:
            group["rows"].setdefault(control["row"] or f" {name}", []).append(control)
    groups[""] = groups.pop("", {"rows": {}, "buttons": [], "digits": 3})
    return groups
