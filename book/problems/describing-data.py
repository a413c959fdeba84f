"""Problems on describing data."""

import numpy as np
from numpy.random import Generator

from labutils import Part, Problem


def _listed(values: np.ndarray) -> str:
    return ", ".join(f"{value:g}" for value in values)


def centre_and_spread_by_hand(rng: Generator) -> Problem:
    """The median and SD of a few values."""
    x = rng.choice(np.arange(10, 31), size=6, replace=False)
    x[x.argmax()] += -x.sum() % len(x)  # so that the mean is whole
    squares, ordered = ((x - x.mean()) ** 2).sum(), np.sort(x)
    return Problem(
        f"A sample of delivery times, in minutes, is {_listed(x)}.",
        [
            Part(
                "Find the median.",
                np.median(x),
                places=1,
                mistakes={
                    "That is the mean.": x.mean(),
                    "Sort the values before you take the middle two.": x[2:4].mean(),
                },
            ),
            Part(
                "Find the sample SD, as pandas would.",
                x.std(ddof=1),
                places=2,
                mistakes={
                    "Divide by $n - 1$, not by $n$.": x.std(),
                    "That is the variance. Take its square root.": x.var(ddof=1),
                },
            ),
        ],
        f"After sorting, the middle two are {ordered[2]} and {ordered[3]}, so the median is "
        f"{np.median(x):g}. The mean is {x.mean():g}, and the squared distances from it add up to "
        rf"{squares:g}. So the SD is $\sqrt{{{squares:g}/5}} = {x.std(ddof=1):.3f}$.",
    )


def quartiles_and_the_iqr_rule(rng: Generator) -> Problem:
    """Where the IQR rule starts to flag."""
    x = np.sort(rng.choice(np.arange(20, 61), size=7, replace=False))
    x[-1] += rng.integers(0, 40)
    q1, median, q3 = np.quantile(x, [0.25, 0.5, 0.75])
    iqr = q3 - q1
    fence = q3 + 1.5 * iqr
    return Problem(
        f"Some response times, sorted, are {_listed(x)}. Number them from zero, and put the $q$ "
        "quantile at position $q(n - 1)$, as NumPy does.",
        [
            Part(
                "Find the IQR.",
                iqr,
                places=1,
                mistakes={
                    "That is the whole range.": x[-1] - x[0],
                    "Each quartile falls halfway between two values.": x[5] - x[1],
                },
            ),
            Part(
                "Above what number does the IQR rule flag a value?",
                fence,
                places=2,
                mistakes={
                    "Start from the upper quartile, not the median.": median + 1.5 * iqr,
                    "That is the reach. Add it to the upper quartile.": 1.5 * iqr,
                },
            ),
        ],
        f"The quartiles are at positions 1.5 and 4.5, so they are {q1:g} and {q3:g}, and the IQR "
        rf"is {iqr:g}. The rule flags values above ${q3:g} + 1.5 \times {iqr:g} = {fence:g}$, so "
        f"it {'flags' if x[-1] > fence else 'does not flag'} the largest, {x[-1]}.",
    )


def sample_correlation_by_hand(rng: Generator) -> Problem:
    """The correlation of five pairs."""
    dx, dy = np.arange(-2, 3), rng.choice(np.arange(-4, 5), size=5, replace=False)
    dy[-1] -= dy.sum() % len(dy)  # so that the mean is whole
    x, y = dx + rng.integers(3, 9), dy + rng.integers(10, 16)
    dy = y - y.mean()
    products, spread = int(dx @ dy), int(dy @ dy)
    r = products / np.sqrt(dx @ dx * spread)
    return Problem(
        "The table gives five pairs of measurements.",
        [
            Part(
                "Find their sample correlation.",
                r,
                places=2,
                mistakes={
                    "That is the covariance. Divide by both SDs.": products / 4,
                    "Use the same divisor for the products as for the SDs.": r * 4 / 5,
                },
            )
        ],
        f"The means are {x.mean():g} and {y.mean():g}. The products of the deviations add up to "
        f"{products}, and their squares to {dx @ dx} for $x$ and {spread} for $y$. The divisors "
        rf"cancel, leaving $r = {products}/\sqrt{{{dx @ dx} \times {spread}}} = {r:.3f}$.",
        table=[["$x$", "$y$"], *([int(a), int(b)] for a, b in zip(x, y, strict=True))],
    )


def accuracy_over_a_mix(rng: Generator) -> Problem:
    """Better in each group, worse overall."""
    easy, hard = int(rng.integers(86, 95)), int(rng.integers(50, 66))
    gain, few = int(rng.integers(2, 5)), int(rng.integers(1, 4)) * 100
    many = 1000 - few
    old = (many * easy + few * hard) / 1000
    new = (few * (easy + gain) + many * (hard + gain)) / 1000
    return Problem(
        f"An old model was right on {easy}% of {many} emails and {hard}% of {few} calls. A new one "
        f"is right on {easy + gain}% of {few} emails and {hard + gain}% of {many} calls.",
        [
            Part(
                "By how many percentage points is the new model's overall accuracy lower?",
                old - new,
                places=1,
                mistakes={"Weight each rate by its own number of messages.": gain},
            )
        ],
        f"Weighted by the numbers of messages, the old accuracy is {old:g}% and the new one "
        f"{new:g}%, which is {old - new:.1f} points lower. The new model leads on both kinds, but "
        "was tested mostly on the harder one. This is Simpson's paradox.",
    )
