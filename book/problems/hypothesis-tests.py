"""Problems on hypothesis tests."""

from math import ceil, comb, exp, sqrt
from typing import NamedTuple

import _five_steps as five
import numpy as np
from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem, Step


class _Story(NamedTuple):
    opening: str
    items: str
    quantity: str
    unit: str
    null: int
    side: str

    @property
    def claim(self) -> str:
        verb = {"two-sided": "differs from", "greater": "is more than", "less": "is less than"}
        return f"the mean {self.quantity} {verb[self.side]} {self.null} {self.unit}"

    def hypotheses(self) -> Step:
        words = (
            rf"Let $\mu$ be the true mean {self.quantity}. The alternative is that {self.claim}."
        )
        return five.hypotheses(words, r"\mu", self.null, self.side)


def _story(rng: Generator) -> tuple[_Story, int]:
    """A claim about a mean, and the direction in which the data departs from it."""
    story = [
        _Story(
            "A machine should pour 250 ml into a cup.", "cups", "amount", "ml", 250, "two-sided"
        ),
        _Story("A battery should last 120 hours.", "batteries", "life", "hours", 120, "less"),
        _Story("A delivery should take 45 minutes.", "orders", "time", "minutes", 45, "greater"),
    ][rng.integers(3)]
    return story, {"less": -1, "greater": 1}.get(story.side, int(rng.choice([-1, 1])))


def z_test_of_a_mean(rng: Generator) -> Problem:
    """A z-test of a mean."""
    story, sign = _story(rng)
    sd, root, alpha = int(rng.integers(4, 13)), int(rng.choice([4, 5, 8])), rng.choice([0.05, 0.01])
    se = sd / root
    mean = round(story.null + sign * se * rng.uniform(1, 2.9), 1)
    z = (mean - story.null) / se
    if five.z_is_borderline(z, story.side, alpha):
        return z_test_of_a_mean(rng)
    p_value, ending = five.z_ending(z, story.side, alpha, f"that {story.claim}")
    return Problem(
        f"{story.opening} The {story.quantity} is normal, with a known SD of {sd} {story.unit}. A "
        f"random sample of {root**2} {story.items} has a mean of {mean} {story.unit}. Test at the "
        f"{alpha:.0%} level whether {story.claim}.",
        [
            Part(
                "Find $z$.",
                z,
                places=2,
                mistakes={
                    "Divide by the standard error, not by the SD.": z / root,
                    r"The standard error is $\sigma/\sqrt{n}$, not $\sigma/n$.": z * root,
                    "Subtract the null value from the sample mean.": -z,
                },
            ),
            p_value,
        ],
        [
            story.hypotheses(),
            Step(
                r"Conditions. The sample is random, the values are normal, and $\sigma$ is known."
            ),
            Step(
                "Statistic. Count the standard errors from the null value to the sample mean.",
                rf"z = \frac{{{mean} - {story.null}}}{{{sd}/\sqrt{{{root**2}}}}} = {z:.2f}",
            ),
            *ending,
        ],
        look_up=["z"],
    )


def t_test_of_a_mean(rng: Generator) -> Problem:
    """A one-sample t-test."""
    story, sign = _story(rng)
    n, mean = int(rng.integers(5, 7)), story.null + sign * int(rng.integers(2, 7))
    deviations = rng.integers(-5, 6, n - 1).tolist()
    deviations.append(-sum(deviations))
    squares = [each**2 for each in deviations]
    sd = sqrt(sum(squares) / (n - 1))
    if sd < 2 or max(squares) > 49:
        return t_test_of_a_mean(rng)
    t = (mean - story.null) / sd * sqrt(n)
    if five.t_is_borderline(t, n - 1):
        return t_test_of_a_mean(rng)
    wrong_df = {"The degrees of freedom are $n - 1$, not $n$.": n}
    critical, ending = five.t_ending(t, n - 1, story.side, 0.05, f"that {story.claim}", wrong_df)
    return Problem(
        f"{story.opening} The {story.quantity} is roughly normal. A random sample of {n} "
        f"{story.items} gives {', '.join(str(mean + each) for each in deviations)} {story.unit}. "
        f"Test at the 5% level whether {story.claim}.",
        [
            Part(
                "Find the sample SD.",
                sd,
                places=2,
                mistakes={
                    "Use the divisor $n - 1$.": sqrt(sum(squares) / n),
                    "That is the variance. Take its square root.": sd**2,
                },
            ),
            Part(
                "Find $t$.",
                t,
                places=2,
                tolerance=0.006 + abs(t) * 0.005 / sd,  # for working from the first part
                mistakes={
                    "Divide by the standard error, not by the SD.": t / sqrt(n),
                    "Subtract the null value from the sample mean.": -t,
                },
            ),
            critical,
        ],
        [
            story.hypotheses(),
            Step(
                "Conditions. The sample is random and the values are roughly normal. The SD must "
                "be estimated, so use $t$."
            ),
            Step(
                f"Statistic. The mean is ${n * mean}/{n} = {mean}$. The squared deviations from it "
                f"are {', '.join(map(str, squares))}, which add up to {sum(squares)}.",
                five.aligned(
                    rf"s &= \sqrt{{{sum(squares)}/{n - 1}}} = {sd:.3f}",
                    rf"t &= \frac{{{mean} - {story.null}}}{{{sd:.3f}/\sqrt{{{n}}}}} = {t:.2f}",
                ),
            ),
            *ending,
        ],
        look_up=["t"],
    )


def z_test_of_a_proportion(rng: Generator) -> Problem:
    """A z-test of a proportion."""
    null, side, opening, items, verb = [
        (0.8, "less", "A seller says that 80% of its seeds grow.", "seeds", "grow"),
        (0.1, "greater", "A shop expects 10% of its orders to be late.", "orders", "are late"),
        (0.4, "two-sided", "Last year 40% of students cycled.", "students this year", "cycle"),
    ][rng.integers(3)]
    n, sign = (
        50 * int(rng.integers(3, 11)),
        {"less": -1, "greater": 1}.get(side, rng.choice([-1, 1])),
    )
    se = sqrt(null * (1 - null) / n)
    k = round(n * (null + sign * se * rng.uniform(1, 2.8)))
    z = (k / n - null) / se
    if five.z_is_borderline(z, side, 0.05):
        return z_test_of_a_proportion(rng)
    relation = {"less": "is below", "greater": "is above", "two-sided": "differs from"}[side]
    claim = f"the proportion that {verb} {relation} {null}"
    p_value, ending = five.z_ending(z, side, 0.05, f"that {claim}")
    return Problem(
        f"{opening} In a random sample of {n} {items}, {k} {verb}. Test at the 5% level whether "
        f"{claim}.",
        [
            Part(
                "Find $z$.",
                z,
                places=2,
                tolerance=0.011,  # for a standard error rounded to four places
                mistakes={
                    r"Use $p_0$ in the standard error, not $\hat{p}$.": (k / n - null)
                    / sqrt(k * (n - k) / n**3),
                    "Subtract the null value from the sample proportion.": -z,
                },
            ),
            p_value,
        ],
        [
            five.hypotheses(
                f"Let $p$ be the true proportion. The alternative is that {claim}.", "p", null, side
            ),
            Step(
                f"Conditions. The sample is random. The expected counts under $H_0$ are "
                f"{n * null:.0f} and {n * (1 - null):.0f}, and both are at least 10."
            ),
            Step(
                rf"Statistic. The sample proportion is $\hat{{p}} = {k}/{n} = {k / n:.4f}$. The "
                "standard error uses the null value.",
                five.aligned(
                    rf"\text{{SE}} &= \sqrt{{\frac{{{null} \times {1 - null:.1f}}}{{{n}}}}}"
                    f" = {se:.5f}",
                    rf"z &= \frac{{{k / n:.4f} - {null}}}{{{se:.5f}}} = {z:.2f}",
                ),
            ),
            *ending,
        ],
        look_up=["z"],
    )


def binomial_test_by_hand(rng: Generator) -> Problem:
    """A binomial test."""
    n, cups = int(rng.integers(6, 15)), int(rng.integers(2, 5))
    k = n - int(rng.integers(1, 4))
    # The number of ways to get each score, out of cups**n equally likely sets of guesses.
    ways = [comb(n, x) * (cups - 1) ** (n - x) for x in range(k, n + 1)]
    p = sum(ways) / cups**n
    if not 0.0005 < p < 0.4:
        return binomial_test_by_hand(rng)
    drink = rng.choice(["tea", "coffee", "cola", "juice", "milk", "soup"])
    claim = "the taster does better than guessing"
    return Problem(
        f"In each of {n} independent trials, a taster must pick her usual {drink} from {cups} "
        f"cups. She is right {k} times. Test at the 5% level whether {claim}.",
        [
            Part(
                "Find the exact p-value.",
                p,
                places=4,
                tolerance=0.00011,  # for terms that were rounded before they were added
                mistakes={
                    "Add the probabilities of the higher scores too.": ways[0] / cups**n,
                    "Include the observed score itself.": sum(ways[1:]) / cups**n,
                },
            )
        ],
        [
            five.hypotheses("Let $p$ be her chance of being right.", "p", f"1/{cups}", "greater"),
            Step("Conditions. The trials are independent, and too few for the z-test."),
            Step(
                f"Statistic. Use the number right, $X = {k}$. Under $H_0$ it is binomial.",
                rf"P(X = x) = \tbinom{{{n}}}{{x}} (\tfrac{{1}}{{{cups}}})^x "
                rf"(\tfrac{{{cups - 1}}}{{{cups}}})^{{{n} - x}}",
            ),
            Step(
                f"p-value. Add the probabilities from $x = {k}$ to {n}, and compare with 0.05.",
                five.added(r"\text{sum}", [f"{each / cups**n:.5f}" for each in ways], f"{p:.4f}"),
            ),
            five.conclusion(p <= 0.05, 0.05, f"that {claim}"),
        ],
    )


def chi_square_by_hand(rng: Generator) -> Problem:
    """A chi-square test of equal proportions."""
    k, expected = int(rng.integers(3, 6)), int(rng.choice([20, 25, 40, 50]))
    counts = rng.multinomial(k * expected, rng.dirichlet([40] * k)).tolist()
    squares = [(count - expected) ** 2 for count in counts]
    statistic = sum(squares) / expected
    if abs(statistic - five.chi_square_critical(k - 1)) < 0.05:
        return chi_square_by_hand(rng)
    critical, ending = five.chi_square_ending(
        statistic,
        k - 1,
        f"{k} - 1",
        "that some servers are more likely than others",
        {"The total fixes the last count. Use one degree of freedom fewer.": k},
    )
    return Problem(
        f"A website should send each request to one of {k} servers, independently and with equal "
        f"probability. The servers receive {', '.join(map(str, counts))} requests. Test at the 5% "
        "level whether the probabilities are equal.",
        [
            Part(
                "Find the chi-square statistic.",
                statistic,
                places=2,
                mistakes={
                    "Divide each squared difference by the expected count.": sum(squares),
                    "Divide by one server's expected count, not by the total.": statistic / k,
                },
            ),
            critical,
        ],
        [
            Step(
                f"Hypotheses. $H_0$: each server has probability $1/{k}$. $H_1$: the probabilities "
                "are not all equal."
            ),
            Step(
                "Conditions. The requests are independent, and each expected count is at least 5.",
                f"E = {k * expected}/{k} = {expected}",
            ),
            Step(
                f"Statistic. The values of $(O - E)^2$ are {', '.join(map(str, squares))}. Each is "
                "divided by the same $E$, so add them first.",
                rf"\chi^2 = \frac{{{sum(squares)}}}{{{expected}}} = {statistic:.2f}",
            ),
            *ending,
        ],
        look_up=["chi-square"],
    )


def fit_of_a_poisson_distribution(rng: Generator) -> Problem:
    """A goodness-of-fit test with a fitted parameter."""
    shape = rng.choice([2, 50])  # the rate varies much from day to day, or hardly at all
    faults = rng.poisson(rng.gamma(shape, 1.3 / shape, size=100))
    rate, counts = faults.mean(), np.bincount(np.minimum(faults, 3), minlength=4)
    expected = [100 * exp(-rate) * each for each in (1, rate, rate**2 / 2)]
    expected.append(100 - sum(expected))
    terms = (counts - expected) ** 2 / expected
    statistic = terms.sum()
    if min(expected) < 8 or statistic > 15 or abs(statistic - five.chi_square_critical(2)) < 0.1:
        return fit_of_a_poisson_distribution(rng)
    critical, ending = five.chi_square_ending(
        statistic,
        2,
        "4 - 1 - 1",
        "against a Poisson distribution",
        {"The mean was fitted to these counts. Take off one more degree of freedom.": 3},
    )
    labels = ["0", "1", "2", "3 or more"]
    return Problem(
        f"The table counts the faults in a factory on 100 independent days. The mean of these days "
        f"is {rate:.2f} faults. Test at the 5% level whether a Poisson distribution fits.",
        [
            Part(
                "Find the expected number of days with no fault.",
                expected[0],
                places=2,
                mistakes={
                    "That is the probability. Multiply it by the number of days.": exp(-rate),
                    "A Poisson distribution does not make the categories equally likely.": 25,
                },
            ),
            Part(
                "Find the chi-square statistic.",
                statistic,
                places=1,
                tolerance=0.08,  # for expected counts rounded to two places
                mistakes={
                    "Divide each squared difference by its expected count.": terms @ expected
                },
            ),
            critical,
        ],
        [
            Step(
                "Hypotheses. $H_0$: the daily count is Poisson, with some mean. $H_1$: it is not."
            ),
            Step(
                rf"Conditions. Put $\lambda = {rate:.2f}$ in $100 e^{{-\lambda}} \lambda^x / x!$ "
                "for each expected count. The last is what remains of the 100. All are at least 5.",
                five.aligned(
                    *(rf"E_{x} &= {each:.2f}" for x, each in enumerate(expected[:3])),
                    rf"E_{{3+}} &= {expected[3]:.2f}",
                ),
            ),
            Step(
                "Statistic. Add $(O - E)^2/E$ over the four categories. The first term is "
                f"$({counts[0]} - {expected[0]:.2f})^2/{expected[0]:.2f}$.",
                five.added(r"\chi^2", [f"{each:.3f}" for each in terms], f"{statistic:.2f}"),
            ),
            *ending,
        ],
        table=[["Faults", "Days"], *zip(labels, counts.tolist(), strict=True)],
        look_up=["chi-square"],
    )


def power_of_a_z_test(rng: Generator) -> Problem:
    """The power of a z-test."""
    story, sign = _story(rng)
    root, se = int(rng.integers(3, 7)), int(rng.choice([1, 2]))
    truth = round(story.null + sign * se * rng.uniform(1.2, 3.4), 1)
    critical = five.z_critical(story.side, 0.05)
    cutoff = story.null + sign * critical * se
    z = (cutoff - truth) / se
    power, end = stats.norm.sf(sign * z), "upper" if sign > 0 else "lower"
    other = five.z_critical("less" if story.side == "two-sided" else "two-sided", 0.05)
    ignored = " The other tail adds almost nothing." * (story.side == "two-sided")
    return Problem(
        f"{story.opening} The {story.quantity} is normal, with a known SD of {se * root} "
        f"{story.unit}. You will sample {root**2} {story.items}, and test at the 5% level whether "
        f"{story.claim}. Suppose that the true mean is {truth} {story.unit}.",
        [
            Part(
                f"Find the sample mean at which the {end} rejection region starts.",
                cutoff,
                places=2,
                tolerance=0.011,
                mistakes={
                    "Check whether the test is one-sided or two-sided.": story.null
                    + sign * other * se,
                    "Use the standard error, not the SD.": story.null + sign * critical * se * root,
                },
            ),
            Part(
                "Find the power.",
                power,
                places=2,
                tolerance=0.011,  # for a z rounded to suit the table
                mistakes={r"That is $\beta$, the probability of a type II error.": 1 - power},
            ),
        ],
        [
            Step(
                "Find the standard error.", rf"\text{{SE}} = {se * root}/\sqrt{{{root**2}}} = {se}"
            ),
            Step(
                f"Use the null value to find the rejection region. The critical value is "
                f"{critical:g}, so the test rejects when the sample mean is "
                f"{'above' if sign > 0 else 'below'}",
                rf"{story.null} {'+' if sign > 0 else '-'} {critical:g} \times {se} = {cutoff:g}",
            ),
            Step(
                "Standardise that boundary with the true mean.",
                rf"z = \frac{{{cutoff:g} - {truth}}}{{{se}}} = {z:z.4g}",
            ),
            Step(
                f"The power is the area to the {'right' if sign > 0 else 'left'} of $z$.{ignored}",
                rf"{'1 - ' * (sign > 0)}\Phi({z:z.4g}) \approx {power:.2f}",
            ),
        ],
        look_up=["z"],
    )


def power_for_a_proportion(rng: Generator) -> Problem:
    """The power and sample size for a test of a proportion.

    Needs an optional section.
    """
    percent, gain = int(rng.integers(60, 81)), int(rng.integers(6, 11))
    n, null, truth, d = (
        10 * int(rng.integers(6, 16)),
        percent / 100,
        (percent + gain) / 100,
        gain / 100,
    )
    sd_0, sd_1 = sqrt(null * (1 - null)), sqrt(truth * (1 - truth))
    z = (d * sqrt(n) - 1.645 * sd_0) / sd_1
    power, size = stats.norm.cdf(z), ((1.645 * sd_0 + 0.84 * sd_1) / d) ** 2
    if not 0.15 < size % 1 < 0.85:  # fair rounding could change the whole number
        return power_for_a_proportion(rng)
    return Problem(
        f"You will score a classifier on {n} independent examples, and use a z-test at the 5% "
        f"level to decide whether its accuracy is above {null}. Suppose that its true accuracy "
        f"is {truth}.",
        [
            Part(
                "Find the power, by the normal approximation.",
                power,
                places=2,
                tolerance=0.011,  # for a z rounded to suit the table
                mistakes={r"That is $\beta$, the probability of a type II error.": 1 - power},
            ),
            Part(
                r"How many examples would give 80% power? Use $\Phi(0.84) \approx 0.8$.",
                ceil(size),
                places=0,
                mistakes={
                    "Round up. That many fall just short.": int(size),
                    "The test is one-sided.": ceil(((1.96 * sd_0 + 0.84 * sd_1) / d) ** 2),
                },
            ),
        ],
        [
            Step(
                "Find the SD of one trial, under $H_0$ and under the truth.",
                five.aligned(
                    rf"\sigma_0 &= \sqrt{{{null} \times {1 - null:g}}} = {sd_0:.4f}",
                    rf"\sigma_1 &= \sqrt{{{truth} \times {1 - truth:g}}} = {sd_1:.4f}",
                ),
            ),
            Step(
                f"The test is one-sided, so $c = 1.645$. The true accuracy is $d = {d}$ above the "
                r"null value. Find $(d\sqrt{n} - c\sigma_0)/\sigma_1$.",
                five.aligned(
                    rf"&\frac{{{d}\sqrt{{{n}}} - 1.645 \times {sd_0:.4f}}}{{{sd_1:.4f}}}",
                    f"&= {z:z.3f}",
                ),
            ),
            Step(
                "The power is the area to the left of this value.",
                rf"\Phi({z:z.3f}) \approx {power:.2f}",
            ),
            Step(
                r"For 80% power, first find $c\sigma_0 + 0.84\sigma_1$.",
                five.aligned(
                    rf"&1.645 \times {sd_0:.4f}",
                    rf"&+ 0.84 \times {sd_1:.4f} = {d * sqrt(size):.4f}",
                ),
            ),
            Step(
                f"Divide by $d$, and square. Rounding up gives {ceil(size)} examples.",
                rf"({d * sqrt(size):.4f}/{d})^2 = {size:.1f}",
            ),
        ],
        look_up=["z"],
    )


def bonferroni_and_holm_counts(rng: Generator) -> Problem:
    """Bonferroni's and Holm's corrections."""
    m = int(rng.integers(5, 7))
    # In thousandths, chosen so that no p-value ties with a cutoff.
    small = rng.choice([1, 3, 7, 9, 11, 13, 15, 19, 23], m - 2, replace=False)
    p = sorted(int(each) / 1000 for each in (*small, rng.integers(26, 50), rng.integers(51, 400)))
    cutoffs = [0.05 / (m - i) for i in range(m)]
    holm = next(i for i in range(m) if p[i] > cutoffs[i])
    bonferroni, plain = sum(each <= 0.05 / m for each in p), m - 1
    listed = ", ".join(f"{each:.3f}" for each in rng.permutation(p))
    comparisons = [
        f"{p[i]:.3f} &{'<' if i < holm else '>'} 0.05/{m - i} = {cutoffs[i]:.4f}"
        for i in range(holm + 1)
    ]
    return Problem(
        f"You run {m} tests, and want a family-wise error rate of at most 0.05. The p-values are "
        f"{listed}.",
        [
            Part(
                "How many null hypotheses does the Bonferroni correction reject?",
                bonferroni,
                places=0,
                mistakes={"That makes no correction.": plain},
            ),
            Part(
                "How many does Holm's method reject?",
                holm,
                places=0,
                mistakes={
                    "That makes no correction.": plain,
                    "That keeps the first cutoff. Holm's grow at each step.": bonferroni,
                },
            ),
        ],
        [
            Step(f"Sort the p-values: {', '.join(f'{each:.3f}' for each in p)}."),
            Step(
                f"Bonferroni compares them all with one cutoff, and so rejects {bonferroni}.",
                f"0.05/{m} = {cutoffs[0]:.4f}",
            ),
            Step(
                "Holm takes them in order, and lowers the divisor by one each time.",
                five.aligned(*comparisons),
            ),
            Step(
                f"Stop at {p[holm]:.3f}, the first above its cutoff. Holm's method rejects {holm}."
            ),
        ],
    )
