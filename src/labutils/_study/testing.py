"""Show a study's choices, and score its leader once on the test rows."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from labutils._evaluation.baseline import mean_shares, score_rule, simple_rules, strongest
from labutils._evaluation.caching import with_cached_predictions
from labutils._evaluation.display import Block, blocks_as_html, blocks_as_text
from labutils._evaluation.metric import Metric, read_metrics
from labutils._evaluation.ranking import with_plot
from labutils._evaluation.result import Comparison
from labutils._results.cases import Cases, Dependence, Predictions
from labutils._results.cautions import NO_INTERVAL, interval_cautions
from labutils._results.diagnostics import Diagnostics
from labutils._results.intervals import Estimate, Gap, estimate, gap_between
from labutils._results.jackknife import jackknife
from labutils._study import last_value
from labutils._study.candidates import thread_limit
from labutils._study.out_of_fold import permutation_importance
from labutils._study.preparation import Prepared
from labutils._study.report import Report, leans_on
from labutils._study.splits import COPIES, GROUPS, TIMES


@dataclass(repr=False, eq=False)
class Study:
    """The result of :func:`study`. Its test rows stay locked until you call :meth:`test`."""

    columns: pd.DataFrame
    """A row for each column of the table, with its ``role`` and the ``reason`` for it."""
    comparison: Comparison
    """The models, compared on the development rows."""
    leader: Hashable
    """The name of the model that did best there, and that :meth:`test` will test."""
    findings: list[str]
    """All that has been dropped, merged, retyped or doubted so far."""
    _model: Any
    _prepared: Prepared
    _metric: Metric
    _settings: dict[str, Any]
    _report: Report | None = None

    @cached_property
    def importance(self) -> pd.Series:
        """How much worse the leader scores on development rows with each feature shuffled."""
        rows, names = self._prepared.development, list(self._prepared.features)
        folds = self.comparison.splits
        with thread_limit(rows.X):
            return permutation_importance(self._model, rows, names, folds, self._metric)

    def test(self) -> Report:
        """Refit the leader on all the development rows, and score it once on the test rows.

        A second call returns the same report.
        """
        if self._report is not None:
            return self._report
        prepared, test, units = self._prepared, self._prepared.test, self._prepared.test.units
        with thread_limit(prepared.development.X):
            fitted = clone(self._model).fit(prepared.development.X, prepared.development.y)
        model, (rule_name, rule) = with_cached_predictions(fitted, test.X), self._strongest_rule()
        group = units.of_row if units.kind == COPIES else units.group
        dependence = Dependence(len(test.y), group, units.of_row if units.kind == TIMES else None)
        cases = Cases(self._coded(test.y), prepared.classes, dependence, test.X)
        predicted = self._predictions(model)
        ours = jackknife(self._metric, cases, predicted)
        theirs = jackknife(self._metric, cases, self._predictions(rule))
        score, baseline, gap = estimate(ours), estimate(theirs), gap_between(ours, theirs)
        cautions = self._cautions(score, gap, rule_name) + interval_cautions(dependence, "test ")
        predictions = {"actual": test.y, "predicted": model.predict(test.X)}
        self._report = Report(
            *score,
            *baseline,
            gap=gap.difference,
            gap_low=gap.low,
            gap_high=gap.high,
            metric=self._metric.name,
            model_name=self.leader,
            baseline_rule=rule_name,
            findings=[*prepared.findings, *cautions],
            predictions=pd.DataFrame(predictions, test.index),
            probabilities=self._probabilities(model),
            settings=self._settings,
            importance=self.importance,
            comparison=self.comparison,
            columns=self.columns,
            _split=self._split_in_words(),
            _auc=_auc(cases, predicted),
            _diagnostics=Diagnostics.of(cases, {self.leader: predicted}),
            _model=fitted,
            _are_labels_fractions=prepared.are_labels_fractions,
            _columns=prepared.columns,
        )
        return self._report

    def __repr__(self) -> str:
        return blocks_as_text(self._blocks())

    def _repr_html_(self) -> str:
        return blocks_as_html(self._blocks())

    def _blocks(self) -> list[Block]:
        decisions = [self._split_in_words(), self.columns.rename_axis(None), self.findings]
        importance = leans_on(self.importance, self.leader, self._metric.name)
        return [*decisions, *with_plot(self.comparison), *importance]

    def _split_in_words(self) -> str:
        development, test = self._prepared.development, self._prepared.test
        sizes = f"{len(test.y):,} test rows, and {len(development.y):,} development rows."
        if test.units.kind not in (GROUPS, TIMES):
            return f"Split at random into {sizes}"
        time, group = self._settings["time"], self._settings["group"]
        total = len(test.units) + len(development.units)
        which = f"{len(test.units):,} of the {total:,} values of {time or group!r}"
        which += f", for new values of {group!r}," if time and group else ""
        return f"{'The latest' if time else 'A random'} {which} give {sizes}"

    def _strongest_rule(self) -> tuple[str, Any]:
        """Return the baseline rule that does best on the test rows, and its description."""
        prepared, seed = self._prepared, self._settings["random_state (seed)"]
        seen, test, classes = prepared.development, prepared.test, prepared.classes
        shares = mean_shares([seen.y], sorted(classes)) if classes else None
        rules = simple_rules(seen.y, 0, shares=shares, metrics=[self._metric], seed=seed)
        if prepared.settings.time:
            rules[prepared.last_value_rule] = last_value.rule_for(classes).fit(seen.X, seen.y)
        rules = {
            rule_name: with_cached_predictions(rule, test.X) for rule_name, rule in rules.items()
        }
        scores = [score_rule(rule, self._metric, test.X, test.y) for rule in rules.values()]
        rule_name = strongest(pd.Series(scores, list(rules)), self._metric)
        return rule_name, rules[rule_name]

    def _coded(self, labels: np.ndarray) -> np.ndarray:
        classes = self._prepared.classes
        return pd.Index(classes).get_indexer(labels) if classes else labels

    def _probabilities(self, model: Any) -> pd.DataFrame | None:
        test, classes = self._prepared.test, self._prepared.classes
        if not (classes and hasattr(model, "predict_proba")):
            return None
        table = pd.DataFrame(model.predict_proba(test.X), test.index, model.classes_)
        return table.reindex(columns=classes, fill_value=0.0)

    def _predictions(self, model: Any) -> Predictions:
        table = self._probabilities(model)
        probas = None if table is None else table.to_numpy()
        if probas is not None and probas.shape[1] == 2:
            probas = probas[:, 1]
        return Predictions(
            self._coded(np.ravel(model.predict(self._prepared.test.X))), probas, model
        )

    def _cautions(self, score: Estimate, gap: Gap, rule_name: str) -> list[str]:
        cautions = []
        if (gap.difference if self._metric.higher_is_better else -gap.difference) < 0:
            cautions += [
                f"The model does worse on the test rows than the baseline, which {rule_name}."
            ]
        elif not gap.p <= 0.05:
            cautions += ["The test rows do not show that the model is better than the baseline."]
        return [*cautions, NO_INTERVAL] if np.isnan(score.low) else cautions


def _auc(cases: Cases, predicted: Predictions) -> Estimate | None:
    is_binary = len(cases.classes) == 2
    has_margins = is_binary and hasattr(predicted.estimator, "decision_function")
    if predicted.probabilities is None and not has_margins:
        return None
    [auc] = read_metrics("roc_auc" if is_binary else "roc_auc_ovr")
    found = estimate(jackknife(auc, cases, predicted))
    return None if np.isnan(found.low) else found
