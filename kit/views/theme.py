"""The look of every chart, and a renderer that needs no network. Importing this turns both on."""

from typing import Any

import altair as alt

from kit.views.colours import OTHERS

VEGA_LITE = "application/vnd.vegalite.v5+json"  # The version that JupyterLab draws with scripts of its own.
_INK = "#222222"


@alt.theme.register("kit", enable=True)
def _theme() -> Any:
    # A white card with every colour stated reads the same in JupyterLab's light and dark themes.
    text = {"labelColor": _INK, "titleColor": _INK, "labelFontSize": 12, "titleFontSize": 12}
    return {
        "config": {
            "background": "white",
            "padding": 12,
            "view": {"continuousWidth": 520, "continuousHeight": 240, "stroke": None},
            "title": {"anchor": "start", "fontSize": 14, "color": _INK, "subtitleColor": _INK, "offset": 10},
            "axis": {**text, "gridColor": "#e8e8e8", "domainColor": "#999999", "tickColor": "#999999"},
            "legend": text,
            "header": text,
            "mark": {"color": OTHERS[0]},
            "range": {"category": OTHERS},
        }
    }


def live(spec: dict[str, Any]) -> dict[str, Any]:
    """The chart as JupyterLab draws it."""
    return {VEGA_LITE: spec | {"$schema": "https://vega.github.io/schema/vega-lite/v5.json"}, "text/plain": "<chart>"}


def _live_and_still(spec: dict[str, Any], **_: Any) -> dict[str, Any]:
    """With a picture as well, for viewers that run no scripts."""
    import vl_convert

    return live(spec) | {"image/png": vl_convert.vegalite_to_png(spec, scale=1.25, allowed_base_urls=[])}


alt.renderers.register("kit", _live_and_still)
alt.renderers.enable("kit")
