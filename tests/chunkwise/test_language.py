"""Every word of the interface is a message, and every message has its German."""

import re

import pytest
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from jinja2 import Environment, nodes

from chunkwise.course import load_course
from chunkwise.language import CATALOGUES
from chunkwise.language.sources import SITE, find_messages
from chunkwise.render.site import Site

UPDATE = "Run `python -m chunkwise.language`, and translate what it lists."


def catalogue(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id and not message.fuzzy}


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def test_the_catalogues_have_every_message_and_german_translates_each():
    messages = {message.id for message in find_messages() if message.id}
    assert {"Footnotes", "Skip to the content", "Not quite.", "due"} <= messages  # One from each kind of source.
    german = catalogue("de")
    assert messages ^ catalogue("en").keys() == messages ^ german.keys() == set(), UPDATE
    assert [english for english, translated in german.items() if not all(forms(translated))] == [], UPDATE
    for english, translated in german.items():
        for pair in zip(forms(english), forms(translated), strict=True):
            before, after = (sorted(re.findall(r"\{\w*\}?|<[^>]*>", each)) for each in pair)
            assert before == after, english


def test_no_template_has_words_outside_a_message():
    bare = []
    for path in (SITE / "chunkwise/templates").rglob("*.html"):
        tree = Environment().parse(
            re.sub(r"(?s)\{% (macro common|set range).*?\{%-? end\w+ %\}", "", path.read_text("utf-8"))
        )
        page = BeautifulSoup("0".join(node.data for node in tree.find_all(nodes.TemplateData)), "html.parser")
        for code in page.select("pre"):
            code.clear()
        labels = [
            tag.get(name, "") for tag in page(True) for name in ("aria-label", "title", "placeholder", "label", "alt")
        ]
        texts = [re.sub(r"\b(Python|HTML|SystemAPI\.\w+)\b", "", text) for text in (*page.stripped_strings, *labels)]
        bare += [(path.name, text) for text in texts if re.search("[A-Za-z]{2}", text)]
    assert bare == []


def test_no_script_has_a_sentence_outside_a_message():
    """A thrown `Error` or a line for the console is for developers, unless it is a message already."""
    bare = []
    for path in (SITE / "web").rglob("*.ts"):
        source = re.sub(
            r"(?s)/\*.*?\*/|(?<!:)//[^\n]*|(new (Range)?Error|console\.\w+)\([^\n]*", "", path.read_text("utf-8")
        )
        source = re.sub(r'\b(_|ngettext)\((\s*"[^"]*",?)+', "", source)
        bare += [
            (path.name, text) for text in re.findall(r'(?<=[ (\[])["`]([A-Z][a-z]+(?: [a-z][^"`]*|[.…]))["`]', source)
        ]
    assert bare == []


@pytest.fixture
def course_in(tmp_path):
    def course_in(language, own=None):
        for name, text in {"lessons/1-a.md": "# A\n> [!TIP]\n> B", "course.toml": f'\nlanguage = "{language}"'}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        if own:
            (tmp_path / "locale").mkdir()
            (tmp_path / f"locale/{language}.po").write_bytes(own)
        return load_course(tmp_path)

    return course_in


def lesson(course, assets):
    return BeautifulSoup(Site(course, assets).get("lessons/a/").body, "html.parser")


@pytest.mark.parametrize(
    ("language", "tag", "words"),
    [
        ("de", "de", ["Etwa 1 Minute", "Tipp"]),
        ("DE_ch", "DE-ch", ["Etwa 1 Minute", "Tipp"]),
        ("en-GB", "en-GB", ["About 1 minute", "Tip"]),
    ],
)
def test_a_page_is_in_the_courses_language(course_in, assets, language, tag, words):
    course = course_in(language)
    page = lesson(course, assets)
    assert (course.problems, page.html["lang"]) == ((), tag)
    assert [each.text for each in page.select(".facts, .callout-title")] == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_course_may_bring_its_own_catalogue(course_in, assets, encoding):
    english = (CATALOGUES / "en.po").read_text("utf-8")
    for message, french in (("Tip", "<Idée>"), ("Lesson {number} of {total}", "Leçon {numéro}")):
        english = english.replace(f'msgid "{message}"\nmsgstr ""', f'msgid "{message}"\nmsgstr "{french}"')
    course = course_in("fr", english.replace("\n", "\r\n").encode(encoding))
    assert [(each.severity, "'{numéro}'" in each.message) for each in course.problems] == [("warning", True)]
    shown = lesson(course, assets).select(".page-header .eyebrow, .callout-title")
    assert [each.text for each in shown] == ["Lesson 1 of 1", "<Idée>"]


@pytest.mark.parametrize(
    ("language", "own", "severity", "words"),
    [
        ("pl", None, "warning", "locale/pl.po"),
        ("German", None, "error", '"de"'),
        ("fr", b"\nnonsense", "error", "not a valid"),
    ],
)
def test_a_language_that_cannot_be_used_is_reported(course_in, language, own, severity, words):
    (problem,) = course_in(language, own).problems
    assert (problem.line, problem.severity) == (2, severity)
    assert words in problem.message
