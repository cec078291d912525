"""The kit's tables hold reviews, and a notebook would typeset "$5 and $10" in them as mathematics."""

import sys
from typing import Any

import pandas as pd


def leave_tables_as_typed() -> None:
    """Turn MathJax off for DataFrames. A notebook that has its own way to show them keeps it."""
    pd.set_option("display.html.use_mathjax", False)
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        html = shell.display_formatter.formatters["text/html"]
        if pd.DataFrame not in html:
            html.for_type(pd.DataFrame, table_html)


def table_html(table: Any) -> str | None:
    """The table's own HTML. For that option, pandas 2 sets only a class that JupyterLab 4 no longer looks for."""
    html = table._repr_html_()
    return html and html.replace('tex2jax_ignore">', 'tex2jax_ignore mathjax_ignore">')
