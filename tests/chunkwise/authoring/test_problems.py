"""Each mistake is reported at its line, with its cause and its fix."""

import pytest

OPTIONS = "Q\n- [x] a\n- [ ] b\n:::\n"
FILES = {"lessons/02-two.md": "# Two\n## Prefabs", "labs/mine.py": "def move(): ...", "t.csv": "A,B\n1,2"}
FENCES = "Task\n```python starter\n```\n```python solution\n```\n"


@pytest.mark.parametrize(
    ("lesson", "line", "words"),
    [
        ("a\n`b\nc` <!--\n--> [[zzzz]]", 4, "unknown term 'zzzz'"),
        ("---\ntitle: T\n---\n\n| a |\n|---|\n| [[zzzz]] |", 7, "unknown term"),
        ("\n:::lab mien\n:::", 2, "Did you mean 'mine'?"),
        (":::lab\n:::", 1, "has no name"),
        (":::lab mine label=two words\n:::", 1, "'words' is out of place"),
        (':::lab mine label="two\n:::', 1, "never closed"),
        (":::lab mine a=1 a=2\n:::", 1, "given twice"),
        (":::quizz q\n:::", 1, "Did you mean 'quiz'?"),
        (f":::quiz q typ=text\n{OPTIONS}", 1, "Did you mean 'type'?"),
        (f":::quiz q type=nubmer\n{OPTIONS}", 1, "Did you mean 'number'?"),
        (f":::quiz q rev=x\n{OPTIONS}", 1, "whole number"),
        (f":::quiz q tolerance=1\n{OPTIONS}", 1, "type=number"),
        (f"## Early\n:::quiz q section=erly\n{OPTIONS}", 2, "Did you mean 'early'?"),
        (f":::quiz q section=two#prefab\n{OPTIONS}", 1, "Did you mean 'prefabs'?"),
        (f":::quiz q\n{OPTIONS}:::quiz q\n{OPTIONS}", 6, "duplicate ID 'q': 01-one.md:1"),
        (f":::quiz <b>\n{OPTIONS}", 1, "cannot be a name"),
        (":::quiz q\nQ\n- [ ] a\n- [ ] b\n:::", 1, "no right answer"),
        (":::quiz q\n- [x] a\n- [ ] b\n:::", 1, "no question"),
        (":::quiz q\nQ\n- [x] a\n- [] b\n:::", 4, "no box"),
        (":::quiz q\nQ\n- [x] a\n- [ ]\n:::", 4, "empty"),
        (":::quiz q type=number\nQ\n- [x] 1,5\n:::", 3, "not a number"),
        (":::quiz q type=number tolerance=1\nQ\n- [x] 5\n- [ ] 6\n:::", 4, "would be accepted"),
        (":::quiz q type=text\nQ\n- [x] A\n- [ ] a\n:::", 4, "ignore case"),
        (":::quiz q type=order\nQ\n1. a\n:::", 1, "two or more"),
        (f":::exercise e\n{FENCES}:::", 1, "has no check"),
        (f":::exercise e\n{FENCES}```python check\nf()\n```\n```python wrogn\n```\n:::", 10, "Did you mean 'wrong'?"),
        ("a\n\n:::note\nb", 3, "unclosed"),
        (f":::note\nb\n\n:::quiz q\n{OPTIONS}", 1, "before the next block, at line 4"),
        ("a\n:::\n", 2, "closes no block"),
        (":::tabs\n```\n```\nprose\n:::", 4, "code fences only"),
        ("\n{calc}`1/0`", 2, "divides by zero"),
        ("[a](02-two.md#prefab)", 1, "Did you mean 'prefabs'?"),
        ("[a](02-tow.md)", 1, "Did you mean '02-two.md'?"),
        ("[a](/lessons/twoo/)", 1, "Did you mean '/lessons/two/'?"),
        ("[a](#nowhere)", 1, "no anchor"),
        ("[a](/glossary/#zzzz)", 1, "no anchor"),
        ("![a](gone.png)", 1, "broken image"),
        ("```python include=mine:mvoe\n```", 1, "Did you mean 'move'?"),
        ("```cs file=../A.cs\n```", 1, "plain file name"),
        ("```cs file=A.cs\n```\n```cs file=A.cs\n```", 3, "also at line 1"),
        (":::table t.csv columns=C\n:::", 1, "no column 'c'"),
        ("---\ndraft: false\ntitle: Jobs: a primer\n---", 3, "quotes"),
        ("---\ntitle: T\ndraft: perhaps\n---", 3, "true or false"),
        ("---\ntitle: T\n\nText", 1, "never closed"),
        ("> " * 21 + "deep", 1, "limit of 20"),
    ],
)
def test_error(load, html, lesson, line, words):
    course = load(lesson, FILES)
    (problem,) = course.problems
    assert (problem.path.name, problem.line, problem.severity) == ("01-one.md", line, "error")
    assert words in problem.message
    html(course)  # Watch mode still renders a broken lesson.


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("---\ntitel: T\n---", "Did you mean 'title'?"),
        ("```cs outdate\n```", "Did you mean 'outdated'?"),
        ("```cs\nnever closed", "unclosed"),
        ("![a](my picture.png)", "%20"),
        ("{calc} `1`", "backticks"),
        ("", "empty"),
        ("::note", "three colons"),
    ],
)
def test_warning(load, lesson, words):
    (problem,) = load(lesson).problems
    assert problem.severity == "warning"
    assert words in problem.message


def test_all_problems_come_in_one_run_in_order(load):
    files = {"lessons/2-one.md": "{calc}`x`", "course.toml": 'id = "a"\ntitle = b\n', "pages/labs.md": "Taken"}
    course = load("[[zzzz]]\n\n:::nope\n:::\n", files)
    places = [f"{problem.path.name}:{problem.line}" for problem in course.problems]
    assert places == ["course.toml:2", "01-one.md:1", "01-one.md:3", "2-one.md:1", "2-one.md:1", "labs.md:1"]
    assert str(course.problems[0]).startswith(f"{course.root / 'course.toml'}:2: error: ")


def nested(depth):
    fences = [":" * (depth + 2 - level) for level in range(depth)]
    return "".join(f"{fence}note\n" for fence in fences) + "core\n" + "\n".join(reversed(fences))


def test_limits_are_named(load, html):
    assert "core" in html(deepest := load(nested(20)))
    assert deepest.problems == ()
    for depth in (21, 300):
        assert ["limit of 20" in problem.message for problem in load(nested(depth)).problems] == [True]
    assert "limit of 2 MB" in load("a" * (2 * 1024 * 1024 + 1)).problems[0].message
    assert "limit of 2,000" in load(files={f"lessons/{n}.md": "" for n in range(2000)}).problems[0].message
