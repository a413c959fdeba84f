"""A tiny book to practise with, in two editions, and a phone that has opened its chapter."""

import shutil

import pytest

from bookkit.browser.driver import PHONE, serve
from tests.browser.practising import CHAPTER
from tests.practice_book import practice_book, revise


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    book = practice_book(tmp_path_factory.mktemp("practice"))
    book.build_by_command()
    first = shutil.copytree(book.site, book.root / "first" / "html")
    revise(book)
    book.build_by_command()
    return first, book.site


@pytest.fixture
def publish(editions, tmp_path):
    """Serve the first edition as html/. The function puts either edition in a folder there."""

    def put(edition, folder="html"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)
        return shutil.copytree(editions[edition], tmp_path / folder, copy_function=shutil.copyfile)

    put(0)
    return put


@pytest.fixture
def phone(browser, publish, tmp_path):
    """With no service worker, which would hide requests from the test."""
    errors = []
    settings = {"viewport": PHONE, "has_touch": True, "service_workers": "block"}
    with (
        serve(tmp_path / "html") as home,
        browser.new_context(base_url=home, **settings) as context,
    ):
        context.set_default_timeout(120_000)
        context.on("weberror", lambda event: errors.append(event.error))
        opened = context.new_page()
        opened.goto(CHAPTER)
        yield opened
    # The theme reads its colour mode before any script of ours has run.
    assert [error for error in errors if "_static/" in error.stack] == []
