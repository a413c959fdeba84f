"""The Sphinx extension that builds the book's site, by build phase."""

from typing import Any

from sphinx.application import Sphinx

from bookkit.sphinx import generated, maths, patches, plans, practice, revision, speed, syllabus
from bookkit.sphinx.checking import failures, freshness
from bookkit.sphinx.reading import audit, execution, notes, optional, solutions, terms
from bookkit.sphinx.writing import (
    article,
    assets,
    fitting,
    folds,
    icons,
    identity,
    launch,
    leftovers,
    links,
    notebooks,
    notices,
    offline,
    search,
    signposts,
    styles,
    theme_sheet,
    withheld,
)


def setup(app: Sphinx) -> dict[str, Any]:
    reading = (audit, execution, maths, notes, optional, solutions, terms)
    generating = (generated, plans, revision, syllabus)
    checking = (failures, freshness)
    serving = (assets, icons, offline, styles, theme_sheet)
    writing = (*serving, launch, leftovers, links, notebooks, notices, withheld)
    finishing = (article, fitting, folds, identity, search, signposts)
    for part in (patches, speed, *reading, *generating, *checking, *writing, *finishing, practice):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
