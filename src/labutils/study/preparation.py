"""Read a table, check it, and cut it into development rows and test rows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from labutils.study import last_value, splits, twins
from labutils.study.cells import Cells
from labutils.study.codes import are_names
from labutils.study.columns import LEFT_OUT, NAMED_AS_ID, Column, as_category, choose_columns
from labutils.study.leaks import require_no_giveaway
from labutils.study.likeness import as_outcomes
from labutils.study.order import require_no_series
from labutils.study.settings import Settings, read_settings
from labutils.study.sheet import data_rows, index_columns, read_cells, read_header
from labutils.study.splits import Units
from labutils.study.target import read_target
from labutils.study.wording import count


@dataclass(frozen=True)
class Rows:
    """The development rows or the test rows. ``X`` keeps each row's position as its index."""

    X: pd.DataFrame
    y: np.ndarray
    units: Units
    index: pd.Index
    """The rows' labels in the reader's table."""

    def __getitem__(self, rows: np.ndarray) -> "Rows":
        return Rows(self.X.iloc[rows], self.y[rows], self.units[rows], self.index[rows])


@dataclass(frozen=True)
class Prepared:
    settings: Settings
    columns: list[Column]
    classes: list[Any]
    positive: Any
    are_labels_fractions: bool
    development: Rows
    test: Rows
    last_value_habit: str
    findings: list[str]

    @property
    def features(self) -> pd.DataFrame:
        return self.development.X.drop(columns=last_value.COLUMN, errors="ignore")


def prepare(
    table: Any, task: Any, positive: Any, rng: np.random.Generator, **given: Any
) -> Prepared:
    findings: list[str] = []
    table = read_header(table, given["target"])
    index = index_columns(table)
    table = table.assign(**index)
    settings = read_settings(table, index=list(index), **given)
    table, sheet = data_rows(table, settings, findings)
    cells = sheet[settings.target]
    target = read_target(cells, task, positive, findings, is_kept=cells.name in settings.keep)
    if not target.has_value.all():
        table = table[target.has_value]
        sheet = read_cells(table, settings)
    units = splits.read_units(sheet, settings, findings)
    splits.require_enough(units)
    columns = choose_columns(sheet, settings, findings)
    X = pd.DataFrame({c.name: c.read(sheet[c.name]) for c in columns if c.is_feature})
    rows = Rows(X, target.y, units, table.index)

    # The future may truly repeat the past, and twins made at one time share a side anyway.
    if not (settings.independent or settings.time):
        rows = _with_twins_together(rows, sheet, columns, settings, findings)
        splits.require_enough(rows.units, settings.group)
    development, test = splits.choose_test_rows(rows.units, rows.y if target.classes else None, rng)
    if unused := len(rows.y) - len(development) - len(test):
        causes = ["in the gap"] * bool(units.gap) + ["of a group on the other side"] * bool(
            settings.group
        )
        findings.append(f"Set aside {count(unused, 'row')} {' or '.join(causes)}.")

    seen = rows[development]
    unit = seen.units.of_row * 20 // len(seen.units) if settings.time else seen.units.of_row
    outcomes, why = as_outcomes(seen.y), "the target jumps about from one number to the next"
    for n, column in enumerate(columns):
        name = column.name
        if column.notation and are_names(seen.X[name], outcomes, unit):
            columns[n] = as_category(sheet[name], findings, why)
            rows.X[name] = columns[n].read(sheet[name])
    habit, previous = "", None
    if settings.time:
        ignored = [name for name in settings.ignore if not NAMED_AS_ID.search(name)]
        series = {
            n: sheet[n].typed for n in sheet if n not in (cells.name, settings.time, *ignored)
        }
        previous, habit = last_value.last_values(rows.y, units, series, development)
        rows.X[last_value.COLUMN], previous = previous, previous[development]
    doubted = seen.X.drop(columns=settings.keep, errors="ignore")
    require_no_giveaway(doubted, pd.Series(seen.y, name=settings.target), previous)
    are_fractions = cells.is_numeric and target.y.dtype.kind == "U"
    about = (settings, columns, target.classes, target.positive, are_fractions)
    return Prepared(*about, rows[development], rows[test], habit, findings)


def _with_twins_together(
    rows: Rows,
    sheet: dict[str, Cells],
    columns: list[Column],
    settings: Settings,
    findings: list[str],
) -> Rows:
    """Return the rows with twins in one unit. Stop if only a group or a time can make them so."""
    twin = twins.find_copies(rows.X, rows.y)
    if (group := rows.units.group) is not None:
        strays = group != pd.Series(group).groupby(twin).transform("first").to_numpy()
        if strays.any():
            findings.append(
                f"Dropped {count(strays.sum(), 'row')} that copied one in another group."
            )
        return rows[~strays]

    first = np.unique(twin, return_index=True)[1]
    X, outcomes = rows.X.iloc[first], as_outcomes(rows.y[first])
    unused = {c.name: sheet[c.name] for c in columns if c.role == LEFT_OUT}
    every = dict(X.items()) | {name: cells.typed.iloc[first] for name, cells in unused.items()}
    neighbours = twins.Neighbours(X)
    neighbours.require_no_interpolation(rows.y[first])
    cases = twins.find_cases(every, outcomes, neighbours, settings, findings)
    are_known = any(name in settings.keep or neighbours.share(every[name]) for name in cases)
    near = np.arange(len(first)) if are_known else neighbours.find_near_copies(outcomes)

    clocks = [pd.Series(np.arange(len(rows.y)))]
    for c in columns:
        if c.name in unused and (sheet[c.name].holds_dates or "the rows" in c.reason):
            with suppress(ValueError):  # dates that cannot be read give no order
                clocks.insert(0 if sheet[c.name].holds_dates else -1, sheet[c.name].times)
    X = X.assign(**{name: every[name].astype("category") for name in cases})
    for clock in clocks:  # within each known case, and with one row for each set of twins
        order = np.lexsort([clock.iloc[first], *(X[name].cat.codes for name in cases[:1])])
        order = order[~pd.Series(near[order]).duplicated()]
        require_no_series(X.iloc[order], outcomes[order], clock)

    for n_twins, kind in [
        (len(twin) - len(first), "the"),
        (len(near) - near.max() - 1, "nearly the"),
    ]:
        if n_twins:
            findings.append(
                f"Found {count(n_twins, 'row')} with {kind} same features and target as another. "
                "Such copies stay on one side of every split, unless you pass independent=True."
            )
            rows = replace(rows, units=Units(splits.COPIES, near[twin]))
    return rows
