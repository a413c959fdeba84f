"""Print each variant's paper, and its worked solutions."""

import io
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page
from pypdf import PdfWriter

from bookkit.assign.assignment import Assignment, accepted, tables_html
from bookkit.browser.driver import chromium
from bookkit.browser.pdf import print_tab
from bookkit.javascript.katex import typeset_each
from bookkit.javascript.libraries import packages
from bookkit.paths import WEB
from labutils._practice.templates import macros

_FOOTER = (
    '<div style="font: 9px sans-serif; margin: 0 auto 6mm">Paper {paper}, page '
    '<span class="pageNumber"></span> of <span class="totalPages"></span></div>'
)
_SHOW = """async markup => {
    document.body.innerHTML = markup;
    document.body.offsetHeight;  // which starts to load the fonts that it needs
    await document.fonts.ready;
}"""


def papers_html(assignment: Assignment, *, with_solutions: bool) -> list[str]:
    write, papers = macros(WEB / "assign" / "paper.html").paper, []
    for paper in assignment.papers:
        items = [task.on_paper(paper) for task in assignment.tasks]
        tables = "" if with_solutions else tables_html(items)
        papers.append(str(write(assignment, paper, with_solutions, tables, accepted)))
    return papers


def print_papers(assignment: Assignment, tick: Callable[[], object]) -> dict[str, bytes]:
    sheets = [packages()["katex"] / "dist" / "katex.min.css", WEB / "assign" / "paper.css"]
    links = "".join(f'<link rel="stylesheet" href="{sheet.as_uri()}">' for sheet in sheets)
    with chromium() as browser, TemporaryDirectory() as folder:
        blank = Path(folder, "paper.html")
        blank.write_text(f'<!doctype html><meta charset="utf-8">{links}', encoding="utf-8")
        tab = browser.new_page()
        tab.goto(blank.as_uri())
        return {
            "papers.pdf": _print_all(tab, assignment, tick, with_solutions=False),
            "solutions.pdf": _print_all(tab, assignment, tick, with_solutions=True),
        }


def _print_all(
    tab: Page, assignment: Assignment, tick: Callable[[], object], *, with_solutions: bool
) -> bytes:
    papers = typeset_each(papers_html(assignment, with_solutions=with_solutions))
    whole, file = PdfWriter(), io.BytesIO()
    for paper, markup in zip(assignment.papers, papers, strict=True):
        tab.evaluate(_SHOW, markup)
        printed = print_tab(tab, footer=_FOOTER.format(paper=paper))
        whole.append(printed, outline_item=f"Paper {paper}")
        # Printed on both sides, no sheet then belongs to two students.
        if len(whole.pages) % 2:
            whole.add_blank_page()
        tick()
    whole.add_metadata({"/Title": assignment.title})
    whole.compress_identical_objects()
    whole.write(file)
    return file.getvalue()
