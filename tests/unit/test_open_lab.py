"""What a reader sees first in JupyterLab, and how the other notebooks arrive."""

import json

import pytest

from bookkit.commands.one_notebook import NotMade, on_the_site
from bookkit.commands.open_lab import COMING, FAILED, Delivery, page_named
from bookkit.notebooks.copies import CHANGED
from tests.tiny_book import TinyBook, cell

PAGES = [f"chapters/{name}" for name in "abc"]


def notebook(path, edition):
    path.parent.mkdir(parents=True, exist_ok=True)
    about = {"page": f"chapters/{path.stem}", "edition": edition}
    path.write_text(json.dumps({"metadata": {"bookkit": about}}), "utf-8")
    return path


class Maker:
    """Stands in for the builds. Before each, it notes what JupyterLab would have opened."""

    def __init__(self, book, broken):
        self.book, self.broken, self.is_stopped = book, broken, False
        self.made, self.sights = "", []

    def ready(self, page):
        return None

    def make(self, page):
        self.made += page[-1]
        self.sights.append((self.delivery.can_open.is_set(), self.delivery.first_sight().name))
        if page[-1] in self.broken:
            raise NotMade("ZeroDivisionError")
        return notebook(self.book / "made" / f"{page[-1]}.ipynb", "new")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = TinyBook(tmp_path_factory.mktemp("book"))
    for name in "abc":
        book.write(name, cell("x = 1"))
    book.list(*"abc")
    notebook(on_the_site("chapters/c", book.folder), "stale")
    return book.folder


def deliver(book, folder, asked="", fresh=(), broken=""):
    maker = Maker(book, broken)
    maker.delivery = Delivery(maker, folder, asked, list(fresh))
    maker.delivery.run()
    return maker


def listed(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(("asked", "order"), [("", "abc"), ("chapters/b", "bca")])
def test_it_opens_once_the_first_is_made_and_the_rest_follow(book, tmp_path, asked, order):
    maker = deliver(book, tmp_path, asked)
    assert maker.made == order
    assert maker.sights[:2] == [(False, COMING), (True, f"{order[0]}.ipynb")]
    assert listed(tmp_path) == ["a.ipynb", "b.ipynb", "c.ipynb"]


def test_a_broken_chapter_costs_only_itself_and_is_explained(book, tmp_path):
    maker = deliver(book, tmp_path, broken="ac")
    assert maker.sights[1:] == [(False, FAILED), (True, "b.ipynb")]
    assert listed(tmp_path) == [FAILED, "b.ipynb", "c.ipynb"]
    assert "stale" in (tmp_path / "c.ipynb").read_text("utf-8")
    assert "=== a, c\n\nZeroDivisionError" in (tmp_path / FAILED).read_text("utf-8")

    assert deliver(book, tmp_path, "chapters/a", broken="a").sights[1] == (True, FAILED)
    assert deliver(book, tmp_path).delivery.first_sight().name == CHANGED
    assert listed(tmp_path) == [CHANGED, "a.ipynb", "b.ipynb", "c.ipynb"]


def test_a_returning_reader_waits_for_nothing_and_keeps_their_work(book, tmp_path):
    (tmp_path / "a.ipynb").write_text("my work", "utf-8")
    maker = deliver(book, tmp_path)
    assert maker.made == "bca" and maker.sights[0] == (True, tmp_path.name)
    assert deliver(book, tmp_path, "chapters/a").sights[0] == (True, "a.ipynb")
    assert deliver(book, tmp_path, fresh=["chapters/a"]).sights[1] == (True, "a-fresh.ipynb")
    assert (tmp_path / "a.ipynb").read_text("utf-8") == "my work"


def test_a_reader_who_waits_for_a_fresh_copy_is_told_that_it_is_coming(book, tmp_path):
    deliver(book, tmp_path)
    delivery = Delivery(Maker(book, ""), tmp_path, "", ["chapters/b"])
    delivery.update_folder()
    assert delivery.first_sight().name == COMING
    assert "a fresh copy of b.ipynb" in delivery.first_sight().read_text("utf-8")


@pytest.mark.parametrize(
    "typed", ["two-dice", " Two Dice ", "book\\chapters\\two-dice.md", "notebooks/two-dice.ipynb"]
)
def test_a_chapter_is_named_as_people_name_it(typed):
    assert page_named(typed, [*PAGES, "chapters/two-dice"]) == "chapters/two-dice"


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(SystemExit, match="Choose from: a, b, c"):
        page_named("die", PAGES)
