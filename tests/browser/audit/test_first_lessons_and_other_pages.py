"""The audit is in two files of about equal length, so that two workers can share it."""

import pytest
from playwright.sync_api import expect
from support.audit import Auditor
from support.servers import ROOT

from chunkwise.course import load_course
from chunkwise.render.pages import course_pages

COURSE = load_course(ROOT)
IN_PROSE = {use.name for page in (*COURSE.lessons, *COURSE.pages.values()) for use in page.labs}
STILL = [f"labs/{name}/" for name in COURSE.labs if name in IN_PROSE]
# Review and progress have most to show once questions have been answered, so the lessons come first.
OTHERS = [
    address
    for address, _ in course_pages(COURSE)
    if address not in STILL and not address.endswith(("/embed/", "404.html", "review/"))
    if address == "lessons/" or not address.startswith("lessons/")
    # One template makes the page of every namespace, so a large one and a small one stand for them all.
    if address in ("api/", "api/unity-entities/", "api/unity-jobs/") or not address.startswith("api/")
]


@pytest.mark.parametrize("address", [lesson.address for lesson in COURSE.lessons[:4]] + OTHERS)
def test_a_page_in_use_is_accessible_steady_and_light(auditor, address):
    auditor.audit_live(address)


def test_a_review_card_is_accessible(auditor):
    auditor.visit(COURSE.lessons[0].address)
    auditor.use()
    auditor.visit("review/")
    auditor.page.locator("[data-review=card], [name=ahead]:visible").click()
    expect(auditor.page.locator("[data-review=card]")).to_be_visible()
    assert auditor.faults() == []


def test_each_labs_own_page_is_accessible_before_it_is_live(open_page, site_url, assets):
    auditor = Auditor(open_page(reduced_motion="reduce"), site_url, assets)
    auditor.page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
    found = {}
    for address in STILL:
        auditor.visit(address)
        found[address] = auditor.faults()
        auditor.visit(f"{address}embed/")
        found[address] += auditor.overflow()
    assert {address: faults for address, faults in found.items() if faults} == {}
