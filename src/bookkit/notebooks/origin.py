"""Where a notebook comes from, and so where its links lead and what its first cells say."""

import posixpath
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote, unquote, urljoin, urlsplit

from bookkit.notebooks.markdown import escaped
from bookkit.notebooks.repository import Repository
from labutils._seed import DEFAULT_SEED, read_seed
from labutils.version import current

_labutils_version = cache(current)


@dataclass(frozen=True)
class Origin:
    book_title: str
    page: str
    site: str
    """The site's address, if it is known."""
    repository: Repository | None
    notebooks: dict[str, str]
    """The file name of each page's notebook."""
    files: list[str]
    """What the page reads from its own folder."""

    @property
    def address(self) -> str:
        """The page's address, if the site's is known."""
        return self.site and f"{self.site.rstrip('/')}/{quote(self.page)}.html"

    def link(self, href: str) -> str:
        """Where a link on the page should lead from the notebook. Empty if nowhere."""
        address = urlsplit(href)
        if address.scheme or address.netloc:
            return href
        if not address.path:
            return ""
        if self.site:
            return urljoin(self.address, href)
        target = posixpath.join(posixpath.dirname(self.page), unquote(address.path))
        return quote(self.notebooks.get(posixpath.normpath(target).removesuffix(".html"), ""))

    def preface(self) -> str:
        book = f"*{escaped(self.book_title)}*"
        if self.site:
            book = f"[{book}](<{self.address}>)"
        text = (
            f"> This is your own copy of a chapter of {book}. **Run all the cells first**, each "
            "time that you open it. Its figures, questions and exercises need that. Then change "
            "whatever you like. The numbers in the text are from the book's run, and will not "
            "follow your changes. A solution stays folded until you click it."
        )
        if self.files:
            text += f" Keep these files beside the notebook: {', '.join(map(escaped, self.files))}."
        if not self.site:  # so that nothing here can link to it
            text += (
                "\n>\n> The practice page is on the book's site. To have the site on your own "
                "computer, run `nox -s serve` in the book's folder."
            )
        return text

    def set_up(self) -> str:
        """Return the first cell. It asks another process, so as not to import what it replaces."""
        if self.repository:
            # Colab's sklearn-compat forbids a new scikit-learn, and pip mends only what it is told.
            install = (
                'also = "sklearn-compat" if find_spec("sklearn_compat") else ""\n'
                f'    %pip install --quiet "labutils @ {self.repository.archive}" {{also}}'
            )
        else:
            advice = "Run `pip install .` in an up-to-date copy of the book's repository."
            install = f'raise ImportError("{advice}")'
        seed = f'import os\n\nos.environ.setdefault("LABUTILS_SEED", "{read_seed()}")\n\n'
        return (
            "# Set-up: run this first. It installs labutils if that is missing or too old.\n"
            "import subprocess\nimport sys\nfrom importlib.util import find_spec\n\n"
            f'asking = [sys.executable, "-m", "labutils.version", "{_labutils_version()}"]\n'
            "if subprocess.run(asking, capture_output=True).returncode:\n"
            f"    {install}\n\n"
            f"{seed if read_seed() != DEFAULT_SEED else ''}"
            "import labutils.notebook\n\n"
            "labutils.notebook.start()"
        )
