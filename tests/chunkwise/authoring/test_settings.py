"""What `course.toml` makes of a course: its parts, its borrowed lessons and its look."""

import pytest
from bs4 import BeautifulSoup
from coloraide import Color

from chunkwise.check import check_course
from chunkwise.course import bundled_course_dir, load_course
from chunkwise.render.site import Site

QUIZ = ":::quiz {}\nQ\n- [x] a\n- [ ] b\n:::\n"
WEEKS = {
    "lessons/part-1/week-2/10-ten.md": "# Ten",
    "lessons/part-1/week-2/02-one.md": "# Another one",
    "lessons/part-1/week-2/README.md": "[next](02-one.md)",
    "lessons/02-two.md": "# Two",
}


def part(*lessons, title="Week"):
    return f"[[parts]]\ntitle = {title!r}\nlessons = {list(lessons)!r}\n"


def outline(course):
    return [(part.title, [lesson.slug for lesson in part.lessons]) for part in course.parts]


@pytest.mark.parametrize("folder", ["part-1", "part-1/week-2/", "./lessons/Part-1"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_parts_order_lessons_and_publish_folders_at_any_depth(load, folder, encoding):
    settings = part("02-two.md", title="Über") + part(folder, title="B") + part(title="Empty")
    course = load(files=WEEKS | {"course.toml": settings.replace("\n", "\r\n").encode(encoding)})
    assert course.problems == ()
    assert outline(course) == [("Über", ["two"]), ("B", ["week-2", "part-1-week-2-02-one", "ten"]), ("", ["one"])]
    assert [lesson.number for lesson in course.lessons] == [1, 2, 3, 4, 5]


def test_every_file_that_is_not_published_is_named(load):
    course = load(files=WEEKS | {"pages/a/b/c.md": "C", "glossary/a/b/d.mdx": "D"})
    assert {problem.path.name for problem in course.problems} == {
        "10-ten.md",
        "02-one.md",
        "README.md",
        "c.md",
        "d.mdx",
    }
    assert course.errors == ()


@pytest.mark.parametrize(
    ("settings", "line", "severity", "words"),
    [
        ('id = "a"\ndescripton = "b"', 2, "warning", "'descripton' is not used. Did you mean 'description'?"),
        ('id = "a"\n[theme]\nx = 1', 2, "warning", "'theme' is not used"),
        (part("one") + 'logo = "a.png"', 4, "warning", "top of the file"),
        ('[packages]\nlanguage = "de"', 2, "warning", "top of the file"),
        (part("one") + "sumary = ''", 4, "warning", "Did you mean 'summary'?"),
        (part("one") + part("one"), 6, "warning", "already in the course"),
        (part("data-layuot"), 3, "error", "Did you mean 'data-layout'?"),
        (part("../pages"), 3, "error", "no lesson or folder"),
        ("\n[[parts]]\nlessons = []", 2, "error", "needs a title"),
        ("[parts]\ntitle = 'a'", 1, "error", "[[parts]]"),
        ('\naccent = "red; } body { display: none"', 2, "error", "not a colour"),
        ('\nlogo = "gone.png"', 2, "error", "no file"),
    ],
)
def test_a_faulty_setting_is_reported_at_its_line(load, settings, line, severity, words):
    (problem,) = load(files={"course.toml": settings}).problems
    assert (problem.path.name, problem.line, problem.severity) == ("course.toml", line, severity)
    assert words in problem.message


def test_a_bundled_lesson_brings_its_files_and_loses_links_to_what_was_left_out(write, load, html, monkeypatch):
    lent = (
        "[a](02-b.md) [c](03-c.md#x) [c](/lessons/c/) [p](../pages/p.md) [[cog]] ![i](i.png)\n\n:::table t.csv\n:::\n"
    )
    files = {"lessons/02-b.md": "# B", "lessons/03-c.md": "# C\n## X", "lessons/i.png": b"lent", "pages/p.md": "P"}
    files |= {"glossary/a.md": "### Cog\nTurns.", "t.csv": "Head\n[cell](lessons/03-c.md)"}
    bundled = write(files=files | {"lessons/04-a.md": lent + QUIZ.format("q section=c#x")})
    monkeypatch.setattr("chunkwise.course.load.bundled_course_dir", lambda: bundled)
    course = load(files={"course.toml": part("a", "b", "one"), "lessons/i.png": b"own"})
    assert course.problems == ()
    assert [lesson.bundled for lesson in course.lessons] == [True, True, False]
    page = BeautifulSoup(html(course), "html.parser")
    assert [link["href"] for link in page.select("a")] == ["/lessons/b/", "/glossary/#cog"]
    assert page.text.split()[:5] == ["a", "c", "c", "p", "cog"]
    assert {address: path.read_bytes() for address, path in course.files.items()} == {page.img["src"]: b"lent"}
    assert page.td.text == "cell"
    clash = write(QUIZ.format("q"), {"course.toml": part("one", "a")})
    assert ["duplicate ID 'q'" in problem.message for problem in check_course(clash)] == [True]


def test_each_bundled_lesson_can_be_taken_alone_and_is_in_a_part(tmp_path):
    for lesson in load_course(bundled_course_dir()).lessons:
        (tmp_path / "course.toml").write_text(part(lesson.slug))
        course = load_course(tmp_path)
        assert (course.problems, bool(lesson.part)) == ((), True), lesson.slug
        assert (course.lessons[0].terms, course.lessons[0].packages) == (lesson.terms, lesson.packages)


@pytest.mark.parametrize("colour", ["#8a1538", "yellow", "#fff", "black", "rgb(0 0 255 / 10%)"])
def test_any_accent_is_legible_in_both_themes(load, colour):
    accent = load(files={"course.toml": f'accent = "{colour}"'}).accent
    surfaces = {
        accent.light: ["#fff", "#f3f0e9", accent.light_soft],
        accent.dark: ["#111318", "#1c1f26", accent.dark_soft],
    }
    assert min(Color(text).contrast(each) for text, behind in surfaces.items() for each in behind) >= 4.5


def test_pages_show_the_logo_the_accent_and_the_parts(load, assets):
    settings = 'logo = "art/logo.png"\naccent = "#8a1538"\n' + part("one", title="<Week> 3")
    site = Site(load(files={"course.toml": settings, "art/logo.png": b"logo"}), assets, "/prefix/")
    home, lesson = (BeautifulSoup(site.get(address).body, "html.parser") for address in ("", "lessons/one/"))
    assert site.get(home.select_one(".brand img")["src"].removeprefix("/prefix/")).body == b"logo"
    assert "#8a1538" in home.style.string
    assert home.select_one(".part-header h3").text == lesson.select_one(".part-title").text == "<Week> 3"
    assert b"&lt;Week&gt; 3" in site.get("404.html").body
