"""Problems on inference for regression."""

from math import log, sqrt

import _five_steps as five
import numpy as np
from numpy.random import Generator

from labutils import Part, Problem, Step


def _signed(value: float) -> str:
    """A number that can follow a plus, minus or times sign."""
    return f"({value:g})" if value < 0 else f"{value:zg}"


def _array(headings: str, *columns: np.ndarray) -> str:
    rows = (" & ".join(f"{each:zg}" for each in row) for row in zip(*columns, strict=True))
    body = r" \\ ".join(rows)
    return rf"\begin{{array}}{{{'r' * len(columns)}}} {headings} \\ \hline {body} \end{{array}}"


def _five_points(rng: Generator) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Points with whole means and residuals, and their least-squares intercept and slope."""
    places, step = np.arange(-2, 3), int(rng.integers(1, 3))
    centre, mean = int(rng.integers(5, 10)), int(rng.integers(20, 41))
    rise = int(rng.choice([-3, -2, 2, 3, 4]))
    # Any sum of shifted copies of (1, -2, 1) leaves the line unchanged.
    residuals = np.convolve(rng.integers(-2, 3, 3), [1, -2, 1])
    if not 2 <= abs(residuals).max() <= 4:
        return _five_points(rng)
    slope = rise / step
    return centre + step * places, mean + rise * places + residuals, mean - slope * centre, slope


def _rows(x: np.ndarray, y: np.ndarray) -> list[list]:
    return [["$x$", "$y$"], *np.column_stack([x, y]).tolist()]


def _interval(estimate: float, critical: float, se: str) -> tuple[float, Step]:
    """The margin of a 95% interval, and the step that finds its ends."""
    margin = critical * float(se)
    return margin, Step(
        f"Interval. For 95%, use the two-sided critical value, {critical:.3f}.",
        five.aligned(
            rf"&{estimate:g} \pm {critical:.3f} \times {se}",
            rf"&= {estimate - margin:z.3f} \text{{ to }} {estimate + margin:z.3f}",
        ),
    )


def least_squares_from_five_points(rng: Generator) -> Problem:
    """Fit a line by hand."""
    x, y, intercept, slope = _five_points(rng)
    d, dy, new = x - x.mean(), y - y.mean(), x[3] - 0.5
    predicted = intercept + slope * new
    return Problem(
        "Fit the least-squares line that predicts $y$ from $x$.",
        [
            Part(
                "Find the slope.",
                slope,
                places=2,
                mistakes={
                    "Divide by the squared deviations of $x$, not of $y$.": d @ dy / (dy @ dy),
                    "Divide by the sum of the squared deviations, not their mean.": 5 * slope,
                },
            ),
            Part(
                "Find the intercept.",
                intercept,
                places=2,
                mistakes={
                    "That is the line's height at the mean of $x$.": y.mean(),
                    "Subtract the slope times the mean of $x$.": y.mean() + slope * x.mean(),
                },
            ),
            Part(
                f"Predict $y$ at $x = {new}$.",
                predicted,
                places=2,
                mistakes={"Add the intercept.": slope * new},
            ),
        ],
        [
            Step(
                "Find the two means.",
                five.aligned(
                    rf"\bar{{x}} &= {x.sum()}/5 = {x.mean():g}",
                    rf"\bar{{y}} &= {y.sum()}/5 = {y.mean():g}",
                ),
            ),
            Step(
                r"Subtract the means, with $d = x - \bar{x}$.",
                _array(r"d & y - \bar{y} & d^2 & d(y - \bar{y})", d, dy, d**2, d * dy),
            ),
            Step(
                "Add up each of the last two columns.",
                rf"S_{{xx}} = {d @ d:g}, \quad S_{{xy}} = {d @ dy:g}",
            ),
            Step(
                "Find the slope, and then the intercept.",
                five.aligned(
                    rf"\hat{{\beta}}_1 &= {d @ dy:g}/{d @ d:g} = {slope:g}",
                    rf"\hat{{\beta}}_0 &= {y.mean():g} - {_signed(slope)} \times {x.mean():g}",
                    f"&= {intercept:g}",
                ),
            ),
            Step(
                f"Put $x = {new}$ in the line.",
                five.aligned(
                    rf"\hat{{y}} &= {intercept:g} + {_signed(slope)} \times {new}",
                    f"&= {predicted:g}",
                ),
            ),
        ],
        table=_rows(x, y),
    )


def residuals_and_r_squared(rng: Generator) -> Problem:
    """The residual SD and R-squared."""
    x, y, intercept, slope = _five_points(rng)
    fitted, squares = intercept + slope * x, (y - y.mean()) ** 2
    e = y - fitted
    sse, sst = e @ e, squares.sum()
    return Problem(
        f"The least-squares line for these points has intercept ${intercept:g}$ and slope "
        f"${slope:g}$.",
        [
            Part(
                "Find the residual of the first point.",
                e[0],
                places=0,
                mistakes={"Subtract the fitted value from the observed one.": -e[0]},
            ),
            Part(
                "Find the residual SD.",
                sqrt(sse / 3),
                places=2,
                mistakes={
                    "Divide the SSE by $n - 2$, not $n - 1$.": sqrt(sse / 4),
                    "That is the variance. Take its square root.": sse / 3,
                },
            ),
            Part(
                "Find R-squared.",
                1 - sse / sst,
                places=2,
                mistakes={"That is SSE/SST. Subtract it from 1.": sse / sst},
            ),
        ],
        [
            Step(
                r"Put each $x$ in the line to get $\hat{y}$, and subtract that from $y$.",
                _array(r"x & y & \hat{y} & e & e^2", x, y, fitted, e, e**2),
            ),
            Step(
                f"The last column adds up to the SSE, which is {sse:g}.",
                rf"s = \sqrt{{\frac{{{sse:g}}}{{5 - 2}}}} = {sqrt(sse / 3):.3f}",
            ),
            Step(
                f"For the SST, add up the squared deviations of $y$ from its mean, {y.mean():g}.",
                five.aligned("&" + " + ".join(f"{each:g}" for each in squares), f"&= {sst:g}"),
            ),
            Step("Compare the two sums.", f"R^2 = 1 - {sse:g}/{sst:g} = {1 - sse / sst:.3f}"),
        ],
        table=_rows(x, y),
    )


def interval_for_a_slope(rng: Generator) -> Problem:
    """A test and an interval for a slope."""
    n, slope = int(rng.integers(6, 16)), int(rng.integers(8, 40)) / 10
    sse, spread = int(rng.integers(15, 50)) * 10, int(rng.integers(4, 13)) * 5
    s = sqrt(sse / (n - 2))
    se = s / sqrt(spread)
    t = slope / se
    if five.t_is_borderline(t, n - 2):
        return interval_for_a_slope(rng)
    wrong_df = {"A line has $n - 2$ degrees of freedom.": n - 1}
    claim = "that the true slope differs from zero"
    critical, ending = five.t_ending(t, n - 2, "two-sided", 0.05, claim, wrong_df)
    margin, interval = _interval(slope, critical.answer, f"{se:.5f}")
    return Problem(
        f"A line fitted to {n} independent rows has slope {slope}. The squared residuals add up to "
        f"{sse}, and the squared deviations of $x$ from its mean to {spread}. The true mean is a "
        "straight line, and the noise is normal, with constant variance. Test at the 5% level "
        "whether the true slope differs from zero.",
        [
            Part(
                "Find the standard error of the slope.",
                se,
                places=3,
                mistakes={
                    "Divide the squared residuals by $n - 2$.": sqrt(sse / n / spread),
                    "That is the variance. Take its square root.": se**2,
                    r"That is the residual SD. Divide it by $\sqrt{S_{xx}}$.": s,
                },
            ),
            Part(
                "Find $t$.",
                t,
                places=2,
                tolerance=0.006 + t * 0.0005 / se,  # for working from the first part
                mistakes={"Divide by the standard error, not by the residual SD.": slope / s},
            ),
            critical,
            Part(
                "Find the upper end of the 95% confidence interval.",
                slope + margin,
                places=2,
                tolerance=0.007,  # for working from the first part's three places
                mistakes={
                    "Multiply the standard error by the critical value.": slope + se,
                    "That is the margin. Add it to the slope.": margin,
                },
            ),
        ],
        [
            five.hypotheses(r"Let $\beta_1$ be the true slope.", r"\beta_1", 0, "two-sided"),
            Step("Conditions. We are told that all four hold."),
            Step(
                f"Statistic. There are ${n} - 2 = {n - 2}$ degrees of freedom.",
                five.aligned(
                    rf"s &= \sqrt{{{sse}/{n - 2}}} = {s:.4f}",
                    rf"\text{{SE}} &= {s:.4f}/\sqrt{{{spread}}} = {se:.5f}",
                    f"t &= {slope}/{se:.5f} = {t:.2f}",
                ),
            ),
            *ending,
            interval,
        ],
        look_up=["t"],
    )


def intervals_at_a_new_value(rng: Generator) -> Problem:
    """Intervals for a mean response and for a new response.

    Needs an optional section.
    """
    n, centre = int(rng.choice([5, 8, 10, 20])), int(rng.integers(8, 15))
    intercept, slope, s = (int(each) for each in rng.integers([10, 2, 2], [31, 6, 6]))
    spread, new = int(rng.choice([50, 100, 200])), centre + int(rng.integers(2, 5))
    fitted, h = intercept + slope * new, 1 / n + (new - centre) ** 2 / spread
    critical = five.t_entries(n - 2)[five.T_AREAS.index(0.025)]
    of_mean, of_one = critical * s * sqrt(h), critical * s * sqrt(1 + h)

    def working(under_root: float, margin: float) -> str:
        return five.aligned(
            rf"&{fitted} \pm {critical:.3f} \times {s}\sqrt{{{under_root:g}}}",
            rf"&= {fitted - margin:.2f} \text{{ to }} {fitted + margin:.2f}",
        )

    return Problem(
        f"A line fitted to {n} rows has intercept {intercept}, slope {slope} and residual SD {s}. "
        f"The mean of $x$ is {centre}, and $S_{{xx}} = {spread}$. The conditions for regression "
        f"hold. Find the upper ends of two 95% intervals at $x = {new}$.",
        [
            Part(
                "Find the upper end for the mean response.",
                fitted + of_mean,
                places=1,
                mistakes={"That is for one new response.": fitted + of_one},
            ),
            Part(
                "Find the upper end for one new response.",
                fitted + of_one,
                places=1,
                mistakes={"Add 1 under the square root, for its own noise.": fitted + of_mean},
            ),
        ],
        [
            Step(
                "Find the fitted value, and $h_0$.",
                five.aligned(
                    rf"\hat{{y}} &= {intercept} + {slope} \times {new} = {fitted}",
                    rf"h_0 &= \frac{{1}}{{{n}}} + \frac{{{new - centre}^2}}{{{spread}}} = {h:g}",
                ),
            ),
            Step(
                f"With {n - 2} degrees of freedom, the critical value is {critical:.3f}. The "
                "interval for the mean response is",
                working(h, of_mean),
            ),
            Step("For one new response, add 1 under the square root.", working(1 + h, of_one)),
        ],
        look_up=["t"],
    )


def coefficient_from_a_table(rng: Generator) -> Problem:
    """A test from a table of coefficients."""
    n, k = int(rng.integers(12, 25)), int(rng.integers(2, 4))
    side, relation = ("less", "is negative") if k == 3 else ("two-sided", "differs from zero")
    size, se = int(rng.integers(10, 40)) / 10, int(rng.integers(6, 16)) / 10
    t, df = -size / se, n - k - 1
    if five.t_is_borderline(t, df):
        return coefficient_from_a_table(rng)
    others = [
        ["Floor area (square metres)", int(rng.integers(20, 40)) / 10, 0.4],
        ["Age (years)", f"${-int(rng.integers(5, 15)) / 10}$", 0.3],
    ][: k - 1]
    held = "floor area and age" if k == 3 else "floor area"
    claim = f"the true coefficient of distance {relation}"
    wrong_df = {"The degrees of freedom are $n - k - 1$, for $k$ predictors.": n - 2}
    critical, ending = five.t_ending(t, df, side, 0.05, f"that {claim}", wrong_df)
    two_sided = five.t_entries(df)[five.T_AREAS.index(0.025)]
    margin, interval = _interval(-size, two_sided, str(se))
    return Problem(
        f"The prices of {n} houses, in thousands of dollars, are regressed on the predictors in "
        "this made-up table. The conditions for regression hold. Test at the 5% level whether "
        f"{claim}.",
        [
            Part(
                "Find $t$.",
                t,
                places=2,
                mistakes={
                    "Keep the sign of the coefficient.": -t,
                    r"The table gives a standard error, so do not divide it by $\sqrt{n}$.": t
                    * sqrt(n),
                },
            ),
            critical,
            Part(
                "Find the lower end of its two-sided 95% confidence interval.",
                -size - margin,
                places=2,
                mistakes={
                    "Multiply the standard error by the critical value.": -size - se,
                    "That is the upper end.": margin - size,
                },
            ),
        ],
        [
            five.hypotheses(
                rf"Let $\beta_{k}$ be the true coefficient of distance, holding {held} fixed.",
                rf"\beta_{k}",
                0,
                side,
            ),
            Step(
                f"Conditions. We are told that they hold. There are {k} predictors, so",
                rf"\text{{df}} = {n} - {k} - 1 = {df}",
            ),
            Step(
                "Statistic. Divide the coefficient by its standard error.",
                f"t = {-size}/{se} = {t:.2f}",
            ),
            *ending,
            interval,
            Step(
                f"Meaning. Of two houses with the same {held}, the one that is 1 km further from "
                f"town has a fitted price that is lower by {1000 * size:,.0f} dollars."
            ),
        ],
        table=[
            ["Term", "Coefficient", "SE"],
            ["Intercept", int(rng.integers(40, 90)), 25],
            *others,
            ["Distance from town (km)", f"${-size}$", se],
        ],
        look_up=["t"],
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
                    "That holds area fixed. Houses with more bedrooms are larger too.": -per_room,
                    "Include the bedroom's own coefficient too.": per_metre * metres,
                    "The bedroom's own coefficient is negative.": per_metre * metres + per_room,
                },
            )
        ],
        [
            Step(
                f"A house with one more bedroom has, on average, $c = {metres}$ more square "
                "metres. Multiply that by the coefficient of area.",
                rf"\hat{{\beta}}_2 c = {per_metre} \times {metres} = {per_metre * metres:.1f}",
            ),
            Step(
                r"Add this to $\hat{\beta}_1$, the coefficient of bedrooms with area held fixed.",
                f"-{per_room} + {per_metre * metres:.1f} = {alone:.1f}",
            ),
            Step(
                "So the slope changes sign. Houses with more bedrooms tend to cost more, but among "
                "houses of equal area they tend to cost less."
            ),
        ],
    )


def two_means_from_a_dummy(rng: Generator) -> Problem:
    """Two means, from a regression on a dummy variable."""
    df, intercept = int(rng.choice([20, 30, 40, 60])), int(rng.integers(280, 400)) / 10
    slope, se = int(rng.choice([-1, 1]) * rng.integers(20, 80)) / 10, int(rng.integers(15, 30)) / 10
    t = slope / se
    if five.t_is_borderline(t, df):
        return two_means_from_a_dummy(rng)
    claim = "that the mean times by train and by bus differ"
    critical, ending = five.t_ending(t, df, "two-sided", 0.05, claim, {})
    intercept_se = round(se / sqrt(2), 1)
    return Problem(
        f"The times of {df + 2} made-up journeys, in minutes, are regressed on a dummy that is 1 "
        "for a train and 0 for a bus. The conditions for regression hold. Test at the 5% level "
        "whether the two mean times differ.",
        [
            Part(
                "Find the sample's mean time by train.",
                intercept + slope,
                places=1,
                mistakes={
                    "That is the mean by bus, the reference category.": intercept,
                    "That is the difference between the means. Add the intercept.": slope,
                },
            ),
            Part(
                "Find $t$.",
                t,
                places=2,
                mistakes={"Use the dummy's own standard error.": slope / intercept_se},
            ),
            critical,
        ],
        [
            Step(
                "Put each value of the dummy in the line, to get the two sample means.",
                five.aligned(
                    rf"\text{{bus}}&: {intercept:g}",
                    rf"\text{{train}}&: {intercept:g} + {_signed(slope)} = {intercept + slope:g}",
                ),
            ),
            five.hypotheses(
                r"The dummy's true coefficient, $\beta_1$, is the true mean by train minus the "
                "true mean by bus.",
                r"\beta_1",
                0,
                "two-sided",
            ),
            Step(
                "Statistic. Divide the coefficient by its standard error. This is the pooled "
                f"t-test, with ${df + 2} - 2 = {df}$ degrees of freedom.",
                f"t = {slope:g}/{se:g} = {t:.2f}",
            ),
            *ending,
        ],
        table=[
            ["Term", "Coefficient", "SE"],
            ["Intercept", f"${intercept:.1f}$", f"${intercept_se:.1f}$"],
            ["Train", f"${slope:.1f}$", f"${se:.1f}$"],
        ],
        look_up=["t"],
    )


def prediction_with_an_interaction(rng: Generator) -> Problem:
    """A prediction with dummy variables and an interaction."""
    intercept, per_metre = 10 * int(rng.integers(20, 31)), int(rng.integers(6, 10))
    per_year, area, age = (int(each) for each in rng.integers([2, 4, 5], [6, 10, 21]))
    area *= 10
    shifts = {"Suburb": 10 * int(rng.integers(4, 9)), "Centre": 10 * int(rng.integers(10, 19))}
    extras = {"Suburb": int(rng.integers(1, 3)), "Centre": int(rng.integers(3, 6))}
    place, other = ("Centre", "Suburb") if rng.random() < 0.5 else ("Suburb", "Centre")
    shift, extra, name = shifts[place], extras[place], place.lower()
    in_village = intercept + per_metre * area - per_year * age
    rent = in_village + shift + extra * area
    dummies = [int(place == each) for each in shifts]
    return Problem(
        "This made-up regression predicts a flat's monthly rent in dollars, from its area in "
        "square metres, its age in years and its district. The district is the village (the "
        f"reference category), the suburb or the centre. One flat has an area of {area} and an "
        f"age of {age}. It is in the {name}, so its dummies are Suburb = {dummies[0]} and "
        f"Centre = {dummies[1]}.",
        [
            Part(
                "Predict its rent.",
                rent,
                places=0,
                mistakes={
                    "Include the interaction term.": in_village + shift,
                    "Multiply the interaction's coefficient by the area.": in_village
                    + shift
                    + extra,
                    "Include the district's own dummy too.": rent - shift,
                },
            ),
            Part(
                f"Find the slope of rent on area in the {name}, holding age fixed.",
                per_metre + extra,
                places=0,
                mistakes={
                    "That is the slope in the reference category.": per_metre,
                    "That is the difference from the reference category's slope.": extra,
                },
            ),
        ],
        [
            Step(
                "Start with the terms that every flat has. They give the rent in the village.",
                five.aligned(
                    rf"&{intercept} + {per_metre} \times {area} - {per_year} \times {age}",
                    f"&= {in_village}",
                ),
            ),
            Step(
                f"{other} is 0, so both of its terms are 0. {place} is 1, so add its coefficient, "
                "and its interaction's coefficient times the area.",
                five.aligned(
                    rf"\hat{{y}} &= {in_village} + {shift} + {extra} \times {area}", f"&= {rent}"
                ),
            ),
            Step(
                f"In the {name}, two terms grow with the area. Add their coefficients, to get the "
                "slope in dollars for each square metre.",
                f"{per_metre} + {extra} = {per_metre + extra}",
            ),
        ],
        table=[
            ["Term", "Coefficient"],
            ["Intercept", intercept],
            ["Area", per_metre],
            ["Age", f"$-{per_year}$"],
            *([each, value] for each, value in shifts.items()),
            *([rf"Area $\times$ {each}", value] for each, value in extras.items()),
        ],
    )


def do_two_slopes_differ(rng: Generator) -> Problem:
    """A test of an interaction."""
    df, intercept = int(rng.choice([20, 30, 40, 60])), int(rng.integers(12, 21))
    slope, extra = int(rng.integers(15, 31)) / 10, int(rng.integers(5, 13)) / 10
    gap, se = -int(rng.integers(3, 9)), int(rng.integers(2, 6)) / 10
    t, crossing = extra / se, -gap / extra
    if five.t_is_borderline(t, df):
        return do_two_slopes_differ(rng)
    critical, ending = five.t_ending(t, df, "two-sided", 0.05, "that the two slopes differ", {})
    return Problem(
        f"The heights of {df + 4} made-up plants, in cm, are regressed on their age in weeks, a "
        "dummy that is 1 for a plant grown indoors, and their interaction. The conditions for "
        "regression hold. Test at the 5% level whether the slope on age is different indoors.",
        [
            Part(
                "Find $t$.",
                t,
                places=2,
                mistakes={
                    "Test the difference between the slopes, not the indoor slope.": (slope + extra)
                    / se
                },
            ),
            critical,
            Part(
                "At what age do the two fitted lines cross?",
                crossing,
                places=1,
                tolerance=0.051,
                mistakes={"Divide by the difference between the slopes.": -gap / (slope + extra)},
            ),
        ],
        [
            Step(
                "Write the line for each value of the dummy, with $x$ for age. Indoors, add the "
                "dummy's coefficient to the intercept, and the interaction's to the slope.",
                five.aligned(
                    rf"\text{{outdoors}}&: {intercept} + {slope:g}x",
                    rf"\text{{indoors}}&: {intercept + gap} + {slope + extra:g}x",
                ),
            ),
            five.hypotheses(
                r"The interaction's true coefficient, $\beta_3$, is the indoor slope minus the "
                "outdoor slope, in cm per week.",
                r"\beta_3",
                0,
                "two-sided",
            ),
            Step(
                "Statistic. Divide that coefficient by its standard error. With 3 predictors, "
                f"there are ${df + 4} - 3 - 1 = {df}$ degrees of freedom.",
                f"t = {extra:g}/{se:g} = {t:.2f}",
            ),
            *ending,
            Step(
                "The lines cross where the gap between them is zero. After that age, in weeks, "
                "the indoor line is the higher.",
                five.aligned(f"0 &= {gap} + {extra:g}x", f"x &= {-gap}/{extra:g} = {crossing:.2f}"),
            ),
        ],
        table=[
            ["Term", "Coefficient", "SE"],
            ["Intercept", f"${intercept}$", f"${se * 6:.1f}$"],
            ["Age", f"${slope:.1f}$", f"${se * 0.7:.2f}$"],
            ["Indoors", f"${gap}$", f"${se * 8.5:.1f}$"],
            ["Age:Indoors", f"${extra:.1f}$", f"${se:.2f}$"],
        ],
        look_up=["t"],
    )


def robust_and_clustered_errors(rng: Generator) -> Problem:
    """A robust and a clustered standard error."""
    d = np.repeat([-1, 0, 1], 2) * int(rng.integers(1, 4))
    # The groups' totals keep the residuals at right angles to the line.
    totals = np.array([1, -2, 1]) * int(rng.choice([-6, -5, -4, -3, 3, 4, 5, 6]))
    first = totals // 2 + rng.integers(-1, 2, 3)
    e = np.column_stack([first, totals - first]).ravel()
    products, spread = d * e, d @ d
    sums = products.reshape(3, 2).sum(axis=1)
    robust, clustered = sqrt(products @ products) / spread, sqrt(sums @ sums) / spread
    return Problem(
        "A line is fitted to six rows in three groups. The table gives each row's deviation $d$ "
        "from the mean of $x$, and its residual $e$. (Real use needs many more groups.)",
        [
            Part(
                "Find the robust standard error of the slope, with no correction for leverage.",
                robust,
                places=2,
                mistakes={
                    "That is the variance. Take its square root.": robust**2,
                    "Divide by $S_{xx}$, not by its square root.": robust * sqrt(spread),
                },
            ),
            Part(
                "Find the clustered standard error, with no correction.",
                clustered,
                places=2,
                mistakes={
                    "Add within each group before you square.": robust,
                    "Divide by $S_{xx}$, not by its square root.": clustered * sqrt(spread),
                },
            ),
        ],
        [
            Step(
                "Add up the squares of the six deviations.",
                rf"S_{{xx}} = 4 \times {d[-1] ** 2} + 2 \times 0 = {spread}",
            ),
            Step(
                f"The products $de$ are {', '.join(f'${each}$' for each in products)}. For the "
                f"robust error, square each one. The squares add up to {products @ products}.",
                rf"\text{{SE}}_{{\text{{robust}}}} = \frac{{\sqrt{{{products @ products}}}}}"
                rf"{{{spread}}} = {robust:.3f}",
            ),
            Step(
                "For the clustered error, first add the two products in each group.",
                five.aligned(
                    *(
                        f"u_{group} &= {one} + {_signed(two)} = {one + two}"
                        for group, (one, two) in zip("ABC", products.reshape(3, 2), strict=True)
                    )
                ),
            ),
            Step(
                f"Square these totals. The squares add up to {sums @ sums}.",
                rf"\text{{SE}}_{{\text{{cluster}}}} = \frac{{\sqrt{{{sums @ sums}}}}}"
                rf"{{{spread}}} = {clustered:.3f}",
            ),
            Step("The clustered SE is larger when a group's products have the same sign."),
        ],
        table=[
            ["Group", "$d$", "$e$"],
            *([g, f"${a}$", f"${b}$"] for g, a, b in zip("AABBCC", d, e, strict=True)),
        ],
    )


def odds_ratio_from_two_groups(rng: Generator) -> Problem:
    """An odds ratio, and its coefficient.

    Needs an optional section.
    """
    n = int(rng.choice([50, 80, 100]))
    without, offered = int(rng.integers(10, 21)), int(rng.integers(25, 41))
    odds_without, odds_with = without / (n - without), offered / (n - offered)
    ratio = odds_with / odds_without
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
        [
            Step(
                "In each group, the odds are the number who buy divided by the number who do not.",
                five.aligned(
                    rf"\text{{offer: }} {offered}/{n - offered} &= {odds_with:.4f}",
                    rf"\text{{none: }} {without}/{n - without} &= {odds_without:.4f}",
                ),
            ),
            Step(
                "Divide, to get the odds ratio.",
                rf"\frac{{{offered}/{n - offered}}}{{{without}/{n - without}}} = {ratio:.3f}",
            ),
            Step(
                "The coefficient is its natural logarithm.",
                rf"\hat{{\beta}}_1 = \log {ratio:.3f} = {log(ratio):.3f}",
            ),
        ],
    )
