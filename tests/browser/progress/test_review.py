"""Spaced review, with the clock moved on."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from support.practice import STEPS, check, choose, downloaded, finish_storage_lesson, quiz, record, shown, type_in

START = datetime(2030, 1, 1, 9, tzinfo=UTC)


@pytest.fixture
def review_after(page, url):
    """Stops the clock, and gives a function that opens the review page some time later."""
    page.clock.set_fixed_time(START)

    def review_after(**later):
        page.clock.set_fixed_time(START + timedelta(**later))
        page.goto(f"{url}/review/")
        expect(page.locator("[data-review=card], [data-review=rest]")).to_be_visible()

    return review_after


def current(page):
    return page.locator("[data-review-card]").get_attribute("data-review-card")


def test_a_missed_question_is_due_before_a_known_one_and_terms_follow_a_finished_lesson(page, url, review_after):
    review_after(minutes=0)
    expect(page.get_by_text("Nothing to review yet")).to_be_visible()
    finish_storage_lesson(page, url)
    for later, due in (({"minutes": 9}, 0), ({"minutes": 10}, 2), ({"days": 1}, 3), ({"days": 2}, 6)):
        review_after(**later)
        expect(page.locator("[data-due-count]")).to_have_attribute("data-due-count", str(due))
        if due:
            assert current(page) == "quiz/moves"
        else:
            expect(page.get_by_text("The next is due in 1 minute.")).to_be_visible()


def test_a_session_runs_by_keyboard_mixes_lessons_and_leaves_first_attempts_alone(page, url, review_after):
    finish_storage_lesson(page, url)
    page.goto(f"{url}/lessons/speed/")
    check(type_in(page, "frame", "16.7"))
    first_attempt = record(page, "answer/moves")
    review_after(days=3)
    press = page.keyboard.press

    card = quiz(page, "moves")
    assert shown(card) != ["Writing its position", "Adding a tag", "Reading its health"]
    press(str(shown(card).index("Adding a tag") + 1))
    press("Enter")
    expect(card).to_have_attribute("data-result", "right")
    press("4")
    assert [review["grade"] for review in record(page, "reviews/quiz/moves")["log"]] == [4]

    assert current(page) == "quiz/frame"
    page.keyboard.type("12")
    press("Enter")
    press("Enter")
    seen = []
    while page.locator("[data-review=card]").count():
        seen.append(current(page))
        if seen[-1] == "quiz/steps":
            assert shown(quiz(page, "steps")) != STEPS
        elif seen[-1] != "term/block":
            press("1")
        press("Enter")
        expect(page.locator("[data-review-grades]")).to_be_visible()
        press("Enter")
    assert seen == ["quiz/costs", "term/block", "quiz/bytes", "quiz/shape", "quiz/steps"]
    expect(page.get_by_role("heading", name="Done for now")).to_be_focused()
    expect(page.locator("[data-due-count]")).to_be_hidden()
    assert record(page, "answer/moves") == first_attempt

    review_after(days=3, minutes=11)
    expect(page.locator("[data-due-count]")).to_have_attribute("data-due-count", "5")


def test_a_first_attempt_waits_as_long_as_the_scheduler_would_have_it(page, url, review_after):
    finish_storage_lesson(page, url)
    review_after(days=1)
    for text in ("Adding a tag", "Counting"):
        check(choose(page, current(page).removeprefix("quiz/"), text))
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Show the definition").click()
    # A new term is the one card whose first wait comes from the scheduler itself.
    expect(page.locator("[name=grade][value='1']")).to_contain_text("back in 10 minutes")
    expect(page.locator("[name=grade][value='3']")).to_contain_text("back in 2 days")


def test_practising_ahead_keeps_an_unchecked_answer_and_a_review_counts_once_checked(page, url, review_after):
    page.goto(f"{url}/lessons/storage/")
    check(type_in(page, "bytes", "16384"))
    review_after(hours=1)
    page.get_by_role("button", name="Practise ahead").click()
    type_in(page, "bytes", "16")
    review_after(days=2)
    expect(quiz(page, "bytes").locator("input")).to_have_value("16")
    check(quiz(page, "bytes"))
    review_after(days=2)
    expect(page.get_by_text("The next is due in 10 minutes.")).to_be_visible()
    assert "practice/quiz/bytes" in downloaded(page, page.get_by_role("link", name="Anki").last)


def test_a_lesson_does_not_load_the_scheduler(page, url, assets):
    scripts = []
    page.on("request", lambda request: request.url.endswith(".js") and scripts.append(request.url.split("/")[-1]))

    def scheduler_loaded():
        return any(b"relearning_steps" in (assets.directory / name).read_bytes() for name in scripts)

    finish_storage_lesson(page, url)
    assert not scheduler_loaded()
    page.goto(f"{url}/review/")
    expect(page.locator("[data-review=rest]")).to_be_visible()
    assert scheduler_loaded()


def test_a_double_click_acts_once(page, url, review_after):
    finish_storage_lesson(page, url)
    review_after(days=1)
    # Whatever comes next lies under the pointer, as it does by chance on some screens.
    page.add_style_tag(content="[name=check], [name=reveal], [name=grade] { position: fixed; inset: 5rem 5rem auto }")
    grades = page.locator("[data-review-grades]")
    for name, text in (("moves", "Adding a tag"), ("costs", "Counting")):
        choose(page, name, text).locator("[name=check]").dblclick()
        assert current(page) == f"quiz/{name}"
        grades.locator("button").last.dblclick()
        expect(grades).to_be_hidden()
        expect(page.locator("[data-review-card] :is(:checked, .quiz-verdict:not(:empty))")).to_have_count(0)
    page.locator("[name=reveal]").dblclick()
    assert current(page) == "term/block"
    expect(grades.locator("button")).to_have_count(4)


def test_days_between_reviews_are_the_learners_own(open_page, url):
    def wait_after(zone, answered, reviewed):
        page = open_page(service_workers="block", timezone_id=zone)
        day = datetime(2030, 1, 1, tzinfo=ZoneInfo(zone))
        page.clock.set_fixed_time(day + timedelta(hours=answered))
        page.goto(f"{url}/lessons/storage/")
        check(type_in(page, "bytes", "16384"))
        page.clock.set_fixed_time(day + timedelta(hours=reviewed))
        page.goto(f"{url}/review/")
        page.get_by_role("button", name="Practise ahead").click()
        check(type_in(page, "bytes", "16384"))
        (review,) = record(page, "reviews/quiz/bytes")["log"]
        return review["due"] - review["at"]

    # Midnight in UTC is four in the afternoon in Los Angeles.
    same_day, next_day = wait_after("UTC", 15, 17), wait_after("UTC", 23, 25)
    assert same_day < next_day
    assert wait_after("America/Los_Angeles", 15, 17) == same_day
    assert wait_after("America/Los_Angeles", 23, 25) == next_day
