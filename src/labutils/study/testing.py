"""Refit the leading model, and score it and the simple rules on the test rows."""

from collections.abc import Hashable
from dataclasses import dataclass
from importlib.metadata import version
from platform import python_version
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from labutils.evaluation.baseline import mean_shares, score_rule, simple_rules, strongest
from labutils.evaluation.memory import remembering
from labutils.evaluation.metric import Metric, read_metrics
from labutils.evaluation.result import Comparison
from labutils.study import last_value
from labutils.study.diagnostics import diagnose
from labutils.study.intervals import Estimate, estimate, gap_between, jackknife
from labutils.study.preparation import Prepared
from labutils.study.report import Report
from labutils.study.splits import GROUPS, MOST_BLOCKS, TIMES, cut_blocks

FEW_UNITS = {GROUPS: 30, TIMES: 120}
_SET_BY_THRESHOLD = ("f1", "jaccard", "balanced_accuracy", "matthews")
_LIBRARIES = ["labutils", "scikit-learn", "pandas", "numpy", "scipy"]


def blocks_for(metric: Metric) -> int:
    """The jackknife fails for a median unless each block is a large share of the rows."""
    return 4 if "median" in metric.kind else MOST_BLOCKS


@dataclass(frozen=True)
class Examination:
    """Every choice that a study has made, and so all that its test needs."""

    prepared: Prepared
    comparison: Comparison
    candidates: dict[Hashable, Any]
    rules: dict[str, Any]
    metric: Metric
    seed: int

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
        blocks = cut_blocks(test.units, np.random.default_rng(self.seed), blocks_for(self.metric))
        try:
            ours, theirs = (
                jackknife(each, self.metric, test.X, test.y, blocks) for each in (model, rule)
            )
        except ValueError as error:
            raise ValueError(
                f"Too few test rows bear on {self.metric.name} to give it an interval. Choose "
                f"another scoring=, or collect more data. {error}"
            ) from error
        n_cases = self._n_cases(self.metric, blocks)
        score, baseline = (estimate(each, self.metric, n_cases) for each in (ours, theirs))
        gap = gap_between(ours, theirs, score, self.metric)
        auc = self._auc(model, blocks)
        return Report(
            score=score.score,
            low=score.low,
            high=score.high,
            baseline=baseline.score,
            baseline_low=baseline.low,
            baseline_high=baseline.high,
            gap=gap.score,
            gap_low=gap.low,
            gap_high=gap.high,
            metric=self.metric.name,
            model_name=self.leader,
            baseline_rule=habit,
            findings=[*self.prepared.findings, *self._doubts(score, gap, auc, habit)],
            predictions=pd.DataFrame(
                {"actual": test.y, "predicted": model.predict(test.X)}, test.index
            ),
            comparison=self.comparison,
            columns=self.column_table,
            settings=self._settings(len(set(blocks))),
            _split=self.split_in_words,
            _diagnostics=diagnose(model, test, self.prepared.classes, auc),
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

    def _auc(self, model: Any, blocks: np.ndarray) -> Estimate | None:
        test, classes = self.prepared.test, self.prepared.classes
        is_binary = len(classes) == 2
        methods = ["predict_proba", "decision_function"] if is_binary else ["predict_proba"]
        is_spread_out = all(len(set(blocks[test.y == label])) > 1 for label in classes)
        if not (classes and is_spread_out and any(hasattr(model, name) for name in methods)):
            return None
        [auc] = read_metrics("roc_auc" if is_binary else "roc_auc_ovr")
        return estimate(
            jackknife(model, auc, test.X, test.y, blocks), auc, self._n_cases(auc, blocks)
        )

    def _n_cases(self, metric: Metric, blocks: np.ndarray) -> int:
        test, classes = self.prepared.test, self.prepared.classes
        if metric.kind == "accuracy" or not classes:
            return test.units.n_independent(blocks)
        of_each_class = (test.y == label for label in classes)
        return min(test.units[rows].n_independent(blocks[rows]) for rows in of_each_class)

    def _doubts(
        self, score: Estimate, gap: Estimate, auc: Estimate | None, habit: str
    ) -> list[str]:
        units, doubts = self.prepared.test.units, []
        if (gap.score if self.metric.higher_is_better else -gap.score) < 0:
            doubts.append(
                f"The model does worse on the test rows than the baseline, which {habit}."
            )
        elif gap.low <= 0 <= gap.high:
            doubts.append("The test rows do not show that the model is better than the baseline.")
        if doubts and self.metric.kind.startswith(_SET_BY_THRESHOLD) and auc and auc.low > 0.5:
            doubts.append(
                f"The model does rank rows better than chance, with an AUC of {auc.score:.2f}. "
                f"Another threshold may suit {self.metric.name} better: see "
                "TunedThresholdClassifierCV in scikit-learn."
            )
        if self.comparison.summary.index[0] != self.leader:
            doubts.append("No model did better than the baseline on the development rows.")
        if len(units) < FEW_UNITS.get(units.kind, 0):
            doubts.append(
                f"With only {len(units)} test {units.kind}, the intervals may be too narrow."
            )
        if units.kind == TIMES:
            doubts.append("The intervals cannot allow for a future unlike the test period.")
        if score.low == score.high:
            doubts.append("Every block of test rows scored the same, so the interval has no width.")
        return doubts

    def _settings(self, n_blocks: int) -> dict[str, Any]:
        prepared = self.prepared
        return {
            **{name: value for name, value in vars(prepared.settings).items() if name != "index"},
            "task": "classification" if prepared.classes else "regression",
            "positive": prepared.positive,
            "models": list(self.candidates),
            "scoring": self.metric.name,
            "random_state (seed)": self.seed,
            "blocks in the interval": n_blocks,
            "Python": python_version(),
            **{library: version(library) for library in _LIBRARIES},
        }
