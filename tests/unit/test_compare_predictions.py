"""compare_predictions gives the textbook methods' numbers, and stops at a misleading table."""

import doctest
import io
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from bs4 import BeautifulSoup
from scipy import special, stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from labutils import compare_predictions

pytestmark = pytest.mark.filterwarnings("error")
BOTH = ["a", "b"]


def simulate(n=300, seed=0):
    """Two models' probabilities, with ties, under the index that a test split would leave."""
    rng = np.random.default_rng(seed)
    y, shared = (rng.random(n) < 0.3).astype(int), rng.normal(size=n)
    table = pd.DataFrame({"y": y, "shop": np.arange(n) % 30}, rng.permutation(n) + 1000)
    for name, skill in {"a": 3, "b": 2.4}.items():
        table[name] = special.expit(skill * (y - 0.5) + shared + rng.normal(size=n)).round(2)
    return table


CHANCES = simulate()
LABELS = CHANCES.assign(a=(CHANCES["a"] >= 0.5) * 1, b=(CHANCES["b"] >= 0.5) * 1)
WORDS = LABELS.assign(**{name: LABELS[name].map({1: "ill", 0: "well"}) for name in "yab"})
AMOUNTS = CHANCES.assign(y=CHANCES["y"] + 0.3 + CHANCES["shop"] / 40)


def compare(table, **settings):
    return compare_predictions(table, "y", BOTH, **settings)


def gap(table, **settings):
    return compare(table, **settings).pairs.loc[("a", "b")]


@pytest.mark.parametrize("module", ["predictions", "scores"])
def test_the_examples_run(module):
    flags = doctest.NORMALIZE_WHITESPACE
    outcome = doctest.testmod(import_module(f"labutils._results.{module}"), optionflags=flags)
    assert outcome.attempted and not outcome.failed


def test_accuracy_gets_wilsons_interval_and_mcnemars_exact_test():
    result, right = compare(LABELS), LABELS[BOTH].eq(LABELS["y"], axis=0)
    wilson = stats.binomtest(right["a"].sum(), 300).proportion_ci(method="wilson")
    assert dict(result.summary.loc["a"]) == pytest.approx(
        {"score": right["a"].mean(), "low": wilson.low, "high": wilson.high}
    )
    assert list(result.pairs) == ["difference", "low", "high", "p", "p_holm"]
    assert gap(LABELS).p == pytest.approx(mcnemar(pd.crosstab(right["a"], right["b"])).pvalue)


@pytest.mark.parametrize("n", [20, 100, 1000])
def test_the_interval_of_a_gap_in_accuracy_never_contradicts_the_test(n):
    for wins, losses in [(0, 0), (5, 0), (6, 0), (8, 1), (13, 4), (14, 5), (60, 40), (61, 39)]:
        if wins + losses <= n:
            row = np.arange(n)
            table = pd.DataFrame({"y": True, "a": row >= losses, "b": row < n - wins})
            found = gap(table)
            assert (found.low > 0) == (found.p <= 0.05) and found.low < found.high


def test_the_auc_has_delongs_standard_error():
    ill, well = (CHANCES.loc[CHANCES["y"] == label, BOTH].to_numpy() for label in (1, 0))
    wins = (np.sign(ill[:, None] - well[None]) + 1) / 2
    covariance = np.cov(wins.mean(axis=1).T) / len(ill) + np.cov(wins.mean(axis=0).T) / len(well)
    error = np.sqrt([1, -1] @ covariance @ [1, -1])
    m, n = len(ill), len(well)
    df = (1 / m + 1 / n) ** 2 / (1 / m**2 / (m - 1) + 1 / n**2 / (n - 1))
    found = gap(CHANCES, scoring="roc_auc")
    assert found.difference == pytest.approx(wins.mean(axis=(0, 1)) @ [1, -1])
    assert (found.high - found.low) / 2 == pytest.approx(stats.t.ppf(0.975, df) * error)
    assert found.p == pytest.approx(2 * stats.norm.sf(found.difference / error), abs=0.003)


@pytest.mark.parametrize(("kind", "n"), [("cluster", 300), ("cluster-jk", 170)])
def test_a_mean_over_groups_has_statsmodels_clustered_error(kind, n):
    """Groups of equal size give its usual error, and unequal ones its jackknife's."""
    if kind == "cluster-jk":
        pytest.importorskip("statsmodels", minversion="0.15")
    table = AMOUNTS if n == 300 else AMOUNTS.sample(n, random_state=0)
    errors = table[BOTH].sub(table["y"], axis=0).abs().to_numpy()
    fit = sm.OLS(errors @ [1, -1], np.ones(n)).fit(
        cov_type=kind, cov_kwds={"groups": table["shop"].to_numpy()}, use_t=True
    )
    expected = [fit.params[0], *fit.conf_int()[0], fit.pvalues[0]]
    assert list(gap(table, group="shop"))[:4] == pytest.approx(expected, rel=1e-3)


OF_CLASSES = {
    "accuracy": metrics.accuracy_score,
    "f1": metrics.f1_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "jaccard": metrics.jaccard_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "matthews_corrcoef": metrics.matthews_corrcoef,
}
OF_CHANCES = {
    "roc_auc": metrics.roc_auc_score,
    "average_precision": metrics.average_precision_score,
    "neg_log_loss": metrics.log_loss,
    "neg_brier_score": metrics.brier_score_loss,
}
OF_AMOUNTS = {
    "r2": metrics.r2_score,
    "neg_mean_absolute_error": metrics.mean_absolute_error,
    "neg_mean_squared_error": metrics.mean_squared_error,
    "neg_root_mean_squared_error": metrics.root_mean_squared_error,
    "neg_mean_absolute_percentage_error": metrics.mean_absolute_percentage_error,
    "explained_variance": metrics.explained_variance_score,
}


@pytest.mark.parametrize("scoring", OF_CLASSES | OF_CHANCES | OF_AMOUNTS)
def test_scores_and_their_jackknife_are_those_of_scikit_learns_own_function(scoring):
    table = LABELS if scoring in OF_CLASSES else CHANCES if scoring in OF_CHANCES else AMOUNTS
    table, function = (
        table.assign(shop=table["shop"] % 6),
        (OF_CLASSES | OF_CHANCES | OF_AMOUNTS)[scoring],
    )

    def difference(rows):
        return function(rows["y"], rows["a"]) - function(rows["y"], rows["b"])

    result = compare(table, scoring=scoring, group="shop")
    assert result.summary.loc["a", "score"] == pytest.approx(function(table["y"], table["a"]))
    error = np.sqrt(5 * np.var([difference(table[table["shop"] != shop]) for shop in range(6)]))
    ratio = result.pairs.eval("high - low").item() / (2 * stats.t.ppf(0.975, 5) * error)
    # Counts get an allowance for two more cases, and the AUC's jackknife is to first order.
    if scoring in OF_CLASSES:
        assert 1 < ratio < 1.4
    else:
        assert ratio == pytest.approx(1, rel=0.05 if scoring == "roc_auc" else 1e-6)


@pytest.mark.parametrize("scoring", ["f1", "average_precision", "neg_log_loss", "f1_macro"])
def test_the_names_of_the_classes_change_nothing(scoring):
    table = CHANCES.assign(shop=CHANCES["shop"] % 5)
    expected = compare(table, scoring=scoring, group="shop").metrics
    for yes, no in [("ill", "well"), ("yes", "no"), (True, False), (0, 1), (2.0, 4.0)]:
        renamed = table.assign(y=table["y"].map({1: yes, 0: no}))
        found = compare(renamed, scoring=scoring, positive=yes, group="shop").metrics
        pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize(
    "table",
    [
        WORDS,
        WORDS.astype("category"),
        LABELS.convert_dtypes(),
        LABELS.assign(a=LABELS["a"] == 1, b=LABELS["b"] * 1.0),
        CHANCES,
        CHANCES.assign(a=LABELS["a"]).convert_dtypes(),
        LABELS.sample(frac=1, random_state=0).set_axis([0] * 300),
    ],
)
def test_the_form_of_the_table_changes_nothing(table):
    before = table.copy()
    pd.testing.assert_frame_equal(compare(table).pairs, compare(LABELS).pairs)
    pd.testing.assert_frame_equal(table, before)


def test_probabilities_get_an_auc_a_log_loss_and_a_stated_threshold():
    result = compare(CHANCES, scoring=["f1", "recall"], threshold=0.3)
    expected = metrics.f1_score(CHANCES["y"], CHANCES["a"] >= 0.3)
    assert result.summary.loc["a", "score"] == pytest.approx(expected)
    assert list(result.metrics.index.unique("metric")) == ["f1", "recall", "roc_auc", "log_loss"]
    assert "0.3 or more" in " ".join(result.notes) and "Reliability plot" in result._repr_html_()
    assert "not of 0" in compare(CHANCES.assign(a=1 - CHANCES["a"])).notes[-1]


def test_a_scorer_of_ones_own_sees_the_labels_and_the_other_columns():
    def takings(estimator, X, y):
        return np.mean(X["shop"] * (estimator.predict(X) == "ill") * (y == "ill"))

    found = compare(WORDS, scoring=takings).summary.loc["a"]
    assert found.low < found.score == pytest.approx(LABELS.eval("shop * a * y").mean())


@pytest.mark.parametrize("settings", [{}, {"group": "shop"}, {"time": "shop"}])
@pytest.mark.parametrize("scoring", ["accuracy", "f1", "roc_auc", "balanced_accuracy"])
def test_a_perfect_score_on_20_rows_has_width(scoring, settings):
    y = np.arange(20) % 2
    table = pd.DataFrame(
        {"y": y, "a": 0.1 + 0.8 * y, "b": 0.2 + 0.6 * y, "shop": np.arange(20) // 2}
    )
    result = compare(table, scoring=scoring, **settings)
    assert (result.summary["low"] < 0.85).all() and (result.summary["high"] == 1).all()
    assert result.pairs.eval("low < -0.1 and high > 0.1 and p == 1").item()


def test_whole_numbers_are_amounts_if_they_are_many_and_the_predictions_are_not_whole():
    assert compare(CHANCES.assign(y=range(300))).metric == "mean_absolute_error"


def test_a_faultless_loss_gets_no_interval_and_says_why():
    result = compare(AMOUNTS.assign(a=AMOUNTS["y"]))
    assert np.isnan(result.summary.loc["a", "low"]) and "has no interval" in repr(result)


def test_rows_are_put_in_order_of_time_however_it_is_written():
    days = pd.date_range("2024-01-01", periods=300)
    table = AMOUNTS.sort_values("shop").assign(step=range(300), day=days, text=days.astype(str))
    expected = compare(table, time="step").summary
    assert (expected.eval("high - low") > 2 * compare(table).summary.eval("high - low")).all()
    for time in ["day", "text"]:
        found = compare(table.sample(frac=1, random_state=0), time=time).summary
        pd.testing.assert_frame_equal(found, expected)


def test_a_gap_in_accuracy_has_the_standard_error_of_the_rows_differences():
    right = LABELS[BOTH].eq(LABELS["y"], axis=0) * 1
    error = np.hypot(stats.sem(right["a"] - right["b"]), 2**0.5 / len(LABELS))
    found = gap(LABELS)
    assert found["high"] - found["difference"] == pytest.approx(stats.t.ppf(0.975, 299) * error)


@pytest.mark.parametrize("n_classes", [12, 128, 129])
def test_many_classes_are_counted_rightly(n_classes):
    y = np.arange(600) % n_classes
    table = pd.DataFrame({"y": y, "a": np.where(np.arange(600) % 7, y, y[::-1])})
    result = compare_predictions(table, "y", "a", scoring="f1_macro")
    assert result.summary["score"]["a"] == pytest.approx(
        metrics.f1_score(y, table["a"], average="macro")
    )


@pytest.mark.parametrize("dtype", [float, "string", "category"])
def test_the_most_subgroups_come_in_order_with_the_missing_one_last(dtype):
    by = pd.Series(np.arange(300) * 7 % 201, LABELS.index).replace(200, np.nan).astype(dtype)
    found = compare_predictions(LABELS.assign(by=by), "y", "a", by="by").subgroups.droplevel(1)
    is_right = LABELS["a"].eq(LABELS["y"])
    expected = is_right.groupby(by, dropna=False, observed=True).agg(["size", "mean"])
    assert list(found.index) == [*expected.index[:-1], "(missing)"]
    assert found[["size", "score"]].to_numpy() == pytest.approx(expected.to_numpy())


def test_p_holm_is_statsmodels():
    pairs = compare_predictions(LABELS.assign(c=0, d=LABELS["b"]), "y", [*"abcd"]).pairs
    assert list(pairs["p_holm"]) == pytest.approx(multipletests(pairs["p"], method="holm")[1])


def test_a_subgroup_is_scored_as_if_alone_unless_it_is_too_small():
    site = np.where(np.arange(300) < 15, "small", "large").astype(object)
    site[-100:] = None
    table = LABELS.assign(site=site)
    result = compare(table, scoring="recall", by="site")
    alone = compare(table[site == "large"], scoring="recall").summary.loc["a"]
    assert list(result.subgroups.loc[("large", "a")]) == [185, *alone, ""]
    small = result.subgroups.loc[("small", "a")]
    assert (small["size"], small.note) == (15, "too small to judge") and np.isnan(small.low)
    assert result.subgroups.loc[("(missing)", "b"), "size"] == 100
    assert "too small to judge" in repr(result)


@pytest.mark.parametrize("scoring", ["accuracy", "roc_auc", "average_precision"])
def test_a_subgroup_of_one_group_or_one_class_gets_no_interval(scoring):
    table = CHANCES.assign(shop=CHANCES["shop"] % 4)
    assert compare(table, scoring=scoring, group="shop", by="shop").subgroups["low"].isna().all()
    notes = compare(table, scoring=scoring, group="shop", by="y").subgroups["note"]
    assert notes.str.contains("no rows of class").all() == (scoring != "accuracy")


def test_a_categorical_target_may_list_a_class_that_no_row_has():
    table = WORDS.assign(a=WORDS["a"].mask(WORDS["shop"] == 0, "unsure"))
    with pytest.raises(ValueError, match="'a' do not match.*'unsure'.*pd.Categorical"):
        compare(table)
    table["y"] = pd.Categorical(table["y"], ["ill", "well", "unsure"])
    expected = np.mean(table["a"] == WORDS["y"])
    assert compare(table).summary.loc["a", "score"] == pytest.approx(expected)


def with_cell(table, name, value):
    return table.assign(**{name: table[name].mask(table.index == 1007, value)})


def reread(table, **options):
    return pd.read_csv(io.StringIO(table.to_csv(sep=";", decimal=",")), **options)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (with_cell(CHANCES, "a", np.nan), {}, "'a' is missing in 1 of 300 rows, first in row 1007"),
        (with_cell(WORDS, "b", None), {}, "'b' is missing in 1 of"),
        (with_cell(WORDS, "y", " "), {}, "'y' is missing in 1 of"),
        (with_cell(LABELS, "shop", np.nan), {"group": "shop"}, "'shop' is missing"),
        (with_cell(CHANCES, "a", 1.2), {}, "from 0 to 1.*row 1007 holds 1.2"),
        (with_cell(CHANCES, "a", -0.1), {}, "from 0 to 1.*row 1007 holds -0.1"),
        (with_cell(AMOUNTS, "a", np.inf), {}, "finite numbers, but row 1007 holds inf"),
        (with_cell(CHANCES.astype({"a": str}), "a", "#DIV/0!"), {}, "row 1007 holds '#DIV/0!'"),
        (CHANCES.assign(a=(100 * CHANCES["a"]).astype(int)), {}, "numbers from 0 to 1"),
        (with_cell(WORDS, "a", "Ill"), {}, "'a' do not match. It has 'Ill'"),
        (with_cell(WORDS, "y", "ill "), {}, "holds both 'ill' and 'ill '"),
        (WORDS.assign(a=LABELS["a"]), {}, "'a' do not match.*only 'ill', 'well'"),
        (LABELS.assign(y=LABELS["y"] + 1), {}, "'a' do not match. It has 0"),
        (WORDS.assign(a=CHANCES["a"]), {}, "'a' holds probabilities. Say of which class"),
        (WORDS, {"scoring": "f1"}, "which class is positive"),
        (WORDS, {"positive": "Ill"}, "not among the labels"),
        (LABELS, {"scoring": "roc_auc"}, "needs probabilities.*'a' holds labels"),
        (LABELS, {"threshold": 0.3}, "threshold= is for probabilities"),
        (CHANCES, {"threshold": 30}, "from 0 to 1"),
        (CHANCES.assign(y=0), {"scoring": "recall"}, "no rows of class 1"),
        (LABELS.assign(y=LABELS["shop"]), {}, "30 different whole numbers"),
        (LABELS.assign(y=range(300)), {}, "300 different whole numbers"),
        (AMOUNTS, {"scoring": "accuracy"}, "holds amounts"),
        (AMOUNTS, {"scoring": "neg_max_error"}, "largest error"),
        (AMOUNTS, {"positive": 1}, "scored as an amount"),
        (LABELS, {"group": "Shop"}, "Did you mean 'shop'"),
        (LABELS.assign(shop=1), {"group": "shop"}, "same value in every row"),
        (LABELS.assign(day="03/04/2024"), {"time": "day"}, "Say how the dates are written"),
        (LABELS.assign(age=range(300)), {"by": "age"}, "300 subgroups.*pd.cut"),
        (LABELS.head(0), {}, "at least two rows"),
        (reread(CHANCES), {}, "sep=';'"),
        (reread(CHANCES, sep=";"), {}, "decimal=','"),
        (reread(AMOUNTS, sep=";"), {}, "decimal=','"),
    ],
)
def test_a_table_that_would_mislead_is_stopped(table, settings, message):
    with pytest.raises(ValueError, match=message):
        compare(table, **settings)


def test_the_saved_report_stands_alone_and_keeps_text_as_text(tmp_path):
    awkward = "<script>é & $5 {{ 1 }}</script>"
    y, a = f"<i>{awkward}", f"_{awkward}"
    labels = CHANCES["y"].map({1: awkward, 0: "no"})
    table = CHANCES.assign(y=labels, site=awkward).rename(columns={"y": y, "a": a})
    result = compare_predictions(table, y, [a, "b"], positive=awkward, by="site")
    result.save(tmp_path / "report.html")

    source = (tmp_path / "report.html").read_text("utf-8")
    page = BeautifulSoup(source, "html.parser")
    assert not page.select("script, link, a, main i") and "url(" not in source
    assert page.h1.text == f"Predictions of {y}"
    assert [image["src"][:18] for image in page.select("img")] == ["data:image/svg+xml"] * 2
    assert len(page.select("div.table > table")) == len(page.select("table")) == 7
    assert all(note in page.text for note in result.notes)
    with pytest.raises(ValueError, match="must end in .html"):
        result.save(tmp_path / "predictions.csv")


@pytest.mark.parametrize(("n_times", "length"), [(24, 6), (185, 30), (300, 37)])
def test_the_report_says_how_long_its_blocks_of_time_are(n_times, length):
    result = compare(simulate(n_times).assign(day=range(n_times)), time="day")
    assert f"blocks of {length} or more" in " ".join(result.notes)
