"""What a reader does in the tiny book of tests/practice_book.py."""

import json
import re
import time

from playwright.sync_api import expect

CHAPTER, PRACTICE = "chapters/one.html", "practice.html"
DOUBLE, BOXES = "[data-id=x-double]", "[data-id=x-counts] .lu-boxes"
SOLVED = "def x(n):\n    return n * 4 / 2"


def tap_anew(button):
    """Late enough not to be the second half of a double tap."""
    button.page.wait_for_timeout(550)
    button.tap()


def double_tap(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch = button.page.context.new_cdp_session(button.page)
    # With their own times, so that a busy machine cannot draw the taps apart.
    now = time.time()
    for kind, after in [("Start", 0), ("End", 0.05), ("Start", 0.2), ("End", 0.25)]:
        points = [place] if kind == "Start" else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + after}
        touch.send("Input.dispatchTouchEvent", event)
        button.page.wait_for_timeout(70)


def reply(page, selector):
    return page.locator(selector).locator(".lu-reply:visible").first.inner_text()


def fill(page, selector, *texts):
    for box, text in zip(page.locator(selector).locator("input").all(), texts, strict=True):
        box.fill(text)
    page.locator(selector).locator(".lu-check").tap()
    return reply(page, selector)


def write(page, code, where=DOUBLE):
    page.locator(f"{where} .lu-editor").tap()
    page.locator(f"{where} .cm-content").fill(code)


def run(page, code, where=DOUBLE):
    write(page, code, where)
    page.locator(f"{where} .lu-run").tap()
    return reply(page, f"{where} .lu-program")


def code_in(page):
    return page.locator(f"{DOUBLE} .lu-editor").get_attribute("data-code")


def do_some_work(page):
    page.get_by_label("Three").check()
    fill(page, "#q-half", "1/2")
    fill(page, BOXES, "1", "2")
    write(page, SOLVED)
    page.get_by_text("Hint 1 of 2").tap()
    page.wait_for_function("labutilsProgress.get('h-double')")


def finds_the_work(page):
    expect(page.locator("#q-even .lu-wrong:visible")).to_contain_text("It is odd.")
    expect(page.get_by_text("First nudge.")).to_be_visible()
    expect(page.get_by_text("Second nudge")).to_be_hidden()
    assert page.locator("#q-half input").input_value() == "1/2"
    assert [reply(page, "#q-half"), reply(page, BOXES)] == ["Right. Yes.", "Right."]
    return code_in(page) == SOLVED


def number_in(problem):
    return int(re.search(r"Let n be (\d+)", problem.inner_text())[1])


def stored(page):
    return page.evaluate("Object.fromEntries(labutilsProgress.all())")


def export_of(records, **change):
    """As the first format is written. It must always import."""
    about = {"format": "labutils-progress", "version": 1, "book": "From Chance to Confidence"}
    return json.dumps(about | {"records": records} | change).encode()


def imported(page, content):
    news = page.locator(".lu-backup .lu-news")
    news.evaluate("news => news.textContent = ''")
    file = {"name": "p.json", "mimeType": "application/json", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    expect(news).not_to_be_empty()
    return news.inner_text()
