"""Write a chart's HTML: its data, and the browser's own controls in place of plotly's."""

import json
from html import unescape
from typing import Any

from bookkit.paths import WEB
from labutils._practice.templates import macros

WIDGETS = ("sliders", "updatemenus")


def chart_html(figure: Any) -> str:
    """Return a chart with its data inside, because a page opened from a file may fetch none."""
    about = figure["layout"].get("meta", {})
    layouts = [figure["layout"], *(frame.get("layout", {}) for frame in figure.get("frames", []))]
    titles = [layout.get("title", {}).get("text", "") for layout in layouts]
    readouts = [unescape(title.replace("<br>", " ")) for title in titles]
    chart = macros(WEB / "charts" / "chart.html").chart
    return str(chart(about, readouts[0], max(readouts, key=len), chart_data(figure)))


def chart_data(figure: Any) -> str:
    layout = _for_the_site(figure["layout"])
    # No room is needed for the title, but panel headings are annotations above the plot.
    layout["margin"] = {"t": 26} if layout.get("annotations") else {}
    frames = [
        frame | {"layout": _for_the_site(frame.get("layout", {}))}
        for frame in figure.get("frames", [])
    ]
    controls = figure["layout"].get("meta", {}).get("controls", [])
    spec = {"data": figure["data"], "layout": layout, "frames": frames, "controls": controls}
    return json.dumps(spec, separators=(",", ":"))


def _for_the_site(layout: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in layout.items() if key not in (*WIDGETS, "meta")}
