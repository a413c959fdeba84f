"""Intervals for any test score, by leaving out one block of rows at a time (the jackknife)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from labutils.evaluation.metric import Metric

_SHARES = ("accuracy", "f1", "precision", "recall", "jaccard", "roc_auc")
_SKILLS = ("r2", "d2_", "explained_variance")
Scale = tuple[Callable[[float], float], Callable[[float], float], Callable[[float], float]]
# A score has less room to vary near its limit. On these scales it has none to meet.
# Each is the way there, its slope and the way back.
_AS_IT_IS: Scale = (lambda s: s, lambda s: 1, lambda t: t)
_BETWEEN_0_AND_1: Scale = (special.logit, lambda s: 1 / (s * (1 - s)), special.expit)
_ABOVE_0: Scale = (np.log, lambda s: 1 / s, np.exp)
_BELOW_1: Scale = (lambda s: -np.log(1 - s), lambda s: 1 / (1 - s), lambda t: 1 - np.exp(-t))


@dataclass(frozen=True)
class Estimate:
    """A score on the test rows, with its 95% interval."""

    score: float
    low: float
    high: float


@dataclass(frozen=True)
class Jackknife:
    score: float
    without: np.ndarray
    """The score with each block left out in turn."""

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        return Jackknife(self.score - other.score, self.without - other.without)

    @property
    def margin(self) -> float:
        n_blocks = len(self.without)
        error = np.sqrt((n_blocks - 1) * self.without.var())
        return float(stats.t.ppf(0.975, n_blocks - 1) * error)


def jackknife(
    fitted: Any, metric: Metric, X: pd.DataFrame, y: np.ndarray, blocks: np.ndarray
) -> Jackknife:
    """``fitted`` should come from ``remembering``, or it predicts afresh for every block."""
    subsets = (blocks != block for block in np.unique(blocks))
    without = [metric.score(fitted, X[rows], y[rows], strict=False) for rows in subsets]
    return Jackknife(metric.score(fitted, X, y, strict=False), np.array(without))


def estimate(spread: Jackknife, metric: Metric, n_cases: int) -> Estimate:
    """``n_cases`` counts the independent cases behind a share, which matters at 0 or 1."""
    score, is_share = spread.score, _is_share(metric)
    if is_share and score in (0, 1):
        # No block differs from another, so take the end of Wilson's interval.
        doubt = stats.binomtest(0, n_cases).proportion_ci(method="wilson").high
        if score == 1:
            return Estimate(1.0, float(1 - doubt), 1.0)
        return Estimate(0.0, 0.0, float(2 * doubt / (1 + doubt) if "f1" in metric.kind else doubt))
    scale = _AS_IT_IS
    if is_share:
        scale = _BETWEEN_0_AND_1
    elif metric.kind.startswith(_SKILLS) and score < 1:
        scale = _BELOW_1
    elif metric.kind and not metric.higher_is_better and score > 0:
        scale = _ABOVE_0
    there, slope, back = scale
    low, high = (back(there(score) + side * slope(score) * spread.margin) for side in (-1, 1))
    return Estimate(score, float(min(low, score)), float(max(high, score)))


def gap_between(model: Jackknife, rule: Jackknife, ends: Estimate, metric: Metric) -> Estimate:
    """The model's score minus the rule's, paired block by block. ``ends`` is the model's own."""
    gap = model - rule
    # A faultless model has no spread of its own, but its interval still leaves some doubt.
    is_flat = model.margin < 1e-12
    below, above = (model.score - ends.low, ends.high - model.score) if is_flat else (0, 0)
    low, high = gap.score - np.hypot(gap.margin, below), gap.score + np.hypot(gap.margin, above)
    if _is_share(metric):
        low, high = max(low, -1), min(high, 1)
    return Estimate(gap.score, float(low), float(high))


def _is_share(metric: Metric) -> bool:
    return any(word in metric.kind for word in _SHARES)
