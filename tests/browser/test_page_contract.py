"""Hold every built page to the page contract, in Chromium at phone width."""

import pytest
from playwright.sync_api import expect

from bookkit.browser.driver import PHONE, serve
from bookkit.source.page import Page
from bookkit.source.rules import keeps_house_rules
from tests.browser import charts, contract, lecture, screens


@pytest.fixture(scope="module")
def visit(browser, site, page_name):
    opened = contract.Visit(browser, (site / f"{page_name}.html").as_uri(), site.as_uri())
    yield opened
    opened.page.close()


@pytest.mark.parametrize(
    "faults",
    [
        charts.chart_faults,
        charts.fit_faults,
        contract.question_faults,
        contract.exercise_faults,
        contract.maths_faults,
        contract.alt_text_faults,
        contract.overflow_faults,
        contract.small_print_faults,
        contract.accessibility_faults,
        contract.print_faults,
        lecture.lecture_faults,
    ],
)
def test_page_has_no(visit, faults):
    found = faults(visit.page)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("screen", screens.SCREENS)
def test_fits_another_screen(visit, screen):
    found = screens.screen_faults(visit.page, screen)
    assert not found, "\n".join(found)


def test_holds_still_on_a_slow_connection_that_then_fails(browser, site, page_name):
    markup = (site / f"{page_name}.html").read_text("utf-8")
    with serve(site) as home, browser.new_context(viewport=PHONE) as context:
        found = screens.slow_loading_faults(context.new_page(), f"{home}{page_name}.html", markup)
    assert not found, "\n".join(found)


def test_loads_cleanly_from_a_file(visit):
    assert visit.loading_faults() == []


def test_loads_cleanly_under_a_sub_path(browser, site, page_name):
    with serve(site) as home:
        served = contract.Visit(browser, f"{home}{page_name}.html", home)
        served.page.close()
    assert served.loading_faults() == []


def test_fits_the_size_budget(visit, page_name):
    """A fork's chart of a rarer kind needs the whole of plotly, which is not held against it."""
    whole = [url for url in visit.requests if "plotly-whole" in url]
    assert not (whole and keeps_house_rules(Page.read(page_name)))
    assert visit.gzipped_bytes(without=whole) <= contract.PAGE_BUDGET_BYTES


def test_the_small_icon_font_is_enough(visit):
    whole_font = [url for url in visit.requests if "fa-solid" in url]
    assert not whole_font, "Add this page's new icon to the unicode-range in icons.css."


def test_loads_plotly_only_if_it_has_charts(visit):
    copies = sum("/plotly" in url for url in visit.requests)
    assert copies == bool(visit.page.locator(".lu-chart").count())


def test_a_swipe_over_a_chart_scrolls(visit):
    page = visit.page
    touch = page.context.new_cdp_session(page)
    for plot in page.locator(".lu-plot").all()[:1]:
        plot.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
        before = page.evaluate("scrollY")
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
            points = [{"x": 190, "y": 420 - 20 * step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_function("before => scrollY > before + 30", arg=before, timeout=20_000)


def test_the_menu_opens_at_this_page(visit):
    page = visit.page
    page.locator("button.primary-toggle:visible").click()
    expect(page.locator("dialog[open] nav a[aria-current=page]")).to_be_in_viewport()
    page.keyboard.press("Escape")
