"""Run the steps of a study, in the order that keeps its score honest."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from labutils._evaluation.compare import compare_models
from labutils._evaluation.folds import FOLDS
from labutils._evaluation.inputs import require_seed
from labutils._evaluation.metric import Metric, read_metrics
from labutils._results.saving import versions
from labutils._seed import SEED
from labutils._study import last_value
from labutils._study.candidates import build_models, full_repr, thread_limit
from labutils._study.out_of_fold import choose_threshold
from labutils._study.preparation import Prepared
from labutils._study.settings import Settings
from labutils._study.splits import GROUPS, TIMES, cut_folds
from labutils._study.testing import Study


def study(
    table: pd.DataFrame,
    target: Hashable,
    task: str | None = None,
    *,
    positive: Any = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    gap: Any = None,
    independent: bool = False,
    ignore: Iterable[Hashable] = (),
    keep: Iterable[Hashable] = (),
    categories: Iterable[Hashable] = (),
    models: Mapping[Any, Any] | None = None,
    scoring: Any = None,
    random_state: int = SEED,
    n_jobs: int | None = None,
) -> Study:
    """Check a table, lock away a quarter of it, and compare models on the rest.

    Read what it decided, and then call :meth:`Study.test`. The table is not changed.

    Parameters
    ----------
    table
        A DataFrame with one row for each case.
    target
        The column to predict. Rows without it are dropped.
    task
        ``"classification"`` or ``"regression"``. It may be left out unless the target holds
        between 3 and 30 different numbers, which could be either.
    positive
        With two classes, the one to find. It may be left out for yes/no, true/false or 1/0.
    group
        A column such as the patient, if the model is to predict for new ones.
    time
        A column of dates or rising numbers, if the model is to predict later rows. One baseline
        then repeats the previous target. With ``group``, the test is on later rows of new groups.
    gap
        How long a target takes to become known, such as ``"14 days"``, or a number if ``time``
        holds numbers. No row is trained on unless it is more than that before those it predicts.
    independent
        True if you know that the rows are unrelated, however alike they are or their neighbours.
    ignore
        Columns to leave out: above all, those not known when a prediction is needed.
    keep
        Columns that you vouch for. They are used even if they look like an identifier or free
        text, their capitals count, and no check stops at them.
    categories
        Columns whose numbers are only names, such as a postcode.
    models
        Names mapped to bare estimators, which get the study's preparation. Classifiers are fitted
        with 1 for the positive class and 0 for the other. By default, a linear model and
        histogram gradient boosting, which for two classes choose a threshold to suit ``scoring``.
    scoring
        One metric, in any form that :func:`compare_models` takes. It sees the table's own labels.
        By default F1 for two classes, accuracy for more, and mean absolute error for amounts.
    random_state
        The seed of the splits, and of any model that has none.
    n_jobs
        How many fits to run at once, as in scikit-learn.

    Returns
    -------
    Study
        It displays as its decisions, the comparison, and what the leading model leans on.

    Raises
    ------
    ValueError
        Naming the column, the cause and the setting to change, if the table shows a fault
        that would make the score mislead.

    Examples
    --------
    >>> from labutils import load_penguins, study
    >>> penguins = study(load_penguins(), target="sex", positive="female", ignore=["year"])
    >>> report = penguins.test()
    >>> report.low > report.baseline
    True
    """
    require_seed(random_state)
    rng = np.random.default_rng(random_state)
    given = Settings(
        target, task, positive, group, time, gap, independent, ignore, keep, categories
    )
    prepared = Prepared(table, given, rng)
    rows, classes, findings = prepared.development, prepared.classes, prepared.findings
    if scoring is None:
        scoring = {0: "neg_mean_absolute_error", 2: "f1"}.get(len(classes), "accuracy")
    metric = _read_metric(scoring, prepared)
    candidates = build_models(models, prepared, metric, random_state)
    rules = {last_value.NAME: last_value.rule_for(classes)} if prepared.settings.time else {}
    if rules.keys() & candidates.keys():
        raise ValueError(f"A baseline is called {last_value.NAME!r}. Rename it in models=.")

    folds = cut_folds(rows.units, rows.labels, rng, rows.X.shape[1])
    _require_classes_throughout(prepared, folds, metric)
    has_threshold = len(classes) == 2 and metric.has_a_best_threshold
    if has_threshold and models is None:
        with thread_limit(rows.X):
            for model in candidates.values():
                model.threshold = choose_threshold(model, rows, folds, metric)
        chosen = " and ".join(f"{each.threshold:g} for {name}" for name, each in candidates.items())
        findings.append(
            f"The thresholds for predicting {prepared.positive!r} are {chosen}. They were chosen "
            "on the development rows, which flatters the scores there a little, but not the test."
        )
    with thread_limit(rows.X):
        comparison = compare_models(
            candidates | rules,
            rows.X,
            rows.y,
            scoring=scoring,
            cv=folds,
            groups=rows.units.group,
            positive=prepared.positive,
            pool=True,
            random_state=random_state,
            n_jobs=n_jobs,
        )
    if not metric.kind and comparison.scores.stack().nunique() == 1:
        raise ValueError(
            f"scoring= gives every model and rule the same score, so it measures nothing. It is "
            f"given the table's own labels or amounts, such as {rows.y[:1].tolist()[0]!r}."
        )
    # The models were fitted on codes, so what compare_models says of their settings is not so.
    comparison.notes[:] = [note for note in comparison.notes if not note.startswith("In ")]
    comparison.notes.extend(f"The rule called {n} {prepared.last_value_rule}." for n in rules)
    leader = next(name for name in comparison.summary.index if name in candidates)
    if comparison.summary.index[0] != leader:
        hint = " Another threshold may help: see TunedThresholdClassifierCV in scikit-learn."
        hint = hint if has_threshold and models else ""
        findings.append(f"No model did better than the baseline on the development rows.{hint}")

    columns = pd.DataFrame(map(vars, prepared.columns)).set_index("name")[["role", "reason"]]
    settings = vars(prepared.settings) | {"task": "classification" if classes else "regression"}
    settings |= {"positive": prepared.positive, "models": list(candidates)}
    settings |= {f"model {name}": full_repr(model) for name, model in (models or {}).items()}
    settings |= {"scoring": metric.name, "random_state (seed)": random_state, **versions()}
    shown = (columns.rename_axis("column"), comparison, leader, list(findings))
    return Study(*shown, candidates[leader], prepared, metric, settings)


def _read_metric(scoring: Any, prepared: Prepared) -> Metric:
    metric, *others = read_metrics(scoring)
    if others:
        raise ValueError("A study chooses and tests by one metric. Give scoring= just one.")
    if metric.kind == "max_error":
        raise ValueError("No interval can bound the largest error. Choose another scoring=.")
    classes = sorted(prepared.classes)
    return metric.for_classes(classes, prepared.positive) if classes else metric


def _require_classes_throughout(prepared: Prepared, folds: list[Any], metric: Metric) -> None:
    """Stop, before any fitting, if a class is too rare for the folds or the test rows."""
    development, test, kind = prepared.development, prepared.test, prepared.test.units.kind
    for label in prepared.classes:
        is_trained_on = all(label in development.y[train] for train, _ in folds)
        in_test = len(test.units[test.y == label])
        in_folds = len(development.units[development.y == label])
        if not is_trained_on or in_test < 2 or (in_folds < FOLDS and kind != TIMES):
            where = {TIMES: "is missing from early or late times", GROUPS: "is in too few groups"}
            raise ValueError(
                f"Class {label!r} of {prepared.settings.target!r} "
                f"{where.get(kind, 'has too few different rows')}, so it cannot be on both sides "
                "of every split. Merge classes, or collect more data."
            )
    if reason := metric.why_undefined(test.y, prepared.classes, prepared.positive):
        raise ValueError(f"{metric.name} is undefined on the test rows: {reason}. Change scoring=.")
