"""Read the target as classes or as amounts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from labutils.evaluation.labels import listed
from labutils.study.cells import (
    TRUTHS,
    by_value,
    example,
    is_numeric,
    key,
    keys,
    measurements,
    read_numbers,
    require_no_thousands_points,
    share_like_numbers,
    spelling,
)
from labutils.study.wording import count, merged_spellings

MOST_CLASSES = 30
FEWEST_OF_A_CLASS = 10
# Above this share of missing labels, it is likely that pandas has swallowed a class.
MOST_MISSING = 0.15
_ABOVE_NONE = {"mild", "minor", "moderate", "severe", "some", "partial", "slight", "light"}


@dataclass(frozen=True)
class Target:
    has_value: np.ndarray
    """Which of the table's rows have a target."""
    y: np.ndarray
    """Their labels or amounts."""
    classes: list[Any]
    """The labels in the order of their codes, with the positive one last. Empty for amounts."""
    positive: Any = None


def read_target(
    column: pd.Series, task: Any, positive: Any, findings: list[str], *, is_vouched_for: bool
) -> Target:
    task = _read_task(column, task)
    if task == "regression":
        target = _read_amounts(column, positive, findings)
        if not is_vouched_for:
            require_no_thousands_points(pd.Series(target.y, name=column.name))
    else:
        target = _read_classes(column, positive, findings, is_vouched_for=is_vouched_for)
    if missing := np.sum(~target.has_value):
        findings.append(f"Dropped {count(missing, 'row')} with no {column.name!r}.")
    return target


def _read_task(column: pd.Series, task: Any) -> str:
    if task is None:
        n_values = keys(column.drop_duplicates().head(1000)).nunique()
        if n_values <= 2 or share_like_numbers(column) < 0.5:
            return "classification"
        if n_values > MOST_CLASSES:
            return "regression"
        raise ValueError(
            f"{column.name!r} holds {n_values} different numbers, which could be classes or "
            "amounts. Set task='classification' or task='regression'."
        )
    if key(task) not in ("classification", "regression"):
        raise ValueError(f"task must be 'classification' or 'regression', not {task!r}.")
    return str(key(task))


def _read_amounts(column: pd.Series, positive: Any, findings: list[str]) -> Target:
    if share_like_numbers(column) < 0.5:
        raise ValueError(
            f"Regression needs numbers, but {column.name!r} holds "
            f"{example(column, measurements(column).notna())}. For labels, set "
            "task='classification'."
        )
    if positive is not None:
        raise ValueError(f"{column.name!r} is an amount, so it has no class: leave positive= out.")
    numbers = read_numbers(column)
    y = numbers.values.dropna()
    _require_variety(y)
    if numbers.unit == "%":
        findings.append(f"Read the percentages in {column.name!r} as shares, so 5% is 0.05.")
    if y.nunique() <= 10:
        findings.append(f"{column.name!r} has only {y.nunique()} values. Are they classes?")
    return Target(numbers.values.notna().to_numpy(), y.to_numpy(), [])


def _read_classes(
    column: pd.Series, positive: Any, findings: list[str], *, is_vouched_for: bool
) -> Target:
    meanings, wanted = keys(column), key(positive)
    if (meanings == "+").any():  # a dash is then a class, not a gap
        is_minus = by_value(column, lambda cell: spelling(cell) in ("-", "–", "−")).eq(True)
        meanings, wanted = meanings.mask(is_minus, "-"), wanted or positive
    are_truths = set(meanings.dropna()) <= set(TRUTHS)
    if are_truths:
        meanings, wanted = meanings.map(TRUTHS), TRUTHS.get(wanted or "yes", wanted)  # type: ignore[assignment]
    has_value = meanings.notna().to_numpy()
    if not (is_vouched_for or are_truths or is_numeric(column)):
        _require_no_swallowed_class(column, meanings)
    column, meanings = column[has_value], meanings[has_value]
    _require_variety(meanings)
    if meanings.nunique() > MOST_CLASSES:
        raise ValueError(
            f"{column.name!r} has {meanings.nunique()} different values, and at most "
            f"{MOST_CLASSES} classes are allowed. If it is an amount, set task='regression'."
        )
    findings += merged_spellings(column, meanings)
    labels = _labels(column, meanings)
    sizes = meanings.value_counts()
    if len(rare := sizes[sizes < FEWEST_OF_A_CLASS]):
        raise ValueError(
            f"In {column.name!r}, these classes have under {FEWEST_OF_A_CLASS} rows: "
            + ", ".join(f"{labels[name]!r} ({size})" for name, size in rare.items())
            + f". One is {example(column, meanings == rare.index[-1])}. Correct or drop them."
        )
    classes = sorted(labels.values())
    y = np.array(meanings.map(labels).tolist())
    if len(classes) > 2 and positive is None:
        return Target(has_value, y, classes)
    if len(classes) > 2:
        raise ValueError(
            f"positive= is for two classes, but {column.name!r} has {len(classes)}: "
            f"{listed(classes)}. Merge them, or leave positive= out."
        )
    if wanted not in labels:
        raise ValueError(
            f"Set positive= to the class of {column.name!r} that you want to find. It must be one "
            f"of {listed(classes)}{'' if positive is None else f', not {positive!r}'}."
        )
    classes.sort(key=lambda label: label == labels[wanted])
    return Target(has_value, y, classes, labels[wanted])


def _labels(column: pd.Series, meanings: pd.Series) -> dict[Any, Any]:
    """Each class under its commonest spelling, and of the type that the table had."""
    labels = {
        meaning: cells.value_counts().index.tolist()[0]
        for meaning, cells in column.groupby(meanings.to_numpy())
    }
    if all(isinstance(label, bool) for label in labels.values()):
        return labels
    if all(isinstance(label, int | float) and label % 1 == 0 for label in labels.values()):
        return {meaning: int(label) for meaning, label in labels.items()}
    return {meaning: spelling(label) for meaning, label in labels.items()}


def _require_variety(values: pd.Series) -> None:
    if values.nunique() < 2:
        raise ValueError(
            f"The target {values.name!r} needs at least two different values, and has "
            f"{values.nunique()}. Capitals do not count. Check target= and how the file was read."
        )


def _require_no_swallowed_class(column: pd.Series, meanings: pd.Series) -> None:
    is_missing = meanings.isna()
    if is_missing.mean() > MOST_MISSING or (column.hasnans and _ABOVE_NONE & set(meanings)):
        raise ValueError(
            f"{column.name!r} is missing in {count(is_missing.sum(), 'row')} of {len(column):,}, "
            f"such as {example(column, is_missing)}. "
            'pandas reads a class called "None" or "NA" as missing, unless you pass '
            "keep_default_na=False when you read the file. If these labels really are missing, "
            f"pass keep=[{column.name!r}], and the rows will be dropped."
        )
