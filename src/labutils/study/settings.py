"""Match the column names that a reader gives to the table's own."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from labutils.evaluation.labels import listed
from labutils.study.cells import spelling


@dataclass(frozen=True)
class Settings:
    """What the reader set, with columns spelt as in the tidied table."""

    target: str
    ignore: list[str]
    keep: list[str]
    categories: list[str]
    group: str | None = None
    time: str | None = None
    gap: Any = None
    independent: bool = False
    index: Sequence[str] = ()
    """The levels of the table's index. They may be the group or the time, but not features."""


def read_settings(table: pd.DataFrame, **given: Any) -> Settings:
    def find(setting: str, name: Any) -> str:
        if (found := find_column(table, name)) is not None:
            return found
        near = difflib.get_close_matches(str(name), table.columns, n=1)
        raise ValueError(
            f"No column is called {name!r}, which {setting}= names. "
            + (f"Did you mean {near[0]!r}? " if near else "")
            + f"The columns are {listed(list(table.columns))}."
        )

    for setting in ("target", "group", "time"):
        if given.get(setting) is not None or setting == "target":
            given[setting] = find(setting, given[setting])
    for setting in ("ignore", "keep", "categories"):
        names = [] if given.get(setting) is None else given[setting]
        is_several = isinstance(names, Iterable) and not isinstance(names, str)
        given[setting] = [find(setting, name) for name in (names if is_several else [names])]
    settings = Settings(**given)
    if settings.target in (settings.group, settings.time, *settings.ignore):
        raise ValueError(f"The target {settings.target!r} cannot be in group=, time= or ignore=.")
    if settings.gap is not None and not settings.time:
        raise ValueError("gap= separates earlier rows from later ones, so it needs time= too.")
    return settings


def find_column(table: pd.DataFrame, name: Any) -> str | None:
    """The column of that name or, failing that, the only one that differs just in capitals."""
    wanted = spelling(name)
    if wanted in table.columns:
        return wanted
    alike = [column for column in table.columns if column.casefold() == wanted.casefold()]
    return alike[0] if len(alike) == 1 else None
