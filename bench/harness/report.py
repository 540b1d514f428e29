"""Targets, and the tables that set timings against them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

Timings = dict[str, float]
"""Median milliseconds by contender. Ours is called `chunkwise`."""


@dataclass(frozen=True)
class Target:
    """`ours` is at least `times` as fast as `against`. Below 1, it sets how much slower `ours` may be."""

    against: str
    times: float
    ours: str = "chunkwise"

    def ratio(self, timings: Timings) -> float:
        return timings[self.against] / timings[self.ours]

    def is_met(self, timings: Timings) -> bool:
        return self.ratio(timings) >= self.times


def medians(runs: Sequence[Timings]) -> Timings:
    names = dict.fromkeys(name for timings in runs for name in timings)
    return {name: median(timings[name] for timings in runs if name in timings) for name in names}


def _ours(contender: str, targets: Sequence[Target]) -> str:
    """What a contender is set against: what its target says, or else the `chunkwise` of the same case."""
    case, dot, _ = contender.rpartition(".")
    return next((target.ours for target in targets if target.against == contender), f"{case}{dot}chunkwise")


def _figure(milliseconds: float) -> str:
    return f"{milliseconds:,.0f}" if milliseconds >= 100 else f"{milliseconds:#.3g}"


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:#.3g}" if ratio >= 1 else f"{ratio:#.2g}"


def table(name: str, timings: Timings, targets: Sequence[Target]) -> str:
    width = max(len(name), *(len(contender) + 2 for contender in timings))
    lines = [f"{name:{width}}  {'median ms':>11}  {'ratio':>9}  target"]
    for contender, milliseconds in timings.items():
        ours = _ours(contender, targets)
        ratio = f"{milliseconds / timings[ours]:.2f}×" if ours in timings and ours != contender else ""
        verdicts = "; ".join(
            f"{target.times:.3g}× {target.ours}: {'met' if target.is_met(timings) else 'MISSED'}"
            for target in targets
            if target.against == contender
        )
        figure = f"{milliseconds:,.0f}" if milliseconds >= 1000 else f"{milliseconds:.4g}"
        lines.append(f"  {contender:{width - 2}}  {figure:>11}  {ratio:>9}  {verdicts}".rstrip())
    return "\n".join(lines)


def with_figures(page: str, name: str, runs: Sequence[Timings], targets: Sequence[Target]) -> str:
    """Fills in each row of a Markdown page whose first two cells are `name` and one of its contenders."""
    timings = medians(runs)

    def filled(row: re.Match[str]) -> str:
        contender, ours = row[1], _ours(row[1], targets)
        ratios = [run[contender] / run[ours] for run in runs if contender in run and ours in run]
        if not ratios:
            raise ValueError(f"The page has a row for {contender}, but {name} did not time that against {ours}.")
        ratio = f"{_times(timings[contender] / timings[ours])}×"
        ratio += f" ({_times(min(ratios))}–{_times(max(ratios))})" if len(ratios) > 1 else ""
        verdict = "; ".join(
            f"{target.times:.3g}×" + ("" if target.is_met(timings) else ", **missed**")
            for target in targets
            if target.against == contender
        )
        cells = (f"`{name}`", f"`{contender}`", _figure(timings[ours]), _figure(timings[contender]), ratio, verdict)
        return f"| {' | '.join(cells)} |".replace("|  |", "| |")

    return re.sub(rf"^\| `{re.escape(name)}` \| `([\w.]+)` \|.*$", filled, page, flags=re.MULTILINE)
