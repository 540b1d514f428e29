"""Check on a C# solution against Check on its Python twin, from the click to the verdict, on the lessons' own pages."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from bench.harness import Bench, Target, Timings
from chunkwise import create_app
from chunkwise.assets.pipeline import ROOT
from chunkwise.course import load_course
from chunkwise.course.model import Exercise, Lesson, Version

TARGETS = [Target(against="python", times=1 / 1.5)]

_EXERCISES = 5
# A learner thinks for longer than a worker takes to start, so the clock starts once every worker is idle.
_WATCH_WORKERS = """
const { Worker: Plain } = window;
window.busy = new Set();
window.lastBusy = 0;
window.Worker = class extends Plain {
    constructor(address, options) {
        super(address, options);
        if (!String(address).includes("learner")) return;
        busy.add(this);
        this.addEventListener("message", ({ data }) => ["ready", "reply"].includes(data.kind) && this.#rest());
    }
    #rest() { if (busy.delete(this)) lastBusy = performance.now(); }
    postMessage(message) { busy.add(this); super.postMessage(message); }
    terminate() { this.#rest(); super.terminate(); }
};
"""
_IDLE = "() => !busy.size && lastBusy && performance.now() - lastBusy > 500"
_CHECK = """root => new Promise(resolve => {
    const started = performance.now();
    root.querySelector("[name=check]").click();
    new MutationObserver(() => root.dataset.result && resolve([root.dataset.result, performance.now() - started]))
        .observe(root, { attributeFilter: ["data-result"] });
})"""


def measure(bench: Bench) -> Timings:
    origin = bench.serve({}, create_app(ROOT))
    page = bench.browser.new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(_WATCH_WORKERS)
    # A running lab would take the processor from whichever check it happened to overlap.
    page.route("**/lab.worker-*", lambda route: route.abort())
    times: dict[str, list[float]] = {"csharp": [], "python": []}
    for turn, (lesson, exercise) in enumerate(_sample()):
        for version in exercise.versions[:: -1 if turn % 2 else 1]:
            page.goto(origin + lesson.address)
            times[version.language].append(_check(page, exercise, version))
        bench.note(f"{exercise.id}: {times['csharp'][-1]:.0f} ms in C#, {times['python'][-1]:.0f} ms in Python")
    return {"chunkwise": median(times["csharp"]), "python": median(times["python"])}


def _sample() -> Iterator[tuple[Lesson, Exercise]]:
    """Exercises that have both languages, spread evenly over the course."""
    twins = [(lesson, each) for lesson in load_course(ROOT).lessons for each in lesson.exercises if each.versions[1:]]
    for place in sorted({(2 * step + 1) * len(twins) // (2 * _EXERCISES) for step in range(_EXERCISES)}):
        yield twins[place]


def _check(page: Page, exercise: Exercise, version: Version) -> float:
    root = page.locator(f"[data-exercise={exercise.id}]")
    root.locator("[name=language]").select_option(version.language)
    root.scroll_into_view_if_needed()
    root.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(version.solutions[0].code)
    page.wait_for_function(_IDLE)
    result, milliseconds = root.evaluate(_CHECK)
    if result != "passed":
        said = root.locator("[data-output]").inner_text()
        raise ValueError(f"The {version.language} solution of {exercise.id} did not pass: {said}")
    return float(milliseconds)
