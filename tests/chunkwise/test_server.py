import asyncio
import io
import json
import re
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from bs4 import BeautifulSoup
from fastapi import FastAPI
from support.courses import SAMPLE, copy_sample
from support.servers import free_port, running

from chunkwise import create_app
from chunkwise.cli import main
from chunkwise.errors import BrokenCourseError

LESSON = "/lessons/layout/"


@pytest.fixture(scope="module")
def client(serve_course):
    with httpx.Client(base_url=serve_course(SAMPLE), trust_env=False, timeout=120) as opened:
        yield opened


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def links(response):
    found = (tag.get("href") or tag.get("src") for tag in soup(response).select("[href], [src]"))
    return {link.partition("#")[0] for link in found} - {""}


@pytest.mark.parametrize("address", ["/", LESSON, "/glossary/", "/labs/", "/resources/", "/healthz", "/missing"])
def test_every_response_is_isolated_and_has_the_policy(client, address):
    response = client.get(address)
    assert response.status_code == (404 if address == "/missing" else 200)
    assert response.headers["cross-origin-opener-policy"] == "same-origin"
    assert response.headers["cross-origin-embedder-policy"] == "require-corp"
    assert response.headers["content-security-policy"].startswith("default-src 'self'; script-src 'self' 'wasm")


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [("gzip, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("*", "br"), ("identity", None), ("", None)],
)
def test_a_page_comes_in_the_smallest_accepted_coding(client, accepted, coding):
    response = client.get(LESSON, headers={"Accept-Encoding": accepted})
    assert response.headers.get("content-encoding") == coding
    assert response.text.rstrip().endswith("</html>")


def test_head_has_the_headers_of_get_and_no_body(client):
    whole, head = client.get(LESSON), client.head(LESSON)
    assert head.content == b""
    assert [head.headers[name] for name in ("etag", "content-length")] == [
        whole.headers["etag"],
        str(whole.num_bytes_downloaded),
    ]


def test_pages_are_revalidated_and_hashed_files_never(client):
    page = client.get(LESSON)
    assert page.headers["cache-control"] == "no-cache"
    assert client.get(LESSON, headers={"If-None-Match": f'"other", W/{page.headers["etag"]}'}).status_code == 304
    assert client.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 200
    styles = client.get(soup(page).select_one("link[rel=stylesheet]")["href"])
    assert "immutable" in styles.headers["cache-control"]
    assert styles.headers["content-encoding"] == "br"
    assert client.get("/service-worker.js").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("address", ["/lessons/layout", "/lessons/layout/index.html"])
def test_other_spellings_of_a_page_lead_to_it(client, address):
    assert client.get(f"{address}?a=1").headers["location"] == f"{LESSON}?a=1"


@pytest.mark.parametrize(
    "address", ["/course.toml", "/files/lessons/01-layout.md", "/assets/%2e%2e/manifest.json", "/%00", "/" + "x" * 5000]
)
def test_only_the_site_is_served_and_the_404_lists_the_lessons(client, address):
    response = client.get(address)
    assert response.status_code == 404
    assert LESSON in links(response)


def test_writing_is_refused(client):
    response = client.post(LESSON)
    assert (response.status_code, response.headers["allow"]) == (405, "GET, HEAD")


def test_a_lesson_says_where_it_stands(client):
    page = soup(client.get(LESSON))
    assert page.title.text == "Where the speed comes from · Hordes"
    assert "Checked against Entities 1.4" in page.select_one(".page-header").text
    assert page.select_one("a[rel=next]")["href"] == "/lessons/baking/"
    assert [link.text for link in page.select(".new-terms a")] == ["Archetype", "Chunk", "Structural change"]
    assert not soup(client.get("/lessons/baking/")).select(".new-terms")
    assert "From GameObjects" in soup(client.get("/glossary/")).select_one("#chunk").text


def test_a_lessons_files_download_with_their_packages(client):
    address = soup(client.get(LESSON)).select_one("a[download]")["href"]
    archive = zipfile.ZipFile(io.BytesIO(client.get(address).content))
    assert archive.read("Assets/layout/MovementSystem.cs").startswith(b"using Unity.Entities;")
    assert json.loads(archive.read("packages.json")) == {"dependencies": {"com.unity.entities": "1.4.2"}}


def test_another_process_serves_the_same_bytes_behind_a_proxys_sub_path(client):
    download = soup(client.get(LESSON)).select_one("a[download]")["href"]
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    uvicorn = [sys.executable, "-m", "uvicorn", "chunkwise:create_app", "--factory", "--workers", "2"]
    with (
        running([*uvicorn, "--port", str(port), "--root-path", "/a/b"], f"{url}/healthz", cwd=SAMPLE),
        httpx.Client(base_url=url, trust_env=False, timeout=120) as proxied,
    ):
        # Asked for before this process has rendered the page that points to it.
        assert proxied.get(download).headers["etag"] == client.get(download).headers["etag"]
        assert links(proxied.get(LESSON)) == {f"/a/b{link}" for link in links(client.get(LESSON))}
        assert proxied.get("/glossary").headers["location"] == "/a/b/glossary/"


def test_a_broken_course_is_reported_at_start_up(tmp_path, capsys):
    course = copy_sample(tmp_path)
    (course / "lessons/04-bad.md").write_text("# Bad\n\nAn [[archetipe]].\n")
    with pytest.raises(BrokenCourseError, match=r"04-bad\.md:3: error: .*archetipe"):
        create_app(course)
    assert main(["serve", str(course)]) == 1
    assert "04-bad.md:3: error:" in capsys.readouterr().err


def test_a_port_in_use_gets_a_plain_message(client, capsys):
    port = urlsplit(str(client.base_url)).port
    assert main(["serve", str(SAMPLE), "--port", str(port)]) == 1
    assert capsys.readouterr().err.startswith(f"Port {port} is already in use.")


def test_no_lesson_needs_more_than_100_kb_before_the_runtime(site_url, assets):
    by_file = {asset.file: asset for asset in assets.files.values()}
    main_script = (assets.directory / assets["main.js"].file).read_text("utf-8")
    entries = re.findall(r'import\("\./([\w.-]+)"\),\w+=>\w+\.start(?:Labs|Quizzes|Progress|Editors)', main_script)
    assert len(entries) == 4
    scripts = {f"/assets/{file}" for entry in entries for file in (entry, *by_file[entry].imports)}
    with httpx.Client(base_url=site_url, trust_env=False, timeout=120) as course:
        for card in soup(course.get("/lessons/")).select(".lesson-cards a"):
            page = course.get(card["href"])
            files = scripts | {tag.get("href") or tag["src"] for tag in soup(page).select("head [href], head [src]")}
            total = page.num_bytes_downloaded + sum(course.get(file).num_bytes_downloaded for file in files)
            assert total <= 100_000, card["href"]


def test_the_course_can_be_mounted_in_a_larger_app(assets):
    app = FastAPI()
    app.mount("/dots", create_app(SAMPLE))

    async def read():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://testserver") as mounted:
            return await mounted.get(f"/dots{LESSON}")

    # In a thread of its own, as Playwright may be running an event loop in this one.
    with ThreadPoolExecutor() as thread:
        assert "/dots/lessons/baking/" in links(thread.submit(asyncio.run, read()).result())
