"""Audits the bundled course's pages as a reader leaves them: accessibility, fit, steadiness and weight."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import watched_page
from support.servers import ROOT

TEXT_BYTES, LIVE_BYTES = 100_000, 7_000_000

_AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
_EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Only these can give another answer in another theme or at another width.
_RULES_OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
_RUNTIME = re.compile(r"/assets/(pyodide|[^/]*\.zip(\.gz)?$|[^/]*\.worker)|/content/.*\.json$")
_VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 4).map(
        (node) => `${id}: ${node.target} ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`));
}"""
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
_LAB_HEIGHTS = "[...document.querySelectorAll('[data-lab]')].map((lab) => [lab.dataset.lab, lab.offsetHeight])"
_NOTE_HEIGHTS = f"""
    window.Worker = class extends Worker {{
        constructor(...given) {{ super(...given); window.stillHeights ??= {_LAB_HEIGHTS} }}
    }};
"""
# The first option is right in some questions and wrong in others, so both verdicts are audited.
_ANSWER = """(forms) => forms.filter((form) => !form.dataset.result).forEach((form) => {
    const input = form.querySelector("[name=answer]");
    if (input.type !== "text") input.click();
    else if (form.dataset.kind !== "order") input.value = "128";
    form.querySelector("[name=check]").click();
})"""


class Auditor:
    """Keeps one page for many visits, so that the runtime is compiled once."""

    def __init__(self, page, site_url, assets):
        self.page, self._site_url = page, site_url
        self._responses = {}
        # CodeMirror follows the text, which shows each exercise's code without it.
        scripts = [asset.file for name, asset in assets.files.items() if name.endswith(".js")]
        self._editor = tuple(file for file in scripts if b"cm-announced" in (assets.directory / file).read_bytes())
        page.add_init_script(_NOTE_HEIGHTS)
        page.context.on("response", lambda response: self._responses.setdefault(response.url, response))

    def visit(self, address):
        self.page.goto("about:blank")
        self._responses.clear()
        self._look("light", 360)
        self.page.goto(f"{self._site_url}/{address.lstrip('/')}")

    def faults_when_live(self):
        """Waits for every lab, then gives a line for each that jumped and for each weight that is too great."""
        page = self.page
        expect(page.locator("[data-lab]:is([data-state=static], [data-state=loading])")).to_have_count(0)
        assert page.locator("[data-state=error] .lab-failure").all_inner_texts() == []
        heights = zip(page.evaluate("window.stillHeights ?? []"), page.evaluate(_LAB_HEIGHTS), strict=True)
        faults = [f"{name} jumped by {now - then} px" for (name, then), (_, now) in heights if abs(now - then) > 1]
        sizes = {url: int(response.headers["content-length"]) for url, response in self._responses.items()}
        text = sum(size for url, size in sizes.items() if not _RUNTIME.search(url) and not url.endswith(self._editor))
        print(f"{page.url}: text {text:,} bytes; live {sum(sizes.values()):,} bytes")
        if text > TEXT_BYTES:
            faults.append(f"The text needs {text:,} bytes: {sizes}")
        if sum(size for url, size in sizes.items() if "/assets/csharp-" not in url) > LIVE_BYTES:
            faults.append(f"Going live needs {sum(sizes.values()):,} bytes: {sizes}")
        return faults

    def use(self):
        """Answers every question, loads every editor and opens everything that is folded."""
        page = self.page
        expect(page.locator("[data-quiz]:not([data-result]) [name=check]:disabled")).to_have_count(0)
        page.locator("[data-quiz]").evaluate_all(_ANSWER)
        expect(page.locator("[data-quiz]:not([data-result])")).to_have_count(0)
        page.keyboard.press("Shift")
        expect(page.locator("[data-exercise] .cm-content")).to_have_count(page.locator("[data-exercise]").count())
        page.locator("article details").evaluate_all("(all) => all.forEach((each) => { each.open = true })")

    def faults(self):
        """What axe finds, light on a phone and dark on a desktop, and any sideways scrolling."""
        self.page.evaluate(_AXE)
        found = self.overflow() + self.page.evaluate(_VIOLATIONS, _EVERY_RULE)
        self._look("dark", 1280)
        # Resizing leaves the page at some chance place, where the sticky header may lie over part of a link.
        self.page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
        expect(self.page.locator("html")).to_have_attribute("data-theme", "dark")
        return found + self.overflow() + [f"dark {each}" for each in self.page.evaluate(_VIOLATIONS, _RULES_OF_LOOKS)]

    def overflow(self):
        excess = self.page.evaluate(_OVERFLOW)
        return [f"Scrolls sideways by {excess} px at {self.page.viewport_size['width']} px"] if excess > 0 else []

    def audit_live(self, address):
        self.visit(address)
        found = self.faults_when_live()
        self.use()
        if found := found + self.faults():
            pytest.fail("\n".join(found), pytrace=False)

    def _look(self, theme, width):
        self.page.emulate_media(color_scheme=theme)
        self.page.set_viewport_size({"width": width, "height": 740})


@pytest.fixture(scope="module")
def auditor(browser, site_url, assets):
    with watched_page(browser, reduced_motion="reduce") as page:
        yield Auditor(page, site_url, assets)


def violations(page):
    """What axe's default rules find on any page, as it is now."""
    page.evaluate(_AXE)
    found = page.evaluate("axe.run().then((report) => report.violations)")
    return [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in found]
