"""Problems on random variables."""

from math import comb

from numpy.random import Generator

from labutils import Part, Problem


def interval_from_a_cdf_table(rng: Generator) -> Problem:
    """Probabilities and a quantile from a CDF."""
    cdf = [*(sorted(rng.choice(range(1, 20), size=5, replace=False) / 20)), 1.0]
    low = int(rng.integers(1, 3))
    high, at = low + 2, int(rng.integers(1, 5))
    q = round(cdf[at] - 0.03, 2)
    inside = cdf[high] - cdf[low - 1]
    return Problem(
        "The number of errors $X$ that a model makes on a page is a whole number. The table gives "
        "its CDF.",
        [
            Part(
                rf"Find $P({low} \le X \le {high})$.",
                inside,
                places=2,
                mistakes={
                    "That removes the lower end, which should stay in.": cdf[high] - cdf[low],
                    "That includes the values below the range.": cdf[high],
                },
            ),
            Part(
                f"Find the {q} quantile.",
                at,
                places=0,
                mistakes={"The CDF has not yet reached the level there.": at - 1},
            ),
        ],
        f"To keep the value {low}, subtract the CDF just below it: $F({high}) - F({low - 1}) = "
        f"{cdf[high]:.2f} - {cdf[low - 1]:.2f} = {inside:.2f}$. The quantile is the smallest value "
        f"at which the CDF is at least {q}, and that value is {at}.",
        table=[["$x$", "$F(x)$"], *([x, f"{value:.2f}"] for x, value in enumerate(cdf))],
    )


def nearly_perfect_score(rng: Generator) -> Problem:
    """The chance of a high score on a short test."""
    n, p = int(rng.integers(4, 10)), int(rng.integers(60, 91)) / 100
    one_sequence = p ** (n - 1) * (1 - p)
    one_wrong = comb(n, n - 1) * one_sequence
    return Problem(
        f"A classifier answers {n} questions, and is right on each with probability {p}, "
        "independently.",
        [
            Part(
                f"Find the probability that it gets exactly {n - 1} right.",
                one_wrong,
                places=3,
                mistakes={
                    "That is one sequence. The error could be on any question.": one_sequence,
                    "The remaining answer must be wrong. Include that chance.": n * p ** (n - 1),
                },
            ),
            Part(
                f"Find the probability that it gets at least {n - 1} right.",
                one_wrong + p**n,
                places=3,
                tolerance=0.001,  # for working from the first part's three places
                mistakes={
                    "A perfect score counts too.": one_wrong,
                    "That is a perfect score alone.": p**n,
                },
            ),
        ],
        rf"There are {n} sequences with one error, so the first answer is ${n} \times "
        rf"{p}^{{{n - 1}}} \times {1 - p:.2f} = {one_wrong:.4f}$. A perfect score has probability "
        rf"${p}^{{{n}}} = {p**n:.4f}$. The two events are disjoint, so together they have "
        f"probability {one_wrong + p**n:.4f}.",
    )


def area_under_a_ramp(rng: Generator) -> Problem:
    """Probability as the area under a density."""
    end = int(rng.integers(3, 13))
    cut, q = int(rng.integers(1, end)), int(rng.integers(1, 10)) / 10
    below = (cut / end) ** 2
    return Problem(
        f"A waiting time $X$ has density $f(x) = cx$ for $x$ from 0 to {end} minutes, and zero "
        "elsewhere.",
        [
            Part(
                "Find $c$.",
                2 / end**2,
                places=3,
                mistakes={
                    "It is the area that must be 1, not the greatest height.": 1 / end,
                    "A triangle has half the area of its rectangle.": 1 / end**2,
                },
            ),
            Part(
                f"Find $P(X > {cut})$. Work from the exact value of $c$, not the rounded one.",
                1 - below,
                places=2,
                mistakes={
                    "That is the area to the left. Subtract it from 1.": below,
                    "That treats the density as flat.": 1 - cut / end,
                },
            ),
            Part(
                f"Find the {q} quantile, in minutes. Again use the exact $c$.",
                end * q**0.5,
                places=2,
                mistakes={"That treats the density as flat. Solve $F(x) = q$.": end * q},
            ),
        ],
        rf"The triangle has base {end} and height ${end}c$, and its area is 1, so $c = "
        rf"2/{end**2} = {2 / end**2:.4f}$. The area to the left of $x$ is $F(x) = x^2/{end**2}$. "
        rf"So $P(X > {cut}) = 1 - {cut**2}/{end**2} = {1 - below:.3f}$, and $F(x) = {q}$ at "
        rf"$x = {end}\sqrt{{{q}}} = {end * q**0.5:.3f}$.",
    )
