"""Scripts and workers speak the course's language too."""

from playwright.sync_api import expect
from support.browser import allow_errors

LESSON = """# Eins
:::quiz frage
Welche?
- [x] a
- [x] b
- [ ] c
:::
"""


def test_a_learner_reads_german_from_a_question_to_a_failed_download(open_page, serve_course, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/1-eins.md").write_text(LESSON)
    (tmp_path / "course.toml").write_text('language = "de"')
    url, page = serve_course(tmp_path), open_page(service_workers="block")
    page.goto(f"{url}/lessons/eins/")
    page.get_by_label("c", exact=True).check()
    page.get_by_role("button", name="Prüfen").click()
    verdict = "Nicht ganz. Du hast 1 falsche Antwort gewählt und 2 richtige Antworten übersehen."
    expect(page.locator(".quiz-verdict")).to_have_text(verdict)
    page.get_by_role("link", name="Fortschritt").click()
    expect(page.locator("[data-words]")).to_contain_text("0 von 1 richtig")

    allow_errors(page, "404")
    page.context.route("**/*.{zip,wasm}*", lambda route: route.fulfill(status=404))
    page.goto(f"{url}/labs/archetype/")
    expect(page.locator(".lab-failure")).to_contain_text("Auf der Website nicht mehr vorhanden")
