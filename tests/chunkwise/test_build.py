import errno
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx
import pytest
from bs4 import BeautifulSoup
from support.courses import SAMPLE, copy_sample

from chunkwise.build.output import RECORD, write_site
from chunkwise.cli import main
from chunkwise.errors import ChunkwiseError
from chunkwise.render.resource import file_name

MARKUP = "</title></script><img src=x onerror=alert(1)>"


def build(course, out, *options):
    return main(["build", str(course), "--out", str(out), *options])


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(assets, tmp_path_factory):
    course = copy_sample(tmp_path_factory.mktemp("build"))
    (course / "lessons/03-later.md").unlink()
    (course / "lessons/04 café.md").write_text(f"---\ntitle: '{MARKUP}'\nsummary: '\"{MARKUP}'\n---\n", "utf-8")
    (course / "lessons/été (1).svg").write_text("<svg/>")
    (course / "lessons/05-picture.md").write_text("# Picture\n\n![A picture](<été (1).svg>)\n", "utf-8")
    assert build(course, course.parent / "out", "--base-url", "https://example.org/prefix") == 0
    return course.parent / "out"


def test_every_link_stays_under_the_prefix_and_leads_to_a_file(built):
    for path in built.rglob("*.html"):
        for link in re.findall(r'<[a-z][^<>]* (?:href|src)="([^"#][^"]*)"', path.read_text("utf-8")):
            if not urlsplit(link).scheme:
                assert link.startswith("/prefix/"), (path, link)
                assert (built / file_name(unquote(urlsplit(link).path).removeprefix("/prefix/"))).is_file(), (
                    path,
                    link,
                )


def test_the_server_sends_exactly_what_is_built(built, serve_course):
    url = serve_course(built.parent / "course", "--base-url", "https://example.org/prefix/")
    # The list holds a hash of every file.
    served = httpx.get(f"{url}/prefix/offline.json", trust_env=False, timeout=200)
    assert served.json() == json.loads((built / "offline.json").read_bytes())


def test_hosts_get_a_sitemap_and_the_headers(built):
    assert "<loc>https://example.org/prefix/lessons/layout/</loc>" in (built / "sitemap.xml").read_text()
    for name in ("_headers", "vercel.json", ".htaccess", "service-worker.js"):
        assert "require-corp" in (built / name).read_text("utf-8")
    assert "/prefix/assets/*\n  Cache-Control: public, max-age=31536000, immutable" in (built / "_headers").read_text()


def test_markup_in_a_title_stays_text(built):
    for name in (
        "index.html",
        "404.html",
        "lessons/baking/index.html",
        *map(str, built.glob("lessons/caf*/index.html")),
    ):
        page = BeautifulSoup((built / name).read_text("utf-8"), "html.parser")
        assert not page.select("[onerror]")
        assert MARKUP in page.body.text


def test_drafts_are_left_out_and_a_failed_build_leaves_the_last(assets, tmp_path, capsys):
    course, out = copy_sample(tmp_path), tmp_path / "out"
    assert build(course, out) == 0
    before = contents(out)
    assert not any(b"Unfinished thoughts" in body for body in before.values())
    (course / "lessons/04-bad.md").write_text("# Bad\n\n:::lab broken\n:::\n")
    assert build(course, out) == 1
    assert "04-bad.md:3: error:" in capsys.readouterr().err
    (course / "labs").mkdir()
    (course / "labs/broken.py").write_text("import labkit\n1 / 0\n")
    assert build(course, out) == 1
    assert "broken.py:2: error:" in capsys.readouterr().err
    assert contents(out) == before


def test_a_folder_that_it_did_not_write_is_left_alone(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert build(SAMPLE, tmp_path) == 1
    assert build(SAMPLE, tmp_path / "thesis.txt") == 1
    assert "did not write it" in capsys.readouterr().err
    assert contents(tmp_path) == {"thesis.txt": b"mine"}


def test_a_rebuild_removes_its_own_old_files_only(tmp_path):
    write_site(tmp_path, {"lessons/old/index.html": b"old", "index.html": b"one"})
    (tmp_path / "CNAME").write_text("example.org")
    write_site(tmp_path, {"index.html": b"two"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [RECORD, "CNAME", "index.html"]
    assert (tmp_path / "index.html").read_bytes() == b"two"


def test_builds_into_one_folder_at_once_leave_one_of_them_whole(tmp_path):
    sites = [
        {f"{name}/{number}": name.encode() for number in range(60)} | {"index.html": name.encode()} for name in "abcd"
    ]
    with ThreadPoolExecutor(len(sites)) as threads:
        list(threads.map(partial(write_site, tmp_path), sites))
    assert {name: body for name, body in contents(tmp_path).items() if name != RECORD} in sites


def test_an_edited_record_cannot_remove_files_outside(tmp_path):
    (tmp_path / "kept").write_text("mine")
    write_site(tmp_path / "out", {})
    (tmp_path / "out" / RECORD).write_text(json.dumps({"files": ["../kept", str(tmp_path / "kept")]}))
    write_site(tmp_path / "out", {})
    assert (tmp_path / "kept").exists()


def test_a_full_disk_leaves_the_last_build(tmp_path, monkeypatch):
    write_site(tmp_path, {"a": b"one", "b": b"one"})
    before, write = contents(tmp_path), Path.write_bytes

    def fill_up(path, data):
        if data == b"too much":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(ChunkwiseError, match="No space left"):
        write_site(tmp_path, {"a": b"two", "b": b"too much"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize("base", ["../up/", "//host/", "/a?b", "ftp://host/", "C:\\site"])
def test_a_base_url_that_cannot_work_is_refused(base, tmp_path, capsys):
    with pytest.raises(SystemExit):
        build(SAMPLE, tmp_path, "--base-url", base)
    assert "like /prefix/" in capsys.readouterr().err


def test_a_build_warns_of_what_readers_would_miss(assets, tmp_path, capsys):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/a.md").write_text("---\ndraft: true\n---\n")
    (tmp_path / "labs").mkdir()
    (tmp_path / "labs/mine.py").write_text("import yaml\nfrom labkit import Lab\nclass Mine(Lab): ...\n")
    assert build(tmp_path, tmp_path / "out") == 0
    warnings = capsys.readouterr().err
    assert "a.md:1: warning: every lesson is a draft" in warnings
    assert "mine.py:1: warning: the module 'yaml' is not shipped" in warnings


@pytest.mark.parametrize("part", ["lessons", "lessons/01-layout.md"])
def test_a_part_of_a_course_is_not_taken_for_an_empty_one(part, tmp_path, capsys):
    assert build(SAMPLE / part, tmp_path) == 1
    assert "Name the folder that holds lessons/" in capsys.readouterr().err
