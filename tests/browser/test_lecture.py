"""A lecturer presents a chapter, and prints it."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from bookkit.browser.driver import open_page
from bookkit.browser.screenshots import photograph_slides
from tests.browser import contract, lecture
from tests.browser.test_worked_examples import PROBLEMS
from tests.practice_book import CHOICE, IMPORTS, NUMBER
from tests.tiny_book import TinyBook, cell, exercise

FINDING = "The bar grows taller as the slider is moved to the right."
CHART = cell(f"""
    # Figure
    import plotly.graph_objects as go
    from labutils import slider
    slider(lambda n: go.Figure(go.Bar(y=[n])).update_layout(title=f"It is {{n}}."), [1, 2, 3],
           label="Height", alt="{FINDING}")
""")
BOX = ":::{admonition} Key result\n:class: key-result\n\nRemember $x^2$.\n:::\n\n"
ASIDE = "## Aside\n\n```{optional}\n```\n\n"
SECRET_TABLE = "| Only in a solution |\n|---|\n| 1 |\n\n"
STEPS = "".join(f"{n}. Reason {n}.\n\n   $$ x = \\frac{{{n}}}{{2}} $$\n\n" for n in range(1, 10))
ROWS = "".join(f"| Row {n}. |\n" for n in range(40))
LESSON = f"""Why?

## Ideas

Nobody needs this aside.

Let $w$ be the width.

A **gadget** is a small tool.

Gadgets are flat, e.g. that of Dr. No. The area of a gadget is

$$ A = w h, $$ (area)

where $h$ is its height. More chatter follows.

:::{{admonition}} Derivation: halves
:class: derivation

Start from {{eq}}`area`.

{STEPS}:::

```{{worked-example}} doubling
```

| Long |
|---|
{ROWS}
"""
CODE = [
    *map(cell, ["# Details\nsecret = 6", "# Details\nunused = 1", "print(secret * 7)"]),
    "That is the answer.\n\nThe folded cell checks it.\n\n",
    cell("# Details\nchecked = True"),
    cell("options = dict(unused=2)  # a keyword, and not the folded cell's variable"),
]
FILLER = "Then a few more words follow. " * 8
WORDY = [
    "Why?\n\n## Code\n\nWe simulate some rows.\n\n",
    cell("# Details\nrows = range(6)"),
    f"Here is the start. {FILLER}\n\n",
    cell("for row in rows:\n    print('Row', row)"),
    f"It counts. {FILLER}\n\n## Remark\n\n",
    cell("step = 1\n" * 13 + "print(*['Output'] * 6, sep='\\n')"),
    f"It repeats. {FILLER} But there is a catch.\n\n",
    ":::{admonition} Worked example: a tall table\n:class: worked-example\n\n",
    f"{FILLER}\n\n| Data |\n|---|\n" + "| Entry |\n" * 8,
    f"\n(a) Find this.\n\n(b) Find that.\n\n{STEPS}:::\n\n## Figure\n\nThe cell draws a line.\n\n",
    cell(f"""
        import matplotlib.pyplot as plt
        from labutils import show
        fig, ax = plt.subplots()
        show(fig, alt="{FINDING}")
    """),
]


@pytest.fixture(scope="module")
def chapters(tmp_path_factory):
    book = TinyBook(tmp_path_factory.mktemp("lecture"))
    solved = exercise("task", solution=SECRET_TABLE)
    book.write("one", "Why?\n\n", IMPORTS, CHART, CHOICE, ASIDE, NUMBER, "## End\n\n", BOX, solved)
    book.write("two", LESSON, *CODE)
    (book.folder / "problems").mkdir()
    (book.folder / "problems" / "two.py").write_text(PROBLEMS, encoding="utf-8")
    book.write("three", *WORDY)
    book.list("one", "two", "three")
    book.build_by_command()
    return book.site / "chapters"


@pytest.fixture
def address(chapters):
    return (chapters / "one.html").as_uri()


@pytest.fixture
def page(browser, address):
    with browser.new_context(viewport=lecture.PROJECTORS[0]) as context:
        opened = context.new_page()
        open_page(opened, address)
        yield opened


@pytest.fixture
def lesson(page, chapters):
    open_page(page, (chapters / "two.html").as_uri())
    return page


@pytest.fixture
def wordy(page, chapters):
    """What is in view after each key press."""
    open_page(page, (chapters / "three.html").as_uri())
    present(page)
    views = [after(page)]
    while (shown := after(page, "PageDown")) != views[-1]:
        views.append(shown)
    return views


def present(page):
    page.get_by_text("Lecture view").click()
    page.wait_for_selector(".lu-stage article")


def jump_to(page, words):
    page.keyboard.press("l")
    page.locator(".lu-slide-list button", has_text=words).first.click()
    return after(page)


def printed(page):
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    return [" ".join(sheet.extract_text().split()) for sheet in sheets]


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.locator(".lu-stage").inner_text()


def test_each_conclusion_and_answer_is_a_step_of_its_own(page):
    page.get_by_label("Three").check()
    stored = page.evaluate("JSON.stringify({...localStorage}).match(/q-.*?}/g)")
    assert not page.locator("script[src*='lecture.js']").count()
    present(page)
    assert "Why?" in after(page)
    assert FINDING not in after(page, "ArrowRight") and FINDING in after(page, "PageDown")
    asked = after(page, " ")
    assert "Which is even?" in asked and "Yes." not in asked and "odd" not in asked
    letter = "AB"[page.locator(".lu-stage li").all_inner_texts().index("Two")]
    assert f"Answer: {letter}. Yes." in after(page, "ArrowDown")
    assert "0.5" not in after(page, "ArrowRight") and "Answer: 0.5." in after(page, "ArrowRight")
    assert "Remember" in after(page, "ArrowRight", "ArrowRight", "ArrowRight")
    assert "Answer: 0.5." in after(page, "PageUp")
    assert page.evaluate("JSON.stringify({...localStorage}).match(/q-.*?}/g)") == stored


def test_a_chart_keeps_its_controls_and_goes_back_to_the_page(page, address):
    open_page(page, f"{address}?slide=2")
    slider = page.locator(".lu-stage [type=range]")
    slider.press("ArrowRight")
    assert "It is 2." in after(page)
    slider.click(position={"x": slider.bounding_box()["width"] - 9, "y": 9})
    expect(page.locator(".lu-lecture")).to_be_focused()
    assert "It is 3." in (shown := after(page, "ArrowRight")) and FINDING in shown
    page.keyboard.press("Escape")
    assert page.url == address
    expect(page.locator("section .lu-chart")).to_be_in_viewport()


def test_optional_sections_can_be_skipped_and_a_reload_keeps_the_slide(page, address):
    open_page(page, f"{address}?slide=3")
    page.get_by_label("Skip optional sections").check()
    assert "Remember" in after(page, "PageDown", "PageDown")
    page.wait_for_url("**?slide=5")
    page.reload()
    expect(page.locator(".lu-lecture-bar")).to_contain_text("5 of 5")
    assert contract.accessibility_faults(page) == []


def test_a_formula_comes_with_its_number_terms_and_symbols_but_no_other_prose(lesson):
    present(lesson)
    shown = after(lesson, *["PageDown"] * 3)
    for words in ["be the width", "a small tool", "The area of a gadget is", "(2.1)", "its height"]:
        assert words in shown
    assert "flat, e.g. that of Dr. No.\n" in shown
    assert not any(words in shown for words in ["aside", "chatter"])


def test_a_long_derivation_goes_on_with_its_statement_and_latest_step_in_view(lesson):
    present(lesson)
    assert "Reason" not in jump_to(lesson, "Derivation")
    for n in range(1, 10):
        shown = after(lesson, "PageDown")
        assert f"Reason {n}." in shown and f"Reason {n + 1}." not in shown
        assert "Start from" in shown and (n == 1 or f"Reason {n - 1}." in shown)
    assert "Continued" in shown


def test_the_paragraphs_around_a_cell_are_not_cut_short(wordy):
    for words in ["We simulate some rows.", "Here is the start.", "But there is a catch."]:
        assert any(words in view for view in wordy)


def test_a_remark_on_a_further_slide_has_the_output_and_not_the_code(wordy):
    remark = next(view for view in wordy if "It repeats." in view)
    assert remark.count("Output") == 6 and "step = 1" not in remark


def test_each_step_of_a_long_example_has_its_table_in_view(wordy):
    steps = [view for view in wordy if "Reason" in view]
    assert len(steps) == 9 and all(view.count("Entry") == 8 for view in steps)
    assert "Find this" not in steps[-1]


def test_the_words_before_a_cell_are_not_also_its_figures_caption(wordy):
    assert FINDING in wordy[-1] and "draws a line" not in wordy[-1]


def test_a_readers_offer_to_continue_is_on_no_slide(lesson):
    lesson.locator("#ideas table").scroll_into_view_if_needed()
    lesson.wait_for_function("JSON.stringify({...localStorage}).includes('anchor')")
    lesson.reload()
    expect(lesson.get_by_text("Continue where you left off")).to_be_attached()
    present(lesson)
    assert "Why?" in (title := after(lesson)) and "Continue" not in title


def test_a_twin_and_a_cell_hold_back_their_results(lesson):
    present(lesson)
    jump_to(lesson, "Worked example")
    asked = after(lesson, "n")
    assert "Try one like it" in asked and "Find" in asked and "sum" not in asked
    assert not lesson.locator(".lu-stage input").count()
    assert "Write it as a sum" in after(lesson, "PageDown")
    assert "42" not in jump_to(lesson, "Code") and "42" in after(lesson, "PageDown")
    assert "That is the answer" in after(lesson, "PageDown")


def test_it_resumes_at_the_same_step_even_after_a_reload(lesson):
    present(lesson)
    jump_to(lesson, "Derivation")
    left = after(lesson, "PageDown", "PageDown", "l", "ArrowDown", "Escape")
    for interrupt in (lambda: None, lesson.reload):
        lesson.keyboard.press("Escape")
        interrupt()
        present(lesson)
        assert after(lesson) == left


def test_the_handout_has_every_step_once_and_several_slides_to_a_page(lesson):
    present(lesson)
    sheets = printed(lesson)
    text = " ".join(sheets)
    assert all(text.count(f"Reason {n}.") == 1 for n in range(1, 10))
    assert all(f"Row {n}." in text for n in range(40)) and "chatter" not in text
    assert len(sheets) <= 4 and "Why?" in after(lesson)


def test_the_handout_draws_charts_and_gives_them_back(page):
    present(page)
    after(page, "PageDown")
    assert "It is 1." in printed(page)[0]
    page.emulate_media(media="print")
    expect(page.locator(".lu-handout .barlayer path")).to_be_visible()
    page.emulate_media(media="screen")
    expect(page.locator(".lu-stage .lu-chart")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("section .lu-chart")).to_be_visible()


def test_a_printed_chapter_has_cited_code_and_its_twins_solutions_at_the_end(lesson):
    before = lesson.locator("article").text_content()
    text = " ".join(printed(lesson))
    assert "secret = 6" in text and "checked = True" in text and "unused = 1" not in text
    assert lesson.locator("article").text_content() == before
    lesson.emulate_media(media="print")
    solutions = lesson.locator("article > section", has_text="Solutions to “Try one like it”")
    expect(solutions).to_contain_text("Write it as a sum")
    twin = lesson.locator(".try-one").inner_text()
    assert "Find" in twin and "Your answer" not in twin and "as a sum" not in twin


def test_an_author_gets_every_slide_as_a_picture_and_as_words(chapters, tmp_path):
    with ThreadPoolExecutor() as pool:  # this thread has a Playwright already
        pool.submit(photograph_slides, chapters / "one.html", tmp_path).result()
    words = (tmp_path / "slides.txt").read_text("utf-8")
    assert f"[press] {FINDING}" in words and "Slide 5\nEnd\nKey result\nRemember $x^2$." in words
    assert (tmp_path / "slides-1.png").exists()


def test_what_is_too_long_is_split_and_what_cannot_be_is_noticed(lesson):
    term = lesson.locator("#term-gadget")
    term.evaluate("term => term.parentElement.append(' It has many uses.'.repeat(60))")
    assert lecture.lecture_faults(lesson) == []
    term.evaluate("term => term.after(' word'.repeat(900))")
    assert any("it does not fit" in each for each in lecture.lecture_faults(lesson))


def test_what_the_slides_leave_out_is_noticed(lesson):
    hide = "all => all.forEach(each => each.classList.add('lu-optional'))"
    lesson.locator("p:has(#term-gadget), #equation-area").evaluate_all(hide)
    lesson.locator("#ideas").evaluate("""section => section.insertAdjacentHTML(
        "beforeend", "<p class='lu-optional'><img alt='Lost'></p>")""")
    gadget, area, figure = lecture.lecture_faults(lesson)
    assert gadget == 'no slide gives "gadget"' and ".1)" in area and "Lost" in figure
