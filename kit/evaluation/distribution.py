"""Scores summed up for a chart."""

import numpy as np
import pandas as pd


def binned(values: pd.Series, groups: pd.Series, *, bins: int = 30) -> pd.DataFrame:
    """How many values of each group fall in each of about ``bins`` intervals, one of which begins at zero.

    >>> binned(pd.Series([-1.0, 0.5, 0.7]), pd.Series(["a", "a", "b"]), bins=2)
                 a  b
    [-1.0, 0.0)  1  0
    [0.0, 1.0)   1  1
    """
    rough = (np.ptp(values.to_numpy()) if len(values) else 0) / bins or 1
    unit = 10.0 ** np.floor(np.log10(rough))
    width = unit * min(step for step in (1, 2, 5, 10) if step * unit >= rough)
    counts = pd.crosstab(np.floor(values.to_numpy() / width), groups.fillna("none").to_numpy())
    index = pd.IntervalIndex.from_arrays(counts.index * width, (counts.index + 1) * width, closed="left")
    return counts.set_axis(index).rename_axis(columns=None)
