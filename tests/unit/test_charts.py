import copy
import json
import time

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plotly.subplots import make_subplots

from labutils import Choice, DrawAgain, Slider, chart, slider
from labutils._figures import framed

X = np.linspace(0, 1, 5)


def make(draw, values=(1, 2, 3), **options):
    return slider(draw, values, label="k", alt="What it finds", **options)


def lines(k):
    return go.Figure([go.Scatter(x=X, y=X), go.Scatter(x=X, y=k * X)], layout_title=f"k is {k}")


def test_the_result_is_a_plain_figure_that_starts_where_asked():
    figure = make(lines, start=2, fmt="{} cm")
    assert type(figure) is go.Figure
    assert figure.data[1].y[-1] == 2
    assert figure.layout.sliders[0].active == 1
    assert [step.label for step in figure.layout.sliders[0].steps] == ["1 cm", "2 cm", "3 cm"]


def test_a_stop_stores_only_what_differs():
    assert json.loads(make(lines).to_json())["frames"][2] == {
        "name": "2",
        "traces": [1],
        "data": [{"type": "scatter", "y": [0, 0.75, 1.5, 2.25, 3]}],
        "layout": {"title": {"text": "k is 3"}},
    }


def stacked(k):
    return go.Figure([go.Bar(x=["a"], y=[k]), go.Bar(x=["a"], y=[7])], layout_barmode="stack")


@pytest.mark.parametrize(
    ("draw", "low", "high"),
    [
        (lines, 0, 3),
        (stacked, 0, 10),
        (lambda k: go.Figure(go.Bar(y=[5, 5 + k])), 0, 8),
        (lambda k: go.Figure(go.Scatter(y=[4, None, np.nan, 4 + k], fill="tozeroy")), 0, 7),
        (lambda k: go.Figure(go.Scatter(y=[5], error_y={"array": [k]})), 2, 8),
        (lambda k: go.Figure(go.Scatter(y=[1, 10**k]), layout_yaxis_type="log"), 0, 3),
        (lambda k: go.Figure(go.Scatter(y=pd.Series([0, k], dtype="Int64"))), 0, 3),
        (lambda k: go.Figure(go.Scatter(x=[1, 2, 3], y0=10, dy=k)), 10, 16),
    ],
)
def test_one_range_covers_every_stop(draw, low, high):
    figure = make(draw)
    padding = 0.05 * (high - low)
    assert figure.layout.yaxis.range == pytest.approx((low - padding, high + padding))
    assert not any("yaxis" in frame.layout.to_plotly_json() for frame in figure.frames)


def test_given_ranges_are_joined_and_panels_keep_their_own():
    def panels(k):
        figure = make_subplots(rows=2).update_layout(yaxis_range=[0, k])
        return figure.add_scatter(y=[0, 1]).add_scatter(y=[0, 100 * k], row=2, col=1)

    layout = make(panels).layout
    assert (layout.yaxis.range, layout.yaxis2.range) == ((0, 3), (-15, 315))


def test_dates_are_held_still():
    figure = make(lambda k: go.Figure(go.Scatter(x=pd.date_range("2020", periods=k), y=[1] * k)))
    assert [end[:10] for end in figure.layout.xaxis.range] == ["2020-01-01", "2020-01-03"]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(-1e9, 1e9, allow_subnormal=False), min_size=2, max_size=8))
def test_rounding_never_moves_a_point_by_a_pixel(points):
    stored = make(lambda k: go.Figure(go.Scatter(y=points)), [1]).data[0].y
    assert stored == pytest.approx(points, rel=1e-9, abs=np.ptp(points) / 900)


def test_stops_from_arange_have_clean_names():
    figure = make(lines, np.arange(-0.3, 0.15, 0.1), start=0)
    assert figure.layout.sliders[0].steps[figure.layout.sliders[0].active].label == "0"
    assert figure.layout.sliders[0].steps[0].label == "−0.3"


@pytest.mark.parametrize(
    ("draw", "values", "message"),
    [
        (lines, [], "no values"),
        (lines, range(2001), "at most 2,000"),
        (lambda k: go.Figure([go.Scatter(y=[1])] * k), [1, 2], "don't line up"),
        (lambda k: go.Figure(go.Bar(y=[1], name="a" if k else None)), [0, 1], "'name' of trace 0"),
        (lambda k: make(lines), [1, 2], "controls of its own"),
        (lambda k: go.Figure(go.Histogram(x=[k])), [1, 2], "Give xaxis a range"),
    ],
)
def test_bad_sliders_say_why(draw, values, message):
    with pytest.raises(ValueError, match=message):
        make(draw, values)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda figure: pio.from_json(figure.to_json())])
def test_a_copied_or_saved_figure_gives_the_same_chart(again):
    def draw(k):
        grid = go.Heatmap(x=np.arange(3), y=np.arange(2), z=k * np.arange(6).reshape(2, 3))
        return lines(k).add_trace(grid).add_bar(y=k * X, error_y={"array": X})

    assert make(lambda k: again(draw(k))).to_json() == make(draw).to_json()


def three(n, kind, k):
    return go.Figure(go.Bar(y=[n, k]), layout_title=f"{n} {kind} {k}")


def test_from_every_frame_each_widget_changes_only_its_own_value():
    controls = Slider([1, 2, 3], label="n", start=2), Choice("ab", label="kind"), DrawAgain(4)
    figure = chart(three, *controls, alt="Bars")
    titles = {frame.name: frame.layout.title.text for frame in figure.frames}
    assert len(titles) == 24 and figure.layout.title.text == "2 a 0"
    for layout in [figure.layout, *(frame.layout for frame in figure.frames)]:
        n, kind, k = layout.title.text.split()
        slid, (chosen, drawn) = layout.sliders[0], layout.updatemenus
        reached = [titles[step.args[0][0]] for step in slid.steps + chosen.buttons + drawn.buttons]
        assert reached == [
            *(f"{other} {kind} {k}" for other in "123"),
            *(f"{n} {other} {k}" for other in "ab"),
            f"{n} {kind} {(int(k) + 1) % 4}",
        ]
        assert (slid.active, chosen.active) == (int(n) - 1, "ab".index(kind))


@pytest.mark.parametrize(
    ("controls", "message"),
    [
        (lambda: [], "1 to 3 controls, and got 0"),
        (lambda: [DrawAgain(2)] * 4, "1 to 3 controls, and got 4"),
        (lambda: [DrawAgain(13)] * 3, "2,000 settings, and got 2,197"),
        (lambda: [[1, 2]], "not list"),
        (lambda: [Choice(range(6), label="k")], "at most 5"),
        (lambda: [Slider([1], label=" ")], "needs a label"),
        (lambda: [DrawAgain(1)], "2 or more"),
        (lambda: [DrawAgain([X, X])], "a number of samples"),
    ],
)
def test_bad_controls_say_why(controls, message):
    with pytest.raises((ValueError, TypeError), match=message):
        chart(three, *controls(), alt="Bars")


def test_the_start_must_be_a_stop():
    with pytest.raises(ValueError, match="start=9"):
        make(lines, start=9)


@pytest.mark.parametrize(
    ("default", "just_installed", "chosen"),
    [
        ("plotly_mimetype", False, "plotly_mimetype+framed"),
        ("plotly_mimetype", True, "framed"),
        ("colab", True, "colab"),
    ],
)
def test_a_notebook_draws_without_an_extension_that_it_cannot_trust(
    monkeypatch, default, just_installed, chosen
):
    monkeypatch.setattr(pio.renderers, "default", default)
    monkeypatch.setattr(framed.os.path, "getmtime", lambda _: time.time() * just_installed)
    framed.draw_without_extension()
    assert pio.renderers.default == chosen


def test_a_long_readout_has_lines_that_a_notebook_can_show():
    text = "A long-winded readout. " * 6 + "End."
    figure = slider(
        lambda k: go.Figure(go.Bar(y=[k]), layout_title=text), [1, 2], label="k", alt="A"
    )
    lines = figure.layout.title.text.split("<br>")
    assert " ".join(lines) == text and max(map(len, lines)) <= 80
