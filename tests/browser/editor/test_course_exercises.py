"""Every exercise of the bundled course and of the one beside these tests, judged by the worker that learners get."""

from pathlib import Path

import pytest

from chunkwise.course import bundled_course_dir, load_course
from chunkwise.render.exercise import playground_examples

COURSES = [load_course(folder) for folder in (bundled_course_dir(), Path(__file__).parent / "course")]
EXERCISES = [exercise for course in COURSES for lesson in course.lessons for exercise in lesson.exercises]
VERSIONS = {f"{exercise.id}-{version.language}": version for exercise in EXERCISES for version in exercise.versions}
SORTS_FOR_EVER = """using System.Collections.Generic;
int Compare(int a, int b) { new List<int> { a, b }.Sort(Compare); return 0; }
Compare(1, 2);"""
NATIVE_SORTS_FOR_EVER = """using Unity.Collections;
new A().CompareTo(default);
struct A : System.IComparable<A> {
    public int Value;
    public int CompareTo(A other) { new NativeArray<A>(2, Allocator.Temp).Sort(); return 0; }
}"""
SEARCHES_FOR_EVER = """using System.Collections.Generic;
bool Test(int a) => new List<int> { a }.Exists(Test);
Test(1);"""
ENDLESS_ALLOCATION = """
using Unity.Collections;
var kept = new System.Collections.Generic.List<NativeArray<long>>();
while (true) kept.Add(new NativeArray<long>(20_000_000, Allocator.Persistent));
"""

# The page gives each run a new worker. Here one serves them all, which saves minutes of starting Python.
START = """address => new Promise((resolve, reject) => {
    const worker = new Worker(address, { type: "module" });
    let settle = { resolve, reject };
    let printed = "";
    worker.onmessage = ({ data }) => {
        if (data.kind === "crashed") settle.reject(new Error(data.text));
        if (data.kind === "ready") settle.resolve();
        if (data.kind === "reply") settle.resolve({ ...JSON.parse(data.json).outcome, printed });
        if (data.kind === "output") printed += data.text;
    };
    window.judge = request => new Promise((resolve, reject) => {
        settle = { resolve, reject };
        printed = "";
        worker.postMessage({ kind: "run", ...request });
    });
})"""


@pytest.fixture(scope="module")
def judge(module_page, site_url, assets):
    module_page.goto(f"{site_url}/glossary/")
    module_page.evaluate(START, f"/assets/{assets['learner.worker.js'].file}")
    return lambda **request: module_page.evaluate("request => judge(request)", request)


@pytest.mark.parametrize("version", VERSIONS.values(), ids=VERSIONS)
def test_the_solution_passes_and_the_starter_and_wrong_answers_fail(judge, version):
    """`chunkwise check` tries all the C# answers on CPython, so here the solution is enough."""
    checks = {
        "check": version.check.code if version.check else "",
        "tests": version.tests.code if version.tests else "",
    }
    outcome = judge(source=version.solutions[0].code, language=version.language, **checks)
    assert outcome["status"] == "passed", outcome
    for answer in (version.starter, *version.wrong) if version.language == "python" else ():
        assert judge(source=answer.code, **checks)["status"] == "failed", answer.code


@pytest.mark.parametrize("example", playground_examples("csharp"), ids=lambda example: example.name)
def test_each_csharp_example_plays_with_all_its_jobs_compiled(judge, example):
    outcome = judge(source=example.code, language="csharp", frames=3)
    assert (outcome["status"], outcome["remarks"], outcome["printed"]) == ("passed", [], "")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("int Down(int n) => Down(n + 1) + 1;\nDown(0);", "recursion went too deep"),
        (
            '_ = $"{new A()}";\nclass A { public override string ToString() => $"{new A()}"; }',
            "recursion went too deep",
        ),
        (SORTS_FOR_EVER, "recursion went too deep"),
        (NATIVE_SORTS_FOR_EVER, "recursion went too deep"),
        (SEARCHES_FOR_EVER, "recursion went too deep"),
        ("var huge = new long[int.MaxValue];", "ran out of memory"),
        ('var text = "text";\nwhile (true) text += text;', "ran out of memory"),
        (ENDLESS_ALLOCATION, "ran out of memory"),
    ],
    ids=["calls", "ToString", "Sort", "native Sort", "Exists", "array", "string", "NativeArray"],
)
def test_runaway_csharp_ends_in_a_plain_message(judge, source, message):
    outcome = judge(source=source, language="csharp")
    assert outcome["status"] == "stopped", outcome
    assert message in outcome["message"]
