"""Compare models by the marks that they got on the same items."""

import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from labutils._results.cases import Dependence
from labutils._results.cautions import describe_dependence, interval_cautions
from labutils._results.jackknife import Jackknife, of_accuracy, of_mean
from labutils._results.outcome import Results
from labutils._results.reading import (
    as_codes,
    as_names,
    as_numbers,
    column,
    factorize,
    read_dependence,
    require_no_total,
    require_one_spelling,
    require_table,
)
from labutils._results.tables import MOST_MODELS, Scorer, by_subgroup, pair_up, summarise

_COSTS = re.compile(
    "(cost|price|usd|dollar|latency|duration|time|second|ms|token"
    "|err|error|loss|perplexity|nll|brier|rank|mae|mse|rmse|mape|smape|mase|crps|wer|cer)s?"
)


def compare_scores(
    table: pd.DataFrame,
    score: Hashable,
    *,
    model: Hashable,
    item: Hashable,
    group: Hashable | None = None,
    by: Hashable | None = None,
    higher_is_better: bool | None = None,
) -> Results:
    """Compare models by their mean marks on the same items, and test the gaps between them.

    Parameters
    ----------
    table
        A DataFrame with a row for each model and item. Further rows for the same two are further
        trials. Their marks are averaged, so that each item counts once.
    score
        The column of marks: numbers, or True and False.
    model
        The column that names the model.
    item
        The column that names the question, query or task. Every model must have the same items.
    group
        A column such as the passage, if items with the same value may be alike.
    by
        A column such as the subject. Each of its values gets scores of its own.
    higher_is_better
        False for a cost or an error. Left out, it is True, but a ``score`` with a name such as
        "cost", "latency" or "loss" must be given one or the other.

    Returns
    -------
    Results
        It displays as a ranking, followed by the leader's gaps from the others. With three or
        more models, the ranking shows an interval for each rank.

    Raises
    ------
    ValueError
        Naming the cause, for a mark that is missing or is not a number, a model that lacks an
        item, a name that is spelt in two ways, or an item that is in two groups or subgroups.

    Notes
    -----
    Marks of 0 and 1 on independent items get Wilson's interval and McNemar's exact test. Other
    marks get the paired t-test, with a clustered standard error if there is a ``group``.

    Examples
    --------
    >>> import pandas as pd
    >>> from labutils import compare_scores
    >>> marks = pd.DataFrame({"model": ["old"] * 20 + ["new"] * 20, "question": [*range(20)] * 2})
    >>> marks["right"] = [0] * 6 + [1] * 34
    >>> compare_scores(marks, "right", model="model", item="question").summary.round(2)
           score   low  high
    model
    new      1.0  0.84  1.00
    old      0.7  0.48  0.85
    """
    require_table(table)
    advice = "Turn words into marks, as in .map({'C': 1, 'I': 0}). "
    marks = as_numbers(column(table, score, "score"), advice)
    higher_is_better = _direction(score, higher_is_better)
    of_model, models = as_names(column(table, model, "model"))
    item_cells = column(table, item, "item")
    of_item, items = as_codes(item_cells)
    if len(models) > MOST_MODELS:
        raise ValueError(
            f"model={model!r} names {len(models):,} models. The most is {MOST_MODELS}."
        )
    if len(items) < 2:
        raise ValueError(f"An interval needs at least two items, and item={item!r} names one.")
    cell, shape = of_model * len(items) + of_item, (len(models), len(items))
    trials = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
    # A second spelling leaves a model short of an item, unless ids are both numbers and text.
    if not trials.all() or pd.api.types.infer_dtype(items).startswith("mixed"):
        require_one_spelling(item_cells, items, fold_case=False)
    _require_the_same_items(trials, models, items)
    means = dict(zip(models, np.bincount(cell, marks).reshape(shape) / trials, strict=True))
    require_no_total(list(means.values()), "Item", items)

    of_items = _by_item(table, of_item, items, group=group, by=by)
    dependence = read_dependence(of_items, group, None)
    least, most = marks.min(), marks.max()
    limits = (least, most) if least < most else (min(least, 0), max(most, 1))
    are_binary = all(((each == 0) | (each == 1)).all() for each in means.values())

    def score_items(values: np.ndarray, dependence: Dependence) -> Jackknife:
        if are_binary:
            return of_accuracy(values == 1, dependence)
        mean = of_mean(values, dependence)
        return replace(mean, score=float(np.clip(mean.score, *limits)), limits=limits)

    def scorer_for(rows: np.ndarray) -> Scorer:
        subset = dependence[rows]
        return lambda name: score_items(means[name][rows], subset)

    scored = {name: score_items(values, dependence) for name, values in means.items()}
    summary, metric = summarise(scored, higher_is_better), f"mean {score}"
    return Results(
        summary=summary,
        pairs=pair_up(scored),
        subgroups=None if by is None else by_subgroup(of_items[by], summary.index, scorer_for),
        metrics=pd.concat({metric: summary}, names=["metric"]),
        metric=metric,
        higher_is_better=higher_is_better,
        notes=_notes(trials, models, group) + interval_cautions(dependence),
        settings={"score": score, "model": model, "item": item, "group": group, "by": by},
        _title=f"Models compared by {score}",
    )


def _direction(score: Hashable, higher_is_better: Any) -> bool:
    """Return whether higher marks are better. Raise if that is not given and the name says no."""
    if higher_is_better is None:
        words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(score))
        if any(_COSTS.fullmatch(word.lower()) for word in words):
            raise ValueError(
                f"score={score!r} is named like a cost or an error. If lower is better, pass "
                "higher_is_better=False. If not, pass higher_is_better=True."
            )
        return True
    if higher_is_better not in (True, False):
        raise ValueError(f"higher_is_better= takes True or False, not {higher_is_better!r}.")
    return bool(higher_is_better)


def _require_the_same_items(trials: np.ndarray, models: list[Any], items: list[Any]) -> None:
    if trials.all():
        return
    has = trials > 0
    is_usual = 2 * has.sum(axis=0) >= len(models)
    odd = int((has != is_usual).sum(axis=1).argmax())
    lacks, adds = is_usual & ~has[odd], has[odd] & ~is_usual
    fault, which = ("lacks", lacks) if lacks.any() else ("has, unlike most of the others,", adds)
    raise ValueError(
        f"The models did not meet the same items. {models[odd]!r} {fault} {which.sum():,} of the "
        f"{len(items):,}, such as {items[which.argmax()]!r}. Mark an item that a model failed on "
        "as wrong, or run it again. Keep only the shared items if the rest are missing by chance."
    )


def _by_item(
    table: pd.DataFrame, of_item: np.ndarray, items: list[Any], **settings: Any
) -> pd.DataFrame:
    """Return a row for each item, with the columns that the settings name."""
    named = {setting: name for setting, name in settings.items() if name is not None}
    if not named:
        return pd.DataFrame(index=range(len(items)))
    a_row = np.empty(len(items), dtype=np.intp)
    a_row[of_item] = np.arange(len(table))
    for setting, name in named.items():
        cells = column(table, name, setting)
        codes, values = as_codes(cells) if setting == "group" else factorize(cells)
        require_one_spelling(cells, values, fold_case=False)
        if (differs := codes != codes[a_row][of_item]).any():
            raise ValueError(
                f"Item {items[of_item[differs.argmax()]]!r} has more than one value of "
                f"{setting}={name!r}. If the items are numbered afresh in each, join the two "
                "columns into one name for the item."
            )
    return table[list(dict.fromkeys(named.values()))].iloc[a_row]


def _notes(trials: np.ndarray, models: list[Any], group: Any) -> list[str]:
    notes = [describe_dependence("items", trials.shape[1], group=group)]
    if (most := trials.max()) > 1:
        count = f"{most:,}" if trials.min() == most else f"from {trials.min():,} to {most:,}"
        notes.append(
            f"Each model has {count} rows for an item. They are taken to be trials of the same "
            "question, and averaged."
        )
    if (is_uneven := np.ptp(trials, axis=1) > 0).any():
        notes[-1] += (
            f" {models[is_uneven.argmax()]!r} has fewer rows for some items than for others. If "
            "trials that crashed left no row, its score may be too good."
        )
    return notes
