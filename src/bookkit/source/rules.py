"""Rules for a page's source. Each yields the faults that it finds.

Every page must keep its answers folded and its notebook runnable. The house rules are for pages
that ask for them, with ``house_rules: true`` in their front matter. ``house_rules: 3`` adds those
of the third edition.
"""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from bookkit.source import agreement, claims, shape
from bookkit.source.kinds import QUESTIONS, Kind, kind_of
from bookkit.source.names import functions_reading, names_assigned, names_defined, names_read
from bookkit.source.page import Cell, Page
from bookkit.source.shape import BY_HAND
from bookkit.source.starters import starters_of

_HOMES = {Kind.QUESTION: QUESTIONS, Kind.SELF_CHECK: ("Exercise",), Kind.SOLUTION: ("verify",)}


def answers_in_the_open(page: Page) -> Iterator[str]:
    for cell in page.cells:
        for kind, names in _HOMES.items():
            is_hidden = cell.in_solution and kind is Kind.SOLUTION
            if cell.kind is not kind and cell.calls(*names) and not is_hidden:
                yield f"line {cell.line}: this cell holds an answer. Start it with {kind.value}"
        if cell.kind is Kind.SOLUTION and not cell.in_solution:
            yield f"line {cell.line}: put this between solution-start and solution-end"


def _with_starters(page: Page) -> list[Cell]:
    return sorted([*page.cells, *starters_of(page)], key=lambda cell: cell.line)


def variables_that_readers_lack(page: Page) -> Iterator[str]:
    """A reader's notebook does not run claims, solutions or the code of questions."""
    left_out: set[str] = set()
    kept: set[str] = set()
    for cell in _with_starters(page):
        defined = names_defined(cell.python)
        if cell.in_solution or cell.kind in (Kind.CLAIMS, Kind.SOLUTION, Kind.QUESTION):
            left_out |= defined
            continue
        kept |= defined
        for name in sorted(names_read(cell.python) & left_out - kept):
            yield f"line {cell.line}: {name} comes from a cell that readers' notebooks leave out"


def hidden_changes(page: Page) -> Iterator[str]:
    """Only the site runs solutions and questions, and only a notebook starters. Both must agree."""
    starters = starters_of(page)
    overwritten: dict[str, str] = {}
    for cell in _with_starters(page):
        assigned = names_assigned(cell.python)
        if cell.in_solution or cell.kind is Kind.QUESTION:
            overwritten |= dict.fromkeys(assigned, "a solution or question")
        elif cell.kind is not Kind.CLAIMS:
            for name in names_defined(cell.python):
                overwritten.pop(name, None)
            for name in sorted(names_read(cell.python) & overwritten.keys()):
                yield f"line {cell.line}: {overwritten[name]} above has changed {name}"
            if cell in starters:
                overwritten |= dict.fromkeys(assigned, "a starter")


def front_matter_that_a_save_would_drop(page: Page) -> Iterator[str]:
    own = {"hours", "prerequisites", "outcome", "methods", "house_rules"} & page.front_matter.keys()
    saving = page.front_matter.get("jupytext", {})
    if own and "text_representation" in saving and "notebook_metadata_filter" not in saving:
        yield (
            f"JupyterLab would drop {', '.join(sorted(own))} on saving. "
            "Under jupytext, add notebook_metadata_filter: all,-language_info"
        )


def unsolved_exercises(page: Page) -> Iterator[str]:
    folded = {each.argument for each in page.solutions if each.options.get("class") == "dropdown"}
    for exercise in page.exercises:
        if exercise.options.get("label") not in folded:
            yield f"{exercise.argument!r} needs a label, and a solution with :class: dropdown"


def tasks_with_nowhere_to_work(page: Page) -> Iterator[str]:
    """An exercise or experiment can be done on its page, or says what it needs."""
    for task, following in zip_longest(page.directives, page.directives[1:]):
        is_experiment = "experiment" in task.classes
        if not (is_experiment or task.name == "exercise"):
            continue
        is_declared = following and following.name in ("starter", "needs")
        is_checked = following and kind_of(following.body) is Kind.SELF_CHECK
        if not (is_declared or is_checked or task.body.strip().startswith(BY_HAND)):
            yield (
                f"line {task.lines.start + 1}: follow this with a self-check, {{starter}} or "
                f'{{needs}}, or start it "{BY_HAND}"'
            )


def misplaced_asserts(page: Page) -> Iterator[str]:
    for cell in page.cells:
        for node in _asserts(cell):
            if not node.msg:
                yield f"line {cell.line}: an assert needs its claim as its message"
            if cell.kind not in (Kind.CLAIMS, Kind.SOLUTION):
                yield f"line {cell.line}: this assert would fire at a reader's edits"


def _asserts(cell: Cell) -> list[ast.Assert]:
    return [node for node in cell.nodes() if isinstance(node, ast.Assert)]


def count_claims(page: Page) -> int:
    return sum(len(_asserts(cell)) for cell in page.cells)


def long_lines(page: Page) -> Iterator[str]:
    for cell in _with_starters(page):
        limit = 80 if cell.kind in (Kind.EXAMPLE, Kind.SOLUTION) else 100
        for line in cell.code.split("\n"):
            if len(line) > limit:
                yield f"line {cell.line}: over {limit} characters: {line}"


def computed_choices(page: Page) -> Iterator[str]:
    """A choice is the same under every seed."""
    for cell in page.cells:
        for call in cell.calls("multiple_choice"):
            if [node for node in ast.walk(call) if isinstance(node, ast.Name)] != [call.func]:
                yield f"line {cell.line}: write a choice as plain strings"


def questions_without_ids(page: Page) -> Iterator[str]:
    for cell in page.cells:
        if any("id" not in _keywords(call) for call in cell.calls(*QUESTIONS)):
            yield f"line {cell.line}: this question needs an id. Run: nox -s tidy"


def labelled_questions(page: Page) -> Iterator[str]:
    """Report a label such as "Case 4.", which means nothing in a practice set or on a paper."""
    for cell in page.cells:
        for call in cell.calls(*QUESTIONS):
            prompt = ast.unparse(call.args[0]) if call.args else ""
            if label := re.match(r"f?['\"]((?:[A-Z][a-z]+ |Q|\()?(?:\d+|[A-Za-z])[.:)]) ", prompt):
                yield f'line {cell.line}: this question is also asked alone. Delete "{label[1]}"'


def loose_precision(page: Page) -> Iterator[str]:
    """A tolerance that is chosen by eye tends to let in the neighbours of the answer."""
    for cell in page.cells:
        exercise = page.exercise_above(cell)
        asked = [(call, exercise.body if exercise else "") for call in cell.calls("Exercise")]
        asked += [
            (call, ast.unparse(call.args[0])) for call in cell.calls(QUESTIONS[1]) if call.args
        ]
        for call, words in asked:
            given, places = _keywords(call), places_asked_in(words)
            is_exercise = cell.kind is Kind.SELF_CHECK
            if places and (is_exercise or "tolerance" in given or "places" in given):
                if given.get("places") != str(places):
                    yield f"line {cell.line}: to agree with the text, pass places={places}"
            elif "Round up" in words and "tolerance" in given:
                yield f"line {cell.line}: a count that is rounded up needs no tolerance"


def places_asked_in(words: str) -> int | None:
    counts = ["one", "two", "three", "four"]
    asked = re.search(rf"\b({'|'.join(counts)})\s+decimal\s+place", words, re.IGNORECASE)
    return counts.index(asked[1].lower()) + 1 if asked else None


def _keywords(call: ast.Call) -> dict[str | None, str]:
    return {each.arg: ast.unparse(each.value) for each in call.keywords}


def silenced_checks(page: Page) -> Iterator[str]:
    for word in re.findall(r"filterwarnings|simplefilter|nbval-skip", page.text):
        yield f"{word} hides a fault. Fix its cause"


def figures_without_captions(page: Page) -> Iterator[str]:
    for cell in (cell for cell in page.cells if not cell.in_solution):
        if any("caption" not in _keywords(call) for call in cell.calls("show", "chart", "slider")):
            yield f"line {cell.line}: give this figure a caption= that says what is drawn"


def figures_that_move_later_numbers(page: Page) -> Iterator[str]:
    """Report a figure that draws from the chapter's generator, and so changes its later draws."""
    drawing = {"rng"}  # and the functions that use it
    for cell in page.cells:
        if cell.kind is Kind.FIGURE and (used := drawing & names_read(cell.python)):
            yield f"line {cell.line}: this figure uses {min(used)}. Give it a generator of its own"
        drawing |= functions_reading(cell.python, drawing)


Rule = Callable[[Page], Iterator[str]]
FOR_EVERY_PAGE: list[Rule] = [
    answers_in_the_open,
    variables_that_readers_lack,
    front_matter_that_a_save_would_drop,
]
HOUSE_RULES: list[Rule] = [
    unsolved_exercises,
    misplaced_asserts,
    long_lines,
    computed_choices,
    questions_without_ids,
    loose_precision,
    silenced_checks,
    hidden_changes,
    claims.claims_that_quote_nothing,
    claims.keys_typed_by_hand,
    shape.missing_parts,
    shape.heavy_core,
    shape.too_little_to_do,
]
THIRD_EDITION_RULES: list[Rule] = [
    tasks_with_nowhere_to_work,
    labelled_questions,
    figures_without_captions,
    figures_that_move_later_numbers,
    shape.too_little_by_hand,
    agreement.exercise_numbers_not_in_the_key,
    agreement.example_numbers_typed_by_hand,
    agreement.recap_formulas_with_no_original,
]


def keeps_third_edition_rules(page: Page) -> bool:
    return page.front_matter.get("house_rules") == 3


def keeps_house_rules(page: Page) -> bool:
    return bool(page.front_matter.get("house_rules"))


def faults(page: Page) -> list[str]:
    rules = FOR_EVERY_PAGE.copy()
    if keeps_house_rules(page):
        rules += HOUSE_RULES
    if keeps_third_edition_rules(page):
        rules += THIRD_EDITION_RULES
    return [fault for rule in rules for fault in rule(page)]
