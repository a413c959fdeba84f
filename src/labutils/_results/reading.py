"""Take the columns that a caller names from a table, or say what is wrong with them."""

import re
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from labutils._evaluation.wording import did_you_mean, listed
from labutils._results.cases import Dependence
from labutils._results.spelling import key

_FEWEST_SUMMED = 10  # among fewer numbers, one may equal the sum of the rest by chance


def require_table(table: Any) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            f"table must be a pandas DataFrame, as pd.read_csv gives, not {type(table).__name__}."
        )
    if len(table) < 2:
        raise ValueError(f"An interval needs at least two rows, and the table has {len(table)}.")


def column(table: pd.DataFrame, name: Any, setting: str) -> pd.Series:
    if not isinstance(name, Hashable):
        raise TypeError(f"{setting}= takes the name of a column, not a {type(name).__name__}.")
    if name not in table.columns:
        names = table.columns.tolist()
        advice = did_you_mean(name, names).strip() or "Is the header on the first line?"
        if len(names) == 1 and (mark := re.search(r"[;\t|,]", str(names[0]))):
            advice = f"Read the file again with its separator, as in sep={mark[0]!r}."
        raise ValueError(
            f"{setting}={name!r} is not a column. The table has {listed(names)}. {advice}"
        )
    if isinstance(cells := table[name], pd.DataFrame):
        raise ValueError(f"The table has {cells.shape[1]} columns called {name!r}. Rename them.")
    return cells


def factorize(cells: pd.Series) -> tuple[np.ndarray, Any]:
    """Call ``pd.factorize``, which is twice as quick on Python strings in a bare array."""
    is_python_text = getattr(cells.dtype, "storage", "") == "python"
    try:
        return pd.factorize(np.asarray(cells) if is_python_text else cells)
    except TypeError:  # lists or dicts, as JSON gives
        is_nested = ~cells.map(pd.api.types.is_hashable).to_numpy()
        raise ValueError(
            f"{cells.name!r} must hold names or numbers, but {example(cells, is_nested)}. Take "
            "out the part that you need, or make it text with .astype(str)."
        ) from None


def as_codes(cells: pd.Series) -> tuple[np.ndarray, list[Any]]:
    """Return each cell's position among the column's different values, and those values."""
    codes, different = factorize(cells)
    _require_filled(cells, codes < 0)
    return codes, different.tolist()


def as_numbers(cells: pd.Series, advice: str = "") -> np.ndarray:
    """Return a copy of the column as floats, or raise if any is not a finite number."""
    _require_filled(cells, cells.isna().to_numpy())
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(float, copy=True, na_value=np.nan)
    if (is_bad := ~np.isfinite(numbers)).any() or cells.dtype.kind in "Mm":
        raise ValueError(
            f"{cells.name!r} must hold finite numbers, but {example(cells, is_bad)}. {advice}"
            "Remove any units. Read the file with decimal=',' if its commas mark decimals, or with "
            "thousands=',' if they mark thousands."
        )
    return numbers


def as_names(cells: pd.Series) -> tuple[np.ndarray, list[Any]]:
    """Do what ``as_codes`` does, but raise if one name seems to be spelt in two ways."""
    codes, names = as_codes(cells)
    if blank := require_one_spelling(cells, names, fold_case=True):
        _require_filled(cells, cells.isin(blank).to_numpy())
    return codes, names


def require_one_spelling(cells: pd.Series, names: Iterable[Any], *, fold_case: bool) -> list[Any]:
    """Raise if two of a column's different values seem to be one. Return those that are blank."""
    if isinstance(cells.dtype, pd.CategoricalDtype) or cells.dtype.kind in "biufMm":
        return []
    seen: dict[str, Any] = {}
    blank = []
    for name in names:
        if not (plain := key(name, fold_case=fold_case)):
            blank.append(name)
        elif (other := seen.setdefault(plain, name)) is not name:
            typed = f"table[{cells.name!r}]"
            if isinstance(other, str) != isinstance(name, str):
                remedy = f"read every file with dtype={{{cells.name!r}: str}}"
            elif str(other).strip().lower() == str(name).strip().lower():
                remedy = f"write {typed} = {typed}.astype(str).str.strip()"
                remedy += ".str.lower()" * fold_case
            else:
                odd, usual = sorted([name, other], key=lambda each: (cells == each).sum())
                remedy = f"write {typed} = {typed}.replace({odd!a}, {usual!a})"
            raise ValueError(
                f"{cells.name!r} holds both {other!r} and {name!r}. If they mean the same, "
                f"{remedy}. If they differ, write {typed} = {typed}.astype('category')."
            )
    return blank


def require_no_total(columns: list[np.ndarray], noun: str, names: Any) -> None:
    """Raise if the first, last or largest case is the sum of the others in every column."""
    for case in (0, -1, columns[0].argmax()):
        if all(
            np.isclose(2 * each[case], each.sum(), rtol=1e-3, atol=0)
            and np.count_nonzero(each) > _FEWEST_SUMMED
            for each in columns
        ):
            raise ValueError(
                f"{noun} {pd.Index(names)[[case]].tolist()[0]!r} seems to hold totals: each of "
                "its numbers is the sum of the others. Drop it, since it would count as a case."
            )


def read_dependence(table: pd.DataFrame, group: Any, time: Any) -> Dependence:
    groups = None if group is None else as_names(column(table, group, "group"))[0]
    times = None if time is None else _as_times(column(table, time, "time"))
    for setting, name, codes in (("group", group, groups), ("time", time, times)):
        if codes is not None and not codes.any():
            raise ValueError(
                f"{setting}={name!r} has the same value in every row, so nothing shows how much "
                f"one {setting} differs from another. Name a finer column."
            )
    return Dependence(len(table), groups, times)


def example(cells: pd.Series, is_meant: np.ndarray) -> str:
    [value] = cells.iloc[[int(np.argmax(is_meant))]].tolist()
    return f"{_first_row(cells, is_meant)} holds {value!r}"


def _first_row(cells: pd.Series, is_meant: np.ndarray) -> str:
    """Name a row by its label or, since labels repeat after ``pd.concat``, by its position."""
    first = int(np.argmax(is_meant))
    [label] = cells.index[[first]].tolist()
    return f"row {label!r}" if cells.index.is_unique else f"row table.iloc[{first}]"


def _as_times(cells: pd.Series) -> np.ndarray:
    codes, different = as_codes(cells)
    times = pd.Series(different)
    if pd.api.types.is_string_dtype(times):
        times = pd.to_datetime(times, format="ISO8601", errors="coerce", utc=True)
        if times.hasnans:
            typed = f"table[{cells.name!r}]"
            raise ValueError(
                f"time={cells.name!r} takes numbers, or dates such as 2024-01-31, but "
                f"{example(cells, times.isna().to_numpy()[codes])}. Say how the dates are "
                f"written, as in {typed} = pd.to_datetime({typed}, format='%d/%m/%Y')."
            )
    return pd.factorize(times, sort=True)[0][codes]


def _require_filled(cells: pd.Series, is_missing: np.ndarray) -> None:
    if is_missing.any():
        raise ValueError(
            f"{cells.name!r} is missing in {is_missing.sum():,} of {len(cells):,} rows, first in "
            f"{_first_row(cells, is_missing)}. Fill them in, or drop those rows for "
            "every model. Dropping the cases that a model failed on flatters that model."
        )
