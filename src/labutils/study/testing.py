"""Refit the leading model, and score it and the simple rules on the test rows."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from labutils.evaluation.baseline import mean_shares, score_rule, simple_rules, strongest
from labutils.evaluation.memory import remembering
from labutils.evaluation.metric import Metric, read_metrics
from labutils.evaluation.result import Comparison
from labutils.results.cases import Answers, Cases, Dependence
from labutils.results.diagnostics import Diagnostics
from labutils.results.intervals import Estimate, Gap, estimate, gap_between
from labutils.results.jackknife import jackknife
from labutils.results.saving import versions
from labutils.results.wording import NO_INTERVAL, doubts_about
from labutils.study import last_value
from labutils.study.preparation import Prepared
from labutils.study.report import Report
from labutils.study.splits import GROUPS, ROWS, TIMES

_SET_BY_THRESHOLD = ("f1", "jaccard", "balanced_accuracy", "matthews")


@dataclass(frozen=True)
class Examination:
    """Every choice that a study has made, and so all that its test needs."""

    prepared: Prepared
    comparison: Comparison
    candidates: dict[Hashable, Any]
    rules: dict[str, Any]
    metric: Metric
    seed: int
    own_models: Mapping[Any, Any] | None = None
    """The reader's models as they were given, whose settings the report lists."""

    @property
    def leader(self) -> Hashable:
        return next(name for name in self.comparison.summary.index if name in self.candidates)

    @property
    def column_table(self) -> pd.DataFrame:
        rows = [(column.name, column.role, column.reason) for column in self.prepared.columns]
        return pd.DataFrame(rows, columns=["column", "role", "reason"]).set_index("column")

    @property
    def split_in_words(self) -> str:
        development, test = self.prepared.development, self.prepared.test
        sizes = f"{len(test.y):,} test rows, and {len(development.y):,} development rows."
        if test.units.kind not in (GROUPS, TIMES):
            return f"Split at random into {sizes}"
        which = "The latest" if test.units.kind == TIMES else "A random"
        column = self.prepared.settings.time or self.prepared.settings.group
        total = len(test.units) + len(development.units)
        return f"{which} {len(test.units):,} of the {total:,} values of {column!r} give {sizes}"

    def run(self) -> Report:
        development, test = self.prepared.development, self.prepared.test
        fitted = clone(self.candidates[self.leader]).fit(development.X, development.y)
        model = remembering(fitted, test.X)
        habit, rule = self._strongest_rule()
        cases, answers = self._cases(), self._answers(model)
        ours, theirs = (jackknife(self.metric, cases, a) for a in (answers, self._answers(rule)))
        score, baseline, gap = estimate(ours), estimate(theirs), gap_between(ours, theirs)
        auc = self._auc(cases, answers)
        doubts = self._doubts(score, gap, auc, habit) + doubts_about(cases.dependence, "test ")
        return Report(
            score=score.score,
            low=score.low,
            high=score.high,
            baseline=baseline.score,
            baseline_low=baseline.low,
            baseline_high=baseline.high,
            gap=gap.difference,
            gap_low=gap.low,
            gap_high=gap.high,
            metric=self.metric.name,
            model_name=self.leader,
            baseline_rule=habit,
            findings=[*self.prepared.findings, *doubts],
            predictions=pd.DataFrame(
                {"actual": test.y, "predicted": model.predict(test.X)}, test.index
            ),
            probabilities=self._probabilities(model),
            comparison=self.comparison,
            columns=self.column_table,
            settings=self._settings(),
            _split=self.split_in_words,
            _auc=auc,
            _diagnostics=Diagnostics.of(cases, {self.leader: answers}),
            _model=fitted,
            _are_labels_fractions=self.prepared.are_labels_fractions,
            _columns=self.prepared.columns,
        )

    def _strongest_rule(self) -> tuple[str, Any]:
        """Chosen on the test rows, which can only make the model's task harder."""
        development, test, classes = (
            self.prepared.development,
            self.prepared.test,
            self.prepared.classes,
        )
        shares = mean_shares([development.y], sorted(classes)) if classes else None
        rules = simple_rules(development.y, 0, shares=shares, metrics=[self.metric], seed=self.seed)
        if self.rules:
            rule = clone(self.rules[last_value.NAME]).fit(development.X, development.y)
            rules[self.prepared.last_value_habit] = rule
        rules = {habit: remembering(rule, test.X) for habit, rule in rules.items()}
        scores = {
            habit: score_rule(rule, self.metric, test.X, test.y) for habit, rule in rules.items()
        }
        habit = strongest(pd.Series(scores), self.metric)
        return habit, rules[habit]

    def _cases(self) -> Cases:
        test, classes = self.prepared.test, self.prepared.classes
        kind, unit = test.units.kind, test.units.of_row
        dependence = Dependence(
            len(test.y),
            group=None if kind in (ROWS, TIMES) else unit,
            time=unit if kind == TIMES else None,
        )
        return Cases(self._coded(test.y), classes, dependence, test.X)

    def _coded(self, labels: np.ndarray) -> np.ndarray:
        classes = self.prepared.classes
        return pd.Index(classes).get_indexer(labels) if classes else labels

    def _probabilities(self, model: Any) -> pd.DataFrame | None:
        test, classes = self.prepared.test, self.prepared.classes
        if not (classes and hasattr(model, "predict_proba")):
            return None
        table = pd.DataFrame(model.predict_proba(test.X), test.index, model.classes_)
        return table.reindex(columns=classes, fill_value=0.0)

    def _answers(self, model: Any) -> Answers:
        table = self._probabilities(model)
        chances = None if table is None else table.to_numpy()
        if chances is not None and chances.shape[1] == 2:
            chances = chances[:, 1]
        return Answers(self._coded(np.ravel(model.predict(self.prepared.test.X))), chances, model)

    def _auc(self, cases: Cases, answers: Answers) -> Estimate | None:
        is_binary = len(cases.classes) == 2
        has_margins = is_binary and hasattr(answers.estimator, "decision_function")
        if answers.probabilities is None and not has_margins:
            return None
        [auc] = read_metrics("roc_auc" if is_binary else "roc_auc_ovr")
        found = estimate(jackknife(auc, cases, answers))
        return None if np.isnan(found.low) else found

    def _doubts(self, score: Estimate, gap: Gap, auc: Estimate | None, habit: str) -> list[str]:
        doubts = []
        if (gap.difference if self.metric.higher_is_better else -gap.difference) < 0:
            doubts.append(
                f"The model does worse on the test rows than the baseline, which {habit}."
            )
        elif not gap.p <= 0.05:
            doubts.append("The test rows do not show that the model is better than the baseline.")
        if doubts and self.metric.kind.startswith(_SET_BY_THRESHOLD) and auc and auc.low > 0.5:
            doubts.append(
                f"The model does rank rows better than chance, with an AUC of {auc.score:.2f}. "
                f"Another threshold may suit {self.metric.name} better: see "
                "TunedThresholdClassifierCV in scikit-learn."
            )
        if self.comparison.summary.index[0] != self.leader:
            doubts.append("No model did better than the baseline on the development rows.")
        return doubts + [NO_INTERVAL] * bool(np.isnan(score.low))

    def _settings(self) -> dict[str, Any]:
        prepared = self.prepared
        return {
            **{name: value for name, value in vars(prepared.settings).items() if name != "index"},
            "task": "classification" if prepared.classes else "regression",
            "positive": prepared.positive,
            "models": list(self.candidates),
            **{f"model {name}": _in_full(each) for name, each in (self.own_models or {}).items()},
            "scoring": self.metric.name,
            "random_state (seed)": self.seed,
            **versions(),
        }


def _in_full(model: Any) -> str:
    """The call that makes a model, on one line. scikit-learn's repr cuts a long one short."""
    is_sklearn_style = type(model).__repr__ is BaseEstimator.__repr__
    return " ".join((model.__repr__(N_CHAR_MAX=10**6) if is_sklearn_style else repr(model)).split())
