import re
from pathlib import Path

import pytest

from labkit import colours

MANUAL = (Path(__file__).parents[3] / "docs/authoring.md").read_text("utf-8")
FIGURE, DRAWING = (re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1] for language in ("md", "xml"))


def drawing(contents):
    return {"lessons/a.svg": f'<svg class="drawing" viewBox="0 0 340 50">\n{contents}\n</svg>'}


def test_the_manuals_figure_takes_the_themes_colours(show):
    files = {"lessons/figures/before.svg": DRAWING.encode("utf-16"), "lessons/figures/after.svg": "<svg/>"}
    page = show(FIGURE, files)
    assert page.figcaption.text.strip() == "Adding a tag moves the entity."
    assert page.select_one(".pictures > .drawing")["aria-label"] == "A zombie in the chunk of its archetype"
    assert page.rect["style"] == f"fill:{colours.css('red-soft')};stroke:{colours.css('red')}"
    assert page.path["marker-end"] == f"url(#{page.marker['id']})"
    assert page.select_one(".pictures > img")["src"] == "/files/lessons/figures/after.svg"


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("<script>bad()</script>", "<script>"),
        ("<style>p { bad: 1 }</style>", "<style>"),
        ('<foreignObject><p onclick="bad()"/></foreignObject>', "<foreignObject>"),
        ('<rect onload="bad()"/>', "'onload'"),
        ('<use href="javascript:bad()"/>', "'href'"),
        ('<rect fill="bleu"/>', "blue"),
        ('<rect fill="red;position:bad"/>', "no colour"),
        ("<text>a & bad</text>", "&amp;"),
    ],
)
def test_what_a_drawing_cannot_hold_is_reported_and_left_out(load, html, contents, words):
    course = load("![a](a.svg)", drawing(contents))
    (problem,) = course.problems
    assert (problem.path.name, problem.line) == ("a.svg", 2)
    assert words in problem.message
    assert "bad" not in html(course)


def test_a_figure_needs_a_picture(load):
    assert "above a picture" in load(":::figure\nWords\n:::").errors[0].message
