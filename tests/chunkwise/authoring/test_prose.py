import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

TERMS = {"glossary/a.md": "### Widget\nA <T> part.\nAlso: gizmo\n\n### Battery\nStores charge.\n"}
LAB = "import os\n\n@decorated\ndef move(x):\n    return x\n\nclass Mover:\n    def step(self):\n        pass\n"


def test_terms_ignore_case_and_plurals_but_not_code(show):
    page = show("[[WIDGETS]], [[batteries]], [[gizmo|*other* words]], [[`Widget`]], `[[widget]]`", TERMS, "/prefix/")
    links = [(link["data-term"], link.decode_contents()) for link in page.select("a")]
    assert links == [
        ("widget", "WIDGETS"),
        ("battery", "batteries"),
        ("widget", "<em>other</em> words"),
        ("widget", "<code>Widget</code>"),
    ]
    assert page.a["href"] == "/prefix/glossary/#widget"
    assert page.a["data-definition"] == "A <T> part."


def test_a_term_inside_a_link_makes_no_second_link(show):
    page = show("[about [[widget]] and [[battery]]](https://example.org) [[1]](https://example.org/1)", TERMS)
    assert [link.text for link in page.select("a")] == ["about widget and battery", "[1]"]


def test_a_bar_in_a_term_or_in_code_does_not_split_a_table_cell(show):
    page = show("| A | B |\n|---|---|\n| [[widget|part]] | [[battery]] |\n| `a || b` | c |\n", TERMS)
    assert [cell.text for cell in page.select("td")] == ["part", "battery", "a || b", "c"]


def test_raw_html_stays_text_except_comments_and_harmless_pairs(load, html):
    course = load(
        "Baker<T> <script>x</script> <kbd>K</kbd> <kbd onclick=x> a<sub>1</sub><br> <sup>open <!-- gone -->\n\n"
        "<!--\n\n:::quiz gone\n-->kept\n\n<div>block</div>\n\n<!-- never closed"
    )
    page = BeautifulSoup(html(course), "html.parser")
    assert page.div.text.strip() == "block"
    assert [tag.name for tag in page.select("p *")] == ["kbd", "sub", "br"]
    for text in ("Baker<T>", "<script>x</script>", "<kbd onclick=x>", "<sup>open", "kept", "never"):
        assert text in page.text
    assert "gone" not in page.text


def test_markup_in_titles_labels_and_addresses_stays_text(load, html):
    markup = "<embed src=x onerror=y>"
    course = load(
        f"# T\n## {markup}\n:::details {markup}\nx\n:::\n:::tabs\n```<b> title='\"{markup}'\n{markup}\n```\n:::\n"
        f"[a](javascript:alert(1)) [b](https://example.org/\"x '\"{markup}')"
    )
    page = BeautifulSoup(html(course), "html.parser")
    assert not page.select("embed, b, [onerror], a[href^=javascript]")
    assert page.summary.text == page.h2.text == page.code.text == markup


def test_blocks_work_in_lists_and_quotations_and_nest(show):
    page = show(
        "- item\n  :::note\n  in a list\n  :::\n\n> :::warning Mind *this*\n> quoted\n> :::\n\n"
        "::::details More\n:::note\n```\n:::\n::::\n```\n:::\nafter\n::::\n\n:::note\n:::note\nsame length\n:::\n:::\n"
    )
    assert page.select_one("li .note p:last-child").text == "in a list"
    assert page.select_one("blockquote .warning .callout-title").text == "Mind this"
    assert page.select_one("details .note code").text == ":::\n::::"
    assert page.select_one("details > p").text == "after"
    assert "same length" in page.select_one(".note .note").text


def test_fences_are_highlighted_labelled_and_tabbed(show):
    page = show(":::tabs\n```cs outdated file=A.cs\nclass A {} // end\n```\n```python\nif a < b: pass\n```\n:::")
    assert [tab["data-label"] for tab in page.select(".tab")] == ["C# (outdated)", "Python"]
    assert page.select_one(".outdated .code-file").text == "A.cs"
    assert page.select_one(".code-outdated").text.startswith("Outdated")
    assert page.select_one(".c1").text == "// end"
    assert [code.text for code in page.select("code")] == ["class A {} // end", "if a < b: pass"]


def test_a_fence_includes_code_from_a_lab(show):
    page = show("```python include=my-lab:move,Mover.step\n```", {"labs/my_lab.py": LAB})
    assert page.code.text == "@decorated\ndef move(x):\n    return x\n\n\ndef step(self):\n    pass"


def test_a_fence_includes_csharp_from_a_lab(show):
    text = "namespace Game\n{\n    // A job.\n    [Marked]\n    struct Walk\n    {\n        int Step() => 1;\n    }\n}"
    files = {"labs/my_lab/__init__.py": LAB, "labs/my_lab/Walk.cs": text}
    page = show("```csharp include=my-lab:Walk.Step,Walk\n```\n```csharp include=my-lab:Walk.cs\n```", files)
    parts = "int Step() => 1;\n\n// A job.\n[Marked]\nstruct Walk\n{\n    int Step() => 1;\n}"
    assert [code.text for code in page.select("code")] == [parts, text.strip()]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_csv_table_has_markdown_cells_and_links_lessons(show, separator):
    rows = '\ufeffName,Hidden,Lesson\r\n"`a`",x,one\r\n,,\r\n[[widget]] [[battery]],y,later\r\n'.replace(",", separator)
    page = show("# One\n:::table data/t.csv columns=lesson,Name\nCaption\n:::", TERMS | {"data/t.csv": rows})
    cells = [cell.text for cell in page.select("th, td")]
    assert cells == ["Lesson", "Name", "Lesson\xa01", "a", "later", "widget battery"]
    assert page.select_one("td a").attrs == {"href": "/lessons/one/", "title": "One"}
    assert page.caption.text.strip() == "Caption"


FOREIGN = """\
---
layout: post
tags: [a, b]
date: 2020-01-02
author: {name: Someone}
---
Opening word01
===

Word02 *word03* **word04** ~~word05~~ <https://example.org/word06> [word07][ref] &amp; {{ word08 }} {% word09 %}

# Word10

3. word11
   - [x] word12

         word13

> word14[^a] and again[^a]

| word15 | word16 |
|:--|--:|
| word17 | word18 | word19 |

<details><summary>word20</summary>word21</details>

![word22](https://example.org/badge.svg)

```js {1,3}
word23
```

[ref]: https://example.org
[^a]: word24
[^unused]: word25
[^a]: word26
"""


def test_markdown_from_another_site_loses_no_text(load, html):
    course = load(FOREIGN)
    assert course.errors == ()
    assert course.lessons[0].title == "Opening word01"
    page = html(course).lower()
    assert [number for number in range(2, 27) if f"word{number:02}" not in page] == []
    assert "<h1" not in page
    assert "<img" not in page
    assert "layout" not in page


def test_plain_commonmark_renders_as_markdown_it_renders_it(load, html):
    text = 'a  \nb\\\nc *d* `e` [f](https://example.org "g")\n\n2. h\n3. i\n\n- j\n\n- k\n  > l\n\n***\n\n\\*m &copy;\n'
    assert re.sub(r"\s", "", html(load(text))) == re.sub(r"\s", "", MarkdownIt("js-default").render(text))


def test_types_and_calls_are_told_from_members(show):
    page = show("```csharp\nfloat3 Size;\nvar a = new Health { Value = b.Position }.Get<Speed>();\n```")
    assert [span.text for span in page.select(".nc")] == ["float3", "Health", "Speed"]
    assert [span.text for span in page.select(".nf")] == ["Get"]


def test_each_glossary_footnote_stands_under_its_term_with_an_anchor_of_its_own(load, html):
    def terms(*names):
        return "".join(f"### {name}\n\nMeaning.[^{name}]\n\n[^{name}]: About {name}.\n\n" for name in names)

    course = load("[[a]] [[b]] [[c]]", {"glossary/1.md": terms("a", "b"), "glossary/2.md": terms("c")})
    assert course.problems == ()
    anchors = []
    for term in course.glossary.terms.values():
        entry = BeautifulSoup(html(course, term.definition), "html.parser")
        reference, (note,) = entry.select_one("sup a"), entry.select("li")
        assert f"About {term.name}." in note.text
        assert (reference["href"], reference.text) == (f"#{note['id']}", f"[{note['value']}]")
        assert note.a["href"] == f"#{reference['id']}"
        anchors += [reference["id"], note["id"]]
    assert len(set(anchors)) == 6


def test_numbers_in_double_brackets_are_not_terms(show):
    assert show("rows[[0]] and [[1, 2]]").text.strip() == "rows[[0]] and [[1, 2]]"
