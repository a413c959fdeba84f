"""Give a reader their own copies of the built notebooks. No file of theirs is ever replaced."""

import argparse
import itertools
import json
from pathlib import Path
from typing import Any

from bookkit.paths import BOOK, ROOT

FOLDER = ROOT / "notebooks"
NOTICE = "_changed-chapters.txt"
"""It sorts first in JupyterLab's list of files, and ``nox -s lab`` opens it."""


def built_notebooks(book: Path) -> list[Path]:
    found = sorted(book.glob("_build/html/labs/*.ipynb"))
    if not found:
        raise SystemExit("There are no notebooks yet. Run: jupyter-book build book")
    return found


def files_needed(notebook: Path, book: Path) -> dict[str, Path]:
    """What its page reads from its own folder: each file's name there, and the file."""
    about = _about(notebook)
    return {name: (book / about["page"]).parent / name for name in about.get("files", [])}


def hand_out(book: Path = BOOK, folder: Path = FOLDER) -> str:
    """Copy whatever the folder lacks, and leave there a notice of outgrown copies. Returns it."""
    changed = []
    for notebook in built_notebooks(book):
        for name, source in {notebook.name: notebook, **files_needed(notebook, book)}.items():
            _copy_if_absent(source, folder / name)
        theirs = [folder / notebook.name, *folder.glob(f"{notebook.stem}-fresh*.ipynb")]
        if _about(notebook).get("edition") not in [_about(each).get("edition") for each in theirs]:
            changed.append(notebook.stem)
    if not changed:
        (folder / NOTICE).unlink(missing_ok=True)
        return ""
    notice = (
        "These chapters have changed since your copies were made:\n\n"
        + "".join(f"    {name}\n" for name in changed)
        + "\nYour copies are as you left them. To get new ones beside them,\n"
        "stop JupyterLab, and start it again with:\n\n"
        f"    nox -s lab -- --fresh {' '.join(changed)}\n\n"
        "This note is written afresh at each start, so keep nothing in it.\n"
    )
    (folder / NOTICE).write_text(notice, encoding="utf-8")
    return notice


def fresh_copy(name: str, book: Path = BOOK, folder: Path = FOLDER) -> Path:
    notebooks = {each.stem.lower(): each for each in built_notebooks(book)}
    if not (source := notebooks.get(Path(name.strip()).stem.lower())):
        raise SystemExit(f"There is no notebook {name!r}. Choose from: {', '.join(notebooks)}.")
    endings = itertools.chain(["", "-fresh"], (f"-fresh-{n}" for n in itertools.count(2)))
    targets = (folder / f"{source.stem}{ending}.ipynb" for ending in endings)
    return next(target for target in targets if _copy_if_absent(source, target))


def _copy_if_absent(source: Path, target: Path) -> bool:
    content = source.read_bytes()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def _about(notebook: Path) -> dict[str, Any]:
    """A reader's file may be anything by now."""
    try:
        return dict(json.loads(notebook.read_bytes())["metadata"]["bookkit"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s lab --", description=__doc__)
    parser.add_argument("--fresh", nargs="+", default=[], metavar="CHAPTER", help="copy it again")
    for name in parser.parse_args().fresh:
        print(f"Your fresh copy is {fresh_copy(name)}")
    print(f"{hand_out()}Your notebooks are in {FOLDER}")


if __name__ == "__main__":
    main()
