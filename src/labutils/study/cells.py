"""Read text and numbers as people type them."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

# "None" and "NA" can name a class or a region, so they are gaps only among numbers and dates.
_GAPS = {"", "-", "--", "–", "—", "?", ".", "n/a", "n.a.", "#n/a", "null", "nan", "<na>", "\\n"}
_GAPS_AMONG_NUMBERS = {"na", "none", "nil", "missing", "unknown", "nat", "#div/0!", "#value!"}
TRUTHS = dict.fromkeys(["true", "yes", "y", "t", "1"], 1) | dict.fromkeys(
    ["false", "no", "n", "f", "0"], 0
)
_CURRENCY = r"[a-z]{0,2}[$£€¥₹]|usd|eur|gbp|chf"
_NUMBER = re.compile(
    rf"(?P<sign>[-+(]?) ?(?P<before>{_CURRENCY})? ?(?P<inner>[-(]?) ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<power>e[-+]?\d+)?\)? ?"
    r"(?P<after>[%$£€¥₹]|[a-zµμ°][a-z/]{0,7})?(?P<end>[-)]?)"
)
# Those who put these signs first do not write money to three places after a comma.
_THOUSANDS_OF_MONEY = re.compile(r"[-+( ]*[$£¥₹][-( ]*\d+,")
_NUMERALS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{2,3})*[, ']\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?"),
}


def spelling(value: Any) -> str:
    """The text of a cell, without what cannot be seen."""
    text = unicodedata.normalize("NFKC", str(value))
    return " ".join(re.sub("[\u200b\ufeff]", "", text).split())


def key(value: Any, *, fold_case: bool = True) -> str | None:
    """What a cell says, however it is spelt: "Yes " is "yes", and 7.0 and "007" are "7"."""
    if pd.isna(value) is True:
        return None
    text = re.sub(r"(?<=[^\W\d]{2})\.$", "", spelling(value))
    text = text.casefold() if fold_case else text
    whole = re.fullmatch(r"0*(\d+?)(\.0+)?", text)
    return None if text.casefold() in _GAPS else whole[1] if whole else text


def by_value(column: pd.Series, read: Callable[[Any], Any]) -> pd.Series:
    """Read each different value once."""
    codes, values = pd.factorize(column)
    results = np.array([*map(read, values.tolist()), None], dtype=object)
    return pd.Series(results[codes], column.index, object, column.name)


def keys(column: pd.Series, *, fold_case: bool = True) -> pd.Series:
    return by_value(column, partial(key, fold_case=fold_case))


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "biuf"


def measurements(column: pd.Series) -> pd.Series:
    """The text of each cell in a column of numbers or dates, or None for a gap."""

    def read(value: Any) -> str | None:
        text = spelling(value)
        return None if text.casefold() in _GAPS or text.casefold() in _GAPS_AMONG_NUMBERS else text

    return by_value(column, read)


def example(column: pd.Series, is_odd: Any) -> str:
    """The first odd cell, and the label by which the reader's table knows its row."""
    odd = column[np.asarray(is_odd)]
    return f"{odd.iloc[:1].tolist()[0]!r} in row {odd.index[0]}"


@dataclass(frozen=True)
class Numbers:
    """A column read as numbers, and how they were written."""

    values: pd.Series
    decimal: str = ""
    """The decimal mark, if the column settled it."""
    unit: str = ""


def share_like_numbers(column: pd.Series) -> float:
    """Of the different values, so that one common word cannot hide a column of numbers."""
    if is_numeric(column):
        return 1.0
    texts = measurements(column.drop_duplicates().head(2000)).dropna().tolist()
    if all(key(text) in TRUTHS for text in texts):
        return 1.0
    return float(np.mean([_parts(text) is not None for text in texts]))


def read_numbers(column: pd.Series, like: Numbers | None = None) -> Numbers:
    """Read a column one way throughout, or stop. ``like`` is how the study's table wrote it."""
    numbers = Numbers(column.astype(float)) if is_numeric(column) else _from_text(column, like)
    if (is_infinite := np.isinf(numbers.values)).any():
        raise ValueError(
            f"{column.name!r} holds infinity: {example(column, is_infinite)}. Correct it, or "
            "make it missing with table.replace([np.inf, -np.inf], np.nan)."
        )
    if like and like.unit == "%" and not numbers.unit and (numbers.values.abs() > 1).any():
        raise ValueError(
            f"{column.name!r} holds {example(column, numbers.values.abs() > 1)}, but the study's "
            "table had percentages there. Add the % sign, or divide by 100."
        )
    return numbers


def require_no_thousands_points(values: pd.Series) -> None:
    """pandas reads the counts 950 and 2.788 without complaint, as 950 and nearly 3."""
    is_whole = values % 1 == 0
    whole, rest = values[is_whole], values[~is_whole & values.notna()]
    if len(whole) < 3 or len(rest) < 3 or rest.min() < 1 or whole.max() >= 1000:
        return
    has_three_places = rest.round(3).equals(rest) and (rest.round(2) != rest).mean() > 0.5
    if has_three_places and (whole > rest.max()).mean() > 0.75:
        raise ValueError(
            f"{values.name!r} holds whole numbers such as {whole.max():.0f} and much smaller ones "
            f"such as {rest.iloc[0]:.3f}, whose point may mark thousands. If so, pass "
            f'thousands="." and decimal="," when you read the file. If not, keep=[{values.name!r}].'
        )


def _from_text(column: pd.Series, like: Numbers | None) -> Numbers:
    texts = measurements(column)
    different = texts.dropna().unique()
    if all(key(text) in TRUTHS for text in different):
        return Numbers(keys(texts).map(TRUTHS).astype(float))
    parts = {text: _parts(text) for text in different}
    if odd := [text for text, found in parts.items() if not found]:
        raise ValueError(
            f"{column.name!r} holds numbers, but also {example(column, texts == odd[0])}, which "
            "is not one. Replace it with a number or, if it means a gap, list it in "
            "na_values= when you read the file."
        )
    readable = {text: found for text, found in parts.items() if found}
    unit = _common_unit(column.name, {found[1]: text for text, found in readable.items()}, like)
    readings = {
        mark: {text: found[0].get(mark) for text, found in readable.items()} for mark in _NUMERALS
    }
    marks = [mark for mark, values in readings.items() if None not in values.values()]
    if not marks:
        point, comma = (next(t for t, v in readings[m].items() if v is None) for m in ",.")
        raise ValueError(
            f"{column.name!r} mixes decimal points and decimal commas, as in {point!r} and "
            f"{comma!r}. Write them all one way."
        )
    if like and like.decimal in marks:
        marks = [like.decimal]
    unclear = [text for text in readable if readings[marks[0]][text] != readings[marks[-1]][text]]
    if unclear and all(_THOUSANDS_OF_MONEY.match(text) for text in unclear):
        marks = ["."]
    # A bare 1.250 has a decimal point, as it has to pandas. 1.250 € may well not.
    elif unclear and (unit not in ("", "%") or any("," in text for text in unclear)):
        raise ValueError(_ask_about_mark(column, texts, unclear[0], unit))
    values = texts.map(readings[marks[0]]).astype(float) / (100 if unit == "%" else 1)
    return Numbers(values, marks[0] if len(marks) == 1 else "", unit)


def _ask_about_mark(column: pd.Series, texts: pd.Series, text: str, unit: str) -> str:
    mark, word = (",", "comma") if "," in text else (".", "point")
    cells, longer = f"table[{column.name!r}]", re.sub(r"([.,]\d{3})", r"\g<1>0", text)
    # pandas applies these options only to a column of bare numbers.
    options = "" if unit else ' Or pass decimal="," or thousands="," when you read the file.'
    return (
        f"{column.name!r} holds {example(column, texts == text)}, whose {word} could mark "
        f"decimals or thousands. For thousands, remove it: {cells} = {cells}.replace('[{mark}]', "
        f"'', regex=True). For decimals, write one cell with a fourth place, as in {longer!r}."
        f"{options}"
    )


def _parts(text: str) -> tuple[dict[str, float], str] | None:
    """The value under each decimal mark that fits, and the unit."""
    found = _NUMBER.fullmatch(text.casefold().replace("−", "-").replace("–", "-").replace("’", "'"))
    if not found:
        return None
    sign = "-" if set(found["sign"] + found["inner"] + found["end"]) & set("-(") else ""
    values = {}
    for mark, numeral in _NUMERALS.items():
        if numeral.fullmatch(found["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(",", ".")
            values[mark] = float(sign + digits + (found["power"] or ""))
    return (values, (found["before"] or "") + (found["after"] or "")) if values else None


def _common_unit(name: Any, examples: dict[str, str], like: Numbers | None) -> str:
    # $5 among plain numbers is 5. But 5% or 5k among them could be on either scale.
    if any(re.fullmatch(_CURRENCY, unit) for unit in examples):
        examples.pop("", None)
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise ValueError(
            f"{name!r} mixes units, as in {first!r} and {second!r}. Convert them to one unit."
        )
    unit = next(iter(examples), "")
    if like and unit and unit != like.unit and (like.unit or not re.fullmatch(_CURRENCY, unit)):
        raise ValueError(
            f"{name!r} holds {examples[unit]!r}, but the study's table had "
            f"{repr(like.unit) if like.unit else 'no unit'} there. Convert it to the same unit."
        )
    return unit
