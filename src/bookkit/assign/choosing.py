"""Choose an assignment's items, and draw their numbers from the lecturer's secret."""

import hashlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from bookkit.assign import catalogue
from bookkit.assign.assignment import Assignment, Task
from bookkit.assign.catalogue import CannotAssign
from bookkit.practice.bank import published_versions
from bookkit.practice.examples import example_versions
from bookkit.practice.problems import Generator, wording_of
from labutils._practice.keys import Choice
from labutils._practice.problem import Item

# After this many draws in a row with nothing new, a generator is taken to have no more versions.
_PATIENCE = 200


@dataclass(frozen=True)
class Request:
    title: str
    chapters: list[str]
    named: Mapping[str, int | None]
    """Problems and questions, with any marks. If there are none, the core paths' problems."""
    further_questions: int
    variants: int
    secret: str = field(repr=False)


class SecretStreams:
    """Independent random generators, by name, that only the holder of the secret can make."""

    def __init__(self, request: Request) -> None:
        secret = unicodedata.normalize("NFC", request.secret.strip()).encode()
        # With one secret all term, the exam still does not repeat the homework's numbers.
        purpose = repr((request.title, request.chapters, sorted(request.named))).encode()
        # Slow on purpose: a student who has a paper could otherwise try guesses very fast.
        self._key = hashlib.scrypt(secret, salt=purpose, n=2**14, r=8, p=4)

    def of(self, name: str) -> np.random.Generator:
        digest = hashlib.blake2b(name.encode(), key=self._key).digest()
        return np.random.default_rng(int.from_bytes(digest))


def make_assignment(request: Request, book: Path) -> Assignment:
    streams = SecretStreams(request)
    # What is named may come from any chapter.
    slugs = catalogue.find_chapters([], book) if request.named else request.chapters
    generators = catalogue.generators_in(slugs, book)
    core = [name for name, each in generators.items() if not each.is_optional]
    named = dict(request.named or dict.fromkeys(core))
    asked = [name for name in named if name.startswith("q-")]
    # Before any chapter is run, which is slow.
    _require("problem", [name for name in named if name not in asked], list(generators))
    drawn_from = request.chapters if request.further_questions else []
    to_run = {*drawn_from, *catalogue.chapters_asking(asked, slugs, book)}
    by_chapter = catalogue.questions_in(sorted(to_run), book)
    questions = {each.item.id: each for found in by_chapter.values() for each in found}
    _require("question", asked, list(questions))
    spare = [
        each.item.id
        for slug in drawn_from
        for each in by_chapter[slug]
        if not (each.is_optional or each.is_numeric or each.item.id in named)
    ]
    if len(spare) < request.further_questions:
        raise CannotAssign(
            f"These chapters' core paths have only {len(spare)} further multiple-choice questions."
        )
    drawn = streams.of("questions").permutation(spare)[: request.further_questions]
    named |= {name: None for name in spare if name in drawn}
    if not named:
        raise CannotAssign("These chapters' core paths have no problems. Try --questions 5.")

    chosen = []
    for name, marks in named.items():
        rng = streams.of(name)
        if name in generators:
            title = generators[name].title
            versions = _private_versions(generators[name], request.variants, rng)
        else:
            title, versions = "Question", _orders(questions[name].item, request.variants, rng)
        chosen.append(Task(name, title, _share_out(marks, name, versions), versions))
    return Assignment(request.title, chosen, range(1, request.variants + 1))


def _require(kind: str, names: list[str], known: list[str]) -> None:
    for name in (name for name in names if name not in known):
        raise catalogue.unknown(kind, name, known, "--list shows them.")


def _private_versions(generator: Generator, count: int, rng: np.random.Generator) -> list[Item]:
    """Draw up to ``count`` different versions, none of which the site shows."""
    seen = set(map(wording_of, published_versions(generator) + example_versions(generator)))
    found: list[Item] = []
    repeats = 0
    while len(found) < count and repeats < _PATIENCE:
        problem = generator.draw(rng)
        if wording_of(problem) in seen:
            repeats += 1
        else:
            seen.add(wording_of(problem))
            found.append(problem)
            repeats = 0
    if not found:
        raise CannotAssign(
            f"The site shows every version of {generator.name} with its solution. "
            "Widen its ranges, or choose other problems with --problems."
        )
    return found


def _orders(question: Item, count: int, rng: np.random.Generator) -> list[Item]:
    """Return a version for each paper, with the options in an order of its own."""
    key = question.parts[0]
    if not isinstance(key, Choice):
        return [question]
    options = list(key.reasons.items())
    orders = (dict(options[n] for n in rng.permutation(len(options))) for _ in range(count))
    return [replace(question, parts=[Choice(order, key.right)]) for order in orders]


def _share_out(marks: int | None, name: str, versions: list[Item]) -> list[int]:
    """Divide marks among the parts, whole as both exports need. Later parts get any left over."""
    counts = {len(each.parts) for each in versions}
    if len(counts) > 1:
        raise CannotAssign(f"The versions of {name} differ in their number of parts.")
    parts = counts.pop()
    if marks is not None and marks < parts:
        raise CannotAssign(f"{name} needs a mark for each part, so at least {parts}.")
    return [((marks or parts) + place) // parts for place in range(parts)]
