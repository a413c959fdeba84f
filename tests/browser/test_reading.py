"""What a reader does with a page, tried on a small book that has one of everything."""

import json
from textwrap import dedent

import plotly.io as pio
import pytest
from playwright.sync_api import expect
from plotly.subplots import make_subplots

from bookkit.browser.driver import DESKTOP, PHONE, open_page, serve, set_controls
from tests.browser import charts, contract, frame, screens
from tests.tiny_book import TinyBook, cell, exercise

CHART = dedent("""
    import plotly.graph_objects as go
    from labutils import Choice, DrawAgain, Slider, chart
    def draw(n, kind, k):
        return go.Figure(go.Bar(y=[n, len(kind), k]), layout_title=f"{n} {kind} {k}")
    controls = Slider([1, 2, 3], label="Size"), Choice(["a", "bb"], label="Kind"), DrawAgain(3)
    figure = chart(draw, *controls, alt="Three bars, one for each of the figure's three controls")
""")
LONG_LINE = "    return [number * 2 for number in range(limit) if number % 3 == 0 and number % 5]"
CODE = f"def doubled(limit):\n{LONG_LINE}\n\n\nx = doubled(9)"
FILLER = "Some words that take up room, so that the page is many screens long. " * 12 + "\n\n"
WIDE = r"\begin{pmatrix}" + " & ".join(["100"] * 14) + r"\end{pmatrix}"
TABLE = "".join(f"|{f' {text} |' * 9}\n" for text in ("Heading", "---", "Content"))
STILL = """
    import matplotlib.pyplot as plt
    from labutils import show
    for height in (5, 12):
        show(plt.subplots(figsize=(5, height))[0], alt=f"Empty axes that are {height} inches tall")
"""
FIRST = [
    'An opening with "quotes" & <b>signs</b>, in its own paragraph.\n\n',
    cell("import math\nimport os\nseed = 1"),
    "A **standard widget** is defined here.\n\n",
    cell(f"# Figure{CHART}figure"),
    cell(CODE),
    "$$\n" + " + ".join(["0.12345"] * 9) + r" \approx 0.63" + "\n$$ (sum)\n\n",
    f"$$\n{WIDE}\n$$\n\n",
    f"{TABLE}\n```{{note}}\n:class: dropdown\nA folded note.\n```\n\n",
    cell(STILL),
    *(f"## Part {n} of $n^2$\n\n{FILLER * 3}" for n in range(4)),
    f"## An aside\n\n```{{optional}}\nFor the *curious*.\n```\n\n{FILLER}",
    exercise("hidden", solution="A solution's secret.\n\n"),
    f"## The end\n\n{FILLER * 3}",
]
VIOLIN = """
    import plotly.graph_objects as go
    from labutils import slider
    axes = dict(xaxis_range=[-1, 1], yaxis_range=[-3, 9])
    slider(lambda k: go.Figure(go.Violin(y=[0, 1, k]), axes), [2, 5], label="k", alt="A violin")
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    made = TinyBook(tmp_path_factory.mktemp("reading"))
    made.write("first", *FIRST)
    made.write("second", "See [widgets](first.md#term-standard-widget).\n\n", cell(VIOLIN))
    made.write("bootstrap", '<p class="badge text-bg-success">New</p>\n')
    made.write("scripted", "<script>document.body.classList.add('text-' + 'info')</script>\n")
    made.list("first", "second", "bootstrap", "scripted")
    made.configure(html={"baseurl": "https://example.org/book"})
    made.build()
    return made


def visit_to(browser, book, name):
    address = (book.site / "chapters" / f"{name}.html").as_uri()
    return contract.Visit(browser, address, book.site.as_uri())


@pytest.fixture
def page(browser, book):
    visit = visit_to(browser, book, "first")
    yield visit.page
    visit.page.close()
    assert visit.loading_faults() == []


def test_three_controls_work_together(page):
    chart, readout = page.locator(".lu-chart"), page.locator(".lu-readout")
    chart.get_by_label("Size").press("End")
    chart.get_by_label("bb").tap()
    for sample in (1, 2, 0):
        chart.get_by_role("button", name="Draw again").tap()
        expect(readout).to_have_text(f"3 bb {sample}")
        expect(chart).to_have_attribute("data-drawn", f"2,1,{sample}")
        assert page.locator(".lu-canvas").evaluate("plot => plot.data[0].y") == [3, 2, sample]
    assert charts.chart_faults(page) == []


def test_three_controls_work_together_in_a_notebooks_plotly(browser, tmp_path):
    made = {}
    exec(CHART, made)
    pio.write_html(made["figure"], tmp_path / "chart.html", auto_play=False)
    with browser.new_context(viewport=DESKTOP) as context:
        tab = context.new_page()
        tab.goto((tmp_path / "chart.html").as_uri())
        title, rail = tab.locator(".gtitle"), tab.locator(".slider-rail-touch-rect")
        tab.get_by_text("Draw again").click(force=True)
        expect(title).to_have_text("1 a 1")
        rail.click(position={"x": rail.bounding_box()["width"] - 3, "y": 10}, force=True)
        expect(title).to_have_text("3 a 1")
        tab.locator(".updatemenu-header").click()
        tab.locator(".updatemenu-dropdown-button").last.click()
        expect(title).to_have_text("3 bb 1")
        tab.get_by_text("Draw again").click(force=True)
        expect(title).to_have_text("3 bb 2")


def test_paper_shows_the_setting_in_place_of_the_controls(page):
    set_controls(page.locator(".lu-chart"), [1, 1, 2])
    page.emulate_media(media="print")
    shown = page.locator(".lu-panel").inner_text().split()
    assert " ".join(shown) == "Size: 2 Kind: bb Sample 3 of 3 2 bb 2"


def test_a_rarer_kind_of_chart_gets_the_whole_of_plotly(browser, book):
    visit = visit_to(browser, book, "second")
    assert visit.page.locator("path.violin").count() == 1 and visit.loading_faults() == []
    visit.page.close()


def test_a_charts_text_grows_with_the_readers(page):
    def label_height():
        set_controls(page.locator(".lu-chart"), [0, 0, 0])
        return page.locator(".xtick text").first.bounding_box()["height"]

    usual = label_height()
    with screens.on_screen(page, "large text"):
        assert label_height() > 1.15 * usual
        page.set_viewport_size({"width": 1400, "height": 1400})
        assert label_height() > 1.8 * usual


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(page):
    slider = page.get_by_label("Size")
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    box, before = slider.bounding_box(), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)

    def swipe(x, across, down):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
            points = [{"x": x + across * step, "y": box["y"] + 16 + down * step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(box["x"] + 8, across=28, down=0)
    expect(page.locator(".lu-readout")).to_have_text("2 a 0")
    swipe(box["x"] + box["width"] - 8, across=0, down=-20)
    page.wait_for_function("before => scrollY > before + 30", arg=before)
    expect(page.locator(".lu-readout")).to_have_text("2 a 0")


def test_turning_the_phone_keeps_the_place(page):
    page.locator("#an-aside").evaluate("section => section.scrollIntoView()")
    page.add_style_tag(content="* { overflow-anchor: none }")  # as in Safari
    for size in ({"width": 844, "height": 390}, PHONE):
        page.evaluate("new Promise(requestAnimationFrame)")
        page.set_viewport_size(size)
        top = "document.querySelector('#an-aside h2').getBoundingClientRect().top"
        page.wait_for_function(f"Math.abs({top} - 60) < 30", timeout=20_000)


def test_the_contents_mark_an_optional_section_and_close_after_a_tap(page):
    expect(page.locator(".lu-optional")).to_have_text("Optional For the curious.")
    page.locator("button.secondary-toggle").tap()
    drawer = page.locator("dialog[open]")
    expect(drawer.locator("a:has(.lu-tag)")).to_have_text(["1.5. An aside optional"])
    expect(drawer.locator(".katex")).to_have_count(4)
    drawer.get_by_text("An aside").tap()
    expect(drawer).to_have_count(0)
    expect(page.locator("#an-aside h2")).to_be_in_viewport()


@pytest.mark.parametrize("opener", ["", ".primary-toggle", ".secondary-toggle", ".search-button"])
def test_every_control_has_a_name_and_a_focus_ring(page, opener):
    if opener:
        page.locator(f"button{opener}").press("Enter")
        expect(page.locator("dialog[open]")).to_be_visible()
    assert frame.name_faults(page) + frame.focus_ring_faults(page) == []
    if opener:
        page.keyboard.press("Escape")
        expect(page.locator(f"button{opener}")).to_be_focused()


def test_controls_are_named_for_what_they_do(page):
    page.locator(".theme-switch-button").press("Enter")
    expect(page.locator(".theme-switch-button")).to_be_focused()
    names = {name for _, name in frame.accessible_names(page)}
    assert names >= {"Chapters", "Contents of this page", "Colours: dark", "Hide the code"}
    assert names >= {"Next 2. Page second", "Hide Note", "Hide Solution", "Copy to clipboard"}


def test_the_checks_on_names_and_rings_can_fail(page):
    page.add_style_tag(content="summary::after { content: '\\f005' } a { outline: 0 !important }")
    assert frame.name_faults(page) != [] and frame.focus_ring_faults(page) != []


def test_a_menu_opens_where_the_reader_is(page):
    page.set_viewport_size({"width": 740, "height": 200})
    page.evaluate("location.hash = 'the-end'")
    for opener, current in {"primary": "1. Page first", "secondary": "1.6. The end"}.items():
        page.locator(f"button.{opener}-toggle").tap()
        expect(page.locator("dialog[open] a:focus")).to_have_text(current)
        expect(page.locator("dialog[open] a:focus")).to_be_in_viewport(ratio=0.9)
        page.keyboard.press("Escape")


def test_a_still_shrinks_to_a_low_screen_unless_it_could_not_then_be_read(page):
    page.set_viewport_size({"width": 740, "height": 340})
    usual, tall = page.locator("img.lu-still").all()
    assert 280 < usual.bounding_box()["height"] <= 300
    assert tall.bounding_box()["height"] > 900


def test_only_a_page_with_more_of_bootstrap_loads_all_of_the_theme(browser, book):
    assert "theme-pruned.css" in book.html("first")
    assert "pydata-sphinx-theme.css" not in book.html("first")
    assert "pydata-sphinx-theme.css" in book.html("scripted")
    visit = visit_to(browser, book, "bootstrap")
    expect(visit.page.locator(".badge")).to_have_css("background-color", "rgb(25, 135, 84)")
    visit.page.close()


def test_the_small_plotly_draws_what_the_whole_one_does(browser, book):
    figure = make_subplots(rows=2, specs=[[{"secondary_y": True}], [{}]])
    figure.add_bar(x=["a", "b"], y=[1, 2], text=["one", "two"], error_y_array=[0.1, 0.2])
    figure.add_scatter(x=["a", "b"], y=[5, 3], fill="tozeroy", secondary_y=True)
    figure.add_heatmap(z=[[1, 2], [3, 4]], texttemplate="%{z}", row=2, col=1)
    figure.add_hline(1, line_color="hsl(200, 50%, 50%)", label_text="line", annotation_text="note")
    figure.update_xaxes(rangeslider_visible=True, row=2)
    draw = """async ({data, layout}) => {
        for (const width of [500, 600]) {
            await Plotly.react("plot", data, {...layout, width}, {staticPlot: true});
        }
    }"""
    pictures = []
    for script in ("plotly.js", "plotly-whole.js"):
        with browser.new_page() as tab:
            tab.set_content("<div id=plot></div>")
            tab.add_script_tag(path=book.site / "_static" / script)
            tab.evaluate(draw, json.loads(figure.to_json()))
            assert tab.locator(".trace, .hm").count() >= 3
            pictures.append(tab.screenshot())
    assert pictures[0] == pictures[1]


def test_nothing_floats_over_the_page(page):
    page.locator(".theme-switch-button").tap()
    page.mouse.wheel(0, 3000)
    page.mouse.wheel(0, -500)
    assert page.locator(".tooltip, #pst-back-to-top").count() == 0


def test_code_wraps_below_its_own_indent_and_is_copied_as_written(page):
    listing = page.locator("pre", has_text="def doubled")
    short, line = listing.locator(".lu-line").all()[:2]
    assert line.bounding_box()["height"] > 1.9 * short.bounding_box()["height"]
    starts = line.locator("span").evaluate_all("all => all.map(e => e.getClientRects()[0].left)")
    assert min(starts[1:]) > starts[0]
    copied = listing.evaluate("pre => (getSelection().selectAllChildren(pre), `${getSelection()}`)")
    assert copied.rstrip("\n") == CODE == listing.text_content().rstrip("\n")


def test_a_long_sum_wraps_and_a_wide_matrix_shows_that_it_scrolls(page):
    with screens.on_screen(page, "small"):
        assert contract.overflow_faults(page) == []
        hidden = page.locator(".katex-display").evaluate_all(
            "all => all.map(each => each.scrollWidth > each.clientWidth)"
        )
    assert hidden == [False, True]


def test_imports_and_solutions_arrive_folded(browser, book):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto((book.site / "chapters" / "first.html").as_uri())
        for summary, hidden in {"Imports and set-up": "seed = 1", "Solution": "secret"}.items():
            assert hidden not in tab.locator("article").inner_text()
            tab.locator("summary", has_text=summary).click()
            assert hidden in tab.locator("article").inner_text()


def test_the_search_has_no_solutions_and_the_notebook_has_the_imports(book):
    entries = (book.site / "_static" / "search-entries.js").read_text("utf-8")
    assert "standard widget" in entries and "secret" not in entries
    assert any(each.source.startswith("import math") for each in book.notebook("first").cells)


def test_a_link_to_a_term_lands_on_it(browser, book):
    with browser.new_context(viewport=PHONE) as context:
        tab = context.new_page()
        open_page(tab, (book.site / "chapters" / "second.html").as_uri())
        tab.get_by_role("link", name="widgets").click()
        expect(tab.locator("strong:target")).to_have_text("standard widget")


def test_a_link_to_the_page_has_a_preview(page, book):
    def content(name):
        return page.locator(f"meta[property='og:{name}']").get_attribute("content")

    assert content("title") == "1. Page first"
    assert content("description") == "An opening with “quotes” & signs, in its own paragraph."
    assert content("url") == "https://example.org/book/chapters/first.html"
    assert (book.site / content("image").removeprefix("https://example.org/book/")).is_file()


def test_every_page_leads_to_the_notices(page):
    page.get_by_role("link", name="Third-party notices").click()
    for name in ("katex", "plotly.js", "source-serif", "Font Awesome", "Bootstrap", "pydata"):
        notice = page.locator("details", has=page.locator("summary", has_text=name)).first
        assert "copyright" in notice.text_content().lower()


@pytest.mark.parametrize(
    ("screen", "damage"),
    [
        ("small", ".lu-line { white-space: pre }"),
        ("small", ".katex-display { background: none !important }"),
        ("small", "tr { background: white !important }"),
        ("sideways", "img { max-height: none !important }"),
        ("large text", ".prev-next-area a { max-width: 30% }"),
        ("large text", "article p { min-width: 15rem }"),
        ("sideways", ".lu-chart { flex-direction: column !important; max-height: none }"),
    ],
)
def test_the_checks_on_other_screens_can_fail(page, screen, damage):
    assert screens.screen_faults(page, screen) == []
    page.add_style_tag(content=damage)
    assert screens.screen_faults(page, screen) != []


@pytest.mark.parametrize(
    ("fault", "old", "new"),
    [
        (None, "", ""),
        ("solution is open", '<details class="solution', '<details open class="solution'),
        ("has not landed", "?.scrollIntoView()", ""),
        (
            "grows by",
            "</head>",
            "<style>.lu-chart:has(.lu-status:empty) { height: 0 }</style></head>",
        ),
        (
            "that it has failed",
            "</head>",
            "<style>.lu-status { visibility: hidden }</style></head>",
        ),
    ],
)
def test_the_checks_on_a_slow_connection_can_fail(browser, book, fault, old, new):
    markup = book.html("first").replace(old, new)
    (book.site / "chapters" / "damaged.html").write_text(markup, "utf-8")
    with serve(book.site) as home, browser.new_context(viewport=PHONE) as context:
        address = f"{home}chapters/damaged.html"
        found = screens.slow_loading_faults(context.new_page(), address, markup)
    assert any(fault in each for each in found) if fault else found == []
