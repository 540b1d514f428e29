"""Seeded nonsense gives a result or a located problem: never a crash, a hang, or markup that we did not write."""

import random
import re
from contextlib import suppress

import pytest

from chunkwise.course import load_course
from chunkwise.course.calc import CalcError, evaluate, format_number

PREFIXES = ["", "", "", "", "  ", "    ", "\t", "> ", "- ", "1. ", "- [x] ", "- [ ] ", "  > ", "[^a]: ", "## ", "### "]
LINES = [
    *(":::", ":::", ":::", "::::", ":::quiz q", "::::note", ":::note <x>", ":::tabs", ":::details", ":::exercise e"),
    *(":::quiz n type=number tolerance=1", ":::quiz o type=order", ":::lab x a='", ":::table t.csv", ":::lab", "::: ="),
    *("!!! note", "??? a", '=== "a"', "[!TIP]", "$$", "<div>", "</div>", "<svg >", "</svg>", ":::figure", "![](a)"),
    *("```", "```python check", "```python starter", "```python solution", "~~~ include=x:y", "```<x> file=", "---"),
    *(
        "",
        "",
        "",
        "| a | b |",
        "|---|---|",
        "|",
        "===",
        "Also: a",
        "Avoid:",
        "title: [",
        "+++",
        "<!--",
        "-->",
        "[a]: b",
    ),
]
WORDS = [
    *(
        "[[",
        "]]",
        "[[a]]",
        "[[a|*b]]",
        "|",
        "{calc}",
        "{calc}`1`",
        "`",
        "*",
        "**",
        "[",
        "]",
        "(",
        ")",
        "![",
        "](",
        "[^a]",
    ),
    *("<div>", "</div>", "<details>", "</details>", "<a href=#>", "</a>", "<video>", "</video>", "<h2>", "</h2>", "$"),
    *("<x>", "<kbd>", "</kbd>", "<!--", "-->", "\\", "%00", "../", "#", "é", "1", " ", " ", "word", "&#0;", "\u2028"),
]
ATOMS = ["0", "1", "9", "-1", "0.5", "1e308", "1e-320", "10**30", "True", "1j", "x", "[]", "[4, 8]", "''"]
FUNCTIONS = ["round", "min", "max", "sum", "sqrt", "log2", "ceil", "abs", "chunk_capacity", "chunk_count", ""]


def nonsense(chance):
    def line():
        text = chance.choice(LINES) if chance.random() < 0.6 else "".join(chance.choices(WORDS, k=chance.randint(1, 9)))
        return "".join(chance.choices(PREFIXES, k=chance.choice([0, 1, 1, 2]))) + text

    return "\n".join(line() for _ in range(chance.randint(1, 25)))


@pytest.mark.parametrize("seed", range(3))
def test_markdown(write, html, monkeypatch, tmp_path, seed):
    monkeypatch.setattr("chunkwise.course.load.bundled_course_dir", lambda: tmp_path)
    chance = random.Random(seed)
    files = {f"lessons/{number}.md": nonsense(chance) for number in range(250)}
    files |= {f"glossary/{number}.md": nonsense(chance) for number in range(50)} | {"t.csv": nonsense(chance)}
    course = load_course(root := write(files=files))
    for problem in course.problems:
        assert 1 <= problem.line <= files[problem.path.relative_to(root).as_posix()].count("\n") + 1
        assert "\n" not in problem.message
    bodies = [lesson.body for lesson in course.lessons] + [term.definition for term in course.glossary.terms.values()]
    for body in bodies:
        page = html(course, body)
        assert "<x" not in page
        for tag in ("div", "a", "span", "kbd", "li", "p", "details", "h2"):
            assert len(re.findall(f"<{tag}[ >]", page)) == page.count(f"</{tag}>")


def expression(chance, depth):
    if depth == 0:
        return chance.choice(ATOMS)
    parts = [expression(chance, chance.randrange(depth)) for _ in range(chance.randint(1, 2))]
    if chance.random() < 0.5:
        return f"{chance.choice(FUNCTIONS)}({', '.join(parts)})"
    return chance.choice(["+", "-", "*", "/", "//", "%", "**", "<<", " "]).join(parts)


def test_calc():
    chance = random.Random(1)
    results = []
    for _ in range(10_000):
        with suppress(CalcError):
            results.append(format_number(evaluate(expression(chance, 4))))
    assert len(results) > 500
    assert all(re.fullmatch(r"-?[\d,]+(\.\d+)?", result) for result in results)


def test_text_is_shown_unless_its_file_has_an_error(load, html):
    chance = random.Random(4)
    marks = [":::", ":::", ":::note", "::::details", "```", "", "", "|---|---|", "===", "---", "[^a]", "| a |", "<x>"]
    marks += ["<div>", "</div>", "!!! note", "[!TIP]", '=== "a"', "<video>", "</video>"]
    files = {}
    for number in range(400):
        lines = [chance.choice([*marks, *[f"word{line}."] * 6, f"a | b | word{line}."]) for line in range(10)]
        files[f"lessons/n{number}.md"] = "# T\n" + "\n".join(chance.choice(PREFIXES) + line for line in lines)
    course = load(files=files)
    faulty = {problem.path for problem in course.errors}
    sound = [lesson for lesson in course.lessons[1:] if lesson.path not in faulty]
    assert len(sound) > 30
    for lesson in sound:
        source = files[f"lessons/{lesson.path.name}"]
        assert set(re.findall(r"word\d", source)) <= set(re.findall(r"word\d", html(course, lesson.body))), source


@pytest.mark.parametrize(
    "flood", ["[" * 5000 + "]", "*a* " * 20_000, "- a\n" * 20_000, "|a|\n|-|\n" + "|a|\n" * 20_000], ids=range(4)
)
def test_a_flood_of_markup_is_refused_by_name_but_not_in_a_fence(load, monkeypatch, flood):
    load()  # The bundled glossary is read under the real limit.
    monkeypatch.setattr("chunkwise.course.rules.effort.MAX_STEPS", 20_000)
    (problem,) = load(f"# T\n\n{flood}").problems
    assert problem.line >= 3
    assert "limit of 20,000 steps" in problem.message
    assert load(f"# T\n\n```\n{flood}\n```").problems == ()
