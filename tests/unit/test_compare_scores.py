"""compare_scores pairs marks by item, averages trials, and stops at unequal sets of items."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

from labutils import compare_scores

pytestmark = pytest.mark.filterwarnings("error")


def simulate(abilities, n=200):
    rng = np.random.default_rng(0)
    hardness = rng.normal(size=n) + rng.normal(size=n // 5).repeat(5)
    marks = {name: each - hardness + rng.normal(size=n) for name, each in abilities.items()}
    wide = pd.DataFrame(marks).rename_axis("item")
    table = wide.reset_index().melt("item", var_name="model", value_name="mark")
    return table.assign(passage=table["item"] // 5).sample(frac=1, random_state=0), wide


MARKS, WIDE = simulate({"a": 0.3, "b": 0})


def compare(table, **settings):
    return compare_scores(table, "mark", model="model", item="item", **settings)


def gap(table, **settings):
    return compare(table.sort_values("model", kind="stable"), **settings).pairs.loc[("a", "b")]


def test_marks_get_the_paired_t_test():
    test = stats.ttest_rel(WIDE["a"], WIDE["b"])
    found = gap(MARKS)
    assert list(found)[1:4] == pytest.approx([*test.confidence_interval(), test.pvalue])
    alone = stats.ttest_1samp(WIDE["a"], 0).confidence_interval()
    assert list(compare(MARKS).summary.loc["a"])[1:] == pytest.approx(alone, abs=0.005)


def test_right_and_wrong_get_mcnemars_exact_test():
    expected = mcnemar(pd.crosstab(WIDE["a"] > 0, WIDE["b"] > 0)).pvalue
    assert gap(MARKS.assign(mark=MARKS["mark"] > 0)).p == pytest.approx(expected)


@pytest.mark.parametrize(("as_mark", "added"), [(float, 0), (lambda mark: float(mark > 0), 2)])
def test_groups_get_statsmodels_clustered_error(as_mark, added):
    """Marks of 0 and 1 also allow for two more items on which the models differ."""
    fit = sm.OLS(WIDE.map(as_mark).eval("a - b").to_numpy(), np.ones(200)).fit(
        cov_type="cluster", cov_kwds={"groups": np.arange(200) // 5}
    )
    found = gap(MARKS.assign(mark=MARKS["mark"].map(as_mark)), group="passage")
    error = (found.high - found.low) / 2 / stats.t.ppf(0.975, 39)
    assert error**2 == pytest.approx(fit.bse[0] ** 2 + added / 200**2)


def test_repeating_a_trial_is_no_new_evidence():
    again = compare(pd.concat([MARKS, MARKS, MARKS[MARKS["item"] < 50]]))
    pd.testing.assert_frame_equal(again.summary, compare(MARKS).summary)
    assert "from 2 to 3 rows for an item" in again.notes[-1]


@pytest.mark.parametrize(("best", "worst"), [(1, 1), (1, 0), (5, 1), (100, 100), (0.1, 0)])
def test_full_marks_on_20_items_have_width(best, worst):
    table = pd.DataFrame({"model": ["a"] * 20 + ["b"] * 20, "item": [*range(20)] * 2, "mark": best})
    table.loc[39, "mark"] = worst
    found = compare(table).summary.loc["a"]
    assert found.score == pytest.approx(best) and found.low < 0.9 * best
    assert gap(table).low < 0 < gap(table).high


def test_ranks_leave_open_what_the_tests_do():
    table, _ = simulate({"last": -3, "close": 0, "best": 3, "closer": 0})
    result = compare(table)
    ranks = result.ranks.loc[["best", "close", "closer", "last"]]
    assert ranks[["low", "high"]].to_numpy().tolist() == [[1, 1], [2, 3], [2, 3], [4, 4]]
    assert "best is better than each of the others" in repr(result) and "2 to 3" in repr(result)
    assert "do not show" in repr(compare(table[table["model"].str.startswith("close")]))


def test_subgroups_count_items_and_one_model_needs_no_pair(tmp_path):
    table = MARKS[MARKS["model"] == "a"].assign(part=lambda rows: rows["item"] < 5)
    result = compare(pd.concat([table, table]), by="part")
    assert result.subgroups[["size", "note"]].to_numpy().tolist() == [
        [195, ""],
        [5, "too small to judge"],
    ]
    assert result.pairs.empty and list(result.ranks.loc["a"]) == [1, 1, 1]
    result.save(tmp_path / "report.html")
    assert "too small to judge" in (tmp_path / "report.html").read_text("utf-8")


THREE, _ = simulate({"a": 0, "b": 0, "c": 0})
IS_ODD = (THREE["model"] == "b") & (THREE["item"] == 7)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (THREE[~IS_ODD], {}, "'b' lacks 1 of the 200, such as 7"),
        (pd.concat([THREE, THREE[IS_ODD].assign(item=999)]), {}, "'b' has, unlike.* such as 999"),
        (THREE.assign(mark=THREE["mark"].mask(IS_ODD)), {}, "'mark' is missing in 1 of 600"),
        (THREE.assign(mark="C"), {}, "holds 'C'. Turn words into marks"),
        (THREE.assign(model=THREE["model"].mask(IS_ODD, "B ")), {}, "both 'b' and 'B '"),
        (THREE.assign(item=THREE["item"] % 5), {"group": "passage"}, "numbered afresh"),
        (THREE, {"by": "model"}, "more than one value of by='model'"),
        (THREE.assign(item=1), {}, "at least two items"),
        (THREE.assign(model=range(600)), {}, "600 models"),
    ],
)
def test_a_table_that_would_mislead_is_stopped(table, settings, message):
    with pytest.raises(ValueError, match=message):
        compare(table, **settings)


def test_a_cost_ranks_the_cheapest_model_first():
    plain, cost = compare(MARKS), compare(MARKS, higher_is_better=False)
    assert cost.summary.equals(plain.summary[::-1])
    assert cost.pairs.equals(plain.pairs)
    assert cost.ranks["rank"].to_dict() == {"b": 1, "a": 2}
    assert str(cost).startswith("b is better than a")
    assert "lower is better" in str(cost)


@pytest.mark.parametrize("name", ["cost", "Cost (USD)", "latency_ms", "totalTokens", "MASE"])
def test_a_column_named_like_a_cost_must_be_given_a_direction(name):
    table = MARKS.rename(columns={"mark": name})
    with pytest.raises(ValueError, match="pass higher_is_better=False"):
        compare_scores(table, name, model="model", item="item")
    told = compare_scores(table, name, model="model", item="item", higher_is_better=True)
    assert told.summary.index[0] == "a"


@pytest.mark.parametrize("name", ["answer", "glossary_match", "nDCG", 0])
def test_higher_is_better_for_any_other_name(name):
    table = MARKS.rename(columns={"mark": name})
    assert compare_scores(table, name, model="model", item="item").summary.index[0] == "a"


def test_a_direction_in_words_is_refused():
    with pytest.raises(ValueError, match="takes True or False, not 'no'"):
        compare(MARKS, higher_is_better="no")
