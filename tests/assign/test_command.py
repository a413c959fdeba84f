"""A lecturer sets papers from the command line."""

import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf import PdfReader

from bookkit.assign import catalogue
from bookkit.assign.__main__ import main, read_marks, read_options
from bookkit.assign.folder import FILES
from bookkit.browser.driver import find_chromium
from tests.tiny_book import git

SECRET = "tangerine harpsichord"
pytestmark = pytest.mark.skipif(
    not (find_chromium() or os.environ.get("CI")) or not shutil.which("git"),
    reason="It needs Chromium and git.",
)


def assign(book, out, *more):
    arguments = ["--chapters", "one", "--secret", SECRET, "--out", str(out), *more]
    # A thread can run one Playwright, and this one may have the other tests' browser open.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(main, arguments, book).result()


@pytest.fixture(scope="module")
def out(book, tmp_path_factory):
    repository = tmp_path_factory.mktemp("repository")
    git(repository, "init")
    assign(book, repository / "week 1", "--variants", "3", "--problems", "doubling", "q-even=2")
    return repository / "week 1"


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def test_each_paper_starts_a_sheet_and_holds_no_answer(out):
    papers, solutions = pages_of(out / "papers.pdf"), pages_of(out / "solutions.pdf")
    starts = [place for place, page in enumerate(papers) if "Student number" in page]
    assert [place % 2 for place in starts] == [0, 0, 0] and "Paper 3" in papers[starts[2]]
    assert "Total: 5 marks" in papers[0] and "Which is even?" in "".join(papers[:2])
    for working in ("Twice it makes", "Mind the sign", "Pairs up", "Doubling"):
        assert working in solutions[0] and working not in "".join(papers)
    key = (out / "keys.csv").read_text().splitlines()[1].split(",")[3]
    assert key in solutions[0] and key not in papers[0].split()


def test_the_secret_is_in_no_file_and_git_sees_none(out):
    package = zipfile.ZipFile(out / "qti.zip")
    contents = [(out / name).read_bytes() for name in FILES] + [
        *map(package.read, package.namelist())
    ]
    assert not any(b"tangerine" in each for each in contents)
    assert "tangerine" not in str(pages_of(out / "papers.pdf") + pages_of(out / "solutions.pdf"))
    assert git(out.parent, "status", "--porcelain") == ""


def test_papers_are_replaced_only_when_asked(book, out, tmp_path, capsys):
    copy = shutil.copytree(out, tmp_path / "copy")
    with pytest.raises(SystemExit, match="already has papers.pdf.*--overwrite"):
        assign(book, copy)
    assert (copy / "keys.csv").read_bytes() == (out / "keys.csv").read_bytes()
    assign(book, copy, "--overwrite")
    keys = (copy / "keys.csv").read_text()
    assert "forty" in keys and "aside" not in keys, "by default, the core path's problems"
    assert "tangerine" not in str(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--chapters", "onee"], "no chapter called 'onee'. Did you mean one?"),
        (["--secret", "  "], "secret is empty"),
        (["--variants", "0"], "from 1 to 1,000"),
        (["--variants", "1001"], "from 1 to 1,000"),
        (["--problems", "dubling"], "Did you mean doubling?"),
        (["--problems", "doubling=2"], "at least 3"),
        (["--problems", "doubling=2.5"], "whole number"),
        (["--problems", "forty", "forty"], "named twice"),
        (["--questions", "2"], "only 1 further multiple-choice"),
        (["--out", "{book}/_build/html/week"], "inside book/"),
        (["--out", "{book}/../src/sitecustomize.py/week"], "a file has that name"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(book, tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        assign(book, tmp_path / "out", *(each.format(book=book) for each in arguments))
    assert list(tmp_path.iterdir()) == [] and not (book / "_build").exists()


def test_a_chapter_with_no_problems_says_so(book, tmp_path):
    with pytest.raises(SystemExit, match="have no problems"):
        main(["--chapters", "bare", "--secret", SECRET, "--out", str(tmp_path)], book)


def test_a_named_item_may_come_from_any_chapter_and_the_time_is_given(book, tmp_path, capsys):
    named = ["--problems", "doubling", "forty", "q-even"]
    with ThreadPoolExecutor(1) as thread:
        arguments = ["--chapters", "bare", *named, "--secret", SECRET, "--out", str(tmp_path)]
        thread.submit(main, arguments, book).result()
    assert "Allow about 14 minutes" in capsys.readouterr().out


def test_a_mistyped_problem_is_reported_before_any_chapter_is_run(book, tmp_path, monkeypatch):
    monkeypatch.delattr(catalogue, "questions_in")
    with pytest.raises(SystemExit, match="Did you mean doubling?"):
        assign(book, tmp_path, "--problems", "dubling", "--questions", "1")


def test_lists_may_be_typed_with_commas_and_spaces():
    assert read_options(["--chapters", "a,b,", "c", "--chapters", "d"]).chapters == list("abcd")
    assert read_marks(["a", "=", "3,", "b"]) == {"a": 3, "b": None}


def test_the_list_names_problems_and_questions(book, capsys):
    main(["--list", "--chapters", "Chapters\\One.md"], book)
    listed = capsys.readouterr().out
    assert "forty: Forty versions" in listed and "q-aside (numeric) (optional): One?" in listed
    assert "  aside (optional): An aside" in listed
    assert "(parts: 3; steps: 2)" in listed and "nox -s problem -- NAME" in listed
