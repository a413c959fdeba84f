"""Questions, the editor and the practice page of the built book, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from bookkit.browser.driver import open_page
from bookkit.source.contents import pages

CHAPTER, PRACTICE = "chapters/chance-and-events", "appendix/practice"
SMALL = {"width": 320, "height": 568}
pytestmark = pytest.mark.skipif(not {CHAPTER, PRACTICE} <= set(pages()), reason="Pages dropped")


def on_phone(browser, site, name):
    with browser.new_context(viewport=SMALL, has_touch=True, is_mobile=True) as context:
        context.set_default_timeout(120_000)
        tab = context.new_page()
        open_page(tab, (site / f"{name}.html").as_uri())
        yield tab


@pytest.fixture(scope="module")
def chapter(browser, site):
    yield from on_phone(browser, site, CHAPTER)


@pytest.fixture(scope="module")
def practice(browser, site):
    yield from on_phone(browser, site, PRACTICE)


def test_the_sign_button_is_beside_its_box(chapter):
    entry = chapter.locator(".lu-question .lu-box").first
    box, sign = entry.locator("input").bounding_box(), entry.locator("button").bounding_box()
    assert 0 <= sign["x"] - box["x"] - box["width"] < 12


def test_the_editors_buttons_share_a_row(chapter):
    buttons = chapter.locator(".lu-tools:visible").first.locator("button").all()
    boxes = [button.bounding_box() for button in buttons]
    assert max(box["y"] for box in boxes) - min(box["y"] for box in boxes) < 10
    assert min(box["width"] for box in boxes) >= 40


def test_practice_can_be_started_within_a_screen_of_the_first_chapter(practice):
    first = practice.locator(".lu-pick").first.bounding_box()
    start = practice.get_by_role("button", name="Start a mixed set").bounding_box()
    assert start["y"] - first["y"] < SMALL["height"]
    practice.locator(".lu-pick input").last.check()
    assert practice.locator(".lu-picks").evaluate("list => list.scrollWidth <= list.clientWidth")


def test_code_on_a_card_is_not_cut_off(practice):
    # A set is dealt at random, so this card is made here.
    hidden = practice.locator(".lu-set").evaluate("""set => {
        set.innerHTML = `<div class="lu-card"><fieldset class="lu-question">
            <pre><code>${"total += 1; ".repeat(8)}</code></pre></fieldset></div>`;
        const code = set.querySelector("pre");
        return code.scrollWidth - code.clientWidth;
    }""")
    assert hidden == 0


def test_a_mock_exam_opens_at_its_first_question(practice):
    practice.get_by_role("button", name="All", exact=True).tap()
    expect(practice.locator(".lu-pick input").first).to_be_checked()
    practice.get_by_role("button", name="Sit a mock exam").tap()
    practice.get_by_role("timer").wait_for()
    expect(practice.locator(".lu-exam .lu-card-title").first).to_be_in_viewport()
