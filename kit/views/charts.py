"""Altair charts of the kit's tables. Give each a title that states what it shows."""

import altair as alt
import numpy as np
import pandas as pd

from kit.views import theme
from kit.views.colours import NEGATIVE, NEUTRAL, POSITIVE

__all__ = ["bars", "grouped_bars", "histogram", "intervals", "lines", "phrase_map", "theme", "trend"]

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


def trend(table: pd.DataFrame, *, title: str, y: str) -> alt.LayerChart:
    """``mean`` by period, in a band from ``low`` to ``high``. The periods are named as ``Scores.by`` names them."""
    names = table.index.astype(str)
    rows = table[["n", "mean", "low", "high"]].round(_DIGITS).reset_index(drop=True).assign(period=names)
    weekly, yearly = "W" in names[0], len(names[0]) == 4
    starts = (
        pd.to_datetime(names + "-1", format="%G-W%V-%u") if weekly else pd.PeriodIndex(map(pd.Period, names)).start_time
    )
    rows["start"] = starts.strftime(
        "%Y-%m-%dT00:00:00"
    )  # With a time, a browser reads it in the zone that it draws in.
    days = pd.date_range(starts.min(), starts.max(), freq="7D" if weekly else "YS" if yearly else "MS")
    ticks = [alt.DateTime(year=day.year, month=day.month, date=day.day) for day in days[:: len(days) // 8 + 1]]
    axis = alt.Axis(values=ticks, format="%d %b %Y" if weekly else "%Y" if yearly else "%b %Y")
    base = alt.Chart(rows).encode(alt.X("start:T", title="Date", axis=axis))
    band = base.mark_area(opacity=0.2).encode(alt.Y("low:Q", title=y), alt.Y2("high:Q"))
    line = base.mark_line(point=True).encode(alt.Y("mean:Q"), tooltip=["period:N", "n", "mean"])
    return alt.LayerChart(layer=[band, line], title=title)


def phrase_map(totals: pd.DataFrame, *, title: str) -> alt.LayerChart:
    """Phrases by how many documents hold them and by weight. A click sets the selection ``pick``."""
    rows = totals[["documents", "weight"]].round(_DIGITS).reset_index()
    pick = alt.selection_point(name="pick", fields=["phrase"], toggle=False)
    base = alt.Chart(rows.assign(named=_room_for_names(rows)), width=600, height=380).encode(
        alt.X(
            "documents:Q",
            title="Reviews that have the phrase",
            scale=alt.Scale(type="log", nice=False, padding=30),
            axis=alt.Axis(tickCount=5, format=",d"),
        ),
        alt.Y("weight:Q", title="Weight"),
        color=alt.condition("datum.weight > 0", alt.value(POSITIVE), alt.value(NEGATIVE)),
        tooltip=["phrase", "documents", "weight"],
    )
    points = base.mark_circle(size=70, opacity=0.7, cursor="pointer").add_params(pick)
    names = base.transform_filter("datum.named").mark_text(align="left", dx=7, cursor="pointer").encode(text="phrase:N")
    return alt.LayerChart(layer=[points, names], title=title)


def _room_for_names(rows: pd.DataFrame) -> list[bool]:
    """Which points get their name beside them: in the order given, each that would not overprint another."""
    places = [
        (values - values.min()) / (values.max() - values.min() or 1)
        for values in (np.log(rows["documents"]), rows["weight"])
    ]
    taken: list[tuple[float, float, float]] = []
    named = []
    for x, y, phrase in zip(*places, rows["phrase"], strict=True):
        end = x + 0.02 + 0.012 * len(phrase)
        named.append(not any(abs(y - top) < 0.04 and x < right and left < end for left, right, top in taken))
        taken += [(x, end, y)] * named[-1]
    return named


def _colour(field: str, names: list[str]) -> alt.Color:
    """Polarities in their own colours; any other series in the theme's."""
    polar = any(name in _POLARITY for name in names)
    scale = alt.Scale(domain=names, range=[_POLARITY.get(name, NEUTRAL) for name in names] if polar else alt.Undefined)
    return alt.Color(f"{field}:N", title=None, scale=scale)
