"""A reader's work and place are kept, exported and imported."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.practising import (
    BOXES,
    CHAPTER,
    DOUBLE,
    PRACTICE,
    SOLVED,
    code_in,
    do_some_work,
    double_tap,
    export_of,
    fill,
    finds_the_work,
    imported,
    reply,
    stored,
    tap_anew,
    write,
)

_STORAGE = "Object.fromEntries(Object.entries(localStorage))"
_SHIFTS = """() => new Promise(done => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    done(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
})"""
_FULL = "() => { Storage.prototype.setItem = () => { throw new Error('Quota') } }"
_OFF = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Denied') }})"
RIGHT = {"at": 5, "code": SOLVED, "verdict": "right", "message": ""}


def put_back(phone, label):
    versions = phone.locator(f"{DOUBLE} .lu-versions")
    versions.evaluate("fold => fold.open = true")
    tap_anew(versions.locator(".lu-entry", has_text=label).first.get_by_role("button"))
    return code_in(phone)


def test_starting_again_loses_nothing(phone):
    write(phone, SOLVED)
    double_tap(phone.locator(f"{DOUBLE} .lu-reset"))
    assert code_in(phone) == "def x(n):\n    return ..."
    phone.reload()
    write(phone, "x = 1")
    assert put_back(phone, "Set aside") == SOLVED
    assert put_back(phone, "Set aside") == "x = 1"


def test_a_right_answer_outlives_later_tries(phone):
    phone.evaluate("record => labutilsProgress.merge([['c-double', record]])", RIGHT)
    write(phone, "def x(n):\n    return ")
    phone.get_by_label("Two").check()
    phone.get_by_label("Three").check()
    assert reply(phone, "#q-even") == "Not quite. It is odd."
    fill(phone, "#q-half", "0.5")
    phone.locator("#q-half input").fill("0.")
    fill(phone, BOXES, "1", "2")
    assert fill(phone, BOXES, "5", "5").startswith("Not quite.")
    phone.reload()
    assert [reply(phone, each)[:6] for each in ("#q-even", "#q-half", BOXES)] == ["Right."] * 3
    assert not any(record.get("missed") for record in stored(phone).values())
    assert code_in(phone).endswith("return ")
    assert put_back(phone, "Marked right") == SOLVED and reply(phone, DOUBLE) == "Right."


def test_work_survives_back_a_reload_and_a_second_tab(phone):
    second = phone.context.new_page()
    second.goto(CHAPTER)
    phone.bring_to_front()
    do_some_work(phone)
    assert finds_the_work(second)
    phone.goto(PRACTICE)
    phone.go_back()
    assert finds_the_work(phone)
    phone.reload()
    assert finds_the_work(phone) and phone.evaluate(_SHIFTS) < 0.001
    second.get_by_label("Two").check()
    expect(phone.locator("#q-even .lu-right")).to_be_visible()


def read_on(phone, address, anchor):
    phone.goto(address)
    with phone.expect_console_message(lambda message: message.text == "noted"):
        # The place is noted a moment after a scroll.
        phone.evaluate(
            """anchor => {
                const noted = () => setTimeout(() => console.log("noted"), 500);
                addEventListener("scroll", noted, {once: true});
                document.getElementById(anchor).scrollIntoView();
            }""",
            anchor,
        )


def continues_at(phone):
    phone.goto("index.html")
    return phone.locator(".lu-continue a").get_attribute("href").rpartition("/")[2]


def test_each_chapter_keeps_its_place_and_a_look_up_moves_none(phone):
    read_on(phone, CHAPTER, "double")
    assert continues_at(phone) == "one.html#double"
    read_on(phone, "chapters/two.html", "later")
    read_on(phone, f"{CHAPTER}#aside", "counts")
    assert continues_at(phone) == "two.html#later"
    phone.goto(CHAPTER)
    phone.get_by_text("Continue where you left off").tap()
    expect(phone.locator("#double")).to_be_in_viewport()
    phone.wait_for_function("labutilsSite.places()[0].page == 'chapters/one'")
    read_on(phone, "chapters/two.html", "last")
    read_on(phone, CHAPTER, "counts")
    assert continues_at(phone) == "two.html#last"
    read_on(phone, f"{CHAPTER}#aside", "counts")
    fill(phone, BOXES, "1", "2")
    assert continues_at(phone).startswith("one.html#")


def test_a_fork_on_the_same_host_has_its_own_progress(phone, publish):
    do_some_work(phone)
    publish(0, "fork")
    phone.goto(f"../fork/{CHAPTER}")
    assert phone.locator("#q-half input").input_value() == ""


@pytest.mark.parametrize("storage", ["off", "full"])
def test_without_storage_the_page_works_and_says_so(phone, storage):
    phone.add_init_script({"off": _OFF, "full": f"({_FULL})()"}[storage])
    phone.reload()
    assert fill(phone, "#q-half", "0.5") == "Right. Yes."
    expect(phone.get_by_role("alert")).to_contain_text("cannot save your work")
    phone.locator("button.primary-toggle:visible").tap()
    expect(phone.locator("dialog[open] nav a").first).to_be_in_viewport()


def test_a_damaged_record_costs_only_itself(phone):
    do_some_work(phone)
    phone.evaluate("localStorage['labutils/1 /html/ q-half'] = '{\"at\": 1, \"typed\": 7}'")
    phone.reload()
    assert phone.locator("#q-half input").input_value() == "" and code_in(phone) == SOLVED


def test_progress_can_be_exported_cleared_and_imported(phone):
    do_some_work(phone)
    phone.goto(PRACTICE)
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Export").tap()
    exported = Path(download.value.path()).read_bytes()
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Clear everything").tap()
    assert not [key for key in phone.evaluate(_STORAGE) if key.startswith("labutils")]
    as_notepad_saves_it = "\ufeff" + json.dumps(json.loads(exported), indent=1).replace(
        "\n", "\r\n"
    )
    assert imported(phone, as_notepad_saves_it.encode()) == "Imported p.json."
    phone.goto(CHAPTER)
    assert finds_the_work(phone)


@pytest.mark.parametrize("is_promised", [True, False])
def test_an_export_is_offered_early_unless_the_browser_promises_to_keep_all(phone, is_promised):
    phone.evaluate(
        "is => { navigator.storage.persist = async () => (window.asked = true, is) }", is_promised
    )
    phone.get_by_label("Two").check()
    phone.wait_for_function("window.asked")
    fill(phone, "#q-half", "0.5")
    offer = phone.locator(".lu-safekeeping")
    assert not offer.count()
    fill(phone, BOXES, "1", "2")
    expect(offer).to_have_count(0 if is_promised else 1)
    if not is_promised:
        with phone.expect_download() as download:
            tap_anew(offer.get_by_text("Export a copy", exact=True))
        assert "x-counts" in json.loads(Path(download.value.path()).read_bytes())["records"]
        phone.reload()
        fill(phone, "#q-aside", "0.5")
        assert not offer.count()


def test_an_import_adds_to_later_work_and_a_bad_one_changes_nothing(phone):
    records = {
        "q-half": {"at": 1, "verdict": "wrong", "typed": ["2"], "missed": 1},
        "c-counts": {"at": 1, "code": "x = 7", "verdict": "", "message": ""},
    }
    do_some_work(phone)
    phone.goto(PRACTICE)
    before = phone.evaluate(_STORAGE)
    for content, cause in [
        (b"", "damaged"),
        (export_of(records)[:-9], "damaged"),
        (b"null", "not a progress file"),
        (b'{"cells": []}', "not a progress file"),
        (export_of({"q-other": {"at": 1}}, book="<b>Other</b>"), "another book, “<b>Other</b>”"),
        (export_of(records, version=2), "later edition"),
        (export_of([]), "damaged"),
        (export_of(records | {"c-double": {"at": 9e15, "code": 5}}), "“c-double”"),
        (export_of({"set-1": {"at": 1, "answers": {"q-half-0": 5}}}), "“set-1”"),
        (b" " * 10_000_001, "over 10 MB"),
    ]:
        said = imported(phone, content)
        assert cause in said and "was not imported" in said
        assert phone.evaluate(_STORAGE) == before
    assert imported(phone, export_of(records, book="Its old title")) == "Imported p.json."
    assert "holds nothing" in imported(phone, export_of(records))
    phone.goto(CHAPTER)
    assert finds_the_work(phone)
    assert phone.locator("[data-id=x-counts] textarea").input_value() == "x = 7"


@pytest.mark.parametrize("order", [1, -1])
def test_an_import_keeps_the_right_answer_and_every_version_of_the_code(phone, order):
    solved = {
        "c-double": RIGHT,
        "q-half": {"at": 5, "typed": ["0.5"], "verdict": "right", "done": True},
    }
    later = {
        "c-double": {"at": 9, "code": "return ", "verdict": ""},
        "q-half": {"at": 9, "typed": ["0."], "verdict": ""},
    }
    phone.goto(PRACTICE)
    for records in [solved, later][::order]:
        assert imported(phone, export_of(records)) == "Imported p.json."
    phone.goto(CHAPTER)
    assert [reply(phone, DOUBLE), reply(phone, "#q-half")] == ["Right.", "Right. Yes."]
    assert code_in(phone) == SOLVED and put_back(phone, "Set aside") == "return "


def test_an_import_that_does_not_fit_is_taken_back(phone):
    do_some_work(phone)
    phone.goto(PRACTICE)
    before = phone.evaluate(_STORAGE)
    too_much = {
        "c-double": {"at": 2**50, "code": "1"},
        "c-counts": {"at": 1, "code": "1" * 6_000_000},
    }
    assert "off or full" in imported(phone, export_of(too_much))
    assert phone.evaluate(_STORAGE) == before


SECOND_EDITION = {
    "place": {"at": 7, "page": "chapters/one", "anchor": "counts"},
    "chapters": {"at": 7, "items": ["chapters/one"], "optional": False},
    "set": {"at": 7, "items": ["q-half", "q-even"]},
    "s-q-half-0": {"at": 8, "verdict": "wrong", "typed": ["2"], "slipped": True},
    "exam": {"at": 9, "items": ["q-half", "q-aside"], "due": 1_790_000_000_000, "done": True},
    "e-q-half-0": {"at": 9, "typed": ["1/2"]},
    "c-double": RIGHT,
}


@pytest.mark.parametrize("way", ["stored", "exported"])
def test_the_second_editions_progress_opens_whole(phone, way):
    if way == "stored":
        entries = {f"labutils/1 /html/ {id}": json.dumps(r) for id, r in SECOND_EDITION.items()}
        phone.evaluate("entries => Object.assign(localStorage, entries)", entries)
    phone.goto(PRACTICE)
    if way == "exported":
        imported(phone, export_of(SECOND_EDITION))
    expect(phone.locator(".lu-exam")).to_contain_text("You scored 1 of 2.")
    phone.get_by_role("button", name="Close").tap()
    phone.reload()
    expect(phone.locator(".lu-set [type=text]")).to_have_value("2")
    expect(phone.locator(".lu-earlier button")).to_have_text([re.compile("Exam.*: 1 of 2")])
    assert phone.get_by_label("Page one").is_checked() and continues_at(phone) == "one.html#counts"
    phone.goto(CHAPTER)
    assert code_in(phone) == SOLVED and reply(phone, DOUBLE) == "Right."


def test_work_survives_a_new_edition(phone, publish):
    do_some_work(phone)
    publish(1)
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    phone.reload()
    expect(phone.get_by_text("Pick the even one.")).to_be_visible()
    assert finds_the_work(phone)


def test_back_from_a_link_finds_the_folds_as_they_were(phone):
    solution = phone.locator("article details.dropdown").first
    solution.locator("summary").tap()
    opened = "folds => folds.map(fold => fold.open)"
    before = phone.locator("article details").evaluate_all(opened)
    phone.locator("a.right-next").tap()
    phone.wait_for_url("**/two.html")
    phone.go_back()
    assert phone.locator("article details").evaluate_all(opened) == before and any(before)
