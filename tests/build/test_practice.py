"""The build proves exercises in the browser's Python, and refuses what it could not keep apart."""

import pytest

from tests.practice_book import (
    CHOICE,
    FUNCTION,
    IMPORTS,
    NUMBER,
    PROBLEMS,
    practice_book,
    self_check,
)
from tests.tiny_book import TinyBook, cell, experiment, starter

# NumPy's integers have 32 bits in a browser, so this overflows there and nowhere else.
OVERFLOWS = "np.array([100_000]) ** 2"


def test_faults_are_listed_and_nothing_is_written(tmp_path):
    book = practice_book(tmp_path)
    book.write(
        "one",
        IMPORTS + cell("a, b = 1, 2") + CHOICE + NUMBER.replace('"half"', '"even"'),
        self_check("large", "10**10, given={'a': a}", "x = ...", OVERFLOWS),
        self_check("partial", "3, given={'a': a}", "x = ...", "a + b"),
        "```{hints}\nNo list.\n```\n",
        experiment("lacking") + starter("print(a + b)", "a"),
        experiment("table") + starter("rows", "rows=__import__('pandas').Series([1])"),
        experiment("huge") + starter("rows", "rows=np.ones(10**6)"),
        "Text.\n\n" + starter("1"),
    )
    book.write("lossy", IMPORTS, NUMBER.replace('2: "Halve."', '2: "Halve.", 1 + 1: "Add."'))
    toc = book.folder / "_toc.yml"
    toc.write_text(toc.read_text("utf-8").replace("- file: practice", "- file: chapters/lossy"))
    log = book.build(fails=True)
    assert "large: in the browser's Python, the solution is marked wrong" in log
    assert "partial: it needs b, beyond its `given`" in log
    assert "lacking: in the browser's Python, the starter stops. Line 1: `NameError" in log
    assert "cannot be put on the page. NotPortable: pandas" in log and "may take 2,000,000" in log
    assert "Put this straight after an exercise" in log
    assert "Two options or mistakes have the key 2" in log
    assert 'Two questions have id="even"' in log
    assert "Write the hints as one list" in log
    assert not (book.site / "index.html").exists()


def test_a_forks_exercise_that_fails_in_the_browser_is_left_to_its_notebook(tmp_path):
    book = TinyBook(tmp_path)
    book.write("one", IMPORTS, self_check("large", "10**10", "x = ...", OVERFLOWS))
    book.list("one")
    assert "It is left to the notebook" in book.build()
    assert "<textarea" not in book.html("one") and "lu-boxes" in book.html("one")
    assert not (book.site / "_static" / "python").exists()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = practice_book(tmp_path_factory.mktemp("practice"))
    book.configure(sphinx={"hide_solutions": True})
    book.build()
    return book


def test_hidden_solutions_are_not_published_with_the_exercise(built):
    assert "<textarea" in built.html("one") and built.files_holding("secret + secret") == []


def test_the_notebook_keeps_its_starter_and_folds_each_hint_inside_the_last(built):
    starter = FUNCTION.split("ipython3\n")[2].split("\n```")[0]
    assert starter in [each.source for each in built.notebook("one").cells]
    first, second = "<summary><b>Hint 1 of 2</b></summary>", "<summary><b>Hint 2 of 2</b></summary>"
    hints = (
        f"{first}\n\nFirst nudge.\n\n<details>\n{second}\n\nSecond nudge, $x + x$.\n\n</details>"
    )
    assert hints in built.prose("one") and "Start again" not in built.prose("one")


def test_editing_a_problem_runs_nothing_and_copies_no_python(built):
    python = built.site / "_static" / "python" / "manifest.json"
    before, problems = python.stat().st_mtime_ns, built.folder / "problems" / "one.py"
    problems.write_text(PROBLEMS.replace("Let n be", "Suppose n is"), encoding="utf-8")
    assert "Starting inline execution" not in built.build()
    assert built.files_holding("Suppose n is") == ["p-aside.js", "p-doubling.js"]
    assert python.stat().st_mtime_ns == before

    problems.write_text(PROBLEMS.replace("2 * n, places", "n / 0, places"), encoding="utf-8")
    assert "doubling cannot be drawn. ZeroDivisionError" in built.build(fails=True)
    assert built.files_holding("Suppose n is") == ["p-aside.js", "p-doubling.js"]
