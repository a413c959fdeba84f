"""Show what a model leans on, by shuffling one column at a time in validation rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from labutils.evaluation.display import Block, number_format
from labutils.evaluation.folds import Split
from labutils.evaluation.metric import Metric
from labutils.study.likeness import as_outcomes
from labutils.study.preparation import Prepared
from labutils.study.splits import folds_holding

MOST_SHUFFLED = 40
MOST_SHOWN = 8
MOST_ROWS = 10_000
THE_REST = "(all other columns)"


def permutation_importance(
    model: Any, prepared: Prepared, folds: list[Split], metric: Metric, seed: int
) -> pd.Series:
    """Return how much worse the score is with each feature shuffled, largest first."""
    rows, rng, names = prepared.development, np.random.default_rng(seed), list(prepared.features)
    sets = {name: [name] for name in names}
    if len(names) > MOST_SHUFFLED:  # those that say least alone are shuffled together
        codes = prepared.features.apply(lambda values: pd.factorize(values, sort=True)[0])
        outcomes = as_outcomes(rows.y)
        alone = np.abs(((codes - codes.mean()) / codes.std()).fillna(0).T @ outcomes).max(axis=1)
        names = list(alone.sort_values(ascending=False).index)
        sets = {name: [name] for name in names[:MOST_SHUFFLED]} | {THE_REST: names[MOST_SHUFFLED:]}
    changes = []
    for train, valid in folds_holding(folds, 1000):
        fitted = clone(model).fit(rows[train].X, rows.y[train])
        held = rows[rng.permutation(valid)[:MOST_ROWS]]
        shuffled = held.X.iloc[rng.permutation(len(held.y))].set_axis(held.X.index)
        tables = (held.X.assign(**shuffled[names]) for names in [[], *sets.values()])
        whole, *scores = (metric.score(fitted, X, held.y, strict=False) for X in tables)
        changes.append(np.subtract(whole, scores) * (1 if metric.higher_is_better else -1))
    found = pd.Series(np.mean(changes, axis=0), list(sets), name="importance")
    return found.sort_values(ascending=False, kind="stable")


def importance_blocks(importance: pd.Series, model: Any, metric: str) -> list[Block]:
    shown = importance.head(MOST_SHOWN)
    which = f" These are the {len(shown)} largest." * (len(shown) < len(importance))
    return [
        f"What the model ({model}) leans on: how much worse its {metric} gets on development rows "
        f"when a column is shuffled.{which} Will each be known when a prediction is needed?",
        shown.map(number_format(shown.iloc[0])).to_frame("worse by"),
    ]
