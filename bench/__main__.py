"""Runs benchmarks. It exits with 1 if one of them breaks; a missed target is only reported."""

import argparse
import importlib
import json
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from bench.harness import Bench, Timings
from bench.harness.report import medians, table, with_figures

PAGE = Path(__file__).parents[1] / "docs/performance.md"


def _measure(name: str, measure: Callable[[Bench], Timings]) -> Timings:
    """One run, with a browser and contenders of its own."""
    print(f"Measuring {name} ...", file=sys.stderr, flush=True)
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        return measure(Bench(stack))


def main() -> int:
    known = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(prog="python dev.py bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    parser.add_argument("--json", action="store_true", help="print only {name: {contender: median milliseconds}}")
    parser.add_argument("--runs", type=int, default=1, metavar="N", help="give the medians of N runs of each")
    parser.add_argument("--write", action="store_true", help="put the figures into their rows of docs/performance.md")
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]!r}. The benchmarks are: {', '.join(known)}.")
    if options.runs < 1:
        parser.error("--runs must be at least 1.")

    results: dict[str, Timings] = {}
    names = list(dict.fromkeys(options.names or known))
    for name in names:
        try:
            benchmark = importlib.import_module(f"bench.{name}")
            runs = [_measure(name, benchmark.measure) for _ in range(options.runs)]
            if options.write:
                page = with_figures(PAGE.read_text(encoding="utf-8"), name, runs, benchmark.TARGETS)
                PAGE.write_text(page, encoding="utf-8")
        except Exception:
            traceback.print_exc()
            continue
        results[name] = medians(runs)
        report = table(name, results[name], benchmark.TARGETS)
        print(report, end="\n\n", file=sys.stderr if options.json else sys.stdout, flush=True)
    if options.json:
        print(json.dumps(results))
    return 0 if len(results) == len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
