"""Markdown as people write it for GitHub, MkDocs, Docusaurus and mdBook: it works, or it gets a warning."""

import asyncio
import random

import httpx
import pytest
from bs4 import BeautifulSoup

from chunkwise import create_app
from chunkwise.render.site import Site

FILES = {f"lessons/{name}": "0123456789" for name in ("a b.png", "walk.mp4", "walk.webm", "walk.de.vtt", "hum.mp3")}
WATCH = "https://www.youtube.com/watch?v=abcdefghijk"


@pytest.mark.parametrize(
    ("lesson", "selector", "text"),
    [
        (r"For $t = \frac{1}{f}$ s", "p > math[display=inline] mfrac", "1f"),
        ("$$\np_{n+1} \\cdot v\n$$", "div.maths math[display=block]", "pn+1·v"),
        ("So\n$$ a < b $$\nholds", "p .maths math[display=block]", "a<b"),
        ("```math\nx^2\n```", ".maths msup", "x2"),
        (r"$`x_1`$, \(y^2\) and \[1\]", "p:has(msub):has(msup)", "x1, y2 and [1]"),
        ("$$\n\\begin{aligned} a &= b \\\\ c &= d \\end{aligned}\n$$", "mtr + mtr", "c=d"),
        (r"$\text{<b>&}$", "mtext", "<b>&"),
        ("One costs $5, two $10, or $5-$8.", "p:not(:has(*))", "One costs $5, two $10, or $5-$8."),
        (r"Pay $5, see `a$b`, $HOME/$USER or \$x\$", "p:not(:has(math))", "Pay $5, see a$b, $HOME/$USER or $x$"),
        *((f"> [!{kind}]\n> Body", ".callout", f"{kind.title()} Body") for kind in ("NOTE", "TIP", "IMPORTANT")),
        *((f"- > [!{kind}]\n  > Body", "li .warning", f"{kind.title()} Body") for kind in ("WARNING", "caution")),
        ('!!! tip "Keep it"\n\n    Split **cold**.', ".tip:has(strong)", "Keep it Split cold."),
        ("!!! bug\n    One\n\n    !!! mine\n        Two", ".danger > .note", "Mine Two"),
        ('??? note "Why?"\n    Bits.', "details:not([open])", "Why? Bits."),
        ("???+ example\n    Bits.", "details[open]", "Example Bits."),
        ('=== "pip"\n\n    *One*\n\n=== "uv"\n    Two\n\nAfter', "details[open] + details", "uv Two"),
        ("!!!!! and", "p", "!!!!! and"),
        (":::danger\nBody\n:::", ".danger", "Danger Body"),
        (":::warning[Sync *point*]\nBody\n:::", ".callout-title", "Sync point"),
        ("<details>\n<summary>Hint</summary>\n\n- **a**\n</details>\n\nAfter", "details:has(li):has(strong)", "Hint a"),
        ("<details open><summary><b>S</b></summary>Body</details>", "details[open] > summary + p", "Body"),
        ('<p align="center"><IMG SRC="a b.png" alt=A width=300></p>', 'p[align] img[width="300"][alt=A]', ""),
        ('![A](a%20b.png){ width="50%" }', 'img[width="50%"][src="/files/lessons/a%20b.png"]', ""),
        ("<table>\n<tr><td colspan=2>*a*</td></tr>\n</table>", ".table-scroll td[colspan] > em", "a"),
        ("| a |\n|---|\n| <ul><li>b</li></ul> |", "td li", "b"),
        ("# T\n## Moving {#go}\n[a](#go)", "h2#go", "Moving"),
        ('# T\n<h2 align="center">Far away</h2>\n\n[a](#far-away)', "h2#far-away", "Far away"),
        ('<a id="x"></a> <a name=y /> <a name="z">\n[a](#x) [b](#y) <a href="#z">c</a>', "p:has(#x):has(#y) #z", ""),
        ("- [x] Done\n- [ ] Not", "li:has([checked]) + li:has(input:not([checked]))", "Not"),
        ("See https://example.org/a_b.", "a[href='https://example.org/a_b']", "https://example.org/a_b"),
        ("Or (www.example.org), now", "a[href='http://www.example.org']", "www.example.org"),
        ("~Old~ <del>older</del> ~5 to ~10 ms", "p:has(s):has(del)", "Old older ~5 to ~10 ms"),
        ("Baker<T>, Pair<A, B>, List<Table>, Vec<i>", "p:not(:has(*))", "Baker<T>, Pair<A, B>, List<Table>, Vec<i>"),
        (
            '<figure>\n<svg viewBox="0 0 9 9">\n\n<text>a</text></svg>\n<figcaption>b</figcaption></figure>',
            "figure",
            "a b",
        ),
        ("```mermaid\ngraph LR\n  A --> B\n```", "mermaid-diagram", "graph LR A --> B"),
        ("![Walking](walk.mp4)", "video[controls]:has(source[src$='walk.mp4']) track[srclang=de]", ""),
        ('<video>\n<source src="walk.mp4">\n<source src="walk.webm">\nOld</video>', "video:has([src$=webm])", "Old"),
        ('<video src="walk.mp4"><track src="walk.de.vtt" label="D"></video>', "track[label=D][src^='/files']", ""),
        ("![Hum](hum.mp3)", "audio[controls][aria-label=Hum]", "Hum"),
        (
            '<iframe title="Talk" src="https://www.youtube.com/embed/abcdefghijk"></iframe>',
            f"[href='{WATCH}'] span",
            "Talk",
        ),
        (f"[![Talk](https://img.youtube.com/vi/0.jpg)]({WATCH})", ".link-card", "Talk youtube.com"),
        (WATCH, ".link-card span", WATCH),
        ('<video src="https://example.org/a.mp4"></video>', ".link-card small", "example.org"),
    ],
)
def test_it_works(show, lesson, selector, text):
    (found,) = show(lesson, FILES).select(selector)
    assert "".join(found.text.split()) == "".join(text.split())


@pytest.mark.parametrize(
    "link", ["b/", "b", "b/README.html", "../b/", "/docs/b/", "02_b/03_c.html", "b/c", "02_b/03_c/#x"]
)
def test_links_in_other_sites_ways_find_their_lesson(show, link):
    files = {"lessons/02_b/README.md": "B", "lessons/02_b/03_c.md": "# C\n## X"}
    page = show(f"[a]({link})", files | {"course.toml": "[[parts]]\ntitle = 'P'\nlessons = ['one', '02_b']"})
    assert page.a["href"].removesuffix("#x") == ("/lessons/c/" if "c" in link.replace("docs", "") else "/lessons/b/")


def test_a_course_may_allow_broken_links(load, html):
    course = load("[words](gone.md)", {"course.toml": "allow_broken_links = true"})
    assert [problem.severity for problem in course.problems] == ["warning"]
    assert html(course) == "<p><span>words</span></p>\n"


@pytest.mark.parametrize(
    ("lesson", "line", "words"),
    [
        ("```cs\nint a;\n{{#include ../a.cs}}\n```", 3, "include"),
        ('a\n--8<-- "parts/setup.md"', 2, "include"),
        ("a <b\nid=x>b</b> $c\nd$\n{{< youtube a >}}", 4, "shortcode"),
        ("{% include a.html %}", 1, "include"),
        ("import Tabs from '@theme/Tabs';", 1, "MDX"),
        ('<div>\n<Chart kind="bar" />\n</div>', 2, "tag that is not allowed"),
        ("a\n\n<details>\n\nb", 3, "no partner"),
        ("<script>a</script>", 1, "not allowed"),
        ("Text\n{: .lead }", 2, "attributes"),
        ("Good :thumbsup:", 1, "emoji"),
        ("```{note}\na\n```", 1, "another tool's block"),
        ("a\n\n    <img src=a.png>", 3, "indentation"),
        ("a\n$\\frac{1}{$", 2, "not valid TeX"),
        ("$\\zzzz{a}$", 1, "'\\zzzz' is not known"),
        ("---\nminutes: 3\ntitle: Pitfall #2 is it\n---", 3, "Put it in quotes"),
        ("a\nKażda".encode("cp1250"), 2, "read as Windows-1252"),
        ("A チャンク".encode("shift-jis"), 1, "Save it as UTF-8"),
    ],
)
def test_it_gets_a_warning_at_its_line(load, lesson, line, words):
    (problem,) = load(lesson).problems
    assert (problem.line, problem.severity) == (line, "warning")
    assert words in problem.message


@pytest.mark.parametrize("check", ["", "# To do\npass\n", 'import math\n"""Later."""\n'])
def test_an_empty_check_stops_the_build(load, check):
    lesson = f":::exercise e\nTask\n```python starter\n```\n```python solution\n```\n```python check\n{check}```\n:::"
    assert [(problem.line, "is empty" in problem.message) for problem in load(lesson).errors] == [(7, True)]


def test_no_script_handler_or_other_origin_gets_through(load, html):
    chance = random.Random(1)
    tags = ["a", "img", "video", "source", "track", "iframe", "div", "details", "td", "h2", "svg", "script", "math"]
    addresses = ["javascript:x()", " JaVa&#9;Script&colon;x()", "data:text/html,x", "vbscript:x", "//example.org/a"]
    extras = ["onclick=x()", "style='color:red'", "title='\"><script>'", "srcdoc=x", "id='\" onfocus=\"x()'"]

    def element():
        tag, name = chance.choice(tags), chance.choice(["href", "src", "poster"])
        inner = element() if chance.random() < 0.5 else rf"$\href{{{chance.choice(addresses)}}}{{a}}$"
        gap = chance.choice(["", "\n", "\n\n"])
        return f'<{tag} {name}="{chance.choice(addresses)}" {chance.choice(extras)}>{gap}{inner}{gap}</{tag}>'

    files = {f"lessons/n{number}.md": f"# T\n\n{element()}\n\n{element()}" for number in range(300)}
    course = load(files=files)
    found = [tag for each in course.lessons for tag in BeautifulSoup(html(course, each.body), "html.parser")(True)]
    assert {"a", "div", "details", "math"} <= {tag.name for tag in found}
    for tag in found:
        assert tag.name not in ("script", "iframe")
        assert not [name for name in tag.attrs if name.startswith("on") or name in ("srcdoc", "poster")]
        assert "red" not in tag.get("style", "")
        assert tag.get("href", "/").startswith("/")
        assert tag.name == "img" if "src" in tag.attrs else True
        assert tag.get("src", "data:").startswith("data:")


@pytest.mark.parametrize(("opening", "closing"), [("<video>", "</video>"), ("<div>\n", "</div>\n"), ("${", "}$")])
def test_deep_nesting_loses_no_word(load, html, opening, closing):
    assert "core" in html(load(f"{opening * 2000}core{closing * 2000}"))


def test_a_recording_is_served_in_ranges(write, assets):
    transport = httpx.ASGITransport(create_app(write("![a](walk.mp4)", FILES)))

    def get(address, **options):
        return asyncio.run(transport.handle_async_request(httpx.Request("GET", f"http://site{address}", **options)))

    reply = get("/files/lessons/walk.mp4", headers={"Range": "bytes=2-4"})
    assert (reply.status_code, asyncio.run(reply.aread()), reply.headers["Content-Range"]) == (
        206,
        b"234",
        "bytes 2-4/10",
    )
    assert reply.headers["Cross-Origin-Embedder-Policy"] == "require-corp"
    assert get("/files/lessons/walk.de.vtt").headers["Content-Type"].startswith("text/vtt")
    assert get("/files/lessons/hum.mp3").status_code == 404


def test_only_a_course_with_a_diagram_holds_mermaid(load, assets):
    address = f"assets/{assets['mermaid.js'].file}"
    assert Site(load(), assets).get(address) is None
    assert Site(load("```mermaid\ngraph LR\n```"), assets).get(address)
