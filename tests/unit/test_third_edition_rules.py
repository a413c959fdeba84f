"""Each of the rules that ``house_rules: 3`` adds can fail, and passes what is sound."""

import pytest

from bookkit.source.agreement import reaches
from bookkit.source.page import Page
from bookkit.source.rules import THIRD_EDITION_RULES, faults
from bookkit.source.shape import heavy_core
from tests.tiny_book import FRONT_MATTER, cell, exercise, experiment

EXAMPLE = ":::{admonition} Worked example\n:class: worked-example\n\nWORDS\n:::\n\n"
FORMULA = "$$\na = b + c, \\qquad d = e\n$$ (one)\n\n"
SOUND = "".join(
    [
        "# Title\n\n",
        cell("def roll():\n    return rng.integers(6)"),
        cell("# Figure\nshow(own.normal(), alt='It rises.', caption='A line.')"),
        EXAMPLE.replace("WORDS", "1. With 6 faces, $H_0$ gives {eval}`f'{p:.2f}'` at 0.05.") * 2,
        cell("# Question\nnumeric_question(f'Twice {n}?')"),
        "```{worked-example} doubling\n```\n\n"
        + FORMULA
        + "$$\nf = g\n$$\n\nSo $m = \\frac{1}{k+1}$.\n\n",
        exercise("a", work=cell("# Self-check\nExercise(20.5 / 1_200 * z(0.975) * 0.3)")).replace(
            "Do it.", "With pen and paper. 1,200 rows have mean 20.5, and 30% of $x_{12}$. Use 95%."
        ),
        "## Recap\n\n$$\n\\begin{aligned} d &= e \\\\ a &= b+c \\end{aligned}\n$$\n\n",
        "| Mean | $\\dfrac{1}{k + 1}$ for $k$ |\n\n## Further reading\n",
    ]
)


def added_faults(text):
    page = Page(FRONT_MATTER + text, "chapters/one")
    return [fault for rule in THIRD_EDITION_RULES for fault in rule(page)]


def test_a_sound_chapter_passes():
    assert added_faults(SOUND) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("## Recap", exercise("b") + "## Recap", "follow this with a self-check"),
        ("## Recap", experiment("b") + cell("x = 1") + "## Recap", "follow this with a self-check"),
        ("mean 20.5", "mean 25.5", "states 25.5"),
        ("(20.5", "(25.5", "states 20.5"),
        ("Use 95%", "Use 99%", "states 99"),
        ("30%", "70%", "states 70"),
        ("{eval}`f'{p:.2f}'`", "0.48", "quote 0.48"),
        ("b+c", "b-c", "the recap has a=b-c"),
        ("b + c", "b - c", "the recap has a=b+c"),
        ("d &= e", "f &= g", "the recap has f=g"),
        ("k + 1", "k - 1", "never wrote in that way"),
        ("f'Twice", "f'Case 4. Twice", 'Delete "Case 4."'),
        ("f'Twice", "f'(b) Twice", 'Delete "(b)"'),
        (", caption='A line.'", "", "give this figure a caption"),
        ("own.normal()", "rng.normal()", "this figure uses rng"),
        ("own.normal()", "roll()", "this figure uses roll"),
        ("{worked-example}", "{try-one}", "this has 2"),
        ("With pen and paper. ", "", "only 0 do"),
        ("Further reading", "The end", "Further reading"),
    ],
)
def test_a_careless_edit_is_caught(old, new, fault):
    (found,) = added_faults(SOUND.replace(old, new, 1))
    assert fault in found


@pytest.mark.parametrize(("rules", "is_held"), [("true", False), ("3", True)])
def test_a_chapter_written_to_the_second_editions_guide_is_spared(rules, is_held):
    front = FRONT_MATTER.replace("---\n\n", f"house_rules: {rules}\n---\n\n")
    found = faults(Page(front + cell("show(1, alt='It rises.')")))
    assert any("caption" in each for each in found) == is_held


def test_worked_examples_do_not_count_towards_the_limit_on_words():
    words = "word " * 3300
    assert list(heavy_core(Page(FRONT_MATTER + words, "chapters/one")))
    assert not list(heavy_core(Page(FRONT_MATTER + EXAMPLE.replace("WORDS", words), "chapters/a")))


@pytest.mark.parametrize(
    ("working", "answer", "is_reached"),
    [
        ("It is $10.3/2 = 5.15$.", "5.15", True),
        ("It is $10.3/2 = 5.15$.", "2.58", False),
        ("It is 5.1482.", "5.15", True),
        ("It is about 5.1.", "5.15", False),
        ("That is 12.5% of them.", "0.125", True),
        ("There are 12.5.", "0.125", False),
        ("So $z = -1.20$ for 1{,}250 rows.", "-1.20", True),
        ("So $z = -1.20$ for 1{,}250 rows.", "1250", True),
    ],
)
def test_whether_working_reaches_its_answer(working, answer, is_reached):
    assert reaches(working, answer) == is_reached
