"""A reader loses the network, and a new edition is published while they have the old one."""

import re
import time

import pytest
from playwright.sync_api import expect

from bookkit.browser.driver import PHONE, QuietHandler, serve
from tests.browser.practising import (
    CHAPTER,
    PRACTICE,
    SOLVED,
    fill,
    run,
    stored,
)

SECOND = "chapters/two.html"
_KEPT = """async () => (await Promise.all((await caches.keys()).map(async name =>
    (await (await caches.open(name)).keys()).map(request => request.url)))).flat()"""


class Line:
    """A browser's own offline mode does not reach its service worker, so the server goes dead."""

    is_up, is_cached, dead_file, hangs = True, False, "none", False


@pytest.fixture
def line():
    return Line()


@pytest.fixture
def tab(browser, publish, tmp_path, line):
    class Handler(QuietHandler):
        def do_GET(self):
            while line.hangs:
                time.sleep(0.1)
            if line.is_up and line.dead_file not in self.path:
                super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600" if line.is_cached else "no-store")
            super().end_headers()

    with (
        serve(tmp_path / "html", Handler) as home,
        browser.new_context(viewport=PHONE, has_touch=True, base_url=home) as context,
    ):
        context.set_default_timeout(120_000)
        yield context.new_page()
        line.hangs = False


def read(tab, address):
    tab.goto(address)
    expect(tab.locator(".lu-offline button")).to_contain_text(
        re.compile("MB|Saved"), timeout=60_000
    )


def save_book(tab):
    tab.locator("button.primary-toggle:visible").tap()
    tab.locator(".lu-offline button").tap()
    expect(tab.locator(".lu-offline")).to_contain_text("Every page now opens", timeout=120_000)


def test_what_was_read_opens_offline_and_the_rest_says_what_does(tab, line):
    read(tab, CHAPTER)
    assert not [address for address in tab.evaluate(_KEPT) if "/python/" in address]
    line.is_up = False
    tab.goto(SECOND)
    expect(tab.locator("h1")).to_have_text("This page is not saved")
    expect(tab.locator("li")).to_have_text(["Page one"])
    tab.get_by_text("Page one").tap()
    tab.wait_for_url(CHAPTER)
    assert fill(tab, "#q-half", "1/2") == "Right. Yes."
    picture = tab.get_by_alt_text("A picture at the very end")
    picture.scroll_into_view_if_needed()
    picture.evaluate("picture => picture.decode()")
    tab.goto(f"{CHAPTER}?slide=1")
    expect(tab.locator(".lu-stage h1")).to_have_text("Page one")


def test_one_button_keeps_the_whole_book_in_every_edition(tab, line, publish):
    read(tab, "index.html")
    save_book(tab)
    publish(1)
    renew(tab)
    line.is_up = False
    tab.goto("./")
    expect(tab.locator("article h1")).to_contain_text("Front")
    tab.goto(CHAPTER)
    expect(tab.get_by_text("Pick the even one.")).to_be_visible()
    assert run(tab, SOLVED) == "Right."
    tab.goto("search.html?q=later")
    expect(tab.locator("article li a").first).to_have_text("Later")
    tab.goto(PRACTICE)
    tab.get_by_label("Page one").check()
    tab.get_by_text("Start a mixed set").tap()
    expect(tab.locator(".lu-problem").first).to_be_visible()

    tab.once("dialog", lambda dialog: dialog.accept())
    tab.locator("button.primary-toggle:visible").tap()
    tab.get_by_text("Saved for offline use").tap()
    expect(tab.locator(".lu-offline")).to_contain_text("has been removed")
    assert tab.evaluate(_KEPT) == [] and stored(tab)["c-double"]["code"] == SOLVED


def test_the_saved_book_takes_the_room_that_the_button_says_and_is_packed(tab, tmp_path):
    read(tab, "index.html")
    promised = int(re.search(r"(\d+) MB", tab.locator(".lu-offline").text_content())[1])
    save_book(tab)
    used = tab.evaluate("navigator.storage.estimate()")["usage"] / 1e6
    published = sum(path.stat().st_size for path in (tmp_path / "html").rglob("*.*")) / 1e6
    assert used == pytest.approx(promised, abs=1.5) and used < 0.7 * published


def test_a_kept_page_opens_on_a_line_that_hangs(tab, line):
    read(tab, CHAPTER)
    line.hangs = True
    tab.goto(CHAPTER)
    expect(tab.locator("article h1")).to_contain_text("Page one")


def test_a_search_that_was_not_kept_says_so_and_tries_again(tab, line):
    read(tab, CHAPTER)
    line.is_up = False
    tab.locator(".search-button__button:visible").tap()
    expect(tab.locator("dialog[open]")).to_contain_text("The search could not be loaded")
    line.is_up = True
    tab.keyboard.type("later")
    expect(tab.locator("dialog[open] li a").first).to_have_text("Later", timeout=60_000)
    expect(tab.locator("dialog[open]")).not_to_contain_text("could not")


def test_the_button_is_in_sight_when_the_menu_is_scrolled(tab):
    tab.set_viewport_size({"width": 375, "height": 300})
    read(tab, PRACTICE)
    tab.locator("button.primary-toggle:visible").tap()
    tab.add_style_tag(content=".bd-docs-nav { padding-top: 2000px }")  # as in a long book
    tab.locator("dialog[open] a[aria-current]").scroll_into_view_if_needed()
    expect(tab.locator(".lu-offline button")).to_be_in_viewport(ratio=1)


def renew(tab):
    """Wait until the newest worker has taken over, or has failed to."""
    return tab.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!/activated|redundant/.test(worker.state)) {
            await new Promise(changed => worker.onstatechange = changed);
        }
        return worker.state;
    }""")


def test_a_new_edition_shows_at_once_and_replaces_the_old_whole_or_not_at_all(tab, line, publish):
    line.is_cached = True
    for address in (CHAPTER, SECOND):
        read(tab, address)
    publish(1)
    line.dead_file = "two.html"
    tab.goto(CHAPTER)
    expect(tab.get_by_text("Pick the even one.")).to_be_visible()
    assert renew(tab) == "redundant"
    line.is_up = False
    tab.goto(SECOND)
    expect(tab.locator("article")).to_contain_text("First edition")

    line.is_up, line.dead_file = True, "none"
    assert renew(tab) == "activated"
    line.is_up = False
    tab.goto(CHAPTER)
    expect(tab.get_by_text("Pick the even one.")).to_be_visible()
    tab.goto(SECOND)
    expect(tab.locator("article")).to_contain_text("Second edition")
    paths = [address.partition("?")[0] for address in tab.evaluate(_KEPT)]
    assert len(paths) == len(set(paths))


@pytest.mark.parametrize("fork", ["fork", "html/fork"])
def test_forks_on_one_host_keep_their_own_editions(tab, line, publish, fork):
    publish(1, fork)
    addresses = {SECOND: "First edition", f"/{fork}/{SECOND}": "Second edition"}
    for address in addresses:
        read(tab, address)
    line.is_up = False
    for address, words in addresses.items():
        tab.goto(address)
        expect(tab.locator("article")).to_contain_text(words)


def test_the_site_can_be_installed(tab):
    read(tab, CHAPTER)
    manifest = tab.context.new_cdp_session(tab).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["name"] == "From Chance to Confidence"
    assert manifest["manifest"]["startUrl"] == tab.url.removesuffix(CHAPTER)
    icons = {
        icon["sizes"]: tab.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"]
    }
    assert icons == {"192x192": True, "512x512": True}
