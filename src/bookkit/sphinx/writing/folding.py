"""Fold solutions, notes and imports in the HTML itself, so that no script has to."""

import re

from bs4 import BeautifulSoup, Tag

from bookkit.source.files import is_chapter
from bookkit.source.kinds import is_set_up
from bookkit.source.names import names_assigned, names_read
from bookkit.source.page import plain_python

_FOLDED_CODE = "details:is(.hide, .lu-fold):has(> .cell_input)"
_FOLD_IN_WORDS = re.compile(r"\bthe\s+folded\s+(cell|code)", re.IGNORECASE)


def fold_boxes(article: BeautifulSoup) -> None:
    for box in article.select(".admonition:is(.dropdown, .toggle)"):
        if title := box.select_one(":scope > .admonition-title"):
            box.name, title.name = "details", "summary"
            if "toggle-shown" in box["class"]:
                box["open"] = ""
    for part in article.select(".toggle:not(.admonition)"):
        _fold(article, part, "Show more", "lu-toggle dropdown")
    # The class by which a fold is opened for print, and stays folded in a notebook.
    for box in article.select("details.sd-dropdown"):
        box.get_attribute_list("class").append("dropdown")


def fold_imports(page: str, article: BeautifulSoup) -> None:
    first = article.find(class_="cell")
    code = first.select_one(":scope > .cell_input") if first else None
    is_alone = first and not first.find(class_=re.compile("cell_output"))
    if is_chapter(page) and code and is_alone and is_set_up(code.get_text()):
        _fold(article, code, "Imports and set-up", "lu-fold")


def mark_cited_folds(article: BeautifulSoup) -> None:
    """Mark the folded code that a printed page needs, which is that to which the text refers.

    The text refers to it by calling it "the folded code", or by using a name that it defines.
    """
    folds = {id(fold): fold for fold in article.select(_FOLDED_CODE)}
    cited: list[Tag] = []
    defined_by: dict[str, Tag | None] = {}
    for each in article.select(".cell_input, p"):
        fold = each.parent if id(each.parent) in folds else None
        if each.name != "p":
            try:
                code = plain_python(each.get_text())
                defined = names_assigned(code)
            except SyntaxError:  # a cell that is meant to fail
                continue
            used = set() if fold else names_read(code) - defined
            defined_by |= dict.fromkeys(defined, fold)
        else:
            used = {re.split(r"\W", name.text)[0] for name in each.select("code")}
            if _FOLD_IN_WORDS.search(each.get_text()):
                beside = [*each.find_next_siblings(limit=2), *each.find_previous_siblings(limit=1)]
                cited += [fold for part in beside for fold in part.select(_FOLDED_CODE)][:1]
        cited += filter(None, map(defined_by.get, used))
    for fold in {id(fold): fold for fold in cited}.values():
        fold["class"] = " ".join([*fold.get_attribute_list("class"), "lu-cited"])


def _fold(article: BeautifulSoup, part: Tag, words: str, classes: str) -> None:
    fold = part.wrap(article.new_tag("details", attrs={"class": classes}))
    fold.insert(0, article.new_tag("summary", string=words))
