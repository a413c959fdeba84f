"""Problems on comparing groups."""

from itertools import combinations
from math import comb, sqrt

import _five_steps as five
import numpy as np
from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem, Step

_MEANS_DIFFER = "that the two methods have different mean marks"


def _two_classes(rng: Generator, sds: list[int]) -> tuple[list[int], list[int], list[list]]:
    """The sizes and mean marks of two groups, and the table that shows them."""
    sizes = rng.choice(range(7, 16), 2, replace=False).tolist()
    first = int(rng.integers(55, 70))
    means = [first, first + int(rng.choice([-1, 1]) * rng.integers(3, 13))]
    return (
        sizes,
        means,
        [["Method", "$n$", "Mean", "SD"], *zip("AB", sizes, means, sds, strict=True)],
    )


def _equal_means() -> Step:
    words = r"Let $\mu_1$ and $\mu_2$ be the true mean marks under A and B. Either could be larger."
    return five.hypotheses(words, r"\mu_1", r"\mu_2", "two-sided")


def welch_test_from_summaries(rng: Generator) -> Problem:
    """Welch's t-test."""
    s1, s2 = rng.permutation([rng.integers(4, 8), rng.integers(9, 14)]).tolist()
    (n1, n2), (mean1, mean2), table = _two_classes(rng, [s1, s2])
    se, df = sqrt(s1**2 / n1 + s2**2 / n2), min(n1, n2) - 1
    t = (mean1 - mean2) / se
    if five.t_is_borderline(t, df):
        return welch_test_from_summaries(rng)
    wrong_df = {"That is for the pooled test. Use the smaller $n$, minus 1.": n1 + n2 - 2}
    critical, ending = five.t_ending(t, df, "two-sided", 0.05, _MEANS_DIFFER, wrong_df)
    return Problem(
        "Students are assigned at random to two teaching methods. Their marks are roughly normal. "
        "Use Welch's test, at the 5% level, to decide whether the mean marks differ. For the "
        "degrees of freedom, use the smaller sample size minus one.",
        [
            Part(
                "Find the standard error of the difference.",
                se,
                places=2,
                mistakes={
                    "Add the squared standard errors, then take the root.": s1 / sqrt(n1)
                    + s2 / sqrt(n2),
                    "Square each SD before dividing by its $n$.": sqrt(s1 / n1 + s2 / n2),
                },
            ),
            Part(
                "Find $t$, for A minus B.",
                t,
                places=2,
                tolerance=0.006 + abs(t) * 0.005 / se,  # for working from the first part
                mistakes={
                    "Subtract B's mean from A's.": -t,
                    "Divide by the standard error, not by its square.": t / se,
                },
            ),
            critical,
        ],
        [
            _equal_means(),
            Step("Conditions. The groups are independent, and the marks are roughly normal."),
            Step(
                "Statistic. Each group keeps its own SD.",
                five.aligned(
                    rf"\text{{SE}} &= \sqrt{{\frac{{{s1}^2}}{{{n1}}} + \frac{{{s2}^2}}{{{n2}}}}}"
                    f" = {se:.3f}",
                    rf"t &= \frac{{{mean1} - {mean2}}}{{{se:.3f}}} = {t:.2f}",
                ),
            ),
            *ending,
        ],
        table=table,
        look_up=["t"],
    )


def pooled_test_from_summaries(rng: Generator) -> Problem:
    """The pooled t-test."""
    s1, s2 = rng.choice(range(6, 10), 2, replace=False).tolist()
    (n1, n2), (mean1, mean2), table = _two_classes(rng, [s1, s2])
    df = n1 + n2 - 2
    pooled = ((n1 - 1) * s1**2 + (n2 - 1) * s2**2) / df
    se = sqrt(pooled * (1 / n1 + 1 / n2))
    t = (mean1 - mean2) / se
    if five.t_is_borderline(t, df):
        return pooled_test_from_summaries(rng)
    wrong_df = {"Two means were estimated, so subtract 2 from the total size.": df + 1}
    critical, ending = five.t_ending(t, df, "two-sided", 0.05, _MEANS_DIFFER, wrong_df)
    return Problem(
        "Students are assigned at random to two teaching methods. Assume that the marks are "
        "normal, with equal variances. Test at the 5% level whether the mean marks differ.",
        [
            Part(
                "Find the pooled variance.",
                pooled,
                places=2,
                mistakes={
                    "Weight each variance by its degrees of freedom.": (s1**2 + s2**2) / 2,
                    "That is the pooled SD. Give its square.": sqrt(pooled),
                },
            ),
            Part(
                "Find $t$, for A minus B.",
                t,
                places=2,
                tolerance=0.011,  # for a rounded standard error
                mistakes={
                    "Subtract B's mean from A's.": -t,
                    "Divide by the standard error, not by the pooled SD.": t * se / sqrt(pooled),
                },
            ),
            critical,
        ],
        [
            _equal_means(),
            Step("Conditions. The groups are independent and normal, with equal variances."),
            Step(
                f"Statistic. Pool the variances, with ${n1} + {n2} - 2 = {df}$ degrees of freedom.",
                five.aligned(
                    rf"s_p^2 &= \frac{{{n1 - 1} \times {s1}^2 + {n2 - 1} \times {s2}^2}}{{{df}}}",
                    f"&= {pooled:.2f}",
                    rf"t &= \frac{{{mean1} - {mean2}}}{{\sqrt{{{pooled:.2f}(1/{n1} + 1/{n2})}}}}",
                    f"&= {t:.2f}",
                ),
            ),
            *ending,
        ],
        table=table,
        look_up=["t"],
    )


def paired_t_from_a_table(rng: Generator) -> Problem:
    """A paired t-test."""
    n, mean = int(rng.integers(4, 7)), int(rng.integers(1, 5))
    deviations = rng.choice(range(-3, 4), n - 1, replace=False).tolist()
    deviations.append(-sum(deviations))
    savings, new = [mean + each for each in deviations], rng.integers(20, 70, size=n).tolist()
    squares = sum(each**2 for each in deviations)
    sd = sqrt(squares / (n - 1))
    t = mean / sd * sqrt(n)
    if five.t_is_borderline(t, n - 1):
        return paired_t_from_a_table(rng)
    wrong_df = {"Count the pairs, not the measurements, and subtract 1.": 2 * n - 2}
    claim = "that the new code is faster on average"
    critical, ending = five.t_ending(t, n - 1, "greater", 0.05, claim, wrong_df)
    return Problem(
        f"The table gives the times, in seconds, of the same {n} randomly chosen jobs under old "
        "and new code. The differences are roughly normal. Test at the 5% level whether the new "
        "code is faster on average.",
        [
            Part(
                "Find the SD of the differences, old minus new.",
                sd,
                places=2,
                mistakes={
                    "Use the divisor $n - 1$.": sqrt(squares / n),
                    "That is the variance. Take its square root.": sd**2,
                },
            ),
            Part(
                "Find $t$.",
                t,
                places=2,
                tolerance=0.006 + t * 0.005 / sd,  # for working from the first part
                mistakes={
                    "Divide by the standard error, not by the SD.": mean / sd,
                    "The standard error has the root of $n$ in it, not $n$.": t * sqrt(n),
                },
            ),
            critical,
        ],
        [
            five.hypotheses(
                r"Let $\mu_d$ be the true mean of old minus new. Faster code makes it positive.",
                r"\mu_d",
                0,
                "greater",
            ),
            Step("Conditions. The pairs are independent, and the differences are roughly normal."),
            Step(
                f"Statistic. The differences are {', '.join(f'${each}$' for each in savings)}, "
                f"with mean {mean}. Their squared deviations from it add up to {squares}.",
                five.aligned(
                    rf"s_d &= \sqrt{{{squares}/{n - 1}}} = {sd:.3f}",
                    rf"t &= \frac{{{mean}}}{{{sd:.3f}/\sqrt{{{n}}}}} = {t:.2f}",
                ),
            ),
            *ending,
        ],
        table=[["Old", "New"], *([b + saved, b] for b, saved in zip(new, savings, strict=True))],
        look_up=["t"],
    )


def paired_t_from_summaries(rng: Generator) -> Problem:
    """A paired t-test, from two SDs and a correlation."""
    n, r = int(rng.integers(12, 25)), int(rng.choice([5, 6, 7, 9])) / 10
    s1, s2 = rng.choice(range(7, 13), 2, replace=False).tolist()
    second, gap = int(rng.integers(50, 66)), int(rng.integers(2, 7))
    variance, unpaired = s1**2 + s2**2 - 2 * r * s1 * s2, s1**2 + s2**2
    se = sqrt(variance / n)
    t = gap / se
    if five.t_is_borderline(t, n - 1):
        return paired_t_from_summaries(rng)
    claim = "that the two papers have different mean marks"
    critical, ending = five.t_ending(
        t, n - 1, "two-sided", 0.05, claim, {"Count the pairs, not the marks.": 2 * n - 2}
    )
    pairing = "That treats the samples as independent. Use the correlation."
    return Problem(
        f"Each of {n} randomly chosen students sits two papers, and the correlation between their "
        f"two marks is {r}. The differences, A minus B, are roughly normal. Test at the 5% level "
        "whether the papers' mean marks differ.",
        [
            Part(
                "Find the variance of the differences.",
                variance,
                places=1,
                mistakes={
                    pairing: unpaired,
                    "For a difference, subtract the last term.": 2 * unpaired - variance,
                },
            ),
            Part(
                "Find $t$.",
                t,
                places=2,
                tolerance=0.011,
                mistakes={pairing: gap / sqrt(unpaired / n)},
            ),
            critical,
        ],
        [
            five.hypotheses(
                r"Let $\mu_d$ be the true mean difference, A minus B.", r"\mu_d", 0, "two-sided"
            ),
            Step(
                "Conditions. Each student gives a pair of marks. The students are independent, "
                "and the differences are roughly normal."
            ),
            Step(
                "Find the mean and the variance of the differences.",
                five.aligned(
                    rf"\bar{{d}} &= {second + gap} - {second} = {gap}",
                    f"s_d^2 &= {s1}^2 + {s2}^2",
                    rf"&\quad - 2 \times {r} \times {s1} \times {s2}",
                    f"&= {variance:.1f}",
                ),
            ),
            Step(
                "Statistic. Find the standard error, and divide by it. (Ignoring the pairs would "
                f"give a standard error of {sqrt(unpaired / n):.3f}.)",
                five.aligned(
                    rf"\text{{SE}} &= \sqrt{{{variance:.1f}/{n}}} = {se:.3f}",
                    f"t &= {gap}/{se:.3f} = {t:.2f}",
                ),
            ),
            *ending,
        ],
        table=[["Paper", "Mean", "SD"], ["A", second + gap, s1], ["B", second, s2]],
        look_up=["t"],
    )


def z_test_of_two_proportions(rng: Generator) -> Problem:
    """A two-proportion z-test."""
    n1, n2 = rng.choice([100, 200, 250, 400], 2, replace=False).tolist()
    k1, k2 = rng.binomial([n1, n2], rng.uniform(0.25, 0.45, 2)).tolist()
    pooled, gap = (k1 + k2) / (n1 + n2), k1 / n1 - k2 / n2
    se = sqrt(pooled * (1 - pooled) * (1 / n1 + 1 / n2))
    z = gap / se
    if not 1 < abs(z) < 2.9 or five.z_is_borderline(z, "two-sided", 0.05):
        return z_test_of_two_proportions(rng)
    p_value, ending = five.z_ending(z, "two-sided", 0.05, "that the true proportions differ")
    return Problem(
        f"In a random sample of {n1} adults in town A, {k1} own a bicycle. In a random sample of "
        f"{n2} in town B, {k2} do. Test at the 5% level whether the towns' proportions differ.",
        [
            Part(
                "Find the pooled proportion.",
                pooled,
                places=3,
                mistakes={"Divide all the owners by all the adults.": (k1 / n1 + k2 / n2) / 2},
            ),
            Part(
                "Find $z$, for A minus B.",
                z,
                places=2,
                tolerance=0.011,  # for working from the first part
                mistakes={
                    "Subtract B's proportion from A's.": -z,
                    "Use $1/n_1 + 1/n_2$, not one over the total.": gap
                    / sqrt(pooled * (1 - pooled) / (n1 + n2)),
                },
            ),
            p_value,
        ],
        [
            five.hypotheses(
                "Let $p_1$ and $p_2$ be the true proportions in A and B. Either could be larger.",
                "p_1",
                "p_2",
                "two-sided",
            ),
            Step(
                "Conditions. The samples are random and independent. With the pooled proportion, "
                f"the smallest expected count is {min(n1, n2) * min(pooled, 1 - pooled):.1f}, "
                "which is at least 10.",
                rf"\bar{{p}} = \frac{{{k1} + {k2}}}{{{n1} + {n2}}} = {pooled:.4f}",
            ),
            Step(
                rf"Statistic. Here $\bar{{p}}(1 - \bar{{p}}) = {pooled * (1 - pooled):.4f}$.",
                five.aligned(
                    rf"z &= \frac{{{k1}/{n1} - {k2}/{n2}}}"
                    rf"{{\sqrt{{{pooled * (1 - pooled):.4f}(1/{n1} + 1/{n2})}}}}",
                    rf"&= \frac{{{gap:.4f}}}{{{se:.5f}}} = {z:.2f}",
                ),
            ),
            *ending,
        ],
        look_up=["z"],
    )


def _replies(sizes: list[int], replies: list[int]) -> list[list]:
    rows = ([name, k, n - k] for name, k, n in zip("ABC", replies, sizes, strict=True))
    return [["Version", "Reply", "No reply"], *rows]


def one_cell_of_a_contingency_table(rng: Generator) -> Problem:
    """One cell of a chi-square test."""
    sizes = (rng.choice([4, 5, 6, 8, 10], size=3, replace=False) * 10).tolist()
    replies = [int(rng.integers(size // 4, size // 2)) for size in sizes]
    replies[0] += 12
    expected = sizes[0] * sum(replies) / sum(sizes)
    square = (replies[0] - expected) ** 2
    return Problem(
        "Three versions of an email are sent at random. You test whether replying is independent "
        "of the version.",
        [
            Part(
                "Find the expected count of replies to version A.",
                expected,
                places=2,
                mistakes={"The three groups are not the same size.": sum(replies) / 3},
            ),
            Part(
                "Find that cell's contribution to the chi-square statistic.",
                square / expected,
                places=2,
                tolerance=0.011,  # for working from the first part's two places
                mistakes={
                    "Divide by the expected count, not the observed.": square / replies[0],
                    "Divide the squared difference by the expected count.": square,
                },
            ),
        ],
        [
            Step(
                "Multiply the row's total by the column's, and divide by the number of emails.",
                rf"E = \frac{{{sizes[0]} \times {sum(replies)}}}{{{sum(sizes)}}} = {expected:.3f}",
            ),
            Step(
                "The cell contributes $(O - E)^2/E$.",
                rf"\frac{{({replies[0]} - {expected:.3f})^2}}{{{expected:.3f}}}"
                f" = {square / expected:.3f}",
            ),
        ],
        table=_replies(sizes, replies),
    )


def chi_square_test_of_independence(rng: Generator) -> Problem:
    """A chi-square test of independence."""
    sizes = rng.permutation([[40, 60, 100], [50, 70, 80]][rng.integers(2)]).tolist()
    replies = rng.binomial(sizes, rng.uniform(0.25, 0.55, 3)).tolist()
    observed = np.column_stack([replies, np.subtract(sizes, replies)])
    expected = np.outer(sizes, observed.sum(axis=0)) / 200
    terms = (observed - expected) ** 2 / expected
    statistic = terms.sum()
    if observed.min() < 5 or abs(statistic - five.chi_square_critical(2)) < 0.1:
        return chi_square_test_of_independence(rng)
    critical, ending = five.chi_square_ending(
        statistic,
        2,
        "(3 - 1)(2 - 1)",
        "that the probability of a reply depends on the version",
        {"The totals fix a whole row and a whole column, not just one cell.": 5},
    )
    cells = r" \\ ".join(f"{yes:.2f} & {no:.2f}" for yes, no in expected)
    return Problem(
        "Each person on a list is sent one of three versions of an email, at random. Test at the "
        "5% level whether replying is independent of the version.",
        [
            Part(
                "Find the expected count of replies to version A.",
                expected[0, 0],
                places=2,
                mistakes={"The three groups are not the same size.": sum(replies) / 3},
            ),
            Part(
                "Find the chi-square statistic.",
                statistic,
                places=2,
                tolerance=0.03,  # for six terms, each rounded to two places
                mistakes={"Include the cells for no reply too.": terms[:, 0].sum()},
            ),
            critical,
        ],
        [
            Step("Hypotheses. $H_0$: replying is independent of the version. $H_1$: it is not."),
            Step(
                "Conditions. Each person is counted once. The first expected count is "
                rf"${sizes[0]} \times {sum(replies)}/200$. Here are all six. Each is at least 5.",
                rf"\begin{{array}}{{rr}}{cells}\end{{array}}",
            ),
            Step(
                "Statistic. Add $(O - E)^2/E$ over the cells, row by row. The first term is "
                f"$({replies[0]} - {expected[0, 0]:.2f})^2/{expected[0, 0]:.2f}$.",
                five.added(r"\chi^2", [f"{x:.3f}" for x in terms.flat], f"{statistic:.2f}"),
            ),
            *ending,
        ],
        table=_replies(sizes, replies),
        look_up=["chi-square"],
    )


def fishers_test_by_hand(rng: Generator) -> Problem:
    """Fisher's exact test.

    Needs an optional section.
    """
    m, others = int(rng.integers(4, 9)), int(rng.integers(4, 10))
    k, elsewhere = m - int(rng.integers(1, 3)), int(rng.integers(1, 4))
    n, rooted = m + others, k + elsewhere
    counts = range(k, min(m, rooted) + 1)
    ways, total = [comb(rooted, j) * comb(n - rooted, m - j) for j in counts], comb(n, m)
    p = sum(ways) / total
    if k / m <= elsewhere / others or abs(p - 0.05) < 0.002:
        return fishers_test_by_hand(rng)
    products = [
        rf"k = {j}&: \binom{{{rooted}}}{{{j}}}\binom{{{n - rooted}}}{{{m - j}}} = {each}"
        for j, each in zip(counts, ways, strict=True)
    ]
    claim = "that the powder helps cuttings to root"
    return Problem(
        "Some plant cuttings are chosen at random to be dipped in a powder. Use Fisher's exact "
        "test at the 5% level to decide whether the powder helps them to root.",
        [
            Part(
                "Find the one-sided p-value.",
                p,
                places=3,
                mistakes={
                    "Add the probabilities of the more extreme counts too.": ways[0] / total,
                    "Include the observed count.": p - ways[0] / total,
                },
            )
        ],
        [
            Step(
                f"Hypotheses. $H_0$ says that the powder has no effect, and $H_1$ {claim}. Under "
                f"$H_0$, the same {rooted} of the {n} cuttings would have rooted whichever were "
                "dipped."
            ),
            Step(
                f"Count the equally likely ways to choose the {m} dipped cuttings.",
                rf"\binom{{{n}}}{{{m}}} = {total}",
            ),
            Step(
                f"The statistic is the number of dipped cuttings that rooted, $k = {k}$. For "
                f"that count and each larger one, choose that many from the {rooted} that rooted, "
                f"and the rest from the {n - rooted} that did not.",
                five.aligned(r" \\[10pt] ".join(products)),
            ),
            Step(
                "p-value. Add these, and divide by the number of choices.",
                rf"\frac{{{' + '.join(map(str, ways))}}}{{{total}}} = {p:.4f}",
            ),
            five.conclusion(p <= 0.05, 0.05, claim),
        ],
        table=[
            ["Cuttings", "Rooted", "Did not"],
            ["Dipped", k, m - k],
            ["Not dipped", elsewhere, others - elsewhere],
        ],
    )


def one_way_anova(rng: Generator) -> Problem:
    """A one-way analysis of variance."""
    n, grand = int(rng.integers(3, 5)), int(rng.integers(14, 30))
    shifts, deviations = rng.integers(-3, 4, 2).tolist(), rng.integers(-2, 3, (3, n - 1))
    shifts.append(-sum(shifts))
    deviations = np.column_stack([deviations, -deviations.sum(axis=1)])
    means, squares = [grand + each for each in shifts], (deviations**2).sum(axis=1).tolist()
    between, within, df = n * sum(each**2 for each in shifts), sum(squares), 3 * n - 3
    if not between or not all(squares) or np.abs(deviations).max() > 3:
        return one_way_anova(rng)
    f = (between / 2) / (within / df)
    critical, for_total = stats.f.isf(0.05, 2, [df, 3 * n - 1]).round(2).tolist()
    if abs(f - critical) < 0.05:
        return one_way_anova(rng)
    return Problem(
        f"Each of three fertilisers is given to {n} plants, chosen at random. The table gives the "
        "plants' heights in cm. Assume that heights are normal, with equal variances. Test at the "
        "5% level whether the mean heights differ.",
        [
            Part(
                "Find the sum of squares between groups.",
                between,
                places=0,
                mistakes={"Multiply each squared difference by the group's size.": between / n},
            ),
            Part(
                "Find $F$.",
                f,
                places=2,
                tolerance=0.006 + f * 0.005 * df / within,  # for a rounded mean square
                mistakes={
                    "Divide each sum of squares by its degrees of freedom first.": between / within,
                    "The mean square between groups goes on top.": 1 / f,
                },
            ),
            Part(
                "Find the critical value.",
                critical,
                places=2,
                mistakes={"The denominator has $n - k$ degrees of freedom.": for_total},
            ),
        ],
        [
            Step(
                r"Hypotheses. $H_0$: $\mu_1 = \mu_2 = \mu_3$. $H_1$: the means are not all equal."
            ),
            Step("Conditions. The groups are independent and normal, with equal variances."),
            Step(
                f"Statistic. The group means are {', '.join(map(str, means))}, and the overall "
                f"mean is {grand}. For SSB, square each group mean's distance from {grand}. Within "
                "the groups, the squared deviations add up to "
                f"{', '.join(map(str, squares))}.",
                five.aligned(
                    rf"\text{{SSB}} &= {n}({' + '.join(str(x**2) for x in shifts)}) = {between}",
                    rf"\text{{SSW}} &= {' + '.join(map(str, squares))} = {within}",
                    rf"F &= \frac{{{between}/2}}{{{within}/{df}}} = {f:.2f}",
                ),
            ),
            Step(
                f"Critical value. With 2 and {df} degrees of freedom, the F table gives "
                f"{critical:.2f}.",
                f"F = {f:.2f} {'>' if f > critical else '<'} {critical:.2f}",
            ),
            five.conclusion(f > critical, 0.05, "that the mean heights are not all equal"),
        ],
        table=[["A", "B", "C"], *(deviations.T + means).tolist()],
        look_up=["F"],
    )


def every_split_of_five_values(rng: Generator) -> Problem:
    """A permutation test by hand."""
    values = rng.choice(range(2, 20), 5, replace=False).tolist()
    # Six times the difference is a whole number, so ties are exact.
    sixths = {pair: 5 * sum(pair) - 2 * sum(values) for pair in combinations(values, 2)}
    real = sixths[values[0], values[1]]
    extreme = sum(abs(each) >= abs(real) for each in sixths.values())
    one_tail = sum(each * real >= real**2 for each in sixths.values())
    if extreme > 5:
        return every_split_of_five_values(rng)
    rows = r" \\ ".join(
        f"{a}, {b} & {each / 6:.2f} & {'*' * (abs(each) >= abs(real))}"
        for (a, b), each in sixths.items()
    )
    return Problem(
        f"Five people are split at random into two groups. Group A scores {values[0]} and "
        f"{values[1]}. Group B scores {values[2]}, {values[3]} and {values[4]}. Use every possible "
        "split to test, at the 5% level, whether the group affects the score.",
        [
            Part(
                "Find the difference in means, A minus B.",
                real / 6,
                places=2,
                mistakes={"Subtract B's mean from A's.": -real / 6},
            ),
            Part(
                "Find the two-sided p-value.",
                extreme / 10,
                places=1,
                mistakes={
                    "Count large differences in both directions.": one_tail / 10,
                    "Count the splits that are at least as extreme, not the others.": 1
                    - extreme / 10,
                },
            ),
        ],
        [
            Step("Hypotheses. $H_0$: the group makes no difference to a score. $H_1$: it does."),
            Step("Conditions. The split was random, so under $H_0$ every split is equally likely."),
            Step(
                "Statistic. Take the difference in means.",
                rf"\frac{{{sum(values[:2])}}}{{2}} - \frac{{{sum(values[2:])}}}{{3}}"
                f" = {real / 6:.2f}",
            ),
            Step(
                r"p-value. There are $\binom{5}{2} = 10$ ways to choose group A. A star marks each "
                f"difference that is at least as far from zero as ours, so the p-value is "
                f"${extreme}/10 = {extreme / 10}$.",
                r"\begin{array}{crl}\text{Group A} & \text{Difference} \\ " + rows + r"\end{array}",
            ),
            five.conclusion(extreme / 10 <= 0.05, 0.05, "that the group affects the score"),
            Step("With ten splits the p-value is at least 0.1, so this test could never reject."),
        ],
    )
