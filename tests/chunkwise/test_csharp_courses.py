"""C# in a course: how its fences are read, and what `check` finds in them."""

from pathlib import Path

import pytest

from chunkwise.check import check_course
from chunkwise.course import load_course

MODEL = Path(__file__).parents[1] / "fixtures" / "csharp-course"
MATHS = "static class Maths { public static int Half(int x) => %s; }"
TESTS = 'class Tests { [Test] public void T() => Assert.AreEqual(2, Maths.Half(4), "Half"); }'
TESTS = f"namespace Checking {{ using NUnit.Framework; {TESTS} }}"


def fence(options, code):
    return f"```{options}\n{code}\n```\n"


def write(folder, *parts):
    (folder / "lessons").mkdir()
    (folder / "lessons" / "a.md").write_text("".join(parts))
    return folder


def exercise(*parts):
    answers = fence("csharp starter", MATHS % "0") + fence("csharp solution", MATHS % "x / 2")
    return f"::::exercise half\nHalve.\n{answers}{''.join(parts)}::::\n"


def test_the_model_course_has_no_problems_and_each_failure_speaks_of_the_answer():
    problems = check_course(MODEL, messages=True)
    assert {problem.severity for problem in problems} == {"note"}
    told = [problem.message.partition("is told: ")[2] for problem in problems]
    assert (
        told[1]
        == "Health 10, after one second at 4 a second is not what was expected. Expected: 14 +/- 0.001. Got: 26."
    )
    assert told[-1].startswith("The check looks for `All`, which your code does not have.")


def test_each_language_has_its_own_words_and_whole_answers():
    lesson = load_course(MODEL).lessons[0]
    csharp, python = lesson.exercises[0].versions
    assert ("PerSecond" in csharp.task.text, "per_second" in csharp.task.text) == (True, False)
    assert all(version.task.text.startswith("Make every entity") for version in (csharp, python))
    assert (len(csharp.hints), len(python.hints), csharp.check, python.tests) == (2, 1, None, None)
    job = csharp.solutions[1]
    assert job.code.startswith("using Unity.Burst;\nusing Unity.Entities;\n\npublic struct Health")
    lines = lesson.path.read_text().split("\n")
    assert all(lines[job.line_at(at) - 1] == text for at, text in enumerate(job.code.split("\n"), 1) if text)
    assert csharp.solutions[2].code.count("struct Health") == 1


def test_hidden_fences_leave_no_trace():
    lesson = load_course(MODEL).lessons[0]
    assert not any(word in lesson.body.text for word in ("Example", "RoundsTowardsZero", "CreateEntity()"))


def test_check_finds_each_false_claim_at_its_line(tmp_path):
    write(
        tmp_path,
        fence("csharp fails=CS0029", "int x = 1;"),
        fence("csharp run", "int x = 0;\nx = 1 / x;"),
        fence("csharp hidden throws=FormatException", "int x = 0; x = 1 / x;"),
        fence('csharp prints="one"', 'System.Console.Write("two");'),
        fence("csharp test", MATHS % "x" + TESTS),
        fence("csharp context", "int x = 1;\n// ..."),
        fence("csharp", "x++;\ny++;"),
        fence("csharp file=A.cs", "class A { B b; C c; }"),
        fence("csharp file=B.cs", "class B { A a; }"),
        fence("csharp outdated", "Entities.ForEach"),
        fence("csharp", "int x = ___;"),
        fence("csharp fill=true", "int x = ___;"),
    )
    claims = {1: "not give CS0029", 6: "DivideByZeroException", 8: "not throw Format", 11: "but 'two'", 15: "Got: 4"}
    compiled = {23: "CS0103", 26: "CS0246", 38: "CS0029"}
    for everything, expected in ((False, claims), (True, claims | compiled)):
        problems = check_course(tmp_path, compile_csharp=everything)
        assert [problem.line for problem in problems] == list(expected)
        assert all(expected[problem.line] in problem.message for problem in problems)


def test_a_sentence_about_a_condition_comes_without_true_and_false(tmp_path):
    tests = TESTS.replace('AreEqual(2, Maths.Half(4), "Half")', 'IsTrue(Maths.Half(4) == 2, "Halve it.")')
    write(tmp_path, exercise(fence("csharp check", tests)))
    (told,) = check_course(tmp_path, messages=True)
    assert told.message.endswith("is told: Halve it.")


def test_check_finds_answers_that_prove_nothing(tmp_path):
    answers = [("solution", "x"), ("wrong", "x >> 1"), ("wrong", "y"), ("wrong fails=CS0103", "y")]
    write(
        tmp_path, exercise(*(fence(f"csharp {role}", MATHS % x) for role, x in answers), fence("csharp check", TESTS))
    )
    unfair, passing, slip = (problem.message for problem in check_course(tmp_path))
    assert "C# solution of exercise 'half' fails its check at line 22" in unfair
    assert "passes the check" in passing
    assert "does not compile: CS0103" in slip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (fence("csharp context", "class A { }") + fence("csharp", "1"), "no place for the code"),
        (fence("csharp context", "// ..."), "wraps nothing"),
        (fence("csharp context=update", "// ...") + fence("csharp in=updaet", "1"), "Did you mean 'update'?"),
        (fence("csharp context=a in=a", "// ...") + fence("csharp in=a", "1"), "inside itself"),
        (fence("csharp with=A.cs", "1"), "no fence here has file=A.cs"),
        (fence("csharp fails", "1"), "needs a value"),
        (fence("python run", "1"), "means nothing here"),
        (":::csharp\nWords.\n:::\n", "outside an exercise"),
        (exercise(), "```csharp check"),
        (exercise(fence("csharp check", TESTS), fence("python wrong", "1")), "no starter to go with"),
        (exercise(fence("csharp check", TESTS) * 2), "a second check"),
    ],
)
def test_a_slip_in_the_format_is_named(tmp_path, text, message):
    (problem,) = load_course(write(tmp_path, text)).problems
    assert message in problem.message


def test_a_step_is_tried_above_the_earlier_solutions_and_files(tmp_path):
    two = fence("csharp file=Two.cs", "using System;\n\nstatic class Two { public static int Is => Math.Abs(-2); }")
    first = exercise(fence("csharp check", TESTS)).replace("half", "half after=Two.cs").replace("/ 2", "/ Two.Is")
    quarter = "static class More { public static int Quarter(int x) => %s; }"
    answers = fence("csharp starter", quarter % "0") + fence("csharp solution", quarter % "Maths.Half(Maths.Half(x))")
    check = fence("csharp check", TESTS.replace("Maths.Half(4)", "More.Quarter(8)"))
    write(tmp_path, two, first, f":::exercise quarter after=half,Two.cs\nQuarter.\n{answers}{check}:::\n")
    assert check_course(tmp_path) == []
    version = load_course(tmp_path).lessons[0].exercises[1].versions[0]
    assert [step.id for step in version.steps] == ["", "half", "quarter"]
    assert version.starter.code.startswith("using System;\n\nstatic class More")


@pytest.mark.parametrize("after", ["half", "later", "Missing.cs", '""'])
def test_a_step_can_only_follow_what_is_above_it(tmp_path, after):
    whole = exercise(fence("csharp check", TESTS))
    write(tmp_path, whole.replace("half", f"half after={after}"), whole.replace("half", "later"))
    (problem,) = load_course(tmp_path).problems
    assert (problem.line, "is no earlier C# exercise" in problem.message) == (1, True)
