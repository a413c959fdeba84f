"""Choose a classifier's threshold on out-of-fold probabilities."""

from typing import Any

import numpy as np
from scipy import special
from sklearn.base import clone
from sklearn.utils.parallel import Parallel, delayed

from labutils.evaluation.folds import Split
from labutils.evaluation.metric import Metric
from labutils.study.preparation import Rows
from labutils.study.splits import folds_holding

# Even steps in log-odds, from 0.5 outwards, so that 0.5 wins a tie.
_STEPS = sorted(np.arange(-32, 25) / 4, key=abs)
THRESHOLDS = [float(f"{p:.2g}" if p < 0.9 else f"{p:.3f}") for p in special.expit(_STEPS)]


def depends_on_threshold(metric: Metric) -> bool:
    """Precision or recall alone is best at an extreme, so there is nothing to choose."""
    return metric.takes_labels and not metric.kind.startswith(("prec", "recall", "pos", "neg"))


def choose_threshold(
    model: Any, rows: Rows, folds: list[Split], metric: Metric, n_jobs: int | None
) -> float:
    folds = folds_holding(folds, 50_000)
    fits = Parallel(n_jobs)(delayed(clone(model).fit)(rows[t].X, rows[t].y) for t, _ in folds)
    chances = np.concatenate(
        [
            fit.estimator_.predict_proba(rows[v].X)[:, 1]
            for fit, (_, v) in zip(fits, folds, strict=True)
        ]
    )
    actual, labels = np.concatenate([rows.y[valid] for _, valid in folds]), np.array(model.labels)
    is_positive = actual == labels[1]

    def score(threshold: float) -> float:
        said = 1 * (chances >= threshold)
        if not metric.kind:
            return metric.of_labels(actual, labels[said])
        counts = np.bincount(2 * is_positive + said, minlength=4).reshape(2, 2)
        return metric.of_counts(counts, model.labels)

    return (max if metric.higher_is_better else min)(THRESHOLDS, key=score)
