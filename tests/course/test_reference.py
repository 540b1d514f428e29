"""The pages to look things up in. `chunkwise check` runs their C#: these tests make sure that it is given all of it."""

import json
import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from support.lesson_rules import ROOT

from chunkwise.assets import load_assets
from chunkwise.check.plan import plan_trials
from chunkwise.course import load_course
from chunkwise.render.api_library import library
from chunkwise.render.site import Site

COURSE = load_course(ROOT)
ERRORS = COURSE.pages["errors"]
BEGINNERS = """CS0019 CS0020 CS0029 CS0103 CS0104 CS0120 CS0122 CS0136 CS0165 CS0200 CS0220 CS0246 CS0266 CS0315 CS0664
CS1061 CS1501 CS1612 CS1620 CS1654 CS1656 CS8132 CS8331 CS8332 CS8377 CS8773 EA0001 EA0004 EA0006 EA0007 EA0008 SGSG0002
SGFE001 SGJE0008 SGJE0010 SGJE0016 SGQC004 BC1016 BC1021 BC1028 BC1040 BC1042"""


@pytest.fixture(scope="module")
def site():
    return Site(COURSE, load_assets())


def page(site, address):
    return BeautifulSoup(site.get(address).body, "html.parser")


def other_site(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    course = load_course(folder)
    assert not course.problems
    return Site(course, load_assets(), "/class/")


def test_each_error_has_a_lesson_a_faulty_example_that_claims_it_and_a_mended_one_that_runs():
    tried = [trial.program for trial in plan_trials([ERRORS], [])]
    ends = {first: second.line for first, second in pairwise(ERRORS.headings)}
    entries = [heading for heading in ERRORS.headings if heading.level == 3]
    assert set(BEGINNERS.lower().split()) <= {entry.anchor for entry in entries}
    for entry in entries:
        lines = range(entry.line, ends.get(entry, 10**6))
        faulty, mended = (each.options for each in tried if each.line in lines)
        if entry.anchor[-1].isdigit():
            assert faulty["fails"] == entry.anchor.upper()
        else:
            assert faulty.keys() & {"throws", "prints"}, entry
        assert "run" in mended and not mended.keys() & {"fails", "throws"}, entry
        assert any(each.line in lines and "lessons/" in each.target for each in ERRORS.document.references), entry


def test_all_the_code_on_the_cheat_sheet_stands_in_a_fence_that_is_compiled():
    sheet = COURSE.pages["cheat-sheet"]
    compiled = "".join(trial.program.code for trial in plan_trials([sheet], []))
    spans = [span.content for token in sheet.body.tokens for span in token.children or () if span.type == "code_inline"]
    assert len(spans) > 60
    assert [span for span in spans if span.replace("<T>", "<") not in compiled] == []


def test_the_editor_is_told_of_every_code(site):
    explained = page(site, "labs/playground/").select_one("[data-explained]")["data-explained"].split()
    assert set(BEGINNERS.lower().split()) <= set(explained)


def test_the_api_gives_signatures_and_the_lessons_that_teach_them(site):
    index, entities = page(site, "api/"), page(site, "api/unity-entities/")
    items = {item.a["href"].removeprefix("/api/"): item for item in index.select(".api-index li")}
    assert len(items) == sum(map(len, library().values())) > 400
    for address, slug in {
        "unity-entities/#IComponentData": "data-layout",
        "unity-entities/#Baker": "baking",
        "unity-entities/#IJobEntity": "jobs",
        "unity-entities/#EntityCommandBuffer": "command-buffers",
        "unity-entities/#IEnableableComponent": "enableable-components",
        "unity-netcode/#IRpcCommand": "netcode",
    }.items():
        assert items[address].select_one(".taught-in")["href"] == f"/lessons/{slug}/", address
    assert items["unity-transforms/#Child"].code.text == "Parent"
    assert not items["system/#Random"].select(".taught-in")
    member = entities.find(id="SystemAPI.GetSingleton")
    assert member.a["href"] == "/lessons/queries-and-systems/"
    assert "static T GetSingleton<T>()" in member.find_next("pre").text
    assert len(site.get("api/").compressed()["gzip"]) < 50_000


def test_search_and_the_footer_lead_to_the_reference(site):
    addresses = {entry["address"] for entry in json.loads(site.get("search.json").body)}
    assert {"errors/#cs1612", "api/", "api/unity-entities/#SystemAPI"} <= addresses
    assert {"/errors/", "/api/", "/cheat-sheet/", "/unity-project/"} <= {
        link["href"] for link in page(site, "").select("footer a")
    }


WITH_CSHARP = {
    "lessons/01-one.md": "# One\n\n[An error](/errors/#cs1612), [the API](/api/).\n\n```csharp\nint x;\n```\n"
}


def test_another_course_with_csharp_gets_errors_and_the_api_without_links_to_lessons_that_it_lacks(tmp_path):
    site = other_site(tmp_path, WITH_CSHARP)
    errors = page(site, "errors/")
    assert errors.find(id="cs1612")
    assert not errors.select("article a[href*='lessons/']")
    assert page(site, "api/").find("a", href="/class/api/unity-entities/#Entity")


def test_a_page_of_that_name_comes_first_and_a_course_without_csharp_has_neither(tmp_path_factory):
    own = {"pages/api.md": "# Our API\n", "pages/errors.md": "# Our errors\n\n## CS1612\n"}
    site = other_site(tmp_path_factory.mktemp("own"), WITH_CSHARP | own)
    assert [page(site, address).h1.text for address in ("api/", "errors/")] == ["Our API", "Our errors"]
    assert not site.get("api/unity-entities/")
    site = other_site(tmp_path_factory.mktemp("plain"), {"lessons/01-one.md": "# One\n"})
    assert not site.get("api/") and not site.get("errors/")
    assert not re.search(rb'"api/', site.get("search.json").body)
