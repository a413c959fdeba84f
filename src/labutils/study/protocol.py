"""The steps of a study, in the order that keeps its score honest."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from labutils.evaluation.compare import compare_models
from labutils.evaluation.display import Block, blocks_as_html, blocks_as_text
from labutils.evaluation.folds import FOLDS
from labutils.evaluation.inputs import require_seed
from labutils.evaluation.metric import Metric, read_metrics
from labutils.evaluation.result import Comparison
from labutils.seed import SEED
from labutils.study import last_value
from labutils.study.importance import importance_blocks
from labutils.study.models import build_models
from labutils.study.preparation import Prepared, prepare
from labutils.study.report import Report
from labutils.study.splits import GROUPS, TIMES, cut_folds
from labutils.study.testing import Examination
from labutils.study.threshold import choose_threshold, depends_on_threshold


class Study:
    """The result of :func:`study`. Its test rows stay locked until you call :meth:`test`."""

    columns: pd.DataFrame
    """A row for each column of the table, with its ``role`` and the ``reason`` for it."""
    comparison: Comparison
    """The models, compared on the development rows."""
    leader: Hashable
    """The name of the model that did best there, and that :meth:`test` will test."""
    findings: list[str]
    """All that has been dropped, merged or doubted so far."""

    def __init__(self, examination: Examination) -> None:
        self._examination = examination
        self._report: Report | None = None
        self.columns = examination.column_table
        self.comparison = examination.comparison
        self.leader = examination.leader
        self.findings = list(examination.prepared.findings)

    @property
    def importance(self) -> pd.Series:
        """How much worse the leader scores on development rows with each feature shuffled."""
        return self._examination.importance

    def test(self) -> Report:
        """Refit the leader on all the development rows, and score it once on the test rows.

        A second call returns the same report.
        """
        if self._report is None:
            self._report = self._examination.run()
        return self._report

    def __repr__(self) -> str:
        return "\n\n".join(self._parts(blocks_as_text, repr(self.comparison)))

    def _repr_html_(self) -> str:
        return "".join(self._parts(blocks_as_html, self.comparison._repr_html_()))

    def _parts(self, show: Callable[[list[Block]], str], comparison: str) -> list[str]:
        split, columns = self._examination.split_in_words, self.columns.rename_axis(None)
        leans_on = importance_blocks(self.importance, self.leader, self.comparison.metric)
        return [show([split, columns, self.findings]), comparison, show(leans_on)]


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
    columns = {"target": target, "ignore": ignore, "keep": keep, "categories": categories}
    split = {"group": group, "time": time, "gap": gap, "independent": independent}
    prepared = prepare(table, task, positive, rng, **columns, **split)

    scoring = _default_scoring(prepared) if scoring is None else scoring
    metric = _read_metric(scoring, prepared)
    candidates = build_models(models, prepared, metric, random_state)
    rules = {}
    if prepared.settings.time:
        if last_value.NAME in candidates:
            raise ValueError(f"A baseline is called {last_value.NAME!r}. Rename it in models=.")
        rule = last_value.LastClass() if prepared.classes else last_value.LastAmount()
        rules[last_value.NAME] = rule

    rows = prepared.development
    folds = cut_folds(rows.units, rows.y if prepared.classes else None, rng, rows.X.shape[1])
    _require_classes_throughout(prepared, folds, metric)
    if models is None and len(prepared.classes) == 2 and depends_on_threshold(metric):
        for model in candidates.values():
            model.threshold = choose_threshold(model, rows, folds, metric, n_jobs)
        chosen = " and ".join(f"{each.threshold:g} for {name}" for name, each in candidates.items())
        prepared.findings.append(
            f"The thresholds for predicting {prepared.positive!r} are {chosen}. They were chosen "
            "on the development rows, which flatters the scores there a little, but not the test."
        )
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
    notes = [note for note in comparison.notes if not note.startswith("In ")]
    if rules:
        notes.append(f"The rule called {last_value.NAME} {prepared.last_value_habit}.")
    comparison = replace(comparison, notes=notes)
    return Study(Examination(prepared, comparison, candidates, rules, metric, random_state, models))


def _default_scoring(prepared: Prepared) -> str:
    if not prepared.classes:
        return "neg_mean_absolute_error"
    return "f1" if len(prepared.classes) == 2 else "accuracy"


def _read_metric(scoring: Any, prepared: Prepared) -> Metric:
    metric, *others = read_metrics(scoring)
    if others:
        raise ValueError("A study chooses and tests by one metric. Give scoring= just one.")
    if metric.kind == "max_error":
        raise ValueError("No interval can bound the largest error. Choose another scoring=.")
    if not prepared.classes:
        return metric
    return metric.for_classes(sorted(prepared.classes), prepared.positive)


def _require_classes_throughout(prepared: Prepared, folds: list[Any], metric: Metric) -> None:
    """Stop now, rather than after the wait or with the test rows half opened."""
    development, test = prepared.development, prepared.test
    kind = test.units.kind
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
