"""Parallel compiled jobs on helper workers, against the same jobs on one thread."""

from pathlib import Path

import pytest
from playwright.sync_api import Error

from bench.harness.server import BLANK_PAGE, serving
from bench.harness.workers import Worker, build_bench_assets

JOBS = (Path(__file__).parents[1] / "fixtures/threaded_jobs.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def start():
    built = build_bench_assets()
    with serving({"/assets": built.directory}) as origin:

        def start(page):
            page.goto(origin + BLANK_PAGE)
            worker = Worker(page, f"/assets/{built['bench.worker.js'].file}")
            worker.call("boot", {"threaded_jobs.py": JOBS})
            return lambda source: worker.call("evaluate", f"from threaded_jobs import *\n{source}")

        yield start


@pytest.fixture(scope="module")
def python(module_page, start):
    return start(module_page)


def test_an_entity_job_gives_the_same_result_on_threads_and_its_trace_shows_them(python):
    use = python("await on_threads(cooked, cook)")
    assert use["workers"] == use["threads"] > 1


def test_a_parallel_for_reads_lists_and_maps_on_threads(python):
    assert python("await on_threads(mixed, mix)")["threads"] > 1


def test_a_failure_on_a_thread_names_its_line(python):
    with pytest.raises(Error, match=r"(?s)Index 3 is outside .*threaded_jobs.py, line \d+: total = churn"):
        python("await on_threads(mixed, mix)\nmixed(mix.schedule_parallel, reach=4)")


def test_a_job_that_stays_on_one_thread_says_why(python):
    reasons = python("""
world = kitchen()
for _ in range(3):
    peek.schedule_parallel(world, heats=world.lookup(RO[Heat])).complete()
    nudge.schedule_parallel(world).complete()
cook.run(world)
[thread_use(each).reason for each in (peek, nudge, cook, cook.without_burst)]
""")
    for reason, words in zip(reasons, ["lookup", "too small", "schedule_parallel", "plain Python"], strict=True):
        assert words in reason


def test_without_isolation_the_result_is_the_same_on_one_thread(page, start):
    page.route(f"**{BLANK_PAGE}", lambda route: route.fulfill(body="<!doctype html>", content_type="text/html"))
    use = start(page)("await on_threads(mixed, mix)")
    assert use["threads"] == 1
    assert "not cross-origin isolated" in use["reason"]


@pytest.mark.parametrize(("most_pages", "on_threads"), [(1024, True), (1, False)])
def test_a_browser_that_refuses_a_gibibyte_gets_a_smaller_memory_or_one_thread(page, start, most_pages, on_threads):
    refusal = f"""WebAssembly.Memory = new Proxy(WebAssembly.Memory, {{ construct(Memory, [limits]) {{
        if (limits.shared && limits.maximum > {most_pages}) throw new RangeError("Out of memory");
        return new Memory(limits);
    }} }});"""

    def refusing(route):
        response = route.fetch()
        route.fulfill(response=response, body=refusal + response.text())

    page.context.route("**/bench.worker*", refusing)
    use = start(page)("await on_threads(mixed, mix)")
    assert (use["threads"] > 1) == on_threads
    assert ("refused" in use["reason"]) != on_threads
