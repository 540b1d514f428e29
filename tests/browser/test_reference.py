"""Looking things up, as someone with Unity open beside the page would."""

import re

from playwright.sync_api import expect

CONSOLE = {
    r"Assets\Horde\Walk.cs(12,9): error CS1612: Cannot modify the return value of 'List<Health>.this[int]'": "cs1612",
    "Assets/Walk.cs(30,13): Burst error BC1028: Creating a managed array `int[]` is not supported": "bc1028",
    "Assets/Walk.cs(8,23): error SGFE001: Invocations of `SystemAPI.Query<T>()` need a foreach": "sgfe001",
    "ArgumentException: A component with type:Game.Score has not been added to the entity."
    "\nUnity.Entities.EntityComponentStore.AssertEntityHasComponent ()": "missing-component",
    "InvalidOperationException: GetSingleton() requires that exactly one entity exists that matches this query, "
    "but there are 2.": "singleton",
    "InvalidOperationException: The previously scheduled job A:Heal writes to the ComponentTypeHandle<Health> H. "
    "You are trying to schedule a new job B:Burn, which reads from the same handle. To guarantee safety, you must "
    "include A:Heal as a dependency of the newly scheduled job.": "previously-scheduled-job",
    "The previously scheduled job Fill writes to the NativeArray`1[System.Int32] Fill.Values. You must call "
    "JobHandle.Complete() on the job Fill, before you can deallocate the NativeArray safely.": "complete-first",
    "Leak Detected : Persistent allocates 3 individual allocations. To find out more": "leak",
    "still defer": "deferred-entity",
}


def test_a_line_from_the_console_finds_its_entry(page, site_url):
    page.goto(f"{site_url}/errors/")
    box, finder = page.get_by_label("Paste a line from Unity's Console"), page.locator("[data-error-finder]")
    for line, anchor in CONSOLE.items():
        box.fill(line)
        expect(finder.get_by_role("link").first).to_have_attribute("href", f"#{anchor}")
    box.press("Enter")
    expect(page.locator("#deferred-entity")).to_be_in_viewport()
    box.fill("A.cs(1,1): error CS9999: <b>Unheard of</b>")
    expect(finder.get_by_role("status")).to_have_text("This page has no entry for CS9999.")

    page.get_by_role("button", name="Search").click()
    page.locator("dialog input").fill(next(iter(CONSOLE)))
    expect(page.locator("dialog li a").first).to_have_attribute("href", "/errors/#cs1612")


def test_a_call_as_it_is_written_finds_its_member(page, site_url):
    page.goto(f"{site_url}/api/")
    page.get_by_label("Find a type or a member").fill("state.EntityManager.GetComponentData<Health>(zombie)")
    expect(page.locator(".api-index li:visible").first).to_contain_text("EntityManager")
    page.get_by_role("link", name="GetComponentData", exact=True).first.click()
    expect(page.locator("[id='EntityManager.GetComponentData']")).to_be_in_viewport()


def test_the_cheat_sheet_prints_on_two_pages(page, site_url):
    page.goto(f"{site_url}/cheat-sheet/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2, paper
