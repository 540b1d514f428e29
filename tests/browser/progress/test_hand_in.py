"""From a learner's answers, through the hand-in file, to the instructor's report."""

import json

from playwright.sync_api import expect
from support.audit import violations
from support.practice import COURSE, PREFIX, downloaded, finish_storage_lesson, import_file, record, store

from chunkwise.cli import main


def test_a_hand_in_needs_a_name_leaves_out_private_work_and_reaches_the_report(page, url, tmp_path):
    code = "def double(x): return x + x  # </pre><b>"
    saved = {
        "result/double-it": {"result": "passed", "code": code},
        "draft/playground": {"code": "private"},
        "draft/playground@csharp": {"code": "private"},
        "draft/lab/burst-inspector/source/heal": {"code": "private"},
        "history/double-it": {"versions": [{"code": "private", "at": 1, "reason": "reset"}]},
    }
    store(page, url, {PREFIX + name: json.dumps(value | {"at": 1, "version": 2}) for name, value in saved.items()})
    finish_storage_lesson(page, url)
    page.goto(f"{url}/progress/")
    name, button = page.locator("input[name=learner]"), page.locator("button[name=hand-in]")
    button.click()
    expect(page.locator("[data-hand-in]")).to_contain_text("Type your name first")
    name.fill(" Zoë <i>O’Neil ")
    page.reload()
    text = downloaded(page, button)
    assert "private" not in text
    assert json.loads(text)["version"] == 1

    page.evaluate("localStorage.clear()")
    import_file(page, text)
    assert record(page, "result/double-it")["code"] == code

    file, grades, report = (tmp_path / name for name in ("zoe.json", "grades.csv", "report.html"))
    file.write_text(text, encoding="utf-8")
    assert main(["report", str(file), "--course", str(COURSE), "--csv", str(grades), "--html", str(report)]) == 0
    assert grades.read_text(encoding="utf-8-sig").splitlines()[1] == "Zoë <i>O’Neil,0,0,1,1,1,,,1"
    page.route(f"{url}/report", lambda route: route.fulfill(path=report))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{url}/report")
    page.get_by_role("link", name="Zoë <i>O’Neil").click()
    expect(page.get_by_text(code)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert violations(page) == []
