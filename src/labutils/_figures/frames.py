"""Store many versions of a figure as one figure, and plotly frames that hold what differs."""

import base64
import html
import math
import textwrap
from typing import Any

import numpy as np
import plotly.graph_objects as go

from labutils._figures.axis_ranges import hold_axes_still


def as_frames(
    drawn: list[go.Figure], names: list[str]
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Each figure in full, and each as a frame. ``names`` tell them apart in an error."""
    figures = [_as_dict(figure) for figure in drawn]
    _require_same_traces(figures, names)
    hold_axes_still(figures)
    figures = [_compact(figure) for figure in figures]

    layouts = _differences([figure["layout"] for figure in figures], names, "layout")
    traces = [
        _differences([figure["data"][index] for figure in figures], names, f"trace {index}")
        for index in range(len(figures[0]["data"]))
    ]
    changing = [index for index, trace in enumerate(traces) if trace[0]]
    kinds = [trace["type"] for trace in figures[0]["data"]]
    frames = [
        {
            "name": str(stop),
            "traces": changing,
            "data": [{"type": kinds[index], **traces[index][stop]} for index in changing],
            "layout": layouts[stop],
        }
        for stop in range(len(figures))
    ]
    return figures, frames


def plain(text: str) -> str:
    """Stop plotly from reading text as its HTML-like markup."""
    return html.escape(text, quote=False)


def _as_dict(figure: go.Figure) -> dict[str, Any]:
    if not isinstance(figure, go.Figure):
        raise TypeError(f"draw must return a plotly figure, not {type(figure).__name__}.")
    layout = figure.layout.to_plotly_json()
    if figure.frames or layout.get("sliders") or layout.get("updatemenus"):
        raise ValueError(
            "draw returned a figure with controls of its own. Give them all to labutils.chart."
        )
    layout.pop("template", None)
    if figure.layout.title.text:
        # plotly cuts a long title off, or puts its tools over it. The site joins the lines again.
        lines = textwrap.wrap(
            figure.layout.title.text, 80, break_long_words=False, break_on_hyphens=False
        )
        layout["title"]["text"] = "<br>".join(map(plain, lines))
    return _unpacked({"data": [trace.to_plotly_json() for trace in figure.data], "layout": layout})


def _unpacked(item: Any) -> Any:
    """A figure that has been copied or saved holds its arrays as base64."""
    if isinstance(item, list | tuple) and item and isinstance(item[0], dict):
        return [_unpacked(inner) for inner in item]
    if not isinstance(item, dict):
        return item
    if "bdata" not in item:
        return {key: _unpacked(value) for key, value in item.items()}
    array = np.frombuffer(base64.b64decode(item["bdata"]), dtype=item["dtype"])
    return array.reshape([int(size) for size in str(item.get("shape", -1)).split(",")])


def _require_same_traces(figures: list[dict[str, Any]], names: list[str]) -> None:
    kinds = [[trace["type"] for trace in figure["data"]] for figure in figures]
    for name, found in zip(names, kinds, strict=True):
        if found != kinds[0]:
            raise ValueError(
                f"The stops' traces don't line up: {names[0]} has {kinds[0]} but {name} has "
                f"{found}. Draw every trace at every stop, with empty data where it is absent."
            )


def _compact(item: Any) -> Any:
    """Return plain lists and dicts, with no more digits than a chart can show."""
    if isinstance(item, dict):
        return {key: _compact(value) for key, value in item.items()}
    if isinstance(item, np.ndarray) and item.dtype.kind == "M":
        return np.datetime_as_string(item, unit="auto").tolist()
    if isinstance(item, np.ndarray) and item.ndim == 1:
        item = item.tolist()
    if not isinstance(item, list | tuple | np.ndarray):
        return item.item() if isinstance(item, np.generic) else item
    finite = [value for value in item if isinstance(value, float) and math.isfinite(value)]
    digits = _digits_needed(finite)
    return [
        _rounded(value, digits) if isinstance(value, float) else _compact(value) for value in item
    ]


def _digits_needed(numbers: list[float]) -> int:
    """Four digits of the numbers' spread: years such as 1987.25 need more than shares do."""
    spread = max(numbers, default=0) - min(numbers, default=0)
    if spread == 0:
        return 10
    return 4 + max(0, math.ceil(math.log10(max(map(abs, numbers)) / spread) - 0.3))


def _rounded(number: float, digits: int) -> float | None:
    if not math.isfinite(number):
        return None
    return (
        int(number) if number.is_integer() and abs(number) < 1e15 else float(f"{number:.{digits}g}")
    )


def _differences(versions: list[dict[str, Any]], names: list[str], where: str) -> list[dict]:
    """For each stop, keep only the properties that are not the same at every stop."""
    changes: list[dict] = [{} for _ in versions]
    for key in dict.fromkeys(key for version in versions for key in version):
        values: list[Any] = [version.get(key) for version in versions]
        if all(value == values[0] for value in values):
            continue
        outlines = [_outline(value) for value in values]
        for name, outline in zip(names, outlines, strict=True):
            if outline != outlines[0]:
                raise ValueError(
                    f"The stops don't line up: {key!r} of {where} is not set in the same way at "
                    f"{names[0]} and at {name}. Set the same properties at every stop."
                )
        if isinstance(values[0], dict):
            values = list(_differences(values, names, f"{where}.{key}"))
        for change, value in zip(changes, values, strict=True):
            change[key] = value
    return changes


def _outline(value: Any) -> Any:
    """Which properties are set. Plotly keeps the last stop's value for one that is left out."""
    if isinstance(value, dict):
        return {key: _outline(inner) for key, inner in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_outline(inner) for inner in value]
    return value is not None
