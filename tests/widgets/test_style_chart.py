"""`style_chart` on figures that we did not draw."""

import re

import plotly.express as px
import plotly.graph_objects as go
import pytest
from plotly.subplots import make_subplots

from karzar_widgets import style_chart
from karzar_widgets.charts.theme import COLOURS


def ticks(axis):
    return dict(
        zip(axis.tickvals, (re.sub("[\u2066-\u2069]", "", text) for text in axis.ticktext), strict=True)
    )


def test_words_and_numbers_turn_persian_and_markup_stays():
    bars = go.Bar(x=["صندلی 1", "صندلی 2"], y=[0.25, 0.5], name="ربات 3", texttemplate="%{y:.2f}")
    figure = go.Figure(
        bars, {"title": '<span style="font-size:12px">12.5% برد</span>', "yaxis_tickformat": ".0%"}
    )
    assert style_chart(figure) is figure
    assert figure.layout.title.text == '\u2067<span style="font-size:12px">۱۲٫۵٪ برد</span>\u2069'
    assert ticks(figure.layout.xaxis)["صندلی 2"] == "صندلی ۲" and ticks(figure.layout.yaxis)[0.3] == "۳۰٪"
    assert (figure.data[0].name, figure.data[0].y) == ("\u2067ربات ۳\u2069", (0.25, 0.5))
    assert style_chart(go.Figure(figure)) == figure


def test_every_axis_of_express_figures_histograms_and_subplots_has_persian_ticks():
    rows = [{"seat": n % 4 + 1, "win": n % 3 == 0, "score": n * 1000, "bot": "ab"[n % 2]} for n in range(200)]
    both = make_subplots(1, 2).add_scatter(y=[-3, 8], row=1, col=1).add_bar(x=[1], y=[5e6], row=1, col=2)
    figures = [
        px.histogram(rows, x="score"),
        px.histogram(rows, x="seat", y="win", histfunc="avg", color="bot"),
        px.scatter(rows, x="score", y="seat", log_x=True, facet_col="bot"),
        px.box(rows, x="bot", y="score"),
        both,
    ]
    for figure in map(style_chart, figures):
        for axis in (*figure.select_xaxes(), *figure.select_yaxes()):
            assert len(axis.ticktext) > 1 and not re.search("[0-9]", "".join(axis.ticktext))
    assert {0, 20} <= set(figures[0].layout.yaxis.tickvals)


@pytest.mark.parametrize(
    "trace",
    [go.Pie(labels=["a"], values=[1]), go.Heatmap(z=[[1, 2]], text=[["1", "2"]]), go.Scatter(), go.Sankey()],
)
def test_any_kind_of_trace_gets_the_theme(trace):
    assert "Vazirmatn" in style_chart(go.Figure(trace)).layout.template.layout.font.family


def test_express_figures_take_our_colours_but_keep_the_authors_colours_and_tooltips():
    rows = [{"bot": "a", "win": 0.255, "seat": 1}, {"bot": "b", "win": 0.5, "seat": 2}]
    plain = style_chart(px.bar(rows, x="seat", y="win", color="bot", text_auto=".1%"))
    assert [bar.marker.color for bar in plain.data] == list(COLOURS[:2])
    assert plain.data[0].text == ("\u2066۲۵٫۵٪\u2069",) and 1.2 not in plain.layout.xaxis.tickvals
    own = style_chart(px.bar(rows, x="seat", y="win", color_discrete_sequence=["red"], hover_data="bot"))
    assert own.data[0].marker.color == "red" and "customdata" in own.data[0].hovertemplate


def test_a_colour_bar_has_persian_ticks():
    dots = style_chart(px.scatter(x=[1, 2], y=[1, 2], color=[10, 50]))
    cells = style_chart(go.Figure(go.Heatmap(z=[[10, 20], [30, 50], [20, 20]])))
    assert ticks(dots.layout.coloraxis.colorbar)[20] == ticks(cells.data[0].colorbar)[20] == "۲۰"
    assert 0.5 not in cells.layout.yaxis.tickvals


def test_what_is_no_figure_is_refused():
    with pytest.raises(ValueError, match="Plotly"):
        style_chart([1, 2])
