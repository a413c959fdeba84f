"""A reader does exercises on the page, comes back to them, and practises."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bookkit.browser.driver import PHONE, serve
from tests.browser import contract
from tests.practice_book import CHOICE, COUNTS, FUNCTION, IMPORTS, NUMBER, ROLLS, practice_book

CHAPTER, PRACTICE = "chapters/one.html", "practice.html"
DOUBLE, BOXES = "[data-id=x-double]", "[data-id=x-counts] .lu-boxes"
SOLVED = "def x(n):\n    return n * 4 / 2"
_STORAGE = "Object.fromEntries(Object.entries(localStorage))"
_SHIFTS = """() => new Promise(done => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    done(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
})"""
_FULL = "() => { Storage.prototype.setItem = () => { throw new Error('Quota') } }"
_OFF = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Denied') }})"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    built = practice_book(tmp_path_factory.mktemp("practice"))
    built.build_by_command()
    return built


@pytest.fixture(scope="module")
def home(book):
    with serve(book.site) as address:
        yield address


@pytest.fixture
def page(browser, home):
    errors = []
    with browser.new_context(viewport=PHONE, has_touch=True, base_url=home) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda event: errors.append(event.error))
        opened = context.new_page()
        opened.goto(CHAPTER)
        yield opened
    # The theme reads its colour mode before any script of ours has run.
    assert [error for error in errors if "_static/" in error.stack] == []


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


def test_python_loads_on_the_first_run_and_marks_as_a_notebook_does(page):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.reload()
    assert [url for url in requests if "/python/" in url] == []
    write(page, "def x(n):\n    return n * n")
    assert [url for url in requests if "/python/" in url and "editor.js" not in url] == []
    page.locator(f"{DOUBLE} .lu-run").tap()
    page.locator(f"{DOUBLE} progress").wait_for()
    assert reply(page, DOUBLE).startswith("Not quite. That is")
    expect(page.locator(f"{DOUBLE} .lu-reply:visible .katex")).to_have_count(1)

    said = run(page, "print('<b>')\nraise ValueError('<i>')")
    assert said == "Your code stopped. Line 2: ValueError: <i>"
    assert page.locator(f"{DOUBLE} .lu-printed").text_content() == "<b>\n"
    assert "It printed more than" in run(page, "while True: print('again')")
    assert run(page, "x = np.bincount(rolls)", "[data-id=x-counts]") == "Right."
    assert run(page, SOLVED) == "Right."
    page.reload()
    assert reply(page, DOUBLE) == "Right."
    expect(page.locator(".lu-mark")).to_have_attribute("aria-label", "2 of 5 right")


def test_an_endless_loop_is_stopped_and_the_code_is_kept(page):
    page.clock.install()
    write(page, "print('in')\nwhile True: pass")
    page.locator(f"{DOUBLE} .lu-run").tap()
    page.locator(f"{DOUBLE} .lu-printed").wait_for()
    page.clock.fast_forward(16_000)
    assert "still running after 15 seconds" in reply(page, DOUBLE)
    assert code_in(page).endswith("while True: pass")
    assert run(page, SOLVED) == "Right."


@pytest.mark.parametrize("answer", [{"status": 404}, {"body": "Not WebAssembly"}])
def test_a_python_that_does_not_load_is_reported(page, answer):
    page.context.route("**/*.wasm", lambda route: route.fulfill(**answer))
    assert "Python could not be loaded" in run(page, SOLVED)


def test_the_editor_takes_every_key_but_tab(page):
    write(page, "")
    page.keyboard.type("if 1 / 2:\npass")
    page.keyboard.press("ArrowRight")
    assert code_in(page) == "if 1 / 2:\n    pass" and page.url.endswith(CHAPTER)
    page.keyboard.press("Tab")
    expect(page.locator(f"{DOUBLE} .lu-run")).to_be_focused()
    page.locator(f"{DOUBLE} .lu-outdent").tap()
    expect(page.locator(f"{DOUBLE} .lu-editor")).to_have_attribute("data-code", "if 1 / 2:\npass")


def test_a_list_pasted_from_a_notebook_fills_the_boxes(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('[np.int64(1), np.float64(2.0)]')")
    page.get_by_label("Zeros").press("ControlOrMeta+v")
    page.keyboard.press("Enter")
    assert reply(page, BOXES) == "Right."


def test_starting_again_can_be_undone(page):
    write(page, SOLVED)
    page.locator(f"{DOUBLE} .lu-reset").tap()
    assert code_in(page) == "def x(n):\n    return ..."
    page.get_by_text("Undo that").tap()
    assert code_in(page) == SOLVED


def test_from_a_file_all_is_kept_and_python_asks_for_a_server(page, book):
    page.goto((book.site / CHAPTER).as_uri())
    do_some_work(page)
    page.reload()
    assert finds_the_work(page)
    page.locator(f"{DOUBLE} .lu-run").tap()
    assert f'-m http.server -b 127.0.0.1 -d "{book.site}"' in page.locator(DOUBLE).inner_text()
    page.goto((book.site / PRACTICE).as_uri())
    page.get_by_text("Retry what I got wrong").tap()
    expect(page.locator(".lu-card legend")).to_have_text(["Which is even?"])


def test_work_survives_back_a_reload_and_a_second_tab(page):
    second = page.context.new_page()
    second.goto(CHAPTER)
    page.bring_to_front()
    do_some_work(page)
    assert finds_the_work(second)
    page.goto(PRACTICE)
    page.go_back()
    assert finds_the_work(page)
    page.reload()
    assert finds_the_work(page) and page.evaluate(_SHIFTS) < 0.001
    second.get_by_label("Two").check()
    expect(page.locator("#q-even .lu-right")).to_be_visible()


def test_the_front_page_offers_to_continue(page):
    page.locator("#counts").evaluate("box => box.scrollIntoView()")
    page.wait_for_function("labutilsProgress.get('place')?.anchor == 'counts'")
    page.goto("index.html")
    page.get_by_text("Continue: Page one").tap()
    expect(page.locator("#counts")).to_be_in_viewport()


def test_a_fork_on_the_same_host_has_its_own_progress(page, book):
    do_some_work(page)
    ignored = shutil.ignore_patterns("pyodide-*", "*.whl")
    shutil.copytree(book.site, book.site.with_name("fork"), ignore=ignored, dirs_exist_ok=True)
    page.goto(f"../fork/{CHAPTER}")
    assert page.locator("#q-half input").input_value() == ""


@pytest.mark.parametrize("storage", ["off", "full"])
def test_without_storage_the_page_works_and_says_so(page, storage):
    page.add_init_script({"off": _OFF, "full": f"({_FULL})()"}[storage])
    page.reload()
    assert fill(page, "#q-half", "0.5") == "Right. Yes."
    expect(page.get_by_role("alert")).to_contain_text("cannot save your work")
    page.locator("button.primary-toggle:visible").tap()
    expect(page.locator("dialog[open] nav a").first).to_be_in_viewport()


def test_a_damaged_record_costs_only_itself(page):
    do_some_work(page)
    page.evaluate("localStorage['labutils/1 /html/ q-half'] = '{\"at\": 1, \"typed\": 7}'")
    page.reload()
    assert page.locator("#q-half input").input_value() == "" and code_in(page) == SOLVED


def imported(page, content):
    news = page.locator(".lu-backup .lu-news")
    news.evaluate("news => news.textContent = ''")
    file = {"name": "p.json", "mimeType": "application/json", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    expect(news).not_to_be_empty()
    return news.inner_text()


def test_progress_can_be_exported_cleared_and_imported(page):
    do_some_work(page)
    page.goto(PRACTICE)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").tap()
    exported = Path(download.value.path()).read_bytes()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear everything").tap()
    assert not [key for key in page.evaluate(_STORAGE) if key.startswith("labutils")]
    as_notepad_saves_it = "\ufeff" + json.dumps(json.loads(exported), indent=1).replace(
        "\n", "\r\n"
    )
    assert imported(page, as_notepad_saves_it.encode()) == "Imported p.json."
    page.goto(CHAPTER)
    assert finds_the_work(page)


# As the first format is written. It must always import.
SAVED = {
    "format": "labutils-progress",
    "version": 1,
    "book": "From Chance to Confidence",
    "records": {
        "q-half": {"at": 1, "verdict": "wrong", "typed": ["2"], "missed": 1},
        "c-counts": {"at": 1, "code": "x = 7", "verdict": "", "message": ""},
    },
}


def test_an_import_adds_to_later_work_and_a_bad_one_changes_nothing(page, book):
    def saved(**change):
        return json.dumps(SAVED | {"book": book.config["title"]} | change).encode()

    do_some_work(page)
    page.goto(PRACTICE)
    before = page.evaluate(_STORAGE)
    for content, cause in [
        (b"", "damaged"),
        (saved()[:-9], "damaged"),
        (b"null", "not a progress file"),
        (b'{"cells": []}', "not a progress file"),
        (saved(book="<b>Other</b>"), "another book, “<b>Other</b>”"),
        (saved(version=2), "later edition"),
        (saved(records=[]), "damaged"),
        (saved(records=SAVED["records"] | {"c-double": {"at": 9e15, "code": 5}}), "“c-double”"),
        (b" " * 10_000_001, "over 10 MB"),
    ]:
        said = imported(page, content)
        assert cause in said and "was not imported" in said
        assert page.evaluate(_STORAGE) == before
    assert imported(page, saved()) == "Imported p.json."
    page.goto(CHAPTER)
    assert finds_the_work(page)
    assert page.locator("[data-id=x-counts] textarea").input_value() == "x = 7"


def test_an_import_that_does_not_fit_is_taken_back(page, book):
    do_some_work(page)
    page.goto(PRACTICE)
    before = page.evaluate(_STORAGE)
    records = {
        "c-double": {"at": 2**50, "code": "1"},
        "c-counts": {"at": 1, "code": "1" * 6_000_000},
    }
    too_much = json.dumps(SAVED | {"book": book.config["title"], "records": records}).encode()
    assert "off or full" in imported(page, too_much) and page.evaluate(_STORAGE) == before


def number_in(problem):
    return int(re.search(r"Let n be (\d+)", problem.inner_text())[1])


def test_a_mixed_set_gives_fresh_problems_and_is_kept(page):
    page.goto(PRACTICE)
    page.get_by_text("Start a mixed set").tap()
    expect(page.locator(".lu-chooser")).to_contain_text("Choose at least one chapter")
    page.get_by_label("Page one").check()
    page.get_by_text("Start a mixed set").tap()
    expect(page.locator(".lu-card")).to_have_count(3)
    problem = page.locator(".lu-problem")
    first = number_in(problem)
    assert fill(page, ".lu-problem", str(first)).startswith("Not quite. That is")
    assert fill(page, ".lu-problem", str(2 * first)) == "Right."
    page.reload()
    assert reply(page, ".lu-problem") == "Right." and number_in(problem) == first
    checks = (contract.accessibility_faults, contract.overflow_faults, contract.maths_faults)
    assert [fault for check in checks for fault in check(page)] == []
    page.get_by_text("Another like this").tap()
    expect(problem.locator("input")).to_have_value("")
    assert number_in(problem) != first


def test_optional_sections_are_practised_only_by_choice(page):
    page.goto(PRACTICE)
    page.get_by_label("Page one").check()
    page.get_by_text("Start a mixed set").tap()
    expect(page.locator(".lu-card")).to_have_count(3)
    page.get_by_label("optional sections").check()
    page.reload()
    page.get_by_text("Start a mixed set").tap()
    expect(page.locator(".lu-card")).to_have_count(5)


def test_mistakes_come_back_oldest_first_until_they_are_got_right_at_once(page):
    def retry():
        page.reload()
        page.locator(".lu-retry").tap()
        expect(page.locator(".lu-chooser .lu-news")).to_contain_text("to retry")
        return page.locator(".lu-card").count()

    fill(page, "#q-half", "2")
    fill(page, BOXES, "5", "5")
    page.get_by_label("Three").check()
    page.get_by_label("Two").check()
    page.goto(PRACTICE)
    assert retry() == 3
    expect(page.locator(".lu-card")).to_contain_text(["Half of", "Title of counts", "is even"])
    fill(page, ".lu-card:has(.lu-check)", "2")
    fill(page, ".lu-card:has(.lu-check)", "0.5")
    page.get_by_label("Two").check()
    assert retry() == 2
    expect(page.locator(".lu-card")).to_contain_text(["Title of counts", "Half of"])


def sit_exam(page):
    page.clock.install()
    page.goto(PRACTICE)
    page.get_by_label("Page one").check()
    page.get_by_role("button", name="Sit a mock exam").tap()
    expect(page.get_by_role("timer")).to_have_text(re.compile("10:00|9:5"))


def test_a_mock_exam_gives_nothing_away_until_it_is_handed_in(page):
    sit_exam(page)
    problem, exam = page.locator(".lu-problem"), page.locator(".lu-exam")
    page.get_by_label("Three").check()
    problem.locator("input").fill("lots")
    problem.locator("input").press("Enter")
    expect(exam.locator(".lu-reply:visible")).to_have_count(1)
    problem.locator("input").fill("1")
    problem.locator("input").press("Enter")
    expect(exam.locator(".lu-reply:visible, [aria-invalid=true]")).to_have_count(0)
    problem.locator("input").fill(str(2 * number_in(problem)))
    problem.locator("input").press("Enter")
    page.reload()
    expect(problem.locator("input")).to_have_value(str(2 * number_in(problem)))
    assert not re.search("Right|Not quite|Worked|Doubling|Page one", exam.inner_text())
    assert contract.accessibility_faults(page) + contract.overflow_faults(page) == []
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").tap()
    for _ in ("now", "after a reload"):
        expect(exam).to_contain_text("You scored 1 of 3.")
        assert "It is odd." in exam.inner_text() and "Answer: 0.5." in exam.inner_text()
        page.reload()
    page.get_by_role("button", name="Close").tap()
    page.locator(".lu-retry").tap()
    expect(page.locator(".lu-chooser .lu-news")).to_contain_text("You have 2 to retry")


def test_a_mock_exam_is_handed_in_when_its_time_is_up(page):
    sit_exam(page)
    page.get_by_label("Two").check()
    page.clock.fast_forward("08:00")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[12]:\d\d"))
    page.clock.fast_forward("02:01")
    expect(page.locator(".lu-exam")).to_contain_text("You scored 1 of 3.")
    expect(page.get_by_label("Three")).to_be_disabled()


def test_work_survives_a_new_edition(page, book):
    """Last, because it rebuilds the book."""
    do_some_work(page)
    choice = CHOICE.replace("Which is even?", "Pick the even one.").replace('"Two"', '"Four"')
    function = FUNCTION.replace("Do it.", "Double it.")
    book.write("one", IMPORTS, ROLLS, COUNTS, function, NUMBER.replace("Half", "A half"), choice)
    book.build_by_command()
    page.reload()
    expect(page.get_by_text("Pick the even one.")).to_be_visible()
    assert finds_the_work(page)
