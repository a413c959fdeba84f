"""Problems on prediction intervals."""

from math import ceil, sqrt

import numpy as np
from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem


def margin_for_the_next_value(rng: Generator) -> Problem:
    """For the mean, or for the next one?"""
    n, s = int(rng.choice([4, 9, 16, 25])), int(rng.integers(4, 31))
    level = int(rng.choice([90, 95]))
    t = round(float(stats.t.ppf(0.5 + level / 200, n - 1)), 2)
    of_mean, of_next = t * s / sqrt(n), t * s * sqrt(1 + 1 / n)
    return Problem(
        f"Journey times are i.i.d. and normal. A sample of {n} has an SD of {s} minutes. For a "
        f"level of {level}%, the $t$ multiplier is {t}.",
        [
            Part(
                "Find the half-width of the confidence interval for the mean.",
                of_mean,
                places=2,
                mistakes={"Divide the SD by the root of $n$, not by $n$.": t * s / n},
            ),
            Part(
                "Find the half-width of the prediction interval for the next journey.",
                of_next,
                places=1,
                mistakes={
                    "That leaves out the uncertainty about the mean.": t * s,
                    "Add the two variances, not the two margins.": t * s + of_mean,
                },
            ),
        ],
        rf"For the mean it is ${t} \times {s}/\sqrt{{{n}}} = {of_mean:.3f}$. The next journey adds "
        rf"its own variance, which gives ${t} \times {s}\sqrt{{1 + 1/{n}}} = {of_next:.2f}$.",
    )


def conformal_interval_from_errors(rng: Generator) -> Problem:
    """A conformal interval by hand."""
    n, level = int(rng.integers(10, 14)), int(rng.choice([70, 75, 80]))
    errors = rng.choice(np.arange(1, 25), n, replace=False) * rng.choice([-1, 1], n)
    prediction, scores = int(rng.integers(5, 13)) * 10, np.sort(np.abs(errors))
    k = ceil((n + 1) * level / 100)
    cutoff = int(scores[k - 1])
    return Problem(
        f"A model predicts {prediction} for a new row, and you want a split conformal interval at "
        f"a level of {level}%. Its errors on the calibration rows are "
        f"${', '.join(map(str, errors[:5]))}$, ${', '.join(map(str, errors[5:9]))}$, "
        f"${', '.join(map(str, errors[9:]))}$. The score is the absolute error.",
        [
            Part(
                "Find the upper end of the interval.",
                prediction + cutoff,
                places=0,
                mistakes={
                    "That score is one place too low. Count the new row too, and round up.": int(
                        prediction + scores[k - 2]
                    ),
                    "That is the cutoff. Add it to the prediction.": cutoff,
                },
            ),
            Part(
                "If rows are i.i.d. and scores never tie, what is this method's exact coverage?",
                k / (n + 1),
                places=3,
                mistakes={"The new score has one more possible rank than that.": k / n},
            ),
        ],
        rf"There are {n} scores, and ${n + 1} \times {level / 100} = {(n + 1) * level / 100:g}$, "
        f"so $k = {k}$. In order, the scores are {', '.join(map(str, scores))}. The cutoff is "
        f"{cutoff}, and the interval runs from {prediction - cutoff} to {prediction + cutoff}. The "
        f"coverage is ${k}/{n + 1} = {k / (n + 1):.3f}$, averaged over calibration sets.",
    )


def rows_for_a_steady_coverage(rng: Generator) -> Problem:
    """How many calibration rows?"""
    misses = int(rng.choice([1, 2, 4, 5, 10, 20]))
    n, alpha = int(rng.integers(4, 41)) * 50, misses / 100
    fewest, sd = 100 // misses - 1, 100 * sqrt(alpha * (1 - alpha) / n)
    return Problem(
        f"You want split conformal intervals at a level of {100 - misses}%. Rows are i.i.d., and "
        "scores never tie.",
        [
            Part(
                "How many calibration rows does a finite interval need, at least?",
                fewest,
                places=0,
                mistakes={"One fewer will do, as the new row takes a rank too.": fewest + 1},
            ),
            Part(
                f"You use {n:,} calibration rows. By the formula for a share, what is the SD of "
                "the true coverage from one calibration set to another, in percentage points?",
                sd,
                places=2,
                mistakes={"That is for one row. Divide by the root of $n$.": sd * sqrt(n)},
            ),
        ],
        rf"The rank of the cutoff must not pass $n$, so ${1 - alpha:g}(n + 1) \le n$, which gives "
        rf"$n \ge {fewest}$. The SD is about $\sqrt{{{alpha} \times {1 - alpha:g}/{n}}}$, or "
        f"{sd:.3f} points.",
    )
