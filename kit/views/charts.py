"""Altair charts of the kit's tables. Give each a title that states what it shows."""

import altair as alt
import pandas as pd

from kit.views import theme
from kit.views.colours import NEGATIVE, NEUTRAL, POSITIVE

__all__ = ["bars", "grouped_bars", "histogram", "intervals", "lines", "theme"]

_POLARITY = {"positive": POSITIVE, "negative": NEGATIVE, "praised": POSITIVE, "criticised": NEGATIVE}
_DIGITS = 4  # More would only make saved notebooks differ between machines.


def bars(values: pd.Series, *, title: str, x: str, y: str, signed: bool = False) -> alt.Chart:
    """A bar for each entry, in the order given; ``signed`` colours them by polarity."""
    rows = pd.DataFrame({"name": values.index.astype(str), "value": values.round(_DIGITS).to_numpy()})
    chart = alt.Chart(rows, title=title, height=alt.Step(20)).mark_bar()
    chart = chart.encode(alt.X("value:Q", title=x), alt.Y("name:N", title=y, sort=None), tooltip=["name", "value"])
    if signed:
        chart = chart.encode(color=alt.condition("datum.value > 0", alt.value(POSITIVE), alt.value(NEGATIVE)))
    return chart


def grouped_bars(table: pd.DataFrame, *, title: str, x: str, y: str) -> alt.Chart:
    """For each row, in the order given, a bar for each column."""
    rows = table.round(_DIGITS).rename_axis(index="name", columns=None).reset_index().melt("name", var_name="series")
    return (
        alt.Chart(rows, title=title, height=alt.Step(12))
        .mark_bar()
        .encode(
            alt.X("value:Q", title=x),
            alt.Y("name:N", title=y, sort=None),
            alt.YOffset("series:N", sort=None),
            _colour("series", list(table.columns)),
            tooltip=["name", "series", "value"],
        )
    )


def lines(table: pd.DataFrame, *, title: str, x: str, y: str, zero: bool = False, log: bool = False) -> alt.Chart:
    """A line for each column, against the index."""
    rows = table.round(_DIGITS).rename_axis(index="x", columns=None).reset_index().melt("x", var_name="series")
    scale = alt.Scale(type="log") if log else alt.Scale(zero=zero)
    return (
        alt.Chart(rows, title=title)
        .mark_line(point=True)
        .encode(
            alt.X("x:Q", title=x, scale=alt.Scale(zero=False, nice=False, padding=10)),
            alt.Y("value:Q", title=y, scale=scale),
            _colour("series", list(table.columns)),
            tooltip=["series", "x", "value"],
        )
    )


def histogram(counts: pd.DataFrame, *, title: str, x: str, y: str = "Documents") -> alt.Chart:
    """Overlaid histograms, from counts with an interval index and a column for each group."""
    edges = {"low": counts.index.left.to_numpy(), "high": counts.index.right.to_numpy()}
    rows = counts.rename_axis(columns=None).assign(**edges).round(_DIGITS).melt(["low", "high"], var_name="group")
    return (
        alt.Chart(rows, title=title)
        .mark_bar(opacity=0.6, binSpacing=0)
        .encode(
            alt.X("low:Q", bin="binned", title=x, axis=alt.Axis(tickCount=10)),
            alt.X2("high:Q"),
            alt.Y("value:Q", title=y, stack=None),
            _colour("group", list(counts.columns)),
            tooltip=["group", "low", "high", "value"],
        )
    )


def intervals(table: pd.DataFrame, measure: str, *, title: str, x: str, y: str = "Method") -> alt.LayerChart:
    """A point for each row's ``measure``, on a line between its ``_low`` and ``_high`` (or ``low`` and ``high``)."""
    ends = [end if end in table else f"{measure}_{end}" for end in ("low", "high")]
    rows = table[[measure, *ends]].set_axis(["value", "low", "high"], axis=1)
    rows = rows.round(_DIGITS).reset_index(drop=True).assign(name=table.index.astype(str))
    base = alt.Chart(rows, height=alt.Step(28)).encode(
        alt.Y("name:N", title=y, sort=None, axis=alt.Axis(labelLimit=300)), tooltip=["name", "value", "low", "high"]
    )
    line = base.mark_rule(strokeWidth=2).encode(
        alt.X("low:Q", title=x, scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=8)), alt.X2("high:Q")
    )
    point = base.mark_point(filled=True, size=70, opacity=1).encode(alt.X("value:Q"))
    return alt.LayerChart(layer=[line, point], title=title)


def _colour(field: str, names: list[str]) -> alt.Color:
    """Polarities in their own colours; any other series in the theme's."""
    polar = any(name in _POLARITY for name in names)
    scale = alt.Scale(domain=names, range=[_POLARITY.get(name, NEUTRAL) for name in names] if polar else alt.Undefined)
    return alt.Color(f"{field}:N", title=None, scale=scale)
