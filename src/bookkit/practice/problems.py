"""Find a chapter's problem generators in ``book/problems/``, draw them and write them as HTML."""

import inspect
import runpy
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from bookkit.paths import BOOK
from labutils._practice.keys import Indistinct
from labutils._practice.problem import Problem
from labutils._practice.templates import macros

_MOST_DRAWS = 100
OPTIONAL = "Needs an optional section."
"""The line of its docstring by which a generator declares that it is off the core path."""


class FaultyProblem(ValueError):
    pass


@dataclass(frozen=True)
class Generator:
    name: str
    """Its function's name, under which a reader's record of it is kept."""
    title: str
    function: Callable[[np.random.Generator], Problem]
    file: Path
    is_optional: bool = False

    @property
    def id(self) -> str:
        """What the site's scripts and files call it."""
        return f"p-{self.name}"

    def draw(self, rng: np.random.Generator) -> Problem:
        """Draw one version, and again for as long as its numbers would hide a mistake."""
        failure = f"{self.file}: {self.name} cannot be drawn."
        for _ in range(_MOST_DRAWS):
            try:
                problem = self.function(rng)
            except Indistinct as error:
                reason = f"In {_MOST_DRAWS} draws running, a mistake was hidden. The last: {error}"
                continue
            except Exception as error:
                raise FaultyProblem(f"{failure} {type(error).__name__}: {error}") from error
            if isinstance(problem, Problem):
                return problem
            reason = "It returns no Problem. Start a helper's name with an underscore."
            break
        raise FaultyProblem(f"{failure} {reason}")

    def versions(self, count: int, seed: int) -> list[Problem]:
        """Draw up to ``count`` different versions, from a stream that is this generator's own."""
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        found: dict[str, Problem] = {}
        for _ in range(10 * count):
            problem = self.draw(rng)
            found.setdefault(wording_of(problem), problem)
            if len(found) == count:
                break
        return list(found.values())


def wording_of(problem: Problem) -> str:
    """Return all that a reader is told, which is what tells two versions apart."""
    rows = [" ".join(map(str, row)) for row in problem.table]
    return "\n".join([problem.statement, *rows, *(part.prompt for part in problem.parts)])


def generators_of(slug: str, book: Path = BOOK) -> list[Generator]:
    """Return the functions of ``problems/<slug>.py`` whose names have no leading underscore."""
    file = book / "problems" / f"{slug}.py"
    return list(_generators_in(file, file.read_bytes())) if file.exists() else []


@cache
def _generators_in(file: Path, _contents: bytes) -> list[Generator]:
    """Run the file, once for each state of its contents. Every worked example asks for it."""
    slug = file.stem
    sys.path.insert(0, str(file.parent))  # so that it can import a module beside it
    try:
        defined = runpy.run_path(str(file), run_name=slug)
    except Exception as error:
        raise FaultyProblem(f"{file} cannot be run. {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(file.parent))
    found = []
    for name, value in defined.items():
        if inspect.isfunction(value) and value.__module__ == slug and not name.startswith("_"):
            if not (value.__doc__ or "").strip() or not name.isascii():
                raise FaultyProblem(
                    f"{file}: {name} needs an ASCII name, and a docstring as title."
                )
            title, _, notes = inspect.cleandoc(value.__doc__ or "").partition("\n")
            is_optional = OPTIONAL in notes.splitlines()
            found.append(Generator(name, title.removesuffix("."), value, file, is_optional))
    return found


def generator_named(name: str, slug: str, book: Path = BOOK) -> Generator:
    for generator in generators_of(slug, book):
        if generator.name == name:
            return generator
    raise FaultyProblem(f"problems/{slug}.py has no function called {name}.")


def problem_html(problem: Problem) -> str:
    """Return the statement, a box for each part, and the folded solution."""
    return str(macros().problem(problem))
