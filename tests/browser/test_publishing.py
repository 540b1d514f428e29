"""A built course on a host that knows nothing about it."""

import itertools
import os
import subprocess
import sys
import wave
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.audit import violations
from support.browser import allow_errors
from support.courses import copy_sample, static_host
from support.offline import NO_NETWORK, save_for_offline
from support.servers import running

from chunkwise.build import build_site


def use_lab(root):
    """Moves the lab's first slider, and sees Python answer."""
    root.scroll_into_view_if_needed()
    expect(root).to_have_attribute("data-state", "live")
    readout = root.locator("output[name]").first
    before = readout.get_attribute("data-value")
    root.locator("input[type=range]").first.press("End")
    expect(readout).not_to_have_attribute("data-value", before)


def use_course(page, site):
    page.goto(f"{site}labs/horde/")
    use_lab(page.locator("[data-lab=horde]"))
    assert page.evaluate("crossOriginIsolated")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("aardvark")
    page.get_by_role("dialog").get_by_role("link").first.click()
    expect(page).to_have_url(f"{site}lessons/extra/")


def answer(page, name):
    quiz = page.locator(f"[data-quiz={name}]")
    quiz.get_by_label("Yes").check()
    quiz.locator("button[name=check]").click()
    expect(quiz).to_have_attribute("data-result", "right")


def test_from_the_wheel_to_a_static_host_to_no_network_to_another_sites_frame(installed_chunkwise, open_page, tmp_path):
    def chunkwise(*arguments, cwd=tmp_path / "mine"):
        subprocess.run([installed_chunkwise, *arguments], cwd=cwd, check=True)

    chunkwise("new", "course", "mine", cwd=tmp_path)
    chunkwise("new", "lab", "horde")
    quizzes = "".join(f":::quiz {name}\nIs it?\n\n- [x] Yes\n- [ ] No\n:::\n\n" for name in ("online", "offline"))
    (tmp_path / "mine/lessons/09-extra.md").write_text(f"# Extra\n\nAn aardvark.\n\n{quizzes}")
    chunkwise("build", "--out", "../host/prefix", "--base-url", "/prefix/")

    page = open_page()
    with static_host(tmp_path / "host") as url:
        use_course(page, f"{url}/prefix/")
        answer(page, "online")
        save_for_offline(page)
    allow_errors(page, NO_NETWORK)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    use_course(page, f"{url}/prefix/")
    answer(page, "offline")

    (tmp_path / "blog").mkdir()
    with static_host(tmp_path / "host") as url, static_host(tmp_path / "blog") as blog:
        frame = f'<iframe src="{url}/prefix/labs/horde/embed/" width="800" height="800"></iframe>'
        (tmp_path / "blog/index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
        reader = open_page()
        reader.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })")
        reader.goto(blog)
        use_lab(reader.frame_locator("iframe").locator("[data-lab=horde]"))


def test_a_release_replaces_the_saved_one_whole_and_a_live_server_always_wins(assets, page, tmp_path):
    course, out = copy_sample(tmp_path), tmp_path / "out"
    lessons = {"layout": course / "lessons/01-layout.md", "baking": course / "lessons/02-baking.md"}
    dates = itertools.count(1_600_000_000, 60)
    allow_errors(page, NO_NETWORK)

    def release(name):
        for path in lessons.values():
            path.write_text(f"# Release {name}\n")
        build_site(course, out)
        # A browser keeps an old file that has no cache headers for a tenth of its age.
        for page_file in out.rglob("index.html"):
            os.utime(page_file, (next(dates),) * 2)

    def shown():
        titles = []
        for slug in lessons:
            page.goto(f"{url}/lessons/{slug}/")
            titles.append(page.locator("h1").inner_text())
        return titles

    def visit_and_let_it_update():
        with page.expect_response("**/offline.json"):
            page.goto(url)
        page.evaluate("navigator.locks.request('chunkwise offline /', () => {})")

    release("one")
    with static_host(out) as url:
        page.goto(url)
        save_for_offline(page)
    port = urlsplit(url).port

    release("two")
    (out / "lessons/baking/index.html").write_text("Half uploaded")
    with static_host(out, port):
        visit_and_let_it_update()
        page.goto(f"{url}/lessons/layout/")
        expect(page.locator("h1")).to_have_text("Release two")
    assert shown() == ["Release one"] * 2

    release("three")
    with static_host(out, port):
        visit_and_let_it_update()
    assert shown() == ["Release three"] * 2
    assert len(page.evaluate("caches.keys()")) == 2

    release("four")
    with running([sys.executable, "-m", "chunkwise", "serve", course, "--watch", "--port", str(port)], url):
        assert shown() == ["Release four"] * 2
        page.goto("about:blank")


def test_diagrams_maths_and_recordings_work_even_offline(page, assets, tmp_path):
    lessons = tmp_path / "course/lessons"
    lessons.mkdir(parents=True)
    with wave.open(str(lessons / "hum.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(80_000))
    (lessons / "hum.vtt").write_text("WEBVTT\n\n00:00.000 --> 00:10.000\nSilence\n")
    (lessons / "1-plain.md").write_text("# Plain")
    (lessons / "2-rich.md").write_text(
        "# Rich\n```mermaid\ngraph LR\n  Input --> Move\n```\n```mermaid\nnonsense\n```\n"
        "$\\frac{1}{f}$\n\n![A hum](hum.wav)\n\n- [x] Done\n\n> [!TIP]\n> Hint\n\nhttps://youtu.be/abcdefghijk\n"
    )
    build_site(lessons.parent, tmp_path / "out")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with static_host(tmp_path / "out") as url:
        page.goto(f"{url}/lessons/plain/")
        assert not any("mermaid" in address for address in requests)
        save_for_offline(page)
    allow_errors(page, NO_NETWORK)
    page.goto(f"{url}/lessons/rich/")
    good, bad = page.locator("mermaid-diagram").all()
    expect(good.locator("svg .node")).to_have_text(["Input", "Move"])
    expect(bad.locator(".block-error")).to_contain_text("No diagram type")
    above, below = (part.bounding_box()["y"] for part in page.locator("mfrac > *").all())
    assert above < below
    seek = """async (sound) => {
      if (!sound.readyState) await new Promise((done) => (sound.onloadedmetadata = done));
      await new Promise((done) => Object.assign(sound, { onseeked: done, currentTime: 7 }));
      return [sound.currentTime, sound.textTracks.length];
    }"""
    assert page.locator("audio").evaluate(seek) == [7, 1]
    assert violations(page) == []
    assert all(address.startswith((url, "data:")) for address in requests)
