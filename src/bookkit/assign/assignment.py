"""An assignment's tasks, the tables that they need, and the numbers that earn their marks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bookkit.paths import WEB
from bookkit.practice.reference_tables import TABLES, table_html
from labutils._practice.keys import Choice, Key
from labutils._practice.markup import Maths, as_tex
from labutils._practice.problem import Item

QUIZZES = WEB / "assign" / "quizzes.html"
# So that a key such as 0.125 accepts both 0.12 and 0.13, whatever floating point makes of them.
_SLACK = 1e-9
# As in the practice page's mock exam.
MINUTES_FOR_PROBLEM, MINUTES_FOR_QUESTION = 6, 2


@dataclass(frozen=True)
class Task:
    """One numbered task. Papers take its versions in turn, and a quiz draws from ``pool``."""

    name: str
    title: str
    marks: Sequence[int]
    """The marks for each part."""
    versions: Sequence[Item]

    @property
    def is_question(self) -> bool:
        return self.name.startswith("q-")

    def on_paper(self, paper: int) -> Item:
        return self.versions[(paper - 1) % len(self.versions)]

    @property
    def pool(self) -> Sequence[Item]:
        """The versions that differ in more than their options' order, which a quiz shuffles."""
        return self.versions[:1] if isinstance(self.versions[0].parts[0], Choice) else self.versions


@dataclass(frozen=True)
class Assignment:
    title: str
    tasks: Sequence[Task]
    papers: range

    @property
    def marks(self) -> int:
        return sum(sum(task.marks) for task in self.tasks)

    @property
    def minutes(self) -> int:
        return sum(
            MINUTES_FOR_QUESTION if task.is_question else MINUTES_FOR_PROBLEM for task in self.tasks
        )


def tables_html(items: Sequence[Item], maths: Maths = as_tex) -> str:
    """Return each statistical table that any of these items needs."""
    needed = {name for item in items for name in item.look_up}
    return "".join(table_html(name, maths) for name in TABLES if name in needed)


def allowance(key: Key, value: float) -> float:
    """Return how far a number may be from the key's answer, or from one of its mistakes."""
    exact = key.precision.allowance(value)
    return exact and exact + _SLACK


def bounds(key: Key) -> tuple[float, float]:
    """Return the lowest and highest numbers that are right."""
    return key.answer - allowance(key, key.answer), key.answer + allowance(key, key.answer)


def accepted(key: Key) -> str:
    """Return the range of right answers, to the places asked for, or nothing if only one is."""
    (low, high), places = bounds(key), key.precision.places
    scale = 10 ** (7 if places is None else places)
    low, high = math.ceil(low * scale) / scale, math.floor(high * scale) / scale
    return f"{plain_number(low)} to {plain_number(high)}" if low < high else ""


def plain_number(value: float, places: int = 10) -> str:
    """Write a number with no exponent, which not every importer reads."""
    return f"{value:z.{places}f}".rstrip("0").removesuffix(".")
