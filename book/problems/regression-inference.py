"""Problems on inference for regression."""

from math import log, sqrt

from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem


def least_squares_from_five_points(rng: Generator) -> Problem:
    """Fit a line by hand."""
    centre, step = int(rng.integers(5, 10)), int(rng.integers(1, 3))
    deviations = [step * each for each in range(-2, 3)]
    ys = [30 + 2 * d + int(rng.integers(-3, 4)) for d in deviations]
    mean = sum(ys) / 5
    products = sum(d * y for d, y in zip(deviations, ys, strict=True))
    squares = sum(d**2 for d in deviations)
    slope = products / squares
    intercept = mean - slope * centre
    return Problem(
        "Fit a line for $y$ against $x$ to these points, by least squares.",
        [
            Part(
                "Find the slope.",
                slope,
                places=2,
                mistakes={
                    "Divide by the squared deviations of $x$, not of $y$.": products
                    / sum((y - mean) ** 2 for y in ys),
                    "Divide by the sum of the squared deviations, not their mean.": 5 * slope,
                },
            ),
            Part(
                "Find the intercept.",
                intercept,
                places=2,
                mistakes={
                    "That is the line's height at the mean of $x$.": mean,
                    "Subtract the slope times the mean of $x$.": mean + slope * centre,
                },
            ),
        ],
        f"The means are {centre} and {mean:g}. The products of the deviations add up to "
        f"{products}, and the squared deviations of $x$ to {squares}, so the slope is {slope:.2f}. "
        rf"The intercept is ${mean:g} - {slope:.2f} \times {centre} = {intercept:.2f}$.",
        table=[["$x$", "$y$"], *([centre + d, y] for d, y in zip(deviations, ys, strict=True))],
    )


def interval_for_a_slope(rng: Generator) -> Problem:
    """An interval for a slope."""
    n, slope = int(rng.integers(8, 19)), int(rng.integers(25, 60)) / 10
    squares, spread = int(rng.integers(15, 50)) * 10, int(rng.integers(4, 13)) * 5
    t = round(float(stats.t.ppf(0.975, n - 2)), 2)
    se = sqrt(squares / (n - 2) / spread)
    return Problem(
        f"A line fitted to {n} independent rows has slope {slope}. The squared residuals add up to "
        f"{squares}, and the squared deviations of $x$ from its mean to {spread}. The noise is "
        f"normal, with one common SD, and the critical value of $t$ is {t}.",
        [
            Part(
                "Find the standard error of the slope.",
                se,
                places=3,
                mistakes={
                    "Divide the squared residuals by $n - 2$.": sqrt(squares / n / spread),
                    "That is the variance. Take its square root.": se**2,
                    "That is the SD of the noise. Allow for the spread of $x$.": se * sqrt(spread),
                },
            ),
            Part(
                "Find the upper end of the confidence interval.",
                slope + t * se,
                places=2,
                tolerance=0.007,  # for working from the first part's three places
                mistakes={
                    "Multiply the standard error by the critical value.": slope + se,
                    "That is the margin. Add it to the slope.": t * se,
                },
            ),
        ],
        f"The noise has estimated variance $s^2 = {squares}/{n - 2}$. Divide that by {spread} and "
        f"take the square root, to get {se:.4f}. The upper end is "
        rf"${slope} + {t} \times {se:.4f} = {slope + t * se:.3f}$.",
    )


def slope_with_a_predictor_left_out(rng: Generator) -> Problem:
    """What leaving out a predictor does."""
    per_room, per_metre = int(rng.integers(2, 13)), int(rng.integers(12, 31)) / 10
    metres = int(rng.integers(15, 31))
    alone = per_metre * metres - per_room
    return Problem(
        "House prices, in thousands, are regressed on bedrooms and floor area. Holding area fixed, "
        f"the fitted price falls by {per_room} for each bedroom. Holding bedrooms fixed, it rises "
        f"by {per_metre} for each square metre. In the same houses, the slope of area on bedrooms "
        f"is {metres} square metres per bedroom.",
        [
            Part(
                "Find the slope of price on bedrooms alone.",
                alone,
                places=1,
                mistakes={
                    "That holds area fixed. Alone, a bedroom brings its area with it.": -per_room,
                    "Include the bedroom's own coefficient too.": per_metre * metres,
                    "The bedroom's own coefficient is negative.": per_metre * metres + per_room,
                },
            )
        ],
        f"A house with one more bedroom has, along the fitted line, {metres} more square metres. "
        rf"So its fitted price is higher by ${per_metre} \times {metres} - {per_room} = "
        f"{alone:.1f}$.",
    )


def odds_ratio_from_two_groups(rng: Generator) -> Problem:
    """An odds ratio, and its coefficient.

    Needs an optional section.
    """
    n = int(rng.choice([50, 80, 100]))
    without, offered = int(rng.integers(10, 21)), int(rng.integers(25, 41))
    ratio = offered / (n - offered) / (without / (n - without))
    return Problem(
        f"Of {n} customers with no offer, {without} buy. Of {n} with an offer, {offered} buy. A "
        "logistic regression models the natural logarithm of the odds of buying as an intercept, "
        "plus a coefficient if there is an offer.",
        [
            Part(
                "Find the odds of buying with an offer, divided by the odds without.",
                ratio,
                places=2,
                mistakes={"That is the ratio of the probabilities.": offered / without},
            ),
            Part(
                "Find the fitted coefficient.",
                log(ratio),
                places=2,
                tolerance=0.009,  # for working from the first part's two places
                mistakes={"Use base $e$.": log(ratio, 10), "Take the logarithm.": ratio},
            ),
        ],
        f"The odds are ${offered}/{n - offered}$ and ${without}/{n - without}$, and their ratio is "
        f"{ratio:.3f}. The coefficient is its logarithm, {log(ratio):.3f}.",
    )
