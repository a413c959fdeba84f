"""Problems on holding out data."""

from math import ceil, sqrt

from numpy.random import Generator
from scipy import stats

from labutils import Part, Problem


def rows_after_two_cuts(rng: Generator) -> Problem:
    """What is left after two stratified cuts."""
    n, percent = int(rng.integers(1, 10)) * 2000, int(rng.choice([5, 10, 15, 30]))
    first, second = float(rng.choice([0.1, 0.2, 0.3])), float(rng.choice([0.1, 0.2, 0.4]))
    rest = round(n * (1 - first))
    valid = round(rest * second)
    positives = round((rest - valid) * percent / 100, 1)
    return Problem(
        f"A table has {n:,} rows, of which {percent}% are positive. You hold out test rows with "
        f"`test_size={first}`. You then cut validation rows from the rest, with "
        f"`test_size={second}`. Both cuts are stratified.",
        [
            Part(
                "How many validation rows are there?",
                valid,
                places=0,
                mistakes={"The second share is a share of what is left.": n * second},
            ),
            Part(
                "How many training rows are positive, to the nearest row?",
                round(positives),
                places=0,
                mistakes={
                    "Stratifying keeps the share of positives. It does not balance the classes.": (
                        (rest - valid) / 2
                    ),
                    "That includes the validation rows.": round(rest * percent / 100),
                },
            ),
        ],
        rf"The first cut leaves {rest} rows, and the second takes ${second} \times {rest} = "
        f"{valid}$ of them. That leaves {rest - valid} for training. Every part is {percent}% "
        f"positive, which gives {round(positives)} to the nearest row.",
    )


def errors_of_recall_and_precision(rng: Generator) -> Problem:
    """Which rows a test score rests on."""
    tp, fn, fp = int(rng.integers(20, 61)), int(rng.integers(5, 21)), int(rng.integers(22, 50))
    n = int(rng.integers(5, 21)) * 100

    def error(share: float, rows: int) -> float:
        return sqrt(share * (1 - share) / rows)

    recall, precision = tp / (tp + fn), tp / (tp + fp)
    of_recall, of_precision = error(recall, tp + fn), error(precision, tp + fp)
    return Problem(
        f"On {n:,} independent test rows, a model has {tp} true positives, {fn} false negatives "
        f"and {fp} false positives.",
        [
            Part(
                "Estimate the standard error of its recall.",
                of_recall,
                places=3,
                mistakes={
                    "Recall rests on the positive rows alone.": error(recall, n),
                    "The positive rows include those that were missed.": error(recall, tp),
                },
            ),
            Part(
                "Estimate the standard error of its precision.",
                of_precision,
                places=3,
                mistakes={
                    "Precision rests on the flagged rows alone.": error(precision, n),
                    "Count the flagged rows, not the positive ones.": error(precision, tp + fn),
                },
            ),
        ],
        rf"Use $\sqrt{{\hat{{p}}(1 - \hat{{p}})/n}}$ twice. Recall is {tp} of the {tp + fn} "
        f"positive rows, which gives {of_recall:.4f}. Precision is {tp} of the {tp + fp} flagged "
        f"rows, which gives {of_precision:.4f}. The true negatives play no part.",
    )


def holdout_size_for_a_recall(rng: Generator) -> Problem:
    """A test set large enough to measure a recall."""
    recall, margin = int(rng.integers(12, 19)) / 20, int(rng.integers(3, 9)) / 100
    percent = int(rng.choice([2, 4, 5, 10, 20]))
    exact = 1.96**2 * recall * (1 - recall) / margin**2
    positives = ceil(exact)
    rows = positives * 100 // percent
    return Problem(
        f"You expect a recall near {recall}, and want a margin of error of at most {margin}, "
        f"with $z = 1.96$. In the population, {percent}% of rows are positive.",
        [
            Part(
                "How many positive test rows do you need? Round up.",
                positives,
                places=0,
                mistakes={"Square $z$ too.": ceil(exact / 1.96)},
            ),
            Part(
                "How many test rows hold that many positives, on average?",
                rows,
                places=0,
                mistakes={"That counts only the negative rows.": rows - positives},
            ),
        ],
        rf"You need $1.96^2 \times {recall} \times {1 - recall:.2f} / {margin}^2 = {exact:.2f}$ "
        f"positives, so take {positives}. One row in {100 // percent} is positive, which makes "
        f"{rows:,} rows in all.",
    )


def luck_of_several_looks(rng: Generator) -> Problem:
    """The chance that one of several looks is lucky."""
    p, root = [(0.8, 10), (0.8, 20), (0.8, 40), (0.9, 10), (0.9, 20), (0.9, 30)][rng.integers(6)]
    z, looks = float(rng.choice([1, 1.5, 2])), int(rng.integers(3, 16))
    se = sqrt(p * (1 - p)) / root
    one = stats.norm.sf(z)
    some = 1 - (1 - one) ** looks
    return Problem(
        f"You score {looks} models on {root**2:,} test rows. Each has a true accuracy of {p}. "
        "Treat their scores as independent and normal.",
        [
            Part(
                f"Find the probability that the best score is above {p + z * se:.4g}.",
                some,
                places=2,
                tolerance=0.006,  # for working from the table
                mistakes={
                    "That is for one model chosen in advance.": one,
                    "That is the chance that no score is so high.": 1 - some,
                },
            )
        ],
        f"One score has a standard error of {se:.4g}, so the mark has a z-score of {z:g}. A model "
        f"stays below it with probability {1 - one:.4f}. The best is above it unless all stay "
        rf"below, which gives $1 - {1 - one:.4f}^{{{looks}}} \approx {some:.3f}$.",
        table=[["$z$", r"$\Phi(z)$"], *([v, f"{stats.norm.cdf(v):.4f}"] for v in (1, 1.5, 2))],
    )
