"""The five kinds of question, in a lesson."""

from playwright.sync_api import expect
from support.practice import STEPS, arrange, check, choose, chosen, quiz, shown, type_in, write_typed_course


def test_a_choice_takes_one_attempt_then_explains_every_option(page, url):
    page.goto(f"{url}/lessons/storage/")
    card = check(quiz(page, "costs"))
    expect(card.get_by_role("status")).to_have_text("Choose at least one answer first.")
    assert card.get_attribute("data-result") is None
    expect(card.get_by_text("Only a bit changes.")).to_be_hidden()

    check(choose(page, "costs", "Adding a component", "Disabling"))
    expect(card.get_by_role("status")).to_be_focused()
    expect(card.get_by_role("status")).to_have_attribute("aria-live", "polite")
    check(choose(page, "moves", "Adding a tag"))
    for _ in ("answered", "reloaded"):
        expect(card).to_have_attribute("data-result", "wrong")
        expect(card.get_by_role("status")).to_contain_text("chose 1 wrong option and missed 1 right option")
        marks = ["Chosen, and right", "Chosen, but wrong", "Right, but missed", "Not this one"]
        expect(card.locator(".quiz-mark:visible")).to_have_text(marks)
        expect(card.locator(".quiz-reason:visible")).to_have_count(4)
        expect(card.locator("input:enabled, button[name=check]:enabled")).to_have_count(0)
        assert chosen(card) == ["Adding a component", "Disabling a component"]
        expect(quiz(page, "moves")).to_have_attribute("data-result", "right")
        page.reload()


def test_typed_answers_are_read_generously_and_a_non_number_is_handed_back(page, url):
    page.goto(f"{url}/lessons/storage/")
    for text in ["lots", "16 KiB", "1,5,0", "1.2.3", "0x4000", "Infinity", "1e999", "2¹⁴", "-", " "]:
        card = check(type_in(page, "bytes", text))
        expect(card.get_by_role("status")).to_contain_text("number")
        assert card.get_attribute("data-result") is None
        expect(card.locator("input")).to_have_value(text)

    attempts = {
        "bytes": {
            "16,384": True,
            " 16 384 ": True,
            "16\u202f384": True,
            "16384.0": True,
            "-16384": False,
            "16,000": False,
        },
        "shape": {"  ARCHETYPE ": True, "arche type": False, "prefab": False},
        "frame": {"16.6": True, "16.8": True, "16.81": False},
    }
    for name, texts in attempts.items():
        if name == "frame":
            page.goto(f"{url}/lessons/speed/")
        for text, right in texts.items():
            page.evaluate(
                "localStorage.clear(); dispatchEvent(new StorageEvent('storage', {storageArea: localStorage}))"
            )
            card = type_in(page, name, text)
            expect(card.locator(".quiz-option:visible")).to_have_count(0)
            card.locator("input").press("Enter")
            expect(card).to_have_attribute("data-result", "right" if right else "wrong")
            foreseen = text in ("16,000", "prefab")
            expect(card.locator("[data-outcome=mistaken] .quiz-reason:visible")).to_have_count(int(foreseen))


def test_steps_move_by_keyboard_buttons_and_mouse(page, url):
    page.goto(f"{url}/lessons/storage/")
    card = quiz(page, "steps")
    first, second, third, fourth = shown(card)
    assert [first, second, third, fourth] != STEPS

    card.locator("input").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert shown(card) == [second, third, first, fourth]
    expect(card.locator("input").nth(2)).to_be_focused()
    card.get_by_role("button", name="Move up").last.click()
    assert shown(card) == [second, third, fourth, first]
    rows = card.locator(".quiz-text")
    rows.first.drag_to(card.locator("button[name=check]"))
    assert shown(card) == [third, fourth, first, second]

    check(arrange(page, [STEPS[1], STEPS[0], *STEPS[2:]]))
    expect(card).to_have_attribute("data-result", "wrong")
    marks = ["Belongs in place 2", "Belongs in place 1", "In the right place", "In the right place"]
    expect(card.locator(".quiz-mark")).to_have_text(marks)
    expect(card.locator(".quiz-solution li")).to_have_text(STEPS)
    expect(card.get_by_text("The gap exists only after the copy.")).to_be_visible()


def test_a_finger_drags_a_step_on_a_phone(open_page, url):
    page = open_page(has_touch=True, viewport={"width": 360, "height": 740})
    page.goto(f"{url}/lessons/storage/")
    card = quiz(page, "steps")
    card.evaluate("card => card.scrollIntoView({block: 'center', behavior: 'instant'})")
    before = shown(card)
    start, end = (card.locator(".quiz-grip").nth(index).bounding_box() for index in (0, 3))
    touch = page.context.new_cdp_session(page)
    for kind, y in (("touchStart", start["y"] + 20), ("touchMove", start["y"] + 60), ("touchMove", end["y"] + 45)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": start["x"] + 12, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(card.locator(".quiz-text")).to_have_text([*before[1:], before[0]])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_unchecked_answers_survive_a_reload(page, url):
    page.goto(f"{url}/lessons/storage/")
    choose(page, "costs", "Counting", "Removing")
    type_in(page, "shape", "arche")
    arrange(page, STEPS[::-1])
    page.reload()
    assert chosen(quiz(page, "costs")) == ["Removing a component", "Counting entities"]
    expect(quiz(page, "shape").locator("input")).to_have_value("arche")
    assert shown(quiz(page, "steps")) == STEPS[::-1]
    expect(page.locator("[data-quiz][data-result]")).to_have_count(0)


def test_questions_and_their_answers_can_be_read_without_javascript(open_page, url):
    page = open_page(java_script_enabled=False)
    page.goto(f"{url}/lessons/storage/")
    assert sorted(shown(page.locator("[data-quiz=steps]"))) == sorted(STEPS)
    for name, reason in (("moves", "Its shape changes"), ("bytes", "That is 16 KiB"), ("steps", "The gap exists")):
        card = page.locator(f"[data-quiz={name}]")
        expect(card.get_by_text(reason)).to_be_hidden()
        card.get_by_text("Show the answer").click()
        expect(card.get_by_text(reason)).to_be_visible()


def test_what_does_not_change_the_meaning_of_a_typed_answer_is_forgiven(page, serve_course, tmp_path):
    cases = write_typed_course(tmp_path)
    page.goto(f"{serve_course(tmp_path)}/lessons/typed/")
    quiz(page, "q0")
    answer = """cases => cases.map(([name, typed]) => {
        const form = document.querySelector(`[data-quiz=${name}]`);
        form.elements.answer.value = typed;
        form.elements.check.click();
        return [name, typed, form.dataset.result];
    })"""
    assert page.evaluate(answer, cases) == [[name, text, "right" if right else "wrong"] for name, text, right in cases]


def test_enter_in_an_ordering_confirms_a_place_and_only_check_submits(page, url):
    page.goto(f"{url}/lessons/storage/")
    card = quiz(page, "steps")
    for place, step in enumerate(STEPS, 1):
        card.locator("label", has_text=step).locator("input").focus()
        page.keyboard.type(f"{place}\n\n")
        assert card.get_attribute("data-result") is None
    expect(card.get_by_role("status")).to_contain_text("Press Check")
    card.locator("[name=check]").press("Enter")
    expect(card).to_have_attribute("data-result", "right")
