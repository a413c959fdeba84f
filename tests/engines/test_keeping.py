"""Work is kept, and the book opens offline, in Firefox and in WebKit."""

import shutil
import time

import pytest
from selenium.webdriver.common.keys import Keys

from bookkit.browser.driver import QuietHandler, serve
from bookkit.source.contents import pages
from bookkit.sphinx.writing.offline import write_worker

CHAPTER, PRACTICE = "chapters/metrics", "appendix/practice"
pytestmark = pytest.mark.skipif(not {CHAPTER, PRACTICE} <= set(pages()), reason="Dropped pages")


@pytest.fixture
def host(reader, site, tmp_path, monkeypatch):
    """A copy of the site at a new address, on a server that can go dead."""

    class Host(QuietHandler):
        is_up, folder = True, shutil.copytree(site, tmp_path / "html")

        def do_GET(self):
            if self.is_up:
                super().do_GET()

    with serve(Host.folder, Host) as home:
        monkeypatch.setattr(reader, "home", home)
        yield Host


def press(reader, words):
    time.sleep(0.6)  # or it is a double tap
    found = (each for each in reader.all("article :is(button, summary)") if words in each.text)
    reader.reach(next(found)).click()


def says(reader, selector, words, seconds=60):
    condition = "document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
    reader.wait(condition, selector, words, seconds=seconds)


def test_arrows_only_move_and_space_chooses(reader, host):
    reader.open(CHAPTER)
    question = reader.all(".lu-question:has([type=radio])")[0]
    options = reader.all("input", question)
    reader.run("arguments[0].focus()", reader.reach(options[0]))
    for key in (Keys.DOWN, Keys.DOWN):
        reader.driver.switch_to.active_element.send_keys(key)
    assert reader.driver.switch_to.active_element == options[2]
    assert not reader.all(":checked, .lu-reply:not([hidden])", question)
    options[2].send_keys(Keys.SPACE)
    assert options[2].is_selected() and reader.all(".lu-reply:not([hidden])", question)


def test_the_saved_book_works_offline_and_a_new_edition_replaces_it(reader, host):
    reader.open("index")
    says(reader, ".lu-offline", "MB")
    reader.run("document.querySelector('.lu-offline button').click()")
    says(reader, ".lu-offline", "Every page now opens", seconds=600)

    page = host.folder / f"{CHAPTER}.html"
    page.write_text(page.read_text("utf-8").replace("</h1>", ", revised</h1>"), "utf-8")
    write_worker(host.folder, {})
    reader.open(CHAPTER)
    says(reader, "article h1", "revised")
    reader.run("return navigator.serviceWorker.ready.then(each => each.update()).then(() => 0)")
    reader.wait(
        "navigator.serviceWorker.ready.then(each => !each.installing && !each.waiting"
        " && each.active.state == 'activated')"
    )

    host.is_up = False
    reader.open(CHAPTER)
    says(reader, "article h1", "revised")
    reader.reach(reader.all("[data-id=x-met-r2-by-hand] .lu-run")[0]).click()
    says(reader, "[data-id=x-met-r2-by-hand] .lu-said", "Not attempted yet.", seconds=600)

    reader.open(PRACTICE)
    press(reader, "All")
    press(reader, "Sit a mock exam")
    says(reader, ".lu-exam", "left")
    reader.run("window.confirm = () => true")
    press(reader, "Hand in")
    press(reader, "Close")
    reader.open(PRACTICE)
    press(reader, "Your earlier exams")
    press(reader, "0 of")
    says(reader, ".lu-exam", "Not answered.")
