"""A reader does exercises on the page."""

import re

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
    finds_the_work,
    reply,
    run,
    stored,
    write,
)


def test_python_waits_for_run_to_save_data_and_marks_as_a_notebook_does(phone):
    phone.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    requests = []
    phone.context.on("request", lambda request: requests.append(request.url))
    phone.reload()
    assert [url for url in requests if "/python/" in url] == []
    write(phone, "def x(n):\n    return n * n")
    assert [url for url in requests if "/python/" in url and "editor.js" not in url] == []
    phone.locator(f"{DOUBLE} .lu-run").tap()
    phone.locator(f"{DOUBLE} progress").wait_for()
    assert reply(phone, DOUBLE).startswith("Not quite. That is")
    expect(phone.locator(f"{DOUBLE} .lu-reply:visible .katex")).to_have_count(1)

    said = run(phone, "print('<b>')\nraise ValueError('<i>')")
    assert said == "Your code stopped. Line 2: ValueError: <i>"
    assert phone.locator(f"{DOUBLE} .lu-printed").text_content() == "<b>\n"
    assert "It printed more than" in run(phone, "while True: print('again')")
    assert run(phone, "x = np.bincount(rolls)", "[data-id=x-counts]") == "Right."
    assert run(phone, SOLVED) == "Right."
    phone.reload()
    assert reply(phone, DOUBLE) == "Right."
    expect(phone.locator(".lu-mark")).to_have_attribute("aria-label", "2 of 5 right")


def test_an_endless_loop_is_stopped_and_the_code_is_kept(phone):
    phone.clock.install()
    write(phone, "print('in')\nwhile True: pass")
    phone.locator(f"{DOUBLE} .lu-run").tap()
    phone.locator(f"{DOUBLE} .lu-printed").wait_for()
    phone.clock.fast_forward(16_000)
    assert "still running after 15 seconds" in reply(phone, DOUBLE)
    assert code_in(phone).endswith("while True: pass")
    assert run(phone, SOLVED) == "Right."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [({"status": 404}, "answered 404 for pyodide.asm.wasm"), ({"body": "No"}, "newer browser")],
)
def test_a_python_that_does_not_load_is_reported(phone, answer, cause):
    phone.context.route("**/*.wasm", lambda route: route.fulfill(**answer))
    said = run(phone, SOLVED)
    assert "Python could not be loaded" in said and cause in said and "connection" not in said


def test_python_is_ready_by_the_time_that_the_code_is(phone):
    """Also from a server that knows no types but a page's, a script's and a style sheet's."""

    def without_type(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    phone.context.route(re.compile(r"\.(mjs|wasm|whl|zip|json)\b"), without_type)
    with phone.context.expect_event("requestfinished", lambda request: ".wasm" in request.url):
        write(phone, SOLVED)
    double_tap(phone.locator(f"{DOUBLE} .lu-run"))
    assert reply(phone, DOUBLE) == "Right."


def test_the_editor_takes_every_key_but_tab(phone):
    write(phone, "")
    phone.keyboard.type("if 1 / 2:\npass")
    phone.keyboard.press("ArrowRight")
    assert code_in(phone) == "if 1 / 2:\n    pass" and phone.url.endswith(CHAPTER)
    phone.keyboard.press("Tab")
    expect(phone.locator(f"{DOUBLE} .lu-run")).to_be_focused()
    phone.locator(f"{DOUBLE} .lu-outdent").tap()
    expect(phone.locator(f"{DOUBLE} .lu-editor")).to_have_attribute("data-code", "if 1 / 2:\npass")


def test_a_list_pasted_from_a_notebook_fills_the_boxes(phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.evaluate("navigator.clipboard.writeText('[np.int64(1), np.float64(2.0)]')")
    phone.get_by_label("Zeros").press("ControlOrMeta+v")
    phone.keyboard.press("Enter")
    assert reply(phone, BOXES) == "Right."


def test_from_a_file_all_is_kept_and_python_asks_for_a_server(phone, editions):
    site = editions[0]
    phone.goto((site / CHAPTER).as_uri())
    do_some_work(phone)
    phone.reload()
    assert finds_the_work(phone)
    phone.locator(f"{DOUBLE} .lu-run").tap()
    assert f'-m http.server -b 127.0.0.1 -d "{site}"' in phone.locator(DOUBLE).inner_text()
    phone.goto((site / PRACTICE).as_uri())
    phone.get_by_text("Retry what I got wrong").tap()
    expect(phone.locator(".lu-card legend")).to_have_text(["Which is even?"])


def test_moving_through_options_answers_nothing(phone):
    options = phone.locator("#q-even input")
    options.first.focus()
    for key in ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft", "ArrowUp"]:
        phone.keyboard.press(key)
    expect(options.last).to_be_focused()
    assert not phone.locator("#q-even :checked").count() and "q-even" not in stored(phone)
    phone.get_by_label("Two").press("Enter")
    assert reply(phone, "#q-even") == "Right. Yes." and "missed" not in stored(phone)["q-even"]


def test_a_name_includes_its_formulas(phone):
    tree = phone.context.new_cdp_session(phone).send("Accessibility.getFullAXTree")["nodes"]
    groups = [node["name"]["value"] for node in tree if node["role"]["value"] == "group"]
    assert "Half of 1 ?" in [" ".join(name.removeprefix("Question").split()) for name in groups]


@pytest.mark.parametrize(
    ("where", "pressed"),
    [("#q-even", "[type=radio]"), ("#q-half", ".lu-check"), (DOUBLE, ".lu-run")],
)
def test_a_reply_below_the_screen_comes_into_view(phone, where, pressed):
    phone.set_viewport_size({"width": 375, "height": 250})  # with the keyboard up
    phone.locator("#q-half input").fill("3")
    control = phone.locator(f"{where} {pressed}").first
    control.evaluate("control => control.scrollIntoView({block: 'end'})")
    double_tap(control)
    reply(phone, where)
    expect(phone.locator(f"{where} .lu-reply:visible")).to_be_in_viewport(ratio=0.95)
    assert pressed != "[type=radio]" or control.is_checked()
