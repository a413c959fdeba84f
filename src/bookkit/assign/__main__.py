"""Write private papers, their keys and solutions, and quizzes for Moodle and Canvas."""

import argparse
import os
import re
import textwrap
from pathlib import Path

from tqdm import tqdm

from bookkit.assign import catalogue
from bookkit.assign.assignment import MINUTES_FOR_PROBLEM, MINUTES_FOR_QUESTION, Assignment
from bookkit.assign.canvas import qti_zip
from bookkit.assign.catalogue import CannotAssign
from bookkit.assign.choosing import Request, make_assignment
from bookkit.assign.folder import FILES, check_folder, write_files
from bookkit.assign.keys import keys_csv
from bookkit.assign.moodle import moodle_xml
from bookkit.assign.papers import print_papers
from bookkit.browser.driver import NO_BROWSER, find_chromium
from bookkit.paths import BOOK, ROOT
from bookkit.practice.problems import FaultyProblem

MOST_VARIANTS, MOST_MARKS = 1000, 100
RATES = f"{MINUTES_FOR_PROBLEM} minutes for a problem and {MINUTES_FOR_QUESTION} for a question"


def read_options(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("nox -s assign --", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--chapters", nargs="+", action="extend", default=[], metavar="SLUG",
        help="as in their pages' addresses, such as hypothesis-tests")  # fmt: skip
    add("--list", action="store_true", help="show these chapters' problems and questions, and stop")
    add("--problems", nargs="+", action="extend", default=[], metavar="NAME[=MARKS]",
        help="just these, in this order. By default the core paths', at a mark a part")  # fmt: skip
    add("--questions", type=int, default=0, metavar="N", help="add N multiple-choice questions")
    add("--variants", type=int, default=1, metavar="N", help="how many papers")
    add("--secret", default=os.environ.get("BOOK_SECRET", ""), help="or set BOOK_SECRET")
    add("--title", default="Problem set")
    add("--out", type=Path, metavar="DIR", help="by default, a folder in assignments/")
    add("--overwrite", action="store_true", help="replace the papers in that folder")
    options = parser.parse_args(arguments)
    options.chapters = " ".join(options.chapters).replace(",", " ").split()
    options.title = " ".join(options.title.split())
    return options


def read_marks(words: list[str]) -> dict[str, int | None]:
    named: dict[str, int | None] = {}
    for word in re.sub(r"\s*=\s*", "=", " ".join(words)).replace(",", " ").split():
        name, equals, marks = word.partition("=")
        if equals and not (marks.isdecimal() and 1 <= int(marks) <= MOST_MARKS):
            raise CannotAssign(f"In {word}, the marks must be a whole number, 1 to {MOST_MARKS}.")
        if name in named:
            raise CannotAssign(f"{name} is named twice.")
        named[name] = int(marks) if equals else None
    return named


def read_request(options: argparse.Namespace, book: Path) -> Request:
    slugs = catalogue.find_chapters(options.chapters, book)
    if not options.chapters and (options.questions or not options.problems):
        raise CannotAssign("Name some chapters, as in --chapters bootstrap hypothesis-tests.")
    if not options.secret.strip():
        raise CannotAssign("The secret is empty. Give a long phrase with --secret or BOOK_SECRET.")
    if not 1 <= options.variants <= MOST_VARIANTS:
        raise CannotAssign(f"--variants must be from 1 to {MOST_VARIANTS:,}.")
    if options.questions < 0:
        raise CannotAssign("--questions cannot be negative.")
    if not options.title:
        raise CannotAssign("The title is empty.")
    named = read_marks(options.problems)
    return Request(options.title, slugs, named, options.questions, options.variants, options.secret)


def print_catalogue(names: list[str], book: Path) -> None:
    slugs = catalogue.find_chapters(names, book)
    questions = catalogue.questions_in(slugs if names else [], book)
    for slug in slugs:
        print(slug)
        for name, generator in catalogue.generators_in([slug], book).items():
            optional = " (optional)" * generator.is_optional
            problem = generator.versions(1, 0)[0]
            size = f"parts: {len(problem.parts)}; steps: {len(problem.steps)}"
            print(f"  {name}{optional}: {generator.title} ({size})")
        for each in questions.get(slug, []):
            prompt = textwrap.shorten(each.item.statement, 150)
            numeric = " (numeric)" * each.is_numeric
            print(f"  {each.item.id}{numeric}{' (optional)' * each.is_optional}: {prompt}")
    print(f"Allow about {RATES}.\nTo read a problem and its solution: nox -s problem -- NAME")
    if not names:
        print("Add --chapters to see their questions too.")


def print_summary(assignment: Assignment, folder: Path) -> None:
    papers = len(assignment.papers)
    print(f"{assignment.title}. Papers: {papers}. Marks: {assignment.marks}.")
    for number, task in enumerate(assignment.tasks, 1):
        versions = f"versions: {len(task.versions)}"
        if task.is_question:
            versions = "its answer is on the site"
        print(f"  {number}. {task.name}; marks: {sum(task.marks)}; {versions}")
    print(f"Allow about {assignment.minutes} minutes, at {RATES}.")
    print(f"Wrote {', '.join(FILES)} to {folder}\nOnly papers.pdf is free of answers.")


def assign(options: argparse.Namespace, book: Path) -> None:
    request = read_request(options, book)
    name = "-".join(re.findall(r"\w+", request.title.lower()))[:60] or "untitled"
    folder = (options.out or ROOT / "assignments" / name).expanduser().resolve()
    check_folder(folder, book, overwrite=options.overwrite)
    if not find_chromium():
        raise CannotAssign(NO_BROWSER)
    assignment = make_assignment(request, book)
    files = {
        "keys.csv": keys_csv(assignment),
        "moodle.xml": moodle_xml(assignment),
        "qti.zip": qti_zip(assignment),
    }
    with tqdm(total=2 * request.variants, desc="Printing", leave=False, disable=None) as progress:
        files |= print_papers(assignment, progress.update)
    write_files(folder, files)
    print_summary(assignment, folder)


def main(arguments: list[str] | None = None, book: Path = BOOK) -> None:
    options = read_options(arguments)
    try:
        if options.list:
            print_catalogue(options.chapters, book)
        else:
            assign(options, book)
    except (CannotAssign, FaultyProblem, OSError) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
