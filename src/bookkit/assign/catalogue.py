"""Find the chapters' problem generators and questions."""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from difflib import get_close_matches
from multiprocessing import get_context
from pathlib import Path

from bookkit.execution import in_process
from bookkit.practice.problems import Generator, generators_of
from bookkit.source.contents import chapters, slug_of
from bookkit.source.kinds import Kind
from bookkit.source.page import Page
from labutils._practice.keys import Key
from labutils._practice.quiz import Question


class CannotAssign(ValueError):
    pass


@dataclass(frozen=True)
class ChapterQuestion:
    item: Question
    is_optional: bool

    @property
    def is_numeric(self) -> bool:
        """Whether it asks for a number, which is then the same on every paper and on the site."""
        return isinstance(self.item.parts[0], Key)


def unknown(kind: str, name: str, known: list[str], advice: str) -> CannotAssign:
    near = "".join(f" Did you mean {each}?" for each in get_close_matches(name, known, n=1))
    return CannotAssign(f"There is no {kind} called {name!r}.{near} {advice}")


def find_chapters(names: list[str], book: Path) -> list[str]:
    """Return the named slugs in the book's order, or all of them if none is named."""
    known = [slug_of(page) for page in chapters(book)]
    wanted = {slug_of(name) for name in names}
    for slug in sorted(wanted - set(known)):
        raise unknown("chapter", slug, known, "--list alone shows their names.")
    return [slug for slug in known if slug in wanted or not wanted]


def generators_in(slugs: list[str], book: Path) -> dict[str, Generator]:
    return {each.name: each for slug in slugs for each in generators_of(slug, book)}


def chapters_asking(names: list[str], slugs: list[str], book: Path) -> list[str]:
    """Return the chapters that hold any of these questions, without running them."""
    ids = {name.removeprefix("q-") for name in names}
    return [slug for slug in slugs if ids and ids & set(_page(slug, book).strings)]


def questions_in(slugs: list[str], book: Path) -> dict[str, list[ChapterQuestion]]:
    """Collect each chapter's questions by running it, since they may use its variables."""
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool:
        return dict(zip(slugs, pool.map(_run, slugs, [book] * len(slugs)), strict=True))


def _page(slug: str, book: Path) -> Page:
    return Page.read(next(name for name in chapters(book) if slug_of(name) == slug), book)


def _run(slug: str, book: Path) -> list[ChapterQuestion]:
    os.environ.update(in_process.WITHOUT_A_SCREEN)
    page = _page(slug, book)
    os.chdir(book / "chapters")
    found = []
    last = max((cell.line for cell in page.cells if cell.kind is Kind.QUESTION), default=0)
    for cell in (cell for cell in page.cells if cell.line <= last):
        outcome = in_process.run(cell)
        if outcome.error:
            raise CannotAssign(f"{page.file} fails at line {cell.line}: {outcome.error}")
        if isinstance(outcome.value, Question):
            found.append(ChapterQuestion(outcome.value, cell.line - 1 in page.optional_lines))
    return found
