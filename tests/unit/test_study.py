"""A study tests once, tests what it compared, and reports scikit-learn's own numbers."""

import doctest
import pickle
import re
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from lightgbm import LGBMClassifier
from scipy import stats
from sklearn import metrics
from sklearn import model_selection as ms
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import ThreadpoolController

import labutils
from labutils._study.splits import ROWS, Units, cut_folds
from tests.unit.tables import N, classify, dates, quick_study, regress, simulate

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.slow]


def test_the_function_is_not_hidden_by_its_package():
    module = import_module("labutils._study.protocol")
    assert labutils.study is module.study
    outcome = doctest.testmod(module)
    assert outcome.attempted and not outcome.failed


def test_the_test_rows_are_never_fitted_and_not_predicted_until_asked(monkeypatch):
    calls = []

    def watch(method):
        original = getattr(Pipeline, method)

        def watched(self, X, *args, **kwargs):
            if isinstance(X, pd.DataFrame):
                calls.append((method, set(X.index)))
            return original(self, X, *args, **kwargs)

        watched.__name__ = method
        monkeypatch.setattr(Pipeline, method, watched)

    for method in ("fit", "fit_transform", "predict"):
        watch(method)
    table = simulate()
    result = classify(table)
    seen = set().union(*(rows for _, rows in calls))
    report = result.test()
    test_rows = set(report.predictions.index)
    assert len(test_rows) == N / 4 and not seen & test_rows
    assert result.test() is report
    assert [call for call in calls if call[1] & test_rows] == [("predict", test_rows)]
    assert ("fit", set(table.index) - test_rows) in calls
    pd.testing.assert_frame_equal(table, simulate())


def test_two_classes_get_f1_a_confusion_matrix_and_an_auc():
    report = classify(simulate(), models=None).test()
    actual, predicted = report.predictions.to_numpy().T
    assert list(report.comparison.scores) == ["linear", "boosting", "baseline"]
    assert report.score == metrics.f1_score(actual, predicted, pos_label="left")
    assert report.baseline == metrics.f1_score(actual, ["left"] * 60, pos_label="left")
    assert report.gap == report.score - report.baseline
    assert report.baseline < report.low < report.score < report.high
    assert 0 < report.gap_low < report.gap < report.gap_high
    expected = metrics.confusion_matrix(actual, predicted, labels=["stayed", "left"])
    assert (report.confusion.to_numpy() == expected).all()
    assert report.auc > 0.9


def test_the_report_has_the_numbers_that_its_own_probabilities_give():
    table = simulate().assign(shop=np.arange(N) % 40)
    report = classify(table, group="shop").test()
    assert list(report.probabilities) == ["stayed", "left"]
    tested = table.join(report.probabilities, how="inner")
    again = labutils.compare_predictions(
        tested, "y", "left", positive="left", scoring="f1", group="shop"
    )
    assert list(again.summary.loc["left"]) == pytest.approx([report.score, report.low, report.high])
    assert again.metrics.loc[("roc_auc", "left"), "score"] == pytest.approx(report.auc)
    assert classify(table, group="shop", models={"m": LinearSVC()}).test().probabilities is None


def test_the_report_lists_the_settings_of_the_readers_models(tmp_path):
    grid = {"C": [0.125, 8]}
    models = {"tuned": ms.GridSearchCV(LogisticRegression(max_iter=321), grid, cv=2)}
    classify(simulate(), models=models).test().save(tmp_path / "report.html")
    text = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser").text
    assert "LogisticRegression(max_iter=321)" in text and str(grid) in text


def test_whole_numbers_are_classes_when_the_task_says_so():
    report = classify(simulate("multiclass"), positive=None).test()
    assert set(report.predict(simulate())) == {1, 2, 3}
    assert report.score == metrics.accuracy_score(*report.predictions.to_numpy().T)
    assert report.baseline < report.low and report.auc > 0.85


def test_for_a_mean_over_single_rows_the_interval_is_a_skewed_t_interval_of_its_logarithm():
    report = regress(simulate("regression", 160)).test()
    errors = (report.predictions["actual"] - report.predictions["predicted"]).abs()
    margin = stats.t.ppf(0.975, 39) * errors.sem() / errors.mean()
    expected = errors.mean() * np.exp([-margin, 0, margin + margin**2 / 2])
    assert [report.low, report.score, report.high] == pytest.approx(expected)


@pytest.mark.parametrize(
    "model",
    [
        ms.FixedThresholdClassifier(LogisticRegression(), threshold=0.1),
        LGBMClassifier(n_estimators=10, scale_pos_weight=5, verbose=-1, n_jobs=1),
        LinearSVC(),
        RandomForestClassifier(3),
    ],
)
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_the_names_of_the_classes_change_nothing(model):
    table, results = simulate(), []
    for yes, no in [("left", "stayed"), ("yes", "no"), (0, 1)]:
        y = np.where(table["y"] == "left", yes, no)
        report = classify(table.assign(y=y), positive=yes, models={"m": model}).test()
        results.append([report.score, report.auc, report.comparison.summary.loc["m", "pooled"]])
    assert results[0] == pytest.approx(results[1]) and results[0] == pytest.approx(results[2])
    assert min(results[0]) > 0.6


def cost(actual, predicted):
    return np.mean(9 * ((actual == "left") & (predicted != "left")) + (actual != predicted))


def test_a_cost_sees_the_tables_own_labels():
    report = classify(simulate(), scoring=metrics.make_scorer(cost, greater_is_better=False)).test()
    assert report.score == cost(*report.predictions.to_numpy().T)
    assert report.baseline_rule == "always predicts 'left'"


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(class_weight={"left": 5}),
        ms.GridSearchCV(LogisticRegression(), {"class_weight": [None, {"left": 5}]}),
        ms.TunedThresholdClassifierCV(LogisticRegression(), scoring=metrics.make_scorer(cost)),
    ],
)
def test_a_model_that_names_the_tables_labels_is_stopped(model):
    with pytest.raises(ValueError, match="'m'.*0 for 'stayed', 1 for 'left'"):
        classify(simulate(), models={"m": model})


def test_f1_is_pooled_over_the_folds():
    table = simulate().assign(y=np.where(simulate("regression")["y"] > 130, "left", "stayed"))
    result = classify(table)
    actual = table["y"].drop(result.test().predictions.index).to_numpy()
    said = result.comparison.predictions["linear"]
    pooled = metrics.f1_score(actual[said.index.get_level_values("row")], said, pos_label="left")
    assert result.comparison.summary.loc["linear", "pooled"] == pytest.approx(pooled)
    assert f"{pooled:.3f}" in repr(result)


@pytest.mark.parametrize(("rows", "folds"), [(1000, 15), (20_000, 10), (40_000, 5)])
def test_more_rows_get_fewer_repeats(rows, folds):
    assert len(cut_folds(Units(ROWS, np.arange(rows)), None, np.random.default_rng(0))) == folds


@pytest.mark.parametrize("run", [classify, regress])
def test_groups_stay_whole_and_widen_the_interval(run):
    rng = np.random.default_rng(2)
    patient = rng.permutation(np.arange(80).repeat(10))
    x = rng.normal(size=80)[patient] + rng.normal(0, 0.05, 800)
    y = x + rng.normal(size=80)[patient]
    y = np.where(y > 0, "left", "stayed") if run is classify else y
    table = pd.DataFrame({"x": x, "patient": [f"P{i}" for i in patient], "y": y})
    report, by_row = (
        run(table, group="patient").test(),
        run(table, ignore="patient", independent=True).test(),
    )

    is_test = table.index.isin(report.predictions.index)
    development = patient[~is_test]
    assert not set(development) & set(patient[is_test])
    for train, valid in report.comparison.splits:
        assert not set(development[train]) & set(development[valid])
    assert report.high - report.low > 2 * (by_row.high - by_row.low)
    assert any("only 20 test groups" in finding for finding in report.findings)


def test_unsorted_and_tied_dates_are_split_forward():
    when = dates()
    report = regress(simulate("regression").assign(when=when), time="when").test()
    development = when.drop(report.predictions.index)
    assert development.max() < when[report.predictions.index].min()
    for train, valid in report.comparison.splits:
        assert development.iloc[train].max() < development.iloc[valid].min()


@pytest.mark.parametrize(("n_series", "length"), [(1, 600), (1, 8000), (6, 100)])
def test_a_random_walk_meets_its_last_value(n_series, length):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"shop": np.arange(n_series).repeat(length)})
    table["t"] = table.groupby("shop").cumcount()
    table["y"] = pd.Series(rng.normal(0.2, 1, len(table))).groupby(table["shop"]).cumsum()
    table["y"] += 50 * table["shop"]
    lags = {f"lag{k}": table.groupby("shop")["y"].shift(k) for k in (1, 2)}
    table = table.assign(**lags).dropna().sample(frac=1, random_state=0)
    report = regress(table, time="t").test()
    tested = table.loc[report.predictions.index]
    assert report.baseline == pytest.approx((tested["y"] - tested["lag1"]).abs().mean())
    assert report.comparison.summary.loc["last value", "mean"] < 1


@pytest.mark.parametrize("scoring", ["accuracy", "roc_auc"])
def test_a_state_that_seldom_changes_meets_its_last_value(scoring):
    state = pd.Series(np.arange(3000) // 150 % 2 == 0)
    table = pd.DataFrame({"t": state.index, "y": state, "before": state.shift()})
    report = classify(table, time="t", positive=True, scoring=scoring).test()
    assert report.baseline_rule == "repeats the last value"
    assert report.score == pytest.approx(report.baseline)


@pytest.mark.parametrize("change", ["a repeated row", "two keys", "times of their own"])
def test_the_last_value_is_found_in_an_untidy_panel(change):
    steps = np.random.default_rng(0).normal(size=(6, 100))
    y = (steps.cumsum(axis=1) + 50 * np.arange(6)[:, None]).ravel()
    table = pd.DataFrame({"shop": np.arange(600) // 100, "t": np.arange(600) % 100, "y": y})
    table = {
        "a repeated row": pd.concat([table, table.tail(1)]),
        "two keys": table.assign(item=table["shop"] % 2, shop=table["shop"] // 2),
        "times of their own": table.assign(t=6 * table["t"] + table["shop"]),
    }[change]
    assert regress(table, time="t").test().baseline < 1


def test_a_scorer_that_would_mislead_is_stopped():
    def squared(actual, chance, pos_label):
        return np.mean((chance - (actual == pos_label)) ** 2)

    def of_chances(function):
        return metrics.make_scorer(
            function, response_method="predict_proba", greater_is_better=False
        )

    brier = classify(simulate(), scoring="neg_brier_score").test().score
    assert classify(simulate(), scoring=of_chances(squared)).test().score == pytest.approx(brier)
    with pytest.raises(ValueError, match="probability of 'stayed'.*pos_label"):
        classify(simulate(), scoring=of_chances(lambda y, chance: squared(y, chance, "left")))
    with pytest.raises(ValueError, match="measures nothing"):
        classify(simulate(), scoring=metrics.make_scorer(lambda y, said: np.mean(said == "Left")))


def test_a_percentage_without_its_sign_is_refused_in_new_rows():
    table = simulate("regression")
    report = regress(table.assign(x=table["x"].map("{:.1%}".format))).test()
    assert report.predict(table.head(1).assign(x="60%")) == report.predict(
        table.head(1).assign(x=0.6)
    )
    with pytest.raises(ValueError, match="'x' holds 60.*% sign"):
        report.predict(table.head(1).assign(x=60))


@pytest.mark.parametrize("labels", [[0.5, 1.0, 1.5], ["-", "+", "++"]])
def test_unusual_labels_come_back_as_they_were(labels):
    table = simulate("multiclass")
    report = classify(table.assign(y=np.array(labels)[table["y"] - 1]), positive=None).test()
    assert set(report.predict(table)) == set(labels)


def test_a_faultless_test_set_still_leaves_doubt():
    table = simulate()
    models = {"tree": DecisionTreeClassifier()}
    table = table.assign(x=table["y"] == "left")
    report = classify(table, keep=["x"], models=models, scoring="roc_auc").test()
    assert report.low < 0.92 and report.score == report.high == 1
    assert report.gap_low < report.gap


def test_a_score_below_the_baseline_is_said_plainly_and_without_exponents():
    table = simulate("regression")
    models = {"wild": DummyRegressor(strategy="constant", constant=0)}
    report = regress(table.assign(y=table["y"] * 2000), models=models).test()
    assert "does worse than the baseline" in repr(report)
    assert any("worse" in finding for finding in report.findings)
    assert f"{report.score:,.0f}" in repr(report) and not re.search(r"\de\+", repr(report))


def test_new_rows_may_differ_in_type_from_the_old():
    rng = np.random.default_rng(0)
    member, area = rng.random(N) < 0.3, rng.choice([1, 2, 3], N)
    y = 100 * member + 10 * area + rng.normal(0, 1, N)
    table = pd.DataFrame({"member": member, "area": pd.Categorical(area), "y": y})
    table["member"] = table["member"].astype(object).where(table.index > 0)
    report = regress(table).test()
    for members, areas in [
        ([True, False], [1, 3]),
        ([1.0, 0.0], [1.0, 3.0]),
        (["TRUE", " false"], ["1", "03"]),
        (pd.array([True, False]), pd.Categorical(["1", "3"])),
    ]:
        new = pd.DataFrame({"extra": 0, " Area": areas, "member": members}, index=[7, 7])
        assert report.predict(new) == pytest.approx([110, 30], abs=2)
    with pytest.warns(UserWarning, match="'area' holds 'new'"):
        partly_new = report.predict(pd.DataFrame({"member": [None, 1], "area": [1, "new"]}))
    assert np.isfinite(partly_new).all()
    assert len(report.predict(table.head(0))) == 0
    with pytest.raises(ValueError, match="lack.*'area'"):
        report.predict(table[["member"]])
    with pytest.raises(ValueError, match="'member'.*'maybe' in row 0"):
        report.predict(pd.DataFrame({"member": ["maybe"], "area": [1]}))


def test_a_report_can_be_pickled_and_still_predict():
    report = classify(simulate()).test()
    assert list(pickle.loads(pickle.dumps(report)).predict(simulate())) == list(
        report.predict(simulate())
    )


@pytest.mark.parametrize("kind", ["binary", "multiclass", "regression"])
def test_the_saved_report_stands_alone_and_keeps_text_as_text(tmp_path, kind):
    awkward = "<script>é & $5 {{ 1 }}</script>"
    table = simulate(kind).replace("left", awkward).rename(columns={"y": awkward})
    table[f"<i>{awkward}"] = 1
    run = regress if kind == "regression" else classify
    report = run(table, target=awkward, positive=awkward if kind == "binary" else None).test()
    report.save(tmp_path / "report.html")

    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    assert not page.select("script, link, a, main i")
    assert page.h1.text == f"Predicting {awkward}"
    assert [image["src"][:18] for image in page.select("img")] == ["data:image/svg+xml"] * 2
    plot = "Residuals" if kind == "regression" else "Reliability"
    assert page.img["alt"].startswith(plot)
    for expected in ["seed", "scikit-learn", "95% interval", *report.findings]:
        assert expected in page.text


def test_saving_cannot_overwrite_the_table(tmp_path):
    with pytest.raises(ValueError, match="must end in .html"):
        classify(simulate()).test().save(tmp_path / "table.csv")


def flights():
    columns = ["sched_dep_time", "distance", "carrier", "time_hour", "dep_delay", "arr_delay"]
    return labutils.load_flights(columns).sample(3000, random_state=0)


def words():
    table = labutils.load_word_ratings().iloc[::4]
    return table[["word"]].assign(good=table["mean"] > 0)


@pytest.mark.parametrize(
    ("load", "settings"),
    [
        (labutils.load_penguins, {"target": "species"}),
        (labutils.load_college, {"target": "lwage"}),
        (labutils.load_gapminder, {"target": "lifeExp", "group": "country"}),
        (
            labutils.load_insurance,
            {"target": "takeup_survey", "group": "address", "scoring": "roc_auc"},
        ),
        (lambda: labutils.load_sentencing().iloc[::5], {"target": "custody"}),
        (flights, {"target": "arr_delay", "time": "time_hour"}),
        (words, {"target": "good", "keep": ["word"], "scoring": "roc_auc"}),
    ],
)
def test_real_tables_are_not_stopped(load, settings):
    table = load()
    report = quick_study(table, **settings, random_state=0).test()
    assert report.gap_low > 0 if report.comparison.higher_is_better else report.gap_high < 0
    again = report.predict(table.loc[report.predictions.index])
    assert list(again) == list(report.predictions["predicted"])


@pytest.mark.parametrize(("most_cells", "threads"), [(None, 1), (0, 2)])
def test_only_a_large_table_is_fitted_on_several_threads(monkeypatch, most_cells, threads):
    seen, fit = set(), LogisticRegression.fit

    def noting_threads(self, *arguments):
        seen.update(pool["num_threads"] for pool in openmp.info())
        return fit(self, *arguments)

    openmp = ThreadpoolController().select(user_api="openmp")
    monkeypatch.setattr(LogisticRegression, "fit", noting_threads)
    if most_cells is not None:
        monkeypatch.setattr("labutils._study.candidates.MOST_CELLS_FOR_ONE_THREAD", most_cells)
    with openmp.limit(limits=2):
        classify(simulate()).test()
        assert {pool["num_threads"] for pool in openmp.info()} == {2}
    assert seen == {threads}
