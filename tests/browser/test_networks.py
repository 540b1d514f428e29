"""A built course on a host that compresses nothing, behind networks that misbehave."""

import re
import zipfile
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support.browser import allow_errors
from support.courses import copy_sample
from support.networks import hosted

from chunkwise.build import build_site

LAB = "/labs/archetype/"
_FAILED_REQUESTS = "Failed to load|ERR_|MIME type|fetching the script"
_CSHARP_LAB = """import labkit.csharp
import minidots.csharp
from labkit import Lab

class Sharp(Lab):
    def draw(self, picture):
        picture.describe("C# is here.")
"""
_PRACTICE = """# Practice

:::exercise late
Import a part of the engine that is downloaded when it is needed.

```python starter
import minidots.baking
```

```python solution
done = True
```

```python check
assert done
```
:::
"""


@pytest.fixture(scope="module")
def site(assets, tmp_path_factory):
    course = copy_sample(tmp_path_factory.mktemp("networks"))
    (course / "labs").mkdir()
    (course / "labs/sharp.py").write_text(_CSHARP_LAB)
    (course / "lessons/04-practice.md").write_text(_PRACTICE)
    build_site(course, course.parent / "out")
    return course.parent / "out"


@pytest.fixture
def visit(site, open_page):
    """`visit(address, fault, pattern)` gives a new reader's page, and the network that it came over."""
    with ExitStack() as stack:

        def visit(address, *fault, **options):
            network, page = stack.enter_context(hosted(site)), open_page(reduced_motion="reduce", **options)
            if fault:
                network.spoil(*fault)
                allow_errors(page, _FAILED_REQUESTS)
            page.goto(network.url + address, wait_until="commit")
            return page, network

        yield visit


def expect_live(page):
    page.locator("[data-lab]").scroll_into_view_if_needed()
    expect(page.locator("[data-lab]")).to_have_attribute("data-state", "live")


def retry_lab(page, network):
    network.mend()
    page.locator(".lab-failure").get_by_role("button").click()
    expect_live(page)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value


def test_going_live_takes_at_most_9_mb_and_leaves_csharp_alone(visit):
    page, network = visit(LAB, service_workers="block")
    expect_live(page)
    print(f"live on a plain host: {sum(size for _, size in network.sent):,} bytes")
    assert sum(size for _, size in network.sent) <= 9_000_000, network.sent
    assert [address for address, _ in network.sent if "csharp" in address or "-rare-" in address] == []


def test_the_service_worker_unpacks_the_interpreters_script(visit):
    page, network = visit("/")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(network.url + LAB)
    expect_live(page)
    assert [address[-3:] for address, _ in network.sent if "pyodide-core" in address] == [".gz"]


def test_a_sign_in_page_is_named_as_the_cause_and_retry_gets_past_it(visit):
    page, network = visit("/labs/sharp/", "sign_in", r"\.gz$", service_workers="block")
    failure = page.locator(".lab-failure")
    expect(failure).to_contain_text("sign in and try again")
    for pattern, name in (("/content/", "this lab"), ("csharp-", "csharp.zip")):
        network.spoil("sign_in", pattern)
        failure.get_by_role("button").click()
        expect(failure).to_contain_text(f"Could not download {name}: the network sent a web page")
    retry_lab(page, network)
    assert len([address for address, _ in network.sent if "csharp" in address or "-rare-" in address]) == 1


def test_every_download_that_stalls_ends_with_the_cause(visit):
    """The readers wait side by side, so that the test takes one time limit and not five."""
    blocked = {"service_workers": "block"}
    learner, _ = visit("/lessons/practice/", "silence", "minidots-baking-", **blocked)
    learner.get_by_role("button", name="Run").click()
    runtime, network = visit(LAB, "stall_halfway", r"\.wasm", **blocked)
    worker, _ = visit(LAB, "silence", r"lab\.worker", **blocked)
    saver, _ = visit("/lessons/layout/", "silence", r"\.zip")
    saver.get_by_role("button", name="Save for offline").click()
    saver.get_by_role("link", name="Download the files").click()

    stalled = "the network has stopped answering"
    expect(runtime.locator(".lab-failure")).to_contain_text(f"pyodide.wasm: {stalled}")
    retry_lab(runtime, network)
    expect(worker.locator(".lab-failure")).to_contain_text("Could not download the labs' worker")
    expect(saver.locator("[data-trouble]")).to_contain_text(f"layout.zip: {stalled}")
    # The wait is twice the limit on a run, and must not be taken for an endless loop.
    expect(learner.locator("[data-exercise]")).to_contain_text(f"minidots-baking.zip: {stalled}")


def test_a_script_or_file_that_fails_says_so_and_can_be_retried(visit, assets):
    page, network = visit("/lessons/layout/", service_workers="block")
    allow_errors(page, _FAILED_REQUESTS)
    page.wait_for_load_state("networkidle")
    network.spoil("sign_in")
    page.get_by_role("link", name="Download the files").click()
    expect(page.locator("[data-trouble]")).to_contain_text("layout.zip: the network sent a web page")
    network.mend()
    assert zipfile.is_zipfile(downloaded(page, page.get_by_role("button", name="Retry")).path())

    scripts = (assets.directory / assets["main.js"].file).read_text("utf-8")
    network.spoil("sign_in", re.search(r'\[data-lab\]",\(\)=>import\("\./([^"]+)', scripts)[1])
    page.goto(network.url + LAB)
    expect(page.locator("[data-trouble]")).to_contain_text("Part of this page could not be downloaded")
    network.mend()
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    expect_live(page)


def test_a_saved_course_answers_when_the_network_is_dead_or_wants_a_sign_in(visit):
    # Some hosts label a `.gz` file so that the browser unpacks it.
    page, network = visit("/lessons/layout/", "label_as_gzip", r"\.gz$")
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "saved")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    network.spoil("sign_in")
    page.goto(f"{network.url}/lessons/layout/")
    archive = downloaded(page, page.get_by_role("link", name="Download the files"))
    assert archive.suggested_filename == "layout.zip"
    assert "README.txt" in zipfile.ZipFile(archive.path()).namelist()
    page.goto(f"{network.url}/review/")
    assert downloaded(page, page.get_by_role("link", name="Anki")).path().read_text("utf-8").startswith("#")

    network.spoil("silence")
    page.goto(f"{network.url}/labs/sharp/")
    expect_live(page)
