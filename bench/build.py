"""Building 500 lessons, against MkDocs on the same text, and against ten of our own builds of 50."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench._lessons import write_lessons
from bench.harness import Bench, Target, Timings, interleave

_MANY, _FEW = 500, 50
TARGETS = [Target(against="mkdocs", times=1), Target(against="ten_builds_of_50", times=1 / 1.3)]


def measure(bench: Bench) -> Timings:
    many, few, out = bench.folder / "many", bench.folder / "few", bench.folder / "out"
    write_lessons(many / "lessons", _MANY)
    write_lessons(few / "lessons", _FEW)
    # MkDocs as it comes: with search, and leaving code to be highlighted in the browser.
    (many / "mkdocs.yml").write_text("site_name: Lessons\ndocs_dir: lessons\n")

    def build(count: int, *command: str | Path) -> float:
        shutil.rmtree(out, ignore_errors=True)
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        elapsed = 1000 * (time.perf_counter() - started)
        pages = [path.read_text(encoding="utf-8") for path in out.glob("**/*topic-*/index.html")]
        if len(pages) != count or not all("The end of topic" in page for page in pages):
            raise ValueError(f"{command[0]} did not build all {count} lessons.")
        return elapsed

    build_few = partial(build, _FEW, "chunkwise", "build", few, "--out", out)
    build_few()  # Draws the bundled labs' first frames, which are then cached, as they are for any later build.
    trials: dict[str, Callable[[], float]] = {
        "chunkwise": partial(build, _MANY, "chunkwise", "build", many, "--out", out),
        "mkdocs": partial(build, _MANY, "mkdocs", "build", "--quiet", "-f", many / "mkdocs.yml", "-d", out),
    }
    # The ten builds alone take half of the minute that a benchmark may last, so they are timed only once.
    return {
        **interleave(trials, rounds=2, warm_up=0),
        "ten_builds_of_50": sum(build_few() for _ in range(_MANY // _FEW)),
    }
