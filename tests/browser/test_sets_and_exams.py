"""A reader practises, retries mistakes and sits mock exams."""

import re

from playwright.sync_api import expect

from tests.browser import contract
from tests.browser.practising import (
    BOXES,
    PRACTICE,
    double_tap,
    export_of,
    fill,
    imported,
    number_in,
    reply,
    tap_anew,
)


def test_a_mixed_set_gives_fresh_problems_and_is_kept(phone):
    phone.goto(PRACTICE)
    phone.get_by_text("Start a mixed set").tap()
    expect(phone.locator(".lu-chooser")).to_contain_text("Choose at least one chapter")
    phone.get_by_label("Page one").check()
    phone.get_by_text("Start a mixed set").tap()
    expect(phone.locator(".lu-card")).to_have_count(3)
    problem = phone.locator(".lu-problem")
    first = number_in(problem)
    assert fill(phone, ".lu-problem", str(first)).startswith("Not quite. That is")
    assert fill(phone, ".lu-problem", str(2 * first)) == "Right."
    phone.reload()
    assert reply(phone, ".lu-problem") == "Right." and number_in(problem) == first
    checks = (contract.accessibility_faults, contract.overflow_faults, contract.maths_faults)
    assert [fault for check in checks for fault in check(phone)] == []
    phone.get_by_text("Another like this").tap()
    expect(problem.nth(1).locator("input")).to_have_value("")
    assert number_in(problem.nth(1)) != first

    tap_anew(phone.get_by_text("Another mixed set"))
    expect(problem.locator("input")).to_have_value("")
    phone.get_by_text("Your earlier exams and sets").tap()
    phone.get_by_text(": 1 answered").tap()
    expect(problem.first.locator("input")).to_have_value(str(2 * first))


def test_optional_sections_are_practised_only_by_choice(phone):
    phone.goto(PRACTICE)
    phone.get_by_label("Page one").check()
    phone.get_by_text("Start a mixed set").tap()
    expect(phone.locator(".lu-card")).to_have_count(3)
    phone.get_by_label("optional sections").check()
    phone.reload()
    phone.get_by_text("Start a mixed set").tap()
    expect(phone.locator(".lu-card")).to_have_count(5)


def test_mistakes_come_back_oldest_first_until_they_are_got_right_at_once(phone):
    def retry():
        phone.reload()
        phone.locator(".lu-retry").tap()
        expect(phone.locator(".lu-chooser .lu-news")).to_contain_text("to retry")
        return phone.locator(".lu-card").count()

    fill(phone, "#q-half", "2")
    fill(phone, BOXES, "5", "5")
    phone.get_by_label("Three").check()
    phone.get_by_label("Two", exact=True).check()
    phone.goto(PRACTICE)
    assert retry() == 3
    expect(phone.locator(".lu-card")).to_contain_text(["Half of", "Title of counts", "is even"])
    fill(phone, ".lu-card:has(.lu-check)", "2")
    fill(phone, ".lu-card:has(.lu-check)", "0.5")
    phone.get_by_label("Two", exact=True).check()
    assert retry() == 2
    expect(phone.locator(".lu-card")).to_contain_text(["Title of counts", "Half of"])


def test_an_item_to_retry_can_be_skipped_or_dropped_and_the_next_comes(phone):
    ids = [f"q-more-{n}" for n in range(10)]
    phone.goto(PRACTICE)
    imported(phone, export_of({id: {"at": 1, "missed": n} for n, id in enumerate(ids, 1)}))
    cards = phone.locator(".lu-card")

    def dealt(count):
        expect(cards).to_have_count(count)
        return cards.evaluate_all("cards => cards.map(card => card.dataset.item)")

    phone.locator(".lu-retry").tap()
    assert dealt(8) == ids[:8]
    tap_anew(cards.nth(0).get_by_text("Skip"))
    assert dealt(9) == ids[:9]
    for place in (1, 2):
        tap_anew(cards.nth(place).get_by_role("button", name="Drop"))
    tap_anew(cards.nth(2).get_by_text("Undo"))
    assert dealt(10) == ids
    tap_anew(phone.locator(".lu-retry"))
    assert dealt(8) == ids[2:]
    expect(phone.locator(".lu-chooser .lu-news")).to_contain_text("You have 9 to retry")


def sit_exam(phone):
    phone.clock.install()
    phone.goto(PRACTICE)
    phone.get_by_label("Page one").check()
    phone.get_by_role("button", name="Sit a mock exam").tap()
    expect(phone.get_by_role("timer")).to_have_text(re.compile("10:00|9:5"))


def test_a_mock_exam_gives_nothing_away_until_it_is_handed_in(phone):
    sit_exam(phone)
    problem, exam = phone.locator(".lu-problem"), phone.locator(".lu-exam")
    phone.get_by_label("Three").check()
    problem.locator("input").fill("lots")
    problem.locator("input").press("Enter")
    expect(exam.locator(".lu-reply:visible")).to_have_count(1)
    for typed in ["1", f"{2 * number_in(problem)}%"]:
        problem.locator("input").fill(typed)
        problem.locator("input").press("Enter")
        expect(exam.locator(".lu-reply:visible, [aria-invalid=true]")).to_have_count(0)
    problem.locator("input").fill(str(2 * number_in(problem)))
    problem.locator("input").press("Enter")
    phone.reload()
    expect(problem.locator("input")).to_have_value(str(2 * number_in(problem)))
    assert not re.search("Right|Not quite|Worked|Doubling|Page one", exam.inner_text())
    assert contract.accessibility_faults(phone) + contract.overflow_faults(phone) == []
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Hand in").tap()
    for _ in ("now", "after a reload"):
        expect(exam).to_contain_text("You scored 1 of 3.")
        assert "It is odd." in exam.inner_text() and "Answer: 0.5." in exam.inner_text()
        phone.reload()
    phone.get_by_role("button", name="Close").tap()
    tap_anew(phone.locator(".lu-retry"))
    expect(phone.locator(".lu-chooser .lu-news")).to_contain_text("You have 2 to retry")


def test_an_exam_leaves_a_set_with_the_same_question_alone(phone):
    phone.goto(PRACTICE)
    phone.get_by_label("Page one").check()
    phone.get_by_text("Start a mixed set").tap()
    phone.get_by_label("Three").check()
    sit_exam(phone)
    phone.locator(".lu-exam").get_by_label("Two").check()
    expect(phone.locator(".lu-card :checked")).to_have_count(2)


def test_a_mock_exam_is_handed_in_when_its_time_is_up(phone):
    sit_exam(phone)
    phone.get_by_label("Two", exact=True).check()
    phone.clock.fast_forward("08:00")
    phone.reload()
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^[12]:\d\d"))
    phone.clock.fast_forward("02:01")
    expect(phone.locator(".lu-exam")).to_contain_text("You scored 1 of 3.")
    expect(phone.get_by_label("Three")).to_be_disabled()


def test_a_marked_exam_explains_its_blanks_and_is_kept(phone):
    sit_exam(phone)
    exam = phone.locator(".lu-exam")
    phone.get_by_label("Two", exact=True).check()
    phone.locator(".lu-question [type=text]").fill("1/2")
    phone.locator(".lu-problem input").fill("1")
    double_tap(phone.get_by_role("button", name="Hand in"))
    expect(exam).to_contain_text("You scored 2 of 3.")
    tap_anew(phone.get_by_role("button", name="Close"))

    tap_anew(phone.get_by_role("button", name="Sit a mock exam"))
    phone.once("dialog", lambda dialog: dialog.accept())
    tap_anew(phone.get_by_role("button", name="Hand in"))
    expect(exam.get_by_text("Not answered.")).to_have_count(3)
    assert "The outlined option is right. Yes." in exam.inner_text()
    edges = "all => all.map(each => getComputedStyle(each).borderLeftColor)"
    assert exam.locator(".lu-right:visible").evaluate_all(edges) == ["rgb(136, 136, 136)"] * 3
    tap_anew(phone.get_by_role("button", name="Close"))

    phone.reload()
    phone.get_by_text("Your earlier exams").tap()
    expect(phone.locator(".lu-earlier button")).to_contain_text(["0 of 3", "2 of 3"])
    phone.get_by_text(": 2 of 3").tap()
    expect(exam.locator(".lu-question [type=text]")).to_have_value("1/2")
