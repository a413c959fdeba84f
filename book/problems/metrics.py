"""Problems on metrics."""

from math import sqrt

import numpy as np
from numpy.random import Generator

from labutils import Part, Problem


def confusion_scores(rng: Generator) -> Problem:
    """Scores from a confusion matrix."""
    tn, fp, fn, tp = rng.integers([150, 5, 5, 20], [400, 60, 60, 90])
    precision, recall, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
    accuracy = (tp + tn) / (tp + tn + fp + fn)
    return Problem(
        "A filter flags the emails that it takes for spam, which is the positive class. The table "
        "counts its results on a test set.",
        [
            Part(
                "Find the precision.",
                precision,
                places=3,
                mistakes={
                    "That is the recall. Precision is a share of the flagged emails.": recall,
                    "That is the accuracy.": accuracy,
                },
            ),
            Part(
                "Find the recall.",
                recall,
                places=3,
                mistakes={
                    "That is the precision. Recall is a share of the spam.": precision,
                    "That is the specificity, the recall of the other class.": tn / (tn + fp),
                },
            ),
            Part(
                "Find the F1 score.",
                f1,
                places=3,
                tolerance=0.0011,  # for working from the first two parts as rounded
                mistakes={
                    "That is the ordinary mean. F1 is the harmonic mean.": (precision + recall) / 2,
                    "The true positives count twice, above and below.": tp / (tp + fp + fn),
                },
            ),
        ],
        f"Of the {tp + fp} flagged emails, {tp} are spam, so the precision is {precision:.3f}. Of "
        f"the {tp + fn} spam emails, {tp} are flagged, so the recall is {recall:.3f}. Then "
        f"$F_1 = {2 * tp}/({2 * tp} + {fp} + {fn}) = {f1:.3f}$. The {tn} true negatives play no "
        "part in any of the three.",
        table=[["Truth", "Not flagged", "Flagged"], ["Not spam", tn, fp], ["Spam", fn, tp]],
    )


def precision_when_rare(rng: Generator) -> Problem:
    """Precision in another population."""
    recall, specificity = rng.integers(70, 96) / 100, rng.integers(88, 99) / 100
    one_in = int(rng.choice([20, 25, 40, 50, 100, 200]))
    share = 1 / one_in
    hits, alarms = share * recall, (1 - share) * (1 - specificity)
    accuracy = hits + (1 - share) * specificity
    return Problem(
        f"A fraud model has a recall of {recall} and a specificity of {specificity}. Both stay the "
        f"same when it is put to use where 1 payment in {one_in} is fraudulent.",
        [
            Part(
                "Find its precision there.",
                hits / (hits + alarms),
                places=3,
                mistakes={
                    "That is for equal classes. Weight each class by its share.": recall
                    / (recall + 1 - specificity),
                    "That is the recall, which has the condition the other way round.": recall,
                    "False alarms come only from the honest payments, not from all of them.": hits
                    / (hits + 1 - specificity),
                },
            ),
            Part(
                "Find its accuracy there.",
                accuracy,
                places=3,
                mistakes={
                    "That is the balanced accuracy. Weight each class by its share.": (
                        (recall + specificity) / 2
                    ),
                    "That is the share of errors.": 1 - accuracy,
                },
            ),
        ],
        rf"Of all payments, a share ${share:g} \times {recall} = {hits:g}$ are true positives, and "
        rf"${1 - share:g} \times {1 - specificity:g} = {alarms:g}$ are false alarms. The precision "
        f"is the first over their sum, {hits / (hits + alarms):.3f}.\n\n"
        f"The true negatives are a share {(1 - share) * specificity:g}. With the true positives, "
        f"that makes an accuracy of {accuracy:.4f}. Flagging nobody would score {1 - share:g}.",
    )


def macro_and_micro(rng: Generator) -> Problem:
    """Averages over three classes.

    Needs an optional section.
    """
    support = np.array([10 * rng.integers(10, 21), 10 * rng.integers(4, 9), 5 * rng.integers(2, 6)])
    found = (support * rng.uniform([0.85, 0.6, 0.2], [0.98, 0.85, 0.6])).astype(int)
    recalls = found / support
    macro, micro = recalls.mean(), found.sum() / support.sum()
    return Problem(
        "A model sorts support tickets into three classes. For each class, the table gives the "
        "number of test rows that truly belong to it, and how many of those the model got right.",
        [
            Part(
                "Find the macro recall.",
                macro,
                places=3,
                mistakes={
                    "That is the micro average. Macro gives each class the same weight.": micro,
                    "That is the sum of the recalls. Divide by the number of classes.": 3 * macro,
                },
            ),
            Part(
                "Find the micro recall.",
                micro,
                places=3,
                mistakes={"That is the macro average. Pool the counts before dividing.": macro},
            ),
        ],
        "The three recalls are {:.4f}, {:.4f} and {:.4f}. ".format(*recalls)
        + f"Their plain mean is the macro recall, {macro:.3f}. Pooling the counts gives the micro "
        f"recall, ${found.sum()}/{support.sum()} = {micro:.3f}$, which is also the accuracy. It is "
        "the higher, because the model does best on the largest class.",
        table=[
            ["Class", "Rows", "Right"],
            *zip(["Billing", "Delivery", "Safety"], support, found, strict=True),
        ],
    )


def regression_scores(rng: Generator) -> Problem:
    """MAE, RMSE and R² by hand."""
    actual = rng.choice(np.arange(10, 31), size=5, replace=False)
    while actual.sum() % 5:
        actual = rng.choice(np.arange(10, 31), size=5, replace=False)
    errors = rng.choice([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6], size=5)
    squares, spread = int((errors**2).sum()), round(5 * actual.var())
    mae, rmse, r2 = np.abs(errors).mean(), sqrt(squares / 5), 1 - squares / spread
    return Problem(
        "A model predicts the delivery times of five test orders, in minutes.",
        [
            Part(
                "Find the MAE.",
                mae,
                places=1,
                mistakes={
                    "Take the size of each error before you average.": abs(errors.mean()),
                    "That is the total. Divide by the number of rows.": 5 * mae,
                },
            ),
            Part(
                "Find the RMSE.",
                rmse,
                places=2,
                mistakes={
                    "That is the MSE. Take its square root.": squares / 5,
                    "That is the MAE. Square the errors before averaging.": mae,
                    "Divide by the number of rows before you take the root.": sqrt(squares) / 5,
                },
            ),
            Part(
                "Find $R^2$.",
                r2,
                places=2,
                mistakes={
                    "Subtract that ratio from 1.": 1 - r2,
                    "That divides a mean by a sum. Use two sums.": 1 - squares / 5 / spread,
                },
            ),
        ],
        f"The errors are ${', '.join(map(str, errors))}$. Their sizes add up to {5 * mae:.0f}, so "
        f"the MAE is {mae:.1f}. Their squares add up to {squares}, so the RMSE is "
        rf"$\sqrt{{{squares}/5}} = {rmse:.2f}$."
        "\n\n"
        f"The mean time is {actual.mean():.0f}, and the squared deviations from it add up to "
        f"{spread}. So $R^2 = 1 - {squares}/{spread} = {r2:z.3f}$.",
        table=[["Actual", "Predicted"], *zip(actual, actual - errors, strict=True)],
    )


def cost_of_errors(rng: Generator) -> Problem:
    """Is the model worth using?"""
    n, leavers = int(rng.choice([200, 400, 500, 1000])), rng.integers(10, 26) / 100
    positives = round(n * leavers)
    fn, fp = (int(positives * share) for share in rng.uniform([0.25, 0.1], [0.6, 0.5]))
    alarm, miss = 5 * int(rng.integers(1, 6)), 10 * int(rng.integers(4, 13))
    model, everyone = (alarm * fp + miss * fn) / n, alarm * (n - positives) / n
    verdict = "The model is the cheaper" if model < everyone else "The model saves nothing"
    return Problem(
        f"Of {n} test customers, {positives} leave. A model misses {fn} of the leavers, and raises "
        f"{fp} false alarms. A false alarm costs {alarm}, a miss costs {miss}, and a right "
        "decision costs nothing.",
        [
            Part(
                "Find the model's cost per customer.",
                model,
                places=2,
                mistakes={
                    "The two costs are swapped.": (alarm * fn + miss * fp) / n,
                    "That is the total. Divide by the number of customers.": model * n,
                },
            ),
            Part(
                "Find the cost per customer of flagging everyone.",
                everyone,
                places=2,
                mistakes={
                    "Flagging a leaver is a right decision, and costs nothing.": alarm,
                    "That is the cost of flagging nobody.": miss * positives / n,
                },
            ),
        ],
        rf"The model costs $({alarm} \times {fp} + {miss} \times {fn})/{n} = {model:g}$. Flagging "
        f"everyone misses nobody, and makes a false alarm of each of the {n - positives} who stay. "
        rf"That costs ${alarm} \times {n - positives}/{n} = {everyone:g}$. {verdict} here.",
    )
