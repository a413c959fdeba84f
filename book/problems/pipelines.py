"""Problems on preparing a table."""

import numpy as np
from numpy.random import Generator

from labutils import Part, Problem


def distance_before_and_after_scaling(rng: Generator) -> Problem:
    """A distance before and after scaling."""
    bill_sd, mass_sd = int(rng.choice([2, 4, 5])), int(rng.choice([400, 500, 800]))
    bill, mass = int(rng.integers(35, 44)), int(rng.integers(32, 48)) * 100
    bill_gap, mass_gap = int(rng.integers(5, 13)), int(rng.integers(1, 7)) * 100
    a, b = bill_gap / bill_sd, mass_gap / mass_sd
    raw, scaled = np.hypot(bill_gap, mass_gap), np.hypot(a, b)
    return Problem(
        f"In the training rows, bill length has an SD of {bill_sd} mm and mass an SD of {mass_sd} "
        "g. The table describes two birds.",
        [
            Part(
                "Find the straight-line distance between them, in the units of the table.",
                raw,
                places=1,
                mistakes={"Square the gaps, add, and take the root.": bill_gap + mass_gap},
            ),
            Part(
                "Find it after both features are standardised.",
                scaled,
                places=2,
                mistakes={
                    "That is its square. Take the root.": scaled**2,
                    "Square the scaled gaps before you add them.": a + b,
                },
            ),
        ],
        rf"Unscaled, it is $\sqrt{{{bill_gap}^2 + {mass_gap}^2}} = {raw:.2f}$, nearly all of it "
        "mass. The means cancel in a difference, so standardising divides each gap by its SD: "
        rf"$\sqrt{{{a:g}^2 + {b:g}^2}} = {scaled:.3f}$.",
        table=[
            ["Bird", "Bill (mm)", "Mass (g)"],
            ["A", bill, mass],
            ["B", bill + bill_gap, mass + mass_gap],
        ],
    )


def columns_after_preparation(rng: Generator) -> Problem:
    """Count the columns that a pipeline makes."""
    numeric, gappy = int(rng.integers(5, 13)), int(rng.integers(2, 5))
    airlines, airports, unseen = (int(rng.integers(*span)) for span in [(4, 12), (12, 40), (2, 6)])
    total = numeric + gappy + airlines + airports
    return Problem(
        f"A table has {numeric} numeric columns, of which {gappy} have missing values in the "
        "training rows. Its other two columns name an airline and an airport. The training rows "
        f"hold {airlines} airlines and {airports} airports, and the test rows hold {unseen} "
        "further airports. A pipeline fills the missing values, adds a missing indicator for each "
        "column that had any, and one-hot encodes the names.",
        [
            Part(
                "How many columns does the model receive for a test row?",
                total,
                places=0,
                mistakes={
                    "The training rows fix the columns. A new airport gets zeros.": total + unseen,
                    "Count the missing indicators too.": total - gappy,
                    "Each column is encoded separately, so add.": numeric
                    + gappy
                    + airlines * airports,
                },
            )
        ],
        "Add the numeric columns, the indicators and the categories seen in training: "
        f"${numeric} + {gappy} + {airlines} + {airports} = {total}$. The further airports get no "
        "columns.",
    )


def new_row_through_a_pipeline(rng: Generator) -> Problem:
    """Follow a new row through a pipeline."""
    low, middle, high = (int(rng.integers(*span)) for span in [(1, 6), (6, 11), (18, 30)])
    filled = np.array([low, middle, high, middle])
    mean, sd = filled.mean(), filled.std()
    b, w = -int(rng.integers(1, 4)), int(rng.integers(2, 5))
    z = (middle - mean) / sd
    return Problem(
        f"A feature's training values are {low}, {middle} and {high}, and a fourth is missing. A "
        "pipeline fills missing values with the median, standardises (dividing by $n$ for the SD), "
        f"and ends in a linear regression with intercept ${b}$ and weight {w}. A new row's value "
        "is missing.",
        [
            Part(
                "What value does the regression receive for that row?",
                z,
                places=2,
                mistakes={
                    "A missing value is filled with the median, which is not the mean.": 0,
                    "The filled value is then standardised.": middle,
                },
            ),
            Part(
                "What does the pipeline predict?",
                b + w * z,
                places=1,
                tolerance=0.07,  # for working from the first part's two places
                mistakes={"The weight applies to the standardised value.": b + w * middle},
            ),
        ],
        f"The median is {middle}, so the scaler is fitted to {low}, {middle}, {high} and "
        f"{middle}. These have mean {mean:g} and SD {sd:.3f}. The new row gets "
        f"$({middle} - {mean:g})/{sd:.3f} = {z:.3f}$, and the prediction is "
        rf"${b} + {w} \times ({z:.3f}) = {b + w * z:.2f}$.",
    )
