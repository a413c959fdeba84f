"""One colour-blind-safe look for matplotlib and plotly, sized to be read on a phone."""

import io

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# The six hues are from Okabe and Ito's palette for colour-blind readers.
BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PURPLE = "#CC79A7"
GOLD = "#E69F00"
SKY = "#56B4E9"
GREY = "#808080"
INK = "#222222"
PALETTE = [BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY]
_GRID = "#E4E4E4"

# Shrunk to a 375 px screen, 12 pt text on a figure this wide is still 11 px tall.
WIDTH_INCHES = 5.2

_AXIS = {
    "automargin": True,
    "fixedrange": True,  # so that a swipe scrolls the page instead of zooming
    "gridcolor": _GRID,
    "linecolor": GREY,
    "showline": True,
    "ticks": "outside",
    "title": {"standoff": 8},
    "zeroline": False,
}
PLOTLY_TEMPLATE = go.layout.Template(
    layout={
        "colorway": PALETTE,
        "dragmode": False,
        "font": {"color": INK, "size": 13, "family": "system-ui, sans-serif"},
        "height": 340,
        "hovermode": False,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "margin": {"l": 10, "r": 14, "t": 14, "b": 10},
        # In a notebook, the first would offer to upload a reader's data to plotly's servers.
        "modebar": {"remove": ["sendChartToCloud", "select", "lasso"]},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        # Without the pad, plotly puts the first of two lines partly above the figure.
        "title": {"font": {"size": 14}, "x": 0.01, "y": 0.98, "yanchor": "top", "pad": {"t": 8}},
        "xaxis": {**_AXIS, "showgrid": False},
        "yaxis": _AXIS,
    }
)


def use_style() -> None:
    """Give this notebook's figures the book's look, and print arrays and tables briefly."""
    mpl.style.use(
        {
            "axes.axisbelow": True,
            "axes.edgecolor": GREY,
            "axes.grid": True,
            "axes.grid.axis": "y",
            "axes.prop_cycle": cycler(color=PALETTE),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlesize": 12,
            "figure.constrained_layout.use": True,
            "figure.figsize": (WIDTH_INCHES, 3.3),
            "font.size": 12,
            "grid.color": _GRID,
            "legend.columnspacing": 1.2,
            "legend.fontsize": 11,
            "legend.frameon": False,
            "legend.handlelength": 1.6,
            "lines.linewidth": 2,
            "xtick.labelsize": 11,
            "ytick.labelsize": 11,
        }
    )
    pio.templates.default = PLOTLY_TEMPLATE
    np.set_printoptions(precision=4, suppress=True)
    pd.set_option("display.precision", 3)


def show(figure: Figure, *, alt: str, caption: str = "") -> None:
    """Display a matplotlib figure in a notebook, then close it.

    Parameters
    ----------
    figure
        The finished figure.
    alt
        What the figure shows and what it finds, for readers who cannot see it.
    caption
        What is drawn. The book shows it under the figure, with a number. It may hold ``$maths$``.
    """
    if not alt.strip():
        raise ValueError("A figure needs alt text that gives its finding.")
    svg = io.StringIO()
    # A fixed salt and no date make the same figure the same text on every run.
    with mpl.rc_context({"svg.hashsalt": "labutils"}):
        figure.savefig(
            svg,
            format="svg",
            dpi=200,
            bbox_inches="tight",
            pad_inches=0.05,
            metadata={"Date": None, "Creator": None},
        )
    plt.close(figure)
    about = {"alt": alt, "caption": caption}
    display({"image/svg+xml": svg.getvalue(), "text/plain": alt}, metadata=about, raw=True)
