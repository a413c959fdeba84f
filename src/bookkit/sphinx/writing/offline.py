"""Write the service worker, with a list of the site's files and of what each one needs."""

import gzip
import html
import json
import posixpath
import re
from fnmatch import filter as matching
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sphinx.application import Sphinx

from bookkit.digests import short_digest
from bookkit.javascript.libraries import bundled_library
from bookkit.paths import WEB
from bookkit.sphinx.patches import reading_order

WORKER = "service-worker.js"
# What a page can show or run. Downloads and videos are left to the network.
_KEPT = re.compile(
    r"(?!_downloads/).*\.(html|css|js|json|svg|png|jpe?g|gif|webp|woff2|wasm|zip|whl)",
    re.IGNORECASE,  # a camera writes .JPG
)
_LOADING_TAG = re.compile(r"<(?:script|link|img)\b[^>]*>")
_ATTRIBUTE = re.compile(r'\b(?:src|href|data-plotly)="([^"?#:]+)')
# What scripts and styles ask for later, which no page names.
_ON_DEMAND = {
    "_static/book.css": ["_static/fonts/KaTeX_Size*"],
    "_static/book.js": ["_static/lecture.js"],
    "_static/practice/page.js": ["_static/practice/contents.js"],
    "_static/python/worker.js": ["_static/python/*", "_static/exercises/*"],
}


def needs_of(path: str, site: Path, paths: list[str]) -> list[str]:
    """Return the files that this one loads, even if only when the reader scrolls to them."""
    if not path.endswith(".html"):
        return [each for pattern in _ON_DEMAND.get(path, []) for each in matching(paths, pattern)]
    tags = "".join(
        _LOADING_TAG.findall((site / path).read_text(encoding="utf-8", errors="replace"))
    )
    folder = posixpath.dirname(path)
    named = (unquote(html.unescape(address)) for address in _ATTRIBUTE.findall(tags))
    found = {posixpath.normpath(posixpath.join(folder, address)) for address in named}
    return [each for each in paths if each in found and not each.endswith(".html")]


def _known_sizes(site: Path) -> dict[str, int]:
    """Return the last build's gzipped sizes by revision, because they take seconds to measure."""
    try:
        listing = (site / WORKER).read_text(encoding="utf-8").partition(";\n")[0]
        files = json.loads(listing.partition("=")[2])["files"]
        return {file["revision"]: file["gzipped"] for file in files}
    except (OSError, ValueError, KeyError):
        return {}


def list_files(site: Path, titles: dict[str, str]) -> list[dict[str, Any]]:
    """Describe each file that can be kept. The pages come first, in the order of ``titles``."""
    found = (path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    others = sorted(set(filter(_KEPT.fullmatch, found)) - {WORKER, *titles})
    paths = [*(page for page in titles if (site / page).exists()), *others]
    places = {path: place for place, path in enumerate(paths)}
    sizes = _known_sizes(site)
    files = []
    for path in paths:
        revision = short_digest(site / path)[:8]
        about = {
            "path": path,
            "revision": revision,
            "gzipped": sizes.get(revision) or len(gzip.compress((site / path).read_bytes(), 6)),
            "needs": [places[each] for each in needs_of(path, site, paths)],
            "title": html.escape(titles.get(path, "")),
        }
        files.append({name: value for name, value in about.items() if value not in ("", [])})
    return files


def write_worker(site: Path, titles: dict[str, str]) -> None:
    files = list_files(site, titles)
    edition = short_digest(json.dumps(files))
    not_kept = (WEB / "offline" / "not-kept.html").read_text(encoding="utf-8")
    book = json.dumps(
        {"edition": edition, "files": files, "notKept": not_kept}, separators=(",", ":")
    )
    script = f"globalThis.offlineBook = {book};\n{bundled_library('offline/worker.js')}"
    (site / WORKER).write_text(script, encoding="utf-8")
    (site / "edition.txt").write_text(edition, encoding="utf-8")


def write_for_site(app: Sphinx) -> None:
    titles = {f"{page}.html": app.env.titles[page].astext() for page in reading_order(app.env)}
    write_worker(Path(app.outdir), titles)


def add_button(context: dict[str, Any]) -> None:
    """Put the button that saves the book in the menu, just above the contents."""
    *above, contents = context["sidebars"] or [None]
    if contents:
        context["sidebars"] = [*above, "offline-button.html", contents]
