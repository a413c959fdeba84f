"""An untidy table of results gives the right number, or a message that names the cause."""

import io

import numpy as np
import pandas as pd
import pytest

from labutils import compare_predictions, compare_scores

pytestmark = pytest.mark.filterwarnings("error")
ROW = np.arange(40)
OLD = pd.DataFrame({"model": "old", "item": ROW, "mark": ROW % 2, "passage": ROW // 2})
NEW = OLD.assign(model="new", mark=np.minimum(ROW % 4, 1))
MARKS = pd.concat([OLD, NEW])
LABELS = pd.DataFrame({"y": ["ok", "café"] * 20, "a": "ok", "shop": ["A 1", "A 2"] * 20})
PRICES = pd.DataFrame({"y": 1000.5 + 7 * ROW, "a": 1002.5 + 7 * ROW})


def scores(*tables, **settings):
    return compare_scores(pd.concat(tables), "mark", model="model", item="item", **settings)


def with_cell(table, name, value):
    return table.assign(**{name: table[name].mask(table.index == 7, value)})


@pytest.mark.parametrize(
    ("tables", "settings"),
    [
        ((OLD, NEW.astype({"item": str})), {}),
        ((MARKS, MARKS.astype({"item": str})), {}),
        ((OLD, NEW.astype({"passage": str})), {"group": "passage"}),
        ((OLD, NEW.astype({"passage": str})), {"by": "passage"}),
    ],
)
def test_a_name_that_is_a_number_in_one_file_and_text_in_another_is_named(tables, settings):
    with pytest.raises(ValueError, match=r"both 0 and '0'.*dtype=\{'\w+': str\}"):
        scores(*tables, **settings)


@pytest.mark.parametrize(
    ("name", "typed", "settings"),
    [
        ("y", "ok.", {}),
        ("y", "\uff4f\uff4b", {}),
        ("y", "cafe\u0301", {}),
        ("shop", "A\xa02", {"group": "shop"}),
        ("shop", "A 2 ", {"by": "shop"}),
    ],
)
def test_a_second_spelling_is_not_a_new_class_or_group(name, typed, settings):
    table = with_cell(LABELS, name, typed)[7:].copy()  # the odd spelling comes first
    with pytest.raises(ValueError, match=f"'{name}' holds both") as stop:
        compare_predictions(table, "y", "a", **settings)
    exec(str(stop.value).split("write ")[1].split(". If")[0], {"table": table})
    assert {*table[name].str.lower()} == {*LABELS[name].str.lower()}


def test_items_may_differ_only_in_capitals():
    table = MARKS.assign(item=[f"{'qQ'[n % 2]}{n // 2}" for n in MARKS["item"]])
    assert dict(scores(table).summary["score"]) == {"new": 0.75, "old": 0.5}


def test_a_list_is_not_a_name():
    with pytest.raises(ValueError, match=r"'tags' must hold names.*row 0 holds \['maths'\]"):
        scores(OLD.assign(tags=[["maths"]] * 40), by="tags")


def test_a_row_of_totals_is_not_a_case():
    total = PRICES.sum().to_frame(40).T
    for place in (0, 17, 40):
        table = pd.concat([PRICES[:place], total, PRICES[place:]])
        with pytest.raises(ValueError, match="Row 40 seems to hold totals"):
            compare_predictions(table, "y", "a")
    totals = MARKS.groupby("model", as_index=False)["mark"].sum().assign(item="all")
    with pytest.raises(ValueError, match="Item 'all' seems to hold totals"):
        scores(MARKS, totals)
    outlier = pd.concat([PRICES, total.assign(a=total["y"] - 2052)])
    assert compare_predictions(outlier, "y", "a").summary["score"].item() == pytest.approx(52)


@pytest.mark.parametrize("mark", [np.nan, "error"])
def test_a_crashed_trial_can_be_found_among_joined_files(mark):
    with pytest.raises(ValueError, match=r"row table\.iloc\[47\]"):
        scores(OLD, with_cell(NEW.astype({"mark": object}), "mark", mark))


def test_a_crashed_trial_that_left_no_row_gets_a_caution():
    assert "'new' has fewer rows for some items" in scores(MARKS, OLD, NEW[1:]).notes[-1]
    assert "fewer rows" not in scores(MARKS, OLD).notes[-1]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (PRICES.to_csv(sep="\t"), r"sep='\\t'"),
        ("Prices\n" + PRICES.to_csv(), "header on the first line"),
        (PRICES.assign(a=PRICES["a"].map("{:,.0f}".format)).to_csv(), "thousands=','"),
        (PRICES.assign(y=PRICES["y"].map("${}".format)).to_csv(), "'y' must hold finite numbers"),
    ],
    ids=["tabs", "title", "thousands", "currency"],
)
def test_the_advice_fits_the_file(text, advice):
    with pytest.raises(ValueError, match=advice):
        compare_predictions(pd.read_csv(io.StringIO(text)), "y", "a")


def test_a_missing_group_is_not_taken_for_a_second_one():
    with pytest.raises(ValueError, match="'passage' is missing in 1 of 80"):
        scores(OLD, with_cell(NEW, "passage", np.nan), group="passage")
