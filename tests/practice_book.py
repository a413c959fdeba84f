"""A tiny book with questions, exercises, a problem and a practice page."""

import shutil

import yaml

from bookkit.paths import BOOK
from tests.tiny_book import TinyBook, cell, exercise

IMPORTS = cell(
    "import numpy as np\nfrom labutils import Exercise, multiple_choice, numeric_question"
)
CHOICE = cell("""
    # Question
    multiple_choice(
        "Which is even?", id="even", right=("Two", "Yes."), wrong={"Three": "It is odd."}
    )
""")
NUMBER = cell("""
    # Question
    numeric_question(
        "Half of $1$?", id="half", answer=0.5, explanation="Yes.", mistakes={2: "Halve."}
    )
""")
ASIDE = "## Aside\n\n```{optional}\n```\n\n### Within it\n\n" + NUMBER.replace('"half"', '"aside"')
HINTS = "```{hints}\n1. First nudge.\n2. Second nudge, $x + x$.\n```\n\n"
PROBLEMS = '''
from labutils import Part, Problem


def doubling(rng):
    """Doubling."""
    n = int(rng.integers(3, 1000))
    part = Part("Find $2n$.", 2 * n, places=0, mistakes={"That is $n$.": n})
    return Problem(f"Let n be {n}.", [part], f"It is {2 * n}.")


def aside(rng):
    """An aside.

    Needs an optional section.
    """
    return doubling(rng)
'''


def self_check(label, key, starter, solution, hints=""):
    """``starter`` sets ``x``, and ``solution`` is an expression."""
    whole = exercise(label, solution=cell(f"# Solution\ncheck.verify({solution})"))
    cells = cell(f"# Self-check\ncheck = Exercise({key})") + cell(f"{starter}\n\ncheck.check(x)")
    return whole.replace("```{solution-start}", f"{cells}{hints}```{{solution-start}}")


FUNCTION = self_check(
    "double",
    "lambda n: 2 * n, inputs=[(3,), (4,)], mistakes={'That is $n^2$.': lambda n: n * n}",
    "def x(n):\n    return ...",
    "lambda secret: secret + secret",
    HINTS,
)
COUNTS = self_check(
    "counts",
    "[1, 2], labels=['Zeros', 'Ones'], given={'rolls': rolls}",
    "x = ...",
    "np.bincount(rolls)",
)
ROLLS = cell("rolls = np.array([1, 0, 1])")


TEXT = "Text.\n\n" * 40


def write_second_chapter(book, words):
    questions = [NUMBER.replace('"half"', f'"more-{n}"') for n in range(10)]
    book.write("two", f"{words}\n\n", IMPORTS, *questions, f"## Later\n\n{TEXT}## Last\n\n{TEXT}")


def revise(book):
    """Reword and reorder it, as a new edition would."""
    choice = CHOICE.replace("Which is even?", "Pick the even one.").replace('"Two"', '"Four"')
    function = FUNCTION.replace("Do it.", "Double it.")
    book.write("one", IMPORTS, ROLLS, COUNTS, function, NUMBER.replace("Half", "A half"), choice)
    write_second_chapter(book, "Second edition")


def practice_book(root):
    book = TinyBook(root)
    last = ["## Last\n\n", COUNTS, TEXT * 4, "![A picture at the very end](end.svg)\n"]
    book.write("one", IMPORTS, ROLLS, CHOICE, NUMBER, FUNCTION, ASIDE, *last)
    shutil.copy(next((BOOK / "pictures").glob("*.svg")), book.source("one").with_name("end.svg"))
    write_second_chapter(book, "First edition")
    for name in ("practice.md", "formulas.md"):  # the first links to the second
        shutil.copy(BOOK / "appendix" / name, book.folder)
    (book.folder / "problems").mkdir()
    (book.folder / "problems" / "one.py").write_text(PROBLEMS, encoding="utf-8")
    toc = {
        "format": "jb-book",
        "root": "index",
        "chapters": [{"file": "chapters/one"}, {"file": "chapters/two"}, {"file": "practice"}],
    }
    (book.folder / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    return book
