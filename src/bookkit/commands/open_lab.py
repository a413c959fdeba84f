"""Open JupyterLab on the reader's own notebooks. Those that they lack arrive while they work."""

import argparse
import sys
import threading
from pathlib import Path
from urllib.parse import quote

from bookkit.commands.one_notebook import NotebookMaker, NotMade, on_the_site, pages_with_notebooks
from bookkit.notebooks.copies import CHANGED, FOLDER, fresh_copy, hand_out, leave_note
from bookkit.paths import ROOT

COMING, FAILED = "_more-are-coming.txt", "_not-made.txt"
# With Python's and JupyterLab's own start, this is under a minute.
PATIENCE_SECONDS = 45


class Delivery(threading.Thread):
    """Makes notebooks one at a time, and puts copies in the folder with notes of what is missing.

    ``asked`` is the page to open, and ``fresh`` are those to copy again.
    """

    def __init__(self, maker: NotebookMaker, folder: Path, asked: str, fresh: list[str]) -> None:
        super().__init__(daemon=True)
        self.maker, self.folder, self.fresh = maker, folder, fresh
        self.pages = pages_with_notebooks(maker.book)
        lacking = [page for page in self.pages if not self.copy_of(page).exists()]
        self.wanted = [asked] if asked else fresh[:1]
        if not self.wanted and lacking == self.pages:
            self.wanted = self.pages[:2]  # the second is in case the first fails
        # From the chapter asked for, on through the book. Those that the reader has come last,
        # and are made only to see whether they have changed.
        start = self.pages.index(self.wanted[0]) if self.wanted else 0
        onward = sorted(lacking, key=lambda page: self.pages.index(page) < start)
        self.queue = list(dict.fromkeys([*fresh, *onward, *self.pages]))
        self.newest: dict[str, Path] = {}
        self.fresh_copies: dict[str, Path] = {}
        self.failures: dict[str, str] = {}
        self.can_open = threading.Event()

    def copy_of(self, page: str) -> Path:
        return self.folder / on_the_site(page).name

    def run(self) -> None:
        try:
            for page in self.queue.copy():
                if notebook := self.maker.ready(page):
                    self.receive(page, notebook)
            self.update_folder()
            while self.queue and not self.maker.is_stopped:
                self.make(self.queue[0])
                self.update_folder()
        finally:
            leave_note(self.folder / COMING, "")
            self.can_open.set()

    def make(self, page: str) -> None:
        try:
            self.receive(page, self.maker.make(page))
        except NotMade as error:
            if self.maker.is_stopped:
                return
            print(f"\nThe notebook of {page} was not made: see {self.folder / FAILED}", flush=True)
            self.failures[page] = str(error).strip()
            self.receive(page, on_the_site(page, self.maker.book))

    def receive(self, page: str, notebook: Path) -> None:
        self.queue.remove(page)
        if notebook.exists():
            self.newest[page] = notebook
            if page in self.fresh:
                self.fresh_copies[page] = fresh_copy(notebook, self.folder)
                print(f"Your fresh copy is {self.fresh_copies[page]}", flush=True)

    def update_folder(self) -> None:
        hand_out(list(self.newest.values()), self.maker.book, self.folder)
        awaited = (p for p in self.queue if p in self.fresh or not self.copy_of(p).exists())
        coming = [self.copy_of(page) for page in awaited]
        leave_note(self.folder / COMING, _coming_note(coming) if coming else "")
        leave_note(self.folder / FAILED, _failed_note(self.failures) if self.failures else "")
        if self.notebook_to_open() or not set(self.wanted) & set(self.queue):
            self.can_open.set()

    def notebook_to_open(self) -> Path | None:
        for page in self.wanted:
            copy = self.fresh_copies.get(page) if page in self.fresh else self.copy_of(page)
            if copy and copy.exists():
                return copy
        return None

    def first_sight(self) -> Path:
        """Return the notebook that is wanted, or else a note that explains, or else the folder."""
        notes = [self.folder / name for name in ([FAILED, COMING] if self.wanted else [CHANGED])]
        return self.notebook_to_open() or next(filter(Path.exists, notes), self.folder)


def _coming_note(notebooks: list[Path]) -> str:
    return (
        "These notebooks are being made, in this order. Each appears in the list of files\n"
        "when it is ready. If you stop JupyterLab, the next start goes on from there.\n\n"
        + "".join(f"    {'a fresh copy of ' * each.exists()}{each.name}\n" for each in notebooks)
        + "\nTo have one first, stop JupyterLab and name it:\n\n"
        f"    nox -s lab -- {notebooks[-1].stem}\n"
    )


def _failed_note(failures: dict[str, str]) -> str:
    by_cause: dict[str, list[str]] = {}
    for page, cause in failures.items():
        by_cause.setdefault(cause, []).append(Path(page).name)
    return (
        "Some notebooks could not be made from the book as it now stands. Your own copies are as\n"
        "you left them. Where you had none, you have that of the last good build, if there was\n"
        "one. Each start tries again. A chapter that cites a label on another page needs\n"
        "`nox -s book` first.\n"
    ) + "".join(f"\n=== {', '.join(pages)}\n\n{cause}\n" for cause, pages in by_cause.items())


def page_named(name: str, pages: list[str]) -> str:
    """Accept a chapter's slug, the same with spaces, or the name or path of one of its files."""

    def key(text: str) -> str:
        return "-".join(Path(text.strip().replace("\\", "/")).stem.lower().split())

    for page in pages:
        if key(f"{page}.md") == key(name):
            return page
    known = ", ".join(Path(page).name for page in pages)
    raise SystemExit(f"There is no notebook {name!r}. Choose from: {known}.")


def main() -> None:
    from jupyterlab.labapp import LabApp  # which only the extra "lab" installs

    usage = "nox -s lab -- [CHAPTER] [--fresh CHAPTER ...] [JupyterLab's options]"
    parser = argparse.ArgumentParser(usage=usage, description=__doc__, allow_abbrev=False)
    parser.add_argument("--fresh", nargs="+", default=[], metavar="CHAPTER", help="copy it again")
    # Only the first word can be the chapter, as a later one may belong to Jupyter's options.
    chapter = [word for word in sys.argv[1:2] if not word.startswith("-")]
    options, for_jupyter = parser.parse_known_args(sys.argv[1 + len(chapter) :])
    pages = pages_with_notebooks()
    asked = page_named(chapter[0], pages) if chapter else ""
    fresh = [page_named(name, pages) for name in options.fresh]

    delivery = Delivery(NotebookMaker(), FOLDER, asked, fresh)
    print(f"Your notebooks are in {FOLDER}. JupyterLab will open within a minute.", flush=True)
    delivery.start()
    try:
        delivery.can_open.wait(PATIENCE_SECONDS)
        path = quote(delivery.first_sight().relative_to(ROOT).as_posix())
        LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{path}", *for_jupyter])
    except KeyboardInterrupt:
        pass
    finally:
        delivery.maker.stop()
        delivery.join()


if __name__ == "__main__":
    main()
