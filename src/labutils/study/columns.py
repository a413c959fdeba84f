"""Decide what each column is for, and read the features in the same way now and in new rows."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from labutils.evaluation.labels import listed
from labutils.study.cells import (
    TRUTHS,
    Numbers,
    is_numeric,
    keys,
    read_numbers,
    require_no_thousands_points,
    share_like_numbers,
)
from labutils.study.dates import holds_dates, holds_packed_dates
from labutils.study.settings import Settings, find_column
from labutils.study.wording import merged_spellings

NUMBER, CATEGORY, TEXT, LEFT_OUT = "number", "category", "text", "left out"
FEW_VALUES = 12
_NAMED_AS_ID = re.compile(
    r"(?i:^unnamed: \d+$|^index$|(^|[ _.-])(id|uuid|guid)$|^id[ _.-])|[a-z]I[dD]$"
    r"|(?i:^(customer|patient|user|subject|person|client|participant|row)"
    r"[ _.-]?(no\.?|number|id)?$)"
)


@dataclass(frozen=True)
class Column:
    name: str
    role: str
    reason: str
    written: Numbers | None = None
    """How the table wrote a column of numbers."""
    fold_case: bool = True
    levels: tuple[str, ...] = field(default=(), compare=False)
    """The categories, so that each has the same code in new rows. A gap is one of them."""

    @property
    def is_feature(self) -> bool:
        return self.role in (NUMBER, CATEGORY, TEXT)

    def read(self, cells: pd.Series) -> Any:
        if self.role == NUMBER:
            return read_numbers(_with_durations_as_days(cells), self.written).values.to_numpy()
        words = keys(cells, fold_case=self.fold_case).fillna("").to_numpy()
        return pd.Categorical(words).set_categories(self.levels) if self.role == CATEGORY else words


def is_named_as_id(name: str) -> bool:
    return bool(_NAMED_AS_ID.search(name))


def choose_columns(table: pd.DataFrame, settings: Settings, findings: list[str]) -> list[Column]:
    given: dict[Any, tuple[str, str]] = dict.fromkeys(
        settings.index, (LEFT_OUT, "the table's index")
    )
    given |= dict.fromkeys(settings.ignore, (LEFT_OUT, "listed in ignore"))
    given |= {
        settings.target: ("target", "to be predicted"),
        settings.group: ("group", "stays on one side of every split"),
        settings.time: ("time", "later rows test earlier ones"),
    }
    columns = []
    for name, cells in table.items():
        is_unused = name not in given or name in settings.index
        may_be_time = is_unused and not (settings.time or settings.group)
        if may_be_time and (holds_dates(cells) or holds_packed_dates(cells)):
            findings.append(f"{name!r} holds dates. To predict later rows, set time={name!r}.")
        if name in given:
            columns.append(Column(name, *given[name]))
            continue
        column = _judge(_with_durations_as_days(cells), is_kept=name in settings.keep)
        if column.role == LEFT_OUT:
            remedy = f" To use it, pass keep=[{name!r}]." if "identifier" in column.reason else ""
            findings.append(f"Left out {name!r}: {column.reason}.{remedy}")
        elif column.role == CATEGORY:
            words = keys(cells, fold_case=column.fold_case)
            findings += merged_spellings(cells, words)
            column = replace(column, levels=tuple(sorted({"", *words.dropna().unique()})))
        elif column.written and column.written.unit:
            findings.append(f"Read {name!r} as numbers, in units of {column.written.unit!r}.")
        columns.append(column)
    if not any(column.is_feature for column in columns):
        reasons = "".join(f" {c.name!r}: {c.reason}." for c in columns[:12] if c.role == LEFT_OUT)
        raise ValueError(
            f"No column is left to use as a feature.{reasons} To use one, name it in keep=."
        )
    return columns


def read_features(table: pd.DataFrame, columns: list[Column]) -> pd.DataFrame:
    found = {column: find_column(table, column.name) for column in columns if column.is_feature}
    if absent := [column.name for column, name in found.items() if name is None]:
        raise ValueError(f"The new rows lack columns that the model uses: {listed(absent)}.")
    return pd.DataFrame({column.name: column.read(table[name]) for column, name in found.items()})


def _judge(cells: pd.Series, *, is_kept: bool) -> Column:
    name = cells.name
    n_values = cells.nunique(dropna=False)
    if n_values < 2:
        return Column(name, LEFT_OUT, "empty, or the same in every row")
    if not (is_kept or is_numeric(cells)) and keys(cells).nunique(dropna=False) < 2:
        return Column(name, LEFT_OUT, "the same in every row but for its spelling (see keep=)")
    if holds_dates(cells) and cells.dtype != "category":
        if is_kept:
            raise ValueError(
                f"keep= names {name!r}, which holds dates. Set time={name!r}, or make features "
                "from it, such as the month or the day of the week."
            )
        return Column(name, LEFT_OUT, "dates")
    if not is_kept and holds_packed_dates(cells):
        return Column(name, LEFT_OUT, "dates that were read as numbers (see keep=)")
    share = 0 if cells.dtype == "category" else share_like_numbers(cells)
    if share >= 0.8 or (share > 0.5 and n_values <= FEW_VALUES):
        try:
            numbers = read_numbers(cells)
        except ValueError as error:
            # "3+" among counts, or "1st" and "2nd", make good categories.
            are_codes = n_values <= FEW_VALUES or is_kept or is_named_as_id(name)
            if is_numeric(cells):
                raise
            if not are_codes:
                raise ValueError(f"{error} If they are codes, pass keep=[{name!r}].") from None
        else:
            return _judge_numbers(numbers, is_kept=is_kept)
    return _judge_words(keys(cells, fold_case=not is_kept), is_kept=is_kept)


def _judge_numbers(numbers: Numbers, *, is_kept: bool) -> Column:
    name, values = numbers.values.name, numbers.values.dropna()
    written = replace(numbers, values=None)
    if numbers.values.nunique(dropna=False) < 2:
        return Column(name, LEFT_OUT, "empty, or the same in every row")
    if not is_kept and (sign := _sign_of_an_id(values)):
        return Column(name, LEFT_OUT, f"an identifier ({sign})")
    if not is_kept and is_named_as_id(name) and (values % 1 == 0).all():
        return Column(name, CATEGORY, f"{values.nunique():,} codes")
    if not is_kept:
        require_no_thousands_points(values)
    is_binary = set(values.head(1000)) <= set(TRUTHS.values()) and values.nunique() <= 2
    reason = "yes or no" if is_binary else f"{values.nunique():,} values"
    return Column(name, NUMBER, reason + _gaps(numbers.values), written)


def _sign_of_an_id(values: pd.Series) -> str:
    if values.nunique() <= len(values) / 2 or len(values) <= FEW_VALUES or (values % 1).any():
        return ""
    if is_named_as_id(values.name):
        return "by its name"
    # In a small table, even ages or years can all be different.
    if values.nunique() < 0.95 * len(values) or (len(values) < 100 and values.min() > 1):
        return ""
    steps = pd.Series(np.diff(np.unique(values)))
    if steps.median() == 1 or (steps == steps.median()).mean() > 0.8:
        return "it counts the rows"
    rises = np.mean(np.diff(values) > 0)
    return "whole numbers in the order of the rows" if abs(rises - 0.5) > 0.48 else ""


def _judge_words(words: pd.Series, *, is_kept: bool) -> Column:
    name, n_values = words.name, words.nunique()
    if n_values <= max(FEW_VALUES, words.count() / 2):
        return Column(name, CATEGORY, f"{n_values:,} values{_gaps(words)}", fold_case=not is_kept)
    if is_kept:
        return Column(name, TEXT, "listed in keep, and read as runs of characters")
    return Column(name, LEFT_OUT, "an identifier or free text")


def _gaps(values: pd.Series) -> str:
    return f", {values.isna().sum():,} missing" if values.hasnans else ""


def _with_durations_as_days(cells: pd.Series) -> pd.Series:
    return cells / pd.Timedelta(days=1) if cells.dtype.kind == "m" else cells
