"""Each rule for a page's source can fail, and a fork's own chapter is spared the house rules."""

import pytest

from bookkit.source.claims import claims_that_quote_nothing, keys_typed_by_hand
from bookkit.source.page import Page
from bookkit.source.rules import faults, tasks_with_nowhere_to_work
from bookkit.source.shape import core_size
from tests.tiny_book import FRONT_MATTER, cell, exercise, experiment, starter

OURS = FRONT_MATTER.replace("---\n\n", "house_rules: true\n---\n\n")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (cell("check = Exercise(4)"), "Start it with # Self-check"),
        (cell("labutils.numeric_question('One?', answer=1)"), "Start it with # Question"),
        (cell("check.verify(4)"), "Start it with # Solution"),
        (cell("# Solution\nx = 4"), "between solution-start and solution-end"),
        (cell("# Claims\nx = 1") + cell("print(x)"), "x comes from a cell"),
        (cell("# Claims\nx = 1") + starter("y = 2", "x"), "x comes from a cell"),
        (exercise("a", solution=cell("x = 1")) + cell("# Self-check\nlambda: x"), "x comes from"),
    ],
)
def test_faults_on_any_page(text, fault):
    (found,) = faults(Page(FRONT_MATTER + text))
    assert fault in found


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (exercise("a").replace(":class: dropdown\n", ""), "a solution with :class: dropdown"),
        (cell("# Claims\nassert True"), "needs its claim"),
        (cell("# Figure\nassert True, 'true'"), "would fire at a reader's edits"),
        (cell(f"x = {'1' * 77}"), "over 80 characters"),
        (cell("# Question\nmultiple_choice(f'{n}?')"), "plain strings"),
        (cell("# Question\nnumeric_question('One?', answer=1)"), "needs an id"),
        (cell("# Question\nnumeric_question('Round up.', tolerance=1)"), "needs no tolerance"),
        (cell("# Question\nnumeric_question('To two decimal places?', tolerance=1)"), "places=2"),
        (
            exercise("a").replace("Do it.", "Give three decimal\nplaces.")
            + cell("# Self-check\nExercise(1, places=2)"),
            "places=3",
        ),
        (cell("warnings.simplefilter('ignore')"), "hides a fault"),
        ("", "needs 2 charts with controls, and this has 0"),
        ("", 'starts "You need"'),
        ("", "needs outcome"),
        ("It rises.\n\n" + cell("# Claims\nassert True, 'it falls'"), "no sentence says"),
        (cell("# Question\nnumeric_question('Twice 4?', answer=8)"), "compute the answer"),
        (cell("# Question\nn = 4\nnumeric_question(f'Twice {n}?', answer=8)"), "compute the"),
        (
            cell("n = 1") + exercise("a", solution=cell("# Solution\nn = 2")) + cell("print(n)"),
            "a solution or question above has changed n",
        ),
        (cell("n = 1") + starter("n = 2") + cell("print(n)"), "a starter above has changed n"),
        (cell("n = 1") + starter("", "n=2") + cell("print(n)"), "a starter above has changed n"),
        (
            exercise("a").replace("Do it.", "Give two decimal places.")
            + cell("# Self-check\nExercise(1 / 3)"),
            "places=2",
        ),
        ("word " * 3500, "3,500 words"),
        ("A **term**. " * 21, "21 terms"),
        (exercise("a"), "a :class: of warm-up"),
        ("", "needs 3 problem generators"),
    ],
)
def test_faults_only_under_the_house_rules(text, fault):
    assert any(fault in found for found in faults(Page(OURS + text, "chapters/ours")))
    assert faults(Page(FRONT_MATTER + text, "chapters/theirs")) == []


@pytest.mark.parametrize(
    ("message", "is_found"),
    [
        ("misses about 5% of the time", True),
        ("The Wald interval misses", True),
        ("covers only … of the 1,000", True),
        ("a lopsided hump", True),
        ("misses about 6% of the time", False),
        ("misses about 5", True),
        ("of the 1", False),
        ("hits about 5% of the time", False),
        ("misses", False),
    ],
)
def test_a_claim_is_found_through_markup_and_only_as_written(message, is_found):
    prose = "The [**Wald** interval](a.md#b) misses\nabout $5\\%$ of the time. "
    prose += "It covers only {eval}`f'{hits:,}'` of the $1{,}000$.\n\n"
    cells = cell("show(fig, alt='A lopsided ' 'hump')") + cell(f"# Claims\nassert 1, {message!r}")
    assert bool(list(claims_that_quote_nothing(Page(OURS + prose + cells)))) != is_found


@pytest.mark.parametrize(
    "text",
    [
        experiment("a") + starter("x = 1"),
        experiment("a") + "```{needs} SciPy\n```\n",
        exercise("a").replace("Do it.", "With pen and paper. Do it."),
        exercise("a", work=cell("# Self-check\nExercise(1)")),
    ],
)
def test_each_way_to_say_where_a_task_is_done(text):
    assert list(tasks_with_nowhere_to_work(Page(OURS + text))) == []


def test_a_key_may_be_worked_out_in_steps():
    code = "# Question\nn = 4\ntwice = 2 * n\nnumeric_question(f'Twice {n}?', answer=twice)"
    assert list(keys_typed_by_hand(Page(OURS + cell(code)))) == []


def test_the_core_path_leaves_out_optional_sections_with_their_subsections():
    aside = "## Two\n\n```{optional}\n```\n\n**x** y\n\n### Three\n\nz\n\n"
    text = f"## One\n\nA **term** here.\n\n{aside}## Four\n\nEnd\n\n## Exercises\n\nMore"
    assert core_size(Page(OURS + text)) == {"words": 6, "terms": 1}


def test_front_matter_is_not_left_for_jupyterlab_to_drop():
    (found,) = faults(Page(FRONT_MATTER.replace("---\n\n", "hours: 2\n---\n\n")))
    assert "would drop hours" in found
