"""Files as people save them, and nothing from outside the course."""

import codecs
import unicodedata

import pytest

from chunkwise.course import load_course

CLEAN = """\
---
title: Café “one”
---

Two lines
of prose – naïve.

:::quiz q
Which?

- [x] a
  > Why.
- [ ] b
:::

```python
x = 1
```
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.replace("  >", "\t>"),
        CLEAN.replace(":::quiz", "::: Quiz"),
        CLEAN.replace("  > ", "\xa0\xa0>\xa0").replace("- [", "-\xa0[").replace("quiz q", "quiz\xa0q"),
        CLEAN.rstrip(),
        "\n" + CLEAN,
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=range(14),
)
def test_a_saved_file_gives_the_result_of_the_clean_one(load, html, saved):
    def result(course):
        (lesson,) = course.lessons
        options = [(option.content, option.correct, option.reason) for option in lesson.quizzes[0].options]
        return course.problems, lesson.title, html(course), options

    assert result(load(saved)) == result(load(CLEAN))


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("このチャンクは、".encode("shift-jis"), "encoding"),
        ("text".encode("utf-16")[:-1], "UTF-8"),
        ("text".encode("utf-16-le"), "UTF-8"),
        (b"PK\x03\x04\x00\x00 a word processor's file", "binary"),
    ],
)
def test_a_file_that_cannot_be_read_for_sure_is_refused(load, saved, words):
    (problem,) = load(saved).errors
    assert words in problem.message


@pytest.mark.parametrize("name", ["lessons/01-one.md", "course.toml", "t.csv"])
def test_windows_1252_is_read_with_a_warning(load, html, name):
    files = {"lessons/01-one.md": CLEAN + ":::table t.csv\n:::", "course.toml": 'title = "Café"', "t.csv": "Naïve\n1"}
    clean, saved = load(files=files), load(files=files | {name: files[name].encode("cp1252")})
    assert (saved.title, html(saved)) == (clean.title, html(clean))
    assert [(each.path, "Windows-1252" in each.message) for each in saved.problems] == [(saved.root / name, True)]


def test_lessons_are_in_natural_order_without_backups(load):
    names = ["10-ten.md", "2 Café au lait.MD", "3.md", ".#x.md", "#x.md#", "x.md~", "x.md.bak", "._x.md", "~$x.md"]
    course = load(files={f"lessons/{name}": "Text" for name in names})
    assert course.problems == ()
    assert [(lesson.number, lesson.slug) for lesson in course.lessons] == list(
        enumerate(["one", "cafe-au-lait", "3", "ten"], 1)
    )


def test_links_and_images_work_as_on_github_and_under_a_prefix(show):
    page = show(
        "[a](02-baking.md#prefabs-1) [b](../pages/more.md) [c](/labs/) [d](../baking/) [e](<é f.png>) ![g](é%20f.png)",
        {"lessons/02-baking.md": "# B\n## Prefabs\n## Prefabs", "pages/more.md": "M", "lessons/e\u0301 f.png": b""},
        "/prefix/",
    )
    image = "/prefix/files/lessons/%C3%A9%20f.png"
    assert [link["href"] for link in page.select("a")] == [
        "/prefix/lessons/baking/#prefabs-1",
        "/prefix/more/",
        "/prefix/labs/",
        "/prefix/lessons/baking/",
        image,
    ]
    assert page.img["src"] == image


@pytest.mark.parametrize(
    "lesson",
    [
        "![a](../../secret.png)",
        "[a](/../secret.png)",
        "[a](..%2F..%2Fsecret.png)",
        "[a](..\\\\..\\\\secret.png)",
        "![a](link.png)",
        "![a](folder/secret.png)",
        "[a](../.env)",
        "[a](to-hidden.txt)",
        ":::table ../../secret.png\n:::",
        ":::table link.png\n:::",
    ],
)
def test_nothing_outside_the_course_or_hidden_in_it_is_served(write, html, tmp_path, lesson):
    (tmp_path / "secret.png").write_text("classified")
    root = write(lesson, {".env": "classified"})
    (root / "lessons/link.png").symlink_to(tmp_path / "secret.png")
    (root / "lessons/folder").symlink_to(tmp_path)
    (root / "lessons/to-hidden.txt").symlink_to(root / ".env")
    course = load_course(root)
    assert course.files == {}
    assert ["never served" in problem.message for problem in course.problems] == [True]
    assert "classified" not in html(course)


@pytest.mark.parametrize(
    "link", ["lessons/2-x.md", "pages/x.md", "glossary/x.md", "labs/x.py", "labs/mine/data.csv", "course.toml"]
)
def test_a_source_file_that_links_out_of_the_course_is_not_read(write, tmp_path, link):
    (tmp_path / "outside").write_text('title = "classified"')
    root = write(files={"labs/mine/__init__.py": ""})
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(tmp_path / "outside")
    course = load_course(root)
    assert [problem.path for problem in course.errors] == [root / link]
    assert "classified" not in repr(course)


@pytest.mark.parametrize("link", ["lessons/2-x.md", "labs/x.py"])
def test_a_link_to_itself_is_reported(write, link):
    root = write(files={"labs/mine/__init__.py": ""})
    (root / link).symlink_to(root / link)
    assert [problem.path for problem in load_course(root).errors] == [root / link]


def test_a_term_is_linked_by_githubs_anchor_too(show):
    page = show("[[Cog.Tooth]] [a](../glossary/a.md#cogtooth)", {"glossary/a.md": "### Cog.Tooth\nA tooth."})
    assert [link["href"] for link in page.select("a")] == ["/glossary/#cog-tooth"] * 2
