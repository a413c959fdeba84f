"""Find what a spreadsheet holds besides one header and its rows: titles, units and totals."""

import re
from typing import Any

import numpy as np
import pandas as pd

from labutils.study.cells import Cells, key, spelling
from labutils.study.dates import look_like_dates
from labutils.study.numerals import parse_number
from labutils.study.settings import Settings, find_column
from labutils.study.wording import count, example

_SEPARATORS = ";\t|,"
_TOTAL = re.compile(r"((sub|grand)[ -]?)?totals?\b.*|.+ (sub-?)?total:?|sum:?", re.I)
_AVERAGE = re.compile(r"(average|avg\.?|mean|median):?")
_EDGE_ROWS = 3


def with_tidy_header(table: Any) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            f"Give a pandas DataFrame, not a {type(table).__name__}. Read a file with "
            "pd.read_csv or pd.read_excel first."
        )
    if table.columns.nlevels > 1:
        raise ValueError(
            "The table has more than one header row. Keep the row that names the columns, as in "
            "table.columns = table.columns.get_level_values(-1)."
        )
    table = table.rename(columns=spelling)
    if len(twice := table.columns[table.columns.duplicated()]):
        raise ValueError(f"More than one column is called {twice[0]!r}. Rename or drop one.")
    return table


def read_header(table: Any, target: Any) -> pd.DataFrame:
    """Stop if pandas took the wrong line for the header, or cut the lines in the wrong places."""
    tidied = with_tidy_header(table)
    if find_column(tidied, target) is None:
        _explain_absence(table, target)
    elif tidied.dropna(how="all").empty:
        raise ValueError("The table has a header and no rows. Check how it was read or filtered.")
    return tidied


def index_columns(table: pd.DataFrame) -> dict[str, pd.Index]:
    """The levels of the index that have names or hold dates."""
    levels = [table.index.get_level_values(n) for n in range(table.index.nlevels)]
    named = {
        spelling(level.name or "index"): level
        for level in levels
        if level.name or isinstance(level, pd.DatetimeIndex | pd.PeriodIndex)
    }
    return {name: level for name, level in named.items() if name not in table.columns}


def _explain_absence(table: pd.DataFrame, target: Any) -> None:
    wanted = spelling(target).casefold()
    # Under a title of one cell, pandas puts all but the last column in the index.
    top = table.head(20).reset_index(allow_duplicates=True)
    lines = [list(table.columns), *top.to_numpy(dtype=object).tolist()]
    for number, cells in enumerate(lines):
        for cell in (str(cell).casefold() for cell in cells):
            if number and spelling(cell) == wanted:
                raise ValueError(
                    f"The column names, such as {target!r}, are in the table's row {number}, below "
                    f"a title or another header row. Pass header={number} or skiprows= when you "
                    "read the file."
                )
            for mark in _SEPARATORS:
                if wanted in (spelling(piece).strip('"') for piece in cell.split(mark)):
                    skip = f", and header={number} to pass the title" if number else ""
                    raise ValueError(
                        f"The table came in as one column, or too few: {target!r} is inside "
                        f"{cell[:60]!r}. Pass sep={mark!r} when you read the file{skip}."
                    )
    if table.shape[1] < 2 or table.empty:
        raise ValueError(
            f"No column is called {target!r}, and the table has next to nothing in it. Check "
            "sep= for a text file, or sheet_name= for a workbook."
        )
    if sum(bool(parse_number(str(name))) for name in table.columns) >= table.shape[1] / 2:
        raise ValueError(
            f"No column is called {target!r}, and the names {list(table.columns[:4])} look like "
            "data. If the file has no header row, pass names=[...] when you read it."
        )


def _require_unshifted(table: pd.DataFrame, settings: Settings) -> None:
    index, last = table.index, table.columns[-1]
    # Filtering or shuffling leaves row numbers that differ, and that are not one unbroken run.
    are_row_numbers = (
        index.dtype.kind == "i"
        and index.is_unique
        and (index.min() == 0 or not (np.diff(index) == 1).all())
    )
    is_explained = are_row_numbers or settings.index or last in settings.ignore
    if not (is_explained or last.startswith("Unnamed: ")) and table[last].isna().all():
        raise ValueError(
            f"The last column, {last!r}, is empty and the index holds values such as "
            f"{table.index[0]}, so each column may sit under the wrong name. That happens when "
            "rows end in a separator: pass index_col=False when you read the file. If the names "
            f"are right, pass ignore=[{last!r}]."
        )


def read_cells(table: pd.DataFrame, settings: Settings) -> dict[str, Cells]:
    exact = set(settings.keep) - {settings.target}
    return {name: Cells(raw, fold_case=name not in exact) for name, raw in table.items()}


def data_rows(
    table: pd.DataFrame, settings: Settings, findings: list[str]
) -> tuple[pd.DataFrame, dict[str, Cells]]:
    """Return the rows that hold data, and their cells. It stops at a row of units or totals."""
    _require_unshifted(table, settings)
    table = table.dropna(how="all")
    sheet = read_cells(table, settings)
    texts = [cells for cells in sheet.values() if not cells.is_numeric]
    names_itself = sum(cells.words == key(cells.name, fold_case=cells.fold_case) for cells in texts)
    if np.any(is_header := np.asarray(names_itself >= max(2, len(sheet) / 2))):
        findings.append(f"Dropped {count(is_header.sum(), 'row')} that repeated the header.")
        return data_rows(table[~is_header], settings, findings)
    if len(table) > 2 * _EDGE_ROWS:
        _require_no_units_row([sheet[name] for name in sheet if name not in settings.ignore])
        _require_no_totals([sheet[name] for name in sheet if name not in settings.keep])
    return table, sheet


def _require_no_units_row(columns: list[Cells]) -> None:
    measured, worded = 0, []
    for cells in columns:
        if cells.is_numeric or cells.are_truths:
            measured += pd.notna(cells.raw.iloc[0])
        elif len(cells.texts) > 1 and cells.texts.iloc[0] == spelling(cells.raw.iloc[0]):
            if cells.holds_dates or cells.is_numeral[1:].all():
                measured += 1
                is_value = cells.is_numeral[0] or look_like_dates(cells.texts[:1])
                worded += [] if is_value or cells.words.eq(cells.words[0]).sum() > 1 else [cells]
    if len(worded) > measured / 2:
        raise ValueError(
            f"The first row holds units or a second header row, not data: {worded[0].name!r} has "
            f"{worded[0].raw.iloc[0]!r} above its values. Pass skiprows=[1] when you read the file."
        )


def _require_no_totals(columns: list[Cells]) -> None:
    for cells in columns:
        if cells.typed.dtype.kind == "f":
            is_total, sign = _sums_the_rest(cells.typed.fillna(0).to_numpy()), "sums other rows"
        else:
            is_total, sign = _is_labelled_as_total(cells.words, columns), "labels it so"
        if is_total.any():
            raise ValueError(
                f"The table seems to have a row of totals or averages: in {cells.name!r}, "
                f"{example(cells.raw, is_total)} {sign}. Drop such rows, with table.drop(index=...)"
                f" or skipfooter=. If it is an ordinary row, pass keep=[{cells.name!r}]."
            )


def _sums_the_rest(values: np.ndarray) -> np.ndarray:
    def sums_those_above(run: np.ndarray) -> np.ndarray:
        is_sum = np.isclose(run, np.cumsum(run) - run, rtol=1e-4, atol=0) & (run > 20)
        # Where gains and losses cancel, an ordinary value often equals the sum so far.
        stands_out = run > 3 * np.maximum.accumulate(np.abs(np.r_[0, run]))[:-1]
        return np.flatnonzero(is_sum & stands_out & (np.cumsum(run != 0) > 5))

    size, rest, rows = np.abs(values), values.sum() - values, np.arange(len(values))
    # Rounding can leave a sum slightly out. Allow for it only in a value that tops all others.
    is_largest = size > np.partition(size, -2)[-2]
    allowance = np.where(is_largest, 1e-3, np.where(values % 1 == 0, -1, 1e-9)) * size
    is_sum = (np.abs(values - rest) <= allowance) & (is_largest | (rows % rows[-1] == 0))
    subtotal = sums_those_above(values)[:1]
    if len(subtotal) and len(sums_those_above(values[subtotal[0] + 1 :])):
        return rows == subtotal[0]
    return is_sum & (size > 0) & (np.count_nonzero(values) > 10)


def _is_labelled_as_total(words: pd.Series, columns: list[Cells]) -> np.ndarray:
    says_total, says_mean = (
        words.isin(list(filter(label.fullmatch, words.cat.categories))).to_numpy()
        for label in (_TOTAL, _AVERAGE)
    )
    says_so, rows = says_total | says_mean, np.arange(len(words))
    # A word that is common in its column is a rating or a brand.
    is_total = says_so & (rows >= len(rows) - _EDGE_ROWS) & (says_so.sum() <= _EDGE_ROWS)
    # Elsewhere a subtotal has blanks or sums, unlike a firm of that name.
    for values in (cells.typed for cells in columns if says_total.any()):
        if values.dtype.kind != "f":
            stands_out = (values == "") & ((values == "").mean() < 0.25)
        else:
            usual = values.abs().quantile(0.75)
            stands_out = (values.abs() > 5 * usual) & (usual > 0 and values.nunique() > 10)
        if stands_out[says_total].mean() > 0.5:
            is_total |= says_total & stands_out.to_numpy()
    return is_total
