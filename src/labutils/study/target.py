"""Read the target as classes or as amounts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from labutils.evaluation.labels import listed
from labutils.study.cells import TRUTHS, Cells, key, spelling
from labutils.study.codes import codes_for_missing
from labutils.study.numerals import require_no_thousands_points
from labutils.study.wording import count, example

MOST_CLASSES = 100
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
    cells: Cells, task: Any, positive: Any, findings: list[str], *, is_kept: bool
) -> Target:
    is_amount = _read_task(cells, task) == "regression"
    target = (_read_amounts if is_amount else _read_classes)(cells, positive, is_kept=is_kept)
    findings += cells.findings(as_numbers=is_amount)
    if is_amount and (n_values := len(pd.unique(target.y))) <= 10:
        findings.append(f"{cells.name!r} has only {n_values} values. Are they classes?")
    if missing := np.sum(~target.has_value):
        findings.append(f"Dropped {count(missing, 'row')} with no {cells.name!r}.")
    return target


def _read_task(cells: Cells, task: Any) -> str:
    if task is None:
        n_values = len(cells.distinct if cells.is_numeric else set(cells.keys) - {""})
        if n_values <= 2 or cells.is_numeral.mean() < 0.5:
            return "classification"
        if n_values > 30:
            return "regression"
        raise ValueError(
            f"{cells.name!r} holds {n_values} different numbers, which could be classes or "
            "amounts. Set task='classification' or task='regression'."
        )
    if key(task) not in ("classification", "regression"):
        raise ValueError(f"task must be 'classification' or 'regression', not {task!r}.")
    return key(task)


def _read_amounts(cells: Cells, positive: Any, *, is_kept: bool) -> Target:
    name = cells.name
    if cells.is_numeral.mean() < 0.5:
        raise ValueError(
            f"Regression needs numbers, but {name!r} holds "
            f"{example(cells.raw, cells.words != '')}. For labels, set task='classification'."
        )
    if positive is not None:
        raise ValueError(f"{name!r} is an amount, so it has no class: leave positive= out.")
    y = cells.numbers.dropna()
    _require_variety(y)
    if not is_kept:
        require_no_thousands_points(y)
        for code in codes_for_missing(y):
            is_code = (cells.numbers == code).to_numpy()
            raise ValueError(
                f"The target {name!r} is {code:.12g} in {count(is_code.sum(), 'row')}, far from "
                f"all its other values. If that is a code for a missing value, drop those rows: "
                f"table = table[table[{name!r}] != {cells.raw[is_code].tolist()[0]!r}]. If it is a "
                f"true amount, pass keep=[{name!r}]."
            )
    return Target(cells.numbers.notna().to_numpy(), y.to_numpy(), [])


def _read_classes(cells: Cells, positive: Any, *, is_kept: bool) -> Target:
    column, has_value = cells.raw, (cells.words != "").to_numpy()
    meanings: Any = cells.words[has_value].astype(object)
    wanted: Any = None if positive is None else key(positive)
    if cells.are_truths and set(meanings) <= set(TRUTHS):
        meanings, wanted = meanings.map(TRUTHS), TRUTHS.get(wanted or "yes", wanted)
    elif not (is_kept or cells.is_numeric):
        _require_no_swallowed_class(cells, ~has_value)
    column = column[has_value]
    _require_variety(meanings)
    if meanings.nunique() > MOST_CLASSES:
        raise ValueError(
            f"{column.name!r} has {meanings.nunique()} different values, and at most "
            f"{MOST_CLASSES} classes are allowed. If it is an amount, set task='regression'."
        )
    labels = _labels(column, meanings)
    sizes = meanings.value_counts()
    if len(rare := sizes[sizes < FEWEST_OF_A_CLASS]):
        raise ValueError(
            f"In {column.name!r}, these classes have under {FEWEST_OF_A_CLASS} rows: "
            + ", ".join(f"{labels[name]!r} ({size})" for name, size in rare[:10].items())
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


def _require_no_swallowed_class(cells: Cells, is_missing: np.ndarray) -> None:
    column = cells.raw
    if is_missing.mean() > MOST_MISSING or (column.hasnans and _ABOVE_NONE & set(cells.keys)):
        raise ValueError(
            f"{column.name!r} is missing in {count(is_missing.sum(), 'row')} of {len(column):,}, "
            f"such as {example(column, is_missing)}. "
            'pandas reads a class called "None" or "NA" as missing, unless you pass '
            "keep_default_na=False when you read the file. If these labels really are missing, "
            f"pass keep=[{column.name!r}], and the rows will be dropped."
        )
