"""Problems on the common families of distributions."""

from math import exp, factorial, sqrt

from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem

_Z_SCORES = [0.5, 1, 1.5, 2, 2.5]
_PHI = [["$z$", r"$\Phi(z)$"], *([z, f"{stats.norm.cdf(z):.4f}"] for z in _Z_SCORES)]


def binomial_count_of_errors(rng: Generator) -> Problem:
    """The number of errors in a small test set."""
    n, p = int(rng.integers(6, 21)), int(rng.integers(5, 21)) / 100
    variance = n * p * (1 - p)
    none, one = (1 - p) ** n, n * p * (1 - p) ** (n - 1)
    return Problem(
        f"A classifier is tested on {n} independent rows. It gets each one wrong with "
        f"probability {p}.",
        [
            Part(
                "Find the SD of the number of errors.",
                sqrt(variance),
                places=2,
                mistakes={
                    "That is the variance. Take its square root.": variance,
                    "That adds the SDs of the rows. It is the variances that add.": sqrt(
                        n * variance
                    ),
                },
            ),
            Part(
                "Find the probability of at most one error.",
                none + one,
                places=3,
                mistakes={
                    "That is exactly one. No errors at all counts too.": one,
                    "The one error could be in any of the rows.": none + one / n,
                },
            ),
        ],
        rf"The count is binomial, with variance ${n} \times {p} \times {1 - p:.2f}$ and so SD "
        rf"{sqrt(variance):.3f}. No errors has probability ${1 - p:.2f}^{{{n}}} = {none:.4f}$, and "
        rf"one has ${n} \times {p} \times {1 - p:.2f}^{{{n - 1}}} = {one:.4f}$. Together they "
        f"make {none + one:.4f}.",
    )


def poisson_count_and_wait(rng: Generator) -> Problem:
    """A count of events, and the wait for the next."""
    rate, minutes = int(rng.integers(2, 10)), int(rng.choice([12, 15, 24, 30, 36, 45]))
    k, wait = int(rng.integers(2, 5)), int(rng.choice([3, 6, 9, 18]))
    mean, in_wait = rate * minutes / 60, rate * wait / 60
    exactly = mean**k * exp(-mean) / factorial(k)
    return Problem(
        f"Orders arrive independently, at a steady rate of {rate} an hour.",
        [
            Part(
                f"Find the probability of exactly {k} orders in the next {minutes} minutes.",
                exactly,
                places=3,
                mistakes={
                    "That is for a whole hour. Scale the mean.": stats.poisson.pmf(k, rate),
                    "Divide by $k!$.": exactly * factorial(k),
                },
            ),
            Part(
                f"Find the probability that the next order comes within {wait} minutes.",
                1 - exp(-in_wait),
                places=3,
                mistakes={
                    "That is the chance of a longer wait.": exp(-in_wait),
                    "That is exactly one order. More count too.": in_wait * exp(-in_wait),
                },
            ),
        ],
        rf"The count in {minutes} minutes is Poisson with mean {mean:g}, so the probability is "
        rf"${mean:g}^{k} e^{{-{mean:g}}}/{k}! = {exactly:.4f}$. The wait is exponential, and "
        rf"${wait}$ minutes hold {in_wait:g} orders on average, so the second answer is "
        rf"$1 - e^{{-{in_wait:g}}} = {1 - exp(-in_wait):.4f}$.",
    )


def sum_of_two_normal_stages(rng: Generator) -> Problem:
    """The total of two normal times."""
    first_sd, second_sd, sd = [(3, 4, 5), (4, 3, 5), (6, 8, 10), (5, 12, 13)][rng.integers(4)]
    first, second = (int(mean) for mean in rng.integers(10, 19, size=2) * 5)
    z = float(rng.choice(_Z_SCORES))
    limit = first + second + z * sd
    return Problem(
        f"A job has two stages. Their times in seconds are independent, and are "
        f"$N({first}, {first_sd**2})$ and $N({second}, {second_sd**2})$. The table gives the "
        r"standard normal CDF, $\Phi$.",
        [
            Part(
                "Find the SD of the total time, in seconds.",
                sd,
                places=0,
                mistakes={
                    "That adds the SDs. It is the variances that add.": first_sd + second_sd,
                    "That is the variance. Take its square root.": sd**2,
                },
            ),
            Part(
                f"Find the probability that the job takes more than {limit:g} seconds.",
                stats.norm.sf(z),
                places=3,
                tolerance=0.0006,  # the table's 0.3085 may be rounded either way
                mistakes={
                    "That is the chance that it takes less.": stats.norm.cdf(z),
                    "Divide by the SD, not the variance.": stats.norm.sf(z / sd),
                },
            ),
        ],
        rf"A sum of independent normals is normal, here with mean {first + second} and variance "
        rf"${first_sd**2} + {second_sd**2} = {sd**2}$. Its SD is {sd}, so the limit has a z-score "
        rf"of {z:g}. The area to its right is "
        rf"$1 - \Phi({z:g}) = {stats.norm.sf(z):.4f}$.",
        table=_PHI,
    )
